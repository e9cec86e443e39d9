"""What a phone may see of the money. Anyone may have the link, so old balances reach only phones that are trusted."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from club.domain.books.settlement import Settlement
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.domain.reports.standings import Standing
from club.domain.reports.summary import Section, SectionKind, Summary
from club.ledger import summaries
from club.ledger.balances.accounts import Accounts
from club.ledger.money import books, payees
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from engine import KITTY

# Bills and payments are private. The rest are in the laptop's notation, and a phone has them with each deal.
_ELSEWHERE = (SectionKind.BILLS, SectionKind.PAID, SectionKind.DISPUTES, SectionKind.CORRECTIONS, SectionKind.RULES)


class PhoneSummary(NamedTuple):
    """A session's summary, as one phone may see it."""

    subtitle: str
    standings: Sequence[Standing]
    sections: Sequence[Section]  # but those of `_ELSEWHERE`
    disputed: Sequence[int]  # the deals
    seal: str
    plan: Settlement  # the table's lines that this phone may see
    is_whole_plan: bool
    own: Settlement  # what the phone's own players pay and get
    codes: dict[Payment, PayCode]  # for the lines that they pay


def summary_for(ledger: Ledger, session_id: str, players: Sequence[str]) -> PhoneSummary:
    """Returns the summary for the phone that has these players' seats."""
    number = sessions.by_id(ledger, session_id).number
    whole = summaries.summary(ledger, number)
    with ledger.reading():
        own = books.settlement(ledger, [number], _own_parties(ledger, players))
        codes = _payers_codes(ledger, own, players)
        evening = books.settlement(ledger, evenings.tonight(ledger, number))
    plan = _visible_lines(own, whole.money, evening)
    return PhoneSummary(
        subtitle=whole.subtitle,
        standings=whole.standings,
        sections=[section for section in whole.sections if section.kind not in _ELSEWHERE],
        disputed=[booked.number for booked in whole.session.deals if booked.open_disputes],
        seal=whole.seal,
        plan=plan,
        is_whole_plan=set(whole.money.lines) <= set(plan.lines),
        own=replace(own, bills=[bill for bill in own.bills if bill.party != KITTY]),
        codes=codes,
    )


def summary_to_draw(ledger: Ledger, session_id: str, players: Sequence[str]) -> tuple[Summary, bool]:
    """Returns the summary with only the money that this phone may see, and whether that is the whole plan."""
    seen = summary_for(ledger, session_id, players)
    whole = summaries.summary(ledger, sessions.by_id(ledger, session_id).number)
    return replace(whole, money=replace(seen.plan, bills=seen.own.bills)), seen.is_whole_plan


def codes_to_pay(ledger: Ledger, players: Sequence[str]) -> list[PayCode]:
    """Returns the payment codes of the lines that these players still have to pay."""
    with ledger.reading() as db:
        return list(_payers_codes(ledger, books.whole_plan(Accounts(db)), players).values())


def is_payer(line: Payment, due: Settlement, players: Sequence[str]) -> bool:
    """Whether one of these players pays that line, be it for a purse or the kitty."""
    return any(name in players for name in due.parties.handlers(line.payer))


def _payers_codes(ledger: Ledger, due: Settlement, players: Sequence[str]) -> dict[Payment, PayCode]:
    """Only the payer's phone is told where the payee is paid."""
    return {line: code for line, code in payees.codes(ledger, due).items() if is_payer(line, due, players)}


def _own_parties(ledger: Ledger, players: Sequence[str]) -> list[str]:
    """The kitty's holder also pays and is paid for it."""
    return [*players, KITTY] if books.parties(ledger).holder in players else list(players)


def _visible_lines(own: Settlement, table: Settlement, evening: Settlement) -> Settlement:
    """Keeps the phone's own lines, and those between others through whom no money from another evening passes."""
    tonight_only = {(bill.party, bill.currency) for bill in evening.bills if not bill.reaches_other_evenings}

    def ends(line: Payment) -> set[tuple[str, str]]:
        return {(party, line.currency) for party in table.parties.pooled_line(line)[:2]}

    def is_public(line: Payment) -> bool:
        return ends(line) <= tonight_only

    # An old debt may be passed on from line to line, so whoever shares a line with one is private too.
    while reached := {end for line in evening.lines if not is_public(line) for end in ends(line)} & tonight_only:
        tonight_only -= reached
    return replace(
        table,
        lines=tuple(line for line in table.lines if line in own.lines or is_public(line)),
        bills=(),
        paid=[paid for paid in table.paid if paid in own.paid or is_public(paid.line)],
    )
