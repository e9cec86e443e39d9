"""Pictures: reading one of a hand or of the table, offering the table's as the deal, and showing one that is kept."""

import asyncio
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, TypeVar

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from club import photo
from club.domain.sessions.from_phones import Pictured
from club.evening.phones import table_pictures
from club.evening.table.pictured import circle_from
from club.language import tr
from club.ledger.store import pictures
from club.web.limits import MOST_PICTURE_BYTES, MOST_TABLE_BYTES
from club.web.replies.hands import card_json
from club.web.replies.pictures import shot_json
from club.web.routes.calls import Call, Routes
from club.web.routes.errors import NotRead
from club.web.routes.hands import ForDeal
from engine import Refusal
from engine.cards import Card
from engine.rules.keys import MAX_PLAYERS
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.photo.reading import Reading
    from club.photo.shots import Shot

routes = Routes()
T = TypeVar("T")
Fraction = Annotated[float, Field(ge=-1, le=2)]


class PictureQueue:
    """Has pictures read one at a time. A phone has one place in it, so it is never longer than the seats."""

    def __init__(self) -> None:
        self.turn = asyncio.Lock()
        self.phones: set[str] = set()


@routes.add("POST", "/api/photo", MOST_PICTURE_BYTES)
async def read_a_hand(call: Call) -> Response:
    """Reads a picture of one hand. It changes nothing at the table, and keeps nothing."""
    reading = await _read_in_turn(call, _hand_in)
    return JSONResponse(
        {
            "hand": None if reading.trouble else reading.hand,
            "doubtful": [str(card) for card in reading.doubtful],
            "rows": [[card_json(card) | {"doubtful": doubtful} for card, doubtful in row] for row in reading.rows],
            "trouble": tr(reading.trouble),
        }
    )


@routes.add("POST", "/api/table-photo", MOST_TABLE_BYTES)
async def read_the_table(call: Call) -> Response:
    """Reads a picture of the table, for its photographer to look over."""
    shot, table = await _read_in_turn(call, _table_in), call.phones.table
    circle = circle_from(table_pictures.photographer(call.phones, call.phone), table.deal.seats, table.recent)
    try:
        return JSONResponse(shot_json(shot, table_pictures.hold(call.phones, call.phone, shot.jpeg), circle))
    except Refusal as refusal:
        raise NotRead(refusal.message, 422) from None


class Offer(ForDeal):
    id: str = Field(max_length=40)
    hands: dict[str, str]
    circle: list[str] = Field(max_length=MAX_PLAYERS)
    pictures: list[str] = Field(max_length=MAX_PLAYERS + 1)
    places: dict[str, tuple[Fraction, Fraction]] = Field(default_factory=dict)
    confirm: bool = False


@routes.add("POST", "/api/pictured")
async def offer(call: Call) -> Response:
    body = await call.body(Offer)
    offered = Pictured(body.id, body.hands, tuple(body.circle), tuple(body.pictures), body.places)
    return await call.step(partial(table_pictures.offer, call.phones, call.phone, body.meant, offered, body.confirm))


class Answer(ForDeal):
    player: str
    id: str
    yes: bool


@routes.add("POST", "/api/pictured/answer")
async def answer(call: Call) -> Response:
    body = await call.body(Answer)
    return await call.step(
        partial(table_pictures.answer, call.phones, call.phone, body.player, body.meant, body.id, body.yes)
    )


@routes.add("GET", "/api/pictures/{digest}.jpg")
async def kept_picture(call: Call) -> Response:
    table, digest = call.phones.table, call.request.path_params["digest"]
    if jpeg := table_pictures.held_for(call.phones, call.phone, digest):
        return Response(jpeg, media_type="image/jpeg")
    try:
        path = pictures.unchanged(table.ledger.path, table.session.id, digest if digest.isalnum() else "")
    except Refusal:
        raise HTTPException(404) from None
    return Response(path.read_bytes(), media_type="image/jpeg")


async def _read_in_turn(call: Call, read: Callable[[bytes, Mapping[Card, int]], T]) -> T:
    """Reads the request's picture in a thread, once those of other phones are done."""
    queue: PictureQueue = call.request.app.state.pictures
    deck = call.phones.deck_for_picture(call.phone)
    if not photo.is_installed():
        raise NotRead(msg("this laptop cannot read pictures"), 404)
    if call.phone in queue.phones:
        raise NotRead(msg("your last picture is still being read; wait a moment"), 429)
    queue.phones.add(call.phone)
    try:
        data = await call.request.body()
        async with queue.turn:
            return await _read_or_report(call, partial(read, data, deck))
    finally:
        queue.phones.remove(call.phone)


async def _read_or_report(call: Call, read: Callable[[], T]) -> T:
    try:
        await run_in_threadpool(photo.load_libraries)
        return await run_in_threadpool(read)
    except photo.NoReader as error:
        call.request.app.state.troubles.report(error)
        raise NotRead(error.message, 503) from None
    except Refusal as refusal:
        raise NotRead(refusal.message, 422) from None
    except Exception as error:  # a bare 500 would have the page blame the Wi-Fi
        call.request.app.state.troubles.report(error)
        raise NotRead(msg("the laptop failed to read the picture; tap the cards instead"), 500) from None


def _hand_in(data: bytes, deck: Mapping[Card, int]) -> "Reading":
    from club.photo.pictures import decode_picture
    from club.photo.reading import read_hand

    return read_hand(decode_picture(data, msg("your picture")), deck)


def _table_in(data: bytes, deck: Mapping[Card, int]) -> "Shot":
    from club.photo.pictures import DEAL_SIDE, decode_picture
    from club.photo.shots import read_shot

    return read_shot(decode_picture(data, msg("your picture"), DEAL_SIDE), deck)
