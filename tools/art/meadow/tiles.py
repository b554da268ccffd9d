"""Ground that joins up, slopes, planks and a coin. The first 47 tiles are a blob sheet."""

from pathlib import Path

import numpy as np

from kit.palette import GRASS, INDEX, indices
from kit.pixels import (Mask, Picture, blank, coordinates, ellipse, grid, grids, outline,
                        paste, shade, shifted)
from kit.rock import Stones, ground
from kit.tiled import Tileset

CELL = 16
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # From north.
NORTH, NORTH_EAST, EAST, SOUTH_EAST = 1, 2, 4, 8
SOUTH, SOUTH_WEST, WEST, NORTH_WEST = 16, 32, 64, 128
X, Y = coordinates(CELL, CELL)
FULL, RISING, FALLING = X > 0, X + Y >= CELL, Y >= X
STONES = Stones.boulders(CELL, (8, 6), 11)

SOIL = grid("""
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbccbbb
    bbbbbbbbbbbaabbb
    bbcccbbbbbbbbbbb
    bbbaaabbbbbbbbbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbcbbbbbb
    bbbbbbbbbabbbbbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbaabb
    bbbbbbbbbbbbbbbb
    bbbbbccbbbbbbbbb
    bbbbcbbabbbbbbbb
    bbbbbaabbbbbbbbb
    bbbbbbbbbbbbbbbb
    bbbbbbbbbbbbbbbb
""")
BURIED = grids("""
    ....... ......... ...cc.... ........... .cc.......c
    ..cc... ..cddc... ..cddcc.. .ee.....ed. ..ccc...cc.
    .cdcc.. .cdcccc.. .cdccccc. .eeeeeeddd. ....ccccc..
    .ccca.. .cccccca. .ccccccca ..dddddddc. .....ca....
    ..aa... ..acccaa. .acccccaa .ddaaaaacc. ......c....
    ....... ...aaa... ..aaaaa.. .aa.....aa. ......cc...
""")
PLANK = grid("""
    ccccccccccccccbc
    fffffefffffffecf
    eedeeeeeeddeedce
    dddddcddddddccbd
    bbbbbbbbbbbbbbbb
    .b54b......b54b.
    ..bb........bb..
""")


def tidy(joins: int) -> int:
    """A corner counts only when both sides next to it do."""
    for corner in (1, 3, 5, 7):
        if not (joins >> corner - 1 & 1 and joins >> (corner + 1) % 8 & 1):
            joins &= ~(1 << corner)
    return joins


BLOB = sorted({tidy(joins) for joins in range(256)})


def among(joins: int, middle: Mask = FULL, north: Mask = FULL) -> Picture:
    """The middle one of three rows of three cells."""
    cells = {offset: FULL & bool(joins >> bit & 1) for bit, offset in enumerate(AROUND)}
    cells[0, 0], cells[0, -1] = middle, cells[0, -1] & north
    solid = np.block([[cells[dx, dy] for dx in (-1, 0, 1)] for dy in (-1, 0, 1)])
    picture = ground(solid, STONES, "bbbcde", GRASS[1:], (10, 16, 16), bulge=0, blades=False)
    tile = picture[CELL:-CELL, CELL:-CELL]
    deep = np.all([shifted(tile, *offset) == INDEX["b"] for offset in (*AROUND, (0, 0))], 0)
    return np.where(deep, SOIL, tile)


def blob_tile(joins: int) -> Picture:
    """In an inner corner the grass runs on, as it must under the foot of a slope."""
    tile = among(joins)
    for side, corner, slope in ((WEST, NORTH_WEST, RISING), (EAST, NORTH_EAST, FALLING)):
        if joins & (NORTH | side | corner) == NORTH | side:
            under_slope = among(joins, north=slope)
            paste(tile, under_slope * np.isin(under_slope, indices(GRASS)))
    return tile


def coin(half_width: float) -> Picture:
    picture = shade(ellipse(CELL, CELL, (8, 8), (half_width, 5.6)), "DEEF7", 2)
    if half_width > 3:
        paste(picture, grid("DF DF DF DF DF DF"), 7, 5)
    return outline(picture, "b")


def make_tileset(folder: Path) -> Tileset:
    tileset = Tileset(folder / "tiles.tsx", columns=12)
    wang_ids = {
        tileset.add(blob_tile(joins)): [joins >> bit & 1 for bit in range(8)]
        for joins in BLOB
    }
    for number, thing in enumerate(BURIED):
        tile = paste(blank(CELL, CELL, "b"), thing, 1 + number * 5 % 4, 1 + number * 7 % 9)
        paste(tile, SOIL * (Y > 10 if number * 7 % 9 < 4 else Y < 5))
        share = 0.02 if number == 3 else 0.12  # Bones are rare.
        wang_ids[tileset.add(tile, f"buried_{number}", probability=share)] = [1] * 8
    del wang_ids[0]  # Tiled has no way to mark a tile that joins nothing.
    tileset.add_wang_set("ground", "mixed", {"ground": "#5aab4c"}, wang_ids)

    # Four of each slope: joined below and at its high side, only below, only there, and neither.
    for name, shape, side, corners, points in (
            ("rising", RISING, EAST, SOUTH_EAST | SOUTH_WEST, [(0, 16), (16, 0), (16, 16)]),
            ("falling", FALLING, WEST, SOUTH_EAST | SOUTH_WEST, [(0, 0), (16, 16), (0, 16)])):
        for number, joins in enumerate((side | SOUTH | corners, SOUTH, side, 0)):
            tileset.add(among(joins, shape), f"{name}_{number}", shape=points)
    tileset.add(paste(blank(CELL, CELL), PLANK), "plank", shape=[(0, 0), (16, 0)])
    tileset.add([coin(width) for width in (5, 5, 4, 2.4, 1.2, 2.4, 4)], "coin", milliseconds=90,
                type="coin")
    tileset.save()
    return tileset
