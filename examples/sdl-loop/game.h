/* A small platformer that knows nothing of SDL. */
#ifndef GAME_H
#define GAME_H

#include <kawara/kawara.h>

enum { WIDTH = 320, HEIGHT = 240 };

#define TRY(call) \
    do { \
        const kwr_status tried = (call); \
        if (tried != KWR_OK) return tried; \
    } while (0)

/* All that changes outside the engine. A save is this, and then the engine's state. */
typedef struct progress {
    uint32_t coins;
    uint32_t was_jumping;
} progress;

/* The handles stay good through a restore, since every run sets up in the same way. */
typedef struct game {
    kwr_engine *engine;
    kwr_scene scene;
    kwr_body hero;
    kwr_point start;
    kwr_coord bottom;
    kwr_layer hud;
    kwr_sound jump_sound, coin_sound;
    progress progress;
} game;

typedef struct controls {
    bool left, right, jump;
} controls;

/* These three leave the reason for a failure in the engine. */
kwr_status game_load(game *self, const char *folder);
kwr_status game_step(game *self, controls held);
kwr_status game_write_hud(game *self, const char *notice);

#endif
