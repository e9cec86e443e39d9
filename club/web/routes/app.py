"""Puts every file's routes together as one app."""

import asyncio

from starlette.applications import Starlette

from club.web.limits import MOST_BYTES, Waits
from club.web.routes import deals, errors, hands, money, page, photos, pictures, seasons, table
from club.web.troubles import Troubles

ROUTES = [
    *table.routes,
    *hands.routes,
    *photos.routes,
    *deals.routes,
    *money.routes,
    *pictures.routes,
    *seasons.routes,
    *page.routes,
]


def make_app(troubles: Troubles, waits: Waits) -> Starlette:
    """Makes the app that stands behind the guard. Its `state` holds what all requests share."""
    app = Starlette(routes=ROUTES, exception_handlers=errors.HANDLERS, max_body_size=MOST_BYTES)
    app.router.redirect_slashes = False  # it knows nothing of the token
    app.state.troubles = troubles
    app.state.waits = waits
    app.state.pictures = photos.PictureQueue()
    app.state.weighing = asyncio.Lock()
    app.state.drawing = asyncio.Lock()
    return app
