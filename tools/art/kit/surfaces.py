"""Building materials. Each takes a place (u, v) on the surface for every pixel, with v running
down, so it can be wrapped round a tower or laid on a slant. `light` counts steps up the ramp."""

import numpy as np

from .palette import indices
from .pixels import Field, Picture

Light = Field | float


def toned(light: Field, ramp: str) -> Picture:
    return indices(ramp)[np.clip(np.floor(light + 0.5), 0, len(ramp) - 1).astype(int)]


def scatter(a: Field, b: Field, seed: int = 0) -> Field:
    """From 0 to 1, and the same for the same whole numbers."""
    table = np.random.RandomState(seed).rand(32, 32)
    return table[np.floor(a).astype(int) % 32, np.floor(b).astype(int) % 32]


def _courses(u: Field, v: Field, width: int, height: int, seed: int) -> tuple[Field, Field, Field]:
    """The place in each block of a running bond, and the block's own random number."""
    course, down = np.divmod(np.floor(v), height)
    block, across = np.divmod(np.floor(u) + course % 2 * (width // 2), width)
    # Blocks that straddle the edge of a tile must match whichever tile comes next.
    straddles = (course % 2 == 1) & (block * width % 16 == 0)
    return across, down, np.where(straddles, 0.5, scatter(block, course, seed))


def masonry(u: Field, v: Field, light: Light, ramp: str = "1234567", seed: int = 0,
            size: tuple[int, int] = (8, 4)) -> Picture:
    across, down, own = _courses(u, v, *size, seed)
    joint = (across == size[0] - 1) | (down == size[1] - 1)
    glint = (down == 0) & (across < own * size[0] * 1.4 - size[0] / 2)
    return toned(light + np.where(joint, -1, (own - 0.5) * 0.7 - (own < 0.13) * 0.6 + glint), ramp)


def shingles(u: Field, v: Field, light: Light, ramp: str, seed: int = 0) -> Picture:
    across, down, own = _courses(u, v, 4, 4, seed)
    gap = (down == 3) & (across > 0) | (down == 2) & (across == 3)
    return toned(light + np.where(gap, -1, (own - 0.5) * 0.9 + (down == 1) * 0.25), ramp)


def planks(u: Field, v: Field, light: Light, ramp: str = "abcdef", width: int = 4) -> Picture:
    """They run along v."""
    board, across = np.divmod(np.floor(u), width)
    grain = (scatter(u, (v + board * 3) / 4, 2) > 0.86) * -0.7
    return toned(light + np.where(across == width - 1, -1, grain + (across == 0) * 0.4), ramp)
