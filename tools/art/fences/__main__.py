import numpy as np

from kit import ROMS, blobs, houses, meadow, trees
from kit.livestock import add_animals
from kit.panels import save_panels
from kit.pixels import Picture, blank, framed, grid, grids, outline, paste, shifted
from kit.sheets import Atlas
from kit.tiled import Map, Tileset

from . import pieces, sounds

FOLDER = ROMS / "fences"
ART = FOLDER / "art"
# T, A and P are trees, b bushes, o boulders and h hay. B is the barn, which also covers each x.
# The rest is what the player can paint.
PLAN = np.array([list(row) for row in """
    P.T.P..T..P.::..T..P.A..P.T.P.
    .T..........::..............T.
    P..b........::...b............
    ............::........~~~~..P.
    T...........::.......~~~~~~...
    ......xxxxx.::.###..~~~~~~~..T
    .A...hxxBxx.::.###||~~~~~.....
    ....A..:::..::b......~~~....P.
    P......:::.:::................
    ..::::::::::::...............T
    ::::::::::::::................
    T...........::..............A.
    .....|||||..::...........o...P
    P....|||||..::................
    .....||||||.::...............T
    .T...||||||.::.wwwww...T......
    .....||||||.::.wwwww........P.
    P...........::.wwwww..........
    ..T..P..A...::.........o..T..P
    P...T..P..T.::T...P...A..P..T.""".split()])
ANIMALS = {"sheep": ((17, 9), (19, 10), (18, 12), (21, 11)), "cow": ((21, 13), (16, 11)),
           "pig": ((7, 14), (8, 15)), "hen": ((10, 8), (14, 12))}


def ground_tiles() -> Tileset:
    tileset = Tileset(ART / "ground.tsx")
    for name, draw in (("path", meadow.dirt), ("water", meadow.water), ("wheat", meadow.wheat),
                       ("long grass", meadow.long_grass)):
        meadow.add_terrain(tileset, name, draw)
    tileset.ids["wall"] = len(tileset.pictures)
    for joins in blobs.PIECES:
        tileset.add(pieces.wall_top(joins))
    for seed, ends in enumerate(((1, 1), (1, 0), (0, 0), (0, 1), (0, 0), (0, 0))):
        tileset.add(pieces.wall_face(*map(bool, ends), seed))
    return tileset


def fence_tiles() -> Tileset:
    tileset = Tileset(ART / "fence.tsx")
    for joins in range(16):
        tileset.add(pieces.fence(*(bool(joins >> side & 1) for side in range(4))))
    for seed in range(3):
        tileset.add(pieces.clover(seed))
    return tileset


def fence_cells(first: int) -> np.ndarray:
    """As the engine picks them, so that the map looks the same in Tiled."""
    fence = PLAN == "|"
    joined, piece = fence | (PLAN == "#"), np.zeros(PLAN.shape, int)
    for side, (dx, dy) in enumerate(((0, 1), (-1, 0), (0, -1), (1, 0))):
        pair = joined & shifted(joined, dx, dy)
        piece += (pair & ~(shifted(pair, dy, dx) & shifted(pair, -dy, -dx))) << side
    return fence * (first + np.where(piece == 0, 16, piece))


def save_map(ground: Tileset, fence: Tileset) -> None:
    plain, small = meadow.add_grass(ground)
    scenery = Tileset(ART / "trees.tsx", 5, (-16, 0))
    shadows = Tileset(ART / "shadows.tsx", 2, (-16, 8))
    for letter, picture in {"T": trees.oak(1), "A": trees.oak(2, trees.BLOSSOM), "P": trees.pine(1),
                            "b": trees.bush(1, "K7 JK"), "o": trees.boulder(20, 16, 2),
                            "h": houses.haystack(), "x": blank(1, 1)}.items():
        scenery.add(framed(picture, 48, 56), letter)
    shadows.add(trees.shadow(48, 24, (28, 12), (19, 9)), "wide")
    shadows.add(trees.shadow(48, 24, (26, 14), (11, 4)), "small")
    barn = Tileset(ART / "barn.tsx", 1, (-34, 0))
    barn.add(houses.cottage(84, "12345", 3, barn=True))
    tilesets = (ground, fence, scenery, shadows, barn)
    farm = Map(FOLDER / "farm.tmx", *PLAN.shape[::-1], tilesets)
    random = np.random.RandomState(4)
    woods = np.pad(np.zeros((PLAN.shape[0] - 4, PLAN.shape[1] - 4), bool), 2, constant_values=True)
    woods |= np.isin(PLAN, list("TAP")) | np.roll(np.isin(PLAN, list("TAP")), 1, 1)

    farm.tile_layer("grass", farm.gid(ground, 0) + random.choice(plain, PLAN.shape))
    farm.tile_layer("long grass", meadow.terrain_cells(woods, farm.gid(ground, "long grass")))
    farm.tile_layer("flowers", (farm.gid(ground, 0) + random.choice(small, PLAN.shape))
                    * (random.rand(*PLAN.shape) < 0.13) * (PLAN == "."))
    for name, letter in (("path", ":"), ("wheat", "w"), ("water", "~")):
        first = farm.gid(ground, name)
        farm.tile_layer(name, meadow.terrain_cells(PLAN == letter, first),
                        {"first_tile": ground.ids[name]})
    wall = PLAN == "#"
    foot = shifted(wall, 0, 1) & ~wall
    face = farm.gid(ground, "wall") + 48 + shifted(foot, 1, 0) * (2 - shifted(foot, -1, 0))
    farm.tile_layer("wall", blobs.tiles(wall, farm.gid(ground, "wall")) + foot * face,
                    {"first_tile": ground.ids["wall"]})
    farm.tile_layer("shadows", np.isin(PLAN, list("TAP")) * farm.gid(shadows, "wide")
                    + np.isin(PLAN, list("boh")) * farm.gid(shadows, "small"), opacity=0.3)
    farm.tile_layer("fence", fence_cells(farm.gid(fence, 0)) + (PLAN == "B") * farm.gid(barn, 0)
                    + sum((PLAN == letter) * farm.gid(scenery, letter) for letter in scenery.ids))
    marks = farm.object_layer("marks")
    for column, row in ((12, 0), (0, 10), (12, 19)):
        farm.add_object(marks, column * 16 + 8, row * 16 + 8, type="road")
    for kind, places in ANIMALS.items():
        for column, row in places:
            farm.add_object(marks, column * 16 + 8, row * 16 + 8, name=kind, type="animal",
                            properties={"speed": {"cow": 16, "hen": 34}.get(kind, 24)})
    for file in (*tilesets, farm):
        file.save()


def save_sprites() -> None:
    atlas = Atlas()
    add_animals(atlas)
    wall = paste(paste(blank(16, 18), pieces.wall_face(True, True, 0), 0, 5), pieces.wall_top(0)[:4])
    icons: dict[str, Picture] = {
        "path": meadow.dirt(0), "wheat": meadow.wheat(0), "water": meadow.water(0)[0],
        "wall": paste(wall, pieces.wall_top(0)[-5:], 0, 4)[:16],
        "fence": pieces.fence(False, True, False, True)[6:22],
        "spade": outline(framed(grid("""
            .........ee.
            ........e..d
            ........e..d
            .......eddc.
            ......ed....
            ..6..ed.....
            .676ed......
            67765.......
            676554......
            665544......
            65544.......
            5444........"""), 16, 16, dy=-2), "0")}
    for name, picture in icons.items():
        atlas.add(name, picture)
    atlas.add("heart", outline(np.pad(grid(".KC.CC. K7CCCCB CCCCCCB .CCCCB. ..CBB.. ...B..."), 1), "A"))
    atlas.add("shadow", trees.shadow(16, 6, (8, 3), (7, 2.5)))
    atlas.animate("dust", grids("""
        ....... ..77... .7...7. 6.....6
        ..77... .7777f. 77f.77f .......
        .777f.. 7777fff .f...f. .......
        ..ff... .7fffe. ...7... .......
        ....... ..fee.. ..7fe.. ...e..."""), 70)
    atlas.save(ART / "sprites.json")


save_map(ground_tiles(), fence_tiles())
save_sprites()
save_panels(ART)
sounds.save(FOLDER / "sounds")
