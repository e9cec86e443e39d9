"""Where each player is paid, and the code to scan for each line of the plan."""

from club.domain.books.club_entries import PayToSet
from club.domain.books.settlement import Settlement
from club.domain.money.pay_to import PayTo, Scheme, tell_pay_to
from club.domain.money.payment_codes import PayCode, code_for
from club.domain.money.settle import Payment
from club.ledger.chains import club_chain
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import msg


def codes(ledger: Ledger, due: Settlement) -> dict[Payment, PayCode]:
    """Returns a code for each line whose payee has an id for its currency. A purse is paid at any member's id."""
    ways = every_pay_to(ledger)
    found = {}
    for line in due.lines:
        theirs = [way for name in due.parties.handlers(line.payee) for way in ways.get(name, ())]
        if theirs and not due.parties.is_own_kitty(line) and (code := code_for(theirs, line.amount, line.currency)):
            found[line] = code
    return found


def every_pay_to(ledger: Ledger) -> dict[str, list[PayTo]]:
    """Returns each player's payment ids. Of two players who were merged, the id that was given last stands."""
    with ledger.reading() as db:
        roster = Roster(db)
        given = club_chain.read_part(db, PayToSet).pay_to
    latest = {(roster[change.player].name, change.scheme): change.id for change in given}
    found: dict[str, list[PayTo]] = {}
    for (name, scheme), its_id in latest.items():
        if its_id:
            found.setdefault(name, []).append(PayTo(scheme, its_id))
    return found


def faulty_ids(ledger: Ledger) -> list[str]:
    """Returns a sentence for each stored id that makes no code, saying why."""
    return [tell_pay_to(name, way) for name, ways in every_pay_to(ledger).items() for way in ways if way.fault]


def set_pay_to(ledger: Ledger, name: str, way: PayTo) -> None:
    """Records a player's payment id, in place of any that they had in that scheme."""
    with ledger.writing() as db:
        club_chain.record(ledger, PayToSet(Roster(db).person(name).id, way.scheme, way.id))


def remove_pay_to(ledger: Ledger, name: str, scheme: Scheme) -> None:
    """Records that a player no longer has an id in that scheme. Refuses if they had none."""
    with ledger.writing() as db:
        name = Roster(db).person(name).name
        if scheme not in {way.scheme for way in every_pay_to(ledger).get(name, ())}:
            raise Refusal(msg("{name} has no {scheme} id; club players pay-to lists them", name=name, scheme=scheme))
        set_pay_to(ledger, name, PayTo(scheme, ""))
