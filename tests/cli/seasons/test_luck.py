"""`club standings --luck`, and the file of weights."""

import random
import sqlite3
from contextlib import closing

import pytest

from club.domain.competitions.scope import Scope
from club.ledger.seasons import seasons
from club.ledger.seasons.weights import weights_path
from tests.dealing import KILL, lines
from tests.seasons import careful_deal, in_ranks, sheet_of

# Ann passes over a flush in hearts, which ranks alone cannot show.
MISSED_FLUSH = {
    "Ann": "Qh 8h 3c / 9h 9s Jh 5d 2h / Ks Kd 7c 6s 4d",
    "Ben": "Tc 8c 2d / Js Jc 7d 5s 3s / As Ad Qc Qd 4s",
}
KEYS = ("cards_a_deal", "play_a_deal", "meetings_a_deal")


def by_player(ran):
    return {row["player"]: row for row in ran.json["standings"]}


def weighed_in(ledger):
    """Counts the hands that have to be weighed."""
    calls = []
    seasons.luck_of(ledger, seasons.read(ledger, Scope(), with_hands=True), lambda done, total: calls.append(done))
    return len(calls)


def test_the_parts_sum_to_the_water_and_what_is_left_out_is_named(club, sheet):
    rng = random.Random(3)
    deals = [in_ranks(careful_deal(rng, {"Ann": 0, "Ben": 0})) for _ in range(3)]
    rest = [{"Cho": "+5", "Dao": "-5"}, {"Cho": "escape", "Dao": ""}, {"Ann": KILL[0], "Ben": "foul"}]
    club("import", sheet(sheet_of([*deals, *rest], "rule: surrender.pays = 2\n")))
    ran = club("standings", "--luck", "--json")
    rows = by_player(ran)
    for row in (rows["Ann"], rows["Ben"]):
        assert sum(row[key] for key in KEYS) == pytest.approx(row["water_a_deal"])
        assert (row["hands_weighed"], row["play_place"]) == (4, None) and row["play_a_deal"] < 0 < row["play_error"]
    assert [rows["Cho"][key] for key in (*KEYS, "play_error", "hands_weighed")] == [None, None, None, None, 0]
    assert (ran.json["deals_left_out"], ran.json["leaves_out"]) == (2, ["surrender.pays"])
    shown = club("standings", "--luck").out
    for words in ("too few", "2 deals of water alone", "rules in force: surrender", "ranks alone", "unlucky"):
        assert words in shown
    assert "play a deal" in club("standings", "--luck", "--csv").out
    assert "play_a_deal" not in club("standings", "--json").out


def test_nobody_looks_better_for_typing_less(club, sheet):
    club("import", sheet(sheet_of([MISSED_FLUSH], "date: 2026-03-06\n")))
    in_full = club("standings", "--luck", "--json")
    in_ranks_alone = {"Cho": "Q83 99J52 KK764", "Dao": "T82 JJ753 AAQQ4"}
    club("import", sheet(sheet_of([in_ranks_alone], "date: 2026-03-13\n")))
    mixed = club("standings", "--luck", "--json")
    assert (in_full.json["with_suits"], mixed.json["with_suits"]) == (True, False)
    ann, cho = ([by_player(mixed)[name][key] for key in KEYS] for name in ("Ann", "Cho"))
    assert ann == cho and by_player(in_full)["Ann"]["play_a_deal"] < ann[1]


def test_a_special_that_needs_its_suits_is_no_mistake_in_ranks(club, sheet):
    three_flushes = "Ac Kc 9c / Qh 9h 7h 4h 2h / Js 8s 6s 4s 2s"
    club("import", sheet(f"Ann: {three_flushes}\nBen: T53 JJ753 AAQQ3"))
    ann = by_player(club("standings", "--luck", "--json"))["Ann"]
    assert ann["specials"] == 1 and ann["cards_a_deal"] >= ann["water"] and ann["play_a_deal"] > -10


def test_a_hand_is_weighed_once_and_its_weight_can_be_thrown_away(club, sheet, ledger):
    club("import", sheet(lines(KILL)))
    season, path = seasons.read(ledger, Scope(), with_hands=True), weights_path(ledger.path)

    def give_up(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        seasons.luck_of(ledger, season, give_up)
    left = []
    with closing(sqlite3.connect(ledger.path)) as booking:  # weighing needs no lock on the ledger
        booking.execute("BEGIN EXCLUSIVE")
        first = seasons.luck_of(ledger, season, lambda done, total: left.append(total))
    assert left == [3, 3, 3]
    club("players", "rename", "Ann", "Anna")
    assert weighed_in(ledger) == 0
    path.write_bytes(b"no database" * 100)
    assert (weighed_in(ledger), weighed_in(ledger)) == (4, 0)
    path.unlink()
    path.mkdir()  # so that it cannot be written
    assert seasons.luck_of(ledger, season) == first
