"""Cottages and what stands around them, seen from above and in front."""

import numpy as np

from .palette import INDEX
from .pixels import (Picture, blank, coordinates, darken, fill, grid, lighten, line, outline,
                     paste, polygon, shifted)
from .surfaces import masonry, planks, scatter, shingles, toned

WINDOW = grid("""
    .bbbbbbb.
    cbqpbqpbc
    dbpobpobd
    cbbbbbbbc
    dbonbonbd
    cbnnbnnbc
    .KjCk7jK.
    .ddddddc.
    .bbbbbbb.""")
BARREL = grid("""
    ..deeeed..
    .ecccccdd.
    .ecddddcc.
    .deeeeddc.
    5eddcdccb3
    e65555443b
    eeddcdccbb
    eeddcdccbb
    5eddcdccb3
    .65555443.
    ..dccbbb..""")
WELL = grid("""
    ...DDDDDDDDDDDD...
    ..DCCDCCCDCCCDCB..
    .DCCCBCCCBCCCBCCB.
    DCBCCCCBCCCCBCCCBB
    BBABBBBABBBBABBBAA
    ..cb....f.....cb..
    ..dceeeefeeeeddc..
    ..dc....f.....dc..
    ..dc666ded6666dc..
    .6dc222dcc2223dc5.
    766nnnnnnnnnnnn654
    676onnnpnnnnnoo554
    566776667666565443
    455455545554443433
    544444444433333323
    455545554544434332
    .4445444443333332.
    ...333333222222...""")


def arch(width: int, height: int) -> np.ndarray:
    x, y = coordinates(width, height)
    return (y > width / 2) | (np.hypot(x - width / 2, y - width / 2) < width / 2)


def door(width: int, height: int) -> Picture:
    x, y = coordinates(width, height)
    shape = arch(width, height)
    picture = planks(x, y, 2.6 - ~shifted(shape, 1, 2), width=3)
    picture[(y // 1 == height // 3 + 1) | (y // 1 == height - 4)] = INDEX["3"]
    picture[height * 3 // 5, width - 3] = INDEX["E"]
    return picture * shape


def cottage(width: int, roof: str, seed: int, barn: bool = False) -> Picture:
    """It is 60 pixels high, and its walls are 8 narrower than its roof."""
    x, y = coordinates(width, 60)
    left, right, middle = 4, width - 4, width // 2 + (0 if barn else (seed % 2 * 2 - 1) * 8)
    if barn:
        wall, beam = planks(x, y, 2, "aABCD"), "6"
    else:
        wall, beam = toned(1 + (scatter(x / 3, y / 2, seed) > 0.12) * 1.0, "def"), "b"
    beams = (x < left + 2) | (x > right - 2) | (abs(y - 37) < 1) | (abs(abs(x - middle) - 11) < 1)
    wall[beams] = INDEX[beam]
    wall = np.where(y > 54, masonry(x, y + 1, 3.3, size=(6, 3)), wall)
    picture = wall * ((x > left) & (x < right) & (y > 30) & (y < 59))
    for place in (7, width - 16):
        if abs(place + 4 - middle) > 15:
            paste(picture, WINDOW, place, 42)

    slope = polygon(width, 60, ((7, 8), (width - 8, 8), (width - 2, 35), (1, 35)))
    edge = ~shifted(slope, 2, 0) * 1.0 - ~shifted(slope, -2, 0)
    tiles = shingles(x, y, 2.75 - y / 36 - x / width * 0.5 + edge, roof, seed)
    tiles = np.where(y < 11, toned(4.4 - (y - 8) * 0.9 - (x % 5 < 1), roof), tiles)
    picture = paste(darken(picture, shifted(slope, 0, 3)), tiles * slope)

    gable = polygon(width, 60, ((middle, 22), (middle + 12, 35), (middle + 11, 39), (middle - 12, 39),
                                (middle - 13, 35)))
    picture = paste(darken(picture, shifted(gable, 4, -2) & slope), wall * gable)
    for side, letters in ((-1, roof[4:1:-1]), (1, roof[2::-1])):
        for drop, letter in enumerate(letters[0] + letters[1] * 3 + roof[0]):
            points = ((middle - (side < 0), 18 + drop), (middle - (side < 0) + side * 14, 32 + drop))
            paste(picture, fill(line(width, 60, points), letter))
    paste(picture, grid(".bb. bFEb bEDb .bb."), middle - 2, 29)
    wide = 16 if barn else 10
    paste(picture, fill(arch(wide + 2, 17), beam), middle - wide // 2 - 1, 42)
    paste(picture, door(wide, 16), middle - wide // 2, 43)
    if not barn:
        u, v = coordinates(8, 14)
        stack = lighten(masonry(u, v, 3.6 - u / 5, size=(4, 3)), v < 4)
        paste(picture, paste(stack, grid("111111 122222"), 1, 1), width - 20 if seed % 2 == 0 else 12, 2)
    return outline(picture)


def haystack() -> Picture:
    x, y = coordinates(22, 20)
    across = (x - 11) / (np.sqrt(np.maximum(y - 1, 0.01)) * 2.45)
    straws = scatter(across * 7 + 9, y / 3, 4) - 0.5
    light = 2.6 - across * 0.9 - y / 14 + straws - ((y + straws * 3) % 6 > 5)
    return outline(paste(blank(22, 20), toned(light, "cdeEF") * ((abs(across) < 1) & (y < 19 - across**2 * 2))))
