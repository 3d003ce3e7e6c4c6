"""The sample digits and clothes: drawn here, so that the gallery ships no picture from a data set."""

import numpy as np
import torch
from PIL import Image, ImageDraw
from scipy import interpolate, ndimage
from torch import Tensor

ZOOM = 4

# Each stroke is a smooth curve through x,y points on a 100 by 100 page.
DIGITS = [
    ["56,10 32,28 22,62 36,89 62,78 76,44 68,15 50,13"],
    ["58,8 51,50 43,92"],
    ["26,28 46,11 68,20 62,50 38,80 18,84 24,66 52,72 84,84"],
    ["28,18 52,10 70,23 58,41 42,47", "42,47 66,51 74,70 52,89 22,82"],
    ["34,12 25,38 20,56 48,55 78,50", "70,10 65,50 60,92"],
    ["82,12 60,14 38,17", "38,17 34,32 31,46", "31,46 56,45 69,64 52,87 20,80"],
    ["64,8 40,30 27,64 40,89 66,80 72,58 52,55 32,74"],
    ["20,18 48,16 78,14", "78,14 60,50 44,92"],
    ["68,18 48,10 32,24 48,46 63,70 46,90 28,76 48,48 70,28 68,18"],
    ["68,20 50,10 28,26 32,47 54,44 69,22", "69,22 62,56 54,92"],
]

# By Fashion-MNIST class: an outline on the same page, and its brightness.
CLOTHES = {
    0: ("38,2 50,9 62,2 80,9 92,33 78,39 74,31 75,99 25,99 26,31 22,39 8,33 20,9", 0.75),
    1: ("34,0 66,0 69,30 68,99 56,99 51,30 45,99 33,99 31,30", 0.8),
    3: ("40,0 50,8 60,0 66,3 63,34 76,99 24,99 37,34 34,3", 0.8),
    7: ("0,60 8,53 32,46 52,33 60,35 72,45 86,42 94,35 99,54 99,68 10,69", 0.7),
    8: ("4,34 28,34 33,12 67,12 72,34 96,34 98,90 2,90 4,34 34,34 38,18 62,18 66,34", 0.75),
    9: ("0,70 10,62 36,52 52,18 72,22 92,16 94,48 99,62 98,84 74,84 72,76 48,84 4,82", 0.8),
}


def points(text: str) -> list[tuple[float, float]]:
    return [(float(x) * ZOOM, float(y) * ZOOM) for x, y in (point.split(",") for point in text.split())]


def digit(strokes: list[str], pen: float = 6.2 * ZOOM) -> Tensor:
    """As MNIST's were made: fitted into 20 by 20, then moved so that the centre of mass is central in 28 by 28."""
    page = Image.new("L", (100 * ZOOM, 100 * ZOOM))
    draw = ImageDraw.Draw(page)
    for stroke in map(points, strokes):
        curve = interpolate.CubicSpline(np.linspace(0, 1, len(stroke)), stroke, bc_type="natural")
        for x, y in curve(np.linspace(0, 1, 600)):
            draw.circle((x, y), pen, fill=255)
    ink = page.crop(page.getbbox())
    ink.thumbnail((20, 20), Image.Resampling.BOX)
    down, right = ndimage.center_of_mass(np.array(ink))
    picture = Image.new("L", (28, 28))
    picture.paste(ink, (round(14 - right), round(14 - down)))
    return torch.tensor(np.array(picture))[None] / 255


def garment(outline: str, brightness: float) -> Tensor:
    page = Image.new("L", (100 * ZOOM, 100 * ZOOM))
    ImageDraw.Draw(page).polygon(points(outline), fill=255)
    shape = torch.tensor(np.array(page.resize((28, 28), Image.Resampling.BOX)))[None] / 255
    light = 1 + 0.12 * torch.cos(torch.linspace(-2.2, 3, 28))
    return shape * brightness * light


def digits() -> dict[int, Tensor]:
    return {label: digit(strokes) for label, strokes in enumerate(DIGITS)}


def clothes() -> dict[int, Tensor]:
    return {label: garment(*drawing) for label, drawing in CLOTHES.items()}
