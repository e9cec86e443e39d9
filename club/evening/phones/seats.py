"""Which phone holds each seat of a table, and which are trusted with their player's money.

Anyone with the link can take a free seat. Trust takes more: a deal booked while the phone held it, or the scorer's yes.
"""

from contextlib import ExitStack
from dataclasses import replace
from datetime import datetime, timedelta
from secrets import choice

from club.domain.dates import evening_of
from club.domain.money.tally import WATER, in_unit
from club.domain.players.names import name_key, printable
from club.evening.phones.links import PhoneLink, SeatRequest, link_path, load_link, save_link, serving_lock, yes_path
from club.evening.phones.secrets import digest
from club.evening.table.live import LiveTable
from club.ledger.store.errors import plain_errors
from engine import KITTY, Refusal
from engine.wording.messages import msg

_LIFE = timedelta(days=1)  # of a link, after its evening
_MOST_ASKING = 16  # phones; the one that has waited longest then makes room


class NotYours(Refusal):
    """The phone does not have the seat that this needs."""


class Taken(Refusal):
    """Another phone has that seat."""


class Seats:
    """One table's link. Until it is closed, no other process can serve the table. A `phone` is that phone's secret."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._path = link_path(table.ledger.path, table.session.id)
        self._held = ExitStack()
        try:
            with plain_errors(self._path):
                self._held.enter_context(serving_lock(self._path))
        except Refusal as refusal:
            if isinstance(refusal.__cause__, TimeoutError):
                raise Refusal(msg("another club is serving this table; stop it, or use its link")) from None
            raise
        link = load_link(self._path)
        # A released link has neither of these, and a new one has no host yet.
        evening = link.evening or (table.session.head.day if link.host else evening_of(table.ledger.now()))
        self._use(replace(link, evening=evening, since=dict.fromkeys(link.holders, table.number) | dict(link.since)))

    def close(self) -> None:
        """Stops serving the table. Its link and seats stay on disk for the next time."""
        self._held.close()
        self.table.on_phones = frozenset()
        self.table.tell_listeners()

    @property
    def token(self) -> str:
        """The secret in the link."""
        return self._saved.token

    @property
    def link(self) -> PhoneLink:
        """The table's link, with its players under the names that they have now."""
        link = self._saved.renamed(self.table.identities.since(self._saved.players))
        return replace(link, players=self.table.identities.of(link.names))

    @property
    def has_expired(self) -> bool:
        """Whether more than a day has passed since the link's evening ended."""
        assert self._saved.evening
        return evening_of(self.table.ledger.now()) > self._saved.evening + _LIFE

    @property
    def holders(self) -> dict[str, str]:
        """The digest of the phone that has each seat, for the players who are at the table."""
        everyone = self.table.session.seating.everyone
        return {name: holder for name, holder in self.link.holders.items() if name in everyone}

    @property
    def leavers(self) -> list[str]:
        """Those who have played in the session, and are no longer at its table."""
        session = self.table.session
        return [name for name in in_unit(session.tally, WATER) if name not in (KITTY, *session.seating.everyone)]

    def held_by(self, phone: str) -> list[str]:
        """Returns the players at the table whose seats this phone has, the first that it took first."""
        return [name for name, holder in self.holders.items() if holder == digest(phone)]

    def trusted_with(self, phone: str) -> list[str]:
        """Returns the players whose money this phone may see, with any who have left and may still have to pay."""
        link, own = self._with_trust_earned(self.link), digest(phone)
        return [name for name, holder in link.holders.items() if holder == own and own in link.trusted.get(name, ())]

    def asked_by(self, phone: str) -> tuple[str, str] | None:
        """Returns the number that a waiting phone shows the scorer, and whose seat it asks for."""
        asking = self.link.asking.items()
        return next(((code, asked.player) for code, asked in asking if asked.phone == digest(phone)), None)

    def player(self, name: str, or_leaver: bool = False) -> str:
        """Finds a player at the table by name, or by identity, which the page gives since it outlasts a rename."""
        self.table.poll()
        name = self.table.identities.now.get(name, name)
        for player in [*self.table.session.seating.everyone, *(self.leavers if or_leaver else ())]:
            if name_key(player) == name_key(name):
                return player
        raise NotYours(msg("{name} is not at this table; the scorer can add a player", name=printable(name)[:40]))

    def own_player(self, phone: str, name: str) -> str:
        """Finds a player at the table, and refuses unless this phone has the seat."""
        player = self.player(name)
        if self.holders.get(player) != digest(phone):
            raise NotYours(msg("this phone does not have {name}'s seat; tap the name first", name=player))
        return player

    def speaker(self, phone: str, name: str) -> str:
        """Finds a player for whom this phone may speak of booked deals. Away from play, that takes trust."""
        player = self.player(name, or_leaver=True)
        if player in self.trusted_with(phone):
            return player
        if self.table.session.ended or player in self.leavers:
            raise _needs_the_scorer(player)
        return self.own_player(phone, player)

    # The scorer.

    def served_at(self, host: str, port: int) -> None:
        """Records where the link is served. A new host frees every seat and hand, since no phone has its cookie."""
        if self.has_expired:
            self.renew()
        if self._saved.host not in ("", host):
            self._discard_every_hand()
        link = self.link if host == self._saved.host else PhoneLink(self.token, host, evening=self._saved.evening)
        self._save(replace(link, port=port))

    def renew(self) -> None:
        """Shuts out the old link. Every seat is freed, and with it any hidden hand."""
        self._discard_every_hand()
        self._save(PhoneLink(host=self._saved.host, port=self._saved.port, evening=evening_of(self.table.ledger.now())))

    def _discard_every_hand(self) -> None:
        """Throws the hidden hands away. Do it before freeing their seats, or a crash leaves a hand in a free seat."""
        for player in self.table.session.seating.everyone:
            self.table.discard(player)

    def free(self, player: str) -> None:
        """Frees a seat, throws away any hand that was sent for it, and stops trusting its phones: one may be lost."""
        self.table.discard(player)
        link = _without_holder(self.link, player)
        self._save(replace(link, trusted={name: phones for name, phones in link.trusted.items() if name != player}))

    def hand_over(self, player: str, holder: str, is_trusted: bool) -> None:
        """Gives a seat to the phone, by its digest, that had it at the table before."""
        link = self._with_holder(self.link, player, holder)
        self._save(replace(link, trusted={**link.trusted, player: (holder,)}) if is_trusted else link)

    def keep_up(self) -> None:
        """Expires an old link, and lets in each phone that the scorer has approved.

        It also stores the trust that phones have earned by playing, and the link's last evening.
        """
        if self.has_expired:
            self.renew()
        for code, asked in self.link.asking.items():
            if (yes := yes_path(self._path, code)).exists():
                self._let_in(asked)
                yes.unlink(missing_ok=True)
        link = self._with_trust_earned(self.link)
        assert link.evening
        last_booked = [booked.history[0].at for booked in self.table.recent[-1:]]
        played = [evening_of(datetime.fromisoformat(at)) for at in last_booked if at]
        self._save(replace(link, evening=max([link.evening, *played])))

    def _let_in(self, asked: SeatRequest) -> None:
        if self.link.holders.get(asked.player) != asked.phone:
            self.table.discard(asked.player)
        link = self._with_holder(self.link, asked.player, asked.phone)
        self._save(replace(link, trusted={**link.trusted, asked.player: (asked.phone,)}))

    # A phone.

    def join(self, phone: str, name: str) -> None:
        """Gives the phone a seat. Refuses one that another phone has, and once play is over a phone not yet trusted."""
        player, link, own = self.player(name, or_leaver=True), self._with_trust_earned(self.link), digest(phone)
        if self.holders.get(player) == own or player in self.trusted_with(phone):
            return
        if player in self.holders:
            raise Taken(msg("another phone has {name}'s seat; the scorer can free it", name=player))
        if (self.table.session.ended or player in self.leavers) and own not in link.trusted.get(player, ()):
            raise _needs_the_scorer(player)
        self._save(self._with_holder(link, player, own))

    def leave(self, phone: str, name: str) -> None:
        """Frees a seat, if this phone has it."""
        player, link = self.player(name, or_leaver=True), self._with_trust_earned(self.link)
        if link.holders.get(player) == digest(phone):
            self.table.discard(player)
            self._save(_without_holder(link, player))

    def ask(self, phone: str, name: str) -> str:
        """Asks the scorer for a seat and its trust, in place of any earlier request, and returns the player."""
        asked, link = SeatRequest(digest(phone), self.player(name, or_leaver=True)), self.link
        if asked not in link.asking.values():
            others = [item for item in link.asking.items() if item[1].phone != asked.phone][1 - _MOST_ASKING :]
            code = choice([code for code in map(str, range(1000, 10_000)) if code not in link.asking])
            yes_path(self._path, code).unlink(missing_ok=True)  # a yes that came too late was for another phone
            self._save(replace(link, asking={**dict(others), code: asked}))
        return asked.player

    def stop_asking(self, phone: str) -> None:
        """Withdraws a phone's request to the scorer, if it has one."""
        self._save(_without_request(self.link, digest(phone)))

    def _with_holder(self, link: PhoneLink, player: str, holder: str) -> PhoneLink:
        holders, since = {**link.holders, player: holder}, {**link.since, player: self.table.number}
        return replace(_without_request(link, holder), holders=holders, since=since)

    def _with_trust_earned(self, link: PhoneLink) -> PhoneLink:
        """Trusts each holder whose player has been in a deal that was booked since the seat was taken."""
        trusted = dict(link.trusted)
        for player, holder in link.holders.items():
            deals = (booked.deal for booked in self.table.recent if booked.number >= link.since[player])
            if holder not in trusted.get(player, ()) and any(deal and player in deal.players for deal in deals):
                trusted[player] = (*trusted.get(player, ()), holder)
        return replace(link, trusted=trusted)

    def _save(self, link: PhoneLink) -> None:
        link = replace(link, players=self.table.identities.of(link.names))
        if link != self._saved:
            with plain_errors(self._path):
                save_link(self._path, link)
            self._use(link)

    def _use(self, link: PhoneLink) -> None:
        self._saved = link
        self.table.on_phones = frozenset(self.link.holders)
        self.table.tell_listeners()


def _without_request(link: PhoneLink, phone: str) -> PhoneLink:
    return replace(link, asking={code: asked for code, asked in link.asking.items() if asked.phone != phone})


def _without_holder(link: PhoneLink, player: str) -> PhoneLink:
    holders = {name: holder for name, holder in link.holders.items() if name != player}
    return replace(link, holders=holders, since={name: link.since[name] for name in holders})


def _needs_the_scorer(player: str) -> NotYours:
    return NotYours(msg("this phone played no deal as {name}, so the scorer must let it in", name=player))
