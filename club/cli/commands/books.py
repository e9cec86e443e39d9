"""Commands about money: who is up, and what has been paid."""

from typing import Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.domain.books.club_entries import Kind, Method
from club.domain.books.transactions import Split, Transaction
from club.domain.dates import parse_day
from club.domain.money.amounts import format_money
from club.formats.exports import spreadsheets
from club.formats.json.shapes import money_json, payments_json, split_json, transaction_json
from club.views import money as view
from engine.wording.hands import party_name
from engine.wording.messages import msg

Payer = Annotated[str, Argument(metavar="FROM", help="Who owes: a player, or kitty.")]
Payee = Annotated[str, Argument(metavar="TO", help="Who is owed.")]
Amount = Annotated[str, Argument(metavar="AMOUNT", help="In major units, as 62.50.")]
Currency = Annotated[str | None, Argument(metavar="CURRENCY", help="Needed only where the books have several.")]
Day = Annotated[str | None, Option("--date", metavar="DATE", help="When it happened; by default today.")]


def balances(context: Context, as_json: s.AsJson = False, as_csv: s.AsCsv = False) -> None:
    """Show who is up and who is down, across all sessions."""
    from club.ledger.money import books

    ledger = s.open_ledger(context)
    with ledger.reading():
        owed, parties = books.balances(ledger), books.parties(ledger)
    if as_json:
        s.show_json({"balances": money_json(owed)})
    elif as_csv:
        s.show_bytes(spreadsheets.write_csv(spreadsheets.balance_rows(owed, parties)))
    else:
        s.show(view.balances(owed, parties))


def record(
    context: Context,
    kind: Kind,
    typed: tuple[str, str, str, str | None],
    reason: str,
    day: str | None,
    dry_run: bool,
    session: str | None = None,
    method: Method | None = None,
) -> None:
    """Records something between two parties, and prints where it leaves them."""
    from club.ledger.balances.accounts import Accounts
    from club.ledger.money import payments
    from club.ledger.sessions import evenings

    ledger, when = s.open_ledger(context), None if day is None else parse_day(day)
    with ledger.writing(commit=not dry_run) as db:
        numbers = () if session is None else evenings.find(ledger, session)
        move, _, overpays = s.open_evening(context).pay(
            payments.TypedPayment(*typed), kind, reason, numbers, when, method
        )
        after = Accounts(db)
        owed, parties = after.balances, after.parties
    s.say(move.numbered)
    for party, currency in parties.pooled(move.effect):
        money = format_money(owed[party, currency], currency, sign=True)
        s.say(msg("{party} is now at {money}", party=parties.label(party), money=money))
    if overpays:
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
    session: Annotated[
        str | None, Option("--session", metavar="SESSION", help="The night to list it with: 3, or 2,3.")
    ] = None,
    method: Annotated[Method | None, Option(case_sensitive=False, help="How it was paid.")] = None,
    note: Annotated[str, Option("--note", "--reason", metavar="TEXT", help="Kept with the payment.")] = "",
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Record a payment, in whole or in part."""
    record(context, Kind.PAYMENT, (payer, payee, amount, currency), note, day, dry_run, session, method)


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
    record(context, Kind.OPENING, (payer, payee, amount, currency), reason, day, dry_run)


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
    record(context, Kind.WRITE_OFF, (payer, payee, amount, currency), reason, day, dry_run)


def payments(context: Context, as_json: s.AsJson = False) -> None:
    """List payments, costs, opening balances and write-offs."""
    from club.ledger.money import books

    found = books.transactions(s.open_ledger(context))
    if as_json:
        between_two = [transaction_json(entry) for entry in found if isinstance(entry, Transaction)]
        s.show_json({"payments": between_two, "costs": [split_json(e) for e in found if isinstance(e, Split)]})
    else:
        s.show(view.transactions(found, s.width()))


def strike(
    context: Context,
    number: Annotated[int, Argument(metavar="NUMBER", help="From club payments.")],
    reason: s.Reason,
    dry_run: s.DryRun = False,
) -> None:
    """Strike a payment or a cost that did not happen."""
    from club.ledger.money import payments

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
    """Show a player's nights, payments and balance, and whom to pay."""
    from club.ledger.money import books

    found = books.statement(s.open_ledger(context), player)
    if as_json:
        rows = [
            {"date": str(day), "what": what, "currency": unit or None, "amount": n, "balance": balance, "player": whose}
            for day, what, unit, n, whose, balance in found.rows
        ]
        s.show_json({"player": found.party, "statement": rows, "payments": payments_json(found.settlement.lines)})
    elif as_csv:
        s.show_bytes(spreadsheets.write_csv(spreadsheets.statement_rows(found)))
    else:
        s.show(view.statement(found, s.width()))
