"""A word that the rules do not allow is refused at its own Enter."""

import pytest

from engine import preset
from tests.evening.scorer import Scorer
from tests.tui.driving import Paste


@pytest.mark.parametrize("word", ["surrender", "投降"])
def test_it_stays_in_its_seat_with_the_cause(ledger, word):
    table = Scorer(ledger, ["Ann", "Ben", "Cho"], False, preset("sam-kong"))(f"{word}\nKQ5")
    (problem,) = table.table.deal.problems
    assert "these rules have no surrender" in problem.message
    assert (table.keyboard.player, table.texts) == ("Ann", ["surrender", "", ""])


def test_it_does_not_matter_beside_an_escape(ledger):
    table = Scorer(ledger, ["Ann", "Ben", "Cho"], False)(Paste("Ann: surrender\nBen: escape\n"))
    assert len(table("\n").booked) == 1
