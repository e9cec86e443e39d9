"""A party's bill for an evening: the sum that leads to their balance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from club.domain.books.club_entries import Kind
from club.domain.books.parties import Parties
from club.domain.books.transactions import BookEntry
from club.domain.money.amounts import format_figure, format_money
from club.domain.money.tally import WATER, Tally
from engine.wording.messages import Message, joined, msg


class Term(NamedTuple):
    """What one figure of a bill is for. Terms sort into the order in which a bill lists them."""

    place: int
    label: str


PLAY, OTHER_TABLES = Term(0, msg("play")), Term(1, msg("other tables"))
BEFORE, PAID, WRITTEN_OFF = Term(3, msg("from before")), Term(4, msg("paid")), Term(5, msg("written off"))
SINCE = Term(6, msg("since"))
_OF_KIND = {Kind.RESULT: PLAY, Kind.PAYMENT: PAID, Kind.WRITE_OFF: WRITTEN_OFF, Kind.OPENING: BEFORE}
_OF_KIND[Kind.HANDOVER] = BEFORE


class Bill(NamedTuple):
    party: str
    currency: str
    terms: dict[Term, int]  # in order, and without zeros

    @property
    def balance(self) -> int:
        return sum(self.terms.values())

    @property
    def reaches_other_nights(self) -> bool:
        return BEFORE in self.terms or SINCE in self.terms

    def figure(self, term: Term) -> str:
        return format_figure(self.terms[term], self.currency, sign=True)

    def told(self, parties: Parties) -> Message:
        return msg(
            "{name}: {terms} = {balance}",
            name=parties.label(self.party),
            terms=joined(joined((term.label, self.figure(term)), " ") for term in self.terms),
            balance=format_money(self.balance, self.currency, sign=True),
        )


def term_of(entry: BookEntry) -> Term:
    """A cost, dues or a prize goes by its reason."""
    return _OF_KIND.get(entry.kind) or Term(2, entry.reason)


def bills(balances: Tally, moved: Iterable[tuple[Term, Tally]]) -> list[Bill]:
    """Everyone's, with the best play first. What `moved` does not explain of a balance is from before."""
    terms = defaultdict[tuple[str, str], Counter[Term]](Counter)
    for key, amount in balances.items():
        terms[key][BEFORE] = amount
    for term, money in moved:
        for key, amount in money.items():
            if key[1] != WATER:
                terms[key][term] += amount
                terms[key][BEFORE] -= amount
    found = (Bill(*key, {term: its[term] for term in sorted(its) if its[term]}) for key, its in terms.items())
    return sorted((bill for bill in found if bill.terms), key=lambda bill: (bill.currency, -bill.terms.get(PLAY, 0)))
