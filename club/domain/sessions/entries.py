"""What can happen in a session. A session is a list of these entries, and it only grows."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple

from club.domain.money.amounts import Stake
from engine import Result, Rules, Transfer, score
from engine.notation.hands import parse_hand, printed
from engine.scoring.mark_checks import idle_marks
from engine.transfers import Event, Feat, net_water, transfer
from engine.wording.hands import card_name
from engine.wording.messages import Message, joined, msg

DEFAULT_TITLE = msg("Card night")  # histories hold this English, so it must not be reworded


def shown_title(title: str) -> str:
    """Returns a title to show. Users' own words stay as they are, but club's default can be translated."""
    return DEFAULT_TITLE if title == DEFAULT_TITLE else title


def without_horse(rules: Rules) -> Rules:
    """Returns the rules with no horse, so that a preset that was given one still goes by its name."""
    return rules.changed({"horse.card": ""})


class Terms(NamedTuple):
    """The rules and the stake on which a deal is played."""

    rules: Rules
    stake: Stake | None

    @property
    def told(self) -> Message:
        """The terms in words, with the rules under the name that the scorer types."""
        return self._told(lambda rules: rules.label)

    @property
    def told_in_full(self) -> Message:
        """The terms in words, with a preset under the name that players know it by."""
        return self._told(lambda rules: rules.known_as)

    def _told(self, name_of: Callable[[Rules], str]) -> Message:
        rules = name_of(self.rules)
        if horse := self.rules.horse_card:
            rules = joined((name_of(without_horse(self.rules)), msg("horse {card}", card=card_name(horse))))
        if not self.stake:
            return msg("{rules}, no stake", rules=rules)
        return msg("{rules}, {stake} a water", rules=rules, stake=str(self.stake))

    def __str__(self) -> str:
        return str(self.told)


@dataclass(frozen=True, slots=True)
class Deal:
    """A deal as it was scored. Its transfers stand, whatever a later engine would say."""

    players: tuple[str, ...]
    hands: tuple[str, ...]
    terms: Terms
    transfers: tuple[Transfer, ...]
    events: tuple[Event, ...]

    @classmethod
    def of(cls, result: Result, terms: Terms, typed: Mapping[str, str] | None = None) -> "Deal":
        """Returns the deal for a result. `typed` are the lines that were scored, and only save time."""
        hands = [printed(play, typed[name]) if typed else str(play) for name, play in result.plays.items()]
        return cls(tuple(result.plays), tuple(hands), terms, result.transfers, result.events)

    @property
    def lines(self) -> dict[str, str]:
        """Each player's hand as text."""
        return dict(zip(self.players, self.hands, strict=True))

    @property
    def water(self) -> dict[str, int]:
        """The water of each party, so the kitty is here when it has a part."""
        return net_water(self.players, self.transfers)

    @property
    def unverified(self) -> bool:
        """Whether its water was typed without cards."""
        return self.hands[0] == "0" or self.hands[0].startswith(("+", "-"))


def score_deal(hands: Mapping[str, str], terms: Terms) -> Deal:
    """Scores each player's hand on those terms. Raises `DealError`."""
    return Deal.of(score(hands, terms.rules), terms, hands)


def mark_warnings(deal: Deal) -> list[str]:
    """Returns a warning for each mark that does nothing under the deal's rules."""
    plays = {name: parse_hand(hand) for name, hand in deal.lines.items()}
    return [idle.told for idle in idle_marks(plays, deal.terms.rules)]


@dataclass(frozen=True, slots=True)
class Opened:
    title: str
    day: date
    terms: Terms


@dataclass(frozen=True, slots=True)
class Retitled:
    title: str
    day: date


@dataclass(frozen=True, slots=True)
class CompetitionSet:
    """The whole session now belongs to that competition, or with an empty name, to none."""

    name: str


@dataclass(frozen=True, slots=True)
class TermsSet:
    """The terms changed, from the next deal on."""

    terms: Terms


@dataclass(frozen=True, slots=True)
class Adjusted:
    """Water moved outside any deal."""

    water: Mapping[str, int]
    stake: Stake | None
    corrects: int = 0  # the position in the session of the adjustment that this reverses or replaces


@dataclass(frozen=True, slots=True)
class OfDeal:
    """The base of the changes that are about one deal."""

    number: int


class Photographed(NamedTuple):
    """The pictures from which a deal was booked, and whose hand was where in them."""

    digests: tuple[str, ...]  # SHA-256, of each file as it is kept
    circle: tuple[int, ...]  # the seats, counted from 0: the nearest hand's, and then clockwise


@dataclass(frozen=True, slots=True)
class Booked(OfDeal):
    deal: Deal
    phones: tuple[int, ...] = ()  # the seats, counted from 0, whose hands came from phones
    photographed: Photographed | None = None

    @property
    def senders(self) -> list[str]:
        """The players whose hands came from phones."""
        return [self.deal.players[seat] for seat in self.phones]


@dataclass(frozen=True, slots=True)
class Amended(OfDeal):
    """A deal was given other hands. This also brings a void deal back."""

    deal: Deal


class Repriced(Amended):
    """A deal was scored again, with the same hands on other terms."""


class Restored(Amended):
    """A void deal was brought back as it was."""


@dataclass(frozen=True, slots=True)
class Voided(OfDeal):
    """A deal no longer counts. It keeps the terms on which it would come back; voiding it again changes those."""

    terms: Terms


@dataclass(frozen=True, slots=True)
class Undone(OfDeal):
    """The last deal was taken back, which frees its number."""

    terms: Terms


@dataclass(frozen=True, slots=True)
class Relaid(OfDeal):
    """A hand was changed between the showing of hidden hands and the booking. It moves no water."""

    player: str
    before: str | None  # none without a seat
    after: str | None
    misdeal: bool = False  # every hand was cleared in between, so this may be another deal's


class Noted(OfDeal):
    """A note on a deal. Its text is the entry's reason."""


class Disputed(OfDeal):
    """A deal is in dispute, over what the entry's reason says."""


class Resolved(OfDeal):
    """A deal's dispute is over."""


OfSession = Opened | Retitled | CompetitionSet | TermsSet | Adjusted
Change = OfSession | Booked | Amended | Voided | Undone | Relaid | Noted | Disputed | Resolved


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of a session's chain: a change, with why, when and by whom it was made."""

    change: Change
    reason: str = ""  # or the text of a note
    at: str = ""  # ISO 8601, with the scorer's offset; the ledger fills it in
    by: str = ""


def parties(change: Change) -> tuple[str, ...]:
    """Returns everyone whom a change names, with the kitty where it has a part."""
    return tuple(change.deal.water) if isinstance(change, Booked | Amended) else _named(change)


def _named(change: Change) -> tuple[str, ...]:
    if isinstance(change, Booked | Amended):
        return change.deal.players
    if isinstance(change, Relaid):
        return (change.player,)
    return tuple(change.water) if isinstance(change, Adjusted) else ()


def renamed(entry: Entry, names: Mapping[str, str]) -> Entry:
    """Returns the entry with its players called by other names."""
    change = entry.change
    if all(names.get(party, party) == party for party in _named(change)):
        return entry

    def new(name: str) -> str:
        return names.get(name, name)

    if isinstance(change, Adjusted):
        water: Counter[str] = Counter()
        for party, amount in change.water.items():
            water[new(party)] += amount
        return replace(entry, change=replace(change, water=dict(water)))
    if isinstance(change, Relaid):
        return replace(entry, change=replace(change, player=new(change.player)))
    assert isinstance(change, Booked | Amended)
    deal = replace(
        change.deal,
        players=tuple(map(new, change.deal.players)),
        transfers=tuple(
            transfer(new(payer), new(payee), water, why, row, key, new(holder), figures)
            for payer, payee, water, (why, row, key, holder, figures) in change.deal.transfers
        ),
        events=tuple(
            Event(feat, new(player), new(detail) if feat is Feat.SWEEP else detail)
            for feat, player, detail in change.deal.events
        ),
    )
    return replace(entry, change=replace(change, deal=deal))
