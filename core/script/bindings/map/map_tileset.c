/* What maps say of their tilesets and tiles. */
#include "script/bindings/map/map.h"
#include "script/runtime/modules.h"

static const char *const WANG_TYPE_NAMES[] = {KWR_WANG_TYPES(KWR_LUA_NAME) NULL};

/* One that is not a map's has nothing to say. */
static const kwr_map_tileset *data_of(const kwr_engine *engine, kwr_tileset tileset) {
    static const kwr_map_tileset blank = {.name = "", .class_name = ""};
    const kwr_map_tileset *data = kwr_tileset_data(engine, tileset);
    return data ? data : &blank;
}

static const kwr_map_tileset *this_data(lua_State *L) {
    return data_of(kwr_lua_engine(L), kwr_lua_tileset(L, 1));
}

static kwr_status view_tileset(kwr_engine *engine, const kwr_lua_handle *handle, void *out) {
    *(kwr_map_tileset *)out = *data_of(engine, (kwr_tileset){handle->id});
    return KWR_OK;
}

static const kwr_lua_access tileset_access = {&(const kwr_map_tileset){.name = ""},
                                              sizeof(kwr_map_tileset), view_tileset, NULL};

static int push_properties(lua_State *L, kwr_properties properties) {
    return kwr_lua_push_properties(L, properties, (kwr_map){0}, (kwr_map){0});
}

static void push_described(lua_State *L, const kwr_lua_field *fields, const void *thing,
                           kwr_properties properties) {
    kwr_lua_push_table(L, fields, thing);
    push_properties(L, properties);
    lua_setfield(L, -2, "properties");
}

static int get_properties(lua_State *L) { return push_properties(L, this_data(L)->properties); }

static void push_shape(lua_State *L, const kwr_map_object *shape) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("name", TEXT, kwr_map_object, name),
        KWR_LUA_FIELD("class", TEXT, kwr_map_object, class_name),
        KWR_LUA_ENUM("shape", kwr_lua_object_shape_names, kwr_map_object, shape),
        KWR_LUA_FIELD("x", COORD, kwr_map_object, bounds.x),
        KWR_LUA_FIELD("y", COORD, kwr_map_object, bounds.y),
        KWR_LUA_FIELD("width", COORD, kwr_map_object, bounds.width),
        KWR_LUA_FIELD("height", COORD, kwr_map_object, bounds.height),
        {0},
    };
    push_described(L, fields, shape, shape->properties);
    kwr_lua_push_object_outline(L, shape, (kwr_point){0});
    lua_setfield(L, -2, "outline");
}

static int push_tile(lua_State *L, kwr_tileset tileset, uint32_t id) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("id", UINT, kwr_map_tile, id),
        KWR_LUA_FIELD("class", TEXT, kwr_map_tile, class_name),
        KWR_LUA_FIELD("probability", FIXED, kwr_map_tile, probability),
        {0},
    };
    const kwr_map_tile plain = {.id = id, .probability = KWR_ONE, .class_name = ""};
    const kwr_map_tile *tile = kwr_tile_data(kwr_lua_engine(L), tileset, id);
    if (!tile) tile = &plain;
    push_described(L, fields, tile, tile->properties);
    lua_newtable(L);
    for (uint32_t i = 0; i < tile->shape_count; i++) {
        push_shape(L, tile->shapes[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "shapes");
    return 1;
}

static int tile_data(lua_State *L) {
    kwr_tileset tileset = kwr_lua_tileset(L, 1);
    return push_tile(L, tileset, kwr_lua_tile(L, 2, tileset));
}

static int cell_tile_data(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_layer layer = {kwr_lua_id(L, 1, &kwr_lua_tile_layer_class)};
    kwr_cell cell = 0;
    kwr_tileset tileset;
    uint32_t id = 0;
    kwr_lua_check(L, kwr_tiles_get(engine, layer, kwr_lua_place(L, 2), &cell));
    if (kwr_lua_found(L, kwr_tiles_resolve(engine, layer, cell, &tileset, &id)))
        return push_tile(L, tileset, id);
    lua_pushnil(L);
    return 1;
}

static int cell_outlines(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_layer layer = {kwr_lua_id(L, 1, &kwr_lua_tile_layer_class)};
    kwr_place place = kwr_lua_place(L, 2);
    lua_newtable(L);
    for (uint32_t shape = 0, count = 0;; shape++) {
        if (!kwr_lua_found(L, kwr_tiles_outline(engine, layer, place, shape, NULL, 0, &count)))
            return 1;
        kwr_point *points = kwr_lua_scratch(L, count, sizeof *points);
        kwr_lua_check(L, kwr_tiles_outline(engine, layer, place, shape, points, count, &count));
        kwr_lua_push_outline(L, points, count, (kwr_point){0});
        lua_rawseti(L, -3, shape + 1);
        lua_pop(L, 1);
    }
}

static void push_wang_set(lua_State *L, const kwr_wang_set *set) {
    static const kwr_lua_field set_fields[] = {
        KWR_LUA_FIELD("name", TEXT, kwr_wang_set, name),
        KWR_LUA_FIELD("class", TEXT, kwr_wang_set, class_name),
        KWR_LUA_ENUM("type", WANG_TYPE_NAMES, kwr_wang_set, type),
        {0},
    };
    static const kwr_lua_field color_fields[] = {
        KWR_LUA_FIELD("name", TEXT, kwr_wang_color, name),
        KWR_LUA_FIELD("class", TEXT, kwr_wang_color, class_name),
        KWR_LUA_FIELD("color", COLOR, kwr_wang_color, color),
        KWR_LUA_FIELD("probability", FIXED, kwr_wang_color, probability),
        {0},
    };
    push_described(L, set_fields, set, set->properties);
    lua_newtable(L);
    for (uint32_t i = 0; i < set->color_count; i++) {
        push_described(L, color_fields, set->colors[i], set->colors[i]->properties);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "colors");
    lua_newtable(L);
    for (uint32_t i = 0; i < set->tile_count; i++) {
        lua_newtable(L);
        for (int side = 0; side < (int)sizeof set->tiles[i].colors; side++) {
            lua_pushinteger(L, set->tiles[i].colors[side]);
            lua_rawseti(L, -2, side + 1);
        }
        lua_rawseti(L, -2, set->tiles[i].tile);
    }
    lua_setfield(L, -2, "tiles");
}

static int wang_sets(lua_State *L) {
    const kwr_map_tileset *data = this_data(L);
    lua_newtable(L);
    for (uint32_t i = 0; i < data->wang_set_count; i++) {
        push_wang_set(L, data->wang_sets[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static const kwr_map_data *this_map(lua_State *L) {
    const kwr_map_data *map = NULL;
    kwr_lua_check(L, kwr_map_get(kwr_lua_engine(L), kwr_lua_map(L, 1), &map));
    return map;
}

static int all_tilesets(lua_State *L) {
    const kwr_map_data *map = this_map(L);
    lua_newtable(L);
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        kwr_lua_push_handle(L, map->tilesets[i]->tileset.id);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int named_tileset(lua_State *L) {
    const kwr_map_data *map = this_map(L);
    const char *name = kwr_lua_text(L, 2, "the tileset's name");
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        if (strcmp(map->tilesets[i]->name, name) != 0) continue;
        kwr_lua_push_handle(L, map->tilesets[i]->tileset.id);
        return 1;
    }
    kwr_lua_error(L, "%s has no tileset named '%s'", map->path, name);
}

static const kwr_lua_field tileset_fields[] = {
    KWR_LUA_FIELD("name", TEXT, kwr_map_tileset, name),
    KWR_LUA_FIELD("class", TEXT, kwr_map_tileset, class_name),
    KWR_LUA_FIELD("first_number", UINT, kwr_map_tileset, first_number),
    KWR_LUA_COMPUTED("properties", get_properties, NULL),
    {0},
};

static const luaL_Reg tileset_methods[] = {{"tile_data", tile_data}, {"wang_sets", wang_sets}, {0}};
static const luaL_Reg layer_methods[] = {
    {"outlines", cell_outlines}, {"tile_data", cell_tile_data}, {0}};
static const luaL_Reg map_methods[] = {{"tileset", named_tileset}, {"tilesets", all_tilesets}, {0}};

const kwr_lua_module kwr_lua_map_tileset_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_tileset_class, tileset_methods, tileset_fields, .access = &tileset_access},
            {&kwr_lua_tile_layer_class, .methods = layer_methods},
            {&kwr_lua_map_class, .methods = map_methods},
            {0},
        },
};
