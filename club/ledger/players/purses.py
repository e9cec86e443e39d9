"""Players who share a purse, and so are one party in the balances and the plan."""

from collections.abc import Sequence
from datetime import date

from club.domain.books.club_entries import Kind, MoneyMoved, PurseSet, between
from club.domain.money.tally import Tally, owing
from club.domain.players.names import distinct
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import club_chain, money_entries
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import msg


def listing(ledger: Ledger) -> list[str]:
    """Returns each shared purse's label."""
    with ledger.reading() as db:
        parties = Accounts(db).parties
    return list(dict.fromkeys(map(parties.label, parties.purses)))


def share(ledger: Ledger, names: Sequence[str]) -> str:
    """Makes those players share a purse, and returns what to tell the user."""
    with plans.regrouping(ledger), ledger.writing() as db:
        accounts = Accounts(db)
        players = [accounts.roster.person(name) for name in names]
        if len(distinct(player.name for player in players)) < 2:
            raise Refusal(msg("a purse is for two players or more; name them, as Ann Ben"))
        for player in players:
            refuse_if_sharing(accounts, player.name)
        club_chain.record(ledger, PurseSet(tuple(player.id for player in players), shared=True))
        return msg("{purse} now share a purse", purse=Accounts(db).parties.label(players[0].name))


def refuse_if_sharing(accounts: Accounts, player: str) -> None:
    if player in accounts.parties.purses:
        purse = accounts.parties.label(player)
        raise Refusal(msg("{purse} share a purse; part it first, with club players purse --remove", purse=purse))


def part(ledger: Ledger, names: Sequence[str]) -> str:
    """Parts the purse of those players, and returns what to tell. Its balance and its lines stay with the first."""
    with plans.regrouping(ledger), ledger.writing() as db:
        accounts = Accounts(db)
        roster = accounts.roster
        named = [roster.person(name).name for name in names]
        purse = accounts.parties.purses.get(named[0], ())
        if strangers := [name for name in named if name not in purse]:
            raise Refusal(msg("{name} shares no such purse; club players purse lists them", name=strangers[0]))
        for number in accounts.playing:
            if any(party in purse[1:] for party, _ in sessions.by_number(ledger, number).tally):
                raise Refusal(msg("session {number} is still being played; part the purse when it ends", number=number))
        money_entries.add(ledger, roster, _handovers(accounts, purse, ledger.now().date()))
        club_chain.record(ledger, PurseSet(tuple(roster.person(name).id for name in purse), shared=False))
        return msg(
            "{purse} have parted their purse; its balance stays with {name}",
            purse=accounts.parties.label(purse[0]),
            name=purse[0],
        )


def _handovers(accounts: Accounts, purse: Sequence[str], day: date) -> list[MoneyMoved]:
    """Returns the money that passes each other member's own balance to the first."""
    roster = accounts.roster
    own = Tally()
    for player, currency, amount in accounts.rows:
        own[roster[player].name, currency] += amount
    first = roster.person(purse[0]).id
    handovers = []
    for (name, currency), amount in owing(own).items():
        if name in purse[1:]:
            debtor, creditor = (roster.person(name).id, first) if amount > 0 else (first, roster.person(name).id)
            postings = between(Kind.HANDOVER, debtor, creditor, abs(amount), currency)
            handovers.append(MoneyMoved(postings, Kind.HANDOVER, day, ""))
    return handovers
