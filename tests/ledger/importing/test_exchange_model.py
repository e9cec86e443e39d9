"""A stateful property: two or three ledgers play, pay and exchange, against a model that only adds up who gave what."""

import shutil
import tempfile
from collections import Counter
from datetime import datetime, timedelta
from functools import partial
from itertools import permutations
from pathlib import Path

import time_machine
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from club.domain.books.club_entries import Kind
from club.domain.importing.doubts import InDoubt
from club.domain.money.amounts import Stake
from club.domain.money.settle import cleared_by
from club.domain.progress import no_progress
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Terms, score_deal
from club.formats.exports import exports
from club.formats.json.export_file import read_json
from club.ledger import summaries
from club.ledger.importing.files import import_file
from club.ledger.importing.lending import from_ledger
from club.ledger.integrity.contents import contents
from club.ledger.integrity.other_ledger import checked_copy
from club.ledger.integrity.verify import verify
from club.ledger.money import books, costs, payments
from club.ledger.money.books import evening_books
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.backups import backup
from club.ledger.store.ledger import Ledger
from engine import preset
from tests.depth import depth

PICK = st.integers(0, 10**6)
TERMS = Terms(preset("classic"), Stake(1, "JPY"))
START = datetime(2026, 3, 6, 19).timestamp()
FOUNDERS, GUESTS = ["Ann", "Ben", "Cho", "Dao"], ["Evelyn", "Fujiko"]


class Laptops(RuleBasedStateMachine):
    """A person is their first name, and a rename adds digits to it.

    Each person, and each deal, is only ever changed on one laptop, so that no import has a difference to refuse.
    """

    def __init__(self, empty_ledger, clock):
        super().__init__()
        self.empty_ledger = empty_ledger
        self.folder, self.clock = Path(tempfile.mkdtemp()), clock
        clock.move_to(START)
        self.deals, self.moves, self.struck, self.renames = {}, {}, set(), 0

    def teardown(self):
        try:
            if hasattr(self, "ledgers"):
                self.all_agree_once_all_have_exchanged()
        finally:
            shutil.rmtree(self.folder)

    @initialize(count=st.integers(2, 3), last_is_new=st.booleans())
    def lend(self, count, last_is_new):
        home = Ledger(shutil.copy(self.empty_ledger, self.folder / "0.db"))
        for name in FOUNDERS:
            players.join(home, name)
        copies = [backup(home.path, self.folder / f"{at}.db") for at in range(1, count - last_is_new)]
        if last_is_new:
            copies.append(shutil.copy(self.empty_ledger, self.folder / "new.db"))
        self.ledgers = [home, *map(Ledger, copies)]

    def on(self, pick):
        return self.ledgers[pick % len(self.ledgers)]

    def some(self, ledger, pick, count):
        """Under the names that this ledger has for them. Those whom it lacks join it."""
        now, people = {person_of(it.name): it.name for it in players.people(ledger)}, FOUNDERS + GUESTS
        chosen = [people.pop((pick := pick // 5) % len(people)) for _ in range(count)]
        return [now.get(person) or players.join(ledger, person) for person in chosen]

    def deal(self, names, wins):
        water = dict(zip(names, [-sum(wins[: len(names) - 1]), *wins], strict=False))
        return score_deal({name: f"{n:+}" for name, n in water.items()}, TERMS)

    @rule(pick=PICK, wins=st.lists(st.lists(st.integers(-4, 4), min_size=2, max_size=2), min_size=1, max_size=3))
    def play(self, pick, wins):
        self.clock.shift(timedelta(days=pick % 2, seconds=1))
        ledger = self.on(pick // 2)
        session = sessions.start(ledger, self.some(ledger, pick, 3), f"Night {len(self.deals)}", TERMS)
        for water in wins:
            session, booked = sessions.book(ledger, session, self.deal(session.seats, water))
            self.deals[session.id, booked.number] = booked.water
        if pick % 7:
            sessions.close(ledger, session.id)

    @precondition(lambda self: self.deals)
    @rule(pick=PICK, wins=st.lists(st.integers(-4, 4), min_size=2, max_size=2), void=st.booleans())
    def correct(self, pick, wins, void):
        uuid, number = key = list(self.deals)[pick % len(self.deals)]
        if uuid in contents(ledger := self.on(number)).sessions:
            booked = sessions.booked_deal(ledger, session := sessions.by_id(ledger, uuid), number)
            deal = self.deal(booked.versions[0].players, wins)
            if deal != booked.deal:
                entry = fix.void(booked, "why") if void and booked.deal else fix.amend(booked, deal.lines, "why")
                sessions.add(ledger, session, [entry])
                self.deals[key] = {} if void and booked.deal else deal.water

    @rule(pick=PICK, amount=st.integers(1, 2), is_cost=st.booleans())
    def pay(self, pick, amount, is_cost):
        payer, payee = self.some(ledger := self.on(pick), pick // 3 % 200, 2)
        reason = f"move {len(self.moves)}"
        if is_cost:
            costs.enter(ledger, costs.TypedCost(payer, str(amount), "JPY", payee), reason)
        else:
            payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment(payer, payee, str(amount), "JPY"), reason)
        self.moves[reason] = {payer: amount, payee: -amount}

    @rule(pick=PICK, amount=st.integers(10, 10**6))
    def two_people_record_one_payment(self, pick, amount):
        reason = f"twice {len(self.moves)}"
        if any(amount in move.values() for move in self.moves.values()):
            return
        for ledger in (self.on(pick), self.on(pick + 1)):
            payer, payee = self.some(ledger, pick, 2)
            payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment(payer, payee, str(amount), "JPY"), reason)
        self.moves[reason] = {payer: amount, payee: -amount}

    @rule(pick=PICK)
    def strike(self, pick):
        ledger = self.on(pick)
        if standing := [it for it in books.transactions(ledger) if not it.struck and it.reason.startswith("move")]:
            entry = standing[pick // 3 % len(standing)]
            payments.strike(ledger, entry.number, "why")
            self.struck.add(entry.reason)

    @rule(pick=PICK)
    def rename(self, pick):
        person = (FOUNDERS + GUESTS)[pick % 6]
        for player in players.people(ledger := self.on(pick % 6)):
            if person_of(player.name) == person:
                self.renames += 1
                players.rename(ledger, player.name, f"{person}{self.renames}")

    def answering(self, bring):
        """As someone who knows the truth would."""
        answers = {}
        while True:
            try:
                return bring(answers)
            except InDoubt as error:
                key, question = error.doubts[0]
                if "is new here" in question:
                    is_same = question.count(person_of(key)) == 2
                else:
                    is_same = question.count("(twice ") == 2
                assert key.lower() not in answers
                answers[key.lower()] = is_same

    def bring(self, into, source):
        with checked_copy(source.path, into.path, no_progress) as other:
            return self.answering(partial(from_ledger.bring_in, into, other.ledger))

    @rule(pick=PICK)
    def exchange(self, pick):
        into, source = list(permutations(self.ledgers, 2))[pick % (len(self.ledgers) * (len(self.ledgers) - 1))]
        self.bring(into, source)
        assert from_ledger.bring_in(into, source, {}) == []
        assert cleared_by(books.club_money(into).settlement.lines) == books.balances(into)

    @precondition(lambda self: not self.renames)  # an export knows its players only by name
    @rule(pick=PICK)
    def export_a_night(self, pick):
        source, into = self.on(pick), self.on(pick + 1)
        if count := sessions.last_number(source):
            numbers = [1 + pick // 3 % count]
            stored = exports.Stored(partial(sessions.archive, source), partial(evening_books, source, numbers))
            text = exports.export(summaries.summary(source, *numbers), exports.Format.JSON, stored).decode()
            records = read_json(text, "night.json", no_progress)
            self.answering(lambda same: import_file(into, records, same=same))

    def all_agree_once_all_have_exchanged(self):
        for into, source in 2 * list(permutations(self.ledgers, 2)):
            self.answering(partial(from_ledger.bring_in, into, source))
        expected = Counter()
        for gains in (*self.deals.values(), *(move for why, move in self.moves.items() if why not in self.struck)):
            expected.update({person_of(name): amount for name, amount in gains.items()})
        for ledger in self.ledgers:
            balances = books.balances(ledger)
            assert {person_of(name): n for (name, _), n in balances.items()} == {p: n for p, n in expected.items() if n}
            assert balances == books.balances(self.ledgers[0])
            assert len(books.transactions(ledger)) == len(books.transactions(self.ledgers[0]))
            assert verify(ledger).faults == []
            assert from_ledger.bring_in(self.ledgers[0], ledger, {}) == []


def person_of(name):
    return name.rstrip("0123456789")


def test_ledgers_that_exchange_agree_with_the_model(empty_ledger, no_waiting_for_the_disk):
    lengths = settings(max_examples=depth(6, 20), stateful_step_count=25)
    with time_machine.travel(START, tick=False) as clock:
        run_state_machine_as_test(lambda: Laptops(empty_ledger, clock), settings=lengths)
