"""Writes roms/menu/art. Its pictures of the games come from tools/pictures.py."""

import numpy as np

from kit import ROMS
from kit.lettering import logo
from kit.pixels import Picture, blank, coordinates, dither, fill, grid, paste
from kit.sheets import save_png

ART = ROMS / "menu/art"

# A kawara is a roof tile: a trough, and a ridge that ends in a disc.
COURSE = grid("""
    mnppoonm1mmnnnm1
    mopqponmmnnnnnnm
    mopponnm1nnonnnm
    mopponnm1nnnnnnm
    mopoonnm1noooonm
    mnooonnm1onnnnom
    1mnnnmm11mmmmmm1
""")
EAVE = grid("""
    .mnnnnm.1nnnnnn1
    moqqpoom1onnnno1
    nqonnpnm1mooppm1
    npnEEnom11mmmm11
    npnEDnomaaaaaaaa
    monnnonmbdccccbb
    1moonnm1adccbba.
    .111111..aaaaaa.
""")
FRAME = grid("""
    .aaaaaaa.
    afeeeeeda
    aedccccba
    aec111dba
    aec1.1dba
    aec111dba
    aecddddba
    adbbbbbba
    .aaaaaaa.
""")


def roof() -> Picture:
    return np.vstack([COURSE] * 3 + [EAVE])


def waves() -> Picture:
    """Fans that overlap like scales."""
    x, y = coordinates(32, 16)
    picture = blank(32, 16, "1")
    for row in range(-1, 5):
        for middle in (0, 32) if row % 2 else (16,):
            distance = np.hypot(x - middle, y - row * 8)
            paste(picture, fill(distance < 16, "1"))
            paste(picture, dither(distance / 16, "1m2", 0) * ((distance < 16) & (distance % 4 >= 3)))
    return picture


save_png(ART / "roof.png", roof())
save_png(ART / "waves.png", waves())
save_png(ART / "frame.png", FRAME)
save_png(ART / "logo.png", logo("KAWARA", 3, "CDEF", "A"))
