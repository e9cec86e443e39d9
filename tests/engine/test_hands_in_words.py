"""Hands as chats and forums write them."""

import random
import unicodedata
from contextlib import suppress

import pytest

from engine.cards import RANK_LETTERS, Hand, Marks
from engine.errors import HandError
from engine.notation.hands import in_our_notation, parse_cards, parse_hand, rows_so_far
from engine.notation.keyboards import _KEDMANEE, _US_KEYS, tidy
from engine.notation.layouts import is_our_notation
from engine.notation.marks import split_marks
from engine.notation.tokens import tokens_of
from engine.notation.vocabulary import THAI_WORDS, as_meant, is_thai_writing
from tests.dealing import random_deal, random_rules
from tests.depth import depth
from tests.engine.test_notation import FULL, RANKS_ONLY, respell

SPELLINGS = [
    ("Back: AQJ93 flush, top - AK7; Mid 88442", RANKS_ONLY),
    ("尾道：同花 AQJ93；头道：AK7；中道：88442", RANKS_ONLY),
    ("【頭墩】AK7【中墩】88442【尾墩】AQJ93（同花）", RANKS_ONLY),
    ("กองหน้า AK7 กองกลาง ๘๘๔๔๒ กองหลัง AQJ93 ฟลัช", RANKS_ONLY),
    ("chi 1: AQJ93 thùng, chi 2: 88442, chi 3: AK7", RANKS_ONLY),
    ("CHI 3 AK7 chi 2 88442 chi 1 thung AQJ93", RANKS_ONLY),
    ("(AK7)(88442)(AQJ93)f", RANKS_ONLY),
    ("[AK7] [88442] [AQJ93] 同花", RANKS_ONLY),
    ("AQJ93同花 88442 AK7", RANKS_ONLY),
    ("AK7 J8642 thùng AQJ93 thùng", "AK7 / J8642f / AQJ93f"),
    ("A bích K rô 7 cơ 8 bích 8 rô 4 tép 4 cơ 2 bích A cơ Q cơ J cơ 9 cơ 3 cơ", FULL),
    ("A of spades, K of diamonds, 7 of hearts / 88442 / AQJ93f", "As Kd 7h / 88442 / AQJ93f"),
    ("🂡🃎🂷 🂨🃈🃔🂴🂢 🂱🂽🂻🂹🂳", FULL),
    ("AK鬼牌 88442 AQJ93f 庄家 马牌", "AK* / 88442 / AQJ93f bank horse"),
    ("AK7^黑桃 88442 AQJ93f", "AK7^s / 88442 / AQJ93f"),
    ("nhà cái AK7 88442 AQJ93f", f"{RANKS_ONLY} bank"),
    ("เน่า เจ้ามือ", "foul bank"),
    ("binh lủng", "foul"),
    ("หนี", "escape"),
    ("bo van", "escape"),
    ("投降", "surrender"),
    ("+๕", "+5"),
]


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(("typed", "printed"), SPELLINGS)
def test_spellings(typed, printed, form):
    typed = unicodedata.normalize(form, typed)
    assert str(parse_hand(typed)) == in_our_notation(typed) == printed


@pytest.mark.parametrize(
    ("typed", "column", "cause"),
    [
        ("Aโพดา K7 88442 AQJ93f", 2, "'โพดา' is not a card"),
        ("สวัสดี", 1, "'สวัสดี' is not a card"),
        ("ฟาผ คคภภ/ ฟๆ่ต-ด", 3, "'ผ' is not a card"),
        ("AK7 88442 đôi AQJ93", 11, "'đôi' is not a card"),
        ("头道 AK7 中道 88442对子 尾道 AQJ93", 16, "'对子' is not a card"),
        ("ÁK7 88442 AQJ93", 1, "'ÁK' is not a card"),
        ("chi đầu AK7 chi giữa 88442 chi cuối AQJ93f", 1, "'chi đầu' is the front to some"),
        ("🂡🂬🂷 88442 AQJ93f", 2, "'🂬' is a knight"),
        ("front AQJ93f middle 88442 back AK7", 1, "the front has 5 cards"),
        ("front AK7 back 88442 back AQJ93", 22, "each of the three rows once"),
        ("AK7 front 88442 middle AQJ93 back", 1, "before its cards"),
        ("AK7 J8642 同花 AQJ93", 11, "which row is '同花' for?"),
        ("[AK7] [J8642] 同花 [AQJ93]", 15, "which row"),
        ("黑桃A 方块K 7红桃 / 88442 / AQJ93", 10, "this suit has no rank"),
        ("AK7 88442 红桃AQJ93", 11, "write AQJ93f"),
        ("AK7 88442 AQJ93 倒水", 17, "stands alone"),
        ("0[", 2, "'[' is not a card"),
        ("[]", 1, "0 cards"),
    ],
)
def test_what_cannot_be_read_safely_is_refused_where_it_was_typed(typed, column, cause):
    with pytest.raises(HandError) as caught:
        parse_hand(typed)
    assert (caught.value.column, cause in str(caught.value)) == (column, True), caught.value


SUIT_WORDS = ["โพดำ โพแดง ข้าวหลามตัด ดอกจิก", "黑桃 紅心 方块 梅花", "bích cơ rô chuồn", "bich co ro tep"]
LABELS = ["Front,Middle,Back", "头道,中道,尾道", "กองบน,กองกลาง,กองล่าง", "chi 3,chi 2,chi 1"]


def in_words(hand, rng):
    suits = dict(zip("shdc", rng.choice(SUIT_WORDS).split(), strict=True))
    order, gap = rng.choice([1, -1]), rng.choice(["", " "])
    rows = [
        " ".join(gap.join([RANK_LETTERS[rank], suits.get(suit, "")][::order]) for rank, suit in row.cards)
        + rng.choice([" flush", "同花", " ฟลัช", " thùng"]) * row.marked
        + (row.top and f"^{row.top}")
        for row in hand.rows
    ]
    labelled = [f"{label}: {row}" for label, row in zip(rng.choice(LABELS).split(","), rows, strict=True)]
    laid = rng.choice([" / ".join(rows), "".join(f"[{row}]" for row in rows), " ".join(rng.sample(labelled, 3))])
    return f"{laid} {hand.claim} {hand.marks}"


def dealt_hands(seeds):
    for rng in map(random.Random, range(seeds)):
        for hand in map(parse_hand, random_deal(rng, random_rules(rng)).values()):
            if isinstance(hand, Hand):
                yield hand, rng


def test_any_hand_in_words_reads_as_that_hand():
    for hand, rng in dealt_hands(depth(60, 150)):
        assert parse_hand(typed := in_words(hand, rng)) == hand, typed


def test_what_our_own_notation_reads_is_never_taken_for_words():
    read = 0
    for hand, rng in dealt_hands(depth(100, 150)):
        text = list(respell(hand, rng))
        at = rng.randrange(len(text))
        text[at : at + rng.randrange(2)] = rng.choice(["", *_KEDMANEE, *" ,/f" * 20])
        keys = tidy(typed := "".join(text))
        if not is_our_notation(tokens_of(keys), keys):
            continue
        with suppress(HandError):
            before = parse_hand(keys)
            assert (parse_hand(typed), parse_hand(in_our_notation(typed))) == (before, before), typed
            assert not is_thai_writing(typed), typed
            read += 1
    assert read > 50


def test_a_hand_on_the_thai_layout_shows_as_keys_all_the_while_and_a_word_as_a_word():
    keys = "sA,hK,d7 88442 AQJ93f^h horse banker bet 3 plain surrender"
    thai = keys.translate(str.maketrans(_US_KEYS, _KEDMANEE))
    assert all(as_meant(thai[:end]) == keys[:end] for end in range(1, len(keys)))
    assert all(as_meant(f"A{word}") == f"A{word}" for word in THAI_WORDS)


@pytest.mark.parametrize("typed", [typed for typed, printed in SPELLINGS if "/" in printed])
def test_a_hand_in_words_shows_its_cards_while_it_is_typed(typed):
    for end in range(len(typed)):
        rows_so_far(typed[:end])
    assert rows_so_far(typed) == parse_hand(typed).rows


def test_advice_and_marks_read_words_too():
    assert parse_cards("黑桃A 方块K 红桃7 🂨🃈🃔🂴🂢 🂱🂽 🂻🂹🂳") == parse_hand(FULL)
    assert split_marks("Aโพดำ เจ้ามือ") == ("Aโพดำ", Marks(bank=True))
