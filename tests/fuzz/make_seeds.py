"""Gathers the fuzz targets' seeds: those in seeds/, and files of other tests and of the samples.

Usage, from the repository's root: make_seeds.py FORMAT_FILES OUT
"""
import base64
import glob
import gzip
import os
import random
import shutil
import struct
import sys
import zlib

FORMAT_FILES, OUT = sys.argv[1:]
SCRIPT_FILES = "tests/script/rom/files"

BORROWED = {
    "xml": ["tests/tools/export/files/*.tmx", f"{SCRIPT_FILES}/maps/*.tmx"],
    "world": ["tests/tools/export/files/*.world", f"{SCRIPT_FILES}/maps/*.world"],
    "atlas": [f"{SCRIPT_FILES}/lamp.json"],
    "font": [f"{SCRIPT_FILES}/*.fnt"],
    "rules": [f"{SCRIPT_FILES}/road.json"],
    "image": [f"{FORMAT_FILES}/images/{name}"
              for name in ("type3-[28]bit*.png", "type[26]-*bit.png", "*.bmp", "*.gif", "*.jpg")],
    "aseprite": [f"{FORMAT_FILES}/aseprite/*"],
    "truetype": [f"{FORMAT_FILES}/fonts/pixel.*"],
    "sound": [f"{FORMAT_FILES}/wav/*.wav", f"{FORMAT_FILES}/ima.wav"],
    "ogg": [f"{FORMAT_FILES}/{name}.ogg" for name in ("short", "times", "uneven-chain")],
    "mp3": [f"{FORMAT_FILES}/short.mp3"],
    "archive": [f"{FORMAT_FILES}/zip/{name}.zip" for name in ("plain", "windows", "finder")],
    "manifest": ["roms/*/game.json"],
    "replay": ["tests/roms/*/*.replay", "tests/samples/starter.replay"],
    "beside": ["tests/tools/export/files/*", f"{SCRIPT_FILES}/maps/*", f"{SCRIPT_FILES}/lamp.*",
               f"{SCRIPT_FILES}/road.json", f"{SCRIPT_FILES}/beep.wav",
               "tests/roms/tangle/*", "examples/bare-metal/tiles.png"],
}


def write(target, name, data):
    os.makedirs(f"{OUT}/{target}", exist_ok=True)
    with open(f"{OUT}/{target}/{name}", "wb") as file:
        file.write(data)


def packed_map():
    cells = struct.pack("<4I", 1, 2, 0x80000001, 0)
    raw_zstd = b"\x28\xb5\x2f\xfd\x20\x10\x81\0\0" + cells
    layers = "".join(
        f'<layer name="{kind}"><data encoding="base64" compression="{kind}">'
        f"{base64.b64encode(data).decode()}</data></layer>"
        for kind, data in (("", cells), ("zlib", zlib.compress(cells)),
                           ("gzip", gzip.compress(cells, mtime=0)), ("zstd", raw_zstd)))
    return ('<map orientation="isometric" width="2" height="2" tilewidth="16" tileheight="8">'
            f'<tileset firstgid="1" source="two.tsx"/>{layers}</map>').encode()


def binary_font():
    blocks = [(2, struct.pack("<5H5B", 3, 2, 6, 2, 1, 0, 0, 0, 0, 0)), (3, b"lamp.png\0"),
              (4, struct.pack("<I4H3h2B", 65, 2, 0, 2, 2, 0, 1, 5, 0, 15)),
              (5, struct.pack("<IIh", 65, 65, -1))]
    return b"BMF\3" + b"".join(struct.pack("<BI", kind, len(data)) + data for kind, data in blocks)


shutil.copytree("tests/fuzz/seeds", OUT)
for target, patterns in BORROWED.items():
    for pattern in patterns:
        paths = sorted(glob.glob(pattern))
        assert paths, f"no file is {pattern}"
        for path in paths:
            with open(path, "rb") as source:
                write(target, os.path.basename(path), source.read())
write("xml", "packed.tmx", packed_map())
write("font", "binary.fnt", binary_font())
write("save", "nested", b"\1\6\3\5\7presses\3\4\5\1t\6\2\3\2\2\3\4\1\5\1f\4" + struct.pack("<d", 1.5))
for target, size in (("calls", 800), ("state", 200), ("game_state", 12)):
    for number in range(20):
        write(target, str(number), random.Random(number).randbytes(size))
