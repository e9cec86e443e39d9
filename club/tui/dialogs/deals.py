"""What the table's keys open to change the table itself."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from club.domain.money.tally import tally
from club.domain.players.names import name_key, parse_names
from club.domain.reports.words import tell_disputes
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import without_horse
from club.domain.sessions.lost_deals import LostDeal, lost_deals
from club.domain.sessions.seating import seated
from club.domain.sessions.session import Session, apply
from club.evening import moving
from club.evening.table.live import LiveTable
from club.ledger.players import players
from club.ledger.sessions import evenings, sessions
from club.tui.app import ClubApp
from club.tui.base.dialog import Confirm, FormDialog, OtherAnswer
from club.tui.base.page import Page
from club.tui.commands import UNDO
from club.tui.dialogs.terms import horse_field, rules_field, stake_field, typed_terms
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.players_form import PlayersForm
from club.views.audit import effect
from club.views.text import BLANK, Line, columns, section, wrap
from engine import Refusal, Rules
from engine.wording.messages import joined, msg, plural


def seats(table: LiveTable) -> FormDialog:
    before = table.session.seating

    def submit(values: Values) -> str:
        table.refresh()
        if table.session.seating != before:  # phones may book a deal, and so rotate the bench
            raise Refusal(msg("the seats have changed since this opened; press Esc, and look again"))
        seating = seated(parse_names(values["players"]), table.terms.rules.seats, table.session.seating)
        newcomers = (name for name in seating.everyone if name not in before.everyone)
        moving.refuse_seated_elsewhere(table.ledger, newcomers, table.session)
        moving.reseat(table, replace(seating, rotates=form.rotates.value))
        return joined(form.hints(), " ")

    people = players.people(table.ledger)
    form = PlayersForm(msg("Seats"), table.session.seating, people, lambda _: table.terms.rules.seats, submit)
    return FormDialog(form)


def stake(table: LiveTable, rules: Rules) -> FormDialog:
    before, number = table.terms, table.number

    def submit(values: Values) -> str:
        table.refresh()
        if table.number != number:
            raise Refusal(msg("deal {n} was booked meanwhile; press Esc, and look again", n=number))
        table.change_terms(typed_terms(values, before))
        return msg("From deal {n}: {terms}.", n=table.number, terms=table.terms.told)

    def preview(values: Values, width: int) -> list[Line]:
        terms = typed_terms(values, before).told
        told = msg(
            "From deal {n}: {terms}. Earlier deals stay; the audit can reprice them.", n=table.number, terms=terms
        )
        return wrap(told, width)

    fields = [stake_field(before), rules_field(without_horse(rules)), horse_field(rules)]
    return FormDialog(Form(msg("Stake and rules"), fields, submit, preview))


def swap(table: LiveTable) -> FormDialog:
    def submit(values: Values) -> None:
        names, typed = table.deal.seats, values["swap"]
        known = {word: name for at, name in enumerate(names, 1) for word in (str(at), name_key(name))}
        match [known.get(name_key(word)) for word in typed.split("," if "," in typed else None)]:
            case [str(one), str(other)] if one != other:
                table.swap(one, other)
            case _:
                raise Refusal(msg("name two of the seats, as {names}", names=joined(names[:2])))

    field = Field("swap", msg("Swap"), hint=msg("Two names or seat numbers, as Ann, Ben or 1 2."), required=True)
    return FormDialog(Form(msg("Swap two hands"), [field], submit, verb=msg("swap")))


def undo(table: LiveTable, number: int) -> Confirm:
    state = table.session
    record = sessions.booked_deal(table.ledger, state, number)
    _, change = apply(state.head, lambda _: record, [fix.undo(record)])

    def details(width: int) -> list[Line]:
        hands = columns(record.versions[-1].lines.items(), "<<", width=width)
        return [*hands, BLANK, *effect(state.tally, change, width)]

    def then() -> str:
        table.undo(state, record)
        return msg("Deal {n} is back in the seats. Mend it, and book it again.", n=number)

    return Confirm(msg("Undo deal {n}?", n=number), details, then)


def misdeal(table: LiveTable, clear: Callable[[], None]) -> Confirm:
    key, told = table.key, [msg("Its hands are thrown away, and nothing is booked.")]
    if table.session.head.undone_terms:
        told.append(msg("It was undone, so it no longer counts until it is booked again."))

    def then() -> None:
        if table.key != key:
            raise Refusal(msg("the table has moved on to deal {n}; nothing was cleared", n=table.number))
        clear()

    return Confirm(msg("Throw deal {n} in?", n=table.number), lambda width: wrap(joined(told, " "), width), then)


def bring_back(app: ClubApp, table: LiveTable, choices: Sequence[LostDeal]) -> Confirm:
    """Offers the first, and a key for the next."""
    state, (lost, *others) = table.session, choices

    def details(width: int) -> list[Line]:
        change = tally([(lost.deal.water, lost.deal.terms.stake)])
        return [*columns(lost.deal.lines.items(), "<<", width=width), BLANK, *effect(state.tally, change, width)]

    def then() -> str:
        record = table.bring_back(state, lost.deal)
        return msg("✓ It counts again, as deal {n}. F8 ends the night.", n=record.number)

    def offer_next() -> None:
        app.push_screen(bring_back(app, table, [*others, lost]))

    other = OtherAnswer(UNDO.key, msg("another deal"), offer_next) if others else None
    return Confirm(msg("Book these hands again, as deal {n}?", n=table.number), details, then, other)


def end(app: ClubApp, table: LiveTable, session: Session) -> Confirm:
    state, lost = table.session, lost_deals(session)

    def details(width: int) -> list[Line]:
        booked = plural(
            "{n:,} deal booked. The ledger is backed up, and the summary opens.",
            "{n:,} deals booked. The ledger is backed up, and the summary opens.",
            len(session.played),
        )
        lines = wrap(booked, width)
        if not table.deal.is_empty:
            lines += wrap(
                msg("Deal {n} is typed but not booked, so it does not count.", n=table.number), width, "warning"
            )
        lines += [row for one in lost for row in wrap(one.told(session), width, "warning bold", "  ")]
        return lines + section(msg("Open disputes"), tell_disputes(session), width, "warning")

    def then() -> None:
        sessions.close(app.ledger, state.id)
        try:
            evening = evenings.tonight(app.ledger, state.number)
            if playing := [other for other in sessions.listing(app.ledger, only_open=True) if other.number in evening]:
                app.go_home("table", playing[0].id)
            else:
                app.go_home("start")
            app.open("summary", state.id)
        finally:  # its turn comes after the summary's, which can be read meanwhile
            page = app.screen
            assert isinstance(page, Page)
            page.reload()
            page.jobs.wait_for(msg("Backing up"), app.back_up, lambda _: None)

    def offer_back() -> None:
        app.push_screen(bring_back(app, table, lost))

    other = OtherAnswer(UNDO.key, msg("bring it back"), offer_back) if lost else None
    return Confirm(msg("End {title}?", title=state.head.title), details, then, other)
