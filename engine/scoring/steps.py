"""The order of a duel. Each step adds transfers with their reasons, and does nothing while its rule is off."""

from functools import lru_cache

from engine.cards import ACE, ROW_NAMES, Hand, Play, marks_of
from engine.rules.rule_set import at_table
from engine.scoring.duels import Table
from engine.scoring.horse import holders
from engine.scoring.rows import pay_rows
from engine.scoring.special_payments import pay_specials
from engine.transfers import Transfer, Why, transfer


def play_duels(table: Table) -> None:
    """Adds every transfer of the deal to the table's duels."""
    pay_rows(table)
    _sweep(table)
    _cap(table)
    _kill(table)
    _specials(table)  # in place of the four above, as a foul's fixed price is
    _horse(table)
    _royalties(table)
    _aces(table)
    _surrender(table)
    _bet(table)


def _sweep(table: Table) -> None:
    """Winning all three rows multiplies them, and adds a bonus."""
    if not table.sweeps:
        return
    rules = table.rules
    times, bonus = rules.sweep.times, at_table(rules.sweep.bonus, table.players)
    for winner, loser, duel in table.sweeps:
        is_kill = winner == table.killer or loser == table.swept_by_all
        if table.is_by_rows(duel) and not (is_kill and rules.kill.replaces_sweep):
            duel.paid.append(_swept(loser, winner, duel.won_by(winner), times, bonus))


@lru_cache(maxsize=4096)
def _swept(loser: str, winner: str, rows: int, times: int, bonus: int) -> Transfer:
    return transfer(loser, winner, rows * times + bonus - rows, Why.SWEEP, figures=(rows, times, bonus))


def _cap(table: Table) -> None:
    """What is over the cap goes back."""
    if not (cap := table.rules.cap.duel):
        return
    for duel in filter(table.is_by_rows, table.duels):
        loser, winner, water = duel.standing()
        if water > cap:
            duel.paid.append(transfer(winner, loser, water - cap, Why.CAP, figures=(water, cap)))


def _kill(table: Table) -> None:
    """Sweeping everyone, or being swept by everyone, raises each of those duels once."""
    if table.killer is None and table.swept_by_all is None:
        return
    kill = table.rules.kill
    for winner, loser, duel in table.sweeps:
        if (winner == table.killer or loser == table.swept_by_all) and table.is_by_rows(duel):
            why = Why.KILL if winner == table.killer else Why.SWEPT_BY_ALL
            water, times = duel.won_by(winner), at_table(kill.times, table.players)
            more = (water + kill.bonus) * times - water
            duel.paid.append(transfer(loser, winner, more, why, figures=(water, kill.bonus, times)))


def _specials(table: Table) -> None:
    """A special is paid its value, or a share of its bill."""
    if not table.specials:
        return
    owed = {(t.payee, t.payer): t for t in pay_specials(table.specials, [*table.sound, *table.fouls], table.rules)}
    for duel in table.duels:
        if paid := owed.get((duel.one, duel.other)):
            duel.paid.append(paid)


def _horse(table: Table) -> None:
    """What stands so far, won or lost, is multiplied for each of the two who holds the horse."""
    if not table.rules.horse.card:
        return
    times = table.rules.horse.times
    with_horse = holders(table.plays, table.rules)
    for duel in table.duels:
        if held := [name for name in (duel.one, duel.other) if name in with_horse]:
            loser, winner, water = duel.standing()
            more = water * times ** len(held) - water
            figures = (water, times, len(held))
            duel.paid.append(transfer(loser, winner, more, Why.HORSE, holder=min(held), figures=figures))


def _royalties(table: Table) -> None:
    """A sound hand collects them from each sound or fouled hand, whether or not the row wins."""
    if not table.rules.has_royalties:
        return
    for duel in table.duels:
        for holder, payer in ((duel.one, duel.other), (duel.other, duel.one)):
            if holder in table.sound and (payer in table.sound or payer in table.fouls):
                for row, strength in enumerate(table.sound[holder]):
                    water, key = table.rules.royalty(row, strength)
                    duel.paid.append(transfer(payer, holder, water, Why.ROYALTY, ROW_NAMES[row], key, holder))


def _aces(table: Table) -> None:
    """The one with fewer aces pays for each ace of the difference."""
    if not (each := table.rules.aces.each):
        return
    aces = {name: _aces_in(play) for name, play in table.plays.items()}
    for duel in table.duels:
        if duel.other not in table.surrendered:
            payer, payee = sorted((duel.one, duel.other), key=aces.__getitem__)
            water = (aces[payee] - aces[payer]) * each
            duel.paid.append(transfer(payer, payee, water, Why.ACES, figures=(aces[payee], aces[payer], each)))


def _aces_in(play: Play) -> int:
    return sum(row.ranks.count(ACE) for row in play.rows) if isinstance(play, Hand) else 0


def _surrender(table: Table) -> None:
    """Has whoever surrendered pay a fixed price to all but fouls. It comes late, since only a bet multiplies it."""
    if not table.surrendered:
        return
    for duel in table.duels:
        if duel.other in table.surrendered and duel.one not in table.fouls:
            duel.paid.append(transfer(duel.other, duel.one, table.rules.surrender.pays, Why.SURRENDER))


def _bet(table: Table) -> None:
    """A seat's bet multiplies all of its duel with the banker."""
    if table.banker is None:
        return
    for duel in table.duels:
        bettor = duel.other if duel.one == table.banker else duel.one
        times = marks_of(table.plays[bettor]).bet or 1
        loser, winner, water = duel.standing()
        more = water * times - water
        duel.paid.append(transfer(loser, winner, more, Why.BET, holder=bettor, figures=(water, times)))
