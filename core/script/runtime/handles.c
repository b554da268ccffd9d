/* The one Lua value of each handle, and what is kept with it. */
#include "script/script.h"

void kwr_lua_push_part(lua_State *L, const kwr_lua_class *type, kwr_id id, int64_t index) {
    kwr_lua_handle *handle = lua_newuserdatauv(L, sizeof *handle, 1);
    *handle = (kwr_lua_handle){type, id, index, ++kwr_script_of(L)->births};
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, type) != LUA_TTABLE)
        kwr_lua_error(L, "no module lists the class %s", type->name);
    lua_setmetatable(L, -2);
}

/* Pushes the value that an id has been given, or nil. */
static bool push_known(lua_State *L, kwr_id id) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_HANDLES);
    bool known = lua_rawgeti(L, -1, (lua_Integer)id) == LUA_TUSERDATA;
    lua_remove(L, -2);
    return known;
}

void kwr_lua_push_handle_as(lua_State *L, kwr_id id, const kwr_lua_class *type) {
    if (push_known(L, id) || !kwr_exists(kwr_lua_engine(L), id)) return;
    lua_pop(L, 1);
    kwr_lua_push_part(L, type, id, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_HANDLES);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, (lua_Integer)id);
    lua_pop(L, 1);
}

void kwr_lua_push_handle(lua_State *L, kwr_id id) {
    const kwr_lua_class *type = kwr_script_of(L)->class_of_kind[kwr_id_kind(id) % 64];
    kwr_lua_push_handle_as(L, id, type ? type : &kwr_lua_object_class);
}

const kwr_lua_handle *kwr_lua_test_handle(lua_State *L, int index, const kwr_lua_class *type) {
    const kwr_lua_handle *handle = lua_touserdata(L, index);
    if (!handle || lua_rawlen(L, index) != sizeof *handle) return NULL;
    return !type || kwr_lua_is_a(handle->type, type) ? handle : NULL;
}

const kwr_lua_handle *kwr_lua_check_handle(lua_State *L, int index, const kwr_lua_class *type) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, index, type);
    if (handle) return handle;
    const char *wanted = type ? type->name : "an object";
    lua_Debug call;
    if (index == 1 && lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) &&
        strcmp(call.namewhat, "field") == 0)
        kwr_lua_error(L, "'%s' needs its %s: call it with a colon, as in object:%s()", call.name,
                      wanted, call.name);
    kwr_lua_wrong_type(L, index, "the value", wanted);
}

kwr_id kwr_lua_id(lua_State *L, int index, const kwr_lua_class *type) {
    if (type && type->load && lua_type(L, index) == LUA_TSTRING)
        return type->load(L, kwr_lua_text(L, index, "the path"));
    return kwr_lua_check_handle(L, index, type)->id;
}

void kwr_lua_keep(lua_State *L, int object, const char *name) {
    object = lua_absindex(L, object);
    kwr_lua_check_handle(L, object, NULL);
    if (lua_getiuservalue(L, object, 1) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, object, 1);
    }
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

int kwr_lua_push_kept(lua_State *L, int object, const char *name) {
    if (lua_type(L, object) != LUA_TUSERDATA) kwr_lua_check_handle(L, object, NULL);
    int type = LUA_TNIL;
    if (lua_getiuservalue(L, object, 1) == LUA_TTABLE) type = lua_getfield(L, -1, name);
    else lua_pushnil(L);
    lua_remove(L, -2);
    return type;
}

bool kwr_lua_push_callback(lua_State *L, kwr_id id, const char *name) {
    int top = lua_gettop(L);
    if (push_known(L, id) && kwr_lua_push_kept(L, -1, name) != LUA_TNIL) {
        lua_insert(L, -2);
        return true;
    }
    lua_settop(L, top);
    return false;
}

void kwr_lua_push_store(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_ROOT);
    luaL_getsubtable(L, -1, name);
    lua_remove(L, -2);
}

void kwr_lua_forget_removed(lua_State *L) {
    kwr_script *script = kwr_script_of(L);
    int top = lua_gettop(L);
    while (script->removed.count) {
        kwr_id id = script->removed.items[--script->removed.count];
        if (push_known(L, id)) {
            /* A script that is cut short closes its variables, as if it had returned. */
            if (kwr_lua_push_kept(L, -1, "coroutine") == LUA_TTHREAD)
                kwr_lua_close_coroutine(L, lua_tothread(L, -1));
            lua_pop(L, 1);

            lua_pushnil(L);
            lua_setiuservalue(L, -2, 1);
            lua_rawgeti(L, LUA_REGISTRYINDEX, KWR_LUA_HANDLES);
            lua_pushnil(L);
            lua_rawseti(L, -2, (lua_Integer)id);
        }
        lua_settop(L, top);
    }
}

/* What every object has. */

const kwr_lua_class kwr_lua_object_class = {.name = "Object"};

static int get_data(lua_State *L) {
    if (kwr_lua_push_kept(L, 1, "data") != LUA_TNIL) return 1;
    lua_newtable(L);
    lua_pushvalue(L, -1);
    kwr_lua_keep(L, 1, "data");
    return 1;
}

static int set_data(lua_State *L) {
    kwr_lua_keep(L, 1, "data");
    return 0;
}

static int get_exists(lua_State *L) {
    lua_pushboolean(L, kwr_exists(kwr_lua_engine(L), kwr_lua_id(L, 1, &kwr_lua_object_class)));
    return 1;
}

/* Two callbacks of one frame often remove the same thing, so a second time does nothing. */
static int remove_object(lua_State *L) {
    kwr_id id = kwr_lua_id(L, 1, &kwr_lua_object_class);
    if (id == kwr_game_screen(kwr_lua_game(L)).id) kwr_lua_error(L, "the screen cannot be removed");
    if (kwr_exists(kwr_lua_engine(L), id)) kwr_lua_check(L, kwr_remove(kwr_lua_engine(L), id));
    return 0;
}

static const luaL_Reg object_methods[] = {{"remove", remove_object}, {0}};

static const kwr_lua_field object_fields[] = {
    KWR_LUA_COMPUTED("data", get_data, set_data),
    KWR_LUA_COMPUTED("exists", get_exists, NULL),
    {0},
};

const kwr_lua_members kwr_lua_object_members[] = {
    {.of = &kwr_lua_object_class, .methods = object_methods, .fields = object_fields},
    {0},
};
