/* Tile layers, their places and their edits. */
#include "script/runtime/modules.h"

const kwr_lua_class kwr_lua_tile_layer_class = {
    .name = "TileLayer", .base = &kwr_lua_batch_class, .kind = KWR_KIND_TILE_LAYER};

const char *const kwr_lua_orientation_names[] = {KWR_ORIENTATIONS(KWR_LUA_NAME) NULL};

KWR_LUA_READ_ACCESS(shape_access, kwr_layer, kwr_tile_layer_desc, KWR_TILE_LAYER_DESC,
                    kwr_tile_layer_get);

static kwr_layer this_layer(lua_State *L) {
    return (kwr_layer){kwr_lua_id(L, 1, &kwr_lua_tile_layer_class)};
}

static kwr_tile_layer_desc this_shape(lua_State *L) {
    kwr_tile_layer_desc desc = KWR_TILE_LAYER_DESC;
    kwr_lua_check(L, kwr_tile_layer_get(kwr_lua_engine(L), this_layer(L), &desc));
    return desc;
}

static int get_dynamic(lua_State *L) {
    lua_pushboolean(L, this_shape(L).dynamic);
    return 1;
}

static int set_dynamic(lua_State *L) {
    bool dynamic = kwr_lua_get(L, 2, KWR_LUA_BOOL, "dynamic");
    kwr_lua_check(L, kwr_tile_layer_set_dynamic(kwr_lua_engine(L), this_layer(L), dynamic));
    return 0;
}

static const kwr_lua_field shape_fields[] = KWR_LUA_TABLE(
    kwr_tile_layer_desc, KWR_TILE_LAYER_FIELDS,
    KWR_LUA_COMPUTED("dynamic", get_dynamic, set_dynamic), KWR_LUA_OPTION("cells"), {0});

/* Pushes the memory that it gives. */
static const kwr_cell *read_cells(lua_State *L, int list, int32_t columns, int32_t rows) {
    uint32_t count = kwr_lua_length(L, list, "cells");
    if ((int64_t)columns * rows != count)
        kwr_lua_error(L, "there are %u cells for %d columns and %d rows", count, columns, rows);
    kwr_cell *cells = kwr_lua_scratch(L, count, sizeof *cells);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        cells[i] = kwr_lua_uint(L, -1, "a cell");
        lua_pop(L, 1);
    }
    return cells;
}

static int new_tile_layer(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_tile_layer_desc desc = KWR_TILE_LAYER_DESC;
    kwr_lua_begin(L, 2, &kwr_lua_tile_layer_class, shape_fields, &desc);
    if (kwr_lua_option(L, 2, "cells"))
        desc.cells = read_cells(L, lua_gettop(L), desc.columns, desc.rows);
    desc.dynamic = !desc.cells;
    kwr_layer layer;
    kwr_lua_check(L, kwr_tile_layer_create(kwr_lua_engine(L), scene, &desc, &layer));
    return kwr_lua_finish(L, 2, &kwr_lua_tile_layer_class, shape_fields, layer.id);
}

static int add_tileset(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_tileset tileset = kwr_lua_tileset(L, 2);
    uint32_t first = kwr_lua_uint(L, 3, "first_number");
    kwr_lua_check(L, kwr_tile_layer_add_tileset(kwr_lua_engine(L), layer, tileset, first));
    return 0;
}

static int resolve(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_cell cell = kwr_lua_uint(L, 2, "the cell");
    kwr_tileset tileset;
    uint32_t tile = 0;
    if (!kwr_lua_found(L, kwr_tiles_resolve(kwr_lua_engine(L), layer, cell, &tileset, &tile)))
        return lua_pushnil(L), 1;
    kwr_lua_push_handle(L, tileset.id);
    lua_pushinteger(L, tile);
    return 2;
}

static int to_cell(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_place place;
    kwr_lua_check(L, kwr_tiles_to_cell(kwr_lua_engine(L), layer, kwr_lua_point(L, 2), &place));
    lua_pushinteger(L, place.column);
    lua_pushinteger(L, place.row);
    return 2;
}

static int to_world(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_box box;
    kwr_lua_check(L, kwr_tiles_to_world(kwr_lua_engine(L), layer, kwr_lua_place(L, 2), &box));
    return kwr_lua_push_box(L, box);
}

static int neighbors(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_place place = kwr_lua_place(L, 2), found[8];
    uint32_t count = 0;
    kwr_lua_check(L, kwr_tiles_neighbors(kwr_lua_engine(L), layer, place, found, &count));
    return kwr_lua_push_places(L, found, count);
}

static const kwr_lua_field AREA = {"area", KWR_LUA_RECT, .size = sizeof(kwr_rect)};

static int bounds(lua_State *L) {
    kwr_rect area;
    kwr_lua_check(L, kwr_tiles_bounds(kwr_lua_engine(L), this_layer(L), &area));
    kwr_lua_push_field(L, &AREA, &area);
    return 1;
}

/* Reads into `room`, or gives NULL for nil. */
static const kwr_rect *optional_area(lua_State *L, int index, kwr_rect *room) {
    if (lua_isnoneornil(L, index)) return NULL;
    kwr_lua_read_field(L, index, &AREA, room);
    return room;
}

static kwr_rect area_or_all(lua_State *L, int index) {
    kwr_tile_layer_desc shape = this_shape(L);
    kwr_rect area = {0, 0, shape.columns, shape.rows};
    if (!optional_area(L, index, &area) && !shape.columns)
        kwr_lua_check(L, kwr_tiles_bounds(kwr_lua_engine(L), this_layer(L), &area));
    if (area.width < 0 || area.height < 0) kwr_lua_error(L, "the area has a negative size");
    return area;
}

static int get(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_cell cell = 0;
    kwr_lua_check(L, kwr_tiles_get(kwr_lua_engine(L), layer, kwr_lua_place(L, 2), &cell));
    lua_pushinteger(L, cell);
    return 1;
}

static int put(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_place place = kwr_lua_place(L, 2);
    kwr_lua_check(L,
                  kwr_tiles_put(kwr_lua_engine(L), layer, place, kwr_lua_uint(L, 4, "the cell")));
    return 0;
}

static int read_area(lua_State *L) {
    kwr_rect area = area_or_all(L, 2);
    uint64_t count = (uint64_t)area.width * (uint64_t)area.height;
    kwr_cell *cells = kwr_lua_scratch(L, count, sizeof *cells);
    kwr_lua_check(L, kwr_tiles_read(kwr_lua_engine(L), this_layer(L), &area, cells));
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_pushinteger(L, cells[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int write_area(lua_State *L) {
    kwr_rect area = area_or_all(L, 3);
    const kwr_cell *cells = read_cells(L, 2, area.width, area.height);
    kwr_lua_check(L, kwr_tiles_write(kwr_lua_engine(L), this_layer(L), &area, cells));
    return 0;
}

static int fill(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_cell cell = kwr_lua_uint(L, 2, "the cell");
    const kwr_rect *area = optional_area(L, 3, &(kwr_rect){0});
    kwr_lua_check(L, kwr_tiles_fill(kwr_lua_engine(L), layer, area, cell));
    return 0;
}

static int edit_area(lua_State *L, kwr_status (*edit)(kwr_engine *, kwr_layer, const kwr_rect *)) {
    kwr_layer layer = this_layer(L);
    kwr_lua_check(L, edit(kwr_lua_engine(L), layer, optional_area(L, 2, &(kwr_rect){0})));
    return 0;
}

static int erase(lua_State *L) { return edit_area(L, kwr_tiles_erase); }

static int shuffle(lua_State *L) { return edit_area(L, kwr_tiles_shuffle); }

static int copy(lua_State *L) {
    kwr_layer layer = this_layer(L);
    const kwr_rect *area = optional_area(L, 2, &(kwr_rect){0});
    kwr_lua_check(L, kwr_tiles_copy(kwr_lua_engine(L), layer, area, kwr_lua_place(L, 3)));
    return 0;
}

static int edit_numbers(lua_State *L, kwr_status (*edit)(kwr_engine *, kwr_layer, const kwr_rect *,
                                                         uint32_t, uint32_t)) {
    kwr_layer layer = this_layer(L);
    uint32_t number = kwr_lua_uint(L, 2, "the number"), other = kwr_lua_uint(L, 3, "the other");
    const kwr_rect *area = optional_area(L, 4, &(kwr_rect){0});
    kwr_lua_check(L, edit(kwr_lua_engine(L), layer, area, number, other));
    return 0;
}

static int replace(lua_State *L) { return edit_numbers(L, kwr_tiles_replace); }

static int swap(lua_State *L) { return edit_numbers(L, kwr_tiles_swap); }

static int randomize(lua_State *L) {
    static const kwr_lua_field weighted[] = {
        KWR_LUA_FIELD("cell", UINT, kwr_weighted_cell, cell),
        KWR_LUA_FIELD("weight", UINT, kwr_weighted_cell, weight),
        {0}};
    kwr_layer layer = this_layer(L);
    const kwr_rect *area = optional_area(L, 3, &(kwr_rect){0});
    uint32_t count = lua_isnoneornil(L, 2) ? 0 : kwr_lua_length(L, 2, "the choices");
    kwr_weighted_cell *choices = kwr_lua_scratch(L, count, sizeof *choices);
    for (uint32_t i = 0; i < count; i++) {
        choices[i].weight = 1;
        if (lua_rawgeti(L, 2, i + 1) == LUA_TTABLE) kwr_lua_read(L, -1, weighted, &choices[i]);
        else choices[i].cell = kwr_lua_uint(L, -1, "a choice");
        lua_pop(L, 1);
    }
    kwr_lua_check(L, kwr_tiles_randomize(kwr_lua_engine(L), layer, area, choices, count));
    return 0;
}

static int search(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_layer layer = this_layer(L);
    uint32_t lowest = kwr_lua_uint(L, 2, "lowest"), count = 0;
    uint32_t highest = lua_isnoneornil(L, 3) ? lowest : kwr_lua_uint(L, 3, "highest");
    const kwr_rect *area = optional_area(L, 4, &(kwr_rect){0});
    kwr_lua_check(L, kwr_tiles_search(engine, layer, area, lowest, highest, NULL, 0, &count));
    kwr_place *places = kwr_lua_scratch(L, count, sizeof *places);
    kwr_lua_check(L, kwr_tiles_search(engine, layer, area, lowest, highest, places, count, &count));
    return kwr_lua_push_places(L, places, count);
}

static const kwr_lua_field style_fields[] = KWR_LUA_TABLE(kwr_style_desc, KWR_STYLE_FIELDS, {0});

static int get_style(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_style_desc style = KWR_STYLE_DESC;
    kwr_lua_check(L, kwr_tiles_get_style(kwr_lua_engine(L), layer, kwr_lua_place(L, 2), &style));
    kwr_lua_push_table(L, style_fields, &style);
    return 1;
}

static int set_style(lua_State *L) {
    kwr_layer layer = this_layer(L);
    const kwr_rect *area = optional_area(L, 3, &(kwr_rect){0});
    kwr_style_desc style = KWR_STYLE_DESC;
    kwr_lua_read(L, 2, style_fields, &style);
    uint32_t given = lua_isnil(L, 2) ? KWR_STYLE_ALL : 0;
    for (int i = 0; style_fields[i].name; i++)
        if (kwr_lua_option(L, 2, style_fields[i].name)) given |= 1U << i;
    kwr_lua_check(L, kwr_tiles_set_style(kwr_lua_engine(L), layer, area, &style, given));
    return 0;
}

static void add_constants(lua_State *L) {
    static const struct {
        const char *name;
        kwr_cell bits;
    } constants[] = {{"CELL_NUMBER", KWR_CELL_NUMBER},
                     {"FLIP_X", KWR_FLIP_X},
                     {"FLIP_Y", KWR_FLIP_Y},
                     {"FLIP_DIAGONAL", KWR_FLIP_DIAGONAL},
                     {"TURN_120", KWR_TURN_120}};
    for (size_t i = 0; i < KWR_COUNT(constants); i++) {
        lua_pushinteger(L, constants[i].bits);
        lua_setfield(L, -2, constants[i].name);
    }
}

static const luaL_Reg layer_methods[] = {
    {"add_tileset", add_tileset},
    {"bounds", bounds},
    {"copy", copy},
    {"erase", erase},
    {"fill", fill},
    {"get", get},
    {"get_style", get_style},
    {"neighbors", neighbors},
    {"put", put},
    {"randomize", randomize},
    {"read", read_area},
    {"replace", replace},
    {"resolve", resolve},
    {"search", search},
    {"set_style", set_style},
    {"shuffle", shuffle},
    {"swap", swap},
    {"to_cell", to_cell},
    {"to_world", to_world},
    {"write", write_area},
    {0},
};

static const luaL_Reg scene_methods[] = {{"tile_layer", new_tile_layer}, {0}};

const kwr_lua_module kwr_lua_tiles_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_tile_layer_class, layer_methods, shape_fields, .access = &shape_access},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
    .open = add_constants,
};
