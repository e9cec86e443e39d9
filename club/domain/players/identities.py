"""Who is who across renames and merges, for what is kept by name outside the ledger.

An identity is a string that a player has for good. `Players` gives the name that each had when something was kept.
"""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

Players = Mapping[str, str]  # by identity, the name
V = TypeVar("V")


@dataclass(frozen=True)
class Renames:
    """A function from old names to new. Where a merge makes two into one, the first listed keeps what it has."""

    names: Mapping[str, str] = field(default_factory=dict)

    def __call__(self, name: str) -> str:
        return self.names.get(name, name)

    def changes(self, names: Iterable[str]) -> bool:
        """Whether any of these names becomes another."""
        return any(self(name) != name for name in names)

    def each(self, names: Iterable[str]) -> tuple[str, ...]:
        """Returns the new names, each once."""
        return tuple(dict.fromkeys(map(self, names)))

    def kept(self, names: Iterable[str]) -> list[str]:
        """Returns one of these old names for each new name: the one that keeps what it has."""
        rank = {name: at for at, name in enumerate(self.names)}
        last_first = sorted(names, key=lambda name: -rank.get(name, len(rank)))
        return list({self(name): name for name in last_first}.values())

    def keys(self, by_name: Mapping[str, V]) -> dict[str, V]:
        """Returns the same values in the same order, by the new names. An empty value gives way in a merge."""
        kept = self.kept(name for name, value in by_name.items() if value)
        return {self(name): value for name, value in by_name.items()} | {self(name): by_name[name] for name in kept}


@dataclass(frozen=True)
class Identities:
    """The name that each identity has today, and who last bore each former name."""

    now: Players  # the whole club, with one table's seats first
    former: Mapping[str, str]  # each name that nobody has now, and what its last bearer is called

    def of(self, names: Container[str]) -> Players:
        """Returns the identities of those names, to be stored beside them."""
        return {identity: name for identity, name in self.now.items() if name in names}

    def since(self, then: Players) -> Renames:
        """Returns what those players are called now. A name kept without an identity means its last bearer."""
        names: dict[str, str] = {}
        for identity, name in self.now.items():
            if identity in then:
                names.setdefault(then[identity], name)
        return Renames(names | {old: name for old, name in self.former.items() if old not in names})
