import json
import random
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from club.formats.files import decode
from club.formats.json.export_file import read_json
from club.formats.sheets.reader import Options, read_sheet
from engine import Refusal
from tests.dealing import DATA, KILL, SAMPLES, SWEEP, lines
from tests.depth import depth

THAI = SAMPLES[1].read_text("utf-8")
EXPORT = (DATA / "v1" / "session.json").read_text("utf-8")
SAVED_AS = {
    "a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace(": ", ":\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "wide colons": lambda text: text.replace(": ", "："),
    "a title line": lambda text: "Our club: week 8\n\n" + text,
    "indented": lambda text: "".join(f"  {line}  \n\n" for line in text.splitlines()),
    "a chat's marks": lambda text: "```\n" + text.replace("\n", "\n\u200e") + "```",
    "capitals": lambda text: text.replace("deal ", "Deal #").replace("stake", "Stake").replace("fujian", "Fujian"),
}


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_an_ordinary_file_reads_like_a_clean_one(club, sheet, saved_as):
    assert club("score", sheet(SAVED_AS[saved_as](THAI)), "--json").json == club("score", SAMPLES[1], "--json").json


def test_a_legacy_encoding_names_its_cure(club, sheet):
    file = sheet("Ann: +1\nสมศักดิ์: -1\n".encode("cp874"))
    told = club("score", file, code=1).err
    assert "night.txt:1:1: this is not UTF-8" in told and "--lang" in told and "--encoding" in told
    assert "night.txt:2:1: this is not UTF-8" in club("score", file, "--encoding", "utf-8", code=1).err
    assert club("score", file, "--encoding", "cp874", "--json").json["totals"] == {"Ann": 1, "สมศักดิ์": -1}
    assert "no text encoding" in club("score", file, "--encoding", "rot13", code=1).err


def test_every_error_comes_at_once_with_its_place_and_no_scores(club, sheet):
    text = f"""date: 03/04/2026
stak: 5 THB
rule: kill.bonsu = 0
rules: classic
deal 1
Huy: foul
 huy: foul
deal 2
Ann:  AK1 88442 AQJ93
Ben AK7 88442 AQJ93
deal 3
Ann: +6
Ben: -2
Cho: -1
deal 4
{lines([*KILL[:3], "Q97 98554 AJT62f"])}adjust: Ann +5, Ben -4
"""
    ran = club("score", sheet(text).name, code=1)
    expected = [
        ("1:7", "is ambiguous"),
        ("2:1", "did you mean stake?"),
        ("3:7", "did you mean kill.bonus?"),
        ("7:1", "Huy is in this deal twice"),
        ("9:9", "write A for an ace"),
        ("10:1", "no colon"),
        ("11:1", "off by 3"),
        ("19:6", "is one of the 9s an 8?"),
        ("20:9", "off by 1"),
    ]
    assert ran.out == ""
    for error, (place, what) in zip(ran.err.splitlines(), expected, strict=True):
        assert error.startswith(f"night.txt:{place}: ")
        assert what in error


@pytest.mark.parametrize(
    "first", ["Cho AK7 88442 AQJ93", "Cho foul", "Cho: AK7 88442 AQJ9", "stake 5 THB", "Cho: fuol", "Cho: AK7"]
)
def test_a_slip_on_the_first_line_is_never_taken_for_a_title(club, sheet, first):
    assert "night.txt:1:" in club("score", sheet(f"{first}\nAnn: foul\nBen: foul"), code=1).err


def test_terms_hold_from_the_next_deal(club, sheet):
    text = (
        f"stake: 5 THB\nrule: kill.bonus = 0\ndeal\n{lines(KILL)}stake: 1\nadjust: Ann +1, kitty -1\nrules: classic\n"
    )
    file = sheet(f"{text}deal 7\n{lines(KILL)}deal void\nAnn: AK")
    ran = club("score", file, "--json")
    assert [deal["water"].get("Ann") for deal in ran.json["deals"]] == [27, 135, None]
    assert {(m["currency"], m["amount"]) for m in ran.json["money"] if m["player"] == "Ann"} == {
        ("THB", 13500),
        (None, 13600),
    }
    assert (ran.json["deals"][2]["void"], ran.json["kitty"]) == (True, -1)
    assert "its position makes it deal 2" in ran.err
    other = club("score", file, "--json", "--rules", "western-1-6").json
    assert [deal["water"].get("Ann") for deal in other["deals"]] == [18, 18, None]


def test_rules_beside_the_sheet_read_however_they_were_saved(club, sheet, tmp_path):
    (tmp_path / "sub").mkdir()
    sheet("```toml\rbased_on = “ＣＬＡＳＳＩＣ”\r[sweep]\rbonus = 0\r```".encode("utf-16"), "sub/house.toml")
    file = sheet(f"rules: house.toml\n{lines(SWEEP)}", "sub/night.txt")
    assert club("score", file, "--json").json["totals"]["Ann"] == 3
    sheet("", "sub/house.toml")
    assert "the file is empty" in club("score", file, code=1).err
    sheet("# bonus\n[kill]\nbonus = 1\n[sweep]\n  bonus = -1", "sub/house.toml")
    assert "house.toml:5:3: sweep.bonus cannot be -1" in club("score", file, code=1).err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", lambda: "Ann: " + "A" * 1000, "a.txt:1:1001: a line is at most 1,000"),
        ("a.txt", lambda: "deal\n" * 100_001, "a.txt:100001:1: a sheet holds at most 100,000"),
        ("a.txt", lambda: "x\n" * 20_000, "stopped after 5,000 errors"),
        ("a.txt", lambda: "", "no deals here"),
        ("a.txt", lambda: "PK\x03\x04", "not plain text"),
        ("a.json", lambda: "[" * 100_000, "nests more than 16"),
        ("a.json", lambda: '{"deals": []}', "no session export"),
        ("a.json", lambda: '{"format": "club-session", "version": 2}', "upgrade club"),
        ("a.json", lambda: '{\n"a": }', "a.json:2:6: not JSON"),
    ],
)
def test_limits_and_wrong_files(club, sheet, name, content, message):
    assert message in club("score", sheet(content(), name), code=1).err


@pytest.mark.parametrize(
    ("name", "size", "limit"), [("a.txt", 20_000_001, "20 MB"), ("a.json", 10**8, "64 MB"), ("a.toml", 10**6, "64 kB")]
)
def test_a_file_over_its_limit_is_refused_by_its_size(club, tmp_path, name, size, limit):
    with (tmp_path / name).open("wb") as file:
        file.truncate(size)
    assert f"over the limit of {limit}" in club("rules" if "toml" in name else "score", name, code=1).err


def read_anything(data):
    try:
        text = decode(data, "f")
        if text.startswith("{"):
            read_json(text, "f", lambda *_: None)
        else:
            read_sheet(text, "f", Path(), Options(date.min))
    except Refusal as error:
        assert all(line.startswith("f:") and line.split(":")[2].isdigit() for line in str(error).split("\n")), error


WORDS = [
    "deal",
    "void",
    "rules",
    "rule",
    "stake",
    "date",
    "id",
    "adjust",
    "note",
    "Ann",
    "kitty",
    *KILL,
    *":\n\n=+-0 5,;",
]


@settings(max_examples=depth(60, 200))
@given(
    st.binary() | st.text().map(str.encode) | st.lists(st.sampled_from(WORDS), max_size=30).map("".join).map(str.encode)
)
def test_any_bytes_give_a_result_or_a_located_error(data):
    read_anything(data)


@pytest.mark.parametrize("data", [b"rules: ~a\x00b\n"])
def test_what_fuzzing_found(data):
    read_anything(data)


def test_damage_anywhere_in_a_real_file_gives_a_result_or_a_located_error():
    for rng in map(random.Random, range(300)):
        data = bytearray(rng.choice([THAI, EXPORT]).encode())
        at = rng.randrange(len(data))
        data[at : at + rng.randrange(4)] = rng.choice(
            [b"", b"9", b"null", b'"', b"\x00", b"[]", b"\n", rng.randbytes(2)]
        )
        read_anything(bytes(data))


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda data: data["deals"][0]["water"].update(Ann=99), "deal 1 is not what its history gives"),
        (lambda data: data["history"][1]["entry"].update(reason="x"), "entry 2 of its history"),
        (lambda data: data["history"].pop(), '"seal" is not what its history gives'),
        (lambda data: data.pop("history"), "'history' is missing"),
        (lambda data: data.update(id="x"), "a value is of the wrong kind"),
        (lambda data: data["rule_sets"][0]["settings"].update({"kill.bonus": 1}), "cannot be read"),
    ],
)
def test_an_edited_export_is_refused(club, sheet, edit, message):
    edit(data := json.loads(EXPORT))
    assert message in club("import", sheet(json.dumps(data), "a.json"), code=1).err
    assert club("sessions", "--json").json == {"sessions": []}
