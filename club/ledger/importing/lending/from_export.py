"""Bringing in a JSON export, with its costs and payments."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlmodel import select

from club.domain.books.books import Books, MoneyEntry
from club.domain.books.club_entries import Kind
from club.domain.books.transactions import TWICE, book_entry, by_name
from club.domain.importing.carried_money import WORKED_OUT
from club.domain.importing.doubts import Answers
from club.domain.importing.imported_file import ImportedFile
from club.domain.money.settle import Payment, fewest
from club.domain.money.tally import Tally
from club.domain.progress import Progress
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import club_chain, money_entries
from club.ledger.chains.roster import Roster, SessionPlayers
from club.ledger.importing import session_files
from club.ledger.importing.lending import people
from club.ledger.importing.lending.money import payer_of, strike, take_money
from club.ledger.importing.lending.nights import tell_extended
from club.ledger.importing.session_files import Imported
from club.ledger.money import payments
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import SessionRow
from engine import Refusal
from engine.wording.messages import msg


class FromExport(NamedTuple):
    """What importing a JSON export did."""

    nights: Sequence[Imported]
    told: Sequence[str]  # the later entries, players, costs and payments that came


def bring_in(
    ledger: Ledger, file: ImportedFile, new: bool, settled: bool, same: Mapping[str, bool], progress: Progress
) -> FromExport:
    """Adds an export's sessions and money entries, whole or not at all. `same` answers what `InDoubt` asks."""
    assert file.books
    with ledger.writing() as db:
        answers = Answers(same)
        before = Accounts(db)
        known = set(before.roster.players)
        balances = before.balances
        entries_before = dict(db.execute(select(SessionRow.number, SessionRow.entries)).all())
        nights = [session_files.add_once(ledger, night.file, new, progress) for night in file.nights]
        numbers = [done.number for done in nights]
        ids = _ids(ledger, file, nights)
        newcomers = people.merge_misspelt(ledger, known, answers)
        books = club_chain.read_books(db)
        players = {player.id: ids[player.name] for player in file.books.players.values()}
        count = len(books.moves)
        moved = take_money(ledger, books, file.books, players, dict(enumerate(numbers, 1)), answers)
        if settled:
            nights = _settle(ledger, books, nights, [entry for entry in moved if entry.number > count])
        else:
            paid = Tally()
            for (name, currency), amount in file.paid_off.items():
                paid[books.name(ids[name]), currency] += amount
            for line in fewest(paid):
                moved += _work_out(ledger, books, numbers, line, balances, answers)
        answers.need_all()
        later = [
            told
            for number in numbers
            if number in entries_before
            for told in tell_extended(ledger, number, entries_before[number])
        ]
        return FromExport(nights, [*later, *newcomers, *(book_entry(books, entry).numbered for entry in moved)])


def _ids(ledger: Ledger, file: ImportedFile, nights: Sequence[Imported]) -> dict[str, int]:
    """Maps the file's names to players' ids. A session's own names come first, since they outlast a rename."""
    assert file.books
    with ledger.writing() as db:
        found: dict[str, int] = {}
        roster = Roster(db)
        for night, done in zip(file.nights, nights, strict=True):
            ids = SessionPlayers(db, done.number).ids
            names = night.file.archive.names if night.file.archive else {}
            found |= {now: ids[booked] for booked, now in names.items() if booked in ids}
        for name in (*(player.name for player in file.books.players.values()), *(n for n, _ in file.paid_off)):
            found[name] = found.get(name) or roster.find_or_add(ledger, name).id
        return found


def _settle(ledger: Ledger, books: Books, nights: Sequence[Imported], added: Sequence[MoneyEntry]) -> list[Imported]:
    """Pays what is left of all that the import added."""
    standing = [entry for entry in added if entry.number not in books.struck]
    if any(entry.money.kind.pays_off for entry in standing) and any(done.outcome != "added" for done in nights):
        raise Refusal(
            msg("a new payment here may be for earlier rows; leave out --settled, and use club pay for the rest")
        )
    with ledger.reading() as db:
        roster = Roster(db)
    left = by_name(books, (posting for entry in standing for posting in entry.money.postings))
    for done in nights:  # a name may have been merged since
        for (name, currency), amount in done.money.items():
            left[roster.party(name).name, currency] += amount
    return [*nights[:-1], *session_files.settle(ledger, [nights[-1]._replace(money=left)])]


def _work_out(
    ledger: Ledger, books: Books, numbers: Sequence[int], line: Payment, before: Tally, answers: Answers
) -> list[MoneyEntry]:
    """Records a line that an old export no longer has as due, less the payer's payments here for that evening."""
    span = evenings.span(ledger, numbers)
    day = sessions.by_number(ledger, numbers[0]).head.day
    theirs = [
        entry
        for entry in books.moves
        if entry.money.kind.pays_off and (entry.number not in books.struck or entry.money.source == WORKED_OUT)
        if (payer_of(books, entry), entry.money.postings[0].currency) == (line.payer, line.currency)
    ]
    amount = line.amount - sum(entry.money.postings[0].amount for entry in theirs if span.has(entry))
    if amount <= 0:
        return []
    with ledger.writing() as db:
        payment = payments.as_money(Roster(db), Kind.PAYMENT, line._replace(amount=amount), numbers, day)
    (made,) = money_entries.carry(
        ledger, [MoneyEntry(0, replace(payment, source=WORKED_OUT), ledger.now().isoformat(), ledger.by)]
    )
    books.moves.append(made)
    may_be_set_off = before[line.payer, line.currency] > 0 or before[line.payee, line.currency] < 0
    if may_be_set_off or any(map(span.is_followed_by, theirs)):
        question = msg(
            "This old export shows only what was left to pay, as if “{what}”. "
            "Does the ledger have that money already, as another payment or as a debt the other way?",
            what=book_entry(books, made).told,
        )
        if answers.is_same(f"{line.payer}-{line.payee}", question):
            strike(ledger, books, [made], TWICE)
    return [made]
