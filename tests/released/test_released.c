/* Each folder here has a ROM, a replay, a state and a save as one release wrote them. They must
 * load in every later version, and give what is in that folder's `expected`: all that the game
 * prints, and hashes of its sound and its last picture.
 *
 * `make pin-fixtures` writes the folder of the present version, through PIN_VERSION. */
#include "game/replay.h"
#include "tests/support/playback.h"
#include "tests/support/workspace.h"

#include <glob.h>
#include <kawara/lua.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

WORKSPACE_SUITE(released);

enum { STEP_OF_STATE = 45, MOST_BYTES = 1 << 20 };

static uint8_t bytes[MOST_BYTES];

static size_t read_bytes(const char *path) {
    FILE *file = fopen(path, "rb");
    CHECK_THAT(file, "cannot read %s", path);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static void write_bytes(const char *path, const void *from, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(from, 1, size, file) == size && !fclose(file));
}

static void listen(void *transcript, kwr_log_level level, const char *message) {
    CHECK_THAT(level == KWR_LOG_INFO, "%s", message);
    if (transcript) fprintf(transcript, "%s\n", message);
}

static kwr_machine *open_tour(FILE *transcript, const kwr_replay *replay) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    desc.kind = kwr_lua_kind();
    desc.path = "release/tour.kawara";
    desc.seed = replay->seed;
    desc.date = replay->date;
    desc.logger = listen;
    desc.user = transcript;
    kwr_machine *machine = NULL;
    OK(kwr_machine_open(&desc, &machine));
    return machine;
}

static void pin_state_and_save(const kwr_replay *replay) {
    kwr_machine *machine = open_tour(NULL, replay);
    size_t size;
    play_until(machine, replay, STEP_OF_STATE);
    OK(kwr_machine_save_state(machine, bytes, sizeof bytes, &size));
    write_bytes("release/tour.state", bytes, size);
    const void *save = kwr_machine_save_ram(machine, &size);
    write_bytes("release/tour.save", save, size);
    kwr_machine_close(machine);
}

/* Gives one hash of the last step's sound and picture. */
static unsigned long finish(kwr_machine *machine, const kwr_replay *replay, FILE *transcript) {
    play_until(machine, replay, replay->length);
    unsigned long hash = crc32_z(picture_hash(machine), (const uint8_t *)kwr_machine_sound(machine),
                                 sizeof(int16_t) * 2 * KWR_STEP_FRAMES);
    fprintf(transcript, "ends with %08lx\n", hash);
    kwr_machine_close(machine);
    return hash;
}

static void play_three_ways(const kwr_replay *replay, FILE *transcript) {
    fputs("# From the start.\n", transcript);
    unsigned long straight = finish(open_tour(transcript, replay), replay, transcript);

    fputs("# From the state.\n", transcript);
    kwr_machine *machine = open_tour(transcript, replay);
    size_t size = read_bytes("release/tour.state");
    CHECK_THAT(kwr_machine_restore_state(machine, bytes, size) == KWR_OK, "%s",
               kwr_machine_error_message(machine));
    CHECK_EQ(kwr_machine_step_count(machine), STEP_OF_STATE);
    CHECK_EQ(finish(machine, replay, transcript), straight);

    fputs("# With the save.\n", transcript);
    machine = open_tour(transcript, replay);
    void *save = kwr_machine_save_ram(machine, &size);
    CHECK_EQ(read_bytes("release/tour.save"), size);
    memcpy(save, bytes, size);
    finish(machine, replay, transcript);
}

/* Lua has tweens of its own, so the engine's come from C: one that has begun, and one that waits.
 */
static void pin_tweens(void) {
    kwr_scene scene;
    kwr_layer layer;
    kwr_sprite sprite;
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_batch_layer_create(engine, scene, NULL, &layer));
    OK(kwr_sprite_create(engine, layer, &(kwr_sprite_desc)KWR_SPRITE_DESC, &sprite));

    kwr_tween_desc desc = KWR_TWEEN_DESC;
    desc.to = KWR_PIXELS(100), desc.ease = KWR_EASE_QUAD_IN, desc.yoyo = true;
    OK(kwr_tween_sprite(engine, scene, sprite, "position.x", &desc, NULL));
    desc.to = 55, desc.delay = KWR_SECONDS(0.5), desc.yoyo = false;
    OK(kwr_tween_sprite(engine, scene, sprite, "alpha", &desc, NULL));
    for (int step = 0; step < 15; step++) OK(kwr_step(engine));

    size_t size;
    OK(kwr_state_save(engine, bytes, sizeof bytes, &size));
    write_bytes("release/tweens.state", bytes, size);
}

static void play_tweens(FILE *transcript) {
    fputs("# The tweens.\n", transcript);
    size_t size = read_bytes("release/tweens.state");
    OK(kwr_state_restore(engine, bytes, size));
    for (int step = 0; step < 75; step++) OK(kwr_step(engine));

    const kwr_object *layer = engine->root.first->first;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    OK(kwr_sprite_get(engine, (kwr_sprite){layer->first->id}, &sprite));
    fprintf(transcript, "x %g, alpha %d\n", sprite.position.x / (double)KWR_ONE, sprite.alpha);
}

static void check_release(const char *folder) {
    const char *version = getenv("PIN_VERSION");
    bool pinning = version && !strcmp(strrchr(folder, '/') + 1, version);
    RUN("ln -sfn '%s' release", folder);
    kwr_replay replay = {0};
    OK(kwr_replay_read_file(engine, "release/tour.replay", &replay));
    if (pinning) pin_state_and_save(&replay), pin_tweens();
    FILE *transcript = fopen("seen", "w");
    play_three_ways(&replay, transcript);
    if (access("release/tweens.state", F_OK) == 0) play_tweens(transcript); /* 1.0 had none. */
    fclose(transcript);
    kwr_replay_free(engine, &replay);
    if (pinning) RUN("cp seen release/expected");
    RUN("diff '%s/expected' seen", folder);
}

Test(released, roms_replays_states_and_saves_of_every_release_still_work) {
    glob_t found = {0};
    CHECK_EQ(glob(workspace_format("%s/tests/released/*.*.*", getenv("REPO")), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) check_release(found.gl_pathv[i]);
    globfree(&found);
}
