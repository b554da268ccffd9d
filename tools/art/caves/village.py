"""The village at dusk, where the game begins and ends."""

import numpy as np

from kit.landscape import cloud, forest, mountains, pine
from kit.palette import INDEX
from kit.pixels import (Picture, blank, coordinates, darken, dither, ellipse, fill, grid, lighten,
                        noise, outline, paste, polygon, recolor, shade, shifted)
from kit.rock import Stones, ground

from .levels import courses

WIDTH, HEIGHT = 320, 240
X, Y = coordinates(WIDTH, HEIGHT)
FLOOR, TOWER_X, TOWER_TOP = 204, 270, 112
COTTAGES = ((122, 176), (176, 174))

WINDOW = grid("aaaaaaa aFFaFEa aFEaEEa aaaaaaa aFEaEDa aEEaDDa aaaaaaa")
BASKET = grid("""
    5...4....4....3...3
    5.cd4bcdb4cbc.3cb.2
    6555554444443333322
    .5.b4abc.3.ba3.a.2.
    ..4.4..b.3...3..2..
    ...5544443333222...
    .......43322.......
""")
# Outlines on a grid of 36 by 44, and the holes in them.
LETTERS = [
    ([(9, 0), (33, 0), (35, 14), (25, 15), (24, 10), (14, 10), (11, 14), (11, 30), (14, 34),
      (24, 34), (25, 29), (35, 30), (33, 44), (9, 44), (0, 35), (0, 9)], []),
    ([(11, 0), (26, 0), (38, 44), (26, 44), (24, 35), (13, 35), (11, 44), (0, 44)],
     [(18, 12), (21, 25), (16, 25)]),
    ([(0, 0), (12, 0), (19, 29), (26, 0), (38, 0), (26, 44), (12, 44)], []),
    ([(0, 0), (32, 0), (32, 11), (11, 10), (11, 17), (26, 17), (26, 26), (11, 26), (11, 34),
      (32, 33), (32, 44), (0, 44)], []),
    ([(7, 0), (32, 0), (33, 11), (13, 10), (11, 13), (13, 17), (27, 17), (34, 24), (34, 37),
      (27, 44), (1, 44), (0, 33), (21, 34), (23, 31), (21, 27), (7, 27), (0, 20), (0, 7)], []),
]


def logo() -> Picture:
    width, height = 212, 66
    x, y = coordinates(width, height)
    mask = np.zeros((height, width), bool)
    for left, top, (edge, hole) in zip((4, 42, 79, 122, 160), (5, 3, 5, 3, 5), LETTERS):
        mask |= polygon(width, height, [(left + u + 4, top + v) for u, v in edge])
        if hole:
            mask &= ~polygon(width, height, [(left + u + 4, top + v) for u, v in hole])
    face = dither(1.1 - y / 46 + (noise(width, height, (9, 3), 2) - 0.5) * 0.3, "CDEF", 0.3) * mask
    cracks = ~np.tile(Stones.boulders(64, (21, 16), 2).face, (2, 4))[:height, :width]
    face = darken(face, cracks & (noise(width, height, (9, 9), 5) > 0.5))
    face = lighten(lighten(face, ~shifted(mask, 0, 1)), ~shifted(mask, 1, 2))
    face = darken(face, ~shifted(mask, -1, -2))
    picture = blank(width, height)
    for middle, length in ((21, 9), (33, 5), (51, 7), (79, 11), (103, 8), (135, 6), (149, 12),
                           (174, 6), (187, 9)):
        paste(picture, fill((abs(x - middle) < (52 + length - y) * 3 / length) & (y > 49), "A"))
    for depth, letter in ((4, "A"), (3, "A"), (2, "B"), (1, "B")):
        paste(picture, fill(shifted(mask, depth // 2, depth), letter))
    return outline(paste(picture, face), "0")


def sky() -> Picture:
    streaks = noise(WIDTH, HEIGHT, (160, 7), 3) - 0.5
    picture = dither((Y - 6) / 160 + streaks * 0.07, "1GHIJKy", 0.55)
    random = np.random.RandomState(4)
    for n in range(70):
        star = grid(".I. I7I .I." if n < 7 else "K" if n < 30 else "I")
        paste(picture, star, random.randint(WIDTH), int(random.rand() ** 1.5 * 84))
    moon = ellipse(22, 22, (11, 11), (10, 10)) & ~ellipse(22, 22, (15, 8), (9, 9))
    paste(picture, shade(moon, "eF7", 2), 288, 14)
    for x, y, width in ((40, 96, 84), (196, 88, 60), (250, 108, 90)):
        paste(picture, cloud(width, "IJJK", x)[::2], x, y)
    peaks = [(176, 4), (96, 22), (290, 16), (10, 26)]
    paste(picture, mountains(WIDTH, 84, peaks, "HIJy", "J"), 0, 104)
    paste(picture, mountains(WIDTH, 60, [(50, 6), (130, 20), (226, 12)], "GH", "I"), 0, 144)
    paste(picture, forest(WIDTH, 70, 18, "GGH", 2), 0, 166)
    return paste(picture, forest(WIDTH, 70, 30, "112", 5), 0, 168)


def cottage(roof_ramp: str) -> Picture:
    x, y = coordinates(44, 36)
    plaster = 0.8 - (y < 21) * 0.5 + (noise(44, 36, (4, 2), 1) - 0.5) * 0.5
    picture = dither(plaster, "cde", 0) * ((abs(x - 22) < 17) & (y > 16))
    picture[(picture > 0) & np.isin(x.astype(int), (5, 6, 22, 37, 38))] = INDEX["b"]
    paste(picture, grid(".aaaaa. acbcbba acbcbba acbcbba acbceba acbcbba acbcbba acbcbba"), 27, 23)
    paste(picture, recolor(WINDOW, "FED", "322"), 11, 21)
    paste(picture, grid("55443 .432. .332. .432. .432."), 29, 1)
    roof = polygon(44, 36, [(9, 5), (34, 5), (42, 17), (1, 17)])
    shingle = (y % 3 < 1) | ((x + y // 3 * 2) % 5 < 1) & (y % 3 > 2)
    paste(picture, dither(1 - x / 90 - y / 50 - shingle * 0.35, roof_ramp, 0) * roof)
    return outline(picture, "0")


def tower() -> Picture:
    x, y = coordinates(40, 100)
    half = np.where(y < 16, 15, 9.5 + y * 0.05)
    tone = np.digitize((20 - x) / half - ((y > 16) & (y < 21)) * 0.9, (-0.5, 0.25)) + 2
    picture = Stones(courses()[::2, ::2]).paint(tone, "112345") * ((abs(x - 20) < half) & (y > 8))
    paste(picture, BASKET, 11, 1)
    for top in (30, 54):
        paste(picture, grid(".00. 0000 0010 0010 0010 5543"), 18, top)
    door = np.hypot(x - 20, np.minimum(y - 81, 0)) < 6
    paste(picture, dither(0.3 + (x % 3 > 1) * 0.4, "abc", 0) * door)
    return outline(picture, "0")


def foreground() -> Picture:
    picture = blank(WIDTH, HEIGHT)
    for x, height in ((96, 56), (228, 46), (300, 64), (72, 44)):
        paste(picture, outline(np.pad(pine(height, "1ghi"), 1), "0"), x - height // 3,
              FLOOR - height)
    for (x, y), ramp in zip(COTTAGES, ("ABC", "mst")):
        paste(picture, cottage(ramp), x, y - 3)
    paste(picture, tower(), TOWER_X - 20, TOWER_TOP - 4)
    crag = Y > 112 + (X / 15) ** 2.9
    mouth = ellipse(WIDTH, HEIGHT, (36, FLOOR), (17, 34))
    stones = Stones.boulders(64, (15, 11), 3)
    paste(picture, ground(crag, stones, "01abcd", "ghijk", (14, 34, 60)))
    gloom = dither(np.hypot(X - 36, (Y - FLOOR) / 2) / 20 - 0.2, "001a", 0.5)
    paste(picture, gloom * (stones.at_middles(mouth) | mouth))
    return paste(picture, ground(Y > FLOOR, stones, "001abc", "ghijk", (10, 18, 26)))


def lit_windows() -> Picture:
    picture = blank(WIDTH, HEIGHT)
    for x, y in COTTAGES:
        paste(picture, WINDOW, x + 11, y + 18)
    for top in (30, 54):
        paste(picture, grid(".FF. FFFE FFEE FEED EEDD"), TOWER_X - 2, TOWER_TOP - 4 + top)
    return picture
