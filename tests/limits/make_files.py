"""Writes a file just past each limit, and `list`: each file's name and words of its refusal.

Usage: make_files.py DIR
"""
import base64
import io
import json
import os
import struct
import subprocess
import sys
import zipfile
import zlib

from PIL import Image

GRID = 'tilewidth="8" tileheight="8"'
SHEET = f'<tileset firstgid="1" {GRID}><image source="sheet.png"/>'
cases = []


def case(name, words, text="", size=None):
    """With `size`, the rest of the file is a hole, which takes no room on the disk."""
    cases.append(f"{name} {words}\n")
    with open(name, "wb") as file:
        file.write(text.encode() if isinstance(text, str) else text)
        file.truncate(size)


def tmx(body, side=1):
    return f'<map width="{side}" height="{side}" {GRID}>{body}</map>'


def packed(side):
    packer = zlib.compressobj(1)
    rows = [packer.compress(struct.pack("<I", 1) * side) for _ in range(side)]
    return base64.b64encode(b"".join(rows) + packer.flush()).decode()


def make_maps():
    quarter = packed(4096)
    data = '<layer><data encoding="base64" compression="zlib">{}</data></layer>'
    case("layer.tmx", "64 Mi", tmx(data.format(quarter), 8193))
    case("layers.tmx", "64 Mi", tmx(data.format(quarter) * 5, 4096))
    chunks = (f'<chunk x="{i * 4096}" y="0" width="4096" height="4096">{quarter}</chunk>'
              for i in range(5))
    case("chunks.tmx", "64 Mi", tmx(data.format("".join(chunks))))
    layer = {"type": "tilelayer", "encoding": "base64", "compression": "zlib", "data": quarter}
    group = {"type": "group", "layers": [layer] * 4}
    case("layers.tmj", "64 Mi", json.dumps(
        {"width": 4096, "height": 4096, "tilewidth": 8, "tileheight": 8, "layers": [layer, group]}))
    case("wide.csv", "64 Mi", "1," * 8192 + "1\n" + "1\n" * 8191)
    case("bomb.tmx", "unpacks past", tmx(data.format(quarter), 2))
    case("large.tmj", "32 MB", "{", (32 << 20) + 1)
    plain = '{"type": "tilelayer", "data": [%s1]}' % ("1," * (2048 * 2048 - 1))
    case("plain.tmj", "more cells than", '{"width": 2048, "height": 2048, "layers": [%s, %s, %s]}'
         % (plain, plain, plain.replace("[", "[1,")))
    case("numbers.atlas", "out of memory", "[" + "1," * (8 << 20) + "1]")
    case("groups.tmx", "64 levels", tmx("<group>" * 65 + "</group>" * 65))
    case("properties.tmx", "64 levels", tmx(
        '<properties><property name="a" type="class">' * 65 + "</property></properties>" * 65))
    for depth in range(66):
        with open(f"{depth}.world", "w") as file:
            json.dump({"maps": [{"fileName": f"{depth + 1}.world", "x": 0, "y": 0}]}, file)
    cases.append("0.world past the limit\n")
    case("circle.world", "circle", '{"maps": [{"fileName": "circle.world", "x": 0, "y": 0}]}')
    case("object.tmx", "8589934592", tmx(f'<objectgroup><object x="{2**33 + 1}"/></objectgroup>'))
    colors = '<wangcolor color="#000000"/>' * 256
    case("wang.tmx", "255", tmx(f"{SHEET}<wangsets><wangset>{colors}</wangset></wangsets></tileset>"))
    many = "".join(f'<property name="p{i}"/>' for i in range(4096))
    heir = '<object gid="1"><properties><property name="own"/></properties></object>'
    case("inherited.tmx", "8 Mi", tmx(f'{SHEET}<tile id="0"><properties>{many}</properties></tile>'
                                      f"</tileset><objectgroup>{heir * 2049}</objectgroup>"))
    cases.append("a" * 2047 + " 2046\n")


def ldtk(*layers, **level):
    sheet = {"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "pxWid": 8, "pxHei": 8,
             "tileGridSize": 8}
    level = {"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": layers, **level}
    return json.dumps({"jsonVersion": "1.5.3", "defs": {"tilesets": [sheet]}, "levels": [level]})


def make_ldtk():
    def level(name, words, text):
        case(name, words, text)
        cases[-1] = f"{name}#A {words}\n"

    case("large.ldtk", "256 MB", ldtk()[:-1], (256 << 20) + 1)
    level("level.ldtk", "32 MB", ldtk(note="a" * (32 << 20)))
    level("wide.ldtk", "16777216", ldtk(pxWid=(1 << 24) + 1))


def aseprite(size, *frames):
    body = b""
    for chunks in frames:
        data = b"".join(struct.pack("<IH", len(chunk) + 6, kind) + chunk for kind, chunk in chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), 50, 0) + data
    return struct.pack("<I5HI110x", len(body) + 128, 0xA5E0, len(frames), *size, 32, 1) + body


def make_art():
    case("frames.aseprite", "2^29", aseprite((16000, 16000), [], [], []))
    groups = [(0x2004, struct.pack("<3H4xHB3xH", 1, 1, depth, 0, 255, 0)) for depth in range(66)]
    case("groups.aseprite", "64 levels", aseprite((1, 1), groups))
    tilesets = [(0x2023, struct.pack("<3I2H16xH", number, 0, 0, 1, 1, 0)) for number in range(1025)]
    case("tilesets.aseprite", "1024", aseprite((1, 1), tilesets))

    jpeg = io.BytesIO()
    Image.new("L", (8, 8)).save(jpeg, "JPEG", progressive=True)
    scans, last = jpeg.getvalue()[:-2].rsplit(b"\xff\xda", 1)
    case("scans.jpg", "100 scans", scans + (b"\xff\xda" + last) * 101 + b"\xff\xd9")
    case("large.ttf", "64 MB", b"\0\1\0\0", (64 << 20) + 1)

    part = subprocess.run(["oggenc", "--quiet", "--raw", "-"], input=bytes(400), check=True,
                          stdout=subprocess.PIPE).stdout
    case("chain.ogg", "256 streams", part * 257)


def make_others():
    with zipfile.ZipFile("crowded.zip", "w") as archive:
        for number in range(65536):
            archive.writestr(str(number), "")
    cases.append("crowded.zip 65535\n")
    with zipfile.ZipFile("bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a", bytes(1 << 20))
        archive.filelist[0].file_size = (1 << 30) + 1
    cases.append("bomb.zip 1 GB\n")
    case("deep.atlas", "64 levels", "[" * 65 + "]" * 65)
    case("large.atlas", "32 MB", "{", (32 << 20) + 1)
    case("large.fnt", "32 MB", "common", (32 << 20) + 1)
    case("pages.fnt", "255", "page id=256 file=sheet.png")
    case("advance.fnt", "16384", "page file=sheet.png\nchar id=1 x=0 y=0 width=1 height=1 xadvance=16385")
    case("large.wav", "256 MB", "RIFF", (256 << 20) + 1)
    case("many.rules", "4096", json.dumps({"version": 1, "rules": [{"pattern": "??? ?#? ???"}] * 4097}))
    case("large.replay", "64 MB", "0 a", (64 << 20) + 1)
    case("long.replay", "100000000", "100000001 end")


os.chdir(sys.argv[1])
Image.new("RGB", (8, 8)).save("sheet.png")
make_maps()
make_ldtk()
make_art()
make_others()
with open("list", "w") as listing:
    listing.writelines(cases)
