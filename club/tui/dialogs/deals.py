"""Dialogs about a table's play: its stake, its banker, taking a deal back, and ending."""

from collections.abc import Callable, Sequence
from functools import partial

from club.domain.money.tally import tally
from club.domain.players.names import name_key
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
from club.tui.commands import UNDO
from club.tui.dialogs.terms import horse_field, rules_field, stake_field, typed_terms
from club.tui.widgets.form import Field, Form, Values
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
        names, typed = table.deal.seats, values["swap"]
        known = {word: name for at, name in enumerate(names, 1) for word in (str(at), name_key(name))}
        match [known.get(name_key(word)) for word in typed.split("," if "," in typed else None)]:
            case [str(one), str(other)] if one != other:
                table.swap(one, other)
            case _:
                raise Refusal(msg("name two of the seats, as {names}", names=joined(names[:2])))

    field = Field("swap", msg("Swap"), hint=msg("Two names or seat numbers, as Ann, Ben or 1 2."), required=True)
    return FormDialog(Form(msg("Swap two hands"), [field], submit, verb=msg("swap")))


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

    other = OtherAnswer(UNDO.key, msg("another deal"), offer_next) if others else None
    return Confirm(msg("Book these hands again, as deal {n}?", n=table.number), details, then, other)


def end(app: ClubApp, table: LiveTable, session: Session) -> Confirm:
    """Asks whether to end the session, then shows its summary while the ledger is backed up."""
    seen, lost = table.session, lost_deals(session)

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
        playing = app.evening.end(seen.id)
        try:
            if playing:
                app.go.table(playing.id)
            else:
                app.go.start()
            app.go.summary(seen.id)
        finally:  # its turn comes after the summary's, which can be read meanwhile
            page = app.screen
            assert isinstance(page, Page)
            page.reload()
            page.jobs.wait_for(msg("Backing up"), app.back_up, lambda _: None)

    def offer_back() -> None:
        app.push_screen(bring_back(app, table, lost))

    other = OtherAnswer(UNDO.key, msg("bring it back"), offer_back) if lost else None
    return Confirm(msg("End {title}?", title=seen.head.title), details, then, other)
