"""Fat, rounded capitals for titles."""

import numpy as np

from .pixels import Mask, Picture, blank, coordinates, dither, fill, outline, paste, shifted

# Each is a width and some strokes, 6 units tall. A stroke is a Bézier curve of any degree.
_LETTERS = {
    "A": (5, "0,6 1.6,0 | 1.6,0 3.4,0 | 3.4,0 5,6 | 1,4.4 4,4.4"),
    "D": (4.4, "0,0 0,6 | 0,0 4,-.3 4.4,1.4 4.4,3 | 4.4,3 4.4,4.6 4,6.3 0,6"),
    "E": (3.6, "0,0 0,6 | 0,0 3.6,0 | 0,3 2.8,3 | 0,6 3.6,6"),
    "G": (4.8, "4.2,.5 2,-.8 0,.3 0,3 | 0,3 0,6.4 3,6.4 4.8,5.4 | 4.8,5.4 4.8,3.3 | 4.8,3.3 3,3.3"),
    "K": (4, "0,0 0,6 | 4,0 .5,3.4 | 1.6,2.8 4,6"),
    "L": (3.4, "0,0 0,6 | 0,6 3.4,6"),
    "M": (6, "0,6 .3,0 | .3,0 3,4 | 3,4 5.7,0 | 5.7,0 6,6"),
    "O": (5, "2.5,0 -.85,0 -.85,6 2.5,6 | 2.5,0 5.85,0 5.85,6 2.5,6"),
    "R": (4, "0,0 0,6 | 0,0 5.2,-.5 5.2,3.8 0,3.4 | 1.8,3.4 4,6"),
    "S": (4, "3.7,.4 -.6,-1.2 -1.2,2.3 2,3 | 2,3 5.2,3.7 4.6,7.2 0,5.6"),
    "V": (5, "0,0 2.5,6 | 2.5,6 5,0"),
    "W": (7.4, "0,0 1.5,6 | 1.5,6 3.7,1.6 | 3.7,1.6 5.9,6 | 5.9,6 7.4,0"),
    # Cyrillic.
    "Р": (4, "0,0 0,6 | 0,0 5.4,-.5 5.4,4.2 0,3.7"),
    "Щ": (7.4, "0,0 0,6 | 3.2,0 3.2,6 | 6.4,0 6.4,6 | 0,6 7.4,6 | 7.4,6 7.4,6.7"),
}
_LETTERS |= {"А": _LETTERS["A"], "О": _LETTERS["O"]}


def word(text: str, unit: float) -> Mask:
    """`unit` is in pixels. There is a margin for an outline and a shadow."""
    pitches = [(_LETTERS[letter][0] + 2.7) * unit for letter in text]
    x, y = coordinates(round(sum(pitches)) + 6, round(unit * 8) + 10)
    mask, left = np.zeros(x.shape, bool), unit + 3
    for letter, pitch in zip(text, pitches):
        for stroke in _LETTERS[letter][1].split("|"):
            controls = np.array([point.split(",") for point in stroke.split()], float)
            for share in np.linspace(0, 1, 60):
                points = controls
                while len(points) > 1:
                    points = points[:-1] * (1 - share) + points[1:] * share
                across, down = points[0] * unit
                mask |= np.hypot(x - left - across, y - unit - 4 - down) < unit
        left += pitch
    return mask


def logo(text: str, unit: float, face: str, side: str, cap: str = "") -> Picture:
    """`face` is a ramp from the foot up, and `side` the colour of its depth. `cap` is a ramp for
    something that lies on top, such as snow."""
    mask = word(text, unit)
    height, width = mask.shape
    x, y = coordinates(width, height)
    picture = blank(width, height)
    for depth in (3, 2, 1):
        paste(picture, fill(shifted(mask, depth // 2, depth), side))
    rim = 1.0 * ~shifted(mask, 1, 1) - 1.0 * ~shifted(mask, -1, -1)
    paste(picture, dither(1 - (y - 2) / (height - 8) + rim * 0.3, face, 0.35) * mask)
    if cap:
        heap = (mask | shifted(mask, 0, -2)) & (y < unit + 5 + np.sin(x * 0.55) + np.sin(x * 0.23))
        paste(picture, fill(shifted(heap, 0, 1) & mask, side))
        paste(picture, dither(1.0 * shifted(heap, -1, -1), cap, 0) * heap)
    return outline(picture, "1")
