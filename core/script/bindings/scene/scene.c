#include "script/runtime/modules.h"
#include "script/script.h"

#include <kawara/scene.h>

const kwr_lua_class kwr_lua_scene_class = {
    .name = "Scene", .base = &kwr_lua_object_class, .kind = KWR_KIND_SCENE};

KWR_LUA_ACCESS(scene_access, kwr_scene, kwr_scene_desc, KWR_SCENE_DESC, kwr_scene_get,
               kwr_scene_set);

static int get_time(lua_State *L) {
    kwr_time time = 0;
    kwr_lua_check(L, kwr_scene_time(kwr_lua_engine(L), kwr_lua_scene(L, 1), &time));
    kwr_lua_push(L, KWR_LUA_TIME, time);
    return 1;
}

static const kwr_lua_field scene_fields[] =
    KWR_LUA_TABLE(kwr_scene_desc, KWR_SCENE_FIELDS, KWR_LUA_COMPUTED("time", get_time, NULL), {0});

static int new_scene(lua_State *L) {
    kwr_scene_desc desc = KWR_SCENE_DESC;
    kwr_lua_begin(L, 1, &kwr_lua_scene_class, scene_fields, &desc);
    kwr_scene scene;
    kwr_lua_check(L, kwr_scene_create(kwr_lua_engine(L), &desc, &scene));
    return kwr_lua_finish(L, 1, &kwr_lua_scene_class, scene_fields, scene.id);
}

/* Reading a field that an object lacks is an error, which catches misspellings; this asks first. */
static int has(lua_State *L) {
    const kwr_lua_handle *handle = kwr_lua_test_handle(L, 1, NULL);
    const char *name = kwr_lua_text(L, 2, "the field's name");
    if (handle) lua_pushboolean(L, kwr_lua_has_member(L, handle->type, name));
    else lua_pushboolean(L, lua_istable(L, 1) && lua_getfield(L, 1, name) != LUA_TNIL);
    return 1;
}

const kwr_lua_module kwr_lua_scene_module = {
    .functions = (const luaL_Reg[]){{"has", has}, {"scene", new_scene}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_scene_class, .fields = scene_fields, .access = &scene_access},
            {0},
        },
};
