"""Two seamless pictures for each cave, which scroll at different speeds behind it."""

import numpy as np

from kit.palette import INDEX
from kit.pixels import (Field, Mask, Picture, coordinates, dither, fill, noise, paste, shifted)

WIDTH, HEIGHT = 384, 304
FAR_ROWS = slice(24, 280)  # The far picture moves less, so it needs fewer.
X, Y = coordinates(WIDTH, HEIGHT)


def field(width: float, height: float, seed: int) -> Field:
    return noise(WIDTH, HEIGHT, (width, height), seed) - 0.5


def across(middle: float) -> Field:
    return (X - middle + WIDTH / 2) % WIDTH - WIDTH / 2


def cavern(seed: int, ceiling: int, floor: int, pillars: int, girth: float) -> Mask:
    """A ceiling and a floor with dripstones, some of which have met."""
    random = np.random.RandomState(seed)
    ledges = field(40, 5, seed) * girth * 0.45
    mask = Y < ceiling + field(60, HEIGHT, seed) * 40
    mask |= Y > floor + field(70, HEIGHT, seed + 1) * 40
    for n in range(pillars):
        waist = random.uniform(0.4, 0.6) * (ceiling + floor)
        flare = (abs(Y - waist) / (floor - ceiling) * 2) ** 2.4
        middle = (n + random.uniform(0.2, 0.8)) * WIDTH / pillars
        mask |= abs(across(middle) + field(WIDTH, 50, seed + n) * 10) + ledges < girth * (
            random.uniform(0.4, 0.9) + flare * 2.4)
    for n in range(33):
        length = random.uniform(0.25, 1) ** 2 * 62 + 14
        left = 1 - (Y - ceiling if n % 3 else floor - Y) / length
        taper = np.clip(left, 0, 2) ** 1.4 * (3 + length * 0.09)
        mask |= (abs(across(random.uniform(0, WIDTH))) + ledges * 0.3 < taper) & (left > 0)
    return mask


def plane(mask: Mask, ramp: str, seed: int, mist: int = HEIGHT * 2) -> Picture:
    """`ramp` is the body and the lit rim. Below the line `mist` it fades to the rim's colour."""
    picture = dither((Y - mist) / 50 + field(90, 12, seed) * 0.6, ramp, 0.7) * mask
    rim = 1.8 + field(12, 4, seed) * 7 + field(30, 30, seed + 1) * 5
    for reach in range(1, 8):
        lit = ~np.roll(mask, reach, 1) | shifted(~mask, 0, (reach + 1) // 2)
        picture[mask & lit & (rim + 1 > reach)] = INDEX[ramp[1]]
    return picture


def haze(ramp: str, brightest: int, seed: int) -> Picture:
    return dither(1.05 - abs(Y - brightest) / 135 + field(128, 30, seed) * 0.25, ramp, 0.45)


def giant_mushroom(middle: int, top: int, radius: int, ramp: str) -> Picture:
    """`ramp` is the body, the rim, the gills and the spots."""
    lean = across(middle) - np.sin((Y - top) / 46) * radius * 0.28
    rim = top + radius * 0.6
    stem = (abs(lean) < radius * 0.13 + np.maximum(Y - top - 50, 0) * 0.045) & (Y > rim)
    cap = (np.hypot(across(middle + 3) / radius, (Y - rim) / radius / 0.6) < 1) & (Y < rim + 1)
    gills = np.hypot(across(middle + 3) / radius, (Y - rim) / radius / 0.17) < 0.95
    picture = fill(gills, ramp[1])
    around = np.arctan2(across(middle + 3), (Y - rim + 6) * 3)
    picture[gills & (np.sin(around * 26) > 0)] = INDEX[ramp[2]]
    paste(picture, plane(stem, ramp[:2], middle))
    paste(picture, plane(cap, ramp[:2], middle))
    for u, v, size in ((-0.62, 0.36, 0.1), (-0.25, 0.17, 0.14), (0.02, 0.42, 0.09),
                       (0.3, 0.16, 0.08), (0.58, 0.4, 0.11)):
        spot = np.hypot(across(middle + 3 + u * radius),
                        (Y - top - v * radius) * 1.7) < size * radius
        picture[cap & spot] = INDEX[ramp[3]]
    return picture


def arcade(top: int, span: int, pier: int, seed: int) -> Mask:
    """An aqueduct of round arches, whose top has crumbled."""
    x, radius = abs(X % span - span / 2), span / 2 - pier
    spring = top + 16 + radius
    opening = np.hypot(x, np.minimum(Y - spring, 0)) < radius - 2 * (abs(Y - spring - 3) < 3)
    ruin = np.clip(field(90, HEIGHT, seed)[:, ::8].repeat(8, 1) * 130, 0, 60) // 6 * 6
    return (Y > top + ruin) & ~opening


def masonry(mask: Mask, ramp: str, seed: int, mist: int) -> Picture:
    picture = plane(mask, ramp, seed, mist)
    joints = (Y % 6 < 1) | ((X + Y // 6 * 6) % 12 < 1)
    picture[mask & joints & (field(14, 10, seed) > 0.08)] = INDEX[ramp[1]]
    return picture


def cascade(middle: int, width: int, ramp: str) -> Picture:
    inside = 1 - abs(across(middle) + field(WIDTH, 14, middle) * 2) / (width + Y * 0.012)
    return dither(inside * 0.8 + field(2, 26, middle) * 0.9, ramp, 0) * (inside > 0)


def basalt(seed: int, floor: int, width: int, ramp: str, mist: int) -> Picture:
    """Columns that stand and hang in steps."""
    def steps(size: int, seed: int) -> Field:
        return field(size, HEIGHT, seed)[:, ::width].repeat(width, 1)

    tilt = X % width * 0.3
    mask = (Y > floor + steps(56, seed) * 170 + steps(width, seed) * 30 + tilt) | (
        Y < 250 - floor + steps(64, seed + 1) * 130 + steps(width, seed + 2) * 36 - tilt)
    picture = plane(mask, ramp, seed, mist)
    picture[mask & (X % width < 1) & (field(width, 36, seed) > -0.1)] = INDEX[ramp[1]]
    return picture


def stacked(*pictures: Picture) -> Picture:
    result = pictures[0]
    for picture in pictures[1:]:
        paste(result, picture)
    return result


def hollow() -> tuple[Picture, Picture]:
    far = stacked(haze("stu", 140, 1), plane(cavern(3, 60, 205, 5, 7), "tt", 1),
                  giant_mushroom(90, 112, 26, "ttuu"), giant_mushroom(270, 128, 20, "ttuu"),
                  plane(cavern(8, 42, 215, 2, 9), "st", 2))
    near = stacked(giant_mushroom(150, 92, 46, "gsuv"), giant_mushroom(205, 150, 24, "gsuv"),
                   giant_mushroom(335, 120, 34, "gsuv"), plane(cavern(5, 26, 240, 1, 15), "gs", 3))
    return far[FAR_ROWS], near


def halls() -> tuple[Picture, Picture]:
    far = stacked(haze("nop", 130, 4), masonry(arcade(96, 32, 4, 3), "oo", 1, 400),
                  cascade(120, 7, "pqr"), cascade(290, 4, "pqr"),
                  masonry(arcade(128, 64, 7, 7), "no", 2, 215),
                  plane(cavern(11, 40, 270, 1, 9), "no", 2))
    near = stacked(masonry(arcade(24, 128, 11, 12), "mn", 3, 400),
                   plane(cavern(6, 20, 270, 0, 12), "mn", 3))
    return far[FAR_ROWS], near


def deep() -> tuple[Picture, Picture]:
    far = stacked(haze("aABCD", 225, 2), cascade(70, 4, "CDEF"), cascade(250, 7, "CDEF"),
                  basalt(4, 205, 8, "BC", 215), basalt(9, 232, 8, "AB", 240))
    return far[FAR_ROWS], basalt(6, 250, 16, "aA", 290)
