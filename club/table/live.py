"""One session's table. It owns the deal in hand and its draft, books it, takes it back, and tells its listeners."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from club.domain.sessions.entries import Deal, Entry, Noted, Terms
from club.domain.sessions.seating import Seating, rotated, seated
from club.domain.sessions.session import Record, SessionState
from club.formats.drafts import DraftDeal, draft_path, load_draft, save_draft
from club.ledger import previews, sessions
from club.ledger.errors import Changed
from club.ledger.store import Ledger
from club.table import deal_in_hand as dealing
from club.table.deal_in_hand import Asking, DealInHand, Ready
from engine import DealError, Refusal, score
from engine.messages import msg

RECENT = 60  # deals that are kept at hand, for the trend and the chart


class LiveTable:
    night: SessionState
    recent: list[Record]  # oldest first

    def __init__(self, ledger: Ledger, session_id: str) -> None:
        self.ledger = ledger
        self._listeners: list[Callable[[], None]] = []
        self._read(session_id)
        self._draft_path = draft_path(ledger.path, session_id)
        self.draft = load_draft(self._draft_path)
        self.deal = self._take_up(self._unbooked())
        self.round = 0  # counts the deals taken in hand, since an undo or a misdeal reuses a number
        self.just_booked: Record | None = None

    @property
    def number(self) -> int:
        """Of the deal in hand."""
        return self.night.head.last_deal + 1

    @property
    def terms(self) -> Terms:
        return self.night.head.next_terms

    @property
    def is_behind(self) -> bool:
        """Whether anything was written to the ledger since it was read."""
        return previews.mark(self.ledger) != self._mark

    def listen(self, listener: Callable[[], None]) -> None:
        """It is called after each change."""
        self._listeners.append(listener)

    # The deal in hand.

    def write(self, player: str, text: str) -> None:
        """A seat's text so far."""
        self._set(dealing.written(self.deal, player, text))

    def submit(self, hands: Mapping[str, str]) -> None:
        self._set(dealing.submitted(self.deal, hands))

    def confirm(self) -> None:
        """Yes, to the first question."""
        assert isinstance(self.deal.stage, Asking)
        self._set(dealing.confirmed(self.deal, self.deal.stage.questions[0].player))

    def reopen(self) -> None:
        """From a question or the preview, back to the hands."""
        self._set(dealing.reopened(self.deal))

    def swap(self, one: str, other: str) -> None:
        self._set(dealing.swapped(self.deal, one, other))

    def fill(self, player: str) -> None:
        self._set(dealing.last_row_filled(self.deal, player))

    def note(self, text: str) -> None:
        self._set(replace(self.deal, notes=(*self.deal.notes, text)))

    def misdeal(self) -> None:
        self._begin(DraftDeal({}))

    def keep_held(self, keys: Sequence[str], place: str) -> None:
        """Keys that were typed ahead are part of the draft."""
        if (tuple(keys), place) != (self.draft.held, self.draft.held_for):
            self.draft = replace(self.draft, held=tuple(keys), held_for=place)
            self._save()

    # The ledger.

    def book(self) -> Record:
        """With its notes, and the next deal's seats, in one transaction."""
        assert isinstance(self.deal.stage, Ready)
        deal, following = Deal.of(self.deal.stage.result, self.terms), self.draft.deals.get(self.number + 1)
        try:
            with self.ledger.writing():
                night, record = sessions.book(self.ledger, self.night, deal)
                if notes := [Entry(Noted(record.number), text) for text in self.deal.notes]:
                    sessions.add(self.ledger, night, notes)
                    night = sessions.by_id(self.ledger, night.id)
                night = self._seat_next(night, following)
        except Changed:
            self.refresh()
            raise Refusal(
                msg("the session was changed elsewhere, so nothing was booked; this is now deal {n}", n=self.number)
            ) from None
        self.night, self.recent = night, [*self.recent[1 - RECENT :], record]
        self._begin(following or DraftDeal({}), just_booked=record)
        return record

    def _seat_next(self, night: SessionState, set_aside: DraftDeal | None) -> SessionState:
        """As they sat before an undo, or else with the bench rotated if it does so each deal."""
        seating = rotated(night.seating) if night.seating.rotates else night.seating
        if set_aside and set_aside.seating:
            seating = set_aside.seating
        if seating != night.seating:
            with suppress(Refusal):  # the deck or the players have changed since; the deal stands all the same
                return sessions.arrange(self.ledger, night, seating)
        return night

    def undo(self, seen: SessionState, last: Record) -> None:
        """Puts the last deal back in the seats. The deal in hand is set aside until that is booked again."""
        aside = DraftDeal(dict(self.deal.hands), self.deal.notes, self.night.seating)
        sessions.undo(self.ledger, seen, last)
        self.draft = replace(self.draft, deals={**self.draft.deals, self.number: aside})
        self._read(self.night.id)
        self._begin(DraftDeal(last.versions[-1].lines))

    def arrange(self, seating: Seating, terms: Terms | None = None) -> None:
        sessions.arrange(self.ledger, self.night, seating, terms)
        self.refresh()

    def change_terms(self, terms: Terms) -> None:
        """A bigger deck seats the bench, and a smaller one benches the last seats."""
        seating = self.night.seating
        self.arrange(seated(seating.everyone, terms.rules.seats, seating), terms)

    def rotate(self) -> None:
        self.poll()
        if not self.night.seating.bench:
            raise Refusal(msg("nobody is sitting out; F2 adds a player"))
        self.arrange(rotated(self.night.seating))

    def poll(self) -> bool:
        """Takes in what other programs wrote, without waiting for them. True if it changed this session."""
        if self.ledger.stamp() == self._stamp:
            return False
        before = self.night
        try:
            with self.ledger.impatient():
                self.refresh()
        except sessions.Gone:
            raise
        except Refusal:  # typing goes on; booking will say what is wrong
            return False
        return (before.seal, before.seating, before.ended) != (self.night.seal, self.night.seating, self.night.ended)

    def refresh(self) -> None:
        number = self.number
        self._read(self.night.id)
        if self.number != number:
            self.just_booked = None
        self.draft = replace(self.draft, deals={n: deal for n, deal in self.draft.deals.items() if n != number})
        same = (self.night.seats, self.terms.rules) == (self.deal.seats, self.deal.rules)
        self._set(self.deal if same else dealing.reseated(self.deal, self.night.seats, self.terms.rules))

    def _read(self, session_id: str) -> None:
        with self.ledger.reading():
            night, self._stamp = sessions.by_id(self.ledger, session_id), self.ledger.stamp()
            self._mark = previews.mark(self.ledger)
            last = night.head.last_deal
            self.recent = list(sessions.records(self.ledger, night, last - RECENT + 1, last).values())
        self.night = night

    def _unbooked(self) -> DraftDeal:
        """The draft to carry on with. A crash can come between booking a deal and clearing its draft."""
        number = max((number for number in self.draft.deals if number <= self.number), default=0)
        draft = self.draft.deals.get(number, DraftDeal({}))
        for booked in (record.deal for record in self.recent if record.number == number):
            with suppress(DealError):
                rules = booked.terms.rules if booked else self.terms.rules
                if booked and Deal.of(score(DealInHand(draft.hands, rules).to_score, rules), booked.terms) == booked:
                    return DraftDeal({})
        return draft

    def _take_up(self, draft: DraftDeal) -> DealInHand:
        deal = DealInHand(draft.hands, self.terms.rules, notes=draft.notes)
        return dealing.reseated(deal, self.night.seats, self.terms.rules)

    def _begin(self, draft: DraftDeal, just_booked: Record | None = None) -> None:
        self.round, self.just_booked = self.round + 1, just_booked
        self._set(self._take_up(draft))

    def _set(self, deal: DealInHand) -> None:
        self.deal = deal
        self._save()
        for listener in self._listeners:
            listener()

    def _save(self) -> None:
        set_aside = {number: deal for number, deal in self.draft.deals.items() if number > self.number}
        in_hand = DraftDeal(dict(self.deal.hands), self.deal.notes)
        self.draft = replace(self.draft, deals={self.number: in_hand, **set_aside})
        save_draft(self._draft_path, self.draft)
