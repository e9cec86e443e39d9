"""The pictures for the chat. They need fonts for Latin, Thai and Chinese."""

import io
import shutil
from xml.etree import ElementTree

import pytest
from PIL import Image

from club.formats.pictures.chart import chart
from club.formats.pictures.drawing import draw
from club.formats.pictures.lettering import Lettering, without_emoji
from club.language import LANGUAGES
from club.ledger import summaries
from club.ledger.money import payees
from tests.dealing import ROOT
from tests.depth import IS_DEEP, depth
from tests.money import night
from tests.scanning import scanned

LONG = ["W" * 40, "สมศักดิ์ ศรีสวัสดิ์วงศ์ไพบูลย์กิจเจริญ", "王小明" * 13, "Nguyễn Thị Phương Thảo"]
TWELVE = [*LONG, "Ann 🦊", "Ben", "Cho", "Dao", "Eve", "Fay", "Gus", "Hoa"]


def as_a_chat_sends(path):
    picture, sent = Image.open(path).convert("RGB"), io.BytesIO()
    picture.thumbnail((1280, 1280), Image.Resampling.BILINEAR)
    picture.save(sent, "JPEG", quality=60)
    return Image.open(sent)


def has_clear_margins(path):
    """Whether nothing bright was drawn beside the panels."""
    picture = Image.open(path).convert("L")
    sides = (picture.crop((x, 12, x + 50, picture.height)) for x in (0, 1030))
    return picture.width == 1080 and all(side.getextrema()[1] < 100 for side in sides)


def words_of(svg):
    return "".join(ElementTree.fromstring(f"<g>{svg}</g>").itertext())


@pytest.mark.parametrize(
    ("count", "stake", "way"),
    [(4, "5 THB", ("promptpay", "0812345678")), (12, "50000 VND", ("vietqr", "970416:123456789"))],
)
def test_every_code_scans_after_a_chat_app_has_shrunk_it(club, ledger, sheet, tmp_path, count, stake, way):
    names = TWELVE[:count]
    for table in range(count // 4):
        won = dict(zip(names[4 * table :], (60 + 3 * table, -10 - table, -20 - table, -30 - table), strict=False))
        club("import", sheet(night(1, stake, **won)))
    for name in names[8::4]:
        club("opening", names[0], name, 9000000, "--reason", "notebook")
    for name in names:
        club("players", "pay-to", name, *way)
    club("export", "tonight", "--codes", "-o", tmp_path / "codes.png")
    due = payees.codes(ledger, summaries.summary(ledger, *range(1, count // 4 + 1)).money).values()
    assert len(due) >= count * 3 // 4
    assert sorted(scanned(as_a_chat_sends(tmp_path / "codes.png"))) == sorted(code.payload for code in due)
    assert has_clear_margins(tmp_path / "codes.png")
    if IS_DEEP or count == len(TWELVE):  # twelve have all the long names
        club("export", "tonight", "-o", tmp_path / "night.png")
        assert has_clear_margins(tmp_path / "night.png")


@pytest.mark.parametrize("language", depth(["th"], list(LANGUAGES)))
def test_each_command_draws_its_picture(club, tmp_path, language):
    club("import", ROOT / "sample_sessions" / "3-friday.txt")
    for command in (("audit", 1, 7, "--duel", "ben, Ann"), ("statement", "Ben"), ("standings",)):
        club("--lang", language, *command, "-o", tmp_path / f"{command[0]}.png")
        assert has_clear_margins(tmp_path / f"{command[0]}.png")
    assert "Ann, Ben" in club("audit", 1, 7, "--duel", "Ann, Zed", "-o", tmp_path / "x.png", code=1).err
    assert ".png" in club("standings", "-o", tmp_path / "x.csv", code=2).err
    assert "--luck" in club("standings", "--luck", "-o", tmp_path / "x.png", code=2).err


def test_without_a_font_it_says_which_to_install(club, sheet, tmp_path, monkeypatch):
    club("import", sheet(night(1, Ann=1, สมชาย=-1)))
    pen = Lettering()
    pen.width("Ann", 1), pen.width("Ann", 1, "bold")
    (fonts := tmp_path / "fonts").mkdir()
    for file in pen.files:
        shutil.copy(file, fonts)
    monkeypatch.setenv("CLUB_FONTS", str(fonts))
    assert "install Noto Sans Thai" in club("export", 1, "-o", tmp_path / "x.png", code=1).err
    assert not (tmp_path / "x.png").exists()


def test_a_name_stays_text():
    name = "</text><image/>&{{7}}"
    svg = draw("season", title=name, days="", standings=[], details=[], notes=[], chart=None).svg
    assert "<image" not in svg and name in words_of(svg)


def test_a_long_name_keeps_its_ends_and_a_figure_every_digit():
    pen = Lettering()
    cut = words_of(pen.line("Ann " + "W" * 34 + " 2", 0, 0, 30, 300))
    assert cut.startswith("Ann") and cut.endswith("2") and pen.width(cut, 30) <= 300
    assert words_of(pen.line("-123,456,789 VND", 0, 0, 40, 100, "figure")) == "−123,456,789 VND"
    for name in LONG:
        lines = pen.wrapped(name, 32, 280)
        assert "".join(lines).replace(" ", "") == name.replace(" ", "")
        assert max(pen.width(line, 32) for line in lines) <= 280


def test_an_emoji_is_spelt_in_a_name_and_left_out_of_a_title():
    assert words_of(Lettering().line("Ann 🦊\ufe0f", 0, 0, 30, 900)) == "Ann (fox face)"
    assert (without_emoji("Friday 🍺 night"), without_emoji("🍺")) == ("Friday night", "🍺")


def test_no_two_players_share_a_line_or_the_place_of_a_label():
    curves = chart({str(player): [0, player, 5] for player in range(30)}).curves
    assert len({(curve.colour, curve.dashes) for curve in curves}) == len({curve.label for curve in curves}) == 30


def test_a_cup_of_twelve_fits_a_chat_and_is_named_once(club, ledger, sheet, tmp_path):
    won = dict(zip(TWELVE[4:] + list("WXYZ"), [11, *[-1] * 11], strict=True))
    club("import", sheet("title: Cup, round 1\ncompetition: Cup\n" + night(1, **won)))
    club("dues", 100, "--for", "all", "--reason", "March")
    club("export", 1, "-o", tmp_path / "cup.png")
    assert Image.open(tmp_path / "cup.png").height < 3.5 * 1080
    assert "Competition" not in [section.heading for section in summaries.summary(ledger, 1).sections]


@pytest.mark.parametrize(("costs", "plays"), [(1, 1), (6, 3)], ids=["a table", "too many columns"])
def test_bills_show_every_term_and_stay_in_their_panel(club, ledger, sheet, tmp_path, costs, plays):
    club("import", sheet(night(1, Ann=2, Ben=-1, Cho=-1)))
    for cost in range(costs):
        club("cost", "Ann", 90 + cost, "--reason", f"a long name for {cost} beers", "--for", "Ben", "--session", 1)
    nothing = {"codes": {}, "advice": [], "left_out": "", "chart": None, "moment": None, "places": [], "disputes": ""}
    svg = draw("night", summary=summaries.summary(ledger, 1), shown=["bills"], **nothing).svg
    words = [it.text for it in ElementTree.fromstring(svg).iter()]
    assert words.count("play") == plays
    assert all({f"+{90 + cost}", f"−{90 + cost}"} <= set(words) for cost in range(costs))
    club("export", 1, "-o", tmp_path / "night.png")
    assert has_clear_margins(tmp_path / "night.png")
