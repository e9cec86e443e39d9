"""A chat's stamps give its nights, and what is no hand in it is passed over or refused."""

from datetime import date
from pathlib import Path

import pytest

from club.domain.importing.date_lists import Order
from club.formats.grids.options import GridOptions
from club.formats.reading import read_deal, read_file
from club.formats.sheets.reader import Options
from engine import Refusal
from tests.dealing import DATA
from tests.evening.scorer import Scorer
from tests.formats.sheets.test_chats import books
from tests.tui.driving import Paste

INPUTS = DATA / "inputs"
OPTIONS = Options(date(2026, 12, 1))
ANN, BEN = "KJT A9754 33222", "QJT K7654 AQ764f"
KILL = {"Ann": 15, "Ben": -15}
LATE = [
    "[13/03/2026, 21:02:11] {}: ",
    "[21:02, 3/13/2026] {}: ",
    "[13.3.2026 klo 21.02.11] {}: ",
    "13.3.2026 klo 21.02 - {}: ",
    "13/03/2026 à 21h02 - {}: ",
    "13/3/2026, 9:02 p. m. - {}: ",
    "13/03/2026 a las 21:02 - {}: ",
    "13/03/2026, 9:02 da noite - {}: ",
    "13-03-2026 21:02 - {}: ",
    "2026-03-13T21:02:11 {}: ",
    "2026. 3. 13. 오후 9:02, {} : ",
    "[2026年3月13日 下午3:02] {}: ",
    "[Fri, 13 Mar 2026 21:02] {}: ",
    "Mar 13, 2026 at 3:02 PM - {}: ",
    "Fri 13/03/2026 21:02 {}: ",
    "(13/03/2569 21.02 น.) {}: ",
    "13/03/2026 - {}: ",
    "１３／０３／２０２６, 21:02 - {}: ",
    "13/03/2026 {}: ",
    "[13/03/2026 21:02] {} ",
    "{} 2026/03/13 21:02\n",
    "{}, [13.03.2026 21:02]\n",
    "{} — 3/13/2026 9:02 PM\n",
]
PAST_MIDNIGHT = [
    "14/03/2026, 05:59 - {}: ",
    "[3/14/2026, 12:10:00 AM] {}: ",
    "[2026/3/14 凌晨1:10:00] {}: ",
    "[2026/3/14 晚上12:10:00] {}: ",
    "{} 2026/03/14 00:10\n",
]


@pytest.fixture
def nights(sheet):
    def read(text, **given):
        found = read_file(text if isinstance(text, Path) else sheet(text), OPTIONS, GridOptions(**given))
        assert all(night.file.dated for night in found.nights)
        return {
            str(night.file.session.head.day): [dict(deal.water) for deal in night.file.session.deals]
            for night in found.nights
        }

    return read


def chat(stamp, ann=ANN, ben=BEN):
    return f"{stamp.format('Ann')}{ann}\n{stamp.format('Ben')}{ben}\n"


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("finnish-stamp", {"2026-03-06": [KILL]}),
        ("french-stamp", {"2026-03-13": [KILL]}),
        ("sticker", {"2026-03-13": [KILL]}),
        ("thai-heading", {"2026-03-13": [{"แอน": 15, "เบน": -15}]}),
        ("wechat", {"2026-03-13": [{"阿明": 15, "小华": -15}]}),
        ("two-weeks", {"2026-03-13": [{"Ann": 6, "Ben": -6}], "2026-03-20": [{"Cho": 3, "Dao": -3}]}),
    ],
)
def test_the_sample_chats(nights, name, right):
    assert nights(INPUTS / f"chat-{name}.txt") == right


@pytest.mark.parametrize(
    ("name", "error"),
    [("photo-for-a-hand", ":4:26: Cho sent only a picture"), ("typo", ":2:36: Ben: the back has 4 cards and needs 5")],
)
def test_the_sample_chats_that_are_refused(club, name, error):
    told = club("score", INPUTS / f"chat-{name}.txt", code=1).err
    assert error in told
    assert "header" not in told


@pytest.mark.parametrize("stamp", [*LATE, *PAST_MIDNIGHT])
def test_any_stamp_gives_the_night_and_is_no_part_of_a_name(nights, stamp):
    assert nights(chat(stamp)) == {"2026-03-13": [KILL]}
    assert nights(chat(stamp, "+15", "-15")) == {"2026-03-13": [KILL]}


def test_any_stamp_is_pasted_at_the_table(ledger):
    table = Scorer(ledger, ["Ben", "Ann"], False)
    for stamp in LATE:
        assert books(table, Paste(chat(stamp))) == KILL, stamp


@pytest.mark.parametrize("stamp", [*LATE, "21:02\t{}\t"])
def test_a_slip_gets_a_chats_error(nights, stamp):
    with pytest.raises(Refusal, match=r"^\S+ Ben: the back has 4 cards[^\n]*$"):
        nights(chat(stamp, ben="QJT, K7654, AQ76"))


def test_a_sheet_whose_last_line_lacks_its_colon_gets_a_sheets_error(nights):
    with pytest.raises(Refusal, match=":3:1: this line has no colon"):
        nights("deal\nAnn: KJT, A9754, 33222\nBen QJT, K7654, AQ764f\n")


def test_lines_days_and_midnight(nights):
    text = (
        "Fri, 13/03/2026\n23:59\tAm\t+1\nSat, 14/03/2026\n00:01\tBen\t-1\n"
        "09:00\tAm\t+2\n23:59\tBen\t-1\n00:01\tCho\t-1\n"
    )
    assert nights(text) == {"2026-03-13": [{"Am": 1, "Ben": -1}], "2026-03-14": [{"Am": 2, "Ben": -1, "Cho": -1}]}


def test_a_deal_through_dawn_stays_whole(nights):
    text = f"14/03/2026, 05:59 - Ann: {ANN}\n14/03/2026, 06:00 - Ben: {BEN}\ndeal\n{chat('14/03/2026, 06:10 - {}: ')}"
    assert nights(text) == {"2026-03-13": [KILL], "2026-03-14": [KILL]}


def test_the_title_and_terms_carry_on_and_each_night_is_imported_once(club, sheet):
    deals = (f"deal\n{chat(day + '/03/2026, 21:02 - {}: ')}" for day in ("06", "06", "13"))
    file = sheet("title: Shop\nstake: 2 THB\n" + "".join(deals))
    found = club("score", file, "--json").json
    assert [(night["date"], night["title"], night["money"][0]["amount"]) for night in found["nights"]] == [
        ("2026-03-06", "Shop", 6000),
        ("2026-03-13", "Shop", 3000),
    ]
    assert club("import", file).out.count("added as session") == 2
    assert club("import", file).out.count("nothing added") == 2


def test_dates_in_doubt_are_refused_until_they_are_settled(nights, sheet):
    text = chat("03/04/2026, 21:02 - {}: ")
    with pytest.raises(Refusal, match=r":1:1: 03/04/2026 is ambiguous; pass --dates .* date: line"):
        nights(text)
    assert nights(text, order=Order.MDY) == {"2026-03-04": [KILL]}
    assert nights("date: 2026-05-01\n" + text) == {"2026-05-01": [KILL]}
    assert list(nights(text + chat("17/04/2026, 21:02 - {}: "))) == ["2026-04-03", "2026-04-17"]
    assert read_deal(sheet(text), OPTIONS).players == ("Ann", "Ben")


def test_dates_without_a_year_need_one(nights):
    with pytest.raises(Refusal, match="--year"):
        nights(chat("[13/03, 21:02] {}: "))
    assert nights(chat("[13/03, 21:02] {}: "), year=2025) == {"2025-03-13": [KILL]}


def test_a_night_in_two_places_is_refused(nights):
    with pytest.raises(Refusal, match=":5:1: this goes back"):
        nights("".join(chat(day + "/03/2026, 21:02 - {}: ") for day in ("13", "20", "13")))


WAYS = ["13/03/2026, 21:02 - {}: ", "21:02\t{}\t", "21:02 {} ", "{} 2026/03/13 21:02\n"]


@pytest.mark.parametrize("stamp", WAYS)
@pytest.mark.parametrize(
    "aside", ["[Sticker]", "Stickers", "[动画表情]", "\u200esticker omitted", "This message was deleted", "[สติกเกอร์]"]
)
def test_stickers_and_deleted_messages_are_passed_over(nights, stamp, aside):
    assert nights(f"2026/03/13(Fri)\n{stamp.format('Cho')}{aside}\n{chat(stamp)}") == {"2026-03-13": [KILL]}


@pytest.mark.parametrize("stamp", WAYS)
@pytest.mark.parametrize(
    "picture",
    ["<Media omitted>", "<Médias omis>", "[图片]", "Photos", "\u200eimage omitted", "IMG-1.jpg (file attached)"],
)
def test_a_picture_is_passed_over_only_from_someone_with_a_hand(nights, stamp, picture):
    day, sent = "2026/03/13(Fri)\n", f"{stamp}{picture}\n"
    assert nights(day + sent.format("Ben") + chat(stamp)) == {"2026-03-13": [KILL]}
    for text in (sent.format("Cho") + chat(stamp), chat(stamp) + sent.format("Cho")):
        with pytest.raises(Refusal, match=r"^\S+ Cho sent only a picture[^\n]*$"):
            nights(day + text)


def test_a_picture_on_a_day_without_play_makes_no_night(sheet):
    found = read_file(sheet(chat(WAYS[0]) + "15/03/2026, 12:00 - Cho: <Media omitted>\n"), OPTIONS)
    assert len(found.nights) == 1
    assert ":3:1: warning: this picture is left out" in found.warnings[0]


def test_a_title_that_ends_in_a_time_is_still_the_title(sheet):
    found = read_file(sheet("Friday 13/03/2026 21:00\nAnn: +1\nBen: -1\n"), OPTIONS)
    assert found.only_session.head.title == "Friday 13/03/2026 21:00"
