"""`club serve`, which serves a table to phones without the app, and `club let-in`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option, Typer

from club.cli.options import Host, Port
from club.cli.output import show, tell, width
from club.cli.parsing import Command, example
from club.cli.settings import open_evening, settings_of
from club.disk.log import log_failure
from engine import Refusal
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from club.evening.evening import Evening
    from club.evening.table.live import LiveTable
    from club.web.server.server import PhoneServer

app = Typer()

_LOOK_EVERY = 1.0  # seconds between looks for deals that an older copy of the ledger took away


def phone_server(evening: "Evening", host: str | None, port: int | None) -> "PhoneServer":
    """Makes the phones' server. The app is handed this function, since the screens may not import the server."""
    from club.web.server.server import PhoneServer

    return PhoneServer(evening, host, port)


@app.command("serve", cls=Command, epilog=example("club serve last --port 8080"))
def serve(
    context: Context,
    session: Annotated[
        str | None, Argument(metavar="[SESSION]", help="A session's number, or last. By default, the open one.")
    ] = None,
    host: Host = None,
    port: Port = None,
    new_link: Annotated[bool, Option("--new-link", help="Shut out the old link, and free every seat.")] = False,
    banker: Annotated[str | None, Option(metavar="NAME", help="Who banks, where the rules have a banker.")] = None,
    bank_moves: Annotated[
        str | None, Option(metavar="N", help="The bank moves on after so many deals; 0 stays.")
    ] = None,
    bet: Annotated[list[str] | None, Option(metavar="NAME=N", help="A seat's bet. Repeat it for others.")] = None,
) -> None:
    """Serve a table to phones, without the app."""
    import asyncio

    from club.evening.table.banker import set_banker

    evening = open_evening(context)
    settings = settings_of(context).with_address(host, port)
    table = evening.table(_session_id(evening, session))
    evening.remove_old_pictures()

    def prepare() -> None:
        if banker is not None or bank_moves is not None or bet:
            set_banker(table, table.session, banker, bank_moves, dict(map(_bet, bet or ())))

    # Windows' default loop would stop listening when one accept fails.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_log_fault)
        runner.run(_serve(phone_server(evening, settings.host, settings.port), table, new_link, prepare))


@app.command("let-in", cls=Command, epilog=example("club let-in 4821"))
def let_in(
    context: Context, number: Annotated[str, Argument(metavar="NUMBER", help="The number that the phone shows.")]
) -> None:
    """Give a phone the seat that it asks for."""
    from club.evening.phones import links

    tell(msg("That phone now has {name}'s seat.", name=links.let_in(open_evening(context).ledger.path, number)))


def _log_fault(loop: object, fault: dict[str, Any]) -> None:
    """Logs a fault of the loop. asyncio would print a traceback for a phone that hangs up as it connects."""
    log_failure(fault.get("exception") or RuntimeError(fault["message"]))


def _bet(text: str) -> tuple[str, str]:
    name, equals, times = text.rpartition("=")
    if not equals:
        raise Refusal(msg("a bet is a name and a number; write --bet Ann=3"))
    return name, times


def _session_id(evening: "Evening", reference: str | None) -> str:
    from club.ledger.sessions import sessions

    if reference is not None:
        return sessions.find(evening.ledger, reference).id
    match evening.open_sessions():
        case []:
            raise Refusal(msg("no session is open; start one in the app, or open one again with club reopen"))
        case [only]:
            return only.id
        case several:
            numbers = joined(str(listed.number) for listed in several)
            raise Refusal(msg("sessions {numbers} are open; name the one to serve", numbers=numbers))


async def _serve(server: "PhoneServer", table: "LiveTable", new_link: bool, prepare: Callable[[], None]) -> None:
    """Serves until Ctrl+C. `prepare` changes the table, so it runs only once no other club can be serving it."""
    import asyncio

    server.tell_scorer = tell
    try:
        phones = server.serve(table)
        prepare()
        if new_link:
            phones.seats.renew()
        print(server.link(phones), flush=True)
        _explain(server, table, server.link(phones))
        last_lost, token = None, phones.seats.token
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            if phones.seats.token != token:
                raise Refusal(msg("the link has died, a day after its evening; serve again for a new one"))
            if table.lost and table.lost is not last_lost:
                tell(table.lost.told)
            last_lost = table.lost
    finally:
        await server.stop()


def _explain(server: "PhoneServer", table: "LiveTable", link: str) -> None:
    from club.cli.qr import show_qr
    from club.views.phones import connecting_tips, to_scan
    from club.views.text import wrap

    told: list[str] = []
    if others := [address for address in server.addresses() if address != server.host]:
        told.append(
            msg("If no phone connects, give --host another of this computer's: {others}", others=joined(others))
        )
    if table.dropped_draft:
        told.append(msg("The ledger was replaced since the last hands were entered, so they are cleared."))
    if table.session.ended:
        told.append(
            msg("This session has ended, so phones show its summary. club reopen {n} plays on.", n=table.session.number)
        )
    elif table.deal.phones.shown:
        told.append(msg("Deal {n} has been shown, so only the app can book or clear it.", n=table.number))
    if table.deal.rules.banker.enabled and table.deal.banking_in_force.banker not in table.deal.seats:
        told.append(msg("No banker is chosen, so no deal can be booked; serve again with --banker NAME."))
    told.append(msg("Serving {title}. Ctrl+C stops.", title=table.session.head.title))
    if sys.stdout.isatty():
        show(connecting_tips(width()))
        show_qr(to_scan(link), sum(len(wrap(text, width())) for text in told))
    tell(*told)
