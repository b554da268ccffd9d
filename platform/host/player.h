/* All of a stand-alone host that does not depend on its display, input or sound devices: opening a
 * game, its save file, replays, reloading, rewinding, quick saves, screenshots and the overlay. */
#ifndef KWR_HOST_PLAYER_H
#define KWR_HOST_PLAYER_H

#include "platform/host/options.h"

#include <kawara/machine.h>

typedef struct kwr_player kwr_player;

/* With no path it opens the bundled menu, and a bare name that is no file opens that bundled ROM.
 * NULL after saying why. From now on SIGINT, SIGTERM and SIGHUP end the game in good order. */
kwr_player *kwr_player_open(const kwr_play_options *options);
/* Writes the save and any recording, and gives the exit code. */
int kwr_player_close(kwr_player *player);

/* A reload or a launch may change it. */
const kwr_manifest *kwr_player_manifest(const kwr_player *player);
/* A map makes no sound. */
bool kwr_player_is_viewer(const kwr_player *player);
/* Whether the game draws a pointer, so that the host should hide its own. */
bool kwr_player_shows_pointer(const kwr_player *player);
bool kwr_player_is_done(const kwr_player *player);
/* For a quit chord: goes back to the game that launched this one, or else ends. */
void kwr_player_leave(kwr_player *player);

/* One 1/60 s. The function keys in the input work the player, and the game does not see them. Gives
 * KWR_STEP_FRAMES of sound, or NULL if the game stood still. */
const int16_t *kwr_player_tick(kwr_player *player, const kwr_input *input);

typedef struct kwr_player_devices {
    bool (*take_input)(void *user, kwr_input *out); /* Giving false skips that step. */
    void (*play_sound)(void *user, const int16_t *samples);
    void *user;
} kwr_player_devices;

/* A host is a function for one frame: it polls its devices, calls this, and draws. This runs the
 * ticks that are due by the time `now`, so the game keeps its pace on any display. */
void kwr_player_frame(kwr_player *player, kwr_time now, const kwr_player_devices *devices);
/* When the next is due, for a host that has to wait by itself. */
kwr_time kwr_player_next_frame(const kwr_player *player);

/* The target is the whole screen, in the options' format. With `kept` it still holds the last
 * picture. Gives false if that has not changed. */
bool kwr_player_draw(kwr_player *player, const kwr_target *target, bool kept);

/* Another renderer. An `overlay` frame goes over the one before. */
typedef struct kwr_painter {
    kwr_status (*draw)(void *user, kwr_engine *engine, const kwr_frame_desc *frame);
    void *user;
    const char *counts; /* What the overlay shows of its work. */
} kwr_painter;

/* In place of kwr_player_draw. Gives false if the painter failed. */
bool kwr_player_paint(kwr_player *player, const kwr_painter *painter);

/* For help texts. */
const char *kwr_player_keys(void);

#endif
