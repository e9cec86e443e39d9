import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.cards import RANK_LETTERS, Hand, Water, Word
from engine.errors import HandError
from engine.notation.hands import is_hand, parse_cards, parse_hand, parse_in_full, printed, row_end, rows_so_far
from engine.notation.keyboards import _KEDMANEE, _US_KEYS
from engine.notation.quick import quick_play
from tests.dealing import random_deal, random_rules
from tests.depth import depth

RANKS_ONLY = "AK7 / 88442 / AQJ93f"
FULL = "As Kd 7h / 8s 8d 4c 4h 2s / Ah Qh Jh 9h 3h"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ak7 88442 aqj93F", RANKS_ONLY),
        ("AK788442AQJ93f", RANKS_ONLY),
        ("A K 7 8 8 4 4 2 A Q J 9 3 f", RANKS_ONLY),
        ("A,K,7,8,8,4,4,2,A,Q,J,9,3f", RANKS_ONLY),
        ("A,K,7 8,8,4,4,2 A,Q,J,9,3f", RANKS_ONLY),
        ("AK7、88442、AQJ93f", RANKS_ONLY),
        ("AK7/88442 AQJ93f", RANKS_ONLY),
        ("AQJ93f 88442 AK7", RANKS_ONLY),
        ("ＡＫ７　８８４４２　ＡＱＪ９３ｆ", RANKS_ONLY),
        ("ฟาึ คคภภ/ ฟๆ่ต-ด", RANKS_ONLY),
        ("ฤษึ คคภภ/ ฤ๐๋ต-โ", RANKS_ONLY),
        ("A♠️ K♦️ 7❤️ | 8♤ 8♢ 4♧ 4♡ 2♠ | A♥ Q♥ J♥ 9♥ 3♥", FULL),
        ("♠A ♦K ♥7, ♠8 ♦8 ♣4 ♥4 ♠2, ♥A ♥Q ♥J ♥9 ♥3", FULL),
        ("AK7 88442 AhQhJh9h3h", "AK7 / 88442 / Ah Qh Jh 9h 3h"),
        ("AK10 T0442 xQJ93f", "AKT / TT442 / *QJ93f"),
        ("223 34455 6677K!", "223 / 34455 / 6677K !"),
        ("PLAIN 223 34455 6677K", "223 / 34455 / 6677K plain"),
        ("−4", "-4"),
        ("＋12", "+12"),
        ("-0", "0"),
        (" Foul ", "foul"),
        ("AK7 88442 AQJ93f HORSE bet3", f"{RANKS_ONLY} bet 3 horse"),
        ("banker AK788442AQJ93f !", f"{RANKS_ONLY} ! bank"),
        ("AK7^♠88442AQJ93^hf", "AK7^s / 88442 / AQJ93f^h"),
        ("AK7 ^s 88442 AQJ93 f ^h", "AK7^s / 88442 / AQJ93f^h"),
        ("horse, foul", "foul horse"),
        ("Surrender bet 100", "surrender bet 100"),
        ("escape bank", "escape"),
        ("bet 2", ""),
        ("bet 22KQ 88442 AQJ93", "2KQ / 88442 / AQJ93 bet 2"),
    ],
)
def test_spellings(typed, shown):
    assert str(parse_hand(typed)) == shown


def test_words_and_numbers():
    assert [parse_hand(text) for text in ("escape", "", "0")] == [Word.ESCAPE, Word.STAYED, Water(0)]


@pytest.mark.parametrize(
    ("typed", "column", "cure"),
    [
        ("AK1 88442 AQJ93", 3, "write A for an ace"),
        ("12", 1, "write +12"),
        ("AK7 88442 AQJ93h", 11, "for a flush, write AQJ93f"),
        ("AK7 8844 AQJ93", 5, "the middle has 4 cards"),
        ("88442 AK7 AQJ93", 1, "the front has 5 cards"),
        ("AK7 88442", 1, "add 5"),
        ("AK7 88442 AQJ93 ! plain", 19, "keep one"),
        ("AK7 88442 AQfJ93", 13, "at the end of a row"),
        ("AK7 88442 AhQsJ93f", 18, "different suits"),
        ("A♠️ K♦️ Z", 9, "'Z' is not a card"),
        ("A K Q J 9 / 8 8 4 4 2 A K 7", 1, "not three rows"),
        ("AK7 88442 AQJ93 foul", 17, "stands alone"),
        ("AK7 88442 AQJ93 bet", 17, "from 1 to 100"),
        ("AK7 88442 AQJ93 bet 101", 17, "from 1 to 100"),
        ("AK7 88442 AQJ93 bet 0", 17, "from 1 to 100"),
        ("AK7 88442 AQJ93 bet 1.5", 17, "from 1 to 100"),
        ("foul bet 2 bet 3", 12, "keep one"),
        ("AK7 88442 AQJ93 bnak", 17, "did you mean bank?"),
        ("AK7 88442 AQJ93foul", 17, "'foul' is not a card"),
        ("surender", 1, "did you mean surrender?"),
        ("AK7 88442 AQJ93 surrender", 17, "stands alone"),
        ("+3 horse", 1, "water takes no marks"),
        ("AK7^ 88442 AQJ93", 4, "as QJT98^s"),
        ("A^sK7 88442 AQJ93", 2, "at the end of a row"),
        ("AK7^s^h 88442 AQJ93", 4, "^ goes once"),
        ("AsKd7h^d 88442 AQJ93", 7, "another suit"),
        ("As Kd 7h^d / 88442 / AQJ93", 9, "another suit"),
        ("*sKs7s 88442 AQJ93", 1, "a joker has no suit"),
    ],
)
def test_errors_name_the_column_and_the_cure(typed, column, cure):
    with pytest.raises(HandError) as caught:
        parse_hand(typed)
    assert (caught.value.column, cure in str(caught.value)) == (column, True), caught.value


def respell(hand, rng):
    suits = dict(zip("shdc", rng.choice(["shdc", "SHDC", "♠♥♦♣", "♤♡♢♧", ["♠️", "❤️", "♦️", "♣️"]]), strict=True))
    suit_first = rng.random() < 0.3 and hand.has_all_suits and all(row.cards[0].rank for row in hand.rows)

    def card(rank, suit):
        letter = {10: rng.choice(["T", "10", "0"]), 0: rng.choice("*xX")}.get(rank, RANK_LETTERS[rank])
        parts = [rng.choice([letter, letter.lower()]), suits.get(suit, "")]
        return "".join(parts[::-1] if suit_first else parts)

    inside, between = rng.choice([("", " "), ("", ""), (" ", " "), (" ", " / "), (",", "|"), (" ", ", "), ("", "、")])
    rows = [
        inside.join(card(*c) for c in row.cards) + "f" * row.marked + (row.top and "^" + suits[row.top])
        for row in hand.rows
    ]
    if inside != between and rng.random() < 0.3:
        rows.reverse()
    words = [
        hand.claim,
        "bank" * hand.marks.bank,
        f"bet {hand.marks.bet}" * bool(hand.marks.bet),
        "horse" * hand.marks.horse,
    ]
    text = " ".join([between.join(rows), *rng.sample(words, 4)])
    if text.isascii() and rng.random() < 0.3:
        return text.translate(str.maketrans(_US_KEYS, _KEDMANEE))
    if rng.random() < 0.3:
        return "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c.replace(" ", "\u3000") for c in text)
    return text


def test_any_spelling_of_a_hand_reads_as_that_hand():
    for rng in map(random.Random, range(depth(100, 400))):
        for text in random_deal(rng, random_rules(rng)).values():
            hand = parse_hand(text)
            assert str(hand) == text
            if isinstance(hand, Hand):
                assert parse_hand(typed := respell(hand, rng)) == hand, typed


@pytest.mark.parametrize(
    "plain",
    [FULL, RANKS_ONLY, "ak* 88442f aqj93", "AK7^s / 88442 / Ah Qh Jh 9h 3h ! bank bet 12 horse", "+120", "foul"],
)
def test_the_quick_path_reads_only_what_the_full_reader_would(plain):
    rng, taken = random.Random(plain), set()
    for _ in range(500):
        letters = list(plain)
        for _ in range(rng.randrange(3)):
            at = rng.randrange(len(letters))
            letters[at : at + rng.randrange(2)] = rng.choice(["", *"AKT029shdcf* /", "^s", "^h"])
        if (play := quick_play(text := "".join(letters))) is not None and text not in taken:
            taken.add(text)
            assert play == parse_in_full(text), text
    assert plain in taken


def test_a_line_is_kept_as_typed_only_if_it_would_be_printed_so():
    kept = 0
    for rng in map(random.Random, range(depth(500, 1500))):
        letters = list(rng.choice([FULL, RANKS_ONLY]))
        at = rng.randrange(len(letters) + 1)
        letters[at : at + rng.randrange(2)] = rng.choice(["", *"AKTat029shSf*x /!", " bank", "^s"])
        text = "".join(letters)
        if is_hand(text):
            hand = parse_hand(text)
            assert printed(hand, text) == str(hand)
            kept += printed(hand, text) is text
    assert depth(15, 50) < kept < depth(170, 500)


@given(st.text() | st.text("AKQJT0123456789shdcfx*!+-/|, plainescoubtkr^♠️ฟๅ１"))
def test_any_text_gives_a_hand_or_a_located_error(text):
    for read in (parse_hand, rows_so_far, parse_cards):
        try:
            read(text)
        except HandError as error:
            assert 1 <= error.column <= len(text) + 1


@pytest.mark.parametrize(
    "text",
    [
        RANKS_ONLY,
        FULL,
        "AK10 88442 AQJ93f plain",
        "sAdKh7 s8d8c4h4s2 hAhQhJh9h3",
        f"{FULL} horse banker",
        "AK7^s 88442 AQJ93f^h bet 12",
    ],
)
def test_a_hand_shows_no_error_while_it_is_typed(text):
    sizes = [sum(len(row.cards) for row in rows_so_far(text[:end])) for end in range(len(text) + 1)]
    assert sizes == sorted(sizes)
    assert rows_so_far(text) == parse_hand(text).rows


def test_where_a_forgotten_f_goes():
    assert [row_end("AK7 / 88442 / AQJ93 !", row) for row in range(3)] == [3, 11, 19]
