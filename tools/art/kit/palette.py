"""The one palette of all the samples. Index 0 is clear.

Each colour has a letter for use in grids. A ramp is a string of letters from dark to light, whose
shadows lean to violet and whose lights lean to yellow.
"""

import numpy as np

STONE, WOOD, GRASS, WATER = "01234567", "abcdef", "ghijkl", "mnopqr"
TEAL, FIRE, DUSK = "stuv", "ABCDEF", "GHIJK"
# These borrow from the ramps above.
SKIN, SNOW, GOLD = "cdxy", "345qr7", "bcDEF"

_RAMPS = {
    STONE: "0d0b1a 1b1833 2b2a4c 414468 5f6a8a 8796ad b6c6d1 f4f7f0",
    WOOD: "2e1a2a 4f2b35 7a4340 a96a4a d19a62 f0cf94",
    GRASS: "143334 1d5443 2f7d4a 5aab4c 9fd25c e0f08c",
    WATER: "16255c 1f4590 2a74c0 45a8e0 86d8f0 cdf3f7",
    TEAL: "14586b 1f8f94 45cdb5 a5f5d8",
    FIRE: "5c1638 9c2440 dc4a3c f5873a fdc24c fff1a0",
    DUSK: "35205a 5c3080 93469c d0679f f79fae",
    "xy": "e8a184 fcd5b5",
}

LETTERS = "." + "".join(_RAMPS)
INDEX = {letter: index for index, letter in enumerate(LETTERS)}
RGB = [(0, 0, 0), *(tuple(bytes.fromhex(code)) for code in " ".join(_RAMPS.values()).split())]


def indices(letters: str) -> np.ndarray:
    return np.array([INDEX[letter] for letter in letters], np.uint8)


def hex_color(letter: str) -> str:
    return "#" + bytes(RGB[INDEX[letter]]).hex()


def _steps(*chains: str) -> np.ndarray:
    """A table that takes each letter of a chain to the next, and leaves the others alone."""
    table = np.arange(len(LETTERS), dtype=np.uint8)
    for chain in chains:
        table[indices(chain[:-1])] = indices(chain[1:])
    return table


DARKER = _steps("76543210", "fedcba0", "lkjihg0", "rqponm1", "vutsm", "FEDCBAa", "KJIHG1", "yxd")
LIGHTER = _steps(STONE, "abcdefF", "ghijklF", "mnopqr7", "stuv7", "ABCDEF7", "GHIJKy", "xy7")
