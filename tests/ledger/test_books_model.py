"""A stateful property: every money and player operation, against a model that knows only who gave what to whom."""

import shutil
import tempfile
from collections import Counter
from contextlib import suppress
from datetime import date
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from club.domain.money.amounts import Stake
from club.domain.money.club_entries import Kind
from club.domain.sessions import corrections as fix
from club.formats.sheet_reader import Options, read_sheet
from club.ledger import costs, money, payments, players, sessions
from club.ledger.imports import import_session
from club.ledger.nights import read_nights
from club.ledger.store import Ledger
from club.ledger.verify import verify
from engine import Refusal

PICK = st.integers(0, 10**6)
UNITS = st.sampled_from(["JPY", "JPY", "VND"])  # without decimals, so amounts are typed as they are stored
KITTY = -1


class Club(RuleBasedStateMachine):
    """People are numbers here. A night is the water of those who sat down, and its stake."""

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.ledger = Ledger(self.folder / "club.db")
        self.names, self.merged = {KITTY: "kitty"} | {at: f"P{at}" for at in range(5)}, {}
        self.nights, self.moves, self.struck, self.cleared = [], [], set(), {}

    def teardown(self):
        shutil.rmtree(self.folder)

    def who(self, person):
        return self.who(self.merged[person]) if person in self.merged else person

    def some(self, pick, count, kitty=False):
        people = [p for p in self.names if p not in self.merged and (kitty or p != KITTY)]
        return [people.pop((pick := pick // 7) % len(people)) for _ in range(min(count, len(people)))]

    def named(self, name):
        return next(person for person in self.names if self.names[person] == name)

    def expected(self):
        total = Counter()
        for water, (price, unit) in self.nights:
            for person, amount in water.items():
                total[self.names[self.who(person)], unit] += amount * price
        for number, debts in enumerate(self.moves, 1):
            for gains, loses, amount, unit in [] if number in self.struck else debts:
                total[self.names[self.who(gains)], unit] += amount
                total[self.names[self.who(loses)], unit] -= amount
        return {key: amount for key, amount in total.items() if amount}

    def paid(self, lines):
        for payer, payee, amount, unit in lines:
            self.moves.append([(self.named(payer), self.named(payee), amount, unit)])
        for payer, payee, _, unit in lines:
            for name in (payer, payee):
                self.cleared.pop((self.named(name), unit), None)
                if (name, unit) not in self.expected():
                    self.cleared[self.named(name), unit] = len(self.nights)

    @initialize()
    def join(self):
        for name in self.names.values():
            players.join(self.ledger, name)

    @rule(pick=PICK, wins=st.lists(st.integers(-4, 4), min_size=1, max_size=3), unit=UNITS, settled=st.booleans())
    def play(self, pick, wins, unit, settled):
        seats = self.some(pick, len(wins) + 1)
        water = dict(zip(seats, [-sum(wins[: len(seats) - 1]), *wins], strict=False))
        text = f"title: N{len(self.nights)}\ndate: 2026-03-{1 + pick % 28:02}\nstake: 1 {unit}\n"
        text += "".join(f"{self.names[person]}: {amount:+}\n" for person, amount in water.items())
        night = read_sheet(text, "night", self.folder, Options(date.today()))
        try:
            done = import_session(self.ledger, night, settled=settled)
        except Refusal as refusal:
            assert "may be partly paid" in str(refusal)
            return
        self.nights.append((Counter(water), Stake(1, unit)))
        self.paid([payment.line for payment in done.paid])

    @precondition(lambda self: self.nights)
    @rule(pick=PICK, price=st.integers(1, 3), unit=UNITS, how=st.sampled_from(["reprice", "void"]))
    def correct(self, pick, price, unit, how):
        water, _ = self.nights[at := pick % len(self.nights)]
        whole = sessions.load(self.ledger, at + 1)
        with suppress(Refusal):  # it is so already
            if how == "void":
                entries, after = fix.void_session(whole, "why"), (Counter(), Stake(price, unit))
            else:
                entries, after = (
                    fix.reprice(whole, range(1, 2), None, Stake(price, unit), "why"),
                    (water, (price, unit)),
                )
            sessions.add(self.ledger, sessions.night(self.ledger, at + 1), entries)
            self.nights[at], self.cleared = after, {}

    @rule(
        pick=PICK,
        kind=st.sampled_from([kind for kind in Kind if not kind.is_split]),
        amount=st.integers(1, 6),
        unit=UNITS,
        named=st.booleans(),
    )
    def enter(self, pick, kind, amount, unit, named):
        payer, payee = [KITTY, *self.some(pick, 1)] if kind is Kind.SPENDING else self.some(pick, 2, kitty=True)
        session = [1 + pick % len(self.nights)] if named and self.nights and kind.pays_off else []
        line = (self.names[payer], self.names[payee], amount, unit)
        payments.enter(self.ledger, kind, payments.TypedPayment(*line[:2], str(amount), unit), "why", session)
        if kind.pays_off:
            self.paid([line])
        else:
            self.moves.append([(payee, payer, amount, unit)])

    @rule(pick=PICK, amount=st.integers(1, 20), unit=UNITS, shares=st.lists(st.integers(1, 3), min_size=2, max_size=4))
    def share_a_cost(self, pick, amount, unit, shares):
        (payer,) = self.some(pick // 3, 1, kitty=True)
        sharers = dict(zip(self.some(pick, len(shares)), shares, strict=False))
        nights = [1 + pick % len(self.nights)] if self.nights and pick % 3 else []
        water = [sessions.night(self.ledger, number).tally for number in nights]
        typed = ", ".join(f"{self.names[person]} x{count}" for person, count in sharers.items())
        cost = costs.enter(self.ledger, costs.TypedCost(self.names[payer], str(amount), unit, typed), "beer", nights)
        parts = {person: cost.parts[self.names[person]] for person in sharers}
        assert sum(parts.values()) == amount
        assert all(abs(parts[person] - amount * count / sum(sharers.values())) < 1 for person, count in sharers.items())
        assert [sessions.night(self.ledger, number).tally for number in nights] == water
        self.moves.append([(payer, person, part, unit) for person, part in parts.items()])
        self.cleared = {}

    @precondition(lambda self: len(self.nights) > 1)
    @rule(pick=PICK, at_once=st.booleans())
    def pay_an_evening(self, pick, at_once):
        tables = sorted({1 + pick % len(self.nights), 1 + (pick + 1) % len(self.nights)})
        if at_once:
            self.paid([payment.line for payment in payments.pay_night(self.ledger, *tables)])
        for _ in range(20):
            for line in money.plan(self.ledger, *tables).payments[:1]:
                typed = payments.TypedPayment(line.payer, line.payee, str(line.amount), line.currency)
                assert not at_once
                payments.enter(self.ledger, Kind.PAYMENT, typed, "", tables)
                self.paid([line])
        assert money.plan(self.ledger, *tables).payments == ()

    @precondition(lambda self: self.expected())
    @rule(pick=PICK)
    def pay_a_line_of_the_plan(self, pick):
        lines = list(money.plan(self.ledger).payments)
        line = lines.pop(pick % len(lines))
        typed = payments.TypedPayment(line.payer, line.payee, str(line.amount), line.currency)
        payments.enter(self.ledger, Kind.PAYMENT, typed, "")
        self.paid([line])
        assert sorted(money.plan(self.ledger).payments) == sorted(lines)

    @precondition(lambda self: self.nights)
    @rule(pick=PICK)
    def pay_a_night(self, pick):
        number = 1 + pick % len(self.nights)
        self.paid([payment.line for payment in payments.pay_night(self.ledger, number)])
        assert money.plan(self.ledger, number).payments == ()

    @precondition(lambda self: len(self.struck) < len(self.moves))
    @rule(pick=PICK)
    def strike(self, pick):
        standing = [number for number in range(1, len(self.moves) + 1) if number not in self.struck]
        payments.strike(self.ledger, number := standing[pick % len(standing)], "why")
        self.struck.add(number)
        self.cleared = {}

    @rule(pick=PICK)
    def rename_retire_and_hold(self, pick):
        (person,) = self.some(pick, 1)
        players.rename(self.ledger, self.names[person], name := f"P{person} {pick}")
        self.names[person] = name
        players.retire(self.ledger, name, pick % 2 == 0)
        players.set_kitty_holder(self.ledger, name)
        assert players.kitty_holder(self.ledger) == name

    @precondition(lambda self: len(self.merged) < 2)
    @rule(pick=PICK)
    def merge(self, pick):
        gone, kept = self.some(pick, 2)
        met = any({gone, kept} <= set(map(self.who, water)) for water, _ in self.nights)
        try:
            players.merge(self.ledger, self.names[gone], self.names[kept])
        except Refusal:
            assert met
        else:
            assert not met
            self.merged[gone] = kept
            self.cleared = {key: night for key, night in self.cleared.items() if key[0] not in (gone, kept)}

    @precondition(lambda self: self.merged)
    @rule(pick=PICK)
    def unmerge(self, pick):
        gone = list(self.merged)[pick % len(self.merged)]
        players.unmerge(self.ledger, self.names[gone])
        del self.merged[gone]
        self.cleared = {}

    @invariant()
    def balances_agree_and_sum_to_zero(self):
        balances = money.balances(self.ledger)
        assert dict(balances) == self.expected()
        assert all(sum(n for (_, its), n in balances.items() if its == unit) == 0 for _, unit in balances)

    @invariant()
    def the_plan_clears_them(self):
        left = Counter(self.expected())
        for payer, payee, amount, unit in money.plan(self.ledger).payments:
            left[payer, unit] += amount
            left[payee, unit] -= amount
        assert not any(left.values())

    @invariant()
    def what_is_due_for_each_night_and_for_none_comes_to_them(self):
        with self.ledger.reading() as db:
            assert dict(read_nights(db).due(range(len(self.nights) + 1))) == self.expected()

    @invariant()
    def nobody_cleared_is_asked_for_an_earlier_night(self):
        for (person, unit), nights in self.cleared.items():
            for number in range(1, nights + 1):
                asked = {(line.payer, line.currency) for line in money.plan(self.ledger, number).payments}
                assert (self.names[person], unit) not in asked

    @invariant()
    def verify_passes(self):
        assert verify(self.ledger).faults == []


TestClub = Club.TestCase
TestClub.settings = settings(max_examples=25, stateful_step_count=25)
