"""Seeded keys and clicks, from each screen. Nothing crashes, and money moves only at a key that the screen offers."""

import random
from itertools import groupby

import pytest

from club.ledger.money import books
from club.ledger.sessions import sessions
from tests.dealing import KILL
from tests.depth import depth
from tests.tui.driving import Paste, drive, keys_in
from tests.tui.ways_in import ODD, go_in, odd_session, paths

PATHS = {"table": [], **{path[-1].name: path for path in paths()}}
ONE_KEY_FROM_MONEY = ["table", "undo", "tick", "payment"]
NAMED = [*(f"f{n}" for n in range(1, 11)), "escape", *["enter", "tab"] * 3, "up", "down", "left", "right", "end"]
NAMED += ["alt+down", "ctrl+r", "ctrl+n", "ctrl+p", "ctrl+c", "pagedown", "backspace"]
TYPED = [*"yyanvdjpwtsohkmucerxz1:[ ", *ODD, "5", Paste("[/\n[/"), *(f"{hand}\n" for hand in KILL)]
TYPED += ["escape\n", "foul\n"]


def at_stake(ledger):
    """Returns the money, and the deals that count."""
    return books.balances(ledger), sessions.load(ledger, 1).played


def enters_apart(burst):
    """Splits a burst's keys before and after each Enter."""
    return [list(keys) for _, keys in groupby(keys_in(burst), "enter".__eq__)]


def consenting_keys(words):
    """Returns the keys that may move money or remove a deal, going by what the screen says."""
    if "book this deal and start" in words:
        return {"n"}
    if "y yes" in words:
        return {"y"}
    return {"enter"} if "books deal" in words or "Esc cancel" in words or "Enter start" in words else set()


@pytest.mark.parametrize("start", depth(ONE_KEY_FROM_MONEY, PATHS))
def test_a_monkey_moves_no_money_unasked_and_crashes_nothing(ledger, club, sheet, start):
    odd_session(ledger, club, sheet, ODD, "[/]")
    rng = random.Random(start)
    size = rng.choice([(80, 24), (80, 24), (40, 10), (170, 50)])

    def pick():
        return [rng.choice(NAMED)] if rng.random() < 0.55 else rng.choice(TYPED)

    async def script(press):
        for way in PATHS[start]:
            await go_in(press, way)
        await press.resize(*size)
        await press.settled()
        for burst in ["\n", *(pick() for _ in range(depth(16, 24)))]:
            for keys in enters_apart(burst):
                before, words = at_stake(ledger), press.words
                is_doubled = keys == ["enter"] and press.app.screen.is_modal and rng.random() < 0.5
                await press(keys * 2 if is_doubled else keys)
                assert at_stake(ledger) == before or keys[0] in consenting_keys(words), (keys, words)
        for _ in range(depth(2, 4)):
            await press(*(pick() for _ in range(4)))  # in one burst
            x, y = rng.randrange(size[0]), rng.randrange(size[1] - 1)
            before, row = at_stake(ledger), press.text.split("\n")[y]
            await press.click_at((x, y))
            assert at_stake(ledger) == before or "y yes" in row or "Enter" in row, (x, y, press.text)

    drive(ledger, script, (80, 24))
    assert "sound" in club("verify").out
