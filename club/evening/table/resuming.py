"""Finds in a draft the deals with which a table carries on."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from club.domain.sessions.entries import Booked, Deal
from club.domain.sessions.lost_deals import has_its_cards
from club.domain.sessions.session import BookedDeal
from club.evening.table.deal_in_hand import DealInHand
from club.evening.table.drafts import Draft, DraftDeal
from engine.cards import Play, bare
from engine.errors import HandError
from engine.notation.hands import parse_hand


def still_waiting(in_hand: DraftDeal, later: Sequence[DraftDeal], lost: Deal, is_undone: bool) -> list[DraftDeal]:
    """Returns the deal in hand and those set aside, less the one that stands for the undone deal being brought back."""
    typed = [tuple(draft.hands.values()) for draft in (in_hand, *later)]
    at = next((at for at, hands in enumerate(typed) if hands == lost.hands or has_its_cards(hands, lost)), None)
    if at is None and is_undone and not any(typed[0]):  # it was thrown in, and its place is still empty
        at = 0
    return [draft for place, draft in enumerate((in_hand, *later)) if place != at]


def carried_on(saved: Draft, in_hand: int, recent: Sequence[BookedDeal]) -> DraftDeal:
    """Returns the draft of the deal in hand. It is blank if a crash came between booking a deal and clearing it."""
    number = max((number for number in saved.deals if number <= in_hand), default=0)
    draft = saved.deals.get(number, DraftDeal({}))
    for booked in (booked for booked in recent if booked.number == number):
        if booked.pictures or any(isinstance(entry.change, Booked) and entry.change.phones for entry in booked.history):
            return DraftDeal({})  # the last phone's hand is booked without ever being in a draft
        with suppress(HandError):
            if booked.deal and _bare(DealInHand(draft.hands, booked.terms.rules).to_score) == _bare(booked.deal.lines):
                return DraftDeal({})
    return draft if number == in_hand else replace(draft, phones=draft.phones.cleared(""))  # a phone names its deal


def _bare(lines: Mapping[str, str]) -> dict[str, Play]:
    """The plays without marks, since a booked deal has the table's marks and answers, which its draft did not."""
    return {name: bare(parse_hand(text)) for name, text in lines.items()}
