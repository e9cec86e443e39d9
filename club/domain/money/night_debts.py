"""What is still due for one night, given that people pay the club's balances and not its nights."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from club.domain.money.books import Kind, Move
from club.domain.money.settle import Payment, Plan, cleared_by
from club.domain.money.tally import Tally, minus, owing


class Square(NamedTuple):
    """A move after which nobody owed anything in a currency, so every night until then was paid."""

    move: int
    entry: int  # the id of the last session entry


class History(NamedTuple):
    moves: Sequence[Move]
    squares: Mapping[str, Square]  # the latest, by currency
    opened: Mapping[int, int]  # by session: how many moves came before it

    def since_square(self) -> list[Move]:
        return [m for m in self.moves if not m.struck and m.number > self.squares.get(m.line.currency, (0,))[0]]

    def due(self, night: int, money: Tally) -> Tally:
        """`money` is what the night has moved since the club was last square."""
        paid = (move.line._replace(amount=move.nights[night]) for move in self.since_square() if night in move.nights)
        return owing(minus(money, cleared_by(paid)))

    def paid(self, night: int) -> tuple[Payment, ...]:
        standing = (move for move in self.moves if night in move.nights and not move.struck)
        return tuple(move.line._replace(amount=move.nights[night]) for move in standing)

    def unassigned(self, night: int, due: Tally) -> tuple[Move, ...]:
        """Payments that count toward no night, but may have been meant for this one."""
        later = (move for move in self.since_square() if move.number > self.opened[night] and move.kind is Kind.PAYMENT)
        return tuple(
            move for move in later if sum(move.nights.values()) < move.line.amount and move.effect.keys() & due
        )


def share_out(payment: Payment, plans: Mapping[int, Plan], balances: Tally) -> dict[int, int]:
    """How much of a payment counts toward each night, given what is due for the latest ones."""
    payer, payee = (payment.payer, payment.currency), (payment.payee, payment.currency)
    dues = {night: cleared_by(plan.payments) for night, plan in plans.items()}
    shares: Counter[int] = Counter()
    # A night with this very line comes first, and then the oldest.
    for night in sorted(dues, key=lambda night: (payment not in plans[night].payments, night)):
        shares[night] = max(min(-dues[night][payer], dues[night][payee], payment.amount - shares.total()), 0)
    for night, due in dues.items():  # with nothing else between them and the club, the rest is for that night too
        if (due[payer] or due[payee]) and all(balances[side] == due[side] for side in (payer, payee)):
            shares[night] += payment.amount - shares.total()
    return dict(+shares)
