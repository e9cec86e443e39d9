"""Checks the club's chain, and all that derives from it: players, sessions' seats and balances."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from club.domain.books import club_form
from club.domain.books.books import Balances, Books, replay
from club.domain.books.club_entries import SeatsSet
from club.domain.money.amounts import format_money
from club.domain.sealing import Unreadable, link_hash
from club.ledger.chains.session_chain import seats_columns
from club.ledger.integrity.snapshot import Snapshot
from engine.wording.hands import party_name
from engine.wording.messages import Message, msg


def club_faults(stored: Snapshot, from_sessions: Balances) -> Iterator[Message]:
    """Yields a sentence for each fault. `from_sessions` is the money that the sessions' entries come to."""
    yield from _chain_faults(stored)
    try:
        books = replay(club_form.decode(row.body) for row in stored.club_entries)
        yield from _player_faults(stored, books)
        yield from _session_faults(stored, books)
        yield from _balance_faults(stored, books, from_sessions)
    except (Unreadable, LookupError, TypeError, ValueError):
        yield msg("the club's entries and balances cannot be replayed")


def _chain_faults(stored: Snapshot) -> Iterator[Message]:
    for digest, body in stored.rule_sets.items():
        if link_hash("", body) != digest:
            yield msg("rule set {digest} was edited", digest=str(digest)[:12])
    previous = ""
    for row in stored.club_entries:
        if link_hash(previous, row.body) != row.hash or f'"kind":"{row.kind}"' not in str(row.body):
            yield msg("club entry {id} ({kind}) was edited, or the one before it was removed", id=row.id, kind=row.kind)
        previous = row.hash
    if previous != stored.club_hash:
        yield msg("the club's last entries were removed or replaced")


def _player_faults(stored: Snapshot, books: Books) -> Iterator[Message]:
    for player in _differing(books.players, stored.players):
        name = (stored.players.get(player) or books.players[player]).name
        yield msg("player {id} ({name}) is not as the club's entries say", id=player, name=name)
    for number, name in _differing(books.session_players, stored.session_players):
        yield msg("session {number}: {name} is not the player that the club's entries say", number=number, name=name)


def _session_faults(stored: Snapshot, books: Books) -> Iterator[Message]:
    ids = {number: facts.uuid for number, facts in books.sessions.items()}
    replaced = _differing(ids, {row.number: row.uuid for row in stored.sessions})
    for number in replaced:
        yield msg("session {number} was removed, replaced or added outside the program", number=number)
    for row in stored.sessions:
        if row.number not in replaced:
            facts = books.sessions[row.number]
            if not seats_columns(facts.seats or SeatsSet(row.number, ())).items() <= row._asdict().items():
                yield msg("session {number}: its seats name someone else than the club's entries", number=row.number)
            if (row.origin, row.ended) != (facts.origin, facts.ended):
                yield msg("session {number}: its first title, or whether it has ended, was edited", number=row.number)


def _balance_faults(stored: Snapshot, books: Books, from_sessions: Balances) -> Iterator[Message]:
    off = Counter(stored.balances)
    off.subtract(books.balances(from_sessions))
    for (player, currency), amount in off.items():
        if amount:
            money = format_money(amount, currency, sign=True)
            yield msg("{name}'s stored balance is off by {money}", name=party_name(books.name(player)), money=money)
    # A payment that names no currency takes the only one that the balances have.
    used = {currency for _, currency in from_sessions}
    used.update(posting.currency for entry in books.moves for posting in entry.money.postings)
    if used != {currency for _, currency in stored.balances}:
        yield msg("the stored balances are not in the currencies that the club has used")


def _differing(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> list[Any]:
    return [key for key in {**one, **other} if one.get(key) != other.get(key)]
