"""Serving a table to phones, with the app or without it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from club.cli.output import Host, Port, open_evening, settings_of, show, tell, width
from club.disk.log import log_failure
from engine import Refusal
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from club.evening.evening import Evening
    from club.evening.table.live import LiveTable
    from club.web.server.server import PhoneServer

_LOOK = 1.0  # seconds between looks for deals that an older copy of the ledger took away


def phone_server(evening: "Evening", host: str | None, port: int | None) -> "PhoneServer":
    from club.web.server.server import PhoneServer

    return PhoneServer(evening, host, port)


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
    from club.evening.table.deal_in_hand import Picking, Ready

    evening, settings = open_evening(context), settings_of(context).at(host, port)
    table = evening.table(_session_id(evening, session))

    def prepare() -> None:
        was_waiting = isinstance(table.deal.stage, Picking) and len(table.deal.hidden) == len(table.deal.seats)
        if banker is not None or bank_moves is not None or bet:
            set_banker(table, table.session, banker, bank_moves, dict(map(_bet, bet or ())))
            if isinstance(table.deal.stage, Ready) and was_waiting:  # there is no Enter here to book it
                table.book()

    # Windows' default loop would stop listening when one accept fails.
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.get_loop().set_exception_handler(_log_fault)
        runner.run(_serve(phone_server(evening, settings.host, settings.port), table, new_link, prepare))


def _log_fault(loop: object, fault: dict[str, Any]) -> None:
    """asyncio would print a traceback for a phone that hangs up as it connects."""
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
    """`prepare` changes the table, so it waits until no other club can be serving it."""
    import asyncio

    server.on_trouble = tell
    try:
        phones = server.serve(table)
        prepare()
        if new_link:
            phones.renew()
        print(server.link(phones), flush=True)
        _explain(server, table, server.link(phones))
        told = None
        while True:
            await asyncio.sleep(_LOOK)
            if table.lost is not told and (told := table.lost):
                tell(told.told)
    finally:
        await server.stop()


def _explain(server: "PhoneServer", table: "LiveTable", link: str) -> None:
    from club.cli.qr import show_qr
    from club.views.phones import connecting_tips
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
        show_qr(link, sum(len(wrap(text, width())) for text in told))
    tell(*told)
