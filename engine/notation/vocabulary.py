"""The words that players write in a hand, in English, Thai, Chinese and Vietnamese, and what each stands for."""

import re
import unicodedata
from functools import lru_cache

from engine.notation.keyboards import INVISIBLE, narrow, us_keys

UNSURE_ROW = "unsure row"  # the front to some writers, and the back to others
_SPELLINGS = {
    "s": "spades, spade, of spades, โพดำ, โพดํา, โพธิ์ดำ, 黑桃, 葵扇, bích",
    "h": "hearts, heart, of hearts, โพแดง, โพธิ์แดง, หัวใจ, 红桃, 紅桃, 红心, 紅心, cơ",
    "d": "diamonds, diamond, of diamonds, ข้าวหลามตัด, ข้าวหลาม, หลามตัด, 方块, 方塊, 方片, rô",
    "c": "clubs, club, of clubs, ดอกจิก, 梅花, 草花, chuồn, tép, nhép",
    "*": "joker, โจ๊กเกอร์, 鬼牌, 癞子, 癩子, 大王, 小王, phăng teo",
    "flush": "flush, straight flush, royal flush, ฟลัช, สี, สเตรทฟลัช, สตรีทฟลัช, รอยัลฟลัช, ฟลัชหลวง, "
    "同花, 同花顺, 同花順, 皇家同花顺, 同花大順, thùng, thùng phá sảnh, thùng phá sảnh thượng",
    "foul": "ฟาวล์, ฟาล์ว, ฟาวล, เน่า, 倒水, 相公, binh lủng, lủng",
    "escape": "หนี, 逃跑, bỏ ván",
    "surrender": "ยอมแพ้, หมอบ, 投降, 认输, 認輸, 弃牌, 棄牌, đầu hàng, xin thua, chịu thua",
    "bank": "เจ้ามือ, 庄家, 莊家, 庄, 莊, nhà cái, làm cái",
    "bet": "เดิมพัน, 下注, cược",
    "horse": "ไพ่ม้า, 马牌, 馬牌, 买马, 買馬, 马, 馬, lá ngựa, ngựa",
    "front": "front, top, กองหน้า, กองบน, หน้า, บน, 头道, 頭道, 头墩, 頭墩, 前墩, 前道, chi trên, chi 3, chi ba",
    "middle": "middle, mid, กองกลาง, กลาง, 中道, 中墩, chi giữa, chi 2, chi hai",
    "back": "back, bottom, กองหลัง, กองล่าง, หลัง, ล่าง, 尾道, 尾墩, 后墩, 後墩, 后道, 後道, chi dưới, chi 1, chi một",
    UNSURE_ROW: "chi đầu, chi cuối",
}
_ACCENT = re.compile("[\u0300-\u036f]")
_THAI = re.compile("[\u0e01-\u0e5b]+")
_THAI_WATER = re.compile(r" *[+-] *[๐-๙]+ *")
OUR_WORDS = ("plain", "escape", "surrender", "banker", "bet", "horse", "foul")
_OUR_WORD_BEGUN = re.compile("|".join(word[:end] for word in OUR_WORDS for end in range(len(word), 0, -1)))
_KEY_OF_NO_HAND = re.compile(r"[^0-9tjqkashdcfx*,/| ^!+-]")


@lru_cache(maxsize=1024)
def folded(char: str) -> str:
    """Returns a character as words are compared: narrow, in lower case and without an accent.

    What takes no room gives the empty string.
    """
    if _ACCENT.match(char) or INVISIBLE.match(char):
        return ""
    if char.isdecimal():
        return str(unicodedata.decimal(char))
    return unicodedata.normalize("NFD", narrow(char).lower().replace("đ", "d"))[0]


_WORDS = {"".join(map(folded, word)): meant for meant, words in _SPELLINGS.items() for word in words.split(", ")}
_MEANINGS = {word.replace(" ", ""): meant for word, meant in _WORDS.items()}
_BEGINNINGS = {word[:end] for word in _WORDS for end in range(1, len(word) + 1)}
THAI_WORDS = tuple(word for word in _WORDS if _THAI.match(word))
ANY_BET = "|".join(word for word, meant in _WORDS.items() if meant == "bet")
# The longest first. The 2 of `chi 2` is not the start of `chi 28844`.
ANY_WORD = "|".join(
    word.replace(" ", " *") + ("(?![0-9])" if word[-1].isdigit() else "")
    for word in sorted(_WORDS, key=len, reverse=True)
)


def meaning(word: str) -> str | None:
    """Returns what a folded word stands for, or None if it is not one of these words."""
    return _MEANINGS.get(word.replace(" ", ""))


def begins_word(text: str) -> bool:
    """Whether folded text is the start, or all, of one of these words."""
    return text in _BEGINNINGS


def is_thai_writing(text: str) -> bool:
    """Whether the text's Thai letters are words, and not the keys of a hand or a command typed on the Thai layout."""
    runs, keys = _THAI.findall(INVISIBLE.sub("", text)), narrow(INVISIBLE.sub("", us_keys(text))).lower()
    if not runs or keys.lstrip().startswith(":"):
        return False
    if _THAI_WATER.fullmatch(narrow(text)) or any(word in run for run in runs for word in THAI_WORDS):
        return True
    strays = len(_KEY_OF_NO_HAND.findall(_OUR_WORD_BEGUN.sub("", keys)))
    return strays > 1 or (strays == 1 and any(map(_opens_like_a_word, runs)))


def _opens_like_a_word(run: str) -> bool:
    """Whether Thai letters start a word and no hand: ฟา is the keys `ak`, but no hand has those of ฟาว."""
    return any(begins_word(run[:end]) and _KEY_OF_NO_HAND.search(us_keys(run[:end]).lower()) for end in (2, 3, 4))


def may_become_thai_word(text: str) -> bool:
    """Whether the text's only Thai letters are the first of a word."""
    runs = _THAI.findall(text)
    return len(runs) == 1 and begins_word(runs[0])


def thai_as_keys(text: str) -> str:
    """Returns the text with its Thai letters as US keys. Unlike `us_keys`, it leaves / and - alone."""
    return _THAI.sub(lambda run: us_keys(run[0]), text)


def as_meant(text: str) -> str:
    """Returns the text with keys of the Thai layout as US keys, unless they are Thai words. Keeps the length."""
    if text.isascii() or is_thai_writing(text):
        return text
    in_latin = may_become_thai_word(text) and re.search("[A-Za-z0-9]", text)
    return thai_as_keys(text) if in_latin else us_keys(text)
