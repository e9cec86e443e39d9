"""What users read, as values: an English template and its figures, translated once at the edge."""

from collections.abc import Iterable, Mapping
from datetime import date
from typing import Protocol


class Catalogue(Protocol):
    """One language's translations, as `gettext` has them, and the way that it writes a date."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, count: int, /) -> str: ...

    def pgettext(self, sense: str, message: str, /) -> str: ...

    def day(self, day: date, /) -> str: ...


class Message(str):
    """A text that can be translated. As a string it is the English, so the API and `--json` need no language.

    Adding it to another string, or putting it in an f-string, keeps only that English. Pass it as a figure of another
    message instead.
    """

    def translated(self, catalogue: Catalogue) -> str:
        raise NotImplementedError


class _Sentence(Message):
    template: str
    figures: Mapping[str, object]

    def translated(self, catalogue: Catalogue) -> str:
        return _filled(catalogue.gettext(self.template), self.figures, catalogue)


class _Word(Message):
    sense: str

    def translated(self, catalogue: Catalogue) -> str:
        return catalogue.pgettext(self.sense, str(self))


class _Counted(Message):
    one: str
    many: str
    number: int
    figures: Mapping[str, object]

    def translated(self, catalogue: Catalogue) -> str:
        return _filled(catalogue.ngettext(self.one, self.many, self.number), self.figures, catalogue)


class _List(Message):
    separator: str
    items: tuple[str, ...]

    def translated(self, catalogue: Catalogue) -> str:
        return translated(self.separator, catalogue).join(translated(item, catalogue) for item in self.items)


def msg(template: str, /, **figures: object) -> Message:
    """Makes a whole sentence or label, as `msg("{name} is new", name=name)`. A figure may be another message."""
    message = _Sentence(template.format_map(figures))
    message.template, message.figures = template, figures
    return message


def in_sense(sense: str, word: str, /) -> Message:
    """Makes a message of a word that English also uses for something else, as `in_sense("to go", "back")`."""
    message = _Word(word)
    message.sense = sense
    return message


def plural(one: str, many: str, n: int, /, **figures: object) -> Message:
    """Makes a message whose form goes by a count, as `plural("{n} deal", "{n} deals", 3)`."""
    figures = {"n": n, **figures}
    message = _Counted((one if n == 1 else many).format_map(figures))
    message.one, message.many, message.number, message.figures = one, many, n, figures
    return message


def joined(items: Iterable[str], separator: str = ", ") -> Message:
    """Makes a message of a list whose items each stand alone: names, amounts or whole messages."""
    listed = tuple(items)
    message = _List(separator.join(listed))
    message.separator, message.items = separator, listed
    return message


def translated(text: str, catalogue: Catalogue) -> str:
    """Returns a message in the catalogue's language. Text that is no message, such as a name, stays as it is."""
    return text.translated(catalogue) if isinstance(text, Message) else text


def _filled(template: str, figures: Mapping[str, object], catalogue: Catalogue) -> str:
    return template.format_map({key: _figure(value, catalogue) for key, value in figures.items()})


def _figure(value: object, catalogue: Catalogue) -> object:
    if isinstance(value, date):
        return catalogue.day(value)
    return value.translated(catalogue) if isinstance(value, Message) else value
