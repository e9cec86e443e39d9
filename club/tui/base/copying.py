"""Copying text for the group chat."""

from club.disk.clipboard import copy_text
from club.tui.base.page import Page
from engine.wording.messages import msg


def copy(page: Page, text: str) -> None:
    """Copies text through both the terminal and the system, since each fails somewhere, and says how it went."""

    def tell(is_copied: bool) -> None:
        if is_copied:
            page.say(msg("✓ Copied. Paste it into the chat."))
        else:
            page.say(msg("Sent to the terminal's clipboard. If nothing pastes, save it as text instead."), "warning")

    page.app.copy_to_clipboard(text)
    page.jobs.wait_for(msg("Exporting"), lambda _: copy_text(text), tell)
