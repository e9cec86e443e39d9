"""The baseline for `club score --json`: reads a sheet in full cards, ranks each long row, and prints JSON."""

import json
import sys
from pathlib import Path

from treys import Card, Evaluator

evaluator = Evaluator()
deals = []
for line in Path(sys.argv[1]).read_text("utf-8").splitlines():
    if line.startswith("deal"):
        deals.append({})
    elif line and deals:
        name, hand = line.split(": ")
        long_rows = hand.split(" / ")[1:]
        deals[-1][name] = [evaluator.evaluate([Card.new(card) for card in row.split()], []) for row in long_rows]
print(json.dumps({"deals": deals}))
