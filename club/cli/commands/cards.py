"""Commands that touch no ledger."""

from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from club.cli import grids
from club.cli.output import AsJson, Encoding, RulesName, chosen_rules, progress, show, show_json, tell, width
from club.domain.reports.review import ESTIMATE, NO_SUITS, left_out, tell_left_out
from club.formats.house_rules import load_rules, preset_name, rule_names, saved_rules
from club.formats.json.shapes import imported_file_json
from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from club.views import imported_file
from club.views.tables import fitted
from club.views.text import BLANK, Part, Span, bold, columns, soft, tone, wrap
from engine import Refusal, Rules, preset
from engine.errors import HandError
from engine.notation.hands import parse_cards
from engine.rules.preset_names import ABOUT_PRESETS
from engine.rules.toml_text import rules_toml
from engine.wording.hands import key_name, row_name
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from engine.advice import Advice


def score(
    context: Context,
    file: Annotated[Path, Argument(metavar="FILE", help="A sheet or a grid, or - for standard input.", readable=False)],
    rules: RulesName = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    stake: grids.Stake = "",
    title: grids.Title = "",
    day: grids.Day = "",
    money: grids.Money = None,
    cents: grids.Cents = False,
    year: grids.Year = None,
    dates: grids.Dates = None,
    players: grids.Players = None,
    decimal: grids.Decimal = None,
    sheet: grids.Sheet = None,
    column: grids.Column = None,
    running: grids.Running = False,
    each: grids.Each = False,
    rest_to: grids.RestTo = "",
) -> None:
    """Score a sheet or a grid, without touching the ledger."""
    given = grids.grid_options(context)
    with progress(msg("Scoring")) as report:
        options = Options(date.today(), chosen_rules(rules, encoding), encoding, report, needs_dates=False)
        found = read_file(file, options, given)
    tell(*found.warnings, *(doubt for night in found.nights for doubt in night.file.doubtful_fouls))
    if as_json:
        show_json(imported_file_json(found))
    else:
        show(imported_file.records(found, width()))


def rules(
    name: Annotated[str | None, Argument(metavar="NAME_OR_FILE", autocompletion=rule_names)] = None,
    encoding: Encoding = None,
) -> None:
    """List the presets and saved house rules, or print one in full."""
    if name is not None:
        print(rules_toml(load_rules(name, encoding=encoding), whole=True), end="")
        return
    saved = {name: msg("house rules, in {path}", path=path) for name, path in saved_rules().items()}
    presets = {preset_name(name): about for name, about in ABOUT_PRESETS.items()}
    show(fitted([(bold(name), about) for name, about in (presets | saved).items()], "<<", width()))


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
        raise Refusal(
            msg("the cards, column {column}: {problem}", column=error.column, problem=error.message)
        ) from None
    from engine import advice

    table = chosen_rules(rules) or preset("classic")
    found = advice.advise(hand, table, players)
    notes = _notes(found, table, players)
    if not hand.has_all_suits:
        notes.append(NO_SUITS)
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
        show_json({"arrangements": arrangements, "estimate": True, "notes": notes, "leaves_out": left_out(table)})
        return
    rows: list[list[Part]] = [[msg("expected"), "", ""]]
    for option in found.options:
        reading, water = option.reading, option.expected_water
        named = key_name(reading.special) if reading.special else joined(map(row_name, reading.rows), " / ")
        rows += [[Span(f"{water:+.1f}", tone(water)), soft(f"±{option.standard_error:.1f}"), bold(str(option.hand))]]
        rows += [["", "", soft(named)]]
    show([*columns(rows, ">><", header=True), BLANK, *(row for note in notes for row in wrap(note, width()))])


def _notes(found: "Advice", rules: Rules, players: int) -> list[str]:
    notes: list[str] = []
    if found.special and found.special.reading.special:
        name = key_name(found.special.reading.special)
        pays, plain = found.special.expected_water, found.plain.expected_water
        if plain > pays:
            notes.append(
                msg(
                    "There is a special, {name}. It pays {pays:+.0f}, less than playing it plain (about {plain:+.1f}).",
                    name=name,
                    pays=pays,
                    plain=plain,
                )
            )
        else:
            notes.append(
                msg(
                    "There is a special, {name}. It pays {pays:+.0f}, more than playing it plain (about {plain:+.1f}).",
                    name=name,
                    pays=pays,
                    plain=plain,
                )
            )
    assumes = msg(
        "It assumes {players} players and {rules} rules, over {deals} seeded deals.",
        players=players,
        rules=rules.label,
        deals=found.tables,
    )
    return [*notes, joined((ESTIMATE, assumes), " "), *tell_left_out(left_out(rules))]
