"""A competition's next round: who plays it, and then the draw to say yes to."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from club.domain.competitions.draw import MOST_PLAYERS
from club.domain.competitions.scope import clean_competition
from club.domain.players.names import parse_names
from club.domain.sessions.entries import Terms
from club.domain.sessions.seating import Seating
from club.evening import rounds
from club.ledger.players import players
from club.tui.app import ClubApp
from club.tui.base.dialog import Confirm, FormDialog
from club.tui.base.page import Page
from club.tui.dialogs.terms import competition_field, terms_fields, typed_terms
from club.tui.widgets.form import Field, Values
from club.tui.widgets.players_form import PlayersForm
from club.views.seasons.ranking import drawn_rounds
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

_SEATINGS = {"mixed": msg("as few repeated meetings as can be"), "standings": msg("like with like, by the standings")}


def next_round(page: Page, names: Sequence[str], competition: str, before: Terms) -> FormDialog:
    app = page.app

    def submit(values: Values) -> None:
        field, terms = parse_names(values["players"]), typed_terms(values, before)
        name, seating = clean_competition(values["competition"]), values["seating"].lower()
        if seating not in _SEATINGS:
            raise Refusal(msg("the seating is one of {ways}", ways=joined(_SEATINGS)))
        ending = [table.session.head.title for table in rounds.check(app.evening, name, field)]
        warnings = [*form.hints(), *([msg("This ends {tables}.", tables=joined(ending, "; "))] if ending else [])]
        draw = partial(rounds.draw_rounds, app.ledger, name, field, 1, terms.rules.seats, seating == "standings")
        page.jobs.wait_for(
            msg("Drawing"), draw, lambda it: app.push_screen(start_round(app, name, it, terms, warnings))
        )

    more = [
        replace(competition_field(app.ledger, competition), required=True, if_empty=""),
        Field("seating", msg("Seating"), "mixed", choices=list(_SEATINGS), captions=_SEATINGS),
        *terms_fields(before),
    ]
    people, everyone = players.people(app.ledger), Seating(tuple(names))
    form = PlayersForm(
        msg("Next round"),
        everyone,
        people,
        lambda _: MOST_PLAYERS,
        submit,
        more,
        msg("draw"),
        msg("Everyone who plays this round, in any order."),
    )
    return FormDialog(form)


def start_round(app: ClubApp, competition: str, drawn: rounds.Drawn, terms: Terms, warnings: Sequence[str]) -> Confirm:
    def details(width: int) -> list[Line]:
        warned = [row for warning in warnings for row in wrap(warning, width, "warning")]
        return [*drawn_rounds(drawn, width), *wrap(terms.told, width), *warned]

    def then() -> str:
        started = rounds.start_round(app.evening, competition, drawn, terms)
        try:
            rounds.move_phones(app.evening, started, lambda table: app.phone_server().serve(table))
        finally:  # the round has started, even if its phones cannot be served
            app.go.table(started.opened[0])
            assert isinstance(app.screen, Page)
            if started.ended:
                app.screen.jobs.wait_for(msg("Backing up"), app.back_up, lambda _: None)
        return msg("Ctrl+T switches tables.") if len(started.opened) > 1 else ""

    return Confirm(msg("Start this round of {competition}?", competition=competition), details, then)
