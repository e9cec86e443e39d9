"""Entering a deal, as a state machine that needs no terminal: seat, text, question, preview.

An error or a question *stops* the pad. Until the screen reports it `seen`, keys are held, so that
type-ahead never answers it. They are replayed on reaching the place that they were typed for.
"""

from dataclasses import replace
from typing import NamedTuple

from club.domain.players.names import DEAL_LINE, name_key
from club.domain.sessions.questions import questions
from club.table.deal_in_hand import Pad, go_to, swap, to_score, typed_rows, write
from club.table.entry_line import Typed, edit
from engine import DealError, Problem, score
from engine.errors import HandError
from engine.keyboard import tidy, us_keys
from engine.notation import parse_hand, row_end

BOOK = "book"
PREVIEW, NEXT_DEAL = ":preview", ":next deal"  # places that no player's name can be
_MOVES = {"up": -1, "down": 1}


class Step(NamedTuple):
    pad: Pad
    order: str = ""  # `BOOK`, a typed command with its colon, or a key that the pad has no use for
    replay: tuple[str, ...] = ()


def press(pad: Pad, key: str) -> Step:
    if pad.unseen:
        return Step(_hold(pad, key))
    if pad.command is not None:
        return _command_key(pad, pad.command, key)
    if key in (":", "："):
        return Step(_colon(pad))
    if key == "escape":
        return Step(replace(pad, held=(), spilling=False) if pad.held else go_to(pad, pad.seat))
    if move := _MOVES.get(key.removeprefix("shift+")):
        seat = (pad.seat + move) % len(pad.seats)
        return Step(go_to(pad, seat) if key in _MOVES else swap(pad, pad.seat, seat))
    if pad.asking:
        return _answer(pad, key)
    if pad.previewing:
        return _preview_key(pad, key)
    if key == "enter":
        return _enter(pad)
    # In a hand typed in Latin letters, one Thai key must not turn every / and - into a rank.
    mixed = len(key) == 1 and not key.isascii() and _is_latin_hand(pad.typed.text)
    typed = edit(pad.typed, us_keys(key) if mixed else key)
    return Step(pad, key) if typed is None else Step(write(pad, typed))


def seen(pad: Pad) -> Pad:
    return replace(pad, unseen=False)


def booked(pad: Pad, fresh: Pad) -> Step:
    """On to the next deal's pad."""
    return Step(fresh, replay=pad.held) if pad.held_for == NEXT_DEAL else Step(replace(fresh, held=pad.held))


def refused(pad: Pad, why: str) -> Pad:
    """Something outside the pad said no. The typed deal stays."""
    return _stop(pad, NEXT_DEAL if pad.previewing else pad.seats[pad.seat], Problem(why))


def scored_again(pad: Pad) -> Pad:
    return _complete(pad).pad if all(pad.texts) or "escape" in pad.texts else pad


def release(pad: Pad) -> Step:
    return Step(replace(pad, held=()), replay=pad.held)


def _stop(pad: Pad, resume: str, *problems: Problem) -> Pad:
    return replace(pad, problems=problems, unseen=True, held_for=pad.held_for if pad.held else resume)


def _hold(pad: Pad, key: str) -> Pad:
    return replace(pad, held=(*pad.held, *pad.stray, key), stray="", spilling=pad.spilling or bool(pad.stray))


def _arrive(pad: Pad, place: str) -> Step:
    pad = replace(pad, problems=())
    return release(pad) if pad.held and pad.held_for == place else Step(pad)


def _is_latin_hand(text: str) -> bool:
    return text.isascii() and any(map(str.isalnum, text)) and bool(typed_rows(text))


def _colon(pad: Pad) -> Pad:
    """After a player's name, as in a pasted deal, a colon picks that seat. Otherwise it starts a command."""
    names, typed = [name_key(name) for name in pad.seats], name_key(pad.typed.text)
    if pad.result or typed not in names:
        return replace(pad, command=Typed())
    pad = go_to(write(pad, Typed()), names.index(typed))
    return write(replace(pad, named=pad.named | {pad.seat}), Typed())


def _command_key(pad: Pad, command: Typed, key: str) -> Step:
    closed = replace(pad, command=None)
    if key == "enter":
        return Step(closed, f":{command.text}" if command.text.strip() else "")
    if key in ("escape", "ctrl+u") or (key == "backspace" and not command.text):
        return Step(closed)
    if key == " " and not command.text and pad.result is None and pad.typed.text:  # `Zed: ...` is no command
        return Step(write(closed, Typed.of(f"{pad.typed.text}: ")))
    typed = edit(command, key)
    return Step(closed, key) if typed is None else Step(replace(pad, command=typed))


def _enter(pad: Pad) -> Step:
    text, by_name = pad.typed.text.strip(), pad.seat in pad.named
    label, colon, rest = text.partition(":")
    if us_keys(text).startswith(":") or (colon and name_key(label) == "note"):
        return Step(write(pad, Typed()), f":note {rest}" if colon else us_keys(text))
    if text.startswith("#") or DEAL_LINE.fullmatch(name_key(text)):
        return Step(write(pad, Typed()))
    if not text and not by_name and "escape" not in pad.texts:
        return Step(write(pad, Typed()))
    others = (*range(pad.seat + 1, len(pad.seats)), *range(pad.seat))
    waiting = [seat for seat in others if not (pad.texts[seat].strip() or (by_name and seat in pad.named))]
    following = pad.seats[waiting[0]] if waiting else PREVIEW
    try:
        if colon:
            raise HandError(f"{label} is not seated; mend the name, or type :seats")
        text = "escape" if tidy(text).endswith("escape") else us_keys(text)
        parse_hand(text)
    except HandError as error:
        return Step(_stop(pad, following, Problem(str(error), pad.seats[pad.seat], error.column)))
    pad = write(pad, Typed.of(text))
    # A pasted deal names every seat, even after an escape.
    if not waiting or ("escape" in pad.texts and not by_name):
        return _complete(pad)
    return _arrive(go_to(pad, waiting[0]), following)


def _complete(pad: Pad) -> Step:
    pad, hands = go_to(replace(pad, named=frozenset()), pad.seat), to_score(pad.hands)
    try:
        result = score(hands, pad.rules)
    except DealError as error:
        at_fault = next((pad.seats.index(p.player) for p in error.problems if p.player), pad.seat)
        return Step(_stop(go_to(pad, at_fault), PREVIEW, *error.problems))
    asking = tuple(q for q in questions(result, pad.rules) if (q.player, hands[q.player]) not in pad.confirmed)
    pad = replace(pad, result=result, asking=asking)
    return Step(_stop(pad, PREVIEW)) if asking else _arrive(pad, PREVIEW)


def _answer(pad: Pad, key: str) -> Step:
    player, row, _ = pad.asking[0]
    match tidy(key):
        case "y":
            return _complete(replace(pad, confirmed=pad.confirmed | {(player, pad.hands[player])}))
        case "n":
            back = replace(go_to(pad, pad.seats.index(player)), problems=())
            return Step(replace(back, cursor=row_end(pad.hands[player], row)))
        case "enter":
            return Step(_hold(pad, key) if pad.spilling else pad)
        case _ if len(key) > 1:
            return Step(pad, key)
    # It stops again, so that a y or an n further on in a paste is no answer.
    pad = _stop(pad, PREVIEW, Problem("answer the question first, with y or n"))
    return Step(_hold(pad, key) if pad.stray or pad.spilling else replace(pad, stray=key))


def _preview_key(pad: Pad, key: str) -> Step:
    if key == "enter":
        return Step(pad, BOOK)
    if len(key) > 1:
        return press(go_to(pad, pad.seat), key) if edit(pad.typed, key) else Step(pad, key)
    if key in "yn " and not pad.held and pad.stray in ("", key):  # an answer to a question that never came
        return Step(replace(pad, stray=key))
    problem = Problem("this deal is not booked yet: Enter books it, and ↑↓ changes a hand")
    return Step(_hold(_stop(pad, NEXT_DEAL, problem), key))
