"""Booked deals: listing them, looking at one, checking it against a phone's hand, and disputing it."""

from pydantic import Field
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from club.domain.sessions.entries import Deal
from club.domain.sessions.session import BookedDeal
from club.evening.phones import disputes
from club.evening.phones.visible_deal import preview
from club.ledger.sessions import sessions
from club.web.replies.deals import booked_json, deal_list_json
from club.web.replies.duels import duels_json
from club.web.replies.hands import hand_in_words
from club.web.routes.calls import Body, Call, Routes
from engine.notation.hands import MAX_LENGTH

routes = Routes()


@routes.add("GET", "/api/deals")
async def every_deal(call: Call) -> Response:
    table = call.phones.table
    return JSONResponse(deal_list_json(await run_in_threadpool(sessions.load, table.ledger, table.session.number)))


@routes.add("GET", "/api/deals/{number:int}")
async def one_deal(call: Call) -> Response:
    return JSONResponse(booked_json(await booked_deal(call, call.request.path_params["number"])))


@routes.add("GET", "/api/deals/{number:int}/duels")
async def its_duels(call: Call) -> Response:
    """Explains a booked deal, or the one whose hands have been shown."""
    table, number = call.phones.table, call.request.path_params["number"]
    shown = preview(table.deal) if number == table.number else None
    deal = Deal.of(shown, table.terms) if shown else (await booked_deal(call, number)).deal
    return JSONResponse({"duels": duels_json(deal) if deal else []})


class AboutDeal(Body):
    player: str
    deal: int
    hand: str = Field("", max_length=MAX_LENGTH)  # as the phone has it


class Comparison(AboutDeal):
    key: str = ""
    horse: bool | None = None


@routes.add("POST", "/api/compare")
async def compare(call: Call) -> Response:
    """Says whether a deal was booked with the phone's hand. The deal is face up, so anyone may ask."""
    body = await call.body(Comparison)
    deal, player = (
        (await booked_deal(call, body.deal)).deal,
        call.phones.table.identities.now.get(body.player, body.player),
    )
    if (
        deal is None
        or body.key in call.phones.table.misdealt
        or disputes.is_as_meant(deal, player, body.hand, body.horse)
    ):
        return JSONResponse({"booked": None})
    return JSONResponse({"booked": hand_in_words(deal.lines.get(player))})


class Dispute(AboutDeal):
    text: str = ""


@routes.add("POST", "/api/dispute")
async def dispute(call: Call) -> Response:
    body, seats = await call.body(Dispute), call.phones.seats
    _need_booked(call, body.deal)
    return await call.step(lambda: disputes.dispute(seats, call.phone, body.player, body.deal, body.text, body.hand))


async def booked_deal(call: Call, number: int) -> BookedDeal:
    _need_booked(call, number)
    table = call.phones.table
    return await call.when_unlocked(lambda: sessions.booked_deal(table.ledger, table.session, number))


def _need_booked(call: Call, number: int) -> None:
    if not 1 <= number < call.phones.table.number:
        raise HTTPException(404)
