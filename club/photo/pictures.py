"""Pictures in and out: a file as an upright picture of a size to read, and a deal's picture as it is kept.

A file is refused before any long work.
"""

import io
import os
import sys
import warnings
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageDraw, ImageOps, UnidentifiedImageError

from engine import Refusal
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.photo.deals import DealReading

MOST_BYTES = 100 * 10**6
LONG_SIDE, DEAL_SIDE = 2400, 4000  # pixels: for one hand, and for the whole table

# A camera's JPEG is decoded in strips, at as little as an eighth of its size. Any other picture is held whole.
_MOST_MEGAPIXELS, _MOST_HELD_WHOLE = 210, 51

Image.MAX_IMAGE_PIXELS = _MOST_MEGAPIXELS * 10**6 // 2  # Pillow refuses twice this
os.environ["JPEGMEM"] = "420M"  # libjpeg's own limit, for a JPEG that must be held whole and does not say so

_MOST_KEPT, _KEPT_SIDE = 600_000, 2400  # bytes, and pixels
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "GIF")  # Pillow knows many more, and runs Ghostscript for one
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")


class BadPicture(Refusal):
    """A file that cannot be opened as a picture."""


def open_picture(path: Path, long_side: int = LONG_SIDE) -> Image.Image:
    """Reads and decodes a picture's file, where `-` is standard input. Raises `BadPicture`."""
    is_piped = str(path) == "-"
    name = msg("stdin") if is_piped else str(path)
    try:
        with nullcontext(sys.stdin.buffer) if is_piped else path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise BadPicture(msg("{name}: cannot be read ({why}); check the path", name=name, why=why)) from None
    return decode_picture(data, name, long_side)


def decode_picture(data: bytes, name: str, long_side: int = LONG_SIDE) -> Image.Image:
    """Returns the picture upright, in RGB and small enough to read. Raises `BadPicture`, which quotes `name`."""
    if len(data) > MOST_BYTES:
        raise BadPicture(msg("{name}: the file is over 100 MB; save it as a smaller JPEG", name=name))
    if data[4:8] == b"ftyp" and data[8:12] in _HEIC_BRANDS:
        raise BadPicture(
            msg(
                "{name}: HEIC cannot be read; save it as a JPEG, or set the iPhone's camera to Most Compatible",
                name=name,
            )
        )
    try:
        # Pillow warns of sizes that are refused here, and of odd EXIF, which does no harm.
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(data), formats=_FORMATS)
            is_from_camera = picture.format in ("JPEG", "MPO") and not picture.info.get("progressive")
            if not is_from_camera and picture.width * picture.height > _MOST_HELD_WHOLE * 10**6:
                raise _too_large(name, _MOST_HELD_WHOLE)
            return _upright_and_small(picture, long_side)
    except Image.DecompressionBombError:
        raise _too_large(name, _MOST_MEGAPIXELS) from None
    except UnidentifiedImageError:
        raise BadPicture(msg("{name}: this is not a picture; give a JPEG, PNG or WebP", name=name)) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):  # each is how some decoder reports damage
        raise BadPicture(msg("{name}: the picture is cut short or damaged; copy or take it again", name=name)) from None


def _too_large(name: str, most: int) -> BadPicture:
    return BadPicture(
        msg("{name}: the picture is over {most} megapixels; save it at a smaller size", name=name, most=most)
    )


def _upright_and_small(picture: Image.Image, long_side: int) -> Image.Image:
    shrink = min(1, long_side / max(picture.size))
    size = (max(1, round(picture.width * shrink)), max(1, round(picture.height * shrink)))
    picture.draft("RGB", size)  # a JPEG then decodes at a fraction of its size
    picture.load()
    if picture.mode.startswith("I;16"):  # `convert` would clip it to white
        picture = picture.point(lambda level: level / 257)
    small = picture.convert("RGB").resize(size, Image.Resampling.BICUBIC, reducing_gap=2)
    return ImageOps.exif_transpose(small)


class Evidence(NamedTuple):
    """A deal's picture, as it is kept."""

    jpeg: bytes
    box: tuple[float, float, float, float]  # left, top, right and bottom, as fractions of the picture that was read


def evidence(picture: Image.Image, reading: "DealReading") -> Evidence:
    """Cuts the picture to its hands, and blanks all that lies between them. With no hands, all of it is blank."""
    width, height = picture.size
    shown = Image.new("1", picture.size)
    for hand in reading.hands:
        ImageDraw.Draw(shown).polygon([(x * width, y * height) for x, y in hand.outline], fill=1)
    left, top, right, bottom = box = shown.getbbox() or (0, 0, width, height)
    kept = Image.new("RGB", picture.size, (60, 60, 60))  # a new picture, so that no metadata comes with it
    kept.paste(picture, mask=shown)
    kept = kept.crop(box)
    kept.thumbnail((_KEPT_SIDE, _KEPT_SIDE))
    while len(jpeg := _jpeg(kept)) > _MOST_KEPT:
        kept = ImageOps.scale(kept, 0.85)
    return Evidence(jpeg, (left / width, top / height, right / width, bottom / height))


def _jpeg(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=80, optimize=True)
    return file.getvalue()
