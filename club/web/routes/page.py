"""The page itself: its files, and its words in the phone's language."""

from pathlib import Path

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from club.language import LANGUAGES, spoken, tr
from club.web.replies.words import page_words
from club.web.routes.calls import Call, Routes

_PAGE = Path(__file__).parents[1] / "page"
# Not from `mimetypes`, which on Windows may call a script plain text, and then no browser runs it.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

routes = Routes()


@routes.add("GET", "/api/words")
async def words(call: Call) -> Response:
    translated = {key: tr(text) for key, text in page_words().items()}
    return JSONResponse({"language": spoken(), "languages": LANGUAGES, "words": translated})


def _add_file(path: str, file: Path) -> None:
    content = file.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=_TYPES[file.suffix])

    routes.append(Route(path, send, middleware=[Middleware(GZipMiddleware)]))


_add_file("/", _PAGE / "index.html")
for _file in _PAGE.rglob("*"):
    if _file.suffix in _TYPES:
        _add_file(f"/{_file.relative_to(_PAGE).as_posix()}", _file)
