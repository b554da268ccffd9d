/* Fonts and text. */
#include "formats/path.h"
#include "scene/text/fields.h"
#include "script/runtime/modules.h"

#include "scene/text/font.h"

static kwr_id load_font(lua_State *L, const char *path) {
    kwr_font font;
    kwr_lua_check(L, kwr_font_load(kwr_lua_engine(L), path, &font));
    return font.id;
}

static const kwr_lua_class kwr_lua_font_class = {
    .name = "Font", .base = &kwr_lua_object_class, .kind = KWR_KIND_FONT, .load = load_font};

KWR_LUA_READ_ACCESS(font_access, kwr_font, kwr_font_desc, KWR_FONT_DESC, kwr_font_get);

static void read_characters(lua_State *L, const char *text, const char *name, uint32_t *codes,
                            int count) {
    int found = 0;
    while (text && *text && found < count) codes[found++] = kwr_next_character(&text);
    if (!text || *text || found < count)
        kwr_lua_error(L, "%s must be %s", name, count == 1 ? "one character" : "two characters");
}

/* Both read the table on top of the stack. */
static kwr_glyph read_glyph(lua_State *L, kwr_tileset tileset) {
    typedef struct given_glyph {
        const char *character;
        int32_t advance;
    } given_glyph;
    static const kwr_lua_field fields[] = {KWR_LUA_FIELD("character", TEXT, given_glyph, character),
                                           KWR_LUA_FIELD("advance", INT, given_glyph, advance),
                                           KWR_LUA_OPTION("tile"),
                                           {0}};
    given_glyph given = {0};
    kwr_lua_read(L, -1, fields, &given);
    kwr_glyph glyph = {.tile = KWR_NO_TILE, .advance = given.advance};
    read_characters(L, given.character, "a glyph's character", &glyph.code, 1);
    if (kwr_lua_option(L, -1, "tile")) glyph.tile = kwr_lua_tile(L, -1, tileset);
    return glyph;
}

static kwr_kerning read_kerning(lua_State *L) {
    typedef struct given_kerning {
        const char *pair;
        int32_t amount;
    } given_kerning;
    static const kwr_lua_field fields[] = {KWR_LUA_FIELD("pair", TEXT, given_kerning, pair),
                                           KWR_LUA_FIELD("amount", INT, given_kerning, amount),
                                           {0}};
    given_kerning given = {0};
    uint32_t codes[2];
    kwr_lua_read(L, -1, fields, &given);
    read_characters(L, given.pair, "a kerning's pair", codes, 2);
    return (kwr_kerning){codes[0], codes[1], given.amount};
}

static void read_glyphs(lua_State *L, int list, kwr_font_desc *desc) {
    desc->glyph_count = kwr_lua_length(L, list, "glyphs");
    kwr_glyph *glyphs = kwr_lua_scratch(L, desc->glyph_count, sizeof *glyphs);
    for (uint32_t i = 0; i < desc->glyph_count; i++) {
        lua_rawgeti(L, list, i + 1);
        glyphs[i] = read_glyph(L, desc->tileset);
        lua_settop(L, list + 1);
    }
    desc->glyphs = glyphs;
}

static void read_kernings(lua_State *L, int list, kwr_font_desc *desc) {
    desc->kerning_count = kwr_lua_length(L, list, "kernings");
    kwr_kerning *kernings = kwr_lua_scratch(L, desc->kerning_count, sizeof *kernings);
    for (uint32_t i = 0; i < desc->kerning_count; i++) {
        lua_rawgeti(L, list, i + 1);
        kernings[i] = read_kerning(L);
        lua_settop(L, list + 1);
    }
    desc->kernings = kernings;
}

/* A path to outlines takes the size and the edges of the font that it stands in for. */
static kwr_font read_fallback(lua_State *L, kwr_font_file_desc like) {
    const char *path = lua_type(L, -1) == LUA_TSTRING ? kwr_lua_text(L, -1, "fallback") : "";
    kwr_font font;
    like.image_path = NULL;
    if (kwr_path_ends_with(path, ".ttf") || kwr_path_ends_with(path, ".otf") ||
        kwr_path_ends_with(path, ".ttc"))
        kwr_lua_check(L, kwr_font_load_with(kwr_lua_engine(L), path, &like, &font));
    else font.id = kwr_lua_id(L, -1, &kwr_lua_font_class);
    return font;
}

/* The font of `first` and the fallback on top of the stack. It is made once, like that of a file.
 */
static kwr_font with_fallback(lua_State *L, kwr_font first, kwr_font_file_desc like) {
    int given = lua_gettop(L);
    uint32_t count = 1 + (lua_istable(L, given) ? kwr_lua_length(L, given, "fallback") : 1);
    if (count > KWR_FONT_MAX_FONTS)
        kwr_lua_error(L, "a font has at most %d fallbacks", KWR_FONT_MAX_FONTS - 1);
    kwr_font fonts[KWR_FONT_MAX_FONTS] = {first};
    uint64_t key = kwr_mix(first.id);
    for (uint32_t i = 1; i < count; i++) {
        if (lua_istable(L, given)) lua_rawgeti(L, given, i);
        fonts[i] = read_fallback(L, like);
        key = kwr_mix(key ^ fonts[i].id);
        lua_settop(L, given);
    }

    kwr_lua_push_store(L, "fonts");
    lua_rawgeti(L, -1, (lua_Integer)key);
    const kwr_lua_handle *kept = kwr_lua_test_handle(L, -1, &kwr_lua_font_class);
    kwr_font font = {kept ? kept->id : 0};
    if (kwr_exists(kwr_lua_engine(L), font.id)) return font;
    kwr_font_desc desc = {.size = sizeof desc, .fonts = fonts, .font_count = count};
    kwr_lua_check(L, kwr_font_create(kwr_lua_engine(L), &desc, &font));
    kwr_lua_push_handle(L, font.id);
    lua_rawseti(L, given + 1, (lua_Integer)key);
    return font;
}

static const kwr_lua_field file_options[] =
    KWR_LUA_TABLE(kwr_font_file_desc, KWR_FONT_FILE_FIELDS, KWR_LUA_OPTION("fallback"), {0});

/* From a path, a font or nil, and options. */
static int open_font(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_font_file_desc desc = KWR_FONT_FILE_DESC;
    kwr_font font;
    lua_settop(L, 2);
    kwr_lua_read(L, 2, file_options, &desc);
    if (lua_type(L, 1) == LUA_TSTRING)
        kwr_lua_check(L, kwr_font_load_with(engine, kwr_lua_text(L, 1, "the path"), &desc, &font));
    else if (desc.pixel_size || desc.smooth || desc.image_path)
        kwr_lua_error(L, "size, smooth and image need the path of a font");
    else if (lua_isnil(L, 1)) kwr_lua_check(L, kwr_builtin_font(engine, &font));
    else font.id = kwr_lua_id(L, 1, &kwr_lua_font_class);

    if (kwr_lua_option(L, 2, "fallback")) font = with_fallback(L, font, desc);
    kwr_lua_push_handle(L, font.id);
    return 1;
}

static const kwr_lua_field font_options[] = KWR_LUA_TABLE(
    kwr_font_desc, KWR_FONT_FIELDS, KWR_LUA_OPTION("glyphs"), KWR_LUA_OPTION("kernings"), {0});

static int new_font(lua_State *L) {
    if (!lua_istable(L, 1)) return open_font(L);
    kwr_font font;
    kwr_font_desc desc = KWR_FONT_DESC;
    kwr_lua_begin(L, 1, &kwr_lua_font_class, font_options, &desc);
    if (kwr_lua_option(L, 1, "glyphs")) read_glyphs(L, lua_gettop(L), &desc);
    if (kwr_lua_option(L, 1, "kernings")) read_kernings(L, lua_gettop(L), &desc);
    kwr_lua_check(L, kwr_font_create(kwr_lua_engine(L), &desc, &font));
    return kwr_lua_finish(L, 1, &kwr_lua_font_class, font_options, font.id);
}

static const kwr_lua_field text_options[] = KWR_LUA_TABLE(kwr_text_desc, KWR_TEXT_FIELDS, {0});

/* Without a width or an origin, lines are aligned about x. */
static void align_about_x(lua_State *L, int options, kwr_text_desc *desc) {
    if (!desc->width && !kwr_lua_option(L, options, "origin") &&
        !kwr_lua_option(L, options, "origin_x"))
        desc->origin.x = (kwr_fixed)desc->align * (KWR_ONE / 2);
}

/* A table of options, or a colour alone. */
static kwr_text_desc read_style(lua_State *L, int index) {
    kwr_text_desc desc = KWR_TEXT_DESC;
    if (!kwr_lua_is_style(L, index)) {
        desc.color = kwr_lua_last_color(L, index, desc.color);
        return desc;
    }
    kwr_lua_read(L, index, text_options, &desc);
    align_about_x(L, index, &desc);
    return desc;
}

static const char *text_or_number(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TNUMBER) lua_tostring(L, index);
    return kwr_lua_text(L, index, "the text");
}

static int draw_text(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    const char *text = text_or_number(L, 2);
    kwr_point position = kwr_lua_point(L, 3);
    kwr_text_desc desc = read_style(L, 5);
    desc.position = position;
    kwr_lua_check(L, kwr_batch_text(kwr_lua_engine(L), layer, text, &desc));
    return 0;
}

static int measure_text(lua_State *L) {
    const char *text = text_or_number(L, 1);
    kwr_text_desc desc = read_style(L, 2);
    kwr_box box;
    kwr_lua_check(L, kwr_text_measure(kwr_lua_engine(L), text, &desc, &box));
    kwr_lua_push(L, KWR_LUA_COORD, box.width);
    kwr_lua_push(L, KWR_LUA_COORD, box.height);
    return 2;
}

/* Text objects. */

static const kwr_lua_class text_class = {
    .name = "Text", .base = &kwr_lua_object_class, .kind = KWR_KIND_TEXT};

/* One that is aligned about x stays so when its alignment changes, and one that is given a width is
 * aligned within that. */
static kwr_status set_text_desc(kwr_engine *engine, kwr_text text, const kwr_text_desc *desc) {
    kwr_text_desc before = KWR_TEXT_DESC, after = *desc;
    KWR_TRY(kwr_text_get(engine, text, &before));
    const kwr_fixed usual = before.width ? 0 : (kwr_fixed)before.align * (KWR_ONE / 2);
    if (before.origin.x == usual && after.origin.x == usual)
        after.origin.x = after.width ? 0 : (kwr_fixed)after.align * (KWR_ONE / 2);
    return kwr_text_set(engine, text, &after);
}

KWR_LUA_ACCESS(text_access, kwr_text, kwr_text_desc, KWR_TEXT_DESC, kwr_text_get, set_text_desc);

static kwr_text this_text(lua_State *L) { return (kwr_text){kwr_lua_id(L, 1, &text_class)}; }

static int get_string(lua_State *L) {
    const char *string = NULL;
    kwr_lua_check(L, kwr_text_string(kwr_lua_engine(L), this_text(L), &string));
    lua_pushstring(L, string);
    return 1;
}

static int set_string(lua_State *L) {
    kwr_lua_check(L, kwr_text_set_string(kwr_lua_engine(L), this_text(L), text_or_number(L, 2)));
    return 0;
}

static int measure_object(lua_State *L) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_text_desc desc = KWR_TEXT_DESC;
    const char *string = NULL;
    kwr_box box;
    kwr_lua_check(L, kwr_text_get(engine, this_text(L), &desc));
    kwr_lua_check(L, kwr_text_string(engine, this_text(L), &string));
    kwr_lua_check(L, kwr_text_measure(engine, string, &desc, &box));
    return kwr_lua_push_box(L, box);
}

static const kwr_lua_field text_fields[] = KWR_LUA_TABLE(
    kwr_text_desc, KWR_TEXT_FIELDS, KWR_LUA_FIELD("x", COORD, kwr_text_desc, position.x),
    KWR_LUA_FIELD("y", COORD, kwr_text_desc, position.y), {0});
static const kwr_lua_field more_text_fields[] = {
    KWR_LUA_COMPUTED("text", get_string, set_string), KWR_LUA_OPTION("layer"), {0}};

static int make_text(lua_State *L, kwr_layer layer) {
    kwr_text_desc desc = KWR_TEXT_DESC;
    kwr_lua_begin(L, 2, &text_class, text_fields, &desc);
    align_about_x(L, 2, &desc);
    kwr_text text;
    kwr_lua_check(L, kwr_text_create(kwr_lua_engine(L), layer, "", &desc, &text));
    return kwr_lua_finish(L, 2, &text_class, text_fields, text.id);
}

static int new_text(lua_State *L) { return make_text(L, kwr_lua_batch(L, 1)); }

static int new_text_in_scene(lua_State *L) { return make_text(L, kwr_lua_sprite_layer(L)); }

static const kwr_lua_field font_fields[] = {
    KWR_LUA_READ_ONLY("baseline", INT, kwr_font_desc, baseline),
    KWR_LUA_READ_ONLY("line_height", INT, kwr_font_desc, line_height),
    KWR_LUA_HANDLE("tileset", kwr_lua_tileset_class, kwr_font_desc, tileset),
    {0},
};
static const luaL_Reg batch_methods[] = {{"text", draw_text}, {"text_object", new_text}, {0}};
static const luaL_Reg scene_methods[] = {{"text", new_text_in_scene}, {0}};
static const luaL_Reg text_methods[] = {{"bounds", measure_object}, {0}};

const kwr_lua_module kwr_lua_text_module = {
    .functions = (const luaL_Reg[]){{"font", new_font}, {"measure_text", measure_text}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_font_class, .fields = font_fields, .access = &font_access},
            {&kwr_lua_batch_class, .methods = batch_methods},
            {&text_class, text_methods, text_fields, .access = &text_access},
            {&text_class, .fields = more_text_fields},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
};
