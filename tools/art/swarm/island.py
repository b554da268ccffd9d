"""The ground's tiles, and the map."""

from pathlib import Path

import numpy as np

from kit.palette import hex_color
from kit.pixels import (Field, Mask, Picture, blank, coordinates, dither, ellipse, fill, framed, grid, noise,
                        outline, paste, shade, shifted)
from kit.tiled import Map, Tileset

from . import life

CELL, SIZE = 32, 94
MEADOW, WATER, FIELD, WOOD = range(4)
TERRAINS = {"meadow": "j", "water": "o", "field": "d", "wood": "h"}
VARIANTS = 4
START = (47, 47)


def speckled(base: str, marks: list[str], count: int, seed: int) -> Picture:
    random, picture = np.random.RandomState(seed), blank(CELL, CELL, base)
    for number in range(count):
        paste(picture, grid(marks[number % len(marks)]), random.randint(CELL - 4), random.randint(CELL - 2))
    return picture


def texture(terrain: int, seed: int) -> Picture:
    if terrain == MEADOW:
        return speckled("j", ["i.i .i.", "k.k .k.", "kk"], 3, seed)
    if terrain == WATER:
        return speckled("o", ["nnnn", "n..n .nn.", "pp"], 5, seed)
    if terrain == FIELD:
        return speckled("e", ["d.d .d.", "dd", "d.. .dd"], 30, seed)
    return speckled("h", ["gg", "i.i .i.", "DC", "c. .c", "ii", "B", "dE"], 28, seed)


def ground(terrain: int, corners: int, seed: int) -> Picture:
    """`corners` has a bit for each that is of the terrain, clockwise from the top right."""
    x, y = coordinates(CELL, CELL)
    u, v = x / CELL, y / CELL
    weights = (u * (1 - v), u * v, (1 - u) * v, (1 - u) * (1 - v))
    depth = sum(weight * (corners >> bit & 1) for bit, weight in enumerate(weights)) - 0.5
    depth += (noise(CELL, CELL, (16, 16), 2) - 0.5) * 0.3
    picture = texture(MEADOW, seed)
    if terrain != WATER:
        depth += (noise(CELL, CELL, (2.5, 2.5), 3) - 0.5) * 0.22
        paste(picture, fill(depth > -0.12, "i" if terrain == WOOD else "k"))
        return paste(picture, texture(terrain, seed) * (depth > 0))
    for level, letter in ((-0.2, "e"), (-0.14, "f"), (-0.04, "e"), (0.02, "r"), (0.06, "q")):
        paste(picture, fill(depth > level, letter))
    paste(picture, fill(abs(depth + 0.24 + noise(CELL, CELL, (2, 2), 4) * -0.07) < 0.03, "i"))
    paste(picture, dither((depth - 0.08) / 0.24, "qpo", 0.6) * (depth > 0.08))
    return paste(picture, texture(WATER, seed) * (depth > 0.38))


def boulder() -> Picture:
    stone = shade(ellipse(18, 14, (8, 8), (7, 5)) | ellipse(18, 14, (13, 10), (4, 3)), "3456", 2)
    return paste(fill(shifted(stone > 0, 2, 1), "h"), outline(stone))


def lilies() -> Picture:
    pad = grid("..jjj.. .jkkjj. jkjj... ijjjjji .iiiii. ..nnnn.")
    picture = paste(paste(paste(blank(24, 18), pad, 1, 2), pad[:, ::-1], 15, 6), pad, 6, 11)
    return paste(picture, grid(".K. K7K JKJ"), 3, 1)


def ground_tiles(folder: Path) -> Tileset:
    tiles, wang = Tileset(folder / "ground.tsx"), {}
    for terrain in range(len(TERRAINS)):
        for corners in range(1, 16) if terrain else [0]:
            for variant in range(VARIANTS if corners in (0, 15) else 1):
                tile = tiles.add(ground(terrain, corners, corners + variant), f"{terrain} {corners} {variant}")
                wang[tile] = [color for bit in range(4) for color in (0, 1 + terrain * (corners >> bit & 1))]
    tiles.add(paste(texture(MEADOW, 9), boulder(), 7, 9), "boulder")
    tiles.add(paste(texture(WATER, 9), lilies(), 4, 7), "lilies")
    tiles.add_wang_set("ground", "corner", {name: hex_color(letter) for name, letter in TERRAINS.items()}, wang)
    return tiles


def seed_tiles(folder: Path) -> Tileset:
    """Markers for the editor. The class of each names what the game sows in its cell."""
    tiles = Tileset(folder / "seeds.tsx")
    icons = {"grass": grid(life.PLANTS["grass3"]), "poppies": grid(life.PLANTS["poppy"]),
             "lavender": grid(life.PLANTS["lavender"]), "wheat": grid(life.PLANTS["wheat1"]),
             "reeds": grid(life.PLANTS["reed"]), "ferns": grid(life.PLANTS["fern"]), "ripples": life.ripples()[2],
             **{name: life.clump(22, ramp, 1) for name, ramp in life.CROWNS.items()}}
    for name, icon in icons.items():
        tiles.add(framed(icon, CELL, CELL, 0, -8), name, type=name)
    return tiles


def grown(mask: Mask) -> Mask:
    return np.any([shifted(mask, dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)], 0)


def patches(size: float, seed: int, *spots: tuple[float, float, float]) -> Field:
    """Noise for each corner. It is low around the start, but for spots: x and y from it, and a radius."""
    x, y = (axis - 0.5 - start for axis, start in zip(coordinates(SIZE + 1, SIZE + 1), START))
    field = noise(SIZE + 1, SIZE + 1, (size, size), seed) * 0.8 + noise(SIZE + 1, SIZE + 1, (3, 3), seed) * 0.2
    field *= np.clip(np.hypot(x, y) / 4 - 1, 0, 1)
    return np.max([field] + [np.hypot(x - across, y - down) < radius for across, down, radius in spots], 0)


def lay_land() -> np.ndarray:
    """The terrain of each corner. There is always meadow between two others."""
    x, y = coordinates(SIZE + 1, SIZE + 1)
    coast = (abs(x / SIZE * 2 - 1) ** 4 + abs(y / SIZE * 2 - 1) ** 4) ** 0.25 + patches(8, 1) * 0.14 > 0.99
    land = np.zeros(x.shape, int)
    for terrain, mask in ((WATER, coast | (patches(9, 2, (-3.5, 2.5, 1.7), (-6, 4.5, 3.2)) > 0.72)),
                          (FIELD, patches(8, 3, (4, 2, 2.4), (6, 4, 3)) > 0.68),
                          (WOOD, patches(9, 4, (-3.4, -1.8, 1.7), (-3, -5, 2.6), (-7, -3, 2.6)) > 0.6)):
        land[mask & ~grown(land > 0)] = terrain
    return land


def save(folder: Path) -> None:
    tiles, seeds = ground_tiles(folder), seed_tiles(folder)
    props = Tileset(folder / "props.tsx", 3, objectalignment="bottom")
    for name, picture in {"mill": life.mill(), "hearth": life.hearth(), "tent": life.tent()}.items():
        props.add(picture, name)
    island = Map(folder / "island.tmx", SIZE, SIZE, [tiles, seeds, props], (CELL, CELL), backgroundcolor=hex_color("o"))
    random, land = np.random.RandomState(5), lay_land()
    poppies, lavender, autumn = patches(6, 7, (0, 2.6, 1.8)), patches(7, 8, (0.5, -3.5, 2)), patches(6, 9)
    cells, sown, clearings = np.zeros((SIZE, SIZE), int), np.zeros((SIZE, SIZE), int), []
    for row, column in np.ndindex(SIZE, SIZE):
        around = land[[row, row + 1, row + 1, row], [column + 1, column + 1, column, column]]
        terrain, count = around.max(), np.count_nonzero(around)
        corners = sum(1 << bit for bit in range(4) if around[bit])
        tile = f"{terrain} {corners} {random.randint(VARIANTS) if count in (0, 4) else 0}"
        if terrain == WATER:
            seed = "ripples" if count == 4 else "reeds" if count == 1 else None
            if count == 4 and land[max(row - 1, 0):row + 3, max(column - 1, 0):column + 3].min() == 0 and random.rand() < 0.5:
                tile = "lilies"
        elif terrain == FIELD and count >= 2:
            seed = "wheat"
        elif (terrain == WOOD and count >= 2) or random.rand() < 0.02:
            kind = list(life.CROWNS)[int(autumn[row, column] * 3 + random.rand() * 1.7) % 3]
            seed = kind if (row + column) % 2 or random.rand() < 0.25 or not terrain else "ferns"
        else:
            seed = "poppies" if poppies[row, column] > 0.68 else "lavender" if lavender[row, column] > 0.7 else "grass"
            if count == 0 and random.rand() < 0.03:
                tile = "boulder"
        if not land[row - 1:row + 4, column - 1:column + 3].any() and min(row, column) > 2:
            clearings.append((column, row))
        cells[row, column], sown[row, column] = island.gid(tiles, tile), island.gid(seeds, seed) if seed else 0

    sites = [(START[0] + 3, START[1] - 2), (START[0] - 1, START[1])]
    for index in random.permutation(len(clearings)):
        if all(np.hypot(*np.subtract(clearings[index], site)) > 8 for site in sites):
            sites.append(clearings[index])
    for column, row in sites:
        around = sown[row - 1:row + 3, column - 1:column + 2]
        around[np.isin(around, [island.gid(seeds, kind) for kind in life.CROWNS])] = island.gid(seeds, "grass")
        sown[row, column] = 0

    island.tile_layer("ground", cells)
    island.tile_layer("seeds", sown, visible=0)
    layer = island.object_layer("props")
    island.add_object(layer, START[0] * CELL + 12, START[1] * CELL - 20, name="start")
    for number, (column, row) in enumerate(sites):
        x, y, kind = column * CELL + 16, row * CELL + 28, "hearth" if number % 3 else "mill"
        island.add_object(layer, x, y, type=kind, gid=island.gid(props, kind), width=64, height=64)
        if kind == "hearth":
            island.add_object(layer, x - 30, y - 16, gid=island.gid(props, "tent"), width=64, height=64)
    for file in (tiles, seeds, props, island):
        file.save()
