"""The programs for boards, under qemu. Usage: main.py check|table|play BUILD

check  holds them to what docs/boards.md promises.
table  also writes that page's table and picture.
play   opens the platformer in a window.
"""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

from running import HEIGHT, QEMU, WIDTH, Fault, Run, run

PAGE, PICTURE = Path("docs/boards.md"), Path("docs/images/board.png")
MAP_CODE_LIMIT, GAME_RAM_LIMIT = 80 * 1024, 64 * 1024
FEATURE_FRAMES = 16

# Each of features.c: its row, and the engine's files that it links and a plain map does not.
FEATURES = {
    "empty": ("An empty scene", ""),
    "sprites": ("24 animated sprites", ""),
    "map": ("The same on a map of three layers", ""),
    "text": ("+ 40 letters of the built-in font", "scene/text/"),
    "shapes": ("+ a circle and a polygon", "scene/sprites/shape"),
    "sound": ("+ a sample and a tone, in mono at 22,050 Hz", "audio/"),
    "bodies": ("+ 8 bodies with sprites", "logic/physics/"),
    "paths": ("+ a path across 24x15 cells in each frame", "logic/paths/"),
    "members": ("+ a sprite layer of 24 members", "scene/members/|render/sprites/members"),
    "filter": ("+ a colour filter on the camera", "render/filters/(color|blur)"),
    "floor": ("+ a floor in perspective", "render/effects/(affine|plan_lines)"),
    "lights": ("+ two lights", "(scene|render|raster|logic)/lights/"),
    "canvas": ("+ a canvas of 32x32", "scene/art/canvas"),
}
# The files that a program leaves out, beside those of the features that it does not have.
LEFT_OUT = {
    "empty": "render/(tiles/|sprites/|plane)|scene/map/",
    "sprites": "render/(tiles/|plane)|scene/map/",
    "map": "logic/|render/(filters/|shortcuts/|effects/(plan|fill))|base/state",
}

# What a feature calls of another's files.
ALSO_LINKS = {
    "bodies": "scene/sprites/shape",  # For the debug view, which a field turns on.
    "lights": "logic/physics/world$",  # For the walls that cast shadows.
}
UNSEEN = ("sound", "paths")

# Frames and buttons: over the hills and the pits, and off the level's far end.
WALK = "10 . 45 R 25 RJ 40 R 25 RJ 32 R 25 RJ 47 R 25 RJ 19 R 25 RJ 100 R 25 RJ 120 R"


def buttons_of(walk: str) -> bytes:
    bits = {".": 0, "L": 1, "R": 2, "J": 4}
    words = walk.split()
    return b"".join(bytes([sum(bits[letter] for letter in down)]) * int(count)
                    for count, down in zip(words[::2], words[1::2]))


def linked(program: Run, pattern: str) -> list[str]:
    return [path for path, size in program.code.items() if size and re.match(pattern, path)]


def faults_of_feature(name: str, runs: dict[str, Run]) -> Iterator[str]:
    program, own = runs[name], FEATURES[name][1]
    if own and not linked(program, own):
        yield f"{name} links nothing of {own}"
    if own and name not in UNSEEN and program.picture == runs["map"].picture:
        yield f"{name} does not show"

    others = [files for other, (_, files) in FEATURES.items() if other != name]
    for path in linked(program, "|".join(filter(None, [*others, LEFT_OUT.get(name)]))):
        if name not in ALSO_LINKS or not re.match(ALSO_LINKS[name], path):
            yield f"{name} links {path}, and calls for none of it"


def faults_of(runs: dict[str, Run]) -> Iterator[str]:
    for name in FEATURES:
        yield from faults_of_feature(name, runs)
    if (size := runs["map"].code.total()) >= MAP_CODE_LIMIT:
        yield f"a map with sprites has {size:,} bytes of code, not under {MAP_CODE_LIMIT:,}"

    game = runs["platformer"]
    if game.ram > GAME_RAM_LIMIT:
        yield f"the platformer has {game.ram:,} bytes of RAM, past {GAME_RAM_LIMIT:,}"
    if game.printed["coins"] < 6 or game.printed["falls"] != 1:
        yield f"the platformer's walk went another way: {game.printed}"
    yield from (f"{name} is silent" for name in ("sound", "platformer") if not any(runs[name].sound))


def row_of(words: str, program: Run, base: Run | None = None) -> str:
    def costs(of: Run) -> tuple[float, float, float]:
        return of.code.total() / 1024, of.printed["pool"] / 1024, of.instructions / 10**6

    less, sign = (costs(base), "+") if base else ((0, 0, 0), "")
    code, ram, millions = (cost - part for cost, part in zip(costs(program), less))
    stack = program.printed["stack"] / 1024
    return f"| {words} | {code:{sign}.1f} | {ram:{sign}.1f} | {stack:.1f} | {millions:{sign}.2f} |\n"


def table_of(runs: dict[str, Run]) -> str:
    rows = [row_of(words, runs[name], runs["map"] if words.startswith("+") else None)
            for name, (words, _) in FEATURES.items()]
    return "".join(["| Program | Code, KB | RAM, KB | Stack, KB | Million instructions a frame |\n",
                    "|---|--:|--:|--:|--:|\n", *rows, row_of("The platformer", runs["platformer"])])


def write_page(table: str, frame: bytes) -> None:
    from PIL import Image  # Only this action needs it.

    old_table = re.compile(r"^\| Program \|.*?\n\n", re.MULTILINE | re.DOTALL)
    PAGE.write_text(old_table.sub(table + "\n", PAGE.read_text(), count=1))

    pixels = bytearray(frame)
    pixels[::2], pixels[1::2] = frame[1::2], frame[::2]
    picture = Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(pixels), "raw", "BGR;16")
    picture.save(PICTURE, optimize=True)


def play(build: Path) -> int:
    with tempfile.TemporaryDirectory() as folder:
        for name in "buttons", "screen", "sound":
            os.mkfifo(Path(folder, name))
        with subprocess.Popen([*QEMU, "-kernel", build / "platformer.elf"], cwd=folder) as board:
            try:
                return subprocess.run([build / "panel"], cwd=folder, check=False).returncode
            finally:
                board.kill()


def main(action: str, build: Path) -> int:
    if action == "play":
        return play(build)

    scripts = {"platformer": buttons_of(WALK), "demo": bytes(60), "variety": bytes(60),
               **{name: bytes(FEATURE_FRAMES) for name in FEATURES}}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = dict(zip(scripts, pool.map(lambda name: run(build / name, scripts[name]), scripts)))

    table = table_of(runs)
    print(table + f"In bytes: the map has {runs['map'].code.total():,} of code and the demo "
          f"{runs['demo'].code.total():,}. The platformer has {runs['platformer'].assets:,} of "
          f"assets, and sets {runs['platformer'].ram:,} of RAM aside.")
    if faults := list(faults_of(runs)):
        raise Fault("\n".join(faults))
    if action == "table":
        write_page(table, runs["platformer"].picture)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve()))
    except Fault as fault:
        sys.exit(str(fault))
