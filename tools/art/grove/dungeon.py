"""The halls under the old tree: their stonework, and a plan for each room."""

import numpy as np

from kit import blobs
from kit.ldtk import Level
from kit.palette import INDEX
from kit.pixels import (Mask, Picture, coordinates, darken, dither, ellipse, fill, framed, lighten, line,
                        noise, outline, paste, polygon, shade, shifted)
from kit.surfaces import masonry, scatter, toned

from . import nature
from .outdoors import LAMPLIGHT, grow_toadstools
from .painter import LOW, PATH, WALL, WATER, Painter, Sheet, Stamp, grown, smoothed

X, Y = coordinates(16, 16)
BRICK = "1mstuv"


def flagstones(seed: int) -> Picture:
    """One slab, or two, or four."""
    width, height = ((16, 16), (16, 8), (8, 8), (8, 16))[seed % 4]
    across, down = X // 1 % width, Y // 1 % height
    light = 2 + (scatter(X, Y, seed) > 0.95) * -1.0 + ((down == 0) & (scatter(X / 3, Y, seed) > 0.35))
    picture = toned(np.where((across == width - 1) | (down == height - 1), 1 - (scatter(X, Y, 3) > 0.6), light), "3456")
    crack = line(16, 16, ((2, 4), (6, 6), (7, 9), (12, 12))) & (seed == 4)
    return darken(picture, crack)


def mosaic(joins: int, _seed: int) -> Picture:
    inside = blobs.depth(joins, 1)
    diamond = abs(X - 8) + abs(Y - 8)
    picture = toned((diamond % 8 < 1.5) * 1.0 + (diamond < 2.5) * 2, "HIJK")
    return np.where(inside > 4, picture, toned(abs(inside - 2.5) < 1, "Ge")) * (inside > 1)


def moss(joins: int, seed: int) -> Picture:
    inside = blobs.depth(joins, 12, 5) + (scatter(X, Y, 1) - 0.5) * 5
    return toned(1.8 - (inside < 6) * 0.6 - (scatter(X, Y / 2, seed) > 0.8), "ghi") * (inside > 4.5)


def pool(joins: int, seed: int) -> Picture:
    inside, under = blobs.depth(joins, 3), blobs.depth(joins, 3, dy=-5)
    water = toned(1.0 + (inside < 3) + (under < 2.5) + (scatter(X / 4, Y, seed) > 0.93), "mnop")
    return np.where(inside < 1.5, INDEX["6"], np.where(under < 1.5, masonry(X, Y + 2, 2), water)) * (inside > 0)


def wall_top(joins: int, seed: int) -> Picture:
    inside = blobs.depth(joins, 1)
    rim = toned(3.2 + (inside < 1) - (inside > 4) * 2 - ((X // 1 % 8 == 0) | (Y // 1 % 8 == 0)), BRICK)
    rubble = toned(noise(16, 16, (4, 3), seed) * 1.5 - 0.35 + (inside < 9) * 0.3, "01")
    return np.where(inside < 5, rim, rubble)


def wall_face(seed: int) -> Picture:
    """Two cells high. Roots have broken through some."""
    x, y = coordinates(16, 32)
    picture = masonry(x, y, 2.0 + y / 44 - (y < 3), BRICK, seed)
    picture = np.where(y > 26, masonry(x, y + 3, 3 + (y < 28), size=(16, 5)), picture)
    if seed == 3:
        sway = 8 + 3.5 * np.sin(y / 5 + seed)
        root = abs(x - sway) < 3.4 - y / (9 + seed)
        picture = paste(darken(picture, shifted(root, 1, 1)), shade(root, "bcd", 1))
    if seed % 4 == 1:
        ivy = (y < 4 + scatter(x / 2, y * 0, seed) * 15) & (scatter(x, y / 2, seed) > 0.25)
        paste(picture, toned(scatter(x, y, 2) * 2.4, "hij") * ivy)
    return picture


def _pillar() -> Stamp:
    x, y = coordinates(16, 40)
    light = 4.3 - (x - 4) ** 2 / 42
    picture = toned(light - (x // 1 % 3 == 0) * 0.8 - (y < 12), "123456") * ((abs(x - 8) < 5) & (y > 6) & (y < 36))
    for top, height in ((1, 9), (33, 6)):
        paste(picture, toned(light - 0.4 + (y < top + height - 3) * 1.2, "123456") * ((abs(x - 8) < 7) & (y > top) & (y < top + height)))
    vine = abs((y + x * 0.8) % 13 - 3) < 1 + scatter(x, y)
    paste(picture, toned(light - 2.6 + scatter(x, y, 4), "hijk") * (vine & (abs(x - 8) < 5.6) & (y > 10) & (y < 34)))
    return Stamp(outline(picture), "#", (10, 4))


def _roots() -> Stamp:
    """They come down a wall, and spread over the floor."""
    mask = np.zeros((64, 48), bool)
    for points, thickness in ((((20, 0), (24, 14), (21, 30), (25, 44)), 9), (((22, 36), (12, 48), (4, 52)), 4),
                              (((25, 42), (30, 52), (27, 61)), 4), (((24, 30), (36, 42), (44, 46)), 4)):
        mask |= line(48, 64, points, thickness)
    return Stamp(outline(nature.bark(mask, "abcd", 2)), "... ... ... ...")


def _moon() -> Stamp:
    """An inlay in the floor."""
    x, y = coordinates(96, 80)
    reach, turn = np.hypot((x - 48) / 46, (y - 40) / 37), np.arctan2(y - 40, x - 48)
    picture = toned((np.sin(turn * 12) > (reach - 0.72) * 9) * 1.0, "HI") * (reach < 1)
    paste(picture, fill((abs(reach - 0.96) < 0.04) | (abs(reach - 0.56) < 0.03), "e"))
    paste(picture, fill(reach < 0.53, "G"))
    crescent = ellipse(96, 80, (48, 40), (17, 14)) & ~ellipse(96, 80, (55, 37), (14, 12))
    picture = paste(picture, shade(crescent, "efF", 2))
    return Stamp(darken(picture, (x // 1 % 16 == 15) | (y // 1 % 16 == 15)) * (noise(96, 80, (5, 5), 2) < 0.88))


def _web() -> Picture:
    x, y = coordinates(32, 32)
    reach, turn = np.hypot(x, y), np.arctan2(y, x) / (np.pi / 8)
    threads = (abs(turn - turn.round()) * reach < 1.3) | ((reach + abs(np.sin(turn * np.pi)) * reach / 9) % 8 < 1)
    return fill(threads & (reach < 27), "6")


def _sconce() -> Picture:
    return framed(lighten(fill(polygon(8, 8, ((0, 0), (7, 0), (4, 6), (3, 6))), "c"), Y[:8, :8] < 2), 16, 16, dy=-6)


FLOOR, FACES = [flagstones(seed) for seed in range(8)], [wall_face(seed) for seed in range(8)]
DOORWAY = dither(1.5 - coordinates(16, 48)[1] / 32, ".0")
PILLAR, ROOTS, MOON = _pillar(), _roots(), _moon()

# "#" is wall, "~" water, "=" mosaic, "I" a pillar, "t" a torch on the wall, "r" roots and "*" toadstools.
ENTITIES = {
    "p": ("Pot", {}), "S": ("Stone", {}), "o": ("Plate", {}), "B": ("Brazier", {}), "C": ("Crystal", {}),
    "/": ("Mirror", {"rising": True}), "\\": ("Mirror", {"rising": False}), ">": ("Lens", {}),
    "s": ("Enemy", {"kind": "slime"}), "m": ("Enemy", {"kind": "flutter"}),
}
HALL = r"""
    #########..#########
    #########..#########
    ###r###t#..#t###r###
    #pp......==......pp#
    #p..~~~..==..~~~...#
    #...~~~I.==.I~~~..*#
    #........==........#
    ...==============...
    ...==============...
    #........==.....m..#
    #*..~~~I.==.I~~~...#
    #...~~~..==..~~~...#
    #..m.....==.......p#
    ##.......==....*..##
    #########..#########"""
NEST = r"""
    ####################
    ####################
    ####r#t###r###t#r###
    #*................p#
    #..................#
    #....I........I....#
    #..................#
    #...................
    #...................
    #..................#
    #....I........I....#
    #..................#
    #p................*#
    ##p..............###
    ####################"""
STONES = r"""
    ####################
    ####################
    ###t####r##r###t####
    #.......~~~~~~....*#
    #.......~~~~~~..o..#
    #.......~~~~~~.....#
    #...S......~~~..*..#
    .....I.............#
    ......S....~~~.....#
    #.......~~.~~~..o..#
    #...S...~~o~~~.....#
    #.......~~~~~~.....#
    #*......~~~~~~....p#
    ##......~~~~~~..pp##
    ####################"""
MIRRORS = r"""
    #########..#########
    #########..#########
    ####r##t#..#t###r###
    #p.......==.......*#
    #........==..C.....#
    #.\..\../==........#
    #........==........#
    #........==../../..#
    #./.....C==........#
    #........==.....C..#
    #........==........#
    #>...\...==........#
    #......./==.....\..#
    #*.......==.......p#
    #########..#########"""
LAIR = r"""
    ####################
    ####################
    ###r###r####r###r###
    #..................#
    #..................#
    #...B..........B...#
    #..................#
    #..................#
    #..................#
    #..................#
    #..................#
    #...B..........B...#
    #..................#
    ##p..............p##
    #########..#########"""
DOORS = {  # Where the exit is, its size, and where one arrives by it.
    "north": ((9, 0), (2, 1.5), (9.5, 3.5)), "south": ((9, 14.5), (2, 0.5), (9.5, 12.6)),
    "west": ((0, 7), (0.5, 2), (1.5, 7.5)), "east": ((19.5, 7), (0.5, 2), (17.5, 7.5)),
}


def _cells(mask: Mask) -> list[tuple[int, int]]:
    return [(int(column), int(row)) for row, column in np.argwhere(mask)]


def room(sheet: Sheet, name: str, place: tuple[int, int], plan: str, doors: dict[str, str],
         ambient: str = "#505890") -> Painter:
    marks = np.array([list(row) for row in plan.split()])
    on = Painter(sheet, name, place, marks.shape[::-1], ambient=ambient, music="roots", indoors=True)
    solid = np.isin(marks, list("#tr"))
    face = solid & on.box(0, 1, 20, 2) & ~solid[4]

    on.strew(FLOOR, ~solid)
    on.paint(moss, smoothed(grown(solid, 2) & on.patches(0.35, 3) & (~on.box(8, 0, 4, 15) & ~on.box(0, 6, 20, 4))))
    on.paint(mosaic, marks == "=", PATH)
    on.paint(pool, marks == "~", WATER)
    on.strew(nature.LILIES, marks == "~", 0.1)
    for column, _ in _cells(face & on.box(0, 1, 20, 1)):
        on.put("Ground", FACES[on.random.randint(len(FACES))], column, 1)
    on.paint(wall_top, solid & ~face, WALL)
    on.grid[face] = LOW
    on.strew([fill(Y < 5, "m")], ~solid & shifted(solid, 0, 1), layer="Shadows")
    on.strew([fill(X < 4, "m")], ~solid & shifted(solid, 1, 0), layer="Shadows")
    for column, _ in _cells(~solid & on.box(0, 0, 20, 1)):
        on.put("Things", DOORWAY, column, 0)

    on.stamp(PILLAR, *_cells(marks == "I"))
    on.stamp(ROOTS, *((column, row + 1) for column, row in _cells(marks == "r")))
    grow_toadstools(on, *_cells(marks == "*"))
    for column, row in _cells(marks == "t"):
        on.put("Things", _sconce(), column, row)
        on.entity("Torch", column, row, color=LAMPLIGHT, radius=92)
    for mark, (entity, fields) in ENTITIES.items():
        for column, row in _cells(marks == mark):
            on.entity(entity, column, row, **fields)
    for side, other in doors.items():
        corner, size, arrival = DOORS[side]
        on.entity("Exit", *corner, size, target=other)
        on.entity("Arrival", *arrival, source=other)
    on.entity("Motes", 1, 3, (18, 11), kind="dust")
    return on


def rooms(sheet: Sheet) -> list[Level]:
    hall = room(sheet, "Hall", (18, -17), HALL, {"south": "Wood", "west": "Nest", "east": "Stones", "north": "Mirrors"})
    hall.entity("Gate", 9, 2, (2, 1), kind="locks")
    hall.entity("Tablet", 6, 3, story="hall_tablet")

    nest = room(sheet, "Nest", (-2, -17), NEST, {"east": "Hall"})
    nest.stamp(MOON, (10, 10))
    nest.entity("Ambush", 4, 3, (11, 11))
    nest.entity("Chest", 9.5, 7, item="key", hidden=True)

    stones = room(sheet, "Stones", (38, -17), STONES, {"west": "Hall"}, "#6064A4")
    stones.entity("Tablet", 2, 3, story="stones_tablet")
    stones.entity("Chest", 18, 7, item="key", hidden=True)

    mirrors = room(sheet, "Mirrors", (18, -32), MIRRORS, {"south": "Hall", "north": "Lair"}, "#48508C")
    mirrors.entity("Gate", 9, 2, (2, 1), kind="bars")
    mirrors.entity("Tablet", 12, 13, story="mirrors_tablet")

    lair = room(sheet, "Lair", (18, -47), LAIR, {"south": "Mirrors"}, "#584888")
    lair.stamp(MOON, (10, 10))
    lair.entity("Moth", 9.5, 6)
    lair.entity("Cocoon", 9, 2, (2, 1))
    for on in (nest, lair):
        on.put("Things", _web(), 1, 1)
        on.put("Things", _web()[:, ::-1], 17, 1)
    return [on.finish() for on in (hall, nest, stones, mirrors, lair)]
