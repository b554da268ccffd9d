/* The field tables of lights: see base/fields.h. */
#ifndef KWR_SCENE_LIGHTS_FIELDS_H
#define KWR_SCENE_LIGHTS_FIELDS_H

#include "base/fields.h"

#include <kawara/light.h>

/* clang-format off */
#define KWR_LIGHT_LAYER_FIELDS(X, T) \
    X(T, ambient, RGB, 2, ANY, LUA("The light where no lamp shines. White by default.")) \
    X(T, walls, OTHER, 0, ANY, BY_HAND) \
    X(T, wall_count, UINT, 0, ANY, BY_HAND)

#define KWR_LIGHT_FIELDS(X, T) \
    X(T, color, RGB, 2, ANY, LUA("White by default.")) \
    X(T, position, POINT, 2, ANY, AXES(x, y, "In the world, or from what it follows.")) \
    X(T, follow, HANDLE, 2, TO(object), \
      LUA("A body, a sprite or a text. The light is removed with it.")) \
    X(T, radius, FIXED, 2, WITHIN(KWR_LIGHT_MAX_RADIUS), LUA("64 by default, and at most 2048.")) \
    X(T, intensity, FIXED, 2, WITHIN(KWR_LIGHT_MAX_INTENSITY), \
      LUA("Multiplies the color: 1 by default, and at most 8.")) \
    X(T, falloff, FIXED, 2, FROM(0, KWR_ONE), \
      LUA("The share of the radius over which it fades: 1 by default, and 0 for a hard edge.")) \
    X(T, angle, ANGLE, 2, ANY, LUA("Where a cone points: 0 is right, and more is clockwise.")) \
    X(T, spread, ANGLE, 2, ANY, LUA("The width of a cone. A whole turn by default.")) \
    X(T, steps, INT, 2, FROM(0, KWR_LIGHT_MAX_STEPS), \
      LUA("Fades in so many steps, up to 64. The default, 0, is smooth.")) \
    X(T, dither, BOOL, 2, ANY, LUA("Mixes neighbouring steps in a pattern. True by default.")) \
    X(T, shadows, BOOL, 2, ANY, LUA("Whether walls stop it.")) \
    X(T, visible, BOOL, 2, ANY, LUA(""))

#define KWR_LIGHT_TABLES(X) \
    X(kwr_light_layer_desc, KWR_LIGHT_LAYER_FIELDS, LightLayer) \
    X(kwr_light_desc, KWR_LIGHT_FIELDS, Light)
/* clang-format on */

#endif
