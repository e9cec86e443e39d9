"""A table's draft: the deals that are not yet booked, in a file beside the ledger.

A closed terminal gives no warning, so it is saved with every key. Hidden hands are in it only as they were sealed.
"""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from club.disk.durable import replacing
from club.domain.players.identities import Players
from club.domain.players.names import printable
from club.domain.sessions.from_phones import FromPhones
from club.domain.sessions.seating import Seating
from club.domain.sessions.session import BookedDeal
from club.ledger.store import pictures
from club.ledger.store.errors import plain_errors
from engine.cards import SUITS
from engine.notation.hands import is_hand

_BLOCK = 4096


@dataclass(frozen=True)
class DraftDeal:
    """What has been entered of one deal."""

    hands: dict[str, str]
    notes: tuple[str, ...] = ()
    seating: Seating | None = None  # of one that an undo set aside
    phones: FromPhones = field(default_factory=FromPhones)
    typing: str = ""

    @property
    def is_blank(self) -> bool:
        return not (self.seating or any(self.hands.values()) or self.phones != FromPhones())


@dataclass(frozen=True)
class Draft:
    """All that a table would lose if it were closed now."""

    deals: dict[int, DraftDeal] = field(default_factory=dict)  # by number: the deal in hand, and any set aside
    held: tuple[str, ...] = ()
    held_for: str = ""
    players: Players = field(default_factory=dict)  # whom its names mean
    seal: str = ""  # the session's, when this was saved

    @property
    def is_blank(self) -> bool:
        return not self.held and all(deal.is_blank for deal in self.deals.values())

    @property
    def pictures(self) -> set[str]:
        """The digests of the pictures that its deals would be booked with."""
        return {
            digest for deal in self.deals.values() if deal.phones.pictured for digest in deal.phones.pictured.digests
        }

    def set_aside(self, in_hand: int) -> dict[int, DraftDeal]:
        """Returns, in order, the deals after the one in hand, which an undo has set aside."""
        return {number: self.deals[number] for number in sorted(self.deals) if number > in_hand}


def draft_path(ledger: Path, session_id: str) -> Path:
    return ledger.with_name(f"{ledger.name}.draft-{session_id[:8]}")


class DraftFile:
    """A session's draft on disk, with the pictures that it names."""

    def __init__(self, ledger: Path, session_id: str) -> None:
        self._ledger, self._session_id = ledger, session_id
        self._path = draft_path(ledger, session_id)
        self.saved = _loaded(self._path)
        self._pictures = self.saved.pictures

    def save(self, draft: Draft) -> None:
        """Saves quickly, by one unsynced write in place. A failure is ignored, since booking reports its cause."""
        if draft == self.saved:  # what a phone sent is left as it was synced
            return
        self.saved = draft
        with suppress(OSError):
            if draft.is_blank:
                self._path.unlink(missing_ok=True)
                return
            with self._path.open("r+b" if self._path.exists() else "wb") as file:
                # Padded over the old text, since truncating first would leave a moment with no draft.
                size = file.seek(0, 2)
                file.seek(0)
                file.write(_encoded(draft).ljust(size))

    def sync(self, draft: Draft) -> None:
        """Saves so that the draft survives a power cut, as it must before a phone is told so. Refuses if it cannot."""
        with plain_errors(self._path), replacing(self._path) as new:
            new.chmod(0o600)
            new.write_bytes(_encoded(draft).ljust(_BLOCK))  # with room, so that a key never changes the file's size
        self.saved = draft

    def remove_unused_pictures(self, booked: Sequence[BookedDeal]) -> None:
        """Removes the pictures that have left the draft, unless they were booked."""
        for digest in self._pictures - self.saved.pictures:
            if not any(digest in deal.pictures for deal in booked):
                pictures.remove(self._ledger, self._session_id, digest)
        self._pictures = self.saved.pictures


def _loaded(path: Path) -> Draft:
    """Reads a draft. One that is missing or damaged is blank."""
    with suppress(OSError, ValidationError):
        data = path.read_bytes()
        draft = TypeAdapter(Draft).validate_json(data)
        deals = {number: _cleaned(deal) for number, deal in draft.deals.items()}
        return replace(draft, deals=deals, held=tuple(map(printable, draft.held)))
    return Draft()


def _cleaned(deal: DraftDeal) -> DraftDeal:
    """Without anything that could not have been typed or sent, and that a screen or the engine would choke on."""
    phones = replace(
        deal.phones,
        hands=_whole_hands(deal.phones.hands),
        discarded=tuple(map(printable, deal.phones.discarded)),
        suits=tuple(it for it in deal.phones.suits if it[1] in range(3) and it[2] in tuple(SUITS)),
        showings=tuple(replace(it, hands=_whole_hands(it.hands)) for it in deal.phones.showings),
    )
    hands = {name: printable(text) for name, text in deal.hands.items()}
    return replace(deal, hands=hands, notes=tuple(map(printable, deal.notes)), phones=phones)


def _whole_hands(hands: Mapping[str, str]) -> dict[str, str]:
    return {name: hand for name, hand in hands.items() if hand.strip() and is_hand(hand)}


def _encoded(draft: Draft) -> bytes:
    deals = {number: replace(deal, phones=deal.phones.for_disk()) for number, deal in draft.deals.items()}
    return json.dumps(replace(draft, deals=deals), default=vars).encode()
