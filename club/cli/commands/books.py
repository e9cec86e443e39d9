"""Commands that show the money: who is up, who pays whom, and what has been paid."""

from collections.abc import Mapping
from typing import Annotated

from typer import Context, Option, Typer

from club.cli.options import AsCsv, AsJson, Force, PictureFile, Player, check_picture
from club.cli.output import show, show_bytes, show_json, tell, width
from club.cli.parsing import Command, example
from club.cli.settings import open_ledger
from club.domain.books.parties import Parties
from club.domain.books.transactions import Split, Transaction
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.formats.exports import spreadsheets
from club.formats.files import write_whole
from club.formats.json.shapes import money_json, payments_json, split_json, transaction_json
from club.views import money as view
from club.views.text import BLANK, bold, line, wrap
from engine.wording.messages import msg

app = Typer()


@app.command("balances", cls=Command, epilog=example("club balances --csv > balances.csv"))
def balances(context: Context, as_json: AsJson = False, as_csv: AsCsv = False) -> None:
    """Show who is up and who is down, across all sessions."""
    from club.ledger.money import books

    ledger = open_ledger(context)
    with ledger.reading():
        owed = books.balances(ledger)
        parties = books.parties(ledger)
    if as_json:
        show_json({"balances": money_json(owed)})
    elif as_csv:
        show_bytes(spreadsheets.write_csv(spreadsheets.balance_rows(owed, parties)))
    else:
        show(view.balances(owed, parties))


@app.command("settle", cls=Command, epilog=example("club settle --session last --via Ann"))
def settle(
    context: Context,
    session: Annotated[
        str | None,
        Option("--session", metavar="SESSION", help="Only the lines of those who played: 3, 2,3 or tonight."),
    ] = None,
    afresh: Annotated[bool, Option("--afresh", help="Show the fewest payments for the whole club instead.")] = False,
    via: Annotated[str | None, Option(metavar="PLAYER", help="Show everything sent through the host instead.")] = None,
    keep: Annotated[
        bool, Option("--keep", "--phones", help="Make that the plan that the app and phones show.")
    ] = False,
    with_codes: Annotated[bool, Option("--codes", help="Draw each line's QR code.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show who pays whom."""
    from club.evening.settling import choose_plan

    plan = choose_plan(open_ledger(context), session, afresh, via, keep)
    due = plan.due
    tell(*plan.cautions)
    if as_json:
        lines = payments_json(due.lines, plan.codes)
        show_json({"payments": lines, "fewest": via is None and plan.is_shortest, "kitty_holder": due.parties.holder})
        return
    show(view.plan(due, width()))
    if with_codes and plan.codes:
        _show_codes(plan.codes, due.parties)
    elif plan.codes:
        tell(msg("--codes draws the payment codes."))
    elif with_codes and due.lines:
        tell(msg("No payee has a code for this currency; club players pay-to keeps one."))


def _show_codes(codes: Mapping[Payment, PayCode], parties: Parties) -> None:
    from club.cli.qr import show_qr

    for payment, code in codes.items():
        show([BLANK, line(bold(parties.tell_due(payment))), *wrap(code.to.told, width(), "soft")])
        advice = wrap(code.advice, width(), "soft")
        show_qr(code.payload, len(advice))
        show(advice)


@app.command("payments", cls=Command, epilog=example("club payments"))
def payments(context: Context, as_json: AsJson = False) -> None:
    """List payments, costs, opening balances and write-offs."""
    from club.ledger.money import books

    found = books.transactions(open_ledger(context))
    if as_json:
        between_two = [transaction_json(entry) for entry in found if isinstance(entry, Transaction)]
        costs = [split_json(entry) for entry in found if isinstance(entry, Split)]
        show_json({"payments": between_two, "costs": costs})
    else:
        show(view.transactions(found, width()))


@app.command("statement", cls=Command, epilog=example("club statement Ben"))
def statement(
    context: Context,
    player: Player,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    picture: PictureFile = None,
    force: Force = False,
) -> None:
    """Show a player's nights, payments and balance, and whom to pay."""
    from club.ledger.money import books

    check_picture(picture, {"--json": as_json, "--csv": as_csv})
    found = books.statement(open_ledger(context), player)
    if picture:
        from club.formats.pictures.statement import statement_png

        write_whole(picture, statement_png(found), force)
        tell(msg("wrote {output}", output=picture))
    elif as_json:
        rows = [
            {
                "date": str(row.day),
                "what": row.what,
                "currency": row.currency or None,
                "amount": row.amount,
                "balance": row.balance,
                "player": row.player,
            }
            for row in found.rows
        ]
        show_json({"player": found.party, "statement": rows, "payments": payments_json(found.settlement.lines)})
    elif as_csv:
        show_bytes(spreadsheets.write_csv(spreadsheets.statement_rows(found)))
    else:
        show(view.statement(found, width()))
