#include "platform/console/mapping.h"

#include "formats/json.h"

enum { MAPPING_VERSION = 1 };

static const char *const axis_names[KWR_AXIS_ROLE_COUNT] = {
    "", "left_x", "left_y", "right_x", "right_y", "dpad_x", "dpad_y", "l2", "r2"};

void kwr_mapping_init(kwr_mapping *mapping) {
    *mapping = (kwr_mapping){
        .buttons = {[BTN_SOUTH] = KWR_BUTTON_B,
                    [BTN_EAST] = KWR_BUTTON_A,
                    [BTN_NORTH] = KWR_BUTTON_X,
                    [BTN_WEST] = KWR_BUTTON_Y,
                    [BTN_TL] = KWR_BUTTON_L,
                    [BTN_TR] = KWR_BUTTON_R,
                    [BTN_TL2] = KWR_BUTTON_L2,
                    [BTN_TR2] = KWR_BUTTON_R2,
                    [BTN_SELECT] = KWR_BUTTON_SELECT,
                    [BTN_START] = KWR_BUTTON_START,
                    [BTN_THUMBL] = KWR_BUTTON_L3,
                    [BTN_THUMBR] = KWR_BUTTON_R3,
                    [BTN_DPAD_UP] = KWR_BUTTON_UP,
                    [BTN_DPAD_DOWN] = KWR_BUTTON_DOWN,
                    [BTN_DPAD_LEFT] = KWR_BUTTON_LEFT,
                    [BTN_DPAD_RIGHT] = KWR_BUTTON_RIGHT},
        .axes = {[ABS_X] = {.role = KWR_AXIS_LEFT_X},
                 [ABS_Y] = {.role = KWR_AXIS_LEFT_Y},
                 [ABS_RX] = {.role = KWR_AXIS_RIGHT_X},
                 [ABS_RY] = {.role = KWR_AXIS_RIGHT_Y},
                 [ABS_HAT0X] = {.role = KWR_AXIS_DPAD_X},
                 [ABS_HAT0Y] = {.role = KWR_AXIS_DPAD_Y},
                 [ABS_Z] = {.role = KWR_AXIS_L2},
                 [ABS_RZ] = {.role = KWR_AXIS_R2}},
    };
}

/* The items of a list, or a lone value as if it were a list's only item. */
static const cJSON *first_of(const cJSON *field) {
    return cJSON_IsArray(field) ? field->child : field;
}

static const cJSON *next_of(const cJSON *field, const cJSON *item) {
    return item == field ? NULL : item->next;
}

static uint16_t key_code(kwr_json *json, const cJSON *item) {
    if (cJSON_IsNull(item)) kwr_json_fail(json, item, "this should be a key's code");
    return (uint16_t)kwr_json_integer(json, item, NULL, 1, KEY_MAX, 0);
}

static void read_button(kwr_json *json, const cJSON *field, kwr_mapping *mapping) {
    uint16_t button = (uint16_t)kwr_button_named(field->string);
    if (!button)
        kwr_json_fail(json, field,
                      "there is no button \"%s\"; there are up, down, left, right, a, b, x, y, l, "
                      "r, l2, r2, l3, r3, select and start",
                      field->string);
    for (int code = 0; code < KEY_CNT; code++)
        if (mapping->buttons[code] == button) mapping->buttons[code] = 0;
    for (const cJSON *item = first_of(field); item; item = next_of(field, item))
        mapping->buttons[key_code(json, item)] = button;
}

static void read_axis(kwr_json *json, const cJSON *field, kwr_mapping *mapping) {
    uint8_t role = KWR_AXIS_ROLE_COUNT - 1;
    while (role && strcmp(field->string, axis_names[role]) != 0) role--;
    if (!role)
        kwr_json_fail(json, field,
                      "there is no axis \"%s\"; there are left_x, left_y, right_x, right_y, "
                      "dpad_x, dpad_y, l2 and r2",
                      field->string);
    for (int code = 0; code < ABS_CNT; code++)
        if (mapping->axes[code].role == role) mapping->axes[code] = (kwr_axis_use){0};
    if (cJSON_IsNull(field)) return;
    bool detailed = cJSON_IsObject(field) && kwr_json_require(json, field, "code");
    int64_t code = kwr_json_integer(json, field, detailed ? "code" : NULL, 0, ABS_MAX, 0);
    mapping->axes[code] =
        (kwr_axis_use){role, detailed && kwr_json_bool(json, field, "inverted", false)};
}

static void read_chord(kwr_json *json, const cJSON *field, kwr_mapping *mapping) {
    mapping->chord_length = 0;
    for (const cJSON *item = first_of(field); item; item = next_of(field, item))
        if (mapping->chord_length < KWR_CHORD_MAX)
            mapping->chord[mapping->chord_length++] = key_code(json, item);
        else kwr_json_fail(json, item, "a chord has at most %d keys", KWR_CHORD_MAX);
}

static void read_group(kwr_json *json, const cJSON *field, kwr_mapping *mapping,
                       void (*read)(kwr_json *, const cJSON *, kwr_mapping *)) {
    const cJSON *group = kwr_json_object(json, field, NULL);
    for (const cJSON *item = group ? group->child : NULL; item; item = item->next)
        read(json, item, mapping);
}

static void read_fields(kwr_json *json, kwr_mapping *mapping) {
    if (!kwr_json_require(json, json->root, "version")) return;
    int64_t version = kwr_json_integer(json, json->root, "version", 1, INT32_MAX, 1);
    if (version > MAPPING_VERSION)
        kwr_json_fail(json, cJSON_GetObjectItemCaseSensitive(json->root, "version"),
                      "version %d of this file needs a newer Kawara; this one reads %d",
                      (int)version, MAPPING_VERSION);
    for (const cJSON *field = json->root->child; field; field = field->next)
        if (strcmp(field->string, "buttons") == 0) read_group(json, field, mapping, read_button);
        else if (strcmp(field->string, "axes") == 0) read_group(json, field, mapping, read_axis);
        else if (strcmp(field->string, "quit") == 0) read_chord(json, field, mapping);
        else if (strcmp(field->string, "version") != 0)
            kwr_json_fail(json, field,
                          "there is no field \"%s\"; there are version, buttons, axes and quit",
                          field->string);
}

kwr_status kwr_mapping_read(kwr_engine *engine, const char *path, kwr_mapping *mapping) {
    kwr_json json;
    KWR_TRY(kwr_json_load(engine, path, &json));
    kwr_mapping changed = *mapping;
    read_fields(&json, &changed);
    kwr_status status = json.status;
    kwr_json_free(&json);
    if (status == KWR_OK) *mapping = changed;
    return status;
}

kwr_key kwr_key_of_code(unsigned code) {
    /* In the order of kwr_key, from KWR_KEY_A and from KWR_KEY_LEFT_CTRL. */
    /* clang-format off */
    static const uint8_t keys[] = {
        KEY_A, KEY_B, KEY_C, KEY_D, KEY_E, KEY_F, KEY_G, KEY_H, KEY_I, KEY_J, KEY_K, KEY_L, KEY_M,
        KEY_N, KEY_O, KEY_P, KEY_Q, KEY_R, KEY_S, KEY_T, KEY_U, KEY_V, KEY_W, KEY_X, KEY_Y, KEY_Z,
        KEY_1, KEY_2, KEY_3, KEY_4, KEY_5, KEY_6, KEY_7, KEY_8, KEY_9, KEY_0,
        KEY_ENTER, KEY_ESC, KEY_BACKSPACE, KEY_TAB, KEY_SPACE, KEY_MINUS, KEY_EQUAL, KEY_LEFTBRACE,
        KEY_RIGHTBRACE, KEY_BACKSLASH, 0, KEY_SEMICOLON, KEY_APOSTROPHE, KEY_GRAVE, KEY_COMMA,
        KEY_DOT, KEY_SLASH, KEY_CAPSLOCK,
        KEY_F1, KEY_F2, KEY_F3, KEY_F4, KEY_F5, KEY_F6, KEY_F7, KEY_F8, KEY_F9, KEY_F10, KEY_F11,
        KEY_F12, KEY_SYSRQ, KEY_SCROLLLOCK, KEY_PAUSE, KEY_INSERT, KEY_HOME, KEY_PAGEUP, KEY_DELETE,
        KEY_END, KEY_PAGEDOWN, KEY_RIGHT, KEY_LEFT, KEY_DOWN, KEY_UP};
    /* clang-format on */
    static const uint8_t modifiers[] = {KEY_LEFTCTRL,  KEY_LEFTSHIFT,  KEY_LEFTALT, KEY_LEFTMETA,
                                        KEY_RIGHTCTRL, KEY_RIGHTSHIFT, KEY_RIGHTALT};
    for (unsigned i = 0; code && i < KWR_COUNT(keys); i++)
        if (keys[i] == code) return (kwr_key)(KWR_KEY_A + i);
    for (unsigned i = 0; i < KWR_COUNT(modifiers); i++)
        if (modifiers[i] == code) return (kwr_key)(KWR_KEY_LEFT_CTRL + i);
    return KWR_KEY_NONE;
}
