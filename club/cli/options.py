"""The arguments and options that several commands have in common."""

from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from club.cli.parsing import bad_usage, expand_home
from club.domain.dates import parse_day
from club.formats.house_rules import load_rules, rule_names
from engine import Rules
from engine.wording.messages import msg


def deal_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise bad_usage(msg("give the deal's number, counting from 1"))
    return int(text)


def chosen_rules(name: str | None, encoding: str | None = None) -> Rules | None:
    """Returns the rules that `--rules` names, or None if it was not given."""
    return None if name is None else load_rules(name, encoding=encoding)


def chosen_day(text: str | None) -> date | None:
    """Returns the day that an option names, or None if it was not given."""
    return None if text is None else parse_day(text)


def check_picture(picture: Path | None, given: dict[str, object]) -> None:
    """Refuses an `-o` that names no PNG, or that comes with one of these options."""
    if picture and picture.suffix.lower() != ".png":
        raise bad_usage(msg("-o draws a picture, so give a name that ends in .png"))
    if picture and (option := next((name for name, value in given.items() if value), None)):
        raise bad_usage(msg("a picture cannot be drawn with {option}; leave out one of them", option=option))


SessionRef = Annotated[str, Argument(metavar="SESSION", help="A session's number, or last.")]
DealNumber = Annotated[int, Argument(metavar="DEAL", parser=deal_number, help="The deal's number, from 1.")]
Player = Annotated[str, Argument(metavar="PLAYER")]

AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
AsCsv = Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")]
Reason = Annotated[str, Option("--reason", metavar="TEXT", help="Why; it stays in the history.")]
DryRun = Annotated[bool, Option("--dry-run", help="Print the effect without booking it.")]
FirstDay = Annotated[str, Option("--from", metavar="DATE", help="The first day that counts.")]
LastDay = Annotated[str, Option("--to", metavar="DATE", help="The last day that counts.")]
Competition = Annotated[
    str | None, Option("--competition", metavar="NAME", help="Only its sessions; none is the season, and all is all.")
]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
PictureFile = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Draw it as a PNG picture.", callback=expand_home)
]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="For an old file: cp874, gb18030, big5, cp1252.")
]
RulesName = Annotated[
    str | None,
    Option("--rules", metavar="NAME_OR_FILE", help="A preset, saved rules or a TOML file.", autocompletion=rule_names),
]

WithPhones = Annotated[bool, Option("--phones", help="Turn phones on as the table opens, as F10 does.")]
Host = Annotated[str | None, Option("--host", metavar="ADDRESS", help="This computer's address, for phones.")]
Port = Annotated[int | None, Option("--port", metavar="NUMBER", min=0, max=65535, help="The port for phones.")]
