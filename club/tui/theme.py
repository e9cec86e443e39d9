"""The app's Textual themes, and the style names that views use, in those themes' colours."""

import os
from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

from club.disk.choices import save_choice, saved_choice


def _variables(chart: str, **colours: str) -> dict[str, str]:
    """Returns a theme's CSS variables. `chart` lists the colours of the chart's lines."""
    return {
        **colours,
        **{f"line{at}": colour for at, colour in enumerate(chart.split())},
        "border": colours["key"],
        "border-blurred": colours["edge"],
        "block-cursor-background": colours["chosen"],
        "block-cursor-foreground": colours["ink"],
        "block-cursor-blurred-background": "transparent",
        "input-selection-background": colours["chosen"],
        "scrollbar": colours["edge"],
        "scrollbar-hover": colours["soft"],
        "scrollbar-active": colours["key"],
        "scrollbar-background": colours["bar"],
    }


DARK = Theme(
    "dark",
    primary="#f0c060",
    secondary="#5fb3a1",
    accent="#f0c060",
    warning="#ffb86b",
    error="#ff8f85",
    success="#6fdc9a",
    foreground="#e4eae5",
    background="#0f1b17",
    surface="#14241e",
    panel="#1a2e27",
    variables=_variables(
        "#f0c060 #6cb6ff #f58fc6 #4fd6c4 #b7a2ff #ff9f6b #b5d65a #c8d0cc",
        ink="#e4eae5",
        soft="#8fa39a",
        edge="#3d5a4f",
        key="#f0c060",
        bar="#1a2e27",
        field="#243f35",
        chosen="#35604f",
        card="#f5f1e6",
        slot="#213830",
        flush="#8cc4ff",
        veil="#050a08",
    ),
)
LIGHT = Theme(
    "light",
    dark=False,
    primary="#8a5a00",
    secondary="#3d8a78",
    accent="#8a5a00",
    warning="#a04a00",
    error="#b3261e",
    success="#0f6b3b",
    foreground="#1c2622",
    background="#e4ece3",
    surface="#eff4ee",
    panel="#d0dfd3",
    variables=_variables(
        "#a06a00 #1769aa #b5387a #0d8578 #6b4fc0 #c2501c #5c7d10 #4d5854",
        ink="#1c2622",
        soft="#56665f",
        edge="#9db3a8",
        key="#744b00",
        bar="#d0dfd3",
        field="#fdfefc",
        chosen="#b0cfba",
        card="#ffffff",
        slot="#c3d4c7",
        flush="#14508c",
        veil="#7d9186",
    ),
)
# For NO_COLOR.
PLAIN = replace(
    BUILTIN_THEMES["ansi-dark"],
    name="plain",
    variables={
        **BUILTIN_THEMES["ansi-dark"].variables,
        **dict.fromkeys(DARK.variables, "ansi_default"),
        **dict.fromkeys(("block-cursor-text-style", "input-cursor-text-style"), "reverse"),
    },
)

_INK = {
    "bold": "bold",
    "cursor": "reverse",
    "soft": "$soft",
    "edge": "$edge",
    "accent": "$accent",
    "gain": "$success",
    "loss": "$error",
    "warning": "$warning",
    "error": "$error",
    "spark": "$secondary",
    "band": "on $bar",
    "key": "bold $key on $bar",
    "field": "on $field",
    "card": "bold #1b211f on $card",
    "lit": "on #ffd75e",
    "dull": "#1b211f on #c5cdc5",
    "red": "#c1221a",
    "back": "#a8473e on #7a2620",
    "suited": "#14508c",
    "flush": "$flush",
    "slot": "$soft on $slot",
    "kill": "bold #1b1400 on #f0c060",
    "qr-light": "#000000 on #ffffff",
    "qr-dark": "#ffffff on #000000",
    **{f"line{at}": f"$line{at}" for at in range(8)},
}
_PLAIN_INK = {
    **dict.fromkeys(("soft", "edge", "slot"), "dim"),
    **dict.fromkeys(("bold", "accent", "key", "error", "warning"), "bold"),
    **dict.fromkeys(("card", "kill", "cursor", "qr-light"), "reverse"),
    "field": "underline",
}


def ink(names: str, theme: str) -> str:
    """Returns the Textual style for a span's style names, such as `band accent bold`. The last background wins."""
    styles = _PLAIN_INK if theme == PLAIN.name else _INK
    foregrounds = []
    background = ""
    for name in names.split():
        foreground, _, behind = styles.get(name, "").partition("on ")
        foregrounds.append(foreground)
        background = f"on {behind}" if behind else background
    return " ".join([*foregrounds, background]).strip()  # Textual takes all that follows `on` as the background


def first_theme() -> Theme:
    """Returns the theme to start in: plain under `NO_COLOR`, else the last chosen, else that of the terminal."""
    if os.environ.get("NO_COLOR"):
        return PLAIN
    name = saved_choice("theme") or ("light" if os.environ.get("COLORFGBG", "").endswith((";7", ";15")) else "dark")
    return LIGHT if name == LIGHT.name else DARK


def next_theme(name: str) -> str:
    """Returns the other of light and dark, and remembers it. The plain theme stays."""
    if name == PLAIN.name:
        return name
    name = LIGHT.name if name == DARK.name else DARK.name
    save_choice("theme", name)
    return name
