"""A made-up language."""

import re
from contextlib import contextmanager

from club import language


class Circled:
    """Writes ⓐ for a, so any plain letter that is left was never translated."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or _circled(found[0]), message)

    def ngettext(self, one, many, count):
        return self.gettext(many)


def _circled(letter):
    return chr(ord("ⓐ") + ord(letter.lower()) - ord("a"))


@contextmanager
def made_up_language():
    language.use(Circled())
    try:
        yield
    finally:
        language.use(None)
