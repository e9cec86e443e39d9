"""A phone's picture of the whole table: offering it as the deal, and the other phones' yes or no."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from club.domain.sessions.from_phones import Pictured
from club.evening.phones.hand_checks import checked_together
from club.evening.phones.phones import MeantDeal, Phones
from club.evening.phones.seats import NotYours
from club.evening.phones.secrets import digest
from club.evening.phones.sent_hands import TooLate
from club.evening.table import pictured
from club.ledger.store import pictures
from engine import DealError, Problem
from engine.wording.messages import msg

_MOST_HELD = 10  # pictures of one phone; a deal needs one for each seat at most


def photographer(phones: Phones, phone: str) -> str:
    """Returns the player for whom a phone photographs, which is its first. Refuses one with no seat."""
    if not (players := phones.seats.held_by(phone)):
        raise NotYours(msg("take a seat before you send a picture"))
    return next((name for name in players if name in phones.table.deal.seats), players[0])


def hold(phones: Phones, phone: str, jpeg: bytes) -> str:
    """Holds a picture in memory for its phone alone, and returns its digest. Only offering it puts it on the disk."""
    held = {**phones.pictures.get(digest(phone), {}), pictures.digest_of(jpeg): jpeg}
    seated = set(phones.seats.holders.values())
    phones.pictures = {by: its for by, its in phones.pictures.items() if by in seated}
    phones.pictures[digest(phone)] = dict(list(held.items())[-_MOST_HELD:])
    return pictures.digest_of(jpeg)


def held_for(phones: Phones, phone: str, picture: str) -> bytes | None:
    return phones.pictures.get(digest(phone), {}).get(picture)


def offer(phones: Phones, phone: str, meant: MeantDeal, offered: Pictured, confirmed: bool) -> None:
    """Shows everyone a picture's hands, under their names, to be agreed. A repeat changes nothing."""
    table, name = phones.table, phones.seats.player
    by = photographer(phones, phone)
    circle = tuple(map(name, offered.circle))
    phones.need_deal(meant)
    deal = table.deal
    if deal.phones.pictured and deal.phones.pictured.id == offered.id:
        return
    if deal.phones.shown or deal.phones.locked:
        raise TooLate(msg("this deal has been shown, so only the scorer can change it"))
    if deal.is_being_typed:  # or the Enter that was meant for that hand would book the picture
        raise TooLate(msg("the scorer is typing a hand; send the picture when that is done"))
    hands = checked_together({name(player): hand for player, hand in offered.hands.items()}, deal.rules, confirmed)
    if sorted(circle) != sorted(deal.seats) or not hands.keys() <= set(circle):
        raise TooLate(msg("the seats have changed; take the picture again"))
    if len(hands) < 2:
        raise DealError([Problem(msg("a picture of the table needs two hands or more"))])
    jpegs = _held(phones, phone, offered.digests)
    for jpeg in jpegs:
        pictures.keep(table.ledger.path, table.session.id, jpeg)
    places = {name(player): place for player, place in offered.places.items()}
    table.receive(
        pictured.offered(deal, Pictured(offered.id, hands, circle, offered.digests, places, by, digest(phone)))
    )


def _held(phones: Phones, phone: str, digests: Sequence[str]) -> list[bytes]:
    jpegs = [jpeg for picture in digests if (jpeg := held_for(phones, phone, picture))]
    if not jpegs or len(jpegs) < len(digests):
        raise TooLate(msg("the laptop no longer has that picture; take it again"))
    return jpegs


def to_ask(phones: Phones, phone: str) -> Mapping[str, bool]:
    """Returns this phone's players who are asked about the picture, and for each whether they sent another hand."""
    deal = phones.table.deal
    if not (waiting := deal.pictured):
        return {}
    differing, hands = pictured.differing(deal), pictured.in_force(deal)
    return {
        name: name in differing
        for name in phones.seats.held_by(phone)
        if name in differing or (name in hands and name not in waiting.answered and _is_another(waiting, phone, name))
    }


def _is_another(waiting: Pictured, phone: str, player: str) -> bool:
    """Whether this is a second person: neither the photographer's phone, nor the photographer on another."""
    return waiting.phone != digest(phone) and waiting.by != player


def answer(phones: Phones, phone: str, name: str, meant: MeantDeal, about: str, yes: bool) -> None:
    """Takes a player's word on the picture. Any no stops it. A yes gives up a hidden hand that differs from it."""
    player = phones.seats.own_player(phone, name)
    phones.need_deal(meant)
    deal = phones.table.deal
    if not (waiting := deal.pictured) or waiting.id != about:
        raise TooLate(msg("that picture has been changed or taken back; look again"))
    is_another_s = _is_another(waiting, phone, player)
    if not yes:
        phones.table.receive(pictured.withdrawn(deal, player if is_another_s else ""))
    elif player in to_ask(phones, phone):
        if player in pictured.differing(deal):
            deal = replace(deal, phones=deal.phones.without(player))
        phones.take(
            pictured.changed(deal, is_agreed=waiting.is_agreed or is_another_s, answered=(*waiting.answered, player))
        )
