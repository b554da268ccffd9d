/* A scene's gravity, collision map and queries. */
#include "script/bindings/logic/physics.h"

#include <kawara/map.h>

/* In front of everything that a game is likely to make. */
enum { DEBUG_LAYER_Z = INT32_MAX };

static kwr_layer weltmeister_collision(kwr_engine *engine, kwr_scene scene) {
    kwr_layer layer;
    kwr_scene_find_layer(engine, scene, "collision", &layer);
    const kwr_map_layer *source = kwr_layer_data(engine, layer);
    return source && source->collision ? layer : (kwr_layer){0};
}

kwr_physics kwr_lua_physics(lua_State *L, int scene) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_scene owner = kwr_lua_scene(L, scene);
    scene = lua_absindex(L, scene);
    kwr_lua_push_kept(L, scene, "physics");
    const kwr_lua_handle *kept = kwr_lua_test_handle(L, -1, NULL);
    kwr_physics world = {kept ? kept->id : 0};
    lua_pop(L, 1);
    if (kwr_exists(engine, world.id)) return world;
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    desc.layer = weltmeister_collision(engine, owner);
    kwr_lua_check(L, kwr_physics_create(engine, owner, &desc, &world));
    kwr_lua_push_handle(L, world.id);
    kwr_lua_keep(L, scene, "physics");
    return world;
}

static kwr_physics_desc this_desc(lua_State *L) {
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    kwr_lua_check(L, kwr_physics_get(kwr_lua_engine(L), kwr_lua_physics(L, 1), &desc));
    return desc;
}

static int change(lua_State *L, const kwr_physics_desc *desc) {
    kwr_lua_check(L, kwr_physics_set(kwr_lua_engine(L), kwr_lua_physics(L, 1), desc));
    return 0;
}

static int get_gravity(lua_State *L) {
    kwr_lua_push(L, KWR_LUA_FIXED, this_desc(L).gravity);
    return 1;
}

static int set_gravity(lua_State *L) {
    kwr_physics_desc desc = this_desc(L);
    desc.gravity = (kwr_fixed)kwr_lua_get(L, 2, KWR_LUA_FIXED, "gravity");
    return change(L, &desc);
}

static int get_collision(lua_State *L) {
    kwr_lua_push_handle(L, this_desc(L).layer.id);
    return 1;
}

static void read_colliders(lua_State *L, int list, kwr_physics_desc *desc) {
    static const char *const types[] = {"none", "block", "slope", "one_way", "box", NULL};
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("first", UINT, kwr_collider_desc, first),
        KWR_LUA_FIELD("count", UINT, kwr_collider_desc, count),
        KWR_LUA_ENUM("type", types, kwr_collider_desc, type),
        KWR_LUA_FIELD("impact_id", UINT, kwr_collider_desc, impact_id),
        KWR_LUA_FIELD("from", VEC, kwr_collider_desc, from),
        KWR_LUA_FIELD("to", VEC, kwr_collider_desc, to),
        {0},
    };
    desc->collider_count = kwr_lua_length(L, list, "colliders");
    kwr_collider_desc *colliders = kwr_lua_scratch(L, desc->collider_count, sizeof *colliders);
    for (uint32_t i = 0; i < desc->collider_count; i++) {
        colliders[i] = (kwr_collider_desc)KWR_COLLIDER_DESC;
        colliders[i].to.x = KWR_ONE; /* So a one-way line is the cell's top unless it is given. */
        lua_rawgeti(L, list, i + 1);
        kwr_lua_read(L, lua_gettop(L), fields, &colliders[i]);
        if (colliders[i].impact_id) colliders[i].type = KWR_COLLIDER_IMPACT;
        lua_pop(L, 1);
    }
    desc->colliders = colliders;
}

static int set_collision(lua_State *L) {
    static const char *const unmarked[] = {"auto", "solid", "empty", "impact", NULL};
    static const kwr_lua_field options[] = {
        KWR_LUA_OPTION("layer"),
        KWR_LUA_OPTION("colliders"),
        KWR_LUA_FIELD("property", TEXT, kwr_physics_desc, property),
        KWR_LUA_ENUM("unmarked", unmarked, kwr_physics_desc, unmarked),
        KWR_LUA_FIELD("tile_shapes", BOOL, kwr_physics_desc, tile_shapes),
        {0},
    };
    kwr_physics_desc old = this_desc(L), desc = KWR_PHYSICS_DESC;
    desc.gravity = old.gravity;
    desc.debug_layer = old.debug_layer;
    if (lua_istable(L, 2)) {
        kwr_lua_read(L, 2, options, &desc);
        if (kwr_lua_option(L, 2, "colliders")) read_colliders(L, lua_gettop(L), &desc);
        if (!kwr_lua_option(L, 2, "layer")) kwr_lua_error(L, "collision needs a 'layer'");
    }
    if (lua_type(L, -1) == LUA_TSTRING) kwr_lua_call_method(L, 1, "layer", 1, 1);
    const kwr_lua_handle *layer = kwr_lua_test_handle(L, -1, &kwr_lua_tile_layer_class);
    if (layer) desc.layer.id = layer->id;
    else if (lua_toboolean(L, -1)) kwr_lua_wrong_type(L, -1, "collision", "a tile layer");
    return change(L, &desc);
}

static int get_debug(lua_State *L) {
    lua_pushboolean(L, kwr_exists(kwr_lua_engine(L), this_desc(L).debug_layer.id));
    return 1;
}

static int set_debug(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    bool wanted = kwr_lua_get(L, 2, KWR_LUA_BOOL, "debug_physics");
    kwr_physics_desc desc = this_desc(L);
    if (wanted == kwr_exists(engine, desc.debug_layer.id)) return 0;
    if (!wanted) {
        kwr_lua_check(L, kwr_remove(engine, desc.debug_layer.id));
        return 0;
    }
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = DEBUG_LAYER_Z;
    kwr_lua_check(L, kwr_batch_layer_create(engine, kwr_lua_scene(L, 1), NULL, &desc.debug_layer));
    kwr_lua_check(L, kwr_layer_set(engine, desc.debug_layer, &look));
    return change(L, &desc);
}

/* Four arguments, of which the size may be left out. */
static kwr_box area_at(lua_State *L, int index) {
    kwr_point corner = kwr_lua_point(L, index);
    kwr_coord width = kwr_lua_get_or(L, index + 2, KWR_LUA_COORD, "width", 0);
    return (kwr_box){corner.x, corner.y, width,
                     kwr_lua_get_or(L, index + 3, KWR_LUA_COORD, "height", 0)};
}

static int push_bodies(lua_State *L, kwr_box area, int types_at) {
    kwr_engine *engine = kwr_lua_engine(L);
    uint32_t types = KWR_ANY_TYPE, count = 0;
    if (!lua_isnoneornil(L, types_at)) types = kwr_lua_body_types(L, types_at, "type");
    kwr_physics world = kwr_lua_physics(L, 1);
    kwr_lua_check(L, kwr_physics_find_bodies(engine, world, area, types, NULL, 0, &count));
    kwr_body *found = kwr_lua_scratch(L, count, sizeof *found);
    kwr_lua_check(L, kwr_physics_find_bodies(engine, world, area, types, found, count, &count));
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        kwr_lua_push_handle(L, found[i].id);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int bodies(lua_State *L) {
    const kwr_coord most = KWR_COORD_MAX;
    return push_bodies(L, (kwr_box){-most, -most, 2 * most, 2 * most}, 2);
}

static int find_bodies(lua_State *L) { return push_bodies(L, area_at(L, 2), 6); }

static uint32_t cells_in_area(lua_State *L, kwr_box area, kwr_place *out, uint32_t capacity) {
    kwr_physics world = kwr_lua_physics(L, 1);
    uint32_t count = 0;
    kwr_lua_check(L, kwr_physics_find_cells(kwr_lua_engine(L), world, area, out, capacity, &count));
    return count;
}

static int find_cells(lua_State *L) {
    kwr_box area = area_at(L, 2);
    uint32_t count = cells_in_area(L, area, NULL, 0);
    kwr_place *found = kwr_lua_scratch(L, count, sizeof *found);
    return kwr_lua_push_places(L, found, cells_in_area(L, area, found, count));
}

static int is_solid(lua_State *L) {
    lua_pushboolean(L, cells_in_area(L, area_at(L, 2), NULL, 0) > 0);
    return 1;
}

static void push_hit(lua_State *L, const kwr_ray_hit *hit) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("column", INT, kwr_ray_hit, place.column),
        KWR_LUA_FIELD("row", INT, kwr_ray_hit, place.row),
        KWR_LUA_HANDLE("body", kwr_lua_body_class, kwr_ray_hit, body),
        KWR_LUA_FIELD("x", COORD, kwr_ray_hit, point.x),
        KWR_LUA_FIELD("y", COORD, kwr_ray_hit, point.y),
        KWR_LUA_FIELD("distance", COORD, kwr_ray_hit, distance),
        KWR_LUA_FIELD("normal_x", FIXED, kwr_ray_hit, normal.x),
        KWR_LUA_FIELD("normal_y", FIXED, kwr_ray_hit, normal.y),
        {0},
    };
    enum { CELL_FIELDS = 2 };
    kwr_lua_push_table(L, hit->body.id ? fields + CELL_FIELDS : fields, hit);
}

static int cast_ray(lua_State *L) {
    static const kwr_lua_field options[] = {
        KWR_LUA_OPTION("type"),
        KWR_LUA_HANDLE("ignore", kwr_lua_body_class, kwr_ray_desc, ignore),
        KWR_LUA_FIELD("tiles", BOOL, kwr_ray_desc, tiles),
        {0},
    };
    kwr_physics world = kwr_lua_physics(L, 1);
    kwr_ray_desc ray = KWR_RAY_DESC;
    ray.from = kwr_lua_point(L, 2);
    ray.to = kwr_lua_point(L, 4);
    kwr_lua_read(L, 6, options, &ray);
    if (kwr_lua_option(L, 6, "type")) ray.types = kwr_lua_body_types(L, -1, "type");
    kwr_ray_hit hit;
    kwr_lua_check(L, kwr_physics_cast_ray(kwr_lua_engine(L), world, &ray, &hit));
    if (hit.hit) push_hit(L, &hit);
    else lua_pushnil(L);
    return 1;
}

static const kwr_lua_field scene_fields[] = {
    KWR_LUA_COMPUTED("gravity", get_gravity, set_gravity),
    KWR_LUA_COMPUTED("collision", get_collision, set_collision),
    KWR_LUA_COMPUTED("debug_physics", get_debug, set_debug),
    {0},
};

static const luaL_Reg scene_methods[] = {
    {"bodies", bodies},         {"cast_ray", cast_ray}, {"find_bodies", find_bodies},
    {"find_cells", find_cells}, {"is_solid", is_solid}, {0},
};

const kwr_lua_module kwr_lua_physics_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_scene_class, scene_methods, .fields = scene_fields},
            {0},
        },
};
