"""The system's clipboard."""

import threading
from contextlib import suppress

_PATIENCE = 2.0  # seconds


def copy_text(text: str) -> bool:
    """Copies text, and returns whether the clipboard then holds it.

    It is read back, since pyperclip ignores a failed xclip.
    """
    import pyperclip

    copied = threading.Event()

    def copy() -> None:
        with suppress(Exception):  # on some systems pyperclip raises the bare class
            pyperclip.copy(text)
            if pyperclip.paste().splitlines() == text.splitlines():  # Windows may change the line ends
                copied.set()

    # In a thread that can be left behind, since xclip waits for ever on a display that does not answer.
    worker = threading.Thread(target=copy, daemon=True)
    worker.start()
    worker.join(_PATIENCE)
    return copied.is_set()
