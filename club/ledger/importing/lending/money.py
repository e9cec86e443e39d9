"""Taking another ledger's costs, payments and strikes, and asking about money that both may have recorded."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from club.domain.books.books import Books, MoneyEntry
from club.domain.books.club_entries import Kind
from club.domain.books.transactions import TWICE, book_entry, by_name
from club.domain.importing.carried_money import ASSUMED, OLD_EXPORT, WORKED_OUT, checked
from club.domain.importing.doubts import Answers
from club.domain.players.names import clean_reason, name_key
from club.domain.sealing import link_hash
from club.ledger.chains import money_entries
from club.ledger.store.ledger import Ledger
from engine.wording.messages import joined, msg


def take_money(
    ledger: Ledger,
    mine: Books,
    theirs: Books,
    players: Mapping[int, int],
    sessions: Mapping[int, int],
    answers: Answers,
) -> list[MoneyEntry]:
    """Returns the moves that it added or struck. `mine` is brought up to date."""
    arriving = [_translated(checked(move), players, sessions) for move in theirs.moves]
    by_identity, there = {move.identity: move for move in mine.moves}, {move.identity for move in arriving}
    own = defaultdict[Hashable, list[MoneyEntry]](list)
    for move in mine.moves:
        if move.identity not in there:
            own[_likeness(mine, move)].append(move)
    here: dict[int, MoneyEntry] = {}  # by their number
    for move in arriving:
        if move.identity in by_identity:
            here[move.number] = by_identity[move.identity]
        elif same := next((it for it in own[_likeness(mine, move)] if _are_one_row(it, move)), None):
            own[_likeness(mine, move)].remove(here.setdefault(move.number, same))
    new = [move for move in arriving if move.number not in here]
    count = len(mine.moves)
    added, struck_before = money_entries.carry(ledger, new), set(mine.struck)
    mine.moves += added
    here |= {move.number: made for move, made in zip(new, added, strict=True)}
    for number, reason in theirs.struck.items():
        strike(ledger, mine, [here[number]], clean_reason(reason))
    struck_there = {here[number].number for number in theirs.struck}
    kept_there = [move for move in here.values() if move.number in struck_before - struck_there]
    kept_here = [move for move in here.values() if move.number in struck_there - struck_before and move.number <= count]
    only_here = [move for alike in own.values() for move in alike]
    again = [*_ask_about_both_struck(ledger, mine, kept_here, only_here, answers)]
    again += _ask_about_both_struck(ledger, mine, kept_there, added, answers)
    _ask_about_twins(ledger, mine, own, added, answers)
    left = [move for alike in own.values() for move in alike]
    for assumed, real in ((left, added), (added, left)):
        _ask_about_assumed(ledger, mine, assumed, real, set(sessions.values()), answers)
    struck = [mine.moves[number - 1] for number in sorted(mine.struck.keys() - struck_before)]
    return list({move.number: move for move in (*added, *again, *struck)}.values())


def _translated(move: MoneyEntry, players: Mapping[int, int], sessions: Mapping[int, int]) -> MoneyEntry:
    postings = tuple(posting._replace(party=players[posting.party]) for posting in move.money.postings)
    label = tuple(sessions[number] for number in move.money.sessions if number in sessions)
    return replace(move, money=replace(move.money, postings=postings, sessions=label, with_next=False))


def _likeness(books: Books, move: MoneyEntry) -> Hashable:
    """Its kind, parties, amounts and day."""
    return move.money.kind, frozenset(by_name(books, move.money.postings).items()), move.money.day


def _purpose(books: Books, move: MoneyEntry) -> Hashable:
    """What two people who recorded it would agree on, even if they gave it another day or other shares."""
    money = move.money
    if money.kind is Kind.HANDOVER:
        return frozenset(by_name(books, money.postings))
    if money.kind is Kind.DUES:
        return name_key(money.reason)
    laid_out = frozenset((books.name(party), unit, n) for party, unit, n in money.postings if n > 0)
    return (laid_out, name_key(money.reason)) if money.kind is Kind.COST and not money.source else None


def _are_one_row(one: MoneyEntry, other: MoneyEntry) -> bool:
    """Whether two alike were made by importing the same thing into each ledger."""
    sources = {one.money.source, other.money.source}
    if OLD_EXPORT in sources:
        return one.at == other.at
    return len(sources) == 1 and sources.isdisjoint(("", WORKED_OUT)) and one.money.sessions == other.money.sessions


def strike(ledger: Ledger, books: Books, found: Iterable[MoneyEntry], reason: str) -> None:
    for move in found:
        if move.number not in books.struck:
            money_entries.strike(ledger, move, reason)
            books.struck[move.number] = reason


def _ask_about_twins(
    ledger: Ledger,
    books: Books,
    own: defaultdict[Hashable, list[MoneyEntry]],
    added: Sequence[MoneyEntry],
    answers: Answers,
) -> None:
    """Of two that are one, the later is struck, so that every ledger which is asked strikes the same."""
    by_purpose = defaultdict[Hashable, list[MoneyEntry]](list)
    for move in (move for alike in own.values() for move in alike if _purpose(books, move)):
        by_purpose[_purpose(books, move)].append(move)
    for move in (move for move in added if move.number not in books.struck):
        alike = (*own[_likeness(books, move)], *by_purpose[_purpose(books, move)])
        if twin := next(
            (it for it in alike if it.number not in books.struck and it in own[_likeness(books, it)]), None
        ):
            own[_likeness(books, twin)].remove(twin)
            question = msg(
                "The file has “{new}”, of {day}, and the ledger has “{own}”. Is that the same money?",
                new=book_entry(books, move).told,
                day=move.money.day,
                own=book_entry(books, twin).numbered,
            )
            if answers.is_same(str(twin.number), question):
                strike(ledger, books, [max(move, twin, key=lambda it: (it.at, it.identity))], TWICE)


def _ask_about_both_struck(
    ledger: Ledger, books: Books, kept: Sequence[MoneyEntry], unseen: Sequence[MoneyEntry], answers: Answers
) -> Iterator[MoneyEntry]:
    """One side kept a move and struck its twin. If the other struck that move for the same cause, it comes again."""
    twins = {_likeness(books, move): move for move in unseen if books.struck.get(move.number) == TWICE}
    for move in (move for move in kept if _likeness(books, move) in twins):
        question = msg(
            "Both records of one payment are struck: “{one}” and “{other}”. "
            "Was each struck only as the other's double?",
            one=book_entry(books, move).numbered,
            other=book_entry(books, twins[_likeness(books, move)]).numbered,
        )
        identity = link_hash(move.identity, "again")[: len(move.identity)]  # the same in whichever ledger is asked
        if all(it.identity != identity for it in books.moves) and answers.is_same(str(move.number), question):
            books.moves += money_entries.carry(ledger, [replace(move, identity=identity)])
            yield books.moves[-1]


def _ask_about_assumed(
    ledger: Ledger,
    books: Books,
    one: Sequence[MoneyEntry],
    other: Sequence[MoneyEntry],
    shared: Container[int],
    answers: Answers,
) -> None:
    """Asks about each payment in `one` that an import made for a night, if `other` has real ones by that payer."""
    real = defaultdict[str, list[MoneyEntry]](list)
    for move in other:
        if move.money.kind.pays_off and move.number not in books.struck:
            real[payer_of(books, move)].append(move)
    for move in one:
        money = move.money
        if money.source not in ASSUMED or move.number in books.struck or not any(n in shared for n in money.sessions):
            continue
        since = (it for it in real[payer_of(books, move)] if it.money.day >= money.day)
        if rivals := [it for it in since if it.number not in books.struck and _may_be_for(it, money.sessions)]:
            question = msg(
                "An import took it that “{assumed}”, and the other side has {real}. Is that the same money?",
                assumed=book_entry(books, move).told,
                real=joined((book_entry(books, it).told for it in rivals[:3]), "; "),
            )
            if answers.is_same(str(min(move.number, rivals[0].number)), question):
                strike(ledger, books, [move], TWICE)


def _may_be_for(payment: MoneyEntry, sessions: Sequence[int]) -> bool:
    return not payment.money.sessions or not set(payment.money.sessions).isdisjoint(sessions)


def payer_of(books: Books, payment: MoneyEntry) -> str:
    return books.name(payment.money.postings[0].party)
