"""The team, and all that it meets."""

import numpy as np

from kit.pixels import (Picture, blank, coordinates, dither, ellipse, fill, framed, grid, grids, line,
                        outline, paste, polygon, shade)

from .land import drift

HUSKY = grid("""
    ...................3..3....
    ..777..............43.43...
    .77667.............4J34J3..
    .76.45............4554444..
    .543..............4447074..
    .443.............44477777770
    ..44455555555CC444477777777
    ...4554444444CB4443776JJ6..
    ...444444444CB44436776.J...
    ...34444433CCCCCC7777......
    ...33443333B33367776.......
    ....336666666667776........
    ......66...6666666.........
""")

SITTING = grid("""
    ...........3..3....
    ...........43.43...
    ...........4J34J3..
    ..........4554444..
    ..........4447074..
    .........44477777770
    .........4447777777.
    ........CC43776JJ6..
    .......5CB4677..J...
    ......54CCCCC7......
    .77..554B467776.....
    7667.5444467776.....
    76..54444436776.....
    764.44554336576.....
    .644444443.6576.....
    ..44344437.6576.....
    ....33777776677.....
""")

MUSHER = grid("""
    .....CDDC......
    ...CDDCCCf7....
    ..CDDCCCf777...
    ..CDCCCf7byy7..
    ..CCCCCf7y0yy..
    ..BCCCCf7y0yy..
    ..BBCCCf7Kyyx..
    ...BBBBef77f...
    ....EFFEEED....
    ...CDEEDDDC....
    ..CDDCCCCCC....
    ..CDCCBDDDCC...
    .CDCCCBCCCCC7oo
    .CDCCCCBBBBB7nn
    .CCCCCCCCCB....
    .BCCCCCCCBB....
    .f77777fff6....
    ...nnm.nnm.....
    ...nnm.nnm.....
    ...f77.f77.....
    ...cdc.cdc.....
    ...bccdbccd....
""")

SCARVES = grids("""
    FE....... ......... ...EF....
    DEEF...EE ..EFE...E .EEDEEF.E
    ..DEEFEED FEEDDEFEE FD...DEED
    ....DDD.. DD....DD. .........
""")

SLED = grid("""
    ..........efe.......................
    .........ed.ed...7777...............
    ............ed..7ijjE76.............
    ............ed..jkjjEji.............
    ............ed..EEEEFED.777.........
    ............ede.jjjiEih7poC6........
    ............ed.ejjiiDihpooCon.......
    ............ed..efffeeeCCCDCB...fe..
    ............ed.efeeeeddoonBnn....ed.
    ............edfeeeedddconnBnm....ed.
    ............edeffffffffeeeeeee...ed.
    ............dcccccccccccccccceeeed..
    ............dc....dc.....dc....ed...
    effffffeeeeeeeeeeeeeeeeeeeeeeeed....
""")

SNOWMAN_HAT = grid("""
    ..777776...
    ..343222...
    ..332222...
    ..CDCCBB...
    3433322222.
""")

HEART = grid("""
    .DC.CC.
    DyCCCCB
    CCCCCCB
    .CCCCB.
    ..CCB..
    ...B...
""")

DEER = grid("""
    .e..e.e...........
    ..ee.e............
    ...ee.............
    ...dc.c...........
    .ddd0dc...........
    addddcc...........
    ..ffdcc...........
    ...fddc7777777d.7.
    ...ffdddddddddddf.
    ...ffddddddddddcf.
    ....fddddccdddcc..
    .....cccccccccc...
    .....db.....bdc...
    .....db.....b.c...
    .....cb.....b.c...
    .....cb.....b.c...
    .....aa.....a.a...
""")

OWL = grid("""
    d......d.............
    dd....dd.............
    cdddddddc............
    dffddffdc............
    fEEffEEfdcddddc......
    fE0ffE0fdddddddcc....
    dffDDffddededdddccdde
    .dddDdddefefeddcccbcd
    ..cdddefefefedccbbbc.
    ....cddeeeeddcb......
    ........E..E.........
""")

WINGS = grids("""
    ......e.e.. ........... ...........
    ....edcdc.. ........... ...........
    ...edcdcbe. ........... ...........
    ..eddccbdc. ........... ...........
    .edddccbcb. ........... ...........
    .eddccbcb.. ........... ...........
    eddccbbb... .eeeddd.... ...........
    ddccbb..... edddccccbb. edddcc.....
    dccb....... .cccbcbcbcb eddcccb....
    ........... ..bbbbbbb.. .ddcccbb...
    ........... ........... .edccbcbb..
    ........... ........... ..dcbcbcb..
    ........... ........... ...cbcbcb..
    ........... ........... .....b.b...
""")

LANTERN = grid("""
    ..2..
    .222.
    2EFE2
    2FFF2
    2EFE2
    .222.
""")


def inked(picture: Picture, letter: str = "2") -> Picture:
    return outline(np.pad(picture, 1), letter)


def husky(phase: float) -> Picture:
    """A gallop: the hind legs push while the front ones reach."""
    picture, bounce = blank(32, 21), round(np.sin(phase * 2 * np.pi + 1))

    def leg(hip: int, lag: float, bend: int, upper: str, lower: str) -> None:
        angle = (phase + lag) * 2 * np.pi
        paw = hip + np.cos(angle) * 5.5, 20 - max(0, -np.sin(angle)) * 3 - abs(np.cos(angle)) ** 3 * 2
        knee = (hip + paw[0]) / 2 + bend, (13 + bounce + paw[1]) / 2
        paste(picture, fill(line(32, 21, [(hip, 12 + bounce), knee], 3), upper))
        paste(picture, fill(line(32, 21, [knee, paw], 2), lower))

    leg(8, 0.62, -1, "3", "5")
    leg(17, 0.12, 1, "5", "5")
    paste(picture, HUSKY, 2, 2 + bounce)
    leg(8, 0.5, -1, "4", "7")
    leg(18, 0, 1, "7", "7")
    return inked(picture, "1")


def sled(frame: int, crouch: int = 0, throwing: bool = False) -> Picture:
    picture = paste(blank(42, 28), SLED, 6, 14)
    paste(picture, MUSHER[17:], 4, 22)
    paste(picture, MUSHER[:17], 4, 5 + crouch)
    paste(picture, SCARVES[frame % 3], 0, 11 + crouch)
    if throwing:
        paste(picture, grid("......DDC7oo ...DDDCCC7nn DDDCCCBB.... CCCBBB......"), 11, 12)
    paste(picture, LANTERN, 35, 22 - 7)
    return inked(picture, "1")


def owl(wing: int) -> Picture:
    return inked(paste(paste(blank(22, 16), OWL, 0, 3 - wing // 2), WINGS[wing], 10, 1), "a")


def ball(size: int) -> Picture:
    return shade(ellipse(size, size, (size / 2, size / 2), (size / 2, size / 2)), "5677", max(1, size // 4))


def snowman() -> Picture:
    picture = blank(32, 50)
    for points in ([(9, 25), (3, 19), (1, 15)], [(3, 19), (0, 20)], [(22, 25), (28, 20), (31, 20)], [(28, 20), (29, 16)]):
        paste(picture, fill(line(32, 50, points), "c"))
    for size, top in ((22, 29), (17, 17), (13, 6)):
        paste(picture, outline(np.pad(ball(size), 1), "5") if size < 22 else np.pad(ball(size), 1), 15 - size // 2, top - 1)
    paste(picture, SNOWMAN_HAT, 11, 3)
    paste(picture, grid("....0..0 ....0..0 .DDEE... CCDDD... .....000"), 8, 10)
    paste(picture, grid("jkkjjjjjjii ijjjiiijjih .......jih. .......jih. .......kjk."), 11, 17)
    picture[[23, 27, 36, 41], 13] = picture[11, 12]
    return inked(picture)


def rock(width: int, height: int) -> Picture:
    corners = [(0, 1), (0.06, 0.45), (0.3, 0.03), (0.62, 0), (0.9, 0.4), (1, 1)]
    mask = polygon(width, height, [(x * (width - 1), y * (height - 1)) for x, y in corners])
    x, y = coordinates(width, height)
    picture = shade(mask, "2345", 3)
    crack = [(width * 0.55, 2), (width * 0.5, height * 0.6), (width * 0.65, height)]
    paste(picture, fill(line(width, height, crack), "2"))
    return inked(paste(picture, shade(mask & (y < height * 0.3 + np.sin(x * 0.9) * 1.2), "677", 1)), "1")


def logs() -> Picture:
    end = grid("..bbbbb.. .bfffeeb. bffddeedb bfdefdedb bfdeededb beeddeddb beeeeddcb .bdddccb. ..bbbbb..")
    picture = blank(27, 19)
    for x, y in ((0, 10), (9, 10), (18, 10), (4, 3), (13, 3)):
        paste(picture, end, x, y)
    return inked(paste(picture, grid("...77777..777777.. .77777777777777776 7766666776666666656 6......66........5"), 3, 1), "a")


def camp(frame: int) -> Picture:
    """A tent, a pile of snowballs and a flag."""
    width, height = 76, 46
    x, y = coordinates(width, height)
    stripes = ((x - 28) / (y - 4) * 5 + 20).astype(int) % 2
    tent = polygon(width, height, [(28, 10), (4, 44), (52, 44)])
    cloth = np.where(stripes, dither(1 - x / 44, "def", 0), dither(1 - x / 50, "BCC", 0))
    picture = (cloth * tent).astype(np.uint8)
    paste(picture, dither((y - 22) / 22, "aDEF", 0.8) * polygon(width, height, [(27, 24), (19, 44), (35, 44)]))
    paste(picture, shade(tent & (y < 18 + np.sin(x) * 1.5), "677", 1))
    paste(picture, fill(line(width, height, [(28, 0), (28, 10)]), "c"))
    wave = np.sin(x * 0.7 + frame * np.pi / 2)
    paste(picture, dither(wave / 2 + 0.5, "op", 0) * ((x < 28) & (abs(y - 3.5 - wave * 0.8) < (x - 15) / 5)))
    picture = outline(picture, "a")
    for left, top in ((48, 37), (55, 37), (62, 37), (51, 31), (58, 31), (55, 25)):
        paste(picture, inked(ball(7), "4"), left, top)
    return paste(picture, drift(54, 4, "677", 1), 0, height - 4)


def fence() -> Picture:
    picture = blank(58, 18)
    for top in (5, 11):
        paste(picture, grid("7" * 50 + " " + "d" * 50 + " " + "b" * 50), 4, top)
    for left in (5, 27, 49):
        paste(picture, grid(".77. 7776 6eb5 " + "edcb " * 14), left, 0)
    return paste(picture, drift(58, 5, "677", 2), 0, 13)


def lamp_post() -> Picture:
    picture = paste(blank(16, 42), grid("777777777776 dddddddddccb " + "dcb " * 38), 2, 1)
    paste(picture, grid("..2.. .777. 22222 2vvv2 2vvv2 2vvv2 .222."), 9, 3)
    return paste(picture, drift(16, 4, "677", 2), 0, 38)


def glow(size: int) -> Picture:
    x, y = coordinates(size, size)
    return dither(1 - np.hypot(x - size / 2, y - size / 2) / (size / 2), ".bcDE", 0.7)


def puffs() -> list[Picture]:
    return [framed(ball(size), 7, 7, 0, (size - 7) // 2) for size in (4, 6, 5, 3, 2)]


def sun() -> Picture:
    x, y = coordinates(30, 30)
    return dither(np.clip((15 - np.hypot(x - 15, y - 15)) / 7, 0, 1), ".EF7", 0.4)


def moon() -> Picture:
    return shade(ellipse(18, 18, (9, 9), (9, 9)) & ~ellipse(18, 18, (14, 6), (8, 8)), "6F7", 1)
