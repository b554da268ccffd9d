"""A frog for the starter and a beaver for the platform maker. Both face right."""

from kit.pixels import Picture, blank, grid, grids, outline, paste, recolor
from kit.sheets import Atlas

FROG = grid("""
    ...kkk...kkk..
    ..k777k.k777j.
    ..k770kkk770j.
    .kl770kkj770j.
    kllkjjjjjjjjjj
    kkjjjjjjjjjjjj
    kjjKKbjjjjjbKj
    jjjjjjbbbbbjji
    .ijjjjjjjjjji.
    .CCDDDDCCCCB..
    CBijjlFFFlji..
    B.jkilFFFlij..
    ..iijjlllji...
""")
BEAVER = grid("""
    ........EEFEE.....
    ......EEFFFEEED...
    .....EEF7FEEEEED..
    .....EEFFEEEEEDD..
    ....DDDDDDDDDDDDDC
    ....cdcccccccccc..
    ....ccdde0dde0d...
    .....cddd0ddd0dd..
    .....cddddffabfe..
    .....ccdddffffee..
    bb....ccddd77dc...
    cbb..dopcccp76....
    bcbb.ddoppppod....
    .bcbbcdoopoonc....
    ..bbbbnoooonn.....
""")
STANDING, TUCKED, *RUNNING = grids("""
    ..XY..XY... .XY....XXY. .XY....XX.. ...XYXY.... ..YX...YX.. ...YXXY....
    ..XXX.XXY.. XY......... XY......XXY ...XXYXY... .YX.....YYX ...YYXXX...
""", {"X": "j", "Y": "i"})


def make_hero(body: Picture, feet: str, eye: str) -> Atlas:
    """`feet` has their two colours, and `eye` the lid's."""
    height, width = body.shape

    def pose(legs: Picture, bob: int = 0, top: Picture = body) -> Picture:
        frame = paste(blank(24, 22), recolor(legs, "ji", feet), 7, 20 + min(bob, 0))
        return outline(paste(frame, top, 19 - width, 20 - height + bob), "1")

    blink = body.copy()
    blink[:height // 2] = recolor(blink[:height // 2], "70", eye)
    atlas = Atlas()
    tall, low = pose(STANDING), pose(STANDING, 1)
    atlas.animate("idle", [tall, low, tall, pose(STANDING, 1, blink)], [600, 400, 600, 140])
    atlas.animate("run", [pose(legs, n % 2 - 1) for n, legs in enumerate(RUNNING)], 90)
    atlas.animate("jump", [pose(TUCKED, -1)])
    return atlas
