"""Commands about money: who is up, and what has been paid."""

from typing import Annotated

from typer import Argument, Context, Option

from club.cli import shared as s
from club.domain.dates import parse_day
from club.domain.money.amounts import format_money
from club.domain.money.club_entries import Kind, Method
from club.domain.money.transactions import Split, Transaction
from club.formats import spreadsheets
from club.formats.json_shapes import money_json, split_json, transaction_json
from club.views import reports
from engine import KITTY, Refusal
from engine.messages import joined, msg
from engine.words import party_name

Payer = Annotated[str, Argument(metavar="FROM", help="Who owes: a player, or kitty.")]
Payee = Annotated[str, Argument(metavar="TO", help="Who is owed.")]
Amount = Annotated[str, Argument(metavar="AMOUNT", help="In major units, as 62.50.")]
Currency = Annotated[str | None, Argument(metavar="CURRENCY", help="Needed only where the books have several.")]
Day = Annotated[str | None, Option("--date", metavar="DATE", help="When it happened; by default today.")]


def balances(context: Context, as_json: s.AsJson = False, as_csv: s.AsCsv = False) -> None:
    """Show who is up and who is down, across all sessions."""
    from club.ledger import money

    owed = money.balances(s.open_ledger(context))
    if as_json:
        s.show_json({"balances": money_json(owed)})
    elif as_csv:
        s.show_bytes(spreadsheets.write_csv(spreadsheets.balance_rows(owed)))
    else:
        s.show(reports.balances(owed))


def _record(
    context: Context,
    kind: Kind,
    typed: tuple[str, str, str, str | None],
    reason: str,
    day: str | None,
    dry_run: bool,
    session: str | None = None,
    method: Method | None = None,
) -> None:
    from club.ledger import evenings, money, payments

    ledger, when = s.open_ledger(context), None if day is None else parse_day(day)
    with ledger.writing(commit=not dry_run):
        numbers = () if session is None else evenings.find(ledger, session)
        move, nights = payments.enter(ledger, kind, payments.TypedPayment(*typed), reason, numbers, when, method)
        owed = money.balances(ledger)
        is_for_its_night = nights and set(nights) <= set(numbers) and not money.night_money(ledger, *numbers).in_advance
    s.say(joined([move.numbered, *(msg("toward session {number}", number=night) for night in nights)], "; "))
    for party, currency in move.effect:
        s.say(
            msg(
                "{party} is now at {money}",
                party=party_name(party),
                money=format_money(owed[party, currency], currency, sign=True),
            )
        )
    if kind is Kind.PAYMENT and not is_for_its_night and owed[move.line.payer, move.line.currency] > 0:
        s.tell(
            msg(
                "That is more than {payer} owed. If it is a slip, club strike {number} takes it back.",
                payer=party_name(move.line.payer),
                number=move.number,
            )
        )
    if dry_run:
        s.tell(s.DRY_RUN)


def pay(
    context: Context,
    payer: Payer,
    payee: Payee,
    amount: Amount,
    currency: Currency = None,
    session: Annotated[str | None, Option("--session", metavar="SESSION", help="What it pays for: 3, or 2,3.")] = None,
    method: Annotated[Method | None, Option(case_sensitive=False, help="How it was paid.")] = None,
    note: Annotated[str, Option("--note", "--reason", metavar="TEXT", help="Kept with the payment.")] = "",
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Record a payment, in whole or in part."""
    _record(context, Kind.PAYMENT, (payer, payee, amount, currency), note, day, dry_run, session, method)


def opening(
    context: Context,
    payer: Payer,
    payee: Payee,
    amount: Amount,
    reason: s.Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Record a debt from before this ledger."""
    _record(context, Kind.OPENING, (payer, payee, amount, currency), reason, day, dry_run)


def write_off(
    context: Context,
    payer: Payer,
    payee: Payee,
    amount: Amount,
    reason: s.Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Forgive a debt, in whole or in part."""
    _record(context, Kind.WRITE_OFF, (payer, payee, amount, currency), reason, day, dry_run)


def payments(context: Context, as_json: s.AsJson = False) -> None:
    """List payments, costs, opening balances and write-offs."""
    from club.ledger import money

    found = money.transactions(s.open_ledger(context))
    if as_json:
        between_two = [transaction_json(entry) for entry in found if isinstance(entry, Transaction)]
        s.show_json({"payments": between_two, "costs": [split_json(e) for e in found if isinstance(e, Split)]})
    else:
        s.show(reports.transactions(found, s.width()))


def strike(
    context: Context,
    number: Annotated[int, Argument(metavar="NUMBER", help="From club payments.")],
    reason: s.Reason,
    dry_run: s.DryRun = False,
) -> None:
    """Strike a payment or a cost that did not happen."""
    from club.ledger import payments

    ledger = s.open_ledger(context)
    with ledger.writing(commit=not dry_run):
        struck = payments.strike(ledger, number, reason)
    s.say(struck.numbered)
    if dry_run:
        s.tell(s.DRY_RUN)


def statement(
    context: Context,
    player: Annotated[str, Argument(metavar="PLAYER")],
    as_json: s.AsJson = False,
    as_csv: s.AsCsv = False,
) -> None:
    """Show a player's nights and payments, with a running balance."""
    from club.ledger import money

    party, lines = money.statement(s.open_ledger(context), player)
    if as_json:
        rows = [
            {"date": str(day), "what": what, "currency": currency or None, "amount": amount, "balance": balance}
            for day, what, currency, amount, balance in lines
        ]
        s.show_json({"player": party, "statement": rows})
    elif as_csv:
        s.show_bytes(spreadsheets.write_csv(spreadsheets.statement_rows(lines)))
    else:
        s.show(reports.statement(party, lines, s.width()))


def kitty(context: Context) -> None:
    """Show the kitty, name who holds it, or record what it spent."""
    from club.ledger import money

    if not context.invoked_subcommand:
        s.say(money.club_money(s.open_ledger(context)).kitty)


def holder(context: Context, player: Annotated[str, Argument(metavar="PLAYER")]) -> None:
    """Name who holds the kitty's cash."""
    from club.ledger import players

    ledger = s.open_ledger(context)
    players.set_kitty_holder(ledger, player)
    s.say(msg("{holder} holds the kitty", holder=players.kitty_holder(ledger)))


def spend(
    context: Context,
    amount: Amount,
    reason: s.Reason,
    currency: Currency = None,
    buyer: Annotated[str, Option(metavar="PLAYER", help="Who laid the money out; by default the holder.")] = "",
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Record something bought for the club. The kitty then owes the buyer."""
    from club.ledger import players

    if not (buyer := buyer or players.kitty_holder(s.open_ledger(context))):
        raise Refusal(msg("nobody holds the kitty, since the ledger has no players yet; play or import a night first"))
    _record(context, Kind.SPENDING, (KITTY, buyer, amount, currency), reason, day, dry_run)
