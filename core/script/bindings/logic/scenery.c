/* Strips and tracks. A piece is a plain table, kept in its slot so that it comes back with whatever
 * the game put in it. */
#include "logic/fields.h"
#include "script/runtime/modules.h"

#include <kawara/scenery.h>

static const kwr_lua_class lane_class = {.name = "Lane", .base = &kwr_lua_object_class};
static const kwr_lua_class strip_class = {
    .name = "Strip", .base = &lane_class, .kind = KWR_KIND_STRIP};
static const kwr_lua_class track_class = {
    .name = "Track", .base = &lane_class, .kind = KWR_KIND_TRACK};

KWR_LUA_ACCESS(lane_access, kwr_lane, kwr_lane_desc, KWR_LANE_DESC, kwr_lane_get, kwr_lane_set);

static const kwr_lua_field lane_fields[] =
    KWR_LUA_TABLE(kwr_lane_desc, KWR_LANE_FIELDS, KWR_LUA_CALLBACK("on_enter"),
                  KWR_LUA_CALLBACK("on_leave"), {0});

/* Pushes a table that is kept with the lane. */
static void push_kept_table(lua_State *L, int lane, const char *name) {
    if (kwr_lua_push_kept(L, lane, name) == LUA_TTABLE) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    kwr_lua_keep(L, lane, name);
}

static void push_piece(lua_State *L, int lane, const kwr_piece *piece) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("x", COORD, kwr_piece, position.x),
        KWR_LUA_FIELD("y", COORD, kwr_piece, position.y),
        KWR_LUA_FIELD("distance", COORD, kwr_piece, distance),
        KWR_LUA_FIELD("length", COORD, kwr_piece, length),
        KWR_LUA_FIELD("slot", UINT, kwr_piece, slot),
        KWR_LUA_FIELD("rare", BOOL, kwr_piece, rare),
        KWR_LUA_FIELD("reused", BOOL, kwr_piece, reused),
    };
    push_kept_table(L, lane, "slots");
    if (lua_rawgeti(L, -1, piece->slot + 1) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_createtable(L, 0, KWR_COUNT(fields) + 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, piece->slot + 1);
    }
    lua_remove(L, -2);
    for (size_t i = 0; i < KWR_COUNT(fields); i++) {
        kwr_lua_push_field(L, &fields[i], piece);
        lua_setfield(L, -2, fields[i].name);
    }
    push_kept_table(L, lane, "kinds");
    lua_rawgeti(L, -1, piece->kind);
    lua_setfield(L, -3, "kind");
    lua_pop(L, 1);
}

static int pieces(lua_State *L) {
    kwr_lane lane = {kwr_lua_id(L, 1, &lane_class)};
    uint32_t count = 0;
    kwr_lua_check(L, kwr_lane_pieces(kwr_lua_engine(L), lane, NULL, 0, &count));
    kwr_piece *found = kwr_lua_scratch(L, count, sizeof *found);
    kwr_lua_check(L, kwr_lane_pieces(kwr_lua_engine(L), lane, found, count, &count));
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        push_piece(L, 1, &found[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static void remove_own_layer(lua_State *L, kwr_id strip) {
    if (kwr_id_kind(strip) != KWR_KIND_STRIP || !kwr_lua_push_callback(L, strip, "own layer"))
        return;
    kwr_remove(kwr_lua_engine(L), kwr_lua_id(L, -2, &kwr_lua_batch_class));
}

static void on_event(lua_State *L, const kwr_event *event) {
    if (event->type == KWR_EVENT_REMOVED) {
        remove_own_layer(L, event->subject);
        return;
    }
    bool enters = event->type == KWR_EVENT_PIECE_ENTER;
    kwr_piece piece;
    kwr_lane lane = {event->subject};
    kwr_lua_check(L, kwr_lane_piece(kwr_lua_engine(L), lane, (uint32_t)event->value, &piece));
    if (enters && !piece.reused) {
        kwr_lua_push_handle(L, lane.id);
        push_kept_table(L, lua_gettop(L), "slots");
        lua_pushnil(L);
        lua_rawseti(L, -2, piece.slot + 1);
    }
    if (!kwr_lua_push_callback(L, lane.id, enters ? "on_enter" : "on_leave")) return;
    push_piece(L, lua_gettop(L), &piece);
    lua_call(L, 2, 0);
}

/* The scene is at index 1, and the options at 2. */
static kwr_lane_desc begin_lane(lua_State *L, const kwr_lua_class *type) {
    kwr_lane_desc lane = KWR_LANE_DESC;
    kwr_lua_scene(L, 1);
    kwr_lua_begin(L, 2, type, lane_fields, &lane);
    kwr_lua_push_kept(L, 1, "camera");
    const kwr_lua_handle *camera = kwr_lua_test_handle(L, -1, &kwr_lua_camera_class);
    if (camera && !lane.camera.id) lane.camera.id = camera->id;
    lua_pop(L, 1);
    return lane;
}

/* Strips. */

/* A piece is its options, or a tile alone. Pushes its kind. */
static void read_piece(lua_State *L, int index, kwr_piece_desc *piece) {
    static const kwr_lua_field fields[] =
        KWR_LUA_TABLE(kwr_piece_desc, KWR_PIECE_FIELDS, KWR_LUA_OPTION("tile"),
                      KWR_LUA_OPTION("image"), KWR_LUA_OPTION("kind"), {0});
    if (lua_istable(L, index)) kwr_lua_read(L, index, fields, piece);
    bool has_image = kwr_lua_option(L, index, "image");
    if (has_image) piece->tileset = kwr_lua_tileset(L, -1);
    if (!lua_istable(L, index) || kwr_lua_option(L, index, "tile")) {
        if (!piece->tileset.id)
            kwr_lua_error(L, "a piece names a tile, but the strip has no atlas");
        piece->tile = kwr_lua_tile(L, -1, piece->tileset);
    } else if (!has_image) {
        piece->tileset.id = 0;
        lua_pushnil(L);
    }
    kwr_lua_option(L, index, "kind");
}

/* Pushes the pieces' memory, then the table of their kinds. */
static kwr_strip_desc read_strip(lua_State *L) {
    kwr_strip_desc desc = KWR_STRIP_DESC;
    kwr_tileset tileset = {0};
    if (kwr_lua_option(L, 2, "align"))
        desc.align = (kwr_fixed)kwr_lua_get(L, -1, KWR_LUA_FIXED, "align");
    if (kwr_lua_option(L, 2, "seed")) desc.seed = (uint64_t)kwr_lua_get(L, -1, KWR_LUA_INT, "seed");
    if (kwr_lua_option(L, 2, "shuffle")) desc.shuffle = kwr_lua_get(L, -1, KWR_LUA_BOOL, "shuffle");
    bool whole_image = kwr_lua_option(L, 2, "image");
    if (whole_image || kwr_lua_option(L, 2, "atlas") || kwr_lua_option(L, 2, "tileset"))
        tileset = kwr_lua_tileset(L, -1);
    if (!kwr_lua_option(L, 2, "pieces")) {
        lua_newtable(L);
        lua_pushinteger(L, 0);
        if (whole_image) lua_rawseti(L, -2, 1);
        else lua_pop(L, 1);
    }
    int list = lua_gettop(L);
    desc.piece_count = kwr_lua_length(L, list, "pieces");
    kwr_piece_desc *read = kwr_lua_scratch(L, desc.piece_count, sizeof *read);
    lua_newtable(L);
    for (uint32_t i = 0; i < desc.piece_count; i++) {
        read[i] = (kwr_piece_desc)KWR_PIECE_DESC;
        read[i].tileset = tileset;
        lua_rawgeti(L, list, i + 1);
        read_piece(L, lua_gettop(L), &read[i]);
        lua_rawseti(L, list + 2, i);
        lua_settop(L, list + 2);
    }
    desc.pieces = read;
    return desc;
}

/* The strip's own options come first, then those that it passes on to the layer that it makes. */
enum { OWN_STRIP_OPTIONS = 7 };
static const kwr_lua_field strip_options[] = {
    KWR_LUA_OPTION("pieces"),
    KWR_LUA_OPTION("atlas"),
    KWR_LUA_OPTION("tileset"),
    KWR_LUA_OPTION("image"),
    KWR_LUA_OPTION("align"),
    KWR_LUA_OPTION("seed"),
    KWR_LUA_OPTION("shuffle"),
    KWR_LUA_OPTION("z"),
    KWR_LUA_OPTION("scroll_factor"),
    KWR_LUA_OPTION("scroll_factor_x"),
    KWR_LUA_OPTION("scroll_factor_y"),
    KWR_LUA_OPTION("palette"),
    KWR_LUA_OPTION("tint"),
    KWR_LUA_OPTION("alpha"),
    {0},
};

static void push_new_layer(lua_State *L, bool wanted) {
    lua_newtable(L);
    for (const kwr_lua_field *field = strip_options + OWN_STRIP_OPTIONS; field->name; field++) {
        if (!kwr_lua_option(L, 2, field->name)) continue;
        if (!wanted) kwr_lua_error(L, "set '%s' on the layer that the strip is given", field->name);
        lua_setfield(L, -2, field->name);
    }
    if (wanted) kwr_lua_call_method(L, 1, "batch_layer", 1, 1);
}

static int new_strip(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_lane_desc lane = begin_lane(L, &strip_class);
    kwr_strip_desc desc = read_strip(L);
    int kinds = lua_gettop(L);
    bool own_layer = !lane.layer.id;
    push_new_layer(L, own_layer);
    if (own_layer) lane.layer = kwr_lua_batch(L, -1);
    kwr_lane strip;
    kwr_status status = kwr_strip_create(engine, kwr_lua_scene(L, 1), &lane, &desc, &strip);
    if (status != KWR_OK && own_layer) kwr_remove(engine, lane.layer.id);
    kwr_lua_check(L, status);
    kwr_lua_push_handle(L, strip.id);
    lua_pushvalue(L, kinds);
    kwr_lua_keep(L, -2, "kinds");
    lua_pushvalue(L, kinds + 1);
    if (own_layer) kwr_lua_keep(L, -2, "own layer");
    return kwr_lua_finish(L, 2, &strip_class, lane_fields, strip.id);
}

/* Tracks. */

static int new_track(lua_State *L) {
    kwr_lane_desc lane = begin_lane(L, &track_class);
    kwr_lane track;
    kwr_lua_check(L, kwr_track_create(kwr_lua_engine(L), kwr_lua_scene(L, 1), &lane, &track));
    return kwr_lua_finish(L, 2, &track_class, lane_fields, track.id);
}

static kwr_lane this_track(lua_State *L) { return (kwr_lane){kwr_lua_id(L, 1, &track_class)}; }

/* The track's kinds hold each name by its number, from 1, and each number by its name. */
static int32_t number_of_kind(lua_State *L, const char *name) {
    push_kept_table(L, 1, "kinds");
    if (lua_getfield(L, -1, name) != LUA_TNIL) return kwr_lua_int(L, -1, "kind");
    uint32_t number = kwr_lua_length(L, -2, "the kinds") + 1;
    lua_pushstring(L, name);
    lua_rawseti(L, -3, number);
    lua_pushinteger(L, number);
    lua_setfield(L, -3, name);
    return (int32_t)number;
}

static int add(lua_State *L) {
    static const kwr_lua_field fields[] =
        KWR_LUA_TABLE(kwr_item_desc, KWR_ITEM_FIELDS, KWR_LUA_OPTION("kind"), {0});
    kwr_lane track = this_track(L);
    kwr_item_desc item = KWR_ITEM_DESC;
    kwr_lua_read(L, 2, fields, &item);
    if (kwr_lua_option(L, 2, "kind")) item.kind = number_of_kind(L, kwr_lua_text(L, -1, "kind"));
    kwr_lua_check(L, kwr_track_add(kwr_lua_engine(L), track, &item));
    return 0;
}

/* Like `remove`, it does nothing the second time. */
static int take_back(lua_State *L) {
    kwr_lane track = this_track(L);
    if (!kwr_lua_option(L, 2, "slot")) kwr_lua_wrong_type(L, 2, "the value", "one of its pieces");
    uint32_t slot = kwr_lua_uint(L, -1, "slot");
    push_kept_table(L, 1, "slots");
    lua_rawgeti(L, -1, (lua_Integer)slot + 1);
    if (!lua_rawequal(L, -1, 2)) return 0;
    kwr_status status = kwr_track_take_back(kwr_lua_engine(L), track, slot);
    if (status != KWR_ERR_MISSING) kwr_lua_check(L, status);
    return 0;
}

static int clear(lua_State *L) {
    kwr_lua_check(L, kwr_track_clear(kwr_lua_engine(L), this_track(L)));
    return 0;
}

static const luaL_Reg lane_methods[] = {{"pieces", pieces}, {0}};
static const luaL_Reg track_methods[] = {
    {"add", add}, {"clear", clear}, {"take_back", take_back}, {0}};
static const luaL_Reg scene_methods[] = {{"strip", new_strip}, {"track", new_track}, {0}};

const kwr_lua_module kwr_lua_scenery_module = {
    .members =
        (const kwr_lua_members[]){
            {&lane_class, lane_methods, lane_fields, .access = &lane_access},
            {&strip_class, .fields = strip_options},
            {&track_class, .methods = track_methods},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
    .events = KWR_LUA_EVENT(KWR_EVENT_PIECE_ENTER) | KWR_LUA_EVENT(KWR_EVENT_PIECE_LEAVE) |
              KWR_LUA_EVENT(KWR_EVENT_REMOVED),
    .listen = on_event,
};
