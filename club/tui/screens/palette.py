"""The palette that `:` and Ctrl+P open, to list, complete and run the commands of the screen below."""

from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.command import Command as Listed
from textual.command import CommandInput, CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider

from club.language import tr
from club.tui.commands import Command, Commanded
from club.tui.widgets.report import rich_text
from club.views.text import Span, bold, fit, line, soft
from engine import Refusal
from engine.notation.keyboards import tidy
from engine.wording.messages import msg


class _Commands(Provider):
    @property
    def _below(self) -> Commanded:
        assert isinstance(self.screen, Commanded)
        return self.screen

    def _listed(self, command: Command) -> Text:
        key = Span(command.key_name, "accent")
        return rich_text(line(fit(bold(command.word), 12), fit(key, 6), soft(command.about)), self.app.theme)

    async def discover(self) -> Hits:
        for command in self._below.commands.values():
            yield DiscoveryHit(self._listed(command), partial(self._below.obey, command.word), command.word)

    async def search(self, query: str) -> Hits:
        """Yields the commands that start with the typed word. With none, it yields what may have been meant."""
        word, _, rest = query.removeprefix(":").partition(" ")
        found = [command for name, command in self._below.commands.items() if name.startswith(tidy(word))]
        for command in found:
            typed = f"{command.word} {rest}".strip()
            score = 1.0 if command.word == tidy(word) else 0.5
            yield Hit(score, self._listed(command), partial(self._below.obey, typed), typed)
        if not found:
            try:
                self._below.find_command(word)
            except Refusal as refusal:
                yield Hit(
                    1.0, rich_text(soft(refusal.message), self.app.theme), partial(self._below.obey, query), query
                )


class PaletteScreen(CommandPalette):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("tab", "complete")]

    def __init__(self) -> None:
        super().__init__([_Commands], placeholder=tr(msg("a command, as audit 7; Tab completes it")))

    def action_complete(self) -> None:
        if isinstance(option := self.query_one(CommandList).highlighted_option, Listed):
            field = self.query_one(CommandInput)
            field.value = f"{option.hit.text} "
            field.action_end()
