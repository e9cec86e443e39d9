"""The pictures from which deals were booked. They lie in a folder beside the ledger, and in no backup."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

from club.disk.durable import make_folder, replacing
from club.ledger.store.errors import plain_errors
from engine import Refusal
from engine.wording.messages import msg

KEPT_DAYS = 30


def digest_of(jpeg: bytes) -> str:
    return hashlib.sha256(jpeg).hexdigest()


def path_of(ledger: Path, session_id: str, digest: str) -> Path:
    return _folder(ledger) / f"{session_id}_{digest}.jpg"


def _folder(ledger: Path) -> Path:
    return ledger.with_name(f"{ledger.name}.pictures")


def keep(ledger: Path, session_id: str, jpeg: bytes) -> str:
    """Saves a picture, and returns its digest."""
    path = path_of(ledger, session_id, digest_of(jpeg))
    with plain_errors(path):
        make_folder(path.parent)
        with replacing(path) as new:
            new.write_bytes(jpeg)
    return digest_of(jpeg)


def unchanged(ledger: Path, session_id: str, digest: str) -> Path:
    """Returns a picture's file. Refuses one that is gone, or is no longer what the deal's history says."""
    path = path_of(ledger, session_id, digest)
    try:
        jpeg = path.read_bytes()
    except OSError:
        told = msg(
            "the picture is not on this laptop; pictures go after {n} days, unless the deal is disputed", n=KEPT_DAYS
        )
        raise Refusal(told) from None
    if digest_of(jpeg) != digest:
        raise Refusal(msg("{path} has been changed since the deal was booked, so it is no evidence", path=path))
    return path


def remove(ledger: Path, session_id: str, digest: str) -> None:
    with suppress(OSError):  # on Windows a viewer may hold it, and it goes with its age
        path_of(ledger, session_id, digest).unlink()


def past_their_time(ledger: Path) -> dict[str, list[str]]:
    """Returns, by session, the digests of the pictures that are over `KEPT_DAYS` old."""
    found: dict[str, list[str]] = {}
    for path in _folder(ledger).glob("*_*.jpg"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > KEPT_DAYS * 24 * 60 * 60:
                session_id, _, digest = path.stem.rpartition("_")
                found.setdefault(session_id, []).append(digest)
    return found
