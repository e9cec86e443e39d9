"""The table as phones may see it. Nothing here reads a hand that is not yet shown."""

from typing import Any

from club.domain.money.tally import WATER, in_unit, money_of
from club.domain.reports.words import tell_money
from club.domain.sessions.entries import Deal
from club.language import tr
from club.table.deal_in_hand import Asking, DealInHand, Ready
from club.table.live import LiveTable
from club.table.phones import Phones
from club.table.sending import leavers
from club.web.deal_shapes import booked_json, deal_json
from engine import KITTY
from engine.cards import JOKER
from engine.messages import msg

Json = dict[str, Any]


def night_json(table: LiveTable) -> Json:
    """What changes only when the ledger does."""
    night = table.night
    totals = dict.fromkeys(night.seating.everyone, 0) | in_unit(night.tally, WATER)
    kitty = totals.pop(KITTY, 0)
    return {
        "title": night.head.title,
        "terms": tr(table.terms.told),
        "ended": night.ended,
        "version": table.mark if night.ended else night.seal,  # payments matter once it has ended
        "totals": totals,
        "money": {name: tell_money(money_of(night.tally, name)) for name in totals},
        "kitty": kitty,
        "last": booked_json(table.recent[-1], table.unseen) if table.number > 1 and table.recent else None,
    }


def in_hand_json(phones: Phones) -> Json:
    table, holders = phones.table, phones.holders
    deal, preview = table.deal, None
    if isinstance(deal.stage, Ready) and deal.phones.shown:
        preview = deal_json(table.number, Deal.of(deal.stage.result, table.terms), deal.stage.result)
    return {
        "deal": table.number,
        "key": table.key,
        "seats": [{"player": name, "in": deal.is_in(name), "phone": name in holders} for name in deal.seats],
        "bench": [{"player": name, "phone": name in holders} for name in table.night.seating.bench],
        "shown": deal.phones.shown,
        "preview": preview,
        "escapes": leavers(deal),
        # The engine's own problems name the holders, so there are none here unless they are blind ones.
        "problems": [tr(problem.message) for problem in deal.problems if deal.hidden and not problem.player],
        "notices": list(map(tr, _notices(deal))),
        "offers": {"joker": bool(deal.rules.deck[JOKER]), "declare": deal.rules.specials.need_declaring},
    }


def _notices(deal: DealInHand) -> list[str]:
    if deal.phones.shown:
        return [msg("The scorer has this deal, and books it on the laptop.")]
    notices: list[str] = []
    if deal.phones.key and deal.is_empty:
        notices.append(msg("Misdeal: every hand was cleared."))
    notices += [msg("The hand from {name}'s phone was thrown away unseen.", name=n) for n in deal.phones.discarded]
    if isinstance(deal.stage, Asking):
        notices.append(msg("All are in. The scorer is checking a typed hand."))
    return notices


def own_json(phones: Phones, phone: str) -> Json:
    """Even its sender does not get a hidden hand back. The page keeps its own."""
    sent = phones.table.deal.phones
    mine = [
        {"player": name, "sent": name in sent.hands, "revision": sent.revisions.get(name, 0)}
        for name in phones.seats_of(phone)
    ]
    return {"mine": mine, "may_answer": phones.may_answer_escape(phone)}
