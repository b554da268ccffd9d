/* The metatables of handles. Each class has one table from names to methods and fields, in which
 * those of its bases are repeated. */
#include "script/script.h"

typedef union desc_room {
    max_align_t aligned;
    char bytes[KWR_LUA_DESC_MAX];
} desc_room;

bool kwr_lua_is_a(const kwr_lua_class *type, const kwr_lua_class *base) {
    while (type && type != base) type = type->base;
    return type != NULL;
}

bool kwr_lua_is_writable(const kwr_lua_member *member) {
    const kwr_lua_field *field = member->field;
    if (field->type == KWR_LUA_TYPE_COMPUTED) return field->set != NULL;
    return !field->read_only && (!kwr_lua_in_desc(field) || member->access->set);
}

static _Noreturn void no_such_member(lua_State *L, const kwr_lua_class *type) {
    kwr_lua_suggestion suggestion = {.wrong = kwr_lua_describe(L, 2, NULL)};
    kwr_lua_consider_keys(L, lua_upvalueindex(1), &suggestion);
    kwr_lua_misspelt(L, &suggestion, lua_pushfstring(L, "%s has no field", type->name),
                     kwr_lua_is_a(type, &kwr_lua_object_class) ? "; keep your own in 'data'" : "");
}

static void fetch(lua_State *L, const kwr_lua_access *access, const kwr_lua_handle *handle,
                  desc_room *desc) {
    memcpy(desc, access->defaults, access->size);
    kwr_lua_check(L, access->get(kwr_script_of(L)->engine, handle, desc));
}

static int get_member(lua_State *L) {
    const kwr_lua_handle *handle = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    int found = lua_rawget(L, lua_upvalueindex(1));
    if (found == LUA_TFUNCTION) return 1;
    if (found == LUA_TNIL) no_such_member(L, handle->type);
    const kwr_lua_member *member = lua_touserdata(L, -1);
    const kwr_lua_field *field = member->field;
    if (kwr_lua_in_desc(field)) {
        desc_room desc;
        fetch(L, member->access, handle, &desc);
        kwr_lua_push_field(L, field, &desc);
    } else if (field->type == KWR_LUA_TYPE_COMPUTED) {
        lua_settop(L, 1);
        return field->get(L);
    } else {
        kwr_lua_push_kept(L, 1, field->name);
    }
    return 1;
}

static int set_member(lua_State *L) {
    const kwr_lua_handle *handle = lua_touserdata(L, 1);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) no_such_member(L, handle->type);
    const kwr_lua_member *member = lua_touserdata(L, -1);
    if (!member || !kwr_lua_is_writable(member))
        kwr_lua_error(L, "%s.%s cannot be changed", handle->type->name, lua_tostring(L, 2));
    const kwr_lua_field *field = member->field;
    if (kwr_lua_in_desc(field)) {
        desc_room desc;
        fetch(L, member->access, handle, &desc);
        kwr_lua_read_field(L, 3, field, &desc);
        kwr_lua_check(L, member->access->set(kwr_script_of(L)->engine, handle, &desc));
        return 0;
    }
    lua_settop(L, 3);
    lua_remove(L, 2);
    if (field->type == KWR_LUA_TYPE_COMPUTED) return field->set(L);
    if (!lua_isnil(L, 2) && !kwr_lua_is_callable(L, 2))
        kwr_lua_wrong_type(L, 2, field->name, "a function");
    kwr_lua_keep(L, 1, field->name);
    return 0;
}

static int are_equal(lua_State *L) {
    const kwr_lua_handle *a = kwr_lua_test_handle(L, 1, NULL), *b = kwr_lua_test_handle(L, 2, NULL);
    lua_pushboolean(L, a && b && a->type == b->type && a->id == b->id && a->index == b->index);
    return 1;
}

bool kwr_lua_is_callable(lua_State *L, int index) {
    if (lua_isfunction(L, index)) return true;
    if (luaL_getmetafield(L, index, "__call") == LUA_TNIL) return false;
    lua_pop(L, 1);
    return true;
}

void kwr_lua_add_members(lua_State *L, const kwr_lua_members *members) {
    kwr_script *script = kwr_script_of(L);
    for (; members && members->of; members++) {
        kwr_lua_allocated(L, KWR_RESERVE(script->engine, script->blocks, 1) &&
                                 KWR_RESERVE(script->engine, script->classes, 1));
        script->blocks.items[script->blocks.count++] = members;
        for (const luaL_Reg *method = members->methods; method && method->name; method++)
            kwr_lua_add_native(L, members->of->name, method->name, method->func, 0);
        uint32_t at = 0;
        while (at < script->classes.count && script->classes.items[at] != members->of) at++;
        if (at < script->classes.count) continue;
        script->classes.items[script->classes.count++] = members->of;
        if (members->of->kind) script->class_of_kind[members->of->kind] = members->of;
    }
}

static void list_block(lua_State *L, const kwr_lua_members *block) {
    for (const luaL_Reg *method = block->methods; method && method->name; method++) {
        lua_pushcfunction(L, method->func);
        lua_setfield(L, -2, method->name);
    }
    for (const kwr_lua_field *field = block->fields; field && field->name; field++) {
        if (field->type == KWR_LUA_TYPE_OPTION) continue;
        kwr_lua_member *member = lua_newuserdatauv(L, sizeof *member, 0);
        *member = (kwr_lua_member){field, block->access};
        lua_setfield(L, -2, field->name);
    }
}

/* Bases first, so that a class can replace their members. */
static void list_members(lua_State *L, const kwr_lua_class *type) {
    const kwr_script *script = kwr_script_of(L);
    if (type->base) list_members(L, type->base);
    for (uint32_t i = 0; i < script->blocks.count; i++)
        if (script->blocks.items[i]->of == type) list_block(L, script->blocks.items[i]);
}

static void make_class(lua_State *L, const kwr_lua_class *type) {
    static const luaL_Reg accessors[] = {{"__index", get_member}, {"__newindex", set_member}, {0}};
    lua_createtable(L, 1, 5);
    lua_newtable(L);
    list_members(L, type);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, 1);
    luaL_setfuncs(L, accessors, 1);
    lua_pushcfunction(L, are_equal);
    lua_setfield(L, -2, "__eq");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__name");
    lua_pushstring(L, type->name);
    lua_setfield(L, -2, "__metatable");
    lua_rawsetp(L, LUA_REGISTRYINDEX, type);
}

void kwr_lua_make_classes(lua_State *L) {
    const kwr_script *script = kwr_script_of(L);
    for (uint32_t i = 0; i < script->classes.count; i++) make_class(L, script->classes.items[i]);
}

void kwr_lua_push_member_table(lua_State *L, const kwr_lua_class *type) {
    lua_rawgetp(L, LUA_REGISTRYINDEX, type);
    lua_rawgeti(L, -1, 1);
    lua_remove(L, -2);
}

void kwr_lua_call_method(lua_State *L, int object, const char *name, int arguments, int results) {
    object = lua_absindex(L, object);
    lua_getfield(L, object, name);
    lua_pushvalue(L, object);
    lua_rotate(L, -arguments - 2, 2);
    lua_call(L, arguments + 1, results);
}
