"""Commands that list, end and look into sessions."""

import sys
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Context, Option

from club.cli import output as s
from club.cli.commands.exporting import export
from club.domain.money.tally import WATER, in_unit
from club.domain.reports.audit import FINDABLE, what_if
from club.domain.reports.audit import find as find_deals
from club.domain.reports.review import best_plays, left_out
from club.domain.sessions.entries import mark_warnings
from club.domain.sessions.lost_deals import lost_deals
from club.formats.json import shapes
from club.formats.reading import read_deal
from club.formats.sheets.reader import Options
from club.views import audit as audit_view
from club.views import reports
from club.views.text import BLANK, heading
from engine import Refusal
from engine.rules.rule_set import nearest
from engine.wording.messages import msg


def list_sessions(context: Context, as_json: s.AsJson = False) -> None:
    """List the sessions."""
    from club.ledger import summaries
    from club.ledger.sessions import sessions

    ledger = s.open_ledger(context)
    with ledger.reading():
        listed, winners = sessions.listing(ledger), summaries.every_winner(ledger)
    if as_json:
        keys = ("number", "title", "date", "deals", "ended", "seal", "id")
        won = {number: found.players for number, found in winners.items()}
        rows = [dict(zip(keys, it, strict=True), winners=won.get(it.number, []) if it.ended else []) for it in listed]
        s.show_json({"sessions": rows})
    else:
        s.show(reports.sessions(listed, winners, s.width()))


def end(context: Context, session: s.SessionRef) -> None:
    """End a session, back the ledger up and print the summary."""
    from club.ledger.sessions import sessions

    evening = s.open_evening(context)
    ledger = evening.ledger
    state = sessions.find(ledger, session)
    whole = sessions.load(ledger, state.number)
    if lost := lost_deals(whole):
        cure = msg("To bring one back, run club reopen {number}, and press F8 in the app.", number=state.number)
        s.tell(*(one.told(whole) for one in lost), cure)
    evening.end(state.id)
    try:
        export(context, session)
        sys.stdout.flush()
    finally:
        backup = evening.back_up()
    s.tell(msg("backed up to {path}", path=backup))


def reopen(context: Context, session: s.SessionRef) -> None:
    """Open an ended session again, so that the app resumes it."""
    from club.ledger.sessions import sessions

    evening = s.open_evening(context)
    opened = evening.reopen(sessions.find(evening.ledger, session).id)
    s.say(msg("session {number} is open", number=opened.number))


def audit(
    context: Context,
    session: s.SessionRef,
    deal: s.DealNumber,
    rules: s.RulesName = None,
    hands: Annotated[Path | None, Option(metavar="FILE", help="What if these were the hands?")] = None,
    best: Annotated[bool, Option("--best", help="Set each hand beside the best way to lay it.")] = False,
    as_json: s.AsJson = False,
) -> None:
    """Explain a deal. With --rules or --hands, show what it would have paid."""
    from club.ledger.sessions import sessions

    ledger = s.open_ledger(context)
    with ledger.reading():
        record = sessions.booked_deal(ledger, sessions.find(ledger, session), deal)
    width = s.width()
    data, lines = shapes.audit_json(record), audit_view.audit(record, width)
    if rules is not None or hands:
        table = s.chosen_rules(rules) or record.terms.rules
        latest = record.versions[-1] if record.versions else None
        given = read_deal(hands, Options(date.today(), table)) if hands else latest
        if not given:
            raise Refusal(msg("deal {deal} has no hands to score again; give some with --hands", deal=deal))
        other, difference = what_if(record, given.lines, table)
        s.tell(*mark_warnings(other) if hands else ())
        data |= {**shapes.water_json(other), "transfers": shapes.transfers_json(other), "what_if": True}
        data |= {"hands": other.lines, "rules": table.label, "booked": shapes.deal_json(record)}
        data |= {"difference": in_unit(difference, WATER)}
        lines += [BLANK, heading(msg("What if, under {rules}: nothing here is booked", rules=table.label))]
        lines += [
            *audit_view.hands(other, width),
            *audit_view.payments(other, width),
            BLANK,
            *audit_view.effect(record.tally, difference, width, msg("booked")),
        ]
    if best:
        plays = best_plays(record.deal) if record.deal else []
        data["best_play"] = list(map(shapes.best_play_json, plays))
        data["best_play_leaves_out"] = left_out(record.terms.rules)
        lines += [BLANK, heading(msg("Best play")), *audit_view.best_play(plays, width)]
    if as_json:
        s.show_json(data)
    else:
        s.show(lines)


def find(
    context: Context,
    session: s.SessionRef,
    player: Annotated[str, Option(metavar="NAME", help="Who played, or did the event.")] = "",
    event: Annotated[str, Option(help=", ".join(FINDABLE) + ".", autocompletion=lambda: list(FINDABLE))] = "",
    as_json: s.AsJson = False,
) -> None:
    """Find a session's deals by player or by event."""
    from club.ledger.players import players
    from club.ledger.sessions import sessions

    if event and event not in FINDABLE:
        raise s.bad_usage(msg("there is no event {event}; {hint}", event=repr(event), hint=nearest(event, FINDABLE)))
    ledger = s.open_ledger(context)
    whole = sessions.load(ledger, sessions.find(ledger, session).number)
    found = find_deals(whole.deals, player and players.party_name(ledger, player), event)
    if as_json:
        s.show_json({"deals": list(map(shapes.deal_json, found))})
    else:
        s.show(reports.deals(found, whole.players, s.width()))
