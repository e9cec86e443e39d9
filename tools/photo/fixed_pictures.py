"""Draws the synthetic pictures in tests/data/photos, with Adrian Kennard's CC0 cards."""

import json
from pathlib import Path

from PIL import Image, ImageOps

from tools.photo import camera, layouts, material, tables

FOLDER = Path("tests/data/photos")
HANDS = {
    "spread": ("spread", "As Kd 7h / 9c 9d 5h 3c 2d / Qs Js 8s 6s 4s"),
    "overlapped": ("overlapped", "Kh Qd 2c / Tc Td 6h 4d 3h / Jh Jd Jc 7s 5c"),
    "foul": ("fanned", "Ah Ad 3s / Ks Kc 8h 7d 2h / Th 9h 6c 5d 4c"),
    "rows-overlapping": ("rows overlapping", "Ac Qh 4h / 8c 8d 7c 6d 5s / Ts 9s 3d 2s Qc"),
    "side-by-side": ("side by side", "Qh 8d 3c / 7s 7d Kc 4h 2s / Ah Jh 9h 6h 5h"),
    "two-packs": ("overlapped", "Kd 9s 4c / 7h 7h Qs 5d 2c / As As Ad 8c 3h"),
    "eleven": ("overlapped", "As Kd 7h / 9c 9d 5h 3c / Qs Js 8s 6s"),
    "four-four-five": ("overlapped", "As Kd 7h 2d / 9c 9d 5h 3c / Qs Js 8s 6s 4s"),
}
DEALS = {"deal-of-four": (3, 4, 25), "deal-of-two": (2, 2, 42)}  # a seed, the players and the tilt
KILL = [  # The deals above are laid at random, so most of their hands foul. These do not.
    "Ks 7h 7d / Kh Qc Js Td 9c / 6s 6h 6d 3s 3h",
    "As Kd 8h / Jh Jd 9s 9h 2h / Ah 5s 4h 3d 2s",
    "Ts 8s 7s / Qs Qh 5h 4s 2d / Ac Kc Tc 4c 3c",
    "9d 7c 2c / Ad Qd Jc Th 6c / 8d 8c 5d 5c 4d",
]

if __name__ == "__main__":
    camera.start_from(1)
    pack = {rank + suit: material.kennard(rank + suit) for rank in material.RANKS for suit in material.SUITS}
    FOLDER.mkdir(exist_ok=True)
    for name, (style, hand) in HANDS.items():
        picture = Image.fromarray(layouts.picture_of(pack, [row.split() for row in hand.split("/")], style))
        picture.thumbnail((1200, 1200))
        picture.save(FOLDER / f"{name}.jpg", quality=65)
    labels = {f"{name}.jpg": hand for name, (_, hand) in HANDS.items()}
    (FOLDER / "cards.json").write_text(json.dumps(labels, indent=1) + "\n", encoding="utf-8")

    deals = {}
    for name, (seed, players, degrees) in DEALS.items():
        camera.start_from(seed)
        table = tables.dealt(pack, tables.deck_for(players), players, degrees)
        ImageOps.scale(Image.fromarray(table.picture), 0.6).save(FOLDER / f"{name}.jpg", quality=60)
        deals[f"{name}.jpg"] = [" / ".join(map(" ".join, rows)) for rows in table.hands]
    camera.start_from(1)
    table = tables.laid_out(pack, [[row.split() for row in hand.split("/")] for hand in KILL], 20, is_whole_deck=False)
    ImageOps.scale(Image.fromarray(table.picture), 0.6).save(FOLDER / "kill.jpg", quality=60)
    deals["kill.jpg"] = KILL
    (FOLDER / "deals.json").write_text(json.dumps(deals, indent=1) + "\n", encoding="utf-8")
