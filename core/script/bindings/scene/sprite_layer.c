/* Sprite layers. Scripts count members from 1. */
#include "script/runtime/modules.h"

#include <kawara/sprite_layer.h>

static const kwr_lua_class sprite_layer_class = {
    .name = "SpriteLayer", .base = &kwr_lua_layer_class, .kind = KWR_KIND_SPRITE_LAYER};

KWR_LUA_ACCESS(layer_access, kwr_layer, kwr_sprite_layer_desc, KWR_SPRITE_LAYER_DESC,
               kwr_sprite_layer_get, kwr_sprite_layer_set);

typedef struct channel_name {
    const char *name;
    kwr_lua_type unit;
    size_t place, mask_place;
} channel_name;

#define CHANNEL(name, unit, member) \
    { name, KWR_LUA_##unit, offsetof(kwr_member_desc, member), offsetof(kwr_member_mask, member) }

enum { BOTH_SCALES = 2 };
static const channel_name CHANNELS[] = {
    CHANNEL("scale", FIXED, scale_x),
    CHANNEL("scale", FIXED, scale_y),
    CHANNEL("x", COORD, x),
    CHANNEL("y", COORD, y),
    CHANNEL("rotation", ANGLE, rotation),
    CHANNEL("scale_x", FIXED, scale_x),
    CHANNEL("scale_y", FIXED, scale_y),
    CHANNEL("alpha", FIXED, alpha),
    CHANNEL("tint_blend", FIXED, tint_blend),
    CHANNEL("frame", INT, frame),
};

/* In the order of kwr_channel_field. */
static const kwr_lua_field channel_fields[] = {
    KWR_LUA_OPTION("base"),
    KWR_LUA_OPTION("amplitude"),
    KWR_LUA_FIELD("duration", TIME, kwr_channel, duration),
    KWR_LUA_FIELD("delay", TIME, kwr_channel, delay),
    KWR_LUA_OPTION("ease"),
    KWR_LUA_FIELD("gravity_factor", FIXED, kwr_channel, gravity_factor),
    KWR_LUA_FIELD("yoyo", BOOL, kwr_channel, yoyo),
    KWR_LUA_FIELD("loop", BOOL, kwr_channel, loop),
    {0},
};

static const kwr_lua_field member_fields[] =
    KWR_LUA_TABLE(kwr_member_desc, KWR_MEMBER_FIELDS, KWR_LUA_OPTION("x"), KWR_LUA_OPTION("y"),
                  KWR_LUA_OPTION("rotation"), KWR_LUA_OPTION("scale"), KWR_LUA_OPTION("scale_x"),
                  KWR_LUA_OPTION("scale_y"), KWR_LUA_OPTION("alpha"), KWR_LUA_OPTION("tint_blend"),
                  KWR_LUA_OPTION("frame"), KWR_LUA_OPTION("animation"), KWR_LUA_OPTION("tint"),
                  KWR_LUA_OPTION("corner_alpha"), {0});

typedef struct subject {
    kwr_engine *engine;
    kwr_layer layer;
    kwr_tileset tileset;
    uint32_t count;
} subject;

static subject this_layer(lua_State *L) {
    subject self = {.engine = kwr_lua_engine(L), .layer = {kwr_lua_id(L, 1, &sprite_layer_class)}};
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    kwr_lua_check(L, kwr_sprite_layer_get(self.engine, self.layer, &desc));
    kwr_lua_check(L, kwr_members_count(self.engine, self.layer, &self.count));
    self.tileset = desc.tileset;
    return self;
}

/* The second argument, counted from 0. It may be `spare` past the last member. */
static uint32_t read_index(lua_State *L, const subject *self, uint32_t spare) {
    int32_t index = kwr_lua_int(L, 2, "the index");
    if (index < 1 || (uint32_t)index > self->count + spare)
        kwr_lua_error(L, "there is no member %d: the layer has %u", index, self->count);
    return (uint32_t)index - 1;
}

static int64_t read_base(lua_State *L, const subject *self, const channel_name *name) {
    if (name->unit == KWR_LUA_INT) return kwr_lua_tile(L, -1, self->tileset);
    return kwr_lua_get(L, -1, name->unit, name->name);
}

/* The value on top of the stack. Gives the kwr_channel_field bits of what it holds. */
static uint8_t read_channel(lua_State *L, const subject *self, const channel_name *name,
                            kwr_channel *out) {
    if (!lua_istable(L, -1)) {
        out->base = read_base(L, self, name);
        return KWR_CHANNEL_BASE;
    }
    int table = lua_gettop(L), given = 0;
    kwr_lua_read(L, table, channel_fields, out);
    for (int i = 0; channel_fields[i].name; i++, lua_settop(L, table)) {
        if (!kwr_lua_option(L, table, channel_fields[i].name)) continue;
        given |= 1 << i;
        if (1 << i == KWR_CHANNEL_BASE) out->base = read_base(L, self, name);
        if (1 << i == KWR_CHANNEL_AMPLITUDE)
            out->amplitude = kwr_lua_get(L, -1, name->unit, "amplitude");
        if (1 << i != KWR_CHANNEL_EASE) continue;
        out->gravity = strcmp(kwr_lua_text(L, -1, "ease"), "gravity") == 0;
        if (!out->gravity) out->ease = (kwr_ease)kwr_lua_get(L, -1, KWR_LUA_EASE, "ease");
    }
    return (uint8_t)given;
}

/* One value for all corners, or a list of four. Gives a bit for each corner that has one. */
static uint32_t read_corners(lua_State *L, int table, const char *name, kwr_lua_type type,
                             kwr_color colors[4]) {
    if (!kwr_lua_option(L, table, name)) return 0;
    const bool listed =
        lua_istable(L, -1) && !(type == KWR_LUA_RGB && kwr_lua_is_color_table(L, -1));
    uint32_t given = 0;
    for (int i = 0; i < 4; i++, lua_pop(L, 1)) {
        if (listed) lua_rawgeti(L, -1, i + 1);
        else lua_pushvalue(L, -1);
        if (lua_isnil(L, -1)) continue;
        uint32_t value = (uint32_t)kwr_lua_get(L, -1, type, name);
        colors[i] = type == KWR_LUA_RGB ? (colors[i] & ~KWR_WHITE) | value
                                        : (colors[i] & KWR_WHITE) | value << 24;
        given |= 1U << i;
    }
    lua_pop(L, 1);
    return given;
}

/* Gives a mask of the channels, colours and animation that the table holds. */
static kwr_member_mask read_member(lua_State *L, int table, const subject *self,
                                   kwr_member_desc *out) {
    kwr_member_mask mask = {0};
    int top = lua_gettop(L);
    *out = (kwr_member_desc)KWR_MEMBER_DESC;
    if (!lua_istable(L, table)) kwr_lua_wrong_type(L, table, "a member", "a table");
    kwr_lua_read(L, table, member_fields, out);
    for (const channel_name *name = CHANNELS; name < CHANNELS + KWR_COUNT(CHANNELS); name++) {
        if (!kwr_lua_option(L, table, name->name)) continue;
        kwr_channel *channel = (kwr_channel *)((char *)out + name->place);
        ((uint8_t *)&mask)[name->mask_place] |= read_channel(L, self, name, channel);
        lua_settop(L, top);
    }
    mask.fields = read_corners(L, table, "tint", KWR_LUA_RGB, out->colors) * KWR_MEMBER_TINT;
    mask.fields |=
        read_corners(L, table, "corner_alpha", KWR_LUA_SHARE, out->colors) * KWR_MEMBER_ALPHA;
    if (kwr_lua_option(L, table, "animation")) {
        mask.fields |= KWR_MEMBER_ANIMATION;
        if (lua_toboolean(L, -1)) out->animation = kwr_lua_text(L, -1, "animation");
    }
    if (!out->animation && !(mask.frame & KWR_CHANNEL_BASE))
        out->frame.base = kwr_lua_first_tile(L, self->tileset);
    lua_settop(L, top);
    return mask;
}

typedef kwr_status member_writer(kwr_engine *engine, kwr_layer layer, uint32_t first,
                                 const kwr_member_desc *members, uint32_t count);

/* The argument at `index` is a member, or a list of them. */
static void write_members(lua_State *L, int index, const subject *self, uint32_t first,
                          member_writer *write) {
    kwr_member_desc one, *members = &one;
    uint32_t count = 1;
    if (kwr_lua_is_list(L, index)) {
        count = kwr_lua_length(L, index, "the members");
        members = kwr_lua_scratch(L, count, sizeof *members);
        for (uint32_t i = 0; i < count; i++, lua_pop(L, 1)) {
            lua_rawgeti(L, index, i + 1);
            read_member(L, lua_gettop(L), self, &members[i]);
        }
    } else {
        read_member(L, index, self, &one);
    }
    kwr_lua_check(L, write(self->engine, self->layer, first, members, count));
}

static int add(lua_State *L) {
    subject self = this_layer(L);
    write_members(L, 2, &self, self.count, kwr_members_insert);
    lua_pushinteger(L, self.count + 1);
    return 1;
}

static int insert(lua_State *L) {
    subject self = this_layer(L);
    write_members(L, 3, &self, read_index(L, &self, 1), kwr_members_insert);
    return 0;
}

static int set(lua_State *L) {
    subject self = this_layer(L);
    write_members(L, 3, &self, read_index(L, &self, 0), kwr_members_set);
    return 0;
}

static int stamp(lua_State *L) {
    subject self = this_layer(L);
    kwr_layer pattern = {kwr_lua_id(L, 2, &sprite_layer_class)};
    kwr_point offset = kwr_lua_point(L, 3);
    kwr_time delay = lua_isnoneornil(L, 5) ? 0 : kwr_lua_get(L, 5, KWR_LUA_TIME, "the delay");
    kwr_lua_check(L, kwr_members_stamp(self.engine, self.layer, pattern, offset, delay));
    lua_pushinteger(L, self.count + 1);
    return 1;
}

static int count_in_view(lua_State *L) {
    subject self = this_layer(L);
    kwr_camera camera = {kwr_lua_id(L, 2, &kwr_lua_camera_class)};
    uint32_t count = 0;
    kwr_lua_check(L, kwr_members_count_in_view(self.engine, self.layer, camera, &count));
    lua_pushinteger(L, count);
    return 1;
}

static int patch(lua_State *L) {
    static const struct {
        const char *name;
        uint32_t bits;
    } others[] = {
        {"origin", KWR_MEMBER_ORIGIN_X | KWR_MEMBER_ORIGIN_Y},
        {"origin_x", KWR_MEMBER_ORIGIN_X},
        {"origin_y", KWR_MEMBER_ORIGIN_Y},
        {"scroll_factor", KWR_MEMBER_SCROLL_FACTOR_X | KWR_MEMBER_SCROLL_FACTOR_Y},
        {"scroll_factor_x", KWR_MEMBER_SCROLL_FACTOR_X},
        {"scroll_factor_y", KWR_MEMBER_SCROLL_FACTOR_Y},
        {"tint_mode", KWR_MEMBER_TINT_MODE},
        {"start", KWR_MEMBER_START},
    };
    subject self = this_layer(L);
    uint32_t index = read_index(L, &self, 0);
    kwr_member_desc member;
    kwr_member_mask mask = read_member(L, 3, &self, &member);
    /* The frame's number means something else under another animation. */
    if (mask.fields & KWR_MEMBER_ANIMATION) mask.frame |= KWR_CHANNEL_BASE;
    for (size_t i = 0; i < KWR_COUNT(others); i++, lua_settop(L, 3))
        if (kwr_lua_option(L, 3, others[i].name)) mask.fields |= others[i].bits;
    kwr_lua_check(L, kwr_members_patch(self.engine, self.layer, index, &member, 1, mask));
    return 0;
}

static void put(lua_State *L, const char *name, kwr_lua_type type, int64_t value) {
    kwr_lua_push(L, type, value);
    lua_setfield(L, -2, name);
}

static void push_channel(lua_State *L, const kwr_channel *channel, kwr_lua_type unit) {
    if (!channel->amplitude && !channel->duration && !channel->delay) {
        kwr_lua_push(L, unit, channel->base);
        return;
    }
    kwr_lua_push_table(L, channel_fields, channel);
    put(L, "base", unit, channel->base);
    put(L, "amplitude", unit, channel->amplitude);
    lua_pushstring(L, channel->gravity ? "gravity" : kwr_ease_name(channel->ease));
    lua_setfield(L, -2, "ease");
}

static void put_corners(lua_State *L, const char *name, kwr_lua_type type,
                        const kwr_color *colors) {
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        kwr_lua_push(L, type, type == KWR_LUA_RGB ? colors[i] : colors[i] >> 24);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, name);
}

static int get(lua_State *L) {
    subject self = this_layer(L);
    kwr_member_desc member = KWR_MEMBER_DESC;
    kwr_lua_check(L, kwr_members_get(self.engine, self.layer, read_index(L, &self, 0), 1, &member));
    kwr_lua_push_table(L, member_fields, &member);
    for (size_t i = BOTH_SCALES; i < KWR_COUNT(CHANNELS); i++) {
        push_channel(L, (kwr_channel *)((char *)&member + CHANNELS[i].place), CHANNELS[i].unit);
        lua_setfield(L, -2, CHANNELS[i].name);
    }
    put_corners(L, "tint", KWR_LUA_RGB, member.colors);
    put_corners(L, "corner_alpha", KWR_LUA_SHARE, member.colors);
    lua_pushstring(L, member.animation);
    lua_setfield(L, -2, "animation");
    return 1;
}

static int evaluate(lua_State *L) {
    subject self = this_layer(L);
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    kwr_lua_check(L,
                  kwr_members_evaluate(self.engine, self.layer, read_index(L, &self, 0), &sprite));
    kwr_lua_push_table(L, kwr_lua_sprite_fields, &sprite);
    if (sprite.tile != KWR_NO_TILE) put(L, "tile", KWR_LUA_UINT, sprite.tile);
    return 1;
}

static int remove_members(lua_State *L) {
    subject self = this_layer(L);
    uint32_t first = read_index(L, &self, 0);
    int64_t count = lua_isnoneornil(L, 3) ? 1 : kwr_lua_whole(L, 3, "count", 0, self.count - first);
    kwr_lua_check(L, kwr_members_remove(self.engine, self.layer, first, (uint32_t)count));
    return 0;
}

static int clear(lua_State *L) {
    subject self = this_layer(L);
    kwr_lua_check(L, kwr_members_remove(self.engine, self.layer, 0, self.count));
    return 0;
}

static int add_animation(lua_State *L) {
    subject self = this_layer(L);
    kwr_animation_desc animation = kwr_lua_animation(L, 2, self.tileset);
    kwr_lua_check(L, kwr_sprite_layer_add_animation(self.engine, self.layer, &animation));
    return 0;
}

static int get_count(lua_State *L) {
    lua_pushinteger(L, this_layer(L).count);
    return 1;
}

static const kwr_lua_field layer_fields[] =
    KWR_LUA_TABLE(kwr_sprite_layer_desc, KWR_SPRITE_LAYER_FIELDS,
                  KWR_LUA_HANDLE("atlas", kwr_lua_tileset_class, kwr_sprite_layer_desc, tileset),
                  KWR_LUA_OPTION("image"), KWR_LUA_COMPUTED("count", get_count, NULL), {0});

static int new_sprite_layer(lua_State *L) {
    kwr_scene scene = kwr_lua_scene(L, 1);
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    kwr_lua_begin(L, 2, &sprite_layer_class, layer_fields, &desc);
    if (kwr_lua_option(L, 2, "image")) desc.tileset = kwr_lua_tileset(L, -1);
    kwr_layer layer;
    kwr_lua_check(L, kwr_sprite_layer_create(kwr_lua_engine(L), scene, &desc, &layer));
    return kwr_lua_finish(L, 2, &sprite_layer_class, layer_fields, layer.id);
}

static const luaL_Reg layer_methods[] = {
    {"add", add},
    {"add_animation", add_animation},
    {"clear", clear},
    {"evaluate", evaluate},
    {"get", get},
    {"insert", insert},
    {"patch", patch},
    {"remove_members", remove_members},
    {"set", set},
    {"stamp", stamp},
    {"count_in_view", count_in_view},
    {0},
};
static const luaL_Reg scene_methods[] = {{"sprite_layer", new_sprite_layer}, {0}};

const kwr_lua_module kwr_lua_sprite_layer_module = {
    .members =
        (const kwr_lua_members[]){
            {&sprite_layer_class, layer_methods, layer_fields, .access = &layer_access},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
};
