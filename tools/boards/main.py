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

ALSO_LINKS = {"bodies": "shapes"}  # For the debug view, which a field turns on.

# Frames and buttons: over the hills and the pits, and off the level's far end.
WALK = "10 . 45 R 25 RJ 40 R 25 RJ 32 R 25 RJ 47 R 25 RJ 19 R 25 RJ 100 R 25 RJ 120 R"


def buttons_of(walk: str) -> bytes:
    words = walk.split()
    return b"".join(bytes([sum(1 << "LRJ".index(letter) for letter in down if letter != ".")]) * int(count)
                    for count, down in zip(words[::2], words[1::2]))


def linked(program: Run, pattern: str) -> list[str]:
    return [path for path, size in program.code.items() if size and re.match(pattern, path)]


def faults_of(runs: dict[str, Run]) -> list[str]:
    faults = []
    if (size := runs["map"].code.total()) >= MAP_CODE_LIMIT:
        faults.append(f"a map with sprites has {size:,} bytes of code, and must have under {MAP_CODE_LIMIT:,}")

    for name, (_, own) in FEATURES.items():
        if own and not linked(runs[name], own):
            faults.append(f"{name} links nothing of {own}")
        others = [files for other, (_, files) in FEATURES.items() if files and other != name
                  and other != ALSO_LINKS.get(name)]
        unwanted = "|".join([*others, *([LEFT_OUT[name]] if name in LEFT_OUT else [])])
        faults += [f"{name} links {path}, and calls for none of it" for path in linked(runs[name], unwanted)]
        if own and name not in ("sound", "paths") and runs[name].picture == runs["map"].picture:
            faults.append(f"{name} does not show")

    game = runs["platformer"]
    if game.ram > GAME_RAM_LIMIT:
        faults.append(f"the platformer has {game.ram:,} bytes of RAM, past {GAME_RAM_LIMIT:,}")
    if game.printed["coins"] < 3 or not game.printed["falls"]:
        faults.append(f"the platformer's walk went another way: {game.printed}")
    return faults + [f"{name} is silent" for name in ("sound", "platformer") if not any(runs[name].sound)]


def table_of(runs: dict[str, Run]) -> str:
    def row(words: str, program: Run, base: Run | None) -> str:
        def cell(value: float, less: float, unit: int, digits: int = 1) -> str:
            return f"{(value - less) / unit:+.{digits}f}" if base else f"{value / unit:.{digits}f}"

        under = base or program
        return (f"| {words} | {cell(program.code.total(), under.code.total(), 1024)} "
                f"| {cell(program.printed['pool'], under.printed['pool'], 1024)} "
                f"| {program.printed['stack'] / 1024:.1f} "
                f"| {cell(program.instructions, under.instructions, 10**6, 2)} |\n")

    return ("| Program | Code, KB | RAM, KB | Stack, KB | Million instructions a frame |\n|---|--:|--:|--:|--:|\n"
            + "".join(row(words, runs[name], runs["map"] if words[0] == "+" else None) for name, (words, _) in FEATURES.items())
            + row("The platformer", runs["platformer"], None))


def write_page(table: str, frame: bytes) -> None:
    from PIL import Image  # Only this action needs it.

    PAGE.write_text(re.sub(r"^\| Program \|.*?\n\n", table + "\n", PAGE.read_text(), count=1, flags=re.MULTILINE | re.DOTALL))
    turned_round = bytearray(frame)
    turned_round[::2], turned_round[1::2] = frame[1::2], frame[::2]
    Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(turned_round), "raw", "BGR;16").save(PICTURE, optimize=True)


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

    scripts = {"platformer": buttons_of(WALK), "demo": bytes(60), **{name: bytes(FEATURE_FRAMES) for name in FEATURES}}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = dict(zip(scripts, pool.map(lambda name: run(build / name, scripts[name]), scripts)))

    table = table_of(runs)
    print(table + f"The demo has {runs['demo'].code.total():,} bytes of code, and the platformer {runs['platformer'].assets:,} of assets.")
    if faults := faults_of(runs):
        raise Fault("\n".join(faults))
    if action == "table":
        write_page(table, runs["platformer"].picture)
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1], Path(sys.argv[2]).resolve()))
    except Fault as fault:
        sys.exit(str(fault))
