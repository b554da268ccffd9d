"""Writes pictures as indexed PNG files, and animations as Aseprite exports them."""

import json
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from .palette import RGB
from .pixels import Picture, blank, paste


def save_png(path: Path, picture: Picture) -> None:
    """Every file has the whole palette in the same order, so one kawara.palette recolours any."""
    height, width = picture.shape
    image = Image.frombytes("P", (width, height), picture.astype("uint8").tobytes())
    image.putpalette([channel for color in RGB for channel in color])
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, optimize=True, transparency=0)


def sheet(pictures: Sequence[Picture], columns: int) -> Picture:
    """Lays pictures of one size out in rows."""
    height, width = pictures[0].shape
    result = blank(width * columns, height * -(-len(pictures) // columns))
    for number, picture in enumerate(pictures):
        paste(result, picture, number % columns * width, number // columns * height)
    return result


class Atlas:
    """Frames of any sizes. An animation's frames are named NAME_0, NAME_1 and so on."""

    def __init__(self) -> None:
        self._frames: list[tuple[str, Picture, int]] = []
        self._tags: list[dict] = []

    def add(self, name: str, picture: Picture, milliseconds: int = 100) -> None:
        self._frames.append((name, picture, milliseconds))

    def animate(self, name: str, frames: Sequence[Picture],
                milliseconds: int | Sequence[int] = 100) -> None:
        first = len(self._frames)
        self._tags.append(
            {"name": name, "from": first, "to": first + len(frames) - 1, "direction": "forward"})
        times = [milliseconds] * len(frames) if isinstance(milliseconds, int) else milliseconds
        for number, (picture, time) in enumerate(zip(frames, times, strict=True)):
            self.add(f"{name}_{number}", picture, time)

    def save(self, path: Path, width: int = 256) -> None:
        """Writes the JSON file, and a PNG beside it."""
        boxes, x, y, bottom = [], 0, 0, 0
        for _, picture, _ in self._frames:
            h, w = picture.shape
            if x + w > width:
                x, y = 0, bottom
            boxes.append({"x": x, "y": y, "w": w, "h": h})
            x, bottom = x + w, max(bottom, y + h)
        size = {"w": max(box["x"] + box["w"] for box in boxes), "h": bottom}
        image, lines = blank(size["w"], size["h"]), []
        for (name, picture, time), box in zip(self._frames, boxes):
            paste(image, picture, box["x"], box["y"])
            lines.append(json.dumps({"filename": name, "frame": box, "duration": time}))
        save_png(path.with_suffix(".png"), image)
        meta = json.dumps({"image": path.stem + ".png", "size": size})[:-1]
        frames, tags = ",\n ".join(lines), ",\n ".join(map(json.dumps, self._tags))
        path.write_text(
            f'{{"frames": [\n {frames}\n],\n"meta": {meta}, "frameTags": [\n {tags}\n]}}}}\n')
