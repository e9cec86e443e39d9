"""Who is who: the club's players, and the names that they go by in one session's entries."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import count

from sqlalchemy import Connection, insert
from sqlmodel import select

from club.domain.books.club_entries import ClubEntry, Joined, Seated
from club.domain.players.names import MAX_NAME, close_name, guesses, name_key, printable
from club.domain.players.player import KITTY_ID, Player, remaining
from club.ledger.chains import club_chain
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import PlayerRow, SessionPlayerRow
from engine import Refusal
from engine.wording.messages import msg

_PLAYERS, _ADD_PLAYER, _ADD_NAME = select(PlayerRow), insert(PlayerRow), insert(SessionPlayerRow)


class Roster:
    """The club's players, by id and by name. A merged player's id and name lead to the one who remains."""

    def __init__(self, db: Connection) -> None:
        self.players = {player.id: player for player in map(Player._make, db.execute(_PLAYERS).all())}

    @cached_property
    def _ids(self) -> dict[str, int]:
        merged_first = sorted(self.players.values(), key=lambda player: not player.merged_into)
        return {name_key(player.name): player.id for player in merged_first}

    def __getitem__(self, player: int) -> Player:
        return remaining(self.players, player)

    @property
    def people(self) -> list[Player]:
        """The players, retired or not, without the kitty and those who were merged away."""
        return [player for player in self.players.values() if not player.merged_into and player.id != KITTY_ID]

    def find(self, name: str) -> Player | None:
        return self[self._ids[name_key(name)]] if name_key(name) in self._ids else None

    def party(self, name: str) -> Player:
        """Returns the player or the kitty of that name. Refuses a stranger."""
        if found := self.find(name):
            return found
        guess = close_name(name, (player.name for player in self.people))
        cure = msg("did you mean {word}?", word=guess) if guess else msg("club players lists them")
        raise Refusal(msg("there is no player {name}; {cure}", name=printable(name), cure=cure))

    def person(self, name: str) -> Player:
        """Returns the player of that name. Refuses a stranger, and the kitty."""
        if (found := self.party(name)).id == KITTY_ID:
            raise Refusal(msg("the kitty is not a player; name a person"))
        return found

    def slips(self, names: Iterable[str]) -> list[str]:
        """Returns a hint for each new name that is close to an absent player's. A merged name is not new."""
        now = (found.name if (found := self.find(name)) else name for name in names)
        return guesses(now, (player.name for player in self.people))

    def find_or_add(self, ledger: Ledger, name: str) -> Player:
        return self.find(name) or self.add(ledger, name)

    def add(self, ledger: Ledger, name: str, joined: ClubEntry | None = None) -> Player:
        """Adds a player. `joined` is their entry in another ledger, whose identity they then keep."""
        player = Player(len(self.players) + 1, name)
        entry = joined or ClubEntry(Joined(player.id, name), ledger.now().isoformat(), ledger.by)
        with ledger.writing() as db:
            db.execute(_ADD_PLAYER, player._asdict())
            club_chain.carry(ledger, replace(entry, change=Joined(player.id, name)))
        self.players[player.id] = player
        self._ids[name_key(name)] = player.id
        return player


class SessionPlayers:
    """The names in one session's entries, and whom each stands for. A player keeps the name first booked there."""

    def __init__(self, db: Connection, session: int) -> None:
        self.session = session
        self.roster = Roster(db)
        self.ids: dict[str, int] = {}  # by name as booked
        self._taken: set[str] = set()
        self._by_player: dict[int, str] = {}
        for name, player in db.exec_driver_sql("SELECT name, player FROM session_player WHERE session = ?", (session,)):
            self._know(name, player)

    @property
    def current(self) -> dict[str, str]:
        """A map from each name as booked to that player's name now."""
        return {name: self.roster[player].name for name, player in self.ids.items()}

    @property
    def has_merged(self) -> bool:
        """Whether two of its names are now one player."""
        return len(set(self.current.values())) < len(self.ids)

    def booked(self, ledger: Ledger, names: Iterable[str]) -> dict[str, str]:
        """Maps each name as given to the name to book. Whoever is new joins the session, and the club."""
        return {name: self._booked(ledger, name) for name in names}

    def _booked(self, ledger: Ledger, name: str) -> str:
        player = self.roster.find_or_add(ledger, name)
        if player.id in self._by_player:
            return self._by_player[player.id]
        spares = (f"{player.name[: MAX_NAME - 5]} ({n})" if n > 1 else player.name for n in count(1))
        return self.add(ledger, next(spare for spare in spares if name_key(spare) not in self._taken), player)

    def _know(self, name: str, player: int) -> None:
        self.ids[name] = player
        self._taken.add(name_key(name))
        if player == self.roster[player].id:
            self._by_player[player] = name
        else:
            self._by_player.setdefault(self.roster[player].id, name)

    def add(self, ledger: Ledger, name: str, player: Player) -> str:
        """Records that a name in this session stands for that player, and returns the name."""
        with ledger.writing() as db:
            db.execute(_ADD_NAME, {"session": self.session, "name": name, "player": player.id})
            club_chain.record(ledger, Seated(self.session, name, player.id))
        self._know(name, player.id)
        return name
