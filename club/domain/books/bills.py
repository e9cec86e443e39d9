"""A party's bill for an evening: the sum that leads to their balance."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from club.domain.books.kinds import BEFORE, PAID, Term, facts
from club.domain.books.kinds import PLAY as PLAY
from club.domain.books.parties import Parties
from club.domain.books.transactions import NamedEntry
from club.domain.money.amounts import format_figure, format_money
from club.domain.money.tally import WATER, Tally
from engine.wording.messages import Message, joined, msg

OTHER_TABLES = Term(1, msg("other tables"))
RECEIVED = Term(PAID.place, msg("received"))
SINCE = Term(6, msg("since"))
_BY_REASON = 2  # the place of the terms that are an entry's own reason


class Bill(NamedTuple):
    """One party's balance in one currency, as a sum of terms."""

    party: str
    currency: str
    terms: dict[Term, int]  # in order, and without zeros

    @property
    def balance(self) -> int:
        return sum(self.terms.values())

    @property
    def reaches_other_evenings(self) -> bool:
        """Whether any of it comes from before this evening, or after it."""
        return BEFORE in self.terms or SINCE in self.terms

    def figure(self, term: Term) -> str:
        return format_figure(self.terms[term], self.currency, sign=True)

    def told(self, parties: Parties) -> Message:
        """Returns it as `Ann: play +60, beer -20 = +40 THB`."""
        return msg(
            "{name}: {terms} = {balance}",
            name=parties.label(self.party),
            terms=joined(joined((term.label, self.figure(term)), " ") for term in self.terms),
            balance=format_money(self.balance, self.currency, sign=True),
        )


def term_of(entry: NamedEntry) -> Term:
    """Returns the term under which a bill lists an entry. A cost, dues or a prize goes by its reason."""
    return facts(entry.kind).term or Term(_BY_REASON, entry.reason)


def bills(balances: Tally, moved: Iterable[tuple[Term, Tally]]) -> list[Bill]:
    """Returns everyone's bills, best play first. What `moved` does not explain of a balance is from before."""
    terms = defaultdict[tuple[str, str], Counter[Term]](Counter)
    for (party, currency), amount in balances.items():
        terms[party, currency][BEFORE] = amount
    for term, money in moved:
        for (party, unit), amount in money.items():
            if unit != WATER:
                terms[party, unit][term] += amount
                terms[party, unit][BEFORE] -= amount
    for its in terms.values():
        if its[PAID] < 0:
            its[RECEIVED] = its.pop(PAID)
    found = (Bill(*key, {term: its[term] for term in sorted(its) if its[term]}) for key, its in terms.items())
    return sorted((bill for bill in found if bill.terms), key=lambda bill: (bill.currency, -bill.terms.get(PLAY, 0)))
