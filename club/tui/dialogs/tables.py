"""Dialogs about who sits where: the seats, another table, moving and leaving."""

from functools import partial

from club.domain.players.names import parse_names
from club.domain.sessions.seating import Seating
from club.evening.table.live import LiveTable
from club.ledger.money import books
from club.ledger.players import players
from club.ledger.sessions import evenings
from club.tui.app import ClubApp
from club.tui.base.dialog import FormDialog
from club.tui.dialogs.terms import competition_field, places, terms_fields, typed_terms
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.players_form import PlayersForm
from club.views import money as view
from club.views.text import Line
from engine import Refusal
from engine.wording.messages import joined, msg


def seats(app: ClubApp, table: LiveTable) -> FormDialog:
    seen = table.session

    def submit(values: Values) -> str:
        app.evening.reseat(table, seen, parse_names(values["players"]), form.rotates.value)
        return joined(form.hints(), " ")

    form = PlayersForm(
        msg("Seats"), seen.seating, players.people(app.ledger), lambda _: table.terms.rules.seats, submit
    )
    return FormDialog(form)


def new_table(app: ClubApp, here: LiveTable) -> FormDialog:
    def submit(values: Values) -> str:
        names, terms, hints = parse_names(values["players"]), typed_terms(values, before), form.hints()
        title, competition = values["title"], values["competition"]
        app.go.table(app.evening.start_beside(here, names, title, terms, form.rotates.value, competition).id)
        return joined([*hints, msg("Ctrl+T switches tables.")], " ")

    hint = msg("Whoever you name leaves their table.")
    title = Field("title", msg("Title"), app.evening.title_beside(here), hint)
    people, before = players.people(app.ledger), here.terms
    more = [title, *terms_fields(before), competition_field(app.ledger, here.session.head.competition)]
    form = PlayersForm(msg("Another table"), Seating(()), people, partial(places, before), submit, more, msg("start"))
    return FormDialog(form)


def move(app: ClubApp, here: LiveTable) -> FormDialog:
    tables = app.evening.tables(here)
    if len(tables) < 2:
        raise Refusal(msg("there is no other table; Ctrl+T opens one"))

    def submit(values: Values) -> str:
        name, target = app.evening.move(here, values["player"], values["table"])
        title = target.session.head.title
        if name in target.session.seats:
            return msg("✓ {name} now sits at {title}.", name=name, title=title)
        return msg("✓ {name} waits at {title}. F2 or Ctrl+R there gives them a seat.", name=name, title=title)

    fields = [
        Field("player", msg("Player"), choices=_everyone_at(tables), required=True),
        Field("table", msg("To"), choices=[table.label for table in tables], if_empty=msg("the other table")),
    ]
    return FormDialog(Form(msg("Move a player"), fields, submit, verb=msg("move")))


def leave(app: ClubApp, here: LiveTable) -> FormDialog:
    """Asks who goes home, shows their bill, and then opens their lines to pay."""
    tonight = evenings.tonight(app.ledger, here.session.number)

    def submit(values: Values) -> None:
        name, numbers = app.evening.leave(here, values["player"])
        app.call_later(app.go.settle, numbers, name)

    def preview(values: Values, width: int) -> list[Line]:
        known = players.known_names(app.ledger, [values["player"]])
        return view.bills(books.settlement(app.ledger, tonight, known), width) if known else []

    hint = msg("They give up their seat, and share no later cost. Whom they pay comes next.")
    field = Field("player", msg("Player"), hint=hint, choices=_everyone_at(app.evening.tables(here)), required=True)
    return FormDialog(Form(msg("Someone leaves"), [field], submit, preview, msg("leave")))


def _everyone_at(tables: list[LiveTable]) -> list[str]:
    return [name for table in tables for name in table.session.seating.everyone]
