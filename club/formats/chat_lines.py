"""What a chat app or a numbered list puts round a line, and hands that run over several lines."""

import re
from functools import lru_cache
from typing import NamedTuple

from club.domain.players.names import DEAL_LINE, name_key
from engine.hand_tokens import count_cards, is_label, is_row, tokens_of
from engine.keyboard import INVISIBLE, narrow
from engine.notation import is_hand

NEXT_ROW = " / "

_GAP = rf"[ {INVISIBLE.pattern[1:-1]}]"
_HALF_DAY = r"(?:[ap]\.? ?m\.?|sa|ch|น\.|[上下中]午|[早晚]上|凌晨|清晨|傍晚|半夜)"
_TIME = rf"(?:{_HALF_DAY} ?)?\d{{1,2}}[:.]\d\d(?:[:.]\d\d)?(?: ?{_HALF_DAY}(?=[ \],]))?"
_DATE = r"(?:\d{1,4}[/.-]\d{1,2}(?:[/.-]\d{1,4})?(?: BE)?|\d{4}年\d{1,2}月\d{1,2}日)"
_DATE_AND_TIME = rf"(?:{_DATE},? +{_TIME}|{_TIME},? +{_DATE})"
# These four are slow to compile, so that waits until they are used.
_WHATSAPP = rf"(?i){_GAP}*(?:\[(?:{_DATE_AND_TIME}|{_TIME})\]|{_DATE_AND_TIME} +-){_GAP}+(?:~{_GAP}*)?"
_LINE = rf"(?i){_GAP}*(?:{_DATE},? +)?(?=\D*\d+:|\d+\.\d\d น\.){_TIME}{_GAP}+"
_LINE_HEADING = (
    r"(?i)\[LINE\].*|(?:saved on|บันทึกเมื่อ|วันที่บันทึก|[儲储保]存(?:日期|時間|时间)|(?:đã |ngày )?lưu(?: vào| lúc)?) ?:.*"
    r"|(?:[^\d:]{1,12} )?\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}[^\d:]{0,16}|(?:th|thứ) \d,? [\d/.-]{6,10}"
)
_TIME_BEGUN = rf"(?i){_GAP}*(?:(?:\[|{_HALF_DAY} ?|\[?{_DATE},? +(?:{_HALF_DAY} ?)?)\d{{1,2}}|[01]\d|2[0-3])(?::\d\d)?"
_EDITED = re.compile(rf"{_GAP}*<[^<>]+>\s*$")
_NUMBER = re.compile(r"\s*(?:\(?\d{1,2}[.)、．）](?!\d)|[（(]?\d{1,2}[.)、．）](?=\s)|[①-⑳]|\d\ufe0f?\u20e3)\s*(?=\S)")
_WHOLE = re.compile(r"(?:[2-9TJQKA][shdcf]?[ /]*){11}|[+-]|0$")
_COLON = re.compile("[:：]")


class Said(NamedTuple):
    sender: str  # empty where the message names a player, or is a line of a sheet, itself
    text: str
    start: int  # of the text in the line, from 0


def chat_message(line: str) -> Said | None:
    """A line that begins with a time, as WhatsApp and LINE write them. The app's own notices have no text."""
    plain = narrow(line)
    whatsapp = re.match(_WHATSAPP, plain)
    stamp = whatsapp or re.match(_LINE, plain)
    if not stamp or (not whatsapp and is_hand(_COLON.split(line, 1)[-1])):  # as the player 1 in `1:10 J Q …`
        return None
    rest = _EDITED.sub("", line[stamp.end() :])
    if not whatsapp:
        sender, start = _line_sender(rest)
    elif colon := _COLON.search(rest):
        sender, start = rest[: colon.start()], colon.end()
    else:
        return Said("", rest if count_cards(tokens_of(rest)) > 2 and _is_cards(rest) else "", stamp.end())
    text = rest[start:].lstrip()
    is_ios_notice = text.startswith("\u200e") and not is_hand(text) and not _is_cards(text)
    if is_ios_notice or not (text or line.rstrip().endswith((":", "："))):
        return Said("", "", stamp.end())
    is_own_line = DEAL_LINE.fullmatch(name_key(text)) or has_name(text)
    return Said("" if is_own_line else sender, text.rstrip(), stamp.end() + len(rest) - len(text))


def _line_sender(rest: str) -> tuple[str, int]:
    """An export has a tab after the name. A copy has only a space, so the name ends where a hand can begin."""
    if "\t" in rest.strip():
        return rest[: rest.index("\t")], rest.index("\t")
    gaps = [gap.start() for gap in re.finditer(r"\s+", rest.rstrip())]
    for gap in gaps:
        if _COLON.search(rest[:gap]):
            break
        message = rest[gap:].strip()
        if is_hand(message) or _is_cards(message) or DEAL_LINE.fullmatch(name_key(message)):
            return rest[:gap], gap
    if colon := _COLON.search(rest):
        name = rest[: colon.start()]
        if " " not in name:
            return name, colon.end()
    end = gaps[0] if gaps else len(rest)
    return rest[:end], end


def _is_cards(text: str) -> bool:
    """Whether it starts as cards do, and not as a name or a remark."""
    first = "".join(text.split()[:1])
    return _is_labelled(text) or is_row(text) or (is_row(first) and bool(re.search(r"\d|^[AKQJT]+$", first)))


def _is_labelled(text: str) -> bool:
    return is_label(_COLON.split(text, 1)[0])


def has_name(line: str) -> bool:
    """Whether a name or a keyword stands before its first colon. A player may be called Top or Back."""
    key, *value = _COLON.split(line, 1)
    if not value:
        return False
    if is_label(key):
        return is_hand(value[0])
    return not is_hand(line)


def is_bare_label(line: str) -> bool:
    """As `Front:`, with its cards on the next line."""
    return len(line) < 20 and is_label(line.strip())


def is_chat_heading(line: str) -> bool:
    """LINE's title, and its line for each day."""
    return bool(re.fullmatch(_LINE_HEADING, INVISIBLE.sub("", narrow(line)).strip()))


def is_in_time(text: str) -> bool:
    """Whether a colon after `text` would be that of a chat's time."""
    return bool(re.fullmatch(_TIME_BEGUN, narrow(text)))


@lru_cache(maxsize=4096)
def without_number(text: str) -> str:
    """Without the `1.` of a list."""
    number = _NUMBER.match(text)
    return text[number.end() :] if number else text


def is_unfinished(hand: str) -> bool:
    """Whether it is empty, or one or two rows that each had a line."""
    if hand.count(NEXT_ROW) >= 2 or _WHOLE.match(hand):  # most are whole, and this is quick
        return False
    return not hand or (all(map(is_row, hand.split(NEXT_ROW))) and not is_hand(hand))


def is_lone_row(line: str) -> bool:
    return is_row(line) and not _COLON.search(line) and not is_hand(line)


def goes_on(hand: str, line: str) -> bool:
    """Whether `line` is more of `hand`: its next row, or all of it under a bare name."""
    if not is_unfinished(hand):
        return False
    if is_hand(line):
        return not hand and bool(line.strip())
    return not has_name(line) and is_row(line)


def with_row(hand: str, line: str) -> str:
    return hand + NEXT_ROW + line if hand else line
