"""Who owes and is owed: a player, a purse that several share, or the kitty; and their lines in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from club.domain.books.kinds import Kind
from club.domain.books.transactions import Transaction
from club.domain.money.amounts import format_money
from club.domain.money.settle import Payment
from club.domain.money.tally import Tally
from engine import KITTY
from engine.wording.hands import party_name
from engine.wording.messages import Message, msg, plural


@dataclass(frozen=True)
class Parties:
    """The club's purses and the kitty's holder. A purse is a party under its first player's name."""

    holder: str = ""  # of the kitty
    purses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by each of its players

    @property
    def held_kitty(self) -> Message:
        return msg("{holder} (kitty)", holder=self.holder)

    def members(self, name: str) -> tuple[str, ...]:
        """Returns the players who share a purse with this one, or else the player alone."""
        return self.purses.get(name) or (name,)

    def count(self, party: str) -> int:
        """Returns how many players a party is, for the verb that follows its label."""
        return len(self.members(party))

    def tell_side(self, party: str, balance: int) -> Message:
        """Returns the words for a balance's sign."""
        n = self.count(party)
        return plural("is owed", "are owed", n) if balance > 0 else plural("owes", "owe", n)

    def of(self, name: str) -> str:
        """Returns the party that a player's money belongs to."""
        return self.purses[name][0] if name in self.purses else name

    def label(self, name: str) -> str:
        """Returns a party as users read it, such as `Ann & Ben` for a purse."""
        return " & ".join(self.purses[name]) if name in self.purses else party_name(name)

    def pooled(self, by_player: Tally) -> Tally:
        """Returns a tally by party, in which each purse has the sum of its players."""
        total = Tally()
        for (name, unit), amount in by_player.items():
            total[self.of(name), unit] += amount
        return total

    def pooled_line(self, line: Payment) -> Payment:
        """Returns a payment between players as one between their parties."""
        return line._replace(payer=self.of(line.payer), payee=self.of(line.payee))

    def handlers(self, party: str) -> tuple[str, ...]:
        """Returns the people who hand over and take a party's cash."""
        return (self.holder,) if party == KITTY else self.members(party)

    def is_own_kitty(self, line: Payment) -> bool:
        """Whether the cash only moves between the holder's pocket and the kitty that they hold."""
        ends = line.payer, line.payee
        return KITTY in ends and self.of(self.holder) in map(self.of, ends)

    def people(self, line: Payment) -> tuple[str, str]:
        """Returns who hands a line's cash over and to whom, as users read them."""
        return self._named(line.payer, line), self._named(line.payee, line)

    def _named(self, party: str, line: Payment) -> str:
        is_held = party == KITTY and self.holder and not self.is_own_kitty(line)
        return self.held_kitty if is_held else self.label(party)

    def tell_due(self, line: Payment) -> Message:
        """Returns the sentence for a line that is still to be paid."""
        payer, payee = self.people(line)
        money, n = format_money(line.amount, line.currency), self.count(line.payer)
        if not self.is_own_kitty(line):
            return plural(
                "{payer} pays {payee} {money}", "{payer} pay {payee} {money}", n, payer=payer, payee=payee, money=money
            )
        if line.payee == KITTY:
            return plural(
                "{holder} puts {money} into the kitty",
                "{holder} are to put {money} into the kitty",
                n,
                holder=payer,
                money=money,
            )
        return plural(
            "{holder} takes {money} from the kitty",
            "{holder} take {money} from the kitty",
            self.count(line.payee),
            holder=payee,
            money=money,
        )

    def tell_paid(self, paid: Transaction) -> Message:
        """Returns the sentence for a payment or a write-off that was made."""
        if paid.kind is not Kind.PAYMENT:
            return paid.what
        payer, payee = self.people(paid.line)
        money = format_money(paid.line.amount, paid.currency)
        if not self.is_own_kitty(paid.line):
            return paid.with_remarks(msg("{payer} paid {payee} {money}", payer=payer, payee=payee, money=money))
        if paid.line.payee == KITTY:
            return paid.with_remarks(msg("{holder} put {money} into the kitty", holder=payer, money=money))
        return paid.with_remarks(msg("{holder} took {money} from the kitty", holder=payee, money=money))
