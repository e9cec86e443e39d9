"""A table whose ledger is restored, or replaced by an older copy."""

import shutil
from contextlib import nullcontext

import pytest

from club.domain.books.club_entries import Kind
from club.evening.phones.sent_hands import with_hand
from club.evening.table.banker import set_banker
from club.evening.table.live import LiveTable
from club.ledger.integrity.restore import restore
from club.ledger.money import books, payments
from club.ledger.sessions import sessions
from club.ledger.store.backups import backup
from club.ledger.store.ledger import Ledger
from engine import preset
from tests.dealing import FOUR, PLAIN, SWEEP
from tests.web.serving import start_night


def deal(table, hands=SWEEP):
    table.submit(dict(zip(table.deal.seats, hands, strict=True)))
    return table.book()


def test_the_bank_goes_on_moving_with_its_bets_in_a_ledger_restored_elsewhere(ledger, tmp_path):
    table = LiveTable(ledger, start_night(ledger, rules=preset("banker")).id)
    set_banker(table, table.session, "Ann", "2", {"Dao": "3"})
    deal(table)
    restore(elsewhere := tmp_path / "new" / "club.db", backup(ledger.path))
    table = LiveTable(Ledger(elsewhere), table.session.id)
    played = [deal(table).deal.lines for _ in range(4)]
    assert [name for lines in played for name in FOUR if "bank" in lines[name]] == ["Ann", "Ben", "Ben", "Cho"]
    assert all(lines["Dao"].endswith("bet 3") for lines in played)


def test_a_hand_sent_for_a_deal_that_a_restore_took_back_is_never_booked(ledger):
    table = LiveTable(ledger, start_night(ledger).id)
    saved = backup(ledger.path)
    deal(table)
    table.receive(with_hand(table.deal, "Ann", "her phone", PLAIN[0], None))
    assert LiveTable(ledger, table.session.id).deal.face_down == ("Ann",)
    restore(ledger.path, saved)
    table = LiveTable(ledger, table.session.id)
    assert table.dropped_draft and table.deal.is_empty
    deal(table)
    assert table.deal.is_empty and not LiveTable(ledger, table.session.id).dropped_draft


@pytest.mark.parametrize(("copied_after", "gone"), [(None, "deals 1-3"), (1, "deals 2-3")])
def test_deals_that_an_older_copy_takes_away_are_named_and_kept_as_a_file(club, ledger, copied_after, gone):
    older = backup(ledger.path)
    table = LiveTable(ledger, start_night(ledger).id)
    for number in (1, 2, 3):
        deal(table)
        if number == copied_after:
            older = backup(ledger.path)
    payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", "5"), "")
    table.poll()
    table.write("Ann", PLAIN[0])
    assert table.lost is None
    seal, balances = table.session.seal, books.balances(ledger)
    shutil.copyfile(older, ledger.path)
    with nullcontext() if copied_after else pytest.raises(sessions.Gone):
        table.poll()
    assert f"lacks {gone}." in table.lost.told and (table.deal.is_empty or not copied_after)
    club("import", table.lost.file)
    table.poll()
    assert (table.number, table.session.seal, books.balances(ledger)) == (4, seal, balances)


def test_a_payment_that_an_older_copy_takes_away_is_kept_too(club, ledger):
    deal(table := LiveTable(ledger, start_night(ledger).id))
    older = backup(ledger.path)
    payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", "5"), "")
    table.poll()
    shutil.copyfile(older, ledger.path)
    table.poll()
    assert "Ben paid Ann 5" in club("import", table.lost.file).out
