"""Bringing in a Splitwise export's costs and payments, none of them twice."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import Connection

from club.domain.books.books import Books
from club.domain.books.club_entries import Kind, MoneyMoved, Posting, between
from club.domain.books.transactions import BookEntry, book_entry, by_name
from club.domain.importing.carried_money import SETTLED_NIGHT
from club.domain.importing.imported_file import ImportedMoney
from club.domain.money import settle
from club.domain.money.tally import Tally, owing
from club.ledger.chains import club_chain
from club.ledger.chains.money_entries import add
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import joined, msg

_PAID_OFF = "settled"  # the source of a payment that is in no row, and was made by --settled


def money_moved(ledger: Ledger, roster: Roster, move: ImportedMoney, sessions: Sequence[int] = ()) -> MoneyMoved:
    credits = [Posting(roster.find_or_add(ledger, name).id, move.currency, n) for name, n in move.credits.items()]
    parts = [Posting(roster.find_or_add(ledger, name).id, move.currency, -n) for name, n in move.parts.items()]
    return MoneyMoved((*credits, *parts), move.kind, move.day, move.reason, tuple(sessions), source=move.source)


def import_moves(
    ledger: Ledger, db: Connection, moves: Sequence[ImportedMoney], new: bool, settled: bool
) -> tuple[Sequence[BookEntry], Sequence[BookEntry]]:
    """The rows that were new, and what paid them off."""
    roster, books = Roster(db), club_chain.read_books(db)
    known = known_sources(books, {move.source for move in moves}, new)
    fresh = [money_moved(ledger, roster, move) for move in moves if move.source not in known]
    if not fresh:
        return [], []
    books.players = roster.players  # with the new ones
    if not new:
        _refuse_if_edited(books, moves, fresh)
        _refuse_if_paid_off(books, fresh)
    last_day = max(moved.day for moved in fresh)
    paying = _paying_off(roster, _left_to_pay(books, known, fresh), last_day) if settled else []
    entries = add(ledger, roster, [*fresh, *paying])
    return entries[: len(fresh)], entries[len(fresh) :]


def known_sources(books: Books, in_file: set[str], new: bool) -> set[str]:
    """What was struck stays struck, unless all that the file brought was, and `new` asks for it again."""
    if new and not any(move.money.source in in_file for move in books.standing()):
        return set()
    return in_file & {move.money.source for move in books.moves}


def _effect(books: Books, *moves: MoneyMoved) -> Tally:
    return owing(by_name(books, (posting for moved in moves for posting in moved.postings)))


def _refuse_if_edited(books: Books, moves: Sequence[ImportedMoney], fresh: Sequence[MoneyMoved]) -> None:
    """A row that was changed since an earlier export looks new, and would be counted beside its old self."""
    sources, days = {move.source for move in moves}, sorted(move.day for move in moves)
    is_same_group = len(fresh) < len(moves)
    by_day = {(moved.day, moved.reason) for moved in fresh}
    by_amounts = {(frozenset(_effect(books, moved).items()), moved.reason) for moved in fresh}
    reasons, amounts = {moved.reason for moved in fresh} - {""}, {each for each, _ in by_amounts}
    for move in books.standing():
        money = move.money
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
                    entry=book_entry(books, move).numbered,
                )
            )


def _refuse_if_paid_off(books: Books, fresh: Sequence[MoneyMoved]) -> None:
    """The real repayment of a debt that --settled has paid would pay it twice, by whatever route it went."""
    paying = {key for moved in fresh if moved.kind is Kind.PAYMENT for key in _effect(books, moved)}
    effects = [_effect(books, moved) for moved in fresh if len(moved.postings) == 2]  # a payment, called a cost
    made_up = ((move, _effect(books, move.money)) for move in books.standing() if move.money.source == _PAID_OFF)
    if twice := [move for move, effect in made_up if paying & set(effect) or effect in effects]:
        raise Refusal(
            msg(
                "--settled recorded {entries}, and a payment in this export may be the same money, so nothing was "
                "added; strike what it repeats, or pass --new to keep both",
                entries=joined((book_entry(books, move).numbered for move in twice), "; "),
            )
        )


def _left_to_pay(books: Books, known: set[str], fresh: Sequence[MoneyMoved]) -> Tally:
    """Of the new rows. If one repays an earlier row, to pay it off would bring that debt back."""
    left = _effect(books, *fresh)
    if not (known and any(moved.kind is Kind.PAYMENT for moved in fresh)):
        return left
    earlier = [move.money for move in books.standing() if move.money.source in known or move.money.source == _PAID_OFF]
    if not (whole := _effect(books, *earlier, *fresh)) or whole == left:
        return whole
    raise Refusal(msg("a new payment here may be for earlier rows; leave out --settled, and use club pay for the rest"))


def _paying_off(roster: Roster, left: Tally, day: date) -> list[MoneyMoved]:
    paying = []
    for payer, payee, amount, currency in settle.fewest(left):
        postings = between(Kind.PAYMENT, roster.party(payer).id, roster.party(payee).id, amount, currency)
        paying.append(MoneyMoved(postings, Kind.PAYMENT, day, "", source=_PAID_OFF))
    return paying
