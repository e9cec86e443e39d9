"""Bringing in a Splitwise export's costs and payments, none of them twice."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection

from club.domain.books.books import Books
from club.domain.books.club_entries import Kind, MoneyMoved, Posting, between
from club.domain.books.transactions import NamedEntry, book_entry, by_name
from club.domain.importing.carried_money import SETTLED_NIGHT
from club.domain.importing.imported_file import ImportedMoney
from club.domain.money import settle
from club.domain.money.tally import Tally, owing
from club.ledger.chains import club_chain, money_entries
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import joined, msg

_PAID_OFF = "settled"  # the source of a payment that is in no row, and was made by --settled


def money_moved(ledger: Ledger, roster: Roster, row: ImportedMoney, sessions: Sequence[int] = ()) -> MoneyMoved:
    """Returns a file's row as postings. Whoever is new joins the club."""
    credits = [Posting(roster.find_or_add(ledger, name).id, row.currency, n) for name, n in row.credits.items()]
    parts = [Posting(roster.find_or_add(ledger, name).id, row.currency, -n) for name, n in row.parts.items()]
    return MoneyMoved((*credits, *parts), row.kind, row.day, row.reason, tuple(sessions), source=row.source)


def import_expenses(
    ledger: Ledger, db: Connection, rows: Sequence[ImportedMoney], new: bool, settled: bool
) -> tuple[Sequence[NamedEntry], Sequence[NamedEntry]]:
    """Adds the rows that are new. Returns their entries, and the payments that `settled` made for them."""
    roster = Roster(db)
    books = club_chain.read_books(db)
    known = known_sources(books, {row.source for row in rows}, new)
    fresh = [money_moved(ledger, roster, row) for row in rows if row.source not in known]
    if not fresh:
        return [], []
    books.players = roster.players  # with the new ones
    if not new:
        _refuse_if_edited(books, rows, fresh)
        _refuse_if_paid_off(books, fresh)
    last_day = max(moved.day for moved in fresh)
    paying = _paying_off(roster, _left_to_pay(books, known, fresh), last_day) if settled else []
    entries = money_entries.add(ledger, roster, [*fresh, *paying])
    return entries[: len(fresh)], entries[len(fresh) :]


def known_sources(books: Books, in_file: set[str], new: bool) -> set[str]:
    """Returns the sources of those rows in a file that the ledger already has.

    A row that was struck still counts, unless all that the file brought was struck and `new` asks for it again.
    """
    if new and not any(entry.money.source in in_file for entry in books.standing()):
        return set()
    return in_file & {entry.money.source for entry in books.moves}


def _effect(books: Books, *money: MoneyMoved) -> Tally:
    return owing(by_name(books, (posting for moved in money for posting in moved.postings)))


def _refuse_if_edited(books: Books, rows: Sequence[ImportedMoney], fresh: Sequence[MoneyMoved]) -> None:
    """Refuses a row that was changed since an earlier export: it looks new, and would be counted twice."""
    sources = {row.source for row in rows}
    days = sorted(row.day for row in rows)
    is_same_group = len(fresh) < len(rows)
    by_day = {(moved.day, moved.reason) for moved in fresh}
    by_amounts = {(frozenset(_effect(books, moved).items()), moved.reason) for moved in fresh}
    reasons = {moved.reason for moved in fresh} - {""}
    amounts = {each for each, _ in by_amounts}
    for entry in books.standing():
        money = entry.money
        if money.source in ("", _PAID_OFF, SETTLED_NIGHT) or money.source in sources or money.kind is Kind.RESULT:
            continue
        effect = frozenset(_effect(books, money).items())
        is_like = (money.day, money.reason) in by_day or (effect, money.reason) in by_amounts
        belongs = days[0] <= money.day <= days[-1] or money.reason in reasons or effect in amounts
        if is_like or (is_same_group and belongs):
            raise Refusal(
                msg(
                    "an earlier export brought {entry}, which is not so in this one, so nothing was added; "
                    "strike it if it was changed, or pass --new to keep both",
                    entry=book_entry(books, entry).numbered,
                )
            )


def _refuse_if_paid_off(books: Books, fresh: Sequence[MoneyMoved]) -> None:
    """Refuses the real repayment of a debt that --settled has paid, by whatever route it went."""
    paying = {key for moved in fresh if moved.kind is Kind.PAYMENT for key in _effect(books, moved)}
    effects = [_effect(books, moved) for moved in fresh if len(moved.postings) == 2]  # a payment, called a cost
    made_up = ((entry, _effect(books, entry.money)) for entry in books.standing() if entry.money.source == _PAID_OFF)
    if twice := [entry for entry, effect in made_up if paying & set(effect) or effect in effects]:
        raise Refusal(
            msg(
                "--settled recorded {entries}, and a payment in this export may be the same money, so nothing was "
                "added; strike what it repeats, or pass --new to keep both",
                entries=joined((book_entry(books, entry).numbered for entry in twice), "; "),
            )
        )


def _left_to_pay(books: Books, known: set[str], fresh: Sequence[MoneyMoved]) -> Tally:
    """Returns what the new rows leave owing. Refuses if one may repay an earlier row, whose debt would come back."""
    left = _effect(books, *fresh)
    if not (known and any(moved.kind is Kind.PAYMENT for moved in fresh)):
        return left
    earlier = [
        entry.money for entry in books.standing() if entry.money.source in known or entry.money.source == _PAID_OFF
    ]
    if not (whole := _effect(books, *earlier, *fresh)) or whole == left:
        return whole
    raise Refusal(msg("a new payment here may be for earlier rows; leave out --settled, and use club pay for the rest"))


def _paying_off(roster: Roster, left: Tally, day: date) -> list[MoneyMoved]:
    paying = []
    for payer, payee, amount, currency in settle.fewest(left):
        postings = between(Kind.PAYMENT, roster.party(payer).id, roster.party(payee).id, amount, currency)
        paying.append(MoneyMoved(postings, Kind.PAYMENT, day, "", source=_PAID_OFF))
    return paying
