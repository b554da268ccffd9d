/* The enums of scenes, with the names that scripts know their values by: see base/fields.h. */
#ifndef KWR_SCENE_ENUMS_H
#define KWR_SCENE_ENUMS_H

#include <kawara/filter.h>
#include <kawara/sprite.h>

/* clang-format off */
#define KWR_BLENDS(X) \
    X(KWR_BLEND_NORMAL, "normal") \
    X(KWR_BLEND_ADD, "add") \
    X(KWR_BLEND_MULTIPLY, "multiply") \
    X(KWR_BLEND_SCREEN, "screen") \
    X(KWR_BLEND_ERASE, "erase")

#define KWR_SORTS(X) \
    X(KWR_SORT_NONE, "none") \
    X(KWR_SORT_DEPTH, "depth") \
    X(KWR_SORT_Y, "y") \
    X(KWR_SORT_STACKS, "stacks")

#define KWR_TINT_MODES(X) \
    X(KWR_TINT_MULTIPLY, "multiply") \
    X(KWR_TINT_FILL, "fill") \
    X(KWR_TINT_ADD, "add") \
    X(KWR_TINT_SCREEN, "screen") \
    X(KWR_TINT_OVERLAY, "overlay") \
    X(KWR_TINT_HARD_LIGHT, "hard_light")

#define KWR_ORIENTATIONS(X) \
    X(KWR_ORTHOGONAL, "orthogonal") \
    X(KWR_ISOMETRIC, "isometric") \
    X(KWR_STAGGERED, "staggered") \
    X(KWR_HEXAGONAL, "hexagonal") \
    X(KWR_OBLIQUE, "oblique")

#define KWR_RENDER_ORDERS(X) \
    X(KWR_RIGHT_DOWN, "right_down") \
    X(KWR_LEFT_DOWN, "left_down") \
    X(KWR_RIGHT_UP, "right_up") \
    X(KWR_LEFT_UP, "left_up")

#define KWR_TILE_FITS(X) \
    X(KWR_FIT_NONE, "none") X(KWR_FIT_STRETCH, "stretch") X(KWR_FIT_ASPECT, "aspect")

#define KWR_FILTER_TYPES(X) \
    X(KWR_FILTER_COLOR_MATRIX, "color_matrix") \
    X(KWR_FILTER_GRADIENT_MAP, "gradient_map") \
    X(KWR_FILTER_QUANTIZE, "quantize") \
    X(KWR_FILTER_THRESHOLD, "threshold") \
    X(KWR_FILTER_BLUR, "blur") \
    X(KWR_FILTER_GLOW, "glow") \
    X(KWR_FILTER_SHADOW, "shadow") \
    X(KWR_FILTER_PIXELATE, "pixelate") \
    X(KWR_FILTER_DISPLACEMENT, "displacement") \
    X(KWR_FILTER_VIGNETTE, "vignette") \
    X(KWR_FILTER_MASK, "mask") \
    X(KWR_FILTER_WIPE, "wipe")

#define KWR_WIPE_SIDES(X) \
    X(KWR_WIPE_LEFT, "left") \
    X(KWR_WIPE_RIGHT, "right") \
    X(KWR_WIPE_TOP, "top") \
    X(KWR_WIPE_BOTTOM, "bottom")

#define KWR_COLOR_PRESETS(X) \
    X(KWR_PRESET_BRIGHTNESS, "brightness") \
    X(KWR_PRESET_CONTRAST, "contrast") \
    X(KWR_PRESET_SATURATE, "saturate") \
    X(KWR_PRESET_HUE, "hue") \
    X(KWR_PRESET_GRAYSCALE, "grayscale") \
    X(KWR_PRESET_NEGATIVE, "negative") \
    X(KWR_PRESET_SEPIA, "sepia") \
    X(KWR_PRESET_NIGHT, "night")

/* Each list, with its type and the alias that Lua's definitions give it, if any. */
#define KWR_SCENE_ENUMS(X) \
    X(kwr_blend, KWR_BLENDS, Blend) \
    X(kwr_sort, KWR_SORTS, ) \
    X(kwr_tint_mode, KWR_TINT_MODES, TintMode) \
    X(kwr_orientation, KWR_ORIENTATIONS, Orientation) \
    X(kwr_render_order, KWR_RENDER_ORDERS, ) \
    X(kwr_tile_fit, KWR_TILE_FITS, ) \
    X(kwr_filter_type, KWR_FILTER_TYPES, FilterType) \
    X(kwr_wipe_side, KWR_WIPE_SIDES, ) \
    X(kwr_color_preset, KWR_COLOR_PRESETS, )
/* clang-format on */

#endif
