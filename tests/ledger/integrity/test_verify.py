"""What `club verify` says of an edited ledger, of another engine's score, and of a seal."""

import sqlite3
from dataclasses import replace

import pytest

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms, score_deal
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, FRIDAY, KILL
from tests.ledger.editing import drop_triggers, sql

TERMS = Terms(preset("classic"), Stake(500, "THB"))
DEAL = score_deal(dict(zip(FOUR, KILL, strict=True)), TERMS)


@pytest.fixture
def friday(club, built_once):
    def build():
        club("import", FRIDAY)
        club("pay", "Ben", "Ann", 7)
        with pytest.raises(sqlite3.IntegrityError, match="only grows"):
            sql("club.db", "DELETE FROM entry")
        drop_triggers("club.db")
        club("verify")

    built_once(build)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ("UPDATE entry SET body = replace(body, 'QQ5 / JJJ77', 'QQ7 / JJJ57')", "(deal 14) does not match its hash"),
        ("""UPDATE entry SET body = replace(body, '"Ann",1,', '"Ann",2,') WHERE deal = 3""", "deal 3 was booked as"),
        ("UPDATE entry SET body = replace(body, 'misdeal fine', 'gift')", "does not match its hash"),
        ("UPDATE entry SET body = 'junk' WHERE deal = 2", "cannot be read"),
        ("UPDATE entry SET deal = 1 WHERE deal = 2", "filed under the wrong deal"),
        ("DELETE FROM entry WHERE deal = 16", "should end at entry"),
        ("DELETE FROM entry WHERE deal = 5", "the one before it was removed"),
        ("UPDATE total SET amount = 0 WHERE name = 'Ben' AND unit = 'water'", "Ben's stored water is 0, not -59"),
        ("UPDATE balance SET amount = amount + 100 WHERE player = 2", "Ann's stored balance is off by +1 THB"),
        ("""UPDATE rule_set SET body = replace(body, '"kill.bonus":12', '"kill.bonus":2')""", "was edited"),
        ("UPDATE session SET title = 'Other'", "its stored title"),
        ("UPDATE session SET seats = '[99]'", "its seats name someone"),
        ("UPDATE player SET name = 'Eve' WHERE name = 'Ben'", "(Eve) is not as the club's entries say"),
        ("UPDATE session_player SET player = 2 WHERE name = 'Ben'", "Ben is not the player"),
        ("""UPDATE club_entry SET body = replace(body, '"amount":700', '"amount":900')""", "(payment) was edited"),
        ("DELETE FROM club_entry WHERE kind = 'payment'", "last entries were removed"),
        (
            "DELETE FROM entry; DELETE FROM total; DELETE FROM session_player; DELETE FROM session",
            "session 1 was removed",
        ),
    ],
)
def test_an_edit_made_with_sqlite3_is_caught_and_named(club, friday, edit, named):
    for statement in edit.split(";"):
        sql("club.db", statement)
    assert named in club("verify", code=1).out


def test_a_deal_that_a_newer_engine_scores_otherwise_is_worth_amending(ledger, club):
    session = sessions.start(ledger, FOUR, "Old", TERMS)
    older = score_deal(DEAL.lines, TERMS._replace(rules=preset("fujian")))
    sessions.book(ledger, session, replace(older, terms=TERMS))
    assert "worth amending: session 1, deal 1 was booked as Ann +36" in club("verify").out


def test_a_seal_lists_what_came_after_it(club):
    club("import", FRIDAY)
    seal = club("export", 1, "--format", "json").json["seal"]
    assert "No entry has been made since" in club("verify", "--seal", seal.upper()).out
    club("void", 1, 3, "--reason", "a card was missing")
    assert "Ann: deal 3 voided: a card was missing" in club("verify", "--seal", seal).out
    assert "never had the seal" in club("verify", "--seal", "0000-0000-0000", code=1).out


def test_money_shifted_between_two_merged_players_is_caught(club, friday):
    club("opening", "Benn", "Ann", 5, "--reason", "notebook")
    club("players", "merge", "Benn", "Ben")
    for name, amount in (("Benn", 100), ("Ben", -100)):
        whose = "player = (SELECT id FROM player WHERE name = ?)"
        sql("club.db", f"UPDATE balance SET amount = amount + ? WHERE {whose}", amount, name)
    assert "Ben's stored balance is off by +1 THB" in club("verify", code=1).out
