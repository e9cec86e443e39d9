"""A deal from a picture of the table: naming its hands, agreeing to them, and putting them in their seats.

The right cards under the wrong name pass every check, so nobody books them alone. Until they are agreed they stay out
of the seats, where they would turn the hidden hands over.
"""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from club.domain.sessions.changed_hands import is_same_hand
from club.domain.sessions.entries import Booked, Photographed
from club.domain.sessions.from_phones import FromPhones, Pictured
from club.domain.sessions.session import BookedDeal
from club.evening.table.checks import checked
from club.evening.table.deal_in_hand import Asking, DealInHand, Entering, Ready, is_whole
from engine import DealError, Problem, Refusal, Result
from engine.cards import Card, Claim, Hand
from engine.notation.hands import is_hand, parse_hand
from engine.notation.marks import split_marks
from engine.wording.messages import joined, msg


def circle_from(nearest: str, seats: Sequence[str], recent: Sequence[BookedDeal]) -> tuple[str, ...]:
    """Returns the seats clockwise from one player: as the last picture had them, or else in their order.

    Someone who has sat down since then is taken to have the chair of someone who got up.
    """
    bookings = [entry.change for booked in recent for entry in booked.history if isinstance(entry.change, Booked)]
    last = [[one.deal.players[seat] for seat in one.photographed.circle] for one in bookings if one.photographed]
    before = last[-1] if last else []
    newcomers = [name for name in seats if name not in before]
    circle = [name if name in seats else newcomers.pop(0) for name in before if name in seats or newcomers]
    circle += newcomers
    at = circle.index(nearest) if nearest in circle else 0
    return (*circle[at:], *circle[:at])


def new_id() -> str:
    return os.urandom(6).hex()


def need_room(deal: DealInHand) -> None:
    """Refuses a picture for a deal whose hands can no longer change."""
    if deal.phones.shown or deal.phones.locked:
        raise Refusal(msg("this deal has been shown, so only the scorer can change it"))


def need_new(hands: Iterable[str], recent: Sequence[BookedDeal]) -> None:
    """Refuses the cards of a deal that is booked already, as when the last picture is picked from a gallery."""
    seen = _with_suits(hands)
    for booked in recent:
        if booked.deal and len(seen & _with_suits(booked.deal.hands)) > 1:
            told = msg("these are the cards of deal {n}, which is booked; take a new picture", n=booked.number)
            raise DealError([Problem(told)])


def _with_suits(hands: Iterable[str]) -> set[frozenset[Card]]:
    plays = [parse_hand(text) for text in hands if is_hand(text)]
    return {frozenset(play.cards) for play in plays if isinstance(play, Hand) and play.has_all_suits}


def offered(deal: DealInHand, pictured: Pictured) -> DealInHand:
    """Returns the deal with a picture waiting to be agreed, in place of any other, and of its seats' typed hands."""
    need_room(deal)
    deal = withdrawn(deal)
    displaced = {name: text for name, text in deal.hands.items() if text and name in pictured.hands}
    phones = replace(deal.phones, pictured=replace(pictured, displaced=displaced))
    return replace(deal, hands={**deal.hands, **dict.fromkeys(displaced, "")}, phones=phones)


def withdrawn(deal: DealInHand, objector: str = "") -> DealInHand:
    """Returns the deal without its picture, and with the typed hands that it displaced."""
    displaced = deal.pictured.displaced if deal.pictured else {}
    hands = {
        name: text or ("" if name in deal.face_down else displaced.get(name, "")) for name, text in deal.hands.items()
    }
    objectors = tuple(filter(None, dict.fromkeys((*deal.phones.objectors, objector))))
    return replace(deal, hands=hands, stage=Entering(), phones=replace(deal.phones, pictured=None, objectors=objectors))


def changed(deal: DealInHand, **parts: object) -> DealInHand:
    """Returns the deal with some parts of its picture replaced."""
    pictured = replace(_open(deal), **parts)  # type: ignore[arg-type]
    return replace(deal, phones=replace(deal.phones, pictured=pictured))


def renamed(deal: DealInHand, circle: Sequence[str]) -> DealInHand:
    """Gives the picture's hands these names, from the nearest on. Whoever had said yes is asked again."""
    old = _open(deal)
    new = dict(zip(old.circle, circle, strict=True))
    hands, places = ({new[name]: value for name, value in part.items()} for part in (old.hands, old.places))
    typed = {name: deal.hands[was] for name in deal.seats for was in old.circle if new[was] == name}  # a mend goes too
    deal = replace(deal, hands=typed, typing=new.get(deal.typing, ""))
    return changed(deal, id=new_id(), circle=tuple(circle), hands=hands, places=places, is_agreed=False, answered=())


def turned(deal: DealInHand) -> DealInHand:
    circle = _open(deal).circle
    return renamed(deal, (*circle[1:], circle[0]))


def reversed_(deal: DealInHand) -> DealInHand:
    circle = _open(deal).circle
    return renamed(deal, (circle[0], *circle[:0:-1]))


def _open(deal: DealInHand) -> Pictured:
    if not deal.pictured:
        raise Refusal(msg("no picture of the table is waiting; drop one here"))
    return deal.pictured


def differing(deal: DealInHand) -> list[str]:
    """Returns the players whose hidden hand is not the picture's, or cannot be compared yet. Only they may be told."""
    hands = in_force(deal)
    return [
        name
        for name in deal.face_down
        if name in hands and not is_same_hand(_as_laid(deal.hidden.get(name, "")), _as_laid(hands[name]), deal.rules)
    ]


def _as_laid(text: str) -> str:
    """A picture cannot show that a special was declared."""
    play = parse_hand(text)
    return str(replace(play, claim=Claim.NONE) if isinstance(play, Hand) else play)


def in_force(deal: DealInHand) -> dict[str, str]:
    """Returns the picture's whole hands, but for seats in which the scorer has typed since.

    A bank or a bet that was typed in a seat stays with it.
    """
    hands, displaced = (deal.pictured.hands, deal.pictured.displaced) if deal.pictured else ({}, {})
    marks = {name: split_marks(displaced.get(name, ""))[1]._replace(horse=False) for name in hands}
    return {name: marks[name].after(hand) for name, hand in hands.items() if not deal.hands[name] and is_whole(hand)}


def awaited(deal: DealInHand) -> list[str]:
    """Returns who said no to an earlier picture, and have not said yes to this one."""
    answered = deal.pictured.answered if deal.pictured else ()
    return [name for name in deal.phones.objectors if name in in_force(deal) and name not in answered]


def left_of_opposite(waiting: Pictured) -> dict[str, str]:
    """Returns who should be on the left of the player opposite the photographer, if there is one.

    That player's own hand is right even when the names run the wrong way round, so they are asked about this too.
    """
    circle, count = waiting.circle, len(waiting.circle)
    if count < 4 or count % 2:
        return {}
    at = (circle.index(waiting.by) if waiting.by in circle else 0) + count // 2
    return {circle[at % count]: circle[(at + 1) % count]}


def missing(deal: DealInHand) -> list[str]:
    """Returns the seats that neither the picture, a phone nor the scorer has filled."""
    return [name for name in deal.seats if not deal.is_in(name) and name not in in_force(deal)]


def preview(deal: DealInHand) -> Result | None:
    """Scores the picture by itself, if it has every hand. No hidden hand has any part in that."""
    hands = in_force(deal)
    if len(hands) < len(deal.seats):
        return None
    stage = checked(_with_hands(replace(deal, phones=FromPhones()), hands)).stage
    return stage.result if isinstance(stage, Ready) else None


def _with_hands(deal: DealInHand, hands: Mapping[str, str]) -> DealInHand:
    """Returns the deal with those hands in their seats, and no question left to ask about them."""
    return replace(deal, hands={**deal.hands, **hands}, confirmed=deal.confirmed | set(hands.items()), typing="")


def seated(deal: DealInHand) -> DealInHand:
    """Puts the picture's hands in their seats, and checks the deal. A hidden hand stays, since it is the same."""
    if names := missing(deal):
        raise Refusal(msg("the picture has no whole hand for {names}; type it, or drop another", names=joined(names)))
    if differing(deal):  # whose it is would tell of a hidden hand
        raise Refusal(msg("the picture waits for a phone's answer; Ctrl+U on a seat drops the hand that it sent"))
    hands = {name: hand for name, hand in in_force(deal).items() if name not in deal.hidden}
    entered = _with_hands(changed(deal, hands={}), hands)
    # A phone was asked about any foul as it sent the picture. The scorer has yet to be.
    return checked(entered if _open(deal).phone else replace(entered, confirmed=deal.confirmed))


def seated_if_agreed(deal: DealInHand) -> DealInHand:
    """Seats a phone's picture once another phone has said yes, and nothing is left to wait for.

    It goes on waiting, where a no still stops it, if a check fails or the scorer has a question or a mend to see.
    """
    pictured = deal.pictured
    if not (pictured and pictured.phone and pictured.is_agreed) or deal.has_escape or deal.is_being_typed:
        return deal
    if missing(deal) or differing(deal) or awaited(deal) or any(deal.hands[name] for name in pictured.hands):
        return deal
    ready = seated(deal)
    if isinstance(ready.stage, Entering):
        return replace(deal, stage=ready.stage)
    return deal if isinstance(ready.stage, Asking) or ready.pick else ready


def evidence_of(deal: DealInHand) -> Photographed | None:
    """Returns what is booked with a deal whose hands came from a picture."""
    pictured = deal.phones.pictured
    if not pictured or pictured.hands:
        return None
    return Photographed(pictured.digests, tuple(map(deal.seats.index, pictured.circle)))
