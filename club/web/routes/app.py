"""The routes under a table's link. They are public surface."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from club.domain.players.names import clean_text
from club.evening.phones.phones import ForDeal, NotYours, Phones, Taken
from club.evening.phones.sent_hands import TooLate, Unanswered
from club.formats.qr_pictures import qr_png
from club.language import LANGUAGES, speaking, spoken, tr
from club.ledger.sessions import sessions
from club.ledger.store.errors import Locked
from club.ledger.store.ledger import Ledger
from club.web.replies.deals import booked_json, reading_json
from club.web.replies.feed import Feed
from club.web.replies.summary import own_code, summary_json
from club.web.replies.words import page_words
from club.web.routes.photos import photo_route
from engine import DealError, Problem, Refusal
from engine.notation.hands import MAX_LENGTH
from engine.wording.hands import card_name
from engine.wording.messages import msg

MOST_BYTES = 16_000
_PATIENCE = 3.0  # seconds; the page gives up on a request after six
_PAGE = Path(__file__).parents[1] / "page"
# Not from `mimetypes`, which on Windows may call a script plain text, and then no browser runs it.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Body(BaseModel):
    model_config = ConfigDict(strict=True)


class Seat(Body):
    player: str


class OfDeal(Body):
    deal: int
    key: str | None = None

    @property
    def meant(self) -> ForDeal:
        return ForDeal(self.deal, self.key)


class Change(Seat, OfDeal):
    revision: int | None = Field(None, ge=1, lt=2**50)


class Sending(Change):
    hand: str
    confirm: bool = False


class Suit(Seat, OfDeal):
    row: int
    suit: str


class Answer(OfDeal):
    escape: bool
    escapes: list[str] | None = None


class Dispute(Seat):
    deal: int
    text: str = ""


class SoFar(Body):
    hand: str = Field(max_length=MAX_LENGTH)


B = TypeVar("B", bound=Body)


async def _body(request: Request, shape: type[B]) -> B:
    return shape.model_validate_json(await request.body())


def _feed(request: Request) -> Feed:
    feed: Feed = request.state.feed
    return feed


async def _patiently(request: Request, work: Callable[[], T]) -> T:
    """The app's keys share this thread, so a locked ledger is tried again and never waited on."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            # The table's listeners draw the laptop's screen, in the laptop's language.
            with _feed(request).phones.table.ledger.impatient(), _feed(request).urgently(), speaking(None):
                return work()
        except Locked:
            if time.monotonic() > deadline:
                raise
        await asyncio.sleep(0.05)


async def _step(request: Request, step: Callable[[Phones, str, *Args], None], *args: *Args) -> Response:
    await _patiently(request, lambda: step(_feed(request).phones, request.state.phone, *args))
    await asyncio.sleep(0)  # the other phones are waiting for the result too
    return await table(request)


async def table(request: Request) -> Response:
    return Response(_feed(request).state(request.state.phone), media_type="application/json")


async def events(request: Request) -> Response:
    return StreamingResponse(_feed(request).events(request.state.phone), media_type="text/event-stream")


async def join(request: Request) -> Response:
    seat = await _body(request, Seat)
    return await _step(request, Phones.join, seat.player)


async def leave(request: Request) -> Response:
    seat = await _body(request, Seat)
    return await _step(request, Phones.leave, seat.player)


async def hand(request: Request) -> Response:
    sent = await _body(request, Sending)
    return await _step(request, Phones.send, sent.player, sent.hand, sent.meant, sent.revision, sent.confirm)


async def take_back(request: Request) -> Response:
    change = await _body(request, Change)
    return await _step(request, Phones.take_back, change.player, change.meant, change.revision)


async def suit(request: Request) -> Response:
    given = await _body(request, Suit)
    return await _step(request, Phones.give_suit, given.player, given.meant, given.row, given.suit)


async def answer(request: Request) -> Response:
    given = await _body(request, Answer)
    return await _step(request, Phones.answer_escape, given.meant, given.escape, given.escapes)


async def dispute(request: Request) -> Response:
    flag = await _body(request, Dispute)
    try:
        text = clean_text(flag.text, msg("the note")) or "?"
    except Refusal as refusal:
        raise DealError([Problem(refusal.message)]) from None
    _need_booked(request, flag.deal)
    return await _step(request, Phones.dispute, flag.player, flag.deal, text)


async def read(request: Request) -> Response:
    so_far = await _body(request, SoFar)
    return JSONResponse(reading_json(so_far.hand, _feed(request).phones.table.deal.rules))


async def deal(request: Request) -> Response:
    live, number = _feed(request).phones.table, request.path_params["number"]
    _need_booked(request, number)
    record = await _patiently(request, lambda: sessions.booked_deal(live.ledger, live.session, number))
    return JSONResponse(booked_json(record))


def _need_booked(request: Request, number: int) -> None:
    if not 1 <= number < _feed(request).phones.table.number:
        raise HTTPException(404)


async def _whose_money(request: Request) -> tuple[Ledger, str, list[str]]:
    phones = _feed(request).phones
    await _patiently(request, phones.table.poll)  # for the names that the ledger has now
    return phones.table.ledger, phones.table.session.id, phones.players_of(request.state.phone)


async def summary(request: Request) -> Response:
    """In a thread, since it reads the whole session."""
    return JSONResponse(await run_in_threadpool(summary_json, *await _whose_money(request)))


async def payment_code(request: Request) -> Response:
    ledger, _, players = await _whose_money(request)
    if not (code := await run_in_threadpool(own_code, ledger, players, request.path_params["name"])):
        raise HTTPException(404)
    return Response(await run_in_threadpool(qr_png, code.payload), media_type="image/png")


async def words(request: Request) -> Response:
    own = {key: tr(text) for key, text in page_words().items()}
    return JSONResponse({"language": spoken(), "languages": LANGUAGES, "words": own})


def _file_route(path: str, file: Path) -> Route:
    content = file.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=_TYPES[file.suffix])

    return Route(path, send)


async def _refused(request: Request, error: Exception) -> Response:
    assert isinstance(error, Refusal)
    told: dict[str, object] = {"error": tr(error.message)}
    match error:
        case NotYours():
            return JSONResponse(told, 403)
        case Taken() | TooLate():
            return JSONResponse(told, 409)
        case DealError(problems=found):
            return JSONResponse(told | {"problems": [tr(problem.message) for problem in found]}, 422)
        case Unanswered(question=asked, horse=horse, texts=texts):
            told |= {"questions": list(map(tr, texts)), "row": asked.row if asked else None}
            return JSONResponse(told | {"horse": card_name(horse) if horse else None}, 422)
    # The ledger's own words have the laptop's paths in them, which are for the scorer.
    _feed(request).troubles.report(error)
    return JSONResponse({"error": tr(msg("the laptop cannot use its ledger just now; tell the scorer"))}, 503)


async def _malformed(request: Request, error: Exception) -> Response:
    assert isinstance(error, ValidationError)
    field = next((str(fault["loc"][0]) for fault in error.errors() if fault["loc"]), "")
    told = msg("{field} is missing, or of the wrong kind", field=field) if field else msg("send one JSON object")
    return JSONResponse({"error": tr(told)}, 400)


async def _gone(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


def make_app() -> Starlette:
    routes = [
        Route("/api/table", table),
        Route("/api/events", events),
        Route("/api/hand", hand, methods=["PUT"]),
        Route("/api/join", join, methods=["POST"]),
        Route("/api/leave", leave, methods=["POST"]),
        Route("/api/take-back", take_back, methods=["POST"]),
        Route("/api/suit", suit, methods=["POST"]),
        Route("/api/answer", answer, methods=["POST"]),
        Route("/api/dispute", dispute, methods=["POST"]),
        Route("/api/read", read, methods=["POST"]),
        photo_route(),
        Route("/api/deals/{number:int}", deal),
        Route("/api/summary", summary),
        Route("/api/codes/{name}.png", payment_code),
        Route("/api/words", words),
        _file_route("/", _PAGE / "index.html"),
        *(_file_route(f"/{file.name}", file) for file in _PAGE.iterdir() if file.suffix in _TYPES),
    ]
    handlers = {Refusal: _refused, ValidationError: _malformed, ClientDisconnect: _gone}
    app = Starlette(routes=routes, exception_handlers=handlers, max_body_size=MOST_BYTES)
    app.router.redirect_slashes = False  # it knows nothing of the token
    return app
