"""Scores one seat at many tables at once, as `engine.scoring.steps` would. A test holds the two equal."""

import numpy as np

from engine.advice.tables import FOUL, Array, royalties, worths
from engine.rules.rule_set import Rules, at_table
from engine.scoring.rows import can_kill


def fast_water(mine: Array, theirs: Array, rules: Rules) -> Array:
    """Returns the water of each arrangement at each table, where no hand is special.

    `mine` holds orders by arrangement and row, and may foul. `theirs` holds sound hands by table,
    opponent and row.
    """
    players = theirs.shape[1] + 1
    mine = mine.T[:, None, :, None]  # everything below is by row, opponent, arrangement and table
    theirs = np.ascontiguousarray(theirs.T)[:, :, None, :]
    fouled = mine[2] == FOUL
    won = np.sign(mine - theirs)
    pricing = np.maximum(mine, theirs if rules.rows.paid_at == "winner" else theirs.max(1, keepdims=True))
    lead = won.sum(0, np.int8)
    duel = sum(won[row] * worths(rules)[row].take(pricing[row]) for row in range(3))
    duel += np.sign(lead) * np.int64(rules.rows.majority)

    swept = (lead == 3).astype(np.int8) - (lead == -3)
    paid = np.where(swept, duel * rules.sweep.times + swept * np.int64(at_table(rules.sweep.bonus, players)), duel)
    if cap := rules.cap.duel:
        duel = duel.clip(-cap, cap)
        paid = paid.clip(-cap, cap)
    if can_kill(False, players, rules):
        beats = (theirs[:, :, None] > theirs[:, None, :]).all(0)
        kill = (lead == 3).all(0) | ((lead == -3) & (beats.sum(1) == players - 2))
        if rules.kill.swept_by_all:
            kill |= ((lead == -3).all(0) & ~fouled) | ((lead == 3) & (beats.sum(0) == players - 2))
        kill &= ~fouled | can_kill(True, players, rules)
        before = (duel if rules.kill.replaces_sweep else paid)[kill]
        paid[kill] = (before + swept[kill] * np.int64(rules.kill.bonus)) * at_table(rules.kill.times, players)
    if isinstance(rules.foul.pays, int):
        paid = np.where(fouled, -rules.foul.pays, paid)
    if rules.has_royalties:
        paid += sum(royalties(rules)[row].take(mine[row]) - royalties(rules)[row].take(theirs[row]) for row in range(3))
    return np.asarray(paid.sum(0))
