/* Pads, keyboard, pointer and fingers. Their values are parts, which hold only a number. */
#include "script/runtime/modules.h"

#include "game/run.h"

static const kwr_lua_class pad_class = {.name = "Pad"}, keyboard_class = {.name = "Keyboard"},
                           pointer_class = {.name = "Pointer"};

static uint32_t this_pad(lua_State *L) {
    return (uint32_t)kwr_lua_check_handle(L, 1, &pad_class)->index % KWR_PADS;
}

/* Through kwr_game_input, a script that only read a stick would count as reading Escape too. */
static const kwr_input *input_of(lua_State *L) { return &kwr_lua_game(L)->controls.now; }

static const kwr_pad *pad_state(lua_State *L) { return &input_of(L)->pads[this_pad(L)]; }

static uint32_t named_button(lua_State *L, int index, bool of_mouse) {
    const char *name = kwr_lua_text(L, index, "a button");
    uint32_t button =
        of_mouse ? (uint32_t)kwr_mouse_button_named(name) : (uint32_t)kwr_button_named(name);
    if (!button)
        kwr_lua_error(L, "there is no button '%s'; they are %s", name,
                      of_mouse ? "left, right and middle"
                               : "up, down, left, right, a, b, x, y, start, select, l, r, l2, "
                                 "r2, l3 and r3");
    return button;
}

/* The buttons that the arguments name, or all if there are none. */
static uint32_t named_buttons(lua_State *L, bool of_mouse) {
    uint32_t buttons = 0;
    for (int i = 2, count = lua_gettop(L); i <= count; i++) buttons |= named_button(L, i, of_mouse);
    return buttons ? buttons : of_mouse ? KWR_MOUSE_LEFT : UINT16_MAX;
}

static bool test_pad(lua_State *L, kwr_edge edge) {
    uint32_t pad = this_pad(L);
    return kwr_game_button(kwr_lua_game(L), pad, named_buttons(L, false), edge);
}

static bool test_pointer(lua_State *L, kwr_edge edge) {
    kwr_lua_check_handle(L, 1, &pointer_class);
    return kwr_game_pointer_button(kwr_lua_game(L), named_buttons(L, true), edge);
}

static bool test_keyboard(lua_State *L, kwr_edge edge) {
    kwr_lua_check_handle(L, 1, &keyboard_class);
    int count = lua_gettop(L);
    bool found = false;
    for (int key = 1; count == 1 && key < KWR_KEY_COUNT; key++)
        found |= kwr_game_key(kwr_lua_game(L), (kwr_key)key, edge);
    for (int i = 2; i <= count; i++) {
        const char *name = kwr_lua_text(L, i, "a key");
        kwr_key key = kwr_key_named(name);
        if (!key)
            kwr_lua_error(L, "there is no key '%s'; they are named like 'z', 'f3' and 'left_shift'",
                          name);
        found |= kwr_game_key(kwr_lua_game(L), key, edge);
    }
    return found;
}

#define GETTER(name, type, value) \
    static int name(lua_State *L) { \
        kwr_lua_push(L, KWR_LUA_##type, value); \
        return 1; \
    }
#define EDGE_METHODS(device) \
    GETTER(device##_held, BOOL, test_##device(L, KWR_HELD)) \
    GETTER(device##_pressed, BOOL, test_##device(L, KWR_PRESSED)) \
    GETTER(device##_released, BOOL, test_##device(L, KWR_RELEASED)) \
    GETTER(device##_repeated, BOOL, test_##device(L, KWR_REPEATED)) \
    static const luaL_Reg device##_methods[] = {{"held", device##_held}, \
                                                {"pressed", device##_pressed}, \
                                                {"released", device##_released}, \
                                                {"repeated", device##_repeated}, \
                                                {0}}
EDGE_METHODS(pad);
EDGE_METHODS(pointer);
EDGE_METHODS(keyboard);

static kwr_fixed tilt(int16_t axis) {
    return axis < -KWR_STICK_MAX ? -KWR_ONE : axis * KWR_ONE / KWR_STICK_MAX;
}

GETTER(get_x, FIXED, kwr_game_direction(kwr_lua_game(L), this_pad(L)).x)
GETTER(get_y, FIXED, kwr_game_direction(kwr_lua_game(L), this_pad(L)).y)
GETTER(get_left_x, FIXED, tilt(pad_state(L)->left.x))
GETTER(get_left_y, FIXED, tilt(pad_state(L)->left.y))
GETTER(get_right_x, FIXED, tilt(pad_state(L)->right.x))
GETTER(get_right_y, FIXED, tilt(pad_state(L)->right.y))
GETTER(get_connected, BOOL, pad_state(L)->connected)

static const kwr_lua_field pad_fields[] = {
    KWR_LUA_COMPUTED("x", get_x, NULL),
    KWR_LUA_COMPUTED("y", get_y, NULL),
    KWR_LUA_COMPUTED("left_x", get_left_x, NULL),
    KWR_LUA_COMPUTED("left_y", get_left_y, NULL),
    KWR_LUA_COMPUTED("right_x", get_right_x, NULL),
    KWR_LUA_COMPUTED("right_y", get_right_y, NULL),
    KWR_LUA_COMPUTED("connected", get_connected, NULL),
    {0},
};

static int get_key(lua_State *L) {
    uint32_t pad = this_pad(L);
    kwr_button button = (kwr_button)named_button(L, 2, false);
    lua_pushstring(L, kwr_key_name(kwr_game_button_key(kwr_lua_game(L), pad, button)));
    return 1;
}

static int get_label(lua_State *L) {
    uint32_t pad = this_pad(L);
    kwr_button button = (kwr_button)named_button(L, 2, false);
    lua_pushstring(L, kwr_game_button_label(kwr_lua_game(L), pad, button));
    return 1;
}

static int rumble(lua_State *L) {
    static const kwr_lua_field field = {"the strength", KWR_LUA_VEC, .size = sizeof(kwr_vec)};
    uint32_t pad = this_pad(L);
    kwr_vec strength = {0, 0};
    kwr_lua_read_field(L, 2, &field, &strength);
    kwr_time duration = kwr_lua_get(L, 3, KWR_LUA_TIME, "the duration");

    /* Games work strengths out from damage and speed, and one that overshoots is no fault. */
    kwr_lua_check(L, kwr_game_rumble(kwr_lua_game(L), pad, kwr_clamp(strength.x, 0, KWR_ONE),
                                     kwr_clamp(strength.y, 0, KWR_ONE), duration));
    return 0;
}

static const luaL_Reg more_pad_methods[] = {
    {"key", get_key}, {"label", get_label}, {"rumble", rumble}, {0}};

static int get_text(lua_State *L) {
    lua_pushstring(L, kwr_game_text(kwr_lua_game(L)));
    return 1;
}

GETTER(get_typing, BOOL, kwr_game_is_typing(kwr_lua_game(L)))

static int set_typing(lua_State *L) {
    kwr_game_set_typing(kwr_lua_game(L), kwr_lua_get(L, 2, KWR_LUA_BOOL, "typing"));
    return 0;
}

static const kwr_lua_field keyboard_fields[] = {
    KWR_LUA_COMPUTED("text", get_text, NULL),
    KWR_LUA_COMPUTED("typing", get_typing, set_typing),
    {0},
};

static int set_pointer_option(lua_State *L, uint32_t option, const char *name) {
    uint32_t others = kwr_game_get_pointer_options(kwr_lua_game(L)) & ~option;
    bool on = kwr_lua_get(L, 2, KWR_LUA_BOOL, name);
    kwr_game_set_pointer_options(kwr_lua_game(L), on ? others | option : others);
    return 0;
}

static int set_visible(lua_State *L) {
    return set_pointer_option(L, KWR_POINTER_VISIBLE, "visible");
}

static int set_follows_pad(lua_State *L) {
    return set_pointer_option(L, KWR_POINTER_FOLLOWS_PAD, "follows_pad");
}

static int get_source(lua_State *L) {
    static const char *const names[] = {NULL, "mouse", "touch", "pad"};
    lua_pushstring(L, names[kwr_game_pointer(kwr_lua_game(L))->source]);
    return 1;
}

GETTER(get_pointer_x, INT, kwr_game_pointer(kwr_lua_game(L))->x)
GETTER(get_pointer_y, INT, kwr_game_pointer(kwr_lua_game(L))->y)
GETTER(get_dx, INT, kwr_game_pointer(kwr_lua_game(L))->dx)
GETTER(get_dy, INT, kwr_game_pointer(kwr_lua_game(L))->dy)
GETTER(get_wheel, INT, kwr_game_pointer(kwr_lua_game(L))->wheel)
GETTER(get_visible, BOOL, kwr_game_get_pointer_options(kwr_lua_game(L)) & KWR_POINTER_VISIBLE)
GETTER(get_follows_pad, BOOL,
       kwr_game_get_pointer_options(kwr_lua_game(L)) & KWR_POINTER_FOLLOWS_PAD)

static const kwr_lua_field pointer_fields[] = {
    KWR_LUA_COMPUTED("x", get_pointer_x, NULL),
    KWR_LUA_COMPUTED("y", get_pointer_y, NULL),
    KWR_LUA_COMPUTED("dx", get_dx, NULL),
    KWR_LUA_COMPUTED("dy", get_dy, NULL),
    KWR_LUA_COMPUTED("wheel", get_wheel, NULL),
    KWR_LUA_COMPUTED("source", get_source, NULL),
    KWR_LUA_COMPUTED("visible", get_visible, set_visible),
    KWR_LUA_COMPUTED("follows_pad", get_follows_pad, set_follows_pad),
    {0},
};

static int get_pad(lua_State *L) {
    int64_t number = lua_isnoneornil(L, 1) ? 1 : kwr_lua_whole(L, 1, "the pad", 1, KWR_PADS);
    kwr_lua_push_store(L, "pads");
    if (lua_rawgeti(L, -1, number) != LUA_TNIL) return 1;
    kwr_lua_push_part(L, &pad_class, 0, number - 1);
    lua_pushvalue(L, -1);
    lua_rawseti(L, -4, number);
    return 1;
}

static int get_touch(lua_State *L) {
    int64_t slot = kwr_lua_whole(L, 1, "the finger", 1, KWR_TOUCHES) - 1;
    const kwr_touch_point *touch = &input_of(L)->touches[slot];
    if (!touch->down) return lua_pushnil(L), 1;
    lua_pushinteger(L, touch->x);
    lua_pushinteger(L, touch->y);
    return 2;
}

static void add_devices(lua_State *L) {
    kwr_lua_push_part(L, &keyboard_class, 0, 0);
    lua_setfield(L, -2, "keyboard");
    kwr_lua_push_part(L, &pointer_class, 0, 0);
    lua_setfield(L, -2, "pointer");
}

const kwr_lua_module kwr_lua_input_module = {
    .functions = (const luaL_Reg[]){{"pad", get_pad}, {"touch", get_touch}, {0}},
    .members =
        (const kwr_lua_members[]){
            {&pad_class, pad_methods, .fields = pad_fields},
            {&pad_class, .methods = more_pad_methods},
            {&pointer_class, pointer_methods, .fields = pointer_fields},
            {&keyboard_class, keyboard_methods, .fields = keyboard_fields},
            {0},
        },
    .open = add_devices,
};
