"""Sorts the labels of a grid's rows and columns by what they name."""

import re
from enum import Enum, auto
from functools import lru_cache

from club.domain.importing.date_lists import looks_like_day
from club.domain.money.currencies import DIGITS
from club.domain.players.names import latin_digits, name_key
from club.formats.grids.cells import Cell


class Label(Enum):
    EMPTY = auto()
    NUMBER = auto()  # 3, or Deal 3
    DAY = auto()
    TOTAL = auto()
    PLAYERS = auto()  # these three head a list of such things
    DEALS = auto()
    DAYS = auto()
    NOTES = auto()
    DERIVED = auto()  # a figure that says nothing new, as a rank
    OTHER = auto()  # so it may be a name


HEADS_A_LIST = (Label.PLAYERS, Label.DEALS, Label.DAYS)
COUNTING = (Label.NUMBER, Label.DAY)

_DEAL_WORDS = "deal|hand|round|game|rd|night|week|session|局|局数|局數|盘|ván|van|vòng|ตา|ตาที่|รอบ|รอบที่|เกม"
_PATTERNS = {
    Label.NUMBER: rf"(?:(?:{_DEAL_WORDS}|[rdhg]|no\.?|第) ?)?#? ?\d{{1,6}}(?:\.0*|st|nd|rd|th| ?[局盘把轮])?",
    Label.TOTAL: r"(?:grand |sub-? ?|net |season )?(?:totals?|sum|net|balance|overall|check)(?: .*)?|σ|ytd|"
    r"[合总總小][计計]|[总總][分和]|รวม.*|ยอดรวม|tổng(?: .*)?|cộng|gesamt|summe",
    Label.PLAYERS: r"(?:player|name|member)s?(?: names?)?|who|姓名|名字|玩家|ชื่อ|ผู้เล่น|tên|người chơi",
    Label.DEALS: rf"(?:{_DEAL_WORDS})s?(?: ?(?:#|no|number))?|#|no|nr|number|index|id|stt|序号|序號|ลำดับ|unnamed: \d+",
    Label.DAYS: r"dates?|days?|when|日期|วันที่|ngày|datum",
    Label.NOTES: r"(?:note|comment|remark)s?|title|备注|備註|หมายเหตุ|ghi chú",
    Label.DERIVED: r"average|avg|mean|rank|place|position|best|worst|wins|losses|count|(?:\w+ )?played|เฉลี่ย|平均|排名",
}
_COMPILED = {label: re.compile(pattern) for label, pattern in _PATTERNS.items()}
_NO_NAME = re.compile(
    r"(?:.* )?(?:(?:sub-?)?totals?|played)(?: .*)?|average|avg|rank|place|position|worst|wins|losses|count|"
    r"dates?|deals?|rounds?|unnamed.*|\W*"
)
# Not every code: ALL, CUP and BOB are words too.
_CURRENCY = re.compile(
    r"[$฿₫€£¥]|บาท|人民[币幣]|[台港][币幣]|(?<=[(（:：\d])元|"
    r"(?<![^\W\d])(?:baht|đồng|dollars?|euros?|yuan|rmb|thb|vn[dđ]|cny|twd|hkd|sgd|myr|usd|eur|gbp|jpy)\b",
    re.IGNORECASE,
)
_ANY_CODE = re.compile(r"(?:(?<=\bin )|(?<=\())[A-Z]{3}\b")


def label_of(cell: Cell) -> Label:
    return _label_of(cell.text[:100])


@lru_cache(maxsize=4096)
def _label_of(text: str) -> Label:
    word = latin_digits(name_key(text)).rstrip(":.")
    if not word:
        return Label.EMPTY
    if looks_like_day(text) and not re.fullmatch(r"\d{1,4}\.0+", word):
        return Label.DAY
    found = (label for label, pattern in _COMPILED.items() if pattern.fullmatch(word))
    # A corner may name both ways, as "Player / Date". The first is what runs down the side.
    first = re.split(r" ?[/\\] ?", word)[0]
    corner = (label for label in HEADS_A_LIST if _COMPILED[label].fullmatch(first))
    return next(found, None) or next(corner, Label.OTHER)


def may_be_name(cell: Cell) -> bool:
    """Whether a label could be a player's name. Net, Best, Note and Game are nicknames as well as labels."""
    word = name_key(cell.text[:100]).rstrip(":.")
    return not _NO_NAME.fullmatch(word) and (label_of(cell) is not Label.TOTAL or word.isascii())


def currency_in(cell: Cell) -> str:
    """Returns the currency that a cell names, as it is written there, or empty."""
    codes = [code for code in _ANY_CODE.findall(cell.text) if code in DIGITS]
    return str(next(iter(_CURRENCY.findall(cell.text) + codes), ""))
