"""The deal being typed, and what can be done to its seats. `pad_keys` drives it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from club.domain.players.names import name_key
from club.domain.sessions.entries import Deal
from club.domain.sessions.questions import Question, still_to_come
from club.domain.sessions.session import Record
from club.table.entry_line import Typed
from engine import DealError, Problem, Refusal, Result, Rules, score
from engine.cards import HAND_SIZE, RANK_LETTERS, Row
from engine.errors import HandError
from engine.keyboard import us_keys
from engine.notation import is_hand, rows_so_far
from engine.verify import whole_deck_dealt


@dataclass(frozen=True)
class Pad:
    seats: tuple[str, ...]
    rules: Rules
    texts: tuple[str, ...]
    seat: int = 0
    cursor: int = 0
    result: Result | None = None  # set while asking and at the preview
    asking: tuple[Question, ...] = ()
    confirmed: frozenset[tuple[str, str]] = frozenset()  # player and text
    problems: tuple[Problem, ...] = ()
    command: Typed | None = None
    named: frozenset[int] = frozenset()  # seats reached by name, as in a pasted deal
    filled: bool = False  # the last hand's ranks were filled in, so they check nothing
    unseen: bool = False  # an error or a question is not yet on the screen
    held: tuple[str, ...] = ()
    held_for: str = ""  # a player's seat, a place of `pad_keys`, or nowhere
    stray: str = ""  # one key that fitted nowhere; it is held if more text follows
    spilling: bool = False  # text is being typed past a question

    @property
    def previewing(self) -> bool:
        return self.result is not None and not self.asking

    @property
    def typed(self) -> Typed:
        return Typed(self.texts[self.seat], self.cursor)

    @property
    def hands(self) -> dict[str, str]:
        return dict(zip(self.seats, self.texts, strict=True))


def new_pad(seats: tuple[str, ...], rules: Rules, hands: Mapping[str, str] | None = None) -> Pad:
    texts = tuple((hands or {}).get(name, "") for name in seats)
    unfinished = (seat for seat, text in enumerate(texts) if not (text and is_hand(text)))
    return go_to(Pad(seats, rules, texts), next(unfinished, len(seats) - 1))


def reseated(pad: Pad, seats: tuple[str, ...], rules: Rules) -> Pad:
    """Other seats or rules. Typed hands stay with their players, or with the seat of one who was renamed."""
    pairs = zip(pad.seats, seats, strict=True) if len(seats) == len(pad.seats) else ()
    renamed = {old: new for old, new in pairs if new not in pad.seats and old not in seats}
    new = new_pad(seats, rules, {renamed.get(name, name): text for name, text in pad.hands.items()})
    new = replace(new, confirmed=pad.confirmed, held=pad.held, held_for=renamed.get(pad.held_for, pad.held_for))
    return go_to(new, pad.seat) if seats == pad.seats else new


def unbooked(drafts: Mapping[int, dict[str, str]], next_deal: int, recent: Iterable[Record]) -> dict[str, str]:
    """The draft to carry on with. A crash can come between booking a deal and clearing its draft."""
    number = max((number for number in drafts if number <= next_deal), default=0)
    hands = drafts.get(number, {})
    for deal in (record.deal for record in recent if record.number == number):
        with suppress(DealError):
            if deal and Deal.of(score(to_score(hands), deal.terms.rules), deal.terms) == deal:
                return {}
    return hands


def to_score(hands: dict[str, str]) -> dict[str, str]:
    """After an escape no cards are compared, so half-typed ones do not matter."""
    return {name: text * (text == "escape") for name, text in hands.items()} if "escape" in hands.values() else hands


def go_to(pad: Pad, seat: int) -> Pad:
    cursor = len(pad.texts[seat])
    return replace(pad, seat=seat, cursor=cursor, result=None, asking=(), command=None, stray="", spilling=False)


def write(pad: Pad, typed: Typed) -> Pad:
    """A seat's error stays while its hand is being mended, and goes when the hand is cleared."""
    texts = (*pad.texts[: pad.seat], typed.text, *pad.texts[pad.seat + 1 :])
    problems = tuple(p for p in pad.problems if p.player and (typed.text or p.player != pad.seats[pad.seat]))
    return replace(pad, texts=texts, cursor=typed.cursor, problems=problems)


def typed_in(pad: Pad, text: str) -> Pad:
    """The current seat with this text, ready for Enter."""
    return write(go_to(pad, pad.seat), Typed.of(text))


def swap(pad: Pad, one: int, other: int) -> Pad:
    texts = list(pad.texts)
    texts[one], texts[other] = texts[other], texts[one]
    return go_to(replace(pad, texts=tuple(texts), problems=()), other)


def two_seats(pad: Pad, text: str) -> tuple[int, int]:
    """From `Ann, Ben` or `1 2`."""
    seats = {word: at for at, name in enumerate(pad.seats) for word in (str(at + 1), name_key(name))}
    match [seats.get(name_key(word)) for word in text.split("," if "," in text else None)]:
        case [int(one), int(other)] if one != other:
            return one, other
    raise Refusal(f"name two of the seats, as {', '.join(pad.seats[:2])}")


def typed_rows(text: str) -> tuple[Row, ...]:
    with suppress(HandError):
        return rows_so_far(text)
    return ()


def ranks_to_come(pad: Pad) -> dict[int, int]:
    return still_to_come((row for text in pad.texts for row in typed_rows(text)), pad.rules)


def fill(pad: Pad) -> Pad:
    """Ends the last hand with the ranks that are left, from the top."""
    ranks = "".join(RANK_LETTERS[rank] * count for rank, count in ranks_to_come(pad).items())
    typed = sum(len(row.cards) for row in typed_rows(pad.typed.text))
    if not whole_deck_dealt(len(pad.seats), pad.rules) or not ranks or typed + len(ranks) != HAND_SIZE:
        raise Refusal("only the last hand of a whole deck can be filled; type the other hands first")
    text = us_keys(pad.typed.text).rstrip()
    gap = " / " if "/" in text else " "
    for at, rank in enumerate(ranks, typed):
        text = text.rstrip(" /") + gap + rank if at in (3, 8) else text + rank
    return replace(typed_in(pad, text), filled=True)
