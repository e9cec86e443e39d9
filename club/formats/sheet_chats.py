"""A sheet's lines as chats and lists leave them: with times, with numbers, or with a hand over several."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from club.domain.players.names import name_key
from club.formats.chat_lines import (
    Said,
    chat_message,
    goes_on,
    is_bare_label,
    is_chat_heading,
    is_lone_row,
    is_unfinished,
    with_row,
    without_number,
)
from club.formats.sheet_lines import SheetLine, split_line

_MOST_SEATS = 99  # that a list can number


def plain_lines(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    return _unnumbered(_whole_hands(_labelled(_without_times(lines))))


def _without_times(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """What looks like a chat's heading is one only if a message follows."""
    headings: list[SheetLine] = []
    in_chat = False
    for line in lines:
        may_be_chat = line.kind == "text" or (line.kind == "hand" and _may_start_chat(line.key))
        said = chat_message(line.text) if may_be_chat else None
        if said and said.text + said.sender:
            headings, in_chat = [], True
            yield _message(line, said)
        elif said and in_chat:
            continue
        elif said or (may_be_chat and is_chat_heading(line.text)):
            headings.append(line)
        else:
            yield from headings
            headings = []
            yield line
    yield from headings


@lru_cache(maxsize=4096)
def _may_start_chat(key: str) -> bool:
    """Of what stands before a line's first colon. Most lines start with a name, and need no more looking at."""
    return any(map(str.isdecimal, key)) or is_chat_heading(f"{key}:")


def _message(line: SheetLine, said: Said) -> SheetLine:
    if said.sender:
        return line._replace(kind="hand", key=said.sender, value=said.text, column=said.start + 1, timed=True)
    inner = split_line(line.number, said.text)
    return inner._replace(column=inner.column + said.start, text=line.text, timed=True)


def _labelled(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """A label that has a line to itself joins the row under it."""
    label = None
    for line in lines:
        if label and line.kind == "text" and is_lone_row(line.text):
            name = f"{label.text.strip()} "
            yield line._replace(text=name + line.text, column=1 - len(name))
        else:
            if label:
                yield label
            if (line.kind == "text" or (line.kind == "hand" and not line.value)) and is_bare_label(line.text):
                label = line
                continue
            yield line
        label = None
    if label:
        yield label


def _whole_hands(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    hand = None
    for line in lines:
        if hand and is_unfinished(hand.value) and (more := _more_of(hand, line)):
            value = with_row(hand.value, more.value)
            hand = hand._replace(value=value, rows=(*hand.rows, (len(value) - len(more.value), more)))
            continue
        if hand:
            yield hand
        hand = line if line.kind == "hand" else None
        if not hand:
            yield line
    if hand:
        yield hand


def _more_of(hand: SheetLine, line: SheetLine) -> SheetLine | None:
    """`line` with its next row as the value, if it has one."""
    if line.kind not in ("hand", "text"):
        return None
    if line.timed:  # a message for each row
        is_same_player = line.kind == "hand" and name_key(line.key) == name_key(hand.key)
        return line if is_same_player and goes_on(hand.value, line.value) else None
    row = line.text.strip()
    column = line.text.index(row) + (line.column if line.kind == "text" else 1)
    return line._replace(value=row, column=column) if goes_on(hand.value, row) else None


def _unnumbered(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """A sheet with an id is club's own, so `1. Ann` is a name there."""
    seats: list[SheetLine] = []
    has_id = False
    for line in lines:
        has_id = has_id or line.kind == "id"
        if line.kind == "hand" and not has_id and len(seats) < _MOST_SEATS and without_number(line.key) != line.key:
            seats.append(line)
            continue
        if seats:
            yield from _listed(seats)
            seats = []
        yield line
    yield from _listed(seats)


def _listed(seats: list[SheetLine]) -> list[SheetLine]:
    """One number is no list, and numbers that tell two players apart belong to their names."""
    names = [without_number(line.key) for line in seats]
    if len(seats) < 2 or len(set(map(name_key, names))) < len(names):
        return seats
    return [line._replace(key=name) for line, name in zip(seats, names, strict=True)]
