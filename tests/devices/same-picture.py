#!/usr/bin/python3
"""Compares pictures in the bits that RGB565 keeps.

Usage: same-picture.py WANTED GOT [SCALE [DEGREES]]
WANTED may be a pattern for the frames of an animation: each pixel must then be as in one of them.
With a scale, GOT is a screen that shows WANTED enlarged, turned clockwise and centred on black.
"""
import glob
import sys

from PIL import Image, ImageChops


def differences(a: Image.Image, b: Image.Image) -> Image.Image:
    """Zero where they agree."""
    table = [value & mask for mask in (0xF8, 0xFC, 0xF8) for value in range(256)]
    red, green, blue = ImageChops.difference(a.point(table), b.point(table)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def on_screen(picture: Image.Image, size: tuple[int, int], scale: int, degrees: int) -> Image.Image:
    picture = picture.resize((picture.width * scale, picture.height * scale), Image.NEAREST)
    picture = picture.rotate(-degrees, expand=True)
    screen = Image.new("RGB", size)
    screen.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return screen


def main(pattern: str, got_path: str, scale: str = "", degrees: str = "0") -> int:
    got = Image.open(got_path).convert("RGB")
    unmatched = Image.new("L", got.size, 255)
    for path in glob.glob(pattern):
        wanted = Image.open(path).convert("RGB")
        if scale:
            wanted = on_screen(wanted, got.size, int(scale), int(degrees))
        if wanted.size == got.size:
            unmatched = ImageChops.darker(unmatched, differences(wanted, got))
    return 1 if unmatched.getbbox() else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
