"""From typed hands to transfers: the one path that every score takes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.bills import pay_specials
from engine.cards import Claim, Hand, Play, Water, Word
from engine.duels import play_duels
from engine.errors import DealError, HandError, Problem
from engine.notation import parse_hand
from engine.ranking import Strength, fouled_row, read_rows
from engine.rules import Rules, preset
from engine.specials import best_special
from engine.transfers import KITTY, Event, Feat, Transfer, Why, net_water, transfer
from engine.verify import card_problems, play_problems, seat_problems


class Reading(NamedTuple):
    """How a hand counts. A special is never a foul."""

    rows: tuple[Strength, ...]
    special: str | None
    foul: bool

    @property
    def sound(self) -> bool:
        return not (self.foul or self.special)


@dataclass(frozen=True)
class Result:
    """A scored deal. `water` and `kitty` sum to zero, since both come from `transfers`."""

    plays: Mapping[str, Play]
    readings: Mapping[str, Reading]  # of the hands that were compared
    transfers: tuple[Transfer, ...]
    events: tuple[Event, ...]

    @property
    def water(self) -> dict[str, int]:
        water = net_water(self.plays, self.transfers)
        water.pop(KITTY, None)
        return water

    @property
    def kitty(self) -> int:
        return -sum(self.water.values())

    def places(self, row: int) -> dict[str, int]:
        """The sound hands' places in a row (0 is the front), best first. Ties share the better place."""
        rows = {name: reading.rows[row] for name, reading in self.readings.items() if reading.sound}
        order = sorted(rows, key=rows.__getitem__, reverse=True)
        best_first = [rows[name] for name in order]
        return {name: 1 + best_first.index(rows[name]) for name in order}


def score(hands: Mapping[str, str], rules: Rules | None = None) -> Result:
    """Read, verify and score a deal, given each player's line. The rules default to `classic`.

    Raises `DealError` with every problem found. A foul is a result, not an error.
    """
    rules = rules or preset("classic")
    plays: dict[str, Play] = {}
    problems = list(seat_problems(list(hands), rules))
    for name, text in hands.items():
        try:
            plays[name] = parse_hand(text)
        except HandError as error:
            problems.append(Problem(error.message, name, error.column, unreadable=True))
    laid = {name: play for name, play in plays.items() if isinstance(play, Hand)}
    if len(laid) < len(plays) == len(hands):
        problems += play_problems(plays)
    if len(hands) <= rules.seats:
        problems += card_problems(laid, rules)
    if problems:
        raise DealError(problems)
    return score_plays(plays, rules)


def read_hand(hand: Hand, rules: Rules) -> Reading:
    rows = read_rows(hand, rules.rows.wheel)
    fouled = fouled_row(rows) is not None
    claimed = hand.claim is Claim.DECLARED if hand.claim else not rules.specials.need_declaring
    special = best_special(hand, fouled, rules) if claimed else None
    return Reading(rows, special, fouled and not special)


def score_plays(plays: Mapping[str, Play], rules: Rules) -> Result:
    """Score plays that are already verified, or that are only supposed."""
    if leavers := [name for name, play in plays.items() if play is Word.ESCAPE]:
        events = tuple(Event(Feat.ESCAPE, name) for name in leavers)
        return Result(plays, {}, tuple(t for t in _escapes(leavers, plays, rules) if t.water), events)
    if amounts := {name: play.amount for name, play in plays.items() if isinstance(play, Water)}:
        return Result(plays, {}, tuple(_unverified(amounts)), ())
    readings = {name: read_hand(play, rules) for name, play in plays.items() if isinstance(play, Hand)}
    sound = {name: rows for name, (rows, special, foul) in readings.items() if not (special or foul)}
    specials = {name: reading.special for name, reading in readings.items() if reading.special}
    fouls = [name for name in plays if name not in sound and name not in specials]
    transfers, feats = play_duels(sound, fouls, len(plays), rules)
    feats += [Event(Feat.FOUL, name) for name in fouls]
    if specials:
        transfers += pay_specials(specials, [name for name in plays if name not in specials], rules)
        feats += [Event(Feat.SPECIAL, name, key) for name, key in specials.items()]
    return Result(plays, readings, tuple([t for t in transfers if t.water]), tuple(feats))


def _escapes(leavers: list[str], plays: Mapping[str, Play], rules: Rules) -> Iterator[Transfer]:
    pays, each = rules.escape
    stayers = [name for name in plays if name not in leavers]
    for leaver in leavers:
        for stayer in stayers:
            yield transfer(leaver, stayer, each, Why.ESCAPE)
        yield transfer(leaver, KITTY, pays - each * len(stayers), Why.KITTY, figures=(pays, len(stayers), each))


def _unverified(amounts: dict[str, int]) -> Iterator[Transfer]:
    """Only the totals are known, so losers pay winners in seat order."""
    for payer in amounts:
        for payee in amounts:
            if (water := min(-amounts[payer], amounts[payee])) > 0:
                amounts[payer] += water
                amounts[payee] -= water
                yield transfer(payer, payee, water, Why.UNVERIFIED)
