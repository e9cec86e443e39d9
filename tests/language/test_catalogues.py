"""Each catalogue is whole, fits its messages, and is what ships."""

import io
import re
from string import Formatter

import pytest
from babel.messages.mofile import read_mo
from rich.cells import cell_len

from club.language import CATALOGUES
from tools.make_catalogues import TRANSLATED, catalogue, compiled, forms

# What a user types or presses is the same in every language.
TYPED = re.compile(
    r"(?<![\w-])--[a-z][a-z-]+|(?<![\w}]):[a-z][a-z-]+|\bF[0-9]+\b|Ctrl\+[A-Z]|\bEsc\b|\bEnter\b(?! suits)"
)
LONGEST_THAI = 28  # cells without a space, since a terminal's lines break only there


def english(message):
    return message.id[-1] if message.pluralizable else message.id


def places(template):
    return {(field, form) for _, field, form, _ in Formatter().parse(template) if field is not None}


def faults(message):
    for text in forms(message):
        if not text or message.fuzzy:
            yield "it is not translated"
        elif places(text) != places(english(message)):
            yield "its placeholders differ"
        elif lost := [typed for typed in TYPED.findall(english(message)) if typed not in text]:
            yield f"it lacks {lost}"
        elif max(map(cell_len, re.findall("[\u0e01-\u0e5b]+", text)), default=0) > LONGEST_THAI:
            yield "it needs a space between two of its words"


def texts_in(data):
    """Without the header, which names the Babel that compiled it."""
    return [(message.context, message.id, message.string) for message in read_mo(io.BytesIO(data)) if message.id]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_catalogue_is_whole(language, in_the_source):
    """`make catalogues` adds what is new, and compiles."""
    translated = [message for message in catalogue(language) if message.id]
    assert {(message.context, message.id) for message in translated} == in_the_source
    assert [(message.id, fault) for message in translated for fault in faults(message)] == []
    assert texts_in((CATALOGUES / f"{language}.mo").read_bytes()) == texts_in(compiled(language))


@pytest.mark.parametrize("language", TRANSLATED)
def test_no_message_is_in_another_language_s_script(language):
    foreign = {"th": "[\u3400-\u9fff]", "vi": "[\u0e01-\u0e5b\u3400-\u9fff]"}.get(language, "[\u0e01-\u0e5b]")
    quoting_none = (message for message in catalogue(language) if not re.search("[\u0e01-\u9fff]", str(message.id)))
    assert [message.id for message in quoting_none if message.id and re.search(foreign, "".join(forms(message)))] == []


@pytest.mark.parametrize(
    "text", ["", "{name} F8", "{n} {nam} F8", "{n} {name} F8", "{n:,} {name}", "{n:,} {name} F8 " + "ก" * 29]
)
def test_the_check_finds(text):
    message = catalogue("th").add("{name} has {n:,}; F8 ends", text)
    assert len(list(faults(message))) == 1
