"""A stateful property: every money and player operation, against a model that knows only who gave what to whom."""

import shutil
from collections import Counter
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from club.domain.books.club_entries import Kind
from club.domain.importing.imported_file import ImportedFile, ImportedNight, Shape
from club.domain.money.amounts import Stake
from club.domain.money.settle import cleared_by
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Terms, score_deal
from club.evening.evening import Evening
from club.evening.table.live import LiveTable
from club.formats.exports.chat_text import write_chat
from club.formats.sheets.reader import Options, read_sheet
from club.ledger import summaries
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.importing.files import import_file
from club.ledger.integrity.verify import verify
from club.ledger.money import books, costs, payments
from club.ledger.players import players, purses
from club.ledger.sessions import sessions
from club.web.replies.summary import summary_json
from engine import Refusal, preset
from tests.depth import depth

PICK = st.integers(0, 10**6)
UNITS = st.sampled_from(["JPY", "JPY", "JPY", "VND"])  # without decimals, so amounts are typed as they are stored
WINS = st.lists(st.integers(-4, 4), min_size=1, max_size=3)
KITTY = -1


class Club(RuleBasedStateMachine):
    """People are numbers here. A night is the water of those who sat down, and its stake."""

    def __init__(self, ledger):
        super().__init__()
        self.ledger, self.steps = ledger, 0
        self.names, self.merged = {KITTY: "kitty"} | {at: f"P{at}" for at in range(7)}, {}
        self.nights, self.moves, self.struck = [], [], set()
        self.purse, self.open = (), None  # one of each at most; the open table is a session's number
        self.were_shown = set()  # each payer and payee that a line has had
        self.unstored = set()  # those concerned by what waits to be netted: imports, and the open table's costs

    # The model.

    def who(self, person):
        return self.who(self.merged[person]) if person in self.merged else person

    def party(self, person):
        return self.names[self.purse[0] if self.who(person) in self.purse else self.who(person)]

    def some(self, pick, count, kitty=False):
        people = [p for p in self.names if p not in self.merged and (kitty or p != KITTY)]
        return [people.pop((pick := pick // 7) % len(people)) for _ in range(min(count, len(people)))]

    def named(self, name):
        return next(person for person in self.names if self.names[person] == name)

    def own_money(self):
        total = Counter()
        for water, (price, unit) in self.nights:
            for person, amount in water.items():
                total[self.who(person), unit] += amount * price
        for number, debts in enumerate(self.moves, 1):
            for gains, loses, amount, unit in [] if number in self.struck else debts:
                total[self.who(gains), unit] += amount
                total[self.who(loses), unit] -= amount
        return total

    def expected(self):
        total = Counter()
        for (person, unit), amount in self.own_money().items():
            total[self.party(person), unit] += amount
        return {key: amount for key, amount in total.items() if amount}

    def paid(self, lines):
        self.moves += [[(self.named(payer), self.named(payee), amount, unit)] for payer, payee, amount, unit in lines]

    def lines(self):
        with self.ledger.reading() as db:
            return books.whole_plan(Accounts(db)).lines

    @contextmanager
    def concerning(self, people, waits=False, may_go_back=False):
        """Every line with an end that is not among those people must stay as it was."""
        concerned = {*people, *(self.unstored if waits else ())}
        before = self.lines()
        yield
        parties = set(map(self.party, concerned))
        self.were_shown.update(line[:2] for line in before)
        changed = set(before) ^ set(self.lines())
        if may_go_back and {line[:2] for line in self.lines()} <= self.were_shown:
            changed = set()
        assert [line for line in changed if not {line.payer, line.payee} <= parties] == []
        self.unstored = concerned if waits else set()

    @initialize()
    def join(self):
        """A first plan is stored, as in any club that has ended a night."""
        for name in self.names.values():
            players.join(self.ledger, name)
        payments.enter(self.ledger, Kind.OPENING, payments.TypedPayment("P0", "P1", "3", "JPY"), "why")
        self.moves.append([(1, 0, 3, "JPY")])
        plans.store(self.ledger)

    # Nights.

    @rule(pick=PICK, wins=WINS, unit=UNITS, settled=st.booleans())
    def import_a_night(self, pick, wins, unit, settled):
        seats = self.some(pick, len(wins) + 1)
        water = dict(zip(seats, [-sum(wins[: len(seats) - 1]), *wins], strict=False))
        text = f"title: N{len(self.nights)}\ndate: 2026-03-{1 + pick % 28:02}\nstake: 1 {unit}\n"
        text += "".join(f"{self.names[person]}: {amount:+}\n" for person, amount in water.items())
        file = read_sheet(text, "night", Path(), Options(date.today()))
        self.unstored = set()
        with self.concerning([] if settled else seats, waits=True):
            (done,) = import_file(
                self.ledger, ImportedFile(Shape.SESSIONS, [ImportedNight(file)]), settled=settled
            ).nights
        self.nights.append((Counter(water), Stake(1, unit)))
        self.paid([payment.line for payment in done.paid])

    @precondition(lambda self: not self.open)
    @rule(pick=PICK, unit=UNITS, again=st.booleans())
    def open_a_table(self, pick, unit, again):
        ended = [it for it in sessions.listing(self.ledger) if it.title == "Here"]
        with self.concerning([]):
            if again and ended:
                self.open = sessions.reopen(self.ledger, ended[-1].id).number
            else:
                names, terms = [self.names[p] for p in self.some(pick, 4)], Terms(preset("classic"), Stake(1, unit))
                self.open = sessions.start(self.ledger, names, "Here", terms).number
                self.nights.append((Counter(), terms.stake))

    def at_the_table(self):
        table = sessions.by_number(self.ledger, self.open)
        return {*map(self.named, table.seats), *self.nights[self.open - 1][0]}

    @precondition(lambda self: self.open)
    @rule(wins=st.lists(st.integers(-4, 4), min_size=3, max_size=3))
    def play_a_deal(self, wins):
        table = sessions.by_number(self.ledger, self.open)
        water = dict(zip(table.seats, [-sum(wins[: len(table.seats) - 1]), *wins], strict=False))
        if len(water) > 1:
            waiting = self.unstored
            with self.concerning(self.at_the_table()):
                deal = score_deal({name: f"{n:+}" for name, n in water.items()}, table.head.terms)
                sessions.book(self.ledger, table, deal)
            self.unstored = waiting
            self.nights[self.open - 1][0].update({self.named(name): n for name, n in water.items()})

    @precondition(lambda self: self.open)
    @rule(pick=PICK)
    def leave(self, pick):
        table = LiveTable(self.ledger, sessions.by_number(self.ledger, self.open).id)
        if len(seats := table.session.seats) > 2:
            with self.concerning(self.at_the_table() | self.unstored):
                Evening(self.ledger).leave(table, seats[pick % len(seats)])

    @precondition(lambda self: self.open)
    @rule()
    def end(self):
        with self.concerning(self.at_the_table() | self.unstored):
            sessions.close(self.ledger, sessions.by_number(self.ledger, self.open).id)
        self.open = None

    @precondition(lambda self: self.nights)
    @rule(pick=PICK, price=st.integers(1, 3), unit=UNITS, how=st.sampled_from(["reprice", "void"]))
    def correct(self, pick, price, unit, how):
        water, stake = self.nights[at := pick % len(self.nights)]
        whole, waiting = sessions.load(self.ledger, at + 1), self.unstored
        if not whole.deals:
            return
        with suppress(Refusal), self.concerning(water):  # it is so already
            if how == "void":
                entries, after = fix.void_session(whole, "why"), (Counter(), stake)
            else:
                deals = range(1, len(whole.deals) + 1)
                entries, after = fix.reprice(whole, deals, None, Stake(price, unit), "why"), (water, (price, unit))
            sessions.add(self.ledger, sessions.by_number(self.ledger, at + 1), entries)
            self.nights[at] = after
        self.unstored |= waiting

    # Money outside the deals.

    @rule(
        pick=PICK,
        kind=st.sampled_from([Kind.PAYMENT, Kind.WRITE_OFF, Kind.OPENING, Kind.SPENDING, Kind.PRIZE]),
        amount=st.integers(1, 6),
        unit=UNITS,
        named=st.booleans(),
    )
    def enter(self, pick, kind, amount, unit, named):
        is_the_kitty_s = kind in (Kind.SPENDING, Kind.PRIZE)
        payer, payee = [KITTY, *self.some(pick, 1)] if is_the_kitty_s else self.some(pick, 2, kitty=True)
        if self.party(payer) == self.party(payee):
            return
        session = [1 + pick % len(self.nights)] if named and self.nights and kind.pays_off else []
        self.moves.append([(payer, payee, amount, unit) if kind.pays_off else (payee, payer, amount, unit)])
        at_zero = {self.party(p) for p in (payer, payee) if kind.pays_off} - {
            p for p, its in self.expected() if its == unit
        }
        theirs = [self.named(name) for line in self.lines() if at_zero & set(line[:2]) for name in line[:2]]
        with self.concerning([payer, payee, *theirs]):
            typed = payments.TypedPayment(self.names[payer], self.names[payee], str(amount), unit)
            was_due = payments.enter(self.ledger, kind, typed, "why", session).was_due
        assert was_due or not [line for line in self.lines() if at_zero & set(line[:2]) and line.currency == unit]

    @rule(pick=PICK, unit=UNITS, shares=st.lists(st.integers(1, 3), min_size=2, max_size=4), amount=st.integers(0, 20))
    def share_a_cost(self, pick, amount, unit, shares):
        (payer,) = self.some(pick // 3, 1, kitty=True)
        sharers = dict(zip(self.some(pick, len(shares)), shares, strict=False))
        nights = [self.open or 1 + pick % len(self.nights)] if self.nights and pick % 3 else []
        water = [sessions.by_number(self.ledger, number).tally for number in nights]
        sign, amount = (" x", amount) if amount > 5 else ("=", sum(sharers.values()))
        typed = ", ".join(f"{self.names[person]}{sign}{count}" for person, count in sharers.items())
        with self.concerning([payer, *sharers], waits=nights == [self.open]):
            cost = costs.enter(
                self.ledger, costs.TypedCost(self.names[payer], str(amount), unit, typed), "beer", nights
            )
        parts = {person: cost.parts[self.names[person]] for person in sharers}
        assert sum(parts.values()) == amount
        assert all(abs(parts[person] - amount * count / sum(sharers.values())) < 1 for person, count in sharers.items())
        assert [sessions.by_number(self.ledger, number).tally for number in nights] == water
        self.moves.append([(payer, person, part, unit) for person, part in parts.items()])

    @rule(pick=PICK, amount=st.integers(1, 5), unit=UNITS)
    def dues(self, pick, amount, unit):
        members = self.some(pick, 3)
        before = self.lines()
        with self.concerning([KITTY, *members]):
            costs.enter_dues(self.ledger, str(amount), unit, ", ".join(self.names[p] for p in members), "March")
        assert all("kitty" in line[:2] for line in set(before) ^ set(self.lines()))
        self.moves.append([(KITTY, person, amount, unit) for person in members])

    @precondition(lambda self: self.expected())
    @rule(pick=PICK, part=st.integers(1, 9))
    def pay_a_line(self, pick, part):
        lines = list(self.lines())
        line = lines.pop(pick % len(lines))
        paid = line._replace(amount=min(part, line.amount))
        payments.enter(self.ledger, Kind.PAYMENT, payments.TypedPayment(*line[:2], str(paid.amount), line.currency), "")
        self.paid([paid])
        rest = [line._replace(amount=line.amount - paid.amount)] if paid != line else []
        assert sorted(self.lines()) == sorted(lines + rest)
        self.unstored = set()

    @precondition(lambda self: self.nights)
    @rule(pick=PICK, taken_back=st.booleans())
    def follow_a_summary(self, pick, taken_back):
        numbers, before = [1 + pick % len(self.nights)], self.lines()
        if not (lines := books.settlement(self.ledger, numbers).lines):
            return
        made = payments.pay_lines(self.ledger, lines, numbers)
        self.paid(lines)
        after = books.settlement(self.ledger, numbers)
        assert after.lines == () and not any(bill.balance for bill in after.bills)
        assert set(self.lines()) == set(before) - set(lines)
        if taken_back:
            together = [entry.number for entry in payments.last_together(self.ledger, after.paid)]
            assert together == [entry.number for entry in made]
            payments.take_back(self.ledger, together)
            self.struck.update(together)
            assert self.lines() == before
        self.unstored = set()

    @rule(pick=PICK)
    def follow_a_statement(self, pick):
        (person,) = self.some(pick, 1)
        for line in books.statement(self.ledger, self.names[person]).settlement.lines:
            payments.pay_lines(self.ledger, [line])
            self.paid([line])
        assert self.party(person) not in {party for party, _ in self.expected()}
        assert books.statement(self.ledger, self.names[person]).settlement.lines == ()

    @rule(pick=PICK, via=st.booleans())
    def keep_another_plan(self, pick, via):
        (host,) = self.some(pick, 1)
        plans.store_fresh_plan(self.ledger, self.names[host] if via else None)
        assert not via or all(self.party(host) in line[:2] for line in self.lines())

    @precondition(lambda self: len(self.struck) < len(self.moves))
    @rule(pick=PICK)
    def strike(self, pick):
        standing = [number for number in range(1, len(self.moves) + 1) if number not in self.struck]
        number = standing[pick % len(standing)]
        with self.concerning((person for debt in self.moves[number - 1] for person in debt[:2]), may_go_back=True):
            payments.strike(self.ledger, number, "why")
        self.struck.add(number)

    # Players.

    @rule(pick=PICK)
    def share_or_part_a_purse(self, pick):
        if not self.purse:
            self.purse, before = tuple(self.some(pick, 2)), self.lines()
            names = [self.names[person] for person in self.purse]
            purses.share(self.ledger, names)
            others = [{line for line in lines if not {*names} & {*line[:2]}} for lines in (before, self.lines())]
            assert self.open or others[0] == others[1]
            return
        (first, second), before, own = self.purse, self.lines(), self.own_money()
        try:
            purses.part(self.ledger, [self.names[second]])
        except Refusal:
            assert self.open and second in self.at_the_table()
            return
        self.purse = ()
        for entry in books.transactions(self.ledger)[len(self.moves) :]:
            self.moves.append([(first, second, own[second, entry.currency], entry.currency)])
        assert self.names[second] not in {party for party, _ in self.expected()}
        assert self.open or self.lines() == before

    @rule(pick=PICK)
    def rename_retire_and_hold(self, pick):
        (person,), before = self.some(pick, 1), self.lines()
        old, name = self.names[person], f"{pick % 10} P{person}"
        players.rename(self.ledger, old, name)
        self.names[person] = name
        players.retire(self.ledger, name, pick % 2 == 0)
        players.set_kitty_holder(self.ledger, name)
        assert players.kitty_holder(self.ledger) == name
        assert set(self.lines()) == {tuple(name if part == old else part for part in line) for line in before}

    @precondition(lambda self: len(self.merged) < 2 and not self.open)
    @rule(pick=PICK)
    def merge(self, pick):
        gone, kept = self.some(pick, 2)
        met = any({gone, kept} <= set(map(self.who, water)) for water, _ in self.nights)
        try:
            players.merge(self.ledger, self.names[gone], self.names[kept])
        except Refusal:
            assert met or gone in self.purse
        else:
            self.merged[gone] = kept

    @precondition(lambda self: self.merged)
    @rule(pick=PICK)
    def unmerge(self, pick):
        gone = list(self.merged)[pick % len(self.merged)]
        players.unmerge(self.ledger, self.names[gone])
        del self.merged[gone]

    # What always holds.

    @invariant()
    def balances_agree_and_each_party_s_lines_sum_to_theirs(self):
        assert dict(books.balances(self.ledger)) == self.expected()
        assert cleared_by(self.lines()) == Counter(self.expected())

    @invariant()
    def the_costly_checks_hold(self):
        self.steps += 1
        if self.steps % depth(6, 1) == 0:
            self.every_surface_shows_the_same_lines()
            assert verify(self.ledger).faults == []

    def every_surface_shows_the_same_lines(self):
        whole = books.club_money(self.ledger).settlement
        assert whole.lines == self.lines()
        assert {(bill.party, bill.currency): bill.balance for bill in whole.bills if bill.balance} == self.expected()
        (person,) = self.some(len(self.moves) * 7, 1)
        own = tuple(line for line in whole.lines if self.party(person) in line[:2])
        assert books.statement(self.ledger, self.names[person]).settlement.lines == own
        if self.nights:
            number = 1 + len(self.moves) % len(self.nights)
            summary, night = summaries.summary(self.ledger, number), sessions.by_number(self.ledger, number)
            theirs = {self.party(person) for person in self.nights[number - 1][0]}
            assert (
                {line for line in whole.lines if theirs & set(line[:2])} <= set(summary.money.lines) <= set(whole.lines)
            )
            assert set(summary.money.told_lines) <= set(write_chat(summary).splitlines())
            on_a_phone = summary_json(self.ledger, night.id, [self.names[person]])
            assert {line["text"] for line in on_a_phone["plan"] if not line["paid"]} <= set(whole.told_lines)
            assert len([line for line in on_a_phone["mine"] if "paid" not in line]) >= len(own)


def test_the_books_agree_with_the_model(ledger, empty_ledger, no_waiting_for_the_disk):
    def anew():
        shutil.copyfile(empty_ledger, ledger.path)
        return Club(ledger)

    run_state_machine_as_test(anew, settings=settings(max_examples=depth(4, 20), stateful_step_count=30))
