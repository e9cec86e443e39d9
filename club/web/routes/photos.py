"""Reading a phone's picture of its hand. It changes nothing at the table, and keeps nothing."""

import asyncio
from collections.abc import Mapping

from starlette.concurrency import run_in_threadpool
from starlette.responses import JSONResponse, Response

from club import photo
from club.language import tr
from club.web.limits import MOST_PICTURE_BYTES
from club.web.replies.hands import card_json
from club.web.routes.calls import Call, Routes
from club.web.routes.errors import error_reply
from engine import Refusal
from engine.cards import Card
from engine.wording.messages import msg

routes = Routes()


class PictureQueue:
    """Has pictures read one at a time. A phone has one place in it, so it is never longer than the seats."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.phones: set[str] = set()


@routes.add("POST", "/api/photo", MOST_PICTURE_BYTES)
async def read_picture(call: Call) -> Response:
    queue: PictureQueue = call.request.app.state.pictures
    deck = call.phones.deck_for_picture(call.phone)
    if not photo.is_installed():
        return error_reply(404, msg("this laptop cannot read pictures"))
    if call.phone in queue.phones:
        return error_reply(429, msg("your last picture is still being read; wait a moment"))
    queue.phones.add(call.phone)
    try:
        data = await call.request.body()
        async with queue.turn:
            return await _read_or_report(call, data, deck)
    finally:
        queue.phones.remove(call.phone)


async def _read_or_report(call: Call, data: bytes, deck: Mapping[Card, int]) -> Response:
    try:
        return await run_in_threadpool(_read, data, deck)
    except Exception as error:  # a bare 500 would have the page blame the Wi-Fi
        call.request.app.state.troubles.report(error)
        if isinstance(error, photo.NoReader):
            return error_reply(503, error.message)
        return error_reply(500, msg("the laptop failed to read the picture; tap the cards instead"))


def _read(data: bytes, deck: Mapping[Card, int]) -> Response:
    photo.load_libraries()
    from club.photo.pictures import decode_picture
    from club.photo.reading import read_hand

    try:
        reading = read_hand(decode_picture(data, msg("your picture")), deck)
    except Refusal as refusal:
        return error_reply(422, refusal.message)
    return JSONResponse(
        {
            "hand": None if reading.trouble else reading.hand,
            "doubtful": [str(card) for card in reading.doubtful],
            "rows": [[card_json(card) | {"doubtful": doubtful} for card, doubtful in row] for row in reading.rows],
            "trouble": tr(reading.trouble),
        }
    )
