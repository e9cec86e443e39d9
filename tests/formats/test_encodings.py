"""How a file's bytes become text."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from club.formats.files import decode
from club.language import LANGUAGES, speaking
from engine import Refusal
from tests.dealing import DATA
from tests.depth import depth

NAMES = [
    ("th", "cp874", ["แอน", "สมศักดิ์", "น้ำ"]),
    ("zh-Hans", "gb18030", ["小明", "阿强", "陈"]),
    ("zh-Hant", "cp950", ["小明", "老王", "美玲"]),
    ("vi", "cp1258", ["Hương", "Tuâ\u0301n", "Lê"]),
]


def grid(names):
    return f"Date,{','.join(names)}\r\n2026-03-06,6,-4,-2\r\n"


def test_a_csv_from_a_thai_excel_opens_in_thai(club):
    ran = club("--lang", "th", "score", DATA / "inputs" / "grid-thai-excel.csv", "--json")
    assert ran.json["totals"] == {"แอน": 5, "เบน": -1, "มะลิ": -4}


@pytest.mark.parametrize(("language", "code_page", "names"), NAMES)
def test_a_code_page_is_read_in_its_language_and_is_never_gibberish_in_english(language, code_page, names):
    data = grid(names).encode(code_page)
    with speaking(language):
        assert decode(data, "f") == grid(names)
    with pytest.raises(Refusal, match=r"--lang.*--encoding"):
        decode(data, "f")
    assert decode(data, "f", code_page) == grid(names)


def test_what_is_nonsense_in_the_language_s_code_page_is_refused():
    with speaking("vi"), pytest.raises(Refusal, match="--encoding"):
        decode(grid(["小明", "阿强", "老王"]).encode("gb18030"), "f")


@settings(max_examples=depth(60, 200))
@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\x1a\ufeff`")), st.sampled_from(list(LANGUAGES)))
@example("é", "zh-Hans")
@example("A: ♠♥♦♣\n", "en")
@example("# coding: cp1258\nLê", "vi")
@example("Ann: +1\nBen: -1\0\nCho: 0", "en")
def test_utf_8_is_always_utf_8(text, language):
    with speaking(language):
        assert decode(text.encode(), "f") == text


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-8-sig"])
@pytest.mark.parametrize("names", [["Ann", "Ben", "Cho"], *(names for *_, names in NAMES)])
def test_the_other_forms_of_unicode(encoding, names):
    for text in (grid(names), f"{names[0]}: +1\n{names[1]}: -1", f"{names[0]}: A♠K♥7♦ 8♠8♥4♦4♣2♠ A♦Q♦J♦9♦3♦\n"):
        assert decode(text.encode(encoding), "f") == text
