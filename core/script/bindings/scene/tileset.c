#include "formats/contents.h"
#include "script/runtime/modules.h"

#include <kawara/atlas.h>
#include <kawara/files.h>

/* A tileset whose one tile is the whole image. It is made once, and kept with the image. */
static kwr_id tileset_of_image(lua_State *L, kwr_id image) {
    int top = lua_gettop(L);
    kwr_lua_push_handle(L, image);
    if (lua_isnil(L, -1)) kwr_lua_error(L, "this image was removed");
    kwr_lua_push_kept(L, -1, "whole");
    const kwr_lua_handle *kept = kwr_lua_test_handle(L, -1, &kwr_lua_tileset_class);
    kwr_tileset tileset = {kept ? kept->id : 0};
    if (!kwr_exists(kwr_lua_engine(L), tileset.id)) {
        kwr_tileset_desc desc = KWR_TILESET_DESC;
        desc.image.id = image;
        kwr_lua_check(L, kwr_tileset_create(kwr_lua_engine(L), &desc, &tileset));
        kwr_lua_push_handle(L, tileset.id);
        kwr_lua_keep(L, top + 1, "whole");
    }
    lua_settop(L, top);
    return tileset.id;
}

static kwr_id load_tileset(lua_State *L, const char *path) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_contents contents;
    kwr_tileset tileset;
    kwr_lua_check(L, kwr_art_contents(engine, path, &contents));
    if (contents == KWR_HOLDS_IMAGE) return tileset_of_image(L, kwr_lua_image_class.load(L, path));
    kwr_lua_check(L, (contents == KWR_HOLDS_ATLAS ? kwr_atlas_load : kwr_tileset_load)(engine, path,
                                                                                       &tileset));
    return tileset.id;
}

const kwr_lua_class kwr_lua_tileset_class = {.name = "Tileset",
                                             .base = &kwr_lua_object_class,
                                             .kind = KWR_KIND_TILESET,
                                             .load = load_tileset};

kwr_tileset kwr_lua_tileset(lua_State *L, int index) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, index, NULL);
    if (handle && handle->type == &kwr_lua_tileset_class) return (kwr_tileset){handle->id};
    if (handle && kwr_lua_test_handle(L, index, &kwr_lua_image_class))
        return (kwr_tileset){tileset_of_image(L, handle->id)};
    return (kwr_tileset){kwr_lua_id(L, index, &kwr_lua_tileset_class)};
}

uint32_t kwr_lua_tile(lua_State *L, int index, kwr_tileset tileset) {
    if (lua_type(L, index) != LUA_TSTRING) return kwr_lua_uint(L, index, "tile");
    uint32_t id = 0;
    const char *name = kwr_lua_text(L, index, "tile");
    kwr_lua_check(L, kwr_tileset_find(kwr_lua_engine(L), tileset, name, &id));
    return id;
}

uint32_t kwr_lua_first_tile(lua_State *L, kwr_tileset tileset) {
    kwr_tile_desc tile = KWR_TILE_DESC;
    kwr_lua_check(L, kwr_tileset_tile_at(kwr_lua_engine(L), tileset, 0, &tile));
    return tile.id;
}

KWR_LUA_READ_ACCESS(tileset_access, kwr_tileset, kwr_tileset_desc, KWR_TILESET_DESC,
                    kwr_tileset_get);

static const kwr_lua_field tileset_fields[] =
    KWR_LUA_TABLE(kwr_tileset_desc, KWR_TILESET_FIELDS, KWR_LUA_OPTION("tiles"),
                  KWR_LUA_OPTION("animations"), {0});

static const kwr_lua_field tile_fields[] = KWR_LUA_TABLE(kwr_tile_desc, KWR_TILE_FIELDS, {0});

static void read_tiles(lua_State *L, int list, kwr_tileset_desc *desc) {
    desc->tile_count = kwr_lua_length(L, list, "tiles");
    kwr_tile_desc *tiles = kwr_lua_scratch(L, desc->tile_count, sizeof *tiles);
    for (uint32_t i = 0; i < desc->tile_count; i++) {
        tiles[i] = (kwr_tile_desc){.size = sizeof *tiles, .id = i};
        lua_rawgeti(L, list, i + 1);
        kwr_lua_read(L, -1, tile_fields, &tiles[i]);
        lua_pop(L, 1);
    }
    desc->tiles = tiles;
}

static int atlas_with_image(lua_State *L) {
    static const kwr_lua_field options[] = {{"image", KWR_LUA_TEXT, .size = sizeof(const char *)},
                                            {0}};
    const char *path = kwr_lua_text(L, 1, "the path"), *image_path = NULL;
    kwr_lua_read(L, 2, options, &image_path);
    kwr_tileset atlas;
    kwr_lua_check(L, kwr_atlas_load_with(kwr_lua_engine(L), path, image_path, &atlas));
    kwr_lua_push_handle(L, atlas.id);
    return 1;
}

static int new_tileset(lua_State *L) {
    if (lua_type(L, 1) == LUA_TSTRING && lua_istable(L, 2)) return atlas_with_image(L);
    if (!lua_istable(L, 1)) {
        kwr_lua_push_handle(L, kwr_lua_tileset(L, 1).id);
        return 1;
    }
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    kwr_lua_begin(L, 1, &kwr_lua_tileset_class, tileset_fields, &desc);
    if (kwr_lua_option(L, 1, "tiles")) read_tiles(L, lua_gettop(L), &desc);
    kwr_tileset tileset;
    kwr_lua_check(L, kwr_tileset_create(kwr_lua_engine(L), &desc, &tileset));
    return kwr_lua_finish(L, 1, &kwr_lua_tileset_class, tileset_fields, tileset.id);
}

/* The frame on top of the stack: a tile, or { tile, seconds }. */
static kwr_animation_frame read_frame(lua_State *L, kwr_tileset tileset, kwr_time duration) {
    if (lua_istable(L, -1)) {
        lua_rawgeti(L, -1, 2);
        duration = kwr_lua_get_or(L, -1, KWR_LUA_TIME, "a frame's duration", duration);
        lua_rawgeti(L, -2, 1);
    }
    if (duration < 0 || duration > KWR_MILLISECONDS(UINT32_MAX))
        kwr_lua_error(L, "a frame cannot last %g seconds", (double)duration / 1e6);
    return (kwr_animation_frame){kwr_lua_tile(L, -1, tileset), (uint32_t)((duration + 500) / 1000)};
}

kwr_animation_desc kwr_lua_animation(lua_State *L, int index, kwr_tileset tileset) {
    typedef struct animation {
        kwr_animation_desc desc;
        kwr_time duration;
    } animation;
    static const kwr_lua_field options[] = {
        KWR_LUA_FIELD("name", TEXT, animation, desc.name),
        KWR_LUA_FIELD("tile", UINT, animation, desc.tile),
        KWR_LUA_FIELD("duration", TIME, animation, duration),
        KWR_LUA_OPTION("frames"),
        {0},
    };
    animation given = {KWR_ANIMATION_DESC, KWR_MILLISECONDS(100)};
    kwr_lua_read(L, index, options, &given);
    if (!kwr_lua_option(L, index, "frames")) kwr_lua_error(L, "an animation needs frames");
    int list = lua_gettop(L);
    given.desc.frame_count = kwr_lua_length(L, list, "frames");
    kwr_animation_frame *frames = kwr_lua_scratch(L, given.desc.frame_count, sizeof *frames);
    for (uint32_t i = 0; i < given.desc.frame_count; i++) {
        lua_rawgeti(L, list, i + 1);
        frames[i] = read_frame(L, tileset, given.duration);
        lua_settop(L, list + 1);
    }
    given.desc.frames = frames;
    return given.desc;
}

static int add_animation(lua_State *L) {
    kwr_tileset tileset = kwr_lua_tileset(L, 1);
    kwr_animation_desc animation = kwr_lua_animation(L, 2, tileset);
    kwr_lua_check(L, kwr_tileset_add_animation(kwr_lua_engine(L), tileset, &animation));
    return 0;
}

static int add_animations(lua_State *L) {
    if (!kwr_lua_option(L, 2, "animations")) return 0;
    for (uint32_t i = 0, count = kwr_lua_length(L, 3, "animations"); i < count; i++) {
        lua_rawgeti(L, 3, i + 1);
        kwr_lua_call_method(L, 1, "add_animation", 1, 0);
    }
    return 0;
}

static void push_animation(lua_State *L, const kwr_animation_desc *animation) {
    lua_createtable(L, 0, 3);
    lua_pushstring(L, animation->name);
    lua_setfield(L, -2, "name");
    if (animation->tile != KWR_NO_TILE) {
        lua_pushinteger(L, animation->tile);
        lua_setfield(L, -2, "tile");
    }
    lua_createtable(L, (int)animation->frame_count, 0);
    for (uint32_t i = 0; i < animation->frame_count; i++) {
        lua_createtable(L, 2, 0);
        lua_pushinteger(L, animation->frames[i].tile);
        lua_rawseti(L, -2, 1);
        kwr_lua_push(L, KWR_LUA_TIME, KWR_MILLISECONDS(animation->frames[i].milliseconds));
        lua_rawseti(L, -2, 2);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "frames");
}

static int list_animations(lua_State *L) {
    kwr_tileset tileset = kwr_lua_tileset(L, 1);
    kwr_animation_desc animation = KWR_ANIMATION_DESC;
    lua_newtable(L);
    for (uint32_t i = 0;; i++) {
        if (!kwr_lua_found(L, kwr_tileset_animation_at(kwr_lua_engine(L), tileset, i, &animation)))
            return 1;
        push_animation(L, &animation);
        lua_rawseti(L, -2, i + 1);
    }
}

static int describe_tile(lua_State *L) {
    kwr_tileset tileset = kwr_lua_tileset(L, 1);
    kwr_tile_desc tile = KWR_TILE_DESC;
    uint32_t id = kwr_lua_tile(L, 2, tileset);
    kwr_lua_check(L, kwr_tileset_tile(kwr_lua_engine(L), tileset, id, &tile));
    kwr_lua_push_table(L, tile_fields, &tile);
    return 1;
}

static int list_ids(lua_State *L) {
    kwr_tileset tileset = kwr_lua_tileset(L, 1);
    kwr_tileset_desc desc = KWR_TILESET_DESC;
    kwr_tile_desc tile = KWR_TILE_DESC;
    kwr_lua_check(L, kwr_tileset_get(kwr_lua_engine(L), tileset, &desc));
    lua_createtable(L, (int)desc.tile_count, 0);
    for (uint32_t i = 0; i < desc.tile_count; i++) {
        kwr_lua_check(L, kwr_tileset_tile_at(kwr_lua_engine(L), tileset, i, &tile));
        lua_pushinteger(L, tile.id);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int find(lua_State *L) {
    kwr_tileset tileset = kwr_lua_tileset(L, 1);
    const char *name = kwr_lua_text(L, 2, "the name");
    uint32_t id = 0;
    if (!kwr_lua_found(L, kwr_tileset_find(kwr_lua_engine(L), tileset, name, &id))) lua_pushnil(L);
    else lua_pushinteger(L, id);
    return 1;
}

/* Pivots and slices. */

static uint32_t frame_at(lua_State *L, int index, kwr_tileset atlas) {
    return lua_isnoneornil(L, index) ? kwr_lua_first_tile(L, atlas) : kwr_lua_tile(L, index, atlas);
}

static int get_pivot(lua_State *L) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("x", FIXED, kwr_vec, x), KWR_LUA_FIELD("y", FIXED, kwr_vec, y), {0}};
    kwr_tileset atlas = kwr_lua_tileset(L, 1);
    kwr_vec origin;
    if (kwr_lua_found(L, kwr_atlas_pivot(kwr_lua_engine(L), atlas, frame_at(L, 2, atlas), &origin)))
        kwr_lua_push_table(L, fields, &origin);
    else lua_pushnil(L);
    return 1;
}

static void push_slice(lua_State *L, const kwr_slice_desc *slice) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_FIELD("name", TEXT, kwr_slice_desc, name),
        KWR_LUA_FIELD("data", TEXT, kwr_slice_desc, data),
        KWR_LUA_FIELD("x", INT, kwr_slice_desc, bounds.x),
        KWR_LUA_FIELD("y", INT, kwr_slice_desc, bounds.y),
        KWR_LUA_FIELD("width", INT, kwr_slice_desc, bounds.width),
        KWR_LUA_FIELD("height", INT, kwr_slice_desc, bounds.height),
        {0},
    };
    static const kwr_lua_field optional[] = {
        KWR_LUA_FIELD("center", RECT, kwr_slice_desc, center),
        KWR_LUA_FIELD("pivot_x", FIXED, kwr_slice_desc, pivot.x),
        KWR_LUA_FIELD("pivot_y", FIXED, kwr_slice_desc, pivot.y),
    };
    kwr_lua_push_table(L, fields, slice);
    for (size_t i = 0; i < KWR_COUNT(optional); i++) {
        if (i == 0 ? kwr_rect_empty(slice->center) : !slice->has_pivot) continue;
        kwr_lua_push_field(L, &optional[i], slice);
        lua_setfield(L, -2, optional[i].name);
    }
}

static int get_slice(lua_State *L) {
    kwr_tileset atlas = kwr_lua_tileset(L, 1);
    const char *name = kwr_lua_text(L, 2, "the slice's name");
    kwr_slice_desc slice = KWR_SLICE_DESC;
    if (kwr_lua_found(
            L, kwr_atlas_slice(kwr_lua_engine(L), atlas, frame_at(L, 3, atlas), name, &slice)))
        push_slice(L, &slice);
    else lua_pushnil(L);
    return 1;
}

static int list_slices(lua_State *L) {
    kwr_tileset atlas = kwr_lua_tileset(L, 1);
    uint32_t tile = frame_at(L, 2, atlas);
    kwr_slice_desc slice = KWR_SLICE_DESC;
    lua_newtable(L);
    for (uint32_t i = 0;
         kwr_lua_found(L, kwr_atlas_slice_at(kwr_lua_engine(L), atlas, tile, i, &slice)); i++) {
        push_slice(L, &slice);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int cut_slice(lua_State *L) {
    kwr_tileset atlas = kwr_lua_tileset(L, 1), made;
    const char *name = kwr_lua_text(L, 2, "the slice's name");
    kwr_lua_check(L, kwr_atlas_cut(kwr_lua_engine(L), atlas, frame_at(L, 3, atlas), name, &made));
    kwr_lua_push_handle(L, made.id);
    return 1;
}

static const luaL_Reg tileset_methods[] = {
    {"add_animation", add_animation},
    {"animations", list_animations},
    {"cut", cut_slice},
    {"find", find},
    {"ids", list_ids},
    {"pivot", get_pivot},
    {"slice", get_slice},
    {"slices", list_slices},
    {"tile", describe_tile},
    {0},
};

static const kwr_lua_field counted_fields[] = {
    KWR_LUA_READ_ONLY("tile_count", UINT, kwr_tileset_desc, tile_count), {0}};

const kwr_lua_module kwr_lua_tileset_module = {
    .functions = (const luaL_Reg[]){{"tileset", new_tileset}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_tileset_class, tileset_methods, tileset_fields, &tileset_access,
             .set_up = add_animations},
            {&kwr_lua_tileset_class, .fields = counted_fields, .access = &tileset_access},
            {0},
        },
};
