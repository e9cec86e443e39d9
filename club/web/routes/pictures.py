"""Pictures for the chat: the night's and a deal's. They are slow to load and to draw, so both happen in a thread."""

from collections.abc import Callable, Sequence

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import Response

from club.domain.sessions.session import BookedDeal
from club.evening.phones.visible_money import summary_to_draw
from club.ledger.store.ledger import Ledger
from club.web.routes.calls import Call, Routes
from club.web.routes.deals import booked_deal
from club.web.routes.errors import error_reply
from club.web.routes.money import own_players
from engine import Refusal
from engine.wording.messages import msg

routes = Routes()


@routes.add("GET", "/api/night.png")
async def night(call: Call) -> Response:
    table, players = call.phones.table, await own_players(call)
    async with call.request.app.state.drawing:
        return await run_in_threadpool(_night, table.ledger, table.session.id, players)


@routes.add("GET", "/api/deals/{number:int}.png")
async def deal(call: Call) -> Response:
    booked, title = await booked_deal(call, call.request.path_params["number"]), call.phones.table.session.head.title
    async with call.request.app.state.drawing:
        return await run_in_threadpool(_deal, title, booked, call.request.query_params.get("duel"))


def _night(ledger: Ledger, session_id: str, players: Sequence[str]) -> Response:
    from club.formats.pictures.night import night_png

    summary, is_whole = summary_to_draw(ledger, session_id, players)
    left_out = "" if is_whole else msg("Lines that carry older debts are only on their own players' phones.")
    return _sent(lambda: night_png(summary, left_out))


def _deal(title: str, booked: BookedDeal, index: str | None) -> Response:
    from club.formats.pictures.deal import deal_png, duels_of

    duels = {str(at): duel for at, duel in enumerate(duels_of(booked))}
    if index is not None and index not in duels:
        raise HTTPException(404)
    return _sent(lambda: deal_png(title, booked, duels.get(index or "")))


def _sent(draw: Callable[[], bytes]) -> Response:
    """A missing font is no fault of the ledger, so the phone is told of it."""
    try:
        return Response(draw(), media_type="image/png")
    except Refusal as refusal:
        return error_reply(501, refusal.message)
