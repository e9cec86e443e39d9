"""Weighs each hand once, and keeps its weight in a file beside the ledger.

The file holds nothing that the ledger lacks, so it may be deleted, and one that cannot be used is done without. It
is no part of the ledger, so that weighing never holds a lock that booking needs.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from club import __version__
from club.domain.luck.habits import Habit
from club.domain.luck.hands import BookedHand, Weight, weigh
from club.domain.luck.parts import Weighed
from club.domain.progress import Progress, no_progress, tracked
from club.domain.sessions.chain import rules_link
from club.ledger.store.ledger import Ledger

_TABLE = "CREATE TABLE IF NOT EXISTS weight (hand TEXT PRIMARY KEY, cards, play, laid, best, habit) WITHOUT ROWID"
_ASKED_AT_ONCE, _SAVED_AT_ONCE = 500, 100
_HABITS = {habit.value: habit for habit in Habit}


def weights_path(ledger: Path) -> Path:
    return ledger.with_name(f"{ledger.name}.weights")


def weighed(
    ledger: Ledger, hands: Sequence[BookedHand], with_suits: bool, progress: Progress = no_progress
) -> list[Weighed]:
    """Returns the hands with their weights. If `progress` stops the work, what was weighed by then is kept."""
    path, keys = weights_path(ledger.path), keys_of(hands, with_suits)
    known = _read(path, sorted(set(keys)))
    missing = {key: hand for key, hand in zip(keys, hands, strict=True) if key not in known}
    new: dict[str, Weight] = {}
    try:
        for key, hand in tracked(list(missing.items()), progress):
            if weight := weigh(hand, with_suits):
                known[key] = new[key] = weight
            if len(new) == _SAVED_AT_ONCE:
                save(path, new)
                new = {}
    finally:
        save(path, new)
    return [(hand, known[key]) for key, hand in zip(keys, hands, strict=True) if key in known]


def keys_of(hands: Sequence[BookedHand], with_suits: bool) -> list[str]:
    """Returns for each hand all that its weight depends on, which includes this release's advice."""
    rule_sets = {id(hand.rules): hand.rules for hand in hands}  # by id, since hashing one is slow
    starts = {at: f"{__version__} {rules_link(rules).hash[:16]} {with_suits:d}" for at, rules in rule_sets.items()}
    return [f"{starts[id(hand.rules)]} {hand.players} {hand.text}" for hand in hands]


def _read(path: Path, keys: Sequence[str]) -> dict[str, Weight]:
    found = {}
    with suppress(sqlite3.Error, OSError), _opened(path) as db:
        for at in range(0, len(keys), _ASKED_AT_ONCE):
            some = keys[at : at + _ASKED_AT_ONCE]
            rows = db.execute(f"SELECT * FROM weight WHERE hand IN ({','.join('?' * len(some))})", some)
            for key, cards, play, laid, best, habit in rows:
                found[key] = Weight(cards, play, laid, best, _HABITS.get(habit))
    return found


def save(path: Path, weights: Mapping[str, Weight]) -> None:
    """Adds weights to the file, by their keys."""
    if weights:
        with suppress(sqlite3.Error, OSError), _opened(path) as db, db:
            rows = [(key, *weight) for key, weight in weights.items()]
            db.executemany("INSERT OR REPLACE INTO weight VALUES (?, ?, ?, ?, ?, ?)", rows)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """Opens the file, and deletes one that turns out to be damaged, so that the next save starts afresh."""
    try:
        with closing(sqlite3.connect(path)) as db:
            db.execute(_TABLE)
            yield db
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink()
        raise
