"""Prints a QR code. Its spaces are part of it, so it cannot be printed as other lines are."""

import os
import shutil
import sys

from rich.console import Console
from rich.text import Text

from club.views.qr import qr_text, qr_within

_COLOURS = {"qr-light": "#000000 on #ffffff", "qr-dark": "#ffffff on #000000"}
_NO_COLOURS = {"qr-light": "reverse", "qr-dark": ""}


def show_qr(payload: str, lines_after: int) -> None:
    """Prints the largest code that stays on the screen once so many more lines follow. A low window must scroll."""
    console = Console(soft_wrap=True)
    width, height = shutil.get_terminal_size()
    lines = qr_within(payload, width, height - lines_after - 1) or qr_within(payload, width, width // 2)
    if lines and sys.stdout.isatty() and console.color_system:
        styles = _NO_COLOURS if os.environ.get("NO_COLOR") else _COLOURS
        for line in lines:
            console.print(Text.assemble(*((span.text, styles[span.style]) for span in line)))
    else:
        print(*(row.rstrip() for row in qr_text(payload)), sep="\n")
