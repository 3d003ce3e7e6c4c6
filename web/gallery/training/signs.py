"""Road signs, rendered in random poses and light on random backgrounds."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from pictures import Labelled, Pose, Split, uniform
from PIL import Image, ImageDraw, ImageFont
from torch import Tensor
from torch.nn import functional

SIDE = 32
PAGE = 256
CENTRE = (PAGE / 2, PAGE / 2)
RED, BLUE, YELLOW, WHITE, BLACK = "#c8202a", "#1558b0", "#f5c211", "#f4f4f4", "#181818"


def write(draw: ImageDraw.ImageDraw, text: str, size: int, colour: str, down: float = 0) -> None:
    draw.text((CENTRE[0], CENTRE[1] + down), text, colour, ImageFont.load_default(size), "mm", stroke_width=3)


def stop(draw: ImageDraw.ImageDraw) -> None:
    draw.regular_polygon((*CENTRE, 128), 8, fill=RED, outline=WHITE, width=8)
    write(draw, "STOP", 80, WHITE)


def give_way(draw: ImageDraw.ImageDraw) -> None:
    draw.polygon([(2, 24), (254, 24), (128, 246)], WHITE, RED, 28)


def no_entry(draw: ImageDraw.ImageDraw) -> None:
    draw.circle(CENTRE, 122, RED, WHITE, 5)
    draw.rectangle((38, 106, 218, 150), WHITE)


def speed_limit(draw: ImageDraw.ImageDraw, limit: int) -> None:
    draw.circle(CENTRE, 122, WHITE, RED, 26)
    write(draw, str(limit), 124, BLACK)


def turn(draw: ImageDraw.ImageDraw, side: int) -> None:
    draw.circle(CENTRE, 122, BLUE, WHITE, 5)
    arrow = [(-82, -18), (14, -18), (14, -58), (94, 0), (14, 58), (14, 18), (-82, 18)]
    draw.polygon([(CENTRE[0] + side * x, CENTRE[1] + y) for x, y in arrow], WHITE)


def priority(draw: ImageDraw.ImageDraw) -> None:
    draw.regular_polygon((*CENTRE, 126), 4, 45, YELLOW, WHITE, 28)


def danger(draw: ImageDraw.ImageDraw) -> None:
    draw.polygon([(2, 232), (254, 232), (128, 10)], WHITE, RED, 28)
    write(draw, "!", 120, BLACK, 20)


SIGNS: list[Callable[[ImageDraw.ImageDraw], None]] = [
    stop,
    give_way,
    no_entry,
    *(partial(speed_limit, limit=limit) for limit in (30, 50, 80)),
    *(partial(turn, side=side) for side in (-1, 1)),
    priority,
    danger,
]


def faces() -> Tensor:
    """Each sign at twice the final size, as colour times opacity, then opacity."""
    pages = [Image.new("RGBA", (PAGE, PAGE)) for _ in SIGNS]
    for page, paint in zip(pages, SIGNS, strict=True):
        paint(ImageDraw.Draw(page))
    return functional.avg_pool2d(torch.tensor(np.array(pages)).permute(0, 3, 1, 2) / 255, PAGE // (2 * SIDE))


def place(signs: Tensor, pose: Pose, scenery: Tensor) -> Tensor:
    posed = functional.avg_pool2d(pose(signs), 2)
    background = functional.interpolate(scenery, (SIDE, SIDE), mode="bilinear")
    return posed[:, :3] + (1 - posed[:, 3:]) * background


def render(count: int) -> Labelled:
    labels = torch.arange(count) % len(SIGNS)
    scenery = torch.lerp(torch.rand(count, 3, 1, 1), torch.rand(count, 3, 4, 4), 0.5)
    pictures = place(faces()[labels], Pose((-15, 15), (0.72, 1), 4), scenery)
    light = uniform(0.5, 1.15, count, 1, 1, 1) * uniform(0.9, 1.1, count, 3, 1, 1)
    haze = uniform(-0.08, 0.12, count, 1, 1, 1)
    return Labelled((pictures * light + haze + 0.02 * torch.randn_like(pictures)).clamp(0, 1), labels)


def split() -> Split:
    return Split(render(8000), render(2000))


def samples() -> dict[int, Tensor]:
    sky_and_grass = torch.tensor([[0.5, 0.68, 0.88], [0.7, 0.8, 0.88], [0.4, 0.55, 0.36], [0.3, 0.44, 0.26]])
    scenery = sky_and_grass.T.reshape(1, 3, 4, 1).expand(len(SIGNS), -1, -1, -1)
    return dict(enumerate(place(faces(), Pose(size=(0.92, 0.92)), scenery)))
