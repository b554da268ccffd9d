"""Writes indexed .aseprite files, with layers, tags and slices."""

import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .palette import RGB
from .pixels import Picture, framed

Box = tuple[int, int, int, int]
Frame = Picture | Sequence[Picture | None]  # A picture for each layer, or for only the last.

_LAYER, _CEL, _TAGS, _PALETTE, _SLICE = 0x2004, 0x2005, 0x2018, 0x2019, 0x2022


def _chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def _string(text: str) -> bytes:
    return struct.pack("<H", len(text.encode())) + text.encode()


def _cel(layer: int, picture: Picture) -> bytes:
    """Trimmed and compressed, as Aseprite keeps it."""
    rows, columns = np.nonzero(picture)
    kept = picture[rows.min():rows.max() + 1, columns.min():columns.max() + 1].astype(np.uint8)
    head = struct.pack("<HhhBHh5xHH", layer, columns.min(), rows.min(), 255, 2, 0, *kept.shape[::-1])
    return _chunk(_CEL, head + zlib.compress(kept.tobytes(), 9))


class Document:
    """`layers` gives each name its opacity, from the back. A picture that is smaller than the
    document stands on the middle of its bottom edge."""

    def __init__(self, width: int, height: int, layers: dict[str, int] | None = None) -> None:
        self.width, self.height = width, height
        self._layers = layers or {"art": 255}
        self._frames: list[tuple[Sequence[Picture | None], int]] = []
        self._tags: list[bytes] = []
        self._slices: list[bytes] = []

    def tag(self, name: str, frames: Sequence[Frame], milliseconds: int | Sequence[int] = 100) -> None:
        first = len(self._frames)
        times = [milliseconds] * len(frames) if isinstance(milliseconds, int) else milliseconds
        for frame, time in zip(frames, times, strict=True):
            alone = isinstance(frame, np.ndarray)
            self._frames.append(([None] * (len(self._layers) - 1) + [frame] if alone else frame, time))
        self._tags.append(struct.pack("<HHBH10x", first, len(self._frames) - 1, 0, 0) + _string(name))

    def slice(self, name: str, box: Box, center: Box | None = None,
              pivot: tuple[int, int] | None = None) -> None:
        """It is the same in every frame. `center` and `pivot` count from its own corner."""
        body = struct.pack("<II4x", 1, bool(center) + 2 * bool(pivot)) + _string(name)
        self._slices.append(_chunk(_SLICE, body + b"".join(
            struct.pack("<i", number) for number in (0, *box, *(center or ()), *(pivot or ())))))

    def _opening_chunks(self) -> list[bytes]:
        colors = b"".join(struct.pack("<H4B", 0, *color, 255) for color in RGB)
        chunks = [_chunk(_PALETTE, struct.pack("<III8x", len(RGB), 0, len(RGB) - 1) + colors)]
        chunks += [_chunk(_LAYER, struct.pack("<6HB3x", 3, 0, 0, 0, 0, 0, opacity) + _string(name))
                   for name, opacity in self._layers.items()]
        chunks.append(_chunk(_TAGS, struct.pack("<H8x", len(self._tags)) + b"".join(self._tags)))
        return chunks + self._slices

    def save(self, path: Path) -> None:
        frames = b""
        for number, (pictures, time) in enumerate(self._frames):
            chunks = self._opening_chunks() if number == 0 else []
            chunks += [_cel(layer, framed(picture, self.width, self.height))
                       for layer, picture in enumerate(pictures) if picture is not None and picture.any()]
            body = b"".join(chunks)
            frames += struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, len(chunks), time, len(chunks)) + body
        header = struct.pack("<I5HIH8xB3xHBBhhHH84x", 128 + len(frames), 0xA5E0, len(self._frames),
                             self.width, self.height, 8, 1, 100, 0, len(RGB), 1, 1, 0, 0, 16, 16)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(header + frames)
