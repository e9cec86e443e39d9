"""Who banks, when the bank moves on, and what each other seat bets."""

from club.evening.table.banker import set_banker
from club.evening.table.live import LiveTable
from club.tui.base.dialog import FormDialog
from club.tui.widgets.form import Field, Form, Values
from engine import Refusal
from engine.wording.messages import msg


def banker(table: LiveTable) -> FormDialog:
    if not table.deal.rules.banker.enabled:
        raise Refusal(msg("these rules have no banker; F6 changes the rules, and :rules makes your own"))
    number, seats = table.number, table.deal.seats
    before = table.deal.banking.as_typed(table.deal.hands, number)

    def submit(values: Values) -> str:
        if (table.number, table.deal.seats) != (number, seats):  # phones play on behind this
            raise Refusal(msg("the table has moved on to deal {n}; press Esc, and open this again", n=table.number))
        bets = {name: values[f"bet {name}"] or "1" for name in seats}
        set_banker(table, values["banker"], values["every"] or "0", bets)
        return msg("{name} is the banker.", name=table.deal.banking.banker)

    moves = msg("The bank then passes to the next seat. 1 is each deal, and empty is never.")
    bet = msg("Times the stake, until it is changed. The banker's own waits.")
    fields = [
        Field("banker", msg("Banker"), before.banker if before.banker in seats else seats[0], "", seats, required=True),
        Field(
            "every",
            msg("Deals until it moves"),
            str(before.every or ""),
            moves,
            ("", "1", "2", "3", "4"),
            if_empty=msg("stays"),
        ),
        *(
            Field(f"bet {name}", msg("{name} bets", name=name[:20]), str(before.bets.get(name, 1)), bet)
            for name in seats
        ),
    ]
    return FormDialog(Form(msg("Banker and bets"), fields, submit))
