"""Measures the reading of whole deals, for measure.py."""

import io
import json
import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import uniform
from statistics import median

from PIL import Image

from club.photo.deals import DealReading, read_deal
from club.photo.pictures import DEAL_SIDE, decode_picture, open_picture
from engine.cards import CARDS, Card
from tools.photo import camera, material, tables

# Over half of the deals have four hands. There are 13 here, so that each meets every pack and both ranges of tilt.
PLAYERS = (4, 2, 4, 3, 4, 5, 4, 6, 4, 7, 4, 8, 4)
TILTS = ((0, 30), (30, 45))


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({part / max(whole, 1):.1%})"


def jpeg(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "JPEG", quality=88)
    return file.getvalue()


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def scene(
    seed: int, number: int, packs: tuple[str, ...], jokers: int = 0
) -> tuple[tables.Table, dict[Card, int], list[str]]:
    """One deal of a series, its deck, and the groups in which it counts. Each has a seed of its own."""
    camera.start_from(seed * 10_000 + number)
    players, (least, most) = PLAYERS[number % len(PLAYERS)], TILTS[number % 2]
    pack, deck = packs[number // 2 % len(packs)], tables.deck_for(players, jokers)
    faces = material.whole_pack(pack) | {"*": material.joker(pack)}
    table = tables.dealt(faces, deck, players, uniform(least, most))
    size = "2 or 3 hands" if players < 4 else "4 hands" if players == 4 else "5 to 8 hands"
    groups = [f"{least}° to {most}°", f"{size}, {least}° to {most}°", f"in {pack}"]
    groups += ["with a card covered"] * table.is_covered + ["with rows side by side"] * ("side by side" in table.styles)
    return table, {CARDS[card.lower()]: copies for card, copies in deck.items()}, groups


def judged(name: str, reading: DealReading, hands: list[list[list[str]]]) -> Counter[str]:
    """Compares seats, rows and cards. A joker is right as itself, or as an empty place."""
    read = [[sorted(str(place.card or "*") for place in row) for row in hand.rows] for hand in reading.hands]
    there = [[sorted(row) for row in rows] for rows in hands]
    has_joker = any("*" in row for rows in hands for row in rows)
    is_right = read == there and (has_joker or not reading.trouble)
    marks = [card for hand in reading.hands for card in hand.doubtful]
    if not is_right:
        rows = [pair for pair in zip(read, there, strict=False) for pair in zip(*pair, strict=True)]
        wrong = [f"{' '.join(true)} as {' '.join(seen)}" for seen, true in rows if seen != true]
        told = reading.trouble or f"doubtful: {' '.join(map(str, marks)) or 'NOTHING'}"
        print(
            f"  {name}: {len(read)} hands of {len(there)}; {len(wrong)} rows wrong, {', '.join(wrong[:3])}; {told}",
            flush=True,
        )
    is_silent = not (is_right or reading.trouble or marks)
    return Counter(
        deals=1, right=is_right, refused=bool(reading.trouble) and not is_right, silent=is_silent, marks=len(marks)
    )


def line(name: str, tally: Counter[str]) -> str:
    deals = tally["deals"]
    return (
        f"{name}: exactly right {share(tally['right'], deals)}, refused {tally['refused']}, "
        f"wrong with nothing marked {share(tally['silent'], deals)}, {tally['marks'] / deals:.2f} marked a deal"
    )


def pictures(folder: Path) -> Iterator[str]:
    for labels in sorted(folder.rglob("deals.json")):
        tally: Counter[str] = Counter()
        for name, hands in json.loads(labels.read_text("utf-8")).items():
            reading = read_deal(open_picture(labels.parent / name, DEAL_SIDE), None)
            tally.update(judged(name, reading, [[row.split() for row in hand.split("/")] for hand in hands]))
        yield line(f"whole deals in {labels.parent.name}", tally)


def synthetic(seed: int, count: int, packs: tuple[str, ...]) -> Iterator[str]:
    """So many deals, and then a tenth as many from decks with two jokers, which count apart."""
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number in range(count + count // 10):
        table, deck, groups = scene(seed, number, packs, jokers=0 if number < count else 2)
        picture = decode_picture(jpeg(Image.fromarray(table.picture)), "deal", DEAL_SIDE)
        tally = judged(f"deal {number}, {groups[1]}, {groups[2]}", read_deal(picture, deck), table.hands)
        for group in ["", *groups] if number < count else ["apart, with jokers in the deck"]:
            tallies[group].update(tally)
    return (line(f"whole deals {group}".strip(), tallies[group]) for group in sorted(tallies))


def speed(seed: int, packs: tuple[str, ...]) -> Iterator[str]:
    """From the bytes of a 12-megapixel JPEG to its hands, against Pillow's decoding and shrinking of the same."""
    times, files = [], []
    for number, players in enumerate(PLAYERS):
        table, deck, _ = scene(seed, number, packs)
        large = Image.fromarray(table.picture)
        files.append(data := jpeg(large))

        def shrink(data: bytes = data, size: tuple[int, int] = (large.width * 3 // 5, large.height * 3 // 5)) -> None:
            Image.open(io.BytesIO(data)).resize(size)

        def read(data: bytes = data, deck: dict[Card, int] = deck) -> None:
            read_deal(decode_picture(data, "deal", DEAL_SIDE), deck)

        times.append((seconds(read), players, seconds(shrink)))
    plain = median(shrinking for _, _, shrinking in times)
    usual, (slowest, players, _) = median(reading for reading, _, _ in times[1:]), max(times[1:])
    yield (
        f"time for a deal, warm: {usual:.2f} s; {usual / plain:.1f}× Pillow's decoding and shrinking ({plain:.3f} s); "
        f"the slowest, of {players} hands, {slowest / plain:.1f}×"
    )
    yield f"peak memory of `club read --deal`, for eight hands: {_peak_memory(files[PLAYERS.index(8)])} MB"


def _peak_memory(data: bytes) -> int:
    program = (
        "import atexit, club.cli\n"
        "atexit.register(lambda: print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]))\n"
        "club.cli.main()"
    )
    ran = subprocess.run([sys.executable, "-c", program, "read", "-", "--deal"], input=data, capture_output=True)
    return int(ran.stdout.split()[-1]) * 1024 // 10**6
