"""`LiveTable` holds an open session's deal in hand, books it, takes it back, and tells its listeners."""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from club.domain.money.tally import WATER, in_unit
from club.domain.players.identities import Renames
from club.domain.sessions.banking import Banking, without_banking
from club.domain.sessions.changed_hands import relaid_entries
from club.domain.sessions.corrections import BROUGHT_BACK
from club.domain.sessions.entries import Deal, Entry, Noted, Terms
from club.domain.sessions.from_phones import FromPhones
from club.domain.sessions.seating import Seating, rotated, seated
from club.domain.sessions.session import BookedDeal, SessionState
from club.evening.table import changes, pictured
from club.evening.table.deal_in_hand import Asking, DealInHand, Entering, Ready
from club.evening.table.drafts import Draft, DraftDeal, DraftFile
from club.evening.table.renaming import renamed_deal, renamed_draft
from club.evening.table.rescue import RescuedDeals, SessionCopy
from club.evening.table.resuming import carried_on, still_waiting
from club.ledger.chains import previews
from club.ledger.players.identities import identities
from club.ledger.sessions import banks, sessions
from club.ledger.store.errors import Changed
from club.ledger.store.ledger import Ledger
from engine import Refusal, Result
from engine.wording.messages import msg

RECENT = 60  # deals that are kept at hand, for the trend and the chart


class LiveTable:
    """One session as it is being played. Each change of the deal in hand is saved and told to listeners."""

    session: SessionState
    recent: list[BookedDeal]  # oldest first
    undone: dict[int, BookedDeal]  # by number, the deals that were undone and are not yet booked again
    _bank: Banking  # as the ledger has it for the deal in hand

    def __init__(self, ledger: Ledger, session_id: str) -> None:
        self.ledger = ledger
        self.on_phones: frozenset[str] = frozenset()  # the players whose seats phones have
        self.outside_changes = 0  # counts the times that `poll` found the session changed
        self.round = 0  # counts the deals taken in hand, since an undo or a misdeal reuses a number
        self.just_booked: BookedDeal | None = None
        self.unseen: Result | None = None  # that deal, if a phone's hand booked it with no preview
        self.lost: RescuedDeals | None = None  # the latest deals that an older copy of the ledger took away
        self.misdealt: set[str] = set()  # the keys of the deals that were thrown in
        self._listeners: list[Callable[[], None]] = []
        self._copy = SessionCopy(ledger, session_id)
        self._read(session_id)

        self._file = DraftFile(ledger.path, session_id)
        self.draft = self._file.saved
        self.dropped_draft = not (self.draft.is_blank or sessions.has_had(ledger, self.session.number, self.draft.seal))
        if self.dropped_draft:  # it was saved in a state that this ledger never had
            self.draft = Draft({self.number: DraftDeal({}, phones=FromPhones(key=_new_key()))})
        self._rename_draft()
        self.deal = self._take_up(carried_on(self.draft, self.number, self.recent))
        if self.dropped_draft:
            self._save(self._draft_of(self.deal))

    @property
    def number(self) -> int:
        """The number of the deal in hand."""
        return self.session.head.last_deal + 1

    @property
    def key(self) -> str:
        """An id of the deal in hand that no other deal of the session has, whatever was undone or misdealt."""
        return f"{self.number}.{self.deal.phones.key}"

    @property
    def label(self) -> str:
        """Its title and its session's number, which tell it from any other table."""
        return f"{self.session.head.title} #{self.session.number}"

    @property
    def last_deal(self) -> int:
        """The number of the last deal that was booked. Refuses before the first."""
        if self.number == 1:
            raise Refusal(msg("no deal is booked yet"))
        return self.number - 1

    @property
    def misdeal_needs_asking(self) -> bool:
        """Whether a misdeal would clear a deal that is whole or had been booked, or hands from phones."""
        deal = self.deal
        return not deal.is_empty and bool(
            deal.face_down or deal.pictured or not deal.waiting or self.session.head.undone_terms
        )

    @property
    def terms(self) -> Terms:
        return self.session.head.next_terms

    @property
    def is_behind(self) -> bool:
        """Whether anything was written to the ledger since it was read."""
        return previews.fingerprint(self.ledger) != self.fingerprint

    def renames_since(self, draft: Draft) -> Renames:
        """Returns what the players of an earlier draft are called now."""
        return self.identities.since(draft.players)

    def listen(self, listener: Callable[[], None], first: bool = False) -> None:
        """Calls `listener` after each change, until `forget`."""
        self._listeners = [listener, *self._listeners] if first else [*self._listeners, listener]

    def forget(self, *listeners: Callable[[], None]) -> None:
        self._listeners = [listener for listener in self._listeners if listener not in listeners]

    def tell_listeners(self) -> None:
        for listener in self._listeners:
            listener()

    # The deal in hand.

    def write(self, player: str, text: str) -> None:
        """Sets a seat's text as it is being typed, without checking it."""
        self._set(changes.written(self.deal, player, text))

    def submit(self, hands: Mapping[str, str]) -> None:
        """Enters these seats' hands. With the last, the deal is checked and scored."""
        self._set(changes.submitted(self.deal, hands))

    def confirm(self) -> None:
        """Answers yes to the first question: that hand stands as it was typed."""
        assert isinstance(self.deal.stage, Asking)
        self._set(changes.confirmed(self.deal, self.deal.stage.questions[0].player))

    def pick(self, value: str) -> None:
        """Answers the laptop's open question about the banker, the horse, a suit or a special."""
        deal = changes.picked(self.deal, value, self.number)
        self._store_bank(deal.banking)
        self._set(deal)

    def bank(self, banking: Banking) -> None:
        """Sets the banker and the bets from this deal on, also for any that an undo set aside."""
        self._store_bank(banking)
        self._set(changes.banked(self.deal, banking))

    def _store_bank(self, banking: Banking) -> None:
        if banking != self._bank:
            with self.ledger.writing():
                banks.set_from(self.ledger, sessions.by_id(self.ledger, self.session.id).number, self.number, banking)
            self._bank = banking

    def reopen(self) -> None:
        """Goes back to the hands, from a question or the preview."""
        self._set(changes.reopened(self.deal))

    def swap(self, one: str, other: str) -> None:
        self._set(changes.swapped(self.deal, one, other))

    def fill(self, player: str) -> None:
        """Fills that seat's last row with the ranks that are left."""
        self._set(changes.last_row_filled(self.deal, player))

    def note(self, text: str) -> None:
        """Adds a note, which is booked with the deal."""
        self._set(replace(self.deal, notes=(*self.deal.notes, text)))

    def misdeal(self, key: str | None = None) -> None:
        """Clears every hand. With a `key`, refuses unless that is still the deal in hand."""
        if key not in (None, self.key):
            raise Refusal(msg("the table has moved on to deal {n}; nothing was cleared", n=self.number))
        self._store_bank(self._banking(self.deal))
        self.misdealt.add(self.key)
        self.change_set_aside(lambda phones: phones.cleared(_new_key()))
        self._begin(DraftDeal({}, phones=self.deal.phones.misdealt(_new_key())))

    def change_picture(self, change: Callable[[DealInHand], DealInHand]) -> None:
        """Makes one of the changes of `pictured.py`, such as turning the picture's names round."""
        self._set(change(self.deal))

    def agree_to_picture(self) -> None:
        """Seats the picture's hands on the scorer's word, and books them if the result is the one that was shown."""
        seen, deal = pictured.preview(self.deal), pictured.seated(self.deal)
        self._set(deal)
        if seen and isinstance(deal.stage, Ready) and deal.stage.result.water == seen.water:
            self.book()

    def show(self) -> None:
        """Turns the phones' hands over, although a check has failed."""
        self._set(changes.shown(self.deal))

    def discard(self, player: str) -> None:
        """Throws that player's hidden hands away unseen."""
        self.change_set_aside(lambda phones: phones.discarding(player))
        self._set(changes.discarded(self.deal, player))

    def change_set_aside(self, change: Callable[[FromPhones], FromPhones]) -> None:
        """Changes what phones sent for the deals that an undo set aside."""
        aside = {n: replace(deal, phones=change(deal.phones)) for n, deal in self.draft.set_aside(self.number).items()}
        self._save(replace(self.draft, deals={**self.draft.deals, **aside}))

    def receive(self, deal: DealInHand) -> None:
        """Takes the deal as a phone has changed it. The change counts only once it is safe on disk."""
        if deal != self.deal:
            self._file.sync(self._draft_of(deal))
            self._set(deal)

    def save_held_keys(self, keys: Sequence[str], place: str) -> None:
        """Saves in the draft the keys that were typed ahead, and the place that they are for."""
        self._save(replace(self.draft, held=tuple(keys), held_for=place))

    # The ledger.

    def book(self, ready: DealInHand | None = None) -> BookedDeal:
        """Books the deal in hand, or the deal that a phone's last hand has made `ready`, and starts the next.

        Its notes, the hands changed since it was shown, the next seats and the bank go in the same transaction.
        Refuses if the session was changed elsewhere.
        """
        had_preview = ready is None
        ready = ready or self.deal
        assert isinstance(ready.stage, Ready)
        deal = Deal.of(ready.stage.result, self.terms)
        following = self.draft.deals.get(self.number + 1)
        phones = tuple(map(ready.seats.index, ready.senders))
        more = relaid_entries(self.number, ready.phones.showings, deal)
        more += [Entry(Noted(self.number), text) for text in ready.notes]
        try:
            with self.ledger.writing():
                session, booked = sessions.book(
                    self.ledger, self.session, deal, phones, photographed=pictured.evidence_of(ready)
                )
                if more:
                    sessions.add(self.ledger, session, more)
                    session = sessions.by_id(self.ledger, session.id)
                if more or booked.number in self.undone:
                    booked = sessions.booked_deal(self.ledger, session, booked.number)
                session = self._seat_next(session, following)
                bank = banks.after_deal(self.ledger, session, self._banking(ready), ready.seats)
                kept = self._copy.grown(session.number)
        except Changed:
            self.refresh()
            raise Refusal(
                msg("the session was changed elsewhere, so nothing was booked; this is now deal {n}", n=self.number)
            ) from None
        self._copy = kept
        self._go_on(session, booked, bank, following, None if had_preview else ready.stage.result)
        return booked

    def _go_on(
        self,
        session: SessionState,
        booked: BookedDeal,
        bank: Banking,
        following: DraftDeal | None,
        unseen: Result | None = None,
    ) -> None:
        """Moves from a deal that was just booked to the next."""
        self.session, self._bank = session, bank
        self.recent = [*self.recent[1 - RECENT :], booked]
        self.undone.pop(booked.number, None)
        self._begin(following or DraftDeal({}), booked, unseen)

    def _banking(self, deal: DealInHand) -> Banking:
        """The table's banker and bets, with any that were typed in this deal's seats."""
        return deal.banking.as_typed(deal.hands, self.number) if deal.rules.banker.enabled else deal.banking

    def _seat_next(self, session: SessionState, set_aside: DraftDeal | None) -> SessionState:
        """Seats the players as they sat before an undo, or else rotates the bench if it does so each deal."""
        seating = rotated(session.seating) if session.seating.rotates else session.seating
        if set_aside and set_aside.seating:
            seating = set_aside.seating
        if seating != session.seating:
            with suppress(Refusal):  # the deck or the players have changed since; the deal stands all the same
                return sessions.arrange(self.ledger, session, seating)
        return session

    def undo(self, seen: SessionState, last: BookedDeal) -> None:
        """Puts the last deal back in the seats. The deal in hand is set aside until that is booked again."""
        aside = replace(_as_draft(self.deal), seating=self.session.seating)
        with self.ledger.writing():
            sessions.undo(self.ledger, seen, last)
            if last.terms.rules.banker.enabled:  # an amendment or an import may have given it another banker
                was = banks.at(self.ledger, seen.number, last.number)
                banks.set_from(
                    self.ledger, seen.number, last.number, was.as_booked(last.versions[-1].lines, last.number)
                )
        self.draft = replace(self.draft, deals={**self.draft.deals, self.number: aside})
        self._read(self.session.id)
        self._follow_renames()
        lines = self.undone[last.number].versions[-1].lines
        if self.terms.rules.banker.enabled:  # they are the table's, and must not move with a hand
            lines = {name: without_banking(text) for name, text in lines.items()}
        self._begin(DraftDeal(lines, phones=FromPhones(shown=True, key=_new_key())))

    def bring_back(self, seen: SessionState, lost: Deal) -> BookedDeal:
        """Books a deal that was undone, as it was. What is left of it in the seats, or set aside, goes."""
        if self.deal.face_down:
            raise Refusal(msg("phones have sent hands for deal {n}; play it first", n=self.number))
        in_hand, bank = _as_draft(self.deal), self._banking(self.deal)
        later = list(self.draft.set_aside(self.number).values())
        waiting = still_waiting(in_hand, later, lost, bool(seen.head.undone_terms))
        following = waiting[0] if waiting else None
        with self.ledger.writing():
            session, booked = sessions.book(self.ledger, seen, lost, reason=str(BROUGHT_BACK))
            booked = sessions.booked_deal(self.ledger, session, booked.number)
            if not following or following.seating:  # else the deal in hand only takes the next number
                session = self._seat_next(session, following)
                bank = banks.after_deal(self.ledger, session, bank, self.deal.seats)
            elif self.terms.rules.banker.enabled:  # and the deal that comes back is no turn of this banker's
                bank = replace(bank, since=bank.since + 1)
                banks.set_from(self.ledger, session.number, booked.number + 1, bank)
        self.draft = replace(self.draft, deals=dict(enumerate(waiting, booked.number + 1)))
        self._go_on(session, booked, bank, following)
        return booked

    def arrange(self, seating: Seating, terms: Terms | None = None) -> None:
        """Sets who plays the deals to come, and perhaps their terms."""
        sessions.arrange(self.ledger, self.session, seating, terms)
        self.refresh()

    def change_terms(self, terms: Terms, number: int) -> None:
        """Sets the rules and stake from that deal on, and refuses if it is no longer in hand.

        A bigger deck seats the bench, and a smaller one benches the last seats.
        """
        self.refresh()
        if self.number != number:
            raise Refusal(msg("deal {n} was booked meanwhile; press Esc, and look again", n=number))
        seating = self.session.seating
        self.arrange(seated(seating.everyone, terms.rules.seats, seating), terms)

    def rotate(self) -> None:
        """Gives a seat to whoever sits out. Refuses if that would bench a player who has sent a hand."""
        self.poll()
        if not self.session.seating.bench:
            raise Refusal(msg("nobody is sitting out; F2 adds a player"))
        if sent := [name for name in rotated(self.session.seating).bench if name in self.deal.face_down]:
            raise Refusal(msg("{name} has sent a hand, so play this deal first, or clear it with Ctrl+N", name=sent[0]))
        self.arrange(rotated(self.session.seating))

    def poll(self) -> None:
        """Refreshes the table if the ledger's file has changed, without waiting for a lock."""
        if self.ledger.file_status() == self._file_status:
            return
        before = self.session
        try:
            with self.ledger.impatient():
                self.refresh()
        except sessions.Gone:
            raise
        except Refusal:  # typing goes on; booking will say what is wrong
            return
        if (before.seal, before.seating, before.ended) != (self.session.seal, self.session.seating, self.session.ended):
            self.outside_changes += 1

    def refresh(self) -> None:
        """Reads the session again, and fits the deal in hand to its seats, rules and names."""
        number, seal, lost = self.number, self.session.seal, self.lost
        self._read(self.session.id)
        self._follow_renames()
        if self.lost is not lost and self.number != number:  # what was entered followed deals that are gone
            self.draft = replace(self.draft, deals={})
            self._begin(DraftDeal({}, phones=FromPhones(discarded=self.deal.face_down, key=_new_key())))
            return
        if self.session.seal != seal:
            self.unseen = None
        if self.number != number:
            self.just_booked = None
            self.draft = replace(self.draft, deals={n: deal for n, deal in self.draft.deals.items() if n != number})
            # Phones named another deal, so their hands go. Typed ones stay.
            phones = self.deal.phones.cleared(_new_key())
            phones = replace(phones, discarded=self.deal.face_down, shown=self.deal.phones.shown)
            self.deal = replace(self.deal, phones=phones, stage=Entering() if self.deal.hidden else self.deal.stage)
        deal = replace(self.deal, banking=self._bank)
        same = deal == self.deal and (self.session.seats, self.terms.rules) == (deal.seats, deal.rules)
        self._set(self.deal if same else changes.reseated(deal, self.session.seats, self.terms.rules))

    def _read(self, session_id: str) -> None:
        with self.ledger.reading():
            if lost := self._copy.save_what_is_gone():
                self.lost = lost
                self._copy = SessionCopy(self.ledger, session_id)
            session = sessions.by_id(self.ledger, session_id)
            self._file_status = self.ledger.file_status()
            self._copy = self._copy.grown(session.number).with_books(session.number)
            self.fingerprint = previews.fingerprint(self.ledger)
            last = session.head.last_deal
            near = sessions.booked_deals(self.ledger, session, last - RECENT + 1, last + RECENT)
            self.identities = identities(self.ledger, session.number)
            self._bank = banks.at(self.ledger, session.number, last + 1).moved_on(
                last + 1, session.seats, session.seats
            )
        self.session = session
        self.recent = [booked for booked in near.values() if booked.number <= last]
        self.undone = {number: booked for number, booked in near.items() if number > last}

    def _rename_draft(self) -> None:
        """Gives the draft its players' present names, and notes whom those mean."""
        draft = renamed_draft(self.draft, self.renames_since(self.draft))
        named = {*draft.players.values(), *self.session.seating.everyone, *in_unit(self.session.tally, WATER)}
        self.draft = replace(draft, players=self.identities.of(named))

    def _follow_renames(self) -> None:
        """Brings all that the table holds by name up to the names that were just read."""
        new = self.renames_since(self.draft)
        if new.changes(self.draft.players.values()):
            self.deal = renamed_deal(self.deal, new)
            self.on_phones = frozenset(map(new, self.on_phones))
            self.just_booked = self.recent[-1] if self.just_booked and self.recent else None
            self.unseen = None
        self._rename_draft()

    def _take_up(self, draft: DraftDeal) -> DealInHand:
        deal = DealInHand(draft.hands, self.terms.rules, notes=draft.notes, phones=draft.phones, typing=draft.typing)
        deal = replace(deal, banking=self._bank)
        return changes.reseated(deal, self.session.seats, self.terms.rules)

    def _begin(self, draft: DraftDeal, just_booked: BookedDeal | None = None, unseen: Result | None = None) -> None:
        self.round += 1
        self.just_booked, self.unseen = just_booked, unseen
        self._set(self._take_up(draft))

    def _set(self, deal: DealInHand) -> None:
        self.deal = deal
        self._save(self._draft_of(deal))
        self._file.remove_unused_pictures([*self.recent, *self.undone.values()])
        self.tell_listeners()

    def _draft_of(self, deal: DealInHand) -> Draft:
        deals = {self.number: _as_draft(deal), **self.draft.set_aside(self.number)}
        return replace(self.draft, deals=deals, seal=self.session.seal)

    def _save(self, draft: Draft) -> None:
        self.draft = draft
        self._file.save(draft)


def _as_draft(deal: DealInHand) -> DraftDeal:
    return DraftDeal(dict(deal.hands), deal.notes, phones=deal.phones, typing=deal.typing)


def _new_key() -> str:
    return os.urandom(6).hex()
