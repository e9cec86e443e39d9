"""The keys that the first release's presets set. A stored rule set lists each that it has, so this never changes."""

_KEYS = """
deck.packs deck.jokers deck.extra_suits rows.wheel rows.paid_at rows.majority rows.front.trips rows.front.three_aces
rows.middle.full_house rows.middle.quads rows.middle.four_aces rows.middle.straight_flush rows.middle.royal_flush
rows.middle.five_of_a_kind rows.back.quads rows.back.four_aces rows.back.straight_flush rows.back.royal_flush
rows.back.five_of_a_kind sweep.times sweep.bonus kill.enabled kill.min_players kill.replaces_sweep kill.bonus
kill.times foul.pays foul.counts_for_kill specials.enabled specials.need_declaring specials.must_not_foul
specials.bill_times specials.paid_by specials.all_special specials.values.suited_dragon specials.values.dragon
specials.values.all_court specials.values.three_straight_flushes specials.values.three_quads
specials.values.all_high specials.values.all_low specials.values.one_colour specials.values.four_trips
specials.values.five_pairs_and_trips specials.values.six_pairs specials.values.three_flushes
specials.values.three_straights escape.pays escape.others_get
"""
FIRST_KEYS = frozenset(_KEYS.split())
