#include "script/runtime/modules.h"

#include <kawara/filter.h>

static const kwr_lua_class filter_class = {
    .name = "Filter", .base = &kwr_lua_object_class, .kind = KWR_KIND_FILTER};

KWR_LUA_ACCESS(filter_access, kwr_filter, kwr_filter_desc, KWR_FILTER_DESC, kwr_filter_get,
               kwr_filter_set);

static kwr_filter this_filter(lua_State *L) {
    return (kwr_filter){kwr_lua_id(L, 1, &filter_class)};
}

static kwr_filter_desc this_desc(lua_State *L) {
    kwr_filter_desc desc = KWR_FILTER_DESC;
    kwr_lua_check(L, kwr_filter_get(kwr_lua_engine(L), this_filter(L), &desc));
    return desc;
}

static int change(lua_State *L, const kwr_filter_desc *desc) {
    kwr_lua_check(L, kwr_filter_set(kwr_lua_engine(L), this_filter(L), desc));
    return 0;
}

/* Fields that set both axes of a length, and read as the first. */
#define BOTH_AXES(name, first, second) \
    static int get_##name(lua_State *L) { \
        lua_pushinteger(L, this_desc(L).first); \
        return 1; \
    } \
    static int set_##name(lua_State *L) { \
        kwr_filter_desc desc = this_desc(L); \
        kwr_vec both = read_pair(L, #name); \
        desc.first = both.x >> 16; \
        desc.second = both.y >> 16; \
        return change(L, &desc); \
    }

static kwr_vec read_pair(lua_State *L, const char *name) {
    kwr_vec pair;
    kwr_lua_read_field(L, 2, &(kwr_lua_field){name, KWR_LUA_VEC, .size = sizeof pair}, &pair);
    return pair;
}

BOTH_AXES(radius, radius_x, radius_y)
BOTH_AXES(offset, offset_x, offset_y)
BOTH_AXES(block, block_width, block_height)

static int get_matrix(lua_State *L) {
    kwr_filter_desc desc = this_desc(L);
    lua_newtable(L);
    for (int i = 0; i < (int)KWR_COUNT(desc.matrix); i++) {
        kwr_lua_push(L, KWR_LUA_FIXED, desc.matrix[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int set_matrix(lua_State *L) {
    kwr_filter_desc desc = this_desc(L);
    uint32_t count = kwr_lua_length(L, 2, "matrix");
    if (count != KWR_COUNT(desc.matrix)) kwr_lua_error(L, "a matrix has 20 numbers, not %u", count);
    for (uint32_t i = 0; i < count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, 2, i + 1);
        desc.matrix[i] = (kwr_fixed)kwr_lua_get(L, -1, KWR_LUA_FIXED, "an entry of the matrix");
    }
    return change(L, &desc);
}

static int get_stops(lua_State *L) {
    kwr_filter_desc desc = this_desc(L);
    lua_newtable(L);
    for (uint32_t i = 0; i < desc.stop_count; i++) {
        lua_createtable(L, 2, 0);
        kwr_lua_push(L, KWR_LUA_FIXED, desc.stops[i].position);
        lua_rawseti(L, -2, 1);
        kwr_lua_push(L, KWR_LUA_COLOR, desc.stops[i].color);
        lua_rawseti(L, -2, 2);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

/* Each is { position, color }, or a colour alone, which spaces it evenly. */
static int set_stops(lua_State *L) {
    kwr_filter_desc desc = this_desc(L);
    uint32_t count = desc.stop_count = kwr_lua_length(L, 2, "stops");
    for (uint32_t i = 0; i < count && i < KWR_FILTER_MAX_STOPS; i++, lua_settop(L, 2)) {
        desc.stops[i].position = i ? (kwr_fixed)(i * KWR_ONE / (count - 1)) : 0;
        if (lua_rawgeti(L, 2, i + 1) == LUA_TTABLE && lua_rawlen(L, -1) < 3 &&
            !kwr_lua_is_color_table(L, -1)) {
            lua_rawgeti(L, -1, 1);
            desc.stops[i].position =
                (kwr_fixed)kwr_lua_get(L, -1, KWR_LUA_FIXED, "a stop's position");
            lua_rawgeti(L, -2, 2);
        }
        desc.stops[i].color = (kwr_color)kwr_lua_get(L, -1, KWR_LUA_COLOR, "a stop's color");
    }
    return change(L, &desc);
}

/* Presets are fields, so that they can be tweened. */
static const char *const PRESET_NAMES[] = {KWR_COLOR_PRESETS(KWR_LUA_NAME)};

static int push_preset(lua_State *L, kwr_color_preset preset) {
    if (kwr_lua_push_kept(L, 1, PRESET_NAMES[preset]) != LUA_TNUMBER)
        lua_pushinteger(L, preset < KWR_PRESET_HUE);
    return 1;
}

/* Makes the matrix anew from all presets. */
static int set_preset(lua_State *L, kwr_color_preset changed) {
    kwr_filter_desc desc = this_desc(L);
    memcpy(desc.matrix, filter_access_defaults.matrix, sizeof desc.matrix);
    for (kwr_color_preset preset = 0; preset < KWR_COUNT(PRESET_NAMES);
         preset++, lua_settop(L, 2)) {
        if (preset != changed) push_preset(L, preset);
        const char *name = PRESET_NAMES[preset];
        int64_t amount = preset == KWR_PRESET_HUE
                             ? kwr_lua_get(L, -1, KWR_LUA_ANGLE, name) / (KWR_TURN / KWR_ONE)
                             : kwr_lua_get(L, -1, KWR_LUA_FIXED, name);
        kwr_lua_check(L,
                      kwr_filter_add_preset(kwr_lua_engine(L), &desc, preset, (kwr_fixed)amount));
    }
    change(L, &desc);
    kwr_lua_keep(L, 1, PRESET_NAMES[changed]);
    return 0;
}

#define PRESET_FUNCTIONS(preset, name) \
    static int get_##preset(lua_State *L) { return push_preset(L, preset); } \
    static int set_##preset(lua_State *L) { return set_preset(L, preset); }
KWR_COLOR_PRESETS(PRESET_FUNCTIONS)

#define PRESET_FIELD(preset, name) KWR_LUA_COMPUTED(name, get_##preset, set_##preset),
static const kwr_lua_field computed_fields[] = {
    KWR_LUA_COMPUTED("radius", get_radius, set_radius),
    KWR_LUA_COMPUTED("offset", get_offset, set_offset),
    KWR_LUA_COMPUTED("block", get_block, set_block),
    KWR_LUA_COMPUTED("matrix", get_matrix, set_matrix),
    KWR_LUA_COMPUTED("stops", get_stops, set_stops),
    KWR_COLOR_PRESETS(PRESET_FIELD){0},
};

static const kwr_lua_field filter_fields[] = KWR_LUA_TABLE(
    kwr_filter_desc, KWR_FILTER_FIELDS, KWR_LUA_FIELD("x", INT, kwr_filter_desc, area.x),
    KWR_LUA_FIELD("y", INT, kwr_filter_desc, area.y), {0});

static int new_filter(lua_State *L) {
    kwr_id owner = kwr_lua_id(L, 1, &kwr_lua_object_class);
    kwr_filter_desc desc = KWR_FILTER_DESC;
    kwr_lua_begin(L, 2, &filter_class, filter_fields, &desc);
    kwr_filter filter;
    kwr_lua_check(L, kwr_filter_create(kwr_lua_engine(L), owner, &desc, &filter));
    return kwr_lua_finish(L, 2, &filter_class, filter_fields, filter.id);
}

static const luaL_Reg owner_methods[] = {{"filter", new_filter}, {0}};

const kwr_lua_module kwr_lua_filter_module = {
    .members =
        (const kwr_lua_members[]){
            {&filter_class, .fields = filter_fields, .access = &filter_access},
            {&filter_class, .fields = computed_fields},
            {&kwr_lua_layer_class, .methods = owner_methods},
            {&kwr_lua_camera_class, .methods = owner_methods},
            {0},
        },
};
