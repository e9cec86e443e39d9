"""A process that books deals, and prints each one's number once it is committed."""

import sys
from pathlib import Path

from club.domain.sessions.entries import score_deal
from club.ledger.sessions import sessions
from club.ledger.store.errors import Changed
from club.ledger.store.ledger import Ledger
from tests.dealing import FOUR, SWEEP

if __name__ == "__main__":
    ledger, left = Ledger(Path(sys.argv[1]), wait=60), int(sys.argv[2])
    while left:
        session = sessions.by_number(ledger, 1)
        try:
            _, booked = sessions.book(
                ledger, session, score_deal(dict(zip(FOUR, SWEEP, strict=True)), session.head.terms)
            )
        except Changed:
            continue
        print(booked.number, flush=True)
        left -= 1
