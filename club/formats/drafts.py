"""Half-typed deals, in a file beside the ledger. A closed terminal gives no warning, so it is kept current."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from club.domain.players.names import printable


class Draft(NamedTuple):
    deals: dict[int, dict[str, str]]  # by number: the deal in hand, and any set aside by an undo
    held: tuple[str, ...] = ()
    held_for: str = ""


def draft_path(ledger: Path, session_id: str) -> Path:
    return ledger.with_name(f"{ledger.name}.draft-{session_id[:8]}")


def load_draft(path: Path) -> Draft:
    with suppress(OSError, ValueError, TypeError, AttributeError):
        deals, held, held_for = json.loads(path.read_bytes())
        hands = {int(number): {name: printable(text) for name, text in deal.items()} for number, deal in deals.items()}
        return Draft(hands, tuple(map(printable, held)), str(held_for))
    return Draft({})


def save_draft(path: Path, draft: Draft) -> None:
    """One small write in place, unsynced. If it fails, typing goes on: booking reports the cause."""
    with suppress(OSError):
        if not (draft.held or any(text for deal in draft.deals.values() for text in deal.values())):
            path.unlink(missing_ok=True)
            return
        with path.open("r+b" if path.exists() else "wb") as file:
            # Padded over the old text, since truncating first would leave a moment with no draft.
            size = file.seek(0, 2)
            file.seek(0)
            file.write(json.dumps(draft).encode().ljust(size))
