"""A club of 500 nights, 200 players and 5,000 payments, against one of 50 nights, 12 players and 500 payments.

Each use case is timed with its view, and as a new command meets it: nothing that was decoded is remembered.
Ending is timed until the summary can be read. The backup follows that, and has no target.
"""

from functools import partial

from club.domain.books import club_form
from club.domain.books.club_entries import Kind
from club.domain.players.names import name_key
from club.domain.progress import no_progress
from club.ledger import summaries
from club.ledger.importing.lending import from_ledger
from club.ledger.integrity.other_ledger import checked_copy
from club.ledger.money import books, payees, payments
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.views import money as view
from club.views import reports
from club.views.books import books_lines
from tests.benchmarks import seasons
from tests.benchmarks.measure import medians, report, seconds

ROUNDS = 21


def books_page(ledger):
    found = books.club_money(ledger)
    books_lines(found.balances, found.settlement, found.latest, 76), view.due_and_paid(found.settlement, 44)


def settle(ledger):
    with ledger.reading():
        payees.codes(ledger, due := seasons.whole_plan(ledger))
    view.plan(due, 80)


def pay(ledger, line, numbers):
    with ledger.writing():
        made = payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment(*line[:2], "1"), "", numbers).transaction
        return made.numbered, books.balances(ledger)


def end(ledger, night):
    sessions.close(ledger, night.id)
    reports.summary(summaries.summary(ledger, night.number), 78, 24)


def afresh(work, *args):
    club_form.decode.cache_clear()
    name_key.cache_clear()
    return seconds(partial(work, *args))


def time_paying(ledger, for_tonight):
    numbers = [sessions.last_number(ledger)] if for_tonight else []
    due = books.settlement(ledger, numbers) if numbers else seasons.whole_plan(ledger)
    return afresh(pay, ledger, max(due.lines, key=lambda line: line.amount), numbers)


def time_ending(ledger):
    return afresh(end, ledger, sessions.reopen(ledger, sessions.find(ledger, "last").id))


def bring_in(source):
    """As the command does, into a new ledger."""
    into = Ledger(seasons.scratch() / "new.db")
    with checked_copy(source.path, into.path, no_progress) as other:
        from_ledger.bring_in(into, other.ledger, {})


def run():
    ledgers = [seasons.copy_of(size) for size in (seasons.LARGE, seasons.SMALL)]
    times = medians(3, *(partial(afresh, bring_in, ledger) for ledger in ledgers))
    report("bring in 500 nights, against 50", *times, 11)
    works = {
        "the books": partial(afresh, books_page),
        "settle": partial(afresh, settle),
        "end, to the summary": time_ending,
        "pay a line of the club's": partial(time_paying, for_tonight=False),
        "pay a line of tonight's": partial(time_paying, for_tonight=True),
    }
    for name, work in works.items():
        report(f"{name}, 500 nights against 50", *medians(ROUNDS, *(partial(work, ledger) for ledger in ledgers)), 3)
