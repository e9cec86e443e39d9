"""Each change that a phone can make to the deal in hand. A function returns the deal that follows, or refuses."""

from collections.abc import Sequence
from dataclasses import replace

from club.domain.sessions.from_phones import FromPhones
from club.evening.phones.secrets import seal, unseal
from club.evening.table.changes import resumed
from club.evening.table.checks import checked
from club.evening.table.deal_in_hand import DealInHand, Entering, Picking
from club.evening.table.pick_questions import Pick
from engine import DealError, Problem, Refusal
from engine.cards import SUITS, Word
from engine.wording.messages import msg


class TooLate(Refusal):
    """The table has moved on since the phone last heard."""


class OtherDeal(TooLate):
    """A request is for another deal than the one in hand, whose number is `deal`."""

    def __init__(self, deal: int) -> None:
        super().__init__(msg("that is not the deal in hand; the table is on deal {n}", n=deal))
        self.deal = deal


def with_hand(deal: DealInHand, player: str, phone: str, hand: str | None, revision: int | None) -> DealInHand:
    """Returns the deal with this hand face down in the seat, in place of anything typed there. None takes it back."""
    phones = deal.phones
    if phones.shown:
        raise TooLate(msg("this deal has been shown, so only the scorer can change it"))
    if player not in deal.seats:
        raise TooLate(msg("{name} is sitting this deal out", name=player))
    last, sent = phones.revisions.get(player, 0), sent_by(phones, player, phone) or phones.hands.get(player)
    if revision is not None and revision <= last:
        if revision == last and sent == hand:
            return with_opened(deal, [player], phone)
        raise TooLate(msg("this hand has changed since; check it, and send it again"))
    if phones.locked and (deal.is_in(player) or player in phones.asleep):
        if sent == hand:
            return with_opened(deal, [player], phone)
        raise TooLate(msg("the hands are locked while a tie is settled; only the scorer can change one"))
    phones = replace(phones, revisions={**phones.revisions, player: last if revision is None else revision})
    if hand is not None:
        phones = replace(
            phones, hands={**phones.hands, player: hand}, sealed={**phones.sealed, player: seal(hand, phone)}
        )
    elif player in deal.face_down:
        phones = phones.without(player)
    else:
        return replace(deal, phones=phones)
    phones = replace(phones, discarded=tuple(name for name in phones.discarded if name != player))
    # A failed deck check stays until the next, since the others are still looking for their slip.
    problems = tuple(
        problem for problem in deal.problems if problem.player != player and (problem.player or phones.hands)
    )
    return resumed(replace(deal, hands={**deal.hands, player: ""}, phones=phones, stage=Entering(problems)))


def sent_by(phones: FromPhones, player: str, phone: str) -> str | None:
    """Returns the hand in a seat if this very phone sent it. One that has since taken the seat is told nothing."""
    return unseal(phones.sealed[player], phone) if player in phones.sealed else None


def opened(phones: FromPhones, players: Sequence[str], phone: str) -> FromPhones:
    """Decrypts those players' hands, which a restart left sealed. One that this phone cannot open never will be."""
    for player in (name for name in phones.asleep if name in players):
        hand = sent_by(phones, player, phone)
        phones = replace(phones, hands={**phones.hands, player: hand}) if hand else phones.discarding(player)
    return phones


def with_opened(deal: DealInHand, players: Sequence[str], phone: str) -> DealInHand:
    """Returns the deal with those players' sealed hands counting again."""
    phones = opened(deal.phones, players, phone)
    return deal if phones == deal.phones else resumed(replace(deal, phones=phones))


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


def escapers(deal: DealInHand) -> list[str]:
    """Returns the players whose phones say that they escape."""
    return [name for name, hand in deal.hidden.items() if hand == Word.ESCAPE]


def without_escapes(deal: DealInHand) -> DealInHand:
    """Returns the deal with every phone's escape thrown away."""
    phones = deal.phones
    for escaper in escapers(deal):
        phones = phones.discarding(escaper)
    return resumed(replace(deal, phones=phones, stage=Entering()))
