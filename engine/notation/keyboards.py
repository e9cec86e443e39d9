"""Undoes what keyboards, input methods and chat apps do to a typed hand."""

import re

_US_KEYS = "`1234567890-=~!@#$%^&*()_+qwertyuiop[]\\QWERTYUIOP{}|asdfghjkl;'ASDFGHJKL:\"zxcvbnm,./ZXCVBNM<>?"
_KEDMANEE = '_ๅ/-ภถุึคตจขช%+๑๒๓๔ู฿๕๖๗๘๙ๆไำพะัีรนยบลฃ๐"ฎฑธํ๊ณฯญฐ,ฅฟหกดเ้่าสวงฤฆฏโฌ็๋ษศซ.ผปแอิืทมใฝ()ฉฮฺ์?ฒฬฦ'
_FROM_THAI = str.maketrans(_KEDMANEE, _US_KEYS)
_THAI = re.compile("[\u0e01-\u0e5b]")

# Direction marks, joiners and emoji selectors: they take no room, so nobody can see them to mend them.
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufe0e\ufe0f\ufeff]")

_LOOKALIKES = {
    " ": "\t\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "-": "−‐‑‒–—﹣➖",
    "+": "➕",
    ",": "、､",
    "!": "❗",
    "*": "×🃏",
    "s": "♠♤",
    "h": "♥♡❤",
    "d": "♦♢",
    "c": "♣♧",
}
_TO_ASCII = {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)} | {
    ord(other): plain for plain, others in _LOOKALIKES.items() for other in others
}


def us_keys(text: str) -> str:
    """Returns the keys that were pressed, if `text` was typed on the Thai Kedmanee layout. Keeps the length."""
    return text.translate(_FROM_THAI) if _THAI.search(text) else text


def narrow(text: str) -> str:
    """Returns the text with full-width forms, suit symbols, odd spaces and dashes as ASCII. Keeps the length."""
    return text.translate(_TO_ASCII)


def tidy(text: str) -> str:
    """Returns a hand as lower-case ASCII, as far as it can be. Only invisible characters are dropped."""
    if text.isascii():
        return text.lower().replace("\t", " ")
    plain = narrow(INVISIBLE.sub("", us_keys(text)))
    return "".join([char.lower() if char.isascii() else char for char in plain])
