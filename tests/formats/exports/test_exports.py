import csv
import io
import random
import re
from collections import Counter
from decimal import Decimal
from html import unescape

import openpyxl
import pytest

from club.ledger.summaries import summary
from engine.wording.hands import signed
from tests.dealing import FRIDAY, KILL, SAMPLES, lines, random_sheet
from tests.depth import depth

HOSTILE = ("=1+1", "<script>x</script>", "<r>&</r>", "@a'\"")


def export(club, form, *before):
    return club(*before, "export", "last", "--format", form)


def figures(score):
    deals = [(deal["water"], deal["kitty"], deal["void"], deal["hands"], deal["notes"]) for deal in score["deals"]]
    return deals, score["totals"], score["kitty"], {(m["player"], m["currency"]): m["amount"] for m in score["money"]}


@pytest.mark.parametrize("seed", range(depth(2, 12)))
def test_a_sheet_and_json_both_import_to_the_same_water_and_money(club, sheet, seed):
    club("import", sheet(random_sheet(random.Random(seed))), "--as-laid")
    club("adjust", 1, "kitty +1, " + next(iter(export(club, "json").json["totals"])) + " -1", "--reason", "later")
    original = export(club, "json").json
    for form in ("sheet", "json"):
        file, other = sheet(export(club, form).data, f"export.{form}"), ("--db", f"{form}.db")
        club(*other, "import", file)
        copy = export(club, "json", *other).json
        assert figures(copy) == figures(original) == figures(club("score", file, "--json").json)
        assert club(*other, "balances", "--json").json == club("balances", "--json").json
        assert "nothing added" in club("import", file).out
        club(*other, "verify")
    assert copy == original


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_score_and_every_export_agree(club, sample):
    score = club("score", sample, "--json").json
    totals = score["totals"] | ({"kitty": score["kitty"]} if score["kitty"] else {})
    money = {m["player"]: Decimal(m["amount"]) / 100 for m in score["money"]}
    club("import", sample)
    assert figures(export(club, "json").json) == figures(score)

    water, cash = Counter(), Counter()
    for row in csv.DictReader(io.StringIO(export(club, "csv").data.decode("utf-8-sig"))):
        water[row["player"]] += int(row["water"])
        cash[row["player"]] += Decimal(row["money"])
    assert (dict(water), dict(cash)) == (totals, money)

    book = openpyxl.load_workbook(io.BytesIO(export(club, "xlsx").data))
    assert {row[0]: row[1:3] for row in list(book["Totals"].values)[1:]} == {p: (totals[p], money[p]) for p in totals}
    assert {page.freeze_panes for page in book} == {"A2"}
    moved = Counter()
    for _, payer, payee, amount, *_ in list(book["Transfers"].values)[1:]:
        moved.update({payer: -amount, payee: amount})
    for adjustment in score["adjustments"]:
        moved.update(adjustment["water"])
    assert dict(moved) == totals

    text, page = (
        export(club, "text").out,
        " ".join(unescape(re.sub(r"<small>.*?</small>|<[^>]+>", " ", export(club, "html").out)).split()),
    )
    for name, total in score["totals"].items():
        assert f"{name} {signed(total)} (" in text
        assert f"{name} {signed(total)} " in page


def test_the_chat_summary_has_all_that_the_group_needs(club):
    club("import", SAMPLES[1], FRIDAY)
    club("kitty", "holder", "Ann")
    club("dispute", 2, 7, "Ben had the flush")
    text = export(club, "text").out
    for line in (
        "1. Ann +88 (+1,000 THB)",
        "Dao pays Ann (kitty) 35 THB",
        "Ann pays สมศักดิ์ 8.50 CNY",
        "deal 14: Ann +144",
    ):
        assert line in text
    for line in ("deal 7: Ben had the flush", "deal 6 voided", "deals 12-16: classic, 10 THB a water", "Seal: "):
        assert line in text
    assert "  " not in text
    assert "deal 8: water typed without cards" in club("export", 1).out


def test_the_chart_has_an_adjustment_where_it_was_made(club, sheet, ledger):
    club("import", sheet("deal\nAnn: +6\nBen: -6\nadjust: Ann +3, kitty -3\ndeal\nAnn: -4\nBen: +4"))
    assert [standing.trend for standing in summary(ledger, 1).standings] == [[0, 9, 5], [0, -6, -2]]


def test_users_text_stays_text(club, sheet):
    club("import", sheet(f"title: =cmd<i>\nstake: 1\n{lines(KILL, HOSTILE)}note: +<img src=x>"))
    page = export(club, "html").out
    assert not re.search(r"<(script|img|i|r)\b|https?:", page)
    data = export(club, "csv").data
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert data.startswith(b"\xef\xbb\xbf")
    assert [rows[0][key][:2] for key in ("title", "player", "note")] == ["'=", "'=", "'+"]
    assert rows[1]["water"] == "-43"
    assert "'=1+1" in club("balances", "--csv").out + club("standings", "--csv").out
    book = openpyxl.load_workbook(io.BytesIO(export(club, "xlsx").data))
    assert {row[0] for row in list(book["Totals"].values)[1:]} == set(HOSTILE)
    assert {cell.data_type for page in book for row in page for cell in row} == {"s", "n"}


@pytest.mark.parametrize("form", ["sheet", "json"])
def test_odd_names_survive_export_and_import(club, sheet, form):
    names = ("A.J.", "Big C (host)", "[/", '{"a"}')
    club("import", sheet(lines(KILL, names)))
    club("--db", "other.db", "import", sheet(export(club, form).data, "copy"))
    assert tuple(export(club, "json", "--db", "other.db").json["totals"]) == names


def test_a_zero_and_an_absence_look_different(club, sheet):
    file = sheet("deal\nAnn: +6\nBen: 0\nCho: -6\ndeal\nAnn: +1\nCho: -1")
    club("import", file)
    assert [row.split()[2] for row in club("score", file).out.splitlines()[1:3]] == ["0", "·"]
    assert [deal["water"].get("Ben") for deal in export(club, "json").json["deals"]] == [0, None]
    assert export(club, "csv").out.count("Ben") == export(club, "sheet").out.count("Ben: 0") == 1
    assert ["Ben" in deal for deal in re.findall("<summary>.*?</summary>", export(club, "html").out)] == [True, False]


def test_an_export_overwrites_nothing_unasked_and_leaves_no_half_file(club, sheet, tmp_path):
    club("import", FRIDAY)
    file = sheet("mine", "out.html")
    assert "--force" in club("export", 1, "-o", file, code=1).err
    assert file.read_text() == "mine"
    club("export", 1, "-o", file, "--force")
    assert file.read_text("utf-8").startswith("<!doctype html>")
    assert "never replaced" in club("export", 1, "-f", "csv", "-o", "club.db", "--force", code=1).err
    assert "names no format" in club("export", 1, "-o", "out.pdf", code=2).err
    assert "cannot be written" in club("export", 1, "-o", "missing/out.csv", code=1).err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["club.db", "home", "out.html"]


def test_a_column_has_room_for_its_number_format_and_for_wide_scripts(club, sheet):
    club("import", sheet("stake: 1000000 THB\n王小明王小明王小明: +144\nBen: -144"))
    totals = openpyxl.load_workbook(io.BytesIO(export(club, "xlsx").data))["Totals"]
    assert (totals["C3"].value, totals["C3"].number_format) == (-144_000_000, "#,##0.00")
    assert totals.column_dimensions["C"].width > len("-144,000,000.00") + 1
    assert totals.column_dimensions["A"].width > 2 * 9 + 1


def test_the_page_shows_tens_and_marked_flushes_without_notation(club, sheet):
    club("import", sheet("Ann: AK2 77773 89TJQf\nBen: QQ2 KK654 AAA53\n"))
    page = club("export", 1, "--format", "html").out
    assert (page.count(">10<br>"), page.count(">T<br>"), page.count(">same suit<"), page.count("ƒ")) == (2, 0, 2, 0)
