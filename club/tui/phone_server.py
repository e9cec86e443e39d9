"""What the app needs of the phones' server. The command line supplies one, since neither imports the other."""

from collections.abc import Callable
from typing import Protocol

from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable


class PhoneServer(Protocol):
    """The methods of `club.web`'s server that screens call. They are explained there."""

    host: str
    tell_scorer: Callable[[str], None]

    def addresses(self) -> dict[str, str]: ...

    def link(self, phones: Phones) -> str: ...

    def serve(self, table: LiveTable) -> Phones: ...

    async def move(self, host: str) -> None: ...

    async def stop(self) -> None: ...
