"""What every screen and export shows of the money: some or all of the plan's lines, with the bills behind them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from club.domain.books.bills import SINCE, Bill
from club.domain.books.parties import Parties
from club.domain.books.transactions import Split, Transaction
from club.domain.money.settle import Lines, Payment
from engine.wording.messages import joined, msg, plural


@dataclass(frozen=True)
class Settlement:
    """Lines of the plan, with the bills, payments and costs that explain them."""

    parties: Parties
    lines: Lines
    bills: Sequence[Bill] = ()
    paid: Sequence[Transaction] = ()  # on that evening, or labelled with it
    splits: Sequence[Split] = ()  # that evening's costs and dues, and a result that is known only in money
    playing: Sequence[int] = ()  # the open sessions, whose next deal will change some of the lines

    def of(self, players: Collection[str]) -> "Settlement":
        """Returns only what those players pay or are paid, and their bills."""
        theirs = set(map(self.parties.of, players))

        def is_theirs(line: Payment) -> bool:
            return self.parties.of(line.payer) in theirs or self.parties.of(line.payee) in theirs

        return replace(
            self,
            lines=tuple(filter(is_theirs, self.lines)),
            bills=[bill for bill in self.bills if bill.party in theirs],
            paid=[paid for paid in self.paid if is_theirs(paid.line)],
        )

    @property
    def told_lines(self) -> list[str]:
        return list(map(self.parties.tell_due, self.lines))

    @property
    def told_bills(self) -> list[str]:
        return [bill.told(self.parties) for bill in self.bills]

    @property
    def if_no_lines(self) -> str:
        """What to say when nobody has anything to pay."""
        return (
            msg("All paid.") if self.paid or any(SINCE in bill.terms for bill in self.bills) else msg("Nothing to pay.")
        )

    @property
    def cautions(self) -> list[str]:
        """A warning that amounts may change, if any table is still being played."""
        if not self.playing:
            return []
        sessions = plural(
            "session {numbers}", "sessions {numbers}", len(self.playing), numbers=joined(map(str, self.playing))
        )
        return [msg("Still being played: {sessions}. These amounts may change.", sessions=sessions)]

    @property
    def as_text(self) -> str:
        """Who pays whom, to paste in a chat."""
        heading = msg("{heading}:", heading=msg("Who pays whom"))
        return joined([heading, *(self.told_lines or [self.if_no_lines]), *self.cautions], "\n")
