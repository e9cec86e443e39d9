"""A phone's secret, which is its cookie. The laptop stores only its digest, and hands that are sealed under it."""

import hashlib
import re
from base64 import b64decode, b64encode
from secrets import token_urlsafe

SECRET = re.compile(r"[A-Za-z0-9_-]{22}")
_PADDED = 100  # bytes; every sealed hand is as long, or a foul would show by its length


def new_secret() -> str:
    """Returns 128 random bits as text, for a link's token or a phone's cookie."""
    return token_urlsafe(16)


def digest(phone: str) -> str:
    """Returns the name under which a phone is stored. It gives neither the cookie nor the key."""
    return hashlib.sha256(phone.encode()).hexdigest()


def seal(hand: str, phone: str) -> str:
    """Encrypts a hand, so that only that phone's secret opens it."""
    from nacl.secret import SecretBox  # most tables never have phones

    return b64encode(SecretBox(_key(phone)).encrypt(hand.encode().ljust(_PADDED))).decode()


def unseal(sealed: str, phone: str) -> str | None:
    """Returns the hand that `seal` was given, or None if another phone sealed it or it is damaged."""
    from nacl.exceptions import CryptoError
    from nacl.secret import SecretBox

    try:
        return SecretBox(_key(phone)).decrypt(b64decode(sealed)).decode().rstrip()
    except (CryptoError, ValueError):
        return None


def _key(phone: str) -> bytes:
    return hashlib.sha256(f"hand key {phone}".encode()).digest()
