"""The sky, and the pieces of the strips."""

import numpy as np

from kit.palette import INDEX
from kit.pixels import (Mask, Picture, blank, coordinates, darken, dither, ellipse, fill, grid, line, noise,
                        paste, polygon, recolor, shade, shifted)


def sky() -> Picture:
    _, y = coordinates(320, 164)
    return dither(y / 156 + (noise(320, 164, (80, 5), 3) - 0.5) * 0.07, "mnopqr7", 0.45)


def cloud(width: int, seed: int) -> Picture:
    random, height = np.random.RandomState(seed), width // 4 + 6
    _, y = coordinates(width, height)
    picture = blank(width, height)
    for place in sorted(random.uniform(0.12, 0.88, width // 6), key=lambda at: abs(at - 0.45)):
        swell = 1 - abs(place - 0.45) * 1.9
        radius = 3 + swell * height * random.uniform(0.16, 0.3)
        middle = height - 4 - swell * random.uniform(0, height * 0.36)
        billow = ellipse(width, height, (place * width, middle), (radius * 1.5, radius))
        crown = ellipse(width, height, (place * width - 2, middle - 2), (radius * 1.5, radius))
        paste(paste(picture, fill(billow, "5")), fill(billow & crown, "6"))
    picture[(picture > 0) & (y > height - 9 + noise(width, 1, (9, 1), seed) * 5)] = INDEX["5"]
    picture[(picture > 0) & (y > height - 5 + noise(width, 1, (14, 1), seed + 1) * 3)] = INDEX["4"]
    return picture[:-2]


def mountain(width: int, height: int, seed: int) -> Picture:
    """Each peak is split by a crooked ridge into a lit and a shaded face. Lower ones stand in front."""
    random = np.random.RandomState(seed)
    x, y = coordinates(width, height)
    picture = blank(width, height)

    def crooked(length: int, step: int, reach: float) -> np.ndarray:
        knots = np.cumsum(random.randint(step // 2, step * 3 // 2, length)) - step
        bends = random.uniform(0.3, 1, length) * (-1) ** np.arange(length) * reach
        return np.interp(np.arange(length), knots, bends)

    places = [0.5, *random.permutation([0.33, 0.68]), 0.45, *random.permutation([0.2, 0.8]), 0.6, 0.36]
    for number, place in enumerate(places):
        top = max(number * 0.075 + 0.1 * (number > 0), abs(place - 0.5) * 2 - 0.1) * height + 2
        across, down = x - place * width, y - top
        slope = (height - top) / (min(place, 1 - place) * width - 4) if number == 0 else 1
        inside = down > abs(across) * slope + crooked(width, 9, 2.2) * np.minimum(abs(across) / 8, 1)
        ridge = crooked(height, 8, 5)[:, None] * np.minimum(down / 12, 1) + down * 0.15
        slant = (x - np.sign(across - ridge) * down * 0.75).astype(int) % width
        crags = (noise(width, height, (5, 13), seed + number) * 0.7
                 + noise(width, height, (2.5, 4), seed) * 0.3)[y.astype(int), slant]
        rock = crags + y / height * 0.34 > 0.76
        face = np.where(across < ridge, np.where(rock, INDEX["6"], INDEX["7"]),
                        np.where(rock, INDEX["4"], INDEX["5"]))
        face[(across < ridge) & rock & ~shifted(rock, -1, 0)] = INDEX["5"]
        paste(picture, face * inside)
    mist = (y - height + 30) / 26 + (noise(width, height, (40, 3), seed) - 0.5) * 0.5
    return paste(picture, dither(mist, ".6", 0.8) * (picture > 0))


def spire(height: int, ramp: str) -> Picture:
    """A distant pine."""
    x, y = coordinates(height // 2 | 1, height)
    across = x - x.shape[1] / 2
    half = 0.4 + y * 0.23 * (0.62 + 0.38 * (y % 3) / 2.5)
    return dither(((across < 0) & (y % 3 < 2)) * 1.0, ramp, 0) * (abs(across) < half)


def mound(width: int, height: int, seed: int) -> Mask:
    x, y = coordinates(width, height)
    swell = np.sin(np.pi * x / width) ** 1.3 * (0.7 + 0.3 * noise(width, 1, (width / 3, 1), seed))
    return height - y < swell * height


def drift(width: int, height: int, ramp: str, seed: int) -> Picture:
    """`ramp` is the lee side, the body and the crest."""
    mask = mound(width, height, seed)
    x, y = coordinates(width, height)
    lee = x > width * 0.52 + np.sin(y / height * 5 + seed) * width * 0.07 + y * 0.8
    picture = paste(fill(mask, ramp[1]), fill(mask & lee, ramp[0]))
    return paste(picture, fill(mask & ~shifted(mask, 0, 1) & ~lee, ramp[2]))


def wooded_hill(width: int, height: int, seed: int) -> Picture:
    random = np.random.RandomState(seed)
    hill = mound(width, height, seed)
    picture = paste(blank(width, height + 14), fill(hill, "o"), 0, 14)
    tops = height + 14 - hill.sum(0)
    trees = [(min(tops[x] + int(random.uniform(0, 1) ** 2 * height) + 3, height + 14), x)
             for x in random.randint(4, width - 4, width * height // 22)]
    for foot, x in sorted(trees):
        tree = spire(random.randint(8, 15), "op" if foot < height * 0.6 + 12 else "no")
        paste(picture, tree, x - tree.shape[1] // 2, foot - len(tree))
    return picture


def pine(height: int, seed: int, needles: str = "gsht", snow: str = "5677") -> Picture:
    """Tiers of drooping boughs, each under a cap of snow."""
    random, width = np.random.RandomState(seed), height * 3 // 5 | 1
    x, y = coordinates(width, height)
    across, count = x - width / 2, 3 + height // 20
    picture = dither(0.5 - across / 3, "abc", 0) * ((abs(across) < 1 + height / 45) & (y > height / 2))
    for tier in reversed(range(count)):
        share = (tier + 1) / count
        foot, half = height * (0.08 + 0.78 * share ** 1.08), (width / 2 - 1) * (0.16 + 0.84 * share)
        top = max(0, foot - height * 1.75 / count)
        down, side = (y - top) / (foot - top), across / half
        scallop = abs(np.sin(across * np.pi / (4 + height / 22) + random.uniform(0, 3)))
        hem = foot + scallop * 2.6 - side**2 * height / 30
        bough = (abs(side) < np.maximum(down, 0) ** 1.15 + 0.5 / half) & (y < hem) & (abs(side) < 1) & (down > 0)
        picture = darken(picture, shifted(bough, 1, 2) & ~bough)
        paste(picture, dither(0.4 - side * 0.45 + (scallop - 0.6) * 0.6, needles[:2] + needles[3], 0) * bough)
        lumps = abs(np.sin(across * np.pi / (5 + height / 16) + random.uniform(0, 3)))
        cap = bough & (y < foot - height / 24 - 2.4 + lumps * 3 - side**2 * height / 36 - side)
        paste(picture, dither(0.55 - side * 0.7 - ~shifted(cap, 0, -1) * 0.3, snow, 0) * cap)
    return picture


def birch(height: int, seed: int) -> Picture:
    random, width = np.random.RandomState(seed), height * 3 // 5
    picture = blank(width, height)

    def twig(x: float, y: float, angle: float, length: float) -> None:
        end = x + np.sin(angle) * length, y - np.cos(angle) * length
        paste(picture, fill(line(width, height, [(x, y), end]), "b" if length > 6 else "c"))
        if length > 4:
            for turn in (-0.45, 0.4):
                twig(*end, angle * 0.75 + turn * random.uniform(0.6, 1.2), length * random.uniform(0.5, 0.7))

    for number, level in enumerate(np.linspace(0.62, 0.22, 6)):
        twig(width / 2, height * level, (-1) ** number * level * 1.6, height * (0.08 + level * 0.12))
    for row in range(height // 5, height):
        bark = "765" if row > height // 2 else "75"
        scar = random.rand() < 0.22
        for column, letter in enumerate(bark):
            picture[row, width // 2 - 1 + column] = INDEX["2" if scar and column != row % 3 else letter]
    return picture


def grove(width: int, heights: list[int], seed: int, **colors: str) -> Picture:
    """Pines, tallest behind, in a drift."""
    random, height = np.random.RandomState(seed), max(heights) + 3
    picture = blank(width, height)
    places = random.permutation(np.linspace(0, 1, len(heights))) if len(heights) > 1 else [0.5]
    for number, (size, place) in enumerate(zip(heights, places)):
        tree = pine(size, seed + number, **colors)
        paste(picture, tree, round(place * (width - tree.shape[1])), height - size - 2)
    return paste(picture, drift(width, 6, "677", seed), 0, height - 6)


def cabin() -> Picture:
    """Its windows are "v", which the night's palette lights."""
    width, height = 60, 44
    x, y = coordinates(width, height)
    picture = blank(width, height)
    logs = dither(1 - y % 3 / 3, "bcd", 0)
    paste(picture, logs * polygon(width, height, [(7, 42), (7, 24), (20, 11), (33, 24), (33, 42)]))
    paste(picture, darken(logs) * polygon(width, height, [(34, 42), (34, 22), (53, 22), (53, 42)]))
    picture[25:42:3, [6, 33]] = INDEX["e"]
    roof = polygon(width, height, [(20, 7), (42, 7), (57, 24), (35, 25)])
    eave = line(width, height, [(3, 25), (20, 8), (36, 25)], 3)
    picture = darken(picture, shifted(roof | eave, 0, 3))
    paste(picture, fill(shifted(roof | eave, 0, 1), "a"))
    paste(picture, dither(1.25 - y / 26 + noise(width, height, (8, 3), 2) * 0.3, "567", 0) * roof)
    paste(picture, fill(eave, "7"))
    paste(picture, dither(1 - (x - 38) / 6 - (y % 3 < 1) * 0.3, "345", 0) * ((abs(x - 41) < 3) & (abs(y - 7) < 5)))
    picture[1:3, 37:45] = INDEX["7"]
    for left, top in ((11, 29), (38, 30), (46, 30), (18, 18)):
        picture[top - 1:top + 6, left - 1:left + 6] = INDEX["a"]
        picture[top:top + 5, left:left + 5] = INDEX["v"]
        picture[top + 2, left:left + 5] = picture[top:top + 5, left + 2] = INDEX["b"]
        picture[top + 5, left - 1:left + 6] = INDEX["7"]
    picture[28:42, 21:30], picture[29:42, 22:29], picture[29:42, 22] = INDEX["a"], INDEX["B"], INDEX["C"]
    picture[35, 27] = INDEX["e"]
    return paste(picture, drift(width, 5, "677", 4), 0, height - 5)


def lake(width: int, seed: int) -> Picture:
    """Ice that mirrors the woods behind it. Its ends all match."""
    x, y = coordinates(width, 36)
    free = np.minimum(np.minimum(x, width - x) / 14, 1)
    streaks = (noise(width, 36, (26, 1.3), seed) - 0.5) * free
    picture = dither(y / 19 + streaks * 0.8, "opqqr", 0.3)
    picture[0] = INDEX["r"]
    shore = y > 21 + (noise(width, 1, (22, 1), seed) - 0.5) * 9 * free
    paste(picture, fill(shifted(shore, 0, -1), "p"))
    return paste(picture, fill(shore, "7"))


def trail(width: int, seed: int) -> Picture:
    """Packed snow with the ruts of runners, above a bank. Its ends all match."""
    x, y = coordinates(width, 56)
    free = np.minimum(np.minimum(x, width - x) / 10, 1)

    def wobble(size: float, salt: int) -> np.ndarray:
        return (noise(width, 1, (size, 1), seed + salt) - 0.5) * free

    picture = fill(y > 3 + wobble(20, 0) * 5, "7")
    road = (y > 9 + wobble(9, 1) * 3) & (y < 22 + wobble(12, 2) * 4)
    paste(picture, fill(road, "r"))
    paste(picture, fill(road & ~shifted(road, 0, 2), "6"))
    for row in (14.5, 18.5):
        paste(picture, fill((y == row) & (noise(width, 1, (7, 1), seed + int(row)) > 0.3), "6"))
    for number, (top, ramp) in enumerate(((30, "6r7"), (39, "56r"), (48, "556"))):
        depth = y - top - wobble(26, 3 + number) * 10
        paste(picture, dither(1 - (depth + 5) / 5, ramp[1:], 0.9) * (depth > -5))
    return picture


def thicket(width: int, seed: int) -> Picture:
    """Dry stalks with berries or frost, in a shaded drift."""
    random, height = np.random.RandomState(seed), 34
    picture = blank(width, height)
    for _ in range(width // 6):
        foot, lean, top = width / 2 + random.normal(0, width / 9), random.uniform(-7, 7), random.randint(5, 15)
        stalk = [(foot, height), (foot + lean * 0.4, (height + top) / 2), (foot + lean, top)]
        paste(picture, fill(line(width, height, stalk), random.choice(list("344"))))
        berry = grid("CB BA" if seed % 2 else "6 4")
        paste(picture, berry, round(foot + lean) - 1, top - 1)
    return paste(picture, drift(width, 22, "456", seed), 0, height - 22)


def aurora() -> Picture:
    x, y = coordinates(320, 96)
    light = np.zeros(x.shape)
    for level, waves, seed in ((58, 2, 1), (36, 3, 5)):
        hem = level + np.sin(x * waves * np.pi / 160 + seed) * 13 + noise(320, 1, (26, 1), seed) * 12
        rays = 9 + noise(320, 1, (3, 1), seed) * 14 + noise(320, 1, (30, 1), seed) * 14
        curtain = np.clip(1 - (hem - y) / rays, 0, 1) * np.clip((hem + 3 - y) / 3, 0, 1)
        light = np.maximum(light, curtain * (0.35 + noise(320, 1, (64, 1), seed + 1) * 0.8))
    return dither(light, ".1gstu", 0.9)


def hazy(picture: Picture) -> Picture:
    return recolor(picture, "0gstabc", "nnstnnn")
