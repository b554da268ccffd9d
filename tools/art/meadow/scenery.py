"""The backdrops, and a sheet of trees and flowers."""

from pathlib import Path

import numpy as np

from kit.landscape import cloud, forest, mountains
from kit.pixels import (Picture, blank, coordinates, darken, dither, ellipse, framed, grid, grids,
                        line, noise, outline, paste, shade, shifted)
from kit.rock import Stones, repeated
from kit.sheets import save_png
from kit.tiled import Map, Tileset

WIDTH, CELL = 384, 16
LEAVES = Stones.boulders(32, (6, 5), 2)

FLOWERS = grids("""
    ................ ...K............ ................ ................ ....CCC.........
    ................ ..KFK......7.... ................ .........q...... ..CC7CCC........
    ................ ...K......7E7... ......k......... ...q....q7p..... .C7CCCC7B.......
    ....k......k.... ...i...C...7.... ..k...j....k.... ..q7p....p...... .BCCC7CBB..CC...
    .k..j..k...j..k. .j.i..CEC..i.j.. ...j..j...j..... ...p.....i..k... ..AAeeAA..C7CB..
    ..j.j..j..j..j.. ..ji...C...ij... k..j.ji..ji..k.. ...i.j...ij.j... ....fe....ABBA..
    ..ijij.ij.ij.i.. ...ij..i..ji.... .j.ijih.jih.j... .j.ij...ji.ji... ....fe.....fe...
    ...iih.ih.ihi... ...ih.jih..ih... ..iihih.ihhi.... ..iih....ihi.... ...ffed....fe...
""")
FENCE = grid("""
    ...fe......fe...
    ..ffed....ffed..
    ..feed....feed..
    ddfeedddddfeeddd
    ccfedcccccfedccc
    ..feed....feed..
    ..feed....feed..
    ddfeedddddfeeddd
    ccfedcccccfedccc
    ..eedc....eedc..
    ..eddc....eddc..
""")


def foliage(width: int, height: int, clumps: list[tuple[int, int, int]]) -> Picture:
    picture = blank(width, height)
    x, y = coordinates(width, height)
    for middle, top, radius in clumps:
        mask = LEAVES.at_middles(ellipse(width, height, (middle, top), (radius, radius * 0.85)))
        light = LEAVES.at_middles(0.55 - ((x - middle) * 0.3 + (y - top) * 0.5) / radius)
        clump = dither(light + repeated(LEAVES.relief, x) * 0.1, "hijkl", 0) * mask
        picture = paste(darken(picture, shifted(mask, 1, 2) & ~mask), clump)
    return picture


def tree() -> Picture:
    trunk = (line(64, 80, [(32, 79), (33, 60), (31, 40)], 7) | line(64, 80, [(32, 58), (44, 42)], 3)
             | line(64, 80, [(32, 54), (20, 42)], 3) | ellipse(64, 80, (32, 81), (8, 6)))
    picture = darken(shade(trunk, "bcde", 2), noise(64, 80, (2, 7), 3) > 0.7)
    crown = [(32, 17, 14), (46, 28, 13), (17, 28, 13), (40, 38, 10), (23, 39, 9), (31, 28, 11)]
    return outline(paste(picture, foliage(64, 80, crown)))


def boulder() -> Picture:
    big, small = ellipse(16, 16, (7, 14), (6, 7)), ellipse(16, 16, (12, 15), (3, 3))
    return outline(paste(shade(big, "3456", 3), outline(shade(small, "456", 2))))


# Each one's column, row and picture in the sheet.
STAMPS = {
    "T": (0, 0, tree),
    "B": (4, 0, lambda: outline(foliage(32, 16, [(21, 13, 8), (11, 12, 8)]))),
    "F": (6, 0, lambda: outline(framed(FENCE, 16, 16), "b")),
    "R": (7, 0, boulder),
    **{str(n): (4 + n % 4, 1 + n // 4, lambda flower=flower: framed(flower, 16, 16))
       for n, flower in enumerate(FLOWERS)},
}


def make_decor(folder: Path) -> Tileset:
    tileset, picture = Tileset(folder / "decor.tsx", columns=8), blank(8 * CELL, 5 * CELL)
    for column, row, make in STAMPS.values():
        paste(picture, make(), column * CELL, row * CELL)
    for row, column in np.ndindex(5, 8):
        tileset.add(picture[row * CELL:(row + 1) * CELL, column * CELL:(column + 1) * CELL])
    tileset.save()
    return tileset


def sky() -> Picture:
    _, y = coordinates(WIDTH, 256)
    picture = dither((y + 30) / 200, "opqr", 0.5)
    for x, top, width in ((16, 50, 76), (150, 46, 44), (236, 68, 96), (330, 52, 34), (122, 98, 40)):
        paste(picture, cloud(width, "qr77", x), x, top)
    return picture


def peaks() -> Picture:
    picture = blank(WIDTH, 220, "q")
    picture[:100] = mountains(WIDTH, 100, [(110, 4), (290, 16), (200, 34), (20, 30), (350, 42)],
                              "opr7", "q")
    return picture


def woods() -> Picture:
    picture = forest(WIDTH, 180, 20, "ttu", 3)
    x, y = coordinates(WIDTH, 180)
    crest = 36 + noise(WIDTH, 1, (64, 1), 6) * 26
    paste(picture, dither(1 - (y - crest) / 14, "tu", 0.6) * (y > crest))
    return paste(picture, forest(WIDTH, 150, 36, "sst", 8), 0, 30)


def add_backdrops(tmx: Map) -> None:
    """They are placed for a camera at the foot of the map. Tiled measures parallax from the middle
    of the view."""
    view_top = tmx.rows * CELL - 240
    for make, top, factor in ((sky, -16, 0.05), (peaks, 66, 0.15), (woods, 118, 0.35)):
        picture, name = make(), make.__name__
        save_png(tmx.path.parent / f"{name}.png", picture)
        tmx.image_layer(name, f"{name}.png", picture.shape[::-1], repeatx=1, parallaxx=factor,
                        parallaxy=factor, offsety=round(top + (view_top + 120) * factor - 120))
