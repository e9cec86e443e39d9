"""Half-typed deals, in a file beside the ledger. A closed terminal gives no warning, so it is kept current."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from club.disk.durable import replacing
from club.domain.players.identities import Players
from club.domain.players.names import printable
from club.domain.sessions.from_phones import FromPhones, Showing
from club.domain.sessions.seating import Seating
from engine.cards import SUITS
from engine.notation.hands import is_hand

_BLOCK = 4096


@dataclass(frozen=True)
class DraftDeal:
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
    deals: dict[int, DraftDeal] = field(default_factory=dict)  # by number: the deal in hand, and any set aside
    held: tuple[str, ...] = ()
    held_for: str = ""
    players: Players = field(default_factory=dict)  # whom its names mean
    seal: str = ""  # the session's, when this was saved

    @property
    def is_blank(self) -> bool:
        return not self.held and all(deal.is_blank for deal in self.deals.values())


def draft_path(ledger: Path, session_id: str) -> Path:
    return ledger.with_name(f"{ledger.name}.draft-{session_id[:8]}")


def load_draft(path: Path) -> Draft:
    with suppress(OSError, ValueError, TypeError, AttributeError, LookupError):
        data = json.loads(path.read_bytes())
        if isinstance(data, list):  # as the first release wrote it
            deals, held, held_for = data
            data = {"deals": {n: {"hands": hands} for n, hands in deals.items()}, "held": held, "held_for": held_for}
        deals = {int(number): _deal(deal) for number, deal in data["deals"].items()}
        players = {identity: str(name) for identity, name in data.get("players", {}).items()}
        return Draft(
            deals, tuple(map(printable, data["held"])), str(data["held_for"]), players, str(data.get("seal", ""))
        )
    return Draft()


def _deal(data: Any) -> DraftDeal:
    hands = {name: printable(text) for name, text in data["hands"].items()}
    if seating := data.get("seating"):
        seating = Seating(tuple(seating["seats"]), tuple(seating["bench"]), seating["next_out"], seating["rotates"])
    notes, phones = tuple(map(printable, data.get("notes", ()))), _from_phones(data.get("phones"))
    return DraftDeal(hands, notes, seating, phones, str(data.get("typing", "")))


def _from_phones(data: Any) -> FromPhones:
    if not data:
        return FromPhones()
    hands = _whole_hands(data["hands"])
    showings = tuple(Showing(_whole_hands(one["hands"]), bool(one["misdealt"])) for one in data.get("showings", ()))
    revisions = {name: int(revision) for name, revision in data["revisions"].items()}
    phones = FromPhones(
        hands,
        revisions,
        tuple(map(printable, data["discarded"])),
        bool(data["shown"]),
        str(data["key"]),
        showings=showings,
    )
    suits = [(name, row, suit) for name, row, suit in data.get("suits", ()) if row in range(3) and suit in tuple(SUITS)]
    return replace(
        phones, locked=bool(data.get("locked")), suits=tuple(suits), follows_misdeal=bool(data.get("follows_misdeal"))
    )


def _whole_hands(data: Any) -> dict[str, str]:
    return {name: hand for name, hand in data.items() if hand.strip() and is_hand(hand)}


def sync_draft(path: Path, draft: Draft) -> None:
    """For what a phone is told is safe. Raises `OSError`."""
    with replacing(path) as new:
        new.chmod(0o600)
        new.write_bytes(_encoded(draft).ljust(_BLOCK))  # with room, so that a key never changes the file's size


def _encoded(draft: Draft) -> bytes:
    return json.dumps(draft, default=vars).encode()


def save_draft(path: Path, draft: Draft) -> None:
    """One small write in place, unsynced. If it fails, typing goes on: booking reports the cause."""
    with suppress(OSError):
        if draft.is_blank:
            path.unlink(missing_ok=True)
            return
        with path.open("r+b" if path.exists() else "wb") as file:
            # Padded over the old text, since truncating first would leave a moment with no draft.
            size = file.seek(0, 2)
            file.seek(0)
            file.write(_encoded(draft).ljust(size))
