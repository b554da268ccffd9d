"""Plants, crystals and dripstones, which are scattered over the floors and ceilings."""

from random import Random

import numpy as np

from kit.palette import INDEX
from kit.pixels import (Picture, blank, coordinates, dither, ellipse, fill, grid, line, outline,
                        paste, polygon, shade)

from .props import mushroom

LEAVES = grid("kj... jjih. .ih.. ...kj .hjji ..hi.")
PLANKS = grid("""
    fffffffefffffffe
    eeedeeeceeeeedec
    ddddddcbddcddddb
    cccbcccbcccccccb
    aaaaaaaaaaaaaaaa
""")
ROPE = np.tile(grid("dc cb cd bc"), (4, 1))
BRACKET = grid("""
    .a65ca..
    .adcba..
    .adcbaa.
    ..acbba.
    ...aaa..
""")


def fern(random: Random, ramp: str) -> Picture:
    picture = blank(28, 18)
    for lean in (-1, 1, -0.55, 0.5, 0.05):
        length = random.uniform(9, 15)
        t = np.linspace(0, 1, 7)
        rise = 1.5 * t - (0.4 + abs(lean) * 0.5) * t**2
        spine = list(zip(14 + lean * length * t**1.4, 18 - length * rise))
        near = abs(lean) < 0.6
        for x, y in spine[2:-1]:
            paste(picture, fill(line(28, 18, [(x - 1, y + 1), (x + 1, y + 1)]), ramp[near]))
        paste(picture, fill(line(28, 18, spine), ramp[1 + near]))
    return picture


def tuft(random: Random, ramp: str, height: int = 10) -> Picture:
    picture = blank(14, height)
    for n in range(7):
        x, top = random.randint(4, 9), random.randint(0, height * 2 // 3)
        blade = [(x, height), (x + (x - 6.5) * 0.3, (height + top) / 2), (x + (x - 6.5) * 1.2, top)]
        paste(picture, fill(line(14, height, blade), ramp[n * len(ramp) // 7]))
    return picture


def kelp(random: Random) -> Picture:
    height = random.randint(22, 46)
    x, y = coordinates(12, height)
    off = x - 6 - 2.2 * np.sin(y / 4.5 + random.random() * 6)
    half = 0.6 + np.minimum(y / 6, 1) * abs(np.sin(y / 3)) * 1.6
    return dither(0.6 - off / 3, "hijk", 0) * (abs(off) < half)


def toadstools(random: Random, ramp: str) -> Picture:
    picture = blank(24, 14)
    for x, size in ((9, random.randint(9, 11)), (3, 7), (15, 6))[:random.randint(2, 3)]:
        paste(picture, mushroom(size, size + 1, ramp), x - 2, 12 - size)
    return picture


def crystals(random: Random, ramp: str) -> Picture:
    """`ramp` has an outline and four shades."""
    picture = blank(30, 26)
    scale = random.uniform(0.6, 1)
    for foot, lean, length in ((14, random.uniform(-0.15, 0.15), 23), (10, -0.55, 14),
                               (19, 0.5, 16), (16, 0.2, 8)):
        length, half = length * scale, 1.5 + length * scale * 0.09

        def face(left: float, right: float, letter: str) -> Picture:
            corners = [(left, -3), (left, length - abs(left) * 1.4), (0, length),
                       (right, length - abs(right) * 1.4), (right, -3)]
            points = [(foot + u + v * lean, 26 - v + u * lean) for u, v in corners]
            return fill(polygon(30, 26, points), letter)

        shard = paste(paste(face(0, half, ramp[1]), face(-half, 0, ramp[3])), face(0, 0.6, ramp[2]))
        shard[tuple(np.argwhere(shard)[:3].T)] = INDEX[ramp[4]]
        paste(picture, outline(shard, ramp[0]))
    return picture


def dripstone(random: Random, ramp: str) -> Picture:
    picture = blank(22, 36)
    x, y = coordinates(22, 36)
    long, short = (11, random.randint(20, 34)), (random.choice((6, 16)), random.randint(12, 19))
    for middle, length in (long, short):
        rings = 0.5 * np.sin(y * 1.1 + middle) * (y < length - 5)
        half = (1 - y / length) * (2.5 + length / 9) + rings
        light = 0.5 - (x - middle) / np.maximum(half, 1) * 0.45 - (y < 8) * 0.25
        paste(picture, outline(dither(light, ramp[1:], 0) * (abs(x - middle) < half), ramp[0]))
    return picture


def vine(random: Random) -> Picture:
    length = random.randint(4, 11)
    picture = blank(9, length * 6 + 2)
    for n in range(length):
        paste(picture, fill(line(9, 8, [(4, 0), (4 + n % 2, 6)]), "h"), 0, n * 6)
        paste(picture, LEAVES[:3] if n == length - 1 else LEAVES, 2 + (n // 2) % 2, n * 6 + 2)
    return picture


def chain(random: Random) -> Picture:
    return np.tile(grid(".4. 5.3 4.3 .3. .5. .4."), (random.randint(5, 10), 1))


def pebbles(random: Random, ramp: str) -> Picture:
    picture = blank(20, 9)
    for x, radius in ((9, random.uniform(3.5, 6)), (random.choice((4, 15)), 2.6)):
        stone = shade(ellipse(20, 9, (x, 8), (radius, radius)), ramp[1:], 2)
        paste(picture, outline(stone, ramp[0]))
    return picture
