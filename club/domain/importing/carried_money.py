"""Money entries on their way from one ledger to another."""

from datetime import datetime

from club.domain.books.books import MoneyEntry
from club.domain.books.kinds import facts
from club.domain.money.amounts import parse_currency
from club.domain.players.names import clean_text
from engine.wording.messages import msg

# The sources of money entries that an import made. Ledgers hold these words, so they must not change.
SETTLED_NIGHT = "settled night"  # a payment made by --settled
OLD_EXPORT = "old export"  # a cost from an export that gave it no identity
WORKED_OUT = "worked out"  # a payment from an export that listed only what was left to pay
ASSUMED = (SETTLED_NIGHT, WORKED_OUT)


def checked(entry: MoneyEntry) -> MoneyEntry:
    """Returns the entry if club could have recorded it, and otherwise raises `ValueError`."""
    money = entry.money
    datetime.fromisoformat(entry.at)
    texts = (money.reason, money.source, entry.by, entry.identity)
    if not (
        all(text == clean_text(text, msg("its text")) for text in texts)
        and all(type(amount) is int for _, _, amount in money.postings)
        and {currency for _, currency, _ in money.postings} == {parse_currency(money.postings[0].currency)}
        and (facts(money.kind).is_split or len(money.postings) == 2)
    ):
        raise ValueError("a payment or a cost is not in its canonical form")
    return entry
