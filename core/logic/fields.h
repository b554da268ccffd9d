/* The field tables and enums of timers, terrain and scenery: see base/fields.h. */
#ifndef KWR_LOGIC_FIELDS_H
#define KWR_LOGIC_FIELDS_H

#include "base/fields.h"
#include "logic/tweens/fields.h"

#include <kawara/scenery.h>
#include <kawara/terrain.h>
#include <kawara/timer.h>

enum { KWR_LONGEST_PIECE = 1 << 18 }; /* So that a whole round of a bag fits 31 bits. */

/* clang-format off */
#define KWR_HEADINGS(X) \
    X(KWR_HEADING_RIGHT, "right") \
    X(KWR_HEADING_LEFT, "left") \
    X(KWR_HEADING_DOWN, "down") \
    X(KWR_HEADING_UP, "up")

#define KWR_SHEETS(X) \
    X(KWR_SHEET_NONE, "none") \
    X(KWR_SHEET_EDGE, "edge") \
    X(KWR_SHEET_CORNER, "corner") \
    X(KWR_SHEET_BLOB, "blob") \
    X(KWR_SHEET_GROUP, "group") \
    X(KWR_SHEET_WALL, "wall") \
    X(KWR_SHEET_FENCE, "fence")

/* A timer keeps `elapsed` in units of its own, and so checks it by hand. */
#define KWR_TIMER_FIELDS(X, T) \
    X(T, count, UINT, 1, ANY, LUA("Calls left, after which it removes itself. 0 is for ever.")) \
    X(T, interval, TIME, 1, FROM(0, KWR_TIME_MAX), LUA("Seconds.")) \
    X(T, elapsed, TIME, 1, ANY, LUA("Of the present interval.")) \
    X(T, paused, BOOL, 1, ANY, LUA(""))

#define KWR_LANE_FIELDS(X, T) \
    X(T, heading, ENUM, 1, ONE_OF(KWR_HEADINGS), LUA("Where new pieces come from.")) \
    X(T, origin, POINT, 1, ANY, AXES(x, y, "Where it starts, before it has slid.")) \
    X(T, travel, COORD, 1, WITHIN(KWR_COORD_MAX), LUA("How far it has slid backwards.")) \
    X(T, speed, FIXED, 1, ANY, LUA("Added to `travel` each second.")) \
    X(T, margin, FIXED, 1, FROM(0, INT32_MAX), \
      LUA("Pieces come this many pixels early, and go as many late.")) \
    X(T, camera, HANDLE, 1, TO(camera), LUA("Whose view it fills. The scene's by default.")) \
    X(T, layer, HANDLE, 1, TO(batch), \
      LUA("Whose scroll factor it takes, and where a strip draws.")) \
    X(T, view, BOX, 1, FROM(0, KWR_COORD_MAX), BY_HAND)

#define KWR_PIECE_FIELDS(X, T) \
    X(T, tile, UINT, 1, ANY, BY_HAND) \
    X(T, tileset, HANDLE, 1, TO(tileset), BY_HAND) \
    X(T, length, INT, 1, FROM(1, KWR_LONGEST_PIECE), \
      LUA("Pixels to the next piece. The picture's by default.")) \
    X(T, weight, UINT, 1, FROM(0, KWR_STRIP_MAX_WEIGHT), LUA("How many of it the bag holds.")) \
    X(T, offset, VEC, 1, ANY, PAIR("Moves its picture.")) \
    X(T, rare, BOOL, 1, ANY, LUA("Made anew each time.")) \
    X(T, flip_x, BOOL, 1, ANY, LUA("")) \
    X(T, flip_y, BOOL, 1, ANY, LUA(""))

/* A strip keeps these in its bag. */
#define KWR_STRIP_FIELDS(X, T) \
    X(T, piece_count, UINT, 0, ANY, BY_HAND) \
    X(T, pieces, OTHER, 0, ANY, BY_HAND) \
    X(T, seed, UINT, 0, ANY, BY_HAND) \
    X(T, align, FIXED, 0, ANY, BY_HAND) \
    X(T, shuffle, BOOL, 0, ANY, BY_HAND)

#define KWR_ITEM_FIELDS(X, T) \
    X(T, kind, INT, 1, ANY, BY_HAND) \
    X(T, distance, COORD, 1, WITHIN(KWR_COORD_MAX), LUA("")) \
    X(T, length, COORD, 1, FROM(0, KWR_COORD_MAX), LUA("")) \
    X(T, period, COORD, 1, ANY, LUA("It comes again this much further on, for ever.")) \
    X(T, across, FIXED, 1, ANY, LUA("Moves it down, or right on an upright lane.")) \
    X(T, rare, BOOL, 1, ANY, LUA(""))

#define KWR_RULE_FIELDS(X, T) \
    X(T, pattern, TEXT, 0, ANY, \
      LUA("Three rows, as \"?.? .## ?#?\": `#` must join, `.` must not, `?` may.")) \
    X(T, mirror_x, BOOL, 0, ANY, LUA("Also try it mirrored, with its tile flipped to suit.")) \
    X(T, mirror_y, BOOL, 0, ANY, LUA("")) \
    X(T, turn, BOOL, 0, ANY, LUA("Also try it turned by quarters."))

#define KWR_TERRAIN_FIELDS(X, T) \
    X(T, sheet, ENUM, 0, ONE_OF(KWR_SHEETS), BY_HAND) \
    X(T, file, HANDLE, 0, ANY, BY_HAND) \
    X(T, rules, OTHER, 0, ANY, BY_HAND) \
    X(T, variants, OTHER, 0, ANY, BY_HAND) \
    X(T, rule_count, UINT, 0, ANY, BY_HAND) \
    X(T, variant_count, UINT, 0, ANY, BY_HAND) \
    X(T, wang_set, TEXT, 0, ANY, \
      LUA("The name of one from Tiled. Old terrains are the set \"Terrains\".")) \
    X(T, color, TEXT, 0, ANY, \
      LUA("The Wang colour to paint. By default the one named as the set, or the first.")) \
    X(T, erased_color, TEXT, 0, ANY, \
      LUA("The one that erasing leaves. By default what `color` borders on most.")) \
    X(T, tileset, HANDLE, 0, TO(tileset), \
      LUA("One of the layer's. By default its first, or the Wang set's.")) \
    X(T, first_tile, UINT, 0, ANY, LUA("The id where the sheet or the rules' tiles start.")) \
    X(T, erased, UINT, 0, ANY, LUA("The cell that erasing leaves. Empty by default.")) \
    X(T, seed, INT, 0, ANY, LUA("Variants follow from this and the cell's place.")) \
    X(T, joins_border, BOOL, 0, ANY, \
      LUA("Whether it treats the cells outside the layer as its own."))

#define KWR_LOGIC_ENUMS(X) \
    X(kwr_heading, KWR_HEADINGS, Heading) \
    X(kwr_sheet, KWR_SHEETS, )
#define KWR_LOGIC_TABLES(X) \
    X(kwr_timer_desc, KWR_TIMER_FIELDS, Timer) \
    X(kwr_tween_desc, KWR_TWEEN_FIELDS, ) \
    X(kwr_lane_desc, KWR_LANE_FIELDS, Lane) \
    X(kwr_piece_desc, KWR_PIECE_FIELDS, PieceOptions) \
    X(kwr_strip_desc, KWR_STRIP_FIELDS, ) \
    X(kwr_item_desc, KWR_ITEM_FIELDS, ItemOptions) \
    X(kwr_rule_desc, KWR_RULE_FIELDS, RuleOptions) \
    X(kwr_terrain_desc, KWR_TERRAIN_FIELDS, TerrainOptions)
/* clang-format on */

#endif
