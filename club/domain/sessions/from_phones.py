"""What the deal in hand keeps for the players' phones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Showing:
    """Every seat's hand, at a moment when hidden ones were turned over."""

    hands: Mapping[str, str]
    misdealt: bool = False  # the hands were then cleared


@dataclass(frozen=True)
class Pictured:
    """A deal as a picture of the table has it. Its hands are in no seat until someone else has agreed to them."""

    id: str  # so that a late yes agrees to no other
    hands: Mapping[str, str]  # by player; none for one who was not in the picture, and none at all once they are seated
    circle: tuple[str, ...]  # every seat: the nearest hand's, and then clockwise
    digests: tuple[str, ...]  # of the pictures
    places: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # of each hand, in the first picture
    by: str = ""  # the photographer, or nobody if it was dropped on the laptop
    phone: str = ""  # the digest of the photographer's phone
    displaced: Mapping[str, str] = field(default_factory=dict)  # what was typed in its seats, to put back after a no
    is_agreed: bool = False  # another phone has said yes
    answered: tuple[str, ...] = ()  # the players who have said yes


@dataclass(frozen=True)
class FromPhones:
    """The hands that phones sent for the deal in hand, and how far they have been shown."""

    hands: Mapping[str, str] = field(default_factory=dict)  # as they were sent; never on disk while they are hidden
    sealed: Mapping[str, str] = field(default_factory=dict)  # the same, each under the key of its own phone
    revisions: Mapping[str, int] = field(default_factory=dict)  # they outlast a hand, so a late copy cannot restore it
    discarded: tuple[str, ...] = ()  # whose hands were thrown away unseen
    shown: bool = False  # the cards are face up, so only the laptop may change them
    key: str = ""  # tells this deal from an earlier one of its number, which was undone or misdealt
    locked: bool = False  # suits were asked for a tie, so the hands that are in stay as they are
    suits: tuple[tuple[str, int, str], ...] = ()  # the answers: a player, a row and its top card's suit
    follows_misdeal: bool = False
    showings: tuple[Showing, ...] = ()  # they last until a deal is booked, which records how it differs
    pictured: Pictured | None = None
    objectors: tuple[str, ...] = ()  # who have said no to a picture, so that the next needs their own yes

    @property
    def asleep(self) -> list[str]:
        """The players whose hands were read sealed from the disk, and wait for their phones to open them."""
        return [] if self.shown else [player for player in self.sealed if player not in self.hands]

    def for_disk(self) -> "FromPhones":
        """Returns it without anything that tells of a hidden hand. Suits for a tie are asked again after a restart."""
        return self if self.shown else replace(self, hands={}, suits=())

    def cleared(self, key: str) -> "FromPhones":
        """Returns it emptied for another deal. What everyone has seen is kept."""
        return FromPhones(key=key, showings=self.showings)

    def misdealt(self, key: str) -> "FromPhones":
        """Returns it emptied after a misdeal, with the last showing marked as misdealt."""
        last = tuple(replace(showing, misdealt=True) for showing in self.showings[-1:])
        return FromPhones(key=key, follows_misdeal=True, showings=self.showings[:-1] + last)

    def turned_over(self, hands: Mapping[str, str]) -> "FromPhones":
        """Returns it with the cards face up. `hands` are every seat's, and are kept if any was hidden."""
        had_hidden = self.hands and not self.shown
        showings = (*self.showings, Showing(hands)) if had_hidden else self.showings
        sealed = {name: hand for name, hand in self.sealed.items() if name in self.hands}
        return replace(self, shown=True, sealed=sealed, suits=(), showings=showings)

    def without(self, player: str) -> "FromPhones":
        """Returns it without a player's hand, or their answers about suits."""
        hands = {name: hand for name, hand in self.hands.items() if name != player}
        sealed = {name: hand for name, hand in self.sealed.items() if name != player}
        suits = tuple(answer for answer in self.suits if answer[0] != player)
        return replace(self, hands=hands, sealed=sealed, suits=suits)

    def discarding(self, player: str) -> "FromPhones":
        """Returns it with a player's hidden hand thrown away unseen, and a record of that."""
        if self.shown or player not in {*self.hands, *self.sealed}:
            return self
        return replace(self.without(player), discarded=(*self.discarded, player))
