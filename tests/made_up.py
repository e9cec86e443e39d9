"""A made-up language."""

import os
import re
from contextlib import contextmanager
from gettext import GNUTranslations
from unittest.mock import patch

from club.language import spoken, use

STAND_IN = "vi"  # the language whose place it takes


class Circled:
    """Writes ⓐ for a, so any plain letter that is left was never translated."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or _circled(found[0]), message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, sense, message):
        return self.gettext(message)


def _circled(letter):
    return chr(ord("ⓐ") + ord(letter.lower()) - ord("a"))


@contextmanager
def made_up_language():
    """Has the app and the commands speak `STAND_IN`, and gettext and Babel answer in the made-up language."""
    before = spoken()
    with (
        patch.multiple(GNUTranslations, gettext=Circled.gettext, ngettext=Circled.ngettext, pgettext=Circled.pgettext),
        patch("babel.dates.format_date", lambda day, *_: str(day)),
        patch.dict(os.environ, CLUB_LANG=STAND_IN),
    ):
        use(STAND_IN)
        try:
            yield
        finally:
            use(before)
