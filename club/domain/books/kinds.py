"""The kinds of money entry, and all that is known of each. mypy refuses a kind that `facts` or `tell` lacks."""

from enum import Enum, StrEnum, auto
from functools import cache
from typing import NamedTuple

from engine.wording.messages import Message, msg


class Kind(StrEnum):
    """What a money entry is. Its value is its `kind` in the ledger and in JSON, so a value never changes."""

    PAYMENT = "payment"
    WRITE_OFF = "write-off"
    OPENING = "opening"  # a debt from before this ledger
    SPENDING = "spending"  # the kitty owes whoever bought something for the club
    COST = "cost"  # one laid it out, and several bear it
    RESULT = "result"  # of an old night, known only in money
    DUES = "dues"  # several each owe the kitty
    PRIZE = "prize"  # the kitty owes a player
    HANDOVER = "handover"  # of a balance to a purse's first player, as it is parted

    @property
    def pays_off(self) -> bool:
        """Whether it pays a debt off. The other kinds make one."""
        return facts(self).pays_off


class Term(NamedTuple):
    """What one figure of a bill is for. Terms sort into the order in which a bill lists them."""

    place: int
    label: str


PLAY = Term(0, msg("play"))
BEFORE = Term(3, msg("from before"))
PAID = Term(4, msg("paid"))
WRITTEN_OFF = Term(5, msg("written off"))


class Cause(Enum):
    """Why a balance moved, as the columns of the treasurer's workbook tell it."""

    BEFORE = auto()  # anything before the first day
    NIGHTS = auto()
    COSTS = auto()
    PAYMENTS = auto()
    OTHER = auto()
    AFTER = auto()  # anything after the last day


class Facts(NamedTuple):
    """How the books treat one kind."""

    term: Term | None  # in a bill; with none, each entry is listed by its own reason
    cause: Cause
    name: str = ""  # in the workbook's sheet of payments, which has every kind that is not split
    is_split: bool = False  # among several parties; otherwise it is between two
    pays_off: bool = False
    moves_cash: bool = False  # into or out of the kitty's cash box, where the kitty has a part


@cache
def facts(kind: Kind) -> Facts:
    """Returns how a kind of money entry is named and counted."""
    match kind:
        case Kind.PAYMENT:
            return Facts(PAID, Cause.PAYMENTS, msg("payment"), pays_off=True, moves_cash=True)
        case Kind.WRITE_OFF:
            return Facts(WRITTEN_OFF, Cause.OTHER, msg("write-off"), pays_off=True)
        case Kind.OPENING:
            return Facts(BEFORE, Cause.OTHER, msg("opening balance"))
        case Kind.SPENDING:
            return Facts(None, Cause.OTHER, msg("kitty spending"))
        case Kind.PRIZE:
            return Facts(None, Cause.OTHER, msg("prize"))
        case Kind.HANDOVER:
            return Facts(BEFORE, Cause.OTHER, msg("purse parted"))
        case Kind.COST:
            return Facts(None, Cause.COSTS, is_split=True, moves_cash=True)
        case Kind.DUES:
            return Facts(None, Cause.OTHER, is_split=True)
        case Kind.RESULT:
            return Facts(PLAY, Cause.NIGHTS, is_split=True)


def tell(
    kind: Kind, payer: str, money: str, payee: str = "", parts: str = "", reason: str = "", session: int | None = None
) -> Message:
    """Returns the sentence for an entry. One between two parties has a `payee`, and a split one has the rest."""
    match kind:
        case Kind.PAYMENT:
            return msg("{payer} paid {payee} {money}", payer=payer, payee=payee, money=money)
        case Kind.WRITE_OFF:
            return msg("{payee} wrote off {money} owed by {payer}", payer=payer, payee=payee, money=money)
        case Kind.OPENING:
            return msg("opening balance: {payer} owes {payee} {money}", payer=payer, payee=payee, money=money)
        case Kind.SPENDING:
            return msg("{payee} spent {money} for the kitty", payee=payee, money=money)
        case Kind.PRIZE:
            return msg("prize: the kitty owes {payee} {money}", payee=payee, money=money)
        case Kind.HANDOVER:
            return msg(
                "purse parted: {payee}'s balance rose by {money}, and {payer}'s fell",
                payer=payer,
                payee=payee,
                money=money,
            )
        case Kind.COST:
            return msg(
                "{reason}: {payer} laid out {money}, for {parts}", reason=reason, payer=payer, money=money, parts=parts
            )
        case Kind.DUES:
            return msg("{reason}: {money} owed to the kitty, by {parts}", reason=reason, money=money, parts=parts)
        case Kind.RESULT:
            return msg("result of session {number}: {amounts}", number=session, amounts=parts)
