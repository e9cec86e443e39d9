"""A deal's duels as JSON, row against row."""

from club.domain.reports.audit import read_again
from club.domain.reports.duels import Side, duels
from club.domain.sessions.entries import Deal
from club.language import tr
from club.web.replies.hands import Json, card_json


def duels_json(deal: Deal) -> list[Json]:
    """Returns each duel of a deal, with the party who came out ahead as `one`."""
    return [
        {
            "one": duel.one,
            "other": duel.other,
            "water": duel.water,
            "rows": [
                {"sides": [_side_json(row.one), _side_json(row.other)], "winner": row.winner, "why": tr(row.why)}
                for row in duel.rows
            ],
            "notes": list(map(tr, duel.notes)),
            "steps": [{"told": tr(step.told), "water": step.water, "total": step.total} for step in duel.steps],
        }
        for duel in duels(deal, read_again(deal))
    ]


def _side_json(side: Side) -> Json:
    cards = [card_json(card) | {"lit": at in side.deciding} for at, card in enumerate(side.cards)]
    return {"cards": cards, "flush": side.is_marked, "name": tr(side.name)}
