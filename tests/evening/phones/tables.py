"""A table with phones and no server, and the hands that several tests change at it."""

from club.domain.sessions.entries import Relaid
from club.evening.keyboard.keyboard import Keyboard
from club.evening.phones.phones import MeantDeal, Phones
from club.evening.table.live import LiveTable
from club.ledger.players import players
from club.ledger.sessions import sessions
from tests.dealing import FOUR, SWEEP
from tests.web.serving import start_night

SWAP = [("rename", "Ben", "X"), ("rename", "Ann", "Ben"), ("rename", "X", "Ann")]
LAID, RELAID = "QT9 / AA865 / Q9652f", "865 / AAQT9 / Q9652f"
ON_A_PHONE = {
    "player": "Dao",
    "why": "changed after the hands were shown",
    "before": ["Q 10 9", "A A 8 6 5", "Q 9 6 5 2 (same suit)"],
    "after": ["8 6 5", "A A Q 10 9", "Q 9 6 5 2 (same suit)"],
}
TOLD = f"Dao had {LAID}, and then {RELAID}"


class Table:
    """Each player has a phone, known by the name that they began with."""

    def __init__(self, ledger, rules=None, names=FOUR):
        self.ledger, self.id = ledger, start_night(ledger, names, rules).id
        players.join(ledger, "Eve")
        self.open()
        for name in names:
            self.phones.seats.join(name, name)

    def open(self):
        self.live = LiveTable(self.ledger, self.id)
        self.phones, self.keyboard = Phones(self.live), Keyboard(self.live)

    def send(self, phone, hand, revision=None):
        (name,) = self.phones.seats.held_by(phone)
        self.phones.send(phone, name, hand, MeantDeal(self.live.number), revision, True)

    def change(self, steps, closed=False):
        if closed:
            self.phones.close()
        for step, *names in steps:
            getattr(players, step)(self.ledger, *names)
        self.open() if closed else self.live.refresh()
        for phone in FOUR:
            self.phones.hear_from(phone)


def traces(ledger):
    return [entry.change for entry in sessions.load(ledger, 1).entries if isinstance(entry.change, Relaid)]


def at_the_preview(ledger):
    """Returns a table at which three phones sent their hands, and the scorer typed Dao's."""
    table = Table(ledger)
    for name, hand in zip(FOUR[:3], SWEEP, strict=False):
        table.send(name, hand)
    table.live.submit({"Dao": LAID})
    return table
