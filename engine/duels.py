"""Water for the rows: every two ordinary hands play a duel, and sweeps and kills build on it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from engine.cards import ROW_NAMES
from engine.ranking import Strength
from engine.rules import Rules, at_table
from engine.transfers import Event, Feat, Transfer, Why, transfer

Sound = Mapping[str, tuple[Strength, ...]]
Price = tuple[int, str, str]  # water, the key that sets it, and who holds that hand


def play_duels(sound: Sound, fouls: Sequence[str], players: int, rules: Rules) -> tuple[list[Transfer], list[Event]]:
    """`players` counts everyone dealt in, specials too."""
    if not sound:
        return [], []
    prices = _prices(sound, rules)
    duels = [_rows(one, other, sound, prices, rules) for one, other in combinations(sound, 2)]
    duels += [_foul(foul, winner, prices[winner], rules) for foul in fouls for winner in sound]
    sweeps = [Event(Feat.SWEEP, rows[0].payee, rows[0].payer) for rows, swept in duels if swept]
    killer = _killer(sweeps, bool(fouls), players, rules)
    transfers = []
    for rows, swept in duels:
        transfers += rows
        if swept and rows[0].reason.why is not Why.FOUL:
            transfers += _sweep(rows, rows[0].payee == killer, players, rules)
    return transfers, [Event(Feat.KILL, killer), *sweeps] if killer else sweeps


def _prices(sound: Sound, rules: Rules) -> dict[str, list[Price]]:
    """What each player is paid for winning each row."""
    if rules.rows.paid_at == "winner":
        return {name: [(*rules.worth(row, sound[name][row]), name) for row in range(3)] for name in sound}
    best = []
    for row in range(3):
        strength, holder = max([(rows[row], name) for name, rows in sound.items()])
        best.append((*rules.worth(row, strength), holder))
    return dict.fromkeys(sound, best)


def _rows(
    one: str, other: str, sound: Sound, prices: Mapping[str, list[Price]], rules: Rules
) -> tuple[list[Transfer], bool]:
    """A duel's rows, and whether they are a sweep."""
    paid, lead = [], 0
    mine, theirs = sound[one], sound[other]
    for row in (0, 1, 2):
        if mine[row] > theirs[row]:
            paid.append(_row(other, one, row, prices[one][row]))
            lead += 1
        elif mine[row] != theirs[row]:
            paid.append(_row(one, other, row, prices[other][row]))
            lead -= 1
    if lead and rules.rows.majority:
        winner, loser = (one, other) if lead > 0 else (other, one)
        paid.append(transfer(loser, winner, rules.rows.majority, Why.MAJORITY))
    return paid, abs(lead) == 3


@lru_cache(maxsize=16_384)
def _row(loser: str, winner: str, row: int, price: Price) -> Transfer:
    water, key, holder = price
    return transfer(loser, winner, water, Why.ROW, ROW_NAMES[row], key, holder)


def _foul(foul: str, winner: str, prices: list[Price], rules: Rules) -> tuple[list[Transfer], bool]:
    if isinstance(rules.foul.pays, int):
        return [transfer(foul, winner, rules.foul.pays, Why.FOUL)], True
    paid = [_row(foul, winner, row, price) for row, price in enumerate(prices)]
    return [*paid, transfer(foul, winner, rules.rows.majority, Why.MAJORITY)], True


def _killer(sweeps: list[Event], any_foul: bool, players: int, rules: Rules) -> str | None:
    if len(sweeps) < players - 1 or not can_kill(any_foul, players, rules):
        return None
    sweepers = [sweep.player for sweep in sweeps]
    return next((name for name in sweepers if sweepers.count(name) == players - 1), None)


def can_kill(any_foul: bool, players: int, rules: Rules) -> bool:
    allowed = rules.kill.enabled and players >= rules.kill.min_players
    return allowed and (rules.foul.counts_for_kill or not any_foul)


def _sweep(rows: list[Transfer], kill: bool, players: int, rules: Rules) -> Iterator[Transfer]:
    """What a sweep, and then a kill, add to the rows already paid."""
    loser, winner = rows[0].payer, rows[0].payee
    duel = sum([row.water for row in rows])
    if not (kill and rules.kill.replaces_sweep):
        times, bonus = rules.sweep.times, at_table(rules.sweep.bonus, players)
        yield transfer(loser, winner, duel * times + bonus - duel, Why.SWEEP, figures=(duel, times, bonus))
        duel = duel * times + bonus
    if kill:
        times, bonus = at_table(rules.kill.times, players), rules.kill.bonus
        yield transfer(loser, winner, (duel + bonus) * times - duel, Why.KILL, figures=(duel, bonus, times))
