"""A callback through which long work reports its progress."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
Progress = Callable[[int, int], None]  # done, of how many


def no_progress(done: int, total: int) -> None:
    pass


def tracked(items: Sequence[T], progress: Progress) -> Iterator[T]:
    """Yields the items, and reports each when it is done."""
    for done, item in enumerate(items, 1):
        yield item
        progress(done, len(items))
