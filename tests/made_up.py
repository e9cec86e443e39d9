"""A made-up language."""

import re
from unittest.mock import patch


class Circled:
    """Writes ⓐ for a, so any plain letter that is left was never translated."""

    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[A-Za-z]", lambda found: found[1] or _circled(found[0]), message)

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, sense, message):
        return self.gettext(message)

    def day(self, day):
        return str(day)


def _circled(letter):
    return chr(ord("ⓐ") + ord(letter.lower()) - ord("a"))


def made_up_language():
    """In place of every language."""
    return patch("club.language._catalogue", lambda language: Circled())
