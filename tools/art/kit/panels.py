"""Boxes for text and buttons, to be cut in nine with a border of 4."""

from pathlib import Path

from .pixels import grid, recolor
from .sheets import save_png

PANEL = grid("""
    .0000000000.
    0Ffeeeeeefe0
    0fdcccccced0
    0ec111111cc0
    0ec111111cc0
    0ec111111cc0
    0ec111111cc0
    0ec111111cc0
    0ec111111cc0
    0feddddddec0
    0edbbbbbbcb0
    .0000000000.""")
SLOT = grid("""
    .0000000000.
    044444444430
    043333333320
    043333333320
    043333333320
    043333333320
    043333333320
    043333333320
    043333333320
    043333333320
    032222222220
    .0000000000.""")


def save_panels(folder: Path) -> None:
    save_png(folder / "panel.png", PANEL)
    save_png(folder / "slot.png", SLOT)
    save_png(folder / "chosen.png", recolor(SLOT, "234", "DEF"))
