"""Commands that record a money entry, or strike one. The kitty's are in a file of their own."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

from club.cli.options import DryRun, Reason, chosen_day
from club.cli.output import DRY_RUN, say, tell
from club.cli.parsing import TAKES_AMOUNT, Command, example
from club.cli.settings import open_evening, open_ledger
from club.domain.books.club_entries import Kind, Method
from club.domain.money.amounts import format_money
from club.domain.reports.words import tell_sessions
from engine.wording.hands import party_name
from engine.wording.messages import msg

app = Typer()

Payer = Annotated[str, Argument(metavar="FROM", help="Who owes: a player, or kitty.")]
Payee = Annotated[str, Argument(metavar="TO", help="Who is owed.")]
Amount = Annotated[str, Argument(metavar="AMOUNT", help="In major units, as 62.50.")]
Currency = Annotated[str | None, Argument(metavar="CURRENCY", help="Needed only where the books have several.")]
Day = Annotated[str | None, Option("--date", metavar="DATE", help="When it happened; by default today.")]


def record_between_two(
    context: Context,
    kind: Kind,
    payer: str,
    payee: str,
    amount: str,
    currency: str | None,
    reason: str,
    day: str | None,
    dry_run: bool,
    session: str | None = None,
    method: Method | None = None,
) -> None:
    """Records a money entry that has a payer and a payee, and prints where it leaves them."""
    from club.ledger.money import books, payments
    from club.ledger.sessions import evenings

    evening = open_evening(context)
    ledger = evening.ledger
    typed = payments.TypedPayment(payer, payee, amount, currency)
    when = chosen_day(day)
    with ledger.writing(commit=not dry_run):
        numbers = () if session is None else evenings.find(ledger, session)
        recorded = evening.pay(typed, kind, reason, numbers, when, method)
        owed = books.balances(ledger)
        parties = books.parties(ledger)
    entry = recorded.transaction
    say(entry.numbered)
    for party, unit in parties.pooled(entry.effect):
        money = format_money(owed[party, unit], unit, sign=True)
        say(msg("{party} is now at {money}", party=parties.label(party), money=money))
    if recorded.overpays:
        tell(
            msg(
                "That is more than {payer} owed. If it is a slip, club strike {number} takes it back.",
                payer=party_name(entry.line.payer),
                number=entry.number,
            )
        )
    if dry_run:
        tell(DRY_RUN)


@app.command("pay", cls=Command, context_settings=TAKES_AMOUNT, epilog=example("club pay Ben Ann 62.50 THB"))
def pay(
    context: Context,
    payer: Payer,
    payee: Payee,
    amount: Amount,
    currency: Currency = None,
    session: Annotated[
        str | None, Option("--session", metavar="SESSION", help="The night to list it with: 3, or 2,3.")
    ] = None,
    method: Annotated[Method | None, Option(case_sensitive=False, help="How it was paid.")] = None,
    note: Annotated[str, Option("--note", "--reason", metavar="TEXT", help="Kept with the payment.")] = "",
    day: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Record a payment, in whole or in part."""
    record_between_two(context, Kind.PAYMENT, payer, payee, amount, currency, note, day, dry_run, session, method)


@app.command(
    "cost",
    cls=Command,
    context_settings=TAKES_AMOUNT,
    epilog=example('club cost Ann 600 THB --reason "beer" --for "Ann, Ben 2, Cho"'),
)
def cost(
    context: Context,
    payer: Annotated[str, Argument(metavar="PAYER", help="Who laid the money out: a player, or kitty.")],
    amount: Amount,
    reason: Annotated[str, Option("--reason", metavar="TEXT", help="What it was for.")],
    currency: Currency = None,
    sharers: Annotated[
        str | None, Option("--for", metavar="NAMES", help="Who shares it: Ann, Ben 2 by shares, or Ann=13, Ben=32.50.")
    ] = None,
    session: Annotated[
        str | None, Option("--session", metavar="SESSION", help="Its night: 3, or 2,3. By default the latest.")
    ] = None,
    day: Annotated[str | None, Option("--date", metavar="DATE", help="When; by default its night's date.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Share a cost, by default among those who played."""
    from club.ledger.money import costs
    from club.ledger.sessions import evenings

    evening = open_evening(context)
    when = chosen_day(day)
    typed = costs.TypedCost(payer, amount, currency, sharers)
    with evening.ledger.writing(commit=not dry_run):
        if session is None:
            numbers = evening.sessions_for_cost(typed, day=when)
        else:
            numbers = evenings.find(evening.ledger, session)
        shared = evening.share_cost(typed, reason, numbers, when)
    say(shared.numbered)
    if numbers:
        say(msg("It is listed with {sessions}.", sessions=tell_sessions(numbers)))
    else:
        say(msg("It belongs to no night, and is in the balances."))
    if dry_run:
        tell(DRY_RUN)


@app.command("strike", cls=Command, epilog=example('club strike 4 --reason "typed twice"'))
def strike(
    context: Context,
    number: Annotated[int, Argument(metavar="NUMBER", help="From club payments.")],
    reason: Reason,
    dry_run: DryRun = False,
) -> None:
    """Strike a payment or a cost that did not happen."""
    from club.ledger.money import payments

    ledger = open_ledger(context)
    with ledger.writing(commit=not dry_run):
        struck = payments.strike(ledger, number, reason)
    say(struck.numbered)
    if dry_run:
        tell(DRY_RUN)


@app.command(
    "opening",
    cls=Command,
    context_settings=TAKES_AMOUNT,
    epilog=example('club opening Ben Ann 500 THB --reason "from the notebook"'),
)
def opening(
    context: Context,
    payer: Payer,
    payee: Payee,
    amount: Amount,
    reason: Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Record a debt from before this ledger."""
    record_between_two(context, Kind.OPENING, payer, payee, amount, currency, reason, day, dry_run)


@app.command(
    "write-off",
    cls=Command,
    context_settings=TAKES_AMOUNT,
    epilog=example('club write-off Ben Ann 40 THB --reason "rounded down"'),
)
def write_off(
    context: Context,
    payer: Payer,
    payee: Payee,
    amount: Amount,
    reason: Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Forgive a debt, in whole or in part."""
    record_between_two(context, Kind.WRITE_OFF, payer, payee, amount, currency, reason, day, dry_run)
