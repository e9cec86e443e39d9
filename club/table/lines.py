"""What a typed or pasted line is: a hand, perhaps with its player's name, or a note."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from club.domain.players.names import DEAL_LINE, clean_text, name_key, printable
from club.table.deal_in_hand import DealInHand, is_whole, typed_rows
from engine import Refusal
from engine.cards import HAND_SIZE, Word
from engine.keyboard import tidy, us_keys
from engine.marks import split_marks
from engine.messages import msg

MAX_PASTE = 4000  # characters: far more than eight hands and their notes
NEAR = 2  # cards


class HandLine(NamedTuple):
    player: str | None  # None if the line names nobody
    text: str


class NoteLine(NamedTuple):
    text: str


class Pasted(NamedTuple):
    hands: dict[str, str]
    notes: list[str]


def read_line(line: str, seats: Sequence[str]) -> HandLine | NoteLine | None:
    """None for a line that says nothing, such as a comment or `deal 3`."""
    line = line.strip()
    if not line or line.startswith(("#", "```")) or DEAL_LINE.fullmatch(name_key(line)):
        return None
    *label, text = re.split("[:：]", line, maxsplit=1)
    if not label:
        return HandLine(None, _as_hand(text))
    if name_key(label[0]) == "note":
        return NoteLine(clean_text(text, msg("the note")))
    for player in seats:
        if name_key(player) == name_key(label[0]):
            return HandLine(player, _as_hand(text))
    raise Refusal(msg("{name} is not seated; mend the name, or type :seats", name=printable(label[0])[:40]))


def _as_hand(text: str) -> str:
    """Someone may walk out while their hand is being typed."""
    return Word.ESCAPE.value if tidy(split_marks(text)[0]).endswith(Word.ESCAPE) else us_keys(text.strip())


def is_banking(text: str, deal: DealInHand) -> bool:
    """Whether it is `bank` or a bet alone, which sets the table's and leaves the seat for its hand."""
    rest, marks = split_marks(text)
    return deal.rules.banker.enabled and not (rest or marks.horse) and (marks.bank != bool(marks.bet))


def read_paste(text: str, deal: DealInHand, first: str) -> Pasted:
    """Lines without a name fill the seat `first`, and then those that are waiting. Refuses all, or nothing."""
    lines = [read_line(line, deal.seats) for line in text.splitlines()]
    hands = [line for line in lines if isinstance(line, HandLine)]
    named = [line.player for line in hands if line.player]
    at = deal.seats.index(first)
    free = [name for name in (*deal.seats[at:], *deal.seats[:at]) if name == first or name in deal.waiting]
    free = [name for name in free if name not in named]
    for line in hands:
        if line.text and not (is_whole(line.text) or any(row.cards for row in typed_rows(line.text))):
            raise Refusal(msg("'{text}' is not a hand, so nothing was pasted", text=printable(line.text)[:30]))
    if len(set(named)) < len(named) or len(hands) - len(named) > len(free):
        raise Refusal(msg("that is more hands than seats; paste one deal at a time, or use club import"))
    notes = [line.text for line in lines if isinstance(line, NoteLine) and line.text]
    return Pasted({line.player or free.pop(0): printable(line.text) for line in hands}, notes)


def nearest_hand(text: str, deal: DealInHand) -> str | None:
    """Whose seated hand this is within two cards of, however either is laid."""
    cards = [card for row in typed_rows(text) for card in row.cards]
    apart = {}
    for name, other in deal.hands.items():
        theirs = [card for row in typed_rows(other) for card in row.cards]
        if len(cards) == len(theirs) == HAND_SIZE:
            if all(card.suit or not card.rank for card in cards + theirs):
                apart[name] = (Counter(cards) - Counter(theirs)).total()
            else:
                apart[name] = (Counter(card.rank for card in cards) - Counter(card.rank for card in theirs)).total()
    return min((name for name in apart if apart[name] <= NEAR), key=apart.__getitem__, default=None)
