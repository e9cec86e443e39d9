"""The English for hands, reasons and events, in one place so that other languages can follow."""

from collections.abc import Sequence

from engine.cards import RANK_LETTERS, ROW_NAMES
from engine.ranking import Category, Strength, fouled_row
from engine.transfers import Event, Feat, Transfer, Why

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COURT = {10: "ten", 11: "jack", 12: "queen", 13: "king", 14: "ace"}
_PLACES = ("1st", "2nd", "3rd")
# How many of a strength's ranks make its category. The rest are kickers.
_MAKING = {Category.PAIR: 1, Category.TWO_PAIR: 2, Category.TRIPS: 1, Category.QUADS: 1}


def key_name(key: str) -> str:
    """A category, a finer price key or a special."""
    return key.replace("_", " ")


def signed(water: int) -> str:
    return f"{water:+}" if water else "0"


def place_name(place: int) -> str:
    return _PLACES[place - 1] if place <= len(_PLACES) else f"{place}th"


def number_of(count: int, rank: int, only: bool = False) -> str:
    number = _NUMBERS[count] if count < len(_NUMBERS) else count
    return f"{'only ' if only and count else ''}{number} {RANK_LETTERS[rank]}{'' if count == 1 else 's'}"


def a_rank(rank: int) -> str:
    return f"{'an' if rank in (8, 14) else 'a'} {RANK_LETTERS[rank]}"


def row_name(row: Strength) -> str:
    if row.category is Category.HIGH_CARD:
        return f"{_COURT.get(row.ranks[0], row.ranks[0])} high"
    return key_name(row.category.key)


def why_stronger(winner: Strength, loser: Strength) -> str:
    """What decided between two rows."""
    if winner.category != loser.category:
        return f"{row_name(winner)} beats {row_name(loser)}"
    both = f"both {key_name(winner.category.key)}"
    differences = (pair for pair in enumerate(zip(winner.ranks, loser.ranks, strict=False)) if pair[1][0] != pair[1][1])
    if (first := next(differences, None)) is None:
        return f"{both}; a tie"
    at, (high, low) = first
    if winner.category in (Category.STRAIGHT, Category.STRAIGHT_FLUSH):
        return f"{both}; {_run(winner)} beats {_run(loser)}"
    high_name, low_name = RANK_LETTERS[high], RANK_LETTERS[low]
    if winner.category in (Category.HIGH_CARD, Category.FLUSH):
        return f"{both}; {place_name(at + 1) + ' card' if at else 'top card'} {high_name} beats {low_name}"
    if at >= _MAKING.get(winner.category, 2):
        return f"{both}; kicker {high_name} beats {low_name}"
    return f"{both}; {_COURT.get(high, high)}s beat {_COURT.get(low, low)}s"


def _run(row: Strength) -> str:
    letters = "".join(RANK_LETTERS[rank] for rank in row.ranks)
    return "A2345" if set(letters) == set("A2345") else letters


def why_foul(rows: tuple[Strength, ...]) -> str:
    row = fouled_row(rows) or 0
    return f"the {ROW_NAMES[row]} beats the {ROW_NAMES[row + 1]} ({why_stronger(rows[row], rows[row + 1])})"


def tell_events(events: Sequence[Event]) -> list[str]:
    """Sweeps come last, one line for each player, without those that a kill or a foul implies."""
    killers, fouls = ({event.player for event in events if event.feat is feat} for feat in (Feat.KILL, Feat.FOUL))
    told, swept = [], dict[str, list[str]]()
    for feat, player, detail in events:
        if feat is not Feat.SWEEP:
            told.append(f"{player} has {key_name(detail)}" if feat is Feat.SPECIAL else f"{player} {feat}s")
        elif player not in killers and detail not in fouls:
            swept.setdefault(player, []).append(detail)
    return told + [f"{player} sweeps {' & '.join(others)}" for player, others in swept.items()]


def explain(transfer: Transfer) -> str:
    """A transfer in words, with its arithmetic."""
    payer, payee, water, reason = transfer
    pays = f"{payer} pays {payee} {water}"
    hand = f"{reason.holder}'s {key_name(reason.key)}"
    match reason.why, reason.figures:
        case Why.ROW, _:
            return f"{reason.row}: {pays}" + (f", the row is priced by {hand}" if water != 1 else "")
        case Why.MAJORITY, _:
            return f"majority: {pays} for losing more rows"
        case Why.SWEEP, (rows, times, bonus):
            sum_ = f"{rows}" + (f" × {times}" if times != 1 else "") + (f" + {bonus}" if bonus else "")
            return f"sweep: {sum_} = {rows * times + bonus}, so {pays} on top of the rows"
        case Why.KILL, (duel, bonus, times):
            total = (duel + bonus) * times
            return f"kill: ({duel} + {bonus}) × {times} = {total}, so {pays} on top of the {duel}"
        case Why.FOUL, _:
            return f"foul: {pays}, the fixed price"
        case Why.BILL, (value, times, payers):
            rounded = ", rounded up" if water * payers != value * times else ""
            return f"special: {pays} for {hand}, {value} × {times} shared by {payers}{rounded}"
        case Why.SPECIAL, _:
            return f"special: {pays}, the value of {hand}"
        case Why.ESCAPE, _:
            return f"escape: {pays} for walking out"
        case Why.KITTY, (price, stayers, each):
            return f"escape: {pays}, the difference between {price} and {stayers} × {each}"
    return f"unverified: {pays}, from water typed without cards"
