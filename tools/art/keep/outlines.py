"""Turns areas of cells into polygons."""

from collections.abc import Iterator

import numpy as np

from kit.pixels import Mask, Point


def _turns(before: Point, here: Point, after: Point) -> bool:
    return (here[0] - before[0]) * (after[1] - here[1]) != (here[1] - before[1]) * (after[0] - here[0])


def outlines(cells: Mask, size: int = 16) -> Iterator[list[Point]]:
    """One for each area, through the middles of its outer sides. Holes are left out."""
    padded = np.pad(cells, 1)

    def inside(x: int, y: int) -> bool:
        return bool(padded[y + 1, x + 1])

    # A side is a cell and a heading, with the outside on its left.
    sides = {(int(x), int(y), dx, dy) for y, x in zip(*np.nonzero(cells))
             for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)) if not inside(x + dy, y - dx)}
    while sides:
        side, points = min(sides), []
        while side in sides:
            sides.remove(side)
            x, y, dx, dy = side
            points.append(((x + 0.5 + dy / 2) * size, (y + 0.5 - dx / 2) * size))
            if inside(x + dx + dy, y + dy - dx):
                side = x + dx + dy, y + dy - dx, dy, -dx
            elif inside(x + dx, y + dy):
                side = x + dx, y + dy, dx, dy
            else:
                side = x, y, -dy, dx
        following = points[1:] + points[:1]
        if sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(points, following)) > 0:
            yield [here for before, here, after in zip(points[-1:] + points, points, following)
                   if _turns(before, here, after)]
