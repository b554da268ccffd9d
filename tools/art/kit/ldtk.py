"""Writes projects as LDtk 1.5 saves them, with one tileset and a grid of 16 pixels."""

import json
import uuid
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import numpy as np

CELL, VERSION = 16, "1.5.3"
Value = bool | int | str  # A text that starts with "#" is a colour.

_HEADER = {"fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
           "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": VERSION, "url": "https://ldtk.io"}


@dataclass
class Layer:
    name: str
    kind: str = "Tiles"  # Or "Entities" or "IntGrid".
    opacity: float = 1
    values: list[tuple[str, str, str]] = field(default_factory=list)  # Name, colour and group, from 1.


@dataclass
class Entity:
    """x and y are the middle of its bottom edge."""
    name: str
    x: int
    y: int
    width: int = CELL
    height: int = CELL
    fields: dict[str, Value] = field(default_factory=dict)


@dataclass
class Level:
    name: str
    place: tuple[int, int]  # In the world, in cells.
    grid: np.ndarray  # The values of the IntGrid layer.
    fields: dict[str, Value] = field(default_factory=dict)
    tiles: dict[str, dict[tuple[int, int], list[int]]] = field(default_factory=dict)  # By row and column.
    entities: list[Entity] = field(default_factory=list)


def _iid(*names: object) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, repr(names)))


def _type_of(value: Value) -> str:
    if isinstance(value, str):
        return "Color" if value.startswith("#") else "String"
    return "Bool" if isinstance(value, bool) else "Int"


def _nulls(names: str) -> dict[str, None]:
    return dict.fromkeys(names.split())


def _dump(path: Path, value: dict) -> None:
    """With a line for each layer and entity, so that a change shows in a diff."""
    text = json.dumps(value, separators=(",", ":"))
    for start in ('{"__identifier"', '{"identifier"', '{"__type"'):
        text = text.replace(start, "\n" + start)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text + "\n")


class Project:
    """`layers` go from the back. The definitions of entities and fields follow from their uses."""

    def __init__(self, image: str, size: tuple[int, int], layers: list[Layer], background: str) -> None:
        self._image, self._size, self._background = image, size, background
        self._uids = count(1)
        self._tileset = next(self._uids)
        self._layers = [(layer, next(self._uids)) for layer in reversed(layers)]
        self._entities: dict[str, dict] = {}
        self._level_fields: list[dict] = []

    def _fields(self, definitions: list[dict], values: dict[str, Value]) -> list[dict]:
        instances = []
        for name, value in values.items():
            kind = _type_of(value)
            if all(known["identifier"] != name for known in definitions):
                definitions.append({
                    "identifier": name, "__type": kind, "uid": next(self._uids), "type": f"F_{kind}",
                    "isArray": False, "canBeNull": kind == "String", "editorDisplayMode": "ValueOnly",
                    "editorDisplayScale": 1, "editorDisplayPos": "Above", "editorLinkStyle": "StraightArrow",
                    "editorAlwaysShow": False, "editorShowInWorld": True, "editorCutLongValues": True,
                    "useForSmartColor": False, "exportToToc": False, "searchable": False,
                    "symmetricalRef": False, "autoChainRef": True, "allowOutOfLevelRef": True,
                    "allowedRefs": "OnlySame", "allowedRefTags": [],
                    **_nulls("doc arrayMinLength arrayMaxLength editorDisplayColor editorTextSuffix "
                             "editorTextPrefix min max regex acceptFileTypes defaultOverride "
                             "textLanguageMode allowedRefsEntityUid tilesetUid")})
            typed = ({"id": "V_Int", "params": [int(str(value)[1:], 16)]} if kind == "Color"
                     else {"id": f"V_{kind}", "params": [value]})
            uid = next(known["uid"] for known in definitions if known["identifier"] == name)
            instances.append({"__identifier": name, "__type": kind, "__value": value, "__tile": None,
                              "defUid": uid, "realEditorValues": [typed]})
        return instances

    def _entity(self, level: Level, number: int, entity: Entity) -> dict:
        if entity.name not in self._entities:
            self._entities[entity.name] = {
                "identifier": entity.name, "uid": next(self._uids), "tags": [], "exportToToc": False,
                "allowOutOfBounds": False, "width": CELL, "height": CELL, "resizableX": True,
                "resizableY": True, "keepAspectRatio": False, "tileOpacity": 1, "fillOpacity": 0.1,
                "lineOpacity": 1, "hollow": False, "color": "#" + _iid(entity.name)[:6].upper(),
                "renderMode": "Rectangle", "showName": True, "tileRenderMode": "FitInside",
                "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
                "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 1, "fieldDefs": [],
                **_nulls("doc minWidth maxWidth minHeight maxHeight tilesetId tileRect uiTileRect")}
        definition = self._entities[entity.name]
        return {"__identifier": entity.name, "__grid": [entity.x // CELL, (entity.y - 1) // CELL],
                "__pivot": [0.5, 1], "__tags": [], "__tile": None, "__smartColor": definition["color"],
                "iid": _iid(level.name, number), "width": entity.width, "height": entity.height,
                "defUid": definition["uid"], "px": [entity.x, entity.y],
                "fieldInstances": self._fields(definition["fieldDefs"], entity.fields),
                "__worldX": level.place[0] * CELL + entity.x, "__worldY": level.place[1] * CELL + entity.y}

    def _layer_definition(self, layer: Layer, uid: int) -> dict:
        groups = ["", *sorted({group for _, _, group in layer.values} - {""})]
        return {
            "__type": layer.kind, "identifier": layer.name, "type": layer.kind, "uid": uid, "gridSize": CELL,
            "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": layer.opacity, "inactiveOpacity": 1,
            "hideInList": False, "hideFieldsWhenInactive": True, "canSelectWhenInactive": True,
            "renderInWorldView": True, "pxOffsetX": 0, "pxOffsetY": 0, "parallaxFactorX": 0,
            "parallaxFactorY": 0, "parallaxScaling": True, "requiredTags": [], "excludedTags": [],
            "uiFilterTags": [], "useAsyncRender": False, "autoRuleGroups": [], "tilePivotX": 0, "tilePivotY": 0,
            "intGridValues": [{"value": value, "identifier": name, "color": color, "tile": None,
                               "groupUid": groups.index(group)}
                              for value, (name, color, group) in enumerate(layer.values, 1)],
            "intGridValuesGroups": [{"uid": number, "identifier": group, "color": None}
                                    for number, group in enumerate(groups) if group],
            "tilesetDefUid": self._tileset if layer.kind == "Tiles" else None,
            **_nulls("doc uiColor autoTilesKilledByOtherLayerUid autoSourceLayerDefUid biomeFieldUid")}

    def _layer(self, level: Level, level_uid: int, layer: Layer, uid: int) -> dict:
        (rows, columns), across, tiled = level.grid.shape, self._size[0] // CELL, layer.kind == "Tiles"
        tiles = [{"px": [column * CELL, row * CELL], "src": [tile % across * CELL, tile // across * CELL],
                  "f": 0, "t": tile, "d": [row * columns + column], "a": 1}
                 for (row, column), stack in sorted(level.tiles.get(layer.name, {}).items()) for tile in stack]
        entities = enumerate(level.entities if layer.kind == "Entities" else [])
        return {
            "__identifier": layer.name, "__type": layer.kind, "__cWid": columns, "__cHei": rows,
            "__gridSize": CELL, "__opacity": layer.opacity, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "__tilesetDefUid": self._tileset if tiled else None, "__tilesetRelPath": self._image if tiled else None,
            "iid": _iid(level.name, layer.name), "levelId": level_uid, "layerDefUid": uid, "pxOffsetX": 0,
            "pxOffsetY": 0, "visible": True, "optionalRules": [], "autoLayerTiles": [], "seed": 1,
            "intGridCsv": level.grid.ravel().tolist() if layer.kind == "IntGrid" else [],
            "overrideTilesetUid": None, "gridTiles": tiles,
            "entityInstances": [self._entity(level, *entry) for entry in entities]}

    def _level(self, level: Level) -> dict:
        uid, (rows, columns) = next(self._uids), level.grid.shape
        return {
            "identifier": level.name, "iid": _iid(level.name), "uid": uid, "worldX": level.place[0] * CELL,
            "worldY": level.place[1] * CELL, "worldDepth": 0, "pxWid": columns * CELL, "pxHei": rows * CELL,
            "__bgColor": self._background, "useAutoIdentifier": False, "bgPivotX": 0.5, "bgPivotY": 0.5,
            "__smartColor": "#9697A2", "__neighbours": [],
            **_nulls("bgColor bgRelPath bgPos __bgPos externalRelPath"),
            "fieldInstances": self._fields(self._level_fields, level.fields),
            "layerInstances": [self._layer(level, uid, *entry) for entry in self._layers]}

    def save(self, path: Path, levels: list[Level], separate: bool = False) -> None:
        """With `separate`, each level is a file in a folder that is named as the project."""
        written = [self._level(level) for level in levels]
        for level in written if separate else []:
            name = f"{path.stem}/{level['identifier']}.ldtkl"
            _dump(path.parent / name, {"__header__": _HEADER, **level})
            level.update(externalRelPath=name, layerInstances=None)
        width, height = self._size
        tileset = {"__cWid": width // CELL, "__cHei": height // CELL, "identifier": "Tiles", "uid": self._tileset,
                   "relPath": self._image, "pxWid": width, "pxHei": height, "tileGridSize": CELL, "spacing": 0,
                   "padding": 0, "tags": [], "enumTags": [], "customData": [], "savedSelections": [],
                   **_nulls("embedAtlas tagsSourceEnumUid cachedPixelData")}
        _dump(path, {
            "__header__": _HEADER, "iid": _iid(path.parent.name), "jsonVersion": VERSION, "appBuildId": 473702,
            "nextUid": next(self._uids), "identifierStyle": "Capitalize", "toc": [], "worldLayout": "Free",
            "worldGridWidth": 256, "worldGridHeight": 256, "defaultLevelWidth": 320, "defaultLevelHeight": 240,
            "defaultPivotX": 0.5, "defaultPivotY": 1, "defaultGridSize": CELL, "defaultEntityWidth": CELL,
            "defaultEntityHeight": CELL, "bgColor": self._background, "defaultLevelBgColor": self._background,
            "minifyJson": True, "externalLevels": separate, "exportTiled": False, "simplifiedExport": False,
            "imageExportMode": "None", "exportLevelBg": True, "backupOnSave": False, "backupLimit": 10,
            "levelNamePattern": "Level_%idx", "customCommands": [], "flags": ["UseMultilinesType"],
            **_nulls("pngFilePattern backupRelPath tutorialDesc"),
            "defs": {"layers": [self._layer_definition(*entry) for entry in self._layers],
                     "entities": list(self._entities.values()), "tilesets": [tileset], "enums": [],
                     "externalEnums": [], "levelFields": self._level_fields},
            "levels": written, "worlds": [], "dummyWorldIid": _iid(path.parent.name, "world")})
