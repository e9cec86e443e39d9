"""Why hands cannot be one deal, told without saying who holds what."""

from collections import Counter
from collections.abc import Container, Mapping

from club.domain.sessions.questions import still_to_come
from engine import Problem, Rules
from engine.cards import Hand, Play
from engine.scoring.card_checks import card_problems, play_problems, whole_deck_dealt
from engine.scoring.horse import holders
from engine.scoring.mark_checks import mark_problems, word_problems
from engine.wording.hands import card_name, card_sign, rank_sign
from engine.wording.messages import joined, msg


def blind_problems(plays: Mapping[str, Play], hidden: Container[str], rules: Rules) -> tuple[Problem, ...]:
    """Words the problems of a deal that the engine has refused, whose own messages would name the holders."""
    hands = {name: play for name, play in plays.items() if isinstance(play, Hand)}
    typed = {name: play for name, play in plays.items() if name not in hidden}
    if problems := (*play_problems(plays), *word_problems(plays, rules), *mark_problems(typed, rules)):
        return problems
    if card_problems(hands, rules):
        return (Problem(_miscount(list(hands.values()), rules)),)
    return (Problem(_wrong_marks(plays, rules)),)


def _wrong_marks(plays: Mapping[str, Play], rules: Rules) -> str:
    if card := rules.horse_card:
        held = len(holders(plays, rules))
        if held > rules.deck[card]:
            return msg("Too many say that they hold {card}. Each check your own hand.", card=card_name(card))
        if not held and whole_deck_dealt(len(plays), rules):
            return msg("Nobody says that they hold {card}. Each check your own hand.", card=card_name(card))
    return msg("These suits cannot all come from one deck. Each check your own hand.")


def _miscount(hands: list[Hand], rules: Rules) -> str:
    left = still_to_come((row for hand in hands for row in hand.rows), rules)
    over = [rank_sign(rank) for rank, count in left.items() if count < 0]
    if over and whole_deck_dealt(len(hands), rules):
        short = joined(rank_sign(rank) for rank, count in left.items() if count > 0)
        return msg(
            "Entered too often: {over}. Missing: {short}. Each check your own hand.", over=joined(over), short=short
        )
    cards = Counter(card for hand in hands for card in hand.cards)
    over += [card_sign(card) for card, count in cards.items() if count > rules.deck.get(card, count)]
    if over:
        return msg("Entered too often: {over}. Each check your own hand.", over=joined(sorted(over)))
    return msg("These flushes cannot all come from one deck. Each check your own flushes and suits.")
