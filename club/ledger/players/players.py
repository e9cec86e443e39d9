"""Renaming, merging and retiring players, and who holds the kitty. No session entry is touched."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, update
from sqlmodel import col, select

from club.domain.books import club_entries as c
from club.domain.books.books import changed_player
from club.domain.money.tally import money_of
from club.domain.players.names import clean_name, clean_party, name_key, printable
from club.domain.players.player import Merger, Player, Share
from club.domain.sessions.entries import Entry, parties, renamed
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts, read_parties
from club.ledger.chains import club_chain
from club.ledger.chains.roster import Roster, SessionPlayers
from club.ledger.players import purses
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import PlayerRow, SessionPlayerRow
from engine import Refusal
from engine.wording.messages import msg


def people(ledger: Ledger) -> list[Player]:
    """Returns the players, retired or not, without the kitty and those who were merged away."""
    with ledger.reading() as db:
        return Roster(db).people


def merged_names(ledger: Ledger) -> list[str]:
    """Returns the names of those who were merged into another player."""
    with ledger.reading() as db:
        return [player.name for player in Roster(db).players.values() if player.merged_into]


def party_name(ledger: Ledger, name: str) -> str:
    """Returns a player's or the kitty's name as the club has it. Refuses a stranger."""
    with ledger.reading() as db:
        return Roster(db).party(name).name


def known_names(ledger: Ledger, names: Iterable[str]) -> list[str]:
    """Returns those names as the club has them, leaving out any that are new."""
    with ledger.reading() as db:
        return [player.name for player in map(Roster(db).find, names) if player]


def slips(ledger: Ledger, names: Iterable[str]) -> list[str]:
    """Returns a hint for each new name that may be a slip for a known one."""
    with ledger.reading() as db:
        return Roster(db).slips(names)


def as_known(ledger: Ledger, entry: Entry) -> Entry:
    """Returns an entry with the club's names for its parties. Refuses a stranger, so that a slip makes no player."""
    return renamed(entry, {party: party_name(ledger, party) for party in parties(entry.change)})


def as_called_now(ledger: Ledger, session: int, hands: Mapping[str, str]) -> dict[str, str]:
    """Returns hands under today's names, for a file that may be older than a rename.

    An old name counts only while nobody else has it.
    """
    with ledger.reading() as db:
        session_players = SessionPlayers(db, session)
    given = set(map(name_key, hands))
    former = {
        name_key(booked): now
        for booked, now in session_players.current.items()
        if not session_players.roster.find(booked) and name_key(now) not in given
    }
    return {former.get(name_key(name), name): hand for name, hand in hands.items()}


def join(ledger: Ledger, name: str) -> str:
    """Adds a player unless the club has them, as one who owes before playing. Returns the club's name for them."""
    with ledger.writing() as db:
        return Roster(db).find_or_add(ledger, clean_party(name)).name


def rename(ledger: Ledger, name: str, new_name: str) -> None:
    """Renames a player everywhere. Refuses a name that another has."""
    with ledger.writing() as db:
        roster = Roster(db)
        new_name = clean_name(new_name)
        player = roster.person(name)
        if any(other != player and name_key(other.name) == name_key(new_name) for other in roster.people):
            raise Refusal(msg("there is already a player {name}; merge the two, or choose another name", name=new_name))
        _change(ledger, player, c.Renamed(player.id, new_name))


def merge(ledger: Ledger, name: str, into: str) -> Merger:
    """Makes two players one, under the name `into`. Refuses two who played a deal together."""
    with ledger.writing() as db:
        roster = Roster(db)
        gone, kept = roster.person(name), roster.person(into)
        if gone == kept:
            raise Refusal(msg("{name} is already one player; name two", name=kept.name))
        purses.refuse_if_sharing(Accounts(db), gone.name)
        if together := deal_together(ledger, gone, kept):
            raise Refusal(together)
        apart = _share(db, gone), _share(db, kept)
        _change(ledger, gone, c.Merged(gone.id, kept.id))
        return Merger(*apart, _share(db, kept))


def deal_together(ledger: Ledger, one: Player, other: Player) -> str:
    """Returns a sentence that names a deal which both played, and so shows that they are two people, if any."""
    with ledger.reading() as db:
        for number in sorted(_sessions_of(db, one) & _sessions_of(db, other)):
            for booked in sessions.load(ledger, number).deals:
                if booked.deal and {one.name, other.name} <= set(booked.deal.players):
                    return msg(
                        "{one} and {other} both played deal {deal} of session {session}, "
                        "so they are two people; amend that deal if it is wrong",
                        one=one.name,
                        other=other.name,
                        deal=booked.number,
                        session=number,
                    )
    return ""


def unmerge(ledger: Ledger, name: str) -> Merger:
    """Takes a merge back. Each player again has the sessions and money that were booked under their name."""
    with ledger.writing() as db:
        roster = Roster(db)
        namesakes = [player for player in roster.players.values() if name_key(player.name) == name_key(name)]
        if not (merged := [player for player in namesakes if player.merged_into]):
            raise Refusal(msg("nobody called {name} was merged; give the name that went", name=printable(name)))
        gone = merged[-1]
        if len(merged) < len(namesakes):
            raise Refusal(msg("another player is now called {name}; rename them first", name=gone.name))
        kept = roster[gone.id]
        together = _share(db, kept)
        _change(ledger, gone, c.Unmerged(gone.id))
        return Merger(_share(db, gone), _share(db, kept), together)


def _sessions_of(db: Connection, player: Player) -> set[int]:
    roster = Roster(db)
    ids = [other for other in roster.players if roster[other].id == player.id]
    return set(db.execute(select(SessionPlayerRow.session).where(col(SessionPlayerRow.player).in_(ids))).scalars())


def _share(db: Connection, player: Player) -> Share:
    nights = evenings.count(db, _sessions_of(db, player))
    return Share(player.name, nights, money_of(Accounts(db).balances, player.name))


def retire(ledger: Ledger, name: str, retired: bool = True) -> None:
    """Records that a player has retired, or has come back."""
    with ledger.writing() as db:
        player = Roster(db).person(name)
        _change(ledger, player, c.Retired(player.id, retired))


def _change(ledger: Ledger, player: Player, change: c.PlayerChange) -> None:
    regroups = isinstance(change, c.Merged | c.Unmerged)
    with (plans.regrouping if regroups else plans.netting)(ledger), ledger.writing() as db:
        update_row(db, player, change)
        club_chain.record(ledger, change)


def update_row(db: Connection, player: Player, change: c.PlayerChange) -> None:
    """Applies a change to the player's row. The caller records the change."""
    values = changed_player(player, change)._asdict()
    db.execute(update(PlayerRow).where(col(PlayerRow.id) == player.id).values(values))


def kitty_holder(ledger: Ledger) -> str:
    with ledger.reading() as db:
        return read_parties(db, Roster(db)).holder


def set_kitty_holder(ledger: Ledger, name: str) -> None:
    with ledger.writing() as db:
        club_chain.record(ledger, c.HolderNamed(Roster(db).person(name).id))
