"""A session that arrives in a file, and how it compares with one that is stored."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from club.domain import entries as e
from club.domain.chain import Archive
from club.domain.corrections import tell_water
from club.domain.names import name_key
from club.domain.session import Record, Session, deal_number


@dataclass(frozen=True)
class Incoming:
    session: Session  # its id is empty if the file had none
    dated: bool  # whether the file gave the date
    warnings: tuple[str, ...] = ()
    archive: Archive | None = None  # from a JSON export, with a link for each entry


def differences(new: Session, stored: Session) -> list[str]:
    """Where `new` contradicts `stored`. To lack a deal, or to have it as it once was, does not."""
    found = []
    for mine, theirs in zip(new.deals, stored.deals, strict=False):
        if not _once_was(mine, theirs):
            found.append(f"deal {mine.number}: {_difference(mine, theirs)}")
    extra, missing = _adjustments(new) - _adjustments(stored), _adjustments(stored) - _adjustments(new)
    if extra and missing:
        for whose, session, keys in (("the file", new, extra), ("the ledger", stored, missing)):
            changes = (change for change, _ in session.adjustments if _adjustment(change) in keys)
            found += [f"only {whose} adjusts {tell_water(c.water)}, at {c.stake or 'no stake'}" for c in changes]
    return found


def additions(new: Session, stored: Session) -> list[e.Entry]:
    """The entries of `new` that `stored` lacks, given that they have no differences."""
    last, extra = stored.head.last_deal, _adjustments(new) - _adjustments(stored)
    notes, added = {(record.number, note) for record in stored.deals for note in record.notes}, []
    for entry in new.entries:
        change, number = entry.change, deal_number(entry.change)
        if number > last:
            wanted = True
        elif isinstance(change, e.Noted):
            wanted = (number, entry.reason) not in notes
        elif wanted := isinstance(change, e.Adjusted) and extra[_adjustment(change)] > 0:
            assert isinstance(change, e.Adjusted)
            extra[_adjustment(change)] -= 1
        if wanted:
            added.append(entry)
    if new.head.last_deal <= last:
        return [entry for entry in added if deal_number(entry.change) <= last]
    return added + ([e.Entry(e.TermsSet(new.head.terms))] if new.head.terms != stored.head.terms else [])


def _content(deal: e.Deal) -> tuple[dict[str, str], e.Terms]:
    return {name_key(name): hand for name, hand in deal.lines.items()}, deal.terms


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


def _adjustments(session: Session) -> Counter[Hashable]:
    return Counter(_adjustment(change) for change, _ in session.adjustments if any(change.water.values()))


def every_party(entries: Iterable[e.Entry]) -> list[str]:
    return list({party: None for entry in entries for party in e.parties(entry.change)})
