"""Gives the deal in hand and its draft their players' new names, after a rename or a merge."""

from dataclasses import replace

from club.domain.players.identities import Renames
from club.domain.sessions.banking import Banking
from club.domain.sessions.from_phones import FromPhones, Pictured
from club.domain.sessions.seating import Seating
from club.evening.table.checks import checked
from club.evening.table.deal_in_hand import DealInHand, Entering, Picking, Ready
from club.evening.table.drafts import Draft, DraftDeal
from club.evening.table.pick_questions import PickAnswers
from engine.scoring.scorer import score_plays


def renamed_draft(draft: Draft, new: Renames) -> Draft:
    deals = {number: _draft_deal(deal, new) for number, deal in draft.deals.items()}
    players = {identity: new(name) for identity, name in draft.players.items()}
    return replace(draft, deals=deals, held_for=new(draft.held_for), players=players)


def renamed_deal(deal: DealInHand, new: Renames) -> DealInHand:
    """Renames a deal's players. Its stage and answers stay, unless a merge has made two of its seats one."""
    stage = deal.stage
    moved = replace(
        deal,
        hands=new.keys(deal.hands),
        confirmed=frozenset((new(name), hand) for name, hand in deal.confirmed),
        phones=_from_phones(deal.phones, new),
        typing=new(deal.typing),
        banking=_banking(deal.banking, new),
    )
    if not new.changes(deal.seats):
        return moved
    if len(moved.seats) < len(deal.seats):
        return replace(moved, stage=Entering())
    if isinstance(stage, Ready):
        plays = {new(name): play for name, play in stage.result.plays.items()}
        return replace(moved, stage=Ready(score_plays(plays, deal.rules)))
    if isinstance(stage, Picking):
        suits = {(new(name), row): suit for (name, row), suit in stage.answers.suits.items()}
        claims = {new(name): claim for name, claim in stage.answers.claims.items()}
        return checked(moved, PickAnswers(new.each(stage.answers.horses), suits, claims))
    if isinstance(stage, Entering) and (not stage.problems or deal.waiting or deal.is_being_typed):
        return replace(moved, stage=Entering(tuple(p._replace(player=new(p.player)) for p in stage.problems)))
    return checked(moved)  # a question and a failed check have names in their words


def _draft_deal(deal: DraftDeal, new: Renames) -> DraftDeal:
    return replace(
        deal,
        hands=new.keys(deal.hands),
        seating=deal.seating and _seating(deal.seating, new),
        phones=_from_phones(deal.phones, new),
        typing=new(deal.typing),
    )


def _seating(seating: Seating, new: Renames) -> Seating:
    seats = new.each(seating.seats)
    return replace(seating, seats=seats, bench=new.each(seating.everyone)[len(seats) :])


def _banking(banking: Banking, new: Renames) -> Banking:
    return replace(banking, banker=new(banking.banker), bets=new.keys(banking.bets))


def _from_phones(phones: FromPhones, new: Renames) -> FromPhones:
    """Renames the senders. Of two who were merged, the second's hand is thrown away, and everyone is told."""
    senders = {*phones.hands, *phones.sealed}
    for name in sorted(senders - set(new.kept(sorted(senders)))):
        phones = phones.discarding(name)
    return replace(
        phones,
        hands=new.keys(phones.hands),
        sealed=new.keys(phones.sealed),
        pictured=phones.pictured and _pictured(phones.pictured, new),
        objectors=new.each(phones.objectors),
        revisions=new.keys(phones.revisions),
        discarded=new.each(phones.discarded),
        suits=tuple((new(name), row, suit) for name, row, suit in phones.suits),
        showings=tuple(replace(showing, hands=new.keys(showing.hands)) for showing in phones.showings),
    )


def _pictured(pictured: Pictured, new: Renames) -> Pictured | None:
    """A picture in which two players have become one is of no use."""
    circle, hands, places = new.each(pictured.circle), new.keys(pictured.hands), new.keys(pictured.places)
    if len(circle) < len(pictured.circle):
        return None
    moved = replace(pictured, circle=circle, hands=hands, places=places, displaced=new.keys(pictured.displaced))
    return replace(moved, by=new(pictured.by), answered=new.each(pictured.answered))
