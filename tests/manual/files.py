"""Writes the files that the manual's examples name, with as little in them as will load."""

import json
import shutil
import subprocess
import sys
import wave
from pathlib import Path

from PIL import Image

IMAGES = ["sheet.png", "tiles.png", "bat.png", "clouds.png", "digits.png", "panel.png", "hero.bmp"]
ATLASES = ["hero", "items", "forest", "things", "leaves"]
FRAMES = ["key.png", "pine", "birch", "cabin", "rock", "gift"]
ANIMATIONS = ["idle", "run", "jump", "attack", "flutter"]
LAYERS = ["ground", "walls", "fences", "roads", "things"]
SIDE = 20


def tileset() -> str:
    def wang_set(name, colors):
        return (f'<wangset name="{name}" type="corner" tile="-1">'
                + "".join(f'<wangcolor name="{color}" color="#ff0000" tile="-1"/>' for color in colors)
                + '<wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>'
                + '<wangtile tileid="1" wangid="0,2,0,2,0,2,0,2"/></wangset>')

    return ('<tileset name="tiles" tilewidth="16" tileheight="16" tilecount="256" columns="16">'
            '<image source="sheet.png" width="256" height="256"/>'
            '<tile id="0"><properties><property name="cost" type="int" value="1"/>'
            '<property name="solid" type="bool" value="true"/>'
            '<property name="water" type="bool" value="false"/></properties></tile>'
            f'<wangsets>{wang_set("Land", ["Grass", "Water"])}'
            f'{wang_set("Terrains", ["Grass", "Sand"])}</wangsets></tileset>')


def tiled_map() -> str:
    size = f'width="{SIDE}" height="{SIDE}"'
    layers = "".join(
        f'<layer name="{name}" {size}><data encoding="csv">'
        + ",".join(["1" if name == "ground" else "0"] * SIDE * SIDE) + "</data></layer>"
        for name in LAYERS)
    box = 'x="200" y="200" width="16" height="16"'
    return (f'<map orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
            f'<tileset firstgid="1" source="tiles.tsx"/>{layers}'
            f'<objectgroup name="actors"><object name="start" {box}/><object name="lift" {box}/>'
            f'<object class="coin" {box}/></objectgroup>'
            f'<objectgroup name="rocks"><object {box}/></objectgroup></map>')


def ldtk_project() -> str:
    player = {"__identifier": "Player", "iid": "player", "px": [8, 8]}
    layers = [{"__identifier": "Entities", "__type": "Entities", "entityInstances": [player]},
              {"__identifier": "Collisions", "__type": "IntGrid", "__cWid": 1, "__cHei": 1,
               "intGridCsv": [0]}]
    levels = [{"identifier": name, "pxWid": 16, "pxHei": 16,
               "layerInstances": [layer | {"__gridSize": 16, "layerDefUid": uid}
                                  for uid, layer in enumerate(layers)]} for name in ("Cave", "Lake")]
    values = {"uid": 1, "intGridValues": [{"value": 1, "identifier": "walls"}]}
    return json.dumps({"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal",
                       "defs": {"layers": [values]}, "levels": levels})


def write_as_tests_do(folder: Path) -> None:
    made = folder / ".made"
    made.mkdir()
    for script in ("make_aseprite.py", "make_fonts.py"):
        subprocess.run([sys.executable, Path(__file__).parents[1] / "formats" / script, made], check=True)
    for name in ("hero", "menu"):
        shutil.copy(made / "aseprite/hero.aseprite", folder / f"{name}.aseprite")
    shutil.copytree(made / "fonts", folder, dirs_exist_ok=True)
    shutil.rmtree(made)


def write_files(folder: Path, music: Path) -> None:
    write_as_tests_do(folder)
    for name in IMAGES:
        Image.new("RGB", (256, 256), "teal").save(folder / name)
    atlas = {
        "frames": {name: {"frame": {"x": 0, "y": 0, "w": 16, "h": 16}} for name in FRAMES},
        "meta": {"image": "sheet.png",
                 "frameTags": [{"name": name, "from": 0, "to": 1} for name in ANIMATIONS]},
    }
    level = {
        "entities": [{"type": "EntitySpike", "x": 0, "y": 0}],
        "layer": [{"name": "collision", "width": 1, "height": 1, "tilesize": 8, "data": [[0]]}],
    }
    texts = {f"{name}.json": json.dumps(atlas) for name in ATLASES} | {
        "tiles.tsx": tileset(),
        "meadow.tmx": tiled_map(),
        "level.tmx": tiled_map(),
        "world.ldtk": ldtk_project(),
        "level.js": f"LevelOne=/*JSON[*/{json.dumps(level)}/*]JSON*/;",
        "title.fnt": 'info face="title"\ncommon lineHeight=8 base=8 pages=1\n'
                     'page id=0 file="sheet.png"\n'
                     "char id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=0\n",
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    for name in ["coin.wav", "motor.wav"]:
        with wave.open(str(folder / name), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(1600))
    shutil.copy(music, folder / "town.ogg")
