"""`club read --deal` and the picture that is kept, with the nets that ship."""

import io

import numpy as np
import pytest
from PIL import Image, ImageChops, ImageStat

from club.photo.pictures import DEAL_SIDE, decode_picture, evidence
from tests.photo.pictures import DEALS, bare_table, part_of_the_kill, path_of, rows_of, saved

pytest.importorskip("onnxruntime")

from club.photo.deals import DealReading, ReadHand, read_deal


def test_a_deal_is_read_seat_by_seat(club):
    told = club("read", path_of("deal-of-four"), "--deal", "--rules", "classic", "--json").json
    assert list(told) == ["hands"] and all(list(hand) == ["hand", "doubtful"] for hand in told["hands"])
    assert [rows_of(hand["hand"]) for hand in told["hands"]] == list(map(rows_of, DEALS["deal-of-four"]))
    assert sum(len(hand["doubtful"]) for hand in told["hands"]) <= 2


def test_as_text_it_is_a_hand_a_line(club, sheet):
    lines = club("read", sheet(part_of_the_kill(2, 3), "two.jpg"), "--deal").out.splitlines()
    assert sorted(map(rows_of, lines)) == sorted(map(rows_of, DEALS["kill"][2:]))


def test_what_is_no_deal_says_what_to_change(club, sheet):
    assert "saw only one hand" in club("read", sheet(part_of_the_kill(1), "hand.jpg"), "--deal", code=1).err
    assert "saw no hands" in club("read", sheet(bare_table(), "table.jpg"), "--deal", code=1).err
    assert "not both" in club("read", "table.jpg", "--deal", "--cards", code=1).err


@pytest.fixture(scope="module")
def upside_down():
    """A steep picture with metadata: its file, the picture, and what it shows."""
    exif = Image.Exif()
    exif[0x010F] = "a private maker"
    data = saved(
        Image.open(path_of("deal-of-two")).rotate(180), quality=90, exif=exif, comment="private", icc_profile=b"private"
    )
    picture = decode_picture(data, "deal", DEAL_SIDE)
    return data, picture, read_deal(picture, None)


def test_a_steep_picture_that_is_upside_down_still_starts_with_the_nearest(upside_down):
    *_, reading = upside_down
    assert [rows_of(hand.hand) for hand in reading.hands] == list(map(rows_of, DEALS["deal-of-two"]))


def test_what_is_kept_has_the_cards_and_nothing_else(upside_down):
    data, picture, reading = upside_down
    jpeg, box = evidence(picture, reading)
    kept = Image.open(io.BytesIO(jpeg))
    assert b"private" in data and b"private" not in jpeg and [name for name, _ in kept.applist] == ["APP0"]

    whole = Image.new("RGB", picture.size, kept.getpixel((0, 0)))
    whole.paste(kept, (round(box[0] * picture.width), round(box[1] * picture.height)))
    changed = ImageChops.difference(whole, picture).convert("L")
    for x, y in (place.at for hand in reading.hands for row in hand.rows for place in row):
        x, y = x * picture.width, y * picture.height
        assert ImageStat.Stat(changed.crop((x - 15, y - 15, x + 15, y + 15))).mean[0] < 15
    is_blank = np.abs(np.asarray(kept, int) - kept.getpixel((0, 0))).max(axis=2) < 3
    assert is_blank.mean() > 0.25 and kept.width * kept.height < 0.9 * picture.width * picture.height


def test_even_a_picture_of_noise_is_kept_small():
    noise = Image.fromarray(np.random.default_rng(0).integers(0, 256, (1200, 1600, 3), np.uint8))
    everywhere = ReadHand((), (0.5, 0.5), ((-1, -1), (2, -1), (2, 2), (-1, 2)))
    jpeg, box = evidence(noise, DealReading((everywhere,)))
    assert len(jpeg) <= 600_000 and box == (0, 0, 1, 1)
