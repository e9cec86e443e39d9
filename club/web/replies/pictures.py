"""A picture of the table as JSON: as it was read, for its photographer, and as it waits to be agreed."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from club.evening.table import pictured
from club.evening.table.deal_in_hand import DealInHand
from club.language import tr
from club.web.replies.hands import Json, card_json, sent_json

if TYPE_CHECKING:
    from club.photo.deals import PlacedCard
    from club.photo.shots import Shot


def shot_json(shot: "Shot", digest: str, circle: Sequence[str]) -> Json:
    """Returns each seat's hand in a picture, or null, with the names that they are likeliest to have."""
    hands = [
        hand
        and {"cards": [_place_json(shot, place) for row in hand.rows for place in row], "at": shot.place_for_name(hand)}
        for hand in shot.round_the_table(len(circle))
    ]
    return {"picture": digest, "hands": hands, "circle": circle, "trouble": tr(shot.trouble)}


def _place_json(shot: "Shot", place: "PlacedCard") -> Json:
    card = card_json(place.card) if place.card else {"rank": "", "suit": ""}
    return card | {"doubtful": place.doubtful, "at": place.at and shot.place(place.at)}


def pictured_json(deal: DealInHand) -> Json | None:
    """Returns the picture that waits to be agreed. It says nothing of any hidden hand."""
    if not (waiting := deal.pictured):
        return None
    result = pictured.preview(deal)
    hands = [
        {
            "player": name,
            "laid": sent_json(hand, deal.rules)["laid"],
            "at": waiting.places.get(name),
            "water": result.water[name] if result else None,
        }
        for name in waiting.circle
        if (hand := pictured.in_force(deal).get(name))
    ]
    return {
        "id": waiting.id,
        "by": waiting.by,
        "pictures": waiting.digests,
        "hands": hands,
        "missing": pictured.missing(deal),
        "awaited": pictured.awaited(deal),
        "on_left": list(pictured.left_of_opposite(waiting).items()),
        "is_agreed": waiting.is_agreed,
    }
