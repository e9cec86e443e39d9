"""What every request passes first: the token, the rate limit, and the phone's cookie and language."""

import re
import time
from collections import deque
from collections.abc import Sequence
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from club.evening.phones.secrets import SECRET, new_secret
from club.language import ENGLISH, speaking
from club.language.choosing import known, of_browser
from club.web.limits import MOST_A_SECOND
from club.web.replies.feed import Feed
from club.web.routes.calls import phone_cookie
from club.web.routes.errors import error_reply
from club.web.troubles import Troubles
from engine.wording.messages import msg

_PATH = re.compile(rf"/t/({SECRET.pattern})(/.*)?")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """Lets through the requests that have a served table's token, and tells the app whose they are.

    The app gets the path without the token, so that no traceback can hold that.
    """

    def __init__(self, app: ASGIApp, feeds: Sequence[Feed], troubles: Troubles) -> None:
        self._app, self._feeds, self._troubles = app, feeds, troubles
        self._rate = RateLimit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        link = _PATH.fullmatch(scope["path"])
        if not link or not (feed := self._feed_for(link[1])):
            await PlainTextResponse("Not Found", 404)(scope, receive, send)
            return
        token, path = link.groups()
        request = HTTPConnection(scope)
        cookie = request.cookies.get("phone", "")
        is_new = not SECRET.fullmatch(cookie)
        secret = new_secret() if is_new else cookie

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if is_new:
                    headers["Set-Cookie"] = phone_cookie(secret, token)
            await send(message)

        state = {"feed": feed, "phone": secret}
        try:
            with speaking(_language(request)):
                app = self._app_for(scope["client"][0] if is_new else cookie, token, path)
                await app({**scope, "path": path, "raw_path": None, "state": state}, receive, send_with_headers)
        except Exception as error:  # Starlette has answered 500, and the screen must not get the traceback
            self._troubles.report(error)

    def _feed_for(self, token: str) -> Feed | None:
        served = (feed for feed in self._feeds if compare_digest(feed.phones.seats.token, token))
        return next((feed for feed in served if not feed.phones.seats.has_expired), None)

    def _app_for(self, client: str, token: str, path: str | None) -> ASGIApp:
        # The page's files are not counted, or two quick reloads would leave it half loaded.
        if path and path.startswith("/api/") and not self._rate.admits(client, time.monotonic()):
            refusal = error_reply(429, msg("too many requests; wait a second"))
            refusal.headers["Retry-After"] = "1"
            return refusal
        return self._app if path else RedirectResponse(f"{token}/")


class RateLimit:
    """Counts each client's requests of the last second."""

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str]] = deque()  # when each was made, and by whom

    def admits(self, client: str, now: float) -> bool:
        """Whether the client may make one more request, which is then counted."""
        while self._recent and self._recent[0][0] < now - 1:
            self._recent.popleft()
        if sum(other == client for _, other in self._recent) >= MOST_A_SECOND:
            return False
        self._recent.append((now, client))
        return True


def _language(request: HTTPConnection) -> str | None:
    """Chooses by the page's switch, then the browser; None is the laptop's. A program names none, and gets English."""
    wishes = request.headers.get("accept-language")
    return known(request.cookies.get("language", "")) or (of_browser(wishes) if wishes else ENGLISH)
