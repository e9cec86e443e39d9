from itertools import combinations_with_replacement

import treys

from engine.cards import RANK_LETTERS, RANKS
from engine.notation.hands import parse_hand
from engine.ranking import Order, read_row, strength
from engine.wording.hands import why_stronger


def test_all_five_card_classes_are_in_the_order_of_treys():
    evaluator, classes = treys.Evaluator(), []
    for ranks in combinations_with_replacement(RANKS, 5):
        spellings = ["shdcs"] * (len(set(ranks)) > 1) + ["sssss"] * (len(set(ranks)) == 5)
        for suits in spellings:
            cards = [treys.Card.new(RANK_LETTERS[rank] + suit) for rank, suit in zip(ranks, suits, strict=True)]
            classes.append((strength(ranks, suits == "sssss", Order("lowest")), evaluator.evaluate(cards, [])))
    assert len({mine for mine, _ in classes}) == 7462
    assert [theirs for _, theirs in sorted(classes, reverse=True)] == list(range(1, 7463))


def back(text):
    return read_row(parse_hand(f"234 23457 {text}").rows[2], Order("second"))


def test_rows_that_need_two_packs_or_jokers():
    rows = ["AAAA*", "22222", "AKQJ*f", "A234*f", "KQJT9f", "AAAAK", "KKK22f", "AK53*f", "AKQJ9f", "AKQJT"]
    assert sorted(rows, key=back, reverse=True) == rows


def test_the_deciding_card_is_named():
    assert why_stronger(back("9944K"), back("9944Q")) == "both two pair; kicker K beats Q"
    assert why_stronger(back("99552"), back("9944Q")) == "both two pair; 5s beat 4s"
    assert why_stronger(back("A2345"), back("9TJQK")) == "both straight; A–5 beats 9–K"
    assert why_stronger(back("AK952f"), back("AK872f")) == "both flush; 3rd card 9 beats 8"
