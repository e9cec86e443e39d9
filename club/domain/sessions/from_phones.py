"""What the deal in hand keeps for the players' phones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Showing:
    """Every seat's hand, at a moment when hidden ones were turned over."""

    hands: Mapping[str, str]
    misdealt: bool = False  # the hands were then cleared


@dataclass(frozen=True)
class FromPhones:
    """The hands that phones sent for the deal in hand, and how far they have been shown."""

    hands: Mapping[str, str] = field(default_factory=dict)  # as they were sent
    revisions: Mapping[str, int] = field(default_factory=dict)  # they outlast a hand, so a late copy cannot restore it
    discarded: tuple[str, ...] = ()  # whose hands were thrown away unseen
    shown: bool = False  # the cards are face up, so only the laptop may change them
    key: str = ""  # tells this deal from an earlier one of its number, which was undone or misdealt
    locked: bool = False  # suits were asked for a tie, so the hands that are in stay as they are
    suits: tuple[tuple[str, int, str], ...] = ()  # the answers: a player, a row and its top card's suit
    follows_misdeal: bool = False
    showings: tuple[Showing, ...] = ()  # they last until a deal is booked, which records how it differs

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
        return replace(self, shown=True, suits=(), showings=showings)

    def without(self, player: str) -> "FromPhones":
        """Returns it without a player's hand, or their answers about suits."""
        hands = {name: hand for name, hand in self.hands.items() if name != player}
        return replace(self, hands=hands, suits=tuple(answer for answer in self.suits if answer[0] != player))

    def discarding(self, player: str) -> "FromPhones":
        """Returns it with a player's hidden hand thrown away unseen, and a record of that."""
        if self.shown or player not in self.hands:
            return self
        return replace(self.without(player), discarded=(*self.discarded, player))
