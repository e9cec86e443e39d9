"""In a made-up language, what people read has no English left, and what programs read is unchanged."""

import html
import io
import re
import shlex
import sqlite3
from contextlib import closing

import openpyxl
import pytest

from tests.made_up import made_up_language

NIGHT = """\
title: 夜
date: 2026-03-06
stake: 5
deal 1
甲: AK2 77773 89TJQf
乙: QQ2 KK654 AAA53
note: 注
deal 2 void
甲: 234 56789 TJQKA
乙: QQ2 KK654 AAA53
deal 3
甲: AK2 77773 89TJQf
乙: QQ2 KK654 AAA53
deal 9
甲: +3
丙: -3
adjust: 甲 -2, kitty +1, 丁 +1; 罚
"""
FILES = {
    "夜": NIGHT,
    "异": NIGHT.replace("甲: +3\n丙: -3", "甲: +4\n丙: -4").replace("甲 -2, kitty +1", "甲 -3, kitty +2"),
    "旧": "title: 旧\ndate: 2026-02-06\nstake: 5\n甲: +3\n乙: -3\n",
    "多": "".join(f"deal\n甲{number}: +1\n乙{number}: -1\n" for number in range(13)) + "adjust: 甲1 +1, 乙1 -1; 罚\n",
    "手": "甲: AK2 77773 89TJQf\n乙: QQ3 KK654 AAA52\n",
    "坏": "date: 某\nrules: 某\nstake: 某\ndeal\n甲: AK2\n甲: AK2\n某\ndeal\n甲: +1\n乙: +1\ntitle: 某\n",
    "表": "局,甲,乙,丙,地\n1,6,-6,,东\n2,-1,0,1,东\n合计,5,-6,1,\n",
    "年": "姓名,11/20,11/22\n甲,8.5,-3\n乙,-8.5,3\n",
    "错": "局,甲,乙,丙\n1,6,-5,\n2,某,1.000,1\n3,1.5,0,0\n某,1,-1,0\n",
    "账": "日期,说明,类别,费用,货币,甲,乙\n2026-03-06,酒,食,90,THB,45,-45\n",
    "空": "",
    "破": '{"某": 1,',
    "别": '{"某": 1}',
}
GOOD = """
score 夜
score 多
advise AKQJT98765432
import 旧 --settled
import 夜
import 夜
sessions
reopen 2
sessions
amend 2 1 手 --reason 因
void 2 1 --reason 因 --dry-run
void 2 3 --reason 因
unvoid 2 3 --reason 因
adjust 2 "甲 +1, kitty -1" --reason 因
adjust 2 "甲 -3, kitty +3" --reason 因
reprice 2 3-4 --stake 10 --reason 因
retitle 2 --title 晚 --reason 因
note 2 1 注
dispute 2 1 争
resolve 2 1 和
dispute 2 3 争
audit 2 1 --best --rules fujian
audit 2 2
audit 2 3
find 2 --event kill
find 2 --player 甲
balances
settle
pay 乙 甲 5 --session 2
pay 乙 kitty 9999
settle --session 2
strike 3 --reason 因
opening 戊 甲 5 --reason 因
write-off 戊 甲 5 --reason 因
kitty holder 甲
kitty spend 5 --reason 因
dues 5 --for all --reason 因
prize 甲 1 --reason 因
kitty
cost 甲 100 --reason 酒 --session 2
cost 乙 10 --reason 酒 --for "甲, 乙 2" --date 2026-01-01
pay 乙 甲 1 --method cash --session 1,2
players pay-to
players pay-to 甲 text 码
settle --session 1,2 --codes
export 1,2 --codes
score 表
import 表 --title 旧 --stake 5 --dry-run
import 年 --title 旧 --money none --year 2025 --settled --dry-run
import 账 --dry-run
payments
statement 甲
statement 戊
statement kitty
standings
players rename 戊 己
players merge 己 丁
players unmerge 己
players retire 己
players
verify
backup 备
restore 备
export 2 --review
export 2 -o 出
end 2
"""
REFUSED = """
score 坏
score 空
score 破
score 别
import 异
score 错
score 年
import 表 --stake 5
cost 甲 5 --reason 酒 --for 甲
export 1,2 --format sheet
import 坏
advise 某
export 9
export 某
export 2 -o 出
export 2 -o 出.某
audit 2 99
audit 2 某
audit 2 1 --hands 夜
void 2 2 --reason 因
reprice 2 1 --reason 因
pay 某 甲 5
pay 乙 甲 某
pay 乙 甲 1.000
pay 乙 甲 5 某
players rename kitty 某
standings --from 2026-05-01 --to 2026-01-01
verify --seal 某
verify --seal 0000-0000-0000
backup 备
restore 夜
restore 无
--db 夜 sessions
demo
"""
FOR_PROGRAMS = """
score 夜 --json
advise AKQJT98765432 --json
sessions --json
audit 2 1 --best --json
find 2 --json
balances --json
balances --csv
settle --json
payments --json
statement kitty --json
statement kitty --csv
standings --json
standings --csv
players --json
export 2 --format csv
export 2 --format sheet
export 2 --format json
rules classic
--help
pay --help
"""
# English that a command quotes: notation, a sheet's keyword, a path, and the words of SQLite and the JSON parser.
QUOTED = {
    "advise AKQJT98765432": "plain",
    "import 账 --dry-run": "THB Splitwise",
    "import 年 --title 旧 --money none --year 2025 --settled --dry-run": "none",
    "score 坏": "title",
    "import 坏": "title",
    "--db 夜 sessions": "file is not a database backups",
    "score 破": "Expecting property name enclosed in double quotes",
}
PRESETS = {"classic", "fujian", "zhejiang", "mau", "binh", "western", "sam", "kong", "capsa", "banker", "open", "face"}
# Seals (first, since one may start like a card), cards, Typer's own words, and what is typed as it stands.
NOT_OURS = re.compile(
    r"\w{4}-\w{4}-\w{4}|(?<![A-Za-z])(?:[2-9TJQKA][shdc]?)+f?(?![A-Za-z])|^Usage:.*|^Try '.*|^Error: Invalid value[^:]*"
    r"|club verify --seal|html, (png, )?text, xlsx, csv, sheet, json(, png)?",
    re.MULTILINE,
)


def commands(script):
    return [shlex.split(line) for line in script.strip().splitlines()]


@pytest.fixture
def english_in(tmp_path):
    def find(text):
        text = re.sub(re.escape(str(tmp_path.parent)) + r"\S*", "", text)
        return set(re.findall("[A-Za-z]+", NOT_OURS.sub("", text))) - PRESETS

    return find


@pytest.fixture(scope="module")
def first_play():
    """What the good commands printed, and the bytes of the files that they left, once one test has run them."""
    return {}


@pytest.fixture
def played(club, sheet, monkeypatch, tmp_path, first_play):
    """What each good command printed, in the made-up language. The ledger is left as they made it."""
    monkeypatch.setenv("CLUB_SCORER", "甲")
    for name, data in first_play.get("files", FILES).items():
        sheet(data, name)
    if not first_play:
        with made_up_language():
            first_play["printed"] = [(args, club(*args)) for args in commands(GOOD)]
        first_play["files"] = {file.name: file.read_bytes() for file in tmp_path.iterdir() if file.is_file()}
    return first_play["printed"]


def test_commands_leave_no_english(club, played, english_in):
    with made_up_language():
        refused = [(args, club(*args, code=None)) for args in commands(REFUSED)]
    assert [args for args, ran in refused if ran.code == 0] == []
    for args, ran in played + refused:
        command = " ".join(args)
        assert english_in(ran.out + ran.err) <= set(QUOTED.get(command, "").split()), command


def test_the_faults_of_an_edited_ledger_leave_no_english(club, played, english_in, tmp_path):
    with closing(sqlite3.connect(tmp_path / "club.db")) as db:
        db.executescript(
            "DROP TRIGGER entry_no_update; UPDATE entry SET hash = '0' WHERE position = 2;"
            "UPDATE total SET amount = 7; UPDATE balance SET amount = 7; UPDATE session SET title = '改'"
        )
    with made_up_language():
        ran = club("verify", code=1)
    assert len(ran.out.splitlines()) > 10
    assert english_in(ran.out + ran.err) == set()


def test_the_page_and_the_workbook_leave_no_english(club, played, english_in):
    with made_up_language():
        page = club("export", 2, "--format", "html", "--review").out
        book = openpyxl.load_workbook(io.BytesIO(club("export", 2, "--format", "xlsx").data))
    body = page.partition("<body>")[2]
    shown = [re.sub("<[^>]*>", " ", body), *re.findall('aria-label="(.*?)"', body)]
    cells = [str(cell) for sheet in book for row in sheet.values for cell in row if cell]
    for texts in (map(html.unescape, shown), book.sheetnames + cells):
        text = "\n".join(texts)
        assert re.search("[ⓐ-ⓩ]", text)
        assert english_in(text) == set()


def test_what_programs_read_is_the_same_in_every_language(club, played, tmp_path):
    for args in commands(FOR_PROGRAMS):
        with made_up_language():
            translated = club(*args).data
        assert translated == club(*args).data, args
    with closing(sqlite3.connect(tmp_path / "club.db")) as db:
        assert not re.search("[ⓐ-ⓩ]", "".join(db.iterdump()))


def test_the_log_stays_english(club, sheet, tmp_path):
    with made_up_language():
        ran = club("--db", sheet("not a ledger, but long enough to be read"), "sessions", code=1)
    assert "is damaged" not in ran.err
    assert "is damaged" in (tmp_path / "home" / "club.log").read_text("utf-8")
