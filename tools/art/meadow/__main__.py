from pathlib import Path
from random import Random

import numpy as np

from kit import ROMS
from kit.band import bell
from kit.pixels import framed, grid, outline
from kit.sheets import save_png
from kit.sound import envelope, low_pass, play, save_wav, tone
from kit.tiled import Map

from . import heroes, plans, scenery
from .tiles import AROUND, BLOB, CELL, make_tileset, tidy

BUTTON = """
    ffffffffe
    feeeeeeed
    feeeeeeed
    feeeeeeed
    edddddddc
    ccccccccb
"""


def ground_tile(plan: np.ndarray, column: int, row: int, random: Random) -> int | str | None:
    def is_ground(dx: int, dy: int) -> bool:
        return np.pad(plan, 1, "edge")[row + 1 + dy, column + 1 + dx] in "#/\\"

    letter = plan[row, column]
    if letter != "#":
        return {"/": "rising_0", "\\": "falling_0", "=": "plank"}.get(letter)
    joins = tidy(sum(is_ground(*offset) << bit for bit, offset in enumerate(AROUND)))
    if joins == 255 and random.random() < 0.5:
        return f"buried_{random.choice((0, 1, 2, 4) * 6 + (3,))}"
    return BLOB.index(joins)


def save_map(path: Path, text: str) -> None:
    plan, random = np.array([list(row) for row in text.split()]), Random(2)
    tiles, decor = make_tileset(path.parent), scenery.make_decor(path.parent)
    tmx = Map(path, plan.shape[1], plan.shape[0], [tiles, decor], backgroundcolor="#86d8f0")
    ground, plants = np.zeros(plan.shape, int), np.zeros(plan.shape, int)
    for (row, column), letter in np.ndenumerate(plan):
        if (tile := ground_tile(plan, column, row, random)) is not None:
            ground[row, column] = tmx.gid(tiles, tile)
        if letter == "." and "#" in plan[row + 1:row + 2, column] and not plants[row, column]:
            letter = random.choice("0022134...")
        if letter in scenery.STAMPS:
            left, top, make = scenery.STAMPS[letter]
            rows, columns = (side // CELL for side in make().shape)
            for dy, dx in np.ndindex(rows, columns):
                plants[row + 1 - rows + dy, column - (columns - 1) // 2 + dx] = tmx.gid(
                    decor, (top + dy) * decor.columns + left + dx)

    scenery.add_backdrops(tmx)
    tmx.tile_layer("decor", plants)
    tmx.tile_layer("ground", ground)
    actors = tmx.object_layer("actors")
    for row, column in np.argwhere(plan == "S").tolist():
        tmx.add_object(actors, column * CELL, row * CELL, name="start", width=CELL, height=CELL)
    for row, column in np.argwhere(plan == "o").tolist():
        tmx.add_object(actors, column * CELL, (row + 1) * CELL, type="coin",
                       gid=tmx.gid(tiles, "coin"), width=CELL, height=CELL)
    tmx.save()


def save_sounds(folder: Path) -> None:
    save_wav(folder / "coin.wav", envelope(play("e5 b5", bell, 0.06)[:8000], release=0.2), 0.3)
    save_wav(folder / "jump.wav",
             envelope(low_pass(tone("square", (220, 520), 0.12), 2200), decay=0.06), 0.22)


STARTER, MAKER = ROMS / "starter", ROMS / "platform-maker"
save_map(STARTER / "level.tmx", plans.STARTER)
heroes.make_hero(heroes.FROG, "ji", "kk").save(STARTER / "hero.json")
save_sounds(STARTER)

save_map(MAKER / "world.tmx", plans.MAKER)
heroes.make_hero(heroes.BEAVER, "dc", "7d").save(MAKER / "hero.json")
save_png(MAKER / "button.png", outline(framed(grid(BUTTON), 11, 8, dy=-1), "a"))
save_sounds(MAKER)
