"""The enemies, and the great moth."""

import numpy as np

from kit.aseprite import Document
from kit.pixels import (Picture, blank, coordinates, darken, ellipse, fill, framed, grid, lighten, line, outline,
                        paste, polygon, shade, shifted)
from kit.surfaces import scatter, toned

from .people import LAYERS, shadow

SIZE = 28


def slime(width: float, height: float, lift: int = 0) -> Picture:
    foot = SIZE - 2 - lift
    _, y = coordinates(SIZE, SIZE)
    body = ellipse(SIZE, SIZE, (14, foot - height * 0.36), (width / 2, height * 0.64)) & (y < foot)
    picture, top = shade(body, "HIJJK", 3), round(foot - height)
    paste(picture, grid(".77 7.."), round(14 - width / 4), top + 2)
    paste(picture, grid("71..71 11..11 ..GG.."), 12, round(foot - height * 0.5))
    return outline(paste(picture, grid("..lk kjj. .i.."), 13, top - 2), "G")


def _puffcap(swell: float, rise: int) -> Picture:
    picture = framed(grid("fffffeed ff1fe1ed fF1fe1ed ffffeedd .ffbbed. .ffeedd. ffeeeddc"), SIZE, SIZE, dy=rise - 2)
    picture[SIZE - 2:] = 0
    _, y = coordinates(SIZE, SIZE)
    rim = SIZE - 8 + rise
    cap = ellipse(SIZE, SIZE, (14, rim - 2), (9 + swell, 8 + swell)) & (y < rim)
    dome = darken(shade(cap, "BCCD", 3), y > rim - 1)
    for dx, dy in ((-6, -5), (-1, -8), (3, -5)):
        paste(dome, grid("77f ffe"), round(14 + dx * (1 + swell / 9)), round(rim + dy * (1 + swell / 9)))
    return outline(paste(picture, dome * cap), "a")


def _beetle(step: int, angry: bool = False) -> Picture:
    picture = blank(SIZE, SIZE)
    for number, left in enumerate((7, 11, 15)):
        paste(picture, grid("3. 3. 43" if (number + step) % 2 else ".3 3. 3."), left, 23)
    _, y = coordinates(SIZE, SIZE)
    shell = ellipse(SIZE, SIZE, (12, 20 - step % 2), (8, 7)) & (y < 24)
    paste(picture, darken(shade(shell, "nopq", 3), line(SIZE, SIZE, ((5, 21), (11, 19), (18, 19)))))
    paste(picture, grid("r7 7."), 9, 15 - step % 2)
    paste(picture, grid("""
        ......7.
        ......66
        .443..6.
        44333.6.
        433XX65.
        333XX2..
        .3222...""", {"X": "C" if angry else "F"}), 17, 17)
    return outline(picture, "1")


def _flutter(spread: float) -> Picture:
    wing = polygon(SIZE, SIZE, ((13, 14), (13 - 9 * spread, 7 + 3 * spread), (13 - 8 * spread, 15), (13 - 5 * spread, 19), (13, 17)))
    half = paste(shade(wing, "IJK", 1), grid("F"), round(13 - 5 * spread), 13)
    picture = paste(half.copy(), half[:, ::-1])
    return outline(paste(picture, grid("f..f .77. 1771 .ff. .fe. .ee. .ed."), 12, 11), "G")


def enemies() -> Document:
    art = Document(SIZE, SIZE, LAYERS)

    def add(name: str, pictures: list[Picture], times: int | tuple[int, ...], radius: float = 8) -> None:
        art.tag(name, [(shadow(SIZE, SIZE, SIZE - 1, radius), picture) for picture in pictures], times)

    add("slime", [slime(15, 12), slime(16, 11), slime(17, 10), slime(16, 11)], 160)
    add("slime_crouch", [slime(19, 8), slime(20, 7)], 70)
    add("slime_hop", [slime(12, 15, 2), slime(13, 14, 6), slime(14, 13, 7), slime(13, 14, 3)], 100, 6)
    add("puffcap", [_puffcap(0, 0), _puffcap(0, 1)], 400)
    add("puffcap_swell", [_puffcap(1.5, 0), _puffcap(2.5, 0)], 70)
    add("beetle", [_beetle(0), _beetle(1)], 180, 9)
    add("beetle_charge", [_beetle(0, True), _beetle(1, True)], 50, 9)
    add("flutter", [_flutter(spread) for spread in (1, 0.7, 0.35, 0.7)], 60, 4)
    return art


def _moth(spread: float, droop: float, dazed: bool = False) -> Picture:
    """The left half is drawn, and mirrored."""
    width, height = 96, 72
    x, y = coordinates(width, height)
    u = (48 - x) / spread
    v = y - 32 - droop * u
    half = blank(width, height)
    # The hind wing and then the fore wing, each an oval on a slant with an eye in it.
    for center, radii, slant, ramp, eye in (((17, 16), (20, 12), 0.75, "GHIJ", 4.2), ((23, -6), (25, 14), -0.42, "GHIJK", 6.5)):
        du, dv = u - center[0], v - center[1]
        along, aside = du * np.cos(slant) + dv * np.sin(slant), dv * np.cos(slant) - du * np.sin(slant)
        rays = np.arctan2(v, u + 4) * 15
        edge = np.hypot(along / radii[0], aside / radii[1] / (0.85 + along / radii[0] * 0.25)) + abs(np.sin(rays)) * 0.05
        wing = toned(0.8 + u / 17 - (abs(np.sin(rays)) < 0.22) + (scatter(x, y) - 0.5) * 0.5, ramp)
        wing = np.where((edge > 0.74) & (along > 0), toned((edge > 0.82) * 1.0 + (edge > 0.9), "Gef"), wing)
        ring = np.hypot(along - 3, aside) / eye
        wing = np.where(ring < 1, toned(ring * 4.4 - 0.4, "70tEG"), wing)
        inside = (edge < 1) & (u > 0)
        half = paste(darken(half, shifted(inside, 0, 2)), wing * inside)
    feeler = line(width, height, ((45, 19), (42, 11), (36, 6), (32, 7)))
    paste(half, fill((shifted(feeler, -1, 1) | shifted(feeler, -2, 2) | shifted(feeler, 1, -1)) & ((x + y) // 1 % 2 == 0), "e"))
    paste(half, fill(feeler, "F"))
    picture = paste(half.copy(), half[:, ::-1])

    paste(picture, darken(shade(ellipse(width, height, (48, 46), (6.5, 13)), "cdef", 3), y // 1 % 4 == 0))
    ruff = np.hypot((x - 48) / 10, (y - 31) / 8) + scatter(x, y / 2) * 0.25 < 1.1
    picture = paste(darken(picture, shifted(ruff, 0, 2)), lighten(shade(ruff, "5667", 3), scatter(x, y / 2, 3) > 0.8))
    paste(picture, shade(ellipse(width, height, (48, 23), (7, 6)), "567", 2))
    eye = grid(".... 1..1 .11. ...." if dazed else ".AA. A7CA ACBA .AA.")
    return outline(paste(paste(picture, eye, 42, 21), eye, 50, 21), "1")


def moth() -> Document:
    art = Document(96, 72)
    art.tag("fly", [_moth(*beat) for beat in ((1, -0.1), (0.9, 0.12), (0.62, 0.3), (0.8, 0), (0.9, -0.22))], 75)
    art.tag("shiver", [_moth(1, -0.2), _moth(0.93, -0.12)], 40)
    art.tag("rest", [_moth(0.86, 0.34, True), _moth(0.82, 0.38, True)], 420)
    return art
