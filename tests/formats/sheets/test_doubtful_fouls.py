"""A hand-written foul that one `f` would cure is pointed out."""

from datetime import date

import pytest

from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from tests.dealing import DATA, SAMPLES

FORGOTTEN = (DATA / "inputs" / "forgotten-flush.txt").read_text("utf-8")


def doubts(path):
    return [doubt for night in read_file(path, Options(date.today())).nights for doubt in night.file.doubtful_fouls]


def test_score_warns_and_each_cure_works(club, sheet):
    ran = club("score", sheet(FORGOTTEN), "--json")
    assert "night.txt:5:20: Dao fouls, unless the back is a flush" in ran.err
    confirmed = club("score", sheet(FORGOTTEN.replace("QT9 AA865 Q9652", "foul")), "--json")
    assert (confirmed.json["totals"], confirmed.err) == (ran.json["totals"], "")
    mended = club("score", sheet(FORGOTTEN.replace("Q9652", "Q9652f")), "--json")
    assert (mended.json["totals"]["Dao"], mended.err) == (-3, "")


@pytest.mark.parametrize(
    ("hand", "row"),
    [
        ("QQ2 K9754 33388", "middle"),
        ("Q32 AK975f K9754f", "front"),  # three flushes are a special
        ("QQ2 K9754 33488", None),  # the middle would then beat the back
        ("Q32 AA975 KK754", None),
        ("Q32 AA975 Ks9s7s5s4h", None),
        ("Q32 J9754 K8754", None),
    ],
)
def test_only_a_foul_that_one_f_would_cure(sheet, hand, row):
    found = doubts(sheet(f"Ann: {hand}\nBen: foul\n"))
    assert [f"Ann fouls, unless the {row} is" in doubt for doubt in found] == [True] * bool(row)


@pytest.mark.parametrize("above", ["id: 8f14e45f-ceea-4e7a-9a1b-123456789abc\n", "deal void\n"])
def test_exports_and_void_deals_are_not_asked_about(sheet, above):
    assert doubts(sheet(above + FORGOTTEN.partition("\n")[2])) == []


@pytest.mark.parametrize("sample", SAMPLES)
def test_the_samples_have_none(sample):
    assert doubts(sample) == []
