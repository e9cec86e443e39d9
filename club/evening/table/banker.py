"""Sets a table's banker and bets from what the scorer typed, in the app's dialog or for `club serve`."""

from collections.abc import Mapping
from dataclasses import replace

from club.domain.players.names import name_key, printable
from club.domain.sessions.session import SessionState
from club.evening.table.live import LiveTable
from engine import Refusal
from engine.cards import MAX_BET
from engine.notation.keyboards import tidy
from engine.wording.messages import joined, msg

_MOST_DEALS = 99


def set_banker(
    table: LiveTable, seen: SessionState, banker: str | None, every: str | None, bets: Mapping[str, str]
) -> None:
    """Sets the banker, how often the bank moves on, and the bets, from the deal in hand on.

    What is not given stays. It sets all or nothing, and refuses if the deal or the seats are no longer as `seen`.
    """
    if (table.session.head.last_deal, table.session.seats) != (seen.head.last_deal, seen.seats):
        raise Refusal(msg("the table has moved on to deal {n}; press Esc, and open this again", n=table.number))
    if not table.deal.rules.banker.enabled:
        raise Refusal(msg("these rules have no banker; play the preset banker, or house rules with banker.enabled"))
    banking, seats = table.deal.banking.as_typed(table.deal.hands, table.number), table.deal.seats
    if banker is not None:
        banking = banking.with_banker(_seat(banker, seats), table.number)
    if every is not None:
        if (deals := _number(every, 0, _MOST_DEALS)) is None:
            raise Refusal(msg("the bank moves on after 1 to {most} deals, or stays at 0", most=_MOST_DEALS))
        if deals != banking.every:
            banking = replace(banking, every=deals, since=table.number)
    for name, typed in bets.items():
        player = _seat(name, seats)
        if (times := _number(typed, 1, MAX_BET)) is None:
            raise Refusal(msg("{name}'s bet must be a whole number from 1 to {most}", name=player, most=MAX_BET))
        banking = banking.with_bets({player: times})
    table.bank(banking)


def _seat(typed: str, seats: tuple[str, ...]) -> str:
    known = {str(at): name for at, name in enumerate(seats, 1)} | {name_key(name): name for name in seats}
    if name_key(typed) not in known:
        shown = printable(typed)[:40]
        raise Refusal(msg("'{name}' is not seated; name one of the seats: {names}", name=shown, names=joined(seats)))
    return known[name_key(typed)]


def _number(typed: str, least: int, most: int) -> int | None:
    digits = tidy(typed).strip()
    return int(digits) if digits.isdecimal() and len(digits) < 5 and least <= int(digits) <= most else None
