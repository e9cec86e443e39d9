"""Refuses JSON that is shaped like no export, before parsing it can use up the stack or the memory."""

from itertools import accumulate

from engine import Refusal
from engine.wording.messages import msg

MAX_BYTES = 64_000_000
MAX_DEPTH = 16
# More than an export of MAX_BYTES can hold, even with names of one letter.
MAX_VALUES = MAX_BYTES // 4
MAX_CONTAINERS = MAX_BYTES // 16

_PIECE = 1_000_000
_NOT_MARKS = bytes(set(range(256)) - set(b'"[]{},'))
_DEPTH = dict(zip(b"[{]}", (1, 1, -1, -1), strict=True))


def check_shape(text: str, name: str) -> None:
    """Refuses text with more values, or deeper nesting, than any export has."""
    marks = _marks(text)
    brackets = marks.replace(b",", b"")
    if marks.count(b",") > MAX_VALUES or len(brackets) > 2 * MAX_CONTAINERS:
        raise Refusal(
            msg(
                "{name}:1:1: this holds more values than any export of club; export it again, and do not edit it",
                name=name,
            )
        )
    if max(accumulate(map(_DEPTH.__getitem__, brackets)), default=0) > MAX_DEPTH:
        raise Refusal(
            msg(
                "{name}:1:1: this nests more than {most_depth} deep, so it is no export of club; "
                "export it again, and do not edit it",
                name=name,
                most_depth=MAX_DEPTH,
            )
        )


def _marks(text: str) -> bytes:
    """Returns the brackets and commas that are outside strings."""
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    marks = unescaped.translate(None, _NOT_MARKS).replace(b'""', b"")
    outside, quotes = [], 0
    for start in range(0, len(marks), _PIECE):  # in pieces, since each part costs far more than its bytes
        parts = marks[start : start + _PIECE].split(b'"')
        outside.append(b"".join(parts[quotes % 2 :: 2]))
        quotes += len(parts) - 1
    return b"".join(outside)
