"""Commands about settling up: who pays whom, and where each player is paid."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.domain.books.parties import Parties
from club.domain.money.pay_to import CURRENCIES, Scheme, parse_pay_to, parse_scheme, tell_pay_to
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import EXACT_UP_TO, Payment, fewest, is_exact
from club.formats.json.shapes import payments_json
from club.views import money as view
from club.views.tables import fitted
from club.views.text import BLANK, bold, line, soft, wrap
from engine.wording.messages import msg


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
    as_json: s.AsJson = False,
) -> None:
    """Show who pays whom."""
    from club.ledger.balances import plans
    from club.ledger.balances.accounts import Accounts
    from club.ledger.money import books, payees
    from club.ledger.sessions import evenings

    ledger, is_another = s.open_ledger(context), afresh or via is not None
    with ledger.writing() if keep else ledger.reading() as db:
        accounts, numbers = Accounts(db), () if session is None else evenings.find(ledger, session)
        whole = books.whole_plan(accounts)
        if is_another:
            whole = replace(whole, lines=plans.another(accounts, via))
        due = whole if session is None else whole.of(books.players_of(ledger, numbers))
        codes, balances = payees.codes(ledger, due), accounts.balances
        if keep and is_another:
            plans.keep_another(ledger, via)
        elif keep:
            plans.store(ledger)
    s.tell(*due.cautions, *payees.faulty_ids(ledger))
    if is_another and not keep:
        s.tell(msg("This is not the plan that the app and phones show; --keep makes it so."))
    if afresh and not is_exact(balances):
        s.tell(
            msg("With more than {most} parties this plan is only good, and may not be the shortest.", most=EXACT_UP_TO)
        )
    if as_json:
        is_fewest = via is None and is_exact(balances) and len(whole.lines) <= len(fewest(balances))
        lines = payments_json(due.lines, codes)
        s.show_json({"payments": lines, "fewest": is_fewest, "kitty_holder": due.parties.holder})
        return
    s.show(view.plan(due, s.width()))
    if with_codes and codes:
        _draw(codes, due.parties)
    elif codes:
        s.tell(msg("--codes draws the payment codes."))
    elif with_codes and due.lines:
        s.tell(msg("No payee has a code for this currency; club players pay-to keeps one."))


def _draw(codes: Mapping[Payment, PayCode], parties: Parties) -> None:
    from club.cli.qr import show_qr

    for payment, code in codes.items():
        s.show([BLANK, line(bold(parties.tell_due(payment))), *wrap(code.to.told, s.width(), "soft")])
        advice = wrap(code.advice, s.width(), "soft")
        show_qr(code.payload, len(advice))
        s.show(advice)


def pay_to(
    context: Context,
    player: Annotated[str | None, Argument(metavar="PLAYER")] = None,
    scheme: Annotated[str | None, Argument(metavar="SCHEME", help=", ".join(Scheme) + ".")] = None,
    its_id: Annotated[list[str] | None, Argument(metavar="ID", help="A phone number, an account or a link.")] = None,
    remove: Annotated[bool, Option("--remove", help="Stop using their id in that scheme.")] = False,
) -> None:
    """Keep where a player is paid, for the codes of the settle-up. Without an id, list them."""
    from club.ledger.money import payees
    from club.ledger.players import players

    ledger = s.open_ledger(context)
    name = None if player is None else players.party_name(ledger, player)
    if name is None or scheme is None:
        if remove:
            raise s.bad_usage(msg("--remove needs a player and a scheme, as club players pay-to Ann fps --remove"))
        rows = [
            (bold(who), way.scheme, soft(CURRENCIES.get(way.scheme, "")), way.id)
            for who, ways in payees.every_pay_to(ledger).items()
            for way in ways
            if name in (None, who)
        ]
        s.show(fitted(rows, "<", s.width()) or [line(soft(msg("No ids are kept.")))])
        s.tell(*payees.faulty_ids(ledger))
    elif remove:
        payees.remove_pay_to(ledger, name, kind := parse_scheme(scheme))
        s.say(msg("{name} is no longer paid by {scheme}", name=name, scheme=kind))
    else:
        way = parse_pay_to(parse_scheme(scheme), " ".join(its_id or ()))
        payees.set_pay_to(ledger, name, way)
        s.say(tell_pay_to(name, way))
