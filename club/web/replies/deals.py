"""Deals that are face up, in words and cards that the page only has to draw."""

from collections.abc import Iterable
from operator import itemgetter

from club.domain.reports.audit import close_calls, marks_in_force, read_again
from club.domain.reports.words import highlights, tell_why_relaid
from club.domain.sessions.changed_hands import changed_hands
from club.domain.sessions.entries import Deal, Disputed, Entry, Resolved
from club.domain.sessions.session import BookedDeal, Session
from club.evening.phones.disputes import meant_in
from club.language import tr
from club.views.cards import fate, without_cards
from club.views.text import plain
from club.web.replies.hands import Json, card_json, hand_in_words
from engine import KITTY, Result, explain
from engine.cards import ROW_SIZES, Hand
from engine.wording.hands import place_name, row_name, tell_events
from engine.wording.messages import msg


def booked_json(booked: BookedDeal, result: Result | None = None) -> Json:
    """Returns a booked deal, with its dispute and notes. Without its `result`, it is scored again."""
    deal = booked.deal
    if deal and not result:
        result = read_again(deal)
    talk = [_talk_json(entry) for entry in booked.history if isinstance(entry.change, Disputed | Resolved)]
    remarks = {
        "events": list(map(tr, highlights(booked))),
        "dispute": booked.dispute,
        "talk": talk,
        "pictures": booked.pictures,
        "notes": booked.notes,
    }
    return deal_json(booked.number, deal, result if deal else None, booked.history) | remarks


def deal_json(number: int, deal: Deal | None, result: Result | None, history: Iterable[Entry]) -> Json:
    """Returns a deal's hands, water and reasons. A void deal is None, and has none of them."""
    water = deal.water if deal else {}
    kitty = water.pop(KITTY, 0)
    places = [result.places(row) for row in range(len(ROW_SIZES))] if result else []
    return {
        "number": number,
        "water": water,
        "kitty": kitty,
        "hands": deal.lines if deal else {},
        "seats": [_seat_json(name, hand, result, places) for name, hand in deal.lines.items()] if deal else [],
        "transfers": [
            {"from": paid.payer, "to": paid.payee, "water": paid.water, "why": tr(explain(paid))}
            for paid in (deal.transfers if deal else ())
        ],
        "has_duels": bool(deal and not deal.unverified),
        "calls": list(map(tr, close_calls(result))) if result else [],
        "events": list(map(tr, tell_events(deal.events))) if deal else [],
        "dispute": None,
        "talk": [],
        "pictures": [],
        "notes": [],
        "changes": [
            {
                "player": one.player,
                "why": tr(tell_why_relaid(one)),
                "before": hand_in_words(one.before),
                "after": hand_in_words(one.after),
            }
            for one in changed_hands(history)
        ],
    }


def deal_list_json(session: Session) -> Json:
    """Returns a line for each deal and each adjustment, newest first. Their water sums to the totals."""
    lines = [
        {
            "number": booked.number,
            "after": booked.number,
            "water": booked.water,
            "told": list(map(tr, highlights(booked))),
        }
        for booked in session.deals
    ]
    lines += [
        {"number": None, "after": made.after, "water": made.change.water, "told": [made.reason]}
        for made in session.adjustments
    ]
    return {"lines": sorted(lines, key=itemgetter("after"))[::-1]}


def _talk_json(entry: Entry) -> Json:
    """Returns a complaint about a deal, or the scorer's answer."""
    text = entry.reason
    if hand := meant_in(text):
        text = tr(msg("I meant {hand}", hand=" / ".join(hand_in_words(hand))))
    return {"by": entry.by, "text": text, "is_answer": isinstance(entry.change, Resolved)}


def _seat_json(name: str, typed: str, result: Result | None, places: list[dict[str, int]]) -> Json:
    if result is None:  # an earlier release booked it, and this one cannot read it
        return {"player": name, "rows": [], "fate": typed, "feats": []}
    play, reading = result.plays[name], result.readings.get(name)
    feats = [event.feat.value for event in result.events if event.player == name]
    if not isinstance(play, Hand):
        told = " · ".join([*map(tr, marks_in_force(result, name)), plain(without_cards(play))])
        return {"player": name, "rows": [], "fate": told, "feats": feats}
    rows = []
    for at, row in enumerate(play.rows):
        place = places[at].get(name)
        rows.append(
            {
                "cards": list(map(card_json, row.shown)),
                "flush": row.marked,
                "name": tr(row_name(reading.rows[at])) if reading else "",
                "place": tr(place_name(place)) if place else "",
                "best": place == 1,
            }
        )
    return {"player": name, "rows": rows, "fate": plain(fate(result, name)).strip(), "feats": feats}
