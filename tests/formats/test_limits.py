import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from club.formats.json import limits
from club.formats.sheets.lines import sheet_lines
from engine.notation.keyboards import INVISIBLE, narrow
from tests.depth import depth
from tests.workbooks import with_rows

linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")


# Scores each file in turn, and prints each refusal on a line.
UNDER_A_CAP = """
import resource, sys
cap, *names = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_AS, (int(cap), int(cap)))
from club.cli.app import app
from engine import Refusal
for name in names:
    try:
        app(["score", name])
    except Refusal as refusal:
        print(repr(str(refusal)))
"""


def refusals_under_a_cap(files, cap=10**9):
    """Returns what `club score` says of each file, in one process that has so many bytes."""
    command = [sys.executable, "-c", UNDER_A_CAP, str(cap), *(file.name for file in files)]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=600, check=True)
    for file in files:
        file.unlink()
    refusals = ran.stdout.splitlines()
    assert len(refusals) == len(files)
    return refusals


def repeated(text, size):
    return text.encode() * (size // len(text.encode()))


@linux
def test_60_mb_of_small_values_is_refused_under_a_1_gb_cap(sheet):
    sizes = {"0,": 60_000_000, "{},": depth(13_000_000, 60_000_000)}  # too many values, and too many containers
    sizes |= dict.fromkeys(depth([], ["[],", '"",', '{"a":1},']), 60_000_000)
    files = [sheet(b"[" + repeated(item, sizes[item]) + b"0]", f"{at}.json") for at, item in enumerate(sizes)]
    for file, told in zip(files, refusals_under_a_cap(files), strict=True):
        assert f"{file.name}:1:1: this holds more values than any export" in told


@linux
def test_a_file_within_the_limits_that_fills_the_memory_is_refused(sheet):
    size, cap = depth((15_000_000, 250_000_000), (60_000_000, 10**9))
    (told,) = refusals_under_a_cap([sheet(b"[" + repeated('"ก",', size) + b"0]", "a.json")], cap)
    assert "a.json:1:1: there is too little memory" in told


@linux
def test_19_mb_of_nothing_is_refused(sheet):
    others = ["\r", "\r\r\n", " \n", "#\n", "\u00a0\u2028", ",,\r\n"]
    sizes = {"\n": 19_000_000} | dict.fromkeys(others, depth(200_000, 19_000_000))
    files = [sheet(repeated(line, size), f"{at}.txt") for at, (line, size) in enumerate(sizes.items())]
    assert [told for told in refusals_under_a_cap(files) if "no deals here" not in told] == []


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
def test_a_small_workbook_that_would_fill_the_memory_is_refused(sheet):
    files = [sheet(make(), f"{kind}.xlsx") for kind, make in WORKBOOKS.items()]
    for kind, told in zip(WORKBOOKS, refusals_under_a_cap(files), strict=True):
        assert ("damaged" if kind == "entities" else "200,000 cells") in told


@pytest.mark.parametrize("name", ["A", "Ann"])
def test_the_densest_exports_have_room_under_the_counts(club, sheet, name):
    adjust = "adjust: " + ", ".join(
        f"{letter} {'+-'[at % 2]}1" for at, letter in enumerate("abcdefghijklmnopqrstuvwxyz")
    )
    sweep = f"deal\n{name}: KJT A9754 33222\nB: QJT K7654 AQ764f\n"
    for number, text in enumerate([f"{adjust}\n" * 100, sweep * 100], 1):
        club("import", sheet(text))
        export = club("export", number, "--format", "json").out
        marks, scale = limits._marks(export), limits.MAX_BYTES / len(export)
        assert marks.count(b",") * scale < limits.MAX_VALUES
        assert (marks.count(b"[") + marks.count(b"{")) * scale < limits.MAX_CONTAINERS


@settings(max_examples=depth(40, 200))
@given(st.lists(st.text('"\\[]{},aก', max_size=8), min_size=1), st.integers(0, 20))
def test_marks_inside_strings_do_not_count(strings, short_by):
    """The first string is so long that one of the pieces in which marks are counted ends among the others."""
    text = json.dumps(["," * (limits._PIECE - short_by), *strings], ensure_ascii=False)
    assert limits._marks(text) == b"[" + b"," * len(strings) + b"]"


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
