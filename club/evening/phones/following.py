"""Phones follow their players to the next round's tables, and keep their seats and their trust."""

from collections.abc import Sequence

from club.evening.phones.phones import Phones


def hand_over(before: Sequence[Phones], after: Sequence[Phones]) -> None:
    """Gives each phone its player's new seat. One with several goes with its first, and keeps those at that table."""
    table_of = {name: phones for phones in after for name in phones.table.session.seating.everyone}
    for old in before:
        old.seats.keep_up()  # for the trust that the last deal earned
        trusted, goes_to = old.seats.link.trusted, dict[str, Phones]()
        for player, holder in old.seats.holders.items():
            if player in table_of and goes_to.setdefault(holder, table_of[player]) is table_of[player]:
                table_of[player].seats.hand_over(player, holder, holder in trusted.get(player, ()))
        old.next_round = after


def next_table(phones: Phones, phone: str) -> Phones | None:
    """Returns the table at which this phone has a seat, now that its own has ended. No other learns of that link."""
    tables = phones.next_round if phones.table.session.ended else ()
    return next((table for table in tables if table.seats.held_by(phone)), None)
