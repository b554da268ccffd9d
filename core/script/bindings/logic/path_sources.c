/* The layers, obstacles and bounds of pathfinders and meshes: see paths.h. */
#include "script/bindings/logic/paths.h"

#include "base/sort.h"
#include "logic/paths/fields.h"
#include "scene/map/placement.h"
#include "script/bindings/map/map.h"

kwr_lua_path_sources kwr_lua_start_paths(lua_State *L, bool renews) {
    const kwr_id scene = kwr_lua_scene(L, 1).id;
    const kwr_object *found = kwr_object_find(kwr_lua_engine(L), scene, KWR_KIND_SCENE);
    if (!found) kwr_lua_check(L, KWR_ERR_HANDLE);
    kwr_lua_start_holding(L);
    return (kwr_lua_path_sources){.scene = found, .renews = renews};
}

/* Layers. */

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

typedef struct entry {
    kwr_surface_desc surface;
    kwr_walls_desc walls;
    bool is_walls; /* As `scene.collision` takes them. */
} entry;

static void append(lua_State *L, kwr_lua_path_sources *to, entry read, kwr_layer layer) {
    /* Walls are a surface too if they are the first to have cells. */
    const bool is_grid = !to->grid.id && kwr_id_kind(layer.id) == KWR_KIND_TILE_LAYER;
    const bool is_surface = is_grid || !read.is_walls;
    if ((is_surface && to->surface_count == KWR_PATH_MAX_SURFACES) ||
        (read.is_walls && to->wall_count == KWR_WALLS_MAX_LAYERS))
        kwr_lua_error(L, "there are more than %d `layers`; a name counts once for each map",
                      is_surface ? KWR_PATH_MAX_SURFACES : KWR_WALLS_MAX_LAYERS);

    read.surface.layer = read.walls.layer = layer;
    if (is_grid) to->grid = layer;
    if (is_surface) to->surfaces[to->surface_count++] = read.surface;
    if (read.is_walls) to->walls[to->wall_count++] = read.walls;
}

static bool has_layer_named(kwr_engine *engine, const kwr_object *scene, const char *name) {
    KWR_EACH_PLACEMENT (placed, scene)
        if (kwr_placement_layer_named(engine, placed, name).id) return true;
    return false;
}

static void read_entry(lua_State *L, int index, kwr_lua_path_sources *to) {
    kwr_engine *engine = kwr_lua_engine(L);
    const char *name = kwr_lua_push_wall_name(L, index);
    to->follows_maps |= name != NULL;
    if (name && to->renews && !has_layer_named(engine, to->scene, name)) return;

    entry read = {.is_walls = kwr_lua_has_wall_options(L, index)};
    lua_pushvalue(L, index);
    if (read.is_walls) {
        read.walls = kwr_lua_pop_walls(L, "layers");
        read.surface = (kwr_surface_desc){sizeof read.surface, read.walls.layer, .filled = KWR_ONE};
    } else {
        pop_surface(L, &read.surface);
    }

    if (!name) {
        append(L, to, read, read.surface.layer);
        return;
    }
    KWR_EACH_PLACEMENT (placed, to->scene) {
        const kwr_layer layer = kwr_placement_layer_named(engine, placed, name);
        if (layer.id) append(L, to, read, layer);
    }
}

void kwr_lua_read_path_layers(lua_State *L, kwr_lua_path_sources *sources) {
    if (!kwr_lua_option(L, KWR_PATH_OPTIONS, "layers")) return;
    const int layers = lua_gettop(L);
    const bool listed = kwr_lua_is_list(L, layers);
    const uint32_t count = listed ? kwr_lua_length(L, layers, "layers") : 1;
    sources->surfaces = kwr_lua_held_memory(L, KWR_PATH_MAX_SURFACES, sizeof *sources->surfaces);
    sources->walls = kwr_lua_held_memory(L, KWR_WALLS_MAX_LAYERS, sizeof *sources->walls);

    for (uint32_t i = 0; i < count; i++, lua_settop(L, layers)) {
        if (listed) lua_rawgeti(L, layers, i + 1);
        read_entry(L, lua_gettop(L), sources);
    }
}

/* Obstacles. */

typedef struct obstacle_lists {
    kwr_mesh_desc *desc;
    kwr_obstacle *obstacles;
    const kwr_map_object **objects;
} obstacle_lists;

static obstacle_lists make_room(lua_State *L, kwr_mesh_desc *desc, uint32_t count) {
    obstacle_lists lists = {desc, kwr_lua_held_memory(L, count, sizeof(kwr_obstacle)),
                            kwr_lua_held_memory(L, count, sizeof(kwr_map_object *))};
    desc->obstacles = lists.obstacles;
    desc->objects = lists.objects;
    return lists;
}

/* An object is passed as itself, so that an error can name it, unless its map has been moved. */
static void add_object(lua_State *L, obstacle_lists to, const kwr_map_object *object,
                       kwr_point origin) {
    if (!origin.x && !origin.y) {
        to.objects[to.desc->object_count++] = object;
        return;
    }
    const kwr_obstacle obstacle = kwr_lua_obstacle_of_object(L, object, origin);
    if (obstacle.count) to.obstacles[to.desc->obstacle_count++] = obstacle;
}

static void read_listed_obstacles(lua_State *L, int list, kwr_mesh_desc *desc) {
    const uint32_t count = kwr_lua_length(L, list, "obstacles");
    const obstacle_lists to = make_room(L, desc, count);
    for (uint32_t i = 0; i < count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, i + 1);
        if (kwr_lua_test_handle(L, -1, &kwr_lua_map_object_class)) {
            kwr_point origin;
            const kwr_map_object *object = kwr_lua_placed_object(L, list + 1, &origin);
            add_object(L, to, object, origin);
        } else {
            to.obstacles[desc->obstacle_count++] = kwr_lua_pop_obstacle(L);
        }
    }
}

/* NULL for a world, whose maps have placements of their own. */
static const kwr_map_data *map_of(kwr_engine *engine, const kwr_placement *placed) {
    const kwr_map_asset *asset = kwr_object_peek(engine, placed->map.id, KWR_KIND_MAP);
    return asset && !asset->data.member_count ? &asset->data : NULL;
}

static void read_named_obstacles(lua_State *L, const char *name,
                                 const kwr_lua_path_sources *sources, kwr_mesh_desc *desc) {
    kwr_engine *engine = kwr_lua_engine(L);
    uint32_t room = 0;
    KWR_EACH_PLACEMENT (placed, sources->scene)
        if (map_of(engine, placed)) room += map_of(engine, placed)->object_count;
    const obstacle_lists to = make_room(L, desc, room);
    const kwr_map_object **found = kwr_lua_held_memory(L, room, sizeof(kwr_map_object *));

    bool is_known = sources->renews;
    kwr_set_message(engine, "the scene has no map, so `obstacles` cannot name a layer");
    KWR_EACH_PLACEMENT (placed, sources->scene) {
        kwr_object_query_desc query = KWR_OBJECT_QUERY_DESC;
        if (!map_of(engine, placed) ||
            kwr_map_find_layer(engine, placed->map, name, &query.layer) != KWR_OK)
            continue;
        is_known = true;
        uint32_t count = 0;
        kwr_lua_check(L, kwr_map_find_objects(engine, placed->map, &query, found, room, &count));
        for (uint32_t i = 0; i < count; i++) add_object(L, to, found[i], placed->position);
    }
    if (!is_known) kwr_lua_check(L, KWR_ERR_MISSING);
}

void kwr_lua_read_mesh_obstacles(lua_State *L, kwr_lua_path_sources *sources, kwr_mesh_desc *desc) {
    if (!kwr_lua_option(L, KWR_PATH_OPTIONS, "obstacles")) return;
    const bool is_name = lua_type(L, -1) == LUA_TSTRING;
    sources->follows_maps |= is_name;
    if (is_name) read_named_obstacles(L, kwr_lua_text(L, -1, "obstacles"), sources, desc);
    else read_listed_obstacles(L, lua_gettop(L), desc);
}

/* Bounds. */

kwr_box kwr_lua_bounds_of_maps(lua_State *L, kwr_lua_path_sources *sources) {
    static const kwr_lua_field field = {"a map", KWR_LUA_BOX, .size = sizeof(kwr_box)};
    kwr_box all = {0};
    bool has_map = false;
    KWR_EACH_PLACEMENT (placed, sources->scene) {
        if (!map_of(kwr_lua_engine(L), placed)) continue;
        kwr_box box = {0};
        kwr_lua_push_handle(L, placed->map.id);
        kwr_lua_read_field(L, lua_gettop(L), &field, &box);
        lua_pop(L, 1);
        box.x += placed->position.x;
        box.y += placed->position.y;
        all = has_map ? kwr_box_unite(all, box) : box;
        has_map = true;
    }
    if (!has_map) kwr_lua_error(L, "the scene has no map, so a mesh needs `bounds` or `layers`");
    sources->follows_maps = true;
    return all;
}
