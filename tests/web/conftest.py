import pytest

from tests.dealing import FOUR
from tests.web.browser import CHROMIUM, chromium
from tests.web.serving import Client, serving, start_night


@pytest.fixture
def server(ledger):
    start_night(ledger)
    with serving() as process:
        yield process


@pytest.fixture
def clients(server):
    return [Client(server.link, name) for name in FOUR]


@pytest.fixture
def browser():
    """Not shared between tests, since Playwright keeps an event loop running that the app's tests would meet."""
    if not CHROMIUM:
        pytest.skip("the phone page was not tested: install Chromium, or set CLUB_TEST_BROWSER to a Chrome")
    with chromium() as started:
        yield started
