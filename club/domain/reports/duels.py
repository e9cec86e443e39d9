"""Why one player pays another: their rows side by side, the cards that decided each, and the sum step by step."""

from collections.abc import Sequence
from itertools import accumulate, combinations
from typing import NamedTuple

from club.domain.sessions.entries import Deal
from engine import Result, explain
from engine.cards import ACE, ROW_NAMES, Card, Hand
from engine.ranking import Category, Strength, sets_in
from engine.transfers import Feat
from engine.wording.hands import key_name, row_name, why_foul, why_stronger
from engine.wording.messages import msg
from engine.wording.reasons import why_tie

# How many of a row's leading ranks make its category. Any other category takes every card.
_MADE_OF = {Category.HIGH_CARD: 1, Category.PAIR: 1, Category.TWO_PAIR: 2, Category.TRIPS: 1, Category.QUADS: 1}
_RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH)


class Side(NamedTuple):
    """One player's row in a duel."""

    cards: Sequence[Card]  # empty for a seat without cards
    is_marked: bool = False  # a flush whose suits were not typed
    name: str = ""
    deciding: frozenset[int] = frozenset()  # the places of the cards that decided the row


class RowDuel(NamedTuple):
    one: Side
    other: Side
    winner: str = ""  # nobody, in a tie or where the rows were not compared
    why: str = ""


class Step(NamedTuple):
    """One transfer, as the first player has it."""

    told: str
    water: int
    total: int  # so far


class Duel(NamedTuple):
    """All that passed between two parties in one deal. `one` is who came out ahead."""

    one: str
    other: str
    rows: Sequence[RowDuel]  # front, middle and back; none if neither has cards
    notes: Sequence[str]  # why the rows were not compared
    steps: Sequence[Step]

    @property
    def water(self) -> int:
        """What `other` pays `one` in all."""
        return self.steps[-1].total if self.steps else 0


def duels(deal: Deal, result: Result | None) -> list[Duel]:
    """Returns the duel of each two parties who met, in seat order. Water that was typed without cards has none."""
    if deal.unverified:
        return []
    met = {frozenset((paid.payer, paid.payee)) for paid in deal.transfers}
    banker = next((event.player for event in deal.events if event.feat is Feat.BANK), None)
    compared = set(result.readings) if result and not banker else set()
    pairs = (
        pair
        for pair in combinations(deal.water, 2)
        if frozenset(pair) in met or set(pair) <= compared or (banker in pair and set(pair) <= set(deal.players))
    )
    return [duel(deal, result, *pair) for pair in pairs]


def duel(deal: Deal, result: Result | None, one: str, other: str) -> Duel:
    """Returns two parties' duel. Its steps are the stored transfers, and `result` only explains the rows."""
    between = [paid for paid in deal.transfers if {paid.payer, paid.payee} == {one, other}]
    waters = [paid.water if paid.payee == one else -paid.water for paid in between]
    if sum(waters) < 0:
        return duel(deal, result, other, one)
    steps = list(map(Step, map(explain, between), waters, accumulate(waters)))
    if not result or not any(isinstance(result.plays.get(name), Hand) for name in (one, other)):
        return Duel(one, other, (), (), steps)
    rows = [_row_duel(result, row, one, other) for row in range(len(ROW_NAMES))]
    return Duel(one, other, rows, [note for name in (one, other) if (note := _note(result, name))], steps)


def _note(result: Result, name: str) -> str:
    if reading := result.readings.get(name):
        if reading.special:
            return msg("{player} has {special}", player=name, special=key_name(reading.special))
        if reading.foul:
            return msg("{name} fouls: {why}", name=name, why=why_foul(reading.rows))
    return ""


def _row_duel(result: Result, row: int, one: str, other: str) -> RowDuel:
    sides = {name: _side(result, row, name) for name in (one, other)}
    if not all(name in result.readings and result.readings[name].sound for name in sides):
        return RowDuel(sides[one], sides[other])
    strengths = {name: result.readings[name].rows[row] for name in sides}
    winner, loser = sorted(sides, key=strengths.__getitem__, reverse=True)
    why = why_stronger(strengths[winner], strengths[loser])
    if strengths[winner] != strengths[loser]:
        for name, rival in ((winner, loser), (loser, winner)):
            ranks = _deciding_ranks(strengths[name], strengths[rival])
            sides[name] = sides[name]._replace(deciding=_places_of(ranks, sides[name].cards, strengths[name]))
        return RowDuel(sides[one], sides[other], winner, why)
    for tie in result.ties:
        if tie.reason.row == ROW_NAMES[row] and {tie.payer, tie.payee} == set(sides):
            return RowDuel(sides[one], sides[other], tie.payee, why_tie(tie))
    return RowDuel(sides[one], sides[other], "", why)


def _side(result: Result, row: int, name: str) -> Side:
    play, reading = result.plays.get(name), result.readings.get(name)
    if not isinstance(play, Hand):
        return Side(())
    laid = play.rows[row]
    return Side(laid.shown, laid.marked, row_name(reading.rows[row]) if reading else "")


def _deciding_ranks(own: Strength, rival: Strength) -> Sequence[int] | None:
    """Returns the ranks by which a row won or lost, or None if it took all its cards."""
    if own.category != rival.category:
        return own.ranks[: _MADE_OF[own.category]] if own.category in _MADE_OF else None
    if sets_in(own) or sets_in(rival):  # flushes in which pairs count
        inner = [sets_in(flush) or Strength(Category.HIGH_CARD, flush.ranks) for flush in (own, rival)]
        return _deciding_ranks(*inner)
    first = next((mine for mine, theirs in zip(own.ranks, rival.ranks, strict=False) if mine != theirs), None)
    return None if first is None else [first]


def _places_of(ranks: Sequence[int] | None, cards: Sequence[Card], strength: Strength) -> frozenset[int]:
    """Jokers are lit with the rank that they stand in for, which is the first, or else one that no card has."""
    if ranks is None:
        return frozenset(range(len(cards)))
    wanted = {ACE if rank == 1 else rank for rank in ranks}
    makes_a_set = strength.ranks[0] in ranks and strength.category not in (*_RUNS, Category.FLUSH)
    if makes_a_set or not wanted <= {card.rank for card in cards}:
        wanted.add(0)
    return frozenset(at for at, card in enumerate(cards) if card.rank in wanted)
