"""Who banks, when the bank moves on, and what each other seat bets."""

from dataclasses import replace

from club.domain.players.names import name_key
from club.table.live import LiveTable
from club.tui.dialog import FormDialog
from club.tui.widgets.form import Field, Form, Values
from engine import Refusal
from engine.cards import MAX_BET
from engine.keyboard import tidy
from engine.messages import joined, msg

_MOST_DEALS = 99


def banker(table: LiveTable) -> FormDialog:
    if not table.deal.rules.banker.enabled:
        raise Refusal(msg("these rules have no banker; F6 changes the rules, and :rules makes your own"))
    number, seats = table.number, table.deal.seats
    before = table.deal.banking.as_typed(table.deal.hands, number)

    def submit(values: Values) -> str:
        if (table.number, table.deal.seats) != (number, seats):  # phones play on behind this
            raise Refusal(msg("the table has moved on to deal {n}; press Esc, and open this again", n=table.number))
        player = _seat(values["banker"], seats)
        if (every := _number(values["every"] or "0", 0, _MOST_DEALS)) is None:
            raise Refusal(msg("the bank moves on after 1 to {most} deals, or stays at 0", most=_MOST_DEALS))
        bets = {}
        for name in seats:
            if (times := _number(values[f"bet {name}"] or "1", 1, MAX_BET)) is None:
                raise Refusal(msg("{name}'s bet must be a whole number from 1 to {most}", name=name, most=MAX_BET))
            bets[name] = times
        banking = before.with_banker(player, table.number).with_bets(bets)
        table.bank(banking if every == before.every else replace(banking, every=every, since=table.number))
        return msg("{name} is the banker.", name=player)

    moves = msg("The bank then passes to the next seat. 1 is each deal, and empty is never.")
    bet = msg("Times the stake, until it is changed. The banker's own waits.")
    fields = [
        Field("banker", msg("Banker"), before.banker if before.banker in seats else seats[0], "", seats, required=True),
        Field(
            "every",
            msg("Deals until it moves"),
            str(before.every or ""),
            moves,
            ("0", "1", "2", "3", "4"),
            if_empty=msg("stays"),
        ),
        *(
            Field(f"bet {name}", msg("{name} bets", name=name[:20]), str(before.bets.get(name, 1)), bet)
            for name in seats
        ),
    ]
    return FormDialog(Form(msg("Banker and bets"), fields, submit))


def _seat(typed: str, seats: tuple[str, ...]) -> str:
    known = {str(at): name for at, name in enumerate(seats, 1)} | {name_key(name): name for name in seats}
    if name_key(typed) not in known:
        raise Refusal(msg("the banker is one of the seats: {names}", names=joined(seats)))
    return known[name_key(typed)]


def _number(typed: str, least: int, most: int) -> int | None:
    digits = tidy(typed)
    return int(digits) if digits.isdecimal() and len(digits) < 5 and least <= int(digits) <= most else None
