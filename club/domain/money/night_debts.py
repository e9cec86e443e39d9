"""What is still owed for each night, given that people pay their balances and not their nights.

A payment counts toward the night that it names or exactly pays, or else toward the oldest still open. Whoever
it clears is done with every night until then, and those who owed them now pay those whom they owed.
A payment for an evening does the same within that evening's sessions first, so that they are paid as one.

Each night's debts always sum to zero, and a party's debts over all nights always sum to their balance. So
paying every night clears the club, and nothing can be asked for twice.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date

from club.domain.money.books import Books, Move
from club.domain.money.club_entries import Merged, NightPosted, Posting

NO_NIGHT = 0  # where opening balances, kitty spending, costs of no night and money paid in advance are owed


@dataclass
class Debts:
    """In one currency. Positive is owed to that party."""

    nights: defaultdict[int, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    balances: Counter[int] = field(default_factory=Counter)
    cleared: set[int] = field(default_factory=set)  # by the payments in hand, and not yet set off

    def add(self, night: int, party: int, amount: int) -> None:
        self.balances[party] += amount
        self.nights[night][party] += amount
        if not self.nights[night][party]:
            del self.nights[night][party]
        if not self.nights[night]:
            del self.nights[night]

    def of(self, night: int, party: int) -> int:
        return self.nights[night][party] if night in self.nights else 0


@dataclass
class NightDebts:
    by_currency: defaultdict[str, Debts] = field(default_factory=lambda: defaultdict(Debts))
    toward: dict[int, Counter[int]] = field(default_factory=dict)  # by payment: how much of it each night took
    in_advance: list[Move] = field(default_factory=list)  # payments of more than there was to pay
    days: dict[int, date] = field(default_factory=dict)
    merged: dict[int, int] = field(default_factory=dict)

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

    def oldest_first(self, debts: Debts) -> list[int]:
        """Debts of no night come last, so that a night is never asked for after its amount was paid."""
        return sorted(debts.nights, key=lambda night: (self.days.get(night, date.max), night))


def night_debts(books: Books, unposted: Iterable[NightPosted]) -> NightDebts:
    state, promised = NightDebts(), 0
    for event in _in_order(books, unposted):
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


def _in_order(books: Books, unposted: Iterable[NightPosted]) -> list[NightPosted | Merged | Move]:
    """As if struck payments, and merges that were taken back, had never been."""
    events: list[tuple[int, NightPosted | Merged | Move]] = [(p.before, p) for p in (*books.posted, *unposted)]
    for player, before in books.merged_before.items():
        events.append((before, Merged(player, books.players[player].merged_into or player)))
    events += [(move.number, move) for move in books.standing()]
    return [event for _, event in sorted(events, key=lambda pair: pair[0])]


def _add(state: NightDebts, night: int, postings: Iterable[Posting]) -> None:
    for party, currency, amount in postings:
        state.by_currency[currency].add(night, state.party(party), amount)


def _merge(state: NightDebts, merge: Merged) -> None:
    kept = state.merged[merge.player] = state.party(merge.into)
    for debts in state.by_currency.values():
        for night in list(debts.nights):
            amount = debts.of(night, merge.player)
            debts.add(night, merge.player, -amount)
            debts.add(night, kept, amount)


def _pay(state: NightDebts, move: Move) -> None:
    (payer, currency, amount), (payee, _, _) = move.money.postings
    payer, payee, debts = state.party(payer), state.party(payee), state.by_currency[currency]
    before = {party: debts.balances[party] for party in (payer, payee)}
    named: Counter[int] = Counter()
    for night, said in move.money.nights.items():  # no night takes more than it had between them
        named[night] = min(said, max(-debts.of(night, payer), debts.of(night, payee), 0))
    _transfer(debts, payer, payee, named)
    if move.money.evening:
        tables = [night for night in state.oldest_first(debts) if night in move.money.evening]
        named = _pay_evening(debts, tables, payer, payee, amount)
    unnamed = amount - named.total()
    shares = _share_out(debts, state.oldest_first(debts), payer, payee, unnamed)
    if advance := unnamed - shares.total():
        shares[NO_NIGHT] += advance
        state.in_advance.append(move)
    for night, share in shares.items():
        beyond = share - max(debts.of(night, payee), 0)  # the payee's winnings were on other nights
        _transfer(debts, payer, payee, {night: share})
        _set_off(debts, state.oldest_first(debts), payee, night, beyond)
    state.toward[move.number] = shares + named
    for party, was in before.items():
        now = debts.balances[party]
        if now == 0 or (unnamed and was * now < 0):
            debts.cleared.add(party)
    if not any(debts.balances.values()):
        debts.cleared.update(debts.balances)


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
    for debts in state.by_currency.values():
        for party in sorted(debts.cleared):
            nights = state.oldest_first(debts)
            for night in nights:
                _set_off(debts, nights, party, night, -debts.of(night, party))
        debts.cleared.clear()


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
