/* Pathfinders and navigation meshes. */
#include "script/bindings/logic/physics.h"
#include "script/bindings/map/map.h"

#include "base/sort.h"
#include "logic/paths/fields.h"

static const kwr_lua_class pathfinder_class = {
    .name = "Pathfinder", .base = &kwr_lua_object_class, .kind = KWR_KIND_PATHFINDER};
static const kwr_lua_class mesh_class = {
    .name = "Mesh", .base = &kwr_lua_object_class, .kind = KWR_KIND_MESH};

static const char *const *const OUTCOME_NAMES = KWR_LUA_NAMES(KWR_PATH_OUTCOMES);

/* Where a constructor has these. */
enum { SCENE = 1, OPTIONS };

/* Pops a number or "solid". */
static kwr_fixed pop_cost(lua_State *L) {
    static const char *const words[] = {"solid", NULL};
    kwr_fixed cost = KWR_SOLID;
    if (lua_type(L, -1) == LUA_TSTRING) kwr_lua_enum(L, -1, words, "a cost that is no number");
    else cost = (kwr_fixed)kwr_lua_get(L, -1, KWR_LUA_FIXED, "a cost");
    lua_pop(L, 1);
    return cost;
}

/* Pops a table from tile numbers to costs. */
static void pop_costs(lua_State *L, kwr_surface_desc *surface) {
    int table = lua_gettop(L);
    kwr_lua_length(L, table, "costs");
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) surface->cost_count++;
    kwr_tile_cost *costs = kwr_lua_held_memory(L, surface->cost_count, sizeof *costs);
    kwr_keyed *order = kwr_lua_held_memory(L, surface->cost_count, 2 * sizeof *order),
              *next = order;
    for (lua_pushnil(L); lua_next(L, table); next++) {
        next->index = (uint32_t)pop_cost(L);
        next->key = kwr_lua_uint(L, -1, "a tile number in `costs`");
    }
    /* The order of a table's keys differs from run to run, and would show in states. */
    kwr_sort_keyed(order, next, surface->cost_count);
    for (uint32_t i = 0; i < surface->cost_count; i++)
        costs[i] = (kwr_tile_cost){(uint32_t)order[i].key, (uint32_t)order[i].key,
                                   (kwr_fixed)order[i].index};
    surface->costs = costs;
    lua_pop(L, 1);
}

/* Pops a layer, or a table with one. */
static void pop_surface(lua_State *L, kwr_surface_desc *surface) {
    static const kwr_lua_field fields[] = KWR_LUA_TABLE(
        kwr_surface_desc, KWR_SURFACE_FIELDS, KWR_LUA_OPTION("layer"), KWR_LUA_OPTION("empty"),
        KWR_LUA_OPTION("filled"), KWR_LUA_OPTION("costs"), {0});
    *surface = (kwr_surface_desc)KWR_SURFACE_DESC;
    int table = lua_gettop(L);
    if (lua_istable(L, table)) {
        kwr_lua_read(L, table, fields, surface);
        if (kwr_lua_option(L, table, "empty")) surface->empty = pop_cost(L);
        if (kwr_lua_option(L, table, "filled")) surface->filled = pop_cost(L);
        if (kwr_lua_option(L, table, "costs")) pop_costs(L, surface);
        if (!kwr_lua_option(L, table, "layer"))
            kwr_lua_error(L, "each of `layers` needs a `layer`");
        lua_replace(L, table);
    }
    surface->layer = kwr_lua_pop_wall_layer(L, "each of `layers`");
}

typedef struct layer_lists {
    kwr_surface_desc *surfaces;
    kwr_walls_desc *walls;
    uint32_t surface_count, wall_count;
    kwr_layer grid; /* The first tile layer. */
} layer_lists;

/* Pops one of `layers`: a surface, or an entry as `scene.collision` takes it. */
static void pop_entry(lua_State *L, layer_lists *lists) {
    kwr_surface_desc *surface = &lists->surfaces[lists->surface_count];
    bool is_walls = kwr_lua_has_wall_options(L, lua_gettop(L));
    if (is_walls) {
        kwr_walls_desc walls = lists->walls[lists->wall_count++] = kwr_lua_pop_walls(L, "layers");
        *surface = (kwr_surface_desc){sizeof *surface, walls.layer, .filled = KWR_ONE};
    } else {
        pop_surface(L, surface);
    }

    /* Walls are a surface too if they are the first to have cells. */
    bool is_grid = !lists->grid.id && kwr_id_kind(surface->layer.id) == KWR_KIND_TILE_LAYER;
    if (is_grid) lists->grid = surface->layer;
    lists->surface_count += is_grid || !is_walls;
}

static layer_lists read_layers(lua_State *L) {
    layer_lists lists = {.surface_count = 0};
    if (!kwr_lua_option(L, OPTIONS, "layers")) return lists;
    bool listed = kwr_lua_is_list(L, -1);
    uint32_t count = listed ? kwr_lua_length(L, -1, "layers") : 1;
    lists.surfaces = kwr_lua_held_memory(L, count, sizeof *lists.surfaces);
    lists.walls = kwr_lua_held_memory(L, count, sizeof *lists.walls);

    for (uint32_t i = 0; i < count; i++) {
        if (listed) lua_rawgeti(L, -1, i + 1);
        pop_entry(L, &lists);
    }
    return lists;
}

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

static int new_pathfinder(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, SCENE);
    kwr_pathfinder_desc desc = KWR_PATHFINDER_DESC;
    kwr_lua_start_holding(L);
    kwr_lua_begin(L, OPTIONS, &pathfinder_class, pathfinder_options, &desc);
    layer_lists layers = read_layers(L);
    desc.surfaces = layers.surfaces;
    desc.surface_count = layers.surface_count;
    desc.walls = layers.walls;
    desc.wall_count = layers.wall_count;
    if (!layers.grid.id)
        kwr_lua_error(L, "a pathfinder needs `layers`, with a tile layer among them");

    kwr_pathfinder pathfinder;
    kwr_lua_check(L, kwr_pathfinder_create(kwr_lua_engine(L), scene, &desc, &pathfinder));
    kwr_lua_finish(L, OPTIONS, &pathfinder_class, pathfinder_options, pathfinder.id);
    kwr_lua_push_handle(L, layers.grid.id);
    kwr_lua_keep(L, lua_gettop(L) - 1, "layer");
    return 1;
}

static kwr_pathfinder this_pathfinder(lua_State *L) {
    return (kwr_pathfinder){kwr_lua_id(L, 1, &pathfinder_class)};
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

static const kwr_lua_field BOX = {"an obstacle", KWR_LUA_BOX, .size = sizeof(kwr_box)};

static void push_scene_map(lua_State *L, const char *why) {
    if (lua_getfield(L, SCENE, "map") == LUA_TNIL)
        kwr_lua_error(L, "the scene has no map, so %s", why);
}

/* Replaces the name of one of the map's layers with the list of its objects. */
static void name_to_objects(lua_State *L) {
    int name = lua_gettop(L);
    push_scene_map(L, "`obstacles` cannot name a layer");
    lua_newtable(L);
    lua_pushvalue(L, name);
    lua_setfield(L, -2, "layer");
    kwr_lua_call_method(L, name + 1, "objects", 1, 1);
    lua_replace(L, name);
    lua_settop(L, name);
}

static void read_obstacles(lua_State *L, kwr_mesh_desc *desc) {
    if (lua_type(L, -1) == LUA_TSTRING) name_to_objects(L);
    int list = lua_gettop(L);
    uint32_t count = kwr_lua_length(L, list, "obstacles");
    kwr_obstacle *obstacles = kwr_lua_held_memory(L, count, sizeof *obstacles);
    const kwr_map_object **objects = kwr_lua_held_memory(L, count, sizeof *objects);
    desc->obstacles = obstacles;
    desc->objects = objects;
    for (uint32_t i = 0; i < count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, i + 1);
        if (!kwr_lua_test_handle(L, -1, &kwr_lua_map_object_class)) {
            obstacles[desc->obstacle_count++] = kwr_lua_pop_obstacle(L);
            continue;
        }

        /* An object is passed as itself, so that an error can name it, unless its map has been
         * moved. */
        kwr_point origin;
        const kwr_map_object *object = kwr_lua_placed_object(L, list + 1, &origin);
        if (!origin.x && !origin.y) objects[desc->object_count++] = object;
        else if ((obstacles[desc->obstacle_count] = kwr_lua_pop_obstacle(L)).count)
            desc->obstacle_count++;
    }
}

static int new_mesh(lua_State *L) {
    static const kwr_lua_field fields[] = KWR_LUA_TABLE(
        kwr_mesh_desc, KWR_MESH_FIELDS, KWR_LUA_OPTION("layers"), KWR_LUA_OPTION("obstacles"), {0});
    kwr_scene scene = kwr_lua_scene(L, SCENE);
    kwr_mesh_desc desc = KWR_MESH_DESC;
    kwr_lua_start_holding(L);
    kwr_lua_begin(L, OPTIONS, &mesh_class, fields, &desc);
    layer_lists layers = read_layers(L);
    desc.surfaces = layers.surfaces;
    desc.surface_count = layers.surface_count;
    desc.walls = layers.walls;
    desc.wall_count = layers.wall_count;
    if (!layers.grid.id && !kwr_lua_option(L, OPTIONS, "bounds")) {
        push_scene_map(L, "a mesh needs `bounds` or `layers`");
        kwr_lua_read_field(L, lua_gettop(L), &BOX, &desc.bounds);
        kwr_point corner = {0, 0};
        kwr_lua_check(L, kwr_scene_map_at(kwr_lua_engine(L), scene, 0, &(kwr_map){0}, &corner));
        desc.bounds.x += corner.x;
        desc.bounds.y += corner.y;
    }
    if (kwr_lua_option(L, OPTIONS, "obstacles")) read_obstacles(L, &desc);
    kwr_mesh mesh;
    kwr_lua_check(L, kwr_mesh_create(kwr_lua_engine(L), scene, &desc, &mesh));
    return kwr_lua_finish(L, OPTIONS, &mesh_class, fields, mesh.id);
}

static kwr_mesh this_mesh(lua_State *L) { return (kwr_mesh){kwr_lua_id(L, 1, &mesh_class)}; }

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
    kwr_mesh mesh = this_mesh(L);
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
static const kwr_lua_field pathfinder_fields[] = {KWR_LUA_KEPT("layer"), {0}};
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
