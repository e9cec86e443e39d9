"""What every page has: a title bar, a body, a notice, and actions by key, by click or by `:word`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from club.domain.players.names import printable
from club.table.entry_line import Typed, edit
from club.tui.jobs import Job
from club.views.text import BLANK, Line, Part, Span, apart, cells, field, fit, line, restyled, wrap
from engine import Refusal, Rules
from engine.keyboard import tidy
from engine.rules import nearest

if TYPE_CHECKING:
    from club.tui.app import ClubApp

_KEY_NAMES = {"escape": "Esc", "enter": "Enter", "tab": "Tab", "backspace": "⌫", "ctrl+q": "^Q", " ": "Space"}


class Action(NamedTuple):
    key: str  # may be empty
    word: str
    run: Callable[[], object]
    about: str = ""
    in_footer: bool = True

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key.upper() if len(self.key) > 1 else self.key)


class Page:
    title = ""
    rules: Rules | None = None  # for the help
    mark: str | None = None  # of the ledger as it is shown, where forms write on the strength of that
    other_keys: Sequence[tuple[str, str]] = ()

    def __init__(self, app: "ClubApp") -> None:
        self.app, self.ledger = app, app.ledger
        self.notice = Span("")
        self.job: Job | None = None
        self.command: Typed | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def actions(self) -> list[Action]:
        return []

    def aside(self) -> Part:
        """For the right of the title bar."""
        return ""

    def resume(self) -> None:
        """The page above it has closed, and may have changed the ledger."""

    def poll(self) -> None:
        """A second has passed."""

    def other_key(self, key: str) -> None:
        """A key that is no action."""

    def use_rules(self, rules: Rules) -> None:
        """House rules were just saved from this page."""

    def say(self, text: str, style: str = "gain") -> None:
        self.notice = Span(text, style)

    def refuse(self, why: str) -> None:
        self.say(f"✗ {why}", "error")

    def all_actions(self) -> list[Action]:
        from club.tui.help import HelpPage

        above = len(self.app.pages) > 1
        return [
            Action("f1", "help", lambda: self.app.open(HelpPage(self.app, self)), "this page", not above),
            *self.actions(),
            *([Action("escape", "back", self.app.close, "close this page")] if above else []),
            Action("", "theme", self.app.switch_look, "light or dark", False),
            Action("ctrl+q", "quit", self.app.exit, "an open session and its typed hands are kept", not above),
        ]

    def press(self, key: str) -> None:
        self.notice = Span("")
        if self.command is not None:
            command, self.command = self.command, edit(self.command, key)
            if key == "enter":
                self.obey(command.text)
        elif tidy(key) == ":":
            self.command = Typed()
        elif not self.act(tidy(key) if len(key) == 1 else key):
            self.other_key(key)

    def act(self, key: str) -> bool:
        if key == "ctrl+c":
            self.say("Ctrl+Q or :quit leaves; nothing typed is lost.", "soft")
        if action := next((action for action in self.all_actions() if action.key == key), None):
            action.run()
        return action is not None

    def obey(self, command: str) -> None:
        """Whatever follows the word is typed into the page that it opens: `:audit 7`, `:note Ben laid late`."""
        word, _, rest = command.strip().partition(" ")
        actions, word = {action.word: action for action in self.all_actions()}, tidy(word)
        if not (action := actions.get({"q": "quit"}.get(word, word))):
            raise Refusal(f"there is no :{printable(word)[:20]} here; {nearest(word, actions)}")
        action.run()
        if rest.strip() and self.app.pages[-1] is not self:
            self.app.type_next([*rest.strip(), "enter"])

    def screen(self, width: int, height: int) -> list[Line]:
        top = apart(line(Span(" ♠ ", "accent"), Span(self.title, "bold")), line(" ", self.aside(), " "), width)
        bottom = [*self.notices(width)[: height // 3], *self.footer(width)]
        room = height - 1 - len(bottom)
        return [_on_bar(top), *[*self.draw(width, room), *[BLANK] * room][:room], *bottom]

    def notices(self, width: int) -> list[Line]:
        lines = [
            line(" ", row) for row in wrap(self.notice.text, width - 2, self.notice.style, "  ") if self.notice.text
        ]
        if self.job:
            doing, done = self.job.doing, round(self.job.done * 30)
            lines.append(line(f" {doing} ", Span("█" * done, "accent"), Span("░" * (30 - done), "edge")))
        return lines

    def footer(self, width: int) -> list[Line]:
        if self.command is not None:
            return [line(Span(" :", "key"), field(*self.command, width - 2, "bar"))]
        rows = [BLANK]
        for action in (action for action in self.all_actions() if action.in_footer):
            hint = restyled(line(Span(f" {action.key_name}", "key"), f" {action.word}"), key=action.key)
            if cells(rows[-1]) + cells(hint) > width:
                rows.append(BLANK)
            rows[-1] = line(rows[-1], hint, " " * (width > 100 or len(self.app.pages) > 1))
        return [_on_bar(fit(row[:-1], width)) for row in rows]


def _on_bar(text: Line) -> Line:
    return restyled(text, "bar")


class Item(NamedTuple):
    line: Line
    choose: Callable[[], object] | None = None


class ScrollPage(Page):
    """A body of any length. Where some lines can be chosen, the arrows move among those."""

    def __init__(self, app: "ClubApp") -> None:
        super().__init__(app)
        self.top = self.chosen = 0
        self._size = (77, 20)
        self._items: dict[int, Sequence[Item]] = {}
        self._follow = True

    def items(self, width: int) -> Sequence[Item]:
        raise NotImplementedError

    def changed(self) -> None:
        self._items, self._follow = {}, True

    def _current(self) -> tuple[Sequence[Item], list[int]]:
        width = self._size[0]
        if width not in self._items:
            self._items = {width: self.items(width)}
        items = self._items[width]
        choices = [at for at, item in enumerate(items) if item.choose]
        self.chosen = max(min(self.chosen, len(choices) - 1), 0)
        return items, choices

    def scroll_to(self, heading: str) -> None:
        found = (at for at, item in enumerate(self._current()[0]) if any(span.text == heading for span in item.line))
        self.top = next(found, self.top)

    def draw(self, width: int, height: int) -> list[Line]:
        self._size = (width - 3, height)
        items, choices = self._current()
        here = choices[self.chosen] if choices else None
        if here is not None and self._follow:
            self.top = min(max(self.top, here - height + 1), here) if self.chosen else max(here - height + 1, 0)
        self.top = max(min(self.top, len(items) - height), 0)
        thumb = range(self.top * height // max(len(items), 1), (self.top + height) * height // max(len(items), 1) + 1)
        lines = []
        for y, item in enumerate(items[self.top : self.top + height]):
            row = line(Span("›" if self.top + y == here else " ", "accent bold"), fit(item.line, width - 2))
            if item.choose:
                row = restyled(row, "selected" if self.top + y == here else "", f"line:{self.top + y}")
            lines.append(
                line(
                    row,
                    Span("┃" if y in thumb else "│", "soft" if y in thumb else "edge") if len(items) > height else "",
                )
            )
        return lines

    def other_key(self, key: str) -> None:
        items, choices = self._current()
        page = self._size[1] - 1
        step = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -len(items), "end": len(items)}.get(
            key, 0
        )
        if key.startswith("line:") and int(key[5:]) in choices:
            self.chosen, key = choices.index(int(key[5:])), "enter"
        if key == "enter" and choices and (choose := items[choices[self.chosen]].choose):
            choose()
        elif step and choices and 0 <= self.chosen + (step > 0) - (step < 0) < len(choices):
            self.chosen, self._follow = self.chosen + step, True
        else:
            self.top += step + {"wheel-up": -3, "wheel-down": 3}.get(key, 0)
            self._follow = False


def shown(lines: Sequence[Line]) -> list[Item]:
    return list(map(Item, lines))
