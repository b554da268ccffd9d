"""The village and the wood."""

import numpy as np

from kit import meadow
from kit.ldtk import Level
from kit.pixels import Mask

from . import buildings, nature
from .painter import LOW, PATH, WALL, WATER, Painter, Sheet, Stamp, grown, smoothed

LAMPLIGHT, MOONLIGHT = "#E09028", "#1890A0"


def lay_ground(on: Painter, forest: Mask) -> None:
    on.strew(nature.GRASS, np.ones_like(forest))
    on.paint(meadow.long_grass, smoothed(grown(forest) | on.patches(0.2)))
    on.paint(nature.undergrowth, forest, WALL)


def plant_forest(on: Painter, forest: Mask, trees: list[Stamp]) -> None:
    """Trees stand back from its northern edge, so that they hide nobody. Bushes fill that in."""
    rows, columns = forest.shape
    beyond = np.pad(forest, 4, "edge")
    planted = np.zeros_like(beyond)
    front = ~np.roll(beyond, -1, 0)
    for first in (True, False):
        for row, column in np.ndindex(rows + 3, columns):
            y, x = row + 4, column + 4
            wanted = front[y, x] if first else row % 2 == 0 and (column + row // 2) % 2 == 0
            fits = beyond[y - 2:y + 1, x].all() and beyond[y - 2:y, x - 1:x + 2].sum() > 4
            if wanted and fits and not planted[y - 1:y + 2, x - 1:x + 2].any():
                planted[y, x] = True
                on.stamp(trees[on.random.randint(len(trees))], (column, row))
    for row, column in np.argwhere(forest & grown(~forest) & ~planted[4:-4, 4:-4]):
        on.stamp(nature.BUSHES[on.random.randint(3)], (column, row))


def flood(on: Painter, water: Mask) -> None:
    on.paint(nature.water, water, WATER)
    middle = ~grown(~water)
    on.strew(nature.LILIES, middle, 0.16)
    on.strew([nature.REEDS], water & ~middle & np.roll(water, 1, 0), 0.2)


def light_lamps(on: Painter, *cells: tuple[int, int]) -> None:
    on.stamp(buildings.LAMP_POST, *cells)
    for column, row in cells:
        on.entity("Lamp", column, row, color=LAMPLIGHT, radius=70, shadows=True)


def grow_toadstools(on: Painter, *cells: tuple[int, int]) -> None:
    on.stamp(nature.TOADSTOOLS, *cells)
    for column, row in cells:
        on.entity("Lamp", column, row, color=MOONLIGHT, radius=38, shadows=False)


def place(on: Painter, name: str, *cells: tuple[int, int], **fields: str) -> None:
    for column, row in cells:
        on.entity(name, column, row, **fields)


def village(sheet: Sheet) -> Level:
    on = Painter(sheet, "Village", (8, 46), (40, 32), ambient="#8C74B0", music="village")
    clear = on.oval((20, 17.5), (18.5, 12)) | on.box(6, 7, 29, 20) | on.box(18, 0, 4, 9)
    lay_ground(on, ~clear)
    roads = (on.road([(19, 0), (19, 24), (13, 24)]) | on.road([(5, 19), (7, 19), (9, 17), (16, 17)]) | on.road([(10, 13), (10, 14), (17, 14)])
             | on.road([(22, 14), (31, 14)]) | on.road([(28, 13), (28, 14)]) | on.road([(20, 23), (26, 23)]))
    on.paint(meadow.dirt, roads, PATH)
    on.strew(nature.WEAR, roads, 0.4)
    on.paint(meadow.cobbles, smoothed(on.oval((20, 17), (4.6, 3.8))), PATH)
    flood(on, smoothed(on.oval((32, 22.5), (4.4, 3.4)) | on.oval((30, 25), (3, 2))))
    on.paint(nature.bed, on.box(16, 26, 6, 2), LOW)
    on.paint(buildings.fence, on.box(14, 8, 4, 1) | on.box(22, 8, 4, 1) | on.box(4, 21, 5, 1) | on.box(14, 9, 1, 2), LOW, "Things")
    plant_forest(on, ~clear, [*nature.OAKS, *nature.OAKS, *nature.PINES, nature.MAPLE, nature.BIRCH])

    for house, column, row in ((buildings.ELDERS_HOUSE, 10, 12), (buildings.SMITHY, 29, 12),
                               (buildings.COTTAGES[0], 6, 18), (buildings.COTTAGES[1], 12, 23)):
        on.stamp(house, (column, row))
        on.entity("Lamp", column, row + 0.4, color="#D07818", radius=54, shadows=False)
        on.entity("Motes", column + len(house.foot.split()[0]) // 2 - 0.5, row - 4.3, (0.4, 0.3), kind="smoke")
    on.stamp(buildings.WELL, (20, 17))
    on.stamp(buildings.STALL, (26, 18))
    on.stamp(buildings.ANVIL, (32, 13))
    on.stamp(buildings.CASK, (26, 12), (14, 12), (28, 18), (15, 23))
    on.stamp(buildings.WOODPILE, (32, 12), (9, 22))
    on.stamp(buildings.HAY, (7, 24), (23, 27))
    on.stamp(nature.BIG_MAPLE, (24, 11))
    on.stamp(nature.CHERRY, (34, 18), (16, 11), (25, 28))
    on.stamp(nature.BIRCH, (5, 12))
    on.stamp(nature.BERRIES, (6, 13), (13, 19), (30, 18), (33, 10))
    on.stamp(nature.ROCK, (27, 21), (10, 27))
    light_lamps(on, (18, 8), (21, 8), (16, 14), (23, 14), (18, 22), (26, 22))
    on.strew(nature.FLOWERS, (on.grid == 0) & on.patches(0.45, 3), 0.55)
    on.strew(nature.LITTER[:3], on.oval((24.5, 11.5), (3.5, 2.5)) & (on.grid == 0), 0.8)

    on.entity("Arrival", 19.5, 21, source="start")
    on.entity("Arrival", 19.5, 2, source="Wood")
    on.entity("Exit", 18, 0, (4, 0.5), target="Wood")
    on.entity("Trigger", 18, 5, (4, 1), story="leaving")
    on.entity("Person", 17.5, 17.4, name="elder")
    on.entity("Person", 31, 13.4, name="smith")
    on.entity("Person", 24, 18.4, name="pedlar")
    on.entity("Person", 27, 23, name="child")
    on.entity("Person", 25, 22, name="cat")
    on.entity("Sign", 21, 11, story="village_sign")
    place(on, "Pot", (25, 13), (33, 13), (7, 13), (8, 13), (3, 19), (15, 22))
    place(on, "Hen", (8, 25), (10, 25), (13, 27))
    place(on, "Bramble", (33, 8), (32, 8), (32, 7), (34, 9), (33, 9))
    on.entity("Chest", 34, 7, item="acorns")
    on.entity("Motes", 29, 20.5, (6, 4), kind="ripples")
    on.entity("Motes", 21, 8, (7, 6), kind="leaves")
    return on.finish()


def wood(sheet: Sheet) -> Level:
    on = Painter(sheet, "Wood", (0, 0), (56, 46), ambient="#4C60C8", music="wood")
    roads = np.logical_or.reduce([on.road(points) for points in (
        [(27, 45), (27, 11)], [(27, 37), (20, 37), (17, 35), (10, 35)], [(28, 37), (35, 37), (38, 39), (44, 39), (46, 36)],
        [(27, 18), (20, 18), (17, 15), (10, 15)], [(28, 18), (36, 18), (39, 15), (45, 15)])])
    river = smoothed(on.road([(-2, 24), (8, 23), (18, 25), (24, 25), (32, 25), (40, 23), (48, 24), (56, 26)], 3))
    glades = [((28, 37), (6, 5)), ((10, 35), (7, 5.5)), ((46, 36), (8, 6)), ((28, 26), (9, 5)), ((28, 18), (5, 3.6)),
              ((10, 14), (7.5, 6)), ((48, 14), (5.5, 5)), ((28, 11), (9, 4.5))]
    clear = smoothed(grown(roads) | river | on.box(22, 7, 12, 4) | np.logical_or.reduce([on.oval(*glade) for glade in glades]))
    lay_ground(on, ~clear)
    on.paint(meadow.dirt, roads & ~grown(river), PATH)
    on.strew(nature.WEAR, roads & ~grown(river), 0.5)
    on.paint(meadow.cobbles, smoothed(on.oval((28, 11.5), (4, 2.4)) | on.box(8, 31, 3, 3) | on.box(45, 33, 3, 3) | on.box(7, 11, 3, 3)), PATH)
    flood(on, river | smoothed(on.oval((50.5, 38), (3.2, 2.8))))
    on.stamp(buildings.bridge(5), (28, 28))
    on.grid[24:29, 27:29] = PATH
    plant_forest(on, ~clear, [*nature.DARK_OAKS, *nature.OAKS, *nature.PINES])

    on.stamp(nature.OLD_TREE, (28, 9))
    on.stamp(nature.WILLOW, (22, 23), (33, 30), (50, 34), (13, 11))
    on.stamp(nature.BIRCH, (24, 35), (6, 37))
    on.stamp(nature.MAPLE, (51, 12))
    on.stamp(nature.ROCK, (31, 39), (12, 33), (7, 34), (43, 36), (6, 14), (11, 13), (9, 17), (24, 12), (32, 12), (25, 29))
    on.stamp(nature.BOULDER, (13, 38), (42, 33), (14, 18))
    on.stamp(nature.LOG, (24, 40), (47, 17))
    light_lamps(on, (26, 42), (29, 29), (26, 23))
    grow_toadstools(on, (23, 38), (19, 34), (5, 33), (36, 36), (44, 41), (34, 23), (21, 29), (19, 15), (4, 15), (31, 20),
                    (38, 18), (21, 11), (34, 11), (52, 15))
    on.strew(nature.LITTER, on.grid == 0, 0.2)
    on.strew(nature.FLOWERS[3:4], (on.grid == 0) & on.patches(0.25, 3), 0.5)

    on.entity("Arrival", 27.5, 43, source="Village")
    on.entity("Arrival", 27.5, 10.5, source="Hall")
    on.entity("Exit", 26, 45.5, (4, 0.5), target="Village")
    on.entity("Exit", 27, 8, (2, 1), target="Hall")
    on.entity("Gate", 27, 9, (2, 1), kind="roots")
    on.entity("Person", 30, 35, name="owl")
    on.entity("Person", 49, 12, name="cat")
    on.entity("Sign", 26, 20, story="wood_sign")
    place(on, "Shrine", (9, 32), (46, 34), (8, 12))
    on.entity("Chest", 51, 16, item="tonic")
    thickets = on.box(16, 30, 2, 10) | on.box(41, 12, 2, 8) | on.box(26, 31, 4, 1) | on.box(37, 34, 1, 9)
    place(on, "Bramble", *((column, row) for row, column in np.argwhere(thickets & np.isin(on.grid, (0, PATH)))))
    place(on, "Enemy", (21, 37), (11, 36), (8, 36), (13, 34), (41, 38), (45, 38), (28, 21), kind="slime")
    place(on, "Enemy", (44, 33), (48, 32), (32, 17), (46, 12), kind="puffcap")
    place(on, "Enemy", (12, 15), (7, 16), (47, 15), kind="beetle")
    for area in ((22, 33, 12, 9), (4, 30, 12, 10), (39, 31, 14, 10), (20, 22, 16, 8), (4, 9, 12, 10), (20, 6, 16, 9)):
        on.entity("Motes", *area[:2], area[2:], kind="spores")
    on.entity("Motes", 19, 25.6, (7, 1.8), kind="ripples")
    on.entity("Motes", 30, 25.6, (5, 1.6), kind="ripples")
    on.entity("Motes", 48.5, 36.5, (4, 3), kind="ripples")
    return on.finish()


def glade(sheet: Sheet) -> Level:
    """The one level of the starter."""
    on = Painter(sheet, "Glade", (0, 0), (30, 22))
    clear = smoothed(on.oval((15, 12), (13, 7.6)))
    lay_ground(on, ~clear)
    on.paint(meadow.dirt, on.road([(8, 11), (8, 13), (16, 13), (18, 10), (23, 10)]), PATH)
    flood(on, smoothed(on.oval((21, 15.5), (3.4, 2.4))))
    plant_forest(on, ~clear, nature.OAKS)
    on.stamp(buildings.COTTAGES[0], (9, 10))
    on.stamp(nature.ROCK, (14, 16), (20, 8), (15, 10))
    on.strew(nature.FLOWERS[:3], on.grid == 0, 0.15)
    on.entity("Start", 10, 13)
    on.entity("Sign", 12, 11, text="Slimes have come for the acorns! Gather all five.")
    place(on, "Acorn", (5, 14), (12, 17), (16, 7), (24, 9), (25, 13))
    place(on, "Slime", (22, 9), (17, 16), (24, 12))
    return on.finish()
