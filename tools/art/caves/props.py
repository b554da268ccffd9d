"""What the hero finds and uses, and the small effects."""

import numpy as np

from kit.palette import INDEX, indices
from kit.pixels import (Picture, blank, coordinates, dither, ellipse, fill, framed, grid, grids,
                        lighten, noise, outline, paste, recolor, shade)
from kit.rock import Stones, repeated
from kit.sheets import Atlas

GEM = grid("""
    ..FFFEE..
    .F77FEED.
    FF7FFEEDD
    EEEEEDDCC
    .EFEEDDC.
    ..EFEDC..
    ...EDC...
    ....D....
""")
HEART = grid("""
    .CC...CC.
    CKKC.CCCB
    CK7CCCCCB
    CCCCCCCCB
    .CCCCCCB.
    ..CCCCB..
    ...CBB...
    ....B....
""")
TORCH = grid("""
    5.......4
    65.aba.43
    565555443
    .5444433.
    ..43332..
    ...dcb...
    ...edb...
    ...654...
    ...dcb...
    ...ecb...
    ...dcb...
    ...dbb...
    ...dcb...
    ..5dcb3..
    .5654433.
    554443322
""")
SPIKES = grid("""
    ...7........7...
    ...7....7...7...
    ..K7J...7..K7J..
    ..K7I..K7J.K7I..
    ..KKI..K7I.KKI..
    .JKKIH.KKIJKKIH.
    .JKJIHJKJIHKJIH.
    .JKJIHJKJIHKJIH.
    IJJIHGIJIHGJIHHG
    IJIHHGIIHHGIIHGG
""")
PANEL = """
    Feddddddee
    ebaaaaaabc
    da111111ac
    da111111ac
    da111111ac
    da111111ac
    da111111ac
    da111111ac
    ebaaaaaabc
    eccccccccd
"""
LIFT_END = grid("""
    .6655fffffffffff
    65554eeeedeeeeee
    57543dddddddccdd
    54433ccdcccccccc
    .3332bbbbbbbbbbb
    ...32..4554.....
    .......4uv3.....
    ........tu......
""")


def flame(width: int, height: int, phase: float, ramp: str = "CDEF7") -> Picture:
    """A teardrop whose tongues climb once as the phase goes from 0 to 1."""
    x, y = coordinates(width, height)
    up, turn = 1 - y / height, 2 * np.pi * phase
    across = (x / width - 0.5) * 2 + 0.4 * up * np.sin(up * 7 - turn)
    girth = np.sqrt(np.clip(up * 4.5, 0, 1)) * (1.12 - up) * (1 + 0.22 * np.sin(up * 13 - 2 * turn))
    heat = 1 - abs(across) / np.maximum(girth, 0.01) * 0.75 - up * 0.55
    return dither((heat - 0.15) * 1.45, ramp, 0) * (heat > 0.1)


def glow(radius: int, ramp: str) -> Picture:
    """Rings, for a layer that adds."""
    x, y = coordinates(2 * radius, 2 * radius)
    nearness = np.clip(1 - np.hypot(x - radius, y - radius) / radius, 0, 1)
    return dither(nearness**1.3, "." + ramp, 0.5)


def sunbeam() -> Picture:
    x, y = coordinates(150, 230)
    across = (x - y * 0.3) / (56 + y * 0.1)
    rays = 0.62 + 0.25 * np.sin(across * 17) + 0.2 * np.sin(across * 7 + 1)
    inside = np.clip(np.minimum(across, 1 - across) * 6, 0, 1)
    return dither(inside * rays * (1.15 - y / 220), ".ghi", 0.5)


def mushroom(width: int, height: int, ramp: str = "ABCDy") -> Picture:
    cap_height = max(4, min(height * 0.62, width * 0.45))
    x, y = coordinates(width + 2, height + 1)
    middle = width / 2 + 1
    stem = (abs(x - middle) < max(1, width * 0.11) + (y > height - 1)) & (y > cap_height)
    picture = dither(0.9 - (x - middle + 2) / 7 - (y < cap_height + 3) * 0.5, "cdef", 0) * stem
    cap = ellipse(width + 2, height + 1, (middle, cap_height), (width / 2, cap_height - 1))
    cap &= y < cap_height + 1
    top = shade(cap, ramp[:4], 3)
    for u, v, size in ((-0.24, 0.6, 1.7), (0.04, 0.35, 1.3), (0.27, 0.72, 1.3)):
        spot = ellipse(width + 2, height + 1, (middle + u * width, v * cap_height + 0.5),
                       (size * width / 16, size * width / 24))
        top[spot & cap] = INDEX[ramp[4]]
    return outline(paste(picture, top))


def door() -> Picture:
    x, y = coordinates(44, 46)
    reach = np.hypot(x - 22, np.minimum(y - 23, 0))
    around = np.where(y < 23,
                      np.arctan2(23 - y, x - 22) * 7 / np.pi, (y - 23) // 8 + 8 + (x > 22) * 4)
    block = around.astype(int)
    picture = blank(44, 46)
    for number in np.unique(block):
        stone = (block == number) & (reach > 12) & (reach < (22 if number == 3 else 20))
        paste(picture, outline(shade(stone, "3456", 1), "1"))
    inside = dither(1.1 - np.hypot(x - 22, (y - 46) * 0.5) / 17, "01abcde", 0.6)
    return paste(inside * (reach <= 12), picture)


def ember(phase: float) -> Picture:
    picture = framed(flame(20, 28, phase), 20, 30, dy=-2)
    return paste(picture, outline(shade(ellipse(20, 30, (10, 23), (5, 5)), "EF77", 2), "D"))


def puff(age: int) -> Picture:
    picture = blank(22, 22)
    for n in range(6):
        reach, radius = 2 + age * 1.6, 4.2 - age * 0.8
        center = (11 + reach * np.cos(n * 1.05 + 0.4), 11 + reach * np.sin(n * 1.05 + 0.4))
        paste(picture, shade(ellipse(22, 22, center, (radius, radius)), "5677", 2))
    return picture


def water_surface(phase: float) -> Picture:
    x, y = coordinates(64, 8)
    turn = 2 * np.pi
    below = y - 2.5 - 0.9 * np.sin(turn * (x / 32 + phase)) - 0.7 * np.sin(turn * (x / 64 - phase))
    picture = fill((below > 0) & (below < 2), "p")
    picture[(below > 0) & (below < 1)] = INDEX["q"]
    picture[(below > 0) & (below < 1) & (np.sin(turn * (x / 16 - phase)) > 0.4)] = INDEX["7"]
    picture[(abs(below - 4.5) < 0.5) & (np.sin(turn * (x / 21.33 + phase)) > 0.6)] = INDEX["o"]
    return picture


def lava(height: int) -> Picture:
    """Plates of crust that thicken with depth. Per-line scrolling makes it churn."""
    _, y = coordinates(64, height)
    crust = Stones.boulders(64, (13, 7), 4)
    heat = 1 - (y / 46) ** 0.7 + (noise(64, height, (16, 4), 2) - 0.5) * 0.3
    plate = repeated(crust.face, y) & (crust.at_middles(y) > 7)
    return dither(np.maximum(heat, 0.32) - plate * 0.24, "ABCDEF", 0.3)


def lava_surface(phase: float) -> Picture:
    x, y = coordinates(64, 8)
    turn = 2 * np.pi
    below = y - 2.2 - np.sin(turn * (x / 32 + phase)) - 0.8 * np.sin(turn * (x / 64 - phase))
    return indices(".7FFEEEEE.")[np.clip(below + 1, 0, 9).astype(int)] * (y < 6)


def add_props(atlas: Atlas) -> None:
    x, y = coordinates(9, 8)
    bands = [abs(x + y - place) for place in (-9, 4, 7, 10, 13)]
    glints = [lighten(lighten(GEM, band < 2), band < 1) for band in bands]
    atlas.animate("gem", [outline(np.pad(frame, 1), "A") for frame in glints],
                  [700, 60, 60, 60, 60])
    atlas.add("heart", outline(np.pad(HEART, 1), "0"))
    atlas.add("lost_heart", outline(np.pad(recolor(HEART, "BCK7", "2233"), 1), "0"))
    atlas.add("torch", outline(framed(TORCH, 11, 17), "0"))
    atlas.animate("flame", [flame(11, 17, n / 6) for n in range(6)], 80)
    atlas.animate("coals", grids("""
        ..... ..... ..D.. ...C.
        ..C.. ..D.. ..... .....
        CDEDB BCEDC BDDEC CEDDB
    """), 180)
    atlas.animate("ember", [ember(n / 6) for n in range(6)], 80)
    atlas.add("spikes", outline(framed(SPIKES, 16, 11), "G"))
    atlas.animate("spring", [framed(mushroom(w, h), 28, 22)
                             for w, h in ((26, 9), (18, 21), (23, 13), (20, 17), (22, 15))], 60)
    middle = np.pad(LIFT_END[:5, 7:15], ((0, 3), (0, 0)))
    half = np.hstack([LIFT_END, middle])[:, :23]
    atlas.add("lift", outline(np.pad(np.hstack([half, half[:, ::-1]]), ((0, 1), (1, 1))), "0"))
    atlas.add("door", door())


def add_effects(atlas: Atlas) -> None:
    atlas.animate("puff", [puff(age) for age in range(5)], 55)
    atlas.animate("dust", grids("""
        ................ ................ ................ ................
        ................ ................ .66..........66. 6..............6
        ................ ..66........66.. 6765........5676 5..............5
        ....66....66.... .6776......6776. .55..........55. ................
        ...6776..6776... ..5565....5655.. ...5........5... ................
    """), 60)
    atlas.animate("sparkle", grids("""
        ......... ....F.... ....E.... E.......E
        ......... ....7.... .F..F..F. .........
        ....F.... ....7.... ......... .........
        ...F7F... ...777... ......... .........
        ..F777F.. F7777777F EF.....FE .........
        ...F7F... ...777... ......... .........
        ....F.... ....7.... ......... .........
        ......... ....7.... .F..F..F. .........
        ......... ....F.... ....E.... E.......E
    """), 60)
    atlas.animate("splash", grids("""
        ................. ................. ..7.....7.....7.. .r.............r.
        ................. ...7....7....7... .rq.....r.....qr. ........q........
        ................. ...r7...r...7r... ................. q...............q
        ................. ....qr..q..rq.... ...q....q....q... .................
        .....7..7..7..... .....qr.q.rq..... ................. .................
        .....r7.r.7r..... .....pqrqrqp..... ....p..q.q..p.... .................
        ....qqr7r7rqq.... ...qqppqqqppqq... .qqp.........pqq. qp.............pq
    """), 70)
    atlas.add("bubble", grid(".qq. q7.p q..p .pp."))
    atlas.add("spark", grid("F D"))
    atlas.add("drip", grid(".p. .q. qrp q7p .p."))
    atlas.add("mote", grid(".5. 575 .5."))
    atlas.add("glow", glow(44, "abcdE"))
    atlas.add("sunbeam", sunbeam())
