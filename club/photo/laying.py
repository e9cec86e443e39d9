"""Lays one hand's cards in rows: which of those seen count, which are in doubt, and why they make no hand."""

from collections.abc import Iterable
from dataclasses import dataclass

from club.photo.names import Seen
from club.photo.rows import find_rows, neighbours
from engine.cards import HAND_SIZE, Card
from engine.wording.hands import card_sign
from engine.wording.messages import joined, msg

LIKELY = 0.5  # a card that is listed
_POSSIBLE = 0.2  # one that may fill a hand's last places
SURE = 0.85  # one that is not marked


@dataclass(frozen=True)
class Laid:
    """The cards of one hand, and their rows."""

    cards: list[Seen]  # 13 at most
    rows: tuple[tuple[int, ...], ...]  # front, middle and back, as numbers of those cards
    unsure: frozenset[int]  # may be no card, or in another row
    trouble: str = ""  # what is wrong with the rows
    is_crowded: bool = False  # there were more than 13


def standing(seen: Seen) -> float:
    """How likely it is to be a card at all. A phantom seldom looks like one that the deck has left."""
    return 0.4 * seen.face.sure + 0.6 * seen.confidence


def count(seen: list[Seen], least: float) -> int:
    return sum(standing(card) > least for card in seen)


def lay(seen: list[Seen]) -> Laid:
    """Chooses a hand's cards among those seen, and finds their rows."""
    seen = _without_phantoms(sorted(seen, key=standing, reverse=True))
    cards = seen[: min(HAND_SIZE, count(seen, _POSSIBLE))]
    if len(cards) < 3:
        return Laid(cards, (tuple(range(len(cards))), (), ()), frozenset(range(len(cards))))

    found = find_rows([card.face.centre for card in cards], [card.face.down for card in cards])
    # If a fourteenth card is nearly as likely, the choice of the others is in doubt.
    least = min(standing(seen[HAND_SIZE]) + 0.3, standing(cards[-1])) if len(seen) > HAND_SIZE else 0
    unsure = found.unsure | {number for number, card in enumerate(cards) if standing(card) <= least}
    trouble = ""
    if len(cards) == HAND_SIZE and found.sizes_seen:
        trouble = msg(
            "saw 13 cards in rows of {sizes}; lay them as 3, 5 and 5, with a clear gap between the rows",
            sizes=joined(map(str, found.sizes_seen)),
        )
    elif len(cards) == HAND_SIZE and not found.is_ordered:
        trouble = msg("saw rows of 3, 5 and 5, but not which is the middle; lay the row of three at one end")
    return Laid(cards, found.rows, unsure, trouble, count(seen, SURE) > HAND_SIZE)


def is_doubtful(seen: Seen) -> bool:
    """Whether a person should check the card, wherever it lies."""
    return seen.is_forced or seen.face.sure * seen.settled <= SURE


def _without_phantoms(seen: list[Seen]) -> list[Seen]:
    """Drops each card that is both unsure and out of line: most likely a court's face, or the tablecloth."""
    sure = count(seen, LIKELY)
    if sure < HAND_SIZE / 2:
        return seen
    beside = neighbours([card.face.centre for card in seen], [card.face.down for card in seen])
    trusted = count(seen, SURE) if count(seen, SURE) <= HAND_SIZE else 0  # with too many, all must be in line
    return [card for number, card in enumerate(seen) if number < trusted or beside[number, :sure].any()]


def signs(cards: Iterable[Card]) -> str:
    """The cards as they are printed, as `10♥ 8♠`."""
    return " ".join(map(card_sign, cards))
