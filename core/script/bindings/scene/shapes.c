/* Shapes and nine-slice boxes. */
#include "script/runtime/modules.h"

#include "scene/sprites/batch.h"

#include <kawara/shapes.h>

/* Of the screen or a canvas, in the present coordinates: so that a shape far larger than that costs
 * only what shows. */
static kwr_box visible_part(lua_State *L, kwr_layer layer) {
    kwr_game *game = kwr_lua_game(L);
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_layer_desc desc = KWR_LAYER_DESC;
    kwr_lua_check(L, kwr_layer_get(engine, layer, &desc));
    kwr_rect shown = {0, 0, kwr_game_manifest(game)->width, kwr_game_manifest(game)->height};
    if (kwr_lua_test_handle(L, 1, &kwr_lua_canvas_batch_class)) shown = desc.clip;
    else if (layer.id != kwr_game_screen(game).id) return (kwr_box){0};

    const kwr_box box = {-desc.offset.x, -desc.offset.y, KWR_PIXELS(shown.width),
                         KWR_PIXELS(shown.height)};
    if (!kwr_batch_find(engine, layer)->transforms.stack.count) return box;
    kwr_point low = {INT64_MAX, INT64_MAX}, high = {INT64_MIN, INT64_MIN};
    for (int i = 0; i < 4; i++) {
        kwr_point corner = {box.x + (i & 1 ? box.width : 0), box.y + (i & 2 ? box.height : 0)};
        kwr_lua_check(L, kwr_batch_to_local(engine, layer, corner, &corner));
        low = (kwr_point){kwr_min64(low.x, corner.x), kwr_min64(low.y, corner.y)};
        high = (kwr_point){kwr_max64(high.x, corner.x), kwr_max64(high.y, corner.y)};
    }
    return (kwr_box){low.x, low.y, kwr_min64(high.x - low.x, KWR_COORD_MAX),
                     kwr_min64(high.y - low.y, KWR_COORD_MAX)};
}

bool kwr_lua_is_style(lua_State *L, int index) {
    if (!lua_istable(L, index) || lua_rawlen(L, index)) return false;
    if (!kwr_lua_option(L, index, "r")) return true;
    lua_pop(L, 1);
    return false;
}

static const kwr_lua_field shape_options[] = KWR_LUA_TABLE(kwr_shape_desc, KWR_SHAPE_FIELDS, {0});

/* A table of options, or a colour alone. */
static kwr_shape_desc read_style(lua_State *L, int index, kwr_layer layer) {
    kwr_shape_desc desc = KWR_SHAPE_DESC;
    desc.clip = visible_part(L, layer);
    if (kwr_lua_is_style(L, index)) kwr_lua_read(L, index, shape_options, &desc);
    else desc.color = kwr_lua_last_color(L, index, desc.color);
    return desc;
}

static kwr_box read_box(lua_State *L, int index) {
    kwr_point corner = kwr_lua_point(L, index);
    kwr_coord width = kwr_lua_get(L, index + 2, KWR_LUA_COORD, "width");
    return (kwr_box){corner.x, corner.y, width, kwr_lua_get(L, index + 3, KWR_LUA_COORD, "height")};
}

static int draw_in_box(lua_State *L, kwr_status (*draw)(kwr_engine *, kwr_layer, kwr_box,
                                                        const kwr_shape_desc *)) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_box box = read_box(L, 2);
    kwr_shape_desc desc = read_style(L, 6, layer);
    kwr_lua_check(L, draw(kwr_lua_engine(L), layer, box, &desc));
    return 0;
}

static int rectangle(lua_State *L) { return draw_in_box(L, kwr_batch_rectangle); }
static int ellipse(lua_State *L) { return draw_in_box(L, kwr_batch_ellipse); }

static int circle(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_point center = kwr_lua_point(L, 2);
    kwr_coord radius = kwr_lua_get(L, 4, KWR_LUA_COORD, "radius");
    kwr_shape_desc desc = read_style(L, 5, layer);
    /* What shrinks away may pass zero. */
    if (radius > 0)
        kwr_lua_check(L, kwr_batch_circle(kwr_lua_engine(L), layer, center, radius, &desc));
    return 0;
}

/* A list of x and y in turn, or of points. */
static const kwr_point *read_points(lua_State *L, int list, uint32_t *count) {
    static const kwr_lua_field point = {"a point", KWR_LUA_POINT, .size = sizeof(kwr_point)};
    uint32_t length = kwr_lua_length(L, list, "the points");
    bool flat = lua_rawgeti(L, list, 1) == LUA_TNUMBER;
    if (flat && length % 2) kwr_lua_error(L, "the last of the points has no y");
    *count = flat ? length / 2 : length;
    kwr_point *points = kwr_lua_scratch(L, *count, sizeof *points);
    for (uint32_t i = 0, top = (uint32_t)lua_gettop(L); i < *count; i++) {
        lua_rawgeti(L, list, flat ? 2 * i + 1 : i + 1);
        if (flat) {
            lua_rawgeti(L, list, 2 * i + 2);
            points[i] = kwr_lua_point(L, (int)top + 1);
        } else {
            kwr_lua_read_field(L, -1, &point, &points[i]);
        }
        lua_settop(L, (int)top);
    }
    return points;
}

static int draw_through(lua_State *L, kwr_status (*draw)(kwr_engine *, kwr_layer, const kwr_point *,
                                                         uint32_t, const kwr_shape_desc *)) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_shape_desc desc = read_style(L, 3, layer);
    uint32_t count = 0;
    const kwr_point *points = read_points(L, 2, &count);
    if (count) kwr_lua_check(L, draw(kwr_lua_engine(L), layer, points, count, &desc));
    return 0;
}

static int polygon(lua_State *L) { return draw_through(L, kwr_batch_polygon); }

static int line(lua_State *L) {
    if (lua_istable(L, 2)) return draw_through(L, kwr_batch_line);
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_point ends[2];
    ends[0] = kwr_lua_point(L, 2);
    ends[1] = kwr_lua_point(L, 4);
    kwr_shape_desc desc = read_style(L, 6, layer);
    kwr_lua_check(L, kwr_batch_line(kwr_lua_engine(L), layer, ends, 2, &desc));
    return 0;
}

static const kwr_lua_field nine_slice_options[] =
    KWR_LUA_TABLE(kwr_nine_slice_desc, KWR_NINE_SLICE_FIELDS, {0});

static int draw_nine_slice(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_nine_slice_desc desc = KWR_NINE_SLICE_DESC;
    desc.tileset = kwr_lua_tileset(L, 2);
    kwr_box box = read_box(L, 3);
    kwr_lua_read(L, 7, nine_slice_options, &desc);
    kwr_lua_check(L, kwr_batch_nine_slice(kwr_lua_engine(L), layer, box, &desc));
    return 0;
}

static int new_nine_slice(lua_State *L) {
    static const kwr_lua_field rectangle = {"the middle", KWR_LUA_RECT, .size = sizeof(kwr_rect)};
    kwr_image image = {kwr_lua_id(L, 1, &kwr_lua_image_class)};
    kwr_rect middle;
    if (lua_type(L, 2) == LUA_TNUMBER) {
        kwr_image_desc whole = KWR_IMAGE_DESC;
        kwr_lua_check(L, kwr_image_get(kwr_lua_engine(L), image, &whole));
        int32_t side = whole.width < whole.height ? whole.width : whole.height;
        int32_t border = (int32_t)kwr_lua_whole(L, 2, "the border", 1, (side - 1) / 2);
        middle = (kwr_rect){border, border, whole.width - 2 * border, whole.height - 2 * border};
    } else {
        kwr_lua_read_field(L, 2, &rectangle, &middle);
    }

    /* The image keeps each cut, as a game may ask for it in every frame. */
    const char *cut = lua_pushfstring(L, "cut %d %d %d %d", (int)middle.x, (int)middle.y,
                                      (int)middle.width, (int)middle.height);
    kwr_lua_push_handle(L, image.id);
    const int keeper = lua_gettop(L);
    if (!lua_isnil(L, keeper)) kwr_lua_push_kept(L, keeper, cut);
    const kwr_lua_handle *kept = kwr_lua_test_handle(L, -1, NULL);
    if (kept && kwr_exists(kwr_lua_engine(L), kept->id)) return 1;

    kwr_tileset tileset;
    kwr_lua_check(L, kwr_nine_slice_create(kwr_lua_engine(L), image, middle, &tileset));
    kwr_lua_push_handle(L, tileset.id);
    lua_pushvalue(L, -1);
    kwr_lua_keep(L, keeper, cut);
    return 1;
}

static const luaL_Reg batch_methods[] = {
    {"circle", circle},
    {"ellipse", ellipse},
    {"line", line},
    {"nine_slice", draw_nine_slice},
    {"polygon", polygon},
    {"rectangle", rectangle},
    {0},
};

const kwr_lua_module kwr_lua_shapes_module = {
    .functions = (const luaL_Reg[]){{"nine_slice", new_nine_slice}, {0}},
    .members = (const kwr_lua_members[]){{&kwr_lua_batch_class, .methods = batch_methods}, {0}},
};
