/* Kawara as a library, in a program that has its own SDL loop. It plays the level that `kawara new`
 * writes:
 *
 *     kawara new meadow
 *     cc *.c $(pkg-config --cflags --libs kawara sdl2) -o sdl-loop
 *     ./sdl-loop meadow [--gl]
 *
 * This file has the loop, the sound and the saves; screen.c has the window, and game.c the game. */
#define SDL_MAIN_HANDLED

#include "game.h"
#include "screen.h"

#include <stdio.h>

#define SAVE_FILE "sdl-loop.save"
#define HINT "Arrows run, Z jumps, F2 saves, F4 restores"

/* After a longer pause than this the game does not try to catch up. Sound is held to it too. */
enum { MOST_STEPS_BEHIND = 6 };

typedef struct program {
    game game;
    screen screen;
    SDL_AudioDeviceID speaker; /* Zero if there is none. */
    controls held;
    char notice[800];
    bool has_quit;
} program;

/* Saves. Each of these gives what to tell the player. */

/* Written beside the old file and then renamed, so that a failure leaves the old one whole. */
static bool replace_save(const progress *ours, const void *state, size_t size) {
    FILE *file = fopen(SAVE_FILE ".new", "wb");
    if (!file) return false;
    const bool written = fwrite(ours, sizeof *ours, 1, file) && fwrite(state, size, 1, file);
    if (fclose(file) != 0 || !written) return false;
#ifdef _WIN32 /* There, rename replaces nothing. */
    remove(SAVE_FILE);
#endif
    return rename(SAVE_FILE ".new", SAVE_FILE) == 0;
}

static const char *save(game *self) {
    size_t size = 0;
    kwr_state_save(self->engine, NULL, 0, &size); /* With no buffer it only measures. */
    void *state = SDL_malloc(size);
    const bool saved = state && kwr_state_save(self->engine, state, size, &size) == KWR_OK &&
                       replace_save(&self->progress, state, size);
    SDL_free(state);
    return saved ? "Saved" : "Could not write " SAVE_FILE;
}

/* A damaged state is refused, and changes nothing. */
static const char *restore(game *self) {
    const size_t ours = sizeof self->progress;
    size_t size = 0;
    char *bytes = SDL_LoadFile(SAVE_FILE, &size);
    const char *outcome = "Restored";
    if (!bytes || size < ours) outcome = "There is no save";
    else if (kwr_state_restore(self->engine, bytes + ours, size - ours) != KWR_OK)
        outcome = kwr_error_message(self->engine);
    else SDL_memcpy(&self->progress, bytes, ours);
    SDL_free(bytes);
    return outcome;
}

/* The loop. */

static void tell(program *self, const char *notice) {
    SDL_utf8strlcpy(self->notice, notice, sizeof self->notice);
}

static void take_key(program *self, const SDL_KeyboardEvent *key) {
    const bool is_down = key->state == SDL_PRESSED;
    if (key->repeat) return;
    switch (key->keysym.scancode) {
    case SDL_SCANCODE_LEFT: self->held.left = is_down; break;
    case SDL_SCANCODE_RIGHT: self->held.right = is_down; break;
    case SDL_SCANCODE_Z: self->held.jump = is_down; break;
    case SDL_SCANCODE_F2:
        if (is_down) tell(self, save(&self->game));
        break;
    case SDL_SCANCODE_F4:
        if (is_down) tell(self, restore(&self->game));
        break;
    default: break;
    }
}

static void take_events(program *self) {
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) self->has_quit = true;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) take_key(self, &event.key);
    }
}

/* Mixing changes nothing in the game, so a step's sound may be left out. */
static void play_sound(program *self) {
    static const int16_t silence[2 * KWR_STEP_FRAMES * 2];
    int16_t samples[KWR_STEP_FRAMES * 2];
    const Uint32 queued = SDL_GetQueuedAudioSize(self->speaker);
    if (!self->speaker || queued > MOST_STEPS_BEHIND * sizeof samples) return;

    /* A queue that has run dry gets a head start, or it would do so again in every frame. */
    if (!queued) SDL_QueueAudio(self->speaker, silence, sizeof silence);
    kwr_mix_step(self->game.engine, samples);
    SDL_QueueAudio(self->speaker, samples, sizeof samples);
}

static bool fail_as_engine(const program *self) {
    SDL_SetError("%s", kwr_error_message(self->game.engine));
    return false;
}

/* A step is 1/60 s on any monitor, so each frame takes as many as are due. */
static bool play(program *self) {
    const Uint64 start = SDL_GetTicks64();
    for (Uint64 steps = 0; take_events(self), !self->has_quit;) {
        const Uint64 due = (SDL_GetTicks64() - start) * KWR_STEPS_PER_SECOND / 1000;
        if (due == steps) {
            SDL_Delay(1);
            continue;
        }

        if (due - steps > MOST_STEPS_BEHIND) steps = due - MOST_STEPS_BEHIND;
        for (; steps < due; steps++) {
            if (game_step(&self->game, self->held) != KWR_OK) return fail_as_engine(self);
            play_sound(self);
        }
        if (game_write_hud(&self->game, self->notice) != KWR_OK) return fail_as_engine(self);
        if (!screen_show(&self->screen, self->game.engine)) return false;
    }
    return true;
}

static bool run(program *self, const char *folder, bool with_gl) {
    if (game_load(&self->game, folder) != KWR_OK) return fail_as_engine(self);
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !screen_open(&self->screen, with_gl)) return false;

    const SDL_AudioSpec format = {
        .freq = KWR_SAMPLE_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = 512};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        self->speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    SDL_PauseAudioDevice(self->speaker, 0);
    return play(self);
}

int main(int argc, char **argv) {
    const bool with_gl = argc == 3 && SDL_strcmp(argv[2], "--gl") == 0;
    if (argc != 2 && !with_gl) {
        SDL_Log("Usage: sdl-loop FOLDER [--gl], with a folder from `kawara new`");
        return 2;
    }

    program self = {.notice = HINT};
    if (kwr_engine_create(NULL, &self.game.engine) != KWR_OK) return 1;
    const bool went_well = run(&self, argv[1], with_gl);
    if (!went_well) SDL_Log("%s", SDL_GetError());

    screen_close(&self.screen);
    kwr_engine_destroy(self.game.engine);
    SDL_Quit();
    return !went_well;
}
