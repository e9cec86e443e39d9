"""A session that arrives in a file, and how it compares with one that is stored."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from club.domain.players.names import name_key
from club.domain.reports.words import tell_water
from club.domain.sessions import entries as e
from club.domain.sessions.chain import Archive
from club.domain.sessions.session import Adjustment, Record, Session, deal_number
from engine.cards import Hand
from engine.notation import parse_hand


@dataclass(frozen=True)
class SessionFile:
    session: Session  # its id is empty if the file had none
    dated: bool  # whether the file gave the date
    warnings: tuple[str, ...] = ()
    archive: Archive | None = None  # from a JSON export, with a link for each entry


def differences(new: Session, stored: Session) -> list[str]:
    """Where `new` contradicts `stored`. To lack a deal, or to have it as it once was, does not."""
    pairs = zip(new.deals, stored.deals, strict=False)
    found = [
        f"deal {mine.number}: {_difference(mine, theirs)}" for mine, theirs in pairs if not _once_was(mine, theirs)
    ]
    if 0 < (undone := _undone(new, stored)) < len(new.deals) - len(stored.deals):
        found.append(f"deal {len(stored.deals) + undone}: undone in the ledger only")
    extra, missing = _only_in(new, stored), _only_in(stored, new)
    for whose, adjustments in (("the file", extra), ("the ledger", missing)) if extra and missing else ():
        found += [f"only {whose} adjusts {tell_water(c.water)}, at {c.stake or 'no stake'}" for c, *_ in adjustments]
    return found


def additions(new: Session, stored: Session) -> list[e.Entry]:
    """The entries of `new` that `stored` lacks, given that they have no differences."""
    last, extra = len(stored.deals), {made.position: made for made in _only_in(new, stored)}
    goes_on = len(new.deals) > last + _undone(new, stored)
    notes, added = {(record.number, note) for record in stored.deals for note in record.notes}, []
    for position, entry in enumerate(new.entries, 1):
        number = deal_number(entry.change)
        if position in extra:
            added.append(replace(entry, change=replace(extra[position].change, corrects=0)))
        elif goes_on if number > last else isinstance(entry.change, e.Noted) and (number, entry.reason) not in notes:
            added.append(entry)
    return added + ([e.Entry(e.TermsSet(new.head.terms))] if goes_on and new.head.terms != stored.head.terms else [])


def since_corrected(new: Session, stored: Session) -> list[int]:
    """The deals that `new` has as they once were, but no longer are."""
    now = ((mine, stored.records.get(mine.number)) for mine in new.deals)
    return [mine.number for mine, theirs in now if theirs and _content(mine.deal) != _content(theirs.deal)]


def is_part_of(new: Session, stored: Session) -> bool:
    return len(new.deals) < len(stored.deals) or bool(_only_in(stored, new))


def is_copy(new: Session, stored: Session, dated: bool) -> bool:
    """Whether most deals in cards of the shorter one are in both. A file without a date must have them all."""
    mine, theirs = _dealt(new), _dealt(stored)
    every_version = set().union(*theirs)
    shared = sum(not versions.isdisjoint(every_version) for versions in mine)
    same_table = {name_key(name) for name in new.players} & {name_key(name) for name in stored.players}
    if not (shared and same_table):
        return False
    return 2 * shared > min(len(mine), len(theirs)) if dated else shared == len(mine) == len(theirs)


def _dealt(session: Session) -> list[set[Hashable]]:
    """For each deal with cards, the ranks in its rows, in each version. Names, suits and order are left aside."""
    found = [{rows for deal in record.versions if (rows := _rows(deal))} for record in session.deals]
    return [set(versions) for versions in found if versions]


def _rows(deal: e.Deal) -> frozenset[tuple[int, ...]]:
    return frozenset(row.ranks for play in map(parse_hand, deal.hands) if isinstance(play, Hand) for row in play.rows)


def _undone(new: Session, stored: Session) -> int:
    """How many deals after the ledger's last are ones that it undid."""
    later = new.deals[len(stored.deals) :]
    return len(list(takewhile(lambda r: r.number in stored.records and _once_was(r, stored.records[r.number]), later)))


def _content(deal: e.Deal | None) -> tuple[dict[str, str], e.Terms | None]:
    return ({name_key(name): hand for name, hand in deal.lines.items()}, deal.terms) if deal else ({}, None)


def _once_was(mine: Record, theirs: Record) -> bool:
    if not mine.deal:
        return any(isinstance(entry.change, e.Voided) for entry in theirs.history)
    return _content(mine.deal) in map(_content, theirs.versions)


def _difference(mine: Record, theirs: Record) -> str:
    if not (mine.deal and theirs.deal):
        return f"void in the {'ledger' if mine.deal else 'file'} only"
    file, ledger = _content(mine.deal)[0], _content(theirs.deal)[0]
    names = {name_key(name): name for name in (*mine.deal.players, *theirs.deal.players)}
    told = [
        f"{name} has {file.get(key, 'no seat') or 'no cards'} in the file and "
        f"{ledger.get(key, 'no seat') or 'no cards'} in the ledger"
        for key, name in names.items()
        if file.get(key) != ledger.get(key)
    ]
    return "; ".join(told) or f"the terms differ: {mine.terms} in the file, {theirs.terms} in the ledger"


def _adjustment(change: e.Adjusted) -> Hashable:
    return frozenset((name_key(party), water) for party, water in change.water.items() if water), change.stake


def _only_in(one: Session, other: Session) -> list[Adjustment]:
    """The adjustments that stand in one, and that the other never had."""
    had = Counter(_adjustment(entry.change) for entry in other.entries if isinstance(entry.change, e.Adjusted))
    found = []
    for made in one.adjustments:
        had[key := _adjustment(made.change)] -= 1
        if had[key] < 0 and any(made.change.water.values()):
            found.append(made)
    return found


def every_party(entries: Iterable[e.Entry]) -> list[str]:
    return list({party: None for entry in entries for party in e.parties(entry.change)})
