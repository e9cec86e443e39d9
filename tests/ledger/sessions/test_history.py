"""A stateful property: whatever is done, the ledger agrees with a plain model and with its own replay."""

import random
import shutil
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test

from club.domain.money.amounts import Stake
from club.domain.money.tally import in_unit
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Terms, score_deal
from club.ledger.integrity.verify import verify
from club.ledger.money import books
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import preset, score
from tests.dealing import FOUR, random_deal
from tests.depth import depth

SEEDS = st.integers(0, 10**6)


class Table(RuleBasedStateMachine):
    def __init__(self, ledger):
        super().__init__()
        self.ledger, self.terms = ledger, Terms(preset("classic"), Stake(500, "THB"))
        sessions.start(self.ledger, FOUR, "Model", self.terms)
        self.deals, self.adjustments, self.undone = [], [], []

    @property
    def session(self):
        return sessions.by_number(self.ledger, 1)

    def booked(self, at):
        return sessions.booked_deal(self.ledger, self.session, at + 1)

    @rule(seed=SEEDS)
    def book(self, seed):
        terms = self.undone.pop() if self.undone else self.terms
        hands = random_deal(random.Random(seed), terms.rules, FOUR)
        after, _ = sessions.book(self.ledger, self.session, score_deal(hands, self.session.head.next_terms))
        assert after == self.session
        self.deals.append([hands, terms])

    @precondition(lambda self: self.deals)
    @rule(seed=SEEDS)
    def amend(self, seed):
        deal = self.deals[at := seed % len(self.deals)]
        deal[0] = random_deal(random.Random(seed), deal[1].rules, FOUR[: 2 + seed % 3])
        sessions.add(self.ledger, self.session, [fix.amend(self.booked(at), deal[0], "why")])

    @precondition(lambda self: self.deals)
    @rule(seed=SEEDS)
    def void(self, seed):
        if self.deals[at := seed % len(self.deals)][0]:
            sessions.add(self.ledger, self.session, [fix.void(self.booked(at), "why")])
            self.deals[at][0] = None

    @precondition(lambda self: self.deals and self.deals[-1][0])
    @rule()
    def undo(self):
        sessions.add(self.ledger, self.session, [fix.undo(self.booked(len(self.deals) - 1))])
        self.undone.append(self.deals.pop()[1])

    @rule(water=st.integers(1, 9))
    def adjust(self, water):
        sessions.add(self.ledger, self.session, [fix.adjust(self.session.head, f"Ann +{water}, kitty -{water}", "why")])
        self.adjustments.append(({"Ann": water, "kitty": -water}, self.terms))

    @rule(name=st.sampled_from(["classic", "fujian"]), amount=st.integers(1, 900))
    def change_terms(self, name, amount):
        terms = Terms(preset(name), Stake(amount, "THB"))
        self.terms, self.undone = terms, []
        sessions.arrange(self.ledger, self.session, self.session.seating, terms)

    @rule()
    def end_and_reopen(self):
        sessions.close(self.ledger, sessions.by_number(self.ledger, 1).id)
        self.ledger = Ledger(self.ledger.path)
        sessions.reopen(self.ledger, sessions.by_number(self.ledger, 1).id)

    @invariant()
    def agrees(self):
        results = [(score(hands, terms.rules), terms) for hands, terms in self.deals if hands]
        water, cash = Counter(), Counter()
        for moved, terms in [(r.water | {"kitty": r.kitty}, terms) for r, terms in results] + self.adjustments:
            water.update(moved)
            cash.update({party: amount * terms.stake.amount for party, amount in moved.items()})
        for total in (self.session.tally, sessions.load(self.ledger, 1).tally):
            assert (Counter(in_unit(total, "water")), Counter(in_unit(total, "THB"))) == (water, cash)
        assert Counter(in_unit(books.balances(self.ledger), "THB")) == cash
        head = self.session.head
        assert (head.last_deal, head.next_terms) == (len(self.deals), self.undone[-1] if self.undone else self.terms)
        assert head == sessions.load(self.ledger, 1).head

    def teardown(self):
        """A fault stays once it is made, so one look at the end finds it."""
        assert verify(self.ledger).faults == []


def test_a_session_agrees_with_the_model(ledger, empty_ledger, no_waiting_for_the_disk):
    def anew():
        shutil.copyfile(empty_ledger, ledger.path)
        return Table(ledger)

    run_state_machine_as_test(anew, settings=settings(max_examples=depth(4, 12), stateful_step_count=25))
