/* SDL's keyboard, mouse, fingers and pads, gathered into one kwr_input for each step. */
#ifndef KWR_SDL_DEVICES_H
#define KWR_SDL_DEVICES_H

#include "platform/sdl/window.h"

/* Starts zeroed. */
typedef struct kwr_devices {
    kwr_input held;
    kwr_input tapped; /* All that went down since the last step, even if it is up again. */
    SDL_GameController *pads[KWR_PADS];
    SDL_FingerID fingers[KWR_TOUCHES];
    bool a_on_right; /* SDL names the face buttons as on a Nintendo pad. */
    bool has_mouse;  /* It has moved. */
    char typed[256]; /* That no step has taken yet. An input method may give a whole sentence. */
    bool rumbles[KWR_PADS];
} kwr_devices;

void kwr_devices_handle(kwr_devices *devices, const kwr_window *window, const SDL_Event *event);
kwr_input kwr_devices_take(kwr_devices *devices);
/* Once in each frame. */
void kwr_devices_follow(kwr_devices *devices, const kwr_requests *requests);
/* Whether the system's cursor should show, under that video driver of SDL's. */
bool kwr_devices_may_point(const kwr_devices *devices, const char *driver);
void kwr_devices_close(kwr_devices *devices);

#endif
