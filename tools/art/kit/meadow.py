"""Ground, seen from above, in tiles of 16 pixels."""

from collections.abc import Callable

import numpy as np

from . import blobs
from .palette import INDEX
from .pixels import (Picture, blank, cells, coordinates, darken, framed, grid, grids, noise,
                     paste, recolor)
from .surfaces import scatter, toned
from .tiled import Tileset

TUFTS = grids("""
    ..... ..k.. ..... .k... .....
    k.k.. k.i.k ..... .i.k. .kk..
    i.i.. i.i.i .k.k. .i.i. ...kk
    .i... .iii. .i.i. ..i.. .....""")
PEBBLES = grids("""
    ff.. .dd.. .ff. dd.. ..fff
    dd.. d..dd feed ...d ff...
    ...d ..... .ddc .f.. .....""")
SPECKS = grids("dd. f.. ... \n ... ... .ff \n ... ..d ...")
VARIANTS = 6  # Of the middle of each terrain.


def _strewn(ground: Picture, things: list[Picture], count: int, seed: int) -> Picture:
    random = np.random.RandomState(seed)
    for quarter in random.permutation(4)[:count]:
        paste(ground, things[random.randint(len(things))], quarter % 2 * 8 + random.randint(4),
              quarter // 2 * 8 + random.randint(4))
    return ground


def grass(seed: int) -> Picture:
    return _strewn(blank(16, 16, "j"), TUFTS, seed % 4, seed)


def flowers(petal: str, heart: str, seed: int) -> list[Picture]:
    """Two frames, as they nod."""
    blooms = grids("""
        .P... ..P..
        PHP.. .PHP.
        .Pi.. ..P..
        ih... ih...""", {"P": petal, "H": heart})
    buds = grids("... ... \n .P. ..P \n .i. .i.", {"P": petal})
    return [_strewn(_strewn(blank(16, 16), [bud], 3, seed + 9), [bloom], 2, seed)
            for bloom, bud in zip(blooms, buds)]


def long_grass(joins: int, seed: int = 0) -> Picture:
    x, y = coordinates(16, 16)
    blades = (scatter(x, y / 3 + x % 2 / 2, 5) - 0.5) * 4.5
    ground = _strewn(blank(16, 16, "i"), [darken(tuft) for tuft in TUFTS], 1 + seed % 3, seed)
    return ground * (blobs.depth(joins, 12, 3) + blades > 4)


def dirt(joins: int, seed: int = 0) -> Picture:
    inside = blobs.depth(joins, 10, 3.2) - 2.6
    ground = _strewn(blank(16, 16, "e"), PEBBLES if seed else SPECKS, 2 + seed % 2, seed + joins)
    ground[blobs.depth(joins, 10, 3.2, -1, -2) < 2.6] = INDEX["d"]
    return np.where(inside > 0, ground, (inside > -1) * INDEX["i"]).astype(np.uint8)


def cobbles(joins: int, seed: int = 0) -> Picture:
    stones = cells(16, 16, (5.3, 4), 8)
    gap = (stones != np.roll(stones, -1, 0)) | (stones != np.roll(stones, -1, 1))
    worn = scatter(stones, stones * 0, seed + 1)
    ground = toned(np.where(gap, 0, 1 + np.roll(gap, 1, 0) * (worn > 0.72)), "456")
    inside = blobs.depth(joins, 8, 4)
    ground[gap & (inside < 7)] = INDEX["i"]
    return ground * (inside > 2)


def water(joins: int, seed: int = 0) -> list[Picture]:
    """Four frames. The far bank shows its face."""
    bank = blobs.depth(joins, 10, 2) - 1.8
    shore = np.minimum(bank, blobs.depth(joins, 10, 2, dy=-3) - 1.8)
    x, y = coordinates(16, 16)
    frames = []
    for frame in range(4):
        swell = np.sin((frame / 4 + noise(16, 16, (8, 8), 2)) * 2 * np.pi)
        picture = toned((shore < 4.6 + swell * 0.6) * 1.0 + (shore < 1.2 + swell * 0.8) * 2, "opqr")
        ripple = grid(("..pp..", ".pqqp.", "pp..pp", "......")[(frame + seed) % 4])
        if joins == blobs.WHOLE and seed:
            paste(picture, ripple, seed * 7 % 10, seed * 5 % 14)
        earth = toned((shore < -1) + (scatter(x / 2, y * 0) > 0.6) * (shore < -1) * 1.0, "bcd")
        picture = np.where(shore > 0, picture, earth)
        frames.append(np.where(bank > 0, picture, (bank > -1) * INDEX["i"]).astype(np.uint8))
    return frames


def wheat(joins: int, seed: int = 0) -> Picture:
    inside = blobs.depth(joins, 5, 1)
    _, y = coordinates(16, 16)
    ground = toned(1 - (y % 8 > 6) - (inside < 2), "bc") * (inside > 1)
    ears = grids("""
        .F. ... F..
        FE. .F. EF.
        EeF FE. eE.
        eDE Ee. .DE
        .de eDE .de
        .dd .de .d.
        .b. .d. .b.""")
    random = np.random.RandomState(seed)
    for top in (0, 8):
        for left in range(-1, 16, 3):
            if inside[top + 4, min(left + 1, 15)] > 2:
                paste(ground, ears[random.randint(3)], left, top)
    return ground


def lily(flower: bool) -> Picture:
    pad = grid(".kkjj.. kjjj.j. jjjjji. .iiiin. ..nnn..")
    picture = paste(paste(blank(16, 16), pad, 2, 3), pad[:, ::-1], 8, 9)
    return paste(picture, grid(".7K. KFKJ .JJ."), 3, 2) if flower else picture


def toadstools() -> Picture:
    return framed(grid("""
        .CCC......
        C7CCB.....
        CCC7B.DC..
        ABBBAC7CB.
        .hfeh.fe..
        .ifeiife..
        ..iii.ii.."""), 16, 16, dy=-3)


def pebbles() -> Picture:
    stone = grid(".66. 6554 5443 .hhh")
    return paste(paste(blank(16, 16), stone, 3, 5), recolor(stone[:, 1:], "3", "4"), 9, 10)


def add_terrain(tileset: Tileset, name: str,
                draw: Callable[[int, int], Picture | list[Picture]]) -> None:
    """A blob sheet, followed by the variants of its last piece."""
    pieces = [draw(joins, 0) for joins in blobs.PIECES]
    pieces += [draw(blobs.WHOLE, seed + 1) for seed in range(VARIANTS)]
    first = tileset.ids[name] = len(tileset.pictures)
    for piece in pieces:
        tileset.add(piece[0] if isinstance(piece, list) else piece)
    for number, piece in enumerate(pieces):
        if isinstance(piece, list):
            tileset.animate([first + number, *map(tileset.add, piece[1:])], 240)


def terrain_cells(painted: np.ndarray, first: int) -> np.ndarray:
    gids = blobs.tiles(painted, first)
    variant = np.random.RandomState(first).randint(0, VARIANTS + 1, painted.shape)
    return gids + (gids == first + len(blobs.PIECES) - 1) * variant


def add_grass(tileset: Tileset) -> tuple[list[int], list[int]]:
    """Gives the ids of plain grass, and of the small things that lie on it."""
    plain = [tileset.add(grass(seed)) for seed in range(12)]
    colors = ("7E", "7E", "ED", "KF", "q7", "CF")
    small = [tileset.add(flowers(*pair, seed), milliseconds=500 + seed * 40)
             for seed, pair in enumerate(colors)]
    return plain, small + [tileset.add(toadstools()), tileset.add(pebbles())]
