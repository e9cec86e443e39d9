"""The colours behind the style names that views use."""

import os
from contextlib import suppress
from functools import cache

from rich.style import Style

from club.disk.folders import home

_COMMON = {"bold": "bold", "cursor": "reverse"}
_LINES = {
    "dark": ("#f0c060", "#6cb6ff", "#f58fc6", "#4fd6c4", "#b7a2ff", "#ff9f6b", "#b5d65a", "#c8d0cc"),
    "light": ("#a06a00", "#1769aa", "#b5387a", "#0d8578", "#6b4fc0", "#c2501c", "#5c7d10", "#4d5854"),
}
_PALETTES = {
    "dark": {
        "": "#e4eae5 on #0f1b17",
        "soft": "#8fa39a",
        "edge": "#3d5a4f",
        "faded": "not bold #4a5f57 on #0f1b17",
        "accent": "#f0c060",
        "gain": "#6fdc9a",
        "loss": "#ff8f85",
        "warning": "#ffb86b",
        "error": "#ff8f85",
        "spark": "#5fb3a1",
        "bar": "on #1a2e27",
        "key": "bold #f0c060 on #1a2e27",
        "field": "on #1f362e",
        "selected": "on #2c4d41",
        "card": "bold #1b211f on #f5f1e6",
        "red": "#c1221a",
        "flush": "#14508c",
        "slot": "#4f6b60 on #172923",
        "kill": "bold #1b1400 on #f0c060",
    },
    "light": {
        "": "#1c2622 on #e9efe8",
        "soft": "#56665f",
        "edge": "#9db3a8",
        "faded": "not bold #a9b7b0 on #e9efe8",
        "accent": "#8a5a00",
        "gain": "#0f6b3b",
        "loss": "#b3261e",
        "warning": "#a04a00",
        "error": "#b3261e",
        "spark": "#3d8a78",
        "bar": "on #d2e0d5",
        "key": "bold #744b00 on #d2e0d5",
        "field": "on #fbfdf9",
        "selected": "on #bcd6c4",
        "card": "bold #1b211f on #ffffff",
        "red": "#c1221a",
        "flush": "#14508c",
        "slot": "#92a69b on #dce6dd",
        "kill": "bold #1b1400 on #f0c060",
    },
    # For NO_COLOR.
    "plain": {
        **dict.fromkeys(("soft", "edge", "faded", "slot"), "dim"),
        **dict.fromkeys(("accent", "key", "error", "warning"), "bold"),
        **dict.fromkeys(("card", "kill", "selected"), "reverse"),
        "field": "underline",
    },
}


@cache
def style_of(names: str, look: str) -> Style:
    palette = _COMMON | _PALETTES[look] | {f"line{at}": colour for at, colour in enumerate(_LINES.get(look, ()))}
    return Style.combine(Style.parse(palette.get(name, "none")) for name in ("", *names.split()))


def first_look() -> str:
    """As last chosen, or else as the terminal says that it is."""
    if os.environ.get("NO_COLOR"):
        return "plain"
    with suppress(OSError, ValueError):
        if (saved := (home() / "theme").read_text("utf-8").strip()) in _LINES:
            return saved
    return "light" if os.environ.get("COLORFGBG", "").endswith((";7", ";15")) else "dark"


def next_look(look: str) -> str:
    look = {"dark": "light", "light": "dark"}.get(look, look)
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        (home() / "theme").write_text(look, "utf-8")
    return look
