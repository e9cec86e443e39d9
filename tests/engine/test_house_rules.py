"""The rules that tables add. Their known deals, and the properties of all rules, are in test_scoring."""

import pytest

from club.domain.reports.audit import close_calls
from engine import DealError, explain, parse_rules, preset, score
from engine.advice import advise
from engine.cards import Marks
from engine.notation.hands import parse_cards, parse_hand
from engine.notation.marks import split_marks
from engine.scoring.horse import may_hold_horse
from engine.scoring.mark_checks import idle_marks
from tests.dealing import KILL, NAMES, PLAIN

HORSE, BANKER, SUITS = 'horse.card = "Ah"', "banker.enabled = true", 'rows.suit_order = "shdc"'
STRONG, WEAK = "KQ5 JJ875 99933", "742 J8643 TT862"  # a sweep
DRAGON = "234 56789 TJQKA"


def rules_of(*keys):
    return parse_rules("\n".join(['based_on = "fujian"', *keys]))


def play(hands, *keys):
    return score(dict(zip(NAMES, hands, strict=False)), rules_of(*keys))


def water(hands, *keys):
    return list(play(hands, *keys).water.values())


def test_the_audit_tells_each_step_in_order():
    keys = (HORSE, BANKER, "cap.duel = 5", "kill.min_players = 2", "royalties.back.full_house = 6", "aces.each = 1")
    result = play(["AQ9 JJ875 99933 horse bank", "742 J8643 TT862 bet 3"], *keys)
    assert [explain(paid) for paid in result.transfers[3:]] == [
        "sweep: 3 × 2 = 6, so Ben pays Ann 3 on top of the rows",
        "cap: 6 is over 5, so Ann pays Ben 1 back",
        "kill: (5 + 0) × 2 = 10, so Ben pays Ann 5 on top of the 5",
        "Ann's horse: 10 × 2 = 20, so Ben pays Ann 10 on top of the 10",
        "royalty: Ben pays Ann 6 for full house in the back",
        "aces: (1 − 0) × 1 = 1, so Ben pays Ann 1 for holding fewer",
        "Ben's bet: 27 × 3 = 81, so Ben pays Ann 54 on top of the 27",
    ]
    assert result.water == {"Ann": 81, "Ben": -81}


@pytest.mark.parametrize(
    ("hands", "keys", "told"),
    [
        (PLAIN, [HORSE], "nobody shows the horse, ♥A; add the word horse to the line of Ann or Ben"),
        ([*PLAIN[:3], "foul"], [HORSE], "to the line of Ann or Ben or Dao"),
        ([f"{STRONG} horse", WEAK], [HORSE], "Ann: no card here could be the horse, ♥A"),
        (["As Kd 7h / 88442 / QJT98 horse", WEAK], [HORSE], "Ann: no card here could be the horse"),
        (["AK7^s 88442 QJT98 horse", WEAK], [HORSE, SUITS], "Ann: no card here could be the horse"),
        (["KQ* JJ875 99933 horse", WEAK], [HORSE, "deck.jokers = 1"], "Ann: no card here could be the horse"),
        (["Ah Kd 7h / 88442 / QJT98", "foul horse"], [HORSE], "Ben: Ann and Ben each show the horse, ♥A, and"),
        ([STRONG, "foul"], [BANKER], "nobody is the banker; add the word bank to the line of Ann or Ben"),
        (["foul bank", "foul bank"], [BANKER], "Ben: Ann and Ben are each marked bank"),
        (["foul bank bet 1", "foul"], [BANKER], "Ann: the banker takes no bet"),
        (["surrender", STRONG], [], "Ann: these rules have no surrender"),
        (["foul", STRONG], ["aces.each = 1"], "Ann: aces are paid for, even in a foul"),
        (
            ["QT8^s KK763 99955", "QT8 AA742 JJJ44"],
            [SUITS],
            "Ben: the front rows of Ann and Ben tie, so suits decide; add the top card's suit for Ben, as QT8^s",
        ),
        (["QT8^s KK763 99955", "QT8^s AA742 JJJ44"], [SUITS], "Ben: the rows of Ann and Ben have more ♠Q"),
    ],
)
def test_a_wrong_or_missing_mark_names_the_seat_and_the_cure(hands, keys, told):
    with pytest.raises(DealError) as caught:
        play(hands, *keys)
    assert told in str(caught.value)


def test_only_the_card_or_the_word_shows_the_horse_and_a_seat_counts_once():
    assert water(["AQ9^h JJ875 99933", "742 J8643 TT862"], HORSE, SUITS) == [6, -6]
    assert water(["Ah Ah Kc / QQ885 / 99952 horse", WEAK], HORSE, "deck.packs = 2") == [12, -12]


def test_an_escape_and_water_need_no_marks():
    keys = (HORSE, BANKER, SUITS, "aces.each = 1")
    assert water(["escape", "foul bank", "surrender bank horse", "bet 3"], *keys) == [-18, 1, 1, 1]
    assert water(["+3", "-3", "0", "0"], *keys) == [3, -3, 0, 0]


def test_a_tie_goes_to_the_suit_then_to_the_banker_or_stands():
    def tied(mine, theirs, *keys):
        result = play([f"{mine} KK763 99955 bank", f"{theirs} AA742 JJJ44"], "deck.packs = 2", *keys)
        return result.water["Ann"], result.places(0), close_calls(result)[0]

    takes = (BANKER, "banker.wins_ties = true", SUITS)
    assert tied("QT8^d", "QT8^h", *takes) == (
        -6,
        {"Ben": 1, "Ann": 2},
        "front, Ben over Ann: equal ranks, and ♥ beats ♦",
    )
    assert tied("QT8^d", "QT8^d", *takes) == (-1, {"Ann": 1, "Ben": 2}, "front, Ann over Ben: a tie goes to the banker")
    assert tied("QT8^d", "QT8^d", SUITS)[:2] == (-2, {"Ann": 1, "Ben": 1})
    assert tied("QsQc8d", "QhQd8s", SUITS)[0] == -1


def test_a_tie_needs_no_suits_in_a_duel_that_is_not_played_or_against_jokers():
    assert water(["QT8 KK763 99955", "QT8 AA742 JJJ44", "foul bank"], BANKER, SUITS) == [6, 6, -12]
    assert water(["*** 23456 789TJ", "AAA 34567 89TJQ"], SUITS, "deck.jokers = 3") == [-2, 2]


def test_with_a_banker_only_its_duels_are_explained():
    calls = close_calls(play([*PLAIN[:3], f"{PLAIN[3]} bank"], BANKER))
    assert (len(calls), [call for call in calls if "Dao" not in call]) == (6, [])


def test_a_paired_flush_decides_fouls_and_jokers():
    hands, packs, paired = ["234 88652f AKJ97f", WEAK], "deck.packs = 2", "rows.paired_flush = true"
    assert [play(hands, packs, *keys).readings["Ann"].foul for keys in ([], [paired])] == [False, True]
    result = play(["234 55678 9742*f", "235 66789 AKJ97f"], packs, paired, "deck.jokers = 1")
    assert "back, Ann over Ben: both flush, where pairs count: pair beats ace high" in close_calls(result)


def test_the_cap_and_royalties_leave_fixed_prices_and_specials_alone():
    keys = ("cap.duel = 2", "foul.pays = 9", "royalties.back.full_house = 6")
    assert water([STRONG, "foul"], *keys) == [15, -15]
    assert water([STRONG, DRAGON], *keys) == [-36, 36]


def test_a_finer_key_overrides_a_list_of_royalties():
    hands, keys = ["AA8 KKQQ5 99933", "332 J8644 TTT62"], [f"royalties.front.pair = {list(range(13))}"]
    assert water(hands, *keys)[0] - water(hands)[0] == 12 - 1
    assert water(hands, *keys, "royalties.front.pair_of_aces = 0")[0] - water(hands)[0] == -1


def test_nobody_kills_beside_a_surrender():
    keys = ("kill.min_players = 2", "surrender.pays = 3")
    assert [water(hands, *keys)[0] for hands in (KILL[:3], [*KILL[:3], "surrender"])] == [24, 12 + 3]


@pytest.mark.parametrize(
    ("line", "may"),
    [("AK7 88442 QJT98", True), (STRONG, False), ("234 88442 AQsJ93f", False), ("surrender", True), ("escape", False)],
)
def test_who_may_hold_the_horse(line, may):
    assert may_hold_horse(parse_hand(line), rules_of(HORSE)) is may


def test_marks_come_off_a_line_as_it_was_typed():
    assert split_marks("AK7 bet 3 88442 A♥ BANK") == ("AK7 88442 A♥", Marks(bank=True, bet=3))
    assert split_marks("AK7 bet 0 ") == ("AK7 bet 0 ", Marks())


def test_a_mark_whose_rule_is_off_is_kept_with_a_warning():
    result = play(["KQ9^s JJ875 99933 bank horse", "foul bet 2"])
    assert list(map(str, result.plays.values())) == ["KQ9^s / JJ875 / 99933 bank horse", "foul bet 2"]
    assert [str(idle).split()[1] for idle in idle_marks(result.plays, rules_of())] == ["bank", "horse", "^", "bet"]
    assert list(idle_marks(result.plays, rules_of(HORSE, BANKER, SUITS))) == []


def test_advice_plays_for_royalties():
    cards = parse_cards("As Ah Kd Kc Qs Qh 9d 9c 7s 5h 4d 3c 2s")
    royal = preset("western-1-6").changed({"royalties.front.pair": [0] * 10 + [50, 0, 0]})
    fronts = [advise(cards, rules, 4).options[0].reading.rows[0].ranks[0] for rules in (preset("western-1-6"), royal)]
    assert fronts[0] != fronts[1] == 12
