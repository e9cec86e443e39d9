"""A sheet's lines as chats and lists leave them: with times, with numbers, or with a hand over several."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, takewhile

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
from club.formats.sheet_lines import SheetLine, may_be_title, split_line

_TOP_LINES = 200  # more than any header has
_UNDER_A_TITLE = ("title", "date", "rules", "rule", "stake", "deal")


def plain_lines(lines: Iterator[SheetLine]) -> Iterator[SheetLine]:
    """A sheet with an id is club's own, so it is read as it stands, whatever its names look like."""
    top = list(islice(lines, _TOP_LINES))
    if any(line.kind == "id" for line in top):
        return chain(top, lines)
    title = _title_like_a_message(top)
    rest = chain(top[len(title) :], lines)
    return chain(title, _unnumbered(_one_hand_a_line(rest)))


def _one_hand_a_line(lines: Iterator[SheetLine]) -> Iterator[SheetLine]:
    """Lines pass straight through until one may be a chat's or part of a hand, which in most sheets none is."""
    for line in lines:
        if _may_be_chat(line) or (line.kind == "hand" and is_unfinished(line.value)):
            yield from _whole_hands(_labelled(_without_times(chain([line], lines))))
            return
        yield line


def _title_like_a_message(top: list[SheetLine]) -> list[SheetLine]:
    """The lines above the header, if only one could be a player's message: one hand is no deal."""
    above = list(takewhile(lambda line: line.kind in ("text", "hand"), top))
    has_header = len(above) < len(top) and top[len(above)].kind in _UNDER_A_TITLE
    if not (has_header and all(map(may_be_title, above))):
        return []
    return above if [line.kind for line in _without_times(above) if line.timed] == ["hand"] else []


def _without_times(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """What looks like a chat's heading is one only if a message follows."""
    headings: list[SheetLine] = []
    in_chat = False
    for line in lines:
        may_be_chat = _may_be_chat(line)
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


def _may_be_chat(line: SheetLine) -> bool:
    return _may_start_chat(line.key) if line.kind == "hand" else line.kind == "text"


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


def _unnumbered(lines: Iterator[SheetLine]) -> Iterator[SheetLine]:
    """The numbers go from the whole sheet or stay in all of it, so that one player never becomes two."""
    deal: list[SheetLine] = []
    for line in lines:
        if line.kind == "hand" and without_number(line.key) != line.key:
            rest = [line, *lines]
            is_list = _is_list([*deal, *rest])
            yield from (_without_number(later) if is_list else later for later in rest)
            return
        if line.kind == "deal":
            deal = []
        elif line.kind == "hand":
            deal.append(line)
        yield line


def _without_number(line: SheetLine) -> SheetLine:
    return line._replace(key=without_number(line.key)) if line.kind == "hand" else line


def _is_list(lines: list[SheetLine]) -> bool:
    """One number in a deal is no list, and numbers that tell two players apart belong to their names."""
    deals: list[list[str]] = [[]]
    for line in lines:
        if line.kind == "deal":
            deals.append([])
        elif line.kind == "hand":
            deals[-1].append(line.key)
    if any(len({name_key(without_number(name)) for name in names}) < len(set(map(name_key, names))) for names in deals):
        return False
    return any(sum(without_number(name) != name for name in names) > 1 for names in deals)
