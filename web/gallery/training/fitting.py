"""Three ways to train a classifier: plainly, against an attack, and against interval bounds."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from pictures import Labelled
from torch import Tensor, nn
from torch.nn import functional

# Network, batch, and the share of the full perturbation that training has ramped up to.
Loss = Callable[[nn.Sequential, Labelled, float], Tensor]


def within(pictures: Tensor, eps: float) -> tuple[Tensor, Tensor]:
    return (pictures - eps).clamp(min=0), (pictures + eps).clamp(max=1)


def plain(network: nn.Sequential, batch: Labelled, _ramp: float) -> Tensor:
    return functional.cross_entropy(network(batch.inputs), batch.labels)


@dataclass(frozen=True)
class Adversarial:
    """The loss at the worst point that projected gradient descent finds (Madry et al., ICLR 2018)."""

    eps: float
    steps: int = 3

    def __call__(self, network: nn.Sequential, batch: Labelled, ramp: float) -> Tensor:
        eps = self.eps * ramp
        lower, upper = within(batch.inputs, eps)
        point = torch.lerp(lower, upper, torch.rand_like(lower))
        for _ in range(self.steps):
            point.requires_grad_()
            (slope,) = torch.autograd.grad(plain(network, Labelled(point, batch.labels), ramp), point)
            point = (point.detach() + 1.5 * eps / self.steps * slope.sign()).clamp(lower, upper)
        return plain(network, Labelled(point, batch.labels), ramp)


def interval_margins(network: nn.Sequential, batch: Labelled, eps: float) -> Tensor:
    """Lower bounds on the label's score minus each class's, over pictures within `eps` of the batch's."""
    lower, upper = within(batch.inputs, eps)
    *hidden, last = network
    for layer in hidden:
        if isinstance(layer, nn.Linear | nn.Conv2d):
            centre, radius = layer((upper + lower) / 2), (upper - lower) / 2
            if isinstance(layer, nn.Linear):
                radius = functional.linear(radius, layer.weight.abs())
            else:
                radius = functional.conv2d(radius, layer.weight.abs(), None, layer.stride, layer.padding)
            lower, upper = centre - radius, centre + radius
        else:  # Every other layer is monotone.
            lower, upper = layer(lower), layer(upper)
    assert isinstance(last, nn.Linear)
    scores = last((upper + lower) / 2)
    spread = (last.weight[batch.labels, None] - last.weight).abs() @ ((upper - lower) / 2)[..., None]
    margins: Tensor = scores.gather(1, batch.labels[:, None]) - scores - spread[..., 0]
    return margins


@dataclass(frozen=True)
class IntervalBounds:
    """The loss at the worst scores that intervals allow (Gowal et al., 2018), mixed with the plain one."""

    eps: float
    weight: float = 0.5

    def __call__(self, network: nn.Sequential, batch: Labelled, ramp: float) -> Tensor:
        clean = plain(network, batch, ramp)
        if ramp == 0:
            return clean
        worst = functional.cross_entropy(-interval_margins(network, batch, self.eps * ramp**2), batch.labels)
        return torch.lerp(clean, worst, self.weight * ramp)


@dataclass(frozen=True)
class Schedule:
    steps: int
    loss: Loss = plain
    vary: Callable[[Tensor], Tensor] = torch.clone
    rate: float = 3e-3
    batch: int = 64
    decay: float = 0.05
    #: The shares of training between which the perturbation grows from nothing to its full size.
    ramp: tuple[float, float] = (0.1, 0.6)


def use_one_thread() -> None:
    """Small batches gain nothing from threads, and subnormal gradients are slow."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)


def fit(network: nn.Sequential, data: Labelled, schedule: Schedule) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=schedule.decay, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, schedule.rate, schedule.steps, pct_start=0.15)
    start, end = schedule.ramp
    for step in range(schedule.steps):
        rows = torch.randint(len(data.labels), (schedule.batch,))
        ramp = min(max((step / schedule.steps - start) / (end - start), 0), 1)
        loss = schedule.loss(network, Labelled(schedule.vary(data.inputs[rows]), data.labels[rows]), ramp)
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        rates.step()


@torch.no_grad()
def correct(network: nn.Sequential, data: Labelled) -> Tensor:
    """Whether each input gets its label."""
    return torch.cat([network(part).argmax(1) for part in data.inputs.split(200)]) == data.labels
