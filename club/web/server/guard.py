"""What every request passes first: the token, the rate limit, and the phone's cookie and language."""

import hashlib
import re
import time
from collections import deque
from collections.abc import Sequence
from secrets import compare_digest

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from club.evening.phones.links import SECRET, new_secret
from club.language import ENGLISH, speaking, tr
from club.language.choosing import known, of_browser
from club.web.replies.feed import Feed
from engine.wording.messages import msg

MOST_A_SECOND = 50
_PATH = re.compile(rf"/t/({SECRET.pattern})(/.*)?")
_COOKIE = "phone={secret}; Path=/t/{token}/; Max-Age=2592000; HttpOnly; SameSite=Lax"
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Guard:
    """The app behind it gets the path without the token, so that no traceback can hold that."""

    def __init__(self, app: ASGIApp, feeds: Sequence[Feed]) -> None:
        self._app, self._feeds = app, feeds
        self._recent: deque[tuple[float, str]] = deque()  # the last second's requests, and who made each

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        link = _PATH.fullmatch(scope["path"])
        feed = next((feed for feed in self._feeds if link and compare_digest(feed.phones.link.token, link[1])), None)
        if not (link and feed):
            await PlainTextResponse("Not Found", 404)(scope, receive, send)
            return
        token, path = link.groups()
        request = HTTPConnection(scope)
        cookie, language = request.cookies.get("phone", ""), _language(request)
        secret = cookie if SECRET.fullmatch(cookie) else new_secret()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if secret != cookie:
                    headers["Set-Cookie"] = _COOKIE.format(secret=secret, token=token)
            await send(message)

        app = self._app
        if self._is_too_often(cookie if secret == cookie else scope["client"][0]):
            with speaking(language):
                app = JSONResponse({"error": tr(msg("too many requests; wait a second"))}, 429, {"Retry-After": "1"})
        elif not path:
            app = RedirectResponse(f"{token}/")
        state = {"feed": feed, "phone": hashlib.sha256(secret.encode()).hexdigest()}
        try:
            with speaking(language):
                await app({**scope, "path": path, "raw_path": None, "state": state}, receive, send_with_headers)
        except Exception as error:  # Starlette has answered 500, and the screen must not get the traceback
            feed.troubles.report(error)

    def _is_too_often(self, client: str) -> bool:
        now = time.monotonic()
        while self._recent and self._recent[0][0] < now - 1:
            self._recent.popleft()
        if sum(other == client for _, other in self._recent) >= MOST_A_SECOND:
            return True
        self._recent.append((now, client))
        return False


def _language(request: HTTPConnection) -> str | None:
    """The page's switch, then the browser's, then the laptop's. A client that names none is a program."""
    wishes = request.headers.get("accept-language")
    return known(request.cookies.get("language", "")) or (of_browser(wishes) if wishes else ENGLISH)
