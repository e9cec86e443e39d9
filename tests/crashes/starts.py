"""The folders that writers start from. Each function fills an empty one."""

import shutil

from club.ledger.store.ledger import Ledger
from engine import preset
from tests.crashes.findings import run
from tests.crashes.states import LEDGER
from tests.dealing import DATA, FRIDAY, KILL, SAMPLES, lines
from tests.web.serving import start_night

_GRID = "Fridays\nDate,Ann,Ben,Eve\n2026-01-02,8,-8,\n2026-01-09,-3,,3\n2026-01-16,5,-7,2\n"


def nothing(folder):
    pass


def first_release(folder):
    shutil.copyfile(DATA / "v1" / "ledger.db", folder / LEDGER)


def played(folder):
    """An open night, a payment and a misspelt player, with files to bring in and to write over."""
    shutil.copyfile(SAMPLES[1], folder / "sheet.txt")
    shutil.copyfile(DATA / "v2" / "session.json", folder / "export.json")
    (folder / "grid.csv").write_text(_GRID, "utf-8")
    (folder / "hands.txt").write_text(lines(KILL), "utf-8")
    (folder / "old.html").write_text("<p>Last week</p>", "utf-8")
    run(folder, "import", FRIDAY)
    run(folder, "reopen", 1)
    run(folder, "opening", "Benn", "Ann", 50, "--reason", "notebook")
    run(folder, "pay", "Cho", "Ann", 100)


def backed_up(folder):
    """Since the backup, the ledger has grown and its house rules have gone."""
    played(folder)
    rules = folder / "rules" / "house.toml"
    rules.parent.mkdir()
    rules.write_text('based_on = "fujian"\n', "utf-8")
    run(folder, "backup", "copy.db")
    rules.unlink()
    run(folder, "import", "sheet.txt")


def lent(folder):
    """A copy has had a night, a cost and a rename, and each has recorded one payment and struck another."""
    played(folder)
    run(folder, "backup", "lent.db")
    for work in (("import", "export.json"), ("players", "rename", "Dao", "Dee"), ("strike", 2, "--reason", "slip")):
        run(folder, "--db", "lent.db", *work)
    for ledger in (LEDGER, "lent.db"):
        run(folder, "--db", ledger, "pay", "Ben", "Ann", 10, "THB", "--date", "2026-03-07")


def table(folder):
    start_night(Ledger(folder / LEDGER, "Ann"))


def table_with_banker(folder):
    start_night(Ledger(folder / LEDGER, "Ann"), rules=preset("banker"))


def table_with_suits(folder):
    start_night(Ledger(folder / LEDGER, "Ann"), rules=preset("sam-kong"))
