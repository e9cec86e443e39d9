"""One hand, in words and cards that the page only has to draw."""

from contextlib import suppress
from typing import Any

from club.domain.importing.session_file import tell_hand
from club.evening.phones.hand_checks import remark_on
from club.evening.table.deal_in_hand import typed_rows
from club.language import tr
from club.views.cards import without_cards
from club.views.text import plain
from engine import Rules
from engine.cards import ROW_SIZES, SUIT_SIGNS, Card, Claim, Hand, Marks, bare, marks_of, word_of
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.ranking import read_row
from engine.scoring.horse import may_hold_horse, shows_horse
from engine.scoring.scorer import read_hand
from engine.wording.hands import card_sign, key_name, rank_sign, row_name
from engine.wording.messages import msg

Json = dict[str, Any]
_CLAIMS = {Claim.DECLARED: msg("special declared"), Claim.PLAIN: msg("played as an ordinary hand")}


def card_json(card: Card) -> Json:
    """Returns a card's rank and suit, as they are printed on it."""
    return {"rank": rank_sign(card.rank), "suit": SUIT_SIGNS.get(card.suit, "")}


def hand_in_words(text: str | None) -> list[str]:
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
        cards = " ".join(map(card_sign, row.cards))
        rows.append(f"{cards} ({flush})" if row.marked else cards)
    claim = [tr(_CLAIMS[play.claim])] if play.claim else []
    return [*rows, *claim, *_marks_in_words(play.marks)]


def _marks_in_words(marks: Marks) -> list[str]:
    told = {msg("banker"): marks.bank, msg("bet {n}", n=marks.bet): marks.bet, msg("the horse"): marks.horse}
    return [tr(text) for text, is_there in told.items() if is_there]


def sent_json(text: str, rules: Rules) -> Json:
    """Returns a hand that a phone has sent, as the page keeps one, so that the page can show what counts."""
    play = parse_hand(text)
    was_asked = marks_of(play).horse or (may_hold_horse(play, rules) and not shows_horse(play, rules))
    laid: Json = {"word": word_of(play) or "", "horse": marks_of(play).horse if was_asked else None}
    if not isinstance(play, Hand):
        return {"laid": laid, "remark": ""}
    laid["cards"] = list(map(card_json, play.cards))
    laid["flush"] = [row.marked for row in play.rows]
    laid["claim"] = play.claim
    return {"laid": laid, "remark": tr(remark_on(play, rules))}


def reading_json(text: str, rules: Rules) -> Json:
    """Names the whole rows of a hand that is being entered, and any special or foul. It gives no advice."""
    names = [
        tr(row_name(read_row(row, rules.order))) if len(row.cards) == places else ""
        for row, places in zip(typed_rows(text), ROW_SIZES, strict=False)
    ]
    special, foul, remark = "", "", ""
    with suppress(HandError):
        if isinstance(hand := parse_hand(text), Hand):
            reading = read_hand(hand, rules)
            special = tr(key_name(reading.special)) if reading.special else ""
            foul = tr(msg("As laid, this is a foul.")) if reading.foul else ""
            remark = tr(remark_on(hand, rules))
    return {"rows": names, "special": special, "foul": foul, "remark": remark}
