"""Measures text, fits it into its room, and writes it as SVG. All text reaches a picture through here."""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from club.formats.pictures.fonts import Font, any_font, usual_font
from club.language import spoken, tr

_RUN = Markup(
    '<text x="{:.1f}" y="{:.1f}" font-family="\'{}\'" font-weight="{}" font-size="{:.1f}" class="{}">{}</text>'
)
_SMALLEST = 30  # pixels, which are 11 on a phone
_FLAG_A = 0x1F1E6
_OPENS, _CLOSES = "เแโใไ(（", "ะาำๆฯ，。、：；）"  # no line ends with the first, or starts with the second


class Letter(NamedTuple):
    text: str  # with its marks
    font: Font

    @property
    def width(self) -> float:
        return sum(self.font.widths[one] for one in self.text if unicodedata.category(one) != "Mn")


def _width(letters: Sequence[Letter]) -> float:
    return sum(letter.width for letter in letters)


def _is_emoji(character: str) -> bool:
    return unicodedata.category(character) in ("So", "Cn", "Co")


def without_emoji(title: str) -> str:
    """Returns a title without its emoji, unless they are all of it."""
    return " ".join("".join(one for one in tr(title) if not _is_emoji(one)).split()) or title


def _is_unseen(character: str) -> bool:
    """Joiners, variation selectors, skin tones and the like."""
    return unicodedata.category(character) in ("Cf", "Cs", "Me") or character in "\ufe0e\ufe0f🏻🏼🏽🏾🏿"


class Lettering:
    """The text of one picture, in the language that is spoken. A `style` is CSS classes, of which one may be `bold`."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, bool], list[Letter]] = {}

    @property
    def files(self) -> set[Path]:
        """The fonts that were used."""
        return {letter.font.file for letters in self._known.values() for letter in letters}

    def width(self, text: str, size: float, style: str = "") -> float:
        return size * _width(self._letters(text, style))

    def line(
        self, text: str, x: float, y: float, size: float, room: float, style: str = "", align: float = 0
    ) -> Markup:
        """Writes one line, which shrinks to fit and then loses its middle. `align` is 0 for left, and 1 for right.

        A `figure` only shrinks, so that no digit is lost.
        """
        letters = self._letters(text, style)
        fitting = min(size, room / (_width(letters) or 1))
        size = fitting if "figure" in style else max(fitting, min(size, max(_SMALLEST, size * 0.7)))
        whole, kept = letters, len(letters)
        while kept and size * _width(letters) > room + 0.01:
            kept -= 1
            letters = [*whole[: kept - kept // 3], *self._letters("…", style), *whole[len(whole) - kept // 3 :]]
        return _written(letters, x - align * size * _width(letters), y, size, style)

    def wrapped(self, text: str, size: float, room: float, style: str = "") -> list[str]:
        """Breaks text into lines, at a space if there is one near."""
        letters, lines = self._letters(text, style), []
        while letters:
            end, used = 1, letters[0].width
            while end < len(letters) and size * (used := used + letters[end].width) <= room:
                end += 1
            if end < len(letters):
                near = range(end, end // 3, -1)
                spaces = (at for at in near if letters[at].text == " ")
                joins = (at for at in near if letters[at - 1].text not in _OPENS and letters[at].text not in _CLOSES)
                end = next(spaces, 0) or next(joins, end)
            lines.append("".join(letter.text for letter in letters[:end]).strip())
            letters = letters[end:]
        return lines

    def _letters(self, text: str, style: str) -> list[Letter]:
        clusters: list[str] = []
        for character in unicodedata.normalize("NFC", " ".join(tr(text).split())):
            if _is_unseen(character):
                continue
            if clusters and (unicodedata.category(character).startswith("M") or character == "ำ"):
                clusters[-1] += character
            else:
                clusters.append("−" if character == "-" and "figure" in style else character)
        return [letter for cluster in clusters for letter in self._spelt(cluster, "bold" in style)]

    def _spelt(self, cluster: str, bold: bool) -> list[Letter]:
        if (cluster, bold) not in self._known:
            font = usual_font(cluster, bold, spoken())
            if 0 <= (flag := ord(cluster[0]) - _FLAG_A) < 26:
                letters = self._spelt(chr(ord("A") + flag), bold)
            elif not font and _is_emoji(cluster[0]):  # it may be all that tells two players apart, so it is named
                name = unicodedata.name(cluster[0], f"{ord(cluster[0]):x}").lower()
                letters = [letter for one in f"({name})" for letter in self._spelt(one, bold)]
            else:
                letters = [Letter(cluster, font or any_font(cluster))]
            self._known[cluster, bold] = letters
        return self._known[cluster, bold]


def _written(letters: Sequence[Letter], x: float, y: float, size: float, style: str) -> Markup:
    """Each font's run is an element of its own, so that the renderer never has to choose a font."""
    runs = []
    for font, group in groupby(letters, lambda letter: letter.font):
        run = list(group)
        runs.append(_RUN.format(x, y, font.family, font.weight, size, style, "".join(letter.text for letter in run)))
        x += size * _width(run)
    return Markup().join(runs)
