"""The hero and what lives in the caves. All face right."""

import numpy as np

from kit.pixels import Picture, blank, framed, grid, grids, outline, paste, recolor
from kit.sheets import Atlas

HEAD, HEAD_BLOWN, HEAD_FALLING = grids("""
    .............. .............. CC............
    .....CCCCC.... .....CCCCC.... BCC..CCCCC....
    ...CCDDDDCCC.. C..CCDDDDCCC.. .BCCCDDDDCCC..
    ..CDDDCCCCCCC. CCCDDDCCCCCCC. .BCDDDCCCCCCC.
    .CCDCCCBBBBBCC BCCDCCCBBBBBCC ..BDCCCBBBBBCC
    CCCCCCBbccbcbB .BBCCCBbccbcbB ..BCCCBbccbcbB
    CBBCCBbxybyyb. ...CCBbxybyyb. ...CCBbxybyyb.
    B..BCBxy1yy1y. ...BCBxy1yy1y. ...BCBxy1yy1y.
    ...BCBxy1yy1y. ...BCBxy1yy1y. ...BCBxy1yy1y.
    ...BBBxKyyyyx. ...BBBxKyyyyx. ...BBBxKyybyx.
    ....ABBxxxxx.. ....ABBxxxxx.. ....ABBxxxxx..
""")
COAT, COAT_BLOWN, COAT_FALLING = grids("""
    ......7777766. .76...7777766. .7....7777766.
    .....66CCCCB.. 6677666CCCCB.. .677666CCCCB..
    ....56CDCCCCCy ....BCCDCCCCCy ..BCCCCDCCCCCy
    ....6CCCCCBB.. ..BCCCCCCCBB.. ...BBCCCCCBB..
    ....ABBBBBBA.. ..ABBBBBBBBA.. .....ABBBBA...
""")
STANDING, TUCKED, DANGLING, *RUNNING = grids("""
    ..54.43... ..54.554.. ..54..43.. ..43.554.. ...3544... ...4543... ..54.443.. ...5433... ...3454...
    ..dc.cb... .dc...dcc. ..dc..cb.. cb.....dcd .cb.dc.... ...dcbb... dc.....cbc .dc.cb.... ...cdcc...
    ..dcccbb.. .c........ ..dc...b.. b......cc. .b..dcc... ...dcc.... c......bb. .c..cbb... ...cbb....
""")
LANTERN = grid("""
    ..d..
    .dec.
    dF7Fc
    dFFEc
    dEEDc
    .ccb.
""")


def hero(head: Picture, coat: Picture, legs: Picture, bob: int = 0, swing: int = 0,
         hop: int = 0) -> Picture:
    frame = blank(26, 24)
    paste(frame, legs, 8, 21 - hop)
    paste(frame, coat, 4, 16 + bob - hop)
    paste(frame, head, 4, 5 + bob - hop)
    paste(frame, LANTERN, 17, 16 + swing - hop)
    return outline(frame, "0")


def add_hero(atlas: Atlas) -> None:
    blink = HEAD.copy()
    blink[7] = recolor(blink[7], "1", "y")
    still, low = hero(HEAD, COAT, STANDING), hero(HEAD, COAT, STANDING, 1, 1)
    atlas.animate("idle", [still, low, still, low, hero(blink, COAT, STANDING, 1, 1)],
                  [500, 500, 500, 400, 100])
    atlas.animate("run", [
        hero((HEAD_BLOWN, HEAD, HEAD_BLOWN)[n % 3], (COAT_BLOWN, COAT_BLOWN, COAT_FALLING)[n % 3],
             legs, (0, 1, 0)[n % 3], (0, 0, -1)[n % 3], (1, 0, 0)[n % 3])
        for n, legs in enumerate(RUNNING)], 75)
    atlas.animate("jump", [hero(HEAD, COAT, TUCKED, 0, 1)])
    atlas.animate("fall", [hero(HEAD_FALLING, coat, DANGLING, 0, -2)
                           for coat in (COAT_FALLING, COAT_BLOWN)], 80)
    atlas.animate("swim", [hero(HEAD_BLOWN, COAT_BLOWN, RUNNING[0], 0, -1),
                           hero(HEAD_FALLING, COAT_FALLING, RUNNING[4], 0, -2)], 220)
    atlas.animate("hurt", [hero(recolor(HEAD_FALLING, "1", "b"), COAT_FALLING, TUCKED, 0, -3)])
    atlas.animate("cheer", [hero(blink, COAT, STANDING, 0, -4),
                            hero(HEAD_FALLING, COAT_FALLING, TUCKED, 0, -6, 3)], 260)


BEETLE = grid("""
    ...............f.
    ....IIJJII.....ef
    ..IIJKKKJIIH...e.
    .IIJK77KJIIHH.de.
    .IJJKKJJIIIHG344.
    HIIJJJIIIIHHG4774
    HIIIIIIIIHHG34704
    HHIIHHIHHHGG33443
    .GHHHHHHGGG22333.
""")
BEETLE_LEGS = grids("""
    ..43..43..43..... ...43..43.43..... ...43.43...43.... ..43..43...43....
    .54....54..54.... ...54..54.54..... ....554.....54... ..54..54...54....
""")
BAT = grids("""
    .J.................J. ..................... ..................... .....................
    .IJJ.............JJI. ..................... ..................... .....................
    .HIIJJ..5...5..JJIIH. ........5...5........ ........5...5........ ........5...5........
    ..HIIIJ.45.54.JIIIH.. ...JJJ..45.54..JJJ... ........45.54........ ........45.54........
    ..HHIHIJ45554JIHIHH.. .JJIIIJJ45554JJIIIJJ. ........45554........ .....JJJ45554JJJ.....
    ...G.HHI4F4F4IHH.G... JIIHIIHI4F4F4IHIIHIIJ ......JJ4F4F4JJ...... ...JJIII4F4F4IIIJJ...
    ......GH34443HG...... IH.GHG.H34443H.GHG.HI ....JJIH34443HIJJ.... ..JIIHIH34443HIHIIJ..
    ........37373........ H.......37373.......H ...JIIHG37373GHIIJ... ..IH.G..37373..G.HI..
    .........333......... .........333......... ...IIHG..333..GHII... ..H......333......H..
    .........2.2......... .........2.2......... ...IH....2.2....HI... .........2.2.........
    ..................... ..................... ....H...........H.... .....................
""")
JELLY = grids("""
    ....KKKK.... ............ .....KK.....
    ..KK77KKJJ.. ...KKKKKJ... ...KK7KKJ...
    .KK77KKKKJJ. .KK777KKKJJ. ..KK77KKJJ..
    .KK7KKKKKJJ. KK77KKKKKKJJ ..K7KKKKKJ..
    KKKKGKKGKJJI KKKKGKKGKJJI .KKKGKKGJJI.
    JKKKKKKKJJII JKKKKKKKJJII .JKKKKKKJJI.
    .IJJIJJIJII. IJJIJJIJJIII ..IJJIJJII..
    ..J..K..J... .J...K...J.. ...J.K.J....
    ..K..J...K.. ..K..J..K... ...K.J.K....
    .J....K..J.. ..J...K.J... ...J.K..J...
    .K....J.K... .K....J..K.. ..K..J..K...
    ..J..K...... ............ ..J...K.J...
""")
CINDER = grids("""
    ....C..... ......C... ..C.......
    ....DC..C. .C...CD... ..C..C....
    .C.CDD.... ...CDDC... ...CDDC.C.
    .CCDEDC... ..CDDEDC.. ..CDEDDC..
    .CDEEEDCC. .CDDEEEDC. .CDEEEDDC.
    CDEFFFEEDC CDEEFFFEDC CDEFFFFEDC
    CDFAFFAFDC CDFAFFAFDC CDFAFFAFDC
    CDFAF7AFDC CDFA7FAFDC CDFAFFAFDC
    CDEF77FEDC CDEF77FEDC CDEF77FEDC
    .CDEFFEDC. .CDEFFEDC. .CDEFFEDC.
    ..CCDDCC.. ..CCDDCC.. ..CCDDCC..
""")


def add_creatures(atlas: Atlas) -> None:
    walking = [
        paste(framed(legs, 20, 13), BEETLE, 1, 2 + n % 2) for n, legs in enumerate(BEETLE_LEGS)
    ]
    atlas.animate("beetle", [outline(frame, "0") for frame in walking], 110)
    atlas.animate("bat", [outline(np.pad(BAT[n], 1), "0") for n in (0, 1, 2, 3, 1)], 70)
    atlas.animate("jelly", [np.pad(JELLY[n], 1) for n in (0, 1, 0, 2)], 200)
    atlas.animate("cinder", CINDER, 70)
