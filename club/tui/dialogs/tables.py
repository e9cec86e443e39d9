"""Opening another table, and moving a player between tables."""

from functools import partial

from club.domain.players.names import name_key, parse_names
from club.domain.sessions.seating import Seating
from club.evening import moving
from club.evening.table.live import LiveTable
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.tui.app import ClubApp
from club.tui.base.dialog import FormDialog
from club.tui.dialogs.terms import places, terms_fields, typed_terms
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.players_form import PlayersForm
from engine import Refusal
from engine.wording.messages import joined, msg


def open_tables(app: ClubApp, here: LiveTable) -> list[LiveTable]:
    """This one first."""
    others = (listed.id for listed in sessions.listing(app.ledger, only_open=True) if listed.id != here.session.id)
    return [here, *(app.served_table(other) or LiveTable(app.ledger, other) for other in others)]


def new_table(app: ClubApp, here: LiveTable) -> FormDialog:
    def submit(values: Values) -> str:
        names, hints = parse_names(values["players"]), form.hints()
        terms = typed_terms(values, before)
        session = moving.open_beside(open_tables(app, here), names, values["title"], terms, form.rotates.value)
        app.go_home("table", session.id)
        return joined([*hints, msg("Ctrl+T switches tables.")], " ")

    count = len(sessions.listing(app.ledger, only_open=True))
    hint = msg("Whoever you name leaves their table.")
    title = Field("title", msg("Title"), f"{here.session.head.title} {count + 1}", hint)
    people, before = players.people(app.ledger), here.terms
    more = [title, *terms_fields(before)]
    form = PlayersForm(msg("Another table"), Seating(()), people, partial(places, before), submit, more, msg("start"))
    return FormDialog(form)


def move(app: ClubApp, here: LiveTable) -> FormDialog:
    tables = open_tables(app, here)
    if len(tables) < 2:
        raise Refusal(msg("there is no other table; Ctrl+T opens one"))
    labels = {f"{table.session.head.title} #{table.session.number}": table for table in tables}

    def target_of(typed: str, source: LiveTable) -> LiveTable:
        if typed:
            found = [table for label, table in labels.items() if name_key(typed) in _names_of(label, table)]
        else:
            found = tables[1:] if source is here else [here]
        if len(found) != 1:
            raise Refusal(msg("say which table: {tables}", tables=joined(labels)))
        return found[0]

    def submit(values: Values) -> str:
        name = players.party_name(app.ledger, values["player"])
        if not (source := moving.table_of(name, tables)):
            raise Refusal(msg("{name} is at no table; F2 seats a player", name=name))
        moving.move(name, source, target := target_of(values["table"], source))
        title = target.session.head.title
        if name in target.session.seats:
            return msg("✓ {name} now sits at {title}.", name=name, title=title)
        return msg("✓ {name} waits at {title}. F2 or Ctrl+R there gives them a seat.", name=name, title=title)

    everyone = [name for table in tables for name in table.session.seating.everyone]
    fields = [
        Field("player", msg("Player"), choices=everyone, required=True),
        Field("table", msg("To"), choices=list(labels), if_empty=msg("the other table")),
    ]
    return FormDialog(Form(msg("Move a player"), fields, submit, verb=msg("move")))


def _names_of(label: str, table: LiveTable) -> tuple[str, ...]:
    return name_key(label), name_key(table.session.head.title), str(table.session.number)
