"""The thatched houses of the village, and what people have put up around them and in the wood."""

import numpy as np

from kit.houses import BARREL, arch, door, haystack
from kit.palette import INDEX
from kit.pixels import (Picture, blank, coordinates, darken, ellipse, fill, grid, line, noise,
                        outline, paste, polygon, shade, shifted)
from kit.surfaces import masonry, planks, scatter, shingles, toned

from .painter import Stamp

PANES = grid("""
    ...FF.FF...
    ..FFF.FFE..
    ..FFE.FEE..
    ...........
    ..FEE.EED..
    ..EED.EDD..""")
WINDOW = grid("""
    ...bbbbb...
    ..baaaaab..
    tbaaaaaaabs
    ubaaaaaaabt
    tbaaaaaaabs
    ubaaaaaaabt
    tbaaaaaaabs
    .bbbbbbbbb.
    .jKiCjk7iK.
    .edddddddc.
    .cbbbbbbba.""")
LANTERN = grid("""
    ...3...
    ..443..
    .44332.
    4433322
    .3F7E2.
    .3FFE2.
    .3EED2.
    ..332..""")


def house(cells: int, roof: str, seed: int, stone: bool = False, tiled: bool = False) -> Stamp:
    """Its door is in the middle, and its chimney 20 pixels from the right."""
    width, height, middle = cells * 16, 80, cells * 8
    x, y = coordinates(width, height)
    if stone:
        wall = masonry(x, y, 4.1, seed=seed)
    else:
        wall = toned(1 + (scatter(x / 3, y / 2, seed) > 0.1) * 1.0, "def")
        wall[(abs(x - middle) > middle - 7) | (abs(abs(x - middle) - 11) < 1) | (abs(y - 70) < 1)] = INDEX["b"]
        wall = np.where(y > 71, masonry(x, y, 3.3, size=(6, 4)), wall)
    picture, glow = wall * ((abs(x - middle) < middle - 4) & (y > 40) & (y < 79)), blank(width, height)
    for left in (middle - 27, middle + 16):
        paste(paste(picture, WINDOW, left, 56), PANES, left, 57)
        paste(glow, PANES, left, 57)
    paste(picture, fill(arch(16, 23), "3" if stone else "b"), middle - 8, 56)
    paste(picture, door(12, 21), middle - 6, 58)

    # The eave lifts over the door, and each course of straw follows it.
    lift = 6 * np.exp(-((x - middle) / 12) ** 2)
    across, down = (x - middle) / (middle - 1 - np.maximum(48 - y, 0) ** 1.5 / 26), y + lift * (y - 8) / 44
    straws = scatter(across * middle + 64, down // 9, seed) - 0.5
    shape = (abs(across) < 1) & (down < 52.5 + straws * (not tiled) * 2 - across**8 * 3) & (y > 8 + across**6 * 4)
    light = 3.3 - across * 0.55 - across**5 * 0.9 - y / 60
    course = (down + 2 + straws * 3) % 9
    cover = (shingles(x, np.floor(down), light - 0.4, roof, seed) if tiled
             else toned(light + straws * 0.8 + course / 14 - 0.3 - (course < 1.8) * 1.1, roof))
    ridge = y < 14 + abs(x % 8 - 4) * (not tiled)
    cover = np.where(ridge, toned(light + 0.5 - (x % 4 < 1), roof), darken(cover, shifted(ridge, 0, 2)))
    cover = darken(cover, ~shifted(shape, 0, -2))
    moss = (noise(width, height, (10, 5), seed) > 0.8) & (y > 22) & shape
    picture = paste(darken(picture, shifted(shape, 0, 4)), cover * shape)
    if not tiled:
        paste(picture, shade(moss, "ijk", 1))

    attic = paste(fill(ellipse(12, 11, (6, 6), (6, 5.5)), "b"), grid(".FF.FE. FFE.EEE ....... FEE.EDD .ED.DD."), 3, 4)
    paste(picture, attic, middle - 6, 27)
    u, v = coordinates(10, 18)
    paste(picture, paste(masonry(u, v, 4.2 - u / 6 + (v < 5), size=(5, 3)), grid("111111 122222"), 2, 1), width - 25, 1)
    inner = "-" * cells
    return Stamp(outline(picture), f"{'#' * cells} {inner} {inner}", (middle + 3, 7), glow)


def _lamp_post() -> Stamp:
    picture = blank(16, 32)
    paste(picture, np.tile(grid("dc"), (22, 1)), 7, 8)
    paste(picture, grid(".5543. 554432"), 5, 28)
    paste(picture, LANTERN, 5, 2)
    return Stamp(outline(picture, "1"), "-", (5, 2.5))


def _well() -> Stamp:
    x, y = coordinates(32, 48)
    picture = masonry(np.arcsin(np.clip((x - 16) / 14, -1, 1)) * 12, y - np.sqrt(np.maximum(196 - (x - 16) ** 2, 0)) / 2,
                      4.2 - x / 20, size=(6, 4))
    picture *= ellipse(32, 48, (16, 39), (14, 7.5)) | ((abs(x - 16) < 14) & (abs(y - 35) < 4))
    paste(picture, shade(ellipse(32, 48, (16, 31), (14, 7.5)), "566", 1))
    paste(picture, toned((y - 28) / 2.5, "12no") * ellipse(32, 48, (16, 31), (10, 4.5)))
    for left in (3, 27):
        paste(picture, np.tile(grid("dc"), (20, 1)), left, 13)
    paste(picture, np.tile(grid("e c"), (1, 22)), 5, 19)
    paste(picture, grid("fff.. ffe.. .f... .f... 5dd4. eddc. 5443."), 14, 19)
    paste(picture, shingles(x, y, 3 - x / 30, "ABCDE") * polygon(32, 48, ((5, 4), (26, 4), (30, 15), (1, 15))))
    return Stamp(outline(picture), "-- ##", (17, 6))


def _stall() -> Stamp:
    x, y = coordinates(48, 48)
    picture = planks(x, y, 2.6 + (y < 38) * 1.4) * ((abs(x - 24) < 21) & (y > 33) & (y < 47))
    for left in (3, 43):
        paste(picture, np.tile(grid("dc"), (24, 1)), left, 14)
    for place, colors in enumerate(("KC", "vt", "KC", "FD", "qo", "KC")):
        paste(picture, grid(".e. .6. 7XY XYY", dict(zip("XY", colors))), 8 + place * 6, 31 + place % 2)
    band = ((x - 24) / (0.85 + np.minimum(y, 18) / 110) + 48) // 5 % 2
    light = 2.0 - (y > 18) - (x > 40) * 0.6
    awning = polygon(48, 48, ((6, 5), (41, 5), (46, 18), (46, 21), (1, 21), (1, 18))) | (
        (y < 24) & (y > 20) & (abs(x - 24) < 22) & (abs((x + 24) % 5 - 2.5) < 1.6))
    paste(picture, np.where(band, toned(light, "HIJ"), toned(light, "efF")) * awning)
    return Stamp(outline(picture), "---", (25, 5))


def fence(joins: int, _seed: int) -> Picture:
    picture = blank(16, 16)
    for side, left in ((64, 0), (4, 8)):
        for top in (5, 10) if joins & side else ():
            paste(picture, np.tile(grid("e d b"), (1, 8)), left, top)
    for side, top in ((1, 0), (16, 8)):
        if joins & side:
            paste(picture, np.tile(grid("bedb"), (8, 1)), 6, top)
    return paste(picture, outline(np.pad(grid("fe ed dc dc dc dc dc dc dc dc dc cb"), 1)), 6, 1)


def bridge(rows: int) -> Stamp:
    """It runs north, and its deck is two cells wide."""
    width, height = 64, rows * 16
    x, y = coordinates(width, height)
    picture = planks(y, x, 3.3 + np.sin(y / height * np.pi) * 0.6) * ((abs(x - 32) < 19) & (abs(y - height / 2) < height / 2 - 3))
    for left in (12, 49):
        rail = line(width, height, ((left + 1, 3), (left + 1, height - 9)), 3)
        picture = paste(darken(picture, shifted(rail, 2, 2)), shade(rail, "cde", 1))
        for top in np.linspace(1, height - 12, rows).astype(int):
            paste(picture, grid("ffe edc dcb dcb dcb dcb dcb dcb dcb cba"), left, top)
    return Stamp(outline(picture))


def _prop(rows: str, foot: str = "-") -> Stamp:
    picture = outline(np.pad(grid(rows), 1))
    return Stamp(picture, foot, (picture.shape[1] / 2 + 1, 3.5))


ELDERS_HOUSE, SMITHY = house(7, "abcdef", 2), house(5, "1mstuv", 3, stone=True, tiled=True)
COTTAGES = [house(5, "bcdeEF", 5), house(5, "aABCDE", 6, tiled=True)]
LAMP_POST, WELL, STALL = _lamp_post(), _well(), _stall()
CASK, HAY = Stamp(outline(np.pad(BARREL, 1)), "-", (7, 3)), Stamp(haystack(), "#", (12, 4))
ANVIL = _prop("""
    77766666665..
    .555555554443
    ....44433....
    .....432.....
    ...5544332...
    ..feeeeeedc..
    ..dcdccbcbb..
    ..dcdccbcbb..
    .ddcccbbcbba.""")
WOODPILE = _prop("""
    ....fe..fe....
    ...fdedfded...
    ....ed..ed....
    .fe..fe..fe...
    fdedfdedfdedc.
    .edb.edb.edbb.""")
