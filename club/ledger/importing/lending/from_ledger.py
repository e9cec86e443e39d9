"""Bringing in another ledger, whole or not at all."""

from collections.abc import Mapping, Sequence

from club.domain.books.settings import OfSession, translated
from club.domain.books.transactions import book_entry, transaction
from club.domain.importing.doubts import Answers
from club.domain.money.plan import Plan, after_paying, drawn
from club.domain.money.settle import netted
from club.domain.progress import Progress, no_progress
from club.domain.reports.words import at_most
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import club_chain, session_chain
from club.ledger.importing.lending import people
from club.ledger.importing.lending.money import take_money
from club.ledger.importing.lending.nights import take_sessions, tell_added, tell_extended
from club.ledger.importing.lending.settings import clashes, take_settings
from club.ledger.integrity.contents import Contents, contents, has_own_play
from club.ledger.store.ledger import Ledger
from engine import KITTY, Refusal
from engine.wording.messages import joined, msg

_MOST_DIFFERENCES = 20


def bring_in(ledger: Ledger, other: Ledger, same: Mapping[str, bool], progress: Progress = no_progress) -> list[str]:
    """Adds what the other has and this one lacks, and returns a line for each. `same` answers what `InDoubt` asks."""
    there = contents(other)
    answers = Answers(same)
    with ledger.writing() as db:
        plans.store(ledger, only_if_begun=True)
        here = contents(ledger)
        follows_their_plan = not has_own_play(here, there)
        try:
            players = people.take_players(here, there, answers)
            of_club = [translated(it, players, {}) for it in there.entries if not isinstance(it.change, OfSession)]
            settings = take_settings(here, of_club)
            taken = take_sessions(here, there, players, progress)
            of_sessions = (entry for entry in there.entries if isinstance(entry.change, OfSession))
            played = {*taken.added, *taken.played_on}
            take_settings(here, [translated(entry, players, taken.numbers) for entry in of_sessions], played)
            now = contents(ledger)
            _refuse([*settings.differences, *taken.differences, *people.parted_here(now, there), *clashes(now)])
            newcomers = people.merge_misspelt(ledger, here.books.players, answers)
            books = club_chain.read_books(db)
            moved = take_money(ledger, books, there.books, players, taken.numbers, answers)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise Refusal(msg("it is damaged, or is not a ledger")) from error
        answers.need_all()
        if follows_their_plan and (played or taken.extended or any(not entry.money.kind.pays_off for entry in moved)):
            _follow_plan(here, there, players)
        plans.store(ledger, only_if_begun=True)
        money = [book_entry(books, entry).numbered for entry in moved]
        later = [told for number, before in taken.extended.items() for told in tell_extended(ledger, number, before)]
        removed = session_chain.removed(db)
        added = [tell_added(ledger, number) for number in taken.added if number not in removed]
        return [*added, *later, *newcomers, *settings.told, *money]


def _refuse(differences: Sequence[str]) -> None:
    if differences:
        told = msg(
            "both ledgers changed these, so nothing was added; make them agree on either side, "
            "with club amend, void, adjust, retitle or players, and import again:"
        )
        raise Refusal(joined((told, *at_most(differences, _MOST_DIFFERENCES)), "\n  "))


def _follow_plan(before: Contents, there: Contents, players: Mapping[int, int]) -> None:
    """Takes the lines that the other ledger showed its players, less those that were paid here meanwhile."""
    with there.ledger.reading() as db:
        theirs = Accounts(db)
        if not theirs.last_stored or theirs.plan.tables:
            return
        shown = theirs.plan.lines
        ids = {player.name: players[player.id] for player in theirs.roster.people}
    with before.ledger.writing() as db:
        now = Accounts(db)
        known = {entry.identity for entry in there.books.moves}
        books = club_chain.read_books(db)
        names = {KITTY: KITTY} | {name: books.name(player) for name, player in ids.items()}
        named = (line._replace(payer=names[line.payer], payee=names[line.payee]) for line in shown)
        lines = netted(map(now.parties.pooled_line, named))
        for entry in books.standing():
            if entry.number <= len(before.books.moves) and entry.identity not in known:
                left = after_paying(lines, now.parties.pooled_line(transaction(books, entry).line))
                lines = lines if left is None else left
        now.store(before.ledger, drawn(Plan(lines), now.balances, now.playing), even_if_unchanged=True)
