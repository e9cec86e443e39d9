"""Writes docs/images/ from the real app on the demo ledger. Run it with `make screenshots`."""

import os
import re
import tempfile
from pathlib import Path

from club.cli.play import demo_ledger
from tests.dealing import CASES, ROOT
from tests.tui.driving import drive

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
        await press.pilot.pause()
        return press.app.export_screenshot()

    with tempfile.TemporaryDirectory() as folder:
        os.environ["CLUB_HOME"] = folder
        svg = drive(demo_ledger(Path(folder, "demo.db")), script)
    svg = re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)  # it must need no network
    return svg.replace("Fira Code, monospace", "Menlo, Consolas, DejaVu Sans Mono, monospace")


if __name__ == "__main__":
    for name, keys in SHOTS.items():
        (ROOT / "docs" / "images" / f"{name}.svg").write_text(shoot(keys), "utf-8")
