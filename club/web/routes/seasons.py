"""Routes for a player's own page of the season, and for following a player to the next round's table."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from club.evening.phones.following import next_table
from club.evening.phones.visible_player import allowed_player
from club.web.replies.player import player_json
from club.web.routes.calls import Call, Routes, phone_cookie

routes = Routes()


@routes.add("GET", "/api/player")
async def own_page(call: Call) -> Response:
    table, name = call.phones.table, call.request.query_params.get("name", "")
    player = await call.when_unlocked(lambda: allowed_player(call.phones.seats, call.phone, name))
    async with call.request.app.state.weighing:  # one at a time, since other tables may still be playing
        page = await run_in_threadpool(player_json, table.ledger, table.session.head.competition, player)
    return JSONResponse(page)


@routes.add("POST", "/api/follow")
async def follow(call: Call) -> Response:
    """Gives the next table's link, and the same cookie for it, since a cookie goes only to its own link."""
    if not (phones := next_table(call.phones, call.phone)):
        raise HTTPException(404)
    token = phones.seats.token
    return JSONResponse({"path": f"/t/{token}/"}, headers={"Set-Cookie": phone_cookie(call.phone, token)})
