/* The frontend's pads, keyboard, mouse and pointer, as one kwr_input. */
#ifndef KWR_LIBRETRO_PORTS_H
#define KWR_LIBRETRO_PORTS_H

#include "libretro/settings.h"

#include <kawara/machine.h>
#include <libretro.h>

/* Starts zeroed. */
typedef struct kwr_ports {
    bool unplugged[KWR_PADS];
    bool bitmasks;
    retro_set_rumble_state_t set_rumble; /* NULL if the frontend has none. */
    kwr_rumble rumble[KWR_PADS];
} kwr_ports;

/* Tells the frontend what the ports take and what the buttons do. */
void kwr_ports_describe(kwr_ports *ports, bool for_viewer);
/* It keeps nothing from frame to frame: where the mouse was comes from the machine's state. */
kwr_input kwr_ports_read(const kwr_ports *ports, const kwr_settings *settings,
                         const kwr_machine *machine);
/* After each frame, and with zeroes as the content closes. */
void kwr_ports_rumble(kwr_ports *ports, const kwr_rumble rumble[KWR_PADS]);

#endif
