"""Hands from chats and lists read the same in a sheet, pasted at the table, and typed there key by key."""

from datetime import date

import pytest

from club.evening.keyboard.outcomes import Command
from club.formats.sheets.reader import Options, read_sheet
from club.formats.sheets.writer import write_sheet
from engine import Refusal, preset
from tests.dealing import DATA
from tests.evening.scorer import Scorer
from tests.tui.driving import Paste

SAMPLES = DATA / "chats"
ANN, BEN = "AK7 88442 AQJ93f", "KQ5 99TT6 77766"
STAMPS = [
    "\u200e[3/6/26, 9:02:11\u202fPM] ~\u202f{}: ",
    "[21:02, 06/03/2026] {}: ",
    "[2026/3/6 下午9:02:11] {}: ",
    "[6/3/69 21.02.11] {}: ",
    "06/03/2026, 21:02 - {}: ",
    "3/6/26, 9:02 p.m. - {}: ",
    "21:02, 06/03/2026 - {}: ",
    "21:02 {} ",
    "21:02\t{}\t",
    "下午09:02\t{}\t",
]
CHATS = [
    *(path.read_text("utf-8") for path in sorted(SAMPLES.glob("hand-*")) if "foul" not in path.name),
    (SAMPLES / "chat-whatsapp.txt").read_text("utf-8"),
    *(f"{stamp.format('Ann')}{ANN}\n{stamp.format('Ben')}{BEN}\n" for stamp in STAMPS),
    f"[06/03/2026, 21:02:11] Cho: Ann: {ANN} \u200e<This message was edited>\nBen: {BEN}\n",
    f"[LINE] Chat history in Friday\nSaved on: 2026/03/06 23:10\n\n2026/03/06(Fri)\n"
    f'21:02\tAnn\t"AK7\n88442\nAQJ93f"\n21:03\tBen\t{BEN}\n',
    f"2026.03.06 Friday\n21:02 Ann 头道：AK7；中道：88442；尾道：AQJ93同花\n21:03 Ben {BEN}\n",
    f"06/03/2026, 21:00 - Messages are end-to-end encrypted.\n06/03/2026, 21:02 - Ann: {ANN}\n"
    f"06/03/2026, 21:02 - Ann: <Media omitted>\n06/03/2026, 21:03 - Ben: {BEN}\n",
    f"Ben:\n{BEN}\nAnn:\nBack: AQJ93f\nFront: AK7\nMiddle: 88442\n",
    f"Ann:\nFront:\nAK7\nMiddle:\n88442\nBack:\nAQJ93f\nBen: {BEN}\n",
    f"Ann: กองหน้า: AK7 กองกลาง: 8โพดำ 8ข้าวหลามตัด 4ดอกจิก 4โพแดง 2โพดำ กองหลัง: AQJ93สี\nBen: {BEN}\n",
    f"1) Ann: {ANN}\n2) Ben: {BEN}\n",
    f"1、Ann：{ANN}\n2、Ben：{BEN}\n",
]


def books(scorer, keys):
    """Returns the water of the one deal that these keys and Enter book."""
    number = scorer.table.session.head.last_deal + 1
    scorer(keys)("\n")
    assert scorer.table.session.head.last_deal == number, (keys, scorer.texts, scorer.keyboard.complaint)
    return scorer.table.recent[-1].water


def read(text):
    return read_sheet(text, "chat", SAMPLES, Options(date(2026, 3, 6), needs_dates=False)).session


def water(text):
    return [{name: n for name, n in record.water.items() if n} for record in read(text).deals]


@pytest.mark.parametrize("text", CHATS)
def test_in_a_sheet(text):
    assert water(text) == [{"Ann": -1, "Ben": 1}]
    assert all(line.isascii() and "Front" not in line for line in read(text).played[0].lines.values())


WITHOUT_NAMES = [
    f"Aโพดำ Kข้าวหลามตัด 7โพแดง / 88442 / AQJ93 ฟลัช\n{BEN}\n",
    f"โพดำA ข้าวหลามตัดK โพแดง7 / 88442 / AQJ93f\n{BEN}\n",
    f"Front: AK7 Middle: 88442 Back: AQJ93f\n{BEN}\n",
    "AK7\n88442\nAQJ93f\nKQ5\n99TT6\n77766\n",
    f"1. {ANN}\n2. {BEN}\n",
]


@pytest.mark.parametrize("arrives", [Paste, str])
def test_at_the_table(ledger, arrives):
    table = Scorer(ledger, ["Ann", "Ben"], False)
    for text in (*CHATS, *WITHOUT_NAMES):
        assert books(table, arrives(text)) == {"Ann": -1, "Ben": 1}, text


def test_a_word_for_escape_ends_a_half_typed_hand(ledger):
    assert Scorer(ledger, ["Ann", "Ben"], False)("AK7 88หนี\n").texts == ["escape", ""]


def test_a_command_after_two_cards_that_look_like_an_hour_leaves_them(ledger):
    table = Scorer(ledger, ["Ann", "Ben"], False)("22:audit\n")
    assert (table.orders, table.texts) == ([Command("audit")], ["22", ""])


def test_the_other_samples():
    assert water((SAMPLES / "hand-zh-foul.txt").read_text("utf-8")) == [{"Ann": -15, "Ben": 15}]
    listed = (SAMPLES / "chat-numbered-list.txt").read_text("utf-8")
    assert water(listed) == [{"Ann": 6, "Ben": -6}, {"Ben": 4, "Ann": -4}]
    with pytest.raises(Refusal, match=r"chat:1:8: 元 .*CNY or TWD"):
        read((SAMPLES / "stake-yuan.txt").read_text("utf-8"))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("id: 8f14e45f-ceea-4e7a-9a1b-123456789abc\n1. Ann: +1\n2. Ben: -1", ["1. Ann", "2. Ben"]),
        ("1. Ann: +1\n2. Ann: -1", ["1. Ann", "2. Ann"]),
        ("1. Ann: +1\nBen: -1", ["1. Ann", "Ben"]),
        (f"1:10 J Q / 88442 / AQJ93f\n2: {BEN}", ["1", "2"]),
        ("Ann:\nBack:\nTop: escape", ["Ann", "Back", "Top"]),
        (f"21:02 Big Ann {ANN}\n21:03 Ben Jack {BEN}", ["Big Ann", "Ben Jack"]),
    ],
)
def test_names_that_look_like_something_else(text, names):
    assert list(read(text).played[0].lines) == names


@pytest.mark.parametrize("title", ["21:00 Friday", "21:00 Late game", "06/03/2026 21:00 - Friday", "Fri 06/03/2026"])
def test_a_title_with_a_time_is_still_the_title(title):
    assert read(f"{title}\ndeal\nAnn: +1\nBen: -1").head.title == title


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (f"Ann:\nAK7\n  88Z42\nAQJ93f\nBen: {BEN}", "chat:3:5: Ann: 'Z' is not a card"),
        (f"Ann:\nFront:\nAKZ\nMiddle:\n88442\nBack:\nAQJ93f\nBen: {BEN}", "chat:3:3: Ann: 'Z'"),
        (f"[21:02] Ann: AK7 88Z42 AQJ93f\n[21:02] Ben: {BEN}", "chat:1:20: Ann: 'Z'"),
        (f"21:02 Ann {ANN}\n21:03 Ben {BEN}\n21:04 Cho good game", "chat:3:11: Cho: 'good' is not a card"),
    ],
)
def test_an_error_points_at_what_was_typed(text, error):
    with pytest.raises(Refusal, match=error):
        read(text)


@pytest.mark.parametrize(
    "name", ["[10.30] Ann", "1/2 10.30 - Ann", "10.30 น. Ann", "[LINE] Ann", "Saved on", "1. Ann", "Front", "21"]
)
def test_an_export_is_read_as_it_stands(name):
    text = (
        "title: [10:30] Ann: +6\ndate: 2026-03-06\nid: 8f14e45f-ceea-4e7a-9a1b-123456789abc\nrules: classic\n"
        f"\ndeal 1\n{name}: +6\n2. Ben: -6\nnote: [10:30] Cho: +6\n"
        f"\ndeal 2\n{name}: AK7 / 88442 / AQJ93f\n2. Ben: KQ5 / 99TT6 / 77766\n"
        f"\ndeal 3\n{name}:\n2. Ben: escape\n"
    )
    assert [list(deal.lines) for deal in read(text).played] == [[name, "2. Ben"]] * 3
    assert write_sheet(read(text)) == text


@pytest.mark.parametrize(
    ("deals", "players"),
    [
        (["1. Ann: +6\n2. Ben: -6", "1. Ann: +6\nCho: -6"], {"Ann", "Ben", "Cho"}),
        (["Cho: -6\n1. Ann: +6", "1. Ben: -6\nnote: late\n2. Ann: +6"], {"Ann", "Ben", "Cho"}),
        (["1. Ann: +6\n2. Ben: -6", "1. Ann: +6\n2. Ann: -6"], {"1. Ann", "2. Ann", "2. Ben"}),
        (["Ann: 0\n1. Ann: +6\n2. Ben: -6"], {"Ann", "1. Ann", "2. Ben"}),
    ],
)
def test_numbers_go_or_stay_in_the_whole_sheet(deals, players):
    assert set(read("".join(f"deal\n{deal}\n" for deal in deals)).players) == players


@pytest.mark.parametrize("under", ["date: 2026-03-06", "stake: 5", "deal"])
def test_one_message_above_the_header_is_a_title_and_two_are_a_deal(under):
    title = "6/3/2026, 21:00 - Ann: +6"
    assert read(f"{title}\n{under}\nAnn: +1\nBen: -1").head.title == title
    assert water(f"{title}\n6/3/2026, 21:00 - Ben: -6\ndeal\nAnn: +1\nBen: -1")[0] == {"Ann": 6, "Ben": -6}


BETS = ["下注3", "下注 ３", "cược 3", "CUOC 3", "เดิมพัน 3", "เดิมพัน ๓"]


@pytest.mark.parametrize("bet", BETS)
def test_a_bet_in_other_languages(bet):
    for line in (f"{ANN} {bet}", f"{bet} {ANN}"):
        assert water(f"rules: banker\nAnn: {line}\nBen: {BEN} bank") == [{"Ann": -3, "Ben": 3}]


def test_a_bet_in_other_languages_at_the_table(ledger):
    table = Scorer(ledger, ["Ann", "Ben"], False, preset("banker"))
    for bet in BETS:
        assert books(table, f"{ANN} {bet}\n{BEN} bank\n") == {"Ann": -3, "Ben": 3}
        table(bet.replace("3", "2").replace("３", "2").replace("๓", "2") + "\n")
        assert books(table, f"{ANN}\n{BEN}\n") == {"Ann": -2, "Ben": 2}
