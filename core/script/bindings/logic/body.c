#include "script/bindings/logic/physics.h"

#include "logic/physics/world.h"
#include "scene/map/map.h"
#include "script/bindings/map/map.h"

const kwr_lua_class kwr_lua_body_class = {
    .name = "Body", .base = &kwr_lua_object_class, .kind = KWR_KIND_BODY};

KWR_LUA_ACCESS(body_access, kwr_body, kwr_body_desc, KWR_BODY_DESC, kwr_body_get, kwr_body_set);

static kwr_body this_body(lua_State *L) {
    return (kwr_body){kwr_lua_id(L, 1, &kwr_lua_body_class)};
}

static kwr_body_desc this_desc(lua_State *L) {
    kwr_body_desc desc = KWR_BODY_DESC;
    kwr_lua_check(L, kwr_body_get(kwr_lua_engine(L), this_body(L), &desc));
    return desc;
}

static int change(lua_State *L, const kwr_body_desc *desc) {
    kwr_lua_check(L, kwr_body_set(kwr_lua_engine(L), this_body(L), desc));
    return 0;
}

/* Types. Each name gets a bit when the game first uses it, and keeps it until the bits run out. */

enum { MOST_TYPES = 32, DEFAULT_TYPE = 1 };

static void push_type_names(lua_State *L) {
    kwr_lua_push_store(L, "body types");
    lua_pushliteral(L, "body");
    lua_rawseti(L, -2, 1);
}

static uint32_t types_of_world(const kwr_object *world) {
    uint32_t bits = 0;
    KWR_EACH_CHILD (child, world) {
        const kwr_body_desc *body = &((const kwr_body_object *)child)->desc;
        bits |= body->type | (body->check_against == KWR_ANY_TYPE ? 0 : body->check_against);
    }
    return bits;
}

static uint32_t types_in_use(const kwr_engine *engine) {
    uint32_t bits = DEFAULT_TYPE;
    KWR_EACH_CHILD (scene, &engine->root)
        KWR_EACH_CHILD (child, scene)
            if (child->kind->code == KWR_KIND_PHYSICS) bits |= types_of_world(child);
    return bits;
}

/* Where the name is among those on top of the stack, or the first free place, or MOST_TYPES. */
static int place_of_type(lua_State *L, int index) {
    int bit = 0;
    for (; bit < MOST_TYPES; bit++) {
        const bool found = lua_rawgeti(L, -1, bit + 1) == LUA_TNIL || lua_rawequal(L, -1, index);
        lua_pop(L, 1);
        if (found) break;
    }
    return bit;
}

/* `held` are bits that no body has yet, but that are about to be used. */
static uint32_t bit_of_type(lua_State *L, int index, const char *name, uint32_t held) {
    const char *text = kwr_lua_text(L, index, name);
    index = lua_absindex(L, index);
    push_type_names(L);
    int bit = place_of_type(L, index);
    if (bit == MOST_TYPES) {
        const uint32_t spare = ~(types_in_use(kwr_lua_engine(L)) | held);
        if (!spare)
            kwr_lua_error(L, "a game has at most %d types of body at a time, and '%s' is one more",
                          MOST_TYPES, text);
        bit = (int)kwr_lowest_bit(spare);
    }

    lua_pushvalue(L, index);
    lua_rawseti(L, -2, bit + 1);
    lua_pop(L, 1);
    return 1U << bit;
}

uint32_t kwr_lua_body_types(lua_State *L, int index, const char *name) {
    if (lua_isboolean(L, index) || lua_isnil(L, index))
        return lua_toboolean(L, index) ? KWR_ANY_TYPE : 0;
    if (!lua_istable(L, index)) return bit_of_type(L, index, name, 0);
    uint32_t bits = 0;
    for (uint32_t i = 1, count = kwr_lua_length(L, index, name); i <= count; i++) {
        lua_rawgeti(L, index, i);
        bits |= bit_of_type(L, -1, name, bits);
        lua_pop(L, 1);
    }
    return bits;
}

static void push_types(lua_State *L, uint32_t bits) {
    push_type_names(L);
    lua_newtable(L);
    for (int bit = 0, count = 0; bit < MOST_TYPES; bit++) {
        if (!(bits >> bit & 1)) continue;
        lua_rawgeti(L, -2, bit + 1);
        lua_rawseti(L, -2, ++count);
    }
}

static int get_type(lua_State *L) {
    uint32_t type = this_desc(L).type;
    if (!type) {
        lua_pushboolean(L, false);
        return 1;
    }
    push_type_names(L);
    lua_rawgeti(L, -1, kwr_lowest_bit(type) + 1);
    return 1;
}

static int set_type(lua_State *L) {
    kwr_body_desc desc = this_desc(L);
    desc.type = lua_toboolean(L, 2) ? bit_of_type(L, 2, "type", 0) : 0;
    return change(L, &desc);
}

static int get_check_against(lua_State *L) {
    uint32_t bits = this_desc(L).check_against;
    if (bits && bits != KWR_ANY_TYPE) push_types(L, bits);
    else lua_pushboolean(L, bits != 0);
    return 1;
}

static int set_check_against(lua_State *L) {
    kwr_body_desc desc = this_desc(L);
    desc.check_against = kwr_lua_body_types(L, 2, "check_against");
    return change(L, &desc);
}

/* Callbacks. Two of them switch on the events that they need. */

static bool keep_callback(lua_State *L, const char *name) {
    if (!lua_isnil(L, 2) && !lua_isfunction(L, 2)) kwr_lua_wrong_type(L, 2, name, "a function");
    lua_pushvalue(L, 2);
    kwr_lua_keep(L, 1, name);
    return !lua_isnil(L, 2);
}

static int get_on_touch(lua_State *L) {
    kwr_lua_push_kept(L, 1, "on_touch");
    return 1;
}

static int set_on_touch(lua_State *L) {
    kwr_body_desc desc = this_desc(L);
    if (keep_callback(L, "on_touch") && !desc.check_against) desc.check_against = KWR_ANY_TYPE;
    return change(L, &desc);
}

static int get_on_tile(lua_State *L) {
    kwr_lua_push_kept(L, 1, "on_tile");
    return 1;
}

static int set_on_tile(lua_State *L) {
    kwr_body_desc desc = this_desc(L);
    desc.tile_events = keep_callback(L, "on_tile");
    return change(L, &desc);
}

static void on_event(lua_State *L, const kwr_event *event) {
    static const char *const sides[] = {[KWR_SIDE_LEFT] = "left",
                                        [KWR_SIDE_RIGHT] = "right",
                                        [KWR_SIDE_TOP] = "top",
                                        [KWR_SIDE_BOTTOM] = "bottom"};
    bool tile = event->type == KWR_EVENT_TILE_TOUCH, touch = event->type == KWR_EVENT_BODY_TOUCH;
    if (!kwr_lua_push_callback(L, event->subject,
                               tile    ? "on_tile"
                               : touch ? "on_touch"
                                       : "on_collide"))
        return;
    int subject = lua_gettop(L);
    if (tile) {
        lua_pushinteger(L, event->column);
        lua_pushinteger(L, event->row);
        lua_pushstring(L, sides[event->value]);
        kwr_lua_push_handle(L, event->other);
    } else {
        kwr_lua_push_handle(L, event->other);
        if (!touch) lua_pushstring(L, event->value ? "y" : "x");
    }
    lua_call(L, lua_gettop(L) - subject + 1, 0);
}

/* Sprites. */

static int get_sprite(lua_State *L) {
    kwr_lua_push_handle(L, this_desc(L).sprite.id);
    return 1;
}

static bool has_option(lua_State *L, int options, const char *name) {
    bool has = kwr_lua_option(L, options, name);
    lua_pop(L, has);
    return has;
}

/* Unless the options at index 2 say otherwise, it stands on the body's feet, and a plain rectangle
 * is as large as the body. */
static kwr_sprite make_sprite(lua_State *L, const kwr_body_desc *body) {
    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_object *object = kwr_object_peek(engine, this_body(L).id, KWR_KIND_BODY);
    kwr_lua_push_handle(L, object->owner->owner->id);
    lua_pushvalue(L, 2);
    kwr_lua_call_method(L, -2, "sprite", 1, 1);
    kwr_sprite sprite = {kwr_lua_id(L, -1, &kwr_lua_sprite_class)};
    kwr_sprite_desc look = KWR_SPRITE_DESC;
    kwr_lua_check(L, kwr_sprite_get(engine, sprite, &look));
    if (!has_option(L, 2, "origin")) {
        if (!has_option(L, 2, "origin_x")) look.origin.x = KWR_ONE / 2;
        if (!has_option(L, 2, "origin_y")) look.origin.y = KWR_ONE;
    }
    if (!look.tileset.id && !look.extent.x && !look.extent.y) look.extent = body->extent;
    kwr_lua_check(L, kwr_sprite_set(engine, sprite, &look));
    return sprite;
}

static int set_sprite(lua_State *L) {
    kwr_body_desc desc = this_desc(L);
    kwr_sprite old = desc.sprite;
    const kwr_lua_handle *given = kwr_lua_test_handle(L, 2, &kwr_lua_sprite_class);
    if (lua_istable(L, 2)) desc.sprite = make_sprite(L, &desc);
    else if (given || !lua_toboolean(L, 2)) desc.sprite.id = given ? given->id : 0;
    else kwr_lua_wrong_type(L, 2, "sprite", "a Sprite, or the options for one");
    change(L, &desc);
    if (old.id != desc.sprite.id) kwr_remove(kwr_lua_engine(L), old.id);
    return 0;
}

/* The rest of its fields. */

#define BLOCKED_GETTER(side, bit) \
    static int get_blocked_##side(lua_State *L) { \
        lua_pushboolean(L, this_desc(L).blocked &(bit)); \
        return 1; \
    }
BLOCKED_GETTER(left, KWR_SIDE_LEFT)
BLOCKED_GETTER(right, KWR_SIDE_RIGHT)
BLOCKED_GETTER(top, KWR_SIDE_TOP)
BLOCKED_GETTER(bottom, KWR_SIDE_BOTTOM)

#define CENTER_ACCESSORS(axis) \
    static int get_center_##axis(lua_State *L) { \
        kwr_body_desc desc = this_desc(L); \
        kwr_lua_push(L, KWR_LUA_COORD, desc.position.axis + desc.extent.axis / 2); \
        return 1; \
    } \
    static int set_center_##axis(lua_State *L) { \
        kwr_body_desc desc = this_desc(L); \
        desc.position.axis = \
            kwr_lua_get(L, 2, KWR_LUA_COORD, "center_" #axis) - desc.extent.axis / 2; \
        return change(L, &desc); \
    }
CENTER_ACCESSORS(x)
CENTER_ACCESSORS(y)

/* The default limit reads as the 100 that it stands for. */
#define LIMIT_ACCESSORS(axis) \
    static int get_max_v##axis(lua_State *L) { \
        kwr_fixed limit = this_desc(L).max_velocity.axis; \
        kwr_lua_push(L, KWR_LUA_FIXED, \
                     limit == KWR_DEFAULT_MAX_SPEED ? KWR_DEFAULT_LIMIT : limit); \
        return 1; \
    } \
    static int set_max_v##axis(lua_State *L) { \
        kwr_body_desc desc = this_desc(L); \
        desc.max_velocity.axis = limit_at(L, 2, "max_v" #axis); \
        return change(L, &desc); \
    }

static kwr_fixed limit_at(lua_State *L, int index, const char *name) {
    if (lua_isnil(L, index)) return KWR_DEFAULT_MAX_SPEED;
    int64_t limit = kwr_lua_get(L, index, KWR_LUA_FIXED, name);
    kwr_lua_check(L, kwr_check_fixed(kwr_lua_engine(L), name, limit, 0, INT32_MAX));
    return limit == KWR_DEFAULT_MAX_SPEED ? KWR_DEFAULT_LIMIT : (kwr_fixed)limit;
}

LIMIT_ACCESSORS(x)
LIMIT_ACCESSORS(y)

static const kwr_lua_field body_fields[] = KWR_LUA_TABLE(kwr_body_desc, KWR_BODY_FIELDS, {0});

static const kwr_lua_field more_body_fields[] = {
    KWR_LUA_READ_ONLY("standing", BOOL, kwr_body_desc, standing),
    {"carrier", KWR_LUA_TYPE_HANDLE, KWR_LUA_PLACE(kwr_body_desc, carrier), .read_only = true},
    KWR_LUA_COMPUTED("blocked_left", get_blocked_left, NULL),
    KWR_LUA_COMPUTED("blocked_right", get_blocked_right, NULL),
    KWR_LUA_COMPUTED("blocked_top", get_blocked_top, NULL),
    KWR_LUA_COMPUTED("blocked_bottom", get_blocked_bottom, NULL),
    KWR_LUA_COMPUTED("max_vx", get_max_vx, set_max_vx),
    KWR_LUA_COMPUTED("max_vy", get_max_vy, set_max_vy),
    KWR_LUA_COMPUTED("center_x", get_center_x, set_center_x),
    KWR_LUA_COMPUTED("center_y", get_center_y, set_center_y),
    KWR_LUA_COMPUTED("type", get_type, set_type),
    KWR_LUA_COMPUTED("on_touch", get_on_touch, set_on_touch),
    KWR_LUA_COMPUTED("check_against", get_check_against, set_check_against),
    KWR_LUA_COMPUTED("on_tile", get_on_tile, set_on_tile),
    KWR_LUA_CALLBACK("on_collide"),
    KWR_LUA_COMPUTED("sprite", get_sprite, set_sprite),
    KWR_LUA_KEPT("object"),
    KWR_LUA_OPTION("object"),
    {0},
};

/* Making one. */

/* The sprite that the map made of a tile object goes to the first body that is made from it. */
static kwr_sprite claim_sprite(lua_State *L, const kwr_map_object *object) {
    kwr_sprite sprite;
    if (kwr_scene_sprite_of(kwr_lua_engine(L), kwr_lua_scene(L, 1), object, &sprite) != KWR_OK)
        return sprite;

    const int top = lua_gettop(L);
    kwr_lua_push_handle(L, sprite.id);
    if (kwr_lua_push_kept(L, -1, "claimed") != LUA_TNIL) sprite.id = 0;
    lua_pushboolean(L, true);
    kwr_lua_keep(L, top + 1, "claimed");
    lua_settop(L, top);
    return sprite;
}

/* Later ones get another like it, if its layer is in the scene. */
static kwr_sprite remake_sprite(lua_State *L, const kwr_map_object *object) {
    kwr_engine *engine = kwr_lua_engine(L);
    kwr_sprite sprite = {0};
    kwr_layer layer;
    if (kwr_scene_layer_of(engine, kwr_lua_scene(L, 1), object->layer, &layer) != KWR_OK)
        return sprite;
    const kwr_sprite_desc look = kwr_map_object_sprite(object);
    kwr_lua_check(L, kwr_sprite_create(engine, layer, &look, &sprite));
    return sprite;
}

/* The offset leaves the picture where the editor shows it. */
static void take_sprite(lua_State *L, kwr_point corner, kwr_body_desc *desc) {
    kwr_engine *engine = kwr_lua_engine(L);
    const kwr_object *sprite = kwr_object_peek(engine, desc->sprite.id, KWR_KIND_SPRITE);
    kwr_sprite_desc look = KWR_SPRITE_DESC;
    kwr_layer_desc layer = KWR_LAYER_DESC;
    kwr_lua_check(L, kwr_sprite_get(engine, desc->sprite, &look));
    kwr_lua_check(L, kwr_layer_get(engine, (kwr_layer){sprite->owner->id}, &layer));
    desc->sprite_offset.x = kwr_saturate(desc->sprite_offset.x + layer.offset.x + look.position.x -
                                         corner.x - kwr_multiply(desc->extent.x, look.origin.x));
    desc->sprite_offset.y = kwr_saturate(desc->sprite_offset.y + layer.offset.y + look.position.y -
                                         corner.y - kwr_multiply(desc->extent.y, look.origin.y));
}

static void take_object(lua_State *L, int index, kwr_body_desc *desc) {
    kwr_point at, given = desc->position;
    const kwr_map_object *object = kwr_lua_placed_object(L, index, &at);
    if (!object->layer) kwr_lua_error(L, "object is a tile's collision shape, which has no place");
    kwr_box box = object->bounds;
    if (box.width && !has_option(L, 2, "width")) desc->extent.x = kwr_saturate(box.width);
    if (box.height && !has_option(L, 2, "height")) desc->extent.y = kwr_saturate(box.height);
    /* A body of another size than its object keeps the middle of its feet. */
    at.x += box.x + (box.width ? (box.width - desc->extent.x) / 2 : 0);
    at.y += box.y + (box.height ? box.height - desc->extent.y : 0);
    desc->position.x = has_option(L, 2, "x") ? given.x : at.x;
    desc->position.y = has_option(L, 2, "y") ? given.y : at.y;
    if (!object->tileset.id) return;

    desc->sprite = claim_sprite(L, object);
    if (has_option(L, 2, "sprite")) return;
    if (!desc->sprite.id) desc->sprite = remake_sprite(L, object);
    if (desc->sprite.id) take_sprite(L, at, desc);
}

static int new_body(lua_State *L) {
    kwr_physics world = kwr_lua_physics(L, 1);
    kwr_body_desc desc = KWR_BODY_DESC;
    desc.type = DEFAULT_TYPE;
    kwr_lua_begin(L, 2, &kwr_lua_body_class, body_fields, &desc);
    if (kwr_lua_option(L, 2, "object")) take_object(L, lua_gettop(L), &desc);
    kwr_body body;
    kwr_lua_check(L, kwr_body_create(kwr_lua_engine(L), world, &desc, &body));
    kwr_lua_finish(L, 2, &kwr_lua_body_class, body_fields, body.id);
    if (kwr_lua_option(L, 2, "object")) kwr_lua_keep(L, -2, "object");
    return 1;
}

static const luaL_Reg scene_methods[] = {{"body", new_body}, {0}};

const kwr_lua_module kwr_lua_body_module = {
    .members =
        (const kwr_lua_members[]){
            {&kwr_lua_body_class, .fields = body_fields, .access = &body_access,
             .in_object = offsetof(kwr_body_object, desc)},
            {&kwr_lua_body_class, .fields = more_body_fields, .access = &body_access,
             .in_object = offsetof(kwr_body_object, desc)},
            {&kwr_lua_scene_class, .methods = scene_methods},
            {0},
        },
    .events = KWR_LUA_EVENT(KWR_EVENT_BODY_TOUCH) | KWR_LUA_EVENT(KWR_EVENT_BODY_COLLIDE) |
              KWR_LUA_EVENT(KWR_EVENT_TILE_TOUCH),
    .listen = on_event,
};
