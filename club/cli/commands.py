"""Every command by name, each with an example for its help."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from typer import Context, Exit, Option, Typer

from club import __version__
from club.cli import books, cards, corrections, play, safety, season, sessions
from club.cli.shared import Settings

app = Typer(
    rich_markup_mode=None, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
)
players = Typer(rich_markup_mode=None)
kitty = Typer(rich_markup_mode=None)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"club {__version__}")
        raise Exit


def _example(command: str) -> str:
    return f"\b\nExample:\n  {command}"  # the mark keeps the help from wrapping it


@app.callback(invoke_without_command=True, epilog=_example("club demo"))
def club(
    context: Context,
    db: Annotated[Path | None, Option(envvar="CLUB_DB", metavar="PATH", help="The ledger file.")] = None,
    by: Annotated[str, Option(envvar="CLUB_SCORER", metavar="NAME", help="Who is scoring, for the history.")] = "",
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """A ledger for Thirteen Water. With no command, it opens the app."""
    context.obj = Settings(db, by)
    if not context.invoked_subcommand:
        play.open_app(context)


_COMMANDS: list[tuple[Callable[..., None], str]] = [
    (play.demo, "club demo"),
    (cards.score, "club score friday.txt --rules fujian"),
    (cards.rules, "club rules mau-binh > house.toml"),
    (cards.advise, 'club advise "As Ks 9s 4s 2s Ah Kd 9c 9d 5h 3c Qd Jh" --players 3'),
    (sessions.import_files, "club import friday.txt saturday.json --settled"),
    (sessions.list_sessions, "club sessions --json"),
    (sessions.export, "club export last --format html -o friday.html"),
    (sessions.end, "club end last"),
    (sessions.reopen, "club reopen 3"),
    (sessions.audit, "club audit last 7 --rules fujian"),
    (sessions.find, "club find last --player Ann --event kill"),
    (corrections.amend, 'club amend last 7 hands.txt --reason "Ben had the flush"'),
    (corrections.void, 'club void last 7 --reason "misdeal"'),
    (corrections.unvoid, 'club unvoid last 7 --reason "it was no misdeal"'),
    (corrections.adjust, 'club adjust last "Ann +5, Ben -5" --reason "misdeal fine"'),
    (corrections.reprice, 'club reprice last 1-12 --stake "10 THB" --reason "begun on the old stake"'),
    (corrections.retitle, 'club retitle 3 --title "Friday at the shop" --date 2026-03-06 --reason "typed late"'),
    (corrections.note, 'club note last 7 "Ben laid late"'),
    (corrections.dispute, 'club dispute last 7 "Ben says he had the flush"'),
    (corrections.resolve, 'club resolve last 7 "the photo shows a club"'),
    (books.balances, "club balances --csv > balances.csv"),
    (books.settle, "club settle --session last --via Ann"),
    (books.pay, "club pay Ben Ann 62.50 THB"),
    (books.payments, "club payments"),
    (books.strike, 'club strike 4 --reason "typed twice"'),
    (books.statement, "club statement Ben"),
    (books.opening, 'club opening Ben Ann 500 THB --reason "from the notebook"'),
    (books.write_off, 'club write-off Ben Ann 40 THB --reason "rounded down"'),
    (season.standings, "club standings --from 2026-01-01 --to 2026-06-30"),
    (safety.verify, "club verify --seal 3f9a-12bc-77de"),
    (safety.backup, "club backup club-copy.db"),
    (safety.restore, "club restore club-copy.db"),
    (season.rename, "club players rename Ann Anna"),
    (season.merge, "club players merge Anne Ann"),
    (season.retire, "club players retire Dao"),
    (books.holder, "club kitty holder Ann"),
    (books.spend, 'club kitty spend 120 THB --reason "two new packs"'),
]
_GROUPS = {"players": players, "kitty": kitty}
for function, example in _COMMANDS:  # the example also gives the command its name
    first, *rest = example.split()[1:]
    group, name = (_GROUPS[first], rest[0]) if first in _GROUPS else (app, first)
    # An amount such as -5 should be refused as an amount, not as an unknown option.
    settings = {"ignore_unknown_options": "amount" in function.__annotations__}
    group.command(name, epilog=_example(example), context_settings=settings)(function)
players.callback(invoke_without_command=True, epilog=_example("club players"))(season.list_players)
kitty.callback(invoke_without_command=True, epilog=_example("club kitty"))(books.kitty)
for name, group in _GROUPS.items():
    app.add_typer(group, name=name)
