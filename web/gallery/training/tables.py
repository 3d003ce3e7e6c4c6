"""Made-up data with a few features: a pinwheel in the plane, and a cruise controller's rule."""

import math

import torch
from pictures import Labelled, Split, uniform

# Gap (m), own speed (m/s), lead car's speed (m/s) and grip. The network sees each range as -1 to 1.
CRUISE_RANGES = torch.tensor([[0, 120], [0, 40], [0, 40], [0.3, 1]])


def pinwheel(count: int) -> Labelled:
    labels = torch.arange(count) % 3
    radius = uniform(0.1, 1.25, count)
    angle = labels * 2 * math.pi / 3 + 2.4 * radius + 0.36 * torch.randn(count)
    return Labelled(radius[:, None] * torch.stack([angle.cos(), angle.sin()], 1), labels)


def cruise(count: int) -> Labelled:
    """Brake (0) inside the safe gap, accelerate (2) well outside it and below 33 m/s, else hold (1)."""
    inputs = uniform(-1, 1, count, len(CRUISE_RANGES))
    gap, speed, lead_speed, grip = torch.lerp(CRUISE_RANGES[:, 0], CRUISE_RANGES[:, 1], (inputs + 1) / 2).T
    extra_braking_distance = ((speed**2 - lead_speed**2) / (2 * 9.81 * grip)).clamp(min=0)
    safe_gap = 4 + speed + extra_braking_distance
    return Labelled(inputs, (gap > safe_gap).long() + ((gap > safe_gap + 25) & (speed < 33)).long())


def pinwheel_split() -> Split:
    return Split(pinwheel(3000), pinwheel(3000))


def cruise_split() -> Split:
    return Split(cruise(50_000), cruise(10_000))
