"""The table as phones may see it. Nothing here reads a hand that is not yet shown."""

from club import photo
from club.domain.money.tally import WATER, in_unit, money_of
from club.domain.reports.words import tell_money
from club.domain.sessions.entries import Booked, Deal, Entry
from club.domain.sessions.relaying import relaid_entries
from club.evening.phones.phones import Phones
from club.evening.phones.sent_hands import leavers, picks_for
from club.evening.table.deal_in_hand import Asking, DealInHand, Picking, Ready
from club.evening.table.live import LiveTable
from club.evening.table.pick_questions import About
from club.language import tr
from club.web.replies.deals import Json, booked_json, deal_json
from engine import KITTY, Result
from engine.cards import JOKER, NO_MARKS
from engine.wording.hands import card_name
from engine.wording.messages import msg

_WAITING_FOR = {
    About.BANKER: msg("All are in. The scorer is choosing the banker."),
    About.HORSE: msg("All are in. The scorer is asking who holds the horse."),
    About.SUIT: msg("All are in, and suits decide a tie. The hands are locked."),
}


def night_json(table: LiveTable) -> Json:
    """What changes only when the ledger does."""
    session = table.session
    totals = dict.fromkeys(session.seating.everyone, 0) | in_unit(session.tally, WATER)
    kitty = totals.pop(KITTY, 0)
    return {
        "title": tr(session.head.title),
        "terms": tr(table.terms.told),
        "ended": session.ended,
        "version": table.fingerprint if session.ended else session.seal,  # payments matter once it has ended
        "totals": totals,
        "money": {name: tell_money(money_of(session.tally, name)) for name in totals},
        "kitty": kitty,
        "last": booked_json(table.recent[-1], table.unseen) if table.number > 1 and table.recent else None,
    }


def in_hand_json(phones: Phones) -> Json:
    table, holders = phones.table, phones.holders
    deal, preview = table.deal, None
    if isinstance(deal.stage, Ready) and deal.phones.shown:
        preview = _preview_json(table, deal.stage.result)
    return {
        "deal": table.number,
        "key": table.key,
        "seats": [_seat_json(deal, name) | {"phone": name in holders} for name in deal.seats],
        "bench": [{"player": name, "phone": name in holders} for name in table.session.seating.bench],
        "players": list(table.identities.of(table.session.seating.everyone).items()),
        "shown": deal.phones.shown,
        "preview": preview,
        "escapes": leavers(deal),
        # The engine's own problems name the holders, so there are none here unless they are blind ones.
        "problems": [tr(problem.message) for problem in deal.problems if deal.hidden and not problem.player],
        "notices": list(map(tr, _notices(deal))),
        "locked": deal.phones.locked,
        "horse": card_name(deal.rules.horse_card) if deal.rules.horse_card else None,
        "offers": {
            "joker": bool(deal.rules.deck[JOKER]),
            "declare": deal.rules.specials.need_declaring,
            "foul": not deal.rules.each_ace,
            "surrender": bool(deal.rules.surrender_pays),
            "photo": photo.is_installed(),
        },
    }


def _preview_json(table: LiveTable, result: Result) -> Json:
    """With the history that the deal would have, if it were booked now."""
    number, deal = table.number, Deal.of(result, table.terms)
    past = table.undone[number].history if number in table.undone else ()
    relaid = relaid_entries(number, table.deal.phones.showings, deal)
    return deal_json(number, deal, result, [*past, Entry(Booked(number, deal)), *relaid])


def _seat_json(deal: DealInHand, name: str) -> Json:
    """A bank or a bet that is being typed shows only once the seat has had its Enter."""
    marks = NO_MARKS
    if deal.rules.banker.enabled:
        entered = {player: text for player, text in deal.hands.items() if player != deal.typing}
        marks = deal.banking.as_typed(entered, 0).marks_for(name)
    return {"player": name, "in": deal.is_in(name), "banker": marks.bank, "bet": marks.bet or 1}


def _notices(deal: DealInHand) -> list[str]:
    if deal.phones.shown:
        return [msg("The scorer has this deal, and books it on the laptop.")]
    notices: list[str] = []
    if deal.phones.follows_misdeal and deal.is_empty and not deal.phones.revisions:
        notices.append(msg("Misdeal: every hand was cleared."))
    notices += [msg("The hand from {name}'s phone was thrown away unseen.", name=n) for n in deal.phones.discarded]
    if deal.hidden and deal.is_being_typed and all(map(deal.is_in, deal.seats)):
        notices.append(msg("All are in, but the scorer is typing over a hand."))
    if isinstance(deal.stage, Asking):
        notices.append(msg("All are in. The scorer is checking a typed hand."))
    if isinstance(deal.stage, Picking):
        notices += [_WAITING_FOR[deal.stage.picks[0].about], *filter(None, [deal.stage.again])]
    return notices


def own_json(phones: Phones, phone: str) -> Json:
    """Even its sender does not get a hidden hand back. The page keeps its own."""
    sent = phones.table.deal.phones
    mine = [
        {"player": name, "sent": name in sent.hands, "revision": sent.revisions.get(name, 0)}
        for name in phones.seats_of(phone)
    ]
    asks = [
        {
            "player": pick.player,
            "row": pick.row,
            "text": tr(pick.text),
            "suits": [(o.value, o.label) for o in pick.options],
        }
        for name in phones.seats_of(phone)
        for pick in picks_for(phones.table.deal, name)
    ]
    return {"mine": mine, "asks": asks, "may_answer": phones.may_answer_escape(phone)}
