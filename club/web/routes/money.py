"""Settling up: the session's summary, and payment codes. Both read much of the ledger, so they run in a thread."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from club.evening.phones.visible_money import codes_to_pay
from club.formats.qr_pictures import qr_png
from club.web.replies.summary import picture_name, summary_json
from club.web.routes.calls import Call, Routes

routes = Routes()


@routes.add("GET", "/api/summary")
async def summary(call: Call) -> Response:
    table, players = call.phones.table, await own_players(call)
    return JSONResponse(await run_in_threadpool(summary_json, table.ledger, table.session.id, players))


@routes.add("GET", "/api/codes/{name}.png")
async def payment_code(call: Call) -> Response:
    for code in await run_in_threadpool(codes_to_pay, call.phones.table.ledger, await own_players(call)):
        if picture_name(code) == call.request.path_params["name"]:
            return Response(await run_in_threadpool(qr_png, code.payload), media_type="image/png")
    raise HTTPException(404)


async def own_players(call: Call) -> list[str]:
    await call.when_unlocked(call.phones.table.poll)  # for the names that the ledger has now
    return call.phones.seats.trusted_with(call.phone)
