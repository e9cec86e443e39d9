"""Making sure that what is written is what a preview showed."""

from collections.abc import Iterator
from contextlib import contextmanager

from club.ledger.chains import club_chain
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import msg


class Stale(Refusal):
    """Something was written to the ledger after the preview was read."""

    def __init__(self) -> None:
        super().__init__(msg("the ledger was changed elsewhere, so nothing was recorded; check this, then try again"))


def fingerprint(ledger: Ledger) -> str:
    """Returns the last hashes of the ledger, which any write changes. Read it in the preview's own transaction."""
    with ledger.reading() as db:
        last_entry = db.exec_driver_sql("SELECT hash FROM entry ORDER BY id DESC LIMIT 1").scalar()
        return f"{club_chain.last_hash(db)} {last_entry}"


@contextmanager
def as_previewed(ledger: Ledger, seen: str) -> Iterator[None]:
    """Opens a write transaction, or raises `Stale` if the fingerprint is no longer the one that was seen."""
    with ledger.writing():
        if fingerprint(ledger) != seen:
            raise Stale
        yield
