"""The deal that is being entered, as a value, and each thing that can happen to it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from club.domain.sessions.from_phones import FromPhones
from club.domain.sessions.questions import Question, questions, still_to_come
from club.table.blind_check import blind_problems
from club.table.culprit import likeliest_culprit
from engine import DealError, Problem, Refusal, Result, Rules, score
from engine.cards import HAND_SIZE, RANK_LETTERS, ROW_SIZES, Row, Word
from engine.errors import HandError
from engine.keyboard import us_keys
from engine.messages import joined, msg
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
    """A hand from a phone is not among `hands` until the deal is shown, so what reads those cannot give it away."""

    hands: Mapping[str, str]  # each seat's text, whole or not, in seat order
    rules: Rules
    stage: Stage = Entering()
    confirmed: frozenset[tuple[str, str]] = frozenset()  # the players and hands whose question was answered yes
    notes: tuple[str, ...] = ()  # booked with it
    filled: bool = False  # the last row was filled in, so its ranks check nothing
    phones: FromPhones = field(default_factory=FromPhones)
    typing: str = ""  # the seat whose text has had no Enter yet, and may still lack an f

    @property
    def seats(self) -> tuple[str, ...]:
        return tuple(self.hands)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.stage.problems if isinstance(self.stage, Entering) else ()

    @property
    def hidden(self) -> Mapping[str, str]:
        return {} if self.phones.shown else self.phones.hands

    @property
    def _every_hand(self) -> dict[str, str]:
        return {**self.hands, **self.hidden}

    @property
    def is_empty(self) -> bool:
        return not any(self._every_hand.values())

    @property
    def is_being_typed(self) -> bool:
        return bool(self.hands.get(self.typing)) and self.typing not in self.hidden

    @property
    def has_escape(self) -> bool:
        return Word.ESCAPE in self._every_hand.values()

    def is_in(self, player: str) -> bool:
        return player in self.hidden or (player != self.typing and is_whole(self.hands[player]))

    @property
    def waiting(self) -> list[str]:
        """The seats without a whole hand. After an escape, none is needed."""
        return [] if self.has_escape else [name for name, text in self._every_hand.items() if not is_whole(text)]

    @property
    def to_score(self) -> dict[str, str]:
        """After an escape no cards are compared, so half-typed ones do not matter."""
        if self.has_escape:
            return {name: text if text == Word.ESCAPE else "" for name, text in self._every_hand.items()}
        return self._every_hand

    @property
    def senders(self) -> list[str]:
        """Those whose hands count as their phones sent them."""
        return [name for name, hand in self.to_score.items() if self.phones.hands.get(name) == hand]


def is_whole(text: str) -> bool:
    return bool(text.strip()) and is_hand(text)


def typed_rows(text: str) -> tuple[Row, ...]:
    with suppress(HandError):
        return rows_so_far(text)
    return ()


def ranks_to_come(deal: DealInHand) -> dict[int, int]:
    return still_to_come((row for text in deal.hands.values() for row in typed_rows(text)), deal.rules)


def written(deal: DealInHand, player: str, text: str) -> DealInHand:
    """A seat's error stays while its hand is being mended, and goes when the hand is cleared."""
    problems = tuple(p for p in deal.problems if p.player and (text or p.player != player))
    return replace(deal, hands={**deal.hands, player: text}, stage=Entering(problems), typing=player)


def submitted(deal: DealInHand, hands: Mapping[str, str]) -> DealInHand:
    """These seats are done, and replace what phones sent. With the last of them, the deal is checked and scored."""
    problems, phones = [], deal.phones
    for player, text in hands.items():
        try:
            if parse_hand(text) is not Word.STAYED:
                phones = phones.discarding(player)
        except HandError as error:
            problems.append(Problem(error.message, player, error.column))
    deal = replace(deal, hands={**deal.hands, **hands}, stage=Entering(tuple(problems)), phones=phones, typing="")
    return deal if problems or deal.waiting else checked(deal)


def checked(deal: DealInHand) -> DealInHand:
    """A deal is shown once it is ready, unless someone escapes."""
    hands = deal.to_score
    try:
        result = score(hands, deal.rules)
    except DealError as error:
        problems = blind_problems(hands, deal.rules) if deal.hidden else _at_the_culprit(error.problems, deal)
        return replace(deal, stage=Entering(problems))
    answered = deal.confirmed | set(deal.phones.hands.items())  # a phone is asked before it sends
    if asked := tuple(q for q in questions(result, deal.rules) if (q.player, hands[q.player]) not in answered):
        return replace(deal, stage=Asking(result, asked))
    return replace(deal if deal.has_escape else _face_up(deal), stage=Ready(result))


def resumed(deal: DealInHand) -> DealInHand:
    """Checked, if the hands that it waited for came from phones, which have no Enter to press."""
    return checked(deal) if deal.hidden and not (deal.waiting or deal.is_being_typed) else deal


def _face_up(deal: DealInHand) -> DealInHand:
    return replace(deal, hands={**deal.hands, **deal.hidden}, phones=replace(deal.phones, shown=True), typing="")


def shown(deal: DealInHand) -> DealInHand:
    """Although a check has failed, so that the table can look for the slip together."""
    if not deal.hidden:
        raise Refusal(msg("no hand is hidden"))
    if deal.has_escape:
        raise Refusal(msg("an escape shows no hand; book it, or clear that seat"))
    if deal.waiting:
        raise Refusal(msg("hands stay hidden until all are in; still to come: {names}", names=joined(deal.waiting)))
    return checked(_face_up(deal))


def discarded(deal: DealInHand, player: str) -> DealInHand:
    """That seat's hidden hand is thrown away unseen."""
    if player not in deal.hidden:
        return deal
    problems = tuple(problem for problem in deal.problems if problem.player)
    return replace(deal, phones=deal.phones.discarding(player), stage=Entering(problems))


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
    if one in deal.hidden or other in deal.hidden:
        raise Refusal(msg("a hand from a phone stays in its own seat"))
    return replace(deal, hands={**deal.hands, one: deal.hands[other], other: deal.hands[one]}, stage=Entering())


def successors(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """Who has the chair of each player who is gone: a newcomer, or that player under another name."""
    chairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return {gone: came for gone, came in chairs if came not in old and gone not in new}


def reseated(deal: DealInHand, seats: tuple[str, ...], rules: Rules) -> DealInHand:
    """Typed hands stay with their players, or else with their chairs. Hidden ones stay only with their players."""
    heirs, phones = successors(deal.seats, seats), deal.phones
    hands = {heirs.get(name, name): text for name, text in deal.hands.items()}
    for gone in deal.hidden.keys() - seats:
        phones = phones.discarding(gone)
    moved = replace(
        deal, hands={name: hands.get(name, "") for name in seats}, rules=rules, stage=Entering(), phones=phones
    )
    return resumed(moved) if isinstance(deal.stage, Entering) or moved.waiting else checked(moved)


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
