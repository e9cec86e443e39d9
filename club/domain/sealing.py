"""What a session's chain and the club's chain share: the canonical JSON of an entry, and its hash."""

import hashlib
import json

from engine import Refusal

canonical = json.JSONEncoder(ensure_ascii=False, sort_keys=True, separators=(",", ":")).encode


class Unreadable(Refusal):
    """A body that is not in the canonical form."""


def link_hash(previous: str, body: str) -> str:
    """Returns an entry's hash, from the hash before it. A session's chain starts from its UUID."""
    return hashlib.sha256(f"{previous}\n{body}".encode(errors="surrogatepass")).hexdigest()
