"""Paints levels as one would in LDtk: with terrains, and with stamps of several tiles.

A stamp's lower rows go on the layer Things, behind the actors, and the rest on Canopy, in front of
them. Its shadow goes on Shadows, and what shines by itself on Glow.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kit import blobs
from kit.ldtk import CELL, Entity, Layer, Level, Project, Value
from kit.pixels import Mask, Picture, blank, coordinates, ellipse, fill, framed, line, noise, paste
from kit.sheets import save_png

WALL, LOW, WATER, PATH = 1, 2, 3, 4  # Only a wall casts a shadow, and only a path can be walked on.
VALUES = [("wall", "#414468", "solid"), ("low", "#A96A4A", "solid"), ("water", "#2A74C0", "solid"),
          ("path", "#F0CF94", "")]
LAYERS = [Layer("Ground"), Layer("Shadows", opacity=0.3), Layer("Things"), Layer("Entities", "Entities"),
          Layer("Glow"), Layer("Canopy"), Layer("Terrain", "IntGrid", 0.3, VALUES)]
COLUMNS, VARIANTS = 24, 6

Terrain = Callable[[int, int], Picture]  # Of the neighbours that it joins, and a seed.
Spot = tuple[float, float]  # A column and a row.


@dataclass(eq=False)
class Stamp:
    """It stands on the middle of its bottom edge. `foot` has its lower rows, in which "#" is a
    wall and "-" is low. With no foot, it lies on the ground."""
    picture: Picture
    foot: str = ""
    shadow: Spot | None = None  # The radii of an oval.
    glow: Picture | None = None  # Of the picture's size.


class Sheet:
    """The tileset. It holds only what was used, and a picture's tiles lie together."""

    def __init__(self) -> None:
        self.pixels = blank(COLUMNS * CELL, 200 * CELL)
        self._taken = np.zeros((200, COLUMNS), bool)
        self._places: dict[tuple, tuple[int, int]] = {}

    def place(self, picture: Picture) -> tuple[int, int]:
        """The row and column where a picture of whole cells lies."""
        key, rows, columns = (picture.shape, picture.tobytes()), len(picture) // CELL, picture.shape[1] // CELL
        if key not in self._places:
            row, column = self._places[key] = next(
                (row, column) for row, column in np.ndindex(len(self._taken), COLUMNS - columns + 1)
                if not self._taken[row:row + rows, column:column + columns].any())
            self._taken[row:row + rows, column:column + columns] = True
            paste(self.pixels, picture, column * CELL, row * CELL)
        return self._places[key]

    def save(self, path: Path, image: str, levels: list[Level]) -> None:
        pixels = self.pixels[:self._taken.any(1).sum() * CELL]
        save_png(path.parent / image, pixels)
        used = [layer for layer in LAYERS
                if layer.kind != "Tiles" or any(layer.name in level.tiles for level in levels)]
        Project(image, pixels.shape[::-1], used, "#0D0B1A").save(path, levels, separate=len(levels) > 1)


class Painter:
    def __init__(self, sheet: Sheet, name: str, place: tuple[int, int], size: tuple[int, int],
                 **fields: Value) -> None:
        self.sheet, self.size = sheet, size
        self.level = Level(name, place, np.zeros(size[::-1], int), fields)
        self.grid = self.level.grid
        self.random = np.random.RandomState(sum(name.encode()))
        self._stamps: list[tuple[int, int, Stamp]] = []

    def oval(self, center: Spot, radii: Spot) -> Mask:
        return ellipse(*self.size, center, radii)

    def box(self, column: int, row: int, width: int, height: int) -> Mask:
        x, y = coordinates(*self.size)
        return (x > column) & (x < column + width) & (y > row) & (y < row + height)

    def road(self, points: list[Spot], width: int = 2) -> Mask:
        """As a square brush would paint it, whose top left cell follows the points."""
        thin = line(*self.size, points)
        return np.logical_or.reduce([self.box(column, row, width, width) for row, column in np.argwhere(thin)])

    def patches(self, share: float, size: float = 4) -> Mask:
        field = noise(*self.size, (size, size), self.random.randint(1000))
        return field < np.quantile(field, share)

    def put(self, layer: str, picture: Picture, column: int, row: int) -> None:
        """A picture of whole cells, by its top left one. It replaces what it hides."""
        top, left = self.sheet.place(picture)
        for down, across in np.ndindex(len(picture) // CELL, picture.shape[1] // CELL):
            self._put_tile(layer, top + down, left + across, column + across, row + down)

    def _put_tile(self, layer: str, top: int, left: int, column: int, row: int) -> None:
        tile = self.sheet.pixels[top * CELL:(top + 1) * CELL, left * CELL:(left + 1) * CELL]
        if tile.any() and 0 <= column < self.size[0] and 0 <= row < self.size[1]:
            stack = self.level.tiles.setdefault(layer, {}).setdefault((int(row), int(column)), [])
            stack[:] = [*([] if tile.all() else stack), top * COLUMNS + left]

    def strew(self, pictures: list[Picture], where: Mask, share: float = 1, layer: str = "Ground") -> None:
        for row, column in np.argwhere(where & (self.random.rand(*where.shape) < share)):
            self.put(layer, pictures[self.random.randint(len(pictures))], column, row)

    def paint(self, terrain: Terrain, where: Mask, value: int = 0, layer: str = "Ground") -> None:
        pieces = [terrain(joins, 0) for joins in blobs.PIECES]
        pieces += [terrain(blobs.WHOLE, seed + 1) for seed in range(VARIANTS)]
        for piece in pieces:
            self.sheet.place(piece)
        numbers = blobs.tiles(where, 0)
        numbers += (numbers == len(blobs.PIECES) - 1) * self.random.randint(VARIANTS + 1, size=where.shape)
        for row, column in np.argwhere(where):
            self.put(layer, pieces[numbers[row, column]], column, row)
        if value:
            self.grid[where] = value

    def stamp(self, stamp: Stamp, *cells: tuple[int, int]) -> None:
        """Each cell is the middle one of its bottom row, or the one to the right of the middle."""
        for column, row in cells:
            self._stamps.append((row, column, stamp))
            for up, marks in enumerate(reversed(stamp.foot.split())):
                for across, mark in enumerate(marks):
                    cell = self.box(column - len(marks) // 2 + across, row - up, 1, 1)
                    if mark != ".":
                        self.grid[cell & (self.grid != WALL)] = WALL if mark == "#" else LOW

    def _put_stamp(self, row: int, column: int, stamp: Stamp) -> None:
        height, width = stamp.picture.shape
        foot = stamp.foot.split()
        rows, columns = -(-height // CELL), -(-width // CELL)
        columns += (columns - len(foot[0])) % 2 if foot else 0
        first_row, first_column = row + 1 - rows, column - columns // 2

        top, left = self.sheet.place(framed(stamp.picture, columns * CELL, rows * CELL))
        for down, across in np.ndindex(rows, columns):
            layer = "Ground" if not foot else "Things" if rows - down <= len(foot) else "Canopy"
            self._put_tile(layer, top + down, left + across, first_column + across, first_row + down)
        if stamp.glow is not None:
            self.put("Glow", framed(stamp.glow, columns * CELL, rows * CELL), first_column, first_row)
        if stamp.shadow and (self.grid[row + 1:row + 2, max(column - 1, 0):column + 2] != WALL).any():
            oval = ellipse((columns + 1) * CELL, 3 * CELL, (columns * CELL / 2 + 2, 29), stamp.shadow)
            self.put("Shadows", fill(oval, "m"), first_column, row - 1)

    def entity(self, name: str, column: float, row: float, size: Spot = (1, 1), /, **fields: Value) -> None:
        """By its top left cell."""
        width, height = round(size[0] * CELL), round(size[1] * CELL)
        self.level.entities.append(Entity(name, round(column * CELL) + width // 2, round(row * CELL) + height,
                                          width, height, fields))

    def finish(self) -> Level:
        for entry in sorted(self._stamps, key=lambda entry: entry[:2]):
            self._put_stamp(*entry)
        return self.level


def grown(mask: Mask, cells: int = 1) -> Mask:
    padded = np.pad(mask, cells, "edge")
    rows, columns = mask.shape
    return np.logical_or.reduce([padded[y:y + rows, x:x + columns] for y, x in np.ndindex((2 * cells + 1,) * 2)])


def smoothed(mask: Mask) -> Mask:
    """Without the parts that are one cell wide, which no terrain draws well."""
    padded = np.pad(mask, 1, "edge")
    square = padded[:-1, :-1] & padded[1:, :-1] & padded[:-1, 1:] & padded[1:, 1:]
    return square[:-1, :-1] | square[1:, :-1] | square[:-1, 1:] | square[1:, 1:]
