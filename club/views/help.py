"""The notation and the rules in force."""

from club.views.text import BLANK, Line, Part, Span, cells, columns, fit, heading, line, soft, wrap
from engine import Rules
from engine.rule_keys import KEYS
from engine.rules_toml import toml_value

_NOTATION = (
    ("AK7 88442 AQJ93f", "front, middle, back; f ends a row of one suit"),
    ("AsKd7h 8s8d4c4h2s …", "full cards, for disputes; / may part the rows"),
    ("T  10  0", "a ten"),
    ("*  x", "a joker"),
    ("… !     … plain", "declares a special; plays one as an ordinary hand"),
    ("foul", "a foul whose cards nobody typed"),
    ("escape", "walked out; the other seats need nothing"),
    ("+12  -4  0", "water only, in every seat; unverified, and marked ?"),
)


def notation(width: int) -> list[Line]:
    return [
        heading("A hand"),
        *columns([(Span(typed, "bold"), means) for typed, means in _NOTATION], "<<", width=width),
    ]


def rules_in_force(rules: Rules, width: int) -> list[Line]:
    lines = [BLANK, heading(f"Rules in force: {rules.label}")]
    for key, value in rules.settings:
        setting: list[Part] = [Span(f"{key} = {toml_value(value)}", "accent" if key in rules.changes else "")]
        one_line = columns([[fit(setting[0], 38), soft(KEYS[key].meaning)]], "<<")
        fits = cells(one_line[0]) <= width and cells(line(*setting)) <= 38
        lines += (
            one_line
            if fits
            else [line(*setting), *(line("    ", row) for row in wrap(KEYS[key].meaning, width - 4, "soft"))]
        )
    return lines
