/* A scene's gravity, walls and queries. */
#include "script/bindings/logic/physics.h"

#include "logic/physics/fields.h"
#include "logic/physics/world.h"

/* In front of everything that a game is likely to make. */
enum { DEBUG_LAYER_Z = INT32_MAX };

kwr_physics kwr_lua_physics(lua_State *L, int scene) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_scene owner = kwr_lua_scene(L, scene);
    scene = lua_absindex(L, scene);
    kwr_lua_push_kept(L, scene, "physics");
    const kwr_lua_handle *kept = kwr_lua_test_handle(L, -1, NULL);
    kwr_physics world = {kept ? kept->id : 0};
    lua_pop(L, 1);
    if (kwr_exists(engine, world.id)) return world;
    kwr_lua_check(L, kwr_physics_create(engine, owner, NULL, &world));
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

/* Pushes the memory that they are in. */
static const kwr_walls_desc *all_entries(lua_State *L, const kwr_physics_desc *desc) {
    kwr_walls_desc *entries = kwr_lua_scratch(L, desc->wall_count + 1, sizeof *entries);
    entries[0] = kwr_physics_first_entry(desc);
    for (uint32_t i = 0; i < desc->wall_count; i++) entries[i + 1] = desc->walls[i];
    return entries;
}

/* One layer reads as itself, and several as a list. Those that were removed are left out. */
static int get_collision(lua_State *L) {
    const kwr_physics_desc desc = this_desc(L);
    lua_newtable(L);
    lua_Integer count = 0;
    for (uint32_t i = 0; i <= desc.wall_count; i++) {
        const kwr_layer layer = i ? desc.walls[i - 1].layer : desc.layer;
        if (!kwr_exists(kwr_lua_engine(L), layer.id)) continue;
        kwr_lua_push_handle(L, layer.id);
        lua_rawseti(L, -2, ++count);
    }
    if (count <= 1) lua_rawgeti(L, -1, 1);
    return 1;
}

static void take_walls(lua_State *L, kwr_lua_wall_list walls) {
    /* The descriptor's own fields take the first entry, but have no room for obstacles. */
    const bool takes_first = walls.count && walls.entries->layer.id;
    const kwr_walls_desc first = takes_first ? *walls.entries : (kwr_walls_desc)KWR_WALLS_DESC;

    kwr_physics_desc desc = this_desc(L);
    desc.layer = first.layer;
    desc.property = first.property;
    desc.colliders = first.colliders;
    desc.collider_count = first.collider_count;
    desc.unmarked = first.unmarked;
    desc.tile_shapes = first.tile_shapes;
    desc.walls = walls.entries + takes_first;
    desc.wall_count = walls.count - takes_first;
    change(L, &desc);
    kwr_lua_keep_wall_names(L, 1, walls);

    /* The engine sees no change if they are the very layer that a Weltmeister level gave it. */
    kwr_physics_object *world = NULL;
    kwr_lua_check(L, kwr_physics_find(kwr_lua_engine(L), kwr_lua_physics(L, 1), &world));
    world->walls_were_named |= walls.count > 0;
}

static int set_collision(lua_State *L) {
    kwr_lua_start_holding(L);
    if (kwr_lua_is_list(L, 2))
        kwr_lua_refuse_options(L, 2, "a list for collision", "an entry such as { layer = ... }");
    take_walls(L, kwr_lua_read_walls(L, 2, "collision"));
    return 0;
}

void kwr_lua_renew_collision(lua_State *L) {
    if (!kwr_lua_has_wall_names(L, 1)) return;
    const kwr_physics_desc desc = this_desc(L);
    const kwr_walls_desc *entries = all_entries(L, &desc);

    /* An empty first entry only made way for obstacles, and has no mark. */
    const bool made_way = !desc.layer.id;
    take_walls(L, kwr_lua_renew_walls(L, 1, entries + made_way, desc.wall_count + !made_way));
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
    kwr_body usual[64], *found = usual;
    kwr_lua_check(
        L, kwr_physics_find_bodies(engine, world, area, types, found, KWR_COUNT(usual), &count));
    if (count > KWR_COUNT(usual)) {
        found = kwr_lua_scratch(L, count, sizeof *found);
        kwr_lua_check(L, kwr_physics_find_bodies(engine, world, area, types, found, count, &count));
    }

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

static uint32_t walls_in_area(lua_State *L, kwr_box area, kwr_wall_name *out, uint32_t capacity) {
    kwr_physics world = kwr_lua_physics(L, 1);
    uint32_t count = 0;
    kwr_lua_check(L, kwr_physics_find_walls(kwr_lua_engine(L), world, area, out, capacity, &count));
    return count;
}

/* Adds to the table on top what says which wall it is. */
static void name_wall(lua_State *L, kwr_wall_name wall, bool with_layer) {
    if (!wall.object) {
        lua_pushinteger(L, wall.place.column);
        lua_setfield(L, -2, "column");
        lua_pushinteger(L, wall.place.row);
        lua_setfield(L, -2, "row");
    } else {
        lua_pushinteger(L, wall.object);
        lua_setfield(L, -2, wall.layer.id ? "object_id" : "obstacle");
    }
    if (!with_layer) return;
    kwr_lua_push_handle(L, wall.layer.id);
    lua_setfield(L, -2, "layer");
}

static int push_walls(lua_State *L, bool only_cells) {
    kwr_box area = area_at(L, 2);
    uint32_t count = walls_in_area(L, area, NULL, 0), listed = 0;
    kwr_wall_name *found = kwr_lua_scratch(L, count, sizeof *found);
    walls_in_area(L, area, found, count);

    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        if (only_cells && found[i].object) continue;
        lua_newtable(L);
        name_wall(L, found[i], true);
        lua_rawseti(L, -2, ++listed);
    }
    return 1;
}

/* Cells say which layer they are of only if there are several. */
static int find_cells(lua_State *L) {
    if (this_desc(L).wall_count) return push_walls(L, true);
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_physics world = kwr_lua_physics(L, 1);
    kwr_box area = area_at(L, 2);
    uint32_t count = 0;
    kwr_lua_check(L, kwr_physics_find_cells(engine, world, area, NULL, 0, &count));
    kwr_place *found = kwr_lua_scratch(L, count, sizeof *found);
    kwr_lua_check(L, kwr_physics_find_cells(engine, world, area, found, count, &count));
    return kwr_lua_push_places(L, found, count);
}

static int find_walls(lua_State *L) { return push_walls(L, false); }

static int is_solid(lua_State *L) {
    lua_pushboolean(L, walls_in_area(L, area_at(L, 2), NULL, 0) > 0);
    return 1;
}

static void push_hit(lua_State *L, const kwr_ray_hit *hit, kwr_wall_name wall) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_HANDLE("body", kwr_lua_body_class, kwr_ray_hit, body),
        KWR_LUA_FIELD("x", COORD, kwr_ray_hit, point.x),
        KWR_LUA_FIELD("y", COORD, kwr_ray_hit, point.y),
        KWR_LUA_FIELD("distance", COORD, kwr_ray_hit, distance),
        KWR_LUA_FIELD("normal_x", FIXED, kwr_ray_hit, normal.x),
        KWR_LUA_FIELD("normal_y", FIXED, kwr_ray_hit, normal.y),
        {0},
    };
    kwr_lua_push_table(L, fields, hit);
    if (!hit->body.id) name_wall(L, wall, wall.object || this_desc(L).wall_count);
}

static const kwr_lua_field ray_options[] =
    KWR_LUA_TABLE(kwr_ray_desc, KWR_RAY_FIELDS, KWR_LUA_OPTION("type"), {0});

static int cast_ray(lua_State *L) {
    kwr_physics world = kwr_lua_physics(L, 1);
    kwr_ray_desc ray = KWR_RAY_DESC;
    ray.from = kwr_lua_point(L, 2);
    ray.to = kwr_lua_point(L, 4);
    kwr_lua_read(L, 6, ray_options, &ray);
    if (kwr_lua_option(L, 6, "type")) ray.types = kwr_lua_body_types(L, -1, "type");

    kwr_ray_hit hit;
    kwr_wall_name wall;
    ray.wall = &wall;
    kwr_lua_check(L, kwr_physics_cast_ray(kwr_lua_engine(L), world, &ray, &hit));
    if (hit.hit) push_hit(L, &hit, wall);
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
    {"bodies", bodies},
    {"cast_ray", cast_ray},
    {"find_bodies", find_bodies},
    {"find_cells", find_cells},
    {"find_walls", find_walls},
    {"is_solid", is_solid},
    {0},
};

const kwr_lua_module kwr_lua_physics_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_scene_class, scene_methods, .fields = scene_fields},
            {0},
        },
};
