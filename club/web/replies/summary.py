"""A session's summary as JSON, with what one phone pays and gets."""

import hashlib
from collections.abc import Sequence

from club.domain.books.settlement import Settlement
from club.domain.money.amounts import format_money
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.domain.reports.words import tell_feats, tell_money
from club.evening.phones.visible_money import is_payer, summary_for
from club.language import tr
from club.ledger.store.ledger import Ledger
from club.web.replies.hands import Json
from engine.wording.messages import msg, plural

_LEFT_OUT = msg("Lines that carry older debts are only on their own players' phones.")


def summary_json(ledger: Ledger, session_id: str, players: Sequence[str]) -> Json:
    """Returns the summary for the phone that has these players' seats."""
    summary = summary_for(ledger, session_id, players)
    plan, own, codes = summary.plan, summary.own, summary.codes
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
        "caution": " ".join(map(tr, plan.cautions)),
        "bills": list(map(tr, own.told_bills)),
        "mine": [
            *(_own_line_json(line, own, is_payer(line, own, players), codes.get(line)) for line in own.lines),
            *({"text": tr(own.parties.tell_paid(paid)), "money": "", "pays": False, "paid": True} for paid in own.paid),
        ],
        "plan": [
            *({"text": tr(told), "paid": False} for told in plan.told_lines),
            *({"text": tr(plan.parties.tell_paid(paid)), "paid": True} for paid in plan.paid),
        ],
        "rest": "" if summary.is_whole_plan else tr(_LEFT_OUT),
        "sections": [{"heading": tr(heading), "lines": list(map(tr, lines))} for _, heading, lines in summary.sections],
        "disputed": summary.disputed,
        "seal": tr(summary.seal),
    }


def _own_line_json(line: Payment, own: Settlement, pays: bool, code: PayCode | None) -> Json:
    if own.parties.is_own_kitty(line):
        return {"text": tr(own.parties.tell_due(line)), "money": "", "pays": pays}
    payer, payee = own.parties.people(line)
    if pays:
        told = plural(
            "{name} pays {payee}", "{name} pay {payee}", own.parties.count(line.payer), name=payer, payee=payee
        )
    else:
        told = plural(
            "{name} gets from {payer}",
            "{name} get from {payer}",
            own.parties.count(line.payee),
            name=payee,
            payer=payer,
        )
    reply: Json = {"text": tr(told), "money": format_money(line.amount, line.currency), "pays": pays}
    if code:
        picture = f"api/codes/{picture_name(code)}.png"
        reply["code"] = {"picture": picture, "to": tr(code.to.told), "advice": tr(code.advice)}
    return reply


def picture_name(code: PayCode) -> str:
    """Names a payment code's picture. The name changes with the amount, so a page never keeps showing an old one."""
    return hashlib.sha256(code.payload.encode()).hexdigest()[:16]
