"""The baseline: an app that imports Textual and SQLModel, and shows one input."""

import sqlmodel  # noqa: F401
from textual.app import App
from textual.widgets import Input


class Bare(App):
    def compose(self):
        field = Input(placeholder=" ready")
        field.cursor_blink = False
        yield field

    def on_input_submitted(self, event):
        event.input.clear()


if __name__ == "__main__":
    Bare().run()
