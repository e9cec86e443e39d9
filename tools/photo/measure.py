"""Measures the card reader: `make measure-photos PHOTOS=FOLDER`. It lists every miss, then the figures.

Each `cards.json` in or under the folder gives the cards of the pictures beside it, as {"1.jpg": ["As", "Td"]}.
A picture of a laid hand may have the hand instead, as {"2.jpg": "As Kd 7h / ... / ..."}, and its rows then count too.
A `deals.json` gives whole deals, as {"3.jpg": [HAND, HAND]}: the nearest hand first, and then clockwise.
"""

import argparse
import io
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from PIL import Image

from club.photo.names import ONE_PACK, TWO_PACKS
from club.photo.pictures import decode_picture, open_picture
from club.photo.reading import Reading, read_cards, read_hand
from tools.photo import camera, layouts, material, measure_deals
from tools.photo.measure_deals import jpeg, seconds, share

SEED, TUNING_SEED = 355, 7


def _judged(name: str, reading: Reading, rows: list[list[str]]) -> Counter[str]:
    read = [sorted(str(card) for card, _ in row) for row in reading.rows]
    is_right = not reading.trouble and read == [sorted(row) for row in rows]
    is_silent = not (is_right or reading.trouble or reading.doubtful)
    if not is_right:
        told = reading.trouble or f"doubtful: {' '.join(map(str, reading.doubtful)) or 'NOTHING'}"
        print(f"  {name}: {' / '.join(map(' '.join, rows))} read as {reading.hand}; {told}", flush=True)
    return Counter(
        hands=1, right=is_right, refused=bool(reading.trouble), silent=is_silent, marks=len(reading.doubtful)
    )


def _hands_line(name: str, tally: Counter[str]) -> str:
    hands = tally["hands"]
    return (
        f"{name}: exactly right {share(tally['right'], hands)}, refused {tally['refused']}, "
        f"wrong with nothing marked {share(tally['silent'], hands)}, {tally['marks'] / hands:.2f} marked a hand"
    )


def photographs(folder: Path) -> Iterator[str]:
    if not (lists := sorted(folder.rglob("cards.json"))) and not any(folder.rglob("deals.json")):
        raise SystemExit(f"{folder} has no cards.json or deals.json; see docs/photos.md")
    tallies: dict[str, Counter[str]] = {}
    hands: Counter[str] = Counter()
    for labels in lists:
        for name, label in json.loads(labels.read_text("utf-8")).items():
            picture = open_picture(labels.parent / name)
            there = set(label.replace("/", " ").split() if isinstance(label, str) else label)
            seen = set(map(str, read_cards(picture)))
            if seen != there:
                print(f"  {labels.parent.name}/{name}: missed {sorted(there - seen)}, imagined {sorted(seen - there)}")
            for group in ("all photographs", labels.parent.name):
                tallies.setdefault(group, Counter()).update(there=len(there), seen=len(seen), right=len(there & seen))
            if isinstance(label, str):
                hands.update(_judged(name, read_hand(picture), [row.split() for row in label.split("/")]))
    for group, tally in tallies.items():
        right = tally["right"]
        yield f"{group}: found {share(right, tally['there'])}; of those reported, right {share(right, tally['seen'])}"
    yield _hands_line("real layouts", hands) if hands else "real layouts: none was given"
    yield from measure_deals.pictures(folder)


def synthetic(seed: int, count: int, packs: tuple[str, ...]) -> Iterator[str]:
    """Every pack is laid in every style, and one hand in seven is dealt from two packs."""
    camera.start_from(seed)
    tallies = {group: Counter[str]() for group in ("all synthetic layouts", *layouts.STYLES, *packs)}
    for number in range(count):
        pack, style = packs[number % len(packs)], layouts.STYLES[number % len(layouts.STYLES)]
        laid = layouts.layout(material.whole_pack(pack), style, 2 if number % 7 == 0 else 1)
        picture = decode_picture(jpeg(Image.fromarray(laid.picture)), "layout")
        reading = read_hand(picture, TWO_PACKS if laid.packs == 2 else ONE_PACK)
        judged = _judged(f"layout {number}, {pack}, {style}", reading, laid.rows)
        for group in ("all synthetic layouts", style, pack):
            tallies[group].update(judged)
    return (_hands_line(group, tally) for group, tally in tallies.items() if tally)


def speed(pack: str) -> str:
    """From the bytes of a 12-megapixel JPEG to its hand, against Pillow's decoding and shrinking of the same."""
    camera.start_from(SEED)
    times = []
    for style in layouts.STYLES * 2:
        small = Image.fromarray(layouts.layout(material.whole_pack(pack), style).picture)
        data = jpeg(small.resize((small.width * 5 // 3, small.height * 5 // 3)))

        def shrink(data: bytes = data, size: tuple[int, int] = (small.width * 2 // 3, small.height * 2 // 3)) -> None:
            Image.open(io.BytesIO(data)).resize(size)

        def read(data: bytes = data) -> None:
            read_hand(decode_picture(data, "layout"))

        times.append([seconds(work) for work in (read, shrink)])
    reading, plain = (median(column) for column in zip(*times[1:], strict=True))
    return f"time, warm: {reading:.2f} s; {reading / plain:.1f}× Pillow's decoding and shrinking ({plain:.3f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--hands", type=int, default=400, help="how many synthetic layouts")
    parser.add_argument("--deals", type=int, default=208, help="how many synthetic whole deals")
    parser.add_argument("--tuning", action="store_true", help="use the packs and seed that thresholds may be chosen on")
    asked = parser.parse_args()
    seed, packs = (TUNING_SEED, layouts.PACKS_FOR_TUNING) if asked.tuning else (SEED, layouts.PACKS_FOR_MEASURING)
    figures = list(photographs(asked.folder)) if asked.folder else ["photographs: none was given"]
    if asked.hands:
        figures += [*synthetic(seed, asked.hands, packs), speed(packs[0])]
    if asked.deals:
        figures += [*measure_deals.synthetic(seed, asked.deals, packs), *measure_deals.speed(seed, packs)]
    print("", *figures, sep="\n")


if __name__ == "__main__":
    main()
