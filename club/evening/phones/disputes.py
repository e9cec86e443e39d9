"""What a phone may say of a booked deal: that it is wrong, and which hand its player meant."""

from dataclasses import replace

from club.domain.players.names import clean_text
from club.domain.sessions.changed_hands import is_same_hand
from club.domain.sessions.corrections import remark
from club.domain.sessions.entries import Deal, Disputed
from club.evening.phones.seats import Seats
from club.evening.phones.sent_hands import TooLate
from club.ledger.sessions import sessions
from engine import DealError, Problem, Refusal
from engine.cards import Word
from engine.errors import HandError
from engine.notation.hands import is_hand, parse_hand
from engine.scoring.horse import shows_horse
from engine.wording.messages import msg

_MEANT = "meant "  # histories hold this English, before a hand that the scorer can paste into an amendment
_MOST = 3  # disputes of one deal by one player, so that a phone cannot fill the history


def dispute(seats: Seats, phone: str, name: str, number: int, text: str, hand: str = "") -> None:
    """Flags a booked deal, with a player's words or the `hand` that they meant. A repeat changes nothing."""
    try:
        text = _MEANT + str(parse_hand(hand)) if hand and is_hand(hand) else clean_text(text, msg("the note")) or "?"
    except Refusal as refusal:
        raise DealError([Problem(refusal.message)]) from None
    entry = replace(remark(Disputed, number, text), by=seats.speaker(phone, name))
    table = seats.table
    booked = sessions.booked_deal(table.ledger, table.session, number)
    if entry in (replace(made, at="") for made in booked.open_disputes):
        return
    own = [made for made in booked.history if isinstance(made.change, Disputed) and made.by == entry.by]
    if len(own) >= _MOST or text in (made.reason for made in own):  # a late copy must not open it again
        raise TooLate(msg("deal {n} has been flagged already; tell the scorer", n=number))
    sessions.add(table.ledger, table.session, [entry])
    table.refresh()


def meant_in(reason: str) -> str | None:
    """Returns the hand that a dispute says was meant, if that is what it says."""
    hand = reason.removeprefix(_MEANT)
    return hand if hand != reason and is_hand(hand) else None


def is_as_meant(deal: Deal, player: str, hand: str, has_horse: bool | None) -> bool:
    """Whether a deal counts the hand that a player's phone shows. After another's escape, no hand counts at all."""
    booked, rules = deal.lines.get(player), deal.terms.rules
    if booked is None or booked == Word.STAYED:
        return booked is not None and hand != Word.ESCAPE
    try:
        return is_same_hand(hand, booked, rules) and has_horse in (None, shows_horse(parse_hand(booked), rules))
    except HandError:  # an earlier release booked it
        return False
