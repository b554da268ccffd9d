"""The picture behind the title: the old tree on its hill, over the roofs of the village."""

import numpy as np

from kit.landscape import cloud, forest, mountains
from kit.lettering import logo as lettering
from kit.pixels import (Picture, blank, coordinates, darken, dither, ellipse, fill, grid, line, noise, outline,
                        paste, shade, shifted)
from kit.surfaces import scatter, toned
from kit.trees import foliage

from . import buildings, nature

WIDTH, HEIGHT = 320, 240
X, Y = coordinates(WIDTH, HEIGHT)


def logo(text: str) -> Picture:
    picture = np.pad(lettering(text, 4.2, "DEEF7", "B", "ikl"), 4)
    sprig = outline(np.pad(grid("....lk.. .lk.kji. lkjiji.. .jiih... ...h...."), 1), "1")
    return paste(paste(picture, sprig, 12, 1), sprig[:, ::-1], picture.shape[1] - 30, 1)


def sky() -> Picture:
    moon = np.hypot(X - 58, Y - 104)
    picture = dither(Y / 250 + (noise(WIDTH, HEIGHT, (160, 7), 3) - 0.5) * 0.06 + np.exp(-moon / 42) * 0.45, "01mnotu", 0.55)
    random = np.random.RandomState(7)
    for number in range(110):
        star = grid(".o. o7o .o." if number < 9 else "q" if number < 40 else "o")
        paste(picture, star, random.randint(WIDTH), int(random.rand() ** 1.4 * 130))
    seas = noise(WIDTH, HEIGHT, (8, 7), 6)
    paste(picture, dither(1.05 - (seas > 0.62) * 0.4 - np.hypot(X - 52, Y - 98) / 70, "qr7", 0.4) * (moon < 22))
    for x, y, width in ((-8, 112, 76), (62, 100, 64), (120, 122, 80)):
        paste(picture, cloud(width, "nnop", x + 20)[::2], x, y)
    paste(picture, mountains(WIDTH, 70, [(120, 6), (20, 18), (290, 10)], "mnop", "n"), 0, 128)
    paste(picture, forest(WIDTH, 80, 16, "mms", 2), 0, 160)
    return paste(picture, forest(WIDTH, 70, 26, "11m", 5), 0, 172)


def _tree() -> Picture:
    wood = paste(blank(WIDTH, HEIGHT), nature.trunk(120, 100, 15, "abc", 1), 190, 112) > 0
    for points, thickness in ((((246, 150), (222, 128), (196, 118)), 8), (((256, 146), (282, 124), (306, 116)), 9),
                              (((240, 196), (216, 207), (198, 212)), 6), (((262, 196), (288, 204), (304, 212)), 6)):
        wood |= line(WIDTH, HEIGHT, points, thickness)
    picture = nature.bark(wood, "0aabc", 5)
    reach = np.hypot(X - 250, np.minimum(Y - 194, 0))
    paste(picture, fill((reach < 10) & (Y < 208), "0"))
    paste(picture, dither(1 - np.hypot(X - 250, Y - 206) / 24, "hjlF", 0.6) * ((reach < 8) & (Y < 208)))
    for left, top, size, seed in ((160, 84, (80, 52), 1), (262, 78, (84, 58), 2), (190, 54, (124, 84), 3)):
        clump = paste(blank(WIDTH, HEIGHT), foliage(*size, "1mstuv", seed, 7), left, top)
        picture = paste(darken(picture, shifted(clump, 1, 5) > 0), clump)
    return outline(picture, "0")


def hill() -> Picture:
    picture = blank(WIDTH, HEIGHT)
    for left, top in ((8, 196), (44, 202), (84, 198)):
        cottage = shade(ellipse(30, 26, (15, 13), (14, 12)) & (coordinates(30, 26)[1] < 14), "123", 2)
        cottage[14:, 4:26] = grid("1")[0, 0]
        paste(paste(cottage, buildings.PANES[1:, 2:9], 7, 15), grid("32 32 21 21"), 21, 0)
        paste(picture, outline(cottage, "0"), left, top - 4)
    ground = 222 - 20 * np.exp(-((X - 250) / 78) ** 2) + noise(WIDTH, 1, (30, 1), 2) * 4
    depth = Y - ground + scatter(X, Y * 0, 3) * 3
    lit = np.exp(-np.hypot((X - 250) / 46, (Y - 210) / 16))
    paste(picture, toned(2.2 - depth / 9 + lit * 3.4 + (scatter(X, Y / 3, 2) - 0.5) * 0.9, "0ghijk") * (depth > 0))
    paste(picture, _tree())
    for left, top in ((186, 208), (292, 206), (152, 218)):
        paste(picture, nature.CAPS, left, top)
    return picture
