"""Ground seen from the side: stones that fade into the dark, under a cap of moss or grass."""

import numpy as np

from .palette import indices
from .pixels import Field, Mask, Picture, Point, blurred, cells, darken, noise, outline, shifted


def depth_of(mask: Mask, limit: int) -> np.ndarray:
    """How far each pixel lies inside the mask, which goes on past the picture's edges."""
    depth, inside = np.zeros(mask.shape, int), mask
    for step in range(limit):
        depth += inside
        around = np.pad(inside, 1, "edge")
        inside = inside & around[:-2, 1:-1] & around[2:, 1:-1]
        inside &= around[1:-1, :-2] & around[1:-1, 2:]
        if step % 2:
            inside &= around[:-2, :-2] & around[2:, 2:] & around[:-2, 2:] & around[2:, :-2]
    return depth


def repeated(pattern: np.ndarray, like: np.ndarray) -> np.ndarray:
    (height, width), (rows, columns) = like.shape, pattern.shape
    return np.tile(pattern, (height // rows + 1, width // columns + 1))[:height, :width]


class Stones:
    """A seamless pattern of bevelled stones. As it repeats, a level needs few different tiles."""

    def __init__(self, numbers: np.ndarray, seed: int = 1) -> None:
        period = len(numbers)
        y, x = np.indices(numbers.shape)
        random = np.random.RandomState(seed)
        self.face = np.zeros(numbers.shape, bool)
        self.to_middle = np.zeros((2, period, period), int)
        self.relief = np.zeros(numbers.shape, int)
        self.chance = random.rand(numbers.max() + 1)[numbers]
        for number in np.unique(numbers):
            own = numbers == number
            dy, dx = (period // 2 - round(np.angle(np.exp(2j * np.pi * axis[own] / period).sum())
                                          * period / 2 / np.pi) for axis in (y, x))
            stone = np.roll(own, (dy, dx), (0, 1))  # Now whole, in the middle of the pattern.
            stone = stone & shifted(stone, -1, 0) & shifted(stone, 0, -1)
            stone &= blurred(stone.astype(float), 1) > 0.58
            corner = x + 2 * y < period * 1.5 - 4
            lit = ~shifted(stone, 0, 1) | (~shifted(stone, 1, 2) & corner)
            dark = ~shifted(stone, -1, -2) | (~shifted(stone, -2, -3) & (x + y > period + 1))
            relief = np.where(lit & (x < period // 2 + 4), 1, np.where(dark, -1, 0)) * stone
            self.face |= np.roll(stone, (-dy, -dx), (0, 1))
            self.relief += np.roll(relief, (-dy, -dx), (0, 1))
            for axis, (place, move) in enumerate(((y, dy), (x, dx))):
                self.to_middle[axis][own] = period // 2 - (place[own] + move) % period

    @classmethod
    def boulders(cls, period: int, size: Point, seed: int) -> "Stones":
        return cls(cells(period, period, size, seed), seed)

    def at_middles(self, values: np.ndarray) -> np.ndarray:
        """Gives all of each stone the value at its middle."""
        y, x = np.indices(values.shape) + [repeated(move, values) for move in self.to_middle]
        return values[y.clip(0, values.shape[0] - 1), x.clip(0, values.shape[1] - 1)]

    def paint(self, tone: np.ndarray, ramp: str) -> Picture:
        """`tone` is the place in the ramp of each stone's flat face."""
        face, relief = repeated(self.face, tone), repeated(self.relief, tone)
        return indices(ramp)[np.clip(np.where(face, tone + relief, tone - 2), 0, len(ramp) - 1)]


def _below_floor(solid: Mask, limit: int) -> np.ndarray:
    """1 on the top pixel of a floor, 2 under that and so on. Elsewhere, more than the limit."""
    result = np.full(solid.shape, limit + 1)
    layer = solid & shifted(~solid, 0, 1)
    for depth in range(1, limit + 1):
        result[layer] = depth
        layer = shifted(layer, 0, 1) & solid
    return result


def _capped(picture: Picture, solid: Mask, ramp: str, period: int, blades: bool) -> Picture:
    """`ramp` has five shades."""
    below = _below_floor(solid, 12)

    def along(size: float, seed: int) -> Field:
        return repeated(noise(period, 1, (size, 1), seed), solid)

    thickness = (3.2 + along(3, 3) * 3.5 + along(8, 5) * 2.5).astype(int)
    cap = below <= thickness
    tone = np.select([below == 1, below == thickness, below <= 1.4 + along(2, 8) * 2.4,
                      below == thickness - 1], [3 + (along(4, 2) > 0.55), 0, 3, 1], 2)
    picture = darken(picture, shifted(cap, 0, 1) | shifted(cap, 1, 2))
    picture = np.where(cap, indices(ramp)[tone], picture)
    for height, share, shade in ((1, 0.55, 3), (2, 0.8, 2)) if blades else ():
        blade = shifted(below == 1, 0, -height) & ~solid & (along(1, 7) > share)
        picture[blade] = indices(ramp)[shade]
    return picture


def ground(solid: Mask, stones: Stones, ramp: str, cap: str, fade: tuple[int, ...] = (9, 18, 28),
           bulge: int = 4, blades: bool = True) -> Picture:
    """Floors follow the mask exactly, while walls and ceilings follow the stones, by up to `bulge`
    pixels. Stones are a shade darker past each depth in `fade`."""
    depth, distance = depth_of(solid, fade[-1] + 8), depth_of(~solid, bulge + 1)
    floor = _below_floor(solid, 5) <= 5
    raised = [shifted(floor, dx, -dy) for dy in range(8) for dx in (-4, 0, 4)]
    over_floor = np.any(raised, 0) & ~solid
    whole = stones.at_middles(solid) & repeated(stones.face, solid)
    shape = whole & (distance <= bulge) & ~over_floor | (depth > 2) | floor

    sunk = stones.at_middles(depth) + (repeated(stones.chance, solid) - 0.5) * fade[0]
    picture = stones.paint(len(ramp) - 2 - np.digitize(sunk, fade), ramp) * shape
    picture = np.where(over_floor, 0, outline(picture, ramp[0])).astype(np.uint8)
    return _capped(picture, solid, cap, len(stones.face), blades)
