"""Opens a picture in the system's viewer: a deal's, or a QR code that the terminal's own drawing fails to scan."""

from pathlib import Path

from club.disk.pictures import open_in_viewer, save_picture
from club.formats.qr_pictures import qr_png
from club.tui.app import ClubApp
from club.tui.commands import Command
from engine import Refusal
from engine.wording.messages import msg

QR_PICTURE = Command("picture", "q", msg("open the QR code as a picture"), msg("QR picture"))


def open_qr_picture(app: ClubApp, payload: str) -> None:
    """Opens a QR code in the system's viewer. Its file is removed with the next picture, or when the app closes."""
    show_picture(app, save_picture(qr_png(payload)))


def show_picture(app: ClubApp, path: Path) -> None:
    """Opens a file in the system's viewer, and says where it is."""
    try:
        open_in_viewer(path)
    except OSError:
        raise Refusal(msg("no picture viewer was found; open {path} yourself", path=path)) from None
    app.say(msg("If no picture opens, it is in {path}.", path=path), "soft")
