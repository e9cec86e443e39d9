"""The night's summary for a phone. Whoever has the link may read it, so other nights' money is left out."""

import hashlib
from collections.abc import Sequence

from club.domain.money.amounts import format_money
from club.domain.money.payment_codes import PayCode
from club.domain.money.transactions import people
from club.domain.reports.summary import SectionKind
from club.domain.reports.words import tell_feats, tell_money, tell_sessions
from club.language import tr
from club.ledger import paying, sessions, summaries
from club.ledger.paying import SettleLine
from club.ledger.store import Ledger
from club.web.deal_shapes import Json
from engine.messages import msg

_OF_OTHER_NIGHTS = (SectionKind.SET_OFF, SectionKind.IN_ADVANCE, SectionKind.OTHER_BALANCES)
_IN_THE_PLAN = (SectionKind.DUE, SectionKind.PAID)


def summary_json(ledger: Ledger, session_id: str, players: Sequence[str]) -> Json:
    """Of the table or the evening, as the scorer chose. `players` are those whose seats the phone has."""
    choice = paying.chosen(ledger, sessions.by_id(ledger, session_id).number)
    summary, lines = summaries.summary(ledger, *choice.sessions, via=choice.via), paying.settle_up(ledger, choice)
    playing = [table.number for table in sessions.listing(ledger, only_open=True) if table.number in choice.sessions]
    caution = msg("Still being played: {sessions}. These amounts may change.", sessions=tell_sessions(playing))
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
        "caution": tr(caution) if playing else "",
        "mine": [_own(line, players, summary.money.holder) for line in lines if _is_own(line, players)],
        "plan": [{"text": tr(line.told), "paid": bool(line.paid)} for line in lines],
        "sections": [
            {"heading": tr(heading), "lines": list(map(tr, lines))}
            for kind, heading, lines in summary.sections
            if kind not in (*_OF_OTHER_NIGHTS, *_IN_THE_PLAN)
        ],
        "seal": tr(summary.seal),
    }


def _is_own(line: SettleLine, players: Sequence[str]) -> bool:
    return line.handed_by in players or line.handed_to in players


def _own(line: SettleLine, players: Sequence[str], holder: str) -> Json:
    """Only the payer's phone is told where the payee is paid."""
    pays, (payer, payee) = line.handed_by in players, people(line.payment, holder)
    if line.paid:
        return {"text": tr(line.told), "money": "", "pays": pays, "paid": True}
    if line.handed_by == line.handed_to:
        return {"text": tr(line.told), "money": "", "pays": pays}
    if pays:
        told = msg("{name} pays {payee}", name=payer, payee=payee)
    else:
        told = msg("{name} gets from {payer}", name=payee, payer=payer)
    own: Json = {"text": tr(told), "money": format_money(line.payment.amount, line.payment.currency), "pays": pays}
    if pays and (code := line.code):
        own["code"] = {"picture": f"api/codes/{_name_of(code)}.png", "to": tr(code.to.told), "advice": tr(code.advice)}
    return own


def _name_of(code: PayCode) -> str:
    """It changes with the amount, so a page never keeps showing an old picture."""
    return hashlib.sha256(code.payload.encode()).hexdigest()[:16]


def own_code(ledger: Ledger, session_id: str, players: Sequence[str], name: str) -> PayCode | None:
    """Of a line that one of these players still has to pay."""
    lines = paying.settle_up(ledger, paying.chosen(ledger, sessions.by_id(ledger, session_id).number))
    codes = (line.code for line in lines if line.code and line.handed_by in players)
    return next((code for code in codes if _name_of(code) == name), None)
