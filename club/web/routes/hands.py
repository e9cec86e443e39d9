"""The deal in hand: entering, sending and taking back a hand, and answering the table's questions."""

from pydantic import Field
from starlette.responses import JSONResponse, Response

from club.evening.phones.phones import MeantDeal
from club.web.replies.hands import reading_json
from club.web.routes.calls import Body, Call, Routes
from engine.notation.hands import MAX_LENGTH

routes = Routes()


class ForDeal(Body):
    """A body that names the deal in hand, so that a late request lands in no other."""

    deal: int
    key: str | None = None

    @property
    def meant(self) -> MeantDeal:
        return MeantDeal(self.deal, self.key)


class HandChange(ForDeal):
    player: str
    revision: int | None = Field(None, ge=1, lt=2**50)


@routes.add("POST", "/api/take-back")
async def take_back(call: Call) -> Response:
    body = await call.body(HandChange)
    return await call.step(lambda: call.phones.take_back(call.phone, body.player, body.meant, body.revision))


class SentHand(HandChange):
    hand: str
    confirm: bool = False


@routes.add("PUT", "/api/hand")
async def send_hand(call: Call) -> Response:
    body = await call.body(SentHand)
    return await call.step(
        lambda: call.phones.send(call.phone, body.player, body.hand, body.meant, body.revision, body.confirm)
    )


class Suit(ForDeal):
    player: str
    row: int
    suit: str


@routes.add("POST", "/api/suit")
async def give_suit(call: Call) -> Response:
    body = await call.body(Suit)
    return await call.step(lambda: call.phones.give_suit(call.phone, body.player, body.meant, body.row, body.suit))


class EscapeAnswer(ForDeal):
    escape: bool
    escapes: list[str] | None = None


@routes.add("POST", "/api/answer")
async def answer_escape(call: Call) -> Response:
    body = await call.body(EscapeAnswer)
    return await call.step(lambda: call.phones.answer_escape(call.phone, body.meant, body.escape, body.escapes))


class HandSoFar(Body):
    hand: str = Field(max_length=MAX_LENGTH)


@routes.add("POST", "/api/read")
async def name_rows(call: Call) -> Response:
    body = await call.body(HandSoFar)
    return JSONResponse(reading_json(body.hand, call.phones.table.deal.rules))
