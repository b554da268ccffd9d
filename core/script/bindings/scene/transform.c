/* The transform and the clip of a batch. */
#include "script/runtime/modules.h"

#include <kawara/transform.h>

static int push(lua_State *L) {
    kwr_lua_check(L, kwr_batch_push(kwr_lua_engine(L), kwr_lua_batch(L, 1)));
    return 0;
}

static int pop(lua_State *L) {
    kwr_lua_check(L, kwr_batch_pop(kwr_lua_engine(L), kwr_lua_batch(L, 1)));
    return 0;
}

static int reset(lua_State *L) {
    kwr_lua_check(L, kwr_batch_reset(kwr_lua_engine(L), kwr_lua_batch(L, 1)));
    return 0;
}

static int translate(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_lua_check(L, kwr_batch_translate(kwr_lua_engine(L), layer, kwr_lua_point(L, 2)));
    return 0;
}

static int scale(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_vec by = {(kwr_fixed)kwr_lua_get(L, 2, KWR_LUA_FIXED, "the scale"), 0};
    by.y = (kwr_fixed)kwr_lua_get_or(L, 3, KWR_LUA_FIXED, "the scale", by.x);
    kwr_lua_check(L, kwr_batch_scale(kwr_lua_engine(L), layer, by));
    return 0;
}

static int rotate(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_angle by = (kwr_angle)kwr_lua_get(L, 2, KWR_LUA_ANGLE, "the angle");
    kwr_lua_check(L, kwr_batch_rotate(kwr_lua_engine(L), layer, by));
    return 0;
}

static int set_clip(lua_State *L) {
    static const kwr_lua_field whole = {"the clip", KWR_LUA_BOX, .size = sizeof(kwr_box)};
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_box box = {0};
    if (lua_type(L, 2) == LUA_TNUMBER) {
        kwr_point corner = kwr_lua_point(L, 2);
        box = (kwr_box){corner.x, corner.y, kwr_lua_get(L, 4, KWR_LUA_COORD, "width"), 0};
        box.height = kwr_lua_get(L, 5, KWR_LUA_COORD, "height");
    } else {
        kwr_lua_read_field(L, 2, &whole, &box);
    }

    /* What shrinks away may pass zero. */
    box.width = box.width < 0 ? 0 : box.width;
    box.height = box.height < 0 ? 0 : box.height;
    kwr_lua_check(L,
                  kwr_batch_set_clip(kwr_lua_engine(L), layer, lua_toboolean(L, 2) ? &box : NULL));
    return 0;
}

static int to_local(lua_State *L) {
    kwr_layer layer = kwr_lua_batch(L, 1);
    kwr_point point = kwr_lua_point(L, 2);
    kwr_lua_check(L, kwr_batch_to_local(kwr_lua_engine(L), layer, point, &point));
    return kwr_lua_push_point(L, point);
}

static const luaL_Reg batch_methods[] = {
    {"pop", pop},           {"push", push},           {"reset", reset},
    {"rotate", rotate},     {"scale", scale},         {"set_clip", set_clip},
    {"to_local", to_local}, {"translate", translate}, {0},
};

const kwr_lua_module kwr_lua_transform_module = {
    .members = (const kwr_lua_members[]){{&kwr_lua_batch_class, .methods = batch_methods}, {0}},
};
