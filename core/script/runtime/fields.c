/* The fields of descriptors, one at a time. */
#include "script/script.h"

/* Of each number in a pair or a rectangle. */
static kwr_lua_type part_type(kwr_lua_type type) {
    return type == KWR_LUA_VEC ? KWR_LUA_FIXED : type == KWR_LUA_RECT ? KWR_LUA_INT : KWR_LUA_COORD;
}

static const char *const PART_NAMES[] = {"x", "y", "width", "height"};

static bool is_signed(kwr_lua_type type) {
    return type == KWR_LUA_INT || (type >= KWR_LUA_FIXED && type <= KWR_LUA_TIME);
}

static int64_t load_integer(const void *place, size_t size, kwr_lua_type type) {
    union {
        uint8_t one;
        uint16_t two;
        uint32_t four;
        int64_t eight;
    } bits;
    switch (size) {
    case 1: memcpy(&bits, place, 1); return is_signed(type) ? (int8_t)bits.one : bits.one;
    case 2: memcpy(&bits, place, 2); return is_signed(type) ? (int16_t)bits.two : bits.two;
    case 4:
        memcpy(&bits, place, 4);
        return is_signed(type) ? (int32_t)bits.four : (int64_t)bits.four;
    default: memcpy(&bits, place, 8); return bits.eight;
    }
}

static void store_integer(void *place, size_t size, int64_t value) {
    switch (size) {
    case 1: memcpy(place, &(uint8_t){(uint8_t)value}, 1); break;
    case 2: memcpy(place, &(uint16_t){(uint16_t)value}, 2); break;
    case 4: memcpy(place, &(uint32_t){(uint32_t)value}, 4); break;
    default: memcpy(place, &value, 8);
    }
}

static void read_single(lua_State *L, int index, kwr_lua_type type, const char *name, void *place,
                        size_t size) {
    int64_t half = size < 8 ? (int64_t)1 << (size * 8 - 1) : 0, value = 0;
    if (half && type == KWR_LUA_INT) value = kwr_lua_whole(L, index, name, -half, half - 1);
    else if (half && type == KWR_LUA_UINT) value = kwr_lua_whole(L, index, name, 0, half * 2 - 1);
    else value = kwr_lua_get(L, index, type, name);
    store_integer(place, size, value);
}

/* Pushes one number of a pair or a rectangle, or nil. */
static void push_part(lua_State *L, int index, int part) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, index, NULL);
    if (handle && !kwr_lua_has_member(L, handle->type, PART_NAMES[part])) lua_pushnil(L);
    else if (lua_getfield(L, index, PART_NAMES[part]) == LUA_TNIL && !handle) {
        lua_pop(L, 1);
        lua_rawgeti(L, index, part + 1);
    }
}

static void read_parts(lua_State *L, int index, const kwr_lua_field *field, char *place,
                       int count) {
    size_t size = field->size / (size_t)count;
    bool one_number = count == 2 && lua_type(L, index) == LUA_TNUMBER;
    if (!one_number && !lua_istable(L, index) && !kwr_lua_test_handle(L, index, NULL))
        kwr_lua_wrong_type(L, index, field->name,
                           count == 2 ? "a number or {x, y}" : "{x, y, width, height}");
    index = lua_absindex(L, index);
    for (int part = 0; part < count; part++, place += size) {
        if (one_number) lua_pushvalue(L, index);
        else push_part(L, index, part);
        if (count == 4 && part < 2 && lua_isnil(L, -1)) store_integer(place, size, 0);
        else if (lua_isnil(L, -1)) kwr_lua_error(L, "%s has no %s", field->name, PART_NAMES[part]);
        else read_single(L, -1, part_type(field->type), field->name, place, size);
        lua_pop(L, 1);
    }
}

static kwr_id read_handle(lua_State *L, int index, const kwr_lua_field *field) {
    if (!lua_toboolean(L, index)) return 0;
    if (!kwr_lua_test_handle(L, index, field->of) &&
        !(field->of->load && lua_type(L, index) == LUA_TSTRING)) {
        index = lua_absindex(L, index);
        kwr_lua_wrong_type(
            L, index, field->name,
            lua_pushfstring(L, field->of->load ? "a path or %s" : "%s", field->of->name));
    }
    return kwr_lua_id(L, index, field->of);
}

void kwr_lua_read_field(lua_State *L, int index, const kwr_lua_field *field, void *desc) {
    char *place = (char *)desc + field->offset;
    switch (field->type) {
    case KWR_LUA_TEXT: {
        const char *text = lua_isnil(L, index) ? NULL : kwr_lua_text(L, index, field->name);
        memcpy(place, &text, sizeof text);
        break;
    }
    case KWR_LUA_VEC:
    case KWR_LUA_POINT: read_parts(L, index, field, place, 2); break;
    case KWR_LUA_RECT:
    case KWR_LUA_BOX:
        if (lua_toboolean(L, index)) read_parts(L, index, field, place, 4);
        else memset(place, 0, field->size);
        break;
    case KWR_LUA_TYPE_ENUM:
        store_integer(place, field->size, kwr_lua_enum(L, index, field->names, field->name));
        break;
    case KWR_LUA_TYPE_HANDLE:
        store_integer(place, sizeof(kwr_id), (int64_t)read_handle(L, index, field));
        break;
    default: read_single(L, index, field->type, field->name, place, field->size);
    }
}

static void push_single(lua_State *L, kwr_lua_type type, const void *place, size_t size) {
    kwr_lua_push(L, type, load_integer(place, size, type));
}

static void push_enum(lua_State *L, const char *const *names, int64_t value) {
    for (; *names && value; value--) names++;
    lua_pushstring(L, *names);
}

void kwr_lua_push_field(lua_State *L, const kwr_lua_field *field, const void *desc) {
    const char *place = (const char *)desc + field->offset, *text = NULL;
    switch (field->type) {
    case KWR_LUA_TEXT:
        memcpy(&text, place, sizeof text);
        lua_pushstring(L, text);
        break;
    case KWR_LUA_VEC:
    case KWR_LUA_POINT: push_single(L, part_type(field->type), place, field->size / 2); break;
    case KWR_LUA_RECT:
    case KWR_LUA_BOX:
        lua_createtable(L, 0, 4);
        for (int part = 0; part < 4; part++, place += field->size / 4) {
            push_single(L, part_type(field->type), place, field->size / 4);
            lua_setfield(L, -2, PART_NAMES[part]);
        }
        break;
    case KWR_LUA_TYPE_ENUM:
        push_enum(L, field->names, load_integer(place, field->size, field->type));
        break;
    case KWR_LUA_TYPE_HANDLE:
        kwr_lua_push_handle(L, (kwr_id)load_integer(place, sizeof(kwr_id), field->type));
        break;
    default: push_single(L, field->type, place, field->size);
    }
}

void kwr_lua_push_table(lua_State *L, const kwr_lua_field *fields, const void *desc) {
    lua_newtable(L);
    for (; fields->name; fields++) {
        if (!kwr_lua_in_desc(fields)) continue;
        kwr_lua_push_field(L, fields, desc);
        lua_setfield(L, -2, fields->name);
    }
}
