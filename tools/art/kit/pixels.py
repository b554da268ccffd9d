"""Pictures are arrays of palette indices, by row and then column. Masks are arrays of booleans."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from .palette import DARKER, INDEX, LETTERS, LIGHTER, indices

Picture = np.ndarray
Mask = np.ndarray
Field = np.ndarray  # Of floats, mostly from 0 to 1.
Point = tuple[float, float]

_BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def blank(width: int, height: int, letter: str = ".") -> Picture:
    return np.full((height, width), INDEX[letter], np.uint8)


def grid(text: str, legend: dict[str, str] | None = None) -> Picture:
    """Reads rows of palette letters, in which "." is clear. `legend` renames other characters."""
    rows = text.translate(str.maketrans(legend or {})).split()
    width = max(map(len, rows))
    return np.array([indices(row.ljust(width, ".")) for row in rows])


def grids(text: str, legend: dict[str, str] | None = None) -> list[Picture]:
    """Reads frames that stand side by side, with spaces between them."""
    rows = [line.split() for line in text.strip().splitlines()]
    return [grid(" ".join(frame), legend) for frame in zip(*rows, strict=True)]


def paste(target: Picture, source: Picture, x: int = 0, y: int = 0, wrap: bool = False) -> Picture:
    """Draws what is not clear onto the target, and returns that. `wrap` keeps it seamless."""
    rows, columns = np.nonzero(source)
    colors = source[rows, columns]
    height, width = target.shape
    rows, columns = rows + y, columns + x
    if wrap:
        rows, columns = rows % height, columns % width
    inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
    target[rows[inside], columns[inside]] = colors[inside]
    return target


def framed(picture: Picture, width: int, height: int, dx: int = 0, dy: int = 0) -> Picture:
    """The picture standing on the middle of the bottom edge of a frame."""
    rows, columns = picture.shape
    return paste(blank(width, height), picture, (width - columns) // 2 + dx, height - rows + dy)


def fill(mask: Mask, letter: str) -> Picture:
    return (mask * INDEX[letter]).astype(np.uint8)


def recolor(picture: Picture, old: str, new: str) -> Picture:
    table = np.arange(len(LETTERS), dtype=np.uint8)
    table[indices(old)] = indices(new)
    return table[picture]


def darken(picture: Picture, where: Mask | bool = True) -> Picture:
    return np.where(where, DARKER[picture], picture)


def lighten(picture: Picture, where: Mask | bool = True) -> Picture:
    return np.where(where, LIGHTER[picture], picture)


def shifted(array: np.ndarray, dx: int, dy: int) -> np.ndarray:
    """Moves a picture or a mask. What comes in at the edges is clear."""
    reach = max(abs(dx), abs(dy), 1)
    return np.roll(np.pad(array, reach), (dy, dx), (0, 1))[reach:-reach, reach:-reach]


def outline(picture: Picture, letter: str | None = None) -> Picture:
    """Adds a line around it, in the room that it has. With no letter, the line is a deep shade of
    what it touches, and deepest away from the light."""
    result = picture.copy()
    for dx, dy, steps in ((1, 0, 3), (0, 1, 3), (-1, 0, 2), (0, -1, 2)):
        beside = shifted(picture, dx, dy)
        edge = (result == 0) & (beside != 0)
        for _ in range(steps):
            beside = DARKER[beside]
        result[edge] = INDEX[letter] if letter else beside[edge]
    return result


def coordinates(width: int, height: int) -> tuple[Field, Field]:
    """The x and the y of each pixel's middle."""
    x, y = np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5)
    return x, y


def ellipse(width: int, height: int, center: Point, radii: Point) -> Mask:
    x, y = coordinates(width, height)
    return ((x - center[0]) / radii[0]) ** 2 + ((y - center[1]) / radii[1]) ** 2 <= 1


def polygon(width: int, height: int, points: Sequence[Point]) -> Mask:
    image = Image.new("1", (width, height))
    ImageDraw.Draw(image).polygon(list(points), fill=1)
    return np.array(image)


def line(width: int, height: int, points: Sequence[Point], thickness: int = 1) -> Mask:
    image = Image.new("1", (width, height))
    ImageDraw.Draw(image).line(list(points), fill=1, width=thickness, joint="curve")
    return np.array(image)


def dither(light: Field, ramp: str, softness: float = 1) -> Picture:
    """Maps 0 to 1 onto a ramp. `softness` is the share of each band that is dithered."""
    height, width = light.shape
    pattern = np.tile(_BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width]
    place = light * (len(ramp) - 1) + 0.5 + (pattern - 0.5) * softness
    return indices(ramp)[np.clip(place, 0, len(ramp) - 1).astype(int)]


def blurred(field: Field, passes: int) -> Field:
    for _ in range(passes):
        field = (shifted(field, -1, 0) + 2 * field + shifted(field, 1, 0)) / 4
        field = (shifted(field, 0, -1) + 2 * field + shifted(field, 0, 1)) / 4
    return field


def shade(mask: Mask, ramp: str, roundness: int = 3, softness: float = 0) -> Picture:
    """Fills a shape as a solid that is lit from the top left. Edges curve over about `roundness`
    pixels."""
    margin = roundness * 2
    height = blurred(np.pad(mask, margin).astype(float), roundness**2 // 2 + 1)
    down, right = np.gradient(height)
    light = 0.5 + (0.6 * right + 0.9 * down) * roundness * 1.1
    return dither(light[margin:-margin, margin:-margin], ramp, softness) * mask


def noise(width: int, height: int, size: Point, seed: int) -> Field:
    """Smooth and seamless, with blobs of about that size."""
    across, down = max(1, round(width / size[0])), max(1, round(height / size[1]))
    corners = np.random.RandomState(seed).rand(down, across)
    x, y = coordinates(width, height)
    (u, column), (v, row) = np.modf(x * across / width), np.modf(y * down / height)
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)

    def corner(dx: int, dy: int) -> Field:
        return corners[(row.astype(int) + dy) % down, (column.astype(int) + dx) % across]

    top, bottom = (corner(0, dy) * (1 - u) + corner(1, dy) * u for dy in (0, 1))
    return top * (1 - v) + bottom * v


def cells(width: int, height: int, size: Point, seed: int) -> np.ndarray:
    """Seamless irregular cells of about that size: each pixel has the number of its cell."""
    random = np.random.RandomState(seed)
    across, down = max(1, round(width / size[0])), max(1, round(height / size[1]))
    x, y = coordinates(width, height)
    nearest, numbers = np.full(x.shape, np.inf), np.zeros(x.shape, int)
    for number in range(across * down):
        row, column = divmod(number, across)
        dx = abs(x - (column + row % 2 / 2 + random.uniform(0.1, 0.9)) % across * width / across)
        dy = abs(y - (row + random.uniform(0.1, 0.9)) * height / down)
        distance = np.hypot(np.minimum(dx, width - dx) / size[0],
                            np.minimum(dy, height - dy) / size[1])
        numbers[distance < nearest] = number
        nearest = np.minimum(nearest, distance)
    return numbers
