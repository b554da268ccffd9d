/* Canvases. Each has a batch that no camera shows. A drawing method is that batch's, after which
 * the batch is drawn into the canvas and emptied, so the pixels can be read at once. */
#include "script/runtime/modules.h"

#include "scene/sprites/batch.h"

#include <kawara/canvas.h>

static const kwr_lua_class canvas_class = {.name = "Canvas", .base = &kwr_lua_image_class};
const kwr_lua_class kwr_lua_canvas_batch_class = {.name = "CanvasBatch",
                                                  .base = &kwr_lua_batch_class};

static kwr_image this_canvas(lua_State *L) { return (kwr_image){kwr_lua_id(L, 1, &canvas_class)}; }

/* The batches are in the screen's scene, which lasts as long as the game. The clip of each has its
 * canvas's size, by which shapes know what can show. */
static void push_new_batch(lua_State *L, kwr_image canvas) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_image_desc image = KWR_IMAGE_DESC;
    kwr_lua_check(L, kwr_image_get(engine, canvas, &image));
    const kwr_batch *screen = kwr_batch_find(engine, kwr_game_screen(kwr_lua_game(L)));
    if (!screen) kwr_lua_error(L, "%s", kwr_error_message(engine));

    kwr_layer batch;
    kwr_layer_desc hidden = KWR_LAYER_DESC;
    hidden.visible = false;
    hidden.clip = (kwr_rect){0, 0, image.width, image.height};
    kwr_lua_check(L, kwr_batch_layer_create(engine, (kwr_scene){screen->layer.object.owner->id},
                                            NULL, &batch));
    kwr_lua_check(L, kwr_layer_set(engine, batch, &hidden));
    kwr_lua_push_handle_as(L, batch.id, &kwr_lua_canvas_batch_class);
}

static kwr_layer push_batch(lua_State *L, kwr_image canvas) {
    kwr_lua_push_store(L, "canvas batches");
    lua_rawgeti(L, -1, (lua_Integer)canvas.id);
    lua_remove(L, -2);
    if (lua_isnil(L, -1)) kwr_lua_error(L, "this canvas was removed");
    return kwr_lua_batch(L, -1);
}

static void remove_value(lua_State *L, const kwr_lua_class *type) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, -1, type);
    if (handle && kwr_exists(kwr_lua_engine(L), handle->id))
        kwr_remove(kwr_lua_engine(L), handle->id);
    lua_pop(L, 1);
}

/* A canvas takes along its batch, and the tileset by which sprites show it. */
static void on_removed(lua_State *L, const kwr_event *event) {
    if (kwr_id_kind(event->subject) != KWR_KIND_IMAGE) return;
    kwr_lua_push_store(L, "canvas batches");
    lua_rawgeti(L, -1, (lua_Integer)event->subject);
    if (!kwr_lua_test_handle(L, -1, &kwr_lua_canvas_batch_class)) return;

    kwr_lua_push_kept(L, -1, "tileset");
    remove_value(L, &kwr_lua_tileset_class);
    remove_value(L, &kwr_lua_canvas_batch_class);
    lua_pushnil(L);
    lua_rawseti(L, -2, (lua_Integer)event->subject);
}

static int call_batch(lua_State *L, const char *method) {
    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_image canvas = this_canvas(L);
    const kwr_layer layer = push_batch(L, canvas);
    lua_replace(L, 1);
    kwr_lua_call_method(L, 1, method, lua_gettop(L) - 1, LUA_MULTRET);

    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (batch && batch->sprites.count) {
        kwr_status status = kwr_canvas_draw(engine, canvas, layer);
        kwr_batch_empty(engine, batch);
        kwr_lua_check(L, status);
    }
    return lua_gettop(L) - 1;
}

/* clang-format off */
#define BATCH_METHODS(X) \
    X(add) X(circle) X(draw) X(ellipse) X(line) X(nine_slice) X(polygon) X(rectangle) X(text) \
    X(pop) X(push) X(reset) X(rotate) X(scale) X(set_clip) X(to_local) X(translate)
/* clang-format on */

#define DEFINE(name) \
    static int batch_##name(lua_State *L) { return call_batch(L, #name); }
BATCH_METHODS(DEFINE)

static int clear(lua_State *L) {
    kwr_image canvas = this_canvas(L);
    kwr_color color = kwr_lua_last_color(L, 2, 0);
    kwr_lua_check(L, kwr_canvas_clear(kwr_lua_engine(L), canvas, color));
    kwr_lua_check(L, kwr_batch_clear(kwr_lua_engine(L), push_batch(L, canvas)));
    return 0;
}

static int set_pixel(lua_State *L) {
    kwr_image canvas = this_canvas(L);
    kwr_rect area = {kwr_lua_int(L, 2, "x"), 0, 1, 1};
    area.y = kwr_lua_int(L, 3, "y");
    luaL_checkany(L, 4);
    kwr_color color = kwr_lua_last_color(L, 4, 0);
    kwr_lua_check(L, kwr_canvas_write(kwr_lua_engine(L), canvas, area, &color));
    return 0;
}

static kwr_rect read_area(lua_State *L) {
    kwr_rect area = {kwr_lua_int(L, 2, "x"), 0, 0, 0};
    area.y = kwr_lua_int(L, 3, "y");
    area.width = (int32_t)kwr_lua_whole(L, 4, "width", 0, KWR_CANVAS_MAX_SIDE);
    area.height = (int32_t)kwr_lua_whole(L, 5, "height", 0, KWR_CANVAS_MAX_SIDE);
    return area;
}

static int set_pixels(lua_State *L) {
    kwr_image canvas = this_canvas(L);
    kwr_rect area = read_area(L);
    uint32_t count = kwr_lua_length(L, 6, "the pixels");
    if (count != (uint32_t)(area.width * area.height))
        kwr_lua_error(L, "there are %u pixels, but width and height are %d and %d", count,
                      area.width, area.height);

    kwr_color *pixels = kwr_lua_scratch(L, count, sizeof *pixels);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, 6, i + 1);
        pixels[i] = (kwr_color)kwr_lua_get(L, -1, KWR_LUA_COLOR, "a pixel");
        lua_pop(L, 1);
    }
    kwr_lua_check(L, kwr_canvas_write(kwr_lua_engine(L), canvas, area, pixels));
    return 0;
}

static int get_pixels(lua_State *L) {
    kwr_image image = {kwr_lua_id(L, 1, &kwr_lua_image_class)};
    kwr_rect area = read_area(L);
    const int count = area.width * area.height;
    kwr_color *pixels = kwr_lua_scratch(L, (uint64_t)count, sizeof *pixels);
    kwr_lua_check(L, kwr_image_read(kwr_lua_engine(L), image, area, pixels));

    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        kwr_lua_push(L, KWR_LUA_COLOR, pixels[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int draw_layer(lua_State *L) {
    kwr_image canvas = this_canvas(L);
    kwr_layer layer = {kwr_lua_id(L, 2, &kwr_lua_layer_class)};
    kwr_lua_check(L, kwr_canvas_draw(kwr_lua_engine(L), canvas, layer));
    return 0;
}

static int capture(lua_State *L) {
    kwr_image canvas = this_canvas(L);
    kwr_camera camera = {kwr_lua_id(L, 2, &kwr_lua_camera_class)};
    kwr_lua_check(L, kwr_canvas_capture(kwr_lua_engine(L), canvas, camera));
    return 0;
}

static int new_canvas(lua_State *L) {
    const kwr_manifest *manifest = kwr_game_manifest(kwr_lua_game(L));
    const bool sized = !lua_isnoneornil(L, 1);
    const int32_t width = sized ? kwr_lua_int(L, 1, "width") : manifest->width;
    const int32_t height = sized ? kwr_lua_int(L, 2, "height") : manifest->height;
    kwr_image canvas;
    kwr_lua_check(L, kwr_canvas_create(kwr_lua_engine(L), width, height, &canvas));
    kwr_lua_push_handle_as(L, canvas.id, &canvas_class);

    const int made = lua_gettop(L);
    kwr_lua_push_store(L, "canvas batches");
    push_new_batch(L, canvas);
    kwr_lua_push_handle(L, kwr_lua_tileset(L, made).id);
    kwr_lua_keep(L, -2, "tileset");
    lua_rawseti(L, -2, (lua_Integer)canvas.id);
    lua_settop(L, made);
    return 1;
}

#define LIST(name) {#name, batch_##name},
static const luaL_Reg drawing_methods[] = {BATCH_METHODS(LIST){0}};
static const luaL_Reg canvas_methods[] = {
    {"capture", capture},     {"clear", clear},           {"draw_layer", draw_layer},
    {"set_pixel", set_pixel}, {"set_pixels", set_pixels}, {0},
};
static const luaL_Reg image_methods[] = {{"pixels", get_pixels}, {0}};

const kwr_lua_module kwr_lua_canvas_module = {
    .functions = (const luaL_Reg[]){{"canvas", new_canvas}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&canvas_class, .methods = drawing_methods},
            {&canvas_class, .methods = canvas_methods},
            {.of = &kwr_lua_canvas_batch_class},
            {&kwr_lua_image_class, .methods = image_methods},
            {0},
        },
    .events = KWR_LUA_EVENT(KWR_EVENT_REMOVED),
    .listen = on_removed,
};
