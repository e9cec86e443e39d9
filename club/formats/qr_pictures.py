"""A QR code as a picture, black on white whatever surrounds it."""

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from segno import QRCode


def qr_code(text: str, error: str = "m") -> "QRCode":
    import segno  # few commands need it

    return segno.make_qr(text, error=error, encoding="utf-8")


def qr_svg(text: str) -> str:
    """Returns an SVG element for a page. The text is in its squares alone, so none of it can become markup."""
    return qr_code(text).svg_inline(light="#fff", omitsize=True)


def qr_png(text: str) -> bytes:
    picture = io.BytesIO()
    qr_code(text).save(picture, kind="png", scale=12)
    return picture.getvalue()
