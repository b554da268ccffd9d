/* kawara check --play. Two machines get the same input. One runs straight on. The other is treated
 * as frontends treat a game: it is rolled back over steps with other input, as in run-ahead and
 * netplay, and now and then replaced by a new machine that loads its state. After each step their
 * states must be the same bytes, and now and then their pictures and sounds are compared too. */
#include "tools/kawara/check/play.h"

#include "base/text.h"
#include "game/replay.h"
#include "game/run.h"
#include "platform/host/threads.h"
#include "platform/system/system.h"
#include "tools/kawara/check/monkey.h"

enum { ROLLBACK_EVERY = 5, MOST_ROLLED_BACK = 3, REOPEN_EVERY = 601, COMPARE_OUTPUT_EVERY = 16 };

/* Noon on 1 January 2025. Any date will do that is the same every time. */
#define DATE 1735732800

typedef struct player {
    kwr_machine_desc desc;
    kwr_host_threads *threads;
    kwr_machine *machine;
    void *state; /* As of the latest step. */
    size_t state_size;
} player;

typedef struct trial {
    kwr_engine *engine; /* Lends the memory, reads the disk, and has the reason for a failure. */
    const kwr_machine_desc *desc;
    kwr_manifest manifest;
    player straight, restored;
    kwr_replay given, run; /* What --input holds, and the present run so far. */
    uint32_t *pixels;
} trial;

static kwr_status fail_as(trial *self, const player *who, kwr_status status, const char *what) {
    if (status == KWR_OK) return KWR_OK;
    return kwr_fail(self->engine, status, "%s: %s", what, kwr_machine_error_message(who->machine));
}

/* The straight machine has logged its own error, with the traceback. */
static kwr_status check_running(trial *self) {
    const kwr_status status = kwr_machine_status(self->straight.machine);
    return status == KWR_OK ? status : kwr_fail(self->engine, status, "the game stopped");
}

static kwr_status open_machine(trial *self, player *who) {
    kwr_machine_close(who->machine);
    const kwr_status status = kwr_machine_open(&who->desc, &who->machine);
    return status == KWR_OK ? status : kwr_fail(self->engine, status, "the game did not open");
}

/* Comparing. */

static kwr_status differ(trial *self, const char *what) {
    return kwr_fail(self->engine, KWR_ERR_SCRIPT,
                    "a run that saved and restored states has another %s than one that did not",
                    what);
}

static kwr_status save(trial *self, player *who) {
    const kwr_status status = kwr_machine_save_state(who->machine, who->state,
                                                     self->manifest.state_bytes, &who->state_size);
    return fail_as(self, who, status,
                   status == KWR_ERR_LIMIT ? "a state does not fit" : "no state can be saved");
}

static kwr_status compare_states(trial *self) {
    if (!self->manifest.state_bytes) return KWR_OK;
    KWR_TRY(save(self, &self->straight));
    KWR_TRY(save(self, &self->restored));

    const size_t size = self->straight.state_size;
    if (size == self->restored.state_size &&
        !memcmp(self->straight.state, self->restored.state, size))
        return KWR_OK;
    return differ(self, "state");
}

static kwr_status hash_picture(trial *self, const player *who, uint64_t *hash) {
    const int32_t width = self->manifest.width, height = self->manifest.height;
    const kwr_target target = {self->pixels, width * 4, KWR_XRGB8888, {0, 0, width, height}};
    KWR_TRY(fail_as(self, who, kwr_machine_draw(who->machine, &target, KWR_REDRAW_ALL, NULL),
                    "the game cannot be drawn"));

    const size_t count = (size_t)width * (size_t)height;
    for (size_t i = 0; i < count; i++) self->pixels[i] &= 0xffffff;
    *hash = kwr_hash(self->pixels, count * 4, 0);
    return KWR_OK;
}

static kwr_status compare_output(trial *self) {
    uint64_t wanted = 0, got = 0;
    KWR_TRY(hash_picture(self, &self->straight, &wanted));
    KWR_TRY(hash_picture(self, &self->restored, &got));
    if (got != wanted) return differ(self, "picture");

    const bool sounds_differ =
        memcmp(kwr_machine_sound(self->straight.machine), kwr_machine_sound(self->restored.machine),
               sizeof(int16_t[KWR_STEP_FRAMES][2])) != 0;
    return sounds_differ ? differ(self, "sound") : KWR_OK;
}

/* Restoring. What happens before a step follows from its number alone, so that a replay repeats it.
 */

static kwr_status restore(trial *self, kwr_restore_kind kind) {
    player *who = &self->restored;
    return fail_as(self, who,
                   kwr_machine_restore_as(who->machine, who->state, who->state_size, kind),
                   "a state cannot be restored");
}

static kwr_status disturb(trial *self, uint32_t step) {
    if (!self->manifest.state_bytes) return KWR_OK;
    if (step % REOPEN_EVERY == REOPEN_EVERY / 16) {
        KWR_TRY(open_machine(self, &self->restored));
        return restore(self, KWR_RESTORE_LOAD);
    }
    if (step % ROLLBACK_EVERY) return KWR_OK;

    /* An error in these steps is taken back with them. */
    monkey other = monkey_start(step, &self->manifest);
    for (uint32_t i = 0; i <= step % MOST_ROLLED_BACK; i++) {
        const kwr_input input = monkey_next(&other);
        kwr_machine_step_as(self->restored.machine, &input, KWR_STEP_UNSURE);
    }
    return restore(self, KWR_RESTORE_ROLLBACK);
}

/* Playing. */

/* Starts both machines as `start` says. It may be the present run, which this empties. */
static kwr_status begin_run(trial *self, const kwr_replay *start) {
    KWR_TRY(kwr_replay_start(self->engine, start, self->restored.machine));
    KWR_TRY(kwr_replay_start(self->engine, start, self->straight.machine));
    const kwr_game *game = kwr_machine_game(self->straight.machine);
    if (!game) return kwr_fail(self->engine, KWR_ERR_MEMORY, "the game did not start");

    kwr_replay_truncate(&self->run, 0);
    self->run.seed = game->start.seed;
    self->run.date = game->start.date;
    KWR_TRY(kwr_replay_set_save(self->engine, &self->run, &game->start.records));
    KWR_TRY(check_running(self));
    return compare_states(self);
}

/* A game that has quit starts again with what it saved, as it would the next day. */
static kwr_status begin_next_run(trial *self) {
    const kwr_game *game = kwr_machine_game(self->straight.machine);
    KWR_TRY(kwr_replay_set_save(self->engine, &self->run, &game->records));
    self->run.seed = kwr_mix(self->run.seed) | 1;
    self->run.date += 24 * 60 * 60;
    return begin_run(self, &self->run);
}

static kwr_status play_step(trial *self, const kwr_input *input) {
    if (kwr_machine_has_quit(self->straight.machine)) KWR_TRY(begin_next_run(self));
    const uint32_t step = self->run.length;
    KWR_TRY(kwr_replay_append(self->engine, &self->run, input));

    kwr_machine_step(self->straight.machine, input);
    KWR_TRY(check_running(self));
    KWR_TRY(disturb(self, step));
    KWR_TRY(fail_as(self, &self->restored, kwr_machine_step(self->restored.machine, input),
                    "the game stopped only in a run that saved and restored states"));

    KWR_TRY(compare_states(self));
    return step % COMPARE_OUTPUT_EVERY ? KWR_OK : compare_output(self);
}

static kwr_status play(trial *self, const play_options *options) {
    const uint64_t seed = options->seed ? options->seed : 1;
    if (!self->given.seed) self->given.seed = seed;
    KWR_TRY(begin_run(self, &self->given));

    for (uint32_t step = 0; step < self->given.length; step++) {
        const kwr_input input = kwr_replay_input(&self->given, step);
        KWR_TRY(play_step(self, &input));
    }
    monkey hands = monkey_start(kwr_mix(seed), &self->manifest);
    for (uint64_t step = 0; step < options->steps; step++) {
        kwr_input input = monkey_next(&hands);
        input.quitting = step + 1 == options->steps; /* The player leaves, and on_quit runs. */
        KWR_TRY(play_step(self, &input));
    }
    return KWR_OK;
}

static kwr_status set_up_player(trial *self, player *who) {
    who->threads = kwr_host_threads_start(&who->desc);
    KWR_TRY(open_machine(self, who));
    who->state = kwr_alloc(self->engine, kwr_machine_manifest(who->machine)->state_bytes, 1);
    return who->state ? KWR_OK : KWR_ERR_MEMORY;
}

static kwr_status prepare(trial *self, const play_options *options) {
    self->given.date = DATE;
    if (options->input) KWR_TRY(kwr_replay_read_file(self->engine, options->input, &self->given));

    self->straight.desc = self->restored.desc = *self->desc;
    self->restored.desc.logger = NULL;
    KWR_TRY(set_up_player(self, &self->straight));
    KWR_TRY(set_up_player(self, &self->restored));

    self->manifest = *kwr_machine_manifest(self->straight.machine);
    self->pixels =
        kwr_alloc(self->engine, (size_t)self->manifest.width * 4, (size_t)self->manifest.height);
    return self->pixels ? KWR_OK : KWR_ERR_MEMORY;
}

/* Telling. */

/* No file is replaced unless it was named. */
static void choose_replay_name(const char *id, kwr_path *out) {
    kwr_format_text(out->text, sizeof out->text, "%s-check.replay", id);
    for (unsigned number = 2; kwr_system_exists(out->text); number++)
        kwr_format_text(out->text, sizeof out->text, "%s-check-%u.replay", id, number);
}

static void tell_failure(trial *self, const play_options *options) {
    char why[KWR_MESSAGE_SIZE], message[2 * KWR_MESSAGE_SIZE + 2 * KWR_PATH_SIZE],
        when[32] = "while loading";
    kwr_format_text(why, sizeof why, "%s", kwr_error_message(self->engine));
    if (self->run.length)
        kwr_format_text(when, sizeof when, "in frame %u", (unsigned)self->run.length);

    kwr_path name;
    choose_replay_name(self->manifest.id, &name);
    const char *path = options->record ? options->record : name.text;
    if (!options->steps && !options->record)
        kwr_format_text(message, sizeof message, "%s, %s", when, why);
    else if (kwr_replay_write_file(self->engine, path, &self->run) != KWR_OK)
        kwr_format_text(message, sizeof message, "%s, %s\nThere is no replay: %s", when, why,
                        kwr_error_message(self->engine));
    else
        kwr_format_text(message, sizeof message,
                        "%s, %s\nWrote %s, which leads there: give it to --input, when you play "
                        "or check.",
                        when, why, path);
    self->desc->logger(self->desc->user, KWR_LOG_ERROR, message);
}

static void close_player(trial *self, player *who) {
    kwr_machine_close(who->machine);
    kwr_host_threads_stop(who->threads);
    kwr_free(self->engine, who->state);
}

void check_play(const kwr_machine_desc *desc, const play_options *options) {
    trial self = {.desc = desc};
    if (kwr_engine_create(NULL, &self.engine) != KWR_OK) {
        desc->logger(desc->user, KWR_LOG_ERROR, "out of memory");
        return;
    }

    if (prepare(&self, options) != KWR_OK)
        desc->logger(desc->user, KWR_LOG_ERROR, kwr_error_message(self.engine));
    else if (play(&self, options) != KWR_OK) tell_failure(&self, options);

    close_player(&self, &self.straight);
    close_player(&self, &self.restored);
    kwr_replay_free(self.engine, &self.given);
    kwr_replay_free(self.engine, &self.run);
    kwr_free(self.engine, self.pixels);
    kwr_engine_destroy(self.engine);
}
