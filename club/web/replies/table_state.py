"""The table as JSON: the totals, the last deal, the deal in hand, and one phone's own seats."""

from collections.abc import Container, Sequence

from club import photo
from club.domain.money.tally import WATER, in_unit, money_of
from club.domain.reports.words import tell_money
from club.domain.sessions.changed_hands import relaid_entries
from club.domain.sessions.entries import Booked, Deal, Disputed, Entry, Resolved
from club.domain.sessions.session import BookedDeal
from club.evening.phones import table_pictures, visible_deal
from club.evening.phones.following import next_table
from club.evening.phones.phones import Phones
from club.evening.phones.sent_hands import escapers, picks_for, sent_by
from club.evening.table.deal_in_hand import DealInHand
from club.evening.table.live import LiveTable
from club.language import tr
from club.web.replies.deals import booked_json, deal_json
from club.web.replies.hands import Json, sent_json
from club.web.replies.pictures import pictured_json
from engine import KITTY
from engine.cards import JOKER
from engine.wording.hands import card_name


def table_json(phones: Phones, phone: str) -> Json:
    """Returns the whole table, as `api/table` and the event stream give it to that phone."""
    return in_hand_json(phones) | session_json(phones) | own_json(phones, phone)


def version(phones: Phones) -> str:
    """Returns a text that changes when a phone should fetch its pages again. Payments matter once anyone has gone."""
    table = phones.table
    return table.session.seal + (table.fingerprint if table.session.ended or phones.seats.leavers else "")


def session_json(phones: Phones) -> Json:
    """Returns the part that changes only when the ledger does."""
    table, session = phones.table, phones.table.session
    totals = dict.fromkeys(session.seating.everyone, 0) | in_unit(session.tally, WATER)
    kitty = totals.pop(KITTY, 0)
    return {
        "title": tr(session.head.title),
        "terms": tr(table.terms.told_in_full),
        "ended": session.ended,
        "version": version(phones),
        "left": phones.seats.leavers,
        "totals": totals,
        "money": {name: tell_money(money_of(session.tally, name)) for name in totals},
        "kitty": kitty,
        "last": booked_json(table.recent[-1], table.unseen) if table.number > 1 and table.recent else None,
    }


def in_hand_json(phones: Phones) -> Json:
    """Returns the part about the deal in hand, which is the same for every phone."""
    table, holders = phones.table, phones.seats.holders
    deal = table.deal
    return {
        "deal": table.number,
        "key": table.key,
        "seats": [_seat_json(deal, name) | {"phone": name in holders} for name in deal.seats],
        "bench": [{"player": name, "phone": name in holders} for name in table.session.seating.bench],
        "players": list(table.identities.of([*table.session.seating.everyone, *phones.seats.leavers]).items()),
        "shown": deal.phones.shown,
        "preview": _preview_json(table),
        "pictured": pictured_json(deal),
        "escapes": escapers(deal),
        "problems": list(map(tr, visible_deal.problems(deal))),
        "notices": list(map(tr, visible_deal.notices(deal))),
        "locked": deal.phones.locked,
        "horse": card_name(deal.rules.horse_card) if deal.rules.horse_card else None,
        "offers": {
            "joker": bool(deal.rules.deck[JOKER]),
            "declare": deal.rules.specials.need_declaring,
            "foul": not deal.rules.needs_fouled_cards,
            "surrender": bool(deal.rules.surrender.pays),
            "photo": photo.is_installed(),
        },
    }


def _preview_json(table: LiveTable) -> Json | None:
    """Returns the deal that waits to be booked, with the history that it would then have."""
    if not (result := visible_deal.preview(table.deal)):
        return None
    number, deal = table.number, Deal.of(result, table.terms)
    past = table.undone[number].history if number in table.undone else ()
    relaid = relaid_entries(number, table.deal.phones.showings, deal)
    return deal_json(number, deal, result, [*past, Entry(Booked(number, deal)), *relaid])


def _seat_json(deal: DealInHand, name: str) -> Json:
    marks = visible_deal.marks(deal, name)
    return {"player": name, "in": deal.is_in(name), "banker": marks.bank, "bet": marks.bet or 1}


def own_json(phones: Phones, phone: str) -> Json:
    """Returns the part about this phone's seats, with the hands that it sent itself."""
    deal, seats, trusted = phones.table.deal, phones.seats.held_by(phone), phones.seats.trusted_with(phone)
    mine = [
        {
            "player": name,
            "sent": name in deal.phones.hands,
            "revision": deal.phones.revisions.get(name, 0),
            "hand": sent_json(hand, deal.rules) if (hand := sent_by(deal.phones, name, phone)) else None,
        }
        for name in seats
    ]
    asks = [
        {
            "player": pick.player,
            "row": pick.row,
            "text": tr(pick.text),
            "suits": [(option.value, option.label) for option in pick.options],
        }
        for name in seats
        for pick in picks_for(deal, name)
    ]
    return {
        "mine": mine,
        "asks": asks,
        "may_answer": phones.may_answer_escape(phone),
        "asked_of_picture": list(table_pictures.to_ask(phones, phone).items()),
        "trusted": trusted,
        "moved": next_table(phones, phone) is not None,
        "asking": phones.seats.asked_by(phone),
        "answered": _answered(phones.table.recent, {*seats, *trusted}),
    }


def _answered(deals: Sequence[BookedDeal], players: Container[str]) -> list[tuple[int, int]]:
    """Returns each deal whose dispute by one of these players is over, with the count of its answers."""
    return [
        (booked.number, sum(isinstance(entry.change, Resolved) for entry in booked.history))
        for booked in deals
        if any(isinstance(entry.change, Disputed) and entry.by in players for entry in booked.history)
        and not booked.open_disputes
    ]
