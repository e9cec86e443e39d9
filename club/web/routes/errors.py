"""The status and the words with which each kind of refusal is answered."""

from pydantic import ValidationError
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from club.evening.phones.hand_checks import BadCards, Unanswered
from club.evening.phones.seats import NotYours, Taken
from club.evening.phones.sent_hands import OtherDeal, TooLate
from club.language import tr
from engine import DealError, Refusal
from engine.wording.hands import card_name
from engine.wording.messages import msg


class NotRead(Refusal):
    """A picture was not read, for a reason that has a status of its own."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


def error_reply(status: int, message: str, **more: object) -> Response:
    return JSONResponse({"error": tr(message), **more}, status)


async def _refused(request: Request, error: Exception) -> Response:
    match error:
        case NotRead():
            return error_reply(error.status, error.message)
        case NotYours():
            return error_reply(403, error.message)
        case OtherDeal():
            return error_reply(409, error.message, deal=error.deal)
        case Taken() | TooLate():
            return error_reply(409, error.message)
        case DealError():
            rows = error.rows if isinstance(error, BadCards) else []
            return error_reply(
                422, error.message, problems=[tr(problem.message) for problem in error.problems], marked=rows
            )
        case Unanswered():
            row = error.question.row if error.question else None
            horse = card_name(error.horse) if error.horse else None
            return error_reply(422, error.message, questions=list(map(tr, error.texts)), row=row, horse=horse)
    # The ledger's own words have the laptop's paths in them, which are for the scorer.
    request.app.state.troubles.report(error)
    return error_reply(503, msg("the laptop cannot use its ledger just now; tell the scorer"))


async def _malformed(request: Request, error: Exception) -> Response:
    assert isinstance(error, ValidationError)
    if fields := [str(fault["loc"][0]) for fault in error.errors() if fault["loc"]]:
        return error_reply(400, msg("{field} is missing, or of the wrong kind", field=fields[0]))
    return error_reply(400, msg("send one JSON object"))


async def _hung_up(request: Request, error: Exception) -> Response:
    return Response(status_code=400)


HANDLERS = {Refusal: _refused, ValidationError: _malformed, ClientDisconnect: _hung_up}
