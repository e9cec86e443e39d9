"""What an import added, in words."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from club.domain.books.club_entries import Kind
from club.domain.importing.imported_file import ImportedFile, ImportedNight, Shape
from club.domain.reports.words import tell_sessions
from club.formats.files import label
from club.ledger.importing.files import Brought
from club.ledger.importing.session_files import Imported
from engine.wording.messages import joined, msg, plural

NOTHING_ADDED = msg("already in the ledger; nothing added")


def about_file(file: Path, what: str) -> str:
    """Returns a message with the file's name before it."""
    return msg("{file}: {what}", file=label(file), what=what)


def tell_brought(found: ImportedFile, brought: Brought) -> list[str]:
    """Says what became of a file: a line for each night, or one line for a grid of dates or a Splitwise export."""
    if found.shape is Shape.SPLITWISE:
        return [_tell_money_entries(len(found.moves), brought)]
    if found.shape is Shape.DATES and len(found.nights) > 1:
        return [_tell_nights(brought)]
    return [_tell_night(done, night, brought.told) for done, night in zip(brought.nights, found.nights, strict=True)]


def _with_payments(told: list[str], count: int) -> str:
    paid = [plural("recorded {n:,} payment", "recorded {n:,} payments", count)] if count else []
    return joined([*told, *paid], "; ")


def _tell_night(done: Imported, night: ImportedNight, beside: Sequence[str]) -> str:
    match done.outcome:
        case "added" if night.result:
            told = msg("added as session {number}, in money alone", number=done.number)
        case "added":
            told = plural(
                "added as session {number}, with {n:,} deal",
                "added as session {number}, with {n:,} deals",
                len(night.file.session.deals),
                number=done.number,
            )
        case "extended":
            told = msg("added what was new to session {number}", number=done.number)
        case "known" if beside:
            told = msg("already in the ledger as session {number}, but for:", number=done.number)
        case "known":
            told = msg("already in the ledger as session {number}; nothing added", number=done.number)
    return _with_payments([told], len(done.paid))


def _tell_nights(brought: Brought) -> str:
    count = Counter(done.outcome for done in brought.nights)
    told: list[str] = []
    if added := [done.number for done in brought.nights if done.outcome == "added"]:
        numbers = (
            tell_sessions(added)
            if len(added) < 4
            else msg("sessions {first} to {last}", first=added[0], last=added[-1])
        )
        told.append(
            plural(
                "added {n:,} night, as {sessions}", "added {n:,} nights, as {sessions}", len(added), sessions=numbers
            )
        )
    if count["extended"]:
        told.append(
            plural("added what was new to {n:,} night", "added what was new to {n:,} nights", count["extended"])
        )
    if count["known"] == len(brought.nights):
        told.append(NOTHING_ADDED)
    elif count["known"]:
        told.append(plural("{n:,} was already in the ledger", "{n:,} were already in the ledger", count["known"]))
    return _with_payments(told, sum(len(done.paid) for done in brought.nights))


def _tell_money_entries(in_file: int, brought: Brought) -> str:
    if not brought.added:
        return NOTHING_ADDED
    count = Counter(entry.kind for entry in brought.added)
    costs = plural("{n:,} cost", "{n:,} costs", count[Kind.COST])
    payments = plural("{n:,} payment", "{n:,} payments", count[Kind.PAYMENT])
    told: list[str] = [msg("added {costs} and {payments}", costs=costs, payments=payments)]
    if known := in_file - len(brought.added):
        told.append(plural("{n:,} was already in the ledger", "{n:,} were already in the ledger", known))
    return _with_payments(told, len(brought.settled))
