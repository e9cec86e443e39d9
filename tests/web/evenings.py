"""An evening with money to settle."""

from club.domain.sessions.entries import score_deal
from club.ledger.sessions import sessions
from tests.money import night

PROMPTPAY = "0812345678"


def two_tables(club, sheet):
    """Table 1 is open. At table 2, Ben won some of it back."""
    club("import", sheet("title: East\n" + night(6, "10 THB", Ann=9, Ben=-6, Cho=-3, Dao=0)))
    club("import", sheet("title: West\n" + night(6, "10 THB", Ben=2, Eve=-2)))
    club("players", "pay-to", "Ann", "promptpay", PROMPTPAY)
    club("end", 2), club("reopen", 1)


def code_of(club, payer, which):
    (line,) = (p for p in club("settle", "--session", which, "--json").json["payments"] if p["from"] == payer)
    return line["code"]


def book_a_draw(ledger, number=1):
    """Books a deal that moves no water, after which the phones that are seated are trusted."""
    session = sessions.by_number(ledger, number)
    sessions.book(ledger, session, score_deal(dict.fromkeys(session.seats, "0"), session.head.terms))
