"""A QR code as a picture, black on white whatever surrounds it."""

import io


def qr_svg(text: str) -> str:
    """An element for a page. The text is in its squares alone, so none of it can become markup."""
    import segno  # few commands need it

    return segno.make_qr(text, error="m", encoding="utf-8").svg_inline(light="#fff", omitsize=True)


def qr_png(text: str) -> bytes:
    import segno

    picture = io.BytesIO()
    segno.make_qr(text, error="m", encoding="utf-8").save(picture, kind="png", scale=12)
    return picture.getvalue()
