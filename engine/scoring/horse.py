"""Who holds the horse card, and who might."""

from collections.abc import Mapping

from engine.cards import Card, Hand, Play, Row, Word, marks_of, word_of
from engine.rules.rule_set import Rules


def holders(plays: Mapping[str, Play], rules: Rules) -> list[str]:
    """Returns the players who show the horse. Nobody does while the rule is off."""
    return [name for name, play in plays.items() if shows_horse(play, rules)]


def shows_horse(play: Play, rules: Rules) -> bool:
    """Whether the play has the horse card itself, or the word `horse`."""
    card = rules.horse_card
    return card is not None and (marks_of(play).horse or (isinstance(play, Hand) and card in play.cards))


def may_hold_horse(play: Play, rules: Rules) -> bool:
    """Whether the play has a card that could be the horse. Cards that nobody typed could be any."""
    if (card := rules.horse_card) is None:
        return False
    if isinstance(play, Hand):
        return any(_may_have(row, card, bool(rules.rows.suit_order)) for row in play.rows)
    return word_of(play) in (Word.FOUL, Word.SURRENDER)


def _may_have(row: Row, card: Card, tops_count: bool) -> bool:
    if card in row.cards:
        return True
    if Card(card.rank) not in row.cards:
        return False
    suits = {suit for _, suit in row.cards}  # an f row may have some typed
    is_lone_top = card.rank == row.top_rank and row.ranks.count(card.rank) == 1
    if tops_count and (row.marked or is_lone_top):
        suits.add(row.top)
    return suits <= {"", card.suit}
