"""The 47 pieces of a "blob" sheet. A piece is the sum of the neighbours that it joins."""

import numpy as np

from .pixels import Field, Mask, coordinates, noise

NORTH, EAST, SOUTH, WEST, WHOLE = 1, 4, 16, 64, 255
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_CORNERS = ((2, EAST, NORTH), (8, EAST, SOUTH), (32, WEST, SOUTH), (128, WEST, NORTH))


def _tidy(joins: int) -> int:
    """A corner counts only when both sides next to it join."""
    return joins & ~sum(corner for corner, a, b in _CORNERS if not (joins & a and joins & b))


PIECES = sorted({_tidy(joins) for joins in range(256)})


def tiles(painted: Mask, first: int) -> np.ndarray:
    """The cells of a layer, for a sheet that starts at that gid."""
    padded = np.pad(painted, 1, "edge")
    joins = sum(np.roll(padded, (-dy, -dx), (0, 1))[1:-1, 1:-1] * (1 << bit)
                for bit, (dx, dy) in enumerate(_AROUND))
    places = np.array([PIECES.index(_tidy(joins)) for joins in range(256)])
    return (first + places[joins]) * painted


def depth(joins: int, radius: float, wobble: float = 0, dx: int = 0, dy: int = 0) -> Field:
    """How far inside the border each pixel is, or the one that lies dx and dy from it."""
    x, y = coordinates(16, 16)
    to = {WEST: x + dx, EAST: 16 - x - dx, NORTH: y + dy, SOUTH: 16 - y - dy}
    distances = [np.full(x.shape, 16.0)] + [to[side] for side in to if not joins & side]
    for corner, a, b in _CORNERS:
        if not joins & (a | b):
            distances.append(np.where((to[a] < radius) & (to[b] < radius),
                                      radius - np.hypot(radius - to[a], radius - to[b]), 16))
        elif not joins & corner:
            distances.append(np.hypot(np.maximum(to[a], 0), np.maximum(to[b], 0)))
    waves = np.roll(noise(16, 16, (4, 4), 3) - 0.5, (-dy, -dx), (0, 1))
    return np.min(distances, 0) + waves * wobble
