"""Whole evenings, with no terminal."""

import json

import pytest

from club.domain.money.amounts import parse_stake
from club.domain.sessions.entries import Disputed, Terms
from club.evening.corrections import Corrector
from club.evening.evening import Evening
from club.evening.phones.phones import MeantDeal
from club.evening.table.banker import set_banker
from club.evening.table.drafts import draft_path
from club.ledger.integrity.verify import verify
from club.ledger.money import books
from club.ledger.money.costs import TypedCost
from club.ledger.money.payments import TypedPayment
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.errors import Changed
from engine import Refusal, preset
from tests.dealing import FOUR, PLAIN

TERMS = Terms(preset("classic"), parse_stake("10 JPY"))
EIGHT = (*FOUR, "Eve", "Fay", "Gus", "Hal")


@pytest.fixture
def evening(ledger):
    return Evening(ledger)


def sit(evening, names=FOUR, terms=TERMS, rotates=False):
    return evening.table(evening.start(names, "Friday", terms, rotates).id)


def beside(evening, here, names, title="Side"):
    return evening.table(evening.start_beside(here, names, title, TERMS).id)


def play(table, *water):
    table.submit(dict(zip(table.deal.seats, (f"{n:+}" for n in water), strict=True)))
    table.book()


def owed(evening):
    return {name: amount for (name, _), amount in books.balances(evening.ledger).items()}


def pay_all(evening, lines):
    for line in lines:
        assert evening.pay(TypedPayment(line.payer, line.payee, str(line.amount))).was_due


def test_two_tables_with_a_leaver_a_cost_and_payments(evening, ledger):
    main = sit(evening, EIGHT)
    side = beside(evening, main, EIGHT[4:])
    assert (main.session.seating.everyone, side.session.seats) == (FOUR, EIGHT[4:])
    play(main, 6, -3, -1, -2)
    play(side, 4, 4, -4, -4)

    name, tonight = evening.leave(side, "cho")  # from any table's screen
    assert (name, tonight) == ("Cho", (1, 2))
    (line,) = books.settlement(ledger, tonight, [name]).lines
    assert (line.payer, line.amount) == ("Cho", 10)
    pay_all(evening, [line])

    main.refresh()
    assert evening.move(main, "Hal") == ("Hal", main)
    side.refresh()
    assert (main.session.seats, side.session.seats) == (("Ann", "Ben", "Dao", "Hal"), ("Eve", "Fay", "Gus"))
    play(main, -1, -1, -1, 3)
    play(side, 2, -1, -1)

    beer = TypedCost("Ben", "700")
    evening.share_cost(beer, "beer", evening.sessions_for_cost(beer, at=side.session.number))
    paid_by_cho = {line.payee: -10}
    water = {"Ann": 5, "Ben": -4, "Dao": -3, "Eve": 6, "Fay": 3, "Gus": -5, "Hal": -1}
    assert owed(evening) == {
        name: 10 * won - 100 + (700 if name == "Ben" else 0) + paid_by_cho.get(name, 0) for name, won in water.items()
    }

    assert evening.end(main.session.id).id == side.session.id
    assert evening.end(side.session.id) is None
    assert evening.back_up().is_file() and not sessions.owes_backup(ledger)
    pay_all(evening, books.settlement(ledger, tonight).lines)
    assert owed(evening) == {} and not evening.open_sessions() and not verify(ledger).faults


def test_a_new_table_starts_from_the_last_one_without_the_retired(evening, ledger):
    assert evening.usual().seating.everyone == () and evening.usual().terms.stake is None
    evening.end(sit(evening, (*FOUR, "Eve")).session.id)
    players.retire(ledger, "Ben")
    seating, title, terms = evening.usual()
    assert (seating.seats, title, terms) == (("Ann", "Cho", "Dao", "Eve"), "Friday", TERMS)


def test_nobody_sits_at_two_tables(evening):
    first = sit(evening)
    evening.end(first.session.id)
    main = sit(evening)
    side = beside(evening, main, ["Eve", "Fay"])
    for slip in (
        lambda: evening.start(["ann", "Gus"], "", TERMS),
        lambda: evening.reseat(side, side.session, ["Eve", "Fay", "Ann"]),
        lambda: evening.resume(first.session.id),
    ):
        with pytest.raises(Refusal, match="Ann is at Friday, which is still open"):
            slip()
    assert [it.number for it in evening.open_sessions()] == [2, 3]


def test_a_player_who_moves_waits_for_a_chair_or_for_the_deal_in_hand(evening):
    main = sit(evening, (*FOUR, "Eve", "Fay"))
    side = beside(evening, main, ["Gus", "Hal"])
    side.write("Gus", "AK")
    _, target = evening.move(main, "Eve")
    assert target.session.seating.bench == ("Eve",)
    evening.move(main, "Eve")
    assert main.session.seating.bench == ("Fay", "Eve")


@pytest.mark.parametrize(
    ("player", "to", "refusal"),
    [
        ("Ann", "", "say which table: Friday #1, Side #2, Back #3"),
        ("Ann", "nowhere", "say which table"),
        ("Ann", "friday", "Ann is at Friday already"),
        ("Ben", "2", "deal 1 at Friday has a hand for Ben; book it first"),
        ("Eve", "Back #3", "Side would have fewer than two players"),
        ("Ivy", "Side", "Ivy is at no table"),
    ],
)
def test_a_move_that_cannot_be_changes_no_seat(evening, ledger, player, to, refusal):
    main = sit(evening)
    beside(evening, main, ["Eve", "Fay"])
    beside(evening, main, ["Gus", "Hal"], "Back")
    players.join(ledger, "Ivy")
    main.write("Ben", "AK")
    before = [table.session for table in evening.tables(main)]
    with pytest.raises(Refusal, match=refusal):
        evening.move(main, player, to)
    assert [table.session for table in evening.tables(main)] == before


def test_leaving_twice_only_shows_the_lines_again(evening, ledger):
    table = sit(evening)
    assert evening.leave(table, "Cho") == evening.leave(table, "Cho") == ("Cho", (1,))
    players.join(ledger, "Ivy")
    with pytest.raises(Refusal, match="Ivy is at no table"):
        evening.leave(table, "Ivy")


def test_whoever_is_left_out_of_the_seats_shares_no_later_cost(evening):
    table = sit(evening)
    play(table, 1, -1, 0, 0)
    evening.reseat(table, table.session, ["Ben", "Ann", "Dao"])
    cost = TypedCost("Ann", "30")
    effect = evening.cost_effect(cost, evening.sessions_for_cost(cost))
    assert dict(effect) == {("Ann", "JPY"): 20, ("Ben", "JPY"): -10, ("Dao", "JPY"): -10}


def test_what_was_asked_before_phones_booked_a_deal_is_refused(evening):
    table = sit(evening, (*FOUR, "Eve"), Terms(preset("banker"), None), rotates=True)
    set_banker(table, table.session, "Dao", None, {})
    seen, key = table.session, table.key
    phones = evening.open_phones(table)
    for name, hand in zip(FOUR, PLAIN, strict=True):
        phones.seats.join(name, name)
        phones.send(name, name, hand, MeantDeal(1), None, True)
    table.write("Ben", "AK")
    now = table.session, table.deal
    for late, refusal in [
        (lambda: evening.reseat(table, seen, FOUR), "the seats have changed"),
        (lambda: table.change_terms(TERMS, 1), "deal 1 was booked meanwhile"),
        (lambda: set_banker(table, seen, "Ben", None, {}), "the table has moved on to deal 2"),
        (lambda: table.misdeal(key), "nothing was cleared"),
    ]:
        with pytest.raises(Refusal, match=refusal):
            late()
    assert (table.session, table.deal) == now
    evening.close_phones(seen.id)


def test_one_process_serves_a_table_and_its_phones_wait_for_the_next(evening, ledger):
    main = sit(evening)
    side, other = beside(evening, main, ["Eve", "Fay"]), Evening(ledger)
    evening.open_phones(side).seats.join("a phone", "Eve")
    its_id = side.session.id
    assert evening.table(its_id) is side and not evening.had_phones_beside(main)
    assert other.is_served_elsewhere(its_id) and not evening.is_served_elsewhere(its_id)
    with pytest.raises(Refusal, match="another club is serving this table"):
        other.open_phones(other.table(its_id))
    assert not other.has_stranded_phones(its_id)
    evening.close_phones(its_id)
    assert other.has_stranded_phones(its_id) and not other.has_stranded_phones(main.session.id)
    assert [table.session.id for table in other.had_phones_beside(main)] == [its_id]


def test_a_correction_books_what_it_showed_or_nothing(evening, ledger):
    table = sit(evening)
    play(table, 6, -3, -1, -2)
    play(table, 1, -1, 0, 0)
    seen = Corrector(ledger, table.session.id)
    entries = seen.reprice("all", "20", None, "the wrong stake")
    shown = seen.effect(entries)
    assert seen.book(entries) == shown and owed(evening)["Ann"] == 140
    with pytest.raises(Changed):
        seen.book(seen.remark(Disputed, 1, "too late"))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda draft: draft.update(deals=[]),
        lambda draft: draft["deals"]["1"].update(hands={"Ann": 7}),
        lambda draft: draft["deals"]["1"].update(hands={}, phones={"hands": {"Ann": "no hand"}}),
    ],
)
def test_a_damaged_draft_gives_an_empty_table(evening, ledger, spoil):
    table = sit(evening)
    table.write("Ann", "AK")
    path = draft_path(ledger.path, table.session.id)
    assert evening.table(table.session.id).deal.hands["Ann"] == "AK"
    spoil(draft := json.loads(path.read_bytes()))
    path.write_text(json.dumps(draft))
    assert evening.table(table.session.id).deal.is_empty
