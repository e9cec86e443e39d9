"""Chooses the language, and turns messages into the text that a user reads."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from engine.wording.messages import Catalogue, translated

ENGLISH = "en"
# Each in its own script, so that whoever cannot read the others finds theirs.
LANGUAGES = {ENGLISH: "English", "th": "ไทย", "zh-Hans": "简体中文", "zh-Hant": "繁體中文", "vi": "Tiếng Việt"}
CATALOGUES = Path(__file__).with_name("catalogues")

_chosen = ENGLISH
_for_now: ContextVar[str | None] = ContextVar("language", default=None)
# A terminal would obey these, and a message may quote any argument or file. Tabs and line ends stay.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def use(language: str) -> None:
    """Sets the language of the whole program."""
    global _chosen
    _chosen = language


@contextmanager
def speaking(language: str | None) -> Iterator[None]:
    """Sets the language for one phone's answer or one summary. None is the program's.

    Other threads and tasks keep their own.
    """
    before = _for_now.set(language)
    try:
        yield
    finally:
        _for_now.reset(before)


def spoken() -> str:
    """Returns the language in force here."""
    return _for_now.get() or _chosen


def after(language: str) -> str:
    """Returns the next language, for a key that steps through them."""
    codes = list(LANGUAGES)
    return codes[(codes.index(language) + 1) % len(codes)]


def tr(text: str) -> str:
    """Translates a message, and defuses its control characters.

    Call it last, where text is measured, drawn or printed.
    """
    catalogue = _catalogue(spoken())
    told = translated(text, catalogue) if catalogue else text
    return told if told.isprintable() else _CONTROL.sub("\ufffd", told)


class _Translations(GNUTranslations):
    def day(self, day: date, /) -> str:
        from babel.dates import format_date  # slow to load

        return format_date(day, "medium", self.info()["language"])


@cache
def _catalogue(language: str) -> Catalogue | None:
    if language == ENGLISH:
        return None
    with (CATALOGUES / f"{language}.mo").open("rb") as file:
        return _Translations(file)
