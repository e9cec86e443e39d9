"""Checks hands from a phone. What it says speaks of rows, cards and the Flush switch, and not of the notation."""

from collections import Counter
from collections.abc import Mapping

from club.domain.sessions.questions import Question, may_hide_middle_flush, question_about
from club.evening.table.blind_check import blind_problems
from engine import DealError, Problem, Refusal, Rules
from engine.cards import JOKER, Card, Claim, Hand, Row, Water, Word, marks_of
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.scoring.card_checks import card_problems, place_flushes
from engine.scoring.horse import may_hold_horse, shows_horse
from engine.scoring.mark_checks import mark_problems, word_problems
from engine.scoring.scorer import read_hand
from engine.wording.hands import card_name, card_sign, rank_sign, row_title
from engine.wording.messages import joined, msg


class BadCards(DealError):
    """No deck has these cards. `rows` are where to look."""

    def __init__(self, player: str, text: str, rows: list[int]) -> None:
        super().__init__([Problem(text, player)])
        self.rows = rows


class Unanswered(Refusal):
    """A hand was sent that needs its player's word first: about a forgotten flush, the horse, or both."""

    def __init__(self, question: Question | None, horse: Card | None) -> None:
        self.question, self.horse = question, horse
        self.texts = [question.text] if question else []
        if horse:
            self.texts.append(
                msg("this hand may hold {card}; add the word horse, or confirm that it does not", card=card_name(horse))
            )
        super().__init__(self.texts[0])


def checked_hand(player: str, text: str, rules: Rules, confirmed: bool) -> str:
    """Checks a phone's hand, and returns it as it prints. It is checked alone, so no answer betrays another seat."""
    try:
        play = parse_hand(text)
    except HandError as error:  # the page writes no such hand, so this is for a program
        raise DealError([Problem(error.message, player, error.column)]) from None
    if isinstance(play, Water) or play is Word.STAYED:
        raise DealError([Problem(msg("send 13 cards, foul or escape; only the scorer types water"), player)])
    if marks_of(play).bank or marks_of(play).bet:
        raise DealError([Problem(msg("the banker and the bets are set on the laptop; send only the hand"), player)])
    if isinstance(play, Hand) and card_problems({player: play}, rules):
        raise BadCards(player, *_why_impossible(play, rules))
    if problems := [*word_problems({player: play}, rules), *mark_problems({player: play}, rules)]:
        raise DealError(problems)
    question = _question(player, play, rules) if isinstance(play, Hand) else None
    horse = rules.horse_card if may_hold_horse(play, rules) and not shows_horse(play, rules) else None
    if (question or horse) and not confirmed:
        raise Unanswered(question, horse)
    return str(play)


def checked_together(hands: Mapping[str, str], rules: Rules, confirmed: bool) -> dict[str, str]:
    """Checks the hands of one picture, each alone and then against the deck, and returns them as they print."""
    printed = {player: checked_hand(player, text, rules, confirmed=True) for player, text in hands.items()}
    plays = {player: parse_hand(text) for player, text in printed.items()}
    if Word.ESCAPE in plays.values():
        raise DealError([Problem(msg("an escape shows no hand; book it, or clear that seat"))])
    laid = {player: play for player, play in plays.items() if isinstance(play, Hand)}
    if card_problems(laid, rules):
        raise DealError(blind_problems(plays, plays, rules))
    asked = [question for player, hand in laid.items() if (question := _question(player, hand, rules))]
    if asked and not confirmed:
        told = joined((msg("{player}: {problem}", player=one.player, problem=one.text) for one in asked), " ")
        raise Unanswered(asked[0]._replace(text=told), None)
    return printed


def remark_on(hand: Hand, rules: Rules) -> str:
    """Returns what is worth a glance at a whole hand's middle, but not worth a question; or nothing."""
    if may_hide_middle_flush(hand, read_hand(hand, rules), rules):
        return msg("The middle reads as high card. If it is of one suit, turn its Flush on.")
    return ""


def _question(player: str, hand: Hand, rules: Rules) -> Question | None:
    question, reading = question_about(player, hand, rules), read_hand(hand, rules)
    if question and question.row == 2 and hand.claim is Claim.DECLARED and not reading.special:
        if reading.foul:
            return question._replace(
                text=msg("a special is declared, but these cards make none. Play them as laid, a foul?")
            )
        return question._replace(text=msg("a special is declared, but these cards make none. Play them as laid?"))
    return question


def _why_impossible(hand: Hand, rules: Rules) -> tuple[str, list[int]]:
    """Returns the first reason why the deck cannot have supplied a hand, and the rows that it concerns."""
    rows: list[tuple[int, Row]] = list(enumerate(hand.rows))
    for card, count in Counter(hand.cards).items():
        if (card.suit or card == JOKER) and count > rules.deck.get(card, 0):
            told = _too_often(card_sign(card), count, rules.deck.get(card, 0))
            return told, [at for at, row in rows if card in row.cards]
    for rank, count in Counter(card.rank for card in hand.cards).items():
        if rank and count > rules.of_each_rank:
            return _too_often(rank_sign(rank), count, rules.of_each_rank), [at for at, row in rows if rank in row.ranks]
    for at, row in rows:
        if row.marked and place_flushes([row], rules.deck) is None:
            return msg(
                "the {row} repeats a rank, so it is no flush; check its cards, or turn Flush off", row=row_title(at)
            ), [at]
    told = msg("these flushes need a card that the hand has already; check the cards, and each Flush")
    return told, [at for at, row in rows if row.marked]


def _too_often(card: str, count: int, held: int) -> str:
    return msg(
        "{card} is here {count} times, and the deck has {held}; tap the one that is wrong",
        card=card,
        count=count,
        held=held,
    )
