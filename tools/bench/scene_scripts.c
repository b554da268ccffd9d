/* Lua games: what a frame costs, what run-ahead and rewind add, and how the parts of Lua that we
 * replace compare with the stock interpreter. */
#include "bench.h"

#ifdef KWR_LUA

#include <dlfcn.h>
#include <kawara/lua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ENTITIES[] =
    "local scene, entities, turns = kawara.scene(), {}, 0\n"
    "local Entity = {}\n"
    "Entity.__index = Entity\n"
    "function Entity:update(dt)\n"
    "  self.x, self.y = (self.x + self.vx * dt) % 320, (self.y + self.vy * dt) % 240\n"
    "  self.timer, self.stats.distance = self.timer - dt, self.stats.distance + dt\n"
    "  if self.timer < 0 then self.turn() end\n"
    "  local sprite = self.sprite\n"
    "  sprite.x, sprite.y, sprite.flip_x = self.x, self.y, self.target.x < self.x\n"
    "end\n"
    "for id = 1, 200 do\n"
    "  local entity = setmetatable({ id = id, name = 'entity ' .. id, mood = 'calm', timer = 0,\n"
    "    x = math.random() * 320, y = math.random() * 240, vx = 0, vy = 0, alive = true,\n"
    "    stats = { health = 10, distance = 0 },\n"
    "    sprite = scene:sprite{ width = 8, height = 8, tint = math.random(0xffffff) } }, Entity)\n"
    "  entity.target = entities[math.random(id)] or entity\n"
    "  function entity.turn()\n"
    "    local angle = math.random() * 2 * math.pi\n"
    "    entity.vx, entity.vy = 40 * math.cos(angle), 40 * math.sin(angle)\n"
    "    entity.timer, turns = math.random(), turns + 1\n"
    "  end\n"
    "  entities[id] = entity\n"
    "end\n"
    "function kawara.update(dt)\n"
    "  for _, entity in ipairs(entities) do entity:update(dt) end\n"
    "end\n";

/* Over 5 MB that `load` made, and that the game only reads. */
static const char DATA[] =
    "local items, turn = {}, 0\n"
    "for id = 1, 16000 do\n"
    "  items[id] = { name = 'item ' .. id, price = id, text = ('It glows. '):rep(6) .. id }\n"
    "end\n"
    "function kawara.update() turn = turn + items[turn % #items + 1].price end\n";

/* Each is run by our Lua and by the stock one. */
static const struct {
    const char *scene, *script;
} CONTESTS[] = {
    {"lua-pairs", "local set = {} for i = 1, 2000 do set['key' .. i] = i end\n"
                  "function kawara.update() for _, value in pairs(set) do last = value end end"},
    {"lua-small-tables",
     "local all = {} for i = 1, 300 do all[i] = { x = i, y = 2, health = 3, name = 'bat' } end\n"
     "function kawara.update()\n"
     "  for i = 1, #all do for _, value in pairs(all[i]) do last = value end end\n"
     "end"},
    {"lua-new-tables", "function kawara.update()\n"
                       "  for i = 1, 300 do for _, value in pairs{ x = i, y = 2, health = 3 } do "
                       "last = value end end\n"
                       "end"},
    {"lua-work-list",
     "local names = {} for i = 1, 500 do names[i] = 'cell' .. i * 7919 % 1009 end\n"
     "function kawara.update()\n"
     "  local open = { [names[1]] = 1 }\n"
     "  while next(open) do\n"
     "    local name, at = next(open)\n"
     "    open[name] = nil\n"
     "    for near = at * 2, math.min(at * 2 + 1, #names) do open[names[near]] = near end\n"
     "  end\n"
     "end"},
    /* It holds 30 of its 32 MB. */
    {"lua-full-memory",
     "local kept = {} for i = 1, 150000 do kept[i] = { i, i, i, i, i, i } end\n"
     "function kawara.update() for i = 1, 6000 do last = { i, kept[i] } end end"},
};

static kwr_status open_script(void *user, const char *path, void **file, uint64_t *size,
                              const char **why) {
    (void)why;
    *file = user;
    *size = strlen(user);
    return strstr(path, "main.lua") ? KWR_OK : KWR_ERR_MISSING;
}

static kwr_status read_script(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                              const char **why) {
    (void)user, (void)why;
    memcpy(bytes, (const char *)file + offset, count);
    return KWR_OK;
}

static void close_script(void *user, void *file) { (void)user, (void)file; }

static kwr_status list_script(void *user, const char *folder, kwr_file_visitor visit,
                              void *context) {
    (void)user, (void)folder;
    visit(context, "main.lua", false);
    return KWR_OK;
}

typedef struct session {
    kwr_machine *machine;
    uint8_t *states[2];
    size_t capacity, sizes[2];
} session;

static void insist(const session *game, kwr_status status) {
    if (status == KWR_OK) return;
    fprintf(stderr, "bench: %s\n",
            game->machine ? kwr_machine_error_message(game->machine) : "no game");
    exit(1);
}

static void step(void *context, int frame) {
    (void)frame;
    insist(context, kwr_machine_step(((session *)context)->machine, NULL));
}

static void save(session *game, int slot) {
    insist(game, kwr_machine_save_state(game->machine, game->states[slot], game->capacity,
                                        &game->sizes[slot]));
}

/* Two states take turns, so that each load has every entity and sprite to change. */
static void save_and_load(void *context, int frame) {
    session *game = context;
    int other = !(frame & 1);
    save(game, !other);
    insist(game, kwr_machine_restore_state(game->machine, game->states[other], game->sizes[other]));
}

static session open_session(const char *script) {
    session game = {0};
    kwr_files_desc files = {sizeof files, (void *)(uintptr_t)script,
                            open_script,  read_script,
                            close_script, list_script};
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = "main.lua";
    desc.files = &files;
    insist(&game, kwr_machine_open(&desc, &game.machine));
    game.capacity = kwr_machine_manifest(game.machine)->state_bytes;
    for (int slot = 1; slot >= 0; slot--) {
        game.states[slot] = allocate(game.capacity, 1);
        for (int frame = 0; frame < FRAMES; frame++) step(&game, frame);
        save(&game, slot);
    }
    return game;
}

static void close_session(session *game) {
    kwr_machine_close(game->machine);
    free(game->states[0]);
    free(game->states[1]);
}

static void scripts(bench *run) {
    enum { GOAL_MICROSECONDS = 1500, DATA_GOAL_MICROSECONDS = 1000 };
    session playing = open_session(ENTITIES), rewinding = open_session(ENTITIES);
    session reading = open_session(DATA);
    bench_line lines[] = {{"step", step, &playing, 0},
                          {"save and load", save_and_load, &rewinding, 0},
                          {"the same, unchanged data", save_and_load, &reading, 0}};
    bench_measure(run, (bench_group){.scene = "scripts", .lines = lines, .count = 3});

    bench_note("scripts", "save and load of %zu bytes take %.0f us; the goal is under %d%s",
               rewinding.sizes[0], lines[1].microseconds, GOAL_MICROSECONDS,
               lines[1].microseconds < GOAL_MICROSECONDS ? "" : ": MISSED");
    bench_note(
        "scripts", "with %.1f MB of unchanged data they take %.0f us; the goal is under %d%s",
        (double)kwr_machine_script_bytes(reading.machine) / 1e6, lines[2].microseconds,
        DATA_GOAL_MICROSECONDS, lines[2].microseconds < DATA_GOAL_MICROSECONDS ? "" : ": MISSED");
    close_session(&playing);
    close_session(&rewinding);
    close_session(&reading);
}
BENCH_SCENE("scripts", scripts)

/* The system's Lua is opened as the benchmark runs, as our own has the same headers. */
typedef struct stock_lua {
    void *state;
    void *(*new_state)(void);
    void (*open_libraries)(void *), (*close)(void *);
    int (*load_text)(void *, const char *), (*get_global)(void *, const char *);
    void (*call)(void *, int, int, intptr_t, void *);
} stock_lua;

static void find(void *library, const char *name, void *function) {
    void *found = library ? dlsym(library, name) : NULL;
    if (!found) fprintf(stderr, "bench: %s needs the package liblua5.4-0\n", name), exit(1);
    memcpy(function, &found, sizeof found);
}

static stock_lua open_stock(const char *script) {
    stock_lua lua;
    void *library = dlopen("liblua5.4.so.0", RTLD_NOW | RTLD_LOCAL);
    find(library, "luaL_newstate", (void *)&lua.new_state);
    find(library, "luaL_openlibs", (void *)&lua.open_libraries);
    find(library, "luaL_loadstring", (void *)&lua.load_text);
    find(library, "lua_getglobal", (void *)&lua.get_global);
    find(library, "lua_callk", (void *)&lua.call);
    find(library, "lua_close", (void *)&lua.close);

    lua.state = lua.new_state();
    lua.open_libraries(lua.state);
    const char *texts[] = {"kawara = _G", script};
    for (int i = 0; i < 2; i++) {
        lua.load_text(lua.state, texts[i]);
        lua.call(lua.state, 0, 0, 0, NULL);
    }
    return lua;
}

static void step_stock(void *context, int frame) {
    stock_lua *lua = context;
    (void)frame;
    lua->get_global(lua->state, "update");
    lua->call(lua->state, 0, 0, 0, NULL);
}

static void against_stock_lua(bench *run) {
    for (size_t i = 0; i < sizeof CONTESTS / sizeof *CONTESTS; i++) {
        session ours = open_session(CONTESTS[i].script);
        stock_lua stock = open_stock(CONTESTS[i].script);
        bench_line lines[] = {{"stock Lua", step_stock, &stock, 0}, {"Kawara", step, &ours, 0}};
        bench_measure(run, (bench_group){.scene = CONTESTS[i].scene, .lines = lines, .count = 2});
        bench_at_most(CONTESTS[i].scene, &lines[1], 2, &lines[0]);
        stock.close(stock.state);
        close_session(&ours);
    }
}
BENCH_SCENE("lua", against_stock_lua)

#endif
