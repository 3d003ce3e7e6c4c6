"""Exports small untrained PyTorch models to tests/fixtures/exports, with both of PyTorch's exporters.

Needs torch, onnx and onnxscript. Beside each model goes PyTorch's own output at one input.
"""

import json
from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

FOLDER = Path(__file__).parent.parent / "fixtures" / "exports"


class Tutorial(nn.Module):
    """A first convolutional classifier, as tutorials write it."""

    def __init__(self) -> None:
        super().__init__()
        self.first = nn.Conv2d(3, 4, 3, padding=1)
        self.second = nn.Conv2d(4, 4, 3)
        self.dropout = nn.Dropout()
        self.dense = nn.Linear(16, 5)

    def forward(self, x: Tensor) -> Tensor:
        mean, deviation = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]]).view(2, 3, 1, 1)
        x = functional.max_pool2d(torch.relu(self.first((x - mean) / deviation)), 2)
        x = functional.max_pool2d(torch.relu(self.second(x)), 3, stride=2, ceil_mode=True)
        return functional.log_softmax(self.dense(self.dropout(x.view(x.size(0), -1))), dim=1)


class Mobile(nn.Module):
    """A residual block with grouped convolutions and squeeze-and-excitation."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 4, 3, 2, 1, bias=False), nn.BatchNorm2d(4), nn.Hardswish())
        self.block = nn.Sequential(
            nn.BatchNorm2d(4),
            nn.Conv2d(4, 4, 3, padding="same", groups=4),
            nn.ReLU6(),
            nn.Conv2d(4, 4, 3, padding=1, groups=2, padding_mode="reflect"),
            nn.SiLU(),
        )
        self.gate = nn.Sequential(nn.AdaptiveAvgPool2d(1), nn.Conv2d(4, 4, 1), nn.Hardsigmoid())
        self.dense = nn.Linear(4, 3)

    def forward(self, x: Tensor) -> Tensor:
        x = self.stem(x)
        x = x + self.block(x) * self.gate(x)
        scores: Tensor = self.dense(functional.avg_pool2d(x, 3, 2, 1).mean((2, 3)))
        return scores


class Controller(nn.Module):
    """A policy inside a step of dynamics, with slicing and assignment."""

    def __init__(self) -> None:
        super().__init__()
        self.policy = nn.Sequential(nn.Linear(4, 6), nn.Tanh(), nn.Linear(6, 2))

    def forward(self, x: Tensor) -> Tensor:
        force, brake = self.policy(x).clamp(-0.4, 0.4).chunk(2, dim=1)
        angle, speed = x[:, 0], x[:, -1]
        pull = force.squeeze(1) * torch.cos(angle) - speed**2 * torch.sin(angle) / (2 + torch.exp(-angle))
        state = torch.zeros_like(x)
        state[:, :2] = torch.stack([speed, pull], dim=1)
        state[:, 2:] = torch.maximum(x[:, ::2].flip(1), brake.abs())
        return torch.cat([x + 0.1 * state, x.sum(1, keepdim=True)], dim=1)


def decoder() -> nn.Module:
    return nn.Sequential(
        nn.Linear(3, 8),
        nn.Unflatten(1, (2, 2, 2)),
        nn.ConvTranspose2d(2, 4, 3, stride=2, padding=1, output_padding=1),
        nn.PReLU(4),
        nn.PixelShuffle(2),
        nn.ZeroPad2d((1, 0, 0, 1)),
        nn.Conv2d(1, 2, 3, stride=2, dilation=2),
        nn.Upsample(scale_factor=2),
        nn.Sigmoid(),
    )


def signal() -> nn.Module:
    return nn.Sequential(
        nn.Conv1d(2, 3, 3, padding=1, padding_mode="circular"),
        nn.LeakyReLU(1.5),
        nn.MaxPool1d(2),
        nn.Linear(4, 3),
        nn.GELU(),
        nn.Flatten(),
        nn.BatchNorm1d(9),
        nn.ELU(),
        nn.Linear(9, 4),
        nn.Softplus(),
        nn.GELU("tanh"),
        nn.Softmax(dim=-1),
    )


MODELS: dict[str, tuple[Callable[[], nn.Module], tuple[int, ...]]] = {
    "tutorial": (Tutorial, (3, 12, 12)),
    "mobile": (Mobile, (3, 8, 8)),
    "controller": (Controller, (4,)),
    "decoder": (decoder, (3,)),
    "signal": (signal, (2, 8)),
}


def remove_stack_traces(path: Path) -> None:
    """The exporters record the paths of the source files."""
    model = onnx.load(path, load_external_data=False)
    for node in model.graph.node:
        node.ClearField("metadata_props")
        node.ClearField("doc_string")
    path.write_bytes(model.SerializeToString())


def export(name: str, model: nn.Module, batch: Tensor) -> None:
    traced = FOLDER / f"{name}-torchscript.onnx"
    torch.onnx.export(model, (batch,), traced, dynamo=False, input_names=["x"], dynamic_axes={"x": {0: "batch"}})
    captured = FOLDER / f"{name}-dynamo.onnx"
    torch.onnx.export(model, (batch,), captured, dynamo=True, dynamic_shapes=({0: "batch"},), verbose=False)
    for path in (traced, captured):
        remove_stack_traces(path)


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    FOLDER.mkdir(exist_ok=True)
    for name, (make, shape) in MODELS.items():
        model = make()
        batch = torch.randint(0, 16, (2, *shape)) / 16
        model(torch.randn(8, *shape))  # moves the batch statistics off their defaults
        export(name, model.eval(), batch)
        sample = {"input": batch[0].flatten().tolist(), "output": model(batch)[0].flatten().tolist()}
        (FOLDER / f"{name}.json").write_text(json.dumps(sample) + "\n")
    for weights in FOLDER.glob("*.data"):
        if weights.stat().st_size == 0:
            weights.unlink()


if __name__ == "__main__":
    main()
