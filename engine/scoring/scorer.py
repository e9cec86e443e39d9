"""Reads, checks and scores a deal, from typed hands to transfers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import ROW_NAMES, Claim, Hand, Play, Water, Word, word_of
from engine.errors import DealError, HandError, Problem
from engine.notation.hands import parse_hand
from engine.ranking import Strength, read_rows
from engine.rules.rule_set import Rules, preset
from engine.scoring.card_checks import card_problems, play_problems, seat_problems
from engine.scoring.duels import Table, banker_of, pair_off
from engine.scoring.horse import holders
from engine.scoring.mark_checks import mark_problems, missing_marks, tie_problem, word_problems
from engine.scoring.specials import best_special
from engine.scoring.steps import play_duels
from engine.scoring.suit_order import OpenTie, open_ties
from engine.scoring.water_deals import is_water_alone, unverified, water_problems
from engine.transfers import KITTY, Event, Feat, Transfer, Why, net_water, transfer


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
    ties: tuple[Transfer, ...] = ()  # the equal rows that a suit or the banker won, even at no price

    @property
    def water(self) -> dict[str, int]:
        """Each player's water, in seat order."""
        water = net_water(self.plays, self.transfers)
        water.pop(KITTY, None)
        return water

    @property
    def kitty(self) -> int:
        """The kitty's water, which only an escape moves."""
        return -sum(self.water.values())

    def places(self, row: int) -> dict[str, int]:
        """The sound hands' places in a row (0 is the front), best first. Ties share the better place."""
        rows = {name: reading.rows[row] for name, reading in self.readings.items() if reading.sound}
        lost_ties = [tie.payer for tie in self.ties if tie.reason.row == ROW_NAMES[row]]
        best_first = sorted(rows.values(), reverse=True)
        places = {name: 1 + best_first.index(rows[name]) + lost_ties.count(name) for name in rows}
        return {name: places[name] for name in sorted(places, key=places.__getitem__)}


def score(hands: Mapping[str, str], rules: Rules | None = None) -> Result:
    """Reads, verifies and scores a deal, given each player's line. The rules default to `classic`.

    Raises `DealError` with every problem found. A foul is a result, not an error.
    """
    rules = rules or preset("classic")
    plays, problems = read_plays(hands, rules)
    if rules.reads_marks and len(plays) == len(hands) and are_compared(plays):
        problems += missing_marks(plays, rules)
        problems += [tie_problem(tie, plays) for tie in unsettled_ties(plays, rules)]
    if problems:
        raise DealError(problems)
    return score_plays(plays, rules)


def read_plays(hands: Mapping[str, str], rules: Rules) -> tuple[dict[str, Play], list[Problem]]:
    """Returns the lines that can be read, and all that is wrong.

    A mark that is only missing is left to be asked for.
    """
    plays: dict[str, Play] = {}
    laid: dict[str, Hand] = {}
    problems = seat_problems(hands, rules)
    for name, text in hands.items():
        try:
            play = plays[name] = parse_hand(text)
        except HandError as error:
            problems.append(Problem(error.message, name, error.column, unreadable=True))
            continue
        if isinstance(play, Hand):
            laid[name] = play
    if not laid and is_water_alone(hands, plays):
        return plays, list(water_problems(hands, plays))
    if len(laid) < len(plays) == len(hands):
        problems += play_problems(plays)
        problems += word_problems(plays, rules) if are_compared(plays) else ()
    if len(hands) <= rules.seats:
        problems += card_problems(laid, rules)
    if rules.reads_marks and len(plays) == len(hands) and are_compared(plays):
        problems += mark_problems(plays, rules)
    return plays, problems


def are_compared(plays: Mapping[str, Play]) -> bool:
    """Whether the deal's hands are compared, which they are not after an escape, or where only water was typed."""
    for play in plays.values():
        if not isinstance(play, Hand) and (play is Word.ESCAPE or isinstance(play, Water)):
            return False
    return bool(plays)


def unsettled_ties(plays: Mapping[str, Play], rules: Rules) -> list[OpenTie]:
    """Returns the equal rows that wait for a top card's suit."""
    return list(open_ties(_sit_down(plays, rules)[0])) if rules.rows.suit_order else []


def read_hand(hand: Hand, rules: Rules) -> Reading:
    """Returns how a hand counts: the strengths of its rows, and whether it is a special or a foul."""
    front, middle, back = rows = read_rows(hand, rules.order)
    fouled = not front <= middle <= back
    claimed = hand.claim is Claim.DECLARED if hand.claim else not rules.specials.need_declaring
    special = best_special(hand, fouled, rules) if claimed else None
    return Reading(rows, special, fouled and not special)


def score_plays(plays: Mapping[str, Play], rules: Rules) -> Result:
    """Scores plays that are already verified, or that are only supposed. A suit that is missing breaks no tie."""
    if not are_compared(plays):
        return _without_cards(plays, rules)
    table, readings = _sit_down(plays, rules)
    play_duels(table)
    transfers = tuple([paid for duel in table.duels for paid in duel.paid if paid.water])
    return Result(plays, readings, transfers, tuple(_events(table)), tuple(table.ties))


def _without_cards(plays: Mapping[str, Play], rules: Rules) -> Result:
    if leavers := [name for name, play in plays.items() if play is Word.ESCAPE]:
        events = tuple(Event(Feat.ESCAPE, name) for name in leavers)
        return Result(plays, {}, tuple(t for t in _escapes(leavers, plays, rules) if t.water), events)
    amounts = {name: play.amount for name, play in plays.items() if isinstance(play, Water)}
    return Result(plays, {}, tuple(unverified(amounts)), ())


def _sit_down(plays: Mapping[str, Play], rules: Rules) -> tuple[Table, dict[str, Reading]]:
    """Sorts the seats by how each hand counts, and pairs them into duels."""
    table = Table(rules, plays, banker_of(plays, rules))
    readings = {}
    for name, play in plays.items():
        if isinstance(play, Hand):
            reading = readings[name] = read_hand(play, rules)
            if reading.special:
                table.specials[name] = reading.special
            elif reading.foul:
                table.fouls.append(name)
            else:
                table.sound[name] = reading.rows
        elif word_of(play) is Word.SURRENDER:
            table.surrendered.append(name)
        else:
            table.fouls.append(name)
    table.duels = pair_off(table)
    return table, readings


def _events(table: Table) -> Iterator[Event]:
    if table.killer is not None:
        yield Event(Feat.KILL, table.killer)
    for winner, loser, _ in table.sweeps:
        yield Event(Feat.SWEEP, winner, loser)
    if table.swept_by_all is not None:
        yield Event(Feat.SWEPT_BY_ALL, table.swept_by_all)
    for name in table.fouls:
        yield Event(Feat.FOUL, name)
    for name, key in table.specials.items():
        yield Event(Feat.SPECIAL, name, key)
    for name in table.surrendered:
        yield Event(Feat.SURRENDER, name)
    if table.banker is not None:
        yield Event(Feat.BANK, table.banker)
    for name in holders(table.plays, table.rules) if table.rules.horse_card else ():
        yield Event(Feat.HORSE, name)


def _escapes(leavers: list[str], plays: Mapping[str, Play], rules: Rules) -> Iterator[Transfer]:
    pays, each = rules.escape.pays, rules.escape.others_get
    stayers = [name for name in plays if name not in leavers]
    for leaver in leavers:
        for stayer in stayers:
            yield transfer(leaver, stayer, each, Why.ESCAPE)
        yield transfer(leaver, KITTY, pays - each * len(stayers), Why.KITTY, figures=(pays, len(stayers), each))
