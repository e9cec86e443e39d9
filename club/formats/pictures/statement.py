"""A statement's picture: the balance, whom to pay, the last bill and the newest lines."""

from club.domain.books.statements import Statement
from club.formats.pictures.drawing import draw
from engine.wording.messages import plural

_MOST_ROWS = 12


def statement_png(statement: Statement) -> bytes:
    ends = {row.currency: row.balance for row in statement.rows}
    older = max(len(statement.rows) - _MOST_ROWS, 0)
    count = statement.settlement.parties.count(statement.party)
    return draw(
        "statement",
        statement=statement,
        balances={currency: amount for currency, amount in ends.items() if amount},
        square=plural("{name} is square.", "{name} are square.", count, name=statement.name),
        rows=statement.rows[older:][::-1],
        more=plural("and {n} more", "and {n} more", older) if older else "",
    ).png()
