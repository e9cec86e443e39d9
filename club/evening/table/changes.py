"""Each change that the scorer can make to the deal in hand. A function returns the deal that follows, or refuses."""

from collections.abc import Mapping
from dataclasses import replace

from club.domain.sessions.banking import Banking, without_banking
from club.evening.table import pictured
from club.evening.table.checks import checked, face_up
from club.evening.table.deal_in_hand import DealInHand, Entering, Picking, ranks_to_come, typed_rows
from club.evening.table.pick_questions import About
from engine import Problem, Refusal, Rules
from engine.cards import HAND_SIZE, RANK_LETTERS, ROW_SIZES, Word
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.notation.vocabulary import as_meant
from engine.scoring.card_checks import whole_deck_dealt
from engine.scoring.mark_checks import word_problems
from engine.wording.messages import joined, msg


def written(deal: DealInHand, player: str, text: str) -> DealInHand:
    """Sets a seat's text. Its error stays while the hand is being mended, and goes when the hand is cleared."""
    problems = tuple(p for p in deal.problems if (p.player or deal.hidden) and (text or p.player != player))
    return replace(deal, hands={**deal.hands, player: text}, stage=Entering(problems), typing=player)


def submitted(deal: DealInHand, hands: Mapping[str, str]) -> DealInHand:
    """Enters these seats' hands, in place of what phones sent. With the last, the deal is checked and scored."""
    deal = replace(deal, hands={**deal.hands, **hands}, typing="")
    problems, phones = [], deal.phones
    for player, text in hands.items():
        try:
            play = parse_hand(text)
        except HandError as error:
            problems.append(Problem(error.message, player, error.column))
            continue
        if refused := [] if deal.has_escape else list(word_problems({player: play}, deal.rules)):
            problems += refused
        elif play is not Word.STAYED:
            phones = phones.discarding(player)
    deal = replace(deal, stage=Entering(tuple(problems)), phones=phones)
    return deal if problems or deal.waiting else checked(deal)


def resumed(deal: DealInHand) -> DealInHand:
    """Checks the deal if its last hands came from phones, which have no Enter to press."""
    return checked(deal) if deal.hidden and not (deal.waiting or deal.is_being_typed) else deal


def shown(deal: DealInHand) -> DealInHand:
    """Turns hidden hands over although a check has failed, so that the table can look for the slip together."""
    if not deal.hidden:
        raise Refusal(msg("no hand is hidden"))
    if deal.has_escape:
        raise Refusal(msg("an escape shows no hand; book it, or clear that seat"))
    if deal.waiting:
        raise Refusal(msg("hands stay hidden until all are in; still to come: {names}", names=joined(deal.waiting)))
    return checked(face_up(deal))


def discarded(deal: DealInHand, player: str) -> DealInHand:
    """Throws that seat's hidden hand away unseen."""
    if player not in deal.face_down:
        return deal
    problems = tuple(problem for problem in deal.problems if problem.player)
    return replace(deal, phones=deal.phones.discarding(player), stage=Entering(problems))


def confirmed(deal: DealInHand, player: str) -> DealInHand:
    """Lets that player's hand stand as it was typed, although it raised a question."""
    return checked(replace(deal, confirmed=deal.confirmed | {(player, deal.hands[player])}))


def picked(deal: DealInHand, value: str, number: int) -> DealInHand:
    """Answers the laptop's pick, in the deal of that number."""
    assert isinstance(deal.stage, Picking)
    pick = deal.stage.picks[0]
    if pick.about is About.BANKER:
        return checked(replace(deal, banking=deal.banking.with_banker(value, number)))
    return checked(deal, deal.stage.answers.adding(pick, value))


def banked(deal: DealInHand, banking: Banking) -> DealInHand:
    """Sets the banker and the bets, and removes any that were typed in the seats."""
    hands = {name: without_banking(text) for name, text in deal.hands.items()}
    confirmed = frozenset((name, without_banking(text)) for name, text in deal.confirmed)
    return reseated(replace(deal, hands=hands, confirmed=confirmed, banking=banking), deal.seats, deal.rules)


def reopened(deal: DealInHand) -> DealInHand:
    return replace(deal, stage=Entering(deal.problems))


def swapped(deal: DealInHand, one: str, other: str) -> DealInHand:
    if deal.pictured and (one in deal.pictured.hands or other in deal.pictured.hands):
        return pictured.renamed(deal, [{one: other, other: one}.get(name, name) for name in deal.pictured.circle])
    if one in deal.face_down or other in deal.face_down:
        raise Refusal(msg("a hand from a phone stays in its own seat"))
    return replace(deal, hands={**deal.hands, one: deal.hands[other], other: deal.hands[one]}, stage=Entering())


def successors(old: tuple[str, ...], new: tuple[str, ...]) -> dict[str, str]:
    """Maps each player who is gone to the newcomer who has their chair."""
    chairs = zip(old, new, strict=True) if len(old) == len(new) else ()
    return {gone: came for gone, came in chairs if came not in old and gone not in new}


def reseated(deal: DealInHand, seats: tuple[str, ...], rules: Rules) -> DealInHand:
    """Fits the deal to other seats or rules.

    Typed hands stay with their players, or else with their chairs. Hidden ones stay only with their players.
    """
    heirs, phones = successors(deal.seats, seats), deal.phones
    hands = {heirs.get(name, name): text for name, text in deal.hands.items()}
    for gone in sorted(set(deal.face_down) - set(seats)):
        phones = phones.discarding(gone)
    if phones.pictured and set(phones.pictured.circle) != set(seats):
        phones = replace(phones, pictured=None)
    moved = replace(
        deal, hands={name: hands.get(name, "") for name in seats}, rules=rules, stage=Entering(), phones=phones
    )
    return resumed(moved) if isinstance(deal.stage, Entering) or moved.waiting else checked(moved)


def last_row_filled(deal: DealInHand, player: str) -> DealInHand:
    """Completes the last hand with the ranks that are left. Refuses more than a row, whose laying is not known."""
    left, text = ranks_to_come(deal), as_meant(deal.hands[player]).rstrip()
    ranks = "".join(RANK_LETTERS[rank] * count for rank, count in left.items())
    sizes = [len(row.cards) for row in typed_rows(text)]
    if not whole_deck_dealt(len(deal.seats), deal.rules) or not ranks or sum(sizes) + len(ranks) != HAND_SIZE:
        raise Refusal(msg("only the last hand of a whole deck can be filled; type the other hands first"))
    short = [size for size, places in zip(sizes, ROW_SIZES, strict=True) if size != places]
    if len(short) > 1:
        raise Refusal(msg("only the last row can be filled; type the front and the middle as they were laid"))
    if short == [0] and (" " in text or "/" in text):  # its rows are parted, so the last one is too
        text = text.rstrip(" /") + (" / " if "/" in text else " ")
    return replace(written(deal, player, text + ranks), filled=True)
