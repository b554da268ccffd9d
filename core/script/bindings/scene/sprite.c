/* Sprites, and the layers that hold them. */
#include "script/runtime/modules.h"

#include "scene/sprites/batch.h"
#include "script/arguments.h"

const kwr_lua_class kwr_lua_sprite_class = {
    .name = "Sprite", .base = &kwr_lua_object_class, .kind = KWR_KIND_SPRITE};
const kwr_lua_class kwr_lua_batch_class = {.name = "Batch", .base = &kwr_lua_layer_class};
const kwr_lua_class kwr_lua_batch_layer_class = {
    .name = "BatchLayer", .base = &kwr_lua_batch_class, .kind = KWR_KIND_BATCH_LAYER};
const kwr_lua_class kwr_lua_screen_class = {.name = "Screen", .base = &kwr_lua_batch_class};

KWR_LUA_ACCESS(sprite_access, kwr_sprite, kwr_sprite_desc, KWR_SPRITE_DESC, kwr_sprite_get,
               kwr_sprite_set);

const kwr_lua_field kwr_lua_sprite_fields[] =
    KWR_LUA_TABLE(kwr_sprite_desc, KWR_SPRITE_FIELDS,
                  KWR_LUA_HANDLE("atlas", kwr_lua_tileset_class, kwr_sprite_desc, tileset),
                  KWR_LUA_OPTION("image"), KWR_LUA_OPTION("tile"), {0});

void kwr_lua_read_sprite_art(lua_State *L, int options, kwr_sprite_desc *desc) {
    int top = lua_gettop(L);
    if (kwr_lua_option(L, options, "image")) desc->tileset = kwr_lua_tileset(L, -1);
    if (kwr_lua_option(L, options, "tile")) desc->tile = kwr_lua_tile(L, -1, desc->tileset);
    else if (desc->tileset.id && !desc->tile) desc->tile = kwr_lua_first_tile(L, desc->tileset);
    lua_settop(L, top);
}

static kwr_sprite this_sprite(lua_State *L) {
    return (kwr_sprite){kwr_lua_id(L, 1, &kwr_lua_sprite_class)};
}

static kwr_sprite_desc this_desc(lua_State *L) {
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    kwr_lua_check(L, kwr_sprite_get(kwr_lua_engine(L), this_sprite(L), &desc));
    return desc;
}

static int get_tile(lua_State *L) {
    lua_pushinteger(L, this_desc(L).tile);
    return 1;
}

static int set_tile(lua_State *L) {
    kwr_sprite_desc desc = this_desc(L);
    desc.tile = kwr_lua_tile(L, 2, desc.tileset);

    /* Setting the tile that an animation happens to show would not stop that. */
    kwr_lua_check(L, kwr_sprite_play(kwr_lua_engine(L), this_sprite(L), NULL, 0));
    kwr_lua_check(L, kwr_sprite_set(kwr_lua_engine(L), this_sprite(L), &desc));
    return 0;
}

static int get_animation(lua_State *L) {
    const char *name = NULL;
    kwr_lua_check(L, kwr_sprite_animation(kwr_lua_engine(L), this_sprite(L), &name, NULL));
    lua_pushstring(L, name);
    return 1;
}

static int get_ended(lua_State *L) {
    bool ended = false;
    kwr_lua_check(L, kwr_sprite_animation(kwr_lua_engine(L), this_sprite(L), NULL, &ended));
    lua_pushboolean(L, ended);
    return 1;
}

static int play(lua_State *L) {
    typedef struct manner {
        bool once, restart;
    } manner;
    static const kwr_lua_field options[] = {KWR_LUA_FIELD("once", BOOL, manner, once),
                                            KWR_LUA_FIELD("restart", BOOL, manner, restart),
                                            {0}};
    kwr_sprite sprite = this_sprite(L);
    const char *name = lua_isnoneornil(L, 2) ? NULL : kwr_lua_text(L, 2, "the animation");
    manner how = {0};
    kwr_lua_read(L, 3, options, &how);
    uint32_t flags = (how.once ? KWR_PLAY_ONCE : 0) | (how.restart ? KWR_PLAY_RESTART : 0);
    kwr_lua_check(L, kwr_sprite_play(kwr_lua_engine(L), sprite, name, flags));
    return 0;
}

static const kwr_lua_field more_sprite_fields[] = {
    KWR_LUA_COMPUTED("tile", get_tile, set_tile),
    KWR_LUA_COMPUTED("animation", get_animation, play),
    KWR_LUA_COMPUTED("ended", get_ended, NULL),
    KWR_LUA_CALLBACK("on_animation_end"),
    KWR_LUA_OPTION("layer"),
    {0},
};

static int make_sprite(lua_State *L, kwr_layer layer) {
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    kwr_lua_begin(L, 2, &kwr_lua_sprite_class, kwr_lua_sprite_fields, &desc);
    kwr_lua_read_sprite_art(L, 2, &desc);
    kwr_sprite sprite;
    kwr_lua_check(L, kwr_sprite_create(kwr_lua_engine(L), layer, &desc, &sprite));
    return kwr_lua_finish(L, 2, &kwr_lua_sprite_class, kwr_lua_sprite_fields, sprite.id);
}

static int new_sprite(lua_State *L) { return make_sprite(L, kwr_lua_batch(L, 1)); }

static void push_default_layer(lua_State *L) {
    kwr_lua_push_kept(L, 1, "default layer");
    const kwr_lua_handle *layer = kwr_lua_test_handle(L, -1, &kwr_lua_batch_class);
    if (layer && kwr_exists(kwr_lua_engine(L), layer->id)) return;
    kwr_lua_call_method(L, 1, "batch_layer", 0, 1);
    lua_pushinteger(L, KWR_OWN_LAYER_Z);
    lua_setfield(L, -2, "z");
    lua_pushvalue(L, -1);
    kwr_lua_keep(L, 1, "default layer");
}

kwr_layer kwr_lua_sprite_layer(lua_State *L) {
    kwr_lua_scene(L, 1);
    lua_settop(L, 2);
    if (!kwr_lua_option(L, 2, "layer")) push_default_layer(L);
    else if (lua_type(L, -1) == LUA_TSTRING) kwr_lua_call_method(L, 1, "layer", 1, 1);
    if (!kwr_lua_test_handle(L, -1, &kwr_lua_batch_class))
        kwr_lua_wrong_type(L, -1, "layer", "a tile, object or batch layer");
    return kwr_lua_batch(L, -1);
}

static int new_sprite_in_scene(lua_State *L) { return make_sprite(L, kwr_lua_sprite_layer(L)); }

static int add(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    kwr_lua_read(L, 2, kwr_lua_sprite_fields, &desc);
    kwr_lua_read_sprite_art(L, 2, &desc);
    kwr_lua_check(L, kwr_batch_add(kwr_lua_engine(L), layer, &desc, 1));
    return 0;
}

KWR_NOINLINE static int draw_in_any_form(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_sprite_desc desc = KWR_SPRITE_DESC;
    desc.tileset = kwr_lua_tileset(L, 2);
    desc.tile = kwr_lua_tile(L, 3, desc.tileset);
    desc.position = kwr_lua_point(L, 4);
    if (lua_gettop(L) > 5) kwr_lua_read(L, 6, kwr_lua_sprite_fields, &desc);
    kwr_lua_check(L, kwr_batch_add(kwr_lua_engine(L), layer, &desc, 1));
    return 0;
}

/* Games call this for everything in every frame, so its usual form has a path of its own. */
static int draw(lua_State *L) {
    if (kwr_lua_argument_count(L) != 5) return draw_in_any_form(L);
    const kwr_lua_handle *self = kwr_lua_quick_handle(L, 1), *art = kwr_lua_quick_handle(L, 2);
    uint32_t tile = 0;
    kwr_point position;
    if (!self || !kwr_lua_is_a(self->type, &kwr_lua_batch_class) ||
        !kwr_lua_quick_uint(L, 3, &tile) || !kwr_lua_quick_coord(L, 4, &position.x) ||
        !kwr_lua_quick_coord(L, 5, &position.y))
        return draw_in_any_form(L);

    bool is_tileset = art && art->type == &kwr_lua_tileset_class;
    kwr_tileset tileset = is_tileset ? (kwr_tileset){art->id} : kwr_lua_tileset(L, 2);
    kwr_status status = kwr_batch_add_plain(kwr_script_of(L)->engine, (kwr_layer){self->id},
                                            tileset, tile, &position);
    if (KWR_UNLIKELY(status != KWR_OK)) kwr_lua_check(L, status);
    return 0;
}

static int clear(lua_State *L) {
    kwr_lua_check(L, kwr_batch_clear(kwr_lua_engine(L), kwr_lua_batch(L, 1)));
    return 0;
}

static const kwr_lua_field batch_layer_options[] =
    KWR_LUA_TABLE(kwr_batch_layer_desc, KWR_BATCH_LAYER_FIELDS, {0});

static int new_batch_layer(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_batch_layer_desc desc = KWR_BATCH_LAYER_DESC;
    kwr_lua_begin(L, 2, &kwr_lua_batch_layer_class, batch_layer_options, &desc);
    kwr_layer layer;
    kwr_lua_check(L, kwr_batch_layer_create(kwr_lua_engine(L), scene, &desc, &layer));
    return kwr_lua_finish(L, 2, &kwr_lua_batch_layer_class, batch_layer_options, layer.id);
}

static int get_width(lua_State *L) {
    lua_pushinteger(L, kwr_game_manifest(kwr_lua_game(L))->width);
    return 1;
}

static int get_height(lua_State *L) {
    lua_pushinteger(L, kwr_game_manifest(kwr_lua_game(L))->height);
    return 1;
}

static void on_animation_end(lua_State *L, const kwr_event *event) {
    if (kwr_lua_push_callback(L, event->subject, "on_animation_end")) lua_call(L, 1, 0);
}

static void add_screen(lua_State *L) {
    kwr_lua_push_handle_as(L, kwr_game_screen(kwr_lua_game(L)).id, &kwr_lua_screen_class);
    lua_setfield(L, -2, "screen");
}

static const luaL_Reg sprite_methods[] = {{"play", play}, {0}};
static const luaL_Reg batch_methods[] = {
    {"add", add}, {"clear", clear}, {"draw", draw}, {"sprite", new_sprite}, {0}};
static const luaL_Reg scene_methods[] = {
    {"batch_layer", new_batch_layer}, {"sprite", new_sprite_in_scene}, {0}};
static const kwr_lua_field screen_fields[] = {
    KWR_LUA_COMPUTED("width", get_width, NULL), KWR_LUA_COMPUTED("height", get_height, NULL), {0}};

const kwr_lua_module kwr_lua_sprite_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_sprite_class, .fields = kwr_lua_sprite_fields, .access = &sprite_access,
             .in_object = offsetof(kwr_sprite_object, desc), .stores_in_place = true},
            {&kwr_lua_sprite_class, sprite_methods, .fields = more_sprite_fields},
            {&kwr_lua_batch_class, .methods = batch_methods},
            {.of = &kwr_lua_batch_layer_class},
            {&kwr_lua_screen_class, .fields = screen_fields},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
    .events = KWR_LUA_EVENT(KWR_EVENT_ANIMATION_END),
    .listen = on_animation_end,
    .open = add_screen,
};
