"""The banker, the horse and suits at the live table."""

import random
from dataclasses import replace

import pytest

from club.domain.sessions.questions import remarks
from club.evening.table.deal_in_hand import Asking, Picking, Ready
from club.evening.table.drafts import draft_path
from club.evening.table.live import LiveTable
from engine import preset, score
from engine.cards import bare
from engine.notation.hands import parse_hand
from engine.scoring.suit_order import top_suit
from tests.dealing import (
    FOUR,
    HORSE_AND_SUITS,
    KILL,
    NAMES,
    PLAIN,
    SWEEP,
    TIED,
    TIED_IN_FULL,
    banked,
    lines,
    random_rules,
    ranks_only,
    roughly_laid,
    shuffled_hands,
    water_of,
)
from tests.evening.scorer import Scorer, typed
from tests.tui.driving import Paste

BANKER, HORSE = preset("banker"), preset("fujian").changed({"horse.card": "Ah"})
DEAL = typed(SWEEP) + "\n"


@pytest.fixture
def scorer(ledger):
    return lambda rules, *bursts, seats=FOUR, rotates=False: Scorer(ledger, seats, rotates, rules)(*bursts)


def asked(scorer):
    pick = scorer.table.deal.pick
    return pick.text, " ".join(f"{option.key}:{option.label}" for option in pick.options)


def bankers(table):
    return [next(event.player for event in record.deal.events if event.feat == "bank") for record in table.recent]


def moving(scorer, every, banker="Ann"):
    scorer.table.bank(replace(scorer.table.deal.banking.with_banker(banker, 1), every=every))
    return scorer


def test_each_question_costs_one_key(scorer):
    table = scorer(HORSE_AND_SUITS, typed(TIED))
    assert asked(table) == ("Who holds ♥A?", "1:Ann 3:Cho")
    assert asked(table("3")) == ("The front ties. Ann's top 8?", "s:♠ h:♥ d:♦ c:♣")
    assert asked(table("h"))[0] == "The front ties. Dao's top 8?"
    assert table("d")("\n").booked == [water_of(TIED_IN_FULL, HORSE_AND_SUITS)]


def test_a_deal_that_tells_all_asks_nothing(scorer):
    assert isinstance(scorer(HORSE_AND_SUITS, typed(TIED_IN_FULL)).stage, Ready)
    all_aces = ("872 TTQJ9 AAAA5", TIED[1], "752 44KJ8 QQ558", TIED[3])
    assert scorer(HORSE, typed(all_aces), "\n").booked == [water_of((f"{all_aces[0]} horse", *all_aces[1:]), HORSE)]


def test_answers_give_what_the_full_cards_would(scorer):
    keys_asked = 0
    for rng in map(random.Random, range(40)):
        rules = random_rules(rng).changed({"specials.enabled": False, "rows.suit_order": "shdc", "horse.card": "5h"})
        rules = rules.changed({"banker.enabled": False})
        names = NAMES[: rng.choice([rules.seats, rng.randint(2, rules.seats)])]
        dealt = shuffled_hands(rng, rules, len(names))
        hands = {name: roughly_laid(cards, rules) for name, cards in zip(names, dealt, strict=True)}
        table = scorer(rules, typed(str(ranks_only(hand)) for hand in hands.values()), seats=names)
        while not isinstance(table.stage, Ready):
            if isinstance(table.stage, Asking):
                table("y")
                continue
            pick, keys_asked = table.table.deal.pick, keys_asked + 1
            if pick.player:
                table(top_suit(hands[pick.player].rows[pick.row], "shdc"))
            else:
                table(next(o.key for o in pick.options if not o.value or rules.horse_card in hands[o.value].cards))
        record = table.table.book()
        assert record.water == score({name: str(hand) for name, hand in hands.items()}, rules).water
        assert score(record.deal.lines, rules).transfers == record.deal.transfers
    assert keys_asked > 40


def test_nobody_may_hold_a_horse_that_was_not_dealt(scorer):
    table = scorer(HORSE, typed(TIED[:3]), seats=FOUR[:3])
    assert asked(table) == ("Who holds ♥A?", "1:Ann 3:Cho 0:nobody")
    assert table("0")("\n").booked == [water_of(TIED[:3], preset("fujian"))]


def test_type_ahead_and_a_hand_typed_unseen_answer_nothing(scorer):
    table = scorer(HORSE, typed(TIED) + "3")
    assert isinstance(table.stage, Picking)
    table(["escape"])
    for key in "KJ3 1":
        table(key)
    assert isinstance(table.stage, Picking)
    assert isinstance(table(["escape"])("-").stage, Ready)  # 3, on the Thai layout


def test_a_wrong_answer_is_asked_again(scorer):
    table = scorer(HORSE_AND_SUITS, typed(TIED))("3")("h")("h")
    assert ("more often than the deck" in table.stage.again, asked(table)[0]) == (True, "Who holds ♥A?")
    table("1")("h")("d")
    assert asked(table(["escape"], "\n"))[0] == "Who holds ♥A?"


def test_a_forgotten_flush_is_asked_about_before_the_horse(scorer):
    table = scorer(HORSE, typed((*KILL[:3], KILL[3][:-1])))
    assert isinstance(table.stage, Asking)
    assert asked(table("nf\n"))[0] == "Who holds ♥A?"


def test_the_banker_is_asked_for_once_and_bets_stay(scorer):
    table = scorer(BANKER, "bet 3\n", typed(SWEEP))
    assert asked(table) == ("Who is the banker?", "1:Ann 2:Ben 3:Cho 4:Dao")
    table("2")("\n", DEAL, typed((SWEEP[0] + " bet 1", SWEEP[1], SWEEP[2] + " bank", SWEEP[3])), "\n", DEAL)
    expected = [banked(SWEEP, "Ben", Ann=3)] * 2 + [banked(SWEEP, "Cho")] * 2
    assert table.booked == [water_of(hands, BANKER) for hands in expected]


def test_two_typed_bankers_and_a_banker_s_bet_are_errors(scorer):
    table = scorer(BANKER, Paste(lines([f"{hand} bank" for hand in SWEEP[:2]] + list(SWEEP[2:]))))
    assert "each marked bank" in table.table.deal.problems[0].message
    table = scorer(BANKER, "bank\n", typed((SWEEP[0] + " bet 2", *SWEEP[1:])))
    assert "takes no bet" in table.table.deal.problems[0].message


@pytest.mark.parametrize(("every", "order"), [(0, "AAAAAA"), (1, "ABCDAB"), (2, "AABBCC")])
def test_the_bank_moves_on_as_set_and_a_misdeal_does_not_count(scorer, every, order):
    table = moving(scorer(BANKER), every)(DEAL, SWEEP[0])
    table.table.misdeal()
    assert "".join(name[0] for name in bankers(table(DEAL * 5).table)) == order


def test_the_bank_passes_over_whoever_sits_out(scorer):
    table = moving(scorer(BANKER, seats=(*FOUR, "Eve"), rotates=True), 1, "Dao")(DEAL * 3)
    assert bankers(table.table) == ["Dao", "Ben", "Cho"]  # Ann left after the first deal


def test_a_banker_who_stays_and_then_sits_out_is_asked_for_again(scorer):
    table = moving(scorer(BANKER, seats=(*FOUR, "Eve"), rotates=True), 0)(DEAL, typed(SWEEP))
    assert asked(table)[0] == "Who is the banker?"


def test_an_undo_takes_the_bank_and_the_bets_back(scorer):
    table = moving(scorer(BANKER), 1)(DEAL, "Cho: bet 2\n")
    live = table.table
    live.undo(live.session, live.recent[-1])
    assert (live.deal.banking.banker, live.deal.banking.bets) == ("Ann", {})
    assert all(parse_hand(text) == bare(parse_hand(text)) for text in table.texts)
    table("\n\n", DEAL)
    assert table.booked == [water_of(hands, BANKER) for hands in (banked(SWEEP, "Ann"), banked(SWEEP, "Ben", Cho=2))]


def test_the_bank_survives_a_restart_a_crash_after_booking_and_a_lost_draft(scorer, ledger):
    table = moving(scorer(BANKER), 1)(DEAL, "bet 2\n", typed(PLAIN))
    night, path = table.table.session, draft_path(ledger.path, table.table.session.id)
    before = path.read_bytes()
    table("\n")
    after = table.table.deal
    assert LiveTable(ledger, night.id).deal == after
    path.write_bytes(before)
    assert LiveTable(ledger, night.id).deal == after
    path.unlink()
    assert LiveTable(ledger, night.id).deal == after
    assert (after.banking.banker, after.banking.bets, after.banking.every) == ("Cho", {"Ann": 2}, 1)


def test_a_renamed_banker_keeps_the_bank(scorer, club):
    table = moving(scorer(BANKER), 0)(DEAL)
    club("players", "rename", "Ann", "Anna")
    table.table.poll()
    assert bankers(table(DEAL).table) == ["Anna", "Anna"]


def test_an_escape_needs_no_banker_and_an_idle_mark_is_pointed_out(scorer, ledger):
    assert scorer(BANKER, "escape bank\n\n").booked == [[-18, 1, 1, 1]]
    table = scorer(preset("classic"), typed(banked(SWEEP, "Ann")))
    assert "Ann: bank does nothing, since these rules have no banker" in remarks(table.stage.result, preset("classic"))
