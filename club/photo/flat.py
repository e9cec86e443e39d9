"""Takes the perspective out of a picture. A pack's indices are of one size, so they tell how the camera was held."""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from club.photo.indices import FLAT_SIZE, Floats, Index, Points, find_again, find_indices, of_one_size

_LENSES = np.array([0.55, 0.75, 1, 1.5, 2.5])  # focal lengths, in long sides of the picture
_USUAL_LENS = 0.75  # a phone's 26 mm
_STEPS = np.radians(np.arange(-60, 61, 3))
_TILTS = np.array([tilt for x in _STEPS for y in _STEPS if abs(tilt := complex(x, y)) < 1.05])
_MARGIN = 7  # in indices: room for a row that was missed at first
_MOST_PIXELS = 9 * 10**6


@dataclass(frozen=True)
class Flat:
    """A picture's indices, where they lie on the table."""

    indices: list[Index]
    to_picture: Floats  # a 3×3 matrix, from the table to fractions of the picture's width and height
    tilt: complex = 0  # of the camera from straight down, in radians, towards the near side
    is_dark: bool = False

    @property
    def near(self) -> complex:
        """The way to the photographer. A phone that is held level does not tell, and the picture's foot is taken."""
        return self.tilt + 0.2j

    def in_picture(self, point: complex) -> tuple[float, float]:
        """Where a point of the table is in the picture, as fractions of its width and height."""
        x, y, depth = self.to_picture @ (point.real, point.imag, 1)
        return float(x / max(depth, 1e-9)), float(y / max(depth, 1e-9))


def flattened(picture: Image.Image) -> Flat:
    """Finds the indices, takes the perspective out of the picture by them, and finds them again with no slant."""
    counts = np.reshape(picture.histogram(), (3, 256)).sum(axis=0)
    white = max(32, int(np.searchsorted(counts.cumsum(), 0.999 * counts.sum())))
    if white < 200:  # the finder passes over what is very dark
        picture = picture.point(lambda level: min(255, level * 240 // white))
    return replace(_flattened(picture), is_dark=white < 100)


def _flattened(picture: Image.Image) -> Flat:
    indices = find_indices(picture)
    to_fractions = np.diag([1 / picture.width, 1 / picture.height, 1])
    sure = [index for index in indices if index.sure > 0.8][:100]
    if len(sure) < 6:
        return Flat(of_one_size(indices), to_fractions)
    tilt, lens = _camera(sure, picture.size)
    view = _view(tilt, lens, picture.size)
    size = float(np.median([abs(_moved_index(index, view).down) for index in sure]))
    view = np.diag([FLAT_SIZE / size, FLAT_SIZE / size, 1]) @ view
    known = _of_flat_size([_moved_index(index, view) for index in indices if _is_on_table(index.centre, view)])
    places = np.array([index.centre for index in known if index.sure > 0.6])
    if len(places) < 6:
        return Flat(of_one_size(indices), to_fractions)

    margin = _MARGIN * FLAT_SIZE * (1 + 1j)
    origin = complex(places.real.min(), places.imag.min()) - margin
    extent = complex(places.real.max(), places.imag.max()) + margin - origin
    view = _shift(-origin) @ view
    known = [replace(index, centre=index.centre - origin) for index in known]
    if extent.real * extent.imag < _MOST_PIXELS:
        shrink = FLAT_SIZE / float(np.quantile([abs(index.down) for index in sure], 0.2))
        known = _of_flat_size(find_again(_warped(picture, view, extent, shrink), known))
    return Flat(known, to_fractions @ np.linalg.inv(view), tilt)


def _camera(indices: list[Index], size: tuple[int, int]) -> tuple[complex, float]:
    """Returns the tilt and the lens that make the indices most alike in size. A tilt points to the near side."""
    centres, downs = np.array([(index.centre, index.down) for index in indices]).T
    centres = centres - complex(*size) / 2
    costs = []
    for lens in _LENSES:
        tops, feet = (_untilted((centres + half) / (lens * max(size))) for half in (-downs / 2, downs / 2))
        lengths = np.log(np.abs(feet - tops))
        misfits = np.log1p(((lengths - np.median(lengths, axis=1, keepdims=True)) / 0.07) ** 2)
        costs.append(misfits.sum(axis=1) + (np.abs(_TILTS) / 0.5) ** 2 + (np.log(lens / _USUAL_LENS) / 0.5) ** 2)
    lens, tilt = np.unravel_index(np.argmin(costs), np.shape(costs))
    return complex(_TILTS[tilt]), float(_LENSES[lens])


def _untilted(points: Points) -> Points:
    """For each of the tilts, where those points of the picture are on the table. They are in focal lengths."""
    angle, way = np.abs(_TILTS)[:, None], np.exp(1j * np.angle(_TILTS))[:, None]
    turned = points / way
    depth = np.maximum(turned.real * np.sin(angle) + np.cos(angle), 1e-3)
    return np.asarray((turned.real * np.cos(angle) - np.sin(angle) + 1j * turned.imag) / depth)


def _view(tilt: complex, lens: float, size: tuple[int, int]) -> Floats:
    """The matrix from the picture to the table."""
    (cos, sin), (x, y) = ((np.cos(angle), np.sin(angle)) for angle in (abs(tilt), np.angle(tilt)))
    turn = np.array([[x, -y, 0], [y, x, 0], [0, 0, 1]])
    slant = np.array([[cos, 0, -sin], [0, 1, 0], [sin, 0, cos]])
    return np.asarray(turn @ slant @ turn.T @ np.diag([1, 1, lens * max(size)]) @ _shift(-complex(*size) / 2))


def _shift(by: complex) -> Floats:
    return np.array([[1, 0, by.real], [0, 1, by.imag], [0, 0, 1]])


def _is_on_table(point: complex, view: Floats) -> bool:
    """Whether a point of the picture is below the horizon."""
    return bool(view[2] @ (point.real, point.imag, 1) > 0)


def _moved_index(index: Index, view: Floats) -> Index:
    ends = index.centre + np.array([-0.5, 0.5]) * index.down
    x, y, depth = view @ np.array([ends.real, ends.imag, [1, 1]])
    top, foot = (x + 1j * y) / depth
    return replace(index, centre=(top + foot) / 2, down=foot - top)


def _of_flat_size(indices: list[Index]) -> list[Index]:
    return [index for index in indices if 0.7 < abs(index.down) / FLAT_SIZE < 1.4]


def _warped(picture: Image.Image, view: Floats, extent: complex, shrink: float) -> Image.Image:
    to_picture = np.linalg.inv(view)
    if shrink < 0.7:  # warping alone would alias
        small = picture.resize((round(picture.width * shrink) or 1, round(picture.height * shrink) or 1))
        to_picture = np.diag([small.width / picture.width, small.height / picture.height, 1]) @ to_picture
        picture = small
    return picture.transform(
        (round(extent.real), round(extent.imag)),
        Image.Transform.PERSPECTIVE,
        tuple((to_picture / to_picture[2, 2]).flat[:8]),
        Image.Resampling.BICUBIC,
        fillcolor=(110, 110, 110),
    )
