"""What there is to paint with. A stamp is one picture, or the frames of one tile."""

import numpy as np

from keep.castle import flag, flame, tower
from kit import houses, landscape, livestock, meadow, rock, trees
from kit.pixels import (Picture, blank, cells, coordinates, darken, dither, ellipse, fill, framed, grid, grids,
                        noise, outline, paste, shade, shifted)
from kit.surfaces import masonry, planks, scatter, toned

Stamp = Picture | list[Picture]


def earth(solid: np.ndarray) -> Picture:
    """Stones under turf. All but its edges repeat every 16 pixels."""
    x, y = coordinates(*solid.shape[::-1])
    stones = rock.repeated(cells(16, 16, (8, 5.3), 4), solid)
    gap = (stones != np.roll(stones, -1, 0)) | (stones != np.roll(stones, -1, 1))
    lit = np.roll(gap, 1, 0) | np.roll(gap, 1, 1) & (stones % 2 == 0)
    soil = toned(np.where(gap, 1, 2 + lit * (stones % 3 > 0)), "abcd")
    down = np.cumsum(solid, 0)
    turf = 4 + (abs(x % 8 - 4) < 2.5) + (abs(x % 16 - 4) < 1.5) * 2
    picture = np.where(down <= turf + 1, toned(4.4 - down * 0.5 - (down > turf) * 5, "aijkl"), soil) * solid
    return outline(paste(picture, toned(x * 0, "k") * (shifted(down == 1, 0, -1) & (scatter(x % 16, x * 0) > 0.6))))


def island() -> Picture:
    x, y = coordinates(48, 48)
    corner = np.hypot(np.maximum(abs(x - 24) - 17, 0), np.maximum(abs(y - 24.5) - 16.5, 0))
    return earth(corner < 6)


def ledge() -> Picture:
    x, y = coordinates(48, 16)
    return earth((y > 2) & (np.hypot(np.maximum(abs(x - 24) - 12, 0), y - 4) < 11))


def water(frame: int, surface: bool) -> Picture:
    x, y = coordinates(16, 16)
    if not surface:
        return paste(blank(16, 16, "o"), grid(("pp", ".ppp", "..pp", "n")[frame]), 5, 7)
    down = y - 5 - np.sin((x / 16 + frame / 4) * 2 * np.pi) * 1.2
    return dither(np.where(down < 1, 1, 0.7 - down / 13), "opqr", 0.6) * (down > 0)


def waterfall(frame: int) -> Picture:
    x, _ = coordinates(16, 16)
    streaks = np.roll(noise(16, 16, (1.5, 8), 5), frame * 4, 0)
    return toned(streaks * 3.4 + (abs(x - 8) > 6) * 0.6, "opqr")


def hills() -> Picture:
    """A hazy wood, which joins itself sideways."""
    picture = blank(48, 32)
    for x, y, radius, ramp in ((6, 12, 9, "tuu"), (24, 9, 8, "tuu"), (38, 14, 9, "tuu"), (15, 21, 9, "ttu"),
                               (31, 22, 8, "ttu"), (46, 24, 8, "ttu")):
        crown = ellipse(24, 40, (12, 12), (radius + 1, radius)) | ellipse(24, 40, (12, 24), (11, 14))
        leaves = scatter(*(axis / 2 for axis in coordinates(24, 40)), x) > 0.5
        tree = shade(crown | shifted(crown, 0, -1) & leaves, ramp, 3)
        for turn in (-48, 0, 48):
            paste(picture, darken(tree, leaves & ~shifted(crown, 0, 5) & ~shifted(crown, -3, 0)), x - 12 + turn, y - 10)
    _, y = coordinates(48, 32)
    return paste(picture, dither((y - 24) / 6, ".t"))


def bridge() -> Picture:
    x, y = coordinates(16, 16)
    logs = planks(x, y, 4.4 - (y - 2) / 2) * ((y > 2) & (y < 7))
    return paste(logs, np.tile(grid("b"), (1, 16)), 0, 7)


def stamps() -> dict[str, tuple[int, int, Stamp]]:
    """By name, each with its column and row on the palette."""
    def stood(picture: Picture, columns: int = 1, rows: int = 1) -> Picture:
        return framed(picture, columns * 16, rows * 16)

    x, y = coordinates(16, 16)
    ground = island()
    birds = grids("""
        2.......2 ......... ......... .........
        .2.....2. .22...22. ......... .22...22.
        ..22.22.. 2..2.2..2 ..22.22.. 2..2.2..2
        ....2.... ....2.... .2..2..2. ....2....
        ......... ......... 2.......2 .........""")
    stars = grids("""
        ....... ....... ...F... .......
        ....... ...F... ...F... ...F...
        ...F... ...7... ..F7F.. ...7...
        ..F7F.. .F777F. FF777FF .F777F.
        ...F... ...7... ..F7F.. ...7...
        ....... ...F... ...F... ...F...
        ....... ....... ...F... .......""")
    torch = outline(framed(grid("5443 .dc. .dc. .cb. .cb."), 16, 16, dy=-1))
    fence = outline(grid(" ".join(
        ["." * 18] * 5 + ["....fe......fe....", "....ed......ed....", "eeeeedeeeeeeedeeee", "ccccedccccccedcccc",
                          "....ed......ed....", "....ed......ed....", "eeeeedeeeeeeedeeee", "ccccedccccccedcccc"]
        + ["....dc......dc...."] * 3)), "b")[:, 1:17]
    return {
        **{f"earth {column}{row}": (column, row, ground[row * 16:, column * 16:][:16, :16])
           for column in range(3) for row in range(3)},
        "ledge": (3, 0, ledge()),
        "waves": (3, 1, [water(frame, True) for frame in range(4)]),
        "water": (3, 2, [water(frame, False) for frame in range(4)]),
        "waterfall": (4, 1, [waterfall(frame) for frame in range(4)]),
        "bridge": (5, 1, bridge()),
        "bricks": (4, 2, masonry(x, y, 3.4)),
        "boards": (5, 2, planks(x, y, 3)),
        "oak": (6, 0, stood(trees.oak(1)[:-2], 3, 3)),
        "blossom": (9, 0, stood(trees.oak(2, trees.BLOSSOM, (40, 34))[:-2], 3, 3)),
        "pine": (12, 0, stood(trees.pine(1)[:-2], 2, 3)),
        "tower": (14, 0, stood(tower(22, 50, 2)[:-5], 2, 4)),
        "mountain": (0, 3, misty(landscape.mountains(192, 48, [(96, 2)], "45r7")[:, 48:144])),
        "range": (6, 3, misty(landscape.mountains(64, 32, [(16, 9), (43, 3)], "56"))),
        "mist": (6, 5, blank(16, 16, "q")),
        "far pine": (7, 5, stood(landscape.pine(16, "stu"))),
        "shade": (8, 5, blank(16, 16, "t")),
        "ladder": (9, 5, stood(outline(np.pad(np.tile(grid("ed....ed eeeeeeed edccccdd ed....ed"), (4, 1)), ((0, 0), (1, 1))), "b"))),
        "cottage": (10, 3, stood(houses.cottage(58, "ABCDE", 0)[:-1], 4, 4)),
        "cloud": (0, 6, stood(landscape.cloud(64, "qr77", 1), 4, 2)),
        "wood": (4, 6, hills()),
        "wisp": (7, 6, stood(landscape.cloud(32, "qr77", 3), 2)),
        "sun": (14, 4, sun()),
        "fence": (9, 6, fence),
        "bush": (14, 6, stood(trees.bush(1, "K7 JK")[:-2], 2)),
        "flowers": (7, 7, [stood(bloom) for bloom in flowers()]),
        "toadstools": (8, 7, shifted(meadow.toadstools(), 0, 4)),
        "rock": (9, 7, stood(trees.boulder(16, 13, 5)[:-2])),
        "sheep": (10, 7, [stood(livestock.pose(livestock.SHEEP, None, drop)[:-1]) for drop in (0, 0, 0, 1, 2, 3, 2, 3)]),
        "hen": (11, 7, [stood(livestock.pose(livestock.HEN, None, drop)[:-1]) for drop in (0, 0, 1, 4, 5, 1)]),
        "bird": (12, 7, [framed(bird, 16, 16, dy=-5) for bird in birds]),
        "flag": (13, 7, [framed(flag(frame / 6), 16, 16, 1) for frame in range(6)]),
        "torch": (14, 7, [paste(torch.copy(), flame(8, 11, frame / 6), 4, 0) for frame in range(6)]),
        "star": (15, 7, [framed(star, 16, 16, dy=-4) for star in stars]),
    }


def sun() -> Picture:
    x, y = coordinates(32, 32)
    distance = np.hypot(x - 16, y - 16)
    rays = (np.arctan2(y - 16, x - 16) / np.pi * 6 + 0.15) % 1 < 0.3
    return toned((12.5 - distance) / 3, "EFF7") * (distance < 11) + fill(rays & (abs(distance - 14) < 1.6), "F")


def misty(picture: Picture) -> Picture:
    _, y = coordinates(*picture.shape[::-1])
    return paste(picture, dither((y - len(picture) + 13) / 13, ".q") * (picture > 0))


def flowers() -> list[Picture]:
    return grids("""
        ......7......... .......7........
        .....7E7........ ......7E7.......
        .C....7.....K... ..C....7.....K..
        CFC...i....KFK.. .CFC..i.....KFK.
        .C..k.i.....K... ..C.k.i......K..
        .i..jki..k..i.k. .i..jki..k..i.k.
        kij..ji.kj.ji.j. kij..ji.kj.ji.j.""")
