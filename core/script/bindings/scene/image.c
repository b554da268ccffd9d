/* Images and palettes. */
#include "script/runtime/modules.h"

#include <kawara/canvas.h>
#include <kawara/files.h>

static kwr_id load_keyed(lua_State *L, const char *path, const kwr_rgb *key) {
    kwr_image image;
    kwr_lua_check(L, kwr_image_load(kwr_lua_engine(L), path, key, &image));
    return image.id;
}

static kwr_id load_image(lua_State *L, const char *path) { return load_keyed(L, path, NULL); }

const kwr_lua_class kwr_lua_image_class = {
    .name = "Image", .base = &kwr_lua_object_class, .kind = KWR_KIND_IMAGE, .load = load_image};
const kwr_lua_class kwr_lua_palette_class = {
    .name = "Palette", .base = &kwr_lua_object_class, .kind = KWR_KIND_PALETTE};

KWR_LUA_READ_ACCESS(image_access, kwr_image, kwr_image_desc, KWR_IMAGE_DESC, kwr_image_get);

/* Gives how many the list at that index has. */
static uint32_t read_colors(lua_State *L, int index, kwr_color colors[KWR_PALETTE_SIZE]) {
    uint32_t count = kwr_lua_length(L, index, "colors");
    if (count > KWR_PALETTE_SIZE)
        kwr_lua_error(L, "a palette has at most %d colors, not %u", KWR_PALETTE_SIZE, count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, i + 1);
        colors[i] = (kwr_color)kwr_lua_get(L, -1, KWR_LUA_COLOR, "a color");
        lua_pop(L, 1);
    }
    return count;
}

static int push_colors(lua_State *L, const kwr_color *colors, uint32_t count) {
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        kwr_lua_push(L, KWR_LUA_COLOR, colors[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static const void *read_pixels(lua_State *L, const kwr_image_desc *desc) {
    bool indexed = desc->format == KWR_IMAGE_INDEXED;
    if (!kwr_lua_option(L, 1, "pixels")) kwr_lua_error(L, "an image needs a path or pixels");
    int list = lua_gettop(L);
    uint32_t count = kwr_lua_length(L, list, "pixels");
    if ((int64_t)desc->width * desc->height != count)
        kwr_lua_error(L, "there are %u pixels, but width and height are %d and %d", count,
                      desc->width, desc->height);
    void *pixels = kwr_lua_scratch(L, count, indexed ? 1 : sizeof(kwr_color));
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list, i + 1);
        if (indexed) ((uint8_t *)pixels)[i] = (uint8_t)kwr_lua_whole(L, -1, "a pixel", 0, 255);
        else ((kwr_color *)pixels)[i] = (kwr_color)kwr_lua_get(L, -1, KWR_LUA_COLOR, "a pixel");
        lua_pop(L, 1);
    }
    return pixels;
}

static int image_from_file(lua_State *L) {
    typedef struct given_options {
        kwr_rgb key;
        uint32_t frame;
    } given_options;
    static const kwr_lua_field options[] = {KWR_LUA_FIELD("key", RGB, given_options, key),
                                            KWR_LUA_FIELD("frame", UINT, given_options, frame),
                                            {0}};
    given_options given = {.key = UINT32_MAX};
    kwr_lua_read(L, 2, options, &given);
    const char *path = kwr_lua_text(L, 1, "the path");
    if (given.frame) path = lua_pushfstring(L, "%s#%I", path, (lua_Integer)given.frame);
    kwr_lua_push_handle(L, load_keyed(L, path, given.key == UINT32_MAX ? NULL : &given.key));
    return 1;
}

static int new_image(lua_State *L) {
    static const kwr_lua_field options[] = {
        KWR_LUA_FIELD("width", INT, kwr_image_desc, width),
        KWR_LUA_FIELD("height", INT, kwr_image_desc, height),
        KWR_LUA_OPTION("pixels"),
        KWR_LUA_OPTION("colors"),
        {0},
    };
    if (!lua_istable(L, 1)) return image_from_file(L);
    kwr_image_desc desc = KWR_IMAGE_DESC;
    kwr_color colors[KWR_PALETTE_SIZE];
    kwr_lua_begin(L, 1, &kwr_lua_image_class, options, &desc);
    if (kwr_lua_option(L, 1, "colors")) {
        desc.format = KWR_IMAGE_INDEXED;
        desc.color_count = read_colors(L, -1, colors);
        desc.colors = colors;
    }
    desc.pixels = read_pixels(L, &desc);
    kwr_image image;
    kwr_lua_check(L, kwr_image_create(kwr_lua_engine(L), &desc, &image));
    return kwr_lua_finish(L, 1, &kwr_lua_image_class, options, image.id);
}

static kwr_image_desc image_at(lua_State *L, int index) {
    kwr_image image = {kwr_lua_id(L, index, &kwr_lua_image_class)};
    kwr_image_desc desc = KWR_IMAGE_DESC;
    kwr_lua_check(L, kwr_image_get(kwr_lua_engine(L), image, &desc));
    return desc;
}

static int get_colors(lua_State *L) {
    kwr_image_desc image = image_at(L, 1);
    return image.format == KWR_IMAGE_INDEXED ? push_colors(L, image.colors, image.color_count) : 0;
}

static int pixel(lua_State *L) {
    const kwr_image handle = {kwr_lua_id(L, 1, &kwr_lua_image_class)};
    const kwr_image_desc image = image_at(L, 1);
    const int32_t x = (int32_t)kwr_lua_whole(L, 2, "x", 0, image.width - 1);
    const int32_t y = (int32_t)kwr_lua_whole(L, 3, "y", 0, image.height - 1);
    kwr_color color = 0;
    kwr_lua_check(L, kwr_image_read(kwr_lua_engine(L), handle, (kwr_rect){x, y, 1, 1}, &color));
    kwr_lua_push(L, KWR_LUA_COLOR, color);
    if (image.format != KWR_IMAGE_INDEXED) return 1;

    lua_pushinteger(L, ((const uint8_t *)image.pixels + (size_t)y * image.pitch)[x]);
    return 2;
}

static int new_palette(lua_State *L) {
    kwr_color colors[KWR_PALETTE_SIZE];
    kwr_image_desc source = {.colors = colors};
    if (lua_istable(L, 1)) {
        source.color_count = read_colors(L, 1, colors);
    } else if (!lua_isnoneornil(L, 1)) {
        source = image_at(L, 1);
        if (source.format != KWR_IMAGE_INDEXED)
            kwr_lua_error(L, "the image has over %d colors, and so no palette", KWR_PALETTE_SIZE);
    }
    kwr_palette palette;
    kwr_lua_check(
        L, kwr_palette_create(kwr_lua_engine(L), source.colors, source.color_count, &palette));
    kwr_lua_push_handle(L, palette.id);
    return 1;
}

static kwr_palette palette_at(lua_State *L, int index) {
    return (kwr_palette){kwr_lua_id(L, index, &kwr_lua_palette_class)};
}

static int palette_read(lua_State *L) {
    kwr_palette palette = palette_at(L, 1);
    uint32_t first = kwr_lua_uint(L, 2, "first");
    uint32_t count = lua_isnoneornil(L, 3) ? 1 : kwr_lua_uint(L, 3, "count");
    kwr_color colors[KWR_PALETTE_SIZE];
    kwr_lua_check(L, kwr_palette_read(kwr_lua_engine(L), palette, first, count, colors));
    if (!lua_isnoneornil(L, 3)) return push_colors(L, colors, count);
    kwr_lua_push(L, KWR_LUA_COLOR, colors[0]);
    return 1;
}

static int palette_write(lua_State *L) {
    kwr_palette palette = palette_at(L, 1);
    uint32_t first = kwr_lua_uint(L, 2, "first"), count = 1;
    kwr_color colors[KWR_PALETTE_SIZE];
    if (lua_istable(L, 3) && !kwr_lua_is_color_table(L, 3)) count = read_colors(L, 3, colors);
    else colors[0] = (kwr_color)kwr_lua_get(L, 3, KWR_LUA_COLOR, "the color");
    kwr_lua_check(L, kwr_palette_write(kwr_lua_engine(L), palette, first, colors, count));
    return 0;
}

static int palette_cycle(lua_State *L) {
    kwr_palette palette = palette_at(L, 1);
    uint32_t first = kwr_lua_uint(L, 2, "first"), count = kwr_lua_uint(L, 3, "count");
    int32_t places = lua_isnoneornil(L, 4) ? 1 : kwr_lua_int(L, 4, "places");
    kwr_lua_check(L, kwr_palette_cycle(kwr_lua_engine(L), palette, first, count, places));
    return 0;
}

static int palette_fade(lua_State *L) {
    kwr_palette palette = palette_at(L, 1), from = palette_at(L, 2), to = palette_at(L, 3);
    kwr_fixed amount = (kwr_fixed)kwr_lua_get(L, 4, KWR_LUA_FIXED, "amount");
    kwr_lua_check(L, kwr_palette_fade(kwr_lua_engine(L), palette, from, to, amount));
    return 0;
}

static const kwr_lua_field image_fields[] = {
    KWR_LUA_READ_ONLY("width", INT, kwr_image_desc, width),
    KWR_LUA_READ_ONLY("height", INT, kwr_image_desc, height),
    KWR_LUA_COMPUTED("colors", get_colors, NULL),
    {0},
};
static const luaL_Reg image_methods[] = {{"pixel", pixel}, {0}};
static const luaL_Reg palette_methods[] = {{"cycle", palette_cycle},
                                           {"fade", palette_fade},
                                           {"read", palette_read},
                                           {"write", palette_write},
                                           {0}};

const kwr_lua_module kwr_lua_image_module = {
    .functions = (const luaL_Reg[]){{"image", new_image}, {"palette", new_palette}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_image_class, image_methods, image_fields, .access = &image_access},
            {&kwr_lua_palette_class, .methods = palette_methods},
            {0},
        },
};
