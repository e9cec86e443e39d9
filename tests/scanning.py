"""Reads QR codes as a camera would."""

import zxingcpp
from PIL import Image


def scanned(picture):
    """As bytes read as UTF-8, which is how the schemes define them."""
    return [found.bytes.decode() for found in zxingcpp.read_barcodes(picture.convert("L"))]


def scanned_from_text(text):
    """From half blocks, drawn dark on light."""
    rows = text.splitlines()
    picture = Image.new("L", (max(map(len, rows)) + 8, 2 * len(rows)), 255)
    for y, row in enumerate(rows):
        for x, cell in enumerate(row):
            for half, dark in enumerate(("▀█", "▄█")):
                if cell in dark:
                    picture.putpixel((x, 2 * y + half), 0)
    return scanned(picture.resize((picture.width * 5, picture.height * 5), Image.Resampling.NEAREST))
