"""Writes sample_sessions/: nights dealt from a seeded deck and laid by the advice, with the odd slip.

Run it as `python -m tools.make_samples`.
"""

import random

from club.formats.house_rules import load_rules
from engine import score
from engine.advice import advise
from engine.cards import Hand
from engine.notation.hands import parse_cards
from tests.dealing import ROOT, ranks_only, shuffled_hands

FOLDER = ROOT / "sample_sessions"
FOUR = ["Ann", "Ben", "Cho", "Dao"]


def deal(rng, players, rules, want=None, suits=False):
    """Deals again until the wanted event comes up. A foul is a player swapping the long rows."""
    while True:
        hands = {}
        for name, cards in zip(players, shuffled_hands(rng, rules, len(players)), strict=True):
            options = advise(parse_cards(" ".join(map(str, cards))), rules, len(players)).options
            hand = options[min(rng.random() < 0.15, len(options) - 1)].hand
            if want == "foul" and name == players[1]:
                hand = Hand((hand.rows[0], hand.rows[2], hand.rows[1]))
            hands[name] = str(hand) if suits else str(ranks_only(hand)).replace(" / ", " ")
        if not want or any(event.feat == want for event in score(hands, rules).events):
            return [f"{name}: {hand}" for name, hand in hands.items()]


def night(name, header, players, deals, script):
    """`script` gives, by deal, an event to want, other players, its own lines, or lines to follow it."""
    rng, rules = random.Random(name), load_rules(header["rules"], FOLDER)
    lines = ["# A generated night: dealt from a seeded deck, and laid by the advice.", *map(": ".join, header.items())]
    for number in range(1, deals + 1):
        step = script.get(number, {})
        players = step.get("players", players)
        hands = step["lines"] if "lines" in step else deal(rng, players, rules, step.get("want"), step.get("suits"))
        lines += ["", f"deal {number}{'' if hands else ' void'}", *hands, *step.get("then", [])]
    (FOLDER / f"{name}.txt").write_text("\n".join(lines) + "\n", "utf-8")


def main():
    night(
        "1-jokers",
        {"title": "Jokers night", "date": "2026-02-13", "rules": "jokers.toml", "stake": "2 THB"},
        [*FOUR, "Big C (host)"],
        8,
        {3: {"suits": True}, 6: {"players": FOUR}, 7: {"players": [*FOUR, "Big C (host)"], "want": "sweep"}},
    )
    night(
        "2-new-year",
        {"title": "ตรุษจีน 春节", "date": "2026-02-20", "rules": "fujian", "stake": "0.50 CNY"},
        ["สมศักดิ์", "王小明", "Ann"],
        10,
        {
            4: {"players": ["สมศักดิ์", "王小明", "Ann", "มะลิ"], "suits": True},
            6: {"want": "special", "then": ["", "rule: rows.front.trips = 4"]},
            8: {
                "lines": ["สมศักดิ์: +6", "王小明: 0", "Ann: -2", "มะลิ: -4"],
                "then": ["note: the cards were gathered too soon"],
            },
        },
    )
    night(
        "3-friday",
        {"title": "Friday at the shop", "date": "2026-03-06", "rules": "classic", "stake": "5 THB"},
        FOUR,
        16,
        {
            2: {"want": "sweep"},
            4: {"want": "foul", "then": ["note: Ben laid in a hurry"]},
            6: {"lines": [], "then": ["", "adjust: Cho -3, Ann +1, Ben +1, Dao +1; misdeal fine"]},
            7: {"suits": True},
            9: {"want": "special"},
            11: {"lines": ["Ann:", "Ben:", "Cho:", "Dao: escape"], "then": ["", "stake: 10 THB"]},
            14: {"want": "kill"},
        },
    )


if __name__ == "__main__":
    main()
