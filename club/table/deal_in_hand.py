"""The deal that is being entered, as a value, and each thing that can happen to it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from club.domain.sessions.questions import Question, questions, still_to_come
from club.table.culprit import likeliest_culprit
from engine import DealError, Problem, Refusal, Result, Rules, score
from engine.cards import HAND_SIZE, RANK_LETTERS, ROW_SIZES, Row, Word
from engine.errors import HandError
from engine.keyboard import us_keys
from engine.messages import msg
from engine.notation import is_hand, parse_hand, rows_so_far
from engine.verify import whole_deck_dealt


@dataclass(frozen=True)
class Entering:
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Asking:
    result: Result
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class Ready:
    result: Result


Stage = Entering | Asking | Ready


@dataclass(frozen=True)
class DealInHand:
    hands: Mapping[str, str]  # each seat's text, whole or not, in seat order
    rules: Rules
    stage: Stage = Entering()
    confirmed: frozenset[tuple[str, str]] = frozenset()  # the players and hands whose question was answered yes
    notes: tuple[str, ...] = ()  # booked with it
    filled: bool = False  # the last row was filled in, so its ranks check nothing

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.hands)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.stage.problems if isinstance(self.stage, Entering) else ()

    @property
    def is_empty(self) -> bool:
        return not any(self.hands.values())

    @property
    def has_escape(self) -> bool:
        return Word.ESCAPE in self.hands.values()

    @property
    def waiting(self) -> list[str]:
        """The seats without a whole hand. After an escape, none is needed."""
        return [] if self.has_escape else [name for name, text in self.hands.items() if not is_whole(text)]

    @property
    def to_score(self) -> dict[str, str]:
        """After an escape no cards are compared, so half-typed ones do not matter."""
        if self.has_escape:
            return {name: text if text == Word.ESCAPE else "" for name, text in self.hands.items()}
        return dict(self.hands)


def is_whole(text: str) -> bool:
    return bool(text.strip()) and is_hand(text)


def typed_rows(text: str) -> tuple[Row, ...]:
    with suppress(HandError):
        return rows_so_far(text)
    return ()


def ranks_to_come(deal: DealInHand) -> dict[int, int]:
    return still_to_come((row for text in deal.hands.values() for row in typed_rows(text)), deal.rules)


def fresh(seats: tuple[str, ...], rules: Rules, hands: Mapping[str, str] | None = None) -> DealInHand:
    return DealInHand({name: (hands or {}).get(name, "") for name in seats}, rules)


def written(deal: DealInHand, player: str, text: str) -> DealInHand:
    """A seat's error stays while its hand is being mended, and goes when the hand is cleared."""
    problems = tuple(p for p in deal.problems if p.player and (text or p.player != player))
    return replace(deal, hands={**deal.hands, player: text}, stage=Entering(problems))


def submitted(deal: DealInHand, hands: Mapping[str, str]) -> DealInHand:
    """These seats are done. With the last of them, the deal is checked and scored."""
    problems = []
    for player, text in hands.items():
        try:
            parse_hand(text)
        except HandError as error:
            problems.append(Problem(error.message, player, error.column))
    deal = replace(deal, hands={**deal.hands, **hands}, stage=Entering(tuple(problems)))
    return deal if problems or deal.waiting else checked(deal)


def checked(deal: DealInHand) -> DealInHand:
    hands = deal.to_score
    try:
        result = score(hands, deal.rules)
    except DealError as error:
        return replace(deal, stage=Entering(_at_the_culprit(error.problems, deal)))
    asked = tuple(q for q in questions(result, deal.rules) if (q.player, hands[q.player]) not in deal.confirmed)
    return replace(deal, stage=Asking(result, asked) if asked else Ready(result))


def _at_the_culprit(problems: tuple[Problem, ...], deal: DealInHand) -> tuple[Problem, ...]:
    """The engine files a rank that is over under its last holder, who is seldom the one mistyped."""
    culprit = likeliest_culprit({name: typed_rows(text) for name, text in deal.hands.items()}, deal.rules)
    if culprit and len(problems) == 1:
        return (problems[0]._replace(player=culprit),)
    return tuple(sorted(problems, key=lambda problem: problem.player != culprit))


def confirmed(deal: DealInHand, player: str) -> DealInHand:
    """That player's hand stands as it was typed."""
    return checked(replace(deal, confirmed=deal.confirmed | {(player, deal.hands[player])}))


def reopened(deal: DealInHand) -> DealInHand:
    return replace(deal, stage=Entering(deal.problems))


def swapped(deal: DealInHand, one: str, other: str) -> DealInHand:
    return replace(deal, hands={**deal.hands, one: deal.hands[other], other: deal.hands[one]}, stage=Entering())


def successors(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """Who has the chair of each player who is gone: a newcomer, or that player under another name."""
    chairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return {gone: came for gone, came in chairs if came not in old and gone not in new}


def reseated(deal: DealInHand, seats: tuple[str, ...], rules: Rules) -> DealInHand:
    """Hands stay with their players, or else with their chairs."""
    heirs = successors(deal.seats, seats)
    moved = fresh(seats, rules, {heirs.get(name, name): text for name, text in deal.hands.items()})
    moved = replace(moved, confirmed=deal.confirmed, notes=deal.notes, filled=deal.filled)
    return moved if isinstance(deal.stage, Entering) or moved.waiting else checked(moved)


def last_row_filled(deal: DealInHand, player: str) -> DealInHand:
    """Only one row can be known from the ranks that are left: how more of them were laid cannot."""
    left, text = ranks_to_come(deal), us_keys(deal.hands[player]).rstrip()
    ranks = "".join(RANK_LETTERS[rank] * count for rank, count in left.items())
    sizes = [len(row.cards) for row in typed_rows(text)]
    if not whole_deck_dealt(len(deal.seats), deal.rules) or not ranks or sum(sizes) + len(ranks) != HAND_SIZE:
        raise Refusal(msg("only the last hand of a whole deck can be filled; type the other hands first"))
    short = [size for size, places in zip(sizes, ROW_SIZES, strict=True) if size != places]
    if len(short) > 1:
        raise Refusal(msg("only the last row can be filled; type the front and the middle as they were laid"))
    if short == [0] and (" " in text or "/" in text):  # its rows are parted, so the last one is too
        text = text.rstrip(" /") + (" / " if "/" in text else " ")
    return replace(written(deal, player, text + ranks), filled=True)
