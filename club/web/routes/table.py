"""Following the table, and taking a seat at it."""

from starlette.responses import JSONResponse, Response, StreamingResponse

from club.web.replies.table_state import table_json
from club.web.routes.calls import Body, Call, Routes

routes = Routes()


@routes.add("GET", "/api/table")
async def table(call: Call) -> Response:
    await call.hear()
    return JSONResponse(table_json(call.phones, call.phone))


@routes.add("GET", "/api/events")
async def events(call: Call) -> Response:
    await call.hear()
    return StreamingResponse(call.feed.events(call.phone), media_type="text/event-stream")


class Seat(Body):
    player: str


@routes.add("POST", "/api/join")
async def join(call: Call) -> Response:
    body = await call.body(Seat)
    return await call.step(lambda: call.phones.seats.join(call.phone, body.player))


@routes.add("POST", "/api/leave")
async def leave(call: Call) -> Response:
    body = await call.body(Seat)
    return await call.step(lambda: call.phones.seats.leave(call.phone, body.player))


@routes.add("POST", "/api/ask")
async def ask_the_scorer(call: Call) -> Response:
    body, troubles = await call.body(Seat), call.request.app.state.troubles
    return await call.step(lambda: troubles.phone_asks(call.phones.seats.ask(call.phone, body.player)))


@routes.add("POST", "/api/stop-asking")
async def stop_asking(call: Call) -> Response:
    return await call.step(lambda: call.phones.seats.stop_asking(call.phone))
