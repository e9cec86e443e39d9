"""Who plays the deals to come, and who waits for a seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Seating:
    """The players in the seats and on the bench, and whose turn it is to sit out."""

    seats: tuple[str, ...]
    bench: tuple[str, ...] = ()  # the first comes in next
    next_out: int = 0  # the seat that is given up next
    rotates: bool = False  # after each deal

    @property
    def everyone(self) -> tuple[str, ...]:
        return self.seats + self.bench


def seated(names: Sequence[str], places: int, before: Seating | None = None) -> Seating:
    """Returns a seating in which the first names take the places, and the rest wait."""
    seats, bench = tuple(names[:places]), tuple(names[places:])
    if before is None:
        return Seating(seats, bench)
    return Seating(seats, bench, before.next_out if len(seats) == len(before.seats) else 0, before.rotates)


def rotated(seating: Seating) -> Seating:
    """Returns the next seating: those who waited take the chairs of those who sat longest, and the rest stay."""
    seats, bench, out = list(seating.seats), list(seating.bench), seating.next_out
    for _ in range(min(len(bench), len(seats))):
        out %= len(seats)
        bench.append(seats[out])
        seats[out] = bench.pop(0)
        out = (out + 1) % len(seats)
    return replace(seating, seats=tuple(seats), bench=tuple(bench), next_out=out)


def as_it_was(seating: Seating, players: tuple[str, ...]) -> Seating:
    """Returns the seating of an earlier deal's players, with the turns to sit out as they were then."""
    earlier = seating
    for _ in seating.everyone:
        if earlier.seats == players:
            return earlier
        earlier = _rotated_back(earlier)
    return replace(seating, seats=players, bench=tuple(name for name in seating.everyone if name not in players))


def _rotated_back(seating: Seating) -> Seating:
    seats, bench, out = list(seating.seats), list(seating.bench), seating.next_out
    for _ in range(min(len(bench), len(seats))):
        out = (out - 1) % len(seats)
        bench.insert(0, seats[out])
        seats[out] = bench.pop()
    return replace(seating, seats=tuple(seats), bench=tuple(bench), next_out=out)
