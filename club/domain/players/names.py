"""Players' names and other text that users give: what is allowed, and when two names are one."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from engine import KITTY, Refusal
from engine.notation.keyboards import INVISIBLE
from engine.wording.messages import Catalogue, Message, msg, translated

MAX_NAME = 40
MAX_TEXT = 990  # leaves room for `title: ` on a line of a sheet
BETWEEN_NAMES = (",", "，", "、")
_MOST_GUESSES = 20
KEYWORDS = ("title", "date", "id", "rules", "rule", "stake", "note", "adjust")
DEAL_LINE = re.compile(r"deal ?:? ?(?:#|no\.?)? ?([0-9]{1,9})? ?[:.,-]? ?(void|\(void\))? ?[:.]?")

# Direction overrides count as control characters: they can make one name look like another.
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202d\u202e\ud800-\udfff]")
_EDGES = " \u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2068\u2069\ufeff"


@lru_cache(maxsize=4096)  # each transaction looks up every player
def name_key(name: str) -> str:
    """Returns a key that is equal for names that differ only in case, spaces or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", INVISIBLE.sub("", name)).casefold())
    return " ".join(folded.split())


def latin_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(char)) if char.isdecimal() else char for char in text)


def printable(text: str) -> str:
    """Returns untrusted text without its control characters, safe to quote in a message."""
    return _CONTROL.sub("\ufffd", text)


class _Printable(Message):
    inner: str

    def translated(self, catalogue: Catalogue) -> str:
        return printable(translated(self.inner, catalogue))


def printable_message(text: str) -> Message:
    """Makes a message `printable`, for when its figures are untrusted. It can still be translated."""
    message = _Printable(printable(text))
    message.inner = text
    return message


def clean_text(text: str, what: str, limit: int = MAX_TEXT) -> str:
    """Returns a title, note or reason as one tidy line. `what` names it in a refusal, so pass a message."""
    if control := _CONTROL.search(text):
        raise Refusal(
            msg("{what} holds the control character U+{code:04X}; remove it", what=what, code=ord(control[0]))
        )
    tidy = " ".join(text.split()).strip(_EDGES)
    if len(tidy) > limit:
        raise Refusal(
            msg(
                "{what} has {length} characters, and the limit is {limit}; shorten it",
                what=what,
                length=len(tidy),
                limit=limit,
            )
        )
    return tidy


def clean_reason(text: str) -> str:
    """Returns a tidy reason, and refuses an empty one."""
    if not (reason := clean_text(text, msg("the reason"))):
        raise Refusal(msg("this needs a reason; say why in a few words"))
    return reason


@lru_cache(maxsize=4096)
def clean_name(text: str) -> str:
    """Returns a tidy name, and refuses one that a sheet could not hold."""
    name = clean_text(text, msg("a name"), MAX_NAME)
    key = name_key(name)
    if not key:
        raise Refusal(msg("a name is missing; type it"))
    if key.startswith("#") or re.search("[:,;]", key):
        raise Refusal(msg("the name {name} has a colon, comma, semicolon or leading #; remove it", name=name))
    if key in (*KEYWORDS, KITTY) or DEAL_LINE.fullmatch(key):
        raise Refusal(msg("{name} is a reserved word; give the player another name", name=name))
    return name


def clean_party(text: str) -> str:
    """Returns a tidy name, which may also be the kitty's."""
    return KITTY if name_key(text) == KITTY else clean_name(text)


def distinct(names: Iterable[str]) -> tuple[str, ...]:
    """Returns the names, and refuses any that is there twice."""
    seen: dict[str, str] = {}
    for name in names:
        if name_key(name) in seen:
            raise Refusal(
                msg("{name} is here twice; one player has one seat, so rename one", name=seen[name_key(name)])
            )
        seen[name_key(name)] = name
    return tuple(seen.values())


def parse_names(text: str) -> tuple[str, ...]:
    """Reads `Ann, Ben, Cho` as a list of players."""
    parts = re.split("[,，]" if re.search("[,，]", text) else "、", text)
    return distinct(clean_name(part) for part in parts if part.strip())


def leading_names(text: str, known: Iterable[str], most: int) -> tuple[list[str], str]:
    """Returns the known names that the text starts with, each as long as it can be, and the rest of it."""
    keys, words, names = set(map(name_key, known)), text.replace(", ", " ").split(), list[str]()
    while len(names) < most and (
        ends := [n for n in range(len(words), 0, -1) if name_key(" ".join(words[:n])) in keys]
    ):
        names.append(" ".join(words[: ends[0]]))
        words = words[ends[0] :]
    return names, " ".join(words)


def close_name(name: str, known: Iterable[str]) -> str | None:
    """Returns the known name that a new one may be a slip for, or None if it is known or like no other."""
    key, keys = name_key(name), {name_key(other): other for other in known}
    if key in keys:
        return None
    likeness, other = max(((SequenceMatcher(None, key, k).ratio(), keys[k]) for k in keys), default=(0, ""))
    return other if likeness >= 0.66 else None


def guesses(names: Iterable[str], known: Iterable[str]) -> list[str]:
    """Returns a hint for each new name that is close to a known one that is not among `names`."""
    given = {name_key(name): name for name in names}
    keys = {name_key(other): other for other in known}
    absent = [other for key, other in keys.items() if key not in given]
    new = [name for key, name in given.items() if key not in keys][:_MOST_GUESSES]
    close = ((name, close_name(name, absent)) for name in new)
    return [msg("{name} is new: did you mean {other}?", name=name, other=other) for name, other in close if other]
