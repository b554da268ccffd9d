/* Per-line and per-column effects. */
#include "script/runtime/modules.h"

#include <kawara/lines.h>

static kwr_layer this_layer(lua_State *L) {
    return (kwr_layer){kwr_lua_id(L, 1, &kwr_lua_layer_class)};
}

static const kwr_lua_field line_fields[] = KWR_LUA_TABLE(kwr_line_desc, KWR_LINE_FIELDS, {0});

typedef struct span {
    uint32_t first, count;
} span;

/* Of the value on top of the stack: whether it is one for each line, and not one colour. */
static bool is_list_of_values(lua_State *L, const kwr_lua_field *field) {
    const bool takes_color = field->type == KWR_LUA_COLOR || field->type == KWR_LUA_RGB;
    return lua_istable(L, -1) && !(takes_color && kwr_lua_is_color_table(L, -1));
}

static span read_span(lua_State *L) {
    /* The lines' own fields are only allowed here: set_lines reads them. */
    kwr_lua_field options[KWR_COUNT(line_fields) + 2] = {KWR_LUA_FIELD("first", UINT, span, first),
                                                         KWR_LUA_FIELD("count", UINT, span, count)};
    for (size_t i = 0; line_fields[i].name; i++)
        options[i + 2] = (kwr_lua_field)KWR_LUA_OPTION(line_fields[i].name);

    span lines = {0, UINT32_MAX};
    kwr_lua_read(L, 2, options, &lines);
    for (const kwr_lua_field *field = line_fields; field->name; field++, lua_settop(L, 2)) {
        if (!kwr_lua_option(L, 2, field->name) || !is_list_of_values(L, field)) continue;
        uint32_t length = kwr_lua_length(L, -1, field->name);
        if (lines.count == UINT32_MAX) lines.count = length;
        if (length != lines.count)
            kwr_lua_error(L, "%s has %u values for %u lines", field->name, length, lines.count);
    }
    uint32_t height = (uint32_t)kwr_game_manifest(kwr_lua_game(L))->height;
    if (lines.count == UINT32_MAX) lines.count = lines.first < height ? height - lines.first : 0;
    if (lines.count > KWR_LAYER_MAX_LINES)
        kwr_lua_error(L, "a layer has at most %d lines, not %u", KWR_LAYER_MAX_LINES, lines.count);
    return lines;
}

/* Each field is one value, a list with one for each line, or a function of the line's number. */
static int set_lines(lua_State *L) {
    enum { LINES = 3, VALUES };
    kwr_layer layer = this_layer(L);
    span given = read_span(L);
    if (!given.count) return 0;
    kwr_line_desc *lines = kwr_lua_scratch(L, given.count, sizeof *lines);
    lines->size = sizeof *lines;
    kwr_lua_check(L, kwr_lines_get(kwr_lua_engine(L), layer, given.first, given.count, lines));
    for (const kwr_lua_field *field = line_fields; field->name; field++, lua_settop(L, LINES)) {
        if (!kwr_lua_option(L, 2, field->name)) continue;
        const bool listed = is_list_of_values(L, field);
        for (uint32_t i = 0; i < given.count; i++, lua_settop(L, VALUES)) {
            if (listed) lua_rawgeti(L, VALUES, i + 1);
            if (lua_isfunction(L, VALUES)) {
                lua_pushvalue(L, VALUES);
                lua_pushinteger(L, given.first + i);
                lua_call(L, 1, 1);
            }
            kwr_lua_read_field(L, -1, field, &lines[i]);
        }
    }
    kwr_lua_check(L, kwr_lines_set(kwr_lua_engine(L), layer, given.first, lines, given.count));
    return 0;
}

static int get_line(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_line_desc desc = KWR_LINE_DESC;
    uint32_t number = kwr_lua_uint(L, 2, "the line");
    kwr_lua_check(L, kwr_lines_get(kwr_lua_engine(L), layer, number, 1, &desc));
    kwr_lua_push_table(L, line_fields, &desc);
    return 1;
}

static int clear_lines(lua_State *L) {
    kwr_lua_check(L, kwr_lines_clear(kwr_lua_engine(L), this_layer(L)));
    return 0;
}

static const kwr_lua_field floor_options[] = KWR_LUA_TABLE(kwr_floor_desc, KWR_FLOOR_FIELDS, {0});

static int set_floor(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_floor_desc desc = KWR_FLOOR_DESC;
    desc.width = kwr_game_manifest(kwr_lua_game(L))->width;
    desc.height = kwr_game_manifest(kwr_lua_game(L))->height;
    kwr_lua_read(L, 2, floor_options, &desc);
    kwr_lua_check(L, kwr_lines_set_floor(kwr_lua_engine(L), layer, &desc));
    return 0;
}

static const kwr_lua_field columns_options[] =
    KWR_LUA_TABLE(kwr_columns_desc, KWR_COLUMNS_FIELDS, KWR_LUA_OPTION("scroll_y"), {0});

static int set_columns(lua_State *L) {
    kwr_layer layer = this_layer(L);
    kwr_columns_desc desc = KWR_COLUMNS_DESC;
    kwr_lua_read(L, 2, columns_options, &desc);
    if (kwr_lua_option(L, 2, "scroll_y")) {
        int list = lua_gettop(L);
        desc.count = kwr_lua_length(L, list, "scroll_y");
        int32_t *values = kwr_lua_scratch(L, desc.count, sizeof *values);
        for (uint32_t i = 0; i < desc.count; i++, lua_pop(L, 1)) {
            lua_rawgeti(L, list, i + 1);
            values[i] = kwr_lua_int(L, -1, "scroll_y");
        }
        desc.scroll_y = values;
    }
    kwr_lua_check(L, kwr_columns_set(kwr_lua_engine(L), layer, &desc));
    return 0;
}

static const luaL_Reg layer_methods[] = {
    {"clear_lines", clear_lines}, {"get_line", get_line},   {"set_columns", set_columns},
    {"set_floor", set_floor},     {"set_lines", set_lines}, {0},
};

const kwr_lua_module kwr_lua_lines_module = {
    .members = (const kwr_lua_members[]){{&kwr_lua_layer_class, .methods = layer_methods}, {0}},
};
