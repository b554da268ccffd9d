"""What grows in the village and the wood."""

import numpy as np

from kit import blobs, meadow
from kit.pixels import (Picture, blank, coordinates, darken, ellipse, fill, framed, grid, grids, lighten,
                        line, noise, outline, paste, shade, shifted)
from kit.surfaces import masonry, scatter, toned
from kit.trees import AUTUMN, BLOSSOM, SUMMER, boulder, bush, foliage, pine

from .painter import Stamp

SHADY, MISTY = "0ghijk", "mstuv7"

GRASS = [meadow.grass(seed) for seed in range(8)]
FLOWERS = [meadow.flowers(*pair, seed)[0] for seed, pair in enumerate(("7E", "ED", "KF", "q7", "CF", "7E"))]
FERN = grid("""
    ......l......
    .kl...k...lk.
    k.jk.ljk.kj.k
    ...jk.j.kj...
    .lkkjijijkkl.
    kjj.ihihi.jjk
    j..hhghghh..j""")
LEAVES = grids("DE. .D. C.. ED \n .DC DC. DD. .C")
CAPS = grid("""
    ..vvu.......
    .v7vuu......
    vvvuuut..vu.
    .tssst..v7ut
    ...6.....ss.
    ...65.vu.6..
    ...65..6.5..""")


def leaves(seed: int) -> Picture:
    random, picture = np.random.RandomState(seed), blank(16, 16)
    for _ in range(3):
        paste(picture, LEAVES[random.randint(4)], *random.randint(14, size=2))
    return picture


LITTER = [*map(leaves, range(3)), framed(FERN, 16, 16, dy=-3), framed(FERN[:, ::-1], 16, 16, -1, -7),
          meadow.toadstools(), meadow.pebbles()]
LILIES = [meadow.lily(False), meadow.lily(True)]


def undergrowth(joins: int, seed: int) -> Picture:
    return darken(meadow.long_grass(joins, seed))


def water(joins: int, seed: int) -> Picture:
    return meadow.water(joins, seed)[0]


def bark(mask: np.ndarray, ramp: str, seed: int) -> Picture:
    """Furrowed, and round."""
    height, width = mask.shape
    furrows = noise(width, height, (2, 9), seed)
    wood = shade(mask, ramp, max(2, width // 22))
    return lighten(darken(wood, furrows < 0.3), (furrows > 0.8) & mask)


def trunk(width: int, height: int, girth: float, ramp: str, seed: int) -> Picture:
    x, y = coordinates(width, height)
    flare = np.maximum(y - height + girth * 2.6, 0) ** 2 / girth / 5.5
    toes = np.cos((x - width / 2) / girth * 3.6) * girth * 0.3
    return bark((abs(x - width / 2) < girth + flare) & (y < height - 1 - girth * 0.3 + toes), ramp, seed)


def tree(seed: int, ramp: str, size: tuple[int, int] = (48, 44), wood: str = "abccd") -> Stamp:
    width, height = size
    picture = framed(trunk(width, 26, 3.6 + width / 60, wood, seed), width, height + 15)
    crown = paste(blank(width, height + 15), foliage(width, height, ramp, seed, 5.2 + width / 60))
    picture = paste(darken(picture, shifted(crown, 0, 5) > 0), crown)
    return Stamp(outline(picture), "#", (width * 0.42, 8))


OAKS = [tree(seed, SUMMER) for seed in (1, 2)]
DARK_OAKS = [tree(seed, SHADY) for seed in (3, 4)]
MAPLE, CHERRY, BIRCH = tree(5, AUTUMN), tree(6, BLOSSOM), tree(7, "hijklF", (40, 42), "45677")
BIG_MAPLE, WILLOW = tree(8, AUTUMN, (76, 60)), tree(9, MISTY)
PINES = [Stamp(pine(seed, tiers), "#", (13, 6)) for seed, tiers in ((1, 6), (2, 5))]
BUSHES = [Stamp(outline(np.pad(foliage(22, 19, ramp, seed, 4), 1)), "-")
          for seed, ramp in enumerate((SUMMER, SHADY, SUMMER))]
BERRIES = Stamp(bush(4, "KC CB"), "-", (9, 4))
ROCK, BOULDER = Stamp(boulder(16, 14, 3), "#", (9, 4)), Stamp(boulder(32, 26, 5), "##", (17, 6))
TOADSTOOLS = Stamp(outline(framed(CAPS, 16, 16, dy=-3), "s"), "-",
                   glow=framed(CAPS * np.isin(CAPS, grid("vu7")), 16, 16, dy=-3))
REEDS = framed(grid("""
    ...c......
    ...c...c..
    k..b...c..
    .k.j.k.b.k
    .j.jk..jk.
    .jijj.jij.
    .qiiiqiiq."""), 16, 16, dy=-4)


def _log() -> Stamp:
    x, y = coordinates(32, 16)
    picture = bark(((abs(x - 16) < 14) & (abs(y - 9) < 5)).T, "abcd", 3).T.copy()
    paste(picture, toned(2.6 - np.hypot((x - 28) * 1.6, y - 9) % 3 * 0.6, "cdef") * ellipse(32, 16, (28, 9), (3, 5)))
    paste(picture, grid(".kkl..k. jkjjkjjj .ij.i.i."), 7, 3)
    return Stamp(outline(picture), "--", (16, 4))


def _old_tree() -> Stamp:
    """The heart of the wood. Its door is two cells wide, and the game puts a gate in it."""
    width, height = 192, 144
    x, y = coordinates(width, height)
    wood = trunk(width, height, 27, "abccd", 2) > 0
    for side in (-1, 1):
        for points, thickness in ((((20, 112), (48, 126), (62, 138)), 11), (((52, 128), (70, 130), (78, 140)), 6),
                                  (((14, 84), (44, 62), (60, 40)), 14)):
            wood |= line(width, height, [(96 + side * u, v) for u, v in points], thickness)
    picture = bark(wood & (y > 30), "abbccd", 4)
    moss = (noise(width, height, (9, 5), 3) > 0.56) & ~shifted(wood, 0, 4) & wood
    paste(picture, shade(moss, "hijk", 1))

    reach = np.hypot(x - 96, np.minimum(y - 126, 0))
    paste(picture, masonry(x, y, 3.4 - (x - 96) / 40, size=(6, 5)) * (reach < 21))
    paste(picture, toned((y - 128) / 9 + (y % 4 < 1) * (y > 132), "0123") * (reach < 15))

    crown = blank(width, height)
    for left, top, size, seed in ((4, 22, (76, 58), 1), (112, 22, (76, 58), 2), (40, 1, (112, 80), 3)):
        clump = paste(blank(width, height), foliage(*size, MISTY, seed, 7.5), left, top)
        crown = paste(darken(crown, shifted(clump, 2, 3) > 0), clump)
    picture = paste(darken(picture, shifted(crown, 0, 9) > 0), crown)
    for left in (22, 37, 52, 63, 128, 141, 158, 171):
        top = np.nonzero(crown[:, left])[0].max()
        paste(picture, fill((x // 1 == left) & (y > top) & (y < top + 7 + left % 11), "t"))
        paste(picture, grid(".u. uvu .t."), left - 1, top + 7 + left % 11)
    return Stamp(outline(picture), "...######... ...--##--... ..---..---.. .----..----.", (84, 14))


LOG, OLD_TREE = _log(), _old_tree()


def bed(joins: int, seed: int) -> Picture:
    """Rows of cabbages and pumpkins."""
    inside = blobs.depth(joins, 5, 1)
    _, y = coordinates(16, 16)
    ground = toned(1 + (y % 8 < 2) - (y % 8 > 6) - (inside < 2), "bcd") * (inside > 1)
    crop = grid("..ih.. .EDED. EDEDDC DDDCDC .CCCB." if (joins + seed) % 3 == 0 else ".kllk. kjlkjj jkjjki ijjjih .hhhh.")
    for left, top in ((2, 2), (8, 9)):
        paste(ground, crop, left, top)
    return ground


def _wear(seed: int) -> Picture:
    """A flat stone, a hollow or a tuft, to lie on a road."""
    random = np.random.RandomState(seed)
    x, y = coordinates(16, 16)
    spot = ellipse(16, 16, random.uniform(6, 10, 2), (random.uniform(2.6, 4.4), 2.4))
    if seed % 3 == 0:
        return paste(fill(shifted(spot, 0, 1), "d"), shade(spot, "eff", 1))
    if seed % 3 == 1:
        return fill(spot & (scatter(x / 2, y, seed) > 0.4), "d")
    return paste(blank(16, 16), grid(".k..k. kj.kj. .jjjik .iiii."), *random.randint(3, 8, 2))


WEAR = [_wear(seed) for seed in range(8)]
