"""A session that arrives in a file, and how it compares with one that is stored."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from club.domain.money.amounts import tell_stake
from club.domain.players.names import name_key
from club.domain.sessions import entries as e
from club.domain.sessions.chain import Archive
from club.domain.sessions.session import Adjustment, BookedDeal, Session, deal_number
from engine.cards import Hand
from engine.notation.hands import parse_hand
from engine.wording.hands import tell_water
from engine.wording.messages import joined, msg


@dataclass(frozen=True)
class SessionFile:
    """A session as a file gives it, with what else its reader learned."""

    session: Session  # its id is empty if the file had none
    dated: bool  # whether the file gave the date
    warnings: tuple[str, ...] = ()
    archive: Archive | None = None  # from a JSON export, with a link for each entry
    doubtful_fouls: tuple[str, ...] = ()  # a message for each hand-written foul that one `f` would cure
    is_grid: bool = False  # then its id is only a digest of its figures


def differences(new: Session, stored: Session) -> list[str]:
    """Returns a message for each place where `new` contradicts `stored`.

    To lack a deal, or to have it as it once was, is no contradiction.
    """
    found: list[str] = []
    for mine, theirs in zip(new.deals, stored.deals, strict=False):
        if not _once_was(mine, theirs):
            found.append(msg("deal {number}: {what}", number=mine.number, what=difference(mine, theirs)))
    if 0 < (undone := _undone(new, stored)) < len(new.deals) - len(stored.deals):
        found.append(msg("deal {number}: undone in the ledger only", number=len(stored.deals) + undone))
    extra, missing = _only_in(new, stored), _only_in(stored, new)
    if extra and missing:
        for change, *_ in extra:
            water, stake = tell_water(change.water), tell_stake(change.stake)
            found.append(msg("only the file adjusts {water}, at {stake}", water=water, stake=stake))
        for change, *_ in missing:
            water, stake = tell_water(change.water), tell_stake(change.stake)
            found.append(msg("only the ledger adjusts {water}, at {stake}", water=water, stake=stake))
    return found


def additions(new: Session, stored: Session) -> list[e.Entry]:
    """Returns the entries of `new` that `stored` lacks, given that they have no differences."""
    last = len(stored.deals)
    extra = {made.position: made for made in _only_in(new, stored)}
    goes_on = len(new.deals) > last + _undone(new, stored)
    notes = {(booked.number, note) for booked in stored.deals for note in booked.notes}
    added = []
    for position, entry in enumerate(new.entries, 1):
        number = deal_number(entry.change)
        if position in extra:
            added.append(replace(entry, change=replace(extra[position].change, corrects=0)))
        elif number > last:
            if goes_on:
                added.append(entry)
        elif isinstance(entry.change, e.Noted) and (number, entry.reason) not in notes:
            added.append(entry)
    if goes_on and new.head.terms != stored.head.terms:
        added.append(e.Entry(e.TermsSet(new.head.terms)))
    if new.head.competition and not any(isinstance(entry.change, e.CompetitionSet) for entry in stored.entries):
        added.append(e.Entry(e.CompetitionSet(new.head.competition)))
    return added


def since_corrected(new: Session, stored: Session) -> list[int]:
    """Returns the numbers of the deals that `new` has, but not as they now stand in `stored`."""
    now = ((mine, stored.records.get(mine.number)) for mine in new.deals)
    return [mine.number for mine, theirs in now if theirs and content(mine.deal) != content(theirs.deal)]


def shares_a_deal(new: Session, stored: Session) -> bool:
    """Whether `new` has any deal as `stored` has it, or once had it, under the same number."""
    return any(mine.deal and _once_was(mine, theirs) for mine, theirs in zip(new.deals, stored.deals, strict=False))


def is_part_of(new: Session, stored: Session) -> bool:
    """Whether `stored` has deals or adjustments beyond those of `new`."""
    return len(new.deals) < len(stored.deals) or bool(_only_in(stored, new))


def is_copy(new: Session, stored: Session, dated: bool) -> bool:
    """Whether most deals in cards of the shorter one are in both. A file without a date must have them all."""
    mine, theirs = _dealt(new), _dealt(stored)
    every_version = set().union(*theirs)
    shared = len([versions for versions in mine if versions & every_version])
    same_table = {name_key(name) for name in new.players} & {name_key(name) for name in stored.players}
    if not (shared and same_table):
        return False
    return 2 * shared > min(len(mine), len(theirs)) if dated else shared == len(mine) == len(theirs)


def _dealt(session: Session) -> list[set[Hashable]]:
    """Returns the ranks in the rows of each version of each deal with cards, without names, suits or order."""
    found = [{rows for deal in booked.versions if (rows := _rows(deal))} for booked in session.deals]
    return [set(versions) for versions in found if versions]


def _rows(deal: e.Deal) -> frozenset[tuple[int, ...]]:
    return frozenset(row.ranks for play in map(parse_hand, deal.hands) if isinstance(play, Hand) for row in play.rows)


def _undone(new: Session, stored: Session) -> int:
    """Counts the deals after the ledger's last that are ones which it undid."""
    later = new.deals[len(stored.deals) :]
    return len(list(takewhile(lambda r: r.number in stored.records and _once_was(r, stored.records[r.number]), later)))


def content(deal: e.Deal | None) -> tuple[dict[str, str], e.Terms | None]:
    """Returns a deal's hands and terms, in a form that is equal for the same deal in any file."""
    return ({name_key(name): hand for name, hand in deal.lines.items()}, deal.terms) if deal else ({}, None)


def _once_was(mine: BookedDeal, theirs: BookedDeal) -> bool:
    if not mine.deal:
        return any(isinstance(entry.change, e.Voided) for entry in theirs.history)
    return content(mine.deal) in map(content, theirs.versions)


def difference(mine: BookedDeal, theirs: BookedDeal) -> str:
    """Says how a deal in the file, `mine`, differs from that in the ledger."""
    if not (mine.deal and theirs.deal):
        return msg("void in the ledger only") if mine.deal else msg("void in the file only")
    file, ledger = content(mine.deal)[0], content(theirs.deal)[0]
    names = {name_key(name): name for name in (*mine.deal.players, *theirs.deal.players)}
    told = []
    for key, name in names.items():
        if file.get(key) != ledger.get(key):
            one, other = tell_hand(file.get(key)), tell_hand(ledger.get(key))
            told.append(msg("{name} has {one} in the file and {other} in the ledger", name=name, one=one, other=other))
    if told:
        return joined(told, "; ")
    return msg(
        "the terms differ: {one} in the file, {other} in the ledger", one=mine.terms.told, other=theirs.terms.told
    )


def tell_hand(hand: str | None) -> str:
    """Returns a hand as it is, or words for an empty one or a missing seat."""
    if hand is None:
        return msg("no seat")
    return hand or msg("no cards")


def _adjustment(change: e.Adjusted) -> Hashable:
    return frozenset((name_key(party), water) for party, water in change.water.items() if water), change.stake


def _only_in(one: Session, other: Session) -> list[Adjustment]:
    """Returns the adjustments that stand in one session, and that the other never had."""
    had = Counter(_adjustment(entry.change) for entry in other.entries if isinstance(entry.change, e.Adjusted))
    found = []
    for made in one.adjustments:
        key = _adjustment(made.change)
        had[key] -= 1
        if had[key] < 0 and any(made.change.water.values()):
            found.append(made)
    return found


def every_party(entries: Iterable[e.Entry]) -> list[str]:
    """Returns everyone whom the entries name, in the order in which they first appear."""
    return list({party: None for entry in entries for party in e.parties(entry.change)})
