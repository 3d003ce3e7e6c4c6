"""Trains the gallery's networks, measures them, and draws their sample pictures.

    python train.py --mnist FOLDER --fashion FOLDER [--out FOLDER] [ID ...]

Needs torch, onnx, scipy and pillow. The folders hold each data set's gzipped IDX files. A network whose
file exists is left alone: links name gallery files by their hash, so a new network needs a new id.
"""

import argparse
import base64
import hashlib
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import drawings
import signs
import tables
import torch
from fitting import Adversarial, IntervalBounds, Schedule, correct, fit, use_one_thread
from layers import convolution, dense, to_onnx
from pictures import Labelled, Pose, Split, read_idx_split
from torch import nn

HANDWRITING = Pose((-10, 10), (0.9, 1.1), 1.5)
TURNED = Pose((-55, 75), (0.92, 1.08), 1)


@dataclass(frozen=True)
class Recipe:
    data: str
    layers: Callable[[], list[nn.Module]]
    schedule: Schedule


def digit_dense(activation: Callable[[], nn.Module] = nn.ReLU) -> list[nn.Module]:
    return [nn.Flatten(), *dense([784, 64, 64, 64, 10], activation)]


def digit_deep() -> list[nn.Module]:
    return [nn.Flatten(), *dense([784, *[100] * 6, 10])]


def conv_small() -> list[nn.Module]:
    return [*convolution(1, 16, 4, 2), *convolution(16, 32, 4, 2), nn.Flatten(), *dense([800, 100, 10])]


def max_pool() -> list[nn.Module]:
    features = [*convolution(1, 6, 5), nn.MaxPool2d(2), *convolution(6, 12, 5), nn.MaxPool2d(2)]
    return [*features, nn.Flatten(), *dense([192, 64, 10])]


def sign_reader() -> list[nn.Module]:
    features = [*convolution(3, 12, 4, 2, 1), *convolution(12, 24, 4, 2, 1)]
    return [*features, nn.Flatten(), *dense([1536, 64, 10])]


RECIPES = {
    "mnist-dense": Recipe("mnist", digit_dense, Schedule(5000, vary=HANDWRITING)),
    "mnist-dense-adversarial": Recipe("mnist", digit_dense, Schedule(5000, Adversarial(0.1), HANDWRITING)),
    "mnist-dense-interval": Recipe("mnist", digit_dense, Schedule(8000, IntervalBounds(0.1), HANDWRITING)),
    "mnist-deep": Recipe("mnist", digit_deep, Schedule(4000, vary=HANDWRITING)),
    "mnist-sigmoid": Recipe("mnist", lambda: digit_dense(nn.Sigmoid), Schedule(6000, vary=HANDWRITING, rate=1e-2)),
    "mnist-tanh": Recipe("mnist", lambda: digit_dense(nn.Tanh), Schedule(5000, vary=HANDWRITING)),
    "mnist-conv": Recipe("mnist", conv_small, Schedule(2500, vary=HANDWRITING)),
    "mnist-conv-adversarial": Recipe("mnist", conv_small, Schedule(2000, Adversarial(0.1), HANDWRITING)),
    "mnist-conv-interval": Recipe("mnist", conv_small, Schedule(3500, IntervalBounds(0.1), HANDWRITING)),
    "mnist-rotation": Recipe("turned mnist", conv_small, Schedule(6000, IntervalBounds(0.04), TURNED, rate=5e-3)),
    "mnist-max-pool": Recipe("mnist", max_pool, Schedule(2000, vary=HANDWRITING, rate=5e-3)),
    "fashion": Recipe("fashion", conv_small, Schedule(3500, IntervalBounds(0.03, 0.3))),
    "road-signs": Recipe("signs", sign_reader, Schedule(2500, IntervalBounds(0.015, 0.3), ramp=(0.3, 0.7))),
    "pinwheel": Recipe("pinwheel", lambda: dense([2, 10, 10, 3]), Schedule(3000, rate=2e-2, batch=256)),
    "cruise-control": Recipe("cruise", lambda: dense([4, 16, 16, 3]), Schedule(5000, rate=2e-2, batch=256)),
}


@cache
def load(data: str, mnist: Path, fashion: Path) -> Split:
    torch.manual_seed(0)
    match data:
        case "mnist":
            return read_idx_split(mnist, 10_000)
        case "turned mnist":
            upright = load("mnist", mnist, fashion)
            return Split(upright.train, Labelled(Pose((-45, 65))(upright.test.inputs), upright.test.labels))
        case "fashion":
            return read_idx_split(fashion, 60_000)
        case _:
            return {"signs": signs.split, "pinwheel": tables.pinwheel_split, "cruise": tables.cruise_split}[data]()


def write_json(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=2) + "\n")


def write_samples(path: Path) -> None:
    """Each picture as base64 bytes, channels first."""
    sets = {"digits": drawings.digits(), "clothes": drawings.clothes(), "signs": signs.samples()}
    encoded = {
        name: [
            {"label": label, "pixels": base64.b64encode((255 * picture).round().byte().numpy().tobytes()).decode()}
            for label, picture in pictures.items()
        ]
        for name, pictures in sets.items()
    }
    write_json(path, encoded)


def train(name: str, data: Split, path: Path) -> dict[str, object]:
    torch.manual_seed(0)
    network = nn.Sequential(*RECIPES[name].layers())
    fit(network, data.train, RECIPES[name].schedule)
    model = to_onnx(network, name, data.test.inputs.shape[1:])
    path.write_bytes(model)
    return {
        "sha256": hashlib.sha256(model).hexdigest(),
        "bytes": len(model),
        "correct": int(correct(network, data.test).sum()),
        "tested": len(data.test.labels),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("ids", nargs="*", metavar="ID", help=f"by default all of: {', '.join(RECIPES)}")
    parser.add_argument("--mnist", type=Path, required=True)
    parser.add_argument("--fashion", type=Path, required=True)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent)
    args = parser.parse_args()
    if unknown := set(args.ids) - set(RECIPES):
        parser.error(f"no recipe is named {', '.join(sorted(unknown))}")
    use_one_thread()
    (args.out / "models").mkdir(parents=True, exist_ok=True)
    # Assignments name samples by number, and another release of pillow may draw them differently.
    if not (args.out / "samples.json").exists():
        write_samples(args.out / "samples.json")
    record = args.out / "measured.json"
    measured = json.loads(record.read_text()) if record.exists() else {}
    for name in args.ids or RECIPES:
        path = args.out / "models" / f"{name}.onnx"
        if path.exists():
            continue
        start = time.process_time()
        measured[name] = train(name, load(RECIPES[name].data, args.mnist, args.fashion), path)
        write_json(record, measured)
        print(name, measured[name], f"{time.process_time() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
