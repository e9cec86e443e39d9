"""The two nets. Each takes RGB from 0 to 255 and evens out the light itself, so that training and use cannot differ."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def _layer(before: int, after: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    convolution = nn.Conv2d(before, after, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """For every fourth pixel: is an index centred here, its offset (2), its direction (2), and its size."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(3, 16, 2), _layer(16, 24, 2), _layer(24, 24))
        self.far = nn.Sequential(_layer(24, 48, 2), _layer(48, 48), _layer(48, 48), _layer(48, 24, kernel=1))
        self.head = nn.Sequential(_layer(24, 24), nn.Conv2d(24, 6, 1))
        self.head[1].bias.data[0] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        white = functional.max_pool2d(functional.avg_pool2d(pixels, 4), 7, 1, 3)
        white = functional.interpolate(functional.avg_pool2d(white, 3, 1, 1, count_include_pad=False), scale_factor=4.0)
        near = self.near(pixels / (white + 8) * 3.5 - 2.5)
        return self.head(near + functional.interpolate(self.far(near), scale_factor=2.0))


class Reader(nn.Module):
    """For a straightened crop: its rank (13), its suit (4), is it an index, and how to move (2) and turn (2) it."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            *(_layer(3, 16, 2, 5), _layer(16, 24), _layer(24, 48, 2), _layer(48, 48), _layer(48, 80, 2)),
            *(nn.Flatten(), nn.Linear(80 * 6 * 4, 160), nn.BatchNorm1d(160), nn.ReLU(), nn.Linear(160, 22)),
        )

    def forward(self, pixels: Tensor) -> Tensor:
        index = functional.avg_pool2d(pixels[:, :, 4:44, 8:24], 2)
        white = torch.amax(index, (2, 3), keepdim=True) + 4
        black = torch.amin(index / white, (1, 2, 3), keepdim=True).clamp(max=0.8)
        return self.layers(((pixels / white - black) / (1 - black)).clamp(-0.5, 1.5) * 3 - 2)
