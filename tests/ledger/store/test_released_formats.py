"""Files that released versions wrote. Never regenerate one: add a folder for a new format."""

import json
import shutil

import pytest

from club.domain.books import club_form
from club.ledger.chains import club_chain
from club.ledger.store.ledger import Ledger
from tests.dealing import DATA
from tests.money import night, plan


def within(old, new):
    """Later releases may add keys, but change none."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.fixture(params=sorted(DATA.glob("v*")), ids=lambda path: path.name)
def release(request):
    return request.param


def test_a_released_ledger_opens_whole(club, release):
    shutil.copy(release / "ledger.db", "club.db")
    assert "worth amending" not in club("verify").out
    for command, expected in json.loads((release / "outputs.json").read_text("utf-8")).items():
        assert within(expected, club(*command.split()).json), command
    club("adjust", 1, "Ann +1, kitty -1", "--reason", "it can still be added to")
    club("pay", "Ben", "Ann", "1 THB")
    club("backup", "copy.db")
    club("restore", "copy.db")  # which verifies it


def test_every_released_entry_is_found_by_its_kind(release, tmp_path):
    with Ledger(shutil.copy(release / "ledger.db", tmp_path / "old.db")).reading() as db:
        stored = [club_form.decode(body) for (body,) in db.exec_driver_sql("SELECT body FROM club_entry ORDER BY id")]
        for change in {type(entry.change) for entry in stored}:
            found = club_chain.entries_of(db, [change]).values()
            assert list(found) == [entry for entry in stored if type(entry.change) is change]


def test_a_merge_of_the_first_release_counts_when_a_payment_clears_that_player(club):
    shutil.copy(DATA / "v1" / "ledger.db", "club.db")
    club("pay", "Ben", "Ann", "637.50 THB")
    assert "Ben" not in club("settle", "--session", 1).out
    club("players", "unmerge", "Benn")
    club("verify")


def test_the_lines_of_a_released_ledger_stay_while_others_play(club, sheet, release):
    shutil.copy(release / "ledger.db", "club.db")
    before = plan(club)
    club("import", sheet(night(20, Xia=5, Yun=-5)))
    club("end", "last"), club("dues", "1 THB", "--for", "Xia", "--reason", "March")
    assert [line for line in plan(club) if "Xia" not in line] == before


@pytest.mark.parametrize("name", ["session.json", "session.txt"])
def test_a_released_export_imports_whole(club, release, name):
    club("import", release / name)
    old, new = json.loads((release / "session.json").read_text("utf-8")), club("export", 1, "--format", "json").json
    kept = ["id", "totals", "kitty", *(["seal", "history", "deals"] if name.endswith("json") else [])]
    assert within({key: old[key] for key in kept}, new)
    assert sorted(map(str, old["money"])) == sorted(map(str, new["money"]))
    club("verify")
