"""All that moves."""

import numpy as np

from kit.palette import INDEX
from kit.pixels import (Picture, blank, coordinates, darken, dither, ellipse, fill, grid, grids, lighten,
                        line, outline, paste, polygon, shade, shifted)

# A gust bends a plant by so many pixels, for so many milliseconds.
GUST = [(0, 1200), (1, 200), (2, 180), (3, 420), (2, 180), (1, 220)]

PLANTS = {
    "grass1": "...k.... k..k..k. k..k.kk. .k.j.k.. .jjijj.. .ijiji.. ..iii...",
    "grass2": "..k... ..k..k k.j.k. k.jij. .jiji. .iii..",
    "grass3": "....l.... ....k.... .k..k..l. .k.kk..k. ..kkj.kk. k.kjj.kj. .kjjijji. .ijijii.. ..iihii..",
    "daisy": ".7. 7E7 .6. .j. ji. .h.",
    "poppy": ".DDC. DCCCC CCaCB .CBB. ..i.. ..ik. .ii..",
    "lavender": "..K.... .KJ..K. .JI.KJ. KJI.JIK JIH.IHJ IH.i.HI .i.i.i. .ijiji. ..iii..",
    "wheat1": "..F.... .FE..F. .EE.FE. FEE.EE. EEe.EE. EE.eEe. .d.d.d. .d.dd.. .dcdd.. ..dcd..",
    "wheat2": "F...... EF..F.. EE.FE.F EE.EEFE .d.EEEE .d.d.EE .cd.dd. ..dcdd. ..dcd..",
    "reed": ".c.... .cb... .cb.c. .b..cb .j..b. .j..j. kj.kj. .jij.k .jijj. .iiii. ..hh..",
    "fern": "...D.... .E.d..D. ..Dd.Dd. DD.cdc.. .cdcc.dD ..ccbcc. ...bb...",
}
CROWNS = {"maple": "ABCDE", "birch": "cdDEF", "oak": "ghijk"}

BIRD = grids("""
    .22....... .......... ..........
    .2267..... .......... ..........
    ..4677.... .22....... ..........
    ...4677... .22677.... .2246.....
    ...4677... ..44677... ..44677...
    .4.4677... .4.4677... .4.4677...
    .46777777D .46777777D .46777777D
""")

BUTTERFLY = grids("""
    FF.FF .F.F. ..F..
    EFbFE .EbE. ..b..
    .E.E. .E.E. ..E..
""")

LEAF = grids("""
    .ED .E. ... D..
    EDC .D. EDC CD.
    DC. .C. ... .CB
""")


def mirrored(half: Picture) -> Picture:
    """Adds the lower half of something that flies to the right."""
    return np.vstack([half, half[-2::-1]])


def bent(plant: Picture, pixels: int) -> Picture:
    """Bent over, it shows more of its lit side."""
    height, width = plant.shape
    picture = blank(width + 3, height)
    for row in range(height):
        paste(picture, plant[row:row + 1], round(pixels * (1 - row / height) ** 1.6), row)
    _, y = coordinates(width + 3, height)
    return lighten(picture, y < height * 0.3 * (pixels - 1))


def clump(size: int, ramp: str, seed: int) -> Picture:
    """A ball of leaves, built up of small sprays."""
    random, height = np.random.RandomState(seed), size * 5 // 6
    picture = fill(ellipse(size, height, (size / 2, height / 2), (size / 2 - 2, height / 2 - 2)), ramp[1])
    sprays = [(x + random.uniform(-1, 1) + y // 3 % 2 * 2, y + random.uniform(-1, 1))
              for y in range(height, 0, -3) for x in range(0, size, 4)]
    for x, y in sprays:
        across, down = (x - size / 2) / (size / 2 - 2), (y - height / 2) / (height / 2 - 1.5)
        if np.hypot(across, down) < 1:
            level = int(np.clip(2.3 - across * 0.8 - down * 1.5 + random.uniform(-0.3, 0.3), 1, len(ramp) - 1))
            spray = grid(".xx. xxxx yxxy .yy.", {"x": ramp[level], "y": ramp[level - 1]})
            paste(picture, spray, round(x) - 2, round(y) - 2)
    return paste(picture, fill((picture > 0) & ~shifted(picture > 0, 0, -1), ramp[0]))


def trunk(bark: str) -> Picture:
    """With the shadow of its crown."""
    x, y = coordinates(44, 34)
    shadow = np.hypot((x - 24) / 20, (y - 27) / 7)
    picture = dither(np.clip((1.05 - shadow) * 4, 0, 1), ".g", 1)
    wood = polygon(44, 34, [(15, 0), (20, 9), (20, 23), (16, 29), (22, 28), (28, 29), (24, 23), (24, 9), (29, 0), (22, 6)])
    return paste(picture, dither(0.55 - (x - 22) / 6 - (y < 17) * 0.4 - ((y + x // 2 * 3) % 7 < 1) * 0.4, bark, 0) * wood)


def crane(beat: float) -> Picture:
    """From above. `beat` is from -1, with the wings swept back and in, to 1."""
    width, height, span = 40, 25, 18 + 5 * beat
    x, y = coordinates(width, height)
    out = (height - y) / span
    front = 22 + np.sin(np.clip(out, 0, 1) * 2.6) * (5 + beat) - out**3 * (7 - 2 * beat)
    back = 12 + np.sin(np.clip(out, 0, 1) * 2.6) * 2 + out * beat + (y.astype(int) % 2)
    wing = (out < 1) & (x < front) & (x > back)
    picture = dither((x - back) / (front - back + 0.01) + 0.2, "5677", 0) * wing
    picture = darken(picture, wing & (abs(x - (front + back) / 2 + y.astype(int) % 3 * 0.7) < 0.6))
    paste(picture, fill(wing & ((x < back + 2.5) | (out > 0.8)), "2"))
    paste(picture, fill(wing & (out > 0.8) & (y.astype(int) % 2 == 0), "3"))
    body = grid("..........2356777776 ......23356777777777776......777 44444422356777777777777722222277CCed")
    return outline(np.pad(mirrored(paste(picture, body, 0, height - 3)), 1), "1")


def flame(frame: int) -> Picture:
    x, y = coordinates(16, 22)
    rise = 1 - y / 22
    sway = np.sin(rise * 7 - frame * np.pi / 3) * rise * 2.6
    half = 7.5 * np.sin(np.pi * np.clip(y / 23, 0, 1) ** 2.1) + np.sin(y * 0.9 + frame * np.pi * 2 / 3) * 0.8
    heat = (1 - abs(x - 8 - sway) / np.maximum(half, 0.1)) * (1.25 - rise)
    return dither(heat, "CDEF", 0) * (heat > 0)


def glow(size: int, ramp: str) -> Picture:
    x, y = coordinates(size, size)
    return dither(1 - np.hypot(x - size / 2, y - size / 2) / (size / 2), ramp, 0.8)


def ripples() -> list[Picture]:
    return [grid(row) for row in ("...p...", "..pqp..", ".pqrqp.", "pq...qp", "p.....p", ".......")]


def sails() -> Picture:
    picture = blank(53, 53)
    sail = grid(" ".join(["cf7f7f7c", "c7f7f7fc", "cf7f7f7c", "cddddddc"] * 5))
    paste(paste(picture, sail, 26, 1), grid("eb " * 26), 25, 0)
    for _ in range(3):
        picture = paste(np.rot90(picture).copy(), picture)
    return paste(picture, grid(".aaa. adeda aefda addca .aaa."), 24, 24)


def mill() -> Picture:
    x, y = coordinates(64, 64)
    picture = dither(np.clip((1.05 - np.hypot((x - 38) / 24, (y - 58) / 6)) * 4, 0, 1), ".h", 1)
    half = 9 + (y - 20) * 0.15
    tower = (abs(x - 32) < half) & (y > 20) & (y < 62 - (x - 32) ** 2 / 60)
    course = (y + (x - 32) ** 2 / 60) / 4
    joints = (course % 1 < 0.25) | ((x + course.astype(int) * 3) % 6 < 1)
    walls = darken(dither(0.62 - (x - 32) / half * 0.55, "45677", 0.4), (joints & (y > 44)) | (y < 27)) * tower
    roof = polygon(64, 64, [(31, 4), (32, 4), (44, 21), (38, 24), (25, 24), (19, 21)])
    paste(walls, darken(dither(0.6 - (x - 32) / np.maximum(y - 3, 1) * 0.7, "ABCD", 0), y % 4 < 1) * roof)
    paste(walls, grid("..aaaa.. .abccba. " + "abcdcdba " * 4 + "abcdcEba " + "abcdcdba " * 4), 28, 51)
    paste(walls, grid(".aa. aEFa aEEa aaaa"), 30, 38)
    return paste(picture, outline(walls))


def hearth() -> Picture:
    picture = fill(ellipse(64, 64, (32, 55), (17, 9)), "c")
    paste(picture, fill(ellipse(64, 64, (32, 55), (10, 5)), "a"))
    for ends in ([(25, 57), (38, 52)], [(26, 52), (39, 57)]):
        paste(picture, fill(line(64, 64, ends, 3), "b"))
    for angle in sorted(np.arange(11) * 2 * np.pi / 11, key=np.sin):
        stone = shade(ellipse(8, 7, (4, 3.5), (3, 2.5)), "3456", 1)
        paste(picture, outline(stone, "a"), round(28 + np.cos(angle) * 12), round(51 + np.sin(angle) * 6))
    return picture


def tent() -> Picture:
    x, y = coordinates(64, 64)
    picture = dither(np.clip((1.05 - np.hypot((x - 36) / 24, (y - 59) / 5)) * 4, 0, 1), ".h", 1)
    cloth = fill(polygon(64, 64, [(22, 38), (42, 35), (54, 56), (34, 60)]), "e")
    cloth[(cloth > 0) & ((x - y * 0.55) % 8 < 3)] = INDEX["C"]
    paste(cloth, fill(polygon(64, 64, [(22, 38), (34, 60), (10, 60)]), "f"))
    paste(cloth, fill(polygon(64, 64, [(22, 45), (27, 60), (17, 60)]), "a"))
    return paste(picture, outline(cloth))
