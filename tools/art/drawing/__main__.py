import numpy as np

from kit import ROMS
from kit.band import bell, harp, piece, strings
from kit.panels import save_panels
from kit.pixels import coordinates, dither, framed, grids, outline
from kit.sheets import Atlas, save_png
from kit.sound import envelope, low_pass, save_ogg, save_wav, tone
from kit.tiled import Map, Tileset

from .stamps import stamps

FOLDER = ROMS / "drawing"
COLUMNS, ROWS = 64, 18
ICONS = grids("""
    ..........DC .....KKy.... .....vu..... 776655443322 ...E........
    .........DCB ....KKyKK... .....uu..... 7766.5.4.3.2 ..EF........
    ........65B. ...KKyKKKJ.. ....vuut.... 77665.4.3.2. .EFFFFFFE...
    .......FE4.. ..KKyKKKJJ.. ...vuuuut... 7766.5.4.3.. EFFEEEEEEE..
    ......FED... .77KKKKJJJ.. ..v7uuuutt.. 77665.4.3.2. .DEDDDDDEED.
    .....FED.... 77776KJJJ... ..v7uuuutt.. 7766.5.4.3.. ..DE.....ED.
    ....FED..... 677665JJ.... ..vuuuuutt.. 77665.4.3.2. ...D.....ED.
    ...FED...... .66655J..... ..uuuuutts.. 7766.5.4.3.. ........EED.
    ..yyD....... ..6555...... ...ttttts... 77665.4.3.2. ....EEEEED..
    ..3x........ ...55....... ....ssss.... 776655443322 ....DDDDD...""")


def save_palette(tileset: Tileset) -> dict[str, np.ndarray]:
    """Cuts the stamps into tiles, and gives the gids of each."""
    shelves, pieces, boxes = np.zeros((8, 16), int), {}, {}
    for name, (column, row, stamp) in stamps().items():
        if isinstance(stamp, list):
            gids = np.array([[1 + tileset.add(stamp, milliseconds=110 if len(stamp) == 6 else 200)]])
        else:
            gids = np.array([[1 + tileset.add(tile) if tile.any() else 0 for tile in np.hsplit(band, band.shape[1] // 16)]
                             for band in np.vsplit(stamp, len(stamp) // 16)])
        shelves[row:row + len(gids), column:column + gids.shape[1]] = pieces[name] = gids
        boxes[name] = column * 16, row * 16, gids.shape[1] * 16, len(gids) * 16
    palette = Map(FOLDER / "palette.tmx", 16, 8, [tileset])
    palette.tile_layer("tiles", shelves)
    layer = palette.object_layer("stamps")
    for name, (x, y, width, height) in boxes.items():
        if pieces[name].size > 1:
            palette.add_object(layer, x, y, name=name, width=width, height=height)
    palette.save()
    return pieces


def parallax(factor: float) -> dict[str, float]:
    """Tiled measures it from the view's middle, so an offset lines the layers up at the top left."""
    return {"parallaxx": factor, "parallaxy": factor,
            "offsetx": round((factor - 1) * 160), "offsety": round((factor - 1) * 105)}


def save_picture(tileset: Tileset, pieces: dict[str, np.ndarray]) -> None:
    """The picture that there is to begin with."""
    far, middle, near = np.zeros((3, ROWS, COLUMNS), int)

    def put(layer: np.ndarray, name: str, row: int, *columns: int) -> None:
        """The stamp's bottom left goes in each of those cells."""
        for column in columns:
            for (y, x), gid in np.ndenumerate(pieces[name]):
                if gid and column + x < COLUMNS:
                    layer[row - len(pieces[name]) + 1 + y, column + x] = gid

    def land(left: int, right: int, top: int, bottom: int = ROWS) -> None:
        for row in range(top, min(bottom + 1, ROWS)):
            for column in range(max(left, 0), min(right + 1, COLUMNS)):
                put(near, f"earth {1 + (column == right) - (column == left)}{1 + (row == bottom) - (row == top)}",
                    row, column)

    far[9:], middle[12:] = pieces["mist"], pieces["shade"]
    for column in range(0, COLUMNS, 10):
        put(far, "range", 8, column)
        put(far, "mountain", 8, column + 4)
    put(far, "sun", 4, 16)
    put(far, "cloud", 5, 0, 21, 33)
    put(far, "wisp", 3, 9, 27)
    put(far, "wisp", 5, 11, 30)
    put(middle, "wood", 11, *range(0, COLUMNS, 3))
    put(middle, "cloud", 4, 24, 38)
    for column, row in ((12, 6), (13, 7), (14, 6), (30, 7), (31, 6)):
        put(middle, "bird", row, column)

    near[16], near[17] = pieces["waves"], pieces["water"]
    for edges in ((-1, 9, 15), (13, 22, 14), (26, 37, 15), (41, 46, 12), (48, 64, 15), (29, 33, 7, 8)):
        land(*edges)
    for name, row, *columns in (
        ("cottage", 14, 3), ("oak", 14, 0, 34, 52), ("fence", 14, 7, 8, 30, 31, 32), ("hen", 14, 9, 57),
        ("bridge", 15, 10, 11, 12, 23, 24, 25), ("blossom", 13, 14, 20), ("tower", 13, 18), ("sheep", 13, 17),
        ("flowers", 13, 13), ("ledge", 10, 23, 37), ("flag", 9, 25), ("toadstools", 9, 38), ("toadstools", 14, 26), ("star", 9, 24),
        ("pine", 14, 27, 49, 62), ("sheep", 14, 29, 33), ("tower", 6, 30), ("flowers", 6, 29, 32), ("torch", 6, 33),
        ("pine", 11, 41), ("bush", 14, 55), ("rock", 11, 45), ("bridge", 15, 38, 39, 40, 47), ("cottage", 14, 58), ("flowers", 14, 51),
        *(("waterfall", row, 44) for row in range(12, 18)),
    ):
        put(near, name, row, *columns)

    picture = Map(FOLDER / "picture.tmx", COLUMNS, ROWS, [tileset])
    picture.image_layer("sky", "art/sky.png", (320, 210), **parallax(0))
    for name, cells, factor in (("Far", far, 0.25), ("Middle", middle, 0.5), ("Near", near, 1)):
        picture.tile_layer(name, cells, **parallax(factor))
    picture.save()


def save_sounds() -> None:
    save_ogg(FOLDER / "sounds/music.ogg", piece(0.36, "F Am Bb F Dm Am Bb C", """
        a5 - - c6 - - | e5 - - - - . | d5 - f5 bb5 - a5 | c5 - - - - . |
        f5 - - a5 - d6 | c6 - - e5 - - | d5 - f5 a5 - g5 | g5 - - - - .""", bell,
        [("0 1 2 3 4 2", harp, 0.4), ("1+3 - - - - -", strings, 0.12)]), 0.26, quality=0)
    for name, sound in {
        "paint": envelope(tone("sine", (380, 620), 0.06), decay=0.02),
        "erase": envelope(low_pass(tone("noise", (2500, 5000), 0.08), 3000), 0.02, 0.03),
        "wash": envelope(tone("sine", (700, 500, 1100), 0.12), 0.02, 0.04),
        "undo": envelope(tone("triangle", (760, 300), 0.13), decay=0.07),
        "pick": harp(880, 0.01)[:4000] * np.linspace(1, 0, 4000),
    }.items():
        save_wav(FOLDER / f"sounds/{name}.wav", sound, 0.25)


tiles = Tileset(FOLDER / "art/tiles.tsx")
save_picture(tiles, save_palette(tiles))
tiles.save()
atlas = Atlas()
for icon_name, icon in zip(("paint", "erase", "tint", "alpha", "undo"), ICONS):
    atlas.add(icon_name, outline(framed(icon, 16, 16, dy=-3), "1"))
atlas.save(FOLDER / "art/icons.json")
save_png(FOLDER / "art/sky.png", dither(coordinates(320, 210)[1] / 110 + 0.05, "opq", 0.5))
save_panels(FOLDER / "art")
save_sounds()
