"""Which of our languages a person's system or browser asks for."""

import locale
import os
import re
import sys
from collections.abc import Iterable

from club.language import LANGUAGES

_TRADITIONAL = {"hant", "tw", "hk", "mo"}


def known(tag: str) -> str | None:
    """Returns our language for a tag such as `th`, `zh_TW.UTF-8` or `zh-Hans-HK`, or None if we lack it."""
    language, *rest = re.split("[-_.@]", tag.strip().lower())
    if language == "zh":
        return "zh-Hant" if "hans" not in rest and _TRADITIONAL.intersection(rest) else "zh-Hans"
    return language if language in LANGUAGES else None


def _first_known(tags: Iterable[str]) -> str | None:
    return next(filter(None, map(known, tags)), None)


def of_browser(accept_language: str) -> str | None:
    """Returns the language that an Accept-Language header likes best, among ours."""
    weights = {}
    for wish in accept_language.split(","):
        weight = re.search(r";\s*q=([01](?:\.[0-9]*)?)", wish)
        weights[wish.partition(";")[0]] = float(weight[1]) if weight else 1.0
    return _first_known(sorted(filter(weights.get, weights), key=lambda tag: -weights[tag]))


def of_system() -> str | None:
    """Returns the system's language, if we have it. As in gettext, the first variable that is set decides."""
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if tags := os.environ.get(name):
            return _first_known(tags.split(":"))
    if sys.platform == "win32":
        import ctypes

        return known(locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ""))
    return None
