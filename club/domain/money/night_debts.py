"""What is still owed for each night, given that people pay their balances and not their nights.

A payment counts toward the night that it names or exactly pays, or else toward the oldest still open. Whoever
it clears is done with every night until then, and those who owed them now pay those whom they owed.
A payment for an evening does the same within that evening's sessions first, so that they are paid as one.

Each night's debts always sum to zero, and a party's debts over all nights always sum to their balance. So
paying every night clears the club, and nothing can be asked for twice.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from club.domain.money.books import Books, Move
from club.domain.money.club_entries import Merged, NightPosted, Posting

NO_NIGHT = 0  # where opening balances, kitty spending, costs of no night and money paid in advance are owed


@dataclass
class Debts:
    """In one currency. Positive is owed to that party."""

    nights: dict[int, dict[int, int]] = field(default_factory=dict)  # by night and party, without zeros
    parties: dict[int, dict[int, int]] = field(default_factory=dict)  # the same, by party and night

    @classmethod
    def of_rows(cls, rows: Iterable[Sequence[int]]) -> "Debts":
        debts = cls()
        for night, party, amount in rows:
            debts.nights.setdefault(night, {})[party] = debts.parties.setdefault(party, {})[night] = amount
        return debts

    def rows(self) -> Iterator[tuple[int, int, int]]:
        return ((night, party, amount) for night, debts in self.nights.items() for party, amount in debts.items())

    def add(self, night: int, party: int, amount: int) -> None:
        _add_to(self.nights, night, party, amount)
        _add_to(self.parties, party, night, amount)

    def of(self, night: int, party: int) -> int:
        return self.nights[night].get(party, 0) if night in self.nights else 0

    def balance(self, party: int) -> int:
        return sum(self.parties.get(party, {}).values())


def _add_to(table: dict[int, dict[int, int]], row: int, column: int, amount: int) -> None:
    """The row is replaced and not changed, so that a copy of the table can share the others."""
    cells = table.get(row, {})
    table[row] = cells = {**cells, column: cells.get(column, 0) + amount}
    if not cells[column]:
        del cells[column]
    if not cells:
        del table[row]


@dataclass
class NightDebts:
    by_currency: dict[str, Debts] = field(default_factory=dict)
    toward: list[Sequence[int]] = field(default_factory=list)  # a payment's number, a night, and how much that took
    in_advance: list[int] = field(default_factory=list)  # the numbers of payments of more than there was to pay
    days: dict[int, date] = field(default_factory=dict)
    merged: dict[int, int] = field(default_factory=dict)
    cleared: set[tuple[str, int]] = field(default_factory=set)  # by the payments in hand, and not yet set off

    def copy(self) -> "NightDebts":
        debts = {currency: Debts(dict(its.nights), dict(its.parties)) for currency, its in self.by_currency.items()}
        return NightDebts(debts, list(self.toward), list(self.in_advance), dict(self.days), dict(self.merged))

    def in_currency(self, currency: str) -> Debts:
        return self.by_currency.get(currency) or self.by_currency.setdefault(currency, Debts())

    def due(self, night: int) -> list[Posting]:
        return [
            Posting(party, currency, amount)
            for currency, debts in self.by_currency.items()
            for party, amount in debts.nights.get(night, {}).items()
        ]

    def party(self, player: int) -> int:
        while player in self.merged:
            player = self.merged[player]
        return player

    def oldest_first(self, nights: Iterable[int]) -> list[int]:
        """Debts of no night come last, so that a night is never asked for after its amount was paid."""
        return sorted(nights, key=lambda night: (self.days.get(night, date.max), night))

    def open_for(self, debts: Debts, *parties: int) -> list[int]:
        return self.oldest_first({night for party in parties for night in debts.parties.get(party, ())})


def night_debts(books: Books, before: NightDebts) -> NightDebts:
    """`before` is what was owed ahead of the first of these entries."""
    state, promised = before.copy(), 0
    for event in _in_order(books):
        # Lines that were recorded together clear nobody until the last, so that the first cannot change the rest.
        if not (isinstance(event, Move) and event.number == promised):
            _finish_clearing(state)
        promised = event.number + 1 if isinstance(event, Move) and event.money.with_next else 0
        match event:
            case NightPosted():
                state.days[event.session] = event.day
                _add(state, event.session, event.postings)
            case Merged():
                _merge(state, event)
            case Move() if event.money.kind.pays_off:
                _pay(state, event)
            case Move():
                night = next(iter(event.money.nights), NO_NIGHT)
                if night != NO_NIGHT:
                    state.days.setdefault(night, event.money.day)  # a night without a stake is never posted
                _add(state, night, event.money.postings)
    _finish_clearing(state)
    return state


def _in_order(books: Books) -> list[NightPosted | Merged | Move]:
    """As if struck payments, and merges that were taken back, had never been."""
    events: list[tuple[int, NightPosted | Merged | Move]] = [(p.before, p) for p in books.posted]
    for player, before in books.merged_before.items():
        events.append((before, Merged(player, books.players[player].merged_into or player)))
    events += [(move.number, move) for move in books.standing()]
    return [event for _, event in sorted(events, key=lambda pair: pair[0])]


def _add(state: NightDebts, night: int, postings: Iterable[Posting]) -> None:
    for party, currency, amount in postings:
        state.in_currency(currency).add(night, state.party(party), amount)


def _merge(state: NightDebts, merge: Merged) -> None:
    kept = state.merged[merge.player] = state.party(merge.into)
    for debts in state.by_currency.values():
        for night, amount in debts.parties.get(merge.player, {}).items():
            debts.add(night, merge.player, -amount)
            debts.add(night, kept, amount)


def _pay(state: NightDebts, move: Move) -> None:
    (payer, currency, amount), (payee, _, _) = move.money.postings
    payer, payee, debts = state.party(payer), state.party(payee), state.in_currency(currency)
    before = {party: debts.balance(party) for party in (payer, payee)}
    named: Counter[int] = Counter()
    for night, said in move.money.nights.items():  # no night takes more than it had between them
        named[night] = min(said, max(-debts.of(night, payer), debts.of(night, payee), 0))
    _transfer(debts, payer, payee, named)
    if move.money.evening:
        tables = state.oldest_first(debts.nights.keys() & move.money.evening)
        named = _pay_evening(debts, tables, payer, payee, amount)
    unnamed = amount - named.total()
    shares = _share_out(debts, state.open_for(debts, payer, payee) if unnamed else [], payer, payee, unnamed)
    if advance := unnamed - shares.total():
        shares[NO_NIGHT] += advance
        state.in_advance.append(move.number)
    for night, share in shares.items():
        beyond = share - max(debts.of(night, payee), 0)  # the payee's winnings were on other nights
        _transfer(debts, payer, payee, {night: share})
        _set_off(debts, state.open_for(debts, payee), payee, night, beyond)
    state.toward += [[move.number, night, share] for night, share in (shares + named).items()]
    for party, was in before.items():
        now = debts.balance(party)
        if now == 0 or (unnamed and was * now < 0):
            state.cleared.add((currency, party))
    if not any(map(debts.balance, debts.parties)):
        state.cleared.update((currency, party) for party in debts.parties)


def _pay_evening(debts: Debts, tables: list[int], payer: int, payee: int, amount: int) -> Counter[int]:
    """Returns what each table took. Whoever is then square for the evening is square at every table."""

    def due(party: int) -> int:
        return sum(debts.of(night, party) for night in tables)

    shares = _share_out(debts, tables, payer, payee, min(amount, max(-due(payer), due(payee), 0)))
    _transfer(debts, payer, payee, shares)
    everyone = {party for night in tables for party in debts.nights.get(night, ())}
    for party in sorted(everyone):
        if party == payee or not due(party):
            for night in tables:
                _set_off(debts, tables, party, night, -debts.of(night, party))
    return shares


def _transfer(debts: Debts, payer: int, payee: int, shares: Mapping[int, int]) -> None:
    for night, share in shares.items():
        debts.add(night, payer, share)
        debts.add(night, payee, -share)


def _share_out(debts: Debts, nights: list[int], payer: int, payee: int, amount: int) -> Counter[int]:
    """To a night that it pays exactly; or else to those open between the two, the payer's others, and the payee's."""
    owes = [(night, -debts.of(night, payer)) for night in nights]
    is_owed = [(night, debts.of(night, payee)) for night in nights]
    between = [(night, min(debt, credit)) for (night, debt), (_, credit) in zip(owes, is_owed, strict=True)]
    exact = [(night, room) for night, room in between if room == amount]
    shares: Counter[int] = Counter()
    for night, room in (*exact, *between, *owes, *is_owed):
        if (share := min(room - shares[night], amount)) > 0:
            shares[night] += share
            amount -= share
    return shares


def _finish_clearing(state: NightDebts) -> None:
    for currency, party in sorted(state.cleared):
        debts = state.by_currency[currency]
        nights = state.open_for(debts, party)
        for night in nights:
            _set_off(debts, nights, party, night, -debts.of(night, party))
    state.cleared.clear()


def _set_off(debts: Debts, nights: list[int], party: int, lost: int, most: int) -> None:
    """Sets up to `most` of a party's debt on the night `lost` against their winnings on other nights."""
    for won in nights:
        while (amount := min(most, -debts.of(lost, party), debts.of(won, party))) > 0:
            heir = _heir(debts, lost, won, amount)
            amount = min(amount, debts.of(lost, heir))
            _transfer(debts, party, heir, {lost: amount})
            _transfer(debts, heir, party, {won: amount})
            most -= amount


def _heir(debts: Debts, lost: int, won: int, amount: int) -> int:
    """Who is owed for the night `lost`, and takes winnings from `won` instead. Best is one who owes there."""
    credits = {party: credit for party, credit in sorted(debts.nights[lost].items()) if credit > 0}
    return max(credits, key=lambda party: (debts.of(won, party) < 0, credits[party] == amount, credits[party]))
