"""Dialogs that correct a session. Each shows its effect on the totals before it is booked."""

from collections.abc import Callable, Sequence

from club.domain.dates import parse_day
from club.domain.reports.audit import what_if as score_otherwise
from club.domain.reports.words import tell_corrections, tell_lost_horse, tell_repricing
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Amended, Deal, Disputed, Noted, Resolved, mark_warnings, without_horse
from club.domain.sessions.session import BookedDeal
from club.evening.corrections import Corrector, Entries
from club.formats.house_rules import load_rules, name_of, rule_names
from club.ledger.money import books
from club.ledger.store.ledger import Ledger
from club.tui.base.dialog import FormDialog
from club.tui.dialogs.terms import competition_field, horse_field, rules_field, typed_rules, with_horse
from club.tui.widgets.form import REASON, Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views.audit import effect
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.hands import tell_events
from engine.wording.messages import in_sense, joined, msg

Make = Callable[[Corrector, Values], Entries]

SWAP = Field("swap", msg("Swap"), hint=msg("Two names or seat numbers, as Ann, Ben or 1 2."), required=True)


class Correction(Form):
    """A form that asks for a reason, previews a correction's effect, and books it. `make` gives its entries."""

    def __init__(self, seen: Corrector, title: str, fields: Sequence[Field], make: Make) -> None:
        super().__init__(title, [*fields, REASON], self._book, self._effect, msg("book"), seen.fingerprint)
        self.seen, self.make = seen, make

    def _effect(self, values: Values, width: int) -> list[Line]:
        asked = self.fields[:-1]
        try:
            entries = self.make(self.seen, values | {"reason": "-"})
        except Refusal:
            if asked and all(values[field.key] == field.value for field in asked):
                return []  # nothing is typed yet, so nothing is wrong
            raise
        change = self.seen.effect(entries)
        remarks = self._remarks(entries, width)
        return [*remarks, *effect(self.seen.session.tally, change, width)] if change else remarks

    def _remarks(self, entries: Entries, width: int) -> list[Line]:
        typed = [entry.change.deal for entry in entries if type(entry.change) is Amended]
        return [row for deal in typed for row in _warnings(deal, width)]

    def _book(self, values: Values) -> str:
        entries = self.make(self.seen, values)
        self.seen.book(entries)
        return _done(entries)

    def look_again(self) -> None:
        self.seen = Corrector(self.seen.ledger, self.seen.session.id)
        self.fingerprint = self.seen.fingerprint


def _warnings(deal: Deal, width: int) -> list[Line]:
    return [row for warning in mark_warnings(deal)[:2] for row in wrap(warning, width, "warning")]


def _done(entries: Entries) -> str:
    return msg("✓ {what}", what=joined(tell_corrections(entries), "; "))


def _seat_fields(booked: BookedDeal) -> list[Field]:
    """A field for each of the deal's seats, and one more so that someone can be added."""
    lines = [f"{name}: {hand}" for deal in booked.versions[-1:] for name, hand in deal.lines.items()]
    places = min(len(lines) + 1, booked.terms.rules.seats) if lines else 4
    hint = msg("Name: hand. Ctrl+U clears a line; an empty one is nobody.")
    return [
        Field(f"seat {at}", msg("Seat {n}", n=at + 1), lines[at] if at < len(lines) else "", hint, replace=False)
        for at in range(places)
    ]


def _hands(values: Values) -> dict[str, str]:
    return fix.parse_seats(text for key, text in values.items() if key.startswith("seat "))


def amend(ledger: Ledger, session_id: str, number: int) -> FormDialog:
    def make(seen: Corrector, values: Values) -> Entries:
        return seen.amend(number, _hands(values), values["reason"])

    seen = Corrector(ledger, session_id)
    return FormDialog(Correction(seen, msg("Amend deal {n}", n=number), _seat_fields(seen.deal(number)), make))


def swap(ledger: Ledger, session_id: str, number: int) -> FormDialog:
    def make(seen: Corrector, values: Values) -> Entries:
        return seen.swap(number, values[SWAP.key], values["reason"])

    return FormDialog(Correction(Corrector(ledger, session_id), msg("Swap two hands"), [SWAP], make))


def what_if(booked: BookedDeal) -> FormDialog:
    """Shows what a deal would have paid with other hands or rules, and books nothing."""

    def preview(values: Values, width: int) -> list[Line]:
        rules = booked.terms.rules
        rules = rules if values["rules"] == name_of(rules) else typed_rules(values, rules)
        deal, change = score_otherwise(booked, _hands(values), rules)
        told = joined(tell_events(deal.events), " · ")
        events = wrap(told, width, "accent") if told else []
        return [*effect(booked.tally, change, width, msg("booked")), *events, *_warnings(deal, width)]

    title = msg("What if, in deal {n}? Nothing is booked", n=booked.number)
    fields = [*_seat_fields(booked), rules_field(booked.terms.rules)]
    return FormDialog(Form(title, fields, preview=preview, verb=msg("close")))


def void(ledger: Ledger, session_id: str, number: int) -> FormDialog:
    def make(seen: Corrector, values: Values) -> Entries:
        return seen.void(number, values["reason"])

    return FormDialog(Correction(Corrector(ledger, session_id), msg("Void deal {n}", n=number), [], make))


def unvoid(ledger: Ledger, session_id: str, number: int) -> FormDialog:
    def make(seen: Corrector, values: Values) -> Entries:
        return seen.unvoid(number, values["reason"])

    return FormDialog(Correction(Corrector(ledger, session_id), msg("Bring back deal {n}", n=number), [], make))


def void_session(ledger: Ledger, session_id: str) -> FormDialog:
    seen = Corrector(ledger, session_id)
    title = msg("Void all of session {n}", n=seen.session.number)
    return FormDialog(Correction(seen, title, [], lambda seen, values: seen.void_all(values["reason"])))


def remark(ledger: Ledger, session_id: str, number: int, kind: type[Noted | Disputed | Resolved]) -> FormDialog:
    """Asks for a note, a dispute or its outcome. It moves no water, so play may go on while it is written."""
    title, label = {
        Noted: (msg("Note on deal {n}", n=number), msg("Note")),
        Disputed: (msg("Dispute deal {n}", n=number), in_sense("what a dispute concerns", "About")),
        Resolved: (msg("Close the dispute of deal {n}", n=number), msg("Outcome")),
    }[kind]

    def submit(values: Values) -> str:
        with ledger.writing():
            now = Corrector(ledger, session_id)
            now.book(entries := now.remark(kind, number, values[REASON.key]))
        return _done(entries)

    return FormDialog(Form(title, [Field(REASON.key, label, required=True)], submit, verb=msg("book")))


def adjust(ledger: Ledger, session_id: str) -> FormDialog:
    def make(seen: Corrector, values: Values) -> Entries:
        return seen.adjust(values["water"], values["reason"])

    hint = msg("As Ann +5, Ben -5. It sums to zero.")
    if books.has_kitty(ledger):
        hint = msg("As Ann +5, Ben -5. It sums to zero, and may name the kitty.")
    fields = [Field("water", msg("Water"), hint=hint, required=True)]
    return FormDialog(Correction(Corrector(ledger, session_id), msg("Adjust"), fields, make))


class Repricing(Correction):
    DOING = RECORDING

    def _remarks(self, entries: Entries, width: int) -> list[Line]:
        reach = [row for told in tell_repricing(self.seen.whole, entries) for row in wrap(told, width, "accent", "  ")]
        return reach + [
            row for told in tell_lost_horse(self.seen.whole, entries) for row in wrap(told, width, "warning")
        ]


def reprice(ledger: Ledger, session_id: str) -> FormDialog:
    seen = Corrector(ledger, session_id)
    horse = horse_field(seen.session.head.terms.rules)

    def make(seen: Corrector, values: Values) -> Entries:
        head = seen.session.head
        rules, card = with_horse(load_rules(values["rules"]), values["horse"]) if values["rules"] else None, None
        if not rules and values["horse"] != horse.value:  # untouched, it leaves each deal its own
            card = with_horse(without_horse(head.terms.rules), values["horse"]).horse.card
        return seen.reprice(values["deals"], values["stake"] or None, rules, values["reason"], card)

    fields = [
        Field("stake", msg("Stake"), hint=msg("As 10 THB, or none."), if_empty=msg("as they are")),
        Field("rules", msg("Rules"), choices=rule_names(), if_empty=msg("as they are")),
        horse,
        Field("deals", msg("Deals"), "all", msg("As 3-7, 3 or all.")),
    ]
    return FormDialog(Repricing(seen, msg("Another stake or other rules"), fields, make))


def retitle(ledger: Ledger, session_id: str) -> FormDialog:
    def make(seen: Corrector, values: Values) -> Entries:
        return seen.retitle(values["title"], parse_day(values["date"]), values["reason"], values["competition"])

    seen = Corrector(ledger, session_id)
    head = seen.session.head
    fields = [
        Field("title", msg("Title"), head.title),
        Field("date", msg("Date"), str(head.day), msg("As 2026-03-06. That night's costs and payments move with it.")),
        competition_field(ledger, head.competition),
    ]
    return FormDialog(Correction(seen, msg("Title and date"), fields, make))
