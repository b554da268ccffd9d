"""What the hero can touch, the icons of the bag, and sparks."""

import numpy as np

from kit.aseprite import Document
from kit.houses import arch
from kit.pixels import (Picture, blank, coordinates, darken, dither, ellipse, fill, framed, grid, noise,
                        outline, paste, recolor, shade)
from kit.surfaces import planks, scatter, toned
from kit.trees import foliage

from .creatures import slime
from .people import LAYERS, shadow

PROPS = {
    "pot": """
        ...feeeed...
        ..fbaaaabd..
        ...eddddc...
        ..edccccbb..
        .efeddddccb.
        efeddddddccb
        utuututtstss
        eeddddddccbb
        .eddddcccbb.
        ..dccccbbb..
        ...cbbbba...""",
    "sign": """
        ......ed......
        fffffffffffffe
        febbebbbebeedd
        feeeeeeeeeeedd
        febbbebbebbedd
        ddddddddddddcc
        ......cb......
        ......dc......
        ......dc......
        .....jdck.....""",
    "tablet": """
        ...766665...
        .7766666554.
        766u6uu6u544
        766666665544
        76uu6u6uu544
        766666655544
        76u6uuu5u544
        666665555443
        66uu5u5uu443
        655555544443
        j5i44443i3j3""",
    "chest": """
        .FEddddddddED.
        FEeeeeeeeeedED
        EEddddddddccDD
        EDccccccccbbDD
        EDbbbbFEbbbbDc
        aaaaaaEDaaaaaa
        EDdddd1DccccDc
        EDccccccccbbDc
        EDccccccbbbbDc
        DDDDDDDDDccccc""",
    "chest_open": """
        .FEbbbbbbbbED.
        FEbaaaaaaaabED
        EDbaaaaaaaabDD
        EDccccccccccDD
        ED0000000000Dc
        ED0011111100Dc
        FEEEEEEEEEEEDc
        EDdddd1DccccDc
        EDccccccccbbDc
        EDccccccbbbbDc
        DDDDDDDDDccccc""",
    "shrine": """
        .......76.......
        ......7654......
        ....77666554....
        ..776kk6555444..
        776kkjj655544433
        .55ij4444433332.
        ....65111143....
        ....65100143....
        ....65100143....
        ....65111143....
        ...7666555443...
        ....54444332....
        ......6543......
        ......6543......
        ......65j3......
        .....k6jj33.....
        ...7kjj554443...
        ..766555544433..
        ..555444433322..""",
    "brazier": """
        .FEEEEEEEEED.
        FEaa0a0aa0aDc
        EEa0ab0ba0aDc
        .EEEEDDDDDDc.
        ..edddcccbb..
        ....dccbb....
        .....dcb.....
        ....edcbb....
        ..eeddccbbb..""",
    "stone": """
        .ffffffffffee.
        fffeeeeeeeeeed
        ffeeeeddeeeeed
        feeeedeeeeeeed
        feeeedeeeeeeed
        feeeedeeedeeed
        feeeeedddeeeed
        feeeeeeeeeeedd
        eeddddddddddcc
        dccccccccccbbb
        dccbcccccbcbbb
        dccccbcccccbbb
        dcccccccbbbbbb
        .bbbbbbbbbbaa.""",
    "lens": """
        ...766654....
        ..76655EEE...
        .7665EEFF7...
        .765EDEF777..
        .765EDEF777..
        .6654DDEF7...
        ..65544DDD...
        ...54433.....
        ....543......
        ..7665544....
        .665554433...""",
}
CRYSTAL = """
    ....W....
    ...WXY...
    ..WXXYZ..
    .WWXXYYZ.
    .WXXXYYZ.
    .WXXXYZZ.
    .WXXYYZZ.
    .XXXYYZZ.
    ..XYYZZ..
    ...YZZ...
    ..EEDDc..
    ...654...
    .7665443.
    665554433"""
HEART = ".CC.CB. C7CCCCB CKCCCCB CCCCCBB .CCCBB. ..CBB.. ...B..."
ICONS = {
    "heart": HEART,
    "heart_lost": HEART.translate(str.maketrans("C7KB", "3332")),
    "acorn": "...c... .dddcb. ddcdcbb cbbbbba .FEEDd. .EEEDd. ..EDd.. ...d...",
    "key": ".FFE....... FE.ED...... E...EFEEEED ED.DD...D.D .DDc....c.c",
    "tonic": "...ed... ...dc... ..r77q.. ...rq... ..r..q.. .rKKCCq. r7KCCCBq rKCCCBBp .qCBBBp. ..qppp..",
    "sword": """
        .........77
        ........776
        .......7765
        ......7765.
        .E...7765..
        .EE.7765...
        ..EE765....
        ...ED5.....
        ..cbDD.....
        Fcb..DD....
        ED.........""",
    "lantern": "..554.. .5...4. ..EED.. .EEDDc. EFFFFEc EF77FEc EF7FEEc EFFEEDc .EDDDc. EEDDccc",
    "charm": ".e.....e. e.......d e.......d .e.....d. ..e.F.d.. ..vv.uu.. .v7vuuut. .vvuuutt. ..uuutt.. ...utt... ....t....",
    "bell": "...CC... ..C..B.. ...FE... ..F7EE.. .FFEEED. .FEEEED. FEEEEDDc ...cb...",
    "cursor": "F.... FFE.. FEEED EED.. D....",
    "more": "FFEED .EED. ..D..",
    "talk": ".7777777. 777777777 771717177 777777776 .6677666. ...76.... ...6.....",
}


def _flame(phase: float, size: float, ramp: str = "CDEF7") -> Picture:
    x, y = coordinates(16, 20)
    up = (19 - y) / size
    sway = np.sin(up * 5 - phase * 2 * np.pi) * up * 1.5
    half = np.sqrt(np.maximum(up, 0)) * (1 - up / (0.9 + 0.1 * np.sin(phase * 4 * np.pi))) * size * 0.85
    heat = 1 - abs(x - 8 - sway) / np.maximum(half, 0.01)
    return toned(heat * 3.4 + 0.6 - up * 2, ramp) * (heat > 0) * (half > 0)


def _bramble() -> Picture:
    picture = foliage(20, 18, "aAHIJK", 3, 3.8)
    for x, y in ((2, 5), (7, 1), (14, 2), (17, 8), (9, 7), (4, 11), (13, 11)):
        paste(picture, grid("f. ed"), x, y)
    return outline(framed(picture, 22, 20, dy=-1), "a")


def _mirror(rising: bool) -> Picture:
    x, y = coordinates(18, 24)
    picture = framed(grid("...EDc... .7665443. 665554433 .4443332."), 18, 24, dy=-1)
    slant = y - 10.5 + (x - 9) * (0.8 if rising else -0.8)
    frame = (abs(x - 9) < 6) & (abs(slant) < 5)
    paste(picture, toned(2 - x / 9, "DEF") * frame)
    paste(picture, toned(1.2 - slant / 3 + ((x + y * 0.3) % 6 < 1.5), "pqr7") * ((abs(x - 9) < 5) & (abs(slant) < 3.6)))
    return outline(picture, "1")


def _plate(ramp: str) -> Picture:
    x, y = coordinates(16, 16)
    reach = np.maximum(abs(x - 8), abs(y - 8))
    rune = abs(np.hypot(x - 8, y - 8) - 3.4) < 0.9
    return np.where(reach > 6, toned((x + y > 16) * 1.0, "26"), toned(rune * 2.0 + (reach > 5), ramp)) * (reach < 7)


def _gate(kind: str) -> Picture:
    x, y = coordinates(32, 34)
    if kind == "roots":
        picture = blank(32, 34)
        for number in range(7):
            sway = 2 + number * 4.7 + 4 * np.sin(y / 5 + number * 2.2)
            paste(picture, outline(shade(abs(x - sway) < 2, "AHIJ", 1), "a"))
        return picture * arch(32, 34)
    if kind == "bars":
        return toned(np.where(y % 12 < 2, 2, 3 - x % 5), "1cDE") * ((x % 5 < 3) | (y % 12 < 2))
    picture = planks(x, y, 2.4 - (abs(x - 16) < 1) * 2)
    picture = np.where((abs(y % 22 - 6) < 1.5) | (abs(x - 16) > 14), toned(1.0 + (x % 4 < 1), "346"), picture)
    for left in (6, 19):
        paste(picture, outline(np.pad(grid("FEEED EE1ED E111D ED1DD DD1Dc .DDc."), 1), "a"), left, 13)
    return picture


def _cocoon(beat: float) -> Picture:
    x, y = coordinates(32, 48)
    body = ellipse(32, 48, (16, 29), (12 + beat, 17)) | (abs(x - 16) < 1 + y / 6) & (y < 20)
    glow = 1.15 + beat * 0.2 - np.hypot((x - 16) / 15, (y - 31) / 21)
    threads = ((y + x * 0.5) % 6 < 1) | ((y - x * 0.7) % 9 < 1)
    return outline(darken(dither(glow, "45kllF7", 0.5), threads) * body, "2")


def things() -> Document:
    art = Document(32, 48, LAYERS)

    def add(name: str, picture: Picture) -> None:
        art.tag(name, [(shadow(32, 48, 48, picture.shape[1] / 2 - 0.5), framed(picture, 32, 48, dy=-1))])

    for name, rows in PROPS.items():
        add(name, outline(np.pad(grid(rows), 1), "1"))
    for name, colors in (("crystal", "5432"), ("crystal_lit", "7vut")):
        add(name, outline(np.pad(grid(CRYSTAL, dict(zip("WXYZ", colors))), 1), "1"))
    add("bramble", _bramble())
    add("mirror_rising", _mirror(True))
    add("mirror_falling", _mirror(False))
    art.tag("plate", [_plate("34E")])
    art.tag("plate_down", [_plate("stv")])
    for kind in ("roots", "locks", "bars"):
        art.tag(f"gate_{kind}", [_gate(kind)])
    art.tag("bars", [outline(framed(_gate("bars")[10:32, 1:14], 16, 24, dy=-1), "1")])
    art.tag("cocoon", [_cocoon(beat) for beat in (0, 0.5, 1, 0.5)], 240)
    art.tag("flame", [_flame(frame / 6, 16) for frame in range(6)], 80)
    art.tag("small_flame", [_flame(frame / 6, 9) for frame in range(6)], 90)
    return art


def icons() -> Document:
    art = Document(16, 16)
    for name, rows in ICONS.items():
        picture = grid(rows)
        art.tag(name, [outline(framed(picture, 16, 16, dy=(len(picture) - 16) // 2), "0")])
    return art


def effects() -> Document:
    """Each is about the middle of its frame."""
    art = Document(24, 24)
    x, y = coordinates(24, 24)
    reach, turn = np.hypot(x - 12, y - 12), np.arctan2(y - 12, x - 12)

    def middle(rows: str) -> Picture:
        picture = grid(rows)
        return framed(picture, 24, 24, dy=(len(picture) - 24) // 2)

    def scraps(age: int, colors: str) -> Picture:
        picture = blank(24, 24)
        for number in range(7):
            distance, angle = 3 + age * (1.3 + number % 3 * 0.3), number * 0.9
            scrap = grid(("XY. .YY", ".X YY", "X")[max(number % 2, age - 2)], dict(zip("XY", colors)))
            paste(picture, scrap, round(11 + np.cos(angle) * distance), round(10 + np.sin(angle) * distance * 0.8 + age**2 / 6))
        return picture

    lumps = noise(24, 24, (4, 4), 2) * 3
    art.tag("puff", [shade((reach + lumps < 7 + age * 1.6) & (reach + lumps > age * 3.1), "567", 2) for age in range(5)], 55)
    art.tag("hit", [toned(2 - reach / 4, "EF7") * (reach < size * (0.25 + np.cos(turn * 2 + size) ** 8)) * (reach > size - 7)
                    for size in (6, 9, 10)], 45)
    art.tag("twigs", [scraps(age, "JH") for age in range(5)], 60)
    art.tag("shards", [scraps(age, "ec") for age in range(5)], 60)
    art.tag("spore", [outline(toned(2.6 - reach * 0.7 + scatter(x, y, frame) * 0.6, "JK7") * (reach < 3 + frame * 0.6), "H")
                      for frame in range(2)], 90)
    art.tag("firefly", [middle(".k. kFk .k.")])
    art.tag("speck", [middle("7")])
    art.tag("leaf", [middle(rows) for rows in ("DE. .DC", ".E. .D.", ".ED CD.", "DDC")], 170)
    art.tag("ripple", [middle(rows) for rows in ("q", "qrq", "qr.rq", "q.....q")], 260)
    art.tag("smoke", [shade(reach < 4, "667", 2)])
    art.tag("halo", [dither(1 - reach / 12, "012345", 0.6) * (reach < 10.5)])
    art.tag("shadow", [fill(ellipse(24, 24, (12, 12), (11, 4)), "0")])
    return art


def panels() -> Document:
    """Nine-slices: a box of dark leaves with gilt corners, and a lit one for what is chosen."""
    corner = grid("""
        ..000000
        .0FEtuuu
        0F7Essss
        0EEDmmmm
        0tsm1111
        0usm1111
        0usm1111
        0usm1111""")
    top = np.hstack([corner, corner[:, ::-1]])
    box = np.vstack([top, recolor(top[::-1], "u", "t")])
    chosen = fill(np.ones((8, 8), bool), "s")
    chosen[0], chosen[-1] = grid(".tttttt.")[0], grid(".mmmmmm.")[0]
    art = Document(24, 16)
    art.tag("panels", [paste(paste(blank(24, 16), box), chosen, 16, 0)])
    art.slice("box", (0, 0, 16, 16), center=(5, 5, 6, 6))
    art.slice("chosen", (16, 0, 8, 8), center=(2, 2, 4, 4))
    return art


def for_starter() -> Document:
    art = Document(28, 28, LAYERS)
    hop = [slime(15, 12), slime(18, 9), slime(13, 14, 3), slime(14, 13, 2)]
    art.tag("slime", [(shadow(28, 28, 27, 8), picture) for picture in hop], 140)
    art.tag("sign", [(shadow(28, 28, 28, 6), outline(framed(grid(PROPS["sign"]), 28, 28, dy=-2), "1"))])
    art.tag("acorn", [(shadow(28, 28, 28, 4), outline(framed(grid(ICONS["acorn"]), 28, 28, dy=lift), "0"))
                      for lift in (-3, -4, -5, -4)], 160)
    return art
