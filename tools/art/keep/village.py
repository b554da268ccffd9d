"""Small things that make the vale look lived in."""

import numpy as np

from kit.pixels import (Picture, blank, coordinates, darken, framed, grid, grids, outline, paste,
                        polygon)
from kit.sheets import Atlas
from kit.surfaces import planks, toned

PROPS = {
    "signpost": """
        .....ed.....
        .fffffffffe.
        .ebbebbbeeed
        .dddddddddc.
        .....cb.....
        .feeeeeeee..
        eebbbebbed..
        .cccccccc...
        .....dc.....
        .....dc.....
        .....dc.....
        ....jdck....""",
    "lamp": """
        ...3...
        ..443..
        .44332.
        4433322
        .3F7E2.
        .3FFE2.
        .3EED2.
        ..332..
        ...3...
        ...3...
        ...3...
        ...3...
        ...3...
        ...3...
        ..432..
        .44322.""",
    "stump": """
        ...ffffe....
        ..feddeee...
        ..fdeedee...
        ..deeeedc...
        ..dcddcbb...
        ..dccbcbb.C.
        .ddcdcbcbC7B
        dc.dcb.bb.f.""",
    "crates": """
        ...fffffffe...
        ...eddddddc...
        ...edcccddc...
        ...eddcccdc...
        ...eccccccb...
        fffffffeffffffe
        eddddddcedddddc
        edcccddcedccddc
        eddcccdceddccdc
        eccccccbecccccb""",
    "target": """
        ...ffffe...
        ..fCCCCBe..
        .fC7777CBd.
        .fC7CC76Bd.
        .fC7CE76Bd.
        .fC7776bBd.
        .eBC666Bbd.
        ..eBBBBBdf.
        ..ddddddc..
        ..dc.b.cb..
        .dc..b..cb.
        .dc.....cb.""",
}


def props() -> dict[str, Picture]:
    return {name: outline(np.pad(grid(rows), 1)) for name, rows in PROPS.items()}


def stall(stripe: str, wares: str) -> Picture:
    """Under a striped awning. Both arguments are ramps of three."""
    x, y = coordinates(40, 36)
    picture = planks(x, y, 2.7 + (y < 27) * 1.3) * ((abs(x - 20) < 16) & (y > 23) & (y < 35))
    for left in (4, 34):
        paste(picture, np.tile(grid("dc"), (22, 1)), left, 12)
    fruit = grid(".X. XYY .ZZ", dict(zip("ZYX", wares)))
    for place in range(9):
        paste(picture, fruit if place < 5 else darken(grid(".l. lkk .jj")), 7 + place * 3, 21 + place % 2 * 2)
    light = 2.0 - (y > 11) - (x > 33) * 0.6
    band = ((x - 20) / (0.85 + np.minimum(y, 12) / 80) + 40) // 4.5 % 2
    awning = polygon(40, 36, ((5, 1), (34, 1), (38, 11), (38, 14), (1, 14), (1, 11))) | (
        (y < 16) & (y > 12) & (abs(x - 20) < 18) & (abs((x + 20) % 4.5 - 2.25) < 1.4))
    return outline(paste(picture, np.where(band, toned(light, stripe), toned(light, "567")) * awning))


def reeds() -> list[Picture]:
    """Two frames, to stand in the shallows."""
    return [framed(frame, 16, 16, dy=-3) for frame in grids("""
        ...c...... ....c.....
        ...c...c.. ....c...c.
        ...b...c.. ...b....c.
        k..j...b.. .k.j...b..
        .k.j.k.j.k .k.j..kj.k
        .j.jk..jk. .j.j.k.jk.
        .jijj.jij. .jijj.jij.
        ..iii.ii.. ..iii.ii..
        .qnnnqnnq. q.nnnqnn.q""")]


def duck() -> list[Picture]:
    body = outline(np.pad(grid(".....ii.. .....i0EE 7....77.. 76dddcc.. .6eeddc.."), 1), "m")
    wakes = ("q.........q .qq.....qq.", "........... qq.......qq")
    return [paste(framed(body, 16, 16, dy=bob - 5), grid(wake), 2, 10) for bob, wake in enumerate(wakes)]


def add_butterflies(atlas: Atlas) -> None:
    """Each flutters round a loop."""
    wings = grids("XX.XX ..... \n XY1YX .X1X. \n .Y.Y. .Y.Y.", {"X": "F", "Y": "E"})
    turns = np.arange(24) / 24 * 2 * np.pi
    atlas.animate("butterfly", [
        paste(blank(26, 14), wings[n % 2], round(10 + 10 * np.sin(turn)), round(5 + 4 * np.sin(2 * turn)) + n % 2)
        for n, turn in enumerate(turns)], 120)
