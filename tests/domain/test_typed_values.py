from datetime import date

import pytest

from club.domain.books.costs import is_doubtful, parse_words
from club.domain.dates import parse_day
from club.domain.money.amounts import format_money, parse_stake
from club.domain.players.names import clean_name, guesses, name_key, parse_names
from engine import Refusal


@pytest.mark.parametrize(
    ("text", "stake"),
    [
        ("5 THB", (500, "THB")),
        ("thb 5.5", (550, "THB")),
        ("฿๕", (500, "THB")),
        ("5 บาท", (500, "THB")),
        ("2 ล้านบาท", (200_000_000, "THB")),
        ("1.5 แสน", (15_000_000, "")),
        ("5百 CNY", (50_000, "CNY")),
        ("0,50 EUR a water", (50, "EUR")),
        ("1,000 VND", (1000, "VND")),
        ("100 JPY", (100, "JPY")),
        ("1.005 KWD", (1005, "KWD")),
        (".25", (25, "")),
        ("50.000đ", (50_000, "VND")),
        ("1.000.000 VNĐ", (1_000_000, "VND")),
        ("50k", (5_000_000, "")),
        ("50K đồng", (50_000, "VND")),
        ("2,5 triệu VND/chi", (2_500_000, "VND")),
        ("5 KRW", (5, "KRW")),
        ("5k KRW", (5000, "KRW")),
        ("5 TRY", (500, "TRY")),
        ("แต้มละ ๕ บาท", (500, "THB")),
        ("฿5.-", (500, "THB")),
        ("NT$5", (500, "TWD")),
        ("新台幣５元", (500, "TWD")),
        ("¥5元", (500, "CNY")),
        ("1万円", (10_000, "JPY")),
        ("none", None),
    ],
)
def test_stakes(text, stake):
    assert parse_stake(text) == stake


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0.005 THB", "finer than 0.01 THB"),
        ("0.5 JPY", "finer than 1 JPY"),
        ("1.000 JPY", "thousands or decimals"),
        ("1.500k", "not an amount"),
        ("1tr2", "not an amount"),
        ("5.-3", "not an amount"),
        ("5块5", "not an amount"),
        ("฿5đ", "not an amount"),
        ("5块", "CNY or TWD"),
        ("每水5元", "CNY or TWD"),
        ("¥5", "CNY or JPY"),
        ("$5k", "USD or SGD"),
        ("$5", "not a currency code"),
        ("-5", "without a sign"),
        ("1e9", "not an amount"),
        ("1" * 30, "at most 12 digits"),
    ],
)
def test_stakes_that_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_stake(text)


@pytest.mark.parametrize("amount", ["50 nghìn đồng", "50 k", "50k VND", "5 块", "2 ล้าน", "3 แสน บาท", "5 百"])
def test_no_word_of_a_cost_s_amount_is_taken_for_its_reason(amount):
    assert parse_words(f"Ann {amount} beer", ["Ann"])[:3] == ("Ann", amount, "beer")


@pytest.mark.parametrize(
    "rest",
    [
        *("1 200 beer", "1 triệu 2 bia", "1 triệu rưỡi bia", "2 trăm bia", "2 million beer", "2 beers 600"),
        *("2 ล้านครึ่ง beer", "2 แสนบาท beer", "1 万 五 beer", "5 百万 beer"),
        *("600 beer for Bne", "600 beer for", "600 beer for all but Ben", "600 bia cho Ben", "600 啤酒给Ben"),
    ],
)
def test_a_cost_that_may_be_misread_is_in_doubt(rest):
    assert is_doubtful(parse_words(f"Ann {rest}", ["Ann", "Ben"]).reason, ["Ann", "Ben"])


@pytest.mark.parametrize(
    ("rest", "reason", "sharers"),
    [
        ("beer For Ben", "beer", "Ben"),
        ("beer for Bne, Ann", "beer", "Bne, Ann"),
        ("beer for everyone", "beer", ""),
        ("bench FOR ALL", "bench", ""),
        ("milk and forks", "milk and forks", ""),
    ],
)
def test_who_shares_a_cost(rest, reason, sharers):
    assert parse_words(f"Ann 600 {rest}", ["Ann", "Ben"]) == ("Ann", "600", reason, sharers)
    assert not is_doubtful(reason, ["Ann", "Ben"])


def test_money_has_its_currency_s_decimals():
    shown = [format_money(125050, currency) for currency in ("THB", "JPY", "KWD", "")]
    assert shown == ["1,250.50 THB", "125,050 JPY", "125.050 KWD", "1,250.50"]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-06",
        "2026/3/6",
        "20260306",
        "6 March 2026",
        "Friday, Mar 6th, 2026",
        "06-Mar-2026",
        "2026年3月6日",
        "2569-03-06",
        "6/3/2569",
        "๖ มีนาคม ๒๕๖๙",
        "6 มี.ค. 2569",
        "2026-03-06T23:30:00+07:00",
    ],
)
def test_dates(text):
    assert parse_day(text) == date(2026, 3, 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("03/04/2026", "write 2026-04-03 or 2026-03-04"), ("6/3/26", "four-digit year"), ("2026-02-30", "no such day")],
)
def test_dates_that_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_day(text)


def test_names_match_regardless_of_case_spaces_and_composition():
    assert name_key("ZOË  b") == name_key(" zoe\u0308\u00a0B")
    assert parse_names("王小明，Big  C (host), [/") == ("王小明", "Big C (host)", "[/")
    with pytest.raises(Refusal, match="Huy is here twice"):
        parse_names("Huy,  huy")


@pytest.mark.parametrize("name", ["Kitty", "note", "deal 3", "#1", "a;b", "a：b", "a\x1b[2J", "x" * 41, "\u200b"])
def test_names_that_are_refused(name):
    with pytest.raises(Refusal):
        clean_name(name)


def test_a_close_name_gets_a_hint_unless_both_are_at_the_table():
    assert guesses(["Anne", "Eve"], ["Ann", "Ben"]) == ["Anne is new: did you mean Ann?"]
    assert guesses(["Anne", "Ann"], ["Ann", "Ben"]) == []
