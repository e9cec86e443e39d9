"""A made-up language."""

import os
import re
from contextlib import contextmanager
from gettext import GNUTranslations
from unittest.mock import patch

from babel.dates import format_date

from club.language import spoken, use

STAND_IN = "vi"  # the language whose place it takes, which has the longest texts


def _in_circles(translate):
    """Writes ⓐ for a in a translation, so any plain letter that is left was never translated. Its width stays."""
    return lambda *args: re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or _circled(found[0]), translate(*args))


def _circled(letter):
    return chr(ord("ⓐ") + ord(letter.lower()) - ord("a"))


@contextmanager
def made_up_language(code=STAND_IN):
    """Has the app and the commands speak that language, and gettext and Babel answer in circled letters."""
    before = spoken()
    ways = {name: _in_circles(getattr(GNUTranslations, name)) for name in ("gettext", "ngettext", "pgettext")}
    with (
        patch.multiple(GNUTranslations, **ways),
        patch("babel.dates.format_date", _in_circles(format_date)),
        patch.dict(os.environ, CLUB_LANG=code),
    ):
        use(code)
        try:
            yield
        finally:
            use(before)
