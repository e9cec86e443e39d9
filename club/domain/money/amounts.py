"""Reads and writes amounts of money.

An amount is an integer of a currency's minor unit. The currency "" is plain money with two decimals.
"""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from club.domain.money.currencies import DIGITS
from club.domain.players.names import latin_digits, name_key, printable
from engine import Refusal
from engine.wording.labels import OR
from engine.wording.messages import joined, msg

MAX_DIGITS = 12

# Only signs that mean one currency. $ and ¥ do not.
_SIGNS = {
    sign: code
    for code, signs in {
        "THB": "฿ บาท บ. บ baht",
        "VND": "₫ đ d vnđ đồng dong",
        "CNY": "rmb cn¥ 人民币 人民幣",
        "TWD": "nt$ nt ntd 台币 台幣 新台币 新台幣 新臺幣 臺幣",
        "HKD": "hk$ 港币 港幣 港元",
        "SGD": "s$ sg$",
        "USD": "us$ 美元 美金",
        "JPY": "jp¥ 円 日元 日圓",
        "MYR": "rm",
        "EUR": "€",
        "GBP": "£",
    }.items()
    for sign in signs.split()
}
_SHARED_SIGNS = {
    **dict.fromkeys(("元", "块", "塊", "块钱", "塊錢", "圆", "圓", "yuan"), ("CNY", "TWD")),
    "¥": ("CNY", "JPY"),
    "$": ("USD", "SGD", "HKD", "TWD"),
}
_AMOUNT = re.compile(r"([^\d.,+-]*)([\d.,][\d., ']*)([^\d]*)")
_PER_WATER = re.compile(
    r"\s*(?:(?:/|per|a)\s*water|(?:/|một|mỗi|ต่อ|每|一)\s*(?:chi|แต้ม|เม็ด|水|分|注))$"
    r"|^(?:(?:แต้ม|เม็ด)ละ|[每一][水分注]|mỗi chi)\s*"
)
_NO_SATANG = re.compile(r"(?<=\d)\.-(?=\D*$)")  # 5.- on a Thai price tag
_ZEROS = {"k": 3, "nghìn": 3, "ngàn": 3, "nghin": 3, "ngan": 3, "พัน": 3, "千": 3, "หมื่น": 4, "万": 4, "萬": 4}
_ZEROS |= {"triệu": 6, "trieu": 6, "tr": 6, "ล้าน": 6, "แสน": 5, "ร้อย": 2, "百": 2}


class Stake(NamedTuple):
    """Money for one water."""

    amount: int
    currency: str

    def __str__(self) -> str:
        return format_money(self.amount, self.currency)


def decimals(currency: str) -> int:
    return DIGITS.get(currency, 2)


@cache
def parse_currency(text: str) -> str:
    """Returns the code for a currency's code or sign, or "" for none. Refuses a sign that several share."""
    word = name_key(text)
    if word in ("", "none"):
        return ""
    if word in _SHARED_SIGNS:
        codes = _SHARED_SIGNS[word]
        raise Refusal(
            msg(
                "{sign} is not a currency code, and may be {codes}; write the code, as 5 {code}",
                sign=word,
                codes=joined(codes, OR),
                code=codes[0],
            )
        )
    code = _SIGNS.get(word, word.upper())
    if code not in DIGITS:
        raise Refusal(
            msg("{code} is not a currency code; write one such as THB, CNY or USD", code=printable(text.strip())[:20])
        )
    return code


def split_money(text: str) -> tuple[str, str | None]:
    """Returns the number in `5 THB` or `฿5` as text, and the currency if one is named."""
    match = _AMOUNT.fullmatch(_NO_SATANG.sub("", _PER_WATER.sub("", name_key(text))))
    if match:
        zeros, after = _multiplier(match[3].strip())
        signs = [sign for sign in (match[1].strip(), after) if sign]
        currency = _one_currency(signs) if signs else None
        if currency or len(signs) < 2:
            number = latin_digits(match[2].strip())
            return (_multiplied(number, zeros) if zeros else number), currency
    raise Refusal(
        msg("'{text}' is not an amount; write one without a sign, as 62.50 or 5 THB", text=printable(text)[:40])
    )


def is_multiplier(word: str) -> bool:
    """Whether a word stands for zeros, as `k` and `nghìn` do."""
    return name_key(word) in _ZEROS


def is_shared_sign(word: str) -> bool:
    """Whether a word is the sign of several currencies, as `$` is."""
    return name_key(word) in _SHARED_SIGNS


def _multiplier(after: str) -> tuple[int, str]:
    """Returns the zeros that the k of `50k VND` stands for, and what follows it. The k of KRW is none."""
    for word, zeros in _ZEROS.items():
        rest = after.removeprefix(word).strip()
        if after.startswith(word) and after.upper() not in DIGITS and (not rest or _codes(rest)):
            return zeros, rest
    return 0, after


def _multiplied(number: str, zeros: int) -> str:
    """Adds zeros to a number. `1.500k` may be either, so a decimal mark has only one or two digits after it."""
    if not re.fullmatch(r"\d{1,20}(?:[.,]\d{1,2})?", number):
        raise Refusal(msg("{number} is not an amount; write it as 1250 or 62.50", number=number[:40]))
    return str(int(Decimal(number.replace(",", ".")).scaleb(zeros)))


def _codes(sign: str) -> set[str]:
    return set(_SHARED_SIGNS.get(sign, [_SIGNS.get(sign, sign.upper())])) & DIGITS.keys()


def _one_currency(signs: list[str]) -> str | None:
    """Returns the currency that the signs mean. Two, as in `¥5元`, must have just one in common."""
    if len(signs) == 1:
        return parse_currency(signs[0])
    codes = _codes(signs[0]) & _codes(signs[1])
    return codes.pop() if len(codes) == 1 else None


def minor_units(number: str, currency: str) -> int:
    """Reads a number as minor units. Refuses what is finer, and marks that could be decimals or thousands."""
    places = decimals(currency)
    if currency == "VND" and re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+", number):  # as Vietnam writes thousands
        number = number.replace(".", "")
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}" if places < 3 else r"[1-9]\d{0,2},\d{3}", number):
        raise Refusal(
            msg(
                "{number} could be thousands or decimals; write {digits} or fewer decimals",
                number=number,
                digits=re.sub("[.,]", "", number),
            )
        )
    match = re.fullmatch(r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d*))?", number) or re.fullmatch(
        r"(\d+|[1-9]\d{0,2}(?:[. ]\d{3})+),(\d{1,2})", number
    )
    if not match or not re.search(r"\d", number):
        raise Refusal(msg("{number} is not an amount; write it as 1250 or 62.50", number=number[:40]))
    whole, fraction = re.sub(r"\D", "", match[1]), (match[2] or "").rstrip("0")
    if len(fraction) > places:
        raise Refusal(
            msg("{number} is finer than {money}; round it", number=number[:40], money=format_money(1, currency))
        )
    if len(whole) > MAX_DIGITS:
        raise Refusal(msg("an amount has at most {most_digits} digits; check it", most_digits=MAX_DIGITS))
    return int("0" + whole + fraction.ljust(places, "0"))


def parse_stake(text: str, before: Stake | None = None) -> Stake | None:
    """Reads a stake, or None for no money. A bare number keeps the currency of `before`; `5 none` has none."""
    if name_key(text) in ("", "none"):
        return None
    number, currency = split_money(text)
    if currency is None:
        currency = before.currency if before else ""
    amount = minor_units(number, currency)
    return Stake(amount, currency) if amount else None


def major(amount: int, currency: str) -> Decimal:
    """Returns minor units as whole ones, such as 62.50 for 6250 satang."""
    return Decimal(amount).scaleb(-decimals(currency))


def plain_money(amount: int, currency: str) -> str:
    """Formats money without marks between thousands, so that it reads back only one way."""
    return format_money(amount, currency).replace(",", "")


def format_money(amount: int, currency: str, sign: bool = False) -> str:
    """Formats money as `1,250 THB` or `62.50 THB`: decimals show when there are any."""
    return f"{format_figure(amount, currency, sign)} {currency}".rstrip()


def format_figure(amount: int, currency: str, sign: bool = False) -> str:
    """Formats money without its currency's code."""
    value = major(amount, currency)
    return format(int(value) if value == int(value) else value, "+," if sign and amount else ",")


def tell_stake(stake: Stake | None) -> str:
    return str(stake) if stake else msg("no stake")
