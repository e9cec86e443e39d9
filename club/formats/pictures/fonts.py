"""Finds the computer's fonts, and the one that has each letter."""

import os
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont

from engine import Refusal
from engine.wording.messages import msg

# Each family's files, regular first. They are those of Windows, macOS and Linux, and the first that has a letter wins.
_LATIN = {
    "Segoe UI": ("segoeui.ttf", "segoeuib.ttf"),
    "Helvetica Neue": ("HelveticaNeue.ttc",),
    "Noto Sans": ("NotoSans-Regular.ttf", "NotoSans-Bold.ttf"),
}
_NOTO_CJK = ("NotoSansCJK-Regular.ttc", "NotoSansCJK-Bold.ttc")
_SIMPLIFIED = {
    "Microsoft YaHei": ("msyh.ttc", "msyhbd.ttc"),
    "Hiragino Sans GB": ("Hiragino Sans GB.ttc",),
    "Noto Sans CJK SC": _NOTO_CJK,
}
_TRADITIONAL = {
    "Microsoft JhengHei": ("msjh.ttc", "msjhbd.ttc"),
    "Heiti TC": ("STHeiti Light.ttc", "STHeiti Medium.ttc"),
    "Noto Sans CJK TC": _NOTO_CJK,
}
_THE_REST = {
    "DejaVu Sans": ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
    "Leelawadee UI": ("LeelawUI.ttf", "LeelaUIb.ttf"),
    "Tahoma": ("Tahoma.ttf", "Tahoma Bold.ttf"),
    "Noto Sans Thai": ("NotoSansThai-Regular.ttf", "NotoSansThai-Bold.ttf"),
    "Loma": ("Loma.ttf", "Loma-Bold.ttf"),
    "Thonburi": ("Thonburi.ttc",),
}
_IN_NOTO_CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "BOPOMOFO")


@dataclass(frozen=True, eq=False)
class Font:
    file: Path
    family: str
    weight: int
    widths: Mapping[str, float]  # of each character that it has, in ems


def usual_font(letter: str, bold: bool, language: str) -> Font | None:
    """Returns the first of the named families that has a letter and its marks."""
    chinese = _TRADITIONAL | _SIMPLIFIED if language == "zh-Hant" else _SIMPLIFIED | _TRADITIONAL
    installed = _installed(_folders())
    for family, names in (_LATIN | chinese | _THE_REST).items():
        if files := [installed[name.lower()] for name in names if name.lower() in installed]:
            font = _read(files[-1 if bold else 0], family, bold)
            if font and all(character in font.widths for character in letter):
                return font
    return None


def any_font(letter: str) -> Font:
    """Returns any installed font that has a letter. Without one, it refuses and says which to install."""
    files = _installed(_folders())
    for name in sorted(files, key=lambda name: ("sans" not in name, "regular" not in name, name)):
        font = None if "lastresort" in name else _read(files[name], "", False)  # that one has only boxes
        if font and all(character in font.widths for character in letter):
            return font
    script = unicodedata.name(letter[0], "LATIN").split()[0].split("-")[0]
    family = "CJK" if script in _IN_NOTO_CJK else script.title() if letter[0].isalpha() and script != "LATIN" else ""
    shown, wanted = f"{letter} (U+{ord(letter[0]):04X})", f"Noto Sans {family}".strip()
    raise Refusal(
        msg(
            "no font on this computer has {letter}, so the picture was not drawn; install {font}",
            letter=shown,
            font=wanted,
        )
    )


def _folders() -> tuple[str, ...]:
    if chosen := os.environ.get("CLUB_FONTS"):
        return tuple(chosen.split(os.pathsep))
    return (
        *("$WINDIR/Fonts", "$LOCALAPPDATA/Microsoft/Windows/Fonts"),
        *("/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"),
        *("/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"),
    )


@cache
def _installed(folders: tuple[str, ...]) -> dict[str, Path]:
    """Returns the font files, by their names in lower case."""
    files = (file for folder in folders for file in Path(os.path.expandvars(folder)).expanduser().rglob("*"))
    return {file.name.lower(): file for file in files if file.suffix.lower() in (".ttf", ".ttc", ".otf")}


@cache
def _read(file: Path, family: str, bold: bool) -> Font | None:
    """Reads a file's upright face of that family, or of any if none is named."""
    with suppress(Exception), file.open("rb") as data:  # a broken font may raise anything, and is passed over
        faces = TTCollection(data, lazy=True).fonts if file.suffix.lower() == ".ttc" else [TTFont(data, lazy=True)]
        face = min(_upright(faces, family), key=lambda it: abs(it["OS/2"].usWeightClass - (700 if bold else 400)))
        face.setGlyphOrder(list(map(str, range(face["maxp"].numGlyphs))))  # the real names are slow to read
        metrics, em = face["hmtx"].metrics, face["head"].unitsPerEm
        widths = {chr(code): metrics[glyph][0] / em for code, glyph in face.getBestCmap().items() if glyph != "0"}
        return Font(file, face["name"].getBestFamilyName(), face["OS/2"].usWeightClass, widths)
    return None


def _upright(faces: list[TTFont], family: str) -> Iterator[TTFont]:
    for face in faces:
        is_plain = not face["OS/2"].fsSelection & 1 and face["OS/2"].usWidthClass == 5
        has_outlines = "glyf" in face or "CFF " in face
        if is_plain and has_outlines and family in ("", face["name"].getBestFamilyName()):
            yield face
