"""Reads a shared cost as it is typed, and splits it to the last minor unit."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from club.domain.books.club_entries import Posting
from club.domain.money.amounts import (
    format_money,
    is_multiplier,
    is_shared_sign,
    minor_units,
    parse_currency,
    split_money,
)
from club.domain.players.names import latin_digits, name_key, printable
from engine import Refusal
from engine.notation.keyboards import narrow
from engine.wording.messages import msg

MOST_SHARES = 1000

# In lower case, other codes may begin a reason, as "all", "cup" and "top" do.
_NO_WORDS = ("THB", "CNY", "VND", "SGD", "HKD", "TWD", "MYR", "USD", "EUR", "GBP", "JPY")
_EVERYONE = ("all", "everyone", "everybody")
_BETWEEN_NAMES = re.compile("[,，、;；]")
# What may be more of the amount, when the reason starts with it. Thai and Chinese put no space after a word.
_MORE_AMOUNT = re.compile(
    r"(?:k|m|mn|mil|grand|(?:hundred|thousand|million|billion|lakh|dollar|euro|pound|cent)s?|yen|and a half"
    r"|chục|chuc|trăm|tram|nghìn|nghin|ngàn|ngan|vạn|triệu|trieu|tr|củ|tỷ|tỉ|ty|rưỡi|ruoi|mốt|hai|ba|tư|năm)\b"
    r"|สิบ|ร้อย|พัน|หมื่น|แสน|ล้าน|ครึ่ง|หนึ่ง|สอง|สาม|สี่|ห้า|หก|เจ็ด|แปด|เก้า|บาท|[半两兩元块塊]"
)
_COUNTED = re.compile(r"(.+?)(?:\s+[x*]?|\s*[×*])\s*([-+]?\d[\d.]*)")


def parse_sharers(text: str, known: Iterable[str]) -> list[tuple[str, int]]:
    """Reads `Ann, Ben 2` as names and shares. A name may end in a number, so `known` names come first."""
    keys = set(map(name_key, known))
    sharers = []
    for part in filter(None, map(str.strip, _BETWEEN_NAMES.split(text))):
        counted = None if name_key(part) in keys else _COUNTED.fullmatch(latin_digits(narrow(part)))
        name, shares = (part[: counted.end(1)], counted[2]) if counted else (part, "1")
        if not (shares.isdecimal() and len(shares) < 10 and 1 <= int(shares) <= MOST_SHARES):
            raise Refusal(
                msg(
                    "'{text}': shares are a whole number from 1 to {most:,}; write them as Ann, Ben 2",
                    text=printable(part)[:60],
                    most=MOST_SHARES,
                )
            )
        sharers.append((name, int(shares)))
    if not sharers:
        raise Refusal(msg("nobody shares this cost; name them, as Ann, Ben 2"))
    return sharers


def parse_exact(text: str, known: Iterable[str]) -> list[tuple[str, str]] | None:
    """Reads `Ann=13, Ben=32.50` as names and amounts. Returns None if no part is given so."""
    keys = set(map(name_key, known))
    parts = [part.strip() for part in _BETWEEN_NAMES.split(text) if part.strip()]
    exact = [None if name_key(part) in keys else re.fullmatch("(.+)[=＝](.*)", part) for part in parts]
    if any(exact) and None in exact:
        shown = printable(parts[exact.index(None)])[:60]
        raise Refusal(msg("'{text}' has no amount; give everyone one, as Ann=13, Ben=1032.50", text=shown))
    return [(match[1].strip(), match[2].strip()) for match in exact if match] or None


def exact_split(payer: int, amount: int, currency: str, typed: Mapping[int, str]) -> tuple[Posting, ...]:
    """Returns postings for what the payer laid out, then each part. Refuses parts that do not add up to it."""
    parts = {}
    for party, text in sorted(typed.items()):
        number, named = split_money(text)
        if named not in (None, currency):
            raise Refusal(msg("'{text}' is in another currency than the cost", text=printable(text)[:40]))
        parts[party] = minor_units(number, currency)
    if (total := sum(parts.values())) != amount:
        raise Refusal(
            msg(
                "the parts add up to {total}, and the cost is {money}; mend one or the other",
                total=format_money(total, currency),
                money=format_money(amount, currency),
            )
        )
    return Posting(payer, currency, amount), *(Posting(party, currency, -n) for party, n in parts.items() if n)


class CostInWords(NamedTuple):
    """The parts of a cost that was typed on one line, each still as text."""

    payer: str
    amount: str = ""
    reason: str = ""
    sharers: str = ""


def parse_words(text: str, known: Iterable[str]) -> CostInWords:
    """Reads `Ann 600 THB beer for Ann, Ben 2`, or as much of its start as there is."""
    keys, words = set(map(name_key, known)), text.split()
    named = [end for end in range(1, len(words)) if name_key(" ".join(words[:end])) in keys]
    with_digits = (at for at, word in enumerate(words) if at and re.search(r"\d", word))
    at = max(named) if named else next(with_digits, len(words))  # where the amount starts
    end = at + 1
    for is_part in (is_multiplier, _is_currency):  # as in `50 nghìn đồng`
        if len(words) > end and is_part(words[end]):
            end += 1
    reason, sharers = " ".join(words[end:]), ""
    if named_for := re.fullmatch(r"(?i)(.* |)for (.+)", reason):
        parts = map(name_key, _BETWEEN_NAMES.split(named_for[2]))
        if is_everyone(named_for[2], keys):
            reason = named_for[1]
        elif any(part.startswith(tuple(keys)) for part in parts):
            reason, sharers = named_for.groups()
    return CostInWords(" ".join(words[:at]), " ".join(words[at:end]), reason.strip(), sharers)


def is_everyone(sharers: str, known: Iterable[str]) -> bool:
    """Whether the text is a word for everyone, and not the name of a player who is called All."""
    return name_key(sharers) in set(_EVERYONE) - set(map(name_key, known))


def is_doubtful(reason: str, known: Iterable[str]) -> bool:
    """Whether what was taken for the reason may hold some of the amount, or say who shares it."""
    text = name_key(reason)
    has_amount = any(map(str.isdecimal, text)) or text[:1].isnumeric() or _MORE_AMOUNT.match(text)
    words = "|".join(re.escape(name_key(word)) for word in ("for", *known))
    return bool(has_amount or re.search(f"(?<![a-z])(?:{words})(?![a-z])", text))


def _is_currency(word: str) -> bool:
    try:
        code = parse_currency(word)
    except Refusal:
        return is_shared_sign(word)  # to be refused with the amount, and not taken for the reason
    return bool(code) and (word == code or word.upper() != code or code in _NO_WORDS)


def split(payer: int, amount: int, currency: str, shares: Mapping[int, int]) -> tuple[Posting, ...]:
    """Returns postings for what the payer laid out, then each party's part by its shares.

    The odd minor units go to the parts that rounding cut most. Among equals, the payer takes one first,
    and then whoever joined the club first, so the order in which names are typed never matters.
    """
    total = sum(shares.values())
    parts = {party: amount * shares[party] // total for party in sorted(shares)}
    most_cut = sorted(parts, key=lambda party: (-(amount * shares[party] % total), party != payer))
    for party in most_cut[: amount - sum(parts.values())]:
        parts[party] += 1
    return Posting(payer, currency, amount), *(Posting(party, currency, -part) for party, part in parts.items())
