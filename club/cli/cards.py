"""Commands that touch no ledger."""

from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from club.cli.shared import AsJson, Encoding, RulesName, chosen_rules, progress, show, show_json, tell, width
from club.domain.reports.review import ESTIMATE, NO_SUITS
from club.formats.house_rules import load_rules, rule_names, saved_rules
from club.formats.json_shapes import score_json
from club.formats.reading import read_session
from club.formats.sheet_reader import Options
from club.views import reports
from club.views.text import BLANK, Part, Span, bold, columns, soft, tone, wrap
from engine import Refusal, preset
from engine.errors import HandError
from engine.notation import parse_cards
from engine.rules import ABOUT_PRESETS
from engine.rules_toml import rules_toml
from engine.words import key_name, row_name


def score(
    file: Annotated[Path, Argument(metavar="FILE", help="A sheet, or - for standard input.", readable=False)],
    rules: RulesName = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score a sheet, without touching the ledger."""
    with progress("Scoring") as report:
        sheet = read_session(file, Options(date.today(), chosen_rules(rules, encoding), encoding, report))
    tell(*sheet.warnings)
    if as_json:
        show_json(score_json(sheet.session))
    else:
        show(reports.scores(sheet.session))


def rules(
    name: Annotated[str | None, Argument(metavar="NAME_OR_FILE", autocompletion=rule_names)] = None,
    encoding: Encoding = None,
) -> None:
    """List the presets and saved house rules, or print one in full."""
    if name is not None:
        print(rules_toml(load_rules(name, encoding=encoding), whole=True), end="")
        return
    saved = {name: f"house rules, in {path}" for name, path in saved_rules().items()}
    show(columns([(bold(name), about) for name, about in (ABOUT_PRESETS | saved).items()], "<<"))


def advise(
    cards: Annotated[list[str], Argument(metavar="CARDS", help="Thirteen cards, in any order.")],
    rules: RulesName = None,
    players: Annotated[int, Option(min=0, max=99, metavar="N", help="How many are dealt in.")] = 4,
    as_json: AsJson = False,
) -> None:
    """Estimate the best ways to lay thirteen cards."""
    try:
        hand = parse_cards(" ".join(cards))
    except HandError as error:
        raise Refusal(f"the cards, column {error.column}: {error}") from None
    from engine import advice

    table = chosen_rules(rules) or preset("classic")
    found = advice.advise(hand, table, players)
    notes = []
    if found.special and found.special.reading.special:
        special, plain = found.special.expected_water, found.plain.expected_water
        verdict = "less than playing it plain" if plain > special else "more than playing it plain"
        name = key_name(found.special.reading.special)
        notes.append(f"There is a special, {name}. It pays {special:+.0f}, {verdict} (about {plain:+.1f}).")
    notes.append(f"{ESTIMATE} It assumes {players} players and {table.label} rules, over {found.tables} seeded deals.")
    notes += [] if hand.has_all_suits else [NO_SUITS]
    if as_json:
        arrangements = [
            {
                "hand": str(option.hand),
                "expected_water": round(option.expected_water, 2),
                "standard_error": round(option.standard_error, 2),
                "special": option.reading.special,
            }
            for option in found.options
        ]
        show_json({"arrangements": arrangements, "estimate": True, "notes": notes})
        return
    rows: list[list[Part]] = [["expected", "", ""]]
    for option in found.options:
        reading, water = option.reading, option.expected_water
        named = key_name(reading.special) if reading.special else " / ".join(map(row_name, reading.rows))
        rows += [[Span(f"{water:+.1f}", tone(water)), soft(f"±{option.standard_error:.1f}"), bold(str(option.hand))]]
        rows += [["", "", soft(named)]]
    show([*columns(rows, ">><", header=True), BLANK, *(row for note in notes for row in wrap(note, width()))])
