"""What phones may see of the deal in hand. Nothing here depends on the cards of a hand that is not yet shown."""

from club.evening.table.deal_in_hand import Asking, DealInHand, Picking, Ready
from club.evening.table.pick_questions import About
from engine import Result
from engine.cards import NO_MARKS, Marks
from engine.wording.messages import msg

_WAITING_FOR = {
    About.BANKER: msg("All are in. The scorer is choosing the banker."),
    About.HORSE: msg("All are in. The scorer is asking who holds the horse."),
    About.SUIT: msg("All are in, and suits decide a tie. The hands are locked."),
}


def preview(deal: DealInHand) -> Result | None:
    """Returns the result that waits to be booked, once the hands have been shown."""
    return deal.stage.result if isinstance(deal.stage, Ready) and deal.phones.shown else None


def problems(deal: DealInHand) -> list[str]:
    """Returns the faults that were found in hidden hands. Others are left out, since they name a card's holder."""
    return [problem.message for problem in deal.problems if deal.hidden and not problem.player]


def marks(deal: DealInHand, player: str) -> Marks:
    """Returns a seat's bank or bet. One that is being typed shows only once the seat has had its Enter."""
    if not deal.rules.banker.enabled:
        return NO_MARKS
    entered = {name: text for name, text in deal.hands.items() if name != deal.typing}
    return deal.banking.as_typed(entered, 0).marks_for(player)


def notices(deal: DealInHand) -> list[str]:
    """Returns what everyone is told: which hands were thrown away, and what the deal is waiting for."""
    if deal.phones.shown:
        return [msg("The scorer has this deal, and books it on the laptop.")]
    told: list[str] = []
    if deal.phones.follows_misdeal and deal.is_empty and not deal.phones.revisions:
        told.append(msg("Misdeal: every hand was cleared."))
    for name in deal.phones.discarded:
        told.append(msg("The hand from {name}'s phone was thrown away unseen.", name=name))
    for name in () if deal.pictured else deal.phones.objectors[-1:]:
        told.append(msg("{name} says that the picture is wrong, so it was not booked.", name=name))
    if deal.hidden and deal.is_being_typed and all(map(deal.is_in, deal.seats)):
        told.append(msg("All are in, but the scorer is typing over a hand."))
    if isinstance(deal.stage, Asking):
        told.append(msg("All are in. The scorer is checking a typed hand."))
    if isinstance(deal.stage, Picking):
        told.append(_WAITING_FOR[deal.stage.picks[0].about])
        if deal.stage.again:
            told.append(deal.stage.again)
    return told
