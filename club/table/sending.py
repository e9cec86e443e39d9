"""What a phone may do to the deal in hand. Each function gives the deal that follows, or refuses."""

from dataclasses import replace

from club.domain.sessions.questions import Question, question_about
from club.table.deal_in_hand import DealInHand, Entering, resumed
from engine import DealError, Problem, Refusal, Rules
from engine.cards import Hand, Water, Word
from engine.errors import HandError
from engine.messages import msg
from engine.notation import parse_hand
from engine.verify import card_problems


class TooLate(Refusal):
    """The table has moved on since the phone last heard."""


class Unanswered(Refusal):
    def __init__(self, question: Question) -> None:
        super().__init__(question.text)
        self.question = question


def sound_alone(player: str, text: str, rules: Rules, confirmed: bool) -> str:
    """The hand as it prints. It is checked by itself, so that no answer depends on another seat's cards."""
    try:
        play = parse_hand(text)
    except HandError as error:
        raise DealError([Problem(error.message, player, error.column)]) from None
    if isinstance(play, Water) or play is Word.STAYED:
        raise DealError([Problem(msg("send 13 cards, foul or escape; only the scorer types water"), player)])
    if isinstance(play, Hand):
        if problems := card_problems({player: play}, rules):
            raise DealError(problems)
        if not confirmed and (question := question_about(player, play, rules)):
            raise Unanswered(question)
    return str(play)


def sent(deal: DealInHand, player: str, hand: str | None, revision: int | None) -> DealInHand:
    """The seat's hand, face down, in place of anything typed there. None takes it back."""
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
    phones = replace(phones, revisions={**phones.revisions, player: last if revision is None else revision})
    if hand is None and player not in phones.hands:
        return replace(deal, phones=phones)
    phones = phones.without(player) if hand is None else replace(phones, hands={**phones.hands, player: hand})
    return resumed(
        replace(
            deal,
            hands={**deal.hands, player: ""},
            phones=replace(phones, discarded=tuple(name for name in phones.discarded if name != player)),
            stage=Entering(tuple(problem for problem in deal.problems if problem.player not in ("", player))),
        )
    )


def leavers(deal: DealInHand) -> list[str]:
    """Those whose phones say that they escape."""
    return [name for name, hand in deal.hidden.items() if hand == Word.ESCAPE]


def escape_denied(deal: DealInHand) -> DealInHand:
    phones = deal.phones
    for leaver in leavers(deal):
        phones = phones.without(leaver)
    return resumed(replace(deal, phones=phones, stage=Entering()))
