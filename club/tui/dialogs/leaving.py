"""Someone leaves before the night ends: their bill, and then their lines to pay."""

from club.evening import moving
from club.evening.table.live import LiveTable
from club.ledger.money import books
from club.ledger.players import players
from club.ledger.sessions import evenings
from club.tui.app import ClubApp
from club.tui.base.dialog import FormDialog
from club.tui.dialogs.tables import open_tables
from club.tui.widgets.form import Field, Form, Values
from club.views import money as view
from club.views.text import Line
from engine import Refusal
from engine.wording.messages import msg


def leave(app: ClubApp, here: LiveTable) -> FormDialog:
    tables, evening = open_tables(app, here), evenings.tonight(app.ledger, here.session.number)
    everyone = [name for table in tables for name in table.session.seating.everyone]

    def submit(values: Values) -> None:
        name = players.party_name(app.ledger, values["player"])
        if table := moving.table_of(name, tables):
            moving.go_home(name, table)
        elif name not in evenings.leavers(app.ledger, evening):
            raise Refusal(msg("{name} is at no table; F2 seats a player", name=name))
        app.call_later(app.open, "settle", evenings.tonight(app.ledger, (table or here).session.number), name)

    def preview(values: Values, width: int) -> list[Line]:
        known = players.known_names(app.ledger, [values["player"]])
        return view.bills(books.settlement(app.ledger, evening, known), width) if known else []

    hint = msg("They give up their seat, and share no later cost. Whom they pay comes next.")
    field = Field("player", msg("Player"), hint=hint, choices=everyone, required=True)
    return FormDialog(Form(msg("Someone leaves"), [field], submit, preview, msg("leave")))
