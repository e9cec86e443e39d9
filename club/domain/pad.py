"""Entering a deal, as a state machine that needs no terminal: seat, text, question, preview.

An error or a question *stops* the pad. Until the screen reports it `seen`, keys are held, so that
type-ahead never answers it. They are replayed on reaching the place that they were typed for.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from club.domain.entries import Deal
from club.domain.line import Line, edit
from club.domain.names import DEAL_LINE, name_key
from club.domain.questions import Question, questions, still_to_come
from engine import DealError, Problem, Refusal, Result, Rules, score
from engine.cards import HAND_SIZE, RANK_LETTERS, Row
from engine.errors import HandError
from engine.keyboard import tidy, us_keys
from engine.notation import is_hand, parse_hand, row_end, rows_so_far
from engine.verify import whole_deck_dealt

BOOK = "book"
PREVIEW, NEXT_DEAL = -1, -2  # places that are not seats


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
    command: Line | None = None
    filled: bool = False  # the last hand's ranks were filled in, so they check nothing
    unseen: bool = False
    held: tuple[str, ...] = ()
    held_for: int = 0

    @property
    def previewing(self) -> bool:
        return self.result is not None and not self.asking

    @property
    def line(self) -> Line:
        return Line(self.texts[self.seat], self.cursor)

    @property
    def hands(self) -> dict[str, str]:
        return dict(zip(self.seats, self.texts, strict=True))


class Step(NamedTuple):
    pad: Pad
    order: str = ""  # `BOOK`, a typed command with its colon, or a key that the pad has no use for
    replay: tuple[str, ...] = ()


def new_pad(seats: tuple[str, ...], rules: Rules, hands: dict[str, str] | None = None) -> Pad:
    texts = tuple((hands or {}).get(name, "") for name in seats)
    unfinished = (seat for seat, text in enumerate(texts) if not (text and is_hand(text)))
    return _go(Pad(seats, rules, texts), next(unfinished, len(seats) - 1))


def reseated(pad: Pad, seats: tuple[str, ...], rules: Rules) -> Pad:
    """Other seats or rules. Typed hands stay with their players, or with the seat of one who was renamed."""
    hands = pad.hands
    if len(seats) == len(pad.seats):
        hands |= {
            new: hands[old] for old, new in zip(pad.seats, seats, strict=True) if new not in hands and old not in seats
        }
    new = replace(new_pad(seats, rules, hands), confirmed=pad.confirmed, held=pad.held, held_for=pad.held_for)
    return _go(new, pad.seat) if seats == pad.seats else new


def press(pad: Pad, key: str) -> Step:
    if pad.unseen:
        return Step(replace(pad, held=(*pad.held, key)))
    if pad.command is not None:
        return _command_key(pad, pad.command, key)
    if key in (":", "："):
        return Step(_colon(pad))
    if key == "escape":
        return Step(replace(pad, held=()) if pad.held else _go(pad, pad.seat))
    if key in ("up", "down"):
        return Step(_go(pad, (pad.seat + (1 if key == "down" else -1)) % len(pad.seats)))
    if key in ("shift+up", "shift+down"):
        return Step(swap(pad, pad.seat, (pad.seat + (1 if key == "shift+down" else -1)) % len(pad.seats)))
    if pad.asking:
        return _answer(pad, key)
    if pad.previewing:
        return _preview_key(pad, key)
    if key == "enter":
        return _enter(pad)
    # In a hand typed in Latin letters, one Thai key must not turn every / and - into a rank.
    mixed = len(key) == 1 and not key.isascii() and _is_latin_hand(pad.line.text)
    line = edit(pad.line, us_keys(key) if mixed else key)
    return Step(pad, key) if line is None else Step(_write(pad, line))


def seen(pad: Pad) -> Pad:
    return replace(pad, unseen=False)


def booked(pad: Pad, fresh: Pad) -> Step:
    """On to the next deal's pad."""
    if pad.held_for == NEXT_DEAL:
        return Step(fresh, replay=pad.held)
    return Step(replace(fresh, held=pad.held, held_for=NEXT_DEAL - 1))


def refused(pad: Pad, why: str) -> Pad:
    """Something outside the pad said no. The typed deal stays."""
    return _stop(pad, NEXT_DEAL if pad.previewing else pad.seat, Problem(why))


def scored_again(pad: Pad) -> Pad:
    return _complete(pad).pad if all(pad.texts) or "escape" in pad.texts else pad


def release(pad: Pad) -> Step:
    return Step(replace(pad, held=()), replay=pad.held)


def swap(pad: Pad, one: int, other: int) -> Pad:
    texts = list(pad.texts)
    texts[one], texts[other] = texts[other], texts[one]
    return _go(replace(pad, texts=tuple(texts), problems=()), other)


def two_seats(pad: Pad, text: str) -> tuple[int, int]:
    """From `Ann, Ben` or `1 2`."""
    seats = {str(at + 1): at for at in range(len(pad.seats))} | {
        name_key(name): at for at, name in enumerate(pad.seats)
    }
    match [seats.get(name_key(word)) for word in text.split("," if "," in text else None)]:
        case [int(one), int(other)] if one != other:
            return one, other
    raise Refusal(f"name two of the seats, as {', '.join(pad.seats[:2])}")


def shows(deal: Deal, hands: dict[str, str]) -> bool:
    """Whether typed hands are a deal that is booked. A crash can come between the booking and the draft."""
    with suppress(DealError):
        return Deal.of(score(_to_score(hands), deal.terms.rules), deal.terms) == deal
    return False


def typed_in(pad: Pad, text: str) -> Pad:
    """The current seat with this text, ready for Enter."""
    return _write(_go(pad, pad.seat), Line.of(text))


def go_to(pad: Pad, seat: int) -> Pad:
    return _go(replace(pad, command=None), seat)


def typed_rows(text: str) -> tuple[Row, ...]:
    with suppress(HandError):
        return rows_so_far(text)
    return ()


def fill(pad: Pad) -> Pad:
    """Ends the last hand with the ranks that are left, from the top."""
    left = still_to_come((row for text in pad.texts for row in typed_rows(text)), pad.rules)
    ranks = "".join(RANK_LETTERS[rank] * count for rank, count in left.items())
    typed = sum(len(row.cards) for row in typed_rows(pad.line.text))
    if not whole_deck_dealt(len(pad.seats), pad.rules) or not ranks or typed + len(ranks) != HAND_SIZE:
        raise Refusal("only the last hand of a whole deck can be filled; type the other hands first")
    text = us_keys(pad.line.text).rstrip()
    gap = " / " if "/" in text else " "
    for at, rank in enumerate(ranks, typed):
        text = text.rstrip(" /") + gap + rank if at in (3, 8) else text + rank
    return replace(typed_in(pad, text), filled=True)


def _go(pad: Pad, seat: int) -> Pad:
    return replace(pad, seat=seat, cursor=len(pad.texts[seat]), result=None, asking=())


def _write(pad: Pad, line: Line) -> Pad:
    texts = (*pad.texts[: pad.seat], line.text, *pad.texts[pad.seat + 1 :])
    problems = tuple(problem for problem in pad.problems if problem.player) if pad.problems else ()
    return replace(pad, texts=texts, cursor=line.cursor, problems=problems)


def _stop(pad: Pad, resume: int, *problems: Problem) -> Pad:
    return replace(pad, problems=problems, unseen=True, held_for=pad.held_for if pad.held else resume)


def _arrive(pad: Pad, place: int) -> Step:
    pad = replace(pad, problems=())
    return release(pad) if pad.held and pad.held_for == place else Step(pad)


def _is_latin_hand(text: str) -> bool:
    return any(char.isascii() and char.isalnum() for char in text) and text.isascii() and bool(typed_rows(text))


def _colon(pad: Pad) -> Pad:
    """After a player's name, as in a pasted deal, a colon picks that seat. Otherwise it starts a command."""
    names = [name_key(name) for name in pad.seats]
    if pad.result is None and name_key(pad.line.text) in names:
        return _write(_go(_write(pad, Line()), names.index(name_key(pad.line.text))), Line())
    return replace(pad, command=Line())


def _command_key(pad: Pad, command: Line, key: str) -> Step:
    closed = replace(pad, command=None)
    if key == "enter":
        return Step(closed, f":{command.text}" if command.text.strip() else "")
    if key in ("escape", "ctrl+u") or (key == "backspace" and not command.text):
        return Step(closed)
    if key == " " and not command.text and pad.result is None and pad.line.text:
        return Step(_write(closed, Line.of(f"{pad.line.text}: ")))
    line = edit(command, key)
    return Step(closed, key) if line is None else Step(replace(pad, command=line))


def _enter(pad: Pad) -> Step:
    text = pad.line.text.strip()
    if us_keys(text).startswith(":"):
        return Step(_write(pad, Line()), us_keys(text))
    if not text or text.startswith("#") or DEAL_LINE.fullmatch(name_key(text)):
        pad = _write(pad, Line())
        return _complete(pad) if not text and "escape" in pad.texts else Step(pad)
    order = [*range(pad.seat + 1, len(pad.seats)), *range(pad.seat)]
    following = next((seat for seat in order if not pad.texts[seat].strip()), PREVIEW)
    if tidy(text).endswith("escape"):
        return _complete(_write(pad, Line.of("escape")))
    try:
        parse_hand(pad.line.text)
    except HandError as error:
        name, colon, _ = text.partition(": ")
        why = f"{name} is not seated; mend the name, or type :seats" if colon else str(error)
        return Step(_stop(pad, following, Problem(why, pad.seats[pad.seat], error.column)))
    pad = _write(pad, Line.of(us_keys(text)))
    if following == PREVIEW or "escape" in pad.texts:
        return _complete(pad)
    return _arrive(_go(pad, following), following)


def _to_score(hands: dict[str, str]) -> dict[str, str]:
    """After an escape no cards are compared, so half-typed ones do not matter."""
    return {name: text * (text == "escape") for name, text in hands.items()} if "escape" in hands.values() else hands


def _complete(pad: Pad) -> Step:
    hands = _to_score(pad.hands)
    try:
        result = score(hands, pad.rules)
    except DealError as error:
        at_fault = next((pad.seats.index(p.player) for p in error.problems if p.player), pad.seat)
        return Step(_stop(_go(pad, at_fault), PREVIEW, *error.problems))
    asking = tuple(q for q in questions(result, pad.rules) if (q.player, hands[q.player]) not in pad.confirmed)
    pad = replace(pad, result=result, asking=asking)
    return Step(_stop(pad, PREVIEW)) if asking else _arrive(pad, PREVIEW)


def _answer(pad: Pad, key: str) -> Step:
    player, row, _ = pad.asking[0]
    match tidy(key):
        case "y":
            return _complete(replace(pad, confirmed=pad.confirmed | {(player, pad.hands[player])}))
        case "n":
            return Step(replace(_go(pad, pad.seats.index(player)), cursor=row_end(pad.hands[player], row)))
    return Step(pad, key if len(key) > 1 and key != "enter" else "")


def _preview_key(pad: Pad, key: str) -> Step:
    if key == "enter":
        return Step(pad, BOOK)
    if len(key) > 1:
        return press(_go(pad, pad.seat), key) if edit(pad.line, key) else Step(pad, key)
    if key in "yn " and not pad.held:  # an answer to a question that never came
        return Step(pad)
    pad = _stop(pad, NEXT_DEAL, Problem("this deal is not booked yet: Enter books it, and ↑↓ changes a hand"))
    return Step(replace(pad, held=(*pad.held, key)))
