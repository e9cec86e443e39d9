"""`make bench`, or `make bench ONLY="score advice"`. Each figure stands beside its baseline from this run."""

import os
import sys
import tempfile

import club.cli  # noqa: F401 - it sets NumPy up as the command does
from tests.benchmarks import advice, books, luck, phones, scale, scoring, screen, stalls

SUITES = {
    "score": scoring.run,
    "advice": advice.run,
    "luck": luck.run,
    "screen": screen.run,
    "phones": phones.run,
    "scale": scale.run,
    "books": books.run,
    "stalls": stalls.run,
}

if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    print(f"{'work':46}{'club':>12}{'baseline':>12}{'ratio':>8}{'target':>8}")
    for name in sys.argv[1:] or SUITES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= {"CLUB_HOME": folder, "CLUB_DB": f"{folder}/club.db", "WAKEPY_FAKE_SUCCESS": "1"}
            SUITES[name]()
