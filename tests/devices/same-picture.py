#!/usr/bin/python3
"""Compares pictures in the bits that RGB565 keeps.

Usage: same-picture.py WANTED GOT [SCALE [DEGREES]]
With a scale, GOT is a screen that shows WANTED enlarged, turned clockwise and centred on black.
"""
import sys

from PIL import Image


def top_bits(picture: Image.Image) -> bytes:
    masks = (0xF8, 0xFC, 0xF8)
    return picture.point([value & mask for mask in masks for value in range(256)]).tobytes()


def on_screen(picture: Image.Image, size: tuple[int, int], scale: int, degrees: int) -> Image.Image:
    picture = picture.resize((picture.width * scale, picture.height * scale), Image.NEAREST)
    picture = picture.rotate(-degrees, expand=True)
    screen = Image.new("RGB", size)
    screen.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return screen


def main(wanted_path: str, got_path: str, scale: str = "", degrees: str = "0") -> int:
    wanted, got = (Image.open(path).convert("RGB") for path in (wanted_path, got_path))
    if scale:
        wanted = on_screen(wanted, got.size, int(scale), int(degrees))
    return 0 if wanted.size == got.size and top_bits(wanted) == top_bits(got) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
