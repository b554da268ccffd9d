"""Writes Tiled's tilesets (TSX) and maps (TMX)."""

import os
from collections.abc import Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from .pixels import Picture, Point
from .sheets import save_png, sheet

FLIP_X, FLIP_Y = 1 << 31, 1 << 30


class Color(str):
    """A property that Tiled edits as a colour: "#aarrggbb"."""


class File(str):
    """A property that Tiled edits as a path, from the map's folder."""


Properties = dict[str, bool | int | float | str]
_TYPES = {bool: "bool", int: "int", float: "float", str: None, Color: "color", File: "file"}


def child(parent: Element, tag: str, properties: Properties | None = None, **attributes) -> Element:
    """Adds an element. Attributes that are None are left out, and `type` is a class in Tiled."""
    element = SubElement(parent, tag, {k: str(v) for k, v in attributes.items() if v is not None})
    _add_properties(element, properties)
    return element


def _add_properties(element: Element, properties: Properties | None) -> None:
    if properties:
        holder = child(element, "properties")
        for name, value in sorted(properties.items()):
            text = str(value).lower() if isinstance(value, bool) else value
            child(holder, "property", name=name, type=_TYPES[type(value)], value=text)


def _add_points(element: Element, tag: str, points: Sequence[Point]) -> None:
    child(element, tag, points=" ".join(f"{x:g},{y:g}" for x, y in points))


def _write(path: Path, root: Element) -> None:
    indent(root, " ")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n')


class Tileset:
    """Tiles of one size, in one PNG beside the TSX file. Keywords become attributes of the XML."""

    def __init__(self, path: Path, columns: int = 16, offset: tuple[int, int] | None = None,
                 **attributes) -> None:
        self.path, self.columns, self._offset, self._attributes = path, columns, offset, attributes
        self.pictures: list[Picture] = []
        self.ids: dict[str, int] = {}
        self._details = Element("details")
        self._wang_sets = Element("wangsets")

    def add(self, picture: Picture | Sequence[Picture], name: str | None = None,
            properties: Properties | None = None, shape: Sequence[Point] | None = None,
            milliseconds: int = 120, **attributes) -> int:
        """Gives the tile's id. A list of pictures is an animation. A `shape` is for collisions."""
        frames = [picture] if isinstance(picture, np.ndarray) else list(picture)
        first = len(self.pictures)
        self.pictures += frames
        if name:
            self.ids[name] = first
        if properties or shape or attributes or len(frames) > 1:
            tile = child(self._details, "tile", properties, id=first, **attributes)
            if shape:
                group = child(tile, "objectgroup", draworder="index")
                holder = child(group, "object", id=1, x=0, y=0)
                _add_points(holder, "polygon" if len(shape) > 2 else "polyline", shape)
            if len(frames) > 1:
                animation = child(tile, "animation")
                for number in range(len(frames)):
                    child(animation, "frame", tileid=first + number, duration=milliseconds)
        return first

    def animate(self, tiles: Sequence[int], milliseconds: int) -> None:
        """Makes the first of these tiles show each in turn, for frames that lie apart."""
        animation = child(child(self._details, "tile", id=tiles[0]), "animation")
        for tile in tiles:
            child(animation, "frame", tileid=tile, duration=milliseconds)

    def add_wang_set(self, name: str, kind: str, colors: dict[str, str],
                     tiles: dict[int, Sequence[int]]) -> None:
        """`kind` is "corner", "edge" or "mixed". A tile has 8 colours, clockwise from its top."""
        wang_set = child(self._wang_sets, "wangset", name=name, type=kind, tile=-1)
        for color_name, color in colors.items():
            child(wang_set, "wangcolor", name=color_name, color=color, tile=-1, probability=1)
        for tile, wang_id in tiles.items():
            child(wang_set, "wangtile", tileid=tile, wangid=",".join(map(str, wang_id)))

    @property
    def count(self) -> int:
        return -(-len(self.pictures) // self.columns) * self.columns

    def save(self) -> None:
        image, (height, width) = sheet(self.pictures, self.columns), self.pictures[0].shape
        save_png(self.path.with_suffix(".png"), image)
        root = child(Element("file"), "tileset", version="1.10", name=self.path.stem,
                     tilewidth=width, tileheight=height, tilecount=self.count,
                     columns=self.columns, **self._attributes)
        if self._offset:
            child(root, "tileoffset", x=self._offset[0], y=self._offset[1])
        child(root, "image", source=self.path.stem + ".png", width=image.shape[1],
              height=image.shape[0])
        root.extend([*self._details, *([self._wang_sets] if len(self._wang_sets) else [])])
        _write(self.path, root)


class Map:
    """Layers are added back to front. Keywords become attributes of the XML, such as parallaxx,
    opacity or backgroundcolor. Finish the tilesets first."""

    def __init__(self, path: Path, columns: int, rows: int, tilesets: Sequence[Tileset],
                 cell: tuple[int, int] = (16, 16), orientation: str = "orthogonal",
                 properties: Properties | None = None, **attributes) -> None:
        self.path, self.columns, self.rows = path, columns, rows
        self._root = child(Element("file"), "map", properties, version="1.10",
                           orientation=orientation, renderorder="right-down", width=columns,
                           height=rows, tilewidth=cell[0], tileheight=cell[1], infinite=0,
                           **attributes)
        self._layer_count = self._object_count = 0
        self._first: dict[Tileset, int] = {}
        for tileset in tilesets:
            self._first[tileset] = 1 + sum(earlier.count for earlier in self._first)
            child(self._root, "tileset", firstgid=self._first[tileset],
                  source=os.path.relpath(tileset.path, path.parent))

    def gid(self, tileset: Tileset, tile: int | str) -> int:
        """What a cell or a tile object holds to show that tile."""
        return self._first[tileset] + (tileset.ids[tile] if isinstance(tile, str) else tile)

    def _layer(self, tag: str, name: str, properties: Properties | None, **attributes) -> Element:
        self._layer_count += 1
        return child(self._root, tag, properties, id=self._layer_count, name=name, **attributes)

    def tile_layer(self, name: str, gids: np.ndarray, properties: Properties | None = None,
                   **attributes) -> None:
        layer = self._layer("layer", name, properties, width=self.columns, height=self.rows,
                            **attributes)
        rows = ",\n".join(",".join(map(str, row)) for row in gids)
        child(layer, "data", encoding="csv").text = f"\n{rows}\n"

    def image_layer(self, name: str, source: str, size: tuple[int, int],
                    properties: Properties | None = None, **attributes) -> None:
        layer = self._layer("imagelayer", name, properties, **attributes)
        child(layer, "image", source=source, width=size[0], height=size[1])

    def object_layer(self, name: str, properties: Properties | None = None,
                     **attributes) -> Element:
        return self._layer("objectgroup", name, properties, **attributes)

    def add_object(self, layer: Element, x: float, y: float, properties: Properties | None = None,
                   polygon: Sequence[Point] | None = None, polyline: Sequence[Point] | None = None,
                   **attributes) -> int:
        """Gives its id. With no size and no points it is a point. A tile object has a gid, and
        its y is that of its foot."""
        self._object_count += 1
        element = child(layer, "object", properties, id=self._object_count, **attributes, x=x, y=y)
        if polygon or polyline:
            _add_points(element, "polygon" if polygon else "polyline", polygon or polyline)
        elif "width" not in attributes:
            child(element, "point")
        return self._object_count

    def save(self) -> None:
        self._root.set("nextlayerid", str(self._layer_count + 1))
        self._root.set("nextobjectid", str(self._object_count + 1))
        _write(self.path, self._root)
