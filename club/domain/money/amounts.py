"""Money is an integer of a currency's minor unit. The currency "" is plain money with two decimals."""

import re
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from club.domain.money.currencies import DIGITS
from club.domain.players.names import latin_digits, name_key, printable
from engine import Refusal
from engine.labels import OR
from engine.messages import joined, msg

MAX_DIGITS = 12

# Only signs that mean one currency. $ and ¥ do not.
_SIGNS = {
    "฿": "THB",
    "บาท": "THB",
    "baht": "THB",
    "€": "EUR",
    "£": "GBP",
    "₫": "VND",
    "đ": "VND",
    "rmb": "CNY",
}
_SHARED_SIGNS = {
    **dict.fromkeys(("元", "块", "塊"), ("CNY", "TWD")),
    "¥": ("CNY", "JPY"),
    "$": ("USD", "SGD", "HKD", "TWD"),
}
_AMOUNT = re.compile(r"([^\d.,+-]*)([\d.,][\d., ']*)([^\d]*)")
_PER_WATER = re.compile(r"\s*(?:(?:/|per|a)\s*water)$")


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
    """The number in `5 THB` or `฿5`, and the currency if one is named."""
    match = _AMOUNT.fullmatch(_PER_WATER.sub("", name_key(text)))
    if not match or (match[1].strip() and match[3].strip()):
        raise Refusal(
            msg("'{text}' is not an amount; write one without a sign, as 62.50 or 5 THB", text=printable(text)[:40])
        )
    number = latin_digits(match[2].strip())
    currency = (match[1] + match[3]).strip()
    return number, parse_currency(currency) if currency else None


def minor_units(number: str, currency: str) -> int:
    """Refuses what is finer than the minor unit, and marks that could be decimals or thousands."""
    places = decimals(currency)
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
    """None is play without money. A bare number keeps the currency of `before`; `5 none` has none."""
    if name_key(text) in ("", "none"):
        return None
    number, currency = split_money(text)
    if currency is None:
        currency = before.currency if before else ""
    amount = minor_units(number, currency)
    return Stake(amount, currency) if amount else None


def major(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-decimals(currency))


def plain_money(amount: int, currency: str) -> str:
    """Without marks between thousands, so that it reads back only one way."""
    return format_money(amount, currency).replace(",", "")


def format_money(amount: int, currency: str, sign: bool = False) -> str:
    """`1,250 THB` or `62.50 THB`: decimals show when there are any."""
    value = major(amount, currency)
    number = format(int(value) if value == int(value) else value, "+," if sign and amount else ",")
    return f"{number} {currency}".rstrip()


def tell_stake(stake: Stake | None) -> str:
    return str(stake) if stake else msg("no stake")
