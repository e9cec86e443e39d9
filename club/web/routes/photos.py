"""The route that reads a phone's picture. It changes nothing at the table, and keeps nothing."""

import asyncio
from collections.abc import Mapping

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from club import photo
from club.evening.phones.phones import NotYours, Phones
from club.language import tr
from engine import Refusal
from engine.cards import SUIT_SIGNS, Card
from engine.wording.hands import rank_sign
from engine.wording.messages import msg

MOST_BYTES = 2 * 2**20


def photo_route() -> Route:
    one_at_a_time = asyncio.Lock()
    waiting: set[str] = set()  # phones, so that the queue is never longer than the seats

    async def read(request: Request) -> Response:
        phones: Phones = request.state.feed.phones
        phone = request.state.phone
        if not phones.seats_of(phone):
            raise NotYours(msg("take a seat before you send a picture"))
        if not photo.is_installed():
            return _error(msg("this laptop cannot read pictures"), 404)
        if phone in waiting:
            return _error(msg("your last picture is still being read; wait a moment"), 429)
        waiting.add(phone)
        try:
            data = await request.body()
            async with one_at_a_time:
                try:
                    # The whole deck, whatever the others hold: their hands are hidden.
                    return await run_in_threadpool(_answer, data, phones.table.deal.rules.deck)
                except Exception as error:  # a bare 500 would have the page blame the Wi-Fi
                    request.state.feed.troubles.report(error)
                    return _failed(error)
        finally:
            waiting.remove(phone)

    return Route("/api/photo", read, methods=["POST"], max_body_size=MOST_BYTES)


def _answer(data: bytes, deck: Mapping[Card, int]) -> Response:
    photo.load_libraries()
    from club.photo.pictures import decode_picture
    from club.photo.reading import read_hand

    try:
        reading = read_hand(decode_picture(data, msg("your picture")), deck)
    except Refusal as refusal:
        return _error(refusal.message, 422)
    rows = [
        [{"rank": rank_sign(card.rank), "suit": SUIT_SIGNS[card.suit], "doubtful": doubtful} for card, doubtful in row]
        for row in reading.rows
    ]
    return JSONResponse(
        {
            "hand": None if reading.trouble else reading.hand,
            "doubtful": [str(card) for card in reading.doubtful],
            "rows": rows,
            "trouble": tr(reading.trouble),
        }
    )


def _failed(error: Exception) -> Response:
    if isinstance(error, photo.NoReader):
        return _error(error.message, 503)
    return _error(msg("the laptop failed to read the picture; tap the cards instead"), 500)


def _error(message: str, status: int) -> Response:
    return JSONResponse({"error": tr(message)}, status)
