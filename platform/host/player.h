/* All of a stand-alone host that does not depend on its display, input or sound devices: opening a
 * game, its save file, replays, reloading, rewinding, quick saves, screenshots, the menu and the
 * overlay. */
#ifndef KWR_HOST_PLAYER_H
#define KWR_HOST_PLAYER_H

#include "platform/host/options.h"

#include <kawara/machine.h>

typedef struct kwr_player kwr_player;

/* With no path it opens the bundled menu, and a bare name that is no file opens that bundled ROM.
 * NULL after saying why. From now on SIGINT, SIGTERM and SIGHUP end the game in good order. */
kwr_player *kwr_player_open(const kwr_play_options *options);
/* Tells the game, writes the save, the settings and any recording, and gives the exit code. */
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
/* For a button of the host's own. It does nothing if the game has turned the menu off. */
void kwr_player_toggle_menu(kwr_player *player);
/* For a host that may be ended without warning: tells the game that it has lost the focus, or
 * `for_good` that the player is leaving, and writes saves and settings now. Ticks may follow. */
void kwr_player_suspend(kwr_player *player, bool for_good);
/* Why the game has stopped, or NULL. It lasts until the next call to the player. */
const char *kwr_player_failure(kwr_player *player);

/* What a host should do with its devices. */
typedef struct kwr_player_requests {
    /* As the player's settings allow. `full_screen` is given once, and may be the menu's. */
    kwr_requests game;
    kwr_scaling scaling;
    bool menu_is_open;
} kwr_player_requests;

/* Before the first frame, and after each. */
kwr_player_requests kwr_player_take_requests(kwr_player *player);

/* One 1/60 s. Unless the game is shipped, F1 to F10 work the player and the game does not see them.
 * Of the input's `host`, the caller sets KWR_HOST_AWAY and KWR_HOST_FULL_SCREEN. Gives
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
