import subprocess
import sys

import babel.numbers
import pytest

from club.domain.money.amounts import parse_stake
from club.domain.money.currencies import DIGITS


@pytest.mark.skipif(not babel.__version__.startswith("2.19."), reason="the table is that of Babel 2.19")
def test_the_table_is_babel_s():
    known = {code: babel.numbers.get_currency_precision(code) for code in babel.numbers.list_currencies()}
    assert known | {"CNX": 2} == DIGITS


@pytest.mark.parametrize(
    ("code", "amount"),
    [("IDR", 7), ("HUF", 7), ("COP", 7), ("RSD", 700), ("CNX", 700), ("XAD", 700), ("KWD", 7000), ("CLF", 70000)],
)
def test_digits_are_the_same_under_every_babel(code, amount):
    assert parse_stake(f"7 {code}") == (amount, code)


WITHOUT_BABEL = """
import sys
sys.modules["babel"] = None
from club.cli.app import app
for command in (["import", "night.txt"], ["verify"], ["settle"]):
    assert not app(command, standalone_mode=False)
"""


def test_money_is_booked_and_read_without_babel(club, sheet, ledger):
    sheet("stake: 1000 IDR\nAnn: +6\nBen: -6")
    ran = subprocess.run([sys.executable, "-c", WITHOUT_BABEL], capture_output=True, check=True)
    assert ran.stdout.splitlines()[-1].split() == b"Ben pays Ann 6,000 IDR".split()
    assert club("settle", "--json").json["payments"][0]["amount"] == 6000


@pytest.mark.parametrize(("code", "thousand", "misread"), [("IDR", 100_000, "500,000"), ("RSD", 10, "50")])
def test_the_manual_s_steps_put_an_older_ledger_right(club, sheet, ledger, code, thousand, misread):
    """`thousand` is how 1000 reads today, if it was stored while IDR had two decimals and RSD none."""
    club("import", sheet(f"stake: {thousand} {code}\nAnn: +6\nBen: -6\nadjust: Ann +1, Ben -1"))
    club("pay", "Ben", "Ann", 2 * thousand, code)
    assert f"+{misread} {code}" in club("balances").out
    club("reprice", 1, "all", "--stake", f"1000 {code}", "--reason", "decimals")
    club("strike", 1, "--reason", "decimals")
    club("pay", "Ben", "Ann", 2000, code)
    assert f"+5,000 {code}" in club("balances").out
    club("verify")
