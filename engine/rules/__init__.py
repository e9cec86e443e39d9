"""Rule sets: their keys, the presets, and TOML.

A price for a kind of row, a royalty or a special needs no code: `keys.py` has a key for each already.
Any other house rule touches these. `tests/engine/test_new_rule.py` and `test_advice.py` name one that is forgotten.

1. `engine/rules/tables.py`: one field, with its meaning, and a default that scores as today. A new table also takes a
   line in `TABLES` there, and one at the top of `Rules` in `rule_set.py`.
2. `engine/scoring/steps.py`: the step that reads it, as `table.rules.sweep.bonus`. A new kind of payment also takes a
   `Why` in `engine/transfers.py`, its words in `engine/wording/reasons.py`, and a deal
   in `tests/data/house_cases.json`. If it reads a fouled hand's cards, say so in `needs_fouled_cards` in `rule_set.py`.
3. `engine/advice/water.py`: the same sum for advice. Or see that `club/domain/reports/review.py` says it is left out.
4. `club/tui/screens/rules/sections.py`: its label in the form. `make catalogues` then lists the words to translate.
5. `docs/rules.md`: its line in the manual. An older release cannot read it: see the end of `docs/architecture.md`.
"""
