"""The books: what the club's entries come to. Reading the ledger and `verify` share this one replay."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from club.domain.books import club_entries as c
from club.domain.players.player import KITTY_ID, Player, remaining
from engine import KITTY

Balances = Counter[tuple[int, str]]  # by player id and currency


@dataclass(frozen=True)
class MoneyEntry:
    """Money that moved outside any deal, under the number by which it can be struck."""

    number: int
    money: c.MoneyMoved
    at: str
    by: str = ""
    identity: str = ""

    @classmethod
    def of(cls, number: int, entry: c.ClubEntry) -> "MoneyEntry":
        assert isinstance(entry.change, c.MoneyMoved)
        return cls(number, entry.change, entry.at, entry.by, entry.identity)


@dataclass
class SessionFacts:
    """What the club knows of a session beyond that session's own entries."""

    uuid: str
    origin: str = ""
    seats: c.SeatsSet | None = None
    ended: bool = False


@dataclass
class PlayersAndStrikes:
    """The part of the books that is needed to put a money entry into words."""

    players: dict[int, Player] = field(default_factory=lambda: {KITTY_ID: Player(KITTY_ID, KITTY)})
    struck: dict[int, str] = field(default_factory=dict)  # why, by number

    def name(self, party: int) -> str:
        """Returns a party's name today. A merged player has the name of the one who remains."""
        return remaining(self.players, party).name


@dataclass
class Books(PlayersAndStrikes):
    """The club's players, sessions and money entries, as its entries leave them."""

    holder: int | None = None  # of the kitty
    sessions: dict[int, SessionFacts] = field(default_factory=dict)
    session_players: dict[tuple[int, str], int] = field(default_factory=dict)
    moves: list[MoneyEntry] = field(default_factory=list)
    purses: list[tuple[int, ...]] = field(default_factory=list)
    left: list[c.Left] = field(default_factory=list)
    pay_to: list[c.PayToSet] = field(default_factory=list)

    def standing(self) -> Iterator[MoneyEntry]:
        """Yields the money entries that are not struck."""
        return (entry for entry in self.moves if entry.number not in self.struck)

    def balances(self, from_sessions: Balances) -> Balances:
        """Returns the sessions' money plus the standing entries'. It is by id, so merged players are apart."""
        total = from_sessions.copy()
        for entry in self.standing():
            for party, currency, amount in entry.money.postings:
                total[party, currency] += amount
        return total


def replay(entries: Iterable[c.ClubEntry]) -> Books:
    """Returns the books that these entries make. Raises `LookupError` for an unknown player or session."""
    books = Books()
    for entry in entries:
        match change := entry.change:
            case c.MoneyMoved():
                books.moves.append(MoneyEntry.of(len(books.moves) + 1, entry))
            case c.Struck(number, reason):
                books.struck[number] = reason
            case c.PlanStored() | c.Outdated() | c.BankSet() | c.Recognised() | c.SessionRecognised() | c.RankingSet():
                pass  # whoever needs these reads them apart
            case c.SessionRemoved():
                pass  # and this
            case c.PurseSet(players, shared):
                others = [purse for purse in books.purses if set(purse) != set(players)]
                books.purses = [*others, players] if shared else others
            case c.Left():
                books.left.append(change)
            case c.PayToSet():
                books.pay_to.append(change)
            case c.HolderNamed(player):
                books.holder = player
            case c.SessionOpened(session, uuid):
                books.sessions[session] = SessionFacts(uuid)
            case c.Seated(session, name, player):
                books.session_players[session, name] = player
            case c.OriginSet(session, origin):
                books.sessions[session].origin = origin
            case c.SeatsSet(session):
                books.sessions[session].seats = change
            case c.EndedSet(session, ended):
                books.sessions[session].ended = ended
            case _:
                books.players[change.player] = changed_player(books.players.get(change.player), change)
    return books


def changed_player(player: Player | None, change: c.PlayerChange) -> Player:
    """Returns the player after a change. Raises `LookupError` for one who has not joined."""
    if isinstance(change, c.Joined):
        return Player(change.player, change.name)
    if player is None:
        raise LookupError(change.player)
    match change:
        case c.Renamed(_, name):
            return player._replace(name=name)
        case c.Retired(_, retired):
            return player._replace(retired=retired)
        case c.Merged(_, into):
            return player._replace(merged_into=into)
        case c.Unmerged():
            return player._replace(merged_into=None)
