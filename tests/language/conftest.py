import pytest

from tools.make_catalogues import messages


@pytest.fixture(scope="session")
def in_the_source():
    """The sense and the English of each message that Babel finds."""
    return {(message.context, message.id) for message in messages() if message.id}
