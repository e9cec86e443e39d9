"""Why hands cannot be one deal, told without saying who holds what."""

from collections import Counter
from collections.abc import Mapping

from club.domain.sessions.questions import still_to_come
from engine import Problem, Rules
from engine.cards import SUIT_SIGNS, Card, Hand
from engine.messages import joined, msg
from engine.notation import parse_hand
from engine.verify import play_problems, whole_deck_dealt
from engine.words import rank_sign


def blind_problems(lines: Mapping[str, str], rules: Rules) -> tuple[Problem, ...]:
    """For a deal that the engine has refused. Its own messages name the holders."""
    plays = {name: parse_hand(text) for name, text in lines.items()}
    hands = [play for play in plays.values() if isinstance(play, Hand)]
    return tuple(play_problems(plays)) or (Problem(_miscount(hands, rules)),)


def _miscount(hands: list[Hand], rules: Rules) -> str:
    left = still_to_come((row for hand in hands for row in hand.rows), rules)
    over = [rank_sign(rank) for rank, count in left.items() if count < 0]
    if over and whole_deck_dealt(len(hands), rules):
        short = joined(rank_sign(rank) for rank, count in left.items() if count > 0)
        return msg("Too many: {over}. Too few: {short}. Each check your own hand.", over=joined(over), short=short)
    cards = Counter(card for hand in hands for card in hand.cards)
    over += [_sign(card) for card, count in cards.items() if count > rules.deck.get(card, count)]
    if over:
        return msg("Too many: {over}. Each check your own hand.", over=joined(sorted(over)))
    return msg("These flushes cannot all come from one deck. Each check your own flushes and suits.")


def _sign(card: Card) -> str:
    return rank_sign(card.rank) + SUIT_SIGNS.get(card.suit, "")
