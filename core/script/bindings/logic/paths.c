/* Pathfinders and navigation meshes. */
#include "script/bindings/logic/paths.h"

#include "logic/paths/fields.h"
#include "logic/paths/kinds.h"
#include "scene/map/placement.h"
#include "script/bindings/map/map.h"

static const kwr_lua_class pathfinder_class = {
    .name = "Pathfinder", .base = &kwr_lua_object_class, .kind = KWR_KIND_PATHFINDER};
static const kwr_lua_class mesh_class = {
    .name = "Mesh", .base = &kwr_lua_object_class, .kind = KWR_KIND_MESH};

static const char *const *const OUTCOME_NAMES = KWR_LUA_NAMES(KWR_PATH_OUTCOMES);

/* Following maps. One that was made with names keeps a table under "follows": a copy of its
 * `options`, and a list of the maps that it has seen, by the ids of their placements. */

/* Replaces the value on top with a copy, so that the game may go on to change its own. */
static void copy_tables(lua_State *L, int depth) {
    if (!lua_istable(L, -1) || !depth) return;
    luaL_checkstack(L, 4, NULL);
    const int from = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, from);) {
        copy_tables(L, depth - 1);
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, from + 1);
    }
    lua_replace(L, from);
}

/* A box may be given as anything that has one, such as a body, which may move or go. */
static void copy_box(lua_State *L, kwr_lua_type type, uint16_t size) {
    const kwr_lua_field field = {"a box", type, .size = size};
    kwr_box room = {0};
    kwr_lua_read_field(L, lua_gettop(L), &field, &room);
    lua_pop(L, 1);
    kwr_lua_push_field(L, &field, &room);
}

static void push_copy_of_options(lua_State *L) {
    enum { DEEPEST = 5 }; /* The list of layers, an entry, its obstacles, a polygon, a point. */
    static const char *const names[] = {"layers", "obstacles", "area",  "bounds",
                                        "ways",   "corners",   "radius"};
    lua_newtable(L);
    for (size_t i = 0; i < KWR_COUNT(names); i++) {
        if (!kwr_lua_option(L, KWR_PATH_OPTIONS, names[i])) continue;
        /* A list of obstacles stays in the mesh. */
        if (!strcmp(names[i], "obstacles") && lua_type(L, -1) != LUA_TSTRING) {
            lua_pop(L, 1);
            continue;
        }
        if (!strcmp(names[i], "area")) copy_box(L, KWR_LUA_RECT, sizeof(kwr_rect));
        else if (!strcmp(names[i], "bounds")) copy_box(L, KWR_LUA_BOX, sizeof(kwr_box));
        else copy_tables(L, DEEPEST);
        lua_setfield(L, -2, names[i]);
    }
}

static void keep_sources(lua_State *L, kwr_id id, const kwr_lua_path_sources *sources) {
    kwr_lua_push_handle(L, id);
    const int self = lua_gettop(L);
    if (kwr_id_kind(id) == KWR_KIND_PATHFINDER) {
        kwr_lua_push_handle(L, sources->grid.id);
        kwr_lua_keep(L, self, "layer");
    }
    if (sources->follows_maps) {
        lua_newtable(L);
        push_copy_of_options(L);
        lua_setfield(L, -2, "options");
        lua_Integer count = 0;
        KWR_EACH_PLACEMENT (placed, sources->scene) {
            lua_pushinteger(L, (lua_Integer)placed->object.id);
            lua_rawseti(L, -2, ++count);
        }
        kwr_lua_keep(L, self, "follows");
    }
    lua_pop(L, 1);
}

void kwr_lua_outdate_paths(lua_State *L, kwr_id id) {
    kwr_lua_push_handle(L, id);
    if (kwr_lua_push_kept(L, -1, "follows") == LUA_TTABLE) {
        lua_pushinteger(L, 0); /* No map's id. */
        lua_rawseti(L, -2, 1);
    }
    lua_pop(L, 2);
}

/* Gives the id of the object at index 1. If the scene's maps have changed, it first calls `renew`
 * with the scene, the options and that id. So a game may swap maps freely between two queries. */
static kwr_id up_to_date(lua_State *L, const kwr_lua_class *type, lua_CFunction renew) {
    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_id id = kwr_lua_id(L, 1, type);
    const kwr_object *object = kwr_object_peek(engine, id, type->kind);
    const int top = lua_gettop(L), follows = top + 1;
    bool is_outdated = false;
    if (object && kwr_lua_push_kept(L, 1, "follows") == LUA_TTABLE)
        for (int i = 1; !is_outdated && lua_rawgeti(L, follows, i) != LUA_TNIL; i++) {
            is_outdated = !kwr_exists(engine, (kwr_id)lua_tointeger(L, -1));
            lua_pop(L, 1);
        }

    if (is_outdated) {
        lua_pushcfunction(L, renew);
        kwr_lua_push_handle(L, object->owner->id);
        if (!kwr_lua_option(L, follows, "options")) lua_pushnil(L);
        lua_pushinteger(L, (lua_Integer)id);
        lua_call(L, 3, 0);
    }
    lua_settop(L, top);
    return id;
}

/* Results. */

static void set_number(lua_State *L, const char *name, int64_t value) {
    kwr_lua_push(L, KWR_LUA_COORD, value);
    lua_setfield(L, -2, name);
}

/* With the list of a path on top, gives that, or nil, and the outcome. */
static int finish_path(lua_State *L, kwr_path_result result) {
    set_number(L, "length", result.length);
    set_number(L, "cost", result.cost);
    if (!result.count) lua_pushnil(L);
    lua_pushstring(L, OUTCOME_NAMES[result.outcome]);
    return 2;
}

/* Pathfinders. */

static const kwr_lua_field pathfinder_options[] =
    KWR_LUA_TABLE(kwr_pathfinder_desc, KWR_PATHFINDER_FIELDS, KWR_LUA_OPTION("layers"), {0});

static kwr_lua_path_sources read_pathfinder(lua_State *L, bool renews, kwr_pathfinder_desc *desc) {
    kwr_lua_path_sources sources = kwr_lua_start_paths(L, renews);
    *desc = (kwr_pathfinder_desc)KWR_PATHFINDER_DESC;
    kwr_lua_begin(L, KWR_PATH_OPTIONS, &pathfinder_class, pathfinder_options, desc);
    kwr_lua_read_path_layers(L, &sources);
    desc->surfaces = sources.surfaces;
    desc->surface_count = sources.surface_count;
    desc->walls = sources.walls;
    desc->wall_count = sources.wall_count;
    if (!sources.grid.id)
        kwr_lua_error(L, renews ? "the scene has no map left with this pathfinder's tile layers"
                                : "a pathfinder needs `layers`, with a tile layer among them");
    return sources;
}

static int new_pathfinder(lua_State *L) {
    kwr_pathfinder_desc desc;
    const kwr_lua_path_sources sources = read_pathfinder(L, false, &desc);
    kwr_pathfinder made;
    kwr_lua_check(L, kwr_pathfinder_create(kwr_lua_engine(L), kwr_lua_scene(L, 1), &desc, &made));
    kwr_lua_finish(L, KWR_PATH_OPTIONS, &pathfinder_class, pathfinder_options, made.id);
    keep_sources(L, made.id, &sources);
    return 1;
}

static int renew_pathfinder(lua_State *L) {
    const kwr_pathfinder pathfinder = {(kwr_id)lua_tointeger(L, 3)};
    kwr_pathfinder_desc desc;
    const kwr_lua_path_sources sources = read_pathfinder(L, true, &desc);
    kwr_lua_check(L, kwr_pathfinder_renew(kwr_lua_engine(L), pathfinder, &desc));
    keep_sources(L, pathfinder.id, &sources);
    return 0;
}

static kwr_pathfinder this_pathfinder(lua_State *L) {
    return (kwr_pathfinder){up_to_date(L, &pathfinder_class, renew_pathfinder)};
}

static int get_layer(lua_State *L) {
    this_pathfinder(L);
    kwr_lua_push_kept(L, 1, "layer");
    return 1;
}

static int find_cells(lua_State *L) {
    static const kwr_lua_field fields[] = KWR_LUA_TABLE(kwr_path_desc, KWR_PATH_FIELDS, {0});
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_pathfinder pathfinder = this_pathfinder(L);
    kwr_path_desc desc = KWR_PATH_DESC;
    desc.start = kwr_lua_place(L, 2);
    desc.goal = kwr_lua_place(L, 4);
    kwr_lua_read(L, 6, fields, &desc);
    kwr_path_result result;
    kwr_lua_check(L, kwr_pathfinder_find(engine, pathfinder, &desc, NULL, 0, &result));
    kwr_place *places = kwr_lua_scratch(L, result.count, sizeof *places);
    if (result.count)
        kwr_lua_check(
            L, kwr_pathfinder_find(engine, pathfinder, &desc, places, result.count, &result));
    kwr_lua_push_kept(L, 1, "layer");
    kwr_layer layer = {kwr_lua_id(L, lua_gettop(L), &kwr_lua_tile_layer_class)};
    kwr_lua_push_places(L, places, result.count);
    for (uint32_t i = 0; i < result.count; i++) {
        kwr_box box;
        kwr_lua_check(L, kwr_tiles_to_world(engine, layer, places[i], &box));
        lua_rawgeti(L, -1, i + 1);
        set_number(L, "x", box.x + box.width / 2);
        set_number(L, "y", box.y + box.height / 2);
        lua_pop(L, 1);
    }
    return finish_path(L, result);
}

static int sees(lua_State *L) {
    kwr_pathfinder pathfinder = this_pathfinder(L);
    kwr_place from = kwr_lua_place(L, 2), to = kwr_lua_place(L, 4);
    bool seen = false;
    kwr_lua_check(L, kwr_pathfinder_sees(kwr_lua_engine(L), pathfinder, from, to, &seen));
    lua_pushboolean(L, seen);
    return 1;
}

static int cell_cost(lua_State *L) {
    kwr_pathfinder pathfinder = this_pathfinder(L);
    kwr_fixed cost = 0;
    kwr_lua_check(L,
                  kwr_pathfinder_cost(kwr_lua_engine(L), pathfinder, kwr_lua_place(L, 2), &cost));
    if (cost == KWR_SOLID) lua_pushnil(L);
    else kwr_lua_push(L, KWR_LUA_FIXED, cost);
    return 1;
}

/* Meshes. */

static const kwr_lua_field mesh_options[] = KWR_LUA_TABLE(
    kwr_mesh_desc, KWR_MESH_FIELDS, KWR_LUA_OPTION("layers"), KWR_LUA_OPTION("obstacles"), {0});

static kwr_lua_path_sources read_mesh(lua_State *L, bool renews, kwr_mesh_desc *desc) {
    kwr_lua_path_sources sources = kwr_lua_start_paths(L, renews);
    *desc = (kwr_mesh_desc)KWR_MESH_DESC;
    kwr_lua_begin(L, KWR_PATH_OPTIONS, &mesh_class, mesh_options, desc);
    kwr_lua_read_path_layers(L, &sources);
    desc->surfaces = sources.surfaces;
    desc->surface_count = sources.surface_count;
    desc->walls = sources.walls;
    desc->wall_count = sources.wall_count;
    if (!sources.grid.id && !kwr_lua_option(L, KWR_PATH_OPTIONS, "bounds"))
        desc->bounds = kwr_lua_bounds_of_maps(L, &sources);
    kwr_lua_read_mesh_obstacles(L, &sources, desc);
    return sources;
}

static int new_mesh(lua_State *L) {
    kwr_mesh_desc desc;
    const kwr_lua_path_sources sources = read_mesh(L, false, &desc);
    kwr_mesh made;
    kwr_lua_check(L, kwr_mesh_create(kwr_lua_engine(L), kwr_lua_scene(L, 1), &desc, &made));
    kwr_lua_finish(L, KWR_PATH_OPTIONS, &mesh_class, mesh_options, made.id);
    keep_sources(L, made.id, &sources);
    return 1;
}

static int renew_mesh(lua_State *L) {
    const kwr_mesh mesh = {(kwr_id)lua_tointeger(L, 3)};
    kwr_mesh_desc desc;
    const kwr_lua_path_sources sources = read_mesh(L, true, &desc);
    const bool keeps_obstacles = !kwr_lua_option(L, KWR_PATH_OPTIONS, "obstacles");
    kwr_lua_check(L, kwr_mesh_renew(kwr_lua_engine(L), mesh, &desc, keeps_obstacles));
    keep_sources(L, mesh.id, &sources);
    return 0;
}

static kwr_mesh this_mesh(lua_State *L) {
    return (kwr_mesh){up_to_date(L, &mesh_class, renew_mesh)};
}

static int find_points(lua_State *L) {
    static const kwr_lua_field fields[] =
        KWR_LUA_TABLE(kwr_mesh_path_desc, KWR_MESH_PATH_FIELDS, {0});
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_mesh mesh = this_mesh(L);
    kwr_mesh_path_desc desc = KWR_MESH_PATH_DESC;
    desc.start = kwr_lua_point(L, 2);
    desc.goal = kwr_lua_point(L, 4);
    kwr_lua_read(L, 6, fields, &desc);
    kwr_point usual[128], *points = usual;
    kwr_path_result result;
    kwr_lua_check(L, kwr_mesh_find(engine, mesh, &desc, points, KWR_COUNT(usual), &result));
    if (result.count > KWR_COUNT(usual)) {
        points = kwr_lua_scratch(L, result.count, sizeof *points);
        kwr_lua_check(L, kwr_mesh_find(engine, mesh, &desc, points, result.count, &result));
    }
    kwr_lua_push_outline(L, points, result.count, (kwr_point){0});
    return finish_path(L, result);
}

static int add_obstacle(lua_State *L) {
    kwr_mesh mesh = this_mesh(L);
    kwr_lua_start_holding(L);
    lua_pushvalue(L, 2);
    kwr_obstacle obstacle = kwr_lua_pop_obstacle(L);
    uint32_t id = 0;
    kwr_lua_check(L, kwr_mesh_add_obstacle(kwr_lua_engine(L), mesh, &obstacle, &id));
    lua_pushinteger(L, id);
    return 1;
}

static int remove_obstacle(lua_State *L) {
    /* Not brought up to date, as this obstacle may be what hinders that. */
    kwr_mesh mesh = {kwr_lua_id(L, 1, &mesh_class)};
    kwr_lua_check(L, kwr_mesh_remove_obstacle(kwr_lua_engine(L), mesh, kwr_lua_uint(L, 2, "id")));
    return 0;
}

static int is_open(lua_State *L) {
    kwr_mesh mesh = this_mesh(L);
    bool open = false;
    kwr_lua_check(L, kwr_mesh_is_open(kwr_lua_engine(L), mesh, kwr_lua_point(L, 2), &open));
    lua_pushboolean(L, open);
    return 1;
}

static int triangles(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_mesh mesh = this_mesh(L);
    uint32_t count = 0;
    kwr_lua_check(L, kwr_mesh_triangles(engine, mesh, NULL, 0, &count));
    kwr_point *points = kwr_lua_scratch(L, count, sizeof *points);
    kwr_lua_check(L, kwr_mesh_triangles(engine, mesh, points, count, &count));
    lua_createtable(L, (int)(count / 3), 0);
    for (uint32_t i = 0; i < count; i += 3) {
        kwr_lua_push_outline(L, points + i, 3, (kwr_point){0});
        lua_rawseti(L, -2, i / 3 + 1);
    }
    return 1;
}

static const luaL_Reg pathfinder_methods[] = {
    {"cost", cell_cost}, {"find", find_cells}, {"sees", sees}, {0}};
static const kwr_lua_field pathfinder_fields[] = {KWR_LUA_COMPUTED("layer", get_layer, NULL), {0}};
static const luaL_Reg mesh_methods[] = {
    {"add_obstacle", add_obstacle}, {"remove_obstacle", remove_obstacle},
    {"find", find_points},          {"is_open", is_open},
    {"triangles", triangles},       {0}};
static const luaL_Reg scene_methods[] = {{"mesh", new_mesh}, {"pathfinder", new_pathfinder}, {0}};

const kwr_lua_module kwr_lua_paths_module = {
    .members =
        (const kwr_lua_members[]){
            {&pathfinder_class, pathfinder_methods, .fields = pathfinder_fields},
            {&mesh_class, .methods = mesh_methods},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
};
