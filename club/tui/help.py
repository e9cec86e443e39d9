"""Help for the page below: its keys, the notation, and the rules in force."""

from typing import TYPE_CHECKING

from club.tui.page import Item, Page, ScrollPage, shown
from club.views.help import notation, rules_in_force
from club.views.text import BLANK, Span, columns, heading, soft

if TYPE_CHECKING:
    from club.tui.app import ClubApp


class HelpPage(ScrollPage):
    title = "Help"

    def __init__(self, app: "ClubApp", page: Page) -> None:
        super().__init__(app)
        self.page = page

    def aside(self) -> Span:
        return soft("↓ for more keys and the rules in force")

    def items(self, width: int) -> list[Item]:
        keys = [(Span(a.key_name, "accent"), f":{a.word}", soft(a.about)) for a in self.page.all_actions()]
        keys += [(Span(key, "accent"), "", soft(about)) for key, about in self.page.other_keys]
        rules = next((page.rules for page in reversed(self.app.pages) if page.rules), None)
        lines = [*notation(width), BLANK, heading("Keys, and what to type where a terminal takes them")]
        return shown([*lines, *columns(keys, "<<<", width=width), *(rules_in_force(rules, width) if rules else [])])
