/* Auto-tiling. */
#include "logic/fields.h"
#include "script/runtime/modules.h"

#include "formats/path.h"

#include <kawara/terrain.h>

static const kwr_lua_class terrain_class = {
    .name = "Terrain", .base = &kwr_lua_object_class, .kind = KWR_KIND_TERRAIN};

/* From KWR_SHEET_EDGE. */
static const char *const SHEET_NAMES[] = {KWR_SHEETS(KWR_LUA_NAME) NULL};

static const kwr_lua_field terrain_options[] =
    KWR_LUA_TABLE(kwr_terrain_desc, KWR_TERRAIN_FIELDS, KWR_LUA_OPTION("rules"),
                  KWR_LUA_OPTION("variants"), KWR_LUA_OPTION("joins"), {0});

static const kwr_lua_field rule_options[] = KWR_LUA_TABLE(
    kwr_rule_desc, KWR_RULE_FIELDS, KWR_LUA_OPTION("tile"), KWR_LUA_OPTION("tiles"), {0});

static const kwr_lua_field piece_options[] = {KWR_LUA_FIELD("piece", UINT, kwr_variant, piece),
                                              KWR_LUA_OPTION("tile"),
                                              KWR_LUA_OPTION("tiles"),
                                              {0}};

typedef struct tile_choice {
    uint32_t tile, weight;
    bool flip_x, flip_y, flip_diagonal;
} tile_choice;

static const kwr_lua_field tile_options[] = {
    KWR_LUA_FIELD("tile", UINT, tile_choice, tile),
    KWR_LUA_FIELD("weight", UINT, tile_choice, weight),
    KWR_LUA_FIELD("flip_x", BOOL, tile_choice, flip_x),
    KWR_LUA_FIELD("flip_y", BOOL, tile_choice, flip_y),
    KWR_LUA_FIELD("flip_diagonal", BOOL, tile_choice, flip_diagonal),
    {0},
};

/* The variants so far, in scratch memory at a place on the stack. */
typedef struct variant_list {
    kwr_variant *items;
    uint32_t count, capacity;
    int slot;
} variant_list;

/* Pops a tile, or a table with one. */
static void add_variant(lua_State *L, variant_list *list, uint32_t piece) {
    tile_choice choice = {KWR_NO_TILE, 1, false, false, false};
    if (lua_istable(L, -1)) kwr_lua_read(L, -1, tile_options, &choice);
    else choice.tile = kwr_lua_uint(L, -1, "a tile");
    lua_pop(L, 1);
    if (choice.tile > KWR_TILE_MAX_ID) kwr_lua_error(L, "a variant needs a `tile`, which is an id");
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 16;
        kwr_variant *larger = kwr_lua_scratch(L, list->capacity, sizeof *larger);
        if (list->count) memcpy(larger, list->items, list->count * sizeof *larger);
        list->items = larger;
        lua_replace(L, list->slot);
    }
    kwr_cell flips = (choice.flip_x ? KWR_FLIP_X : 0) | (choice.flip_y ? KWR_FLIP_Y : 0) |
                     (choice.flip_diagonal ? KWR_FLIP_DIAGONAL : 0);
    list->items[list->count++] = (kwr_variant){piece, choice.tile | flips, choice.weight};
}

/* Pops a rule, or an entry of `variants`. */
static void add_variants(lua_State *L, variant_list *list, uint32_t piece) {
    int owner = lua_gettop(L);
    bool single = kwr_lua_option(L, owner, "tile");
    if (single) add_variant(L, list, piece);
    if (kwr_lua_option(L, owner, "tiles")) {
        uint32_t count = kwr_lua_length(L, -1, "tiles");
        if (single || !count) kwr_lua_error(L, "give either a `tile` or some `tiles`");
        for (uint32_t i = 0; i < count; i++) {
            lua_rawgeti(L, owner + 1, i + 1);
            add_variant(L, list, piece);
        }
    }
    lua_settop(L, owner - 1);
}

static void read_rules(lua_State *L, int index, kwr_terrain_desc *desc, variant_list *list) {
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *name = kwr_lua_text(L, index, "rules");
        if (kwr_path_ends_with(name, ".json"))
            kwr_lua_check(L, kwr_rules_load(kwr_lua_engine(L), name, &desc->file));
        else
            desc->sheet =
                (kwr_sheet)(KWR_SHEET_EDGE +
                            kwr_lua_enum(L, index, SHEET_NAMES + KWR_SHEET_EDGE, "rules"));
        return;
    }
    desc->rule_count = kwr_lua_length(L, index, "rules");
    kwr_rule_desc *rules = kwr_lua_scratch(L, desc->rule_count, sizeof *rules);
    desc->rules = rules;
    for (uint32_t i = 0; i < desc->rule_count; i++) {
        rules[i] = (kwr_rule_desc)KWR_RULE_DESC;
        lua_rawgeti(L, index, i + 1);
        kwr_lua_read(L, -1, rule_options, &rules[i]);
        add_variants(L, list, i);
    }
}

static void read_pieces(lua_State *L, int index, variant_list *list) {
    for (uint32_t i = 0, count = kwr_lua_length(L, index, "variants"); i < count; i++) {
        kwr_variant entry = {.piece = UINT32_MAX};
        lua_rawgeti(L, index, i + 1);
        kwr_lua_read(L, -1, piece_options, &entry);
        if (entry.piece == UINT32_MAX) kwr_lua_error(L, "each of `variants` needs a `piece`");
        add_variants(L, list, entry.piece);
    }
}

static kwr_terrain terrain_at(lua_State *L, int index) {
    return (kwr_terrain){kwr_lua_id(L, index, &terrain_class)};
}

/* Pushes the memory that it gives. */
static const kwr_terrain *read_joins(lua_State *L, uint32_t *count) {
    if (!kwr_lua_option(L, 2, "joins")) return NULL;
    *count = kwr_lua_length(L, -1, "joins");
    kwr_terrain *joins = kwr_lua_scratch(L, *count, sizeof *joins);
    for (uint32_t i = 0; i < *count; i++) {
        lua_rawgeti(L, -2, i + 1);
        joins[i] = terrain_at(L, lua_gettop(L));
        lua_pop(L, 1);
    }
    return joins;
}

static int new_terrain(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_layer layer = {kwr_lua_id(L, 1, &kwr_lua_tile_layer_class)};
    kwr_terrain_desc desc = KWR_TERRAIN_DESC;
    kwr_lua_begin(L, 2, &terrain_class, terrain_options, &desc);
    lua_settop(L, 3);
    variant_list list = {.slot = 3};
    if (kwr_lua_option(L, 2, "rules")) read_rules(L, lua_gettop(L), &desc, &list);
    if (kwr_lua_option(L, 2, "variants")) read_pieces(L, lua_gettop(L), &list);
    desc.variants = list.items;
    desc.variant_count = list.count;
    uint32_t join_count = 0;
    const kwr_terrain *joins = read_joins(L, &join_count);
    kwr_terrain terrain;
    kwr_lua_check(L, kwr_terrain_create(engine, layer, &desc, &terrain));
    for (uint32_t i = 0; i < join_count; i++) {
        kwr_status status = kwr_terrain_join(engine, terrain, joins[i], true);
        if (status != KWR_OK) kwr_remove(engine, terrain.id);
        kwr_lua_check(L, status);
    }
    return kwr_lua_finish(L, 2, &terrain_class, terrain_options, terrain.id);
}

/* A column, a row and perhaps a size; or an area; or, with `may_be_all`, nothing, which gives NULL.
 */
static const kwr_rect *read_area(lua_State *L, kwr_rect *room, bool may_be_all) {
    static const kwr_lua_field area = {"area", KWR_LUA_RECT, .size = sizeof(kwr_rect)};
    if (may_be_all && lua_isnoneornil(L, 2)) return NULL;
    if (lua_istable(L, 2)) {
        kwr_lua_read_field(L, 2, &area, room);
        return room;
    }
    kwr_place place = kwr_lua_place(L, 2);
    *room = (kwr_rect){place.column, place.row, 1, 1};
    if (!lua_isnoneornil(L, 4)) room->width = kwr_lua_int(L, 4, "the width");
    if (!lua_isnoneornil(L, 5)) room->height = kwr_lua_int(L, 5, "the height");
    return room;
}

static int edit(lua_State *L, kwr_status (*call)(kwr_engine *, kwr_terrain, const kwr_rect *)) {
    kwr_terrain terrain = terrain_at(L, 1);
    const kwr_rect *area = read_area(L, &(kwr_rect){0}, call == kwr_terrain_refresh);
    kwr_lua_check(L, call(kwr_lua_engine(L), terrain, area));
    return 0;
}

static int paint(lua_State *L) { return edit(L, kwr_terrain_paint); }
static int erase(lua_State *L) { return edit(L, kwr_terrain_erase); }
static int refresh(lua_State *L) { return edit(L, kwr_terrain_refresh); }

static int has(lua_State *L) {
    kwr_terrain terrain = terrain_at(L, 1);
    bool owned = false;
    kwr_lua_check(L, kwr_terrain_has(kwr_lua_engine(L), terrain, kwr_lua_place(L, 2), &owned));
    lua_pushboolean(L, owned);
    return 1;
}

static int join(lua_State *L) {
    kwr_terrain terrain = terrain_at(L, 1), other = terrain_at(L, 2);
    bool joins = kwr_lua_get_or(L, 3, KWR_LUA_BOOL, "joins", true);
    kwr_lua_check(L, kwr_terrain_join(kwr_lua_engine(L), terrain, other, joins));
    return 0;
}

static int uncovered(lua_State *L) {
    static const uint8_t places[8] = {1, 2, 6, 10, 9, 8, 4, 0}; /* In a pattern, from north. */
    uint8_t neighborhoods[256];
    uint32_t count = 0;
    kwr_lua_check(
        L, kwr_terrain_uncovered(kwr_lua_engine(L), terrain_at(L, 1), neighborhoods, &count));
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        char pattern[] = "... .#. ...";
        for (int way = 0; way < 8; way++)
            if (neighborhoods[i] >> way & 1) pattern[places[way]] = '#';
        lua_pushstring(L, pattern);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int misfits(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_terrain terrain = terrain_at(L, 1);
    const kwr_rect *area = read_area(L, &(kwr_rect){0}, true);
    uint32_t count = 0;
    kwr_lua_check(L, kwr_terrain_misfits(engine, terrain, area, NULL, 0, &count));
    kwr_place *places = kwr_lua_scratch(L, count, sizeof *places);
    kwr_lua_check(L, kwr_terrain_misfits(engine, terrain, area, places, count, &count));
    return kwr_lua_push_places(L, places, count);
}

static const luaL_Reg terrain_methods[] = {
    {"erase", erase}, {"has", has},         {"join", join},           {"misfits", misfits},
    {"paint", paint}, {"refresh", refresh}, {"uncovered", uncovered}, {0},
};

static const luaL_Reg layer_methods[] = {{"terrain", new_terrain}, {0}};

const kwr_lua_module kwr_lua_terrain_module = {
    .members =
        (const kwr_lua_members[]){
            {&terrain_class, .methods = terrain_methods},
            {&kwr_lua_tile_layer_class, .methods = layer_methods},
            {0},
        },
};
