"""What a typed or pasted line is: a hand, perhaps with its player's name, or a note."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from club.domain.players.names import DEAL_LINE, clean_text, name_key, printable
from club.evening.table.deal_in_hand import DealInHand, is_whole, typed_rows
from club.formats.chats.lines import (
    chat_message,
    goes_on,
    has_name,
    is_bare_label,
    is_chat_heading,
    is_lone_row,
    name_above,
    with_row,
    without_number,
)
from engine import Refusal
from engine.cards import HAND_SIZE, Word
from engine.notation.hands import in_our_notation
from engine.notation.keyboards import tidy
from engine.notation.marks import split_marks
from engine.notation.tokens import Kind, count_cards, is_label, tokens_of
from engine.wording.messages import msg

MAX_PASTE = 4000  # characters: far more than eight hands and their notes
NEAR = 2  # cards


class HandLine(NamedTuple):
    """A line that is meant as a hand, whole or not."""

    player: str | None  # None if the line names nobody
    text: str


class NoteLine(NamedTuple):
    """A line that starts with `note:`."""

    text: str


class Pasted(NamedTuple):
    """The hands of a paste, by player, and its notes."""

    hands: dict[str, str]
    notes: list[str]


def read_line(line: str, seats: Sequence[str]) -> HandLine | NoteLine | None:
    """Reads a line as a hand or a note. Returns None for one that says nothing, such as a comment or `deal 3`."""
    if said := chat_message(line):
        line = f"{said.sender}: {said.text}" if said.sender and not said.is_picture else said.text
    elif (above := name_above(line)) and seated(above[0], seats):
        line = f"{above[0]}:"
    line = line.replace("\t", " ").strip()
    if not line or line.startswith(("#", "```")) or DEAL_LINE.fullmatch(name_key(line)):
        return None
    *label, text = re.split("[:：]", line, maxsplit=1)
    if label and name_key(label[0]) == "note":
        return NoteLine(clean_text(text, msg("the note")))
    player = seated(label[0], seats) if label else None
    if player and (has_name(line) or not is_label(label[0])):
        return HandLine(player, _as_hand(text))
    if is_chat_heading(line) and not any(row.cards for row in typed_rows(line)):
        return None
    if label and has_name(line) and not is_bare_label(line):
        raise Refusal(msg("{name} is not seated; mend the name, or type :seats", name=printable(label[0])[:40]))
    return HandLine(None, _as_hand(without_number(line) if is_whole(without_number(line)) else line))


def seated(name: str, seats: Sequence[str]) -> str | None:
    """Returns the seated player whom that name means, if any."""
    keys = {name_key(player): player for player in seats}
    return keys.get(name_key(name)) or keys.get(name_key(without_number(name)))


def _as_hand(text: str) -> str:
    """Returns the text in our notation. It is `escape` if it ends so, since someone may walk out while it is typed."""
    rest = split_marks(text.strip())[0]
    walks_out = tidy(rest).endswith(Word.ESCAPE) or [token.text for token in tokens_of(rest)[-1:]] == [Word.ESCAPE]
    return Word.ESCAPE.value if walks_out else in_our_notation(text.strip())


def _labelled(lines: list[str]) -> list[str]:
    """Joins a label that has a line to itself to the row under it."""
    joined: list[str] = []
    for line in lines:
        if joined and is_bare_label(joined[-1]) and is_lone_row(line):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _whole_hands(lines: Iterable[HandLine]) -> list[HandLine]:
    """Joins rows that each had a line into one hand."""
    hands: list[HandLine] = []
    for line in lines:
        if hands and line.player in (None, hands[-1].player) and goes_on(hands[-1].text, line.text):
            hands[-1] = hands[-1]._replace(text=_as_hand(with_row(hands[-1].text, line.text)))
        else:
            hands.append(line)
    return hands


def is_banking(text: str, deal: DealInHand) -> bool:
    """Whether the text is `bank` or a bet alone, which sets the table's and leaves the seat for its hand."""
    rest, marks = split_marks(text)
    return deal.rules.banker.enabled and not (rest or marks.horse) and (marks.bank != bool(marks.bet))


def read_paste(text: str, deal: DealInHand, first: str) -> Pasted:
    """Reads a pasted deal, or refuses all of it. Lines without a name fill the seat `first`, then those that wait."""
    lines = [read_line(line, deal.seats) for line in _labelled(text.splitlines())]
    hands = _whole_hands(line for line in lines if isinstance(line, HandLine))
    named = [line.player for line in hands if line.player]
    at = deal.seats.index(first)
    free = [name for name in (*deal.seats[at:], *deal.seats[:at]) if name == first or name in deal.waiting]
    free = [name for name in free if name not in named]
    for line in hands:
        if line.text and not (is_whole(line.text) or _has_cards(line.text)):
            raise Refusal(msg("'{text}' is not a hand, so nothing was pasted", text=printable(line.text)[:30]))
    if len(set(named)) < len(named) or len(hands) - len(named) > len(free):
        raise Refusal(msg("that is more hands than seats; paste one deal at a time, or use club import"))
    notes = [line.text for line in lines if isinstance(line, NoteLine) and line.text]
    return Pasted({line.player or free.pop(0): printable(line.text) for line in hands}, notes)


def _has_cards(text: str) -> bool:
    """Whether the text is meant as a hand. One in words goes to its seat even with a fault, to be mended there."""
    tokens = tokens_of(text)
    has_words = any(token.kind is Kind.LABEL or not token.typed.isascii() for token in tokens)
    return any(row.cards for row in typed_rows(text)) or (has_words and count_cards(tokens) >= HAND_SIZE - 1)


def nearest_hand(text: str, deal: DealInHand) -> str | None:
    """Returns the player whose seated hand this is within two cards of, however either is laid."""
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
