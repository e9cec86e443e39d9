"""Replays a session's entries into its deals as they now stand, and its totals."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from typing import NamedTuple

from club.domain.dates import evening_on
from club.domain.money.tally import WATER, Tally, in_unit, minus, tally
from club.domain.sessions.entries import (
    Adjusted,
    Amended,
    Booked,
    Change,
    CompetitionSet,
    Deal,
    Disputed,
    Entry,
    Noted,
    OfDeal,
    Opened,
    Relaid,
    Resolved,
    Retitled,
    Terms,
    TermsSet,
    Undone,
    Voided,
    shown_title,
)
from club.domain.sessions.seating import Seating
from engine import KITTY, Refusal
from engine.wording.messages import msg


@dataclass(frozen=True, slots=True)
class BookedDeal:
    """One deal number, with all that happened to it."""

    number: int
    history: Sequence[Entry] = ()

    def then(self, entry: Entry) -> "BookedDeal":
        """Returns it with one more entry."""
        return BookedDeal(self.number, (*self.history, entry))

    @property
    def _latest(self) -> Booked | Amended | Voided | Undone | None:
        for entry in reversed(self.history):
            if isinstance(entry.change, (Booked, Amended, Voided, Undone)):
                return entry.change
        return None

    @property
    def deal(self) -> Deal | None:
        """The deal that counts, or None if it is void or undone."""
        latest = self._latest
        return latest.deal if isinstance(latest, (Booked, Amended)) else None

    @property
    def versions(self) -> list[Deal]:
        """Every deal that this number has held, oldest first."""
        return [entry.change.deal for entry in self.history if isinstance(entry.change, Booked | Amended)]

    @property
    def undone(self) -> bool:
        return isinstance(self._latest, Undone)

    @property
    def terms(self) -> Terms:
        latest = self._latest
        assert latest is not None
        return latest.deal.terms if isinstance(latest, (Booked, Amended)) else latest.terms

    @property
    def water(self) -> dict[str, int]:
        return deal.water if (deal := self.deal) else {}

    @property
    def tally(self) -> Tally:
        return tally([(deal.water, deal.terms.stake)] if (deal := self.deal) else [])

    @property
    def corrected(self) -> bool:
        return any(isinstance(entry.change, Amended | Voided | Undone | Relaid) for entry in self.history)

    @property
    def open_disputes(self) -> list[Entry]:
        """Each complaint since the last one was resolved, oldest first."""
        found: list[Entry] = []
        for entry in self.history:
            if isinstance(entry.change, Disputed):
                found.append(entry)
            elif isinstance(entry.change, Resolved):
                found.clear()
        return found

    @property
    def dispute(self) -> str | None:
        """What the latest open complaint is about, or None."""
        return found[-1].reason if (found := self.open_disputes) else None

    @property
    def pictures(self) -> list[str]:
        """The digests of the pictures from which it was booked, also before an undo."""
        found = (entry.change.photographed for entry in self.history if isinstance(entry.change, Booked))
        return list(dict.fromkeys(digest for photographed in found if photographed for digest in photographed.digests))

    @property
    def notes(self) -> list[str]:
        return [entry.reason for entry in self.history if isinstance(entry.change, Noted)]


@dataclass(frozen=True, slots=True)
class SessionHeader:
    """The little that must be known of a session to add to it."""

    title: str
    day: date
    terms: Terms  # in force
    last_deal: int = 0
    # An undone deal is booked again on its own terms, unless new ones are set in between.
    undone_terms: tuple[Terms, ...] = ()
    competition: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "title", shown_title(self.title))

    @property
    def next_terms(self) -> Terms:
        """The terms on which the next deal is booked."""
        return self.undone_terms[-1] if self.undone_terms else self.terms


def advance(head: SessionHeader | None, booked: BookedDeal, change: Change) -> SessionHeader:
    """Returns the head after a change to `booked`, or to no deal. Refuses a change that cannot follow."""
    if (head is None) != isinstance(change, Opened):
        raise Refusal(msg("a session is opened once, by its first entry"))
    if head is None:
        assert isinstance(change, Opened)
        return SessionHeader(change.title, change.day, change.terms)
    match change:
        case Booked(number) | Voided(number) if number == head.last_deal + 1:
            return SessionHeader(head.title, head.day, head.terms, number, head.undone_terms[:-1], head.competition)
        case Booked(number):
            raise Refusal(msg("the next deal is {next}, not {number}", next=head.last_deal + 1, number=number))
        case Retitled(title, day):
            return replace(head, title=title, day=day)
        case CompetitionSet(name):
            return replace(head, competition=name)
        case TermsSet(terms):
            return replace(head, terms=terms, undone_terms=())
        case Resolved(number) if booked.dispute is None:
            raise Refusal(msg("deal {number} is not disputed", number=number))
        case Resolved():  # also on a deal that was undone
            return head
        case OfDeal(number) if not 1 <= number <= head.last_deal:
            raise no_such_deal(number, head)
        case Voided(number, terms) | Undone(number, terms) if not booked.deal and terms == booked.terms:
            raise Refusal(msg("deal {number} is already void; amend it to bring it back", number=number))
        case Undone(number, terms):
            if number != head.last_deal:
                raise Refusal(msg("only the last deal can be undone; amend or void deal {number}", number=number))
            return replace(head, last_deal=number - 1, undone_terms=(*head.undone_terms, terms))
    return head


def no_such_deal(number: int, head: SessionHeader) -> Refusal:
    if not head.last_deal:
        return Refusal(msg("there is no deal {number}: this session has no deals yet", number=number))
    return Refusal(
        msg(
            "there is no deal {number}: this session has deals 1 to {last}; pick one of those",
            number=number,
            last=head.last_deal,
        )
    )


def _effect(booked: BookedDeal, entry: Entry) -> Tally:
    """Returns what an entry does to the session's totals."""
    if isinstance(entry.change, Adjusted):
        return tally([(entry.change.water, entry.change.stake)])
    return minus(booked.then(entry).tally, booked.tally)


def apply(
    head: SessionHeader | None, booked_of: Callable[[int], BookedDeal], entries: Iterable[Entry]
) -> tuple[SessionHeader, Tally]:
    """Returns the head after more entries, and their effect on the totals. Reads only the deals that they touch."""
    stored = cache(booked_of)
    added: dict[int, list[Entry]] = {}
    total: Tally = Counter()
    for entry in entries:
        change, number = entry.change, deal_number(entry.change)
        # What a booking or a note does never depends on the deal's past.
        has_past = 0 < number < 10**9 and not isinstance(change, Booked | Noted)
        booked = BookedDeal(number, (*stored(number).history, *added.get(number, ())) if has_past else ())
        head = advance(head, booked, change)
        total.update(_effect(booked, entry))
        added.setdefault(number, []).append(entry)
    assert head is not None
    return head, total


def deal_number(change: Change) -> int:
    """Returns the number of the deal that a change is about, or 0."""
    return change.number if isinstance(change, OfDeal) else 0


class Adjustment(NamedTuple):
    """An adjustment as it now stands, with its place in the session."""

    change: Adjusted
    reason: str
    position: int  # of its first entry
    after: int  # the deal that it followed


@dataclass(frozen=True)
class Session:
    """A whole session. One that is in no ledger has no id, number or seal."""

    head: SessionHeader
    entries: tuple[Entry, ...]
    records: Mapping[int, BookedDeal]  # undone deals too
    id: str = ""
    number: int = 0
    seal: str = ""

    @property
    def evening(self) -> date:
        """The date of its evening, which is the day before its own if it was opened before dawn."""
        opened = self.entries[0].at
        return evening_on(self.head.day, opened) if opened else self.head.day

    @cached_property
    def deals(self) -> list[BookedDeal]:
        """The deals from 1 to the last, void ones too."""
        return [self.records[number] for number in range(1, self.head.last_deal + 1)]

    @cached_property
    def played(self) -> list[Deal]:
        """The deals that count."""
        return [deal for booked in self.deals if (deal := booked.deal)]

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        """The adjustments that stand. The entries that correct one reverse it and replace it by turns."""
        made: dict[int, Adjustment] = {}
        standing: set[int] = set()
        last_deal = 0
        for position, entry in enumerate(self.entries, 1):
            if isinstance(change := entry.change, Adjusted):
                first = made.get(change.corrects) or Adjustment(change, entry.reason, position, last_deal)
                made[first.position] = first._replace(change=change)
                standing ^= {first.position}  # in if it was out, and out if it was in
            elif isinstance(change, (Booked, Voided)):
                last_deal = max(last_deal, change.number)
        return [made[at]._replace(after=min(made[at].after, self.head.last_deal)) for at in made if at in standing]

    @cached_property
    def tally(self) -> Tally:
        total = tally((deal.water, deal.terms.stake) for deal in self.played)
        total.update(tally((made.change.water, made.change.stake) for made in self.adjustments))
        return total

    @cached_property
    def players(self) -> list[str]:
        """The players, in the order in which they first sat down."""
        return [party for party in in_unit(self.tally, WATER) if party != KITTY]


@dataclass(frozen=True)
class SessionState:
    """A stored session at a glance: the same small size however long it is."""

    number: int
    id: str
    head: SessionHeader
    seating: Seating
    ended: bool
    tally: Tally
    seal: str

    @property
    def seats(self) -> tuple[str, ...]:
        return self.seating.seats


class SessionListing(NamedTuple):
    """A session's row in a list of sessions."""

    number: int
    title: str
    day: str
    deals: int  # void ones too
    ended: bool
    seal: str
    id: str
    competition: str


def replay(entries: Iterable[Entry]) -> Session:
    """Returns the session that these entries make. Refuses any that could not have been booked in this order."""
    entries = tuple(entries)
    head = None
    histories: dict[int, list[Entry]] = {}
    for entry in entries:
        number = deal_number(entry.change)
        history = histories.setdefault(number, []) if number else []
        head = advance(head, BookedDeal(number, history), entry.change)
        history.append(entry)
    if head is None:
        raise Refusal(msg("the session has no entries"))
    return Session(head, entries, {number: BookedDeal(number, tuple(history)) for number, history in histories.items()})
