"""Trees, bushes and boulders, which stand on the middle of their bottom edge."""

import numpy as np

from .pixels import (Picture, blank, cells, coordinates, darken, ellipse, fill, framed, grid,
                     lighten, outline, paste, polygon, shade, shifted)
from .surfaces import scatter, toned

SUMMER, AUTUMN, BLOSSOM = "ghijkl", "ABCDEF", "GHIJKy"
TRUNK = grid("""
    bb..abba..ab
    .bbabbbaaab.
    ..bbbbbaaa..
    ...bbbbba...
    ...cbcbba...
    ...dccbba...
    ...dcccba...
    ...dcbcba...
    ...dcbcba...
    ...ddccbb...
    ..ddcccbba..
    .ddcdccbcba.
    dcc.dcb..bba
    ....cb......""")


def foliage(width: int, height: int, ramp: str, seed: int, clump: float = 5.5) -> Picture:
    """Clumps of leaves on a ball. Each shades the ones below it."""
    random = np.random.RandomState(seed)
    x, y = coordinates(width, height)
    reach_x, reach_y = width / 2 - clump - 1.5, height / 2 - clump - 1
    count = round(width * height / clump**2 / 1.7)
    spots = [(np.sqrt((n + 0.5) / count) * np.cos(n * 2.4 + seed),
              np.sqrt((n + 0.5) / count) * np.sin(n * 2.4 + seed)) for n in range(count)]
    leaves = scatter((x + y // 2 % 2) / 2, y / 2, seed) - 0.5
    light, covered = np.zeros(x.shape), np.zeros(x.shape, bool)
    for u, v in sorted(spots, key=lambda spot: spot[0] ** 2 + (spot[1] + 0.35) ** 2, reverse=True):
        radius = clump * random.uniform(0.85, 1.15)
        dx = (x - width / 2 - u * reach_x * (1 + 0.14 * v)) / radius
        dy = (y - height / 2 - v * reach_y) / radius * 1.12
        inside = np.hypot(dx, dy) + leaves * 0.36 < 1
        light -= shifted(inside, 1, 2) * ~inside * 0.75
        own = 2.55 - 0.6 * u - 1.05 * v - 0.45 * dx - 0.75 * dy + leaves * 0.6
        light, covered = np.where(inside, own, light), covered | inside
    return toned(np.maximum(light, 0.4), ramp) * covered


def oak(seed: int, ramp: str = SUMMER, size: tuple[int, int] = (44, 38)) -> Picture:
    width, height = size
    tree = framed(TRUNK, width, height + 9, dy=-1)
    return outline(paste(tree, foliage(width, height, ramp, seed)))


def pine(seed: int, tiers: int = 5, ramp: str = "0gstu") -> Picture:
    width, height = 32, tiers * 7 + 15
    x, y = coordinates(width, height)
    tree = framed(TRUNK[5:], width, height, dy=-1)
    for tier in reversed(range(tiers)):
        top, half = 1 + tier * 7 - min(tier, 1) * 4, 5.5 + tier * 2.3
        tall = 11 + min(tier, 1) * 4
        across, down = (x - 16) / half, (y - top) / tall
        fringe = abs((x + tier * 2 + seed) % 4 - 2) * 1.2 + across**2 * 2.5
        inside = (abs(across) < np.maximum(down, 0) ** 1.25 * 1.25 + 0.1 * (down > 0)) & (
            y < top + tall + 1.5 - fringe)
        needles = scatter(x - across * down * 4, y / 3, seed + tier) - 0.5
        tree = darken(tree, shifted(inside, 0, 2) & ~inside)
        paste(tree, toned(1.35 + down * 1.1 - across * 1.15 + needles, ramp) * inside)
    return outline(tree)


def bush(seed: int, berry: str = "") -> Picture:
    picture = foliage(20, 16, SUMMER, seed, 3.8)
    for x, y in ((5, 6), (11, 4), (13, 9), (8, 10)) if berry else ():
        paste(picture, grid(berry), x, y)
    return outline(picture)


def boulder(width: int, height: int, seed: int) -> Picture:
    random = np.random.RandomState(seed)
    corners = [((0.5 + np.cos(turn) * random.uniform(0.4, 0.48)) * (width - 2) + 0.5,
                min((0.58 + np.sin(turn) * random.uniform(0.44, 0.54)) * height, height - 2))
               for turn in np.arange(8) * np.pi / 4 + 0.35]
    mask = polygon(width, height, corners)
    facets = cells(width, height, (9, 7), seed)
    rock = darken(shade(mask, "34456", 4), facets != np.roll(facets, -1, 0))
    return outline(lighten(rock, ~shifted(mask, 1, 1)))


def shadow(width: int, height: int, center: tuple[float, float],
           radii: tuple[float, float]) -> Picture:
    """For a layer that is mostly transparent."""
    return paste(blank(width, height), fill(ellipse(width, height, center, radii), "m"))
