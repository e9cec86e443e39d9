"""A scorer at a live table, without a terminal."""

from club.domain.sessions.entries import Terms
from club.evening.keyboard.keyboard import Keyboard
from club.evening.keyboard.outcomes import Key, Replay
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from engine import KITTY, preset
from tests.tui.driving import Paste, keys_in


class Scorer:
    """Each call is one burst, and the screen is painted after it."""

    def __init__(self, ledger, seats, rotates, rules=None):
        self.table = LiveTable(
            ledger, sessions.start(ledger, seats, "", Terms(rules or preset("classic"), None), rotates).id
        )
        self.keyboard, self.orders = Keyboard(self.table, {"audit"}), []

    def __call__(self, *bursts):
        keys = list(keys_in(*bursts))
        while keys:
            key = keys.pop(0)
            outcome = self.keyboard.paste(key) if isinstance(key, Paste) else self.keyboard.press(key)
            if isinstance(outcome, Replay):
                keys[:0] = outcome.keys
            elif outcome not in (Key.TAKEN, None):
                self.orders.append(outcome)
        self.keyboard.seen()
        return self

    @property
    def booked(self):
        return [[water for name, water in record.water.items() if name != KITTY] for record in self.table.recent]

    @property
    def texts(self):
        return list(self.table.deal.hands.values())

    @property
    def stage(self):
        return self.table.deal.stage


def typed(hands):
    return "\n".join(hands) + "\n"
