"""`club read`, with the nets that ship."""

import re
import struct
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageOps, ImageStat

from club.photo.pictures import open_picture
from engine.notation.hands import parse_hand
from tests.dealing import ROOT
from tests.depth import depth
from tests.photo.pictures import HANDS, bare_table, part_of_the_kill, path_of, rows_of, saved


@pytest.mark.parametrize("name", ["foul", "rows-overlapping", "side-by-side", *depth([], ["spread", "overlapped"])])
def test_a_hand_is_read_as_it_lies(club, name):
    told = club("read", path_of(name), "--json").json
    assert list(told) == ["hand", "doubtful"]
    assert rows_of(told["hand"]) == rows_of(HANDS[name])
    assert parse_hand(told["hand"]).has_all_suits and len(told["doubtful"]) <= 1


@pytest.mark.parametrize("degrees", depth([235], [90, 180, 235]))
def test_the_picture_may_be_turned_any_way(club, sheet, degrees):
    turned = Image.open(path_of("overlapped")).rotate(degrees, Image.Resampling.BICUBIC, expand=True)
    assert club("read", sheet(saved(turned), "turned.jpg")).out == HANDS["overlapped"] + "\n"


@pytest.mark.parametrize(("mode", "kind"), [("RGBA", "PNG"), ("P", "PNG"), ("CMYK", "JPEG"), ("RGB", "WEBP")])
def test_however_it_was_saved_the_nets_get_the_same_picture(sheet, mode, kind):
    picture = Image.open(path_of("spread")).reduce(3)
    opened = open_picture(sheet(saved(picture.convert(mode, palette=Image.Palette.ADAPTIVE), kind), "no suffix"))
    assert max(ImageStat.Stat(ImageChops.difference(opened, picture)).mean) < 5


def test_a_card_may_be_there_twice(club, sheet):
    rules = sheet("[deck]\npacks = 2\n", "two.toml")
    known = club("read", path_of("two-packs"), "--json", "--rules", rules).json
    guessed = club("read", path_of("two-packs"), "--json").json
    assert rows_of(known["hand"]) == rows_of(guessed["hand"]) == rows_of(HANDS["two-packs"])
    assert {"7h", "As"} <= set(guessed["doubtful"]) - set(known["doubtful"])
    assert club("read", path_of("two-packs"), "--rules", "classic", code=1).out == ""


def test_cards_are_listed_once_each_without_rows(club, sheet):
    listed = club("read", path_of("two-packs"), "--cards", "--json").json["cards"]
    assert sorted(seen["card"] for seen in listed) == sorted(set(HANDS["two-packs"].replace("/", "").split()))
    assert all(0.5 <= seen["confidence"] <= 1 for seen in listed)
    assert len(club("read", sheet(part_of_the_kill(1), "hand.jpg"), "--cards").out.splitlines()) == 13


def test_what_is_no_hand_says_what_was_seen_and_what_to_change(club, sheet):
    assert "saw 11 cards of 13: A♠ K♦ Q♠" in club("read", path_of("eleven"), code=1).err
    assert "rows of 4, 4, 5; lay them as 3, 5 and 5" in club("read", path_of("four-four-five"), code=1).err
    assert "saw no cards; take" in club("read", sheet(bare_table(), "table.jpg"), "--json", code=1).err
    assert club("read", "table.jpg", "--cards", "--json").json == {"cards": []}


def test_two_hands_in_one_picture_are_refused(club, sheet):
    assert "read it with --deal" in club("read", sheet(part_of_the_kill(2, 3), "both.jpg"), code=1).err


def claiming(width, height, **options):
    """A small JPEG whose header gives that size."""
    data = saved(Image.new("RGB", (0x123, 0x45)), **options)
    return data.replace(struct.pack(">HH", 0x45, 0x123), struct.pack(">HH", height, width), 1)


def read_apart(path):
    """What a process of its own says, and its peak memory in MB."""
    program = (
        "import atexit, club.cli\n"
        "atexit.register(lambda: print(open('/proc/self/status').read(), file=open('status', 'w')))\n"
        "club.cli.main()"
    )
    ran = subprocess.run([sys.executable, "-c", program, "read", path], capture_output=True, text=True)
    return ran.stdout + ran.stderr, int(re.search(r"VmHWM:\s*(\d+)", Path("status").read_text())[1]) // 1000


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
@pytest.mark.parametrize(
    ("size", "kind"),
    depth([((12000, 9000), "MPO")], list(product([(8160, 6144), (12000, 9000), (16384, 12288)], ["JPEG", "MPO"]))),
)
def test_a_phone_s_largest_pictures_are_read_in_little_memory(sheet, size, kind):
    small = Image.open(path_of("spread"))
    gain_map = {"save_all": True, "append_images": [small]} if kind == "MPO" else {}  # as an HDR picture has
    data = saved(ImageOps.pad(small, (1600, 1200)).resize(size, Image.Resampling.NEAREST), kind, **gain_map)
    told, peak = read_apart(sheet(data.ljust(40 * 10**6, b"\0"), "hand.jpg"))
    assert told.startswith(HANDS["spread"]) and peak < 500


@pytest.mark.skipif(sys.platform != "linux", reason="it reads the peak memory from /proc")
def test_a_huge_jpeg_with_a_scan_for_each_colour_is_not_held_whole(sheet):
    all_three, only_one = bytes.fromhex("ffda000c03010002110311"), bytes.fromhex("ffda0008010100")
    told, peak = read_apart(sheet(claiming(16384, 12288, subsampling=0).replace(all_three, only_one), "hand.jpg"))
    assert "damaged" in told and peak < 200


BAD = {
    "empty": (lambda: b"", "not a picture"),
    "text": (lambda: b"Ann: AK2 77773 89TJQf", "not a picture"),
    "truncated": (lambda: path_of("spread").read_bytes()[:20_000], "cut short"),
    "only a header": (lambda: path_of("spread").read_bytes()[:100], "cut short"),
    "truncated PNG": (lambda: saved(Image.open(path_of("spread")), "PNG")[:50_000], "cut short"),
    "HEIC": (lambda: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC cannot be read; save it as a JPEG"),
    "heavy": (lambda: bare_table() + bytes(100_000_000), "over 100 MB"),
    "large": (lambda: saved(Image.new("1", (8200, 6300)), "PNG"), "over 51 megapixels"),
    "huge": (lambda: saved(Image.new("1", (14000, 14000)), "PNG"), "over 51 megapixels"),
    "large and progressive": (lambda: claiming(8200, 6300, progressive=True), "over 51 megapixels"),
    "beyond any camera": (lambda: claiming(17000, 12400), "over 210 megapixels"),
    "one pixel": (lambda: saved(Image.new("RGB", (1, 1))), "saw no cards"),
    "a sliver": (lambda: saved(Image.new("RGB", (5000, 1))), "saw no cards"),
}


@pytest.mark.parametrize("kind", BAD)
def test_bad_files_are_refused_by_name(club, sheet, kind):
    make, told = BAD[kind]
    ran = club("read", sheet(make(), "hand.jpg"), code=1)
    assert "hand.jpg: " in ran.err and told in ran.err and not ran.out


def test_a_missing_file_and_a_folder(club):
    assert all("check the path" in club("read", path, code=1).err for path in ("nowhere.jpg", "."))


def test_without_the_extra_the_rest_loads_and_the_command_says_how_to_add_it():
    program = (
        "import sys; sys.modules.update(onnxruntime=None, PIL=None)\n"
        "import club.web.server, club.tui.screens.table, club.cli; club.cli.main()"
    )
    ran = subprocess.run([sys.executable, "-c", program, "read", "x.jpg"], capture_output=True, text=True, cwd=ROOT)
    assert ran.returncode == 1 and 'pip install ".[photo]"' in ran.stderr


def test_the_nets_are_under_3_mb():
    sizes = [net.stat().st_size for net in (ROOT / "club/photo/nets").glob("*.onnx")]
    assert len(sizes) == 2 and sum(sizes) < 3_000_000
