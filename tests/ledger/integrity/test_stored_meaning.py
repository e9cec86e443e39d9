"""What is stored decides every answer, and `verify` vouches for all of it."""

import sqlite3
from pathlib import Path

import pytest
from sqlmodel import SQLModel

from club.domain.books.club_entries import Kind
from club.domain.sessions.entries import Terms, score_deal
from club.ledger.chains import previews
from club.ledger.integrity.verify import verify
from club.ledger.money import books, payments
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import Refusal, preset
from tests.dealing import FOUR, KILL, SWEEP, lines
from tests.depth import depth
from tests.ledger.editing import drop_triggers, sql
from tests.money import night

COLUMNS = [(table.name, column.name) for table in SQLModel.metadata.sorted_tables for column in table.columns]
NIGHT = f"title: Friday\ndate: 2026-03-06\nstake: 5 THB\ndeal\n{lines(KILL)}deal\n{lines(SWEEP)}"
QUESTIONS = [
    *("sessions", "balances", "settle", "payments", "players", "standings", "statement Ben", "statement Eve"),
    *("settle --session 1", "settle --session 2", "audit 1 1", "audit 1 2"),
]


@pytest.fixture
def full_ledger(club, sheet, built_once):
    """A void deal, a repriced session, a half-paid plan, a struck payment, a merge and a rename."""
    first = sheet(NIGHT)

    def build():
        club("import", first, sheet(night(7, "1 USD", Ann=2, Benn=-1, Eve=-1), "b.txt"))
        club("void", 1, 2, "--reason", "misdeal")
        club("reprice", 2, "all", "--stake", "1 THB", "--rules", "fujian", "--reason", "slip")
        club("pay", "Ben", "Ann", 7)
        club("pay", "Cho", "Ann", 3)
        club("strike", 2, "--reason", "twice")
        club("players", "merge", "Benn", "Ben")
        club("players", "rename", "Dao", "Dee")
        club("reopen", 2)
        drop_triggers("club.db")

    return built_once(build)


def answers(club):
    ledger = Ledger(Path("club.db"))
    return [
        *(club(*question.split(), "--json").out for question in QUESTIONS),
        *(club("export", session).out for session in (1, 2)),
        [sessions.by_number(ledger, number) for number in (1, 2)],
        club("import", "night.txt").out,
        club("pay", "kitty", "Dee", 1, "--dry-run").out,
    ]


def other_values(value, column):
    """Near misses, a neighbour's value, and junk."""
    near = [value + 1, 0, value + 1000] if isinstance(value, int) else [f"{value} ", str(value).replace("-", ""), "", 2]
    return [other for other in (*near, *[v for v in column if v != value][-1:], b"\xff") if other != value]


def passes_verify(ledger):
    try:
        return not verify(ledger).faults
    except Refusal:
        return False


@pytest.mark.parametrize(("table", "column"), COLUMNS)
def test_an_edit_to_any_column_fails_verify_or_changes_no_answer(club, full_ledger, ledger, table, column):
    rows = sql(ledger.path, f"SELECT rowid, {column} FROM {table}")
    assert rows and passes_verify(ledger)
    unnoticed = {}
    for rowid, value in depth(rows[:: max(len(rows) - 1, 1)], rows if len(rows) < 20 else rows[::5]):
        for other in other_values(value, [value for _, value in rows]):
            ledger.path.write_bytes(full_ledger)
            try:
                sql(ledger.path, f"UPDATE {table} SET {column} = ? WHERE rowid = ?", other, rowid)
            except sqlite3.IntegrityError:
                continue
            if passes_verify(ledger):
                unnoticed[rowid, value, other] = answers(club)
    if unnoticed:
        ledger.path.write_bytes(full_ledger)
        before = answers(club)
        assert [edit for edit, after in unnoticed.items() if after != before] == []


def test_an_edited_id_is_named_and_brings_no_void_deal_back(club, full_ledger):
    sql("club.db", "UPDATE entry SET id = 999 WHERE session = 1 AND position = 3")
    assert club("audit", 1, 2, "--json").json["void"]
    assert "an entry's id was edited" in club("verify", code=1).out


def test_a_write_from_a_preview_is_refused_after_any_other_write(club, full_ledger, ledger):
    typed = payments.TypedPayment("Ben", "Ann", "1", "THB")
    for command in (["pay", "Ben", "Ann", 1], ["void", 1, 1, "--reason", "x"], ["players", "retire", "Ben"]):
        seen = previews.fingerprint(ledger)
        club(*command)
        before = books.balances(ledger)
        with pytest.raises(previews.Stale), previews.as_previewed(ledger, seen):
            payments.enter(ledger, Kind.PAYMENT, typed, "")
        assert books.balances(ledger) == before


def test_a_session_is_its_id_and_not_its_number(club, sheet, ledger):
    terms = Terms(preset("classic"), None)
    mine = sessions.start(ledger, FOUR, "Mine", terms)
    club("--db", "other.db", "import", sheet(NIGHT))
    club("restore", "other.db")
    for write in (
        lambda: sessions.book(ledger, mine, score_deal(dict(zip(FOUR, KILL, strict=True)), terms)),
        lambda: sessions.arrange(ledger, mine, mine.seating),
        lambda: sessions.close(ledger, mine.id),
    ):
        with pytest.raises(sessions.Gone):
            write()
