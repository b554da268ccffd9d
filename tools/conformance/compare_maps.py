#!/usr/bin/env python3
"""Compares the engine with Tiled on a folder of maps, which its INDEX.tsv lists.

usage: compare_maps.py pictures BUILD FOLDER   draws each map as tmxrasterizer does
       compare_maps.py saves BUILD FOLDER      loses nothing by saving that Tiled would keep
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

STAGGERS = [
    {"staggeraxis": axis, "staggerindex": index} for axis in "xy" for index in ("odd", "even")
]
# What no map in the folder has: copies of these, with other attributes.
VARIANTS = {
    "tiled/examples/perspective_walls.tmx": [
        {"renderorder": order} for order in ("left-down", "right-up", "left-up")
    ],
    "sktiled/staggered-64x33.tmx": STAGGERS,
    "tiled/examples/hexagonal-mini.tmx": STAGGERS,
}


class Case(NamedTuple):
    path: Path
    exact: bool
    note: str


class Mismatch(Exception):
    pass


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        raise Mismatch(done.stderr.strip() or f"{command[0]} exits with {done.returncode}")
    return done.stdout


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def keep_tile_objects(layer: dict) -> dict:
    if "objects" in layer:
        layer["objects"] = [each for each in layer["objects"] if each.get("gid")]
    for inner in layer.get("layers", []):
        keep_tile_objects(inner)
    return layer


def prepare_for_tiled(case: Case) -> Path:
    """tmxrasterizer draws the outlines of shapes, and cannot read templates."""
    if "recipe A" in case.note:
        return case.path
    source = case.path
    if "recipe C" in case.note:
        source = beside(case.path, ".detached.tmx")
        run("tiled", "--export-map", "tmx", "--detach-templates", case.path, source)
    plain = beside(source, ".plain" + source.suffix)
    if source.suffix == ".tmx":
        tree = ElementTree.parse(source)
        for group in tree.iter("objectgroup"):
            group[:] = [each for each in group if each.tag != "object" or each.get("gid")]
        tree.write(plain)
    else:
        plain.write_text(json.dumps(keep_tile_objects(json.loads(source.read_bytes()))))
    return plain


def compare_picture(build: Path, case: Case) -> None:
    if not case.exact:
        run(build / "kawara", "render", case.path, "-o", beside(case.path, ".png"))
        return
    picture = beside(case.path, ".tiled.png")
    run("tmxrasterizer", "--no-smoothing", prepare_for_tiled(case), picture)
    tolerance = re.findall(r"tolerance (\d+)", case.note)[0]
    run(build / "conformance", "map", case.path, picture, tolerance)


def contents(build: Path, path: Path) -> dict:
    """What must survive. Tiled renumbers tilesets and adds those of templates."""
    info = json.loads(run(build / "kawara", "info", path, "--json"))
    kept = {key: info[key] for key in ("width", "height", "properties", "layers", "objects")}
    kept["tilesets"] = {
        tileset["name"]: [tileset[key] for key in ("properties", "tiles", "wang_sets")]
        for tileset in info["tilesets"]
    }
    picture = beside(path, ".png")
    run(build / "kawara", "render", path, "-o", picture)
    return {**kept, "picture": hash(picture.read_bytes())}


def differences(wanted: Any, got: Any, where: str) -> Iterator[str]:
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key in sorted(wanted.keys() | got.keys()):
            yield from differences(wanted.get(key), got.get(key), f"{where}.{key}")
    elif isinstance(wanted, list) and isinstance(got, list) and len(wanted) == len(got):
        for index, pair in enumerate(zip(wanted, got)):
            yield from differences(*pair, f"{where}[{index}]")
    elif wanted != got:
        yield f"{where} is {got!r:.80}, not {wanted!r:.80}"


def through_tiled(path: Path, form: str) -> Path:
    converted = beside(path, f".tiled.{form}")
    run("tiled", "--export-map", form, path, converted)
    return converted


def as_tiled_knows(path: Path) -> Path:
    """Without what this version cannot read. It ignores repeats in JSON, though not in XML."""
    converted = through_tiled(path, "tmx")
    converted.write_bytes(re.sub(rb' repeat[xy]="1"', b"", converted.read_bytes()))
    return converted


def compare_save(build: Path, case: Case) -> None:
    saved = case.path.parent / "saved" / (case.path.name + ".json")
    saved.parent.mkdir(exist_ok=True)
    run(build / "conformance", "save", case.path, saved)
    original = contents(build, case.path)
    faults = list(differences(original, contents(build, saved), "saved"))
    if "Weltmeister" in case.note:
        # Tiled's XML cannot hold nested settings, which have no class.
        faults += differences(original, contents(build, through_tiled(saved, "json")), "converted")
    elif "refuses the file" not in case.note:
        lost = set(differences(original, contents(build, as_tiled_knows(saved)), "converted"))
        if lost:
            known = contents(build, as_tiled_knows(case.path))
            faults += sorted(lost - set(differences(original, known, "converted")))
    if faults:
        raise Mismatch("; ".join(faults[:4]))


def read_cases(folder: Path) -> list[Case]:
    with open(folder / "INDEX.tsv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [Case(folder / row["path"], row["oracle"] == "exact", row["note"]) for row in rows]


def make_variants(folder: Path, cases: list[Case]) -> Iterator[Case]:
    for case in cases:
        for attributes in VARIANTS.get(case.path.relative_to(folder).as_posix(), []):
            tree = ElementTree.parse(case.path)
            tree.getroot().attrib.update(attributes)
            path = beside(case.path, f".{'-'.join(attributes.values())}.tmx")
            tree.write(path)
            yield case._replace(path=path)


def main(topic: str, build: Path, original: Path) -> int:
    compare = {"pictures": compare_picture, "saves": compare_save}[topic]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(QT_QPA_PLATFORM="offscreen", HOME=scratch, XDG_RUNTIME_DIR=scratch)
        folder = Path(scratch) / "maps"
        shutil.copytree(original, folder, copy_function=shutil.copyfile)
        for path in [folder, *folder.rglob("*/")]:
            path.chmod(0o700)
        cases = read_cases(folder)
        variants = list(make_variants(folder, cases)) if topic == "pictures" else []

        def passes(case: Case) -> bool:
            try:
                compare(build, case)
            except Mismatch as fault:
                print(f"{case.path.relative_to(folder)}: {fault}", flush=True)
                return False
            return True

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            passed = dict(zip(cases + variants, pool.map(passes, cases + variants)))

    def tally(some: list[Case]) -> str:
        return f"{sum(passed[case] for case in some)} of {len(some)}"

    if topic == "saves":
        print(f"maps: {tally(cases)} keep their picture and data when saved")
    else:
        print(
            f"maps: {tally([case for case in cases if case.exact])} match Tiled's picture, "
            f"as do {tally(variants)} variants; "
            f"{tally([case for case in cases if not case.exact])} others load"
        )
    return 0 if passed and all(passed.values()) else 1


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("pictures", "saves"):
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])))
