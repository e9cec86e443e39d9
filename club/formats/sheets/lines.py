"""A sheet's text as numbered lines, each split at its colon."""

import re
from collections.abc import Iterator
from datetime import date
from difflib import get_close_matches
from functools import lru_cache
from typing import NamedTuple

from club.domain.players.names import DEAL_LINE, KEYWORDS, name_key
from club.formats.chats.stamps import Stamp
from engine import Refusal
from engine.notation.hands import is_hand
from engine.notation.keyboards import INVISIBLE, narrow
from engine.wording.messages import msg

MAX_BYTES = 20_000_000
MAX_LINE = 1000
MAX_DEALS = 100_000

_CRS_THEN_LF = re.compile(r"(?<!\r)\r++\n")

# Patterns pass over the lines that say nothing, since a loop takes too long over millions of them.
_BLANK = rf"\t\v\f\x1c-\x20\xa0\u1680\u2000-\u200a\u202f\u205f\u3000{INVISIBLE.pattern[1:-1]}"
_DECORATION = r"\-=_*~·.,;−‐‑‒–—﹣➖－＝＿＊×🃏～．，、､；"  # rules and empty spreadsheet rows
_COMMENT_OR_FENCE = rf"[{_BLANK}]*+(?:[#＃].*+|[`｀]{{3}}\w*+[{_BLANK}]*+)"
_SAYS_NOTHING = rf"(?:{_COMMENT_OR_FENCE}|[{_BLANK}{_DECORATION}]*+)$"
_ANY_LINE = re.compile(rf"\n(?=.)(?:(?=[A-Za-z])|(?!{_SAYS_NOTHING})|(?=.{{{MAX_LINE + 1}}}))(.+)", re.MULTILINE)
_LIKE_A_DEAL = re.compile(rf"(?i)\n([{_BLANK}]*+[dｄ][{_BLANK}]*+[eｅ][{_BLANK}]*+[aａ][{_BLANK}]*+[lｌ].*)")


class SheetLine(NamedTuple):
    """One line of a sheet, split at its colon."""

    number: int
    kind: str  # a keyword, "deal", "hand", a chat's "picture", or "text" for a line without a colon
    key: str  # before the colon
    value: str
    column: int  # of the value
    text: str
    stamp: Stamp | None = None  # if it is a message of a chat
    night: date | None = None  # as its stamp gives it
    rows: tuple[tuple[int, "SheetLine"], ...] = ()  # the later lines of a hand, and where each starts in the value

    def place_of(self, column: int) -> tuple[int, int]:
        """Returns the line and column in the file, for a column of the value."""
        start, line = next((row for row in reversed(self.rows) if row[0] < column), (0, self))
        return line.number, max(line.column + column - start - 1, 1)


def sheet_lines(text: str, name: str, wanted: re.Pattern[str] = _ANY_LINE) -> Iterator[SheetLine]:
    """Yields the lines that are not blank or comments. Refuses one that is too long."""
    text = "\n" + _plain_line_ends(text)
    number = counted = 0
    for match in wanted.finditer(text):
        start, line = match.start(1), match[1]
        number += text.count("\n", counted, start)
        counted = start
        if len(line) > MAX_LINE:
            raise Refusal(
                msg(
                    "{name}:{line}:{column}: a line is at most {most:,} characters; break it up",
                    name=name,
                    line=number,
                    column=MAX_LINE + 1,
                    most=MAX_LINE,
                )
            )
        yield split_line(number, line)


def _plain_line_ends(text: str) -> str:
    text = text.replace("\r\n", "\n")
    if "\r\n" in text:
        text = _CRS_THEN_LF.sub("\n", text)
    for end in "\r\u2028\u2029\x85":
        text = text.replace(end, "\n")
    return text


def split_line(number: int, line: str) -> SheetLine:
    bare = (line if line.isascii() else narrow(INVISIBLE.sub("", line))).lstrip().lower()
    if bare.startswith("deal") and (deal := DEAL_LINE.fullmatch(" ".join(bare.split()))):
        return SheetLine(number, "deal", deal[1] or "", deal[2] or "", 1, line)
    key, colon, _ = line.replace("：", ":").partition(":")
    if not colon:
        return SheetLine(number, "text", "", line, 1, line)
    value = line[len(key) + 1 :].lstrip()
    return SheetLine(number, _kind_of(key), key, value.rstrip(), len(line) - len(value) + 1, line)


@lru_cache(maxsize=4096)
def _kind_of(key: str) -> str:
    return word if (word := name_key(key)) in KEYWORDS else "hand"


def check_limits(text: str, name: str) -> None:
    """Refuses a sheet with too many deals. It comes before any scoring, so that the refusal is quick."""
    if any(sum(map(text.count, letter)) <= MAX_DEALS for letter in ("lLｌＬ", "eEｅＥ", "dDｄＤ")):
        return  # each deal line has all three
    deals = (line for line in sheet_lines(text, name, _LIKE_A_DEAL) if line.kind == "deal")
    for count, line in enumerate(deals, 1):
        if count > MAX_DEALS:
            raise Refusal(
                msg(
                    "{name}:{line}:1: a sheet holds at most {most_deals:,} deals; split it",
                    name=name,
                    line=line.number,
                    most_deals=MAX_DEALS,
                )
            )


def names_competition(line: SheetLine) -> bool:
    """Whether a line is `competition: NAME`. It is no keyword, since an older file may have a player of that name."""
    return line.kind == "hand" and name_key(line.key) == "competition" and not is_hand(line.value)


def misspelt_keyword(line: SheetLine) -> str | None:
    """Returns the keyword that a line with a colon may have meant, or None."""
    close = get_close_matches(name_key(line.key), KEYWORDS, 1, 0.7)
    return close[0] if close and not line.stamp and not is_hand(line.value) else None


def may_be_title(line: SheetLine) -> bool:
    """Whether a line is no hand, even one with a slip or without its colon, nor a header line gone wrong."""
    words = line.text.split()
    if line.kind == "hand":
        return not (misspelt_keyword(line) or is_hand(line.value) or _has_cards(line.value))
    tail = len(words) > 1 and re.fullmatch(r"(?i)foul|escape|surrender|[+−-]\d+|0", words[-1])
    header = (
        get_close_matches(name_key(words[0]), ("rules", "rule", "stake", "date", "adjust"), 1, 0.8) if words else None
    )
    return line.kind == "text" and not (tail or _has_cards(line.text) or (header and _is_setting(words[1:])))


def _is_setting(words: list[str]) -> bool:
    return len(words) == 1 or any(re.search(r"[\d=]", word) for word in words)


def _has_cards(text: str) -> bool:
    words = [word for word in narrow(text).split() if re.fullmatch(r"(?i)[0-9tjqkashdcfx*/|,]+", word)]
    not_dates = "".join(word for word in words if not re.fullmatch(r"\d+/\d+/\d+", word))
    return len(re.findall(r"(?i)[0-9tjqka]", not_dates)) >= 9
