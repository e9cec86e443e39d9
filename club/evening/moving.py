"""Players moving between the tables of one evening. Each keeps their water at the table where they won it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from club.domain.sessions.entries import Terms
from club.domain.sessions.seating import Seating, seated
from club.domain.sessions.session import SessionState
from club.evening.table.live import LiveTable
from club.ledger.balances import plans
from club.ledger.players import players
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import joined, msg


def table_of(player: str, tables: Sequence[LiveTable]) -> LiveTable | None:
    return next((table for table in tables if player in table.session.seating.everyone), None)


def refuse_seated_elsewhere(ledger: Ledger, names: Iterable[str], here: SessionState | None = None) -> None:
    """Refuses anyone who is at another open table of that evening, or of this one, since both would book for them."""
    with ledger.reading():
        evening = evenings.tonight(ledger, here.number) if here else evenings.now(ledger)
        listed = sessions.listing(ledger, only_open=True)
        others = [it for it in listed if it.number in evening and not (here and here.id == it.id)]
        tables = [sessions.by_number(ledger, other.number) for other in others]
        known = players.known_names(ledger, names)
    for table in tables:
        if there := [name for name in known if name in table.seating.everyone]:
            raise Refusal(
                msg(
                    "{name} is at {title}, which is still open; :move at a table moves a player, and F8 ends one",
                    name=there[0],
                    title=table.head.title,
                )
            )


def move(player: str, source: LiveTable, target: LiveTable) -> None:
    """They wait at the new table if it has no chair, or is in the middle of a deal."""
    with _together([source, target]):
        if player in (seating := target.session.seating).everyone:
            raise Refusal(msg("{name} is at {title} already", name=player, title=target.session.head.title))
        _leave(source, [player])
        if target.deal.is_empty and not seating.bench and len(seating.seats) < target.terms.rules.seats:
            seating = replace(seating, seats=(*seating.seats, player))
        else:
            seating = replace(seating, bench=(*seating.bench, player))
        sessions.arrange(target.ledger, target.session, seating)


def go_home(player: str, table: LiveTable) -> None:
    """They give up their seat, and their lines are settled apart from the deals to come."""
    with _together([table]):
        _leave(table, [player])
        plans.record_leavers(table.ledger, table.session.number, [player])


def reseat(table: LiveTable, seating: Seating) -> None:
    """Whoever is no longer named has gone home."""
    with _together([table]):
        now = sessions.arrange(table.ledger, table.session, seating).seating.everyone
        if gone := [name for name in table.session.seating.everyone if name not in now]:
            plans.record_leavers(table.ledger, table.session.number, gone)


def open_beside(
    tables: Sequence[LiveTable], names: Sequence[str], title: str, terms: Terms, rotates: bool
) -> SessionState:
    """A new table. Its players leave the tables that they were at."""
    known = players.known_names(tables[0].ledger, names)
    with _together(tables):
        for table in tables:
            if leavers := [name for name in table.session.seating.everyone if name in known]:
                _leave(table, leavers)
        return sessions.start(tables[0].ledger, names, title, terms, rotates)


@contextmanager
def _together(tables: Sequence[LiveTable]) -> Iterator[None]:
    """One transaction. The tables hear of it only once it has held."""
    for table in tables:
        table.refresh()
    with tables[0].ledger.writing():
        yield
    for table in tables:
        table.refresh()


def _leave(table: LiveTable, leavers: Sequence[str]) -> None:
    """Whoever has waited longest takes the chair."""
    seating, deal, title = table.session.seating, table.deal, table.session.head.title
    if in_play := [name for name in leavers if deal.hands.get(name) or name in deal.hidden]:
        raise Refusal(
            msg(
                "deal {n} at {title} has a hand for {names}; book it first",
                n=table.number,
                title=title,
                names=joined(in_play),
            )
        )
    waiting = (name for name in seating.bench if name not in leavers)
    chairs = [next(waiting, "") if name in leavers else name for name in seating.seats]
    staying = [*filter(None, chairs), *waiting]
    if len(staying) < 2:
        raise Refusal(msg("{title} would have fewer than two players; end it first, with F8", title=title))
    sessions.arrange(table.ledger, table.session, seated(staying, len(seating.seats), seating))
