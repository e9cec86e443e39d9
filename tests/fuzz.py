"""Fuzzes one reader with atheris, outside CI: `python -m tests.fuzz hand|sheet|rules|json [libFuzzer flags]`."""

import json
import sys
import tempfile
from contextlib import suppress
from datetime import date
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["club", "engine"]):
    from club.domain.sealing import canonical
    from club.domain.sessions.chain import decode
    from club.domain.sessions.session import BookedDeal
    from club.formats import files
    from club.formats.json.export_file import read_json
    from club.formats.sheets.reader import Options, read_nights, read_sheet
    from club.formats.sheets.writer import write_sheet
    from club.views.audit import audit
    from engine import Refusal, parse_rules, preset
    from engine.notation.hands import parse_cards, parse_hand, rows_so_far
    from engine.rules.toml_text import rules_toml
    from tests.dealing import CASES, DATA, ROOT, SAMPLES

EXPORT = (DATA / "v1" / "session.json").read_text("utf-8")


def hand(text):
    for read in (rows_so_far, parse_cards):
        with suppress(Refusal):
            read(text)
    play = parse_hand(text)
    assert parse_hand(str(play)) == play


def sheet(text):
    session = read_nights(text, "f", Path(), Options(date(2026, 1, 1)))[0].session
    try:
        again = read_sheet(write_sheet(session), "f", Path(), Options(date.min)).session
    except Refusal as error:
        assert not session.deals, error
    else:
        assert (again.tally, again.head.title, again.head.day) == (session.tally, session.head.title, session.head.day)


def rules(text):
    found = parse_rules(text)
    assert parse_rules(rules_toml(found, whole=True)) == found


def export(text):
    """Hashes stop most changes to a whole file, so its entries are also read, and shown, one by one."""
    with suppress(Refusal):
        read_json(text, "f", lambda *_: None)
    entry = decode(text, lambda _: preset("classic"))
    if hasattr(entry.change, "deal"):
        audit(BookedDeal(1, (entry,)), 80)


TARGETS = {
    "hand": (hand, [text for case in CASES for text in case["hands"]]),
    "sheet": (sheet, [part for path in SAMPLES for part in path.read_text("utf-8").split("\n\n")]),
    "rules": (rules, [path.read_text("utf-8") for path in (ROOT / "engine/rules/presets").iterdir()]),
    "json": (export, [EXPORT, *(canonical(item["entry"]) for item in json.loads(EXPORT)["history"])]),
}

if __name__ == "__main__":
    target, seeds = TARGETS[sys.argv[1]]

    def one_input(data):
        with suppress(Refusal):
            target(files.decode(data, "f"))

    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_text(seed, "utf-8")
        atheris.Setup([sys.argv[0], corpus, *sys.argv[2:]], one_input)
        atheris.Fuzz()
