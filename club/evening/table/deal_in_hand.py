"""The deal that is being entered, as a value."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from club.domain.sessions.banking import Banking
from club.domain.sessions.from_phones import FromPhones, Pictured
from club.domain.sessions.questions import Question, still_to_come
from club.evening.table.pick_questions import Pick, PickAnswers
from engine import Problem, Result, Rules
from engine.cards import Row, Word
from engine.errors import HandError
from engine.notation.hands import parse_hand, rows_so_far


@dataclass(frozen=True)
class Entering:
    """Hands are still to come, or have problems."""

    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Asking:
    """A hand in ranks alone may hide a flush, and its player is asked yes or no."""

    result: Result
    questions: tuple[Question, ...]


@dataclass(frozen=True)
class Picking:
    """A banker, a horse or a suit is to be picked. The laptop is asked the first, unless it is about a hidden hand."""

    picks: tuple[Pick, ...]
    answers: PickAnswers  # so far
    again: str = ""  # why they are asked once more


@dataclass(frozen=True)
class Ready:
    """The deal is scored, and can be booked."""

    result: Result


Stage = Entering | Asking | Picking | Ready


@dataclass(frozen=True)
class DealInHand:
    """The deal that is being entered.

    A hand from a phone is not among `hands` until the deal is shown, so what reads those cannot give it away.
    """

    hands: Mapping[str, str]  # each seat's text, whole or not, in seat order
    rules: Rules
    stage: Stage = Entering()
    confirmed: frozenset[tuple[str, str]] = frozenset()  # the players and hands whose question was answered yes
    notes: tuple[str, ...] = ()  # booked with it
    filled: bool = False  # the last row was filled in, so its ranks check nothing
    phones: FromPhones = field(default_factory=FromPhones)
    typing: str = ""  # the seat whose text has had no Enter yet, and may still lack an f
    banking: Banking = field(default_factory=Banking)

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.hands)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.stage.problems if isinstance(self.stage, Entering) else ()

    @property
    def hidden(self) -> Mapping[str, str]:
        """The hands that phones have sent and nobody has seen, by player."""
        return {} if self.phones.shown else self.phones.hands

    @property
    def face_down(self) -> tuple[str, ...]:
        """The players who have a hidden hand, or one that waits to be unsealed and so does not count yet."""
        return (*self.hidden, *self.phones.asleep)

    @property
    def pictured(self) -> Pictured | None:
        """The picture of the table that waits to be agreed, if there is one."""
        pictured = self.phones.pictured
        return pictured if pictured and pictured.hands and not self.phones.shown else None

    @property
    def banking_in_force(self) -> Banking:
        """The banker and bets, where a `bank` or a bet typed in a seat counts before the table's."""
        return self.banking.as_typed(self.hands, self.banking.since)

    @property
    def pick(self) -> Pick | None:
        """The pick that the laptop is asked, if any."""
        first = self.stage.picks[0] if isinstance(self.stage, Picking) else None
        return first if first and first.player not in self.hidden else None

    @property
    def _every_hand(self) -> dict[str, str]:
        return {**self.hands, **self.hidden}

    @property
    def is_empty(self) -> bool:
        return not (any(self.hands.values()) or self.face_down or self.pictured)

    @property
    def is_being_typed(self) -> bool:
        return bool(self.hands.get(self.typing))

    @property
    def has_escape(self) -> bool:
        return Word.ESCAPE in self._every_hand.values()

    def is_in(self, player: str) -> bool:
        return player in self.hidden or (player != self.typing and is_whole(self.hands[player]))

    @property
    def waiting(self) -> list[str]:
        """The seats that still lack a whole hand. After an escape, none is needed."""
        return [] if self.has_escape else [name for name, text in self._every_hand.items() if not is_whole(text)]

    @property
    def to_score(self) -> dict[str, str]:
        """Every seat's hand, hidden ones too. After an escape no cards are compared, so the others are empty."""
        if self.has_escape:
            return {name: text if text == Word.ESCAPE else "" for name, text in self._every_hand.items()}
        return self._every_hand

    @property
    def senders(self) -> list[str]:
        """The players whose hands count as their phones sent them."""
        return [name for name, hand in self.to_score.items() if self.phones.hands.get(name) == hand]


def is_whole(text: str) -> bool:
    """Whether the text is all that a seat needs: 13 cards, a word such as `foul`, or water."""
    with suppress(HandError):
        return parse_hand(text) is not Word.STAYED
    return False


def typed_rows(text: str) -> tuple[Row, ...]:
    """Returns the rows of a hand so far, or none if the text cannot start one."""
    with suppress(HandError):
        return rows_so_far(text)
    return ()


def ranks_to_come(deal: DealInHand) -> dict[int, int]:
    """Counts, by rank, the cards that no visible hand has yet."""
    return still_to_come((row for text in deal.hands.values() for row in typed_rows(text)), deal.rules)
