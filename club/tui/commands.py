"""What a screen can do, listed once for its keys, its footer, its help and its `:commands`.

A letter means one thing throughout the app, and y and n only answer. Rarer commands have no key, and are under `:`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from textual import events, getters
from textual.binding import Binding
from textual.screen import Screen

from club.domain.players.names import printable
from club.language import LANGUAGES, tr
from club.tui.app import ClubApp
from engine import Refusal
from engine.notation.keyboards import tidy
from engine.wording.messages import in_sense, msg

_KEY_NAMES = {
    "escape": "Esc",
    "backspace": "⌫",
    "delete": "Del",
    "slash": "/",
    "colon": ":",
    "exclamation_mark": "!",
    "plus": "+",
    "pagedown": "PgDn",
}


class Command(NamedTuple):
    """One thing that a screen can do. It runs the screen's `action_` method of the same name."""

    word: str  # typed after a colon; with underscores, it names the action
    key: str  # may be empty
    about: str
    label: str = ""  # in the footer, if it is shown there

    @property
    def action(self) -> str:
        return self.word.replace("-", "_")

    @property
    def key_name(self) -> str:
        """The key as users see it, such as `^Q` or `F7`."""
        if self.key.startswith("ctrl+"):
            return f"^{self.key.removeprefix('ctrl+').upper()}"
        return _KEY_NAMES.get(self.key, self.key.title() if len(self.key) > 1 else self.key)


HELP = Command("help", "f1", msg("the notation, the keys and the rules in force"), msg("help"))
BACK = Command("back", "escape", msg("close this page"), in_sense("to go", "back"))
THEME = Command("theme", "", msg("light or dark"))
LANGUAGE = Command("language", "", " · ".join(LANGUAGES.values()))
QUIT = Command("quit", "ctrl+q", msg("an open session and its typed hands are kept"), msg("quit"))
SESSIONS = Command("sessions", "f7", msg("every night, and from there the books and the season"), msg("sessions"))
BOOKS = Command("books", "", msg("balances, who pays whom, and payments"), msg("books"))
COST = Command("cost", "", msg("share one, as :cost Ann 600 beer"), msg("cost"))
SETTLE = Command("settle", "u", msg("settle up line by line, with a code to scan"), msg("settle up"))
TONIGHT = Command("tonight", "t", msg("all of tonight's tables as one, or this one alone"), msg("one/all"))
COPY = Command("copy", "c", msg("as text, for the group chat"), msg("copy"))
PAY = Command("pay", "", msg("record a payment, in whole or in part; :pay Ben Ann 40"))
PAY_TO = Command("pay-to", "i", msg("where a player is paid"))
UNDO = Command("undo", "z", msg("take back what was last recorded as paid"), msg("undo"))
MORE = Command("commands", "colon", msg("list these commands"), msg("more"))
SEASON = Command("season", "", msg("standings, luck and play, and each player's page"), msg("season"))
PLAYERS = Command("players", "", msg("rename, merge, retire"), msg("players"))
ROUND = Command("round", "", msg("draw a competition's next round, and open its tables"))
RULES = Command("rules", "", msg("make and save house rules"), msg("rules"))
LET_IN = Command("let-in", "", msg("a phone that asks for a seat, by the number that it shows"))


def menu(*own: Command) -> tuple[Command, ...]:
    """Returns a screen's own commands, with those that every screen has."""
    return HELP, *own, LET_IN, BACK, THEME, QUIT


class Commanded(Screen[None]):
    """A screen whose keys, footer, help and `:commands` all come from its `MENU`."""

    MENU: ClassVar[tuple[Command, ...]] = menu()
    GIVE_WAY: ClassVar[tuple[str, ...]] = ()  # the commands that leave a crowded footer, in this order
    OTHER_KEYS: ClassVar[tuple[tuple[str, str], ...]] = ()  # for the help: keys that are no command, and what they do
    app = getters.app(ClubApp)

    def __init_subclass__(cls) -> None:
        """Binds the keys of `MENU`, beside any `BINDINGS` that the subclass lists itself."""
        from_menu = [Binding(command.key, command.action) for command in cls.MENU if command.key]
        cls.BINDINGS = [*from_menu, *vars(cls).get("BINDINGS", [])]
        super().__init_subclass__()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # Textual would style each widget again, straight after mounting it

    @property
    def commands(self) -> dict[str, Command]:
        """The commands that can be used just now, by their words."""
        return {command.word: command for command in self.MENU if self.check_action(command.action, ())}

    @property
    def typed_names(self) -> Sequence[str]:
        """The players' names that a line typed on this screen may start with."""
        return ()

    @property
    def is_home(self) -> bool:
        """Whether this is the bottom screen, from which Esc leads nowhere."""
        return self in self.app.screen_stack[:2]

    @property
    def footer(self) -> list[Command]:
        """The commands that the footer shows, as far as they fit."""
        shown = [c for c in self.commands.values() if c.key and c.label and self.is_in_footer(c)]
        for word in self.GIVE_WAY:
            if cell_len("".join(f" {c.key_name} {tr(c.label)}" for c in shown)) > self.app.size.width:
                shown = [command for command in shown if command.word != word]
        return shown

    def is_in_footer(self, command: Command) -> bool:
        """Whether a command belongs in the footer. Only the home screen has room for help and quit."""
        return self.is_home or command not in (HELP, QUIT)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == LET_IN.action:
            return bool(self.app.evening.phones)
        return not (action == BACK.action and self.is_home)

    def find_command(self, word: str) -> Command:
        """Returns the command that a typed word names, or refuses with the nearest one."""
        word = QUIT.word if tidy(word) == "q" else tidy(word)
        if command := self.commands.get(word):
            return command
        shown = printable(word)[:20]
        if near := get_close_matches(word, self.commands, 1, 0.75):
            raise Refusal(msg("there is no :{word} here; did you mean :{near}?", word=shown, near=near[0]))
        raise Refusal(msg("there is no :{word} here; a colon alone lists the commands", word=shown))

    async def obey(self, text: str) -> None:
        """Runs a typed command, such as `audit 7`. What follows the word goes to the screen that it opens."""
        word, _, rest = text.strip().partition(" ")

        async def hand_over() -> None:
            if isinstance(opened := self.app.screen, Commanded) and opened is not self:
                opened.call_later(opened.take_argument, rest.strip())

        self.app.gate.expect_doubled_enter()
        with self.attempt():
            await self.run_action(self.find_command(word).action)
        if rest.strip():
            self.app.gate.hold_for(hand_over)  # in turn, since some screens open only once the ledger has been read

    def take_argument(self, text: str) -> None:
        """Receives what followed the command that opened this screen. It is text, and presses no key."""

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Shows a refusal that is raised inside. Event handlers need this; the app does the same for actions."""
        try:
            yield
        except Refusal as refusal:
            self.app.refuse(refusal)

    def action_help(self) -> None:
        self.app.go.help()

    def action_commands(self) -> None:
        self.app.action_command_palette()

    def action_back(self) -> None:
        self.dismiss()

    def action_theme(self) -> None:
        self.app.switch_theme()

    def action_quit(self) -> None:
        self.app.exit()

    def action_let_in(self) -> None:
        self.app.alarm.clear()  # it asked for this, and would hide the answer
        self.app.go.let_in()

    def action_sessions(self) -> None:
        self.app.go.sessions()

    def action_books(self) -> None:
        self.app.go.books()

    def action_season(self) -> None:
        self.app.go.season()

    def action_players(self) -> None:
        self.app.go.players()
