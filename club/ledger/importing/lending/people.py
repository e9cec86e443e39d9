"""Who another ledger's players are in this one."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from club.domain.books import club_entries as c
from club.domain.importing.doubts import Answers
from club.domain.players.names import clean_name, close_name, name_key
from club.domain.players.player import KITTY_ID, Player
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import club_chain
from club.ledger.chains.roster import Roster
from club.ledger.integrity.contents import Contents
from club.ledger.players import players
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg


def take_players(here: Contents, there: Contents, answers: Answers) -> dict[int, int]:
    """Maps the other's ids to this ledger's. Whoever is new joins, under their first name there."""
    ledger = here.ledger
    joinings = there.joinings
    known = _by_identity(here)
    found = {KITTY_ID: KITTY_ID}
    for player, entries in joinings.items():
        if same := [known[entry.identity] for entry in entries if entry.identity in known]:
            found[player] = same[0]
    taken = set(found.values())
    for player, mine, is_sure in _likely_pairs(here, there):
        if player not in found and mine not in taken:
            name, other = there.books.players[player].name, here.books.players[mine].name
            if is_sure or answers.is_same(name, _question(name, other)):
                found[player] = mine
                taken.add(mine)
    with ledger.writing() as db:
        roster = Roster(db)
        for player, (joined, *others) in joinings.items():
            assert isinstance(joined.change, c.Joined)
            if player in found:
                others.append(joined)
            else:
                found[player] = roster.add(ledger, clean_name(joined.change.name), joined).id
            for entry in (entry for entry in others if entry.identity not in known):
                club_chain.carry(ledger, replace(entry, change=c.Recognised(found[player])))
    return found


def _by_identity(of: Contents) -> dict[str, int]:
    return {entry.identity: player for player, entries in of.joinings.items() for entry in entries}


def _likely_pairs(here: Contents, there: Contents) -> Iterator[tuple[int, int, bool]]:
    """Yields an id there, an id here, and whether they are surely one player.

    The surest come first: one seat in a shared session, then one name, then a former name.
    """
    theirs, mine = there.books.players, here.books.players
    shared = here.counterparts(there)
    for (session, name), player in there.books.session_players.items():
        row = shared.get(session)
        if row and (same := here.books.session_players.get((row.number, name))) and not theirs[player].merged_into:
            yield player, same, True
    named = {name_key(player.name): player.id for player in sorted(mine.values(), key=lambda it: not it.merged_into)}
    for other in sorted(theirs.values(), key=lambda it: bool(it.merged_into)):
        if name_key(other.name) in named:
            yield other.id, named[name_key(other.name)], True
    ever = _every_name(here)
    for key, namesakes in _every_name(there).items():
        yield from ((player, same, False) for player in namesakes for same in ever[key])


def _every_name(of: Contents) -> defaultdict[str, list[int]]:
    found = defaultdict(list)
    for change in (entry.change for entry in of.entries):
        if isinstance(change, c.Joined | c.Renamed) and not of.books.players[change.player].merged_into:
            found[name_key(change.name)].append(change.player)
    return found


def parted_here(here: Contents, there: Contents) -> Iterator[str]:
    """Says who is one player there, and two in this ledger."""
    known = _by_identity(here)
    for entries in there.joinings.values():
        names = sorted({here.books.name(known[entry.identity]) for entry in entries})
        if len(names) > 1:
            yield msg("{one} and {other} are one player in the file", one=names[0], other=names[1])


def merge_misspelt(ledger: Ledger, known: Collection[int], answers: Answers) -> list[str]:
    """Asks whether to merge each new player whose name another once had, or nearly has. Returns what to tell."""
    with ledger.writing() as db:
        accounts = Accounts(db)
        told: list[str] = []
        people = accounts.roster.people
        named = [entry.change for entry in club_chain.entries_of(db, [c.Joined, c.Renamed]).values()]
        former = {
            name_key(it.name): it.player for it in named if isinstance(it, c.Joined | c.Renamed) and it.player in known
        }
        for new in (player for player in people if player.id not in known):
            others = {player.name: player for player in people if player.id in known}
            once = accounts.roster[former.get(name_key(new.name), new.id)].name
            other = _likely_meant(ledger, new, once, others)
            can_merge = other and new.name not in accounts.parties.purses
            if can_merge and answers.is_same(new.name, _question(new.name, other)):
                players.merge(ledger, new.name, other)
                told.append(msg("{player} is merged into {into}", player=new.name, into=other))
            else:
                told.append(msg("{name} is a new player", name=new.name))
        return told


def _likely_meant(ledger: Ledger, new: Player, once: str, others: dict[str, Player]) -> str:
    """Returns `once` or else the closest of the other names, passing over all who played a deal with the new player."""
    while other := (once if once in others else close_name(new.name, others)):
        if not players.deal_together(ledger, new, others.pop(other)):
            return other
    return ""


def _question(name: str, other: str) -> str:
    return msg("{name} is new here. Is that {other}?", name=name, other=other)
