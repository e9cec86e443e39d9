"""What a chat app or a numbered list puts round a line, and hands that run over several lines."""

import re
from functools import lru_cache
from typing import NamedTuple

from club.domain.players.names import DEAL_LINE, name_key
from club.formats.chats.stamps import GAP, Stamp, day_line, leading_stamp, name_and_stamp
from engine.notation.hands import is_hand
from engine.notation.keyboards import INVISIBLE, narrow
from engine.notation.tokens import count_cards, is_label, is_row, tokens_of

NEXT_ROW = " / "

_LINE_HEADING = (
    r"(?i)\[LINE\].*|(?:saved on|บันทึกเมื่อ|วันที่บันทึก|[儲储保]存(?:日期|日時|時間|时间)|(?:đã |ngày )?lưu(?: vào| lúc)?)"
    r"(?: ?:| \d).*"
)
_EDITED = re.compile(rf"(?<=\S){GAP}*<[^<>]+>\s*$")
_STICKER = r"stickers?|gif|สติ๊?กเกอร์|[贴貼][图圖纸紙]|(?:动画|動畫)?表情|nhãn dán|スタンプ"
_NO_HAND = (
    rf"(?i)\W*(?:{_STICKER})(?: omitted)?\W*|STK-\S+ \(.*\)"
    r"|[^\d:]*(?:(?:deleted|unsent|recalled) (?:this|a) message|message (?:was )?(?:deleted|unsent)|ข้อความนี้ถูกลบ"
    r"|(?:ลบ|ยกเลิก(?:การส่ง)?)ข้อความ|(?:[删刪]除|撤回|收回).*[消訊讯]息|[消訊讯]息.*[删刪]除"
    r"|tin nhắn.*(?:xóa|xoá|thu hồi)|(?:xóa|xoá|thu hồi).*tin nhắn)[^\d:]*"
)
_PICTURE = (
    r"(?i)<[^<>]+>|\[[^\d\[\]]+\]|\S+\.(?:jpe?g|png|heic|webp|mp4)(?: \(.*\))?|null"
    r"|(?:photo|image|picture|video)s?(?: omitted)?|รูป(?:ภาพ)?|[图圖照]片|(?:hình )?ảnh"
)
_NUMBER = re.compile(r"\s*(?:\(?\d{1,2}[.)、．）](?!\d)|[（(]?\d{1,2}[.)、．）](?=\s)|[①-⑳]|\d\ufe0f?\u20e3)\s*(?=\S)")
_WHOLE = re.compile(r"(?:[2-9TJQKA][shdcf]?[ /]*){11}|[+-]|0$")
_COLON = re.compile("[:：]")


class ChatMessage(NamedTuple):
    """One message of a chat: who sent what, and when."""

    sender: str  # empty where the message names a player, or is a line of a sheet, itself
    text: str  # empty, as is the sender, for a notice, a sticker or a deleted message
    start: int  # of the text in the line, from 0
    stamp: Stamp
    is_picture: bool = False  # or anything else that was attached, and may show a hand


def chat_message(line: str) -> ChatMessage | None:
    """Returns the message on a line that begins with a stamp, or None for any other line."""
    if not (found := leading_stamp(line)):
        return None
    stamp, at, is_closed = found
    rest = line[at:]
    if not is_closed and is_hand(_COLON.split(line, 1)[-1]) and not has_name(rest):  # the player 1 in `1:10 J Q …`
        return None
    if stamp.hour is None and not (is_closed or _COLON.search(rest)):
        return None
    if is_closed and (colon := _COLON.search(rest)):
        sender, start = rest[: colon.start()], colon.end()
    else:
        sender, start = _sender(rest, is_closed)
    if not (rest[start:].strip() or rest.rstrip().endswith((":", "："))) or is_no_hand(rest):
        has_hand = rest.strip() and (is_hand(rest) or (count_cards(tokens_of(rest)) > 2 and _is_cards(rest)))
        return ChatMessage("", rest if has_hand else "", at, stamp)
    return message_from(sender, line, at + start, stamp)


def message_from(sender: str, line: str, start: int, stamp: Stamp) -> ChatMessage:
    """Returns a sender's message, whose text is the line from `start` on."""
    start = len(line) - len(line[start:].lstrip())
    text = line[start:].rstrip()
    visible = INVISIBLE.sub("", text)
    if is_no_hand(text):
        return ChatMessage("", "", start, stamp)
    is_from_ios = text.startswith("\u200e") and not is_hand(text) and not _is_cards(text)
    # An iPhone marks its own words, and the whole line too where they stand for an attachment.
    if _is_picture(visible) or (is_from_ios and line.startswith("\u200e")):
        return ChatMessage(sender, "", start, stamp, is_picture=True)
    if is_from_ios:
        return ChatMessage("", "", start, stamp)
    text = _EDITED.sub("", text)
    return ChatMessage("" if DEAL_LINE.fullmatch(name_key(text)) or has_name(text) else sender, text, start, stamp)


def name_above(line: str) -> tuple[str, Stamp] | None:
    """Returns the sender and the stamp, if this is a line that has just those above a message."""
    found = name_and_stamp(line)
    return found if found and not (leading_stamp(line) or is_chat_heading(line)) else None


def is_like_a_message(line: str) -> bool:
    """Whether it is more like a line of a chat than a row of cells that starts with a date."""
    found, said = leading_stamp(line), chat_message(line)
    if not (found and said):
        return bool(name_above(line)) and not re.search(r"[;\t|]|,\S", line)
    if found.is_closed or said.is_picture or _COLON.search(line[found.end : said.start]):
        return True
    if re.search(r"\t|^[^a-zA-Z]*[;,]", said.text) or not re.search(r"[^\W\d]", line[found.end :]):
        return False
    return not said.stamp.date or count_cards(tokens_of(said.text)) > 8


def is_no_hand(text: str) -> bool:
    """Whether it stands for a sticker or a deleted message."""
    return len(text) < 100 and bool(re.fullmatch(_NO_HAND, INVISIBLE.sub("", text).strip()))


def _is_picture(text: str) -> bool:
    return bool(re.fullmatch(_PICTURE, text)) and not is_hand(text) and not is_row(text)


def _sender(rest: str, may_be_notice: bool) -> tuple[str, int]:
    """Returns the sender, and where the name ends.

    An export has a tab after the name. A copy has only a space, so the name ends where a hand can begin.
    """
    if "\t" in rest.strip():
        name = rest[: rest.index("\t")]
        return name.rstrip(":： "), len(name)
    gaps = [gap.start() for gap in re.finditer(r"\s+", rest.rstrip())]
    for gap in gaps:
        message = rest[gap:].strip()
        if _COLON.search(rest[:gap] + message[0]):
            break
        is_cards = _is_cards(message) and (not may_be_notice or re.search(r"\d[AKQJT]|[AKQJT]\d", message))
        is_attached = not may_be_notice and (
            _is_picture(message) or re.fullmatch(rf"(?i)\W*(?:{_STICKER})\W*", message)
        )
        if is_cards or is_attached or is_hand(message) or DEAL_LINE.fullmatch(name_key(message)):
            return rest[:gap], gap
    if (colon := _COLON.search(rest)) and " " not in rest[: colon.start()].rstrip():
        return rest[: colon.start()], colon.end()
    end = gaps[0] if gaps and not may_be_notice else len(rest)
    return rest[:end], end


def _is_cards(text: str) -> bool:
    """Whether it starts as cards do, and not as a name or a remark."""
    first = "".join(text.split()[:1]).rstrip(",")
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
    """Whether a line is only a row's label, as `Front:`, with its cards on the next line."""
    return len(line) < 20 and is_label(line.strip())


def is_chat_heading(line: str) -> bool:
    """Whether a line is the title of a LINE export, or its heading for a day."""
    return bool(day_line(line) or re.fullmatch(_LINE_HEADING, INVISIBLE.sub("", narrow(line)).strip()))


@lru_cache(maxsize=4096)
def without_number(text: str) -> str:
    """Returns the text without the `1.` of a list."""
    number = _NUMBER.match(text)
    return text[number.end() :] if number else text


def is_unfinished(hand: str) -> bool:
    """Whether it is empty, or one or two rows that each had a line."""
    if hand.count(NEXT_ROW) >= 2 or _WHOLE.match(hand):  # most are whole, and this is quick
        return False
    return not hand or (all(map(is_row, hand.split(NEXT_ROW))) and not is_hand(hand))


def is_lone_row(line: str) -> bool:
    """Whether a line is one row of cards, and nothing else."""
    return is_row(line) and not _COLON.search(line) and not is_hand(line)


def goes_on(hand: str, line: str) -> bool:
    """Whether `line` is more of `hand`: its next row, or all of it under a bare name."""
    if not is_unfinished(hand):
        return False
    if is_hand(line):
        return not hand and bool(line.strip())
    return not has_name(line) and is_row(line)


def with_row(hand: str, line: str) -> str:
    """Returns the hand with one more row."""
    return hand + NEXT_ROW + line if hand else line
