import numpy as np

from kit import ROMS, trees
from kit.livestock import add_animals
from kit.panels import save_panels
from kit.pixels import (Picture, blank, blurred, coordinates, darken, dither, ellipse, fill, grid,
                        grids, lighten, outline, paste, shade, shifted)
from kit.sheets import Atlas, save_png

from . import castle, hall, people, sounds, vale, village

FOLDER = ROMS / "keep"


def smoke(phase: float) -> Picture:
    picture = blank(20, 28)
    for puff in range(3):
        age = (puff + phase) / 3
        radius = 0.8 + 2.4 * np.sin(age * np.pi) ** 0.8
        center = (10 + age * 5 + np.sin(age * 7), 27 - age * 24)
        paste(picture, shade(ellipse(20, 28, center, (radius, radius)), "5667", 2))
    return picture


def ring(radius: float) -> Picture:
    inner = ellipse(20, 12, (10, 6), (radius - 1.5, radius * 0.55 - 1))
    return fill(ellipse(20, 12, (10, 6), (radius, radius * 0.55)) & ~inner, "F")


def title() -> Picture:
    letters = grids("""
        ####.### ####### ####### #######.
        .##..##. .##...# .##...# .##...##
        .##.##.. .##.... .##.... .##...##
        .####... .#####. .#####. .##...##
        .####... .##.... .##.... .######.
        .##.##.. .##.... .##.... .##.....
        .##..##. .##...# .##...# .##.....
        ####.### ####### ####### ####....""", {"#": "7"})
    word = np.hstack([np.pad(letter, ((0, 0), (0, 1))) for letter in letters])
    mask = np.pad(np.kron(word, np.ones((4, 4))) > 0, 5)
    mask = blurred(mask.astype(float), 2) > 0.5
    _, y = coordinates(*mask.shape[::-1])
    face = dither(1.05 - y / 44, "DEF", 0.5) * mask
    face = darken(lighten(face, ~shifted(mask, 1, 1)), ~shifted(mask, -1, -1))
    return outline(outline(paste(fill(shifted(mask, 0, 2) | shifted(mask, 0, 1), "B"), face), "A"), "0")


atlas = Atlas()
people.add_people(atlas)
add_animals(atlas)
village.add_butterflies(atlas)
atlas.add("shadow", trees.shadow(14, 6, (7, 3), (6.5, 2.6)))
atlas.add("ring", ring(9))
atlas.animate("target", [ring(radius) for radius in (10, 8, 6, 4)], 80)
atlas.animate("door", [castle.great_door(opened) for opened in (0, 2, 5, 8)], 130)
atlas.animate("fire", [castle.flame(16, 24, frame / 6) for frame in range(6)], 90)
atlas.animate("flag", [np.pad(castle.flag(frame / 6), ((0, 0), (14, 0))) for frame in range(6)], 110)
atlas.animate("smoke", [smoke(frame / 8) for frame in range(8)], 150)
atlas.add("lit", outline(np.pad(grid("..D.. .DE.. .DEED DEFED DFFFD .DFD."), 1), "A"))
atlas.add("unlit", outline(np.pad(grid("..3.. .34.. .3443 34443 34443 .343."), 1), "2"))
atlas.add("more", outline(np.pad(grid("FFFFE .FEE. ..D.."), 1), "a"))
arrow = outline(np.pad(grid("..FFE.. ..FEE.. ..FEE.. FFFEEED .FEEED. ..EED.. ...D..."), 1), "a")
atlas.animate("arrow", [np.pad(arrow, ((4 - rise, rise), (0, 0))) for rise in (0, 2, 4, 2)], 150)
atlas.save(FOLDER / "art/sprites.json", 320)
save_png(FOLDER / "art/title.png", title())
save_panels(FOLDER / "art")
vale.save(FOLDER)
hall.save(FOLDER)
sounds.save(FOLDER / "sounds")
