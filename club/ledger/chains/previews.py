"""Writing on the strength of something that was shown earlier."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlmodel import col, select

from club.ledger.chains import club_chain
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow
from engine import Refusal
from engine.wording.messages import msg

_LAST_HASH = select(EntryRow.hash).order_by(col(EntryRow.id).desc()).limit(1)


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(msg("the ledger was changed elsewhere, so nothing was recorded; check this, then try again"))


def fingerprint(ledger: Ledger) -> str:
    """Differs after any write, since each adds to a chain. Read it in the transaction that reads the preview."""
    with ledger.reading() as db:
        return f"{club_chain.last_hash(db)} {db.execute(_LAST_HASH).scalar()}"


@contextmanager
def as_previewed(ledger: Ledger, seen: str) -> Iterator[None]:
    """One transaction, which is refused if anything was written since that mark."""
    with ledger.writing():
        if fingerprint(ledger) != seen:
            raise Stale
        yield
