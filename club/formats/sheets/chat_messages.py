"""A sheet's lines as chats and lists leave them: with times, with numbers, or with a hand over several."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, takewhile

from club.domain.players.names import name_key
from club.formats.chats.lines import (
    ChatMessage,
    chat_message,
    goes_on,
    is_bare_label,
    is_chat_heading,
    is_lone_row,
    is_no_hand,
    is_unfinished,
    message_from,
    name_above,
    with_row,
    without_number,
)
from club.formats.chats.stamps import Stamp, day_line
from club.formats.sheets.chat_nights import MAX_DATES, ChatDates, with_nights
from club.formats.sheets.lines import SheetLine, may_be_title, split_line

_TOP_LINES = 200  # more than any header has
_UNDER_A_TITLE = ("title", "date", "rules", "rule", "stake", "deal")


def plain_lines(lines: Iterator[SheetLine], dates: ChatDates) -> Iterator[SheetLine]:
    """Returns the lines as a plain sheet would have them: without stamps or numbers, and a hand to a line.

    A sheet with an id is club's own, so it is read as it stands, whatever its names look like.
    """
    top = list(islice(lines, _TOP_LINES))
    if any(line.kind == "id" for line in top):
        return chain(top, lines)
    title = _title_like_a_message(top)
    rest = top[len(title) :]
    has_date = any(line.kind == "date" and line.value for line in _without_stamps(rest))
    return chain(title, _unnumbered(_one_hand_a_line(chain(rest, lines), None if has_date else dates)))


def _one_hand_a_line(lines: Iterator[SheetLine], dates: ChatDates | None) -> Iterator[SheetLine]:
    """Yields the lines, untouched until one may be a chat's or part of a hand, which in most sheets none is."""
    for line in lines:
        if _may_be_chat(line) or (line.kind == "hand" and is_unfinished(line.value)):
            plain = _whole_hands(_labelled(_without_stamps(chain([line], lines))))
            yield from with_nights(plain, dates) if dates else plain
            return
        yield line


def _title_like_a_message(top: list[SheetLine]) -> list[SheetLine]:
    """Returns the lines above the header if only one could be a message, since one hand is no deal."""
    if top and _name_above(top[0]) and not any(map(_name_above, top[1:])):
        return [top[0]._replace(kind="text")]
    above = list(takewhile(lambda line: line.kind in ("text", "hand"), top))
    has_header = len(above) < len(top) and top[len(above)].kind in _UNDER_A_TITLE
    if not (has_header and all(map(may_be_title, above))):
        return []
    return above if [line.kind for line in _without_stamps(above) if line.stamp] == ["hand"] else []


def _without_stamps(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """Yields each message as a plain line. A chat's headings go if a message follows, and a day's dates it."""
    headings: list[SheetLine] = []
    in_chat = False
    for line, said in _messages(lines):
        if said and said.text + said.sender:
            days = [day for heading in headings if (day := day_line(heading.text))]
            stamp = said.stamp._replace(date=days[-1]) if days and not said.stamp.date else said.stamp
            headings = []
            in_chat = True
            yield _message(line, said._replace(stamp=stamp))
        elif in_chat and (said or (line.kind == "text" and is_no_hand(line.text))):
            continue
        elif len(headings) < MAX_DATES and (said or (_may_be_chat(line) and is_chat_heading(line.text))):
            headings.append(line)
        else:
            yield from headings
            headings = []
            yield line
    if not in_chat:
        yield from headings


def _messages(lines: Iterable[SheetLine]) -> Iterator[tuple[SheetLine, ChatMessage | None]]:
    """Yields each line with its message, if it has a stamp or stands under one."""
    above: tuple[SheetLine, ChatMessage] | None = None
    for line in lines:
        named = _name_above(line)
        said = chat_message(line.text) if _may_be_chat(line) and not named else None
        if above and not (named or said or day_line(line.text)):
            said = message_from(above[1].sender, line.text, 0, above[1].stamp)
        elif above:
            yield above
        # With nothing under it, a name stands for a picture that was not copied.
        above = (line, ChatMessage(named[0], "", 0, named[1], is_picture=True)) if named else None
        if not named:
            yield line, said
    if above:
        yield above


def _name_above(line: SheetLine) -> tuple[str, Stamp] | None:
    return name_above(line.text) if _may_be_chat(line) else None


def _may_be_chat(line: SheetLine) -> bool:
    return _may_start_chat(line.key) if line.kind == "hand" else line.kind == "text"


@lru_cache(maxsize=4096)
def _may_start_chat(key: str) -> bool:
    """Whether what stands before a line's first colon may be a stamp or a heading. Most are just a name."""
    return any(map(str.isdecimal, key)) or is_chat_heading(f"{key}:")


def _message(line: SheetLine, said: ChatMessage) -> SheetLine:
    if said.sender:
        kind = "picture" if said.is_picture else "hand"
        return line._replace(kind=kind, key=said.sender, value=said.text, column=said.start + 1, stamp=said.stamp)
    inner = split_line(line.number, said.text)
    return inner._replace(column=inner.column + said.start, text=line.text, stamp=said.stamp)


def _labelled(lines: Iterable[SheetLine]) -> Iterator[SheetLine]:
    """Joins each label that has a line to itself to the row under it."""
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
    """Joins the rows of a hand that runs over several lines."""
    hand = None
    for line in lines:
        if hand and is_unfinished(hand.value) and (more := _more_of(hand, line)):
            value = with_row(hand.value, more.value)
            hand = hand._replace(value=value, rows=(*hand.rows, (len(value) - len(more.value), more)))
            continue
        if hand and line.kind == "picture" and hand.value and is_unfinished(hand.value):
            yield line
            continue
        if hand:
            yield hand
        hand = line if line.kind == "hand" else None
        if not hand:
            yield line
    if hand:
        yield hand


def _more_of(hand: SheetLine, line: SheetLine) -> SheetLine | None:
    """Returns `line` with the hand's next row as its value, or None if it has none."""
    if line.kind not in ("hand", "text"):
        return None
    if line.stamp:  # a message for each row
        is_same_player = line.kind == "hand" and name_key(line.key) == name_key(hand.key)
        return line if is_same_player and goes_on(hand.value, line.value) else None
    row = line.text.strip()
    column = line.text.index(row) + (line.column if line.kind == "text" else 1)
    return line._replace(value=row, column=column) if goes_on(hand.value, row) else None


def _unnumbered(lines: Iterator[SheetLine]) -> Iterator[SheetLine]:
    """Takes a list's numbers off the names, in the whole sheet or none of it, so that nobody becomes two."""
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
    """Whether the numbers are a list's. One in a deal is not, nor are numbers that tell two players apart."""
    deals: list[list[str]] = [[]]
    for line in lines:
        if line.kind == "deal":
            deals.append([])
        elif line.kind == "hand":
            deals[-1].append(line.key)
    if any(len({name_key(without_number(name)) for name in names}) < len(set(map(name_key, names))) for names in deals):
        return False
    return any(sum(without_number(name) != name for name in names) > 1 for names in deals)
