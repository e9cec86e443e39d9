import asyncio
from contextlib import ExitStack, contextmanager

import pytest

from tests.dealing import FOUR
from tests.web.browser import CHROMIUM, chromium
from tests.web.serving import Client, served, start_night


@pytest.fixture
def server(ledger):
    start_night(ledger)
    with served(ledger) as running:
        yield running


@pytest.fixture
def clients(server):
    return [Client(server.link, name) for name in FOUR]


@contextmanager
def _running(loop):
    """Marks Playwright's loop as this thread's, only for a while: `asyncio.run` refuses to start beside it."""
    asyncio._set_running_loop(loop)
    try:
        yield
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture(scope="session")
def _one_chromium():
    if not CHROMIUM:
        pytest.skip("the phone page was not tested: install Chromium, or set CLUB_TEST_BROWSER to a Chrome")
    with ExitStack() as stack:
        with _running(None):
            browser = stack.enter_context(chromium())
            loop = asyncio.get_running_loop()
        yield browser, loop
        with _running(loop):
            stack.close()


@pytest.fixture
def browser(_one_chromium):
    """The one Chromium of this process. Each phone is a fresh context, which is closed after the test."""
    browser, loop = _one_chromium
    with _running(loop):
        yield browser
        for context in browser.contexts:
            context.close()
