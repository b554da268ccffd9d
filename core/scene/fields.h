/* The field tables of scenes and all that is drawn in them: see base/fields.h. */
#ifndef KWR_SCENE_FIELDS_H
#define KWR_SCENE_FIELDS_H

#include "base/fields.h"
#include "scene/enums.h"

#include <kawara/lines.h>
#include <kawara/shapes.h>
#include <kawara/sprite_layer.h>

/* clang-format off */
#define KWR_SCENE_FIELDS(X, T) \
    X(T, z, INT, 1, ANY, LUA("Higher is nearer.")) \
    X(T, visible, BOOL, 1, ANY, LUA("")) \
    X(T, paused, BOOL, 1, ANY, LUA("Stops all that moves in it. It is still drawn.")) \
    X(T, speed, FIXED, 2, FROM(0, KWR_SPEED_MAX), \
      LUA("Of its clock and all that moves in it: 1 by default, and at most 16."))

#define KWR_CAMERA_FIELDS(X, T) \
    X(T, z, INT, 1, ANY, LUA("Among its scene's cameras.")) \
    X(T, viewport, RECT, 1, FROM(1, KWR_VIEWPORT_MAX_SIDE), \
      LUA("In screen pixels. The whole screen at first.")) \
    X(T, scroll, POINT, 1, ANY, \
      AXES(scroll_x, scroll_y, "The world point at its top left, before zoom and rotation.")) \
    X(T, bounds, BOX, 1, FROM(0, 2 * KWR_COORD_MAX), \
      LUA("The view stays inside. A width or height of 0 leaves that axis free.")) \
    X(T, zoom, FIXED, 1, FROM(KWR_ZOOM_MIN, KWR_ZOOM_MAX), LUA("From 1/64 to 64.")) \
    X(T, rotation, ANGLE, 1, ANY, LUA("Turns the picture clockwise.")) \
    X(T, background, COLOR, 1, ANY, LUA("Behind the layers.")) \
    X(T, mask, UINT, 1, ANY, LUA("It shows the layers whose mask shares a bit with this.")) \
    X(T, visible, BOOL, 1, ANY, LUA("")) \
    X(T, round_pixels, BOOL, 1, ANY, \
      LUA("Under zoom or rotation, puts plain sprites on whole pixels."))

#define KWR_FOLLOW_FIELDS(X, T) \
    X(T, speed, FIXED, 1, FROM(1, KWR_ONE), \
      LUA("The share of the way made up in each frame; 1 by default.")) \
    X(T, target, HANDLE, 1, TO(object), BY_HAND) \
    X(T, offset, POINT, 1, ANY, LUA("Added to the target's position.")) \
    X(T, dead_zone, VEC, 1, FROM(0, INT32_MAX), \
      LUA("Screen pixels that the target may stray from the middle."))

#define KWR_LAYER_FIELDS(X, T) \
    X(T, z, INT, 1, ANY, LUA("Higher is nearer. Among equals, the later made is nearer.")) \
    X(T, offset, POINT, 1, ANY, AXES(x, y, "")) \
    X(T, scroll_factor, VEC, 1, WITHIN(KWR_SCROLL_FACTOR_MAX), \
      PAIR("1 moves with the world and 0 stays put.")) \
    X(T, parallax_anchor, VEC, 1, WITHIN(KWR_ONE), \
      PAIR("0 is the view's corner; 0.5 its middle, as in Tiled.")) \
    X(T, parallax_origin, POINT, 1, ANY, PAIR("")) \
    X(T, palette, HANDLE, 1, TO(palette), LUA("Recolors indexed images.")) \
    X(T, tint, RGB, 1, ANY, LUA("")) \
    X(T, blend, ENUM, 1, ONE_OF(KWR_BLENDS), LUA("")) \
    X(T, sort, ENUM, 1, ONE_OF(KWR_SORTS), \
      LUA("The order of its sprites and tiles. With \"stacks\", a stack sorts by its foot.")) \
    X(T, mask, UINT, 1, ANY, LUA("Cameras whose mask shares a bit with this show it.")) \
    X(T, alpha, SHARE, 1, ANY, LUA("From 0 to 1.")) \
    X(T, visible, BOOL, 1, ANY, LUA("")) \
    X(T, screen_space, BOOL, 1, ANY, LUA("In viewport pixels, with no scroll, zoom or rotation.")) \
    X(T, repeat_x, BOOL, 1, ANY, LUA("For image layers, and orthogonal tile layers with a size.")) \
    X(T, repeat_y, BOOL, 1, ANY, LUA("")) \
    X(T, paused, BOOL, 1, ANY, LUA("Stops its clock.")) \
    X(T, clip, RECT, 2, ANY, \
      LUA("In viewport pixels: only what is inside is drawn. nil is no clip.")) \
    X(T, speed, FIXED, 2, FROM(0, KWR_SPEED_MAX), LUA("Of its clock, and so of its animations."))

#define KWR_BATCH_LAYER_FIELDS(X, T) \
    X(T, transient, BOOL, 0, ANY, \
      LUA("Leaves bulk sprites out of states: for one that `draw` refills."))

#define KWR_SPRITE_FIELDS(X, T) \
    X(T, tile, UINT, 1, ANY, BY_HAND) \
    X(T, tileset, HANDLE, 1, TO(tileset), LUA("With none, it is a plain rectangle in its tint.")) \
    X(T, position, POINT, 1, ANY, AXES(x, y, "Where its origin is, on its layer.")) \
    X(T, origin, VEC, 1, ANY, PAIR("A share of its box: 0 is top left and 1 bottom right.")) \
    X(T, extent, VEC, 1, FROM(0, INT32_MAX), \
      AXES(width, height, "Before scaling. 0 takes the tile's own size.")) \
    X(T, scale, VEC, 1, ANY, PAIR("Negative mirrors about the origin.")) \
    X(T, scroll_factor, VEC, 1, ANY, PAIR("Multiplies its layer's.")) \
    X(T, palette, HANDLE, 1, TO(palette), LUA("")) \
    X(T, rotation, ANGLE, 1, ANY, LUA("Clockwise, about the origin.")) \
    X(T, depth, FIXED, 1, ANY, LUA("For layers that sort.")) \
    X(T, tint, RGB, 1, ANY, LUA("")) \
    X(T, alpha, SHARE, 1, ANY, LUA("")) \
    X(T, tint_mode, ENUM, 1, ONE_OF(KWR_TINT_MODES), LUA("")) \
    X(T, flip_x, BOOL, 1, ANY, LUA("")) \
    X(T, flip_y, BOOL, 1, ANY, LUA("")) \
    X(T, flip_diagonal, BOOL, 1, ANY, LUA("Swaps x and y, before the other flips.")) \
    X(T, visible, BOOL, 1, ANY, LUA("")) \
    X(T, source, RECT, 2, WITHIN(KWR_IMAGE_MAX_SIDE), \
      LUA("The part of its tile or image that it shows. nil is all.")) \
    X(T, clip, RECT, 2, ANY, \
      LUA("On its layer: only what is inside is drawn. nil is no clip.")) \
    X(T, speed, FIXED, 2, FROM(0, KWR_SPEED_MAX), LUA("Of its animation: 1 by default.")) \
    X(T, blend, ENUM, 2, ONE_OF(KWR_BLENDS), LUA("With \"normal\", it is its layer's."))

#define KWR_SHAPE_FIELDS(X, T) \
    X(T, color, COLOR, 0, ANY, LUA("White by default.")) \
    X(T, thickness, INT, 0, FROM(0, KWR_SHAPE_MAX_CLIPPED_SIDE), \
      LUA("Of a line, or of an outline in place of a filled shape.")) \
    X(T, depth, FIXED, 0, ANY, LUA("")) \
    X(T, clip, BOX, 0, WITHIN(KWR_COORD_MAX), LUA("Only what lies inside is drawn.")) \
    X(T, alpha, SHARE, 0, ANY, LUA("From 0 to 1. Multiplies the color's.")) \
    X(T, blend, ENUM, 0, ONE_OF(KWR_BLENDS), LUA(""))

#define KWR_NINE_SLICE_FIELDS(X, T) \
    X(T, tile, UINT, 0, ANY, LUA("The top left one of the nine.")) \
    X(T, tileset, HANDLE, 0, TO(tileset), BY_HAND) \
    X(T, stride, UINT, 0, ANY, LUA("From a tile's id to that of the one below it: 3 by default.")) \
    X(T, color, COLOR, 0, ANY, LUA("Multiplies the tiles' own.")) \
    X(T, depth, FIXED, 0, ANY, LUA("")) \
    X(T, tiled, BOOL, 0, ANY, \
      LUA("Repeats the sides and the middle, which are otherwise stretched.")) \
    X(T, clip, RECT, 0, ANY, LUA("Only what lies inside is drawn.")) \
    X(T, alpha, SHARE, 0, ANY, LUA("From 0 to 1. Multiplies the color's.")) \
    X(T, blend, ENUM, 0, ONE_OF(KWR_BLENDS), LUA(""))

/* States hold the pixels that an image became, and not this. */
#define KWR_IMAGE_FIELDS(X, T) \
    X(T, format, ENUM, 0, FROM(0, KWR_IMAGE_INDEXED), BY_HAND) \
    X(T, width, INT, 0, FROM(1, KWR_IMAGE_MAX_SIDE), BY_HAND) \
    X(T, height, INT, 0, FROM(1, KWR_IMAGE_MAX_SIDE), BY_HAND) \
    X(T, pixels, OTHER, 0, ANY, BY_HAND) \
    X(T, pitch, OTHER, 0, ANY, BY_HAND) \
    X(T, colors, OTHER, 0, ANY, BY_HAND) \
    X(T, color_count, UINT, 0, ANY, BY_HAND) \
    X(T, borrow, BOOL, 0, ANY, BY_HAND)

/* A tileset keeps these as a kwr_animation. */
#define KWR_ANIMATION_FIELDS(X, T) \
    X(T, tile, UINT, 0, ANY, BY_HAND) \
    X(T, name, TEXT, 0, ANY, BY_HAND) \
    X(T, frames, OTHER, 0, ANY, BY_HAND) \
    X(T, frame_count, UINT, 0, ANY, BY_HAND)

#define KWR_TILESET_FIELDS(X, T) \
    X(T, fit, ENUM, 1, ONE_OF(KWR_TILE_FITS), \
      LUA("How a tile layer sizes tiles that differ from its cells.")) \
    X(T, image, HANDLE, 1, TO(image), LUA("")) \
    X(T, tile_width, INT, 1, FROM(0, KWR_IMAGE_MAX_SIDE), \
      LUA("If none is given, the image is one tile.")) \
    X(T, tile_height, INT, 1, FROM(0, KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, margin, INT, 1, FROM(0, KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, spacing, INT, 1, FROM(0, KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, offset_x, INT, 1, WITHIN(KWR_IMAGE_MAX_SIDE), LUA("Moves every tile when it is drawn.")) \
    X(T, offset_y, INT, 1, WITHIN(KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, tiles, OTHER, 0, ANY, BY_HAND) \
    X(T, tile_count, UINT, 1, ANY, BY_HAND)

#define KWR_TILE_FIELDS(X, T) \
    X(T, id, UINT, 0, FROM(0, KWR_TILE_MAX_ID), LUA("By default, its place in the list, from 0.")) \
    X(T, name, TEXT, 0, ANY, LUA("")) \
    X(T, image, HANDLE, 1, TO(image), LUA("By default, the tileset's.")) \
    X(T, source, RECT, 1, FROM(1, KWR_IMAGE_MAX_SIDE), LUA("Its pixels in the image.")) \
    X(T, width, INT, 1, ANY, LUA("Its whole size, if clear edges were trimmed away.")) \
    X(T, height, INT, 1, ANY, LUA("")) \
    X(T, trim_x, INT, 1, ANY, LUA("Where the kept pixels lie in it.")) \
    X(T, trim_y, INT, 1, ANY, LUA("")) \
    X(T, offset_x, INT, 1, WITHIN(KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, offset_y, INT, 1, WITHIN(KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, turned, BOOL, 1, ANY, LUA("The source holds it a quarter turn clockwise."))

#define KWR_TILE_LAYER_FIELDS(X, T) \
    X(T, columns, INT, 1, FROM(0, KWR_PLACE_MAX), LUA("With no columns and rows, it is endless.")) \
    X(T, rows, INT, 1, FROM(0, KWR_PLACE_MAX), LUA("")) \
    X(T, cell_width, INT, 1, FROM(1, KWR_IMAGE_MAX_SIDE), \
      LUA("By default, that of the tileset's tiles.")) \
    X(T, cell_height, INT, 1, FROM(1, KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, orientation, ENUM, 1, ONE_OF(KWR_ORIENTATIONS), LUA("")) \
    X(T, render_order, ENUM, 1, ONE_OF(KWR_RENDER_ORDERS), LUA("")) \
    X(T, origin_rows, INT, 1, FROM(0, KWR_PLACE_MAX), \
      LUA("Isometric: cell (0, 0) is this many half cells to the right.")) \
    X(T, hex_side, INT, 1, FROM(0, KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, skew_x, INT, 1, WITHIN(KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, skew_y, INT, 1, WITHIN(KWR_IMAGE_MAX_SIDE), LUA("")) \
    X(T, stagger_x, BOOL, 1, ANY, LUA("")) \
    X(T, stagger_even, BOOL, 1, ANY, LUA("")) \
    X(T, dynamic, BOOL, 1, ANY, BY_HAND) \
    X(T, tileset, HANDLE, 0, TO(tileset), LUA("Its first number is 1.")) \
    X(T, cells, OTHER, 0, ANY, BY_HAND)

/* In the order of the kwr_style_field bits. Cells keep them as a kwr_style. */
#define KWR_STYLE_FIELDS(X, T) \
    X(T, tint, RGB, 0, ANY, LUA("")) \
    X(T, palette, HANDLE, 0, TO(palette), LUA("")) \
    X(T, alpha, SHARE, 0, ANY, LUA("")) \
    X(T, visible, BOOL, 0, ANY, LUA(""))

#define KWR_SPRITE_LAYER_FIELDS(X, T) \
    X(T, capacity, UINT, 1, FROM(0, KWR_LAYER_MAX_MEMBERS), \
      AS(size, "The most members that it accepts. A smaller one removes those past it.")) \
    X(T, tileset, HANDLE, 1, TO(tileset), LUA("With another, members keep their tile ids.")) \
    X(T, gravity, FIXED, 1, ANY, LUA("Pixels a second, a second; 1024 by default."))

/* A layer keeps these in records, which members/record.c packs and members/fields.c checks. */
#define KWR_MEMBER_FIELDS(X, T) \
    X(T, x, OTHER, 0, ANY, BY_HAND) \
    X(T, y, OTHER, 0, ANY, BY_HAND) \
    X(T, rotation, OTHER, 0, ANY, BY_HAND) \
    X(T, scale_x, OTHER, 0, ANY, BY_HAND) \
    X(T, scale_y, OTHER, 0, ANY, BY_HAND) \
    X(T, alpha, OTHER, 0, ANY, BY_HAND) \
    X(T, tint_blend, OTHER, 0, ANY, BY_HAND) \
    X(T, frame, OTHER, 0, ANY, BY_HAND) \
    X(T, animation, TEXT, 0, ANY, BY_HAND) \
    X(T, colors, OTHER, 0, ANY, BY_HAND) \
    X(T, origin, VEC, 0, ANY, PAIR("As a share of the tile; its middle by default.")) \
    X(T, scroll_factor, VEC, 0, WITHIN(KWR_SCROLL_FACTOR_MAX), PAIR("Multiplies the layer's.")) \
    X(T, tint_mode, ENUM, 0, ONE_OF(KWR_TINT_MODES), LUA("")) \
    X(T, start, TIME, 0, ANY, LUA("When its cycles begin on the layer's clock; now by default."))

#define KWR_LINE_FIELDS(X, T) \
    X(T, scroll_x, INT, 1, WITHIN(KWR_LINE_MAX_SCROLL), \
      LUA("The line shows what is so many pixels to the right.")) \
    X(T, scroll_y, INT, 1, WITHIN(KWR_LINE_MAX_SCROLL), LUA("")) \
    X(T, tint, RGB, 1, ANY, LUA("Multiplies the layer's, as `alpha` does.")) \
    X(T, palette, HANDLE, 1, TO(palette), LUA("With none, or false, it is the layer's.")) \
    X(T, background, COLOR, 1, ANY, LUA("A color behind the layer.")) \
    X(T, alpha, SHARE, 1, ANY, LUA("")) \
    X(T, affine, BOOL, 1, ANY, LUA("If true, pixel x shows the point start + (x + 0.5) * step.")) \
    X(T, start, POINT, 1, ANY, AXES(start_x, start_y, "")) \
    X(T, step, VEC, 1, ANY, AXES(step_x, step_y, ""))

#define KWR_FLOOR_FIELDS(X, T) \
    X(T, width, INT, 0, FROM(1, KWR_LAYER_MAX_LINES), \
      LUA("Of the viewport; the screen's by default.")) \
    X(T, height, INT, 0, FROM(1, KWR_LAYER_MAX_LINES), LUA("")) \
    X(T, horizon, INT, 0, WITHIN(KWR_LAYER_MAX_LINES), LUA("The first line of floor.")) \
    X(T, position, POINT, 0, ANY, AXES(x, y, "The point of the layer below the eye.")) \
    X(T, angle, ANGLE, 0, ANY, LUA("0 looks up the layer, and a quarter turn to its right.")) \
    X(T, altitude, FIXED, 0, FROM(1, 8192 * KWR_ONE), LUA("Of the eye; 32 by default.")) \
    X(T, focal_length, FIXED, 0, FROM(0, INT32_MAX), LUA("In pixels; half the width by default."))

#define KWR_COLUMNS_FIELDS(X, T) \
    X(T, width, INT, 0, FROM(1, KWR_LAYER_MAX_LINES), LUA("Of each, in pixels; 1 by default.")) \
    X(T, left, INT, 0, ANY, LUA("Where the first begins.")) \
    X(T, count, UINT, 0, ANY, BY_HAND) \
    X(T, scroll_y, OTHER, 0, ANY, BY_HAND)

/* In two halves, because states hold a filter's stops, of which any number are in use, between. */
#define KWR_FILTER_FIELDS(X, T) KWR_FILTER_FIELDS_TO_STOPS(X, T) KWR_FILTER_FIELDS_PAST_STOPS(X, T)
#define KWR_FILTER_FIELDS_TO_STOPS(X, T) \
    X(T, type, ENUM, 1, ONE_OF(KWR_FILTER_TYPES), LUA("A color matrix by default.")) \
    X(T, side, ENUM, 1, ONE_OF(KWR_WIPE_SIDES), LUA("Wipe: where it starts.")) \
    X(T, order, INT, 1, ANY, LUA("Lower goes first. Among equals, the earlier made.")) \
    X(T, amount, FIXED, 1, ANY, \
      LUA("Of a color matrix, gradient map, threshold, glow, shadow or vignette.")) \
    X(T, levels, INT, 1, FROM(2, 256), LUA("Quantize: for each of red, green and blue.")) \
    X(T, threshold, FIXED, 1, FROM(0, KWR_ONE), LUA("Threshold: from 0 to 1.")) \
    X(T, progress, FIXED, 1, FROM(0, KWR_ONE), LUA("Wipe: from 0 to 1.")) \
    X(T, softness, FIXED, 1, FROM(0, KWR_ONE), \
      LUA("Threshold and wipe: the width of the edge, from 0 to 1.")) \
    X(T, radius_x, INT, 1, FROM(0, KWR_FILTER_MAX_RADIUS), LUA("See `radius`.")) \
    X(T, radius_y, INT, 1, FROM(0, KWR_FILTER_MAX_RADIUS), LUA("")) \
    X(T, offset_x, INT, 1, WITHIN(KWR_FILTER_MAX_REACH), LUA("See `offset`.")) \
    X(T, offset_y, INT, 1, WITHIN(KWR_FILTER_MAX_REACH), LUA("")) \
    X(T, block_width, INT, 1, FROM(1, KWR_FILTER_MAX_RADIUS), LUA("See `block`.")) \
    X(T, block_height, INT, 1, FROM(1, KWR_FILTER_MAX_RADIUS), LUA("")) \
    X(T, inner, FIXED, 1, FROM(0, 2 * KWR_ONE), \
      LUA("Vignette: where the color starts, as a share of the view.")) \
    X(T, outer, FIXED, 1, FROM(0, 2 * KWR_ONE), LUA("Vignette: where it is whole.")) \
    X(T, active, BOOL, 1, ANY, LUA("")) \
    X(T, internal, BOOL, 1, ANY, LUA("Works in world pixels, before the camera zooms and turns.")) \
    X(T, invert, BOOL, 1, ANY, LUA("Threshold, mask and wipe.")) \
    X(T, dither, BOOL, 1, ANY, LUA("Quantize.")) \
    X(T, knockout, BOOL, 1, ANY, LUA("Glow and shadow: leaves the picture itself out.")) \
    X(T, circular, BOOL, 1, ANY, \
      LUA("Vignette: measures both ways in shares of the view's height.")) \
    X(T, tiled, BOOL, 1, ANY, LUA("Repeats the image past its area.")) \
    X(T, matrix, OTHER, 1, ANY, BY_HAND) \
    X(T, stop_count, UINT, 0, ANY, BY_HAND) \
    X(T, stops, OTHER, 0, ANY, BY_HAND)
#define KWR_FILTER_FIELDS_PAST_STOPS(X, T) \
    X(T, color, COLOR, 1, ANY, LUA("Glow, shadow and vignette; black by default.")) \
    X(T, center, VEC, 1, WITHIN(256 * KWR_ONE), PAIR("Vignette: as a share of the view.")) \
    X(T, image, HANDLE, 1, TO(image), LUA("Displacement and mask.")) \
    X(T, layer, HANDLE, 1, TO(layer), LUA("Mask, in place of an image. It need not be visible.")) \
    X(T, area, RECT, 1, FROM(0, KWR_VIEWPORT_MAX_SIDE), \
      LUA("What the image is stretched over; the view by default."))

/* Each table, with its descriptor and the class that has its fields in Lua's definitions, if any. */
#define KWR_SCENE_TABLES(X) \
    X(kwr_scene_desc, KWR_SCENE_FIELDS, Scene) \
    X(kwr_camera_desc, KWR_CAMERA_FIELDS, Camera) \
    X(kwr_follow_desc, KWR_FOLLOW_FIELDS, FollowOptions) \
    X(kwr_layer_desc, KWR_LAYER_FIELDS, Layer) \
    X(kwr_batch_layer_desc, KWR_BATCH_LAYER_FIELDS, BatchLayerOptions) \
    X(kwr_sprite_desc, KWR_SPRITE_FIELDS, Sprite) \
    X(kwr_shape_desc, KWR_SHAPE_FIELDS, ShapeOptions) \
    X(kwr_nine_slice_desc, KWR_NINE_SLICE_FIELDS, NineSliceOptions) \
    X(kwr_image_desc, KWR_IMAGE_FIELDS, ) \
    X(kwr_animation_desc, KWR_ANIMATION_FIELDS, ) \
    X(kwr_tileset_desc, KWR_TILESET_FIELDS, Tileset) \
    X(kwr_tile_desc, KWR_TILE_FIELDS, TileOptions) \
    X(kwr_tile_layer_desc, KWR_TILE_LAYER_FIELDS, TileLayer) \
    X(kwr_style_desc, KWR_STYLE_FIELDS, StyleOptions) \
    X(kwr_sprite_layer_desc, KWR_SPRITE_LAYER_FIELDS, SpriteLayer) \
    X(kwr_member_desc, KWR_MEMBER_FIELDS, Member) \
    X(kwr_line_desc, KWR_LINE_FIELDS, Line) \
    X(kwr_floor_desc, KWR_FLOOR_FIELDS, FloorOptions) \
    X(kwr_columns_desc, KWR_COLUMNS_FIELDS, ColumnsOptions) \
    X(kwr_filter_desc, KWR_FILTER_FIELDS, Filter)
/* clang-format on */

#endif
