/* Maps and their layers, and maps in scenes. */
#include "script/bindings/map/map.h"

#include "base/error.h"
#include "script/runtime/modules.h"

static kwr_id load_map(lua_State *L, const char *path) {
    kwr_map map;
    kwr_lua_check(L, kwr_map_load(kwr_lua_engine(L), path, &map));
    return map.id;
}

const kwr_lua_class kwr_lua_map_class = {
    .name = "Map", .base = &kwr_lua_object_class, .kind = KWR_KIND_MAP, .load = load_map};
const kwr_lua_class kwr_lua_map_layer_class = {.name = "MapLayer"};

static const char *const FORMAT_NAMES[] = {KWR_MAP_FORMATS(KWR_LUA_NAME) NULL};
static const char *const LAYER_TYPE_NAMES[] = {KWR_MAP_LAYER_TYPES(KWR_LUA_NAME) NULL};

static const kwr_map_data *data_of(lua_State *L, kwr_map map) {
    const kwr_map_data *data = NULL;
    kwr_lua_check(L, kwr_map_get(kwr_lua_engine(L), map, &data));
    return data;
}

int64_t kwr_lua_map_index(lua_State *L, kwr_map through, kwr_map in, uint32_t number) {
    const kwr_map_data *world = data_of(L, through);
    for (uint32_t i = 0; i < world->member_count; i++)
        if (world->members[i].map.id == in.id) return (int64_t)(i + 1) << 32 | number;
    return number;
}

kwr_status kwr_lua_map_part(kwr_engine *engine, const kwr_lua_handle *handle, kwr_map *in,
                            kwr_point *origin) {
    const kwr_map_data *world = NULL;
    KWR_TRY(kwr_map_get(engine, (kwr_map){handle->id}, &world));
    uint32_t part = (uint32_t)(handle->index >> 32);
    if (part > world->member_count)
        return kwr_fail(engine, KWR_ERR_MISSING, "%s no longer holds this map", world->path);
    kwr_world_member member =
        part ? world->members[part - 1] : (kwr_world_member){.map = {handle->id}};
    *in = member.map;
    if (origin) *origin = member.position;
    return KWR_OK;
}

/* A map's layers. */

void kwr_lua_push_map_layer(lua_State *L, kwr_map through, const kwr_map_layer *layer) {
    if (!layer) lua_pushnil(L);
    else
        kwr_lua_push_part(L, &kwr_lua_map_layer_class, through.id,
                          kwr_lua_map_index(L, through, layer->map, layer->index));
}

static kwr_status find_layer(kwr_engine *engine, const kwr_lua_handle *handle,
                             const kwr_map_layer **out) {
    kwr_map in = {0};
    const kwr_map_data *data = NULL;
    KWR_TRY(kwr_lua_map_part(engine, handle, &in, NULL));
    KWR_TRY(kwr_map_get(engine, in, &data));
    if ((uint32_t)handle->index >= data->layer_count)
        return kwr_fail(engine, KWR_ERR_MISSING, "%s no longer has this layer", data->path);
    *out = data->layers[(uint32_t)handle->index];
    return KWR_OK;
}

const kwr_map_layer *kwr_lua_map_layer(lua_State *L, int index) {
    const kwr_map_layer *layer = NULL;
    const kwr_lua_handle *handle = kwr_lua_check_handle(L, index, &kwr_lua_map_layer_class);
    kwr_lua_check(L, find_layer(kwr_lua_engine(L), handle, &layer));
    return layer;
}

static kwr_status view_layer(kwr_engine *engine, const kwr_lua_handle *handle, void *out) {
    const kwr_map_layer *layer = NULL;
    KWR_TRY(find_layer(engine, handle, &layer));
    *(kwr_map_layer *)out = *layer;
    return KWR_OK;
}

static const kwr_lua_access layer_access = {&(const kwr_map_layer){0}, sizeof(kwr_map_layer),
                                            view_layer, NULL};

static kwr_map found_through(lua_State *L) { return (kwr_map){kwr_lua_id(L, 1, NULL)}; }

static int get_group(lua_State *L) {
    kwr_lua_push_map_layer(L, found_through(L), kwr_lua_map_layer(L, 1)->group);
    return 1;
}

static int get_layer_properties(lua_State *L) {
    const kwr_map_layer *layer = kwr_lua_map_layer(L, 1);
    return kwr_lua_push_properties(L, layer->properties, found_through(L), layer->map);
}

static int get_cell(lua_State *L) {
    const kwr_map_layer *layer = kwr_lua_map_layer(L, 1);
    kwr_place place = kwr_lua_place(L, 2);
    kwr_rect area = {place.column, place.row, 1, 1};
    kwr_cell cell = 0;
    kwr_lua_check(L, kwr_map_read_cells(kwr_lua_engine(L), layer, &area, &cell));
    lua_pushinteger(L, cell);
    return 1;
}

static const kwr_lua_field layer_fields[] = {
    KWR_LUA_FIELD("id", UINT, kwr_map_layer, id),
    KWR_LUA_FIELD("name", TEXT, kwr_map_layer, name),
    KWR_LUA_FIELD("class", TEXT, kwr_map_layer, class_name),
    KWR_LUA_ENUM("type", LAYER_TYPE_NAMES, kwr_map_layer, type),
    KWR_LUA_HANDLE("map", kwr_lua_map_class, kwr_map_layer, map),
    KWR_LUA_HANDLE("image", kwr_lua_image_class, kwr_map_layer, image),
    KWR_LUA_COMPUTED("group", get_group, NULL),
    KWR_LUA_COMPUTED("properties", get_layer_properties, NULL),
    {0},
};

/* Maps. */

typedef struct map_view {
    kwr_map_data data;
    kwr_tile_layer_desc grid;
} map_view;

static kwr_status view_map(kwr_engine *engine, const kwr_lua_handle *handle, void *out) {
    const kwr_map_data *data = NULL;
    KWR_TRY(kwr_map_get(engine, (kwr_map){handle->id}, &data));
    *(map_view *)out = (map_view){*data, *data->grid};
    return KWR_OK;
}

static const kwr_lua_access map_access = {&(const map_view){.grid = {0}}, sizeof(map_view),
                                          view_map, NULL};

static int get_map_properties(lua_State *L) {
    kwr_map map = kwr_lua_map(L, 1);
    return kwr_lua_push_properties(L, data_of(L, map)->properties, map, map);
}

static const kwr_lua_field map_fields[] = {
    KWR_LUA_FIELD("path", TEXT, map_view, data.path),
    KWR_LUA_FIELD("class", TEXT, map_view, data.class_name),
    KWR_LUA_ENUM("format", FORMAT_NAMES, map_view, data.format),
    KWR_LUA_FIELD("x", COORD, map_view, data.bounds.x),
    KWR_LUA_FIELD("y", COORD, map_view, data.bounds.y),
    KWR_LUA_FIELD("width", COORD, map_view, data.bounds.width),
    KWR_LUA_FIELD("height", COORD, map_view, data.bounds.height),
    KWR_LUA_FIELD("background", COLOR, map_view, data.background),
    KWR_LUA_FIELD("columns", INT, map_view, grid.columns),
    KWR_LUA_FIELD("rows", INT, map_view, grid.rows),
    KWR_LUA_FIELD("cell_width", INT, map_view, grid.cell_width),
    KWR_LUA_FIELD("cell_height", INT, map_view, grid.cell_height),
    KWR_LUA_ENUM("orientation", kwr_lua_orientation_names, map_view, grid.orientation),
    KWR_LUA_COMPUTED("properties", get_map_properties, NULL),
    {0},
};

static int open_map(lua_State *L) {
    kwr_lua_push_handle(L, kwr_lua_map(L, 1).id);
    return 1;
}

static int map_layer(lua_State *L) {
    kwr_map map = kwr_lua_map(L, 1);
    const char *name = kwr_lua_text(L, 2, "the layer's name");
    const kwr_map_layer *layer = NULL;
    kwr_lua_check(L, kwr_map_find_layer(kwr_lua_engine(L), map, name, &layer));
    kwr_lua_push_map_layer(L, map, layer);
    return 1;
}

static int map_layers(lua_State *L) {
    kwr_map map = kwr_lua_map(L, 1);
    const kwr_map_data *world = data_of(L, map);
    lua_Integer count = 0;
    lua_newtable(L);
    for (uint32_t part = 0; part <= world->member_count; part++) {
        const kwr_map_data *data = part ? data_of(L, world->members[part - 1].map) : world;
        for (uint32_t i = 0; i < data->layer_count; i++) {
            kwr_lua_push_map_layer(L, map, data->layers[i]);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static const kwr_lua_field member_fields[] = {
    KWR_LUA_HANDLE("map", kwr_lua_map_class, kwr_world_member, map),
    KWR_LUA_FIELD("x", COORD, kwr_world_member, position.x),
    KWR_LUA_FIELD("y", COORD, kwr_world_member, position.y),
    {0},
};

static int map_members(lua_State *L) {
    const kwr_map_data *world = data_of(L, kwr_lua_map(L, 1));
    lua_newtable(L);
    for (uint32_t i = 0; i < world->member_count; i++) {
        kwr_lua_push_table(L, member_fields, &world->members[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* Maps in scenes. */

/* Pushes the memory that the names are listed in. */
static void read_dynamic(lua_State *L, int options, kwr_placement_desc *desc) {
    if (!kwr_lua_option(L, options, "dynamic")) return;
    int given = lua_gettop(L);
    if (lua_isboolean(L, given)) {
        desc->all_dynamic = lua_toboolean(L, given);
        return;
    }
    bool single = lua_type(L, given) == LUA_TSTRING;
    desc->dynamic_count = single ? 1 : kwr_lua_length(L, given, "dynamic");
    const char **names = kwr_lua_scratch(L, desc->dynamic_count, sizeof *names);
    for (uint32_t i = 0; i < desc->dynamic_count; i++) {
        if (single) lua_pushvalue(L, given);
        else lua_rawgeti(L, given, i + 1);
        names[i] = kwr_lua_text(L, -1, "a dynamic layer's name");
        lua_pop(L, 1);
    }
    desc->dynamic = names;
}

static const kwr_lua_field placement_options[] =
    KWR_LUA_TABLE(kwr_placement_desc, KWR_PLACEMENT_FIELDS, KWR_LUA_OPTION("dynamic"), {0});

static const kwr_lua_class placed_class = {
    .name = "PlacedMap", .base = &kwr_lua_object_class, .kind = KWR_KIND_PLACEMENT};

static kwr_placed_map place(lua_State *L, kwr_scene scene, kwr_map map) {
    kwr_placement_desc desc = KWR_PLACEMENT_DESC;
    kwr_lua_read(L, 3, placement_options, &desc);
    read_dynamic(L, 3, &desc);
    kwr_placed_map placed;
    kwr_lua_check(L, kwr_scene_place_map(kwr_lua_engine(L), scene, map, &desc, &placed));

    /* A map whose walls are refused is not added. */
    lua_pushcfunction(L, kwr_lua_follow_maps);
    lua_pushvalue(L, 1);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        kwr_remove(kwr_lua_engine(L), placed.id);
        lua_error(L);
    }
    return placed;
}

static int add_map(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_map map = kwr_lua_map(L, 2);
    place(L, scene, map);
    kwr_lua_push_handle(L, map.id);
    return 1;
}

static int place_map(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_lua_push_handle(L, place(L, scene, kwr_lua_map(L, 2)).id);
    return 1;
}

static int placed_layer(lua_State *L) {
    kwr_placed_map placed = {kwr_lua_id(L, 1, &placed_class)};
    const char *name = kwr_lua_text(L, 2, "the layer's name");
    kwr_layer layer;
    kwr_lua_check(L, kwr_placed_map_find_layer(kwr_lua_engine(L), placed, name, &layer));
    kwr_lua_push_handle(L, layer.id);
    return 1;
}

static int placed_sprite_of(lua_State *L) {
    kwr_placed_map placed = {kwr_lua_id(L, 1, &placed_class)};
    const kwr_map_object *object = kwr_lua_map_object(L, 2, NULL);
    kwr_sprite sprite;
    kwr_lua_found(L, kwr_placed_map_sprite_of(kwr_lua_engine(L), placed, object, &sprite));
    kwr_lua_push_handle(L, sprite.id);
    return 1;
}

static int remove_map(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_lua_check(L, kwr_scene_remove_map(kwr_lua_engine(L), scene, kwr_lua_map(L, 2)));
    return 0;
}

static int add_first_map(lua_State *L) {
    if (!kwr_lua_option(L, 2, "map")) {
        if (kwr_lua_option(L, 2, "dynamic")) kwr_lua_error(L, "'dynamic' needs a 'map'");
        return 0;
    }
    kwr_map map = kwr_lua_map(L, -1);
    kwr_placement_desc desc = KWR_PLACEMENT_DESC;
    read_dynamic(L, 2, &desc);
    kwr_lua_check(L, kwr_scene_add_map(kwr_lua_engine(L), kwr_lua_scene(L, 1), map, &desc));
    kwr_color background = data_of(L, map)->background;
    if (!background || kwr_lua_option(L, 2, "background")) return 0;
    if (kwr_lua_push_kept(L, 1, "camera") == LUA_TNIL) return 0;
    if (kwr_lua_option(L, 2, "camera") && kwr_lua_option(L, -1, "background")) return 0;
    kwr_lua_push_kept(L, 1, "camera");
    kwr_lua_push(L, KWR_LUA_COLOR, background);
    lua_setfield(L, -2, "background");
    return 0;
}

static int get_map(lua_State *L) {
    kwr_map map = {0};
    kwr_lua_found(L, kwr_scene_map_at(kwr_lua_engine(L), kwr_lua_scene(L, 1), 0, &map, NULL));
    kwr_lua_push_handle(L, map.id);
    return 1;
}

static int scene_maps(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_world_member placed;
    lua_newtable(L);
    for (uint32_t i = 0;; i++) {
        kwr_status status =
            kwr_scene_map_at(kwr_lua_engine(L), scene, i, &placed.map, &placed.position);
        if (!kwr_lua_found(L, status)) return 1;
        kwr_lua_push_table(L, member_fields, &placed);
        lua_rawseti(L, -2, i + 1);
    }
}

static int scene_layer(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_layer layer;
    kwr_lua_check(L, kwr_lua_test_handle(L, 2, &kwr_lua_map_layer_class)
                         ? kwr_scene_layer_of(engine, scene, kwr_lua_map_layer(L, 2), &layer)
                         : kwr_scene_find_layer(engine, scene,
                                                kwr_lua_text(L, 2, "the layer's name"), &layer));
    kwr_lua_push_handle(L, layer.id);
    return 1;
}

static const kwr_map_layer *source_of(lua_State *L) {
    return kwr_layer_data(kwr_lua_engine(L), (kwr_layer){kwr_lua_id(L, 1, &kwr_lua_layer_class)});
}

static int get_source(lua_State *L) {
    const kwr_map_layer *layer = source_of(L);
    kwr_lua_push_map_layer(L, layer ? layer->map : (kwr_map){0}, layer);
    return 1;
}

static int get_source_name(lua_State *L) {
    const kwr_map_layer *layer = source_of(L);
    lua_pushstring(L, layer ? layer->name : "");
    return 1;
}

static int get_source_properties(lua_State *L) {
    const kwr_map_layer *layer = source_of(L);
    if (layer) return kwr_lua_push_properties(L, layer->properties, layer->map, layer->map);
    lua_newtable(L);
    return 1;
}

static const kwr_lua_field scene_fields[] = {
    KWR_LUA_COMPUTED("map", get_map, NULL), KWR_LUA_OPTION("map"), KWR_LUA_OPTION("dynamic"), {0}};
static const kwr_lua_field scene_layer_fields[] = {
    KWR_LUA_COMPUTED("map_layer", get_source, NULL),
    KWR_LUA_COMPUTED("name", get_source_name, NULL),
    KWR_LUA_COMPUTED("properties", get_source_properties, NULL),
    {0},
};

static const luaL_Reg layer_methods[] = {{"get", get_cell}, {0}};
static const luaL_Reg map_methods[] = {
    {"layer", map_layer}, {"layers", map_layers}, {"members", map_members}, {0}};
static const luaL_Reg placed_methods[] = {
    {"layer", placed_layer}, {"sprite_of", placed_sprite_of}, {0}};
static const luaL_Reg scene_methods[] = {{"add_map", add_map},       {"layer", scene_layer},
                                         {"maps", scene_maps},       {"place_map", place_map},
                                         {"remove_map", remove_map}, {0}};

const kwr_lua_module kwr_lua_map_module = {
    .functions = (const luaL_Reg[]){{"map", open_map}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_map_class, map_methods, map_fields, .access = &map_access},
            {&kwr_lua_map_layer_class, layer_methods, layer_fields, .access = &layer_access},
            {&kwr_lua_scene_class, scene_methods, scene_fields, .set_up = add_first_map},
            {&placed_class, .methods = placed_methods},
            {&kwr_lua_layer_class, .fields = scene_layer_fields},
            {0},
        },
};
