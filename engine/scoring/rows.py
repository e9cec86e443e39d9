"""The first step of a duel: who wins each row, at what price, and who has swept whom."""

from functools import lru_cache

from engine.cards import ROW_NAMES, SUITS
from engine.ranking import Category, Strength
from engine.rules.rule_set import Rules
from engine.scoring.duels import Duel, Table
from engine.scoring.suit_order import top_suits
from engine.transfers import Transfer, Why, transfer

Price = tuple[int, int, str, str]  # the row, its water, the key that sets it, and who holds that hand
Prices = dict[str, list[Price]]  # what each player is paid for winning each row

_NO_ROW = Strength(Category.HIGH_CARD, ())  # weaker than any


def pay_rows(table: Table) -> None:
    """Pays each duel's rows and majority, and notes sweeps and kills. A foul loses all, or pays its fixed price."""
    sound, rules = table.sound, table.rules
    if not sound:
        return
    prices, majority = _prices(table), rules.rows.majority
    for duel in table.duels:
        one, other = duel.one, duel.other
        if one in sound and other in sound:
            lead = _compare(duel, prices, table)
            if majority and lead:
                duel.paid.append(transfer(other, one, majority if lead > 0 else -majority, Why.MAJORITY))
            if lead == 3:
                table.sweeps.append((one, other, duel))
            elif lead == -3:
                table.sweeps.append((other, one, duel))
        elif one in sound and other in table.fouls:
            duel.paid += _foul(other, one, prices[one], rules)
            table.sweeps.append((one, other, duel))
    if len(table.sweeps) >= table.players - 1:
        _find_kills(table)


def _prices(table: Table) -> Prices:
    sound, rules = table.sound, table.rules
    if rules.rows.paid_at == "winner":
        return {name: [(row, *rules.worth(row, sound[name][row]), name) for row in (0, 1, 2)] for name in sound}
    prices = []
    for row in (0, 1, 2):
        best, holder = _NO_ROW, ""
        for name, rows in sound.items():
            if rows[row] > best or (rows[row] == best and name > holder):
                best, holder = rows[row], name
        water, key = rules.worth(row, best)
        prices.append((row, water, key, holder))
    return dict.fromkeys(sound, prices)


def _compare(duel: Duel, prices: Prices, table: Table) -> int:
    """Pays each row, and tells by how many rows `duel.one` leads."""
    one, other, paid = duel.one, duel.other, duel.paid
    mine, theirs = table.sound[one], table.sound[other]
    lead = 0
    for row in (0, 1, 2):
        if mine[row] > theirs[row]:
            paid.append(_row(other, one, prices[one][row]))
            lead += 1
        elif mine[row] != theirs[row]:
            paid.append(_row(one, other, prices[other][row]))
            lead -= 1
        elif tie := _break_tie(duel, row, prices, table):
            paid.append(tie)
            table.ties.append(tie)
            lead += 1 if tie.payee == one else -1
    return lead


@lru_cache(maxsize=16_384)
def _row(loser: str, winner: str, price: Price) -> Transfer:
    row, water, key, holder = price
    return transfer(loser, winner, water, Why.ROW, ROW_NAMES[row], key, holder)


def _break_tie(duel: Duel, row: int, prices: Prices, table: Table) -> Transfer | None:
    """Returns the payment for equal rows: to the better suit, or else to the banker. None if the tie stands."""
    order = table.rules.rows.suit_order
    suits = top_suits(duel, row, table) if order else {}
    if len(set(suits.values()) - {""}) == 2:
        winner, loser = sorted(suits, key=lambda name: order.index(suits[name]))
        why, figures = Why.SUIT, tuple(SUITS.index(suits[name]) for name in (winner, loser))
    elif table.banker is not None and table.rules.banker.wins_ties:
        winner, loser = table.banker, duel.other if duel.one == table.banker else duel.one
        why, figures = Why.TIE, ()
    else:
        return None
    _, water, key, holder = prices[winner][row]
    return transfer(loser, winner, water, why, ROW_NAMES[row], key, holder, figures)


def _foul(foul: str, winner: str, prices: list[Price], rules: Rules) -> list[Transfer]:
    if isinstance(rules.foul.pays, int):
        return [transfer(foul, winner, rules.foul.pays, Why.FOUL)]
    paid = [_row(foul, winner, price) for price in prices]
    return [*paid, transfer(foul, winner, rules.rows.majority, Why.MAJORITY)]


def _find_kills(table: Table) -> None:
    if table.surrendered or not can_kill(bool(table.fouls), table.players, table.rules):
        return
    winners = [winner for winner, _, _ in table.sweeps]
    losers = [loser for _, loser, _ in table.sweeps]
    others = table.players - 1
    for name in table.sound:
        if winners.count(name) == others:
            table.killer = name
        elif losers.count(name) == others > 1 and table.rules.kill.swept_by_all:  # at two, it is the kill itself
            table.swept_by_all = name


def can_kill(any_foul: bool, players: int, rules: Rules) -> bool:
    """Whether the rules allow a kill in a deal of so many players, with or without a foul."""
    allowed = rules.kill.enabled and players >= rules.kill.min_players
    return allowed and (rules.foul.counts_for_kill or not any_foul)
