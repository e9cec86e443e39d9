"""Who plays whom in a deal, and what has passed between them so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import combinations, product

from engine.cards import Play, marks_of
from engine.ranking import Strength
from engine.rules.rule_set import Rules
from engine.transfers import Transfer


@dataclass(slots=True)
class Duel:
    """Two players, and the transfers between them so far."""

    one: str
    other: str
    paid: list[Transfer]

    def won_by(self, name: str) -> int:
        """Returns that player's net water, which is negative for the one who is behind."""
        water = 0
        for paid in self.paid:
            water += paid.water if paid.payee == name else -paid.water
        return water

    def standing(self) -> tuple[str, str, int]:
        """Who is behind, who is ahead, and by how much."""
        water = self.won_by(self.one)
        return (self.other, self.one, water) if water >= 0 else (self.one, self.other, -water)


@dataclass(slots=True)
class Table:
    """A deal while it is being scored. Each seat is in one of `sound`, `fouls`, `specials` and `surrendered`."""

    rules: Rules
    plays: Mapping[str, Play]
    banker: str | None
    sound: dict[str, tuple[Strength, ...]] = field(default_factory=dict)
    fouls: list[str] = field(default_factory=list)
    specials: dict[str, str] = field(default_factory=dict)  # each holder's key
    surrendered: list[str] = field(default_factory=list)
    duels: list[Duel] = field(default_factory=list)
    # What the rows showed.
    sweeps: list[tuple[str, str, Duel]] = field(default_factory=list)  # winner and loser
    ties: list[Transfer] = field(default_factory=list)  # the equal rows that a suit or the banker won
    killer: str | None = None
    swept_by_all: str | None = None

    @property
    def players(self) -> int:
        """How many play, which is the `p` of the rules. A surrender makes the table smaller."""
        return len(self.plays) - len(self.surrendered)

    def is_by_rows(self, duel: Duel) -> bool:
        """Whether the duel is paid by rows, sweep, cap and kill. If not, it has a fixed price, or none."""
        if duel.one not in self.sound:
            return False
        return duel.other in self.sound or (duel.other in self.fouls and self.rules.foul.pays == "as-swept")


def banker_of(plays: Mapping[str, Play], rules: Rules) -> str | None:
    """Returns the player marked `bank`, if the rules have a banker."""
    if not rules.banker.enabled:
        return None
    return next((name for name, play in plays.items() if marks_of(play).bank), None)


def pair_off(table: Table) -> list[Duel]:
    """Returns a duel for every two players, or for the banker and each other.

    Where the two differ in kind, `one` is the one who collects.
    """
    pairs = list(combinations(table.sound, 2))
    if table.fouls:
        pairs += [(winner, foul) for foul in table.fouls for winner in table.sound]
        pairs += combinations(table.fouls, 2)
    if table.specials:
        pairs += _pairs_with_specials(table)
    if table.surrendered:
        pairs += product([name for name in table.plays if name not in table.surrendered], table.surrendered)
    if table.banker is not None:
        pairs = [pair for pair in pairs if table.banker in pair]
    return [Duel(one, other, []) for one, other in pairs]


def _pairs_with_specials(table: Table) -> list[tuple[str, str]]:
    ordinary = [name for name in table.plays if name in table.sound or name in table.fouls]
    worth = {name: (table.rules.special_values[key], name) for name, key in table.specials.items()}
    lower = {holder: [name for name in worth if worth[name] < worth[holder]] for holder in worth}
    return [(holder, other) for holder in worth for other in (*ordinary, *lower[holder])]
