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
    """Adds the other's money entries and strikes, to the ledger and to `mine`. Returns those added or struck.

    `players` and `sessions` map the other's ids and numbers to this ledger's.
    """
    arriving = [_translated(checked(entry), players, sessions) for entry in theirs.moves]
    own = defaultdict[Hashable, list[MoneyEntry]](list)  # those that only this ledger has, by likeness
    identities_there = {entry.identity for entry in arriving}
    for entry in mine.moves:
        if entry.identity not in identities_there:
            own[_likeness(mine, entry)].append(entry)
    here = _counterparts(mine, arriving, own)
    new = [entry for entry in arriving if entry.number not in here]
    count = len(mine.moves)
    struck_before = set(mine.struck)
    added = money_entries.carry(ledger, new)
    mine.moves += added
    here |= {entry.number: made for entry, made in zip(new, added, strict=True)}
    for number, reason in theirs.struck.items():
        strike(ledger, mine, [here[number]], clean_reason(reason))
    struck_there = {here[number].number for number in theirs.struck}
    kept_there = [entry for entry in here.values() if entry.number in struck_before - struck_there]
    kept_here = [
        entry for entry in here.values() if entry.number in struck_there - struck_before and entry.number <= count
    ]
    only_here = [entry for alike in own.values() for entry in alike]
    again = [*_ask_about_both_struck(ledger, mine, kept_here, only_here, answers)]
    again += _ask_about_both_struck(ledger, mine, kept_there, added, answers)
    _ask_about_twins(ledger, mine, own, added, answers)
    left = [entry for alike in own.values() for entry in alike]
    for assumed, real in ((left, added), (added, left)):
        _ask_about_assumed(ledger, mine, assumed, real, set(sessions.values()), answers)
    struck = [mine.moves[number - 1] for number in sorted(mine.struck.keys() - struck_before)]
    return list({entry.number: entry for entry in (*added, *again, *struck)}.values())


def _counterparts(
    mine: Books, arriving: Sequence[MoneyEntry], own: defaultdict[Hashable, list[MoneyEntry]]
) -> dict[int, MoneyEntry]:
    """Maps the number of each arriving entry that this ledger already has to that entry, which leaves `own`."""
    by_identity = {entry.identity: entry for entry in mine.moves}
    found = {}
    for entry in arriving:
        if entry.identity in by_identity:
            found[entry.number] = by_identity[entry.identity]
            continue
        alike = own[_likeness(mine, entry)]
        if same := next((it for it in alike if _are_one_row(it, entry)), None):
            found[entry.number] = same
            alike.remove(same)
    return found


def _translated(entry: MoneyEntry, players: Mapping[int, int], sessions: Mapping[int, int]) -> MoneyEntry:
    postings = tuple(posting._replace(party=players[posting.party]) for posting in entry.money.postings)
    label = tuple(sessions[number] for number in entry.money.sessions if number in sessions)
    return replace(entry, money=replace(entry.money, postings=postings, sessions=label, with_next=False))


def _likeness(books: Books, entry: MoneyEntry) -> Hashable:
    """Returns an entry's kind, parties, amounts and day, which two records of the same money would share."""
    return entry.money.kind, frozenset(by_name(books, entry.money.postings).items()), entry.money.day


def _purpose(books: Books, entry: MoneyEntry) -> Hashable:
    """Returns what two people who recorded it would agree on, even if they gave it another day or other shares."""
    money = entry.money
    if money.kind is Kind.HANDOVER:
        return frozenset(by_name(books, money.postings))
    if money.kind is Kind.DUES:
        return name_key(money.reason)
    laid_out = frozenset((books.name(party), unit, n) for party, unit, n in money.postings if n > 0)
    return (laid_out, name_key(money.reason)) if money.kind is Kind.COST and not money.source else None


def _are_one_row(one: MoneyEntry, other: MoneyEntry) -> bool:
    """Whether two entries that are alike were made by importing the same thing into each ledger."""
    sources = {one.money.source, other.money.source}
    if OLD_EXPORT in sources:
        return one.at == other.at
    return len(sources) == 1 and sources.isdisjoint(("", WORKED_OUT)) and one.money.sessions == other.money.sessions


def strike(ledger: Ledger, books: Books, found: Iterable[MoneyEntry], reason: str) -> None:
    """Strikes those of the entries that still stand, in the ledger and in `books`."""
    for entry in found:
        if entry.number not in books.struck:
            money_entries.strike(ledger, entry, reason)
            books.struck[entry.number] = reason


def _ask_about_twins(
    ledger: Ledger,
    books: Books,
    own: defaultdict[Hashable, list[MoneyEntry]],
    added: Sequence[MoneyEntry],
    answers: Answers,
) -> None:
    """Asks about each added entry that is like one of this ledger's own.

    Of two that are one, the later is struck, so that every ledger which is asked strikes the same.
    """
    by_purpose = defaultdict[Hashable, list[MoneyEntry]](list)
    for entry in (entry for alike in own.values() for entry in alike if _purpose(books, entry)):
        by_purpose[_purpose(books, entry)].append(entry)
    for entry in (entry for entry in added if entry.number not in books.struck):
        alike = (*own[_likeness(books, entry)], *by_purpose[_purpose(books, entry)])
        unpaired = (it for it in alike if it.number not in books.struck and it in own[_likeness(books, it)])
        if twin := next(unpaired, None):
            own[_likeness(books, twin)].remove(twin)
            question = msg(
                "The file has “{new}”, of {day}, and the ledger has “{own}”. Is that the same money?",
                new=book_entry(books, entry).told,
                day=entry.money.day,
                own=book_entry(books, twin).numbered,
            )
            if answers.is_same(str(twin.number), question):
                strike(ledger, books, [max(entry, twin, key=lambda it: (it.at, it.identity))], TWICE)


def _ask_about_both_struck(
    ledger: Ledger, books: Books, kept: Sequence[MoneyEntry], unseen: Sequence[MoneyEntry], answers: Answers
) -> Iterator[MoneyEntry]:
    """Asks about two records of one payment, where each ledger struck a different one as the double.

    If that was the only cause, the payment is added again, and yielded.
    """
    twins = {_likeness(books, entry): entry for entry in unseen if books.struck.get(entry.number) == TWICE}
    for entry in (entry for entry in kept if _likeness(books, entry) in twins):
        question = msg(
            "Both records of one payment are struck: “{one}” and “{other}”. "
            "Was each struck only as the other's double?",
            one=book_entry(books, entry).numbered,
            other=book_entry(books, twins[_likeness(books, entry)]).numbered,
        )
        identity = link_hash(entry.identity, "again")[: len(entry.identity)]  # the same in whichever ledger is asked
        if all(it.identity != identity for it in books.moves) and answers.is_same(str(entry.number), question):
            books.moves += money_entries.carry(ledger, [replace(entry, identity=identity)])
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
    for entry in other:
        if entry.money.kind.pays_off and entry.number not in books.struck:
            real[payer_of(books, entry)].append(entry)
    for entry in one:
        money = entry.money
        if money.source not in ASSUMED or entry.number in books.struck or not any(n in shared for n in money.sessions):
            continue
        since = (it for it in real[payer_of(books, entry)] if it.money.day >= money.day)
        if rivals := [it for it in since if it.number not in books.struck and _may_be_for(it, money.sessions)]:
            question = msg(
                "An import took it that “{assumed}”, and the other side has {real}. Is that the same money?",
                assumed=book_entry(books, entry).told,
                real=joined((book_entry(books, it).told for it in rivals[:3]), "; "),
            )
            if answers.is_same(str(min(entry.number, rivals[0].number)), question):
                strike(ledger, books, [entry], TWICE)


def _may_be_for(payment: MoneyEntry, sessions: Sequence[int]) -> bool:
    return not payment.money.sessions or not set(payment.money.sessions).isdisjoint(sessions)


def payer_of(books: Books, payment: MoneyEntry) -> str:
    """Returns the name that a payment's payer has now."""
    return books.name(payment.money.postings[0].party)
