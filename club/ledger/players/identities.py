"""Reading every player's identity."""

import json

from club.domain.books.club_entries import Joined, Renamed
from club.domain.players.identities import Identities
from club.domain.sealing import link_hash
from club.ledger.chains import club_chain, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger


def identities(ledger: Ledger, session: int) -> Identities:
    """Returns every player's identity, with that session's seats first.

    An identity is a digest of a player's id and first name, since after a restore an id can be someone else's.
    """
    with ledger.reading() as db:
        roster = Roster(db)
        row = session_chain.session_row(db, session)
        changes = [entry.change for entry in club_chain.entries_of(db, [Joined, Renamed]).values()]
    named = [(change.player, change.name) for change in changes if isinstance(change, Joined | Renamed)]
    first_names = dict(reversed(named))
    seats_first = dict.fromkeys([*json.loads(row.seats), *json.loads(row.bench), *roster.players])
    now = {link_hash(str(player), first_names.get(player, ""))[:16]: roster[player].name for player in seats_first}
    taken = set(now.values())
    former = {name: roster[player].name for player, name in named if name not in taken and player in roster.players}
    return Identities(now, former)
