"""Renaming, merging and retiring players, and who holds the kitty. No session entry is touched."""

from sqlalchemy import update
from sqlmodel import col, select

from club.domain.players.names import clean_name, clean_party, name_key
from club.domain.sessions.entries import Entry, parties, renamed
from club.ledger import club_chain, sessions
from club.ledger.roster import Player, Roster
from club.ledger.store import Ledger
from club.ledger.tables import CastRow, PlayerRow
from engine import Refusal


def people(ledger: Ledger) -> list[Player]:
    with ledger.reading() as db:
        return Roster(db).people


def party_name(ledger: Ledger, name: str) -> str:
    """As the club has it. Refuses a stranger."""
    with ledger.reading() as db:
        return Roster(db).party(name).name


def as_known(ledger: Ledger, entry: Entry) -> Entry:
    """With its parties as the club has them. Refuses a stranger, so that a slip makes no new player."""
    return renamed(entry, {party: party_name(ledger, party) for party in parties(entry.change)})


def join(ledger: Ledger, name: str) -> str:
    """For someone who owes or is owed before playing."""
    with ledger.writing() as db:
        return Roster(db).find_or_add(ledger, clean_party(name)).name


def rename(ledger: Ledger, name: str, new_name: str) -> None:
    with ledger.writing() as db:
        roster, new_name = Roster(db), clean_name(new_name)
        player = roster.person(name)
        if any(other != player and name_key(other.name) == name_key(new_name) for other in roster.people):
            raise Refusal(f"there is already a player {new_name}; merge the two, or choose another name")
        _change(ledger, player, name=new_name)


def merge(ledger: Ledger, name: str, into: str) -> None:
    with ledger.writing() as db:
        roster = Roster(db)
        gone, kept = roster.person(name), roster.person(into)
        if gone == kept:
            raise Refusal(f"{kept.name} is already one player; name two")
        seats = db.execute(select(CastRow.session, CastRow.player)).all()
        one, other = ({session for session, id in seats if roster[id] == player} for player in (gone, kept))
        for number in sorted(one & other):
            for record in sessions.load(ledger, number).deals:
                if record.deal and {gone.name, kept.name} <= set(record.deal.players):
                    raise Refusal(
                        f"{gone.name} and {kept.name} both played deal {record.number} of session {number}, "
                        "so they are two people; amend that deal if it is wrong"
                    )
        _change(ledger, gone, merged_into=kept.id)


def retire(ledger: Ledger, name: str, retired: bool = True) -> None:
    with ledger.writing() as db:
        _change(ledger, Roster(db).person(name), retired=retired)


def _change(ledger: Ledger, player: Player, **values: object) -> None:
    with ledger.writing() as db:
        db.execute(update(PlayerRow).where(col(PlayerRow.id) == player.id).values(**values))
        club_chain.record(ledger, "player", player=player.id, set=values)


def kitty_holder(ledger: Ledger) -> str:
    """Until the club names one, its first player who has not retired."""
    with ledger.reading() as db:
        roster = Roster(db)
        named = [roster[entry["player"]] for entry in club_chain.entries_of(db, "holder")]
    return next((player.name for player in [*named[-1:], *sorted(roster.people, key=lambda p: p.retired)]), "")


def set_kitty_holder(ledger: Ledger, name: str) -> None:
    with ledger.writing() as db:
        club_chain.record(ledger, "holder", player=Roster(db).person(name).id)
