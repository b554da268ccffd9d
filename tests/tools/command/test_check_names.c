/* kawara check, on what scripts name: it finds what must fail, and nothing else. */
#include "tests/support/workspace.h"

WORKSPACE_SUITE(check_names);

/* The code becomes line 3 of a main.lua, in a function that the first step does not call. */
static void put_game(const char *code) {
    RUN("mkdir -p game/art && cp \"$REPO\"/tests/script/rom/files/lamp.* game/art");
    workspace_put(
        "game/main.lua",
        workspace_format("local scene, DIR, load_map = kawara.scene(), 'art/', kawara.map\n"
                         "function later(x, ...)\n%s\nend",
                         code));
}

Test(check_names, what_fails_whenever_it_runs_is_an_error_with_its_line) {
    static const char *const cases[][2] = {
        {"kawara.sound('swrod.wav'):play()", "swrod.wav: no such file"},
        {"kawara.read_text 'notes'", "notes: no such file"},
        {"kawara.image('lamp.png')", "lamp.png: no such file"},
        {"kawara.image('art/Lamp.png')", "art/Lamp.png: no such file; art/lamp.png differs only"},
        {"kawara.image(DIR .. 'lump' .. '.png')", "art/lump.png: no such file"},
        {"load_map('world.ldtk#Cave')", "world.ldtk: no such file"},
        {"kawara.scene{ gravity = x, map = 'one.tmx' }", "one.tmx: no such file"},
        {"scene:body{ sprite = { atlas = 'lamp.json' } }", "lamp.json: no such file"},
        {"x:draw('lamp.png', 0, 1, 2)", "lamp.png: no such file"},
        {"return { 'art/lamp.png', 'art/lump.png' }", "art/lump.png: no such file"},
        {"require 'bosses.dragon'", "module 'bosses.dragon' not found: bosses/dragon.lua"},
        {"if x then return require(DIR .. 'bat') end", "module 'art/bat' not found"},
        {"return os.date()", "there is no 'os.date': use kawara.date"},
        {"local remove = os.remove for i = 1, 3 do remove(i) end", "there is no 'os.remove'"},
        {"_G[x] = 1 for _ in io.lines(x) do end", "there is no 'io.lines'"},
        {"return x and unpack(x)", "there is no global 'unpack': use table.unpack"},
        {"while x do love.graphics.print(x) end", "there is no global 'love'"},
        {"player = {} plyer.x = 1", "there is no global 'plyer'; did you mean 'player'?"},
        {"return x * gravity", "there is no global 'gravity', and no script sets it"},
        {"return math.flor(x)", "there is no 'math.flor'; did you mean 'floor'?"},
        {"return require('kawara').sond", "kawara has no field 'sond'; did you mean 'sound'?"},
        {"for _ in ipairs(enemys) do end", "there is no global 'enemys'"},
        {"if not pcall(require, 'ffi') then require 'bit' end", "module 'bit' not found"},
        {"if pcall(require, 'string') then require 'bit' end", "module 'bit' not found"},
        {"if not jit then dofile(x) end", "there is no global 'dofile'"},
    };
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        put_game(cases[i][0]);
        const char *told = EXITS(1, "game: 1 error\n", "kawara check game");
        CHECK_HAS(told, workspace_format("main.lua:3: %s", cases[i][1]));
    }
    EXITS(1, "dofile", "kawara pack game -o game.kawara");
}

Test(check_names, what_is_guarded_defined_or_unknown_is_left_alone) {
    static const char *const cases[] = {
        "local has_ffi = pcall(require, 'ffi') if has_ffi then require 'bit' end",
        "local FRAME = 'art/lamp_N.png' kawara.image((FRAME:gsub('N', x)))",
        "x:text('art/cat.png', 0, 0)",
        "local unpack = table.unpack or unpack return unpack(x), (loadstring or load)(x)",
        "if jit then require 'ffi' jit.off() end if not love then return end love.run()",
        "if type(setfenv) == 'function' then setfenv() end if os.date ~= nil then os.date() end",
        "if _VERSION == 'Lua 5.1' then unpack(x) end return rawget(_G, 'bit') and bit.bor(x)",
        "if os.getenv('DEBUGGER') == '1' then require('debugger').start() end",
        "local DEBUG = false return function() if DEBUG then require 'debugger' end end",
        "pcall(require, 'lfs') pcall(kawara.sound, 'a.wav') pcall(function() os.exit() end)",
        "local function try() return require 'utf' end return xpcall(try, print)",
        "if kawara.exists('extra.ogg') then kawara.music('extra.ogg') end",
        "for _, name in ipairs{ 'art/a.png', 'b.png' } do x(kawara.exists(name)) end",
        "function math.round(n) end _G.score = 0 return math.round(score + 1), later(), absent",
        "_G[x] = {} return Enemy.new()",
        "local _ENV = x return anything()",
        "local f = os.date if x then f = print end f()",
        "local f = os.date local function mend() f = print end mend() f()",
        "local f for i = 1, 2 do if f then f() end f = print end",
        "package.preload.own = x package.loaded['a.b'] = x return require 'own', require 'a.b'",
        "return require 'string', require('levels.' .. x), kawara.save.best, kawara.update",
        "x('lamp.png', x .. '.png', x .. 'amp.png', ('%d.png'):format(x), 'No file a.png')",
        "function x:sprite() end x:sprite{ image = 'lamp.png' } kawara.store('slot.json', x)",
        "x.tile = 'walk_0.png' return kawara.image(DIR .. 'lamp.png'), kawara.font()",
    };
    workspace_put("game/frames.json", "{\"walk_0.png\": 1}");
    for (size_t i = 0; i < KWR_COUNT(cases); i++) {
        put_game(cases[i]);
        const char *told = RUN("kawara check game || :");
        CHECK_THAT(!strcmp(told, "game: ok\n"), "%s\n%s", cases[i], told);
    }
}

Test(check_names, a_level_must_be_in_its_project) {
    put_game("kawara.scene{ map = 'all.ldtk#Yard' } kawara.map('all.ldtk#' .. x)");
    RUN("cp \"$REPO\"/tests/fuzz/seeds/ldtk/all.ldtk \"$REPO\"/tests/support/hills/tiles.png game");
    EXITS(0, "game: ok", "kawara check game");
    put_game("kawara.scene{ map = 'all.ldtk#Yrad' }");
    CHECK_HAS(EXITS(1, "main.lua:3: ", "kawara check game"), "Yrad");
}

Test(check_names, a_name_that_may_be_no_path_is_a_warning) {
    put_game("x(x and 'lamp.png' or 'lump.png')");
    CHECK_HAS(EXITS(0, "ok, 1 warning", "kawara check game"), "main.lua:3: lump.png: no such file");
}

Test(check_names, a_module_counts_as_far_as_the_game_can_come_to_it) {
    workspace_put("game/src/clock.lua", "return function()\n return os.date() end");
    put_game("");
    EXITS(0, "game: ok\n", "kawara check game");
    put_game("require(x)");
    EXITS(0, "warning: src/clock.lua:2: there is no 'os.date'", "kawara check game");

    static const char *const ways[] = {"require 'src.clock'", "require('src.' .. x)",
                                       "package.path = 'src/?.lua' require 'clock'"};
    for (size_t i = 0; i < KWR_COUNT(ways); i++) {
        put_game(ways[i]);
        CHECK_HAS(EXITS(1, "1 error\n", "kawara check game"), "src/clock.lua:2: there is no");
    }
}

Test(check_names, of_a_published_library_only_what_runs_as_it_loads_counts) {
    put_game("require 'kit'");
    workspace_put("game/kit/init.lua", "-- Copyright: a test.\nrequire 'kit.files'");
    workspace_put("game/kit/files.lua", "if os.clock() > 1 then require 'lfs' end\n"
                                        "return function() return io.lines() end");
    EXITS(0, "game: ok\n", "kawara check game");
    workspace_put("game/kit/files.lua", "\nrequire 'lfs'");
    EXITS(1, "kit/files.lua:2: module 'lfs' not found", "kawara check game");

    /* The game's own notice makes no library. */
    workspace_put("game/kit/files.lua", "return function() return io.lines() end");
    RUN("echo '-- Copyright: a test.' >>game/main.lua");
    EXITS(1, "kit/files.lua:1: there is no 'io.lines'", "kawara check game");
}

Test(check_names, a_function_with_more_constants_than_an_instruction_can_name_is_read_too) {
    RUN("mkdir game && { echo 'function later(t)'; seq -f 't.k%%g = 1' 70000; "
        "echo 'kawara.sound(\"a.wav\") os.exit() end'; } >game/main.lua");
    CHECK_HAS(EXITS(1, "2 errors\n", "kawara check game"), "main.lua:70002: a.wav");
}
