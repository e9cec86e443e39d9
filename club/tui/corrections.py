"""Forms that correct a session. Each shows its effect on the totals before it is booked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from club.domain.dates import parse_day
from club.domain.money.amounts import parse_stake
from club.domain.reports.audit import what_if as score_otherwise
from club.domain.reports.words import tell_corrections
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Disputed, Entry, Noted, Resolved
from club.domain.sessions.session import Record, Session, SessionState, apply
from club.formats.house_rules import load_rules, rule_names
from club.ledger import players, sessions
from club.ledger.errors import Changed
from club.ledger.store import Ledger
from club.tui.form import REASON, Field, Form, Values
from club.tui.terms import rules_field, typed_rules
from club.views.audit import effect
from club.views.text import Line, wrap
from engine.words import tell_events

if TYPE_CHECKING:
    from club.tui.app import ClubApp


@dataclass
class Seen:
    """A session as the form last read it."""

    ledger: Ledger
    night: SessionState

    @cached_property
    def whole(self) -> Session:
        return sessions.load(self.ledger, self.night.number)

    def record(self, number: int) -> Record:
        return self.whole.records[number] if "whole" in vars(self) else sessions.record(self.ledger, self.night, number)


Make = Callable[[Seen, Values, str], Sequence[Entry]]  # the last is the reason


def _open(
    app: "ClubApp", session: int, title: str, fields: Sequence[Field], make: Make, reason: Field = REASON
) -> None:
    seen = Seen(app.ledger, sessions.night(app.ledger, session))

    def preview(values: Values, width: int) -> list[Line]:
        if fields and not values[fields[0].label] and all(values[f.label] == f.value for f in fields):
            return []
        _, change = apply(seen.night.head, seen.record, make(seen, values, "-"))
        return effect(seen.night.tally, change, width) if change else []

    def submit(values: Values) -> str:
        nonlocal seen
        entries = make(seen, values, values[reason.label])
        try:
            sessions.add(app.ledger, seen.night, entries)
        except Changed:
            seen = Seen(app.ledger, sessions.night(app.ledger, session))
            raise
        return "✓ " + "; ".join(tell_corrections(entries))

    app.open(Form(app, title, [*fields, reason], submit, preview, "book"))


def _seat_fields(record: Record) -> list[Field]:
    lines = [f"{name}: {hand}" for deal in record.versions[-1:] for name, hand in deal.lines.items()]
    seats = max(min(len(lines) + 1, record.terms.rules.seats), 4 * (not lines))
    hint = "Name: hand. Ctrl+U clears a line; an empty one is nobody."
    return [
        Field(f"Seat {at + 1}", text, hint, replace=False) for at, text in enumerate([*lines, *[""] * seats][:seats])
    ]


def _hands(values: Values) -> dict[str, str]:
    return fix.parse_seats(text for label, text in values.items() if label.startswith("Seat"))


def amend(app: "ClubApp", session: int, record: Record) -> None:
    def make(seen: Seen, values: Values, reason: str) -> list[Entry]:
        return [fix.amend(seen.record(record.number), _hands(values), reason)]

    _open(app, session, f"Amend deal {record.number}", _seat_fields(record), make)


def what_if(app: "ClubApp", record: Record) -> None:
    def preview(values: Values, width: int) -> list[Line]:
        rules = record.terms.rules
        deal, change = score_otherwise(
            record, _hands(values), rules if values["Rules"] == rules.label else typed_rules(values, rules)
        )
        told = " · ".join(tell_events(deal.events))
        return [*effect(record.tally, change, width, "booked"), *(wrap(told, width, "accent") if told else [])]

    fields = [*_seat_fields(record), rules_field(record.terms.rules)]
    app.open(
        Form(app, f"What if, in deal {record.number}? Nothing is booked", fields, lambda _: None, preview, "close")
    )


def void_or_bring_back(app: "ClubApp", session: int, record: Record) -> None:
    verb, change = ("Void", fix.void) if record.deal else ("Bring back", fix.bring_back)
    _open(
        app, session, f"{verb} deal {record.number}", [], lambda seen, _, why: [change(seen.record(record.number), why)]
    )


def remark(app: "ClubApp", session: int, deal: int, kind: type[Noted | Disputed | Resolved]) -> None:
    title, label = {
        Noted: ("Note on deal", "Note"),
        Disputed: ("Dispute deal", "About"),
        Resolved: ("Close the dispute of deal", "Outcome"),
    }[kind]
    _open(
        app,
        session,
        f"{title} {deal}",
        [],
        lambda _, __, text: [fix.remark(kind, deal, text)],
        Field(label, required=True),
    )


def adjust(app: "ClubApp", session: int) -> None:
    def make(seen: Seen, values: Values, reason: str) -> list[Entry]:
        return [players.as_known(app.ledger, fix.adjust(seen.night.head, values["Water"], reason))]

    hint = "As Ann +5, Ben -5. It sums to zero, and may name the kitty."
    _open(app, session, "Adjust", [Field("Water", hint=hint, required=True)], make)


def reprice(app: "ClubApp", session: int) -> None:
    def make(seen: Seen, values: Values, reason: str) -> list[Entry]:
        head = seen.night.head
        rules = load_rules(values["Rules"]) if values["Rules"] else None
        stake = parse_stake(values["Stake"], head.terms.stake) if values["Stake"] else fix.Keep.STAKE
        return fix.reprice(seen.whole, fix.parse_range(values["Deals"], head), rules, stake, reason)

    fields = [
        Field("Stake", hint="As 10 THB, or none.", if_empty="as they are"),
        Field("Rules", hint="← → steps through presets and saved rules.", choices=rule_names(), if_empty="as they are"),
        Field("Deals", "all", "As 3-7, 3 or all."),
    ]
    _open(app, session, "Another stake or other rules", fields, make)


def retitle(app: "ClubApp", session: int) -> None:
    head = sessions.night(app.ledger, session).head

    def make(seen: Seen, values: Values, reason: str) -> list[Entry]:
        return [fix.retitle(seen.night.head, values["Title"], parse_day(values["Date"]), reason)]

    _open(
        app,
        session,
        "Title and date",
        [Field("Title", head.title), Field("Date", str(head.day), "As 2026-03-06.")],
        make,
    )


def void_session(app: "ClubApp", session: int) -> None:
    _open(app, session, f"Void all of session {session}", [], lambda seen, _, why: fix.void_session(seen.whole, why))
