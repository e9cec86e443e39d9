"""What the table's keys open."""

from dataclasses import replace
from typing import TYPE_CHECKING

from club.domain.players.names import guesses, parse_names
from club.domain.reports.words import count, tell_disputes
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Disputed, Noted
from club.domain.sessions.seating import seated
from club.domain.sessions.session import apply
from club.ledger import players, sessions
from club.table import deal_in_hand as pads
from club.tui import corrections
from club.tui.form import Field, Form, Values, confirm
from club.tui.navigation import audit_page, start_page, summary_page
from club.tui.picker import PickerPage
from club.tui.terms import name_hints, terms_fields, typed_terms
from club.views.audit import effect
from club.views.text import BLANK, Line, columns, section, wrap
from engine import Refusal, Rules

if TYPE_CHECKING:
    from club.tui.table import TablePage


def seats(table: "TablePage") -> None:
    people = players.people(table.ledger)

    def submit(values: Values) -> None:
        names = parse_names(values["Seats"])
        table.resume()
        sessions.arrange(table.ledger, table.night, seated(names, table.night.head.next_terms.rules.seats))
        table.hint_at(guesses(names, (player.name for player in people)))

    hint = "In seat order. Typing replaces the list; → or End edits it. Leave out whoever sits out. "
    hint += "For five or more, first give the deck more cards with :rules."
    field = Field("Seats", ", ".join(table.night.seats), hint, required=True)
    table.app.open(Form(table.app, "Seats", [field], submit, lambda v, width: name_hints(v["Seats"], people, width)))


def stake(table: "TablePage", rules: Rules | None = None) -> None:
    before = table.night.head.next_terms
    rules_field, stake_field = terms_fields(before._replace(rules=rules or before.rules))

    def submit(values: Values) -> str:
        table.resume()
        night = sessions.arrange(table.ledger, table.night, table.night.seating, typed_terms(values, before))
        return f"From deal {table.number}: {night.head.next_terms}."

    def preview(values: Values, width: int) -> list[Line]:
        told = (
            f"From deal {table.number}: {typed_terms(values, before)}. Earlier deals stay; the audit can reprice them."
        )
        return wrap(told, width)

    table.app.open(Form(table.app, "Stake and rules", [stake_field, rules_field], submit, preview))


def _last_deal(table: "TablePage") -> int:
    if table.number == 1:
        raise Refusal("no deal is booked yet")
    return table.number - 1


def audit(table: "TablePage") -> None:
    table.app.open(audit_page(table.app, table.night.number, _last_deal(table)))


def note(table: "TablePage") -> None:
    corrections.remark(table.app, table.night.number, _last_deal(table), Noted)


def dispute(table: "TablePage") -> None:
    corrections.remark(table.app, table.night.number, _last_deal(table), Disputed)


def adjust(table: "TablePage") -> None:
    corrections.adjust(table.app, table.night.number)


def summary(table: "TablePage") -> None:
    table.app.open(summary_page(table.app, table.night.number))


def undo(table: "TablePage") -> None:
    table.resume()
    night = table.night
    record = sessions.record(table.ledger, night, _last_deal(table))
    _, change = apply(night.head, lambda _: record, [fix.undo(record)])
    hands = record.versions[-1].lines

    def lines(width: int) -> list[Line]:
        return [*columns(hands.items(), "<<", width=width), BLANK, *effect(night.tally, change, width)]

    def then() -> str:
        typed = {table.number: table.pad.hands}
        sessions.undo(table.ledger, night, record)
        table.set_aside |= typed
        table.resume()
        table.set_pad(replace(pads.new_pad(table.night.seats, record.terms.rules, hands), held=table.pad.held))
        return f"Deal {record.number} is back in the seats. Mend it, and book it again."

    confirm(table.app, f"Undo deal {record.number}?", lines, then)


def cards(table: "TablePage") -> None:
    def then(text: str) -> None:
        table.set_pad(pads.typed_in(table.pad, text))
        table.app.type_next(["enter"])

    table.app.open(PickerPage(table.app, table.pad, then))


def swap(table: "TablePage") -> None:
    def submit(values: Values) -> None:
        table.set_pad(pads.swap(table.pad, *pads.two_seats(table.pad, values["Swap"])))

    hint = "Two names or seat numbers, as Ann, Ben or 1 2."
    table.app.open(Form(table.app, "Swap two hands", [Field("Swap", hint=hint, required=True)], submit, verb="swap"))


def end(table: "TablePage") -> None:
    app, number = table.app, table.night.number
    session = sessions.load(table.ledger, number)

    def lines(width: int) -> list[Line]:
        told = wrap(
            f"{count(len(session.played), 'deal')} booked. The ledger is backed up, and the summary opens.", width
        )
        if any(table.pad.texts):
            told += wrap(f"Deal {table.number} is typed but not booked, so it does not count.", width, "warning")
        return told + section("Open disputes", tell_disputes(session), width, "warning")

    def then() -> None:
        try:
            sessions.end(table.ledger, table.night.id)
        finally:  # only the backup may have failed
            if sessions.night(table.ledger, number).ended:
                app.go_home(start_page(app))
                app.open(summary_page(app, number))

    confirm(app, f"End {table.night.head.title}?", lines, then)
