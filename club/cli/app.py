"""Every command by name, each with an example for its help. A command's module loads when it is asked for."""

from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from typer import Context, Exit, Option, Typer
from typer.main import get_command

from club import __version__
from club.cli.output import Settings, WithPhones, bad_usage
from club.cli.parsing import Command, Group
from club.disk.choices import saved_choice
from club.language import ENGLISH, LANGUAGES, use
from club.language.choosing import known, of_system
from engine.wording.messages import joined, msg

# Where each is defined, and its example, which also gives it its name.
EXAMPLES = {
    "play.demo": "club demo",
    "phones.serve": "club serve last --port 8080",
    "cards.score": "club score friday.txt --rules fujian",
    "cards.rules": "club rules mau-binh > house.toml",
    "cards.advise": 'club advise "As Ks 9s 4s 2s Ah Kd 9c 9d 5h 3c Qd Jh" --players 3',
    "photos.read": "club read hand.jpg --json",
    "importing.import_files": "club import friday.txt saturday.json --settled",
    "sessions.list_sessions": "club sessions --json",
    "exporting.export": "club export last --format html -o friday.html",
    "sessions.end": "club end last",
    "sessions.reopen": "club reopen 3",
    "sessions.audit": "club audit last 7 --rules fujian",
    "sessions.find": "club find last --player Ann --event kill",
    "corrections.amend": 'club amend last 7 hands.txt --reason "Ben had the flush"',
    "corrections.void": 'club void last 7 --reason "misdeal"',
    "corrections.unvoid": 'club unvoid last 7 --reason "it was no misdeal"',
    "corrections.adjust": 'club adjust last "Ann +5, Ben -5" --reason "misdeal fine"',
    "corrections.reprice": 'club reprice last 1-12 --stake "10 THB" --reason "begun on the old stake"',
    "corrections.retitle": 'club retitle 3 --title "Friday at the shop" --date 2026-03-06 --reason "typed late"',
    "corrections.note": 'club note last 7 "Ben laid late"',
    "corrections.dispute": 'club dispute last 7 "Ben says he had the flush"',
    "corrections.resolve": 'club resolve last 7 "the photo shows a club"',
    "books.balances": "club balances --csv > balances.csv",
    "settling.settle": "club settle --session last --via Ann",
    "books.pay": "club pay Ben Ann 62.50 THB",
    "costs.cost": 'club cost Ann 600 THB --reason "beer" --for "Ann, Ben 2, Cho"',
    "books.payments": "club payments",
    "books.strike": 'club strike 4 --reason "typed twice"',
    "books.statement": "club statement Ben",
    "books.opening": 'club opening Ben Ann 500 THB --reason "from the notebook"',
    "books.write_off": 'club write-off Ben Ann 40 THB --reason "rounded down"',
    "players.standings": "club standings --from 2026-01-01 --to 2026-06-30",
    "safety.verify": "club verify --seal 3f9a-12bc-77de",
    "safety.backup": "club backup club-copy.db",
    "safety.restore": "club restore club-copy.db",
    "players.list_players": "club players",
    "players.rename": "club players rename Ann Anna",
    "players.merge": "club players merge Anne Ann",
    "players.unmerge": "club players unmerge Anne",
    "players.retire": "club players retire Dao",
    "settling.pay_to": "club players pay-to Ann promptpay 081-234-5678",
    "players.purse": "club players purse Ann Ben",
    "kitty.dues": 'club dues 100 THB --for "Ann, Ben, Cho" --reason "March"',
    "kitty.prize": 'club prize Ann 500 THB --reason "won the season"',
    "kitty.kitty": "club kitty",
    "kitty.holder": "club kitty holder Ann",
    "kitty.spend": 'club kitty spend 120 THB --reason "two new packs"',
}

# The headings of `club --help`.
HEADINGS = {
    "Playing": ("demo", "serve", "score", "rules", "advise", "read"),
    "Sessions": ("sessions", "import", "export", "end", "reopen", "audit", "find"),
    "Corrections": ("amend", "void", "unvoid", "adjust", "reprice", "retitle", "note", "dispute", "resolve"),
    "Money": ("balances", "settle", "pay", "cost", "payments", "strike", "statement", "opening", "write-off"),
    "Kitty": ("kitty", "dues", "prize"),
    "Players": ("standings", "players"),
    "Safety": ("verify", "backup", "restore"),
}


def _epilog(example: str) -> str:
    return f"\b\nExample:\n  {example}"  # the mark keeps the help from wrapping it


def _build(name: str) -> Any:
    """One command, or a group whose first example is the group's own."""
    typer = Typer(name=name, cls=Group, add_completion=False, rich_markup_mode=None)
    found = [(place, example) for place, example in EXAMPLES.items() if example.split()[1] == name]
    for at, (place, example) in enumerate(found):
        module, _, function = place.partition(".")
        run = getattr(import_module(f"club.cli.commands.{module}"), function)
        if len(found) > 1 and at == 0:
            typer.callback(invoke_without_command=True, epilog=_epilog(example))(run)
        else:
            # An amount such as -5 should be refused as an amount, not as an unknown option.
            settings = {"ignore_unknown_options": "amount" in run.__annotations__}
            word = example.split()[1 if at == 0 else 2]
            typer.command(word, cls=Command, epilog=_epilog(example), context_settings=settings)(run)
    return get_command(typer)


class _Commands(Group):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(dict.fromkeys(example.split()[1] for example in EXAMPLES.values()))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        names = self.list_commands(ctx)
        for name in [cmd_name] if cmd_name in names else names:  # a slip is compared with them all
            self.commands[name] = _build(name)
        return self.commands.get(cmd_name)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        widest = max(map(len, self.list_commands(ctx)))  # so that every heading's summaries line up
        for heading, names in HEADINGS.items():
            rows = [(name.ljust(widest), self.get_command(ctx, name).get_short_help_str(limit=200)) for name in names]
            with formatter.section(heading):
                formatter.write_dl(rows)


app = Typer(
    cls=_Commands,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"club {__version__}")
        raise Exit


@app.callback(invoke_without_command=True, epilog=_epilog("club demo"))
def club(
    context: Context,
    db: Annotated[Path | None, Option(envvar="CLUB_DB", metavar="PATH", help="The ledger file.")] = None,
    by: Annotated[str, Option(envvar="CLUB_SCORER", metavar="NAME", help="Who is scoring, for the history.")] = "",
    lang: Annotated[
        str | None, Option(envvar="CLUB_LANG", metavar="CODE", help=f"The language: {', '.join(LANGUAGES)}.")
    ] = None,
    phones: WithPhones = False,
    host: Annotated[
        str | None, Option(envvar="CLUB_HOST", metavar="ADDRESS", help="This computer's address, for phones.")
    ] = None,
    port: Annotated[
        int | None, Option(envvar="CLUB_PORT", metavar="NUMBER", min=0, max=65535, help="The port for phones.")
    ] = None,
    version: Annotated[bool, Option("--version", callback=_version, is_eager=True, help="Print the version.")] = False,
) -> None:
    """A ledger for Thirteen Water. With no command, it opens the app."""
    if lang and not known(lang):
        raise bad_usage(msg("--lang and CLUB_LANG take one of {codes}", codes=joined(LANGUAGES)))
    use(known(lang or saved_choice("language")) or of_system() or ENGLISH)
    context.obj = Settings(db, by, phones, host, port)
    if not context.invoked_subcommand:
        from club.cli.commands.play import open_app

        open_app(context)
