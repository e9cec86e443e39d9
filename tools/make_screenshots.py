"""Writes docs/images/ from the real app on the demo ledger. Run it with `make screenshots`."""

import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from club.cli.commands.play import demo_ledger
from club.formats.pictures.night import night_png
from club.ledger import summaries
from club.ledger.sessions import sessions
from tests.dealing import CASES, ROOT
from tests.photo.pictures import path_of
from tests.tui.driving import drive
from tests.web.browser import Phone, chromium
from tests.web.serving import Client, serving

IMAGES = ROOT / "docs" / "images"
SWEEP = next(case["hands"] for case in CASES if case["shows"] == "one sweep and no kill, 4 players")
SHOTS = {
    "table": ["\n".join(SWEEP) + "\n"],
    "audit": [":audit 7\n"],
    "picker": [SWEEP[0] + "\n", ["f5", *["enter", "right"] * 3, "down", *["enter", "right"] * 4]],
    "summary": [["f9"]],
}


def shoot(keys):
    async def script(press):
        press.app.screen.clear_notice()  # the demo's session is from another day
        await press(*keys)
        return press.app.export_screenshot()

    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLUB_HOME"] = folder
        svg = drive(demo_ledger(Path(folder, "demo.db")), script, paints=True)
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)  # it must need no network
    return svg.replace("Fira Code, monospace", "Menlo, Consolas, DejaVu Sans Mono, monospace")


def shoot_phones(folder):
    os.environ |= {"CLUB_HOME": folder, "CLUB_DB": f"{folder}/demo.db"}
    night = sessions.find(demo_ledger(Path(folder, "demo.db")), "last")
    deal = night.head.last_deal + 1
    with serving("--host", "127.0.0.1", "--port", 0) as server, chromium() as browser:
        phone = Phone(browser, server.link, night.seats[1], size=(390, 750), scale=1.5)
        others = {name: hand for name, hand in zip(night.seats, SWEEP, strict=True) if name != night.seats[1]}
        client = Client(server.link, *others)
        for name, hand in others.items():
            client.hand(name, hand, deal)
        phone.tap("More"), phone.tap("Enter suits too")
        phone.enter(SWEEP[1])
        phone.sees("flush", within=".row:nth-child(3) h2")
        phone.page.screenshot(path=IMAGES / "phone-hand.png")
        phone.tap("Send")
        phone.sees(f"Deal {deal + 1}", within="header")
        phone.page.emulate_media(color_scheme="light")
        phone.page.screenshot(path=IMAGES / "phone-result.png")
        phone.page.emulate_media(color_scheme="dark")
        with phone.page.expect_file_chooser() as chooser:
            phone.tap("Photograph the table")
        chooser.value.set_files(path_of("kill"))
        phone.page.locator(".picture img").evaluate("(picture) => picture.decode()")
        phone.page.screenshot(path=IMAGES / "phone-table.jpg", quality=80)


def draw_night():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLUB_HOME"] = folder
        ledger = demo_ledger(Path(folder, "demo.db"))
        summary = summaries.summary(ledger, sessions.find(ledger, "last").number)
    ended = replace(summary, money=replace(summary.money, playing=()))
    (IMAGES / "night.png").write_bytes(night_png(ended))


if __name__ == "__main__":
    draw_night()
    with tempfile.TemporaryDirectory() as home:
        shoot_phones(home)
    for name, keys in SHOTS.items():
        (IMAGES / f"{name}.svg").write_text(shoot(keys), "utf-8")
