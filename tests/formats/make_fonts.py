"""Writes small TrueType and OpenType fonts with fontTools. Usage: make_fonts.py DIR"""
import os
import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

PIXEL = 128
# Rows from the top, of which the last stands on the baseline.
LATIN = {"A": ".#./#.#/###/#.#", "V": "#.#/#.#/#.#/.#.", "S": ".##/#../..#/##.", "?": "##/.#/../#.",
         " ": "."}
# The ideographs are all alike, which keeps the file small.
JAPANESE = {"あ": "#####/..#../#####/#.#.#/#####", "字": "#.#/###"}


def glyph_of(art, pen):
    for y, row in enumerate(reversed(art.split("/"))):
        for x in (x for x, mark in enumerate(row) if mark == "#"):
            pen.moveTo((x * PIXEL, y * PIXEL))
            for across, up in ((0, 1), (1, 1), (1, 0)):
                pen.lineTo(((x + across) * PIXEL, (y + up) * PIXEL))
            pen.closePath()
    return pen


def write(path, letters, ascent, more=(), kerning=None):
    art = {".notdef": "#", **{f"u{ord(letter):04X}": rows for letter, rows in letters.items()}}
    widths = {name: (len(rows.split("/")[0]) + 1) * PIXEL for name, rows in art.items()}
    font = FontBuilder(8 * PIXEL, isTTF=path.endswith(".ttf"))
    font.setupGlyphOrder(list(art))
    font.setupCharacterMap({**{code: "u5B57" for code in more},
                            **{ord(letter): f"u{ord(letter):04X}" for letter in letters}})
    if font.isTTF:
        font.setupGlyf({name: glyph_of(rows, TTGlyphPen(None)).glyph() for name, rows in art.items()})
    else:
        font.setupCFF("Test", {}, {name: glyph_of(rows, T2CharStringPen(widths[name], None))
                                   .getCharString() for name, rows in art.items()}, {})
    font.setupHorizontalMetrics({name: (width, 0) for name, width in widths.items()})
    font.setupHorizontalHeader(ascent=ascent * PIXEL, descent=-PIXEL)
    font.setupNameTable({"familyName": "Test", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    if kerning:
        font.addOpenTypeFeatures(f"feature kern {{ pos u0041 u0056 {kerning * PIXEL}; }} kern;")
    font.save(path)


os.chdir(sys.argv[1])
os.makedirs("fonts")
write("fonts/pixel.ttf", LATIN, 4, kerning=-1)
write("fonts/pixel.otf", LATIN, 4, kerning=-1)
write("fonts/japanese.ttf", JAPANESE, 5, more=range(0x4E00, 0xA000))
