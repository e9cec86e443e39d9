"""Deals that are face up, and a phone's own hand, in words and cards that the page only has to draw."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from club.domain.importing.session_file import tell_hand
from club.domain.reports.audit import close_calls, marks_in_force, read_again
from club.domain.reports.words import highlights, tell_why_relaid
from club.domain.sessions.changed_hands import changed_hands
from club.domain.sessions.entries import Deal, Entry
from club.domain.sessions.session import BookedDeal
from club.evening.table.deal_in_hand import typed_rows
from club.language import tr
from club.views.cards import fate, without_cards
from club.views.text import plain
from engine import KITTY, Result, Rules, explain
from engine.cards import ROW_SIZES, SUIT_SIGNS, Card, Claim, Hand, Marks, bare, marks_of
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.ranking import read_row
from engine.scoring.scorer import read_hand
from engine.wording.hands import key_name, place_name, rank_sign, row_name, tell_events
from engine.wording.messages import msg

Json = dict[str, Any]
_CLAIMS = {Claim.DECLARED: msg("special declared"), Claim.PLAIN: msg("played as an ordinary hand")}


def booked_json(booked: BookedDeal, result: Result | None = None) -> Json:
    """Returns a booked deal, with its dispute and notes. Without its `result`, it is scored again."""
    deal = booked.deal
    if deal and not result:
        result = read_again(deal)
    remarks = {"events": list(map(tr, highlights(booked))), "dispute": booked.dispute, "notes": booked.notes}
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
        "calls": list(map(tr, close_calls(result))) if result else [],
        "events": list(map(tr, tell_events(deal.events))) if deal else [],
        "dispute": None,
        "notes": [],
        "changes": [
            {
                "player": one.player,
                "why": tr(tell_why_relaid(one)),
                "before": _hand_in_words(one.before),
                "after": _hand_in_words(one.after),
            }
            for one in changed_hands(history)
        ],
    }


def card_json(card: Card) -> Json:
    return {"rank": rank_sign(card.rank), "suit": SUIT_SIGNS.get(card.suit, "")}


def _hand_in_words(text: str | None) -> list[str]:
    """Returns a hand as a few short texts: its rows, and then its claim and marks."""
    if not text:
        return [tr(tell_hand(text))]
    try:
        play = parse_hand(text)
    except HandError:
        return [text]
    if not isinstance(play, Hand):
        return [plain(without_cards(bare(play))), *_marks_in_words(marks_of(play))]
    flush = tr(msg("same suit"))
    rows = []
    for row in play.rows:
        cards = " ".join(rank_sign(card.rank) + SUIT_SIGNS.get(card.suit, "") for card in row.cards)
        rows.append(f"{cards} ({flush})" if row.marked else cards)
    claim = [tr(_CLAIMS[play.claim])] if play.claim else []
    return [*rows, *claim, *_marks_in_words(play.marks)]


def _marks_in_words(marks: Marks) -> list[str]:
    if marks.bank:
        return [tr(msg("banker"))]
    return [tr(msg("bet {n}", n=marks.bet))] if marks.bet else []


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


def reading_json(text: str, rules: Rules) -> Json:
    """Names the whole rows of a hand that is being entered, and any special or foul. It gives no advice."""
    names = [
        tr(row_name(read_row(row, rules.order))) if len(row.cards) == places else ""
        for row, places in zip(typed_rows(text), ROW_SIZES, strict=False)
    ]
    special, foul = "", ""
    with suppress(HandError):
        if isinstance(hand := parse_hand(text), Hand):
            reading = read_hand(hand, rules)
            special = tr(key_name(reading.special)) if reading.special else ""
            foul = tr(msg("As laid, this is a foul.")) if reading.foul else ""
    return {"rows": names, "special": special, "foul": foul}
