"""Labelled data, the IDX files that MNIST comes in, and random changes of pose."""

import gzip
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor
from torch.nn import functional


@dataclass(frozen=True)
class Labelled:
    inputs: Tensor
    labels: Tensor


@dataclass(frozen=True)
class Split:
    train: Labelled
    test: Labelled


def read_idx(folder: Path, prefix: str) -> Labelled:
    def payload(pattern: str, header: int) -> Tensor:
        path = next(folder.glob(pattern), None)
        if path is None:
            raise SystemExit(f"{folder} has no file named {pattern}")
        return torch.frombuffer(bytearray(gzip.decompress(path.read_bytes())[header:]), dtype=torch.uint8)

    images = payload(f"{prefix}*-images-idx3-ubyte.gz", 16).reshape(-1, 1, 28, 28) / 255
    return Labelled(images, payload(f"{prefix}*-labels-idx1-ubyte.gz", 8).long())


def read_idx_split(folder: Path, training_images: int) -> Split:
    train = read_idx(folder, "train")
    return Split(Labelled(train.inputs[:training_images], train.labels[:training_images]), read_idx(folder, "t10k"))


def uniform(low: float, high: float, *shape: int) -> Tensor:
    return low + (high - low) * torch.rand(*shape)


@dataclass(frozen=True)
class Pose:
    """Ranges of angle (degrees counter-clockwise), size (a factor) and shift (pixels either way)."""

    angle: tuple[float, float] = (0, 0)
    size: tuple[float, float] = (1, 1)
    shift: float = 0

    def __call__(self, pictures: Tensor) -> Tensor:
        count, channels, _, side = pictures.shape
        angle, size = torch.deg2rad(uniform(*self.angle, count)), uniform(*self.size, count)
        cos, sin = angle.cos() / size, angle.sin() / size
        right, down = uniform(-self.shift, self.shift, 2, count) * 2 / side
        source = torch.stack([cos, -sin, right, sin, cos, down], 1).reshape(count, 2, 3)
        grid = functional.affine_grid(source, [count, channels, side, side], align_corners=False)
        return functional.grid_sample(pictures, grid, align_corners=False)
