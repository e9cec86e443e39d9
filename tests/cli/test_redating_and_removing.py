"""A night that was typed under the wrong date, and one that was started by mistake."""

from datetime import date, timedelta
from functools import partial

from club.domain.books.club_entries import Kind
from club.ledger.money import books, payments
from club.ledger.sessions import evenings
from club.ledger.store.backups import backup
from club.ledger.store.ledger import Ledger
from tests.money import night, owed
from tests.web.serving import start_night


class AMinuteLater(Ledger):
    def now(self):
        return super().now() + timedelta(minutes=1)


def test_a_redated_night_takes_its_own_money_with_it_in_every_ledger(club, sheet, ledger):
    def days(of=ledger):
        return [str(entry.day) for entry in books.transactions(of)]

    club("import", sheet(night(13, Ann=1, Cho=-1)))
    today = str(start_night(ledger).head.day)
    club("cost", "Ann", 40, "--reason", "beer", "--session", 2)
    club("pay", "Ben", "Ann", 1, "--session", 2)
    club("pay", "Ben", "Ann", 2, "--session", 2, "--date", "2026-03-20")
    club("pay", "Ben", "Ann", 3)
    lent, before = Ledger(backup(ledger.path)), owed(club)
    club("retitle", 2, "--date", "2026-03-05", "--reason", "typed late")
    club("retitle", 2, "--date", "2026-03-06", "--reason", "a slip")
    assert days() == ["2026-03-06", "2026-03-06", "2026-03-20", today] and owed(club) == before
    assert books.statement(ledger, "Dao").rows[0].day == date(2026, 3, 6)
    assert "Cho: play -1, from before -10 = -11 THB" in books.settlement(ledger, [1]).told_bills
    club("--db", lent.path, "import", ledger.path), club("verify")
    assert days(lent) == days()
    later = payments.enter(AMinuteLater(ledger.path), Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", "4"), "", [2])
    assert days()[-1] == str(later.transaction.day) != "2026-03-06"


def test_only_an_empty_session_is_removed_and_it_can_come_back(club, sheet, ledger):
    def listed(run=club):
        return [session["number"] for session in run("sessions", "--json").json["sessions"]]

    club("import", sheet(night(6, Ann=1, Ben=-1)))
    start_night(ledger)
    lent = partial(club, "--db", backup(ledger.path))
    club("void", 1, "all", "--reason", "practice")
    assert "has been played in" in club("remove", 1, code=1).err
    club("cost", "Ann", 40, "--reason", "beer", "--session", 2)
    assert "has money, #1" in club("remove", 2, code=1).err
    club("strike", 1, "--reason", "a slip"), club("remove", "last"), club("verify")
    assert (listed(), evenings.latest(ledger), evenings.find(ledger, "last"), evenings.now(ledger)) == (
        [1],
        (1,),
        (1,),
        (),
    )
    lent("import", ledger.path)
    assert listed(lent) == [1]
    club("reopen", 2)
    assert listed() == [1, 2]
    club("remove", 2), lent("adjust", 2, "Ann +1, Ben -1", "--reason", "a fine"), club("import", lent.args[1])
    assert listed() == [1, 2]


def test_a_couple_is_plural_a_merged_name_is_known_and_a_year_is_a_date(club, sheet):
    club("import", sheet(night(6, Kit=-1, Ben=-1, Cho=2)))
    assert "Kitt is new" in club("import", sheet(night(7, Kitt=-1, Cho=1))).err
    club("players", "merge", "Kitt", "Kit"), club("players", "purse", "Kit", "Ben")
    assert "is new" not in club("import", sheet(night(8, Kitt=-1, Cho=1))).err
    told = " ".join(club("statement", "Ben").out.split())
    assert "Kit & Ben owe 4 THB." in told and "Kit & Ben pay Cho 4 THB" in told
    assert "Cho" in club("standings", "--from", 2026, "--to", 2026).out
    assert "Cho" not in club("standings", "--to", 2025).out
