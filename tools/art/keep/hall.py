"""The great hall, in isometric tiles. In a cell, `a` runs down to the right and `b` down to the
left, each from 0 to 16, and `z` runs up."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from kit.houses import BARREL, arch
from kit.palette import INDEX
from kit.pixels import (Field, Picture, blank, coordinates, darken, ellipse, fill, framed, grid,
                        outline, paste)
from kit.surfaces import masonry, planks, scatter, toned
from kit.tiled import File, Map, Tileset

from .castle import BANNER, flame

HEIGHT = 72
Material = Callable[[Field, Field, float], Picture]  # Of a place on a face, and its light.
PLAN = np.array([list(row) for row in """
    +-w-B-ww-B-w--
    |o..f.==.f..oo
    |..I..==......
    w.....==....t.
    |.....==....t.
    B..I..==....t.
    |.....==......
    w.....==......
    |..I..==..I...
    b.....==......
    b...f.==.f....
    |o....==.....o
    |mmmm.==.mmmmm""".split()])
THRONE = (6, 1)


def stone(u: Field, v: Field, light: float) -> Picture:
    return masonry(u, v, 2.6 + light, size=(8, 5))


def plain(ramp: str) -> Material:
    return lambda u, v, light: toned(u * 0 + len(ramp) / 2 - 0.5 + light, ramp)


def wood(u: Field, v: Field, light: float) -> Picture:
    return planks(u, v, 2.6 + light)


def box(picture: Picture, a: tuple[int, int], b: tuple[int, int], z: tuple[int, int],
        material: Material, top: Material | None = None) -> Picture:
    x, y = coordinates(32, HEIGHT)
    x, y = x - 16, y - (HEIGHT - 16)
    for along, span, side, light in ((x + b[1], a, b[1], 0), (a[1] - x, b, a[1], -1)):
        up = (along + side) / 2 - y
        shown = (along > span[0]) & (along < span[1]) & (up >= z[0]) & (up <= z[1])
        paste(picture, material(along, z[1] - up, light) * shown)
    on_a, on_b = y + z[1] + x / 2, y + z[1] - x / 2
    shown = (on_a >= a[0]) & (on_a < a[1]) & (on_b >= b[0]) & (on_b < b[1])
    return paste(picture, (top or material)(on_a, on_b, 1) * shown)


def hang(picture: Picture, flat: Picture, z: int, faces_right: bool) -> Picture:
    """Puts a picture on the face of a back wall, with its top at z."""
    width = flat.shape[1]
    for column in range(width):
        x = (16 - width) // 2 + column
        drop = (15 - x if faces_right else x) // 2
        paste(picture, flat[:, column:column + 1], x + 16 * faces_right, HEIGHT - 8 - z + drop)
    return picture


def window() -> Picture:
    x, y = coordinates(8, 22)
    glass = toned(2.6 - y / 9 - (((x + y) % 5 < 1) | ((y - x) % 5 < 1)) * 1.2, "opqr")
    return paste(fill(arch(12, 26), "5"), paste(fill(arch(10, 24), "1"), glass * arch(8, 22), 1, 1), 1, 1)


def shelves() -> Picture:
    x, y = coordinates(16, 34)
    spine = scatter(x / 2, y / 8, 3)
    books = darken(toned(spine * 5, "BtdnCH"), x % 2 > 1)
    books[y % 8 < 3 + spine * 9 % 2] = INDEX["a"]
    return np.where((y % 8 < 2) | (x < 1) | (x > 15), toned(1.0 - (y % 8 > 1), "bd"), books)


def back_wall(faces_right: bool, ornament: Picture | None = None, z: int = 40) -> Picture:
    a, b = ((10, 16), (0, 16)) if faces_right else ((0, 16), (10, 16))
    picture = box(blank(32, HEIGHT), a, b, (0, 50), stone, plain("33455"))
    hang(picture, np.tile(grid("4 3 3 1" if faces_right else "5 4 4 2"), (1, 16)), 4, faces_right)
    return picture if ornament is None else hang(picture, ornament, z, faces_right)


def pillar() -> Picture:
    picture = box(blank(32, HEIGHT), (2, 14), (2, 14), (0, 4), plain("34567"))
    x, y = coordinates(32, HEIGHT)
    bulge = np.sqrt(np.maximum(1 - ((x - 16) / 7) ** 2, 0)) * 3
    light = 2.3 - (x - 16) / 5 - (x < 10) - ((y - bulge) % 11 < 1) - (x % 3 < 1) * 0.4 - (y - bulge < 28)
    paste(picture, toned(light, "234567") * ((abs(x - 16) < 7) & (y > 22) & (y - bulge < 60)))
    return outline(box(picture, (2, 14), (2, 14), (42, 46), plain("34567")))


def throne() -> Picture:
    gold, velvet = plain("cDEF7"), plain("AABCC")
    picture = box(blank(32, HEIGHT), (1, 15), (2, 4), (0, 24), wood)
    box(picture, (1, 3), (2, 5), (0, 28), gold)
    box(picture, (4, 12), (2, 4), (24, 30), gold)
    box(picture, (7, 9), (2, 4), (30, 34), gold)
    box(picture, (4, 12), (4, 5), (8, 25), velvet)
    box(picture, (13, 15), (2, 5), (0, 28), gold)
    box(picture, (1, 3), (5, 14), (0, 12), wood, gold)
    box(picture, (3, 13), (5, 14), (0, 7), wood, velvet)
    return outline(box(picture, (13, 15), (5, 14), (0, 12), wood, gold))


def table(seed: int) -> Picture:
    picture = blank(32, HEIGHT)
    for a in (2, 12):
        box(picture, (a, a + 2), (8, 10), (0, 8), plain("aabcc"))
    box(picture, (1, 15), (0, 16), (8, 10), wood)
    dishes = ("...Dd.f ..DDcf. 7dDcc6. .7665..", ".F.... .E..CC .7.kCB .7.766 EED.5.", "FE.... ED.efe .D.edd ED7665")
    return paste(picture, grid(dishes[seed % 3]), 12, HEIGHT - 22)


def brazier(phase: float) -> Picture:
    stand = grid("5EDDDDDD3 .5444332. ..43332.. ...432... ...43.... ...43.... ..4432... .43.3.32. 43..2..22")
    picture = outline(framed(stand, 32, HEIGHT, dy=-6))
    return paste(picture, flame(10, 14, phase), 11, HEIGHT - 28)


def floor(material: Material) -> Picture:
    return box(blank(32, HEIGHT), (0, 16), (0, 16), (0, 0), material)[-16:]


def flagstones(seed: int) -> Material:
    def material(a: Field, b: Field, _light: float) -> Picture:
        worn = scatter(a / 3, b / 3, seed) > 0.9
        bevel = (a < 2) | (b < 2)
        return toned(np.where((a < 1) | (b < 1), 0, 1 + seed % 2 + bevel - worn * seed // 2), "2345")
    return material


def carpet(right: bool) -> Material:
    def material(a: Field, b: Field, _light: float) -> Picture:
        a = 16 - a if right else a
        diamond = abs(a - 16) + abs(b - 8)
        pattern = toned(1.0 + (abs(diamond - 7) < 1.5) + (diamond < 3) * 2, "ABCE")
        return np.where(a < 6, toned(a - 1.5, "AAEDA"), pattern) * (a > 2)
    return material


def glow() -> Picture:
    """Firelight, for a layer that is mostly transparent."""
    rings = sum(ellipse(96, 48, (48, 24), (48 * size, 24 * size)) for size in (1, 0.75, 0.5))
    return toned(rings * 1.0, ".cDE")


def daylight(faces_right: bool) -> Picture:
    """What falls on the floor from a window, likewise."""
    x, y = coordinates(96, 48)
    side = (x - 48) * (1 if faces_right else -1) / 2
    out, along = y - 24 + side - 11, y - 24 - side
    return fill((abs(along) < 4) & (out > 0) & (out < 30 - abs(along)) & (abs(out - 12) > 1), "r")


def save(folder: Path) -> None:
    floors, things = Tileset(folder / "art/floors.tsx", 4), Tileset(folder / "art/hall.tsx", 8)
    lights = Tileset(folder / "art/glow.tsx", 1, (-32, 16))
    lights.add(glow())
    lights.add(daylight(False), "-")
    lights.add(daylight(True), "|")
    for seed in range(4):
        floors.add(floor(flagstones(seed)))
    floors.add(floor(carpet(False)), "carpet")
    floors.add(floor(carpet(True)))
    floors.add(floor(lambda a, b, _: fill(a > -1, "C")), "blocked")
    floors.add(fill(ellipse(32, 16, (17, 9), (15, 7)), "0"), "shade")
    long_banner = np.vstack([BANNER[:6], *[BANNER[5:9]] * 3, BANNER[9:]])
    for name, picture in {
        "+": box(blank(32, HEIGHT), (10, 16), (10, 16), (0, 50), stone, plain("33455")),
        "-": back_wall(False), "|": back_wall(True), "b": back_wall(True, shelves(), 34),
        "w-": back_wall(False, window()), "w|": back_wall(True, window()),
        "B-": back_wall(False, long_banner, 44), "B|": back_wall(True, long_banner, 44),
        "I": pillar(), "o": outline(framed(BARREL, 32, HEIGHT, dy=-4)), "throne": throne(),
        "m": box(blank(32, HEIGHT), (0, 16), (4, 12), (0, 15), stone, plain("44566")),
        **{f"t{seed}": table(seed) for seed in range(3)},
    }.items():
        things.add(picture, name)
    things.add([brazier(frame / 6) for frame in range(6)], "f", milliseconds=90)
    footing = Tileset(folder / "art/footing.tsx", 1, (0, 10))
    footing.add(box(blank(32, HEIGHT), (0, 16), (0, 16), (0, 10),
                    lambda u, v, light: stone(u, v, light - 0.8))[-26:])

    tilesets = (floors, things, lights, footing)
    hall = Map(folder / "hall.tmx", *PLAN.shape[::-1], tilesets, (32, 16), "isometric",
               {"music": File("sounds/hall.ogg"), "min_zoom": 1.0, "max_zoom": 2.0, "margin": 56},
               backgroundcolor="#0d0b1a")
    rows, columns = np.indices(PLAN.shape)
    indoors = (rows > 0) & (columns > 0)
    standing = np.zeros(PLAN.shape, int)
    for (row, column), letter in np.ndenumerate(PLAN):
        side = "|" if row else "-"
        name = letter + {"w": side, "B": side, "t": str(row % 3)}.get(letter, "")
        if name in things.ids:
            standing[row, column] = hall.gid(things, name)
    standing[THRONE[::-1]] = hall.gid(things, "throne")

    rim = indoors & ((rows == rows.max()) | (columns == columns.max()))
    hall.tile_layer("footing", rim * hall.gid(footing, 0))
    hall.tile_layer("ground", indoors * (hall.gid(floors, 0) + (rows + columns) % 2 + (rows * 7 + columns) % 3 // 2 * 2))
    hall.tile_layer("roads", (PLAN == "=") * (hall.gid(floors, "carpet") + columns % 2))
    hall.tile_layer("light", (PLAN == "f") * hall.gid(lights, 0)
                    + (PLAN == "w") * np.where(rows, hall.gid(lights, "|"), hall.gid(lights, "-")),
                    opacity=0.22)
    hall.tile_layer("shadows", (standing * indoors > 0) * hall.gid(floors, "shade"), opacity=0.35)
    hall.tile_layer("blocked", (standing > 0) * hall.gid(floors, "blocked"), opacity=0.5, visible=0)
    hall.tile_layer("standing", standing)

    obstacles = hall.object_layer("obstacles", visible=0)
    width, height = columns.max() * 16 + 16, rows.max() * 16 + 16
    hall.add_object(obstacles, 0, 0, name="walls", polygon=(
        (0, 0), (width, 0), (width, 16), (16, 16), (16, height), (0, height)))
    for row, column in zip(*np.nonzero(standing * indoors)):
        inset = {"m": (0, 4), "t": (1, 0)}.get(PLAN[row, column], (3, 3))
        hall.add_object(obstacles, column * 16 + inset[0], row * 16 + inset[1],
                        width=16 - 2 * inset[0], height=16 - 2 * inset[1])
    spawns = hall.object_layer("spawns")
    hall.add_object(spawns, 112, 156, name="entrance", type="arrival")
    hall.add_object(spawns, 112, 76, name="audience")
    hall.add_object(spawns, 112, 204, {"map": File("vale.tmx"), "arrival": "doorstep", "range": 14},
                    name="door", type="door")
    hall.add_object(spawns, 112, 204, name="arrow", type="ornament")
    for x, y, name, look, reach, says in (
        (108, 42, "Queen Isolde", "queen", 0, "From my window I can see all three hills."),
        (84, 44, "Guard", "guard", 0, "The carpet is quicker. A* knows that; the mesh does not care."),
        (140, 44, "Guard", "guard", 0, "Mind the pillars. People get lost behind them."),
        (36, 164, "Scribe", "weaver", 24, "This room is a Tiled map too. I have read the file."),
        (176, 64, "Cook", "miller", 30, "Supper is at dusk, beacons or no beacons."),
    ):
        hall.add_object(spawns, x, y, {"look": look, "range": reach, "says": says}, name=name, type="person")
    for file in (*tilesets, hall):
        file.save()
