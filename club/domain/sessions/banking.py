"""Who banks and who bets what. They belong to the table, and last from deal to deal."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.cards import Marks
from engine.notation.marks import split_marks


@dataclass(frozen=True)
class Banking:
    """A table's banker and bets, and how the bank moves on."""

    banker: str = ""  # until one is chosen
    bets: Mapping[str, int] = field(default_factory=dict)  # those over 1; a banker's waits until the bank moves on
    every: int = 0  # the bank moves on after so many deals; 0 stays
    since: int = 1  # the deal at which this banker took it

    def marks_for(self, player: str) -> Marks:
        return Marks(bank=True) if player == self.banker else Marks(bet=self.bets.get(player, 0))

    def with_banker(self, player: str, number: int) -> "Banking":
        """Returns it with that player as the banker, from that deal on."""
        return self if player == self.banker else replace(self, banker=player, since=number)

    def with_bets(self, bets: Mapping[str, int]) -> "Banking":
        """Returns it with these players' bets changed. A bet of 1 or less is none."""
        return replace(self, bets={name: times for name, times in {**self.bets, **bets}.items() if times > 1})

    def as_typed(self, lines: Mapping[str, str], number: int) -> "Banking":
        """Returns it with the `bank` and the bets that these lines have."""
        marks = {name: split_marks(text)[1] for name, text in lines.items()}
        banker = next((name for name in marks if marks[name].bank), self.banker)
        return self.with_banker(banker, number).with_bets({name: marks[name].bet for name in marks if marks[name].bet})

    def as_booked(self, lines: Mapping[str, str], number: int) -> "Banking":
        """Returns it with the banker and the bets of a booked deal, in which a seat without a bet had none."""
        marks = {name: split_marks(text)[1] for name, text in lines.items()}
        if not any(mark.bank for mark in marks.values()):  # an escape, or water alone
            return self
        return self.as_typed(lines, number).with_bets({name: marks[name].bet for name in marks if not marks[name].bank})

    def moved_on(self, number: int, order: Sequence[str], seated: Container[str]) -> "Banking":
        """Returns it as it is at that deal. The bank goes round in `order`, past those no longer seated."""
        if not self.every or self.banker not in order or number - self.since < self.every:
            return self
        turns = (number - self.since) // self.every
        at = order.index(self.banker) + 1
        queue = [name for name in (*order[at:], *order[:at]) if name in seated] or [""]
        return replace(self, banker=queue[(turns - 1) % len(queue)], since=self.since + turns * self.every)


def without_banking(text: str) -> str:
    """Returns a seat's line without its `bank` or bet."""
    rest, marks = split_marks(text)
    return Marks(horse=marks.horse).after(rest) if marks.bank or marks.bet else text


def swapped(lines: Mapping[str, str], one: str, other: str) -> dict[str, str]:
    """Returns a deal's lines with two hands traded. A horse goes with its cards, but the bank and bets stay."""

    def taken(by: str, of: str) -> str:
        hand, marks = split_marks(lines[of])
        return split_marks(lines[by])[1]._replace(horse=marks.horse).after(hand)

    return {**lines, one: taken(one, other), other: taken(other, one)}
