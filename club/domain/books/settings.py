"""The club's entries of which only the latest counts: names, purses, payment ids, seats and the like."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import replace
from typing import Any

from club.domain.books import club_entries as c
from club.domain.competitions.ranking import Ranking
from club.domain.competitions.scope import Scope
from club.domain.money.pay_to import PayTo, tell_pay_to
from club.domain.players.names import clean_name, clean_text, name_key
from club.domain.players.player import Player
from engine.wording.messages import joined, msg

OfSession = c.SeatsSet | c.EndedSet | c.BankSet | c.Left | c.SessionRemoved  # these move no money


def _subject(change: c.ClubChange) -> Hashable:
    """Returns a key for what a change sets, or None if it is no setting."""
    match change:
        case c.Renamed(player) | c.Retired(player):
            return type(change).__name__, player
        case c.Merged(player) | c.Unmerged(player):
            return "merged", player
        case c.PayToSet(player, scheme):
            return player, scheme
        case c.PurseSet(players):
            return frozenset(players)
        case c.HolderNamed():
            return "holder"
        case c.SeatsSet(session) | c.EndedSet(session) | c.BankSet(session):
            return type(change).__name__, session
        case c.RankingSet(competition):
            return "ranking", name_key(competition)
        case c.Left() | c.SessionRemoved():
            return change
    return None


def by_subject(entries: Iterable[c.ClubEntry]) -> dict[Hashable, list[c.ClubEntry]]:
    """Groups the settings among these entries by what they set, in their order."""
    found = defaultdict(list)
    for entry in entries:
        if subject := _subject(entry.change):
            found[subject].append(entry)
    return found


def translated(entry: c.ClubEntry, players: Mapping[int, int], sessions: Mapping[int, int]) -> c.ClubEntry:
    """Returns another ledger's setting with this one's ids and numbers. Any other entry stays as it is."""
    if not _subject(entry.change):
        return entry
    fields: dict[str, Any] = dict(vars(entry.change))
    for key, value in fields.items():
        if key in ("player", "into", "banker"):
            fields[key] = value and players[value]
        elif key in ("players", "seats", "bench"):
            fields[key] = tuple(players[player] for player in value)
        elif key == "bets":
            fields[key] = tuple((players[player], times) for player, times in value)
        elif key == "session":
            fields[key] = sessions[value]
        elif key in ("name", "id", "competition"):
            fields[key] = clean_name(value) if key == "name" else clean_text(value, msg("its text"))
    return replace(entry, change=replace(entry.change, **fields))


def tell_setting(players: Mapping[int, Player], change: c.ClubChange) -> str:
    """Returns the sentence for a setting. It is empty for one that is about a session."""
    name = players[change.player].name if hasattr(change, "player") else ""
    match change:
        case c.Renamed(_, new):
            return msg("{name} is now {new}", name=name, new=new)
        case c.Retired(_, retired):
            return msg("{player} is retired", player=name) if retired else msg("{name} is no longer retired", name=name)
        case c.Merged(_, into):
            return msg("{player} is merged into {into}", player=name, into=players[into].name)
        case c.Unmerged():
            return msg("{name} is no longer merged", name=name)
        case c.PayToSet(_, scheme, ""):
            return msg("{name} has no {scheme} id", name=name, scheme=scheme)
        case c.PayToSet(_, scheme, its_id):
            return tell_pay_to(name, PayTo(scheme, its_id))
        case c.PurseSet(members, shared):
            purse = joined((players[player].name for player in members), " & ")
            return msg("{purse} now share a purse", purse=purse) if shared else msg("{purse} have parted", purse=purse)
        case c.HolderNamed():
            return msg("{holder} holds the kitty", holder=name)
        case c.RankingSet(competition, by, points, least_nights):
            told = Ranking(by, points, least_nights).told or [msg("Ranked by water.")]
            return joined((Scope(competition=competition).title, joined(told, " ")), ": ")
    return ""
