"""The command that reads a photograph."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from club.cli.output import AsJson, RulesName, chosen_rules, show_json, tell
from club.photo import load_libraries
from engine import Refusal
from engine.wording.messages import msg


def read(
    photo: Annotated[Path, Argument(metavar="PHOTO", help="A picture, or - for standard input.", readable=False)],
    cards: Annotated[bool, Option("--cards", help="List whatever cards it shows, in rows or not.")] = False,
    rules: RulesName = None,
    as_json: AsJson = False,
) -> None:
    """Read a laid hand from a photograph."""
    load_libraries("Pillow")
    from club.photo.pictures import open_picture

    table, picture = chosen_rules(rules), open_picture(photo)
    load_libraries()  # after any refusal, since the rest are slow to load
    from club.photo.reading import read_cards, read_hand

    if cards:
        listed = [{"card": str(seen.card), "confidence": round(seen.confidence, 2)} for seen in read_cards(picture)]
        if as_json:
            show_json({"cards": listed})
        elif listed:
            print("\n".join("{card} {confidence:.2f}".format_map(seen) for seen in listed))
        else:
            tell(msg("saw no cards"))
        return
    reading = read_hand(picture, table.deck if table else None)
    if reading.trouble:
        raise Refusal(msg("{name}: {problem}", name=photo, problem=reading.trouble))
    doubtful = [str(card) for card in reading.doubtful]
    if as_json:
        show_json({"hand": reading.hand, "doubtful": doubtful})
        return
    print(reading.hand)
    if doubtful:
        tell(msg("doubtful: {cards}", cards=" ".join(doubtful)))
