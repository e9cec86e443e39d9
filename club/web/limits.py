"""How much the server takes from its clients, and how long it waits."""

from typing import NamedTuple

MOST_BYTES = 16_000  # in a request
MOST_PICTURE_BYTES = 4 * 2**20
MOST_TABLE_BYTES = 12 * 2**20  # in a picture of the whole table
MOST_A_SECOND = 50  # requests from one phone
MOST_CONNECTIONS = 64
MOST_SOCKETS = 256  # with those that wait for their refusal; on Windows the event loop fails at 512


class Waits(NamedTuple):
    """The server's time limits, in seconds."""

    stall: float = 5.0  # a client that stops sending or reading is dropped within twice this
    lock: float = 3.0  # for a locked ledger; the page gives up on a request after six
    poll: float = 0.5  # between looks for what the audit or a command wrote


USUAL_WAITS = Waits()
