"""The scorer's say over phones: letting one in, freeing a seat, and making a new link."""

from club.domain.players.names import name_key
from club.evening.phones import links
from club.evening.phones.seats import Seats
from club.ledger.store.ledger import Ledger
from club.tui.base.dialog import Confirm, FormDialog
from club.tui.widgets.form import Field, Form, Values
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.messages import joined, msg


def let_in(ledger: Ledger) -> FormDialog:
    """Returns the form for the number that a phone shows. To read it, the scorer must see whose phone that is."""

    def preview(values: Values, width: int) -> list[Line]:
        if len(values["number"]) < 4:
            return []
        _, name = links.find_asking(ledger.path, values["number"])
        return wrap(
            msg("It gets {name}'s seat, old balances and payment codes, in place of any other phone.", name=name), width
        )

    def submit(values: Values) -> str:
        return msg("That phone now has {name}'s seat.", name=links.let_in(ledger.path, values["number"]))

    field = Field("number", msg("Its number"), hint=msg("The four digits on the phone."), required=True)
    return FormDialog(Form(msg("Let a phone in"), [field], submit, preview, verb=msg("let in")))


def free_seat(seats: Seats) -> FormDialog:
    """Returns the form that frees a seat from its phone."""
    names = list(seats.holders)

    def submit(values: Values) -> str:
        for name in names:
            if name_key(name) == name_key(values["player"]):
                seats.free(name)
                return msg("{name}'s seat is free for any phone.", name=name)
        raise Refusal(msg("name a seat that a phone has: {names}", names=joined(names)))

    hint = msg("A hand that its phone has sent is thrown away unseen.")
    field = Field("player", msg("Seat"), "", hint, names, required=True)
    return FormDialog(Form(msg("Free a seat"), [field], submit, verb=msg("free")))


def new_link(seats: Seats) -> Confirm:
    """Returns the question whether to shut out the old link."""
    told = msg("The old link stops working, and everyone scans again. Hands that were sent are thrown away unseen.")
    return Confirm(msg("Make a new link?"), lambda width: wrap(told, width), seats.renew)
