"""A player's own page, which only a phone that is trusted with them sees, and only once they have stopped playing."""

from typing import NamedTuple

from club.domain.competitions.scope import Scope
from club.domain.luck.player_report import PlayerReport
from club.evening.phones.seats import NotYours, Seats
from club.ledger.seasons import seasons
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg

AT_ONE_GO = 50  # hands, or about a second


class OwnPage(NamedTuple):
    """A player's page as far as it is ready."""

    scope: Scope
    report: PlayerReport
    to_weigh: int  # hands; its luck and play wait for these


class _Enough(Exception):
    """Stops the weighing, with the count of the hands that are left."""


def allowed_player(seats: Seats, phone: str, name: str) -> str:
    """Finds the player whose page this phone asks for, or refuses."""
    player = seats.player(name, or_leaver=True)
    if player not in seats.trusted_with(phone) or not (seats.table.session.ended or player in seats.leavers):
        raise NotYours(msg("{name}'s page is only for their own phone, after they have played", name=player))
    return player


def own_page(ledger: Ledger, competition: str, player: str) -> OwnPage:
    """Returns the page for the season or that competition. It weighs only a few hands, so ask until none is left."""

    def stop_in_time(done: int, total: int) -> None:
        if AT_ONE_GO <= done < total:
            raise _Enough(total - done)

    season = seasons.read(ledger, Scope(competition=competition), with_hands=True)
    if player not in (standing.player for standing in season.standings):
        raise NotYours(msg("{name} has played no deal that counts here", name=player))
    try:
        return OwnPage(season.scope, seasons.weighed_report(ledger, season, player, stop_in_time), 0)
    except _Enough as enough:
        return OwnPage(season.scope, season.report_of(player), enough.args[0])
