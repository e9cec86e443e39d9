import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from club.formats.json import limits
from club.formats.sheets.lines import sheet_lines
from engine.notation.keyboards import INVISIBLE, narrow
from tests.workbooks import with_rows

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


def refusal_under_a_cap(file):
    import resource

    ran = subprocess.run(
        [sys.executable, "-m", "club", "score", file.name],
        capture_output=True,
        text=True,
        timeout=300,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9)),
    )
    file.unlink()
    assert ran.returncode == 1
    return ran.stderr


@linux
@pytest.mark.parametrize(
    ("item", "why"),
    [
        *((item, "more values than any export") for item in ("{},", "[],", "0,", '"",', '{"a":1},')),
        ('"ก",', "too little memory"),
    ],
)
def test_60_mb_of_small_values_is_refused_under_a_1_gb_cap(sheet, item, why):
    data = item.encode()
    told = refusal_under_a_cap(sheet(b"[" + data * (60_000_000 // len(data)) + b"0]", "a.json"))
    assert told.startswith("a.json:1:1: ")
    assert why in told


@linux
@pytest.mark.parametrize("line", ["\n", "\r", "\r\r\n", " \n", "#\n", "\u00a0\u2028", ",,\r\n"])
def test_19_mb_of_nothing_is_refused(sheet, line):
    data = line.encode()
    assert "no deals here" in refusal_under_a_cap(sheet(data * (19_000_000 // len(data))))


ENTITIES = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
WORKBOOKS = {
    "a far corner": lambda: with_rows('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "a formula in a far corner": lambda: with_rows('<row r="1048576"><c r="XFD1048576"><f>1</f></c></row>'),
    "an endless row": lambda: with_rows(f"<row>{'<c/>' * 4_500_000}</row>"),
    "a huge shared string": lambda: with_rows(
        '<row><c t="s"><v>0</v></c></row>' * 1000, strings=f"<si><t>{'a ' * 5_000_000}</t></si>"
    ),
    "entities": lambda: with_rows('<row><c t="str"><v>&e10;</v></c></row>', before=f"<!DOCTYPE x [{ENTITIES}]>"),
}


@linux
@pytest.mark.parametrize("kind", WORKBOOKS)
def test_a_small_workbook_that_would_fill_the_memory_is_refused(sheet, kind):
    told = refusal_under_a_cap(sheet(WORKBOOKS[kind](), "a.xlsx"))
    assert ("damaged" if kind == "entities" else "200,000 cells") in told


@pytest.mark.parametrize("name", ["A", "Ann"])
def test_the_densest_exports_have_room_under_the_counts(club, sheet, name):
    adjust = "adjust: " + ", ".join(
        f"{letter} {'+-'[at % 2]}1" for at, letter in enumerate("abcdefghijklmnopqrstuvwxyz")
    )
    sweep = f"deal\n{name}: KJT A9754 33222\nB: QJT K7654 AQ764f\n"
    for number, text in enumerate([f"{adjust}\n" * 200, sweep * 200], 1):
        club("import", sheet(text))
        export = club("export", number, "--format", "json").out
        marks, scale = limits._marks(export), limits.MAX_BYTES / len(export)
        assert marks.count(b",") * scale < limits.MAX_VALUES
        assert (marks.count(b"[") + marks.count(b"{")) * scale < limits.MAX_CONTAINERS


@given(st.lists(st.text('"\\[]{},aก', max_size=8), min_size=1), st.integers(1, 9))
def test_marks_inside_strings_do_not_count(strings, piece):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "_PIECE", piece)
        assert limits._marks(json.dumps(strings, ensure_ascii=False)) == b"[" + b"," * (len(strings) - 1) + b"]"


def test_lines_keep_their_numbers_whatever_ends_them():
    text = "a\r\r\n\r# b\u2028 \r\nc\n\r\r---\x85```txt\nd"
    assert [(line.number, line.text) for line in sheet_lines(text, "f")] == [(1, "a"), (5, "c"), (10, "d")]


def test_a_line_of_one_character_is_left_out_only_if_it_is_blank_or_a_decoration():
    characters = [chr(code) for code in (*range(0x10000), ord("🃏")) if chr(code) not in "\n\r\u2028\u2029\x85"]
    kept = [c for c in characters if narrow(INVISIBLE.sub("", c)).strip() not in "#-=_*~·.,;"]
    assert [line.text for line in sheet_lines("\n".join(characters), "f")] == kept


@pytest.mark.parametrize("line", [" " * 1001, "#" * 1001])
def test_a_long_line_is_refused_even_if_it_says_nothing(club, sheet, line):
    assert "night.txt:3:1001: a line is at most" in club("score", sheet(f"\n\n{line}\n"), code=1).err


def test_deals_are_counted_however_they_are_typed(club, sheet):
    assert "100001:1: a sheet holds at most" in club("score", sheet(" ＤＥＡＬ\u2028" * 100_001), code=1).err
