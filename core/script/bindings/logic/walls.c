/* Walls and obstacles, as `scene.collision`, meshes and pathfinders take them. */
#include "script/bindings/logic/physics.h"

#include "logic/physics/fields.h"
#include "logic/walls/map_data.h"
#include "scene/map/placement.h"
#include "script/bindings/map/map.h"

static const kwr_lua_field collider_fields[] =
    KWR_LUA_TABLE(kwr_collider_desc, KWR_COLLIDER_FIELDS, {0});
static const kwr_lua_field walls_fields[] =
    KWR_LUA_TABLE(kwr_walls_desc, KWR_WALLS_FIELDS, KWR_LUA_OPTION("layer"),
                  KWR_LUA_OPTION("colliders"), KWR_LUA_OPTION("obstacles"), {0});

void *kwr_lua_held_memory(lua_State *L, size_t count, size_t size) {
    void *memory = kwr_lua_scratch(L, count, size);
    lua_rawseti(L, KWR_LUA_HELD, (lua_Integer)lua_rawlen(L, KWR_LUA_HELD) + 1);
    return memory;
}

void kwr_lua_start_holding(lua_State *L) {
    lua_settop(L, KWR_LUA_HELD - 1);
    lua_newtable(L);
}

kwr_layer kwr_lua_pop_wall_layer(lua_State *L, const char *name) {
    if (lua_type(L, -1) == LUA_TSTRING) kwr_lua_call_method(L, 1, "layer", 1, 1);
    const kwr_lua_handle *layer = kwr_lua_test_handle(L, -1, &kwr_lua_layer_class);
    if (!layer) kwr_lua_wrong_type(L, -1, name, "a tile layer or a layer of objects");
    kwr_layer found = {layer->id};
    lua_pop(L, 1);
    return found;
}

/* Obstacles. */

static kwr_obstacle obstacle_of_points(lua_State *L, int list) {
    static const kwr_lua_field point = {"a point", KWR_LUA_POINT, .size = sizeof(kwr_point)};
    kwr_obstacle obstacle = {.count = kwr_lua_length(L, list, "an obstacle")};
    kwr_point *points = kwr_lua_held_memory(L, obstacle.count, sizeof *points);
    obstacle.points = points;
    if (kwr_lua_option(L, list, "open")) obstacle.open = kwr_lua_get(L, -1, KWR_LUA_BOOL, "open");

    for (uint32_t i = 0; i < obstacle.count; i++) {
        lua_rawgeti(L, list, i + 1);
        kwr_lua_read_field(L, lua_gettop(L), &point, &points[i]);
        lua_pop(L, 1);
    }
    return obstacle;
}

static kwr_obstacle obstacle_of_box(lua_State *L, int index) {
    static const kwr_lua_field field = {"an obstacle", KWR_LUA_BOX, .size = sizeof(kwr_box)};
    if (lua_istable(L, index) && lua_rawlen(L, index) > 4)
        kwr_lua_error(L, "a polygon is a list of points: { { x, y }, { x, y }, ... }");
    kwr_box box = {0};
    kwr_lua_read_field(L, index, &field, &box);

    kwr_point *points = kwr_lua_held_memory(L, 4, sizeof *points);
    for (int i = 0; i < 4; i++)
        points[i] = (kwr_point){box.x + (i == 1 || i == 2 ? box.width : 0),
                                box.y + (i < 2 ? 0 : box.height)};
    return (kwr_obstacle){points, 4, false};
}

const kwr_map_object *kwr_lua_placed_object(lua_State *L, int index, kwr_point *origin) {
    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_map_object *object = kwr_lua_map_object(L, index, origin);
    const kwr_object *scene = kwr_table_get(&engine->objects, kwr_lua_id(L, 1, NULL));
    if (scene && scene->kind->code != KWR_KIND_SCENE) scene = scene->owner;

    kwr_placement *placed = NULL;
    if (scene && object->layer &&
        kwr_placement_find(engine, (kwr_scene){scene->id}, object->layer->map, &placed) == KWR_OK)
        *origin = placed->position;
    return object;
}

kwr_obstacle kwr_lua_obstacle_of_object(lua_State *L, const kwr_map_object *object,
                                        kwr_point origin) {
    kwr_engine *engine = kwr_lua_engine(L);
    if (object->shape == KWR_OBJECT_POINT || object->shape == KWR_OBJECT_TEXT)
        return (kwr_obstacle){0};

    /* The room comes first, as no memory of the engine's may be held when Lua can fail. */
    bool curved = object->shape == KWR_OBJECT_ELLIPSE || object->shape == KWR_OBJECT_CAPSULE;
    uint32_t room = curved ? KWR_CURVE_MAX_POINTS : object->point_count + 4;
    kwr_point *points = kwr_lua_held_memory(L, room, sizeof *points);
    kwr_figure figure = {0};
    kwr_status status = kwr_figure_of_object(engine, object, &figure);
    kwr_obstacle obstacle = {points, 0, figure.open};
    for (; obstacle.count < figure.points.count && obstacle.count < room; obstacle.count++)
        points[obstacle.count] = kwr_point_plus(figure.points.items[obstacle.count], origin);
    kwr_free(engine, figure.points.items);
    kwr_lua_check(L, status);
    return obstacle;
}

kwr_obstacle kwr_lua_pop_obstacle(lua_State *L) {
    int shape = lua_gettop(L);
    kwr_obstacle obstacle;
    if (kwr_lua_test_handle(L, shape, &kwr_lua_map_object_class)) {
        kwr_point origin;
        const kwr_map_object *object = kwr_lua_placed_object(L, shape, &origin);
        obstacle = kwr_lua_obstacle_of_object(L, object, origin);
    } else if (lua_istable(L, shape) && lua_rawgeti(L, shape, 1) == LUA_TTABLE) {
        obstacle = obstacle_of_points(L, shape);
    } else {
        obstacle = obstacle_of_box(L, shape);
    }
    lua_settop(L, shape - 1);
    return obstacle;
}

static void read_obstacles(lua_State *L, int list, kwr_walls_desc *desc) {
    uint32_t count = kwr_lua_length(L, list, "obstacles");
    kwr_obstacle *obstacles = kwr_lua_held_memory(L, count, sizeof *obstacles);
    desc->obstacles = obstacles;
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        obstacles[desc->obstacle_count] = kwr_lua_pop_obstacle(L);
        desc->obstacle_count += obstacles[desc->obstacle_count].count > 0;
    }
}

/* Entries. */

static void read_colliders(lua_State *L, int list, kwr_walls_desc *desc) {
    desc->collider_count = kwr_lua_length(L, list, "colliders");
    kwr_collider_desc *colliders = kwr_lua_held_memory(L, desc->collider_count, sizeof *colliders);
    for (uint32_t i = 0; i < desc->collider_count; i++) {
        colliders[i] = (kwr_collider_desc)KWR_COLLIDER_DESC;
        colliders[i].to.x = KWR_ONE; /* So a one-way line is the cell's top unless it is given. */
        lua_rawgeti(L, list, i + 1);
        kwr_lua_read(L, lua_gettop(L), collider_fields, &colliders[i]);
        if (colliders[i].impact_id) colliders[i].type = KWR_COLLIDER_IMPACT;
        lua_pop(L, 1);
    }
    desc->colliders = colliders;
}

bool kwr_lua_has_wall_options(lua_State *L, int index) {
    int top = lua_gettop(L);
    for (const kwr_lua_field *field = walls_fields; lua_istable(L, index) && field->name; field++) {
        if (!strcmp(field->name, "layer") || !kwr_lua_option(L, index, field->name)) continue;
        lua_settop(L, top);
        return true;
    }
    return false;
}

const char *kwr_lua_push_wall_name(lua_State *L, int entry) {
    if (!kwr_lua_option(L, entry, "layer") && !kwr_lua_option(L, entry, "obstacles"))
        lua_pushvalue(L, entry);
    return lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
}

kwr_walls_desc kwr_lua_pop_walls(lua_State *L, const char *name) {
    kwr_walls_desc desc = KWR_WALLS_DESC;
    int entry = lua_gettop(L);
    if (!lua_istable(L, entry)) {
        desc.layer = kwr_lua_pop_wall_layer(L, name);
        return desc;
    }

    kwr_lua_read(L, entry, walls_fields, &desc);
    if (kwr_lua_option(L, entry, "colliders")) read_colliders(L, lua_gettop(L), &desc);
    bool has_obstacles = kwr_lua_option(L, entry, "obstacles");
    if (has_obstacles && lua_type(L, -1) == LUA_TSTRING)
        desc.layer = kwr_lua_pop_wall_layer(L, name);
    else if (has_obstacles) read_obstacles(L, lua_gettop(L), &desc);

    if (kwr_lua_option(L, entry, "layer")) {
        if (has_obstacles)
            kwr_lua_error(L, "in %s, 'layer' and 'obstacles' need an entry each in a list", name);
        desc.layer = kwr_lua_pop_wall_layer(L, name);
    } else if (!has_obstacles) {
        kwr_lua_error(L, "%s needs a 'layer' or 'obstacles'", name);
    }
    lua_settop(L, entry - 1);
    return desc;
}
