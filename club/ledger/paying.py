"""The settle-up as people pay it: each line with its code, and where each player is paid."""

from collections.abc import Sequence
from dataclasses import dataclass

from club.domain.money.club_entries import Method, PayToSet
from club.domain.money.pay_to import PayTo, Scheme
from club.domain.money.payment_codes import PayCode, code_for
from club.domain.money.settle import Payment
from club.domain.money.transactions import is_own_kitty, tell_due, tell_paid
from club.ledger import club_chain, money, players
from club.ledger.nights import read_nights
from club.ledger.roster import Roster
from club.ledger.store import Ledger
from engine import KITTY, Refusal
from engine.messages import msg


@dataclass(frozen=True)
class SettleLine:
    payment: Payment  # either party may be the kitty
    handed_by: str  # the person who pays: the payer, or the kitty's holder
    told: str  # as a sentence
    paid: bool
    method: Method | None = None  # of a paid line
    code: PayCode | None = None  # of a line that is due


def settle_up(ledger: Ledger, *sessions: int, via: str | None = None) -> list[SettleLine]:
    """What is due for those sessions as one, and then what has been paid. With none, what is due in the club."""
    with ledger.reading() as db:
        holder, due = players.kitty_holder(ledger), money.plan(ledger, *sessions, via=via).payments
        paid = read_nights(db).paid(sessions) if sessions else []
        found = codes(ledger, due)
    return [
        *(SettleLine(p, _person(p.payer, holder), tell_due(p, holder), False, code=found.get(p)) for p in due),
        *(SettleLine(t.line, _person(t.line.payer, holder), tell_paid(t, holder), True, t.method) for t in paid),
    ]


def _person(party: str, holder: str) -> str:
    return holder if party == KITTY else party


def codes(ledger: Ledger, payments: Sequence[Payment]) -> dict[Payment, PayCode]:
    """For those whose payee can be paid in that currency. The kitty is paid where its holder is."""
    with ledger.reading():
        holder, ways = players.kitty_holder(ledger), every_pay_to(ledger)
    return {
        payment: code
        for payment in payments
        if not is_own_kitty(payment, holder)
        and (code := code_for(ways.get(_person(payment.payee, holder), ()), payment.amount, payment.currency))
    }


def every_pay_to(ledger: Ledger) -> dict[str, list[PayTo]]:
    """By player. Of two who were merged, the id that was given last stands."""
    with ledger.reading() as db:
        books = club_chain.read_books(db)
    latest = {(books.name(change.player), change.scheme): change.id for change in books.pay_to}
    found: dict[str, list[PayTo]] = {}
    for (name, scheme), its_id in latest.items():
        if its_id:
            found.setdefault(name, []).append(PayTo(scheme, its_id))
    return found


def set_pay_to(ledger: Ledger, name: str, way: PayTo) -> None:
    """In place of any id that they had in that scheme."""
    with ledger.writing() as db:
        club_chain.record(ledger, PayToSet(Roster(db).person(name).id, way.scheme, way.id))


def remove_pay_to(ledger: Ledger, name: str, scheme: Scheme) -> None:
    with ledger.writing() as db:
        name = Roster(db).person(name).name
        if scheme not in {way.scheme for way in every_pay_to(ledger).get(name, ())}:
            raise Refusal(msg("{name} has no {scheme} id; club players pay-to lists them", name=name, scheme=scheme))
        set_pay_to(ledger, name, PayTo(scheme, ""))
