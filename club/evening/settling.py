"""Choosing the plan of who pays whom: the stored one, the fewest payments, or all through a host."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from club.domain.books.settlement import Settlement
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import EXACT_UP_TO, Payment, fewest, is_exact
from club.domain.money.tally import Tally
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.money import books, payees
from club.ledger.sessions import evenings
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg


class ChosenPlan(NamedTuple):
    """A plan as it was asked for, with its payment codes and what to warn of."""

    due: Settlement  # only the lines that were asked for
    codes: Mapping[Payment, PayCode]
    cautions: list[str]
    whole: Settlement
    balances: Tally

    @property
    def is_shortest(self) -> bool:
        """Whether it is certain that no plan for the whole club has fewer lines."""
        return is_exact(self.balances) and len(self.whole.lines) <= len(fewest(self.balances))


def choose_plan(ledger: Ledger, sessions: str | None, afresh: bool, via: str | None, keep: bool) -> ChosenPlan:
    """Returns the club's plan, or another that is drawn `afresh` or `via` a host. `keep` stores it as the club's.

    With `sessions`, as `2,3` or `tonight`, only the lines of those who played there are due.
    """
    is_another = afresh or via is not None
    with ledger.writing() if keep else ledger.reading() as db:
        accounts = Accounts(db)
        numbers = () if sessions is None else evenings.find(ledger, sessions)
        whole = books.whole_plan(accounts)
        if is_another:
            whole = replace(whole, lines=plans.fresh_plan(accounts, via))
        due = whole if sessions is None else whole.of(books.players_of(ledger, numbers))
        codes = payees.codes(ledger, due)
        balances = accounts.balances
        if keep and is_another:
            plans.store_fresh_plan(ledger, via)
        elif keep:
            plans.store(ledger)
    cautions = [*due.cautions, *payees.faulty_ids(ledger)]
    if is_another and not keep:
        cautions.append(msg("This is not the plan that the app and phones show; --keep makes it so."))
    if afresh and not is_exact(balances):
        cautions.append(
            msg("With more than {most} parties this plan is only good, and may not be the shortest.", most=EXACT_UP_TO)
        )
    return ChosenPlan(due, codes, cautions, whole, balances)
