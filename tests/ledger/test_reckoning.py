"""The books brought forward only save time: with them, without them or behind, the money is the same."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from club.domain.money import club_form, reckoning
from club.domain.money.club_entries import Kind
from club.ledger import money, payments, players, reckonings, sessions, summaries
from club.ledger.store import Ledger
from club.ledger.verify import verify
from tests.benchmarks.seasons import build

NIGHTS = 8


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(tmp_path_factory.mktemp("season") / "club.db", NIGHTS, 14, 70).path


@pytest.fixture
def ledger(built, tmp_path):
    return Ledger(shutil.copy(built, tmp_path / "club.db"))


def sql(ledger, statement, *values):
    with closing(sqlite3.connect(ledger.path)) as db, db:
        return db.execute(statement, values).fetchall()


def kept_text(ledger):
    return sql(ledger, "SELECT value FROM setting WHERE key = 'reckoning'")[0][0]


def store(ledger, text):
    sql(ledger, "UPDATE setting SET value = ? WHERE key = 'reckoning'", text)


def everything(ledger):
    return money.club_money(ledger, latest=99), [money.night_money(ledger, n) for n in range(1, NIGHTS + 1)]


def pay(ledger, line):
    payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment(line.payer, line.payee, "1"), "")


@pytest.mark.parametrize(
    "spoil",
    [lambda text: "", lambda text: text[:-40], lambda text: text.replace("00]", "50]"), lambda text: b"\xff \x00"],
    ids=["missing", "cut", "edited", "bytes"],
)
def test_a_damaged_reckoning_is_worked_out_again(ledger, spoil):
    before, text = everything(ledger), kept_text(ledger)
    assert spoil(text) != text
    store(ledger, spoil(text))
    assert everything(ledger) == before
    assert verify(ledger).faults == []


@pytest.mark.parametrize("takes_back", [False, True])
def test_it_catches_up_with_a_release_that_keeps_none(ledger, takes_back):
    old = kept_text(ledger)
    payments.pay_night(ledger, NIGHTS)
    players.merge(ledger, money.plan(ledger).payments[0].payer, players.join(ledger, "Zed"))
    pay(ledger, money.plan(ledger).payments[0])
    if takes_back:
        payments.strike(ledger, 3, "a slip")
    now = everything(ledger)
    for text in (old, ""):
        store(ledger, text)
        assert everything(ledger) == now


def with_a_payment_forgotten(kept):
    debts = replace(kept.reckoning.debts, toward=kept.reckoning.debts.toward[1:])
    return kept._replace(reckoning=replace(kept.reckoning, debts=debts))


@pytest.mark.parametrize("falsify", [with_a_payment_forgotten, lambda kept: kept._replace(posted_to=10**6)])
def test_verify_replays_it(ledger, falsify):
    with ledger.writing() as db:
        reckonings.keep(db, falsify(reckonings.stored(db)), all_posted=False)
    assert verify(ledger).faults == ["what is stored as due for each night is not as the club's entries say"]


def test_one_of_another_version_is_not_used(ledger, monkeypatch):
    with ledger.reading() as db:
        assert reckonings.stored(db).place
        monkeypatch.setattr(reckoning, "VERSION", reckoning.VERSION + 1)
        assert not reckonings.stored(db).place


def test_today_s_money_reads_no_old_payment(ledger, monkeypatch):
    oldest, decode, read = (
        sql(ledger, "SELECT body FROM club_entry WHERE kind = 'payment' LIMIT 30"),
        club_form.decode,
        [],
    )
    monkeypatch.setattr(club_form, "decode", lambda body: read.append(body) or decode(body))
    pay(ledger, money.club_money(ledger, latest=5).plan.payments[0])
    summaries.summary(ledger, NIGHTS)
    assert read and not {body for (body,) in oldest} & set(read)


def test_the_club_s_plan_outlasts_a_payment_that_is_not_on_it_and_is_struck(ledger):
    pay(ledger, line := money.plan(ledger).payments[0])
    begun = money.plan(ledger)
    pay(ledger, line._replace(payer=line.payee, payee=line.payer))
    payments.strike(ledger, len(money.transactions(ledger)), "a slip")
    assert money.plan(ledger) == begun


def test_the_backup_is_taken_though_the_summary_fails(ledger):
    def fail():
        raise BrokenPipeError

    with pytest.raises(BrokenPipeError):
        sessions.end(ledger, sessions.night(ledger, NIGHTS).id, fail)
    (made,) = ledger.path.parent.glob("club.db.backups/*-session-end.db")
    assert sessions.night(Ledger(made), NIGHTS).ended
