/* A Lua game with 200 entities: what a frame of it costs, and what run-ahead adds. */
#include "bench.h"

#ifdef KWR_LUA

#include <kawara/lua.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char SCRIPT[] =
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

static kwr_status open_script(void *user, const char *path, void **file, uint64_t *size,
                              const char **why) {
    (void)why;
    *file = user;
    *size = sizeof SCRIPT - 1;
    return strstr(path, "main.lua") ? KWR_OK : KWR_ERR_MISSING;
}

static kwr_status read_script(void *user, void *file, uint64_t offset, void *bytes, size_t count,
                              const char **why) {
    (void)user, (void)file, (void)why;
    memcpy(bytes, SCRIPT + offset, count);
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

static session open_session(void) {
    session game = {0};
    kwr_files_desc files = {sizeof files, NULL,         open_script,
                            read_script,  close_script, list_script};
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
    enum { GOAL_MICROSECONDS = 1500 };
    session playing = open_session(), rewinding = open_session();
    bench_line lines[] = {{"step", step, &playing, 0},
                          {"save and load", save_and_load, &rewinding, 0}};
    bench_measure(run, (bench_group){.scene = "scripts", .lines = lines, .count = 2});
    bench_note("scripts", "save and load of %zu bytes take %.0f us; the goal is under %d%s",
               rewinding.sizes[0], lines[1].microseconds, GOAL_MICROSECONDS,
               lines[1].microseconds < GOAL_MICROSECONDS ? "" : ": MISSED");
    close_session(&playing);
    close_session(&rewinding);
}
BENCH_SCENE("scripts", scripts)

#endif
