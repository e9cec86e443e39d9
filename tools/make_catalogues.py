"""Brings each catalogue's messages up to date with the source, and compiles it. Run it with `make catalogues`."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from club.language import CATALOGUES, ENGLISH, LANGUAGES

ROOT = Path(__file__).parent.parent
TRANSLATED = [language for language in LANGUAGES if language != ENGLISH]
KEYWORDS = {"msg": (1,), "plural": (1, 2), "in_sense": ((1, "c"), 2)}
SOURCES = [("**.py", "python"), ("**.jinja", "jinja2.ext:babel_extract")]


def messages():
    found = Catalog()
    for package in ("engine", "club"):
        for file, line, text, _, sense in extract_from_dir(ROOT / package, SOURCES, keywords=KEYWORDS):
            found.add(text, locations=[(f"{package}/{file}", line)], context=sense)
    return found


def catalogue(language):
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(language):
    write_mo(data := io.BytesIO(), catalogue(language))
    return data.getvalue()


def update(language, source):
    merged = catalogue(language)
    merged.update(source, no_fuzzy_matching=True, update_creation_date=False)
    with (CATALOGUES / f"{language}.po").open("wb") as file:
        write_po(file, merged, width=None, ignore_obsolete=True, include_lineno=False)
    (CATALOGUES / f"{language}.mo").write_bytes(compiled(language))
    print(f"{language}: {sum(not all(forms(message)) for message in merged if message.id)} messages to translate")


def forms(message):
    return list(message.string) if message.pluralizable else [message.string]


if __name__ == "__main__":
    import sys

    extracted = messages()
    for code in sys.argv[1:] or TRANSLATED:
        update(code, extracted)
