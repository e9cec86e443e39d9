"""A club after many nights, booked through the real use cases."""

import os
import random
import shutil
import tempfile
from datetime import date, timedelta
from pathlib import Path

from club.domain.books.club_entries import Kind, Method
from club.domain.money.amounts import Stake, plain_money
from club.domain.money.pay_to import Scheme, parse_pay_to
from club.domain.sessions import entries as e
from club.ledger.balances.accounts import Accounts
from club.ledger.money import books, costs, payees, payments
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import preset
from tests.benchmarks.scoring import fresh_deals
from tests.dealing import ranks_only

LARGE, SMALL = (500, 200, 5000), (50, 12, 500)  # nights, players and payments
TERMS = e.Terms(preset("classic"), Stake(500, "THB"))
_FIRST = "Ann Ben Cho Dao Eve Fai Gus Hoa Ian Joy Kit Lan Max Nok Oak Pim Quy Ron Som Tam".split()  # noqa: SIM905
_LAST = ["", *" Lee, Tan, Vo, Wong, Kim, Chai, Ng, Ito, Roy".split(",")]  # noqa: SIM905
_BUILT = tempfile.TemporaryDirectory()
NAMES = [first + last for last in _LAST for first in _FIRST]


class Season(Ledger):
    """Its clock is set by hand, so that each night has its own date."""

    today = date.today()

    def now(self):
        return super().now().replace(self.today.year, self.today.month, self.today.day)


def scratch():
    return Path(tempfile.mkdtemp(dir=os.environ["CLUB_HOME"]))


def copy_of(size):
    """Each size is built once in a run, or once for good if CLUB_BENCH_LEDGERS names a folder to keep it in."""
    built = Path(os.environ.get("CLUB_BENCH_LEDGERS", _BUILT.name), f"{size[0]}-nights.db")
    if not built.exists():
        shutil.move(build(scratch() / "new.db", *size).path, built)
    return Ledger(Path(shutil.copy(built, scratch())), "Ann")


def build(path, nights, people, paid):
    """The last night is today's, still open and unpaid."""
    ledger, rng, names = Season(path, "Ann"), random.Random(nights), NAMES[:people]
    scored = [e.score_deal({name: str(ranks_only(h)) for name, h in d.items()}, TERMS) for d in fresh_deals(rng, 200)]
    with ledger.writing():
        for at, name in enumerate(names):
            players.join(ledger, name)
            if at % 2 == 0:
                payees.set_pay_to(ledger, name, parse_pay_to(Scheme.PROMPTPAY, f"0800000{at:03}"))
        made = 0
        for number in range(1, nights + 1):
            ledger.today = date.today() - timedelta(days=2 * (nights - number))
            there = rng.sample(names, rng.randint(6, 10))
            night = _play(ledger, rng, there, scored)
            if number % 3 == 0:
                costs.enter(ledger, costs.TypedCost(there[0], str(rng.randrange(100, 900, 20))), "beer", [number])
            if number < nights:
                sessions.close(ledger, night.id)  # without a backup each time
                made += _settle(ledger, rng, number, paid * number // (nights - 1) - made)
    assert made == paid
    return Ledger(path, "Ann")


def _play(ledger, rng, there, scored):
    night, entries = sessions.start(ledger, there, "Club night", TERMS, rotates=True), []
    for number in range(1, rng.randint(20, 30) + 1):
        deal = rng.choice(scored)
        seats = dict(zip(deal.players, rng.sample(there, 4), strict=True))
        entries.append(e.renamed(e.Entry(e.Booked(number, deal)), seats))
    sessions.add(ledger, night, entries)
    return night


def _settle(ledger, rng, number, count):
    """Half of the nights are paid at one go. The rest are paid line by line, and a line is left open in some.

    The other payments are on account, by the club's plan, and in parts.
    """
    lines = books.settlement(ledger, [number]).lines
    if number % 2 and len(lines) <= count:
        made = len(payments.pay_lines(ledger, lines, [number]))
    else:
        made = len([_pay(ledger, line, [number]) for line in lines[rng.randint(0, 2) :][:count]])
    while made < count and (lines := whole_plan(ledger).lines):
        for line in rng.sample(lines, min(len(lines), count - made)):
            _pay(ledger, line._replace(amount=max(line.amount // 1000 * 100, 1)))
            made += 1
    return made


def whole_plan(ledger):
    with ledger.reading() as db:
        return books.whole_plan(Accounts(db))


def _pay(ledger, line, numbers=()):
    typed = payments.TypedPayment(line.payer, line.payee, plain_money(line.amount, line.currency), line.currency)
    return payments.enter(ledger, Kind.PAYMENT, typed, "", numbers, method=Method.TRANSFER)
