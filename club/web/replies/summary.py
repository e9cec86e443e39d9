"""The night's summary for a phone. Whoever has the link may read it, so it has only its own players' old balances."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from club.domain.books.settlement import Settlement
from club.domain.money.amounts import format_money
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.domain.reports.summary import SectionKind
from club.domain.reports.words import tell_feats, tell_money
from club.language import tr
from club.ledger import summaries
from club.ledger.balances.accounts import Accounts
from club.ledger.money import books, payees
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from club.web.replies.deals import Json
from engine import KITTY
from engine.wording.messages import msg


def summary_json(ledger: Ledger, session_id: str, players: Sequence[str]) -> Json:
    """`players` are those whose seats the phone has."""
    number = sessions.by_id(ledger, session_id).number
    summary = summaries.summary(ledger, number)
    with ledger.reading():
        own = books.settlement(ledger, [number], _own_parties(ledger, players))
        codes = payees.codes(ledger, own)
        evening = books.settlement(ledger, evenings.tonight(ledger, number))
    shown = _open_to(own, summary.money, evening)
    is_whole = set(summary.money.lines) <= set(shown.lines)
    return {
        "subtitle": tr(summary.subtitle),
        "standings": [
            {
                "place": standing.place,
                "player": standing.player,
                "water": standing.water,
                "money": tell_money(standing.money),
                "feats": tr(tell_feats(standing)),
            }
            for standing in summary.standings
        ],
        "caution": " ".join(map(tr, summary.money.cautions)),
        "bills": [tr(bill.told(own.parties)) for bill in own.bills if bill.party != KITTY],
        "mine": [
            *(_own(line, own, players, codes.get(line)) for line in own.lines),
            *({"text": tr(own.parties.tell_paid(paid)), "money": "", "pays": False, "paid": True} for paid in own.paid),
        ],
        "plan": [
            *({"text": tr(told), "paid": False} for told in shown.told_lines),
            *({"text": tr(shown.parties.tell_paid(paid)), "paid": True} for paid in shown.paid),
        ],
        "rest": "" if is_whole else tr(msg("Lines that carry older debts are only on their own players' phones.")),
        "sections": [
            {"heading": tr(heading), "lines": list(map(tr, lines))}
            for kind, heading, lines in summary.sections
            if kind not in (SectionKind.BILLS, SectionKind.PAID)
        ],
        "seal": tr(summary.seal),
    }


def _own_parties(ledger: Ledger, players: Sequence[str]) -> list[str]:
    """The kitty's holder also pays and is paid for it."""
    return [*players, KITTY] if books.parties(ledger).holder in players else list(players)


def _open_to(own: Settlement, table: Settlement, evening: Settlement) -> Settlement:
    """The phone's own lines, and those between others through whom no money from another night passes."""
    tonight_only = {(bill.party, bill.currency) for bill in evening.bills if not bill.reaches_other_nights}

    def ends(line: Payment) -> set[tuple[str, str]]:
        return {(party, line.currency) for party in table.parties.pooled_line(line)[:2]}

    def is_open(line: Payment) -> bool:
        return ends(line) <= tonight_only

    while reached := {end for line in evening.lines if not is_open(line) for end in ends(line)} & tonight_only:
        tonight_only -= reached
    return replace(
        table,
        lines=tuple(line for line in table.lines if line in own.lines or is_open(line)),
        paid=[paid for paid in table.paid if paid in own.paid or is_open(paid.line)],
    )


def _pays(line: Payment, due: Settlement, players: Sequence[str]) -> bool:
    return any(name in players for name in due.parties.handlers(line.payer))


def _own(line: Payment, due: Settlement, players: Sequence[str], code: PayCode | None) -> Json:
    """Only the payer's phone is told where the payee is paid."""
    pays, (payer, payee) = _pays(line, due, players), due.parties.people(line)
    if due.parties.is_own_kitty(line):
        return {"text": tr(due.parties.tell_due(line)), "money": "", "pays": pays}
    if pays:
        told = msg("{name} pays {payee}", name=payer, payee=payee)
    else:
        told = msg("{name} gets from {payer}", name=payee, payer=payer)
    own: Json = {"text": tr(told), "money": format_money(line.amount, line.currency), "pays": pays}
    if pays and code:
        own["code"] = {"picture": f"api/codes/{_name_of(code)}.png", "to": tr(code.to.told), "advice": tr(code.advice)}
    return own


def _name_of(code: PayCode) -> str:
    """It changes with the amount, so a page never keeps showing an old picture."""
    return hashlib.sha256(code.payload.encode()).hexdigest()[:16]


def own_code(ledger: Ledger, players: Sequence[str], name: str) -> PayCode | None:
    """Of a line that one of these players still has to pay."""
    with ledger.reading() as db:
        due = books.whole_plan(Accounts(db))
        codes = payees.codes(ledger, due)
    return next((code for line, code in codes.items() if _pays(line, due, players) and _name_of(code) == name), None)
