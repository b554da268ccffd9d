"""Writes images, sounds and archives with programs that share no code with the engine's readers.

Beside each good image or sound, NAME.raw holds what it should decode to. Usage: make_files.py DIR
"""
import math
import os
import random
import struct
import subprocess
import sys
import unittest.mock
import warnings
import wave
import zipfile
import zlib

from PIL import Image

WIDTH, HEIGHT = 13, 9
CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2),
         (0, 1, 1, 2)]


def write(path, data):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    with open(path, "wb") as file:
        file.write(data)


def png(size, kind, depth, data, interlaced=False, extra=()):
    header = struct.pack(">IIBBBBB", *size, depth, kind, 0, 0, interlaced)
    chunks = [(b"IHDR", header), *extra, (b"IDAT", zlib.compress(data)), (b"IEND", b"")]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
        for name, body in chunks)


def pack_row(pixels, depth):
    bits = "".join(f"{value:0{depth}b}" for pixel in pixels for value in pixel)
    bits += "0" * (-len(bits) % 8)
    return b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")


def make_png(kind, depth, interlaced, keyed):
    rows = [[[random.getrandbits(depth) for _ in range(CHANNELS[kind])] for _ in range(WIDTH)]
            for _ in range(HEIGHT)]
    palette = [random.randbytes(3) for _ in range(1 << min(depth, 8))]
    alphas = random.randbytes(len(palette) // 2 if keyed else 0)
    key = rows[2][3]
    extra = [(b"PLTE", b"".join(palette))] if kind == 3 else []
    if keyed:
        extra.append((b"tRNS", alphas if kind == 3 else struct.pack(f">{len(key)}H", *key)))

    def rgba(pixel):
        if kind == 3:
            return palette[pixel[0]] + (alphas[pixel[0]:pixel[0] + 1] or b"\xff")
        levels = [round(value * 255 / ((1 << depth) - 1)) for value in pixel]
        alpha = levels.pop() if kind >= 4 else 0 if keyed and pixel == key else 255
        return bytes(levels * (3 // len(levels)) + [alpha])

    data = b"".join(pack_row(row[x::across], depth)
                    for x, y, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)])
                    for row in rows[y::down])
    name = f"images/type{kind}-{depth}bit{'-adam7' * interlaced}{'-trns' * keyed}.png"
    write(name, png((WIDTH, HEIGHT), kind, depth, data, interlaced, extra))
    write(name + ".raw", b"".join(rgba(pixel) for row in rows for pixel in row))


def make_images():
    depths = {0: (1, 2, 4, 8, 16), 2: (8, 16), 3: (1, 2, 4, 8), 4: (8, 16), 6: (8, 16)}
    for kind, choices in depths.items():
        for depth in choices:
            for interlaced in (False, True):
                for keyed in (False, True) if kind < 4 else (False,):
                    make_png(kind, depth, interlaced, keyed)
    slope = Image.new("RGB", (WIDTH, HEIGHT))
    slope.putdata([(x * 19, y * 27, 200 - 9 * x) for y in range(HEIGHT) for x in range(WIDTH)])
    for name, image, options in [
            ("rgb.bmp", slope, {}), ("indexed.bmp", slope.quantize(40), {}),
            ("mono.bmp", slope.convert("1"), {}), ("plain.gif", slope.quantize(40), {}),
            ("clear.gif", slope.quantize(40), {"transparency": 3}),
            ("moving.gif", slope, {"save_all": True, "append_images": [slope.rotate(180)]}),
            ("baseline.jpg", slope, {"subsampling": 0}), ("grey.jpg", slope.convert("L"), {}),
            ("progressive.jpg", slope, {"subsampling": 0, "progressive": True})]:
        image.save("images/" + name, **options)
        write(f"images/{name}.raw", Image.open("images/" + name).convert("RGBA").tobytes())
    write("bad/wide.png", png((16385, 1), 0, 8, bytes(16386)))
    write("bad/hollow.png", png((16000, 16000), 6, 16, bytes(100)))
    palette = (b"PLTE", b"\xff\0\xff" * 2 + b"abc")
    write("./order.png", png((3, 1), 3, 8, b"\0\2\0\1", extra=[palette]))


def tune(frames, channels):
    """A slide with clicks, which make Vorbis change between its block sizes."""
    return [round(9000 * math.sin(i * (0.02 + side / 70 + i * 1e-7))) + 15000 * (i % 9000 < 9)
            for i in range(frames) for side in range(channels)]


def write_wav(path, channels, width, data):
    with wave.open(path, "wb") as file:
        file.setparams((channels, width, 44100, 0, "NONE", ""))
        file.writeframes(data)


def riff(*chunks):
    body = b"".join(name + struct.pack("<I", len(data)) + data + bytes(len(data) % 2)
                    for name, data in chunks)
    return b"RIFF" + struct.pack("<I", len(body) + 4) + b"WAVE" + body


def wav_format(coding, channels, bits, rate=44100):
    frame = channels * bits // 8
    return struct.pack("<HHIIHH", coding, channels, rate, rate * frame, frame, bits)


def make_wavs():
    samples = [value & ~255 for value in tune(301, 2)]
    raw = struct.pack(f"<{len(samples)}h", *samples)
    write("./tune.raw", raw)
    os.makedirs("wav")
    write_wav("wav/8.wav", 2, 1, bytes(value // 256 + 128 for value in samples))
    for width in (2, 3, 4):
        write_wav(f"wav/{8 * width}.wav", 2, width, b"".join(
            (value << 8 * width - 16).to_bytes(width, "little", signed=True) for value in samples))
    for bits, letter in ((32, "f"), (64, "d")):
        data = struct.pack(f"<{len(samples)}{letter}", *(value / 32768 for value in samples))
        write(f"wav/float{bits}.wav", riff((b"fmt ", wav_format(3, 2, bits)), (b"data", data)))
    plain = (b"fmt ", wav_format(1, 2, 16))
    extensible = wav_format(0xFFFE, 2, 16) + struct.pack("<HHIH14x", 22, 16, 3, 1)
    write("wav/extensible.wav", riff((b"JUNK", b"odd"), (b"fmt ", extensible), (b"data", raw)))
    write("wav/piped.wav", riff(plain) + b"data\xff\xff\xff\xff" + raw)
    for name, first, last in (("looped", 100, 199), ("stale-loop", 900, 999)):
        loop = struct.pack("<28xI4x8xII8x", 1, first, last)
        write(f"wav/{name}.wav", riff(plain, (b"data", raw), (b"smpl", loop)))
    for name, form in (("adpcm", wav_format(2, 1, 4)), ("surround", wav_format(1, 6, 16)),
                       ("slow", wav_format(1, 1, 16, 10))):
        write(f"bad/{name}.wav", riff((b"fmt ", form), (b"data", raw)))
    write("bad/silent.wav", riff(plain, (b"data", b"")))


def make_ogg(name, frames, channels, *comments, rate=48000):
    tags = [word for comment in comments for word in ("-c", comment)]
    samples = struct.pack(f"<{frames * channels}h", *tune(frames, channels))
    subprocess.run(["oggenc", "-Qr", f"-C{channels}", f"-R{rate}", *tags,
                    f"-s{zlib.crc32(name.encode()) >> 1}", "-o", name, "-"],
                   input=samples, check=True)
    subprocess.run(["oggdec", "-Q", "-R", "-o", name + ".raw", name], check=True)


def shift_ogg(source, name, frames):
    """As if cut from a longer sound, whose pages went on counting."""
    with open(source, "rb") as file:
        pages = [bytearray(b"OggS" + page) for page in file.read().split(b"OggS")[1:]]
    for page in pages:
        count, = struct.unpack_from("<q", page, 6)
        struct.pack_into("<q", page, 6, count + frames if count > 0 else count)
        page[22:26] = bytes(4)
        checksum = 0
        for byte in page:
            checksum ^= byte << 24
            for _ in range(8):
                checksum = checksum << 1 ^ (0x104C11DB7 if checksum >> 31 else 0)
        struct.pack_into("<I", page, 22, checksum)
    write("./" + name, b"".join(pages))


def read(path):
    with open(path, "rb") as file:
        return file.read()


def make_more_oggs():
    for name, tags in (("underscore", ("LOOP_START=1000", "Loop-Length=3000")),
                       ("times", ("LOOP_START=0:00.0208333", "LOOP_END=.083333")),
                       ("nonsense", ("LOOPSTART=soon",))):
        make_ogg(name + ".ogg", 5000, 1, *tags)
    make_ogg("slower.ogg", 5000, 1, rate=22050)
    write("./chain.ogg", read("short.ogg") + read("long.ogg") + b"TAG" + bytes(125))
    write("./uneven-chain.ogg", read("short.ogg") + read("slower.ogg"))


def make_mp3(name, frames, channels, *options, rate=48000):
    samples = struct.pack(f"<{frames * channels}h", *tune(frames, channels))
    write("./plain.wav", riff((b"fmt ", wav_format(1, channels, 16, rate)), (b"data", samples)))
    subprocess.run(["lame", "--quiet", "--resample", str(rate / 1000), *options, "plain.wav", name],
                   check=True)
    subprocess.run(["lame", "--quiet", "--decode", "-t", name, name + ".raw"], check=True)


def make_more_sounds():
    make_mp3("short.mp3", 5000, 1, "--tv", "TXXX=LOOPSTART=1000", "--tv", "TXXX=LOOPLENGTH=3000")
    make_mp3("long.mp3", 150000, 2, "-V4", "--add-id3v2", "--tt", "Title")
    make_mp3("thin.mp3", 150000, 2, "-b16", "-t", rate=24000)
    subprocess.run(["sox", "-D", "wav/16.wav", "-e", "ima-adpcm", "ima.wav", "repeat", "3"], check=True)
    subprocess.run(["sox", "ima.wav", "-e", "signed", "-b16", "ima.wav.raw"], check=True)


def make_zip(name, files, method=zipfile.ZIP_DEFLATED, patch=None):
    """`patch` is an offset in a local header, and bytes for there and for the list of files."""
    with zipfile.ZipFile(name, "w", method) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for path, data in files:
            archive.writestr(zipfile.ZipInfo(path), data, method)
    if patch:
        with open(name, "r+b") as file:
            listed = file.read().index(b"PK\1\2")
            for start in (0, listed + 2):
                file.seek(start + patch[0])
                file.write(patch[1])


def make_zips():
    game = [("main.lua", b"-- main"), ("art/Hero.txt", b"hero" * 5000), ("art/empty", b"")]
    os.makedirs("zip")
    make_zip("zip/plain.zip", game)
    make_zip("zip/stored.zip", game, zipfile.ZIP_STORED)
    make_zip("zip/windows.zip", [(path.replace("/", "\\"), data) for path, data in game])
    make_zip("zip/finder.zip", [("My Game/", b""), ("__MACOSX/My Game/._main.lua", b"x"),
                                (".DS_Store", b"x")] + [("My Game/" + p, d) for p, d in game])
    make_zip("zip/readme.zip", [("README.txt", b"x"), ("shots/1.png", b"x")] +
             [("My Game/" + p, d) for p, d in game])
    with unittest.mock.patch("zipfile.ZIP64_LIMIT", 100):
        make_zip("zip/64.zip", game)
    make_zip("bad/up.zip", game + [("art/../../evil", b"x")])
    make_zip("bad/absolute.zip", game + [("/etc/evil", b"x")])
    make_zip("bad/twice.zip", game + [("./main.lua", b"x")])
    make_zip("bad/none.zip", [("folder/", b"")])
    make_zip("bad/bzip2.zip", game, zipfile.ZIP_BZIP2)
    make_zip("bad/locked.zip", game, patch=(6, b"\1"))
    zeros = [("zeros", bytes(1 << 20))]
    make_zip("bad/bomb.zip", zeros, patch=(22, struct.pack("<I", 3 << 30)))
    make_zip("bad/modest-bomb.zip", zeros, patch=(22, struct.pack("<I", 100)))
    make_zip("bad/boast.zip", zeros, patch=(22, struct.pack("<I", 2 << 20)))


os.chdir(sys.argv[1])
random.seed(1)
make_images()
make_wavs()
make_ogg("short.ogg", 5000, 1, "loopstart=1000", "LOOPEND=4000")
make_ogg("long.ogg", 150000, 2, "LOOPSTART=30001", "LOOPLENGTH=100100")
shift_ogg("long.ogg", "late.ogg", 1234567)
shift_ogg("long.ogg", "early.ogg", -300)
make_more_oggs()
make_more_sounds()
make_zips()
