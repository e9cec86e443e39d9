"""Commands about hands and rules, which touch no ledger."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from club.cli.grids import with_grid_options
from club.cli.options import AsJson, Encoding, RulesName, chosen_rules
from club.cli.output import progress_bar, show, show_json, tell, width
from club.cli.parsing import Command, example, expand_home
from club.domain.reports.review import ESTIMATE, NO_SUITS, left_out, tell_left_out
from club.formats.grids.options import GridOptions
from club.formats.house_rules import load_rules, preset_name, rule_names, saved_rules
from club.formats.json.shapes import imported_file_json
from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from club.photo import load_libraries
from club.views import imported_file
from club.views.tables import fitted
from club.views.text import BLANK, Part, Span, bold, columns, soft, tone, wrap
from engine import Refusal, Rules, preset
from engine.cards import Card
from engine.errors import HandError
from engine.notation.hands import parse_cards
from engine.rules.preset_names import ABOUT_PRESETS
from engine.rules.toml_text import rules_toml
from engine.wording.hands import key_name, row_name
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from engine.advice import Advice


app = Typer()


@app.command("score", cls=Command, epilog=example("club score friday.txt --rules fujian"))
@with_grid_options
def score(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE", help="A sheet or a grid, or - for standard input.", readable=False, callback=expand_home
        ),
    ],
    rules: RulesName = None,
    encoding: Encoding = None,
    as_json: AsJson = False,
    *,
    grid: GridOptions,
) -> None:
    """Score a sheet or a grid, without touching the ledger."""
    with progress_bar(msg("Scoring")) as progress:
        options = Options(date.today(), chosen_rules(rules, encoding), encoding, progress, needs_dates=False)
        found = read_file(file, options, grid)
    tell(*found.warnings, *(doubt for night in found.nights for doubt in night.file.doubtful_fouls))
    if as_json:
        show_json(imported_file_json(found))
    else:
        show(imported_file.contents(found, width()))


@app.command("rules", cls=Command, epilog=example("club rules mau-binh > house.toml"))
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


@app.command("advise", cls=Command, epilog=example('club advise "As Ks 9s 4s 2s Ah Kd 9c 9d 5h 3c Qd Jh" --players 3'))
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

    in_force = chosen_rules(rules) or preset("classic")
    found = advice.advise(hand, in_force, players)
    notes = _notes(found, in_force, players)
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
        show_json({"arrangements": arrangements, "estimate": True, "notes": notes, "leaves_out": left_out(in_force)})
        return
    rows: list[list[Part]] = [[msg("expected"), "", ""]]
    for option in found.options:
        reading = option.reading
        water = option.expected_water
        named = key_name(reading.special) if reading.special else joined(map(row_name, reading.rows), " / ")
        rows += [[Span(f"{water:+.1f}", tone(water)), soft(f"±{option.standard_error:.1f}"), bold(str(option.hand))]]
        rows += [["", "", soft(named)]]
    show([*columns(rows, ">><", header=True), BLANK, *(row for note in notes for row in wrap(note, width()))])


def _notes(found: "Advice", rules: Rules, players: int) -> list[str]:
    assumes = msg(
        "It assumes {players} players and {rules} rules, over {deals} seeded deals.",
        players=players,
        rules=rules.label,
        deals=found.tables,
    )
    notes = [joined((ESTIMATE, assumes), " "), *tell_left_out(left_out(rules))]
    if found.special and (special := found.special.reading.special):
        return [_tell_special(key_name(special), found.special.expected_water, found.plain.expected_water), *notes]
    return notes


def _tell_special(name: str, pays: float, plain: float) -> str:
    if plain > pays:
        return msg(
            "There is a special, {name}. It pays {pays:+.0f}, less than playing it plain (about {plain:+.1f}).",
            name=name,
            pays=pays,
            plain=plain,
        )
    return msg(
        "There is a special, {name}. It pays {pays:+.0f}, more than playing it plain (about {plain:+.1f}).",
        name=name,
        pays=pays,
        plain=plain,
    )


@app.command("read", cls=Command, epilog=example("club read hand.jpg --json"))
def read(
    photo: Annotated[
        Path,
        Argument(metavar="PHOTO", help="A picture, or - for standard input.", readable=False, callback=expand_home),
    ],
    cards: Annotated[bool, Option("--cards", help="List whatever cards it shows, in rows or not.")] = False,
    deal: Annotated[
        bool, Option("--deal", help="Read every hand on the table: the nearest, and then clockwise.")
    ] = False,
    rules: RulesName = None,
    as_json: AsJson = False,
) -> None:
    """Read a laid hand from a photograph."""
    if cards and deal:
        raise Refusal(msg("give --cards or --deal, not both"))
    load_libraries("Pillow")
    from club.photo.pictures import DEAL_SIDE, LONG_SIDE, open_picture

    in_force = chosen_rules(rules)
    deck = in_force.deck if in_force else None
    picture = open_picture(photo, DEAL_SIDE if deal else LONG_SIDE)
    load_libraries()  # after any refusal, since the rest are slow to load
    from club.photo.deals import read_deal
    from club.photo.reading import read_cards, read_hand

    if cards:
        _show_cards(read_cards(picture), as_json)
        return
    if deal:
        table = read_deal(picture, deck)
        trouble, found = table.trouble, [(hand.hand, hand.doubtful) for hand in table.hands]
        if len(found) == 1:
            trouble = msg("saw only one hand; get every hand into the picture, or leave out --deal")
    else:
        reading = read_hand(picture, deck)
        trouble, found = reading.trouble, [(reading.hand, reading.doubtful)]
    if trouble:
        raise Refusal(msg("{name}: {problem}", name=photo, problem=trouble))
    if as_json:
        hands = [{"hand": hand, "doubtful": list(map(str, doubtful))} for hand, doubtful in found]
        show_json({"hands": hands} if deal else hands[0])
        return
    for hand, doubtful in found:
        print(hand, flush=True)
        if doubtful:
            tell(msg("doubtful: {cards}", cards=" ".join(map(str, doubtful))))


def _show_cards(cards: Mapping[Card, float], as_json: bool) -> None:
    if as_json:
        show_json({"cards": [{"card": str(card), "confidence": round(sure, 2)} for card, sure in cards.items()]})
    elif cards:
        print("\n".join(f"{card} {sure:.2f}" for card, sure in cards.items()))
    else:
        tell(msg("saw no cards"))
