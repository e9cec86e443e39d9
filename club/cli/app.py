"""The root of the `club` command: the options that come before a command's name, and opening the app."""

from pathlib import Path
from typing import Annotated, Any

from typer import Context, Exit, Option, Typer

from club import __version__
from club.cli.options import WithPhones
from club.cli.parsing import Group, bad_usage, example
from club.cli.settings import Settings
from club.disk.choices import saved_choice
from club.language import ENGLISH, LANGUAGES, use
from club.language.choosing import known, of_system
from engine.wording.messages import joined, msg


class _Root(Group):
    """Imports the commands only when one is asked for, since they would add a twentieth to the app's start."""

    def list_commands(self, ctx: Any) -> list[str]:
        from club.cli.command_list import COMMANDS

        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from club.cli.command_list import COMMANDS

        self.commands = COMMANDS  # Typer looks here for the name that a slip is closest to
        return COMMANDS.get(cmd_name)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        from club.cli.command_list import COMMANDS, HEADINGS

        widest = max(map(len, COMMANDS))  # so that every heading's summaries line up
        for heading, names in HEADINGS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(widest), COMMANDS[name].get_short_help_str(200)) for name in names])


app = Typer(
    cls=_Root,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _version(wanted: bool) -> None:
    if wanted:
        print(f"club {__version__}")
        raise Exit


@app.callback(invoke_without_command=True, epilog=example("club demo"))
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
