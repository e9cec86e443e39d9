"""A player's own page as JSON."""

from club.domain.reports.standings import thinned
from club.evening.phones.visible_player import own_page
from club.language import tr
from club.ledger.store.ledger import Ledger
from club.web.replies.hands import Json, card_json
from engine.cards import Hand
from engine.wording.messages import joined, msg

_MOST_POINTS = 100


def player_json(ledger: Ledger, competition: str, player: str) -> Json:
    scope, report, left = own_page(ledger, competition, player)
    weighing = msg("Weighing your hands: {n:,} to go…", n=left)
    return {
        "headline": tr(joined((scope.title, report.headline), " · ")),
        "trend": thinned(report.standing.trend, _MOST_POINTS),
        "to_weigh": left,
        "weighing": tr(weighing) if left else "",
        "sections": [
            {"heading": tr(title), "lines": list(map(tr, told))} for title, told in (*report.play, *report.results)
        ],
        "costliest": [
            {"told": tr(told), "ways": [_way_json(msg("laid"), laid), _way_json(msg("best"), best)]}
            for told, laid, best in report.costliest
        ],
        "notes": list(map(tr, report.notes)),
    }


def _way_json(label: str, hand: Hand) -> Json:
    flush = tr(msg("flush"))
    rows = [{"cards": list(map(card_json, row.cards)), "flush": flush if row.marked else ""} for row in hand.rows]
    return {"label": tr(label), "rows": rows}
