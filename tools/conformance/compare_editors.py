#!/usr/bin/python3
"""Compares what the command draws of LDtk and Aseprite files with their reference pictures.

Usage: compare_editors.py ldtk|aseprite KAWARA FOLDER. Every file must load, with a picture or not.
"""
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Iterator

from PIL import Image, ImageChops

EDITOR, KAWARA, FOLDER = sys.argv[1], sys.argv[2], Path(sys.argv[3])
TOLERANCE = {"ldtk": 3, "aseprite": 2}[EDITOR]
GROUND = "#507090"
Case = tuple[Path, Image.Image]


def on_ground(picture: Image.Image) -> Image.Image:
    ground = Image.new("RGBA", picture.size, GROUND)
    return Image.alpha_composite(ground, picture.convert("RGBA")).convert("RGB")


def render(path: str, work: Path) -> Image.Image:
    subprocess.run([KAWARA, "render", path, "-o", work / "out.png"], check=True)
    return on_ground(Image.open(work / "out.png"))


def levels(work: Path) -> Iterator[Case]:
    for picture in sorted(FOLDER.glob("expected/*.png")):
        project, level = picture.stem.split(".")
        yield picture, render(f"{FOLDER / project}.ldtk#{level}", work)


def frames(work: Path) -> Iterator[Case]:
    for picture in sorted(FOLDER.glob("*.png")):
        name, _, number = picture.stem.rpartition("_")
        name, frame = (name, int(number) - 1) if number.isdigit() else (picture.stem, 0)
        shutil.copy(FOLDER / f"{name}.aseprite", work / "art.aseprite")
        width, height = Image.open(picture).size
        (work / "game.json").write_text(json.dumps({"width": width, "height": height}))
        for art in (f'"art.aseprite", {frame}', f'kawara.image("art.aseprite#{frame}"), 0'):
            (work / "main.lua").write_text(f"""function kawara.draw(screen)
                screen:rectangle(0, 0, {width}, {height}, "{GROUND}") screen:draw({art}, 0, 0) end""")
            yield picture, render(str(work), work)


def main() -> int:
    files = sorted(FOLDER.rglob(f"*.{EDITOR}"))
    failed = subprocess.run([KAWARA, "check", *files], stdout=subprocess.DEVNULL).returncode != 0
    seen, wrong, worst = set(), set(), 0
    with tempfile.TemporaryDirectory() as work:
        for picture, drawn in (levels if EDITOR == "ldtk" else frames)(Path(work)):
            wanted = on_ground(Image.open(picture))
            off = max(high for _, high in ImageChops.difference(wanted, drawn).getextrema())
            seen.add(picture)
            worst = max(worst, off)
            if off > TOLERANCE or wanted.size != drawn.size:
                wrong.add(picture)
                print(f"{picture}: {off} levels off, at a size of {drawn.size}")
    print(f"{EDITOR}: {len(seen) - len(wrong)} of {len(seen)} pictures, at most {worst} levels off; "
          f"{'not all' if failed else 'all'} {len(files)} files load")
    return int(failed or bool(wrong) or not seen)


sys.exit(main())
