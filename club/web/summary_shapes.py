"""The night's summary for a phone. Whoever has the link may read it, so other nights' money is left out."""

from collections.abc import Sequence

from club.domain.money.amounts import format_money
from club.domain.money.statements import person
from club.domain.reports.summary import SectionKind, Summary
from club.domain.reports.words import tell_feats, tell_money
from club.language import tr
from club.web.shapes import Json
from engine.messages import msg

_OF_OTHER_NIGHTS = (SectionKind.SET_OFF, SectionKind.IN_ADVANCE, SectionKind.OTHER_BALANCES)


def summary_json(summary: Summary, players: Sequence[str]) -> Json:
    """`players` are those whose seats the phone has."""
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
        "mine": [line for player in players for line in _own_payments(summary, player)],
        "sections": [
            {"heading": tr(heading), "lines": list(map(tr, lines))}
            for kind, heading, lines in summary.sections
            if kind not in _OF_OTHER_NIGHTS
        ],
        "seal": summary.session.seal,
    }


def _own_payments(summary: Summary, player: str) -> list[Json]:
    holder, lines = summary.money.holder, []
    for payment in summary.money.due.payments:
        money = format_money(payment.amount, payment.currency)
        if payment.payer == player:
            told = msg("{name} pays {payee}", name=player, payee=person(payment.payee, holder))
            lines.append({"text": tr(told), "money": money, "pays": True})
        elif payment.payee == player:
            told = msg("{name} gets from {payer}", name=player, payer=person(payment.payer, holder))
            lines.append({"text": tr(told), "money": money, "pays": False})
    return lines
