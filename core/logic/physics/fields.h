/* The field tables and enums of walls and physics: see base/fields.h. */
#ifndef KWR_LOGIC_PHYSICS_FIELDS_H
#define KWR_LOGIC_PHYSICS_FIELDS_H

#include "base/fields.h"

#include <kawara/physics.h>

#define KWR_BODY_MAX_BOUNCINESS (16 * KWR_ONE)

/* clang-format off */
#define KWR_COLLIDES(X) \
    X(KWR_COLLIDES_NEVER, "never") X(KWR_COLLIDES_LITE, "lite") X(KWR_COLLIDES_PASSIVE, "passive") \
    X(KWR_COLLIDES_ACTIVE, "active") X(KWR_COLLIDES_FIXED, "fixed")

#define KWR_COLLIDERS(X) \
    X(KWR_COLLIDER_NONE, "none") X(KWR_COLLIDER_BLOCK, "block") X(KWR_COLLIDER_SLOPE, "slope") \
    X(KWR_COLLIDER_ONE_WAY, "one_way") X(KWR_COLLIDER_BOX, "box") X(KWR_COLLIDER_IMPACT, "impact")

#define KWR_UNMARKEDS(X) \
    X(KWR_UNMARKED_AUTO, "auto") X(KWR_UNMARKED_SOLID, "solid") X(KWR_UNMARKED_EMPTY, "empty") \
    X(KWR_UNMARKED_IMPACT, "impact")

#define KWR_COLLIDER_FIELDS(X, T) \
    X(T, first, UINT, 1, FROM(1, KWR_CELL_NUMBER), LUA("A tile number.")) \
    X(T, count, UINT, 1, FROM(1, KWR_CELL_NUMBER), LUA("")) \
    X(T, type, ENUM, 1, ONE_OF(KWR_COLLIDERS), LUA("A block by default.")) \
    X(T, impact_id, UINT, 1, ANY, LUA("In place of a type.")) \
    X(T, from, VEC, 1, FROM(0, KWR_ONE), \
      LUA("As shares of the cell. A line drawn from left to right is a floor.")) \
    X(T, to, VEC, 1, FROM(0, KWR_ONE), LUA(""))

/* walls.c saves these, as it owns what they point to. */
#define KWR_WALLS_FIELDS(X, T) \
    X(T, layer, HANDLE, 0, TO(layer), BY_HAND) \
    X(T, property, TEXT, 0, ANY, \
      LUA("The property of tiles or objects that marks walls. \"collision\" by default.")) \
    X(T, colliders, OTHER, 0, ANY, BY_HAND) \
    X(T, collider_count, UINT, 0, FROM(0, KWR_COLLISION_MAX_SHAPES), BY_HAND) \
    X(T, unmarked, ENUM, 0, ONE_OF(KWR_UNMARKEDS), LUA("What the other tiles or objects are.")) \
    X(T, tile_shapes, BOOL, 0, ANY, \
      LUA("Whether Tiled's collision shapes count. True by default.")) \
    X(T, obstacles, OTHER, 0, ANY, BY_HAND) \
    X(T, obstacle_count, UINT, 0, FROM(0, 1 << 20), BY_HAND)

/* The fields from `layer` to `tile_shapes` are checked and saved as the first kwr_walls_desc. */
#define KWR_PHYSICS_FIELDS(X, T) \
    X(T, gravity, FIXED, 0, ANY, BY_HAND) \
    X(T, layer, HANDLE, 0, TO(layer), BY_HAND) \
    X(T, property, TEXT, 0, ANY, BY_HAND) \
    X(T, colliders, OTHER, 0, ANY, BY_HAND) \
    X(T, collider_count, UINT, 0, ANY, BY_HAND) \
    X(T, unmarked, ENUM, 0, ONE_OF(KWR_UNMARKEDS), BY_HAND) \
    X(T, tile_shapes, BOOL, 0, ANY, BY_HAND) \
    X(T, debug_layer, HANDLE, 0, TO(layer), BY_HAND) \
    X(T, walls, OTHER, 0, ANY, BY_HAND) \
    X(T, wall_count, UINT, 0, FROM(0, KWR_WALLS_MAX_LAYERS - 1), BY_HAND)

/* Version 1 held the flags too, as bits: see body.c. */
#define KWR_BODY_FIELDS(X, T) \
    X(T, position, POINT, 1, ANY, AXES(x, y, "Its top left corner.")) \
    X(T, velocity, VEC, 1, WITHIN(INT32_MAX), AXES(vx, vy, "Pixels a second.")) \
    X(T, extent, VEC, 1, FROM(1, KWR_BODY_MAX_EXTENT), AXES(width, height, "16 by default.")) \
    X(T, acceleration, VEC, 1, ANY, AXES(ax, ay, "Acceleration.")) \
    X(T, friction, VEC, 1, FROM(0, INT32_MAX), \
      PAIR("Slows an axis that has no acceleration, in the air too.")) \
    X(T, max_velocity, VEC, 1, FROM(0, INT32_MAX), BY_HAND) \
    X(T, gravity_factor, FIXED, 1, ANY, LUA("Multiplies the scene's gravity.")) \
    X(T, bounciness, FIXED, 1, FROM(0, KWR_BODY_MAX_BOUNCINESS), \
      LUA("The share of its speed that it rebounds with.")) \
    X(T, min_bounce_speed, FIXED, 1, FROM(0, INT32_MAX), \
      LUA("At this or less it stops instead. 40 by default.")) \
    X(T, max_slope, FIXED, 1, FROM(0, 16 * KWR_ONE), \
      LUA("It stands on slopes that rise less than this for each pixel.")) \
    X(T, corner_slip, FIXED, 1, FROM(0, KWR_BODY_MAX_EXTENT), \
      LUA("Slips round corners that it clips by at most this many pixels.")) \
    X(T, type, UINT, 1, ANY, BY_HAND) \
    X(T, check_against, UINT, 1, ANY, BY_HAND) \
    X(T, collides, ENUM, 1, ONE_OF(KWR_COLLIDES), \
      LUA("Two are pushed apart if neither is \"never\" and one is \"active\" or \"fixed\".")) \
    X(T, sprite, HANDLE, 1, TO(sprite), BY_HAND) \
    X(T, sprite_offset, VEC, 1, ANY, PAIR("")) \
    X(T, blocked, UINT, 1, FROM(0, 15), BY_HAND) \
    X(T, carrier, HANDLE, 1, TO(body), BY_HAND) \
    X(T, grip, BOOL, 2, ANY, LUA("Stands still on slopes, and keeps its pace on them.")) \
    X(T, stick, BOOL, 2, ANY, LUA("Stays on ground that falls away.")) \
    X(T, drop_through, BOOL, 2, ANY, LUA("Falls through one-way floors. One step is enough.")) \
    X(T, one_way, BOOL, 2, ANY, LUA("Only holds up bodies that land on it.")) \
    X(T, carries, BOOL, 2, ANY, LUA("Takes its riders along when its x or y is changed.")) \
    X(T, ghost, BOOL, 2, ANY, LUA("Ignores the scene's walls.")) \
    X(T, tile_events, BOOL, 2, ANY, BY_HAND) \
    X(T, standing, BOOL, 2, ANY, BY_HAND) \
    X(T, round, BOOL, 2, ANY, LUA("The circle that fills its box; a capsule, if the sides differ."))

#define KWR_RAY_FIELDS(X, T) \
    X(T, types, UINT, 0, ANY, BY_HAND) \
    X(T, from, POINT, 0, ANY, BY_HAND) \
    X(T, to, POINT, 0, ANY, BY_HAND) \
    X(T, ignore, HANDLE, 0, TO(body), LUA("")) \
    X(T, tiles, BOOL, 0, ANY, LUA("Whether walls stop it. True by default.")) \
    X(T, ignore_layer, HANDLE, 0, TO(layer), LUA("Walls that it passes, such as water.")) \
    X(T, wall, OTHER, 0, ANY, BY_HAND)

#define KWR_PHYSICS_ENUMS(X) \
    X(kwr_collides, KWR_COLLIDES, Collides) \
    X(kwr_collider, KWR_COLLIDERS, ColliderType) \
    X(kwr_unmarked, KWR_UNMARKEDS, Unmarked)

#define KWR_PHYSICS_TABLES(X) \
    X(kwr_collider_desc, KWR_COLLIDER_FIELDS, Collider) \
    X(kwr_walls_desc, KWR_WALLS_FIELDS, CollisionOptions) \
    X(kwr_physics_desc, KWR_PHYSICS_FIELDS, Scene) \
    X(kwr_body_desc, KWR_BODY_FIELDS, Body) \
    X(kwr_ray_desc, KWR_RAY_FIELDS, RayOptions)
/* clang-format on */

#endif
