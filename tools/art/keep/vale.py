"""The vale: 100 by 100 cells of river, woods, village and castle."""

from pathlib import Path

import numpy as np

from kit import houses, meadow, trees
from kit.palette import indices
from kit.pixels import (Mask, Picture, blank, blurred, dither, ellipse, fill, framed, line, noise,
                        outline, polygon, shifted)
from kit.sheets import save_png
from kit.tiled import File, Map, Tileset

from . import castle, village
from .outlines import outlines

SIZE = 100
RIVER = ((0, 50), (10, 47), (16, 43), (28, 43), (36, 41), (66, 41), (74, 45), (80, 52), (90, 56), (99, 55))
BRIDGES = (50, 22)
ROADS = (((50, 38), (50, 50)), ((50, 50), (50, 60), (56, 68), (66, 72)), ((40, 50), (60, 50), (68, 54)),
         ((40, 50), (34, 54), (26, 60)), ((34, 54), (21, 50), (21, 36), (30, 24), (42, 16), (62, 17), (72, 28)),
         ((50, 37), (62, 37), (72, 30)), ((50, 60), (42, 72), (44, 84)))
WOODS = ((31, 66, 6, 4), (18, 66, 5, 7), (30, 34, 4, 5), (67, 23, 3, 2), (82, 36, 6, 4), (62, 62, 5, 4),
         (54, 79, 6, 5), (78, 76, 6, 6), (20, 20, 8, 6), (76, 14, 8, 4), (28, 82, 7, 4), (33, 47, 4, 2))
BEACONS = {"West beacon": (24, 60), "North beacon": (74, 28), "South beacon": (68, 72)}
KEEP = (50, 29)
# Each stands on that cell, and covers so many columns and rows.
BUILDINGS = (
    ("keep", *KEEP, 9, 4), ("red", 44, 47, 3, 2), ("blue", 56, 47, 3, 2), ("thatch", 44, 55, 3, 2),
    ("barn", 58, 55, 5, 2), ("thatch", 61, 47, 3, 2), ("blue", 39, 48, 3, 2), ("red", 46, 86, 3, 2),
    *(("tower", column, row, 1, 1) for column, row in ((42, 36), (58, 36), (42, 23), (58, 23), (48, 36), (52, 36))),
    ("well", 53, 48, 1, 1), ("barrel", 46, 47, 1, 1), ("barrel", 54, 47, 1, 1), ("hay", 62, 55, 1, 1),
    ("hay", 63, 57, 1, 1), ("barrel", 44, 31, 1, 1), ("barrel", 44, 32, 1, 1), ("hay", 56, 32, 1, 1),
    ("blossom", 46, 45, 1, 1), ("blossom", 53, 56, 1, 1), ("oak0", 41, 54, 1, 1), ("oak1", 59, 45, 1, 1),
    ("stall0", 47, 53, 3, 1), ("stall1", 54, 52, 3, 1), ("lamp", 48, 44, 1, 1), ("lamp", 52, 44, 1, 1),
    ("crates", 58, 47, 1, 1), ("crates", 55, 30, 1, 1), ("target", 44, 27, 1, 1), ("target", 45, 25, 1, 1),
    ("blossom", 56, 27, 1, 1), ("bush1", 44, 38, 1, 1), ("bush2", 46, 38, 1, 1), ("pine1", 40, 37, 1, 1),
    *(("signpost", *place, 1, 1) for place in ((52, 61), (34, 52), (54, 39))),
    *(("beacon", *place, 1, 1) for place in BEACONS.values()),
    *((f"menhir{n % 3}", x + dx, y + dy, 1, 1) for x, y in BEACONS.values()
      for n, (dx, dy) in enumerate(((-3, -1), (-1, -3), (2, -3), (4, 0), (-3, 2), (2, 3)))),
)
PEOPLE = (
    (48, 38, "Guard", "guard", 0, "The queen is waiting. Straight on, through the great door."),
    (52, 38, "Guard", "guard", 0, "Twenty years on this gate, and nobody has walked through the wall yet."),
    (47, 51, "Miller", "miller", 40, "Some folk keep to the roads, cell by cell. Others cut straight across my wheat."),
    (56, 50, "Weaver", "weaver", 48, "You can see the whole vale from the little map. Send your friends there, too."),
    (64, 52, "Shepherd", "shepherd", 32, "The south beacon? Down the road, and bear left past the wood."),
    (44, 88, "Hermit", "shepherd", 24, "I came all this way to be left alone. Well found."),
)
HERDS = ((66, 49, "sheep", 6, 56), (53, 50, "hen", 3, 36), (40, 62, "cow", 4, 64), (58, 58, "pig", 3, 32),
         (68, 34, "sheep", 4, 56), (53, 33, "hen", 2, 24))


def stroke(points: tuple, thickness: int) -> Mask:
    thin = line(SIZE, SIZE, points)
    reach = range(-((thickness - 1) // 2), thickness // 2 + 1)
    return np.any([shifted(thin, dx, dy) for dx in reach for dy in reach], 0)


def area(left: int, top: int, right: int, bottom: int) -> Mask:
    return polygon(SIZE, SIZE, ((left, top), (right, top), (right, bottom), (left, bottom)))


def patch(x: float, y: float, across: float, down: float) -> Mask:
    return ellipse(SIZE, SIZE, (x + 0.5, y + 0.5), (across, down))


def near(mask: Mask, passes: int = 1) -> Mask:
    return blurred(mask.astype(float), passes) > 0.02


def smoothed(mask: Mask, roughness: float = 0) -> Mask:
    return blurred(mask.astype(float), 2) + (noise(SIZE, SIZE, (4, 4), 6) - 0.5) * roughness > 0.5


class Land:
    """What covers each cell."""

    def __init__(self) -> None:
        random = np.random.RandomState(7)
        self.water = stroke(RIVER, 3) | smoothed(patch(81, 55, 9, 7) | patch(36, 76, 4, 3), 0.6)
        self.bridges = self.water & sum(area(x - 1, 36, x + 1, 47) for x in BRIDGES).astype(bool)
        self.paving = area(48, 30, 52, 33) | area(49, 29, 51, 48) | patch(50, 49.5, 4.6, 2.6)
        self.roads = np.any([stroke(road, 2) for road in ROADS], 0) | area(21, 39, 23, 47)
        self.roads |= np.any([patch(*place, 2.6, 2.2) for place in BEACONS.values()], 0) | smoothed(patch(50, 32, 7, 3))
        self.wheat = area(42, 57, 47, 60) | area(53, 58, 55, 61) | area(36, 56, 40, 58)
        self.walls = area(42, 23, 58, 36) & ~area(43, 24, 57, 35) & ~area(49, 36, 51, 36)
        self.things = {(x, y): name for name, x, y, _, _ in BUILDINGS} | {(50, 36): "gate"}
        self.built = self.walls.copy()
        for _, x, y, across, down in BUILDINGS:
            self.built[y - down + 1:y + 1, x - across // 2:x + across // 2 + 1] = True
        for y, x in zip(*np.nonzero(self.walls)):
            self.things.setdefault((x, y), f"wall{x * 3 % 8}" if y in (23, 36) else "side wall")

        rim = blurred(area(7, 8, 92, 93).astype(float), 12) + (noise(SIZE, SIZE, (8, 8), 2) - 0.5) * 0.9 < 0.5
        woods = rim | ~area(3, 4, 96, 96) | smoothed(np.any([patch(*wood) for wood in WOODS], 0), 0.7)
        used = near(self.water | self.roads | self.paving | self.wheat | self.built) | area(41, 22, 59, 40)
        self.woods = woods & ~near(self.roads | self.built) & ~self.water
        kinds = noise(SIZE, SIZE, (14, 14), 4)
        self.lone, crowded = np.zeros_like(woods), np.zeros_like(woods)
        open_ground = ~(used | near(self.woods))
        for y, x in np.ndindex(SIZE, SIZE):
            kind = kinds[y, x] + random.uniform(-0.16, 0.16)
            tree = "pine" if kind < 0.42 else "autumn" if kind > 0.82 else "oak"
            tree += str(random.randint(3))
            if self.woods[y, x] and not crowded[y, x] and random.rand() < 0.6:
                self.things[x, y] = tree
                crowded[y:y + 2, max(x - 1, 0):x + 2] = True
                crowded[y + 1:y + 2, max(x - 1, 0):x + 2:2] = random.rand() < 0.6
            elif self.woods[y, x] and not self.woods[min(y + 1, SIZE - 1), x] and random.rand() < 0.7:
                self.things[x, y] = f"bush{random.randint(3)}"
            elif open_ground[y, x] and random.rand() < 0.05:
                self.things[x, y] = random.choice([tree, tree, "bush0", "bush1", "bush2", "rock0", "rock1", "stump"])
                self.lone[y, x] = True
                open_ground[y:y + 3, max(x - 2, 0):x + 3] = False
        self.long_grass = near(self.woods) | smoothed((noise(SIZE, SIZE, (6, 5), 9) > 0.66) & ~used)
        self.blocked = self.built | self.lone | self.woods | self.water & ~self.bridges


def standing_tilesets(art: Path) -> list[Tileset]:
    """Tiles of a few sizes, each centred on its cell."""
    groups: dict[tuple[str, int, int], dict[str, Picture]] = {
        ("trees", 48, 56): {
            **{f"oak{n}": trees.oak(n + 1, size=(44 - n * 3, 38 - n)) for n in range(3)},
            **{f"autumn{n}": trees.oak(n + 5, trees.AUTUMN, (40, 34 + n * 2)) for n in range(3)},
            **{f"pine{n}": trees.pine(n, 5 - n % 2) for n in range(3)},
            "stall0": village.stall("ABC", "BCD"), "stall1": village.stall("nop", "DEF"),
            "blossom": trees.oak(2, trees.BLOSSOM, (40, 34))},
        ("props", 24, 32): {
            **{f"bush{n}": trees.bush(n, berry) for n, berry in enumerate(("", "K7 JK", "DC CB"))},
            **{f"menhir{n}": castle.menhir(n) for n in range(3)},
            "rock0": trees.boulder(20, 16, 2), "rock1": trees.boulder(16, 12, 5), "beacon": castle.beacon(),
            "well": outline(np.pad(houses.WELL, 1)), "barrel": outline(np.pad(houses.BARREL, 1)),
            "hay": houses.haystack(), **village.props()},
        ("walls", 16, 48): {**{f"wall{n}": castle.wall(n) for n in range(8)}, "side wall": castle.side_wall()},
        ("buildings", 88, 88): {
            "red": houses.cottage(58, "ABCDE", 0), "blue": houses.cottage(58, "mstuv", 1),
            "thatch": houses.cottage(58, "bcdef", 2), "barn": houses.cottage(84, "12345", 3, barn=True),
            "tower": castle.tower(24, 58, 9), "gate": castle.gate()},
        ("keep", 144, 144): {"keep": castle.keep()},
    }
    tilesets = []
    for (name, width, height), pictures in groups.items():
        tilesets.append(Tileset(art / f"{name}.tsx", min(len(pictures), 5), (8 - width // 2, 0)))
        for tile, picture in pictures.items():
            tilesets[-1].add(framed(picture, width, height), tile)
    return tilesets


def add_obstacles(vale: Map, land: Land) -> None:
    layer = vale.object_layer("obstacles", visible=0)
    for name, cells in (("wood", land.woods), ("water", land.water & ~land.bridges)):
        for points in outlines(cells):
            vale.add_object(layer, 0, 0, name=name, polygon=points)
    wall = ((49, 37), (42, 37), (42, 23), (59, 23), (59, 37), (52, 37), (52, 36), (58, 36), (58, 24),
            (43, 24), (43, 36), (49, 36))
    vale.add_object(layer, 0, 0, name="wall", polygon=[(x * 16, y * 16) for x, y in wall])
    for name, x, y, across, down in BUILDINGS:
        if not land.walls[y, x]:
            vale.add_object(layer, (x - across // 2) * 16 + 1, (y - down + 1) * 16 + 4, name=name,
                            width=across * 16 - 2, height=down * 16 - 4)
    for y, x in zip(*np.nonzero(land.lone)):
        vale.add_object(layer, x * 16 + 8, y * 16 + 11, polygon=((-7, 0), (0, -4), (7, 0), (0, 4)))


def add_spawns(vale: Map) -> None:
    layer = vale.object_layer("spawns")

    def add(column: int, row: int, name: str, kind: str, **properties) -> None:
        vale.add_object(layer, column * 16 + 8, row * 16 + 8, properties, name=name, type=kind)

    add(50, 46, "start", "arrival")
    add(50, 31, "doorstep", "arrival")
    add(KEEP[0], KEEP[1] + 1, "door", "door", map=File("hall.tmx"), arrival="entrance", range=12)
    vale.add_object(layer, KEEP[0] * 16 + 8, KEEP[1] * 16 + 16, type="leaves")
    for name, place in BEACONS.items():
        add(*place, name, "beacon", range=36)
    for x, y, name, look, reach, says in PEOPLE:
        add(x, y, name, "person", look=look, range=reach, says=says)
    for x, y, look, count, reach in HERDS:
        add(x, y, look, "herd", look=look, count=count, range=reach)
    for place in ((44, 43), (56, 44), (45, 29), (66, 35), (27, 57), (63, 70), (47, 64), (70, 27)):
        add(*place, "butterfly", "ornament")
    for name, x, y, _, _ in BUILDINGS:
        places = {"tower": ((0, -76),), "keep": ((-50, -100), (50, -100), (0, -133)), "red": ((13, -58),),
                  "thatch": ((13, -58),), "blue": ((-13, -58),)}.get(name, ())
        for dx, dy in places:
            vale.add_object(layer, x * 16 + 8 + dx, y * 16 + 16 + dy, type="ornament",
                            name="flag" if name in ("tower", "keep") else "smoke")


def save_chart(path: Path, land: Land) -> None:
    """The little map, with a pixel for every two cells."""
    chart = dither(1.0 - land.long_grass, "ij")
    for cells, letter in ((land.woods, "h"), (land.wheat, "E"), (land.water, "o"), (land.roads, "e"),
                          (land.paving, "5"), (land.built, "6"), (near(land.walls) & area(42, 23, 58, 36), "6")):
        chart[cells] = indices(letter)
    save_png(path, chart[::2, ::2])


def save(folder: Path) -> None:
    art, land, random = folder / "art", Land(), np.random.RandomState(3)
    ground = Tileset(art / "ground.tsx")
    plain, small = meadow.add_grass(ground)
    dry = ~land.water | land.bridges
    terrains = {"long grass": (meadow.long_grass, land.long_grass), "wheat": (meadow.wheat, land.wheat),
                "water": (meadow.water, land.water), "roads": (meadow.dirt, (land.roads | land.paving) & dry),
                "paving": (meadow.cobbles, land.paving & dry)}
    for name, (draw, _) in terrains.items():
        meadow.add_terrain(ground, name, draw)
    lilies = [ground.add(meadow.lily(flower)) for flower in (False, True)]
    reeds = ground.add(village.reeds(), milliseconds=700)
    duck = ground.add(village.duck(), milliseconds=600)
    planking = [ground.add(castle.bridge(part)) for part in range(3)]
    ground.add(blank(16, 16, "C"), "blocked")
    ground.add(blank(16, 16, "m"), "shade")
    shadows = Tileset(art / "shadows.tsx", 3, (-16, 8))
    shadows.add(trees.shadow(64, 32, (28, 20), (19, 9)), "trees")
    shadows.add(trees.shadow(64, 32, (26, 22), (11, 4)), "props")
    shadows.add(fill(polygon(64, 32, ((2, 0), (54, 0), (61, 7), (61, 28), (8, 28), (2, 22))), "m"), "buildings")
    standing = standing_tilesets(art)

    tilesets = (ground, shadows, *standing)
    vale = Map(folder / "vale.tmx", SIZE, SIZE, tilesets, properties={
        "music": File("sounds/vale.ogg"), "min_zoom": 0.5, "max_zoom": 2.0, "margin": 0,
        "chart": File("art/chart.png")})

    def strewn(tiles: list[int], where: Mask) -> np.ndarray:
        return (vale.gid(ground, 0) + random.choice(tiles, where.shape)) * where

    vale.tile_layer("ground", strewn(plain, np.ones_like(land.water)))
    for name, (_, cells) in terrains.items():
        vale.tile_layer(name, meadow.terrain_cells(cells, vale.gid(ground, name)))
    chance = random.rand(SIZE, SIZE)
    deep = land.water & ~near(~land.water)
    bare = ~(land.blocked | land.water | land.roads | land.paving | land.wheat)
    vale.tile_layer("flowers", strewn(small, bare & (chance < noise(SIZE, SIZE, (5, 5), 1) ** 3 * 0.6 + 0.03))
                    + strewn(lilies * 2 + [duck], deep & (chance < 0.14))
                    + strewn([reeds], land.water & shifted(land.water, 0, 1) & ~deep & (chance < 0.3)))
    deck = np.zeros((SIZE, SIZE), int)
    for x in BRIDGES:
        deck[land.bridges[:, x], x - 1:x + 2] = vale.gid(ground, 0) + np.array(planking)
    vale.tile_layer("bridges", deck)

    things, shade = np.zeros_like(deck), np.zeros_like(deck)
    for (x, y), name in land.things.items():
        tileset = next(tileset for tileset in standing if name in tileset.ids)
        things[y, x] = vale.gid(tileset, name)
        size = "trees" if name == "tower" else tileset.path.stem
        if size in shadows.ids and name != "gate":
            shade[y, x] = vale.gid(shadows, size)
    shade[np.roll(land.walls & area(0, 24, 99, 35), 1, 1)] = vale.gid(ground, "shade")
    shade[KEEP[1] - 4:KEEP[1] + 1, KEEP[0] + 4:KEEP[0] + 6] = vale.gid(ground, "shade")
    shade[34:37, 49:52] = vale.gid(ground, "shade")
    vale.tile_layer("shadows", shade, opacity=0.3)
    vale.tile_layer("blocked", land.blocked * vale.gid(ground, "blocked"), opacity=0.5, visible=0)
    vale.tile_layer("standing", things)
    add_obstacles(vale, land)
    add_spawns(vale)
    save_chart(art / "chart.png", land)
    for file in (*tilesets, vale):
        file.save()
