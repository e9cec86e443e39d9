"""Checks what a phone sends for the deal in hand, and gives the deal that follows."""

from dataclasses import replace

from club.domain.sessions.questions import Question, question_about
from club.evening.table.changes import resumed
from club.evening.table.checks import checked
from club.evening.table.deal_in_hand import DealInHand, Entering, Picking
from club.evening.table.pick_questions import Pick
from engine import DealError, Problem, Refusal, Rules
from engine.cards import SUITS, Card, Hand, Water, Word, marks_of
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.scoring.card_checks import card_problems
from engine.scoring.horse import may_hold_horse, shows_horse
from engine.scoring.mark_checks import mark_problems, word_problems
from engine.wording.hands import card_name
from engine.wording.messages import msg


class TooLate(Refusal):
    """The table has moved on since the phone last heard."""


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
    except HandError as error:
        raise DealError([Problem(error.message, player, error.column)]) from None
    if isinstance(play, Water) or play is Word.STAYED:
        raise DealError([Problem(msg("send 13 cards, foul or escape; only the scorer types water"), player)])
    if marks_of(play).bank or marks_of(play).bet:
        raise DealError([Problem(msg("the banker and the bets are set on the laptop; send only the hand"), player)])
    if isinstance(play, Hand) and (problems := card_problems({player: play}, rules)):
        raise DealError(problems)
    if problems := [*word_problems({player: play}, rules), *mark_problems({player: play}, rules)]:
        raise DealError(problems)
    question = question_about(player, play, rules) if isinstance(play, Hand) else None
    horse = rules.horse_card if may_hold_horse(play, rules) and not shows_horse(play, rules) else None
    if (question or horse) and not confirmed:
        raise Unanswered(question, horse)
    return str(play)


def with_hand(deal: DealInHand, player: str, hand: str | None, revision: int | None) -> DealInHand:
    """Returns the deal with this hand face down in the seat, in place of anything typed there. None takes it back."""
    phones = deal.phones
    if phones.shown:
        raise TooLate(msg("this deal has been shown, so only the scorer can change it"))
    if player not in deal.seats:
        raise TooLate(msg("{name} is sitting this deal out", name=player))
    last = phones.revisions.get(player, 0)
    if revision is not None and revision <= last:
        if revision == last and phones.hands.get(player) == hand:
            return deal
        raise TooLate(msg("this hand has changed since; check it, and send it again"))
    if phones.locked and deal.is_in(player):
        if phones.hands.get(player) == hand:
            return deal
        raise TooLate(msg("the hands are locked while a tie is settled; only the scorer can change one"))
    phones = replace(phones, revisions={**phones.revisions, player: last if revision is None else revision})
    if hand is not None:
        phones = replace(phones, hands={**phones.hands, player: hand})
    elif player in phones.hands:
        phones = phones.without(player)
    else:
        return replace(deal, phones=phones)
    phones = replace(phones, discarded=tuple(name for name in phones.discarded if name != player))
    others_problems = tuple(problem for problem in deal.problems if problem.player not in ("", player))
    return resumed(replace(deal, hands={**deal.hands, player: ""}, phones=phones, stage=Entering(others_problems)))


def picks_for(deal: DealInHand, player: str) -> list[Pick]:
    """Returns the questions about suits that only that player's phone can answer."""
    picks = deal.stage.picks if isinstance(deal.stage, Picking) and player in deal.hidden else ()
    return [pick for pick in picks if pick.player == player]


def with_suit(deal: DealInHand, player: str, row: int, suit: str) -> DealInHand:
    """Returns the deal with the suit of a tied row's top card. Refuses one that is not being asked for."""
    if suit not in tuple(SUITS):
        raise DealError([Problem(msg("a suit is s, h, d or c"), player)])
    if (player, row, suit) in deal.phones.suits:
        return deal
    if not isinstance(deal.stage, Picking) or row not in [pick.row for pick in picks_for(deal, player)]:
        raise TooLate(msg("that suit is not being asked for now"))
    phones = replace(deal.phones, suits=(*deal.phones.suits, (player, row, suit)))
    return checked(replace(deal, phones=phones), deal.stage.answers)


def leavers(deal: DealInHand) -> list[str]:
    """Returns the players whose phones say that they escape."""
    return [name for name, hand in deal.hidden.items() if hand == Word.ESCAPE]


def without_escapes(deal: DealInHand) -> DealInHand:
    """Returns the deal with every phone's escape thrown away."""
    phones = deal.phones
    for leaver in leavers(deal):
        phones = phones.discarding(leaver)
    return resumed(replace(deal, phones=phones, stage=Entering()))
