"""What the user last chose in the app, such as the theme: a word each, in the data folder."""

from contextlib import suppress

from club.disk.folders import home


def saved_choice(name: str) -> str:
    """Returns the word that was saved under that name, or an empty one."""
    with suppress(OSError, ValueError):
        return (home() / name).read_text("utf-8-sig").strip()
    return ""


def save_choice(name: str, word: str) -> None:
    """Saves a choice. If that fails, nothing is said, and the choice lasts until the app closes."""
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / name).write_text(word, "utf-8")
