"""A session as a sheet that needs no other file to be scored again. Its words are a format, never translated."""

from collections import defaultdict
from collections.abc import Iterator

from club.domain.importing.session_file import tell_hand
from club.domain.money.amounts import Stake, plain_money
from club.domain.sessions.chain import KIND_NAMES
from club.domain.sessions.entries import Amended, Relaid, Terms, Voided
from club.domain.sessions.session import BookedDeal, Session
from club.formats.house_rules import sure_name
from club.formats.sheets.lines import MAX_LINE
from engine import Rules
from engine.rules.toml_text import toml_value
from engine.wording.hands import tell_water


def write_sheet(session: Session) -> str:
    head = session.head
    lines = [f"title: {head.title}", f"date: {head.day}"]
    if session.id:
        lines.append(f"id: {session.id}")
    if head.competition:
        lines.append(f"competition: {head.competition}")
    terms = session.deals[0].terms if session.deals else head.terms
    lines += _rules(terms.rules)
    if terms.stake:
        lines.append(_stake(terms.stake))
    adjustments = defaultdict(list)  # by the deal that they followed
    for made in session.adjustments:
        if any(made.change.water.values()):
            adjustments[made.after].append(made)
    for number in range(len(session.deals) + 1):  # 0 is before the first deal
        if number:
            booked = session.records[number]
            lines += [*_terms(terms, booked.terms), "", *_deal(booked)]
            terms = booked.terms
        for change, reason, *_ in adjustments[number]:
            line = f"adjust: {tell_water(change.water)}" + (f"; {reason}" if reason else "")
            its_terms = Terms(terms.rules, change.stake)
            lines += [*_terms(terms, its_terms), "", line[:MAX_LINE]]
            terms = its_terms
    return "\n".join([*lines, *_terms(terms, head.terms)]) + "\n"


def _terms(old: Terms, new: Terms) -> list[str]:
    lines = _rules(new.rules) if new.rules != old.rules else []
    if new.stake != old.stake:
        lines.append(_stake(new.stake))
    return ["", *lines] if lines else []


def _rules(rules: Rules) -> list[str]:
    return [
        f"rules: {sure_name(rules.based_on)}",
        *(f"rule: {key} = {toml_value(v)}" for key, v in rules.changes.items()),
    ]


def _stake(stake: Stake | None) -> str:
    return f"stake: {plain_money(*stake) if stake else 'none'}"


def _deal(booked: BookedDeal) -> Iterator[str]:
    yield f"deal {booked.number}" + ("" if booked.deal else " void")
    for version in booked.versions[-1:]:
        yield from (f"{name}: {hand}".rstrip() for name, hand in version.lines.items())
    yield from (f"note: {note}" for note in booked.notes)
    for entry in booked.history:
        if isinstance(entry.change, Amended | Voided):
            yield f"# {KIND_NAMES[type(entry.change)]}: {entry.reason}"[:MAX_LINE]
        elif isinstance(change := entry.change, Relaid):
            kind = "misdeal" if change.misdeal else "relaid"
            yield f"# {kind}: {change.player}: {tell_hand(change.before)} -> {tell_hand(change.after)}"[:MAX_LINE]
    for entry in booked.open_disputes:
        yield f"# disputed: {entry.reason}"[:MAX_LINE]
