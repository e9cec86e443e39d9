"""What the deal in hand keeps for the players' phones."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class FromPhones:
    hands: Mapping[str, str] = field(default_factory=dict)  # as they were sent
    revisions: Mapping[str, int] = field(default_factory=dict)  # they outlast a hand, so a late copy cannot restore it
    discarded: tuple[str, ...] = ()  # whose hands were thrown away unseen
    shown: bool = False  # the cards are face up, so only the laptop may change them
    key: str = ""  # tells this deal from an earlier one of its number, which was undone or misdealt

    def without(self, player: str) -> "FromPhones":
        return replace(self, hands={name: hand for name, hand in self.hands.items() if name != player})

    def discarding(self, player: str) -> "FromPhones":
        if self.shown or player not in self.hands:
            return self
        return replace(self.without(player), discarded=(*self.discarded, player))
