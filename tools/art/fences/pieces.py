"""The sheets that only this game has: raised walls and fences."""

import numpy as np

from kit import blobs
from kit.meadow import TUFTS, grass
from kit.palette import INDEX
from kit.pixels import (Picture, blank, coordinates, darken, fill, grid, lighten, outline, paste,
                        recolor)
from kit.surfaces import masonry, toned

POST = grid("""
    .ff.
    ffee
    eddc
    eddc
    eddc
    edcc
    eddc
    eddc
    dddc
    dcdb
    dccb
    .cb.""")
FENCE_HEIGHT = 24


def wall_top(joins: int) -> Picture:
    """A lawn inside a kerb of capstones."""
    x, y = coordinates(16, 16)
    inside = blobs.depth(joins, 3)
    slope = blobs.depth(joins, 3, dx=1, dy=1) - inside
    along = np.where(abs(blobs.depth(joins, 3, dx=1) - inside) > 0.5, y, x)
    kerb = toned(2 + (inside < 2) * np.sign(slope) - (along % 8 > 7) - (inside > 4), "4567")
    lawn = recolor(grass(3 + 4 * joins), "ijk", "jkl")
    lawn = darken(lawn, blobs.depth(joins, 3, dx=-1, dy=-2) < 5)
    top = np.where(inside < 5, kerb, lawn)
    top[(inside < 1) & ((y < 15) | bool(joins & blobs.SOUTH))] = INDEX["2"]
    return top * ((inside > 0) | (y > 8))


def wall_face(left_end: bool, right_end: bool, seed: int) -> Picture:
    x, y = coordinates(16, 16)
    light = 3.2 - (y < 2) * 1.3 - y / 20 + (x < 2) * left_end - (x > 13) * right_end * 0.8
    face = masonry(x, y, light, seed=seed)
    face[(x < 1) & left_end | (x > 15) & right_end | (y > 12)] = INDEX["2"]
    face[y > 13] = INDEX["h"]
    face[y > 15] = INDEX["i"]
    for place in (2, 9):
        paste(face, TUFTS[(seed + place) % 4], place, 11)
    return paste(face, grid("jkjij ijih. .ih.. .j... .h..."), 5, 0) if seed == 5 else face


def fence(north: bool, east: bool, south: bool, west: bool) -> Picture:
    """It is drawn with its neighbours and then cut out, so that no outline crosses a rail."""
    picture = blank(48, FENCE_HEIGHT + 16)
    rail = grid("e d")
    if north:
        paste(picture, np.tile(grid("e"), (8, 1)), 23, 4)
    for left in [*range(8, 24)] * west + [*range(24, 40)] * east:
        for top in (11, 16):
            paste(picture, lighten(rail) if left % 16 in (12, 13, 14) and top == 11 else rail, left, top)
    picture = outline(picture, "b")
    paste(picture, outline(np.pad(POST, 1), "b"), 21, 7)
    if south:
        paste(picture, np.tile(grid("beb"), (5, 1)), 22, 19)
    if north:
        picture[3] = 0
    x, y = coordinates(48, FENCE_HEIGHT + 16)
    shade = (y // 1 == 21) & ((x > 22) | west) & ((x < 28) | east) | (abs(x - 28) < 1) & (
        (y > 14) | north) & ((y < 22) | south) & (y > 8)
    return paste(fill(shade, "i"), picture)[:FENCE_HEIGHT, 16:32]


def clover(seed: int) -> Picture:
    """The inside of a field."""
    picture, random = blank(16, FENCE_HEIGHT), np.random.RandomState(seed)
    for x, y in ((1, 9), (9, 12), (3, 17)):
        leaf = grid(("l.k .k. .i.", "kl. ikk .i.", ".F. FDF .i.")[random.randint(3)])
        paste(picture, leaf, x + random.randint(4), y + random.randint(3))
    return picture
