#include "libretro/progress.h"

#include "libretro/frontend.h"

#include <kawara/number.h>
#include <stdio.h>

/* RetroArch reads its automatic state on another thread, so that may come some frames late. */
enum { FRAMES_OF_RESUMING = 3 * KWR_STEPS_PER_SECOND };

static void show_failure(const kwr_progress *progress) {
    kwr_frontend_log(NULL, KWR_LOG_ERROR, kwr_machine_error_message(progress->machine));
}

bool kwr_progress_open(kwr_progress *progress, kwr_machine *machine, const char *content) {
    *progress = (kwr_progress){.machine = machine, .begun = !content};
    if (!content) return true;
    kwr_saves_desc desc = KWR_SAVES_DESC;
    desc.content = content;
    desc.advice = " The core's options can bring it back.";
    if (!kwr_frontend_ask(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, &desc.folder) ||
        (desc.folder && !desc.folder[0]))
        desc.folder = NULL;
    if (kwr_saves_open(machine, &desc, &progress->saves) == KWR_OK) return true;
    show_failure(progress);
    return false;
}

void kwr_progress_close(kwr_progress *progress) { kwr_saves_close(progress->saves); }

static bool stores(const kwr_progress *progress) {
    return progress->saves && progress->frontend_has_ram;
}

/* Gives whether a game that has started already should start again. */
static bool read_saves(kwr_progress *progress) {
    bool changed = true;
    if (stores(progress)) kwr_saves_read(progress->saves, &changed);
    return changed;
}

void kwr_progress_begin(kwr_progress *progress) {
    if (progress->begun) return;
    progress->begun = true;
    /* Saving a state may have started it before the frontend filled the save RAM. */
    if (read_saves(progress) || !kwr_machine_game(progress->machine))
        kwr_machine_reset(progress->machine);
}

bool kwr_progress_step(kwr_progress *progress, const kwr_input *input) {
    bool steps = !progress->stands_still;
    progress->stands_still = false;
    /* A rewind is a load and one frame, again and again. Only a second frame shows that this is
     * play. */
    if (steps) {
        kwr_machine_step_as(progress->machine, input,
                            progress->just_loaded ? KWR_STEP_UNSURE : KWR_STEP_NEW);
        progress->told_of_gap &= progress->just_loaded;
        progress->just_loaded = false;
    }

    progress->frames++;
    if (stores(progress)) kwr_saves_sync(progress->saves);
    const char *notice = kwr_machine_take_notice(progress->machine);
    if (notice) kwr_frontend_show(notice);
    return steps;
}

/* Netplay resets both sides, so the new luck and date must follow from the game's state alone. */
void kwr_progress_reset(kwr_progress *progress) {
    const kwr_game *game = kwr_machine_game(progress->machine);
    uint64_t seed = 0;
    int64_t date = 0;
    kwr_machine_get_start(progress->machine, &seed, &date);
    if (game) {
        kwr_random next = {seed + kwr_machine_step_count(progress->machine)};
        if (seed) seed = kwr_random_next(&next) | 1;
        kwr_machine_set_start(progress->machine, seed, kwr_game_date(game).seconds);
    }
    read_saves(progress);
    kwr_machine_reset(progress->machine);
    progress->just_loaded = false;
}

void kwr_progress_bring_back(kwr_progress *progress, uint32_t index) {
    uint32_t count = 0;
    if (!stores(progress)) return;
    kwr_progress_begin(progress);
    if (kwr_saves_find_earlier(progress->saves, &count) != KWR_OK ||
        kwr_saves_bring_back(progress->saves, index) != KWR_OK) {
        show_failure(progress);
        return;
    }
    char text[400];
    snprintf(text, sizeof text, "Brought back earlier save %u of %u: %s", (unsigned)index + 1,
             (unsigned)count, kwr_saves_earlier(progress->saves, index)->records);
    kwr_frontend_show(text);
    kwr_progress_reset(progress);
}

bool kwr_progress_save_state(kwr_progress *progress, void *buffer, size_t capacity, size_t *size) {
    if (!kwr_machine_game(progress->machine)) read_saves(progress);
    bool made = kwr_machine_save_state(progress->machine, buffer, capacity, size) == KWR_OK;
    /* Once, as rewinding asks for a state in every frame. */
    if (!made && !progress->states_fail) show_failure(progress);
    progress->states_fail = !made;
    if (progress->saves) kwr_saves_note_state(progress->saves, made);
    return made;
}

static kwr_restore_kind kind_for(const kwr_progress *progress, int purpose) {
    if (purpose == RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_INSTANCE ||
        purpose == RETRO_SAVESTATE_CONTEXT_RUNAHEAD_SAME_BINARY ||
        purpose == RETRO_SAVESTATE_CONTEXT_ROLLBACK_NETPLAY)
        return KWR_RESTORE_ROLLBACK;
    return progress->frames < FRAMES_OF_RESUMING ? KWR_RESTORE_RESUME : KWR_RESTORE_LOAD;
}

bool kwr_progress_restore(kwr_progress *progress, const void *state, size_t size, int purpose) {
    if (!progress->begun) read_saves(progress);
    kwr_restore_kind kind = kind_for(progress, purpose);
    kwr_status status = kwr_machine_restore_as(progress->machine, state, size, kind);
    if (status == KWR_OK) {
        progress->begun = true;
        progress->just_loaded = kind != KWR_RESTORE_ROLLBACK;
        return true;
    }

    /* The frontend kept what a failed save left. Running its next frame would rewind forwards. */
    bool is_gap = status == KWR_ERR_MISSING;
    progress->stands_still = is_gap;
    if (!is_gap || !progress->told_of_gap) show_failure(progress);
    progress->told_of_gap = is_gap;
    return false;
}
