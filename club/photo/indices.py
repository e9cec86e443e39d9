"""The corner indices in a picture, each a rank over a pip. One net finds them, and another reads them.

A point is a complex number, x + yj, with y growing downwards. Multiplying by another turns and scales it.
"""

from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from engine.cards import RANKS, SUITS, Card

Floats = NDArray[np.float64]
Points = NDArray[np.complex128]

CARDS = tuple(Card(rank, suit) for rank in RANKS for suit in SUITS)

# As the nets were trained, in tools/photo/samples.py.
_STRIDE, _USUAL_SIZE = 4, 25
_CROP, _INDEX_IN_CROP = (32, 48), 36

_LEVEL_STEP = 1.55  # The finder knows indices of 17 to 35 pixels, so one level always suits.
_LEAST_TOP, _MOST_TOP, _LEAST_LEVEL = 1000, 2400, 120  # long sides, in pixels
_SMALL = 16  # pixels: where indices so small are found, there may be smaller ones that were not
_MOST_A_LEVEL = 400
_ROUNDS = (0.03, 0.1, 0.1)  # how sure the reader must be of an index, each time that it looks
_BATCH = 64
_STRIP, _SIGHT = 640, 40  # rows of pixels: read at once, and seen by the finder beyond them

FLAT_SIZE = 31  # Two levels then suit the finder, and the reader has all the detail that it can use.


@dataclass(frozen=True)
class Index:
    """One corner index: where it is, and which card it may show."""

    centre: complex
    down: complex  # from the top of the rank to the foot of the pip
    sure: float  # that it is an index at all
    odds: Floats  # of each of CARDS, summing to 1

    @property
    def weight(self) -> float:
        """The chance that it is an index, and shows its likeliest card."""
        return self.sure * float(self.odds.max())


@cache
def _net(name: str) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # for Windows' own tracing, which ignores ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the table's keys need a core too
    options.enable_cpu_mem_arena = False  # or it keeps a large picture's memory all night
    options.log_severity_level = 4  # its warnings would land on the app's screen
    model = (files(__package__) / "nets" / f"{name}.onnx").read_bytes()
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _run(name: str, pictures: NDArray[np.uint8 | np.float32]) -> Floats:
    pixels = np.ascontiguousarray(pictures.transpose(0, 3, 1, 2), np.float32)
    return np.asarray(_net(name).run(None, {"pixels": pixels})[0], np.float64)


def find_indices(picture: Image.Image) -> list[Index]:
    """Returns the picture's indices of any size, the surest first. Some are phantoms, with a low `sure`.

    This first look passes over the faintest. Only a large table is searched in all its detail.
    """

    def among(levels: list[_Level]) -> list[Index]:
        return _read(levels, [_peaks(level, 0.15) for level in levels], _ROUNDS[1:])

    side = max(picture.size)
    scale = min(max(1, _LEAST_TOP / side), 2, _MOST_TOP / side)
    found = among(_pyramid(picture, scale, _LEAST_LEVEL))
    if scale < 1 and sum(index.sure > 0.5 and abs(index.down) * scale < _SMALL for index in found) > 2:
        return _each_once(found + among([_Level(picture, 1)]))
    return found


def find_again(picture: Image.Image, known: list[Index]) -> list[Index]:
    """Does the same for a picture whose indices are `FLAT_SIZE` long, and looks at those already known too."""
    # Softer and with heavier ink, fewer small spades are taken for clubs.
    levels = _pyramid(picture.filter(ImageFilter.GaussianBlur(0.7)), 1, max(picture.size) / 2)
    centres, downs, sure = np.array([(index.centre, index.down, index.sure) for index in known]).T
    peaks = [*(_peaks(level, 0.08) for level in levels), (centres, downs, 0.4 * sure.real)]
    return _read(levels, peaks, _ROUNDS, gamma=1.5)


def _read(
    levels: list["_Level"], peaks: list[tuple[Points, Points, Floats]], rounds: tuple[float, ...], gamma: float = 1
) -> list[Index]:
    centres, downs, heat = (np.concatenate(part) for part in zip(*peaks, strict=True))
    for least in rounds:  # Each reading also straightens the crop for the next.
        if not len(centres):
            return []
        said = np.concatenate(
            [
                _run("reader", _crops(levels, centres[at : at + _BATCH], downs[at : at + _BATCH], gamma))
                for at in range(0, len(centres), _BATCH)
            ]
        )
        centres = centres + downs * (said[:, 18] + 1j * said[:, 19]) / 8
        downs = downs * np.exp((said[:, 20] + 1j * said[:, 21]) / 4)
        kept = _sigmoid(said[:, 17]) > least
        centres, downs, heat, said = centres[kept], downs[kept], heat[kept], said[kept]
    sure = _sigmoid(said[:, 17]) * np.sqrt(np.minimum(1, heat / 0.4))
    odds = (_softmax(said[:, :13])[:, :, None] * _softmax(said[:, 13:17])[:, None]).reshape(-1, len(CARDS))
    return _each_once([Index(*found) for found in zip(centres, downs, sure, odds, strict=True)])


@dataclass(frozen=True)
class _Level:
    picture: Image.Image
    scale: float


def _pyramid(picture: Image.Image, scale: float, least_side: float) -> list[_Level]:
    levels: list[_Level] = []
    source = picture
    while not levels or max(picture.size) * scale > least_side:
        size = (max(1, round(picture.width * scale)), max(1, round(picture.height * scale)))
        source = source.resize(size, Image.Resampling.BICUBIC)
        levels.append(_Level(source, scale))
        scale /= _LEVEL_STEP
    return levels


def _peaks(level: _Level, least: float) -> tuple[Points, Points, Floats]:
    width, height = level.picture.size
    pixels = np.pad(np.asarray(level.picture), ((0, -height % 8), (0, -width % 8), (0, 0)), "edge")
    said = _found_in_strips(pixels)
    heat = _sigmoid(said[0])
    around = np.pad(heat, 1)
    shifted = [around[y : y + heat.shape[0], x : x + heat.shape[1]] for y in range(3) for x in range(3)]
    ys, xs = np.nonzero((heat == np.max(shifted, axis=0)) & (heat > least))
    hottest = np.argsort(-heat[ys, xs])[:_MOST_A_LEVEL]
    ys, xs = ys[hottest], xs[hottest]
    _, right, lower, across, along, size = said[:, ys, xs]
    centres = (xs + right + 1j * (ys + lower)) * _STRIDE + (0.5 + 0.5j)
    downs = _USUAL_SIZE * np.exp(size / 2 + 1j * np.arctan2(along, across))
    # The finder sometimes has an index upside down.
    return np.tile(centres, 2) / level.scale, np.r_[downs, -downs] / level.scale, np.tile(heat[ys, xs], 2)


def _found_in_strips(pixels: NDArray[np.uint8]) -> Floats:
    """Runs the finder on a strip at a time, which takes a fraction of the memory."""
    strips = []
    for top in range(0, len(pixels), _STRIP):
        above = min(top, _SIGHT)
        said = _run("finder", pixels[None, top - above : top + _STRIP + _SIGHT])[0]
        strips.append(said[:, above // _STRIDE : (above + _STRIP) // _STRIDE])
    return np.concatenate(strips, axis=1)


def _crops(levels: list[_Level], centres: Points, downs: Points, gamma: float) -> NDArray[np.float32]:
    width, height = _CROP
    sheet = Image.new("RGB", (width, height * len(centres)))  # one array is far quicker to make than many
    for number, place in enumerate(zip(centres.tolist(), downs.tolist(), strict=True)):
        sheet.paste(_crop(levels, *place), (0, number * height))
    crops = np.asarray(sheet, np.float32).reshape(-1, height, width, 3)
    white = crops.max(axis=(1, 2, 3), keepdims=True) + 1
    return np.asarray(white * (crops / white) ** gamma)


def _crop(levels: list[_Level], centre: complex, down: complex) -> Image.Image:
    """The index upright, from the smallest level that has all the detail that the reader can use."""
    level = next((level for level in reversed(levels) if abs(down) * level.scale >= 30), levels[0])
    turn = down * level.scale / (_INDEX_IN_CROP * 1j)
    origin = centre * level.scale - turn * complex(*_CROP) / 2
    matrix = (turn.real, -turn.imag, origin.real, turn.imag, turn.real, origin.imag)
    return level.picture.transform(
        _CROP, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR, fillcolor=(110, 110, 110)
    )


def _each_once(found: list[Index]) -> list[Index]:
    """Merges an index that was found on two levels.

    Its readings are averaged, so that a disagreement shows as doubt.
    """
    groups: list[list[Index]] = []
    centres, downs = np.zeros((2, len(found)), complex)
    for index in sorted(found, key=lambda index: -index.weight):
        apart = (index.centre - centres[: len(groups)]) / downs[: len(groups)]
        same = np.flatnonzero((np.abs(apart.real) < 0.6) & (np.abs(apart.imag) < 0.25))
        if not len(same):
            centres[len(groups)], downs[len(groups)] = index.centre, index.down
            groups.append([index])
        elif abs(index.down / downs[same[0]] - 1) < 0.25:
            groups[same[0]].append(index)
    return [replace(group[0], odds=np.average([i.odds for i in group], 0, [i.sure for i in group])) for group in groups]


def of_one_size(found: list[Index]) -> list[Index]:
    """Drops what is far larger or smaller than the surest indices, since the cards are of one pack."""
    sizes = [abs(index.down) for index in found[:9] if index.weight > 0.8 * found[0].weight]
    return [index for index in found if 0.5 < abs(index.down) / np.median(sizes) < 1.8]


def _sigmoid(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def _softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=1, keepdims=True))
