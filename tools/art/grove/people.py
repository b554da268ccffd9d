"""The hero, the friend who may join, and the people of the village."""

import numpy as np

from kit.aseprite import Document
from kit.livestock import HEN, pose as hen
from kit.pixels import Picture, blank, coordinates, ellipse, fill, framed, grid, grids, line, outline, paste
from kit.surfaces import toned

LAYERS = {"shadow": 90, "body": 255}

# Each part faces down, right and up. X, Y and Z are the light, middle and dark of the cloak.
HOOD = """
    .XX........YZ. ...XX...YZ.... .XX........YZ.
    .XfX......YeZ. ..XXfX.YYZ.... .XXX......YYZ.
    .XfXXXXXYYYeZ. ..XXfXXXYY.... .XXXXXXXYYYYZ.
    .XXXXXYYYYYYZ. ..XXXXXYYYY... .XXXXXXYYYYYZ.
    XXXXYYYYYYYYZZ .XXXXYYYYYYY.. XXXXXYYYYYYYZZ
    XXYYffffffYYZZ .XXYYYYYffff.. XXXYYYYYYYYYZZ
    XYYfbcccbbeYZZ XXYYYYYfbcccb. XXYYYYYYYYYZZZ
    XYfbccbybbbeZZ XYYYYYfbbcybb. XYYYYYYYYYYZZZ
    XYfby1yy1xbeZZ YYYYYZfbyy1y.. XYYYYYYYYYZZZZ
    7Yfyy1yy1yxeZ6 .YYYZZfxyy1yy. 7YYYZYYZZZZZZ6
    .7YeKyyyyKeZ6. .7ZZZZZexKyy.. .7ZZZZYZZZZZ6.
    ..ZZZxxxxZZZ.. ...ZZZZZxxx... ...ZZZZZZZZ..."""
CLOAK = """
    ..XXYYFEYYZZ.. ....XXYYYE.... ..XXYYYYYYZZ..
    .XXYZonnnZYZZ. ...XXYYZon.... .XXYYYYYYYYZZ.
    .yxYZponnZZxx. ...XYYYZon.... .yxYYYYYYZZxx.
    ...ZbbEEbbZ... ...YYYyxbE.... ...YYYYZZZZ...
    ....oonnnm.... ....ZZZnnm.... ....ZZZZZZ...."""
TAIL = """
    ...77 77... ..XY.
    ..XY7 7XY.. .XXYZ
    .XYYZ XYYY. .XYYZ
    YYZZ. .YZZY .77Y.
    ..... ..... ..76."""
HAND = grid(".11. 1yx1 1yx1 .11.")
# Standing, and then with each foot forward.
LEGS = grids("""
    ....32..32.... ....32..cb.... ....cb..32....
    ....cb..cb.... ....cb........ ........cb....""")
SIDE_LEGS = grids("""
    ......32...... ....22..32.c.. ...b32..22....
    ......ccb..... ....bb...cc... ...c.....bb...""")

VILLAGERS = {
    "elder": """
        ......776.......
        .....77665...ed.
        ....E76655..e..d
        ...7776666..d.3.
        ..777666665.d343
        ..76yyyyy65.d3F2
        ..6yyyyyyx5.d3E2
        ..6y11y11x5.d.2.
        ..5yyyyyyx4.d...
        ...xKyxyKx..d...
        ..JJxxxxxIH.d...
        .JJIJIEIIHHHd...
        .JIIIJIIHHHyx...
        .IIyxIIHHHH.c...
        ..H333H3322.c...
        ..433333222.c...
        ..433332322.c...
        ..ffeeeeedd.c...
        ...bb...bb..c...""",
    "smith": """
        .....yyyyx......
        ....y7yyyyx.....
        ...yyyyyyyxx....
        ...CCCCCCBBBC...
        ...ybbyyybbx.B..
        ..xyy1yyy1xxx...
        ..xDyyyxyyxCx...
        ...DDDDDDCCC....
        .66DDDbbbCCC55..
        666dDDDDCCCc554.
        66ddcDDCCCbcb54.
        yyx.ccDCCcbb.xx.
        yyx.dccccccb.xx.
        yx..dcbbbbcb554.
        ....dcbccbcb443.
        ....dccccccb.d..
        ....ccccbbbb.c..
        ....332..332....
        ...bbba..bbba...""",
    "pedlar": """
        .........KJ.....
        .....uuutJ......
        ....uuttttJ.....
        ....EEEEDDD.....
        .uuuuttttttsss..
        uutttttttttssss.
        ..ssssssssssm...
        ...2dddddcc2....
        ..22d1ddd1c22...
        ..2Ed1ddd1cE2...
        ...2ddd7dcc2....
        ...EEEEEDDD.....
        ..77tEDDts66....
        .776tt77ts665...
        .ddcttEEtsdcc...
        ....ttttss......
        ...utttstss.....
        ...EEEEDDDD.....
        ....bb..bb......""",
    "child": """
        ....FFFEE.....
        .C.FFFEEEED.C.
        FECFFEEEEEDCED
        FE.FEyyEyED.ED
        E..Ey1yy1xD..D
        ...yy1yy1xx...
        ....KyyyxK....
        ....qq77po....
        ...yqq77pox...
        ....qp77po....
        ...qqppppoo...
        .....x..x.....
        ....cb..cb....""",
    "cat": """
        .6...5......
        .6K.K5......
        .766655...7.
        76E6E554..65
        .66K654....5
        ..77654....5
        ..776654..54
        ..7666554.4.
        ..76565444..
        ..77.7544...""",
    "owl": """
        ..d.......c...
        ..ddddddccc...
        .dfffdddfffb..
        .fE1EfdfE1Eb..
        .fE1EfEfE1Eb..
        .dfffeDefffb..
        ddcefefefecbb.
        dccfdfdfdecbb.
        dccefefeedcbb.
        .ccfdfdedccb..
        ..ceeeeddcb...
        ..feEfeEeed...
        ..deeeeeddc...
        ..dcddccbcb...
        ..dccdcbcbb...
        .ddcdccbcbbb..
        dc.dcb..cb.ba.""",
}


def shadow(width: int, height: int, foot: int, radius: float) -> Picture:
    return fill(ellipse(width, height, (width / 2, foot - 1.5), (radius, 1.2 + radius / 4)), "0")


def _figure(colors: str, facing: int, legs: int = 0, bob: int = 0, lunge: tuple[int, int] = (0, 0)) -> Picture:
    """In a frame of 56 by 56, with its feet at (28, 36)."""
    legend, picture = dict(zip("XYZ", colors)), blank(56, 56)
    (dx, dy), tail = lunge, grids(TAIL, dict(zip("XYZ", colors)))[facing]
    wag = (0, 1, -1)[legs]
    if facing < 2:
        paste(picture, tail, (32, 19)[facing], 29 - abs(wag))
    paste(picture, (SIDE_LEGS if facing == 1 else LEGS)[legs], 21, 33)
    paste(picture, grids(CLOAK, legend)[facing], 21, 28 + bob)
    if facing == 2:
        paste(picture, tail, 25 + wag, 30 + bob)
    paste(picture, grids(HOOD, legend)[facing], 21 + dx, 16 + bob + dy)
    return outline(picture, "1")


def _sword(heading: float, swept: float, smear: float) -> Picture:
    """`swept` is its angle from the heading, and `smear` the length of the arc that trails it."""
    x, y = coordinates(56, 56)
    angle = heading + swept
    reach, behind = np.hypot(x - 28, y - 29), (angle - np.arctan2(y - 29, x - 28)) % (2 * np.pi)
    arc = (behind < smear) & (reach < 23) & (reach > 12 + 11 * behind / max(smear, 0.1))
    picture = toned(2.4 - behind / max(smear, 0.1) * 1.6 - (reach < 19) * 0.8, "pq7") * arc

    def point(along: float, aside: float = 0) -> tuple[float, float]:
        return (round(27.5 + along * np.cos(angle) - aside * np.sin(angle)),
                round(28.5 + along * np.sin(angle) + aside * np.cos(angle)))

    blade = paste(fill(line(56, 56, (point(9), point(19)), 2), "6"), fill(line(56, 56, (point(9), point(21))), "7"))
    paste(blade, fill(line(56, 56, (point(8, -2), point(8, 2)), 2), "E"))
    return paste(picture, outline(blade, "2"))


def hero(colors: str) -> Document:
    art = Document(56, 56, {"shadow": 90, "sword": 255, "body": 255})
    under = shadow(56, 56, 36, 6.5)
    for facing, (word, heading) in enumerate((("down", np.pi / 2), ("side", 0), ("up", -np.pi / 2))):
        lunge = (round(np.cos(heading)), round(np.sin(heading)))
        art.tag(f"stand_{word}", [(under, None, _figure(colors, facing, 0, bob)) for bob in (0, 1)], (620, 380))
        art.tag(f"walk_{word}", [(under, None, _figure(colors, facing, *step))
                                 for step in ((1, 0), (0, -1), (2, 0), (0, -1))], 105)
        art.tag(f"swing_{word}", [(under, _sword(heading, *sweep), _figure(colors, facing, 1, 0, lunge))
                                  for sweep in ((-1.1, 0), (0.2, 1.4), (1.1, 2.1), (1.25, 0.7))], (33, 50, 67, 83))
    art.tag("cheer", [(under, None, paste(paste(_figure(colors, 0, 0, -1), HAND, 18, 23), HAND, 34, 23))])
    art.tag("fallen", [(under, None, np.roll(np.rot90(_figure(colors, 1)), (3, 2), (0, 1)))])
    art.slice("feet", (23, 28, 10, 8), pivot=(5, 8))
    return art


def villagers() -> Document:
    art = Document(24, 24, LAYERS)
    for name, rows in VILLAGERS.items():
        standing = grid(rows)
        waist = len(standing) - (6 if name == "owl" else 4)
        breathing = np.delete(standing, waist - 1, 0)
        art.tag(name, [(shadow(24, 24, 24, 6.5), outline(framed(picture, 24, 24, dy=-2), "1"))
                       for picture in (standing, breathing)], (700 + len(name) * 40, 420))
    small = shadow(24, 24, 24, 4.5)
    art.tag("hen", [(small, hen(HEN, None, drop)) for drop in (0, 1, 4, 5, 4, 1)], (900, 90, 200, 200, 200, 90))
    art.tag("hen_walk", [(small, hen(HEN, step)) for step in range(4)], 110)
    return art
