"""How long work reports, to whoever has somewhere to show it."""

from collections.abc import Callable

Progress = Callable[[int, int], None]  # done, of how many


def no_progress(done: int, total: int) -> None:
    pass
