"""Builds networks of the sizes in the DeepPoly paper, with robustness instances to time verifiers on.

    python large_networks.py OUT --mnist FOLDER --cifar FILE [NAME ...]

Needs torch and onnx. FOLDER holds MNIST's gzipped IDX files and FILE is a gzipped CIFAR-10 binary batch.
A network already in OUT is kept. Besides the networks and properties, OUT gets:

    instances.csv   the paper's shapes
    tanh.csv        the tanh network, apart because not every peer reads Tanh; the sigmoid one is the same function
    plain.csv       dense networks with no robust training, on which few rows or neurons can be left out
    scaling.csv     untrained dense and convolutional networks with 1, 3 and 10 times the multiply-adds
    networks.json   each network's hidden units, weights, multiply-adds, accuracy and eps
"""

import argparse
import csv
import gzip
import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

sys.path.insert(0, str(Path(__file__).parents[2] / "web" / "gallery" / "training"))

from fitting import IntervalBounds, Schedule, correct, fit, use_one_thread, within
from layers import convolution, dense, to_onnx
from pictures import Labelled, Pose, Split, read_idx_split

INSTANCES = 5
TIMEOUT = 600
TEST_IMAGES = 2000


@dataclass(frozen=True)
class Recipe:
    layers: Callable[[], list[nn.Module]]
    eps: float
    schedule: Schedule | None = None
    data: str = "mnist"
    manifest: str = "instances.csv"


def six_dense(width: int, activation: Callable[[], nn.Module] = nn.ReLU) -> list[nn.Module]:
    return [nn.Flatten(), *dense([784, *[width] * 6, 10], activation)]


def plain_dense(depth: int, width: int, activation: Callable[[], nn.Module], eps: float) -> Recipe:
    sizes = [784, *[width] * depth, 10]
    schedule = Schedule(700, rate=1e-3, batch=64)
    return Recipe(lambda: [nn.Flatten(), *dense(sizes, activation)], eps, schedule, manifest="plain.csv")


def four_convolutions(colours: int, channels: int, stride: int, padding: int, side: int) -> list[nn.Module]:
    """ConvBig, or with stride 1 ConvSuper. `side` is that of the last convolution's output."""
    return [
        *convolution(colours, channels, 3, 1, padding),
        *convolution(channels, channels, 4, stride, padding),
        *convolution(channels, 2 * channels, 3, 1, padding),
        *convolution(2 * channels, 2 * channels, 4, stride, padding),
        nn.Flatten(),
        *dense([2 * channels * side * side, 16 * channels, 16 * channels, 10]),
    ]


def brief(steps: int, eps: float, weight: float, batch: int = 32, rate: float = 1e-3) -> Schedule:
    """Part of the loss comes from interval bounds, so that as few neurons are unstable as in real use."""
    return Schedule(steps, IntervalBounds(eps, weight), Pose(shift=1), rate, batch, ramp=(0.25, 0.85))


TANH, SIGMOID = "dense_6x500_tanh", "dense_6x500_sigmoid"

RECIPES = {
    "dense_6x500_relu": Recipe(partial(six_dense, 500), 0.035, brief(2500, 0.02, 0.05, 64)),
    # Tanh has no stable neurons to gain, and intervals through six layers of it only cost accuracy.
    TANH: Recipe(
        partial(six_dense, 500, nn.Tanh),
        0.035,
        Schedule(3000, vary=Pose((-8, 8), (0.92, 1.08), 1), rate=1.2e-3, batch=128),
        manifest="tanh.csv",
    ),
    "conv_big_mnist": Recipe(partial(four_convolutions, 1, 32, 2, 0, 4), 0.1, brief(1400, 0.05, 0.1, 32, 1.5e-3)),
    "conv_big_cifar": Recipe(partial(four_convolutions, 3, 32, 2, 1, 8), 0.006, brief(500, 0.003, 0.1, 16), "cifar"),
    "conv_super_mnist": Recipe(partial(four_convolutions, 1, 32, 1, 0, 18), 0.1, brief(1000, 0.03, 0.05, 16, 7e-4)),
    "plain_3x1024_relu": plain_dense(3, 1024, nn.ReLU, 0.015),
    "plain_4x1024_relu": plain_dense(4, 1024, nn.ReLU, 0.04),
    "plain_4x300_tanh": plain_dense(4, 300, nn.Tanh, 0.01),
    "plain_6x500_tanh": plain_dense(6, 500, nn.Tanh, 0.004),
    "plain_3x1024_sigmoid": plain_dense(3, 1024, nn.Sigmoid, 0.01),
    **{
        f"scale_dense_{times}x": Recipe(partial(six_dense, width), 0.035, manifest="scaling.csv")
        for times, width in ((1, 500), (3, 920), (10, 1740))
    },
    **{
        f"scale_conv_{times}x": Recipe(partial(four_convolutions, 1, channels, 2, 0, 4), 0.1, manifest="scaling.csv")
        for times, channels in ((1, 32), (3, 56), (10, 102))
    },
}


def read_cifar(path: Path) -> Split:
    """The last fifth is held out."""
    rows = torch.frombuffer(bytearray(gzip.decompress(path.read_bytes())), dtype=torch.uint8).reshape(-1, 3073)
    parts = rows.tensor_split([len(rows) * 4 // 5])
    return Split(*(Labelled(part[:, 1:].reshape(-1, 3, 32, 32) / 255, part[:, 0].long()) for part in parts))


def build(recipe: Recipe, data: Split) -> nn.Sequential:
    torch.manual_seed(0)
    network = nn.Sequential(*recipe.layers())
    if recipe.schedule:
        fit(network, data.train, recipe.schedule)
        return network
    # The default initialisation lets the signal die out with depth, which would leave a verifier nothing to do.
    for weight in network.parameters():
        if weight.dim() > 1:
            nn.init.kaiming_normal_(weight)
    return network


@torch.no_grad()
def rewrite_with_sigmoids(network: nn.Sequential) -> None:
    """tanh(x) = 2 sigmoid(2x) - 1. Six layers of sigmoids, trained as such, learn far too slowly."""
    for index, layer in enumerate(list(network)):
        if isinstance(layer, nn.Tanh):
            before, after = network[index - 1], network[index + 1]
            assert isinstance(before, nn.Linear) and isinstance(after, nn.Linear)
            before.weight.mul_(2)
            before.bias.mul_(2)
            after.bias.sub_(after.weight.sum(1))
            after.weight.mul_(2)
            network[index] = nn.Sigmoid()


def robustness(picture: Tensor, label: int, eps: float) -> str:
    lower, upper = (bound.flatten().tolist() for bound in within(picture.double(), eps))
    lines = [f"(declare-const {name}_{i} Real)" for name, size in (("X", len(lower)), ("Y", 10)) for i in range(size)]
    for i, (low, high) in enumerate(zip(lower, upper, strict=True)):
        lines += [f"(assert (>= X_{i} {low:.9f}))", f"(assert (<= X_{i} {high:.9f}))"]
    rivals = " ".join(f"(and (>= Y_{rival} Y_{label}))" for rival in range(10) if rival != label)
    return "\n".join([*lines, f"(assert (or {rivals}))", ""])


@torch.no_grad()
def sizes(network: nn.Sequential, values: Tensor) -> dict[str, int]:
    units = multiply_adds = 0
    for layer in network:
        values = layer(values)
        if isinstance(layer, nn.Linear | nn.Conv2d):
            units += values.numel()
            multiply_adds += values.numel() * layer.weight[0].numel()
    weights = sum(weight.numel() for weight in network.parameters())
    return {"units": units - values.numel(), "weights": weights, "multiply_adds": multiply_adds}


def save(out: Path, name: str, network: nn.Sequential, recipe: Recipe, data: Split) -> dict[str, Any]:
    """Instances are the first test images that the network gets right; if untrained, it keeps its own answers."""
    (out / f"{name}.onnx").write_bytes(to_onnx(network, name, data.test.inputs.shape[1:]))
    pictures = data.test.inputs[: TEST_IMAGES if recipe.schedule else INSTANCES]
    labels = data.test.labels[:TEST_IMAGES] if recipe.schedule else network(pictures).argmax(1)
    right = correct(network, Labelled(pictures, labels))
    properties = []
    for row in right.nonzero().flatten()[:INSTANCES].tolist():
        properties.append(f"{name}_image{row}.vnnlib")
        (out / properties[-1]).write_text(robustness(pictures[row], int(labels[row]), recipe.eps))
    accuracy = {"accuracy": int(right.sum()) / len(right), "tested": len(right)} if recipe.schedule else {}
    listing = {"eps": recipe.eps, "manifest": recipe.manifest, "properties": properties}
    return sizes(network, pictures[:1]) | accuracy | listing


def write_manifests(out: Path, networks: dict[str, dict[str, Any]]) -> None:
    (out / "networks.json").write_text(json.dumps(networks, indent=2) + "\n")
    for manifest in {network["manifest"] for network in networks.values()}:
        with (out / manifest).open("w", newline="") as file:
            table = csv.writer(file, lineterminator="\n")
            table.writerow(["onnx", "vnnlib", "timeout"])
            for name, network in networks.items():
                if network["manifest"] == manifest:
                    table.writerows([f"{name}.onnx", vnnlib, TIMEOUT] for vnnlib in network["properties"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"by default all of: {', '.join(RECIPES)}")
    parser.add_argument("--mnist", type=Path, required=True)
    parser.add_argument("--cifar", type=Path, required=True)
    args = parser.parse_intermixed_args()
    if unknown := set(args.names) - set(RECIPES):
        parser.error(f"no recipe is named {', '.join(sorted(unknown))}")
    use_one_thread()
    args.out.mkdir(parents=True, exist_ok=True)
    data = {"mnist": read_idx_split(args.mnist, 60_000), "cifar": read_cifar(args.cifar)}
    record = args.out / "networks.json"
    networks = json.loads(record.read_text()) if record.exists() else {}
    for name in args.names or RECIPES:
        if name in networks and (args.out / f"{name}.onnx").exists():
            continue
        start, recipe = time.process_time(), RECIPES[name]
        network = build(recipe, data[recipe.data])
        networks[name] = save(args.out, name, network, recipe, data[recipe.data])
        if name == TANH:
            rewrite_with_sigmoids(network)
            networks[SIGMOID] = save(
                args.out, SIGMOID, network, replace(recipe, manifest="instances.csv"), data["mnist"]
            )
        write_manifests(args.out, networks)
        print(name, "accuracy", networks[name].get("accuracy"), f"{time.process_time() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
