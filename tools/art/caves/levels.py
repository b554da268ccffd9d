"""Paints each plan as whole pictures, and cuts those into tiles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from kit.pixels import Mask, Picture, blank, coordinates, noise, outline, paste
from kit.rock import Stones, depth_of, ground, repeated

from . import decor, plans

CELL = 16
Plan = np.ndarray  # Of characters, by row and column.
Decor = Callable[[Random], Picture]

# A cell's Impact id, and how far down its floor is at its left and right sides.
SHAPES = {"#": (1, 0, 0), "/": (2, 16, 0), "\\": (24, 0, 16), "1": (3, 16, 8), "2": (4, 8, 0),
          "3": (25, 0, 8), "4": (26, 8, 16), "=": (12, 16, 16)}
CLASSES = {"S": "start", "D": "door", "E": "ember", "T": "torch", "*": "gem", "^": "spikes",
           "M": "spring", "~": "flood", "b": "beetle", "v": "bat", "j": "jelly", "c": "cinder",
           "L": "lift", "?": "hint", "s": "sunbeam", "d": "drip"}


@dataclass
class Level:
    name: str
    sections: tuple[str, ...]
    stones: Stones
    rock: str  # Ramps.
    cap: str
    wall: str
    standing: list[Decor]
    hanging: list[Decor]
    glowing: list[Decor]
    hints: tuple[str, ...] = ()
    blades: bool = True

    @property
    def plan(self) -> Plan:
        parts = [np.array([list(row) for row in text.split()]) for text in self.sections]
        rows = max(map(len, parts))
        return np.hstack(
            [np.pad(part, ((rows - len(part), 0), (0, 0)), constant_values="#") for part in parts])


def courses() -> np.ndarray:
    """Blocks of masonry, of three lengths."""
    y, x = np.indices((64, 64))
    along = (x + np.array([0, 9, 20, 5, 27, 13, 2, 22])[y // 8]) % 64
    return y // 8 * 4 + np.digitize(along, (18, 32, 52))


LEVELS = [
    Level("hollow", plans.HOLLOW, Stones.boulders(64, (15, 11), 3), "01abcde", "hijkl", "0ggss",
          [lambda r: decor.fern(r, "hij"), lambda r: decor.tuft(r, "hijk"),
           lambda r: decor.fern(r, "ijk"), lambda r: decor.pebbles(r, "1345")],
          [decor.vine, decor.vine, lambda r: decor.dripstone(r, "0abcd")],
          [lambda r: decor.toadstools(r, "stuv7"), lambda r: decor.toadstools(r, "opqr7")],
          ("← → run     B or Z jumps", "Hold the button to jump higher")),
    Level("halls", plans.HALLS, Stones(courses()), "0123456", "stuvv", "01mmn",
          [decor.kelp, lambda r: decor.tuft(r, "stu"), lambda r: decor.pebbles(r, "1345")],
          [decor.chain, decor.vine, lambda r: decor.dripstone(r, "0234")],
          [lambda r: decor.crystals(r, "mopq7"), lambda r: decor.crystals(r, "stuv7")],
          ("Tap B or Z to swim",)),
    Level("deep", plans.DEEP, Stones.boulders(64, (11, 16), 8), "001G234", "bcdef", "00aaA",
          [lambda r: decor.pebbles(r, "0234"), lambda r: decor.tuft(r, "abc", 7)],
          [lambda r: decor.dripstone(r, "0123"), lambda r: decor.dripstone(r, "0G34"), decor.chain],
          [lambda r: decor.crystals(r, "ACDEF")], blades=False),
]


def collision_ids(plan: Plan) -> np.ndarray:
    return np.vectorize(lambda letter: SHAPES.get(letter, (0,))[0])(plan)


def shape_of(letter: str) -> Mask:
    _, left, right = SHAPES.get(letter, (0, CELL, CELL))
    x, y = coordinates(CELL, CELL)
    return y > left + (right - left) * x / CELL


def things(level: Level) -> Iterator[tuple[str, int, int, dict]]:
    """Each one's class, the top left of its cell, and its properties."""
    plan, hints = level.plan, iter(level.hints)
    for column, row in np.argwhere(np.isin(plan.T, list(CLASSES))).tolist():
        letter, properties = plan[row, column], {}
        if letter == "L":
            right, up = "".join(plan[row, column + 1:]), "".join(plan[row - 1::-1, column])
            properties = {"travel_x": (len(right) - len(right.lstrip("-"))) * CELL,
                          "travel_y": (len(up.lstrip("|")) - len(up)) * CELL}
        elif letter == "d":
            properties = {"fall": int(np.argmax(np.isin(plan[row:, column], list(SHAPES)))) * CELL}
        elif letter == "?":
            properties = {"text": next(hints)}
        yield CLASSES[letter], column * CELL, row * CELL, properties


def paint_wall(level: Level, solid: Mask) -> Picture:
    """The cave's far side, which clings to the rock and is open in between."""
    height, width = solid.shape
    cell_depth = depth_of(~solid[CELL // 2::CELL, CELL // 2::CELL], 6)
    reach = noise(width // CELL, height // CELL, (5, 4), 4) * 5.5 - 1.4
    mask = (cell_depth <= np.maximum(reach, 0)).repeat(CELL, 0).repeat(CELL, 1)
    stones = Stones.boulders(32, (11, 8), 5)
    shape = stones.at_middles(mask & (depth_of(mask, 5) > 4))
    tone = 2 + (repeated(stones.chance, solid) > 0.55)
    return outline(stones.paint(tone, level.wall[1] + level.wall[1:]) * shape, level.wall[1])


def paint_planks(plan: Plan, picture: Picture) -> None:
    for row, column in np.argwhere(plan == "=").tolist():
        x, y = column * CELL, row * CELL
        if plan[row, column - 1] != "=":
            paste(picture, decor.BRACKET, x + 1, y + 4)
        if plan[row, column + 1] != "=":
            paste(picture, decor.BRACKET[:, ::-1], x + 7, y + 4)
        paste(picture, decor.PLANKS, x, y)


def paint_ropes(plan: Plan, picture: Picture) -> None:
    """Planks hang from whatever is above their ends."""
    for row, column in np.argwhere(plan == "=").tolist():
        for side, x in ((-1, 3), (1, 11)):
            if plan[row, column + side] == "=":
                continue
            for above in reversed(range(row)):
                paste(picture, decor.ROPE, column * CELL + x, above * CELL)
                if plan[above, column] in "#=":
                    break


def scatter(level: Level, behind: Picture, glowing: Picture) -> None:
    plan, random = level.plan, Random(level.name)

    def pick(makers: list[Decor]) -> Picture:
        return random.choice(makers)(Random(random.randrange(3)))  # Three of a kind share tiles.

    for row, column in np.argwhere(plan[1:-1] == ".").tolist():
        row, middle, roll = row + 1, column * CELL + CELL // 2, random.random()
        if plan[row + 1, column] == "#" and roll < 0.75:
            glows = roll < 0.2 and "".join(plan[row, column - 1:column + 2]) == "..."
            target = glowing if glows else behind
            picture = pick(level.glowing if glows else level.standing)
            paste(target, picture, middle - picture.shape[1] // 2, (row + 1) * CELL - len(picture))
        elif plan[row - 1, column] == "#" and roll < 0.6:
            picture = pick(level.hanging)
            paste(behind, picture, middle - picture.shape[1] // 2, row * CELL - 4)


def paint(level: Level) -> dict[str, Picture]:
    """The layers, from back to front."""
    plan = level.plan
    solid = np.block([[shape_of(letter) for letter in row] for row in plan])
    rock = ground(solid, level.stones, level.rock, level.cap, (8, 16, 25, 36), blades=level.blades)
    behind, glowing = (blank(*solid.shape[::-1]) for _ in range(2))
    paint_ropes(plan, behind)
    scatter(level, behind, glowing)
    paint_planks(plan, glowing)  # So that they show in the dark.
    return {"wall": paint_wall(level, solid), "decor": behind, "rock": rock, "glow": glowing}


def cut(layers: dict[str, Picture]) -> tuple[list[Picture], dict[str, np.ndarray]]:
    """The different tiles, and for each layer its cells, in which 0 is empty and 1 the first."""
    def split(picture: Picture) -> np.ndarray:
        return picture.reshape(-1, CELL, picture.shape[1] // CELL, CELL).swapaxes(1, 2)

    covered = split(layers["rock"]).all((2, 3))
    numbers: dict[bytes, int] = {}
    cells = {name: np.zeros(covered.shape, int) for name in layers}
    for name, picture in layers.items():
        tiles = split(picture)
        for row, column in np.argwhere(tiles.any((2, 3)) & (~covered | (name == "rock"))):
            pixels = tiles[row, column].tobytes()
            cells[name][row, column] = numbers.setdefault(pixels, len(numbers) + 1)
    return [np.frombuffer(key, np.uint8).reshape(CELL, CELL) for key in numbers], cells
