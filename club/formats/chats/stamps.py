"""The date and time that a chat app puts beside a message, whatever the app and the country."""

import re
from typing import NamedTuple

from engine.notation.keyboards import INVISIBLE, narrow

GAP = rf"[ \t{INVISIBLE.pattern[1:-1]}]"
_MORNING = r"a\.? ?m\.?|sa|vorm\.|π\.?μ\.?|ص|ก่อนเที่ยง|上午|早上|凌晨|清晨|半夜|午前|오전|晚上(?= ?12)"
_HALF_DAY = rf"(?:{_MORNING}|p\.? ?m\.?|ch|nachm\.|μ\.?μ\.?|م|หลังเที่ยง|下午|中午|晚上|傍晚|午後|오후)"
_WORD = r"[^\s\d:\[\]]{1,12}"
_YEAR = r"(?:19|20|25)\d\d"
_FULL_DATE = (
    r"(?:\d{1,4}[/.年년-] ?\d\d?[/.月월-] ?\d{1,4}[日일]?"
    rf"|\d\d?\.?(?:[ -]{_WORD}){{1,3}}?(?: \d\d?,)?[ -]{_YEAR}|[a-z]{{3,9}}\.? \d\d?, {_YEAR})(?!\d)"
)
_DATE = rf"(?:{_FULL_DATE}|\d\d?[/.月-]\d\d?日?(?!\d))"
_MINUTES = r"[:.h][0-5]\d(?:[:.][0-5]\d)?(?!\d)"
_TIME = (
    rf"(?:(?:1[0-2]|0?\d){_MINUTES} ?{_HALF_DAY}(?![\w:])"
    rf"|(?:(?![a-z]){_HALF_DAY} ?)?(?:2[0-4]|[01]?\d){_MINUTES}(?: ?น\.| uhr\b)?)"
)
_BETWEEN = rf"(?:[.,]? +(?:{_WORD} +){{0,3}}?|[,t\t])"  # as `klo`, `à` or `a las`
_WHEN = (
    rf"(?:(?P<date1>{_FULL_DATE}){_BETWEEN}(?P<time1>{_TIME})|(?P<time2>{_TIME}),? +(?P<date2>{_DATE})"
    rf"|(?P<date3>{_DATE}){_BETWEEN}(?P<time3>{_TIME})|(?P<date4>{_FULL_DATE})|(?P<time4>{_TIME}))"
)
_WEEKDAY = rf"(?:(?:th|thứ) \d,? +|{_WORD} +)"

# These are slow to compile, so that waits until they are used.
_LEADING = (
    rf"(?i){GAP}*+(?P<bracket>[\[(])?(?:{_WEEKDAY}(?(bracket)|(?={_FULL_DATE}.*\D:)))??{_WHEN}"
    rf"(?P<close>(?(bracket)[^\d\])]{{0,20}}[\])](?: -(?= ))?|(?:(?: {_WORD}){{0,3}}? +-(?= +[^\d ]|.*:))?))"
    rf"(?(bracket)|[,:]?{GAP}){GAP}*+(?:~{GAP}*)?"
)
_AFTER_A_NAME = rf"(?i){GAP}*+(?P<name>[^:]{{1,60}}?)[ \t,-]++[\[(]?{_WHEN}[\])]?:?{GAP}*$"
_DAY_LINE = rf"(?i)(?:(?:th|thứ) \d,? |[^\d:]{{0,16}}?)({_FULL_DATE})[^\d:]{{0,16}}"


class Stamp(NamedTuple):
    """When a message was sent."""

    date: str  # as it was written; empty if it has none
    hour: int | None  # from 0 to 23


class LeadingStamp(NamedTuple):
    """A stamp at the start of a line."""

    stamp: Stamp
    end: int  # where the rest of the line starts
    is_closed: bool  # by a bracket or a dash


def leading_stamp(line: str) -> LeadingStamp | None:
    """Returns the date, the time or both that a line starts with, or None."""
    found = re.match(_LEADING, _plain(line))
    return LeadingStamp(_stamp(found), found.end(), bool(found["close"])) if found else None


def name_and_stamp(line: str) -> tuple[str, Stamp] | None:
    """Returns the name and stamp of a line above its message, as WeChat and Telegram write it, or None."""
    found = re.search(r"\d[:：.]\d\d\D{0,16}$|\d[:：]\d\d", line) and re.match(_AFTER_A_NAME, _plain(line))
    if not found or found["date4"] or (found["time4"] and ":" not in found["time4"]):
        return None
    return line[found.start("name") : found.end("name")], _stamp(found)


def day_line(line: str) -> str:
    """Returns the date of a line that only names a day, as LINE has for each. It is empty for any other line."""
    found = re.fullmatch(_DAY_LINE, INVISIBLE.sub("", narrow(line)).strip())
    return found[1] if found else ""


def is_in_time(text: str) -> bool:
    """Whether a colon after `text` would be that of a stamp's time."""
    if len(text.strip()) < 2 or not text[-1].isdecimal():
        return False
    whole = f"{text}:00] " if "[" in text else f"{text}:00 "
    found = leading_stamp(whole)
    return bool(found and found.end == len(whole))


def _plain(line: str) -> str:
    """Narrows wide characters. Tabs stay, since they tell a player called Am from the hour's am."""
    return "\t".join(map(narrow, line.split("\t")))


def _stamp(found: re.Match[str]) -> Stamp:
    date, time = ("".join(found[f"{part}{way}"] or "" for way in "1234") for part in ("date", "time"))
    if not time:
        return Stamp(date, None)
    hour = int(re.findall(r"\d+", time)[0])
    if re.search(f"(?i){_HALF_DAY}", time) and hour <= 12:
        hour = hour % 12 + (0 if re.search(f"(?i){_MORNING}", time) else 12)
    return Stamp(date, hour)
