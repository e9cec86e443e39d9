"""Checks a deal whose hands are all in, and finds its errors, its next question, or its result."""

from collections.abc import Mapping
from dataclasses import replace

from club.domain.sessions.banking import without_banking
from club.domain.sessions.questions import questions
from club.evening.table import pick_questions
from club.evening.table.blind_check import blind_problems
from club.evening.table.culprit import likeliest_culprit
from club.evening.table.deal_in_hand import Asking, DealInHand, Entering, Picking, Ready, typed_rows
from club.evening.table.pick_questions import About, PickAnswers
from engine import Problem, Result
from engine.cards import Hand, Play
from engine.scoring.card_checks import card_problems
from engine.scoring.mark_checks import mark_problems, missing_marks
from engine.scoring.scorer import are_compared, read_plays, score_plays
from engine.wording.messages import msg

_NO_ANSWERS = PickAnswers()


def checked(deal: DealInHand, answers: PickAnswers = _NO_ANSWERS) -> DealInHand:
    """Returns the deal at its next stage: `Entering` with problems, `Asking`, `Picking` or `Ready`.

    Hidden hands turn over once it is ready, unless someone escapes. PickAnswers last only while no hand changes.
    """
    hands, rules = deal.to_score, deal.rules
    plays, problems = read_plays(hands, rules)
    if problems:
        return _refused(deal, plays, problems)
    if rules.banker.enabled:
        banking = deal.banking_in_force
        plays = pick_questions.with_table_marks(plays, {name: banking.marks_for(name) for name in plays})
    result = score_plays(plays, rules)
    answered = deal.confirmed | set(deal.phones.hands.items())  # a phone is asked before it sends
    if asked := tuple(q for q in questions(result, rules) if (q.player, hands[q.player]) not in answered):
        return replace(deal, stage=Asking(result, asked))
    if rules.reads_marks and are_compared(plays):
        return _with_marks(deal, plays, answers)
    if deal.has_escape:
        return replace(deal, stage=Ready(result))
    return _shown(
        deal, score_plays(pick_questions.answered(plays, answers), rules) if answers.claims else result, answers
    )


def _shown(deal: DealInHand, result: Result, answers: PickAnswers) -> DealInHand:
    """Turns the hands over, and asks if a typed special would pay more played plain. A phone's player has chosen."""
    if pick := pick_questions.plain_or_special(result, deal.rules, {*answers.claims, *deal.senders}):
        return replace(face_up(deal), stage=Picking((pick,), answers))
    return replace(face_up(deal), stage=Ready(result))


def _with_marks(deal: DealInHand, plays: Mapping[str, Play], answers: PickAnswers) -> DealInHand:
    """Asks for a missing banker, horse or suit. With nothing missing, the result is the one that `score` gives."""
    rules, phones = deal.rules, deal.phones
    if not deal.hidden:
        plays = pick_questions.answered(plays, pick_questions.evident_horse(plays, rules))
    from_phones = PickAnswers(suits={(name, row): suit for name, row, suit in phones.suits})
    plays = pick_questions.answered(pick_questions.answered(plays, answers), from_phones)
    if problems := list(mark_problems(plays, rules)):
        return _asked_again(deal) if answers != _NO_ANSWERS or phones.suits else _refused(deal, plays, problems)
    picks = pick_questions.picks(plays, rules, answers, deal.hidden)
    about = picks[0].about if picks else None
    if about in (None, About.SUIT) and (problems := list(missing_marks(plays, rules))):
        return _refused(deal, plays, problems)
    if about is About.SUIT and deal.hidden:  # to be asked tells of another hand, so none may change after it
        deal = replace(deal, phones=replace(phones, locked=True))
    if picks:
        return replace(deal, stage=Picking(tuple(picks), answers))
    return _shown(deal, score_plays(plays, rules), replace(answers, suits={**answers.suits, **from_phones.suits}))


def _asked_again(deal: DealInHand) -> DealInHand:
    again = checked(replace(deal, phones=replace(deal.phones, suits=())))
    if not isinstance(again.stage, Picking):
        return again
    why = msg("Those answers name a card more often than the deck has it; look again")
    return replace(again, stage=replace(again.stage, again=why))


def _refused(deal: DealInHand, plays: Mapping[str, Play], problems: list[Problem]) -> DealInHand:
    if not deal.hidden:
        return replace(deal, stage=Entering(_at_the_culprit(problems, deal)))
    # Typed hands that no deck could hold would count the hidden ones' ranks for the scorer, at no risk.
    typed = {name: play for name, play in plays.items() if isinstance(play, Hand) and name not in deal.hidden}
    told = tuple(card_problems(typed, deal.rules)) or blind_problems(plays, deal.hidden, deal.rules)
    return replace(deal, stage=Entering(told))


def _at_the_culprit(problems: list[Problem], deal: DealInHand) -> tuple[Problem, ...]:
    """Puts a miscount at the likeliest seat. The engine gives it to the rank's last holder, who is seldom at fault."""
    culprit = likeliest_culprit({name: typed_rows(text) for name, text in deal.hands.items()}, deal.rules)
    if culprit and len(problems) == 1:
        return (problems[0]._replace(player=culprit),)
    return tuple(sorted(problems, key=lambda problem: problem.player != culprit))


def face_up(deal: DealInHand) -> DealInHand:
    """Turns the hidden hands over, and notes what everyone has now seen."""
    hands = {**deal.hands, **deal.hidden}
    seen, banking = hands, deal.banking_in_force
    if deal.rules.banker.enabled and banking.banker in hands:
        seen = {name: banking.marks_for(name).after(without_banking(text)) for name, text in hands.items()}
    return replace(deal, hands=hands, phones=deal.phones.turned_over(seen), typing="")
