"""Commands that list, end and look into sessions."""

import re
import sys
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Context, Option, Typer

from club.cli.commands.exporting import export
from club.cli.options import (
    AsJson,
    DealNumber,
    Force,
    PictureFile,
    RulesName,
    SessionRef,
    check_picture,
    chosen_rules,
)
from club.cli.output import say, show, show_json, tell, width
from club.cli.parsing import Command, bad_usage, example, expand_home
from club.cli.settings import open_evening, open_ledger
from club.domain.money.tally import WATER, in_unit
from club.domain.reports.audit import FINDABLE, what_if
from club.domain.reports.audit import find as find_deals
from club.domain.reports.review import best_plays, left_out
from club.domain.reports.standings import Winners
from club.domain.sessions.entries import Deal, mark_warnings
from club.domain.sessions.lost_deals import lost_deals
from club.domain.sessions.session import BookedDeal, SessionListing
from club.formats.files import write_whole
from club.formats.json import shapes
from club.formats.reading import read_deal
from club.formats.sheets.reader import Options
from club.views import audit as audit_view
from club.views import reports
from club.views.text import BLANK, heading
from engine import Refusal, Rules
from engine.rules.rule_set import nearest
from engine.wording.messages import msg

app = Typer()


@app.command("sessions", cls=Command, epilog=example("club sessions --json"))
def list_sessions(context: Context, as_json: AsJson = False) -> None:
    """List the sessions."""
    from club.ledger import summaries
    from club.ledger.sessions import sessions

    ledger = open_ledger(context)
    with ledger.reading():
        listing = sessions.listing(ledger)
        winners = summaries.every_winner(ledger)
    if as_json:
        show_json({"sessions": [_listed_json(listed, winners.get(listed.number)) for listed in listing]})
    else:
        show(reports.sessions(listing, winners, width()))


def _listed_json(listed: SessionListing, winners: Winners | None) -> dict[str, object]:
    return {
        "number": listed.number,
        "title": listed.title,
        "date": listed.day,
        "competition": listed.competition or None,
        "deals": listed.deals,
        "ended": listed.ended,
        "seal": listed.seal,
        "id": listed.id,
        "winners": winners.players if winners and listed.ended else [],
    }


@app.command("end", cls=Command, epilog=example("club end last"))
def end(context: Context, session: SessionRef) -> None:
    """End a session, back the ledger up and print the summary."""
    from club.ledger.sessions import sessions

    evening = open_evening(context)
    ledger = evening.ledger
    state = sessions.find(ledger, session)
    whole = sessions.load(ledger, state.number)
    if lost := lost_deals(whole):
        cure = msg("To bring one back, run club reopen {number}, and press F8 in the app.", number=state.number)
        tell(*(one.told(whole) for one in lost), cure)
    evening.end(state.id)
    try:
        export(context, session)
        sys.stdout.flush()
    finally:
        backup = evening.back_up()
    tell(msg("backed up to {path}", path=backup))


@app.command("reopen", cls=Command, epilog=example("club reopen 3"))
def reopen(context: Context, session: SessionRef) -> None:
    """Open an ended session again, so that the app resumes it."""
    from club.ledger.sessions import sessions

    evening = open_evening(context)
    opened = evening.reopen(sessions.find(evening.ledger, session).id)
    say(msg("session {number} is open", number=opened.number))


@app.command("remove", cls=Command, epilog=example("club remove 3"))
def remove(context: Context, session: SessionRef) -> None:
    """Remove a session that has no deals and no money."""
    from club.ledger.sessions import sessions

    evening = open_evening(context)
    say(evening.remove(sessions.find(evening.ledger, session).id))


@app.command("audit", cls=Command, epilog=example("club audit last 7 --rules fujian"))
def audit(
    context: Context,
    session: SessionRef,
    deal: DealNumber,
    rules: RulesName = None,
    hands: Annotated[
        Path | None, Option(metavar="FILE", help="What if these were the hands?", callback=expand_home)
    ] = None,
    best: Annotated[bool, Option("--best", help="Set each hand beside the best way to lay it.")] = False,
    as_json: AsJson = False,
    picture: PictureFile = None,
    duel: Annotated[str, Option(metavar="NAMES", help="The two players whose duel the picture shows.")] = "",
    force: Force = False,
) -> None:
    """Explain a deal. With --rules or --hands, show what it would have paid."""
    from club.ledger.sessions import sessions
    from club.ledger.store import pictures

    check_picture(picture, {"--json": as_json, "--rules": rules, "--hands": hands, "--best": best})
    if duel and not picture:
        raise bad_usage(msg("--duel goes with a picture; add -o deal.png"))
    ledger = open_ledger(context)
    with ledger.reading():
        found = sessions.find(ledger, session)
        booked = sessions.booked_deal(ledger, found, deal)
    if picture:
        from club.formats.pictures.deal import deal_png, duel_between

        chosen = duel_between(booked, [name.strip() for name in re.split("[,，、]", duel)]) if duel else None
        write_whole(picture, deal_png(found.head.title, booked, chosen), force)
        tell(msg("wrote {output}", output=picture))
        return
    data = shapes.audit_json(booked)
    lines = audit_view.audit(booked, width())
    for digest in booked.pictures:
        try:
            tell(msg("Its picture is {path}", path=pictures.unchanged(ledger.path, found.id, digest)))
        except Refusal as refusal:
            tell(refusal.message)
    if rules is not None or hands:
        other_rules = chosen_rules(rules) or booked.terms.rules
        other, difference = what_if(booked, _hands_to_try(booked, hands, other_rules).lines, other_rules)
        if hands:
            tell(*mark_warnings(other))
        data |= {
            **shapes.water_json(other),
            "transfers": shapes.transfers_json(other),
            "what_if": True,
            "hands": other.lines,
            "rules": other_rules.label,
            "booked": shapes.deal_json(booked),
            "difference": in_unit(difference, WATER),
        }
        lines += [BLANK, heading(msg("What if, under {rules}: nothing here is booked", rules=other_rules.label))]
        lines += audit_view.what_if(booked, other, difference, width())
    if best:
        plays = best_plays(booked.deal) if booked.deal else []
        data["best_play"] = list(map(shapes.best_play_json, plays))
        data["best_play_leaves_out"] = left_out(booked.terms.rules)
        lines += [BLANK, heading(msg("Best play")), *audit_view.best_play(plays, width())]
    if as_json:
        show_json(data)
    else:
        show(lines)


def _hands_to_try(booked: BookedDeal, file: Path | None, rules: Rules) -> Deal:
    if file:
        return read_deal(file, Options(date.today(), rules))
    if not booked.versions:
        raise Refusal(msg("deal {deal} has no hands to score again; give some with --hands", deal=booked.number))
    return booked.versions[-1]


@app.command("find", cls=Command, epilog=example("club find last --player Ann --event kill"))
def find(
    context: Context,
    session: SessionRef,
    player: Annotated[str, Option(metavar="NAME", help="Who played, or did the event.")] = "",
    event: Annotated[str, Option(help=", ".join(FINDABLE) + ".", autocompletion=lambda: list(FINDABLE))] = "",
    as_json: AsJson = False,
) -> None:
    """Find a session's deals by player or by event."""
    from club.ledger.players import players
    from club.ledger.sessions import sessions

    if event and event not in FINDABLE:
        raise bad_usage(msg("there is no event {event}; {hint}", event=repr(event), hint=nearest(event, FINDABLE)))
    ledger = open_ledger(context)
    whole = sessions.load(ledger, sessions.find(ledger, session).number)
    found = find_deals(whole.deals, player and players.party_name(ledger, player), event)
    if as_json:
        show_json({"deals": list(map(shapes.deal_json, found))})
    else:
        show(reports.deals(found, whole.players, width()))
