"""Network shapes, and writing them as ONNX with one plainly named node per layer."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

import onnx
import torch
from onnx import helper, numpy_helper
from torch import nn


def dense(sizes: Sequence[int], activation: Callable[[], nn.Module] = nn.ReLU) -> list[nn.Module]:
    layers = [layer for into, out in pairwise(sizes) for layer in (nn.Linear(into, out), activation())]
    return layers[:-1]


def convolution(into: int, out: int, kernel: int, stride: int = 1, padding: int = 0) -> list[nn.Module]:
    return [nn.Conv2d(into, out, kernel, stride, padding), nn.ReLU()]


def operator(layer: nn.Module) -> tuple[str, dict[str, object]]:
    match layer:
        case nn.Linear():
            return "Gemm", {"transB": 1}
        case nn.Conv2d():
            return "Conv", {"kernel_shape": layer.kernel_size, "strides": layer.stride, "pads": [*layer.padding] * 2}
        case nn.MaxPool2d():
            return "MaxPool", {"kernel_shape": [layer.kernel_size] * 2, "strides": [layer.stride] * 2}
        case _:
            return {nn.ReLU: "Relu", nn.Sigmoid: "Sigmoid", nn.Tanh: "Tanh", nn.Flatten: "Flatten"}[type(layer)], {}


def to_onnx(network: nn.Sequential, name: str, shape: Sequence[int]) -> bytes:
    nodes: list[onnx.NodeProto] = []
    weights: list[onnx.TensorProto] = []
    seen: Counter[str] = Counter()
    source = "input"
    for layer in network:
        kind, attributes = operator(layer)
        stem = "dense" if kind == "Gemm" else kind.lower()
        seen[stem] += 1
        label = f"{stem}{seen[stem]}"
        own = [numpy_helper.from_array(p.detach().numpy(), f"{label}.{role}") for role, p in layer.named_parameters()]
        target = "output" if layer is network[-1] else label
        node = helper.make_node(kind, [source, *(tensor.name for tensor in own)], [target], label)
        node.attribute.extend(helper.make_attribute(key, value) for key, value in attributes.items())
        nodes.append(node)
        weights += own
        source = target
    example = torch.zeros(1, *shape)
    ends = [
        [helper.make_tensor_value_info(end, onnx.TensorProto.FLOAT, value.shape)]
        for end, value in (("input", example), ("output", network(example)))
    ]
    graph = helper.make_graph(nodes, name, ends[0], ends[1], weights)
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 13)])
    onnx.checker.check_model(model)
    return bytes(model.SerializeToString())
