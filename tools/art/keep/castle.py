"""The castle from outside, and the other stonework of the vale."""

import numpy as np

from kit.houses import arch, door
from kit.palette import INDEX
from kit.pixels import (Picture, blank, coordinates, darken, fill, framed, grid, lighten, noise,
                        outline, paste, polygon, shifted)
from kit.surfaces import masonry, planks, scatter, shingles, toned

ROOF = "mnopq"
MERLON = grid("777776 766665 555554 554543 444443 445443")
SLIT = grid(".66. 6115 5104 5104 5104 5104 .66.")
PANE = grid("..66.. .6115. 61FE14 51FE14 511114 51ED14 51ED14 666655 .3333.")
BANNER = grid("""
    EdddddddE
    .CCCCCCB.
    .CECECEB.
    .CEEEEDB.
    .CEEEDDB.
    .CCCCCCB.
    .CCCECCB.
    .CCEFDCB.
    .CCCDCCB.
    .CCCCCBB.
    .CCB.CBB.
    .CB...BB.
    .E.....D.""")


def overgrown(picture: Picture, height: int, seed: int) -> Picture:
    """Ivy climbs about that high."""
    rows, columns = picture.shape
    x, y = coordinates(columns, rows)
    leaves = scatter((x + y // 2 % 2) / 2, y / 2, seed)
    reach = (noise(columns, rows, (7, 60), seed) - 0.45) * 1.5 * height + (leaves - 0.5) * 16
    ivy = (rows - y < reach) & (picture != 0)
    return paste(darken(picture, shifted(ivy, 1, 1)), toned(leaves * 2.6, "hijk") * ivy)


def battlements(picture: Picture, left: int, right: int, y: int) -> None:
    paste(picture, np.tile(grid("6 5 4"), (1, right - left)), left, y + 4)
    for x in range(left + 1, right - 5, 8):
        paste(picture, MERLON, x, y)


def wall(seed: int) -> Picture:
    """One cell of a wall that runs across."""
    x, y = coordinates(16, 48)
    picture = np.where(y > 22, masonry(x, y, 3.9 - (y < 26) * 1.2 - y / 70 - (y > 44) * 0.7, seed=seed),
                       masonry(x, y, 2.6 - (y < 14), size=(8, 3))) * (y > 8)
    battlements(picture, 0, 16, 5)
    battlements(picture, 0, 16, 16)
    picture[47] = INDEX["2"]
    if seed % 4 == 1:
        paste(picture, SLIT, 6, 30)
    if seed % 4 == 3:
        paste(picture, BANNER, 4, 26)
    picture = overgrown(picture, 16, seed) if seed % 4 == 2 else picture
    return paste(fill(shifted(picture != 0, 0, -1), "2"), picture)


def side_wall() -> Picture:
    """One cell of a wall that runs up the map. The next one hides all but its top."""
    x, y = coordinates(16, 48)
    picture = masonry(x, y, 2.8 - (x < 7), size=(4, 4))
    for left in (1, 11):
        picture[:, left:left + 4] = INDEX["5"]
        for top in range(0, 48, 8):
            paste(picture, grid("7776 7666 7665 6665 4443 4433 3333"), left, top)
    picture[:, (0, 15)] = INDEX["2"]
    return picture * ((y > 8) & (y < 24))


def tower(width: int, height: int, seed: int) -> Picture:
    """Round, under a cone of slates."""
    cone = width * 9 // 10
    x, y = coordinates(width + 10, height + cone)
    middle = width / 2 + 5
    across = np.clip((x - middle) / (width / 2), -1, 1)
    bulge = np.sqrt(1 - across**2) * 5
    light = 3.2 - across * 1.1 + np.sqrt(1 - across**2) * 0.9 - 0.5 - (y - bulge > height + cone - 11) * 0.6
    picture = masonry(np.arcsin(across) * width / 2 + 64, y - bulge, light, seed=seed)
    picture *= (abs(x - middle) < width / 2) & (y > cone - 6) & (y - bulge < height + cone - 6)
    paste(picture, PANE, int(middle) - 4, cone + 10)
    paste(picture, SLIT, int(middle) - 3, cone + 28)
    picture = overgrown(picture, 20, seed)

    down = np.maximum(y - 1, 0.01) / cone
    across = (x - middle) / ((width / 2 + 4) * np.minimum(down * 1.12, 1) ** 1.15 + 0.6)
    curve = np.sqrt(np.maximum(1 - across**2, 0)) * 5 * down
    roof = (abs(across) < 1) & (y - curve < cone - 2) & (y > 1)
    slates = shingles(x + across * 2, y - curve, 2.3 - across * 1.3 - (across < -0.8), ROOF, seed)
    picture = paste(darken(picture, shifted(roof, 1, 4)), slates * roof)
    return outline(paste(picture, grid("FE ED"), int(middle) - 1, 1))


def block(width: int, height: int, deep: int, seed: int) -> Picture:
    """A square building with a flat roof, which is `deep` pixels from front to back."""
    x, y = coordinates(width, height + deep)
    corner = (x < 4 + y // 4 % 2 * 3) * 0.9 - (x > width - 4 - y // 4 % 2 * 3) * 0.9
    light = 3.7 + corner - (y < deep + 11) * 1.2 - y / 160 - (y > height + deep - 5) * 0.8
    picture = np.where(y > deep + 6, masonry(x, y, light, seed=seed),
                       planks(x, y, 2.8 - (y < 10) - (x < 7))) * (y > 3)
    picture[4:deep + 6, :3], picture[4:deep + 6, -3:] = INDEX["6"], INDEX["5"]
    battlements(picture, 0, width, 0)
    battlements(picture, 0, width, deep)
    return picture


def portal(width: int, height: int) -> Picture:
    """A ring of stones around the dark."""
    x, y = coordinates(width + 8, height + 4)
    middle = width / 2 + 4
    joints = np.where(y < middle, np.arctan2(y - middle, x - middle) * middle, y) % 5 < 1
    ring = toned(1.9 - joints * 2 - (x > middle + 4) * 0.6, "4567") * arch(width + 8, height + 4)
    return paste(outline(ring), toned((y[:height, :width] > height - 6) * 1.0, "01") * arch(width, height), 4, 4)


def keep() -> Picture:
    picture = blank(144, 144)
    paste(picture, outline(framed(tower(26, 44, 5), 40, 70)), 52, 8)
    hall = block(96, 58, 22, 1)
    for x in (17, 73):
        paste(hall, PANE, x, 38)
        paste(hall, PANE, x, 56)
    for x in (28, 59):
        paste(hall, BANNER, x, 37)
    paste(hall, PANE, 45, 36)
    paste(picture, outline(np.pad(overgrown(hall, 22, 3), 1)), 23, 62)
    paste(picture, portal(20, 26), 58, 113)
    for x, seed in ((2, 2), (102, 7)):
        paste(picture, tower(30, 76, seed), x, 41)
    return picture


def great_door(opened: int) -> Picture:
    """Two leaves, each drawn back by that many pixels."""
    leaves, picture = door(20, 26), blank(20, 26)
    leaves[15, 17], leaves[14:16, (8, 11)], leaves[:, 10] = leaves[14, 17], INDEX["E"], INDEX["a"]
    x, _ = coordinates(20, 26)
    paste(picture, leaves * (x < 10), -opened)
    paste(picture, leaves * (x > 10), opened)
    return darken(picture, opened > 4) * arch(20, 26)


def gate() -> Picture:
    """The wall over the way in, with its portcullis up."""
    picture = np.hstack([wall(0)[:30]] * 3)
    x, y = coordinates(48, 60)
    front = paste(masonry(x, y, 3.3) * (y > 24), picture)
    paste(front, portal(26, 32), 7, 24)
    way = paste(blank(48, 60), fill(arch(26, 32), "0"), 11, 28) != 0
    bars = (y < 38 + (x % 4 < 1) * 2) & ((x % 4 < 1) | (y % 4 < 1))
    return np.where(way, fill(bars, "2"), front)


def bridge(part: int) -> Picture:
    """The left edge, the middle or the right edge."""
    x, y = coordinates(16, 16)
    picture = planks(y, x + part * 16, 3.5)
    if part != 1:
        rail = np.tile(grid("beedb beecb bedcb .bbb. " + ".edb. " * 4), (2, 1))
        picture = paste(darken(picture, (x < 6) & (part == 0)), rail, part // 2 * 11)
    return picture


def beacon() -> Picture:
    x, y = coordinates(24, 30)
    shape = polygon(24, 30, ((7, 11), (16, 11), (20, 27), (16, 28), (7, 28), (3, 27)))
    picture = overgrown(masonry(x, y, 5.2 - x / 7, size=(6, 3)) * shape, 8, 2)
    return outline(paste(picture, grid("""
        4...dc..4.ed...3
        4.edcb.d4dcb.c.3
        5444444444433333
        .4cb4dcb3cbb3b2.
        .4bb4cbb3bba3a2.
        ..444433333222..
        ....43333222....
        ...6666655554..."""), 4, 4))


def menhir(seed: int) -> Picture:
    x, _ = coordinates(16, 30)
    top = 2 + seed * 3
    shape = polygon(16, 30, ((4, top + 2), (8, top), (12, top + 3), (14, 26), (10, 28), (2, 27)))
    stone = toned(3.3 - x / 7 + noise(16, 30, (3, 7), seed) * 1.4 - (x > 10), "23456") * shape
    paste(stone, grid("u.u .u. tut .t. t.t"), 5, top + 8)
    return outline(overgrown(lighten(stone, ~shifted(shape, 1, 2)), 7, seed))


def flame(width: int, height: int, phase: float) -> Picture:
    x, y = coordinates(width, height)
    up = 1 - y / height
    sway = np.sin((up * 1.3 - phase) * 2 * np.pi) * up * width / 7
    licks = np.roll(noise(width, height, (3, 5), 1), -round(phase * height), 0) - 0.5
    heat = 1.25 - abs(x - width / 2 - sway) / (width / 2) * 1.05 - abs(up - 0.15) * 1.2 + licks * (0.3 + up)
    return toned(heat * 4 - 0.9, "CDEF") * (heat > 0.12)


def flag(phase: float) -> Picture:
    x, y = coordinates(14, 14)
    wave = np.sin((x / 10 - phase) * 2 * np.pi)
    cloth = (abs(y - 4.5 - wave * x / 8) < 3.4 - x / 5) & (x > 1)
    return paste(toned(1 + wave * 0.8, "BCD") * cloth, grid("F " + "2 " * 13))
