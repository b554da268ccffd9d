"""Mountains, trees and clouds, for backdrops that repeat sideways."""

import numpy as np

from .pixels import Picture, blank, coordinates, dither, ellipse, noise, paste, shade


def mountains(width: int, height: int, peaks: list[tuple[int, int]], ramp: str,
              mist: str = "") -> Picture:
    """`ramp` is the shaded side, the lit side, and then perhaps the same for snow. Their feet fade
    to the colour `mist`."""
    x, y = coordinates(width, height)
    picture = blank(width, height)
    for middle, top in peaks:
        across, down = (x - middle + width / 2) % width - width / 2, y - top
        crags = (noise(width, 1, (14, 1), middle) - 0.5) * 9
        crags += (noise(width, 1, (4, 1), top) - 0.5) * 3
        inside = down > abs(across) * 0.78 + crags * np.minimum(abs(across) / 12, 1)
        spur = (noise(1, height, (1, 7), middle) - 0.5) * down * 0.55 + down * 0.12
        slanted = (x + y * np.sign(-across) * 0.7).astype(int) % width
        gullies = noise(width, height, (7, 22), middle)[y.astype(int), slanted]
        lit = (across < spur) ^ ((gullies > 0.76) & (down > 8))
        snow = (len(ramp) > 2) & (down < 10 + gullies * 26 - top * 0.1)
        paste(picture, dither((lit + 2 * snow) / (len(ramp) - 1), ramp, 0) * inside)
    if mist:
        paste(picture, dither((y - height + 34) / 26, "." + mist, 1) * (picture > 0))
    return picture


def pine(height: int, ramp: str) -> Picture:
    x, y = coordinates(height * 2 // 3 | 1, height)
    across, tier = x - x.shape[1] / 2, max(4, height // 6)
    bough = (y + abs(across) * -0.3) % tier / tier
    half = 0.6 + y * 0.27 * (0.55 + 0.55 * bough)
    light = 0.5 - across / half * 0.45 + (bough - 0.6) * 0.7
    return dither(light, ramp, 0) * (abs(across) < half)


def forest(width: int, height: int, tallest: int, ramp: str, seed: int) -> Picture:
    """Pines on rolling ground."""
    random = np.random.RandomState(seed)
    _, y = coordinates(width, height)
    foot = tallest + noise(width, 1, (80, 1), seed) * 16
    picture = dither(y * 0, ramp) * (y > foot - 3)
    for x in random.randint(0, width, width * 4 // tallest):
        tree = pine(random.randint(tallest // 2, tallest), ramp)
        paste(picture, tree, x - tree.shape[1] // 2, int(foot[0, x]) - len(tree), wrap=True)
    return picture


def cloud(width: int, ramp: str, seed: int) -> Picture:
    """Billows on a flat base."""
    random, height = np.random.RandomState(seed), width * 2 // 5
    picture = blank(width, height)
    for place, size in ((0.42, 1), (0.62, 0.72), (0.24, 0.56), (0.8, 0.42), (0.48, 0.5),
                        (0.11, 0.3), (0.91, 0.22)):
        radius = size * height * random.uniform(0.46, 0.56)
        billow = ellipse(width, height + 9, (place * width, height - radius * 0.7),
                         (radius * 1.15, radius))
        paste(picture, shade(billow, ramp, 4))
    return picture
