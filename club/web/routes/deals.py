"""Booked deals: looking at one, and flagging it as disputed."""

from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from club.ledger.sessions import sessions
from club.web.replies.deals import booked_json
from club.web.routes.calls import Body, Call, Routes

routes = Routes()


@routes.add("GET", "/api/deals/{number:int}")
async def booked_deal(call: Call) -> Response:
    table, number = call.phones.table, call.request.path_params["number"]
    _need_booked(call, number)
    booked = await call.when_unlocked(lambda: sessions.booked_deal(table.ledger, table.session, number))
    return JSONResponse(booked_json(booked))


class Dispute(Body):
    player: str
    deal: int
    text: str = ""


@routes.add("POST", "/api/dispute")
async def dispute(call: Call) -> Response:
    body = await call.body(Dispute)
    _need_booked(call, body.deal)
    return await call.step(lambda: call.phones.dispute(call.phone, body.player, body.deal, body.text))


def _need_booked(call: Call, number: int) -> None:
    if not 1 <= number < call.phones.table.number:
        raise HTTPException(404)
