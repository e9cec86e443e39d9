"""Dialogs about a table's play: its stake, its banker, taking a deal back, and ending."""

from collections.abc import Callable, Sequence
from functools import partial

from club.domain.money.tally import tally
from club.domain.reports.words import tell_disputes
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import without_horse
from club.domain.sessions.lost_deals import LostDeal, lost_deals
from club.domain.sessions.session import Session, apply
from club.evening.table.banker import set_banker
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from club.tui.app import ClubApp
from club.tui.base.dialog import Confirm, FormDialog, OtherAnswer
from club.tui.base.page import Page
from club.tui.commands import TONIGHT, UNDO
from club.tui.dialogs.corrections import SWAP
from club.tui.dialogs.terms import horse_field, rules_field, stake_field, typed_terms
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import READING
from club.views.audit import effect
from club.views.text import BLANK, Line, columns, section, wrap
from engine import Refusal, Rules
from engine.wording.messages import joined, msg, plural


def stake(table: LiveTable, rules: Rules) -> FormDialog:
    before, number = table.terms, table.number

    def submit(values: Values) -> str:
        table.change_terms(typed_terms(values, before), number)
        return msg("From deal {n}: {terms}.", n=table.number, terms=table.terms.told)

    def preview(values: Values, width: int) -> list[Line]:
        terms = typed_terms(values, before).told
        told = msg(
            "From deal {n}: {terms}. Earlier deals stay; the audit can reprice them.", n=table.number, terms=terms
        )
        return wrap(told, width)

    fields = [stake_field(before), rules_field(without_horse(rules)), horse_field(rules)]
    return FormDialog(Form(msg("Stake and rules"), fields, submit, preview))


def banker(table: LiveTable) -> FormDialog:
    if not table.deal.rules.banker.enabled:
        raise Refusal(msg("these rules have no banker; F6 changes the rules, and :rules makes your own"))
    seen, seats, before = table.session, table.deal.seats, table.deal.banking_in_force

    def submit(values: Values) -> str:
        bets = {name: values[f"bet {name}"] or "1" for name in seats}
        set_banker(table, seen, values["banker"], values["every"] or "0", bets)
        return msg("{name} is the banker.", name=table.deal.banking.banker)

    moves = msg("The bank then passes to the next seat. 1 is each deal, and empty is never.")
    bet = msg("Times the stake, until it is changed. The banker's own waits.")
    turns = ("", "1", "2", "3", "4")
    fields = [
        Field("banker", msg("Banker"), before.banker if before.banker in seats else seats[0], "", seats, required=True),
        Field("every", msg("Deals until it moves"), str(before.every or ""), moves, turns, if_empty=msg("stays")),
    ]
    for name in seats:
        fields.append(Field(f"bet {name}", msg("{name} bets", name=name[:20]), str(before.bets.get(name, 1)), bet))
    return FormDialog(Form(msg("Banker and bets"), fields, submit))


def swap(table: LiveTable) -> FormDialog:
    def submit(values: Values) -> None:
        table.swap(*fix.parse_two_seats(values[SWAP.key], table.deal.seats))

    return FormDialog(Form(msg("Swap two hands"), [SWAP], submit, verb=msg("swap")))


def undo(table: LiveTable) -> Confirm:
    seen, last = table.session, sessions.booked_deal(table.ledger, table.session, table.last_deal)

    def details(width: int) -> list[Line]:
        hands = columns(last.versions[-1].lines.items(), "<<", width=width)
        return [*hands, BLANK, *effect(seen.tally, change, width)]

    def then() -> str:
        table.undo(seen, last)
        return msg("Deal {n} is back in the seats. Mend it, and book it again.", n=last.number)

    _, change = apply(seen.head, lambda _: last, [fix.undo(last)])  # it refuses a void deal
    return Confirm(msg("Undo deal {n}?", n=last.number), details, then)


def misdeal(table: LiveTable, clear: Callable[[str], None]) -> Confirm:
    """Asks before clearing the hands. `clear` is given the key of the deal that was asked about."""
    told = [msg("Its hands are thrown away, and nothing is booked.")]
    if table.session.head.undone_terms:
        told.append(msg("It was undone, so it no longer counts until it is booked again."))
    question = msg("Throw deal {n} in?", n=table.number)
    return Confirm(question, lambda width: wrap(joined(told, " "), width), partial(clear, table.key))


def bring_back(app: ClubApp, table: LiveTable, choices: Sequence[LostDeal]) -> Confirm:
    """Offers to book the first of some undone deals again, with a key for the next."""
    seen, (lost, *others) = table.session, choices

    def details(width: int) -> list[Line]:
        change = tally([(lost.deal.water, lost.deal.terms.stake)])
        return [*columns(lost.deal.lines.items(), "<<", width=width), BLANK, *effect(seen.tally, change, width)]

    def then() -> str:
        booked = table.bring_back(seen, lost.deal)
        return msg("✓ It counts again, as deal {n}. F8 ends the night.", n=booked.number)

    def offer_next() -> None:
        app.push_screen(bring_back(app, table, [*others, lost]))

    other = [OtherAnswer(UNDO.key, msg("another deal"), offer_next)] if others else []
    return Confirm(msg("Book these hands again, as deal {n}?", n=table.number), details, then, *other)


def ask_to_end(page: Page, tables: Sequence[LiveTable]) -> None:
    """Reads those tables' deals, and then asks whether to end them."""
    for table in tables:
        table.refresh()
    page.jobs.wait_for(
        READING,
        lambda _: [sessions.load(page.ledger, table.session.number) for table in tables],
        lambda whole: page.app.push_screen(end(page, tables, whole)),
    )


def end(page: Page, tables: Sequence[LiveTable], whole: Sequence[Session]) -> Confirm:
    """Asks whether to end one table or several, then shows their summary while the ledger is backed up."""
    app, here, seen = page.app, tables[0], tables[0].session
    is_one = len(tables) == 1

    def details(width: int) -> list[Line]:
        booked = plural(
            "{n:,} deal booked. The ledger is backed up, and the summary opens.",
            "{n:,} deals booked. The ledger is backed up, and the summary opens.",
            sum(len(session.played) for session in whole),
        )
        lines = wrap(booked, width)
        for table, session in zip(tables, whole, strict=True):
            lines += [] if is_one else wrap(session.head.title, width, "bold")
            lines += _loose_ends(table, session, width)
        return lines

    def then() -> None:
        playing = app.evening.end_together(tables)
        try:
            if playing:
                app.go.table(playing.id)
            else:
                app.go.start()
            app.go.summary(seen.id, whole_evening=not is_one)
        finally:  # its turn comes after the summary's, which can be read meanwhile
            shown = app.screen
            assert isinstance(shown, Page)
            shown.reload()
            shown.jobs.wait_for(msg("Backing up"), app.back_up, lambda _: None)

    if not is_one:
        return Confirm(msg("End these {n} tables?", n=len(tables)), details, then)
    others = []
    if lost := lost_deals(whole[0]):
        others.append(OtherAnswer(UNDO.key, msg("bring it back"), lambda: app.push_screen(bring_back(app, here, lost))))
    elif not whole[0].records:
        others.append(OtherAnswer("v", msg("remove"), lambda: app.push_screen(remove(app, seen.id))))
    if len(alike := app.evening.alike(here)) > 1:
        others.append(OtherAnswer(TONIGHT.key, msg("all tables"), partial(ask_to_end, page, alike)))
    return Confirm(msg("End {title}?", title=seen.head.title), details, then, *others)


def _loose_ends(table: LiveTable, session: Session, width: int) -> list[Line]:
    unbooked = msg("Deal {n} is typed but not booked, so it does not count.", n=table.number)
    lines = [] if table.deal.is_empty else wrap(unbooked, width, "warning")
    lines += [row for one in lost_deals(session) for row in wrap(one.told(session), width, "warning bold", "  ")]
    return lines + section(msg("Open disputes"), tell_disputes(session), width, "warning")


def remove(app: ClubApp, session_id: str) -> Confirm:
    """Asks whether to remove a session that was started by mistake."""
    app.evening.check_removable(session_id)
    session = sessions.by_id(app.ledger, session_id)

    def then() -> str:
        told = app.evening.remove(session_id)
        if not session.ended:  # its table may be the screen at the bottom
            app.go_to_open_table()
        return msg("✓ {what}", what=told)

    told = msg("It has no deals and no money, so nothing is lost.")
    return Confirm(msg("Remove {title}?", title=session.head.title), lambda width: wrap(told, width), then)
