"""Renders the menu's pictures, the README's and some of the manual's from the samples' recorded runs.

Usage, from the top of the repository: pictures.py KAWARA
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

MENU, IMAGES = Path("roms/menu/pictures"), Path("docs/images")
SCREEN, PICTURE, THUMBNAIL, GAP = (320, 240), (176, 128), (30, 26), 4

# The steps of grove's run change whenever it is recorded again, so its pictures go by name.
GROVE = {name: int(step) for step, name in
         map(str.split, Path("tests/samples/grove/pictures.txt").read_text().splitlines())}
GROVE_PICTURES = {"menus": ["options", "slots", "bag"], "dialogue": ["dialogue"]}

# In the menu's order: a step of the run, and the top left of the part that the menu shows.
STILLS = {
    "caves": (640, (84, 24)),
    "grove": (GROVE["wood"], (72, 40)),
    "keep": (320, (72, 50)),
    "sled": (850, (24, 90)),
    "fences": (190, (72, 40)),
    "swarm": (100, (30, 48)),
    "platform-maker": (165, (104, 66)),
    "drawing": (48, (72, 50)),
}
MAP, MAP_CORNER = "roms/keep/vale.tmx", (700, 700)

# The animation's scenes: a sample, its first step and a count of frames.
SCENES = [("sled", 770, 22), ("caves", 2060, 16)]
STEPS_A_FRAME, MOST_BYTES = 4, 600_000


def render(path: str, *options: str) -> Image.Image:
    with tempfile.NamedTemporaryFile(suffix=".png") as file:
        subprocess.run([sys.argv[1], "render", path, "-o", file.name, *options], check=True)
        return Image.open(file.name).convert("RGB")


def frame(sample: str, step: int) -> Image.Image:
    return render(f"roms/{sample}", "--input", f"tests/samples/{sample}.replay", "--frame", str(step))


def indexed(picture: Image.Image, colors: int = 256) -> Image.Image:
    """Exact if it has no more colours than that."""
    return picture.quantize(colors, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def tiled(pictures: list[Image.Image], columns: int, gap: int = 0) -> Image.Image:
    width, height = (side + gap for side in pictures[0].size)
    sheet = Image.new("RGB", (width * columns + gap, height * -(-len(pictures) // columns) + gap), "#0d0b1a")
    for number, picture in enumerate(pictures):
        sheet.paste(picture, (number % columns * width + gap, number // columns * height + gap))
    return sheet


def save_menu(stills: dict[str, Image.Image]) -> None:
    pictures = {name: stills[name].crop((x, y, x + PICTURE[0], y + PICTURE[1]))
                for name, (_, (x, y)) in STILLS.items()}
    pictures["map"] = render(MAP, "--area", ",".join(map(str, MAP_CORNER + PICTURE)))
    for name, picture in pictures.items():
        indexed(picture).save(MENU / f"{name}.png", optimize=True)
    thumbnails = [ImageOps.fit(picture, THUMBNAIL, Image.Resampling.LANCZOS) for picture in pictures.values()]
    tiled(thumbnails, len(thumbnails)).save(MENU / "small.png", optimize=True)


def scene_frames(sample: str, first: int, count: int) -> list[Image.Image]:
    """They share a palette, so that what stands still need not be stored again."""
    film = indexed(tiled([frame(sample, first + number * STEPS_A_FRAME) for number in range(count)], 1), 127)
    pixels = np.array(film).reshape(count, SCREEN[1], SCREEN[0])
    changes = np.where(pixels[1:] == pixels[:-1], 127, pixels[1:])
    frames = [Image.frombytes("P", SCREEN, picture.tobytes()) for picture in (pixels[0], *changes)]
    for picture in frames:
        picture.putpalette((film.getpalette() + [0] * 384)[:381] + [255, 0, 255])
    return frames


def save_animation(path: Path) -> None:
    first, *rest = (picture for scene in SCENES for picture in scene_frames(*scene))
    first.save(path, save_all=True, append_images=rest, duration=70, loop=0, transparency=127,
               disposal=1, optimize=False)
    if path.stat().st_size > MOST_BYTES:
        sys.exit(f"{path} has {path.stat().st_size} bytes, over {MOST_BYTES}: shorten SCENES")


def main() -> None:
    for folder in (MENU, IMAGES):
        folder.mkdir(exist_ok=True)
    stills = {name: frame(name, step) for name, (step, _) in STILLS.items()}
    save_menu(stills)
    tiled(list(stills.values()), 4, GAP).save(IMAGES / "samples.png", optimize=True)
    for name, pictures in GROVE_PICTURES.items():
        tiled([frame("grove", GROVE[picture]) for picture in pictures], 3 if pictures[1:] else 1, GAP).save(
            IMAGES / f"{name}.png", optimize=True)
    save_animation(IMAGES / "samples.gif")


if __name__ == "__main__":
    main()
