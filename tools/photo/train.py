"""Trains both nets from seeded scenes, on one core, and writes them where the wheel takes them from: `make nets`."""

import argparse
import time
from cmath import rect
from collections.abc import Callable
from math import atan2, exp
from pathlib import Path
from random import choice, choices

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tools.photo import samples
from tools.photo.camera import start_from
from tools.photo.nets import Finder, Reader
from tools.photo.samples import Place
from tools.photo.scenes import SIDE, Scene, scenes

SEED, SCENES, FINDER_STEPS, READER_STEPS = 13, 12_000, 10_000, 22_000


def _tensor(pictures: list[np.ndarray]) -> Tensor:
    return torch.from_numpy(np.array(pictures, np.float32)).permute(0, 3, 1, 2)


def _recoloured(pixels: Tensor) -> Tensor:
    grey = pixels.mean(1, keepdim=True)
    return (grey + (pixels - grey) * (0.6 + 0.7 * torch.rand(len(pixels), 1, 1, 1))).clamp(0, 255)


def _finder_loss(said: Tensor, wanted: Tensor) -> Tensor:
    """CenterNet's focal loss on the heat, and the error of the figures near each index."""
    heat, peaks = said[:, 0].sigmoid(), (wanted[:, 0] == 1).float()
    missed = peaks * (1 - heat) ** 2 * functional.logsigmoid(said[:, 0])
    imagined = wanted[:, 7] * (1 - wanted[:, 0]) ** 4 * heat**2 * functional.logsigmoid(-said[:, 0])
    errors = functional.smooth_l1_loss(said[:, 1:], wanted[:, 1:6], reduction="none", beta=0.2) * wanted[:, 6:7]
    weighted = errors.sum((0, 2, 3)) @ torch.tensor([0.5, 0.5, 1.5, 1.5, 1])
    return weighted / wanted[:, 6].sum().clamp(min=1) - (missed + imagined).sum() / peaks.sum().clamp(min=1)


def _reader_loss(said: Tensor, wanted: Tensor) -> Tensor:
    real = wanted[:, 2] > 0
    rank = functional.cross_entropy(said[real, :13], wanted[real, 0].long(), label_smoothing=0.01)
    suit = functional.cross_entropy(said[real, 13:17], wanted[real, 1].long(), label_smoothing=0.01)
    is_index = functional.binary_cross_entropy_with_logits(said[:, 17], wanted[:, 2])
    return rank + suit + 2 * is_index + 1.5 * functional.smooth_l1_loss(said[real, 18:], wanted[real, 3:], beta=0.2)


def _train(net: nn.Module, steps: int, batch: Callable[[int], list], loss: Callable[[Tensor, Tensor], Tensor]) -> None:
    net.to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps, pct_start=0.08)
    losses = []
    for step in range(1, steps + 1):
        pictures, wanted = zip(*batch(step), strict=True)
        error = loss(net(_recoloured(_tensor(pictures))), torch.from_numpy(np.array(wanted, np.float32)))
        optimiser.zero_grad()
        error.backward()
        optimiser.step()
        schedule.step()
        losses.append(error.item())
        if step % 500 == 0:
            _say(f"{type(net).__name__} step {step} of {steps}, loss {np.mean(losses[-500:]):.3f}")
    net.eval()


@torch.no_grad()
def _phantoms(finder: Finder, among: list[Scene]) -> list[Place]:
    """Where the finder sees an index that is not there, mostly in court faces and among pips."""
    places = []
    for scene in among:
        side = choice([128, 192, SIDE, SIDE, 448])
        picture = cv2.resize(
            scene.picture, (side, side), interpolation=cv2.INTER_AREA if side < SIDE else cv2.INTER_CUBIC
        )
        said = finder(_tensor([picture]))[0]
        peaks = (said[:1] == functional.max_pool2d(said[:1], 3, 1, 1))[0] & (said[0].sigmoid() > 0.06)
        for y, x in peaks.nonzero().tolist():
            _, right, lower, across, along, size = said[:, y, x].tolist()
            centre = complex(x + right, y + lower) * samples.STRIDE * SIDE / side
            down = rect(samples.USUAL_SIZE * exp(size / 2) * SIDE / side, atan2(along, across))
            places += [(scene, centre, down), (scene, centre, -down)]
    return [place for place in places if not samples.is_near_an_index(*place)]


@torch.no_grad()
def _believed(reader: Reader, places: list[Place]) -> list[Place]:
    """The phantoms that the reader half believes, where its own corrections lead it."""
    reader.eval()
    for least in (0.02, 0.1):
        if not places:
            break
        crops = _tensor([samples.crop(*place) for place in places])
        said = torch.cat([reader(some) for some in crops.split(128)])[:, 17:]
        places = [
            (scene, centre + down * complex(right, lower) / 8, down * rect(exp(larger / 4), turned / 4))
            for (scene, centre, down), (logit, right, lower, larger, turned) in zip(places, said.tolist(), strict=True)
            if 1 / (1 + exp(-logit)) > least
        ]
    reader.train()
    return [place for place in places if not samples.is_near_an_index(*place)]


def _export(net: nn.Module, path: Path, size: tuple[int, int], free: dict[int, str]) -> None:
    example = torch.zeros(1, 3, size[1], size[0])
    torch.onnx.export(net, example, path, input_names=["pixels"], dynamic_axes={"pixels": free}, dynamo=False)


def _say(news: str) -> None:
    print(f"{time.process_time() / 60:5.1f} core-minutes  {news}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=Path("club/photo/nets"))
    parser.add_argument("--share", type=float, default=1, help="of the scenes and steps, for a quick trial")
    asked = parser.parse_args()
    start_from(SEED)
    torch.manual_seed(SEED)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    every = list(scenes(round(SCENES * asked.share)))
    indices = [(scene, number) for scene in every for number in np.flatnonzero(scene.showing > 0.7)]
    whole = [(scene, number) for scene, number in indices if scene.showing[number] > samples.WHOLE]
    _say(f"{len(every)} scenes, {len(indices)} indices")

    def tiles(step: int) -> list:
        return [samples.tile(*choice(whole)) for _ in range(16)]

    finder = Finder()
    _train(finder, round(FINDER_STEPS * asked.share), tiles, _finder_loss)
    _export(finder, asked.into / "finder.onnx", (samples.TILE, samples.TILE), {2: "height", 3: "width"})
    phantoms = _phantoms(finder, every[::2])
    _say(f"{len(phantoms)} phantoms")

    reader, hard = Reader(), choices(phantoms, k=3000)

    def crops(step: int) -> list:
        if step % 500 == 0:
            hard[:] = hard[-6000:] + _believed(reader, choices(phantoms, k=6000))
        true = [samples.true_crop(*choice(indices)) for _ in range(44)]
        return true + [samples.false_crop(*choice(whole), choice([phantoms, hard])) for _ in range(20)]

    _train(reader, round(READER_STEPS * asked.share), crops, _reader_loss)
    _export(reader, asked.into / "reader.onnx", samples.CROP, {0: "crops"})
    _say("done")


if __name__ == "__main__":
    main()
