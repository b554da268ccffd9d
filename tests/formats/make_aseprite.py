"""Writes Aseprite files, from the format's description. Usage: make_aseprite.py DIR"""
import os
import struct
import sys
import zlib

RED, GREEN, BLUE, CLEAR = b"\xff\0\0\xff", b"\0\xff\0\xff", b"\0\0\xff\xff", bytes(4)
VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64


def text(words):
    return struct.pack("<H", len(words)) + words.encode()


def layer(flags=VISIBLE, kind=0, depth=0, blend=0, opacity=255):
    tileset = struct.pack("<I", 7) if kind == 2 else b""
    return 0x2004, struct.pack("<3H4xHB3x", flags, kind, depth, blend, opacity) + text("a") + tileset


def cel_of(kind, body, on, x=0, y=0, opacity=255, z=0):
    return 0x2005, struct.pack("<HhhBHh5x", on, x, y, opacity, kind, z) + body


def cel(on, size, pixels, packed=True, **place):
    body = struct.pack("<HH", *size) + (zlib.compress(pixels) if packed else pixels)
    return cel_of(2 if packed else 0, body, on, **place)


def link(on, frame, **place):
    return cel_of(1, struct.pack("<H", frame), on, **place)


def palette(*colors):
    entries = b"".join(b"\0\0" + color for color in colors)
    return 0x2019, struct.pack("<III8x", len(colors), 0, len(colors) - 1) + entries


def tags(*entries):
    return 0x2018, struct.pack("<H8x", len(entries)) + b"".join(
        struct.pack("<HHBH10x", *numbers) + text(name) for name, *numbers in entries)


def slice_of(name, flags, *keys):
    return 0x2022, struct.pack("<II4x", len(keys), flags) + text(name) + b"".join(
        struct.pack(f"<{len(key)}i", *key) for key in keys)


def write(name, size, *frames, bits=32, flags=1, clear=0):
    body = b""
    for number, chunks in enumerate(frames):
        data = b"".join(struct.pack("<IH", len(chunk) + 6, kind) + chunk for kind, chunk in chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), 50 * (number + 1),
                            len(chunks)) + data
    header = struct.pack("<I5HIH8xB99x", len(body) + 128, 0xA5E0, len(frames), *size, bits, flags,
                         100, clear)
    with open(name + ".aseprite", "wb") as file:
        file.write(header + body)


os.chdir(sys.argv[1])
os.makedirs("aseprite")
os.makedirs("bad", exist_ok=True)
write("aseprite/hero", (4, 3),
      [layer(), layer(0, kind=1), layer(depth=1), layer(VISIBLE | REFERENCE), layer(),
       tags(("walk", 0, 1, 0, 0), ("sway", 0, 2, 3, 0), ("fall", 2, 9, 1, 1)),
       slice_of("body", 2, (0, 1, 0, 2, 3, 1, 3), (1, 0, 0, 0, 0, 0, 0), (2, 2, 0, 2, 2, 0, 0)),
       (0x2020, struct.pack("<I", 1) + text("hurts")),
       slice_of("panel", 1, (0, 0, 0, 4, 3, 1, 1, 2, 1)),
       cel(0, (2, 1), RED + GREEN, x=1), cel(2, (4, 3), BLUE * 12), cel(3, (4, 3), BLUE * 12),
       cel(4, (3, 1), GREEN + GREEN + BLUE, packed=False, x=-2, y=2)],
      [cel(4, (1, 1), BLUE, x=1), link(0, 0, x=1)],
      [cel(0, (1, 1), RED, x=3, y=1, z=4), cel(4, (1, 1), BLUE, x=3, y=1)],
      [])
write("aseprite/indexed", (3, 1),
      [palette(BLUE, RED, GREEN, RED), layer(), layer(), cel(0, (2, 1), b"\3\0"),
       cel(1, (2, 1), b"\2\1")], [cel(0, (1, 1), b"\0", x=2)], bits=8, clear=2)
write("aseprite/background", (2, 1),
      [(4, struct.pack("<HBB", 1, 0, 2) + BLUE[:3] + RED[:3]), layer(VISIBLE | BACKGROUND), layer(),
       cel(0, (2, 1), b"\0\1"), cel(1, (2, 1), b"\0\0")], bits=8)
write("aseprite/mixed", (1, 1),
      [palette(CLEAR, RED, BLUE), layer(), layer(opacity=128), cel(0, (1, 1), b"\1")],
      [link(0, 0), cel(1, (1, 1), b"\2")], bits=8)
write("aseprite/grey", (2, 1), [layer(opacity=128), cel(0, (2, 1), b"\x40\xff\x80\0")], bits=16)
for name, flags in (("group", 3), ("group-passed-through", 1)):
    write("aseprite/" + name, (1, 1),
          [layer(kind=1, opacity=128), layer(depth=1), layer(depth=1), cel(1, (1, 1), RED),
           cel(2, (1, 1), BLUE)], flags=flags)
write("aseprite/blends", (19, 1),
      [layer(), *(layer(blend=mode) for mode in range(19)),
       cel(0, (19, 1), bytes([200, 100, 40, 255]) * 19),
       *(cel(mode + 1, (1, 1), bytes([60, 150, 220, 255]), x=mode) for mode in range(19))])
X, Y, SWAP = 1 << 31, 1 << 30, 1 << 29
tiles = zlib.compress(BLUE * 4 + RED + GREEN + CLEAR + CLEAR)
write("aseprite/tilemap", (10, 2),
      [(0x2023, struct.pack("<3I2H16x", 7, 6, 2, 2, 2) + text("t") + struct.pack("<I", len(tiles))
        + tiles), layer(kind=2),
       cel_of(3, struct.pack("<3H4I10x", 5, 1, 32, SWAP - 1, X, Y, SWAP)
              + zlib.compress(struct.pack("<5I", 1, 0, 1 | X, 1 | Y, 1 | SWAP | X)), 0)])
write("bad/endless", (16000, 16000), *[[]] * 3)
write("bad/hollow", (4, 4), [layer(), cel(0, (9000, 9000), RED)])
write("bad/unlinked", (4, 4), [layer(), link(0, 0)])
