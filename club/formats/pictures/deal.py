"""A deal's picture: the hands, the grid of who pays whom, and one duel row against row."""

from collections.abc import Sequence
from typing import NamedTuple

from club.domain.players.names import name_key
from club.domain.reports.audit import marks_in_force, read_again, scores_as_booked, who_paid_whom
from club.domain.reports.duels import Duel, Side, duels
from club.domain.reports.words import highlights, tell_complaints
from club.domain.sessions.entries import Deal
from club.domain.sessions.session import BookedDeal
from club.formats.pictures.drawing import draw
from engine import Refusal, Result
from engine.cards import Hand
from engine.transfers import Feat
from engine.wording.hands import key_name, party_name, row_name
from engine.wording.labels import FEATS
from engine.wording.messages import joined, msg


class Seat(NamedTuple):
    player: str
    water: int
    rows: Sequence[Side] = ()  # none without cards
    fate: str = ""


def seats(deal: Deal, result: Result | None) -> list[Seat]:
    """Returns each party of a deal, with its hand if that is known."""
    return [_seat(result, name, water) for name, water in deal.water.items()]


def _seat(result: Result | None, name: str, water: int) -> Seat:
    if not result or name not in result.plays:
        return Seat(name, water)
    play, reading = result.plays[name], result.readings.get(name)
    fate = marks_in_force(result, name)
    if reading and (reading.special or reading.foul):
        fate.append(key_name(reading.special) if reading.special else FEATS[Feat.FOUL])
    if not isinstance(play, Hand):
        return Seat(name, water, (), joined(fate))
    names = list(map(row_name, reading.rows)) if reading and not reading.special else [""] * len(play.rows)
    rows = [Side(row.shown, row.marked, told) for row, told in zip(play.rows, names, strict=True)]
    return Seat(name, water, rows, joined(fate))


def duels_of(booked: BookedDeal) -> list[Duel]:
    return duels(booked.deal, read_again(booked.deal)) if booked.deal else []


def duel_between(booked: BookedDeal, names: Sequence[str]) -> Duel:
    """Returns the duel of two typed names, or refuses and lists the duels that there are."""
    found = duels_of(booked)
    for duel in found:
        if sorted(map(name_key, names)) == sorted(map(name_key, (duel.one, duel.other))):
            return duel
    if not found:
        raise Refusal(msg("deal {number} has no duels", number=booked.number))
    pairs = joined((joined(map(party_name, (duel.one, duel.other))) for duel in found), "; ")
    raise Refusal(msg("deal {number} has no such duel; give one of: {pairs}", number=booked.number, pairs=pairs))


def deal_png(title: str, booked: BookedDeal, duel: Duel | None = None) -> bytes:
    """Draws a deal with one of its duels, which is the dearest unless one is given."""
    deal = booked.deal
    result = read_again(deal) if deal else None
    cautions = [msg("{what}: {reason}", what=msg("Disputed"), reason=told) for told in tell_complaints(booked)]
    if deal and not deal.unverified and not scores_as_booked(result, deal):
        cautions.append(msg("This release would score these hands differently; the water is as booked."))
    return draw(
        "deal",
        title=title,
        booked=booked,
        events=joined(highlights(booked), " · "),
        cautions=cautions,
        seats=seats(deal, result) if deal else [],
        grid=who_paid_whom([deal]) if deal and not deal.unverified else None,
        duel=duel or max(duels_of(booked), key=lambda it: it.water, default=None),
        is_duel_first=duel is not None,
    ).png()
