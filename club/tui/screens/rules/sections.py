"""The house rules form's sections, in players' words. The usual choices come first."""

from engine.rules.keys import SPECIALS
from engine.wording.labels import HANDS
from engine.wording.messages import in_sense, msg

# By section, each key's label. The prices of rows, and their royalties, are grids of their own.
SECTIONS = {
    msg("Usual"): {
        "rows.paid_at": msg("A row is priced by"),
        "rows.wheel": msg("A2345 is the straight"),
        "sweep.times": msg("A sweep multiplies by"),
        "sweep.bonus": msg("and then adds"),
        "kill.enabled": msg("Sweeping everyone kills"),
        "specials.enabled": msg("Special hands count"),
        "specials.need_declaring": msg("but only if declared"),
        "foul.pays": msg("A foul pays"),
        "rows.majority": msg("Winning most rows adds"),
    },
    msg("Kills"): {
        "kill.min_players": msg("Fewest players for a kill"),
        "kill.replaces_sweep": msg("It replaces the sweeps"),
        "kill.bonus": msg("A kill adds"),
        "kill.times": msg("and then multiplies by"),
        "foul.counts_for_kill": msg("A foul counts toward it"),
        "kill.swept_by_all": msg("Swept by all costs the same"),
        "cap.duel": msg("Before it, cap a duel at"),
    },
    msg("Specials"): {
        "specials.paid_by": msg("A special is paid"),
        "specials.bill_times": msg("A bill is its value times"),
        "specials.all_special": msg("When all are special"),
        "specials.must_not_foul": msg("Rows must be in order"),
        **{f"specials.values.{key}": HANDS[key] for key in SPECIALS},
    },
    msg("Extras"): {
        "horse.card": msg("The horse card, as Ah"),
        "horse.times": msg("It multiplies a duel by"),
        "banker.enabled": msg("All play against a banker"),
        "banker.wins_ties": msg("who takes tied rows"),
        "rows.suit_order": msg("Suits break ties, as shdc"),
        "rows.paired_flush": msg("Pairs count in a flush"),
        "aces.each": msg("Each ace held collects"),
        "surrender.pays": msg("Surrendering costs"),
    },
    in_sense("a section of the rules", "Table"): {
        "deck.packs": msg("Packs of cards"),
        "deck.jokers": msg("Jokers"),
        "deck.extra_suits": msg("Extra suits, as d c"),
        "escape.pays": msg("Walking out costs"),
        "escape.others_get": msg("of which each other gets"),
    },
}

BY_RANK_LABELS = {
    "royalties.front.pair": msg("A pair in front, from 2s to aces"),
    "royalties.front.trips": msg("Trips in front, from 2s to aces"),
}

CHOICES = {
    "table-best": msg("the best hand"),
    "winner": msg("its winner"),
    "second": msg("second best"),
    "lowest": msg("lowest"),
    "shared": msg("as one bill"),
    "each": msg("by each player"),
    "difference": msg("each, less theirs"),
    "ranked": msg("lower pays"),
    "midpoint": msg("low half pays"),
    "lowest-pays": msg("lowest pays"),
}
