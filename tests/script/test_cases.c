/* Runs the tests that are written in Lua: see rom/main.lua. To pick one file, put
 * CASES=tiles in the environment. */
#include "tests/script/play.h"

#include <criterion/parameterized.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#define ROM "tests/script/rom"
enum { MAX_STEPS = 5000, MAX_FILES = 128, WIDTH = 320, HEIGHT = 240 };

typedef struct case_file {
    char name[64];
} case_file;

static const char *file_name;
static int case_number;
static bool is_past_the_last, wants_picture;
static kwr_input input;
static uint32_t picture[HEIGHT][WIDTH];

static int which_case(lua_State *L) {
    lua_pushstring(L, file_name);
    lua_pushinteger(L, case_number);
    return 2;
}

static int no_such_case(lua_State *L) {
    (void)L;
    is_past_the_last = true;
    return 0;
}

static int take_picture(lua_State *L) {
    (void)L;
    wants_picture = true;
    return 0;
}

static int pixel(lua_State *L) {
    int64_t x = kwr_lua_whole(L, 1, "x", 0, WIDTH - 1), y = kwr_lua_whole(L, 2, "y", 0, HEIGHT - 1);
    lua_pushinteger(L, picture[y][x] & KWR_WHITE);
    return 1;
}

static int set_input(lua_State *L) {
    static const kwr_lua_field fields[] = {
        KWR_LUA_OPTION("buttons"),
        KWR_LUA_OPTION("keys"),
        KWR_LUA_FIELD("connected", BOOL, kwr_input, pads[0].connected),
        KWR_LUA_FIELD("left_x", INT, kwr_input, pads[0].left.x),
        KWR_LUA_FIELD("right_y", INT, kwr_input, pads[0].right.y),
        KWR_LUA_FIELD("last_pad", UINT, kwr_input, pads[KWR_PADS - 1].buttons),
        KWR_LUA_FIELD("mouse_x", INT, kwr_input, mouse.x),
        KWR_LUA_FIELD("mouse_y", INT, kwr_input, mouse.y),
        KWR_LUA_FIELD("mouse_buttons", UINT, kwr_input, mouse.buttons),
        KWR_LUA_FIELD("wheel", INT, kwr_input, mouse.wheel),
        KWR_LUA_FIELD("touch_x", INT, kwr_input, touches[0].x),
        KWR_LUA_FIELD("touch_down", BOOL, kwr_input, touches[0].down),
        KWR_LUA_OPTION("text"),
        KWR_LUA_FIELD("host", UINT, kwr_input, host),
        KWR_LUA_FIELD("key_of_b", UINT, kwr_input, button_keys[0]),
        KWR_LUA_FIELD("menu_item", UINT, kwr_input, menu_item),
        KWR_LUA_FIELD("quitting", BOOL, kwr_input, quitting),
        {0},
    };
    input = (kwr_input)KWR_INPUT;
    kwr_lua_read(L, 1, fields, &input);
    for (int i = 1; kwr_lua_option(L, 1, "buttons") && lua_rawgeti(L, -1, i); i++)
        input.pads[0].buttons |= kwr_button_named(lua_tostring(L, -1));
    for (int i = 1; kwr_lua_option(L, 1, "keys") && lua_rawgeti(L, -1, i); i++)
        kwr_input_set_key(&input, kwr_key_named(lua_tostring(L, -1)), true);
    if (kwr_lua_option(L, 1, "text")) kwr_input_add_text(&input, lua_tostring(L, -1));
    return 0;
}

static kwr_status load(kwr_game *game) {
    static const luaL_Reg functions[] = {
        {"test_case", which_case}, {"test_none", no_such_case},    {"test_input", set_input},
        {"test_pixel", pixel},     {"test_picture", take_picture}, {0}};
    static const kwr_lua_module module = {.functions = functions};
    return kwr_script_load(game, &module);
}

/* What is restored must save as the same bytes, and the test goes on from it. */
static void roll_back(kwr_machine *machine) {
    saved_state before = save_game(machine);
    GAME_OK(machine, kwr_machine_restore_state(machine, before.bytes, before.size));
    saved_state after = save_game(machine);
    CHECK_THAT(same_state(before, after), "%s: a restore changed the state of test %d", file_name,
               case_number);
    free(before.bytes);
    free(after.bytes);
}

static void run_case(const kwr_game_kind *kind) {
    kwr_machine *machine = open_rom(kind, ROM);
    input = (kwr_input)KWR_INPUT;
    for (int step = 0; !kwr_machine_has_quit(machine); step++) {
        CHECK_THAT(step < MAX_STEPS, "%s: test %d does not end", file_name, case_number);
        kwr_input given = input;
        GAME_OK(machine, kwr_machine_step(machine, &given));
        if (step < 4 || step % 16 == 0) roll_back(machine);
        if (!wants_picture) continue;
        wants_picture = false;
        kwr_target target = {picture, sizeof picture[0], KWR_XRGB8888, {0, 0, WIDTH, HEIGHT}};
        GAME_OK(machine, kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, &(bool){0}));
    }
    kwr_machine_close(machine);
}

ParameterizedTestParameters(cases, pass) {
    static case_file files[MAX_FILES];
    char pattern[128];
    snprintf(pattern, sizeof pattern, ROM "/cases/%s.lua", getenv("CASES") ? getenv("CASES") : "*");
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0 || found.gl_pathc > MAX_FILES) abort();
    size_t count = found.gl_pathc;
    for (size_t i = 0; i < count; i++)
        sscanf(found.gl_pathv[i], ROM "/cases/%63[^.]", files[i].name);
    globfree(&found);
    return cr_make_param_array(case_file, files, count);
}

ParameterizedTest(case_file *file, cases, pass) {
    kwr_game_kind kind = *kwr_lua_kind();
    kind.load = load;
    file_name = file->name;
    for (case_number = 1; !is_past_the_last; case_number++) run_case(&kind);
    CHECK_THAT(case_number > 2, "%s has no tests", file_name);
}
