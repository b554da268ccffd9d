"""Writes a level as Tiled or Weltmeister saves it. Either way, shapes are Impact ids."""

import json
from pathlib import Path

import numpy as np

from kit.pixels import fill
from kit.sheets import save_png, sheet
from kit.tiled import Map, Tileset

from .levels import CELL, SHAPES, Level, collision_ids, cut, paint, shape_of, things


def collision_tileset(folder: Path) -> Tileset:
    """Shows the shapes in Tiled. A tile's `collision` property is its Impact id."""
    tileset = Tileset(folder / "collision.tsx", columns=len(SHAPES))
    for letter, (impact_id, _, _) in SHAPES.items():
        mask = np.indices((CELL, CELL))[0] < 3 if letter == "=" else shape_of(letter)
        tileset.add(fill(mask, "J"), letter, {"collision": impact_id})
    tileset.save()
    return tileset


def save_tiled(folder: Path, level: Level) -> None:
    tiles, layers = cut(paint(level))
    art, shapes = Tileset(folder / f"{level.name}.tsx", columns=32), collision_tileset(folder)
    for tile in tiles:
        art.add(tile)
    art.save()

    plan = level.plan
    tmx = Map(folder / f"{level.name}.tmx", plan.shape[1], plan.shape[0], [art, shapes])
    for name, cells in layers.items():
        tmx.tile_layer(name, cells)
    gids = np.vectorize(lambda letter: tmx.gid(shapes, letter) if letter in SHAPES else 0)(plan)
    tmx.tile_layer("collision", gids, visible=0, opacity=0.5)
    objects = tmx.object_layer("things")
    for kind, x, y, properties in things(level):
        tmx.add_object(objects, x, y, properties, type=kind, width=CELL, height=CELL)
    tmx.save()


def save_weltmeister(folder: Path, level: Level) -> None:
    tiles, layers = cut(paint(level))
    save_png(folder / f"{level.name}.png", sheet(tiles, 32))
    image, size = f"{folder.name}/{level.name}.png", {"size": {"x": CELL, "y": CELL}}
    layers["collision"] = collision_ids(level.plan)
    data = {
        "entities": [{
            "type": "Entity" + kind.title(),
            "x": x,
            "y": y,
            "settings": size | properties
        } for kind, x, y, properties in things(level)],
        "layer": [{
            "name": name,
            "width": cells.shape[1],
            "height": cells.shape[0],
            "linkWithCollision": False,
            "visible": 1,
            "tilesetName": "" if name == "collision" else image,
            "repeat": False,
            "preRender": False,
            "distance": "1",
            "tilesize": CELL,
            "foreground": False,
            "data": cells.tolist()
        } for name, cells in layers.items()],
    }
    (folder / f"{level.name}.js").write_text(
        f"ig.module( 'game.levels.{level.name}' )\n"
        f".requires( 'impact.image' )\n.defines(function(){{\n"
        f"Level{level.name.title()}=/*JSON[*/{json.dumps(data, separators=(',', ':'))}/*]JSON*/;\n"
        f"Level{level.name.title()}Resources=[new ig.Image('{image}')];\n}});\n")
