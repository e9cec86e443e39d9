"""Doubled keys, stray clicks and a hasty Esc."""

import pytest

from club.ledger.money import books
from club.ledger.players import players
from tests.tui.driving import drive
from tests.web.serving import start_night

THREE_DEBTS = "+6\n-3\n-2\n-1\n\n"
SETTLE = THREE_DEBTS, ["f9"], "u"


@pytest.fixture(autouse=True)
def _session(ledger):
    start_night(ledger)


def payers(ledger):
    return [(payment.line.payer, payment.line.amount // 100) for payment in books.transactions(ledger)]


def test_the_cursor_goes_on_to_the_next_line_to_pay(ledger):
    drive(ledger, lambda press: press(*SETTLE, ["down"], "\ny\ny"))
    assert payers(ledger) == [("Cho", 20), ("Dao", 10)]


def test_the_cursor_stays_on_what_is_left_of_a_line(ledger):
    drive(ledger, lambda press: press(*SETTLE, ["down"], "\ne5\n", "\ny"))
    assert payers(ledger) == [("Cho", 5), ("Cho", 15)]


def test_a_double_click_on_yes_records_one_payment(ledger):
    async def script(press):
        await press(*SETTLE, "\n")
        await press.click("y yes", times=2)

    drive(ledger, script)
    assert payers(ledger) == [("Ben", 30)]


def test_the_first_click_on_a_line_only_shows_it(ledger):
    async def script(press):
        await press(*SETTLE)
        assert "Has this been paid?" not in await press.click("Cho  pays")
        assert "Has this been paid?" in await press.click("Cho  pays")
        await press("y")

    drive(ledger, script)
    assert payers(ledger) == [("Cho", 20)]


def test_a_doubled_enter_leaves_the_word_that_a_cost_was_recorded(ledger):
    assert "✓ beer" in drive(ledger, lambda press: press(":cost Ann 900 beer\n\n"))


def test_a_form_says_what_it_waits_for_and_opens_without_a_complaint(ledger):
    async def script(press):
        assert "already" not in await press(["f7"], "e")
        assert "fill in" not in await press("Monday\n")
        assert "fill in Reason first" in await press("\n")
        assert "Monday" in await press("a slip\n") and "Reason" not in press.text

    drive(ledger, script)


def test_esc_asks_before_it_drops_changed_rules(ledger):
    async def script(press):
        assert "Totals" in await press(":rules\n", ["escape"])
        await press(":rules\n")
        assert "Drop these changes?" in await press.fill(["escape"], a_sweep_multiplies="3")
        assert "Sample deals" in await press("n")
        assert "Totals" in await press(["escape"], "y")

    drive(ledger, script)


def test_a_box_that_is_not_ticked_is_empty_even_without_colour(ledger):
    players.join(ledger, "Eve")

    async def script(press):
        screen = await press(["f2"])
        assert "▐X▌ Ann" in screen and "▐ ▌ Eve" in screen
        assert "▐ ▌ Rotate" in await press("Ann, Ben, Cho, Dao, Eve")
        assert "▐X▌ Rotate" in await press.click("Rotate")

    drive(ledger, script)
