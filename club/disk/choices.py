"""What the user last chose in the app, such as the theme: a word each, in the data folder."""

from contextlib import suppress

from club.disk.folders import home


def saved_choice(name: str) -> str:
    with suppress(OSError, ValueError):
        return (home() / name).read_text("utf-8-sig").strip()
    return ""


def save_choice(name: str, word: str) -> None:
    """If it cannot be saved, it lasts until the app closes."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / name).write_text(word, "utf-8")
