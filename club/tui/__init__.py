"""The app. Pages draw domain values and forward keys; they decide nothing about water or money."""

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from club.ledger.store import Ledger

# The kitty key protocol garbles what an input method commits. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")

_LOCK_WAIT = 3.0  # seconds that the screen may stand still for another writer


def run(ledger: "Ledger", demo: bool = False) -> None:
    from club.tui.app import ClubApp
    from club.tui.navigation import first_page
    from club.tui.terminal import harden_input

    harden_input()
    ledger.wait = _LOCK_WAIT
    app = ClubApp(ledger, first_page)
    if demo:
        app.pages[-1].say("A throwaway ledger of generated nights. Type a deal, or try F3, F7 and F8.", "accent")
    app.run()
    if app.failure:
        raise app.failure
