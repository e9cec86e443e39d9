"""Compares two copies of a session that two ledgers have each added to, and finds what one can take or must ask."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from club.domain.importing.session_file import content, difference
from club.domain.money.amounts import Stake
from club.domain.sessions import entries as e
from club.domain.sessions.chain import Archive
from club.domain.sessions.session import BookedDeal, advance, deal_number, replay
from engine import Refusal
from engine.wording.hands import tell_water
from engine.wording.messages import joined, msg


class Identity(NamedTuple):
    """What an entry is known by in any ledger."""

    body: str  # it says who made the entry, and when
    occurrence: int  # among those with that body, from 1


class _Adjustment(NamedTuple):
    water: Mapping[str, int]
    stake: Stake | None
    reason: str | None  # none if it corrects another adjustment


Entries = dict[Identity, e.Entry]
Subject = int | type[e.Change]  # a deal's number, or else the kind of change

_CORRECTS = re.compile(r'(?<=,"corrects":)[1-9]\d*')  # a position, which differs between the two


def identities(archive: Archive) -> list[Identity]:
    """Returns the identity of each entry, in order."""
    seen: Counter[str] = Counter()
    found = []
    for link in archive.links:
        body = _CORRECTS.sub("", link.body)
        seen[body] += 1
        found.append(Identity(body, seen[body]))
    return found


def to_add(here: Archive, there: Archive) -> tuple[list[str], list[str]]:
    """Returns the bodies that `here` lacks, and a message for each thing that the two changed differently.

    Where they agree, `here` keeps its own entries. If they differ anywhere, no bodies are returned.
    """
    mine = dict(zip(identities(here), here.entries(), strict=True))
    theirs = dict(zip(identities(there), there.entries(), strict=True))
    ours, its = _by_subject(mine), _by_subject(theirs)
    # Each of their entries that is left behind; for an adjustment, with the one here that stands for it.
    left_behind, differences = dict[Identity, Identity](), list[Subject]()
    for subject in filter(None, its):
        if subject is e.Adjusted:
            twins, agree = _twin_adjustments(ours[subject], its[subject])
        else:
            count = _out_of_date(subject, ours[subject], its[subject])
            twins = {key: key for key in list(its[subject])[:count]}
            agree = count is not None
        left_behind |= twins
        if not agree:
            differences.append(subject)
    new = {key: entry for key, entry in theirs.items() if key not in mine and key not in left_behind}
    taken, stuck = _following(list(mine.values()), new)
    if differences := differences or stuck:
        return [], [_difference(it, [*its[it].values()], [*ours[it].values()]) for it in differences]
    positions = {key: str(at) for at, key in enumerate((*mine, *taken), 1)}
    keys = [left_behind.get(key, key) for key in theirs]
    bodies = dict(zip(theirs, (link.body for link in there.links), strict=True))
    return [_CORRECTS.sub(lambda at: positions[keys[int(at[0]) - 1]], bodies[key]) for key in taken], []


def _subject(entry: e.Entry) -> Subject | None:
    """Returns what an entry is about. A remark has no subject, since two never disagree."""
    if isinstance(entry.change, e.Noted | e.Disputed | e.Resolved):
        return None
    return deal_number(entry.change) or type(entry.change)


def _by_subject(entries: Entries) -> defaultdict[Subject | None, Entries]:
    found = defaultdict[Subject | None, Entries](dict)
    for key, entry in entries.items():
        found[_subject(entry)][key] = entry
    return found


def _out_of_date(subject: Subject, ours: Entries, its: Entries) -> int | None:
    """Counts their first entries about a subject that this ledger has no use for, or gives None if the two disagree.

    A side counts as unchanged if it is as both began, or as the other once was by its own entries.
    """
    if [*ours] == [*its][: len(ours)]:
        return 0
    before = _state(subject, [entry for key, entry in its.items() if key in ours])
    here, there = _own_states(subject, ours, its), _own_states(subject, its, ours)
    now, its_now = _state(subject, [*ours.values()]), _state(subject, [*its.values()])
    if now == its_now or subject is e.TermsSet:  # terms for deals to come move no money
        return len(its)
    agreed_at = [count for count, state in there.items() if state == now]
    we_are_behind = now == before or bool(agreed_at)
    they_are_behind = its_now == before or its_now in here.values()
    if we_are_behind == they_are_behind:
        return None
    if they_are_behind:
        return len(its)
    return 0 if now == before else max(agreed_at)


def _own_states(subject: Subject, side: Entries, other: Entries) -> dict[int, object]:
    """Returns the state after each entry that only this side has, by how many entries it had then."""
    entries = [*side.values()]
    return {count: _state(subject, entries[:count]) for count, key in enumerate(side, 1) if key not in other}


def _state(subject: Subject, entries: Sequence[e.Entry]) -> object:
    if isinstance(subject, int):
        return content(BookedDeal(subject, entries).deal)
    return [entry.change for entry in entries[-1:]]


def _twin_adjustments(ours: Entries, its: Entries) -> tuple[dict[Identity, Identity], bool]:
    """Returns their adjustments that this ledger made too, and whether the rest can stand together.

    They cannot if two have the same water for different reasons, or if each side corrected one in its own way.
    """
    mine = _own_adjustments(ours, its)
    twins, rest = {}, []
    for key, made in _own_adjustments(its, ours).items():
        if twin := next((it for it in mine if mine[it] == made), None):
            twins[key] = twin
            del mine[twin]
        else:
            rest.append(made)
    pairs = product(rest, mine.values())
    clash = any(one.water == other.water or (one.reason is None and other.reason is None) for one, other in pairs)
    return twins, not clash


def _own_adjustments(side: Entries, other: Entries) -> dict[Identity, _Adjustment]:
    return {
        key: _Adjustment(change.water, change.stake, None if change.corrects else entry.reason)
        for key, entry in side.items()
        if key not in other and isinstance(change := entry.change, e.Adjusted)
    }


def _difference(subject: Subject, file: Sequence[e.Entry], ledger: Sequence[e.Entry]) -> str:
    if isinstance(subject, int):
        what = (
            difference(BookedDeal(subject, file), BookedDeal(subject, ledger))
            if ledger
            else msg("only the file has it")
        )
        return msg("deal {number}: {what}", number=subject, what=what)
    return msg("the file has {one}, and the ledger {other}", one=_tell(file), other=_tell(ledger))


def _tell(entries: Sequence[e.Entry]) -> str:
    if isinstance(last := entries[-1].change, e.Retitled):
        return msg("{title}, {day}", title=last.title, day=last.day)
    if isinstance(last, e.CompetitionSet):
        return last.name or msg("no competition")
    told = (
        msg("{what} ({reason})", what=tell_water(entry.change.water), reason=entry.reason)
        for entry in entries
        if isinstance(entry.change, e.Adjusted)
    )
    return msg("adjustments of {water}", water=joined(told, "; "))


def _following(entries: Sequence[e.Entry], new: Entries) -> tuple[list[Identity], list[Subject]]:
    """Returns the new entries that can follow these, and the first subject that cannot.

    A remark that cannot follow is left out.
    """
    session = replay(entries)
    head, booked_deals = session.head, dict(session.records)
    taken: list[Identity] = []
    for key, entry in new.items():
        number = deal_number(entry.change)
        booked = booked_deals.get(number, BookedDeal(number))
        try:
            head = advance(head, booked, entry.change)
        except Refusal:
            if subject := _subject(entry):
                return taken, [min(subject, head.last_deal + 1) if isinstance(subject, int) else subject]
        else:
            booked_deals[number] = booked.then(entry)
            taken.append(key)
    return taken, []
