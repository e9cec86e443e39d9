"""What can happen in the club outside its sessions. The books are a list of these entries, and it only grows.

A party is a player's id, so that a rename touches no entry.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from club.domain.books.kinds import Kind as Kind
from club.domain.competitions.ranking import RankBy
from club.domain.money.pay_to import Scheme


class Method(StrEnum):
    """How a payment was made."""

    CASH = "cash"
    TRANSFER = "transfer"


class Posting(NamedTuple):
    """A change to one balance. A positive balance is owed to that party."""

    party: int
    currency: str
    amount: int


@dataclass(frozen=True)
class MoneyMoved:
    """The postings of a money entry, which must sum to zero in each currency, and what they are for.

    Between two parties, the debtor's posting comes first.
    A cost has a posting for what was laid out, and one for each part, so its payer may have two.
    """

    postings: tuple[Posting, ...]
    kind: Kind
    day: date
    reason: str
    sessions: tuple[int, ...] = ()  # a label, which says only where it is listed
    with_next: bool = False  # it was recorded together with the next one, and is taken back with it
    method: Method | None = None
    source: str = ""  # if an import made it, a digest of its row or a word for why; it then pays no line of the plan

    def __post_init__(self) -> None:
        sums: Counter[str] = Counter()
        for _, currency, amount in self.postings:
            sums[currency] += amount
        if any(sums.values()):
            raise ValueError("its postings do not sum to zero")


def between(kind: Kind, payer: int, payee: int, amount: int, currency: str) -> tuple[Posting, Posting]:
    """Returns the postings of a debt from `payer` to `payee`, as it is made or paid off."""
    gain = amount if kind.pays_off else -amount
    return Posting(payer, currency, gain), Posting(payee, currency, -gain)


@dataclass(frozen=True)
class Struck:
    """The money entry of that number no longer counts."""

    number: int
    reason: str


class PlanLine(NamedTuple):
    """A `Payment` of the plan, by id."""

    payer: int
    payee: int
    amount: int
    currency: str


class TableLines(NamedTuple):
    """An `OpenTable`, by id."""

    session: int
    taken: tuple[Posting, ...]
    lines: tuple[PlanLine, ...]


@dataclass(frozen=True)
class PlanStored:
    """A `Plan`, by id. Only the last one counts."""

    lines: tuple[PlanLine, ...]
    tables: tuple[TableLines, ...]


@dataclass(frozen=True)
class Outdated:
    """An entry in which an earlier release stored a session's debts. It decides nothing."""


@dataclass(frozen=True)
class PurseSet:
    """Some players began to share a purse, or parted it."""

    players: tuple[int, ...]  # the first gives it its name
    shared: bool  # or parted


@dataclass(frozen=True)
class HolderNamed:
    """That player now holds the kitty."""

    player: int


@dataclass(frozen=True)
class PayToSet:
    """A player's id for one payment scheme was set or removed."""

    player: int
    scheme: Scheme
    id: str  # empty once it is removed


@dataclass(frozen=True)
class Joined:
    player: int
    name: str


@dataclass(frozen=True)
class Recognised:
    """The player also joined another ledger. This entry takes the identity of that joining."""

    player: int


@dataclass(frozen=True)
class Renamed:
    player: int
    name: str


@dataclass(frozen=True)
class Retired:
    player: int
    retired: bool


@dataclass(frozen=True)
class Merged:
    player: int
    into: int


@dataclass(frozen=True)
class Unmerged:
    player: int


@dataclass(frozen=True)
class SessionOpened:
    session: int
    uuid: str


@dataclass(frozen=True)
class SessionRecognised:
    """Another ledger has the same session under this UUID, as when each imported one sheet."""

    session: int
    uuid: str


@dataclass(frozen=True)
class Seated:
    """A name in a session's entries stands for that player."""

    session: int
    name: str
    player: int


@dataclass(frozen=True)
class OriginSet:
    """The title and date that a session began with, by which a file of it is recognised."""

    session: int
    origin: str


@dataclass(frozen=True)
class SeatsSet:
    """A `Seating`, by id."""

    session: int
    seats: tuple[int, ...]
    bench: tuple[int, ...] = ()
    next_out: int = 0
    rotates: bool = False


@dataclass(frozen=True)
class BankSet:
    """A `Banking`, by id. It holds from that deal on, in place of any that was set before."""

    session: int
    deal: int
    banker: int  # 0 for none
    bets: tuple[tuple[int, int], ...]  # a player, and how many times
    every: int
    since: int


@dataclass(frozen=True)
class Left:
    """A player went home, and shares none of that evening's later costs."""

    session: int
    player: int


@dataclass(frozen=True)
class EndedSet:
    session: int
    ended: bool


@dataclass(frozen=True)
class SessionRemoved:
    """An empty session is left out of every list, for as long as it is ended and has only so many entries."""

    session: int
    entries: int


@dataclass(frozen=True)
class RankingSet:
    """The `Ranking` of a competition, or with an empty name, of the season."""

    competition: str
    ranked_by: RankBy
    points: tuple[int, ...]
    least_nights: int


PlayerChange = Joined | Renamed | Retired | Merged | Unmerged
SessionChange = SessionOpened | Seated | OriginSet | SeatsSet | EndedSet | SessionRemoved
MoneyChange = MoneyMoved | Struck | PlanStored | PurseSet | HolderNamed | PayToSet | Left | Outdated
ClubChange = MoneyChange | PlayerChange | SessionChange | Recognised | SessionRecognised | BankSet | RankingSet


@dataclass(frozen=True)
class ClubEntry:
    """One line of the club's chain: a change, with when it was made and by whom."""

    change: ClubChange
    at: str  # ISO 8601, with the scorer's offset
    by: str
    identity: str = ""  # the same in every ledger that it is brought to
