/* Hardware rendering: the GL renderer in a context that the frontend owns, and may replace. */
#ifndef KWR_LIBRETRO_HARDWARE_H
#define KWR_LIBRETRO_HARDWARE_H

#include "libretro/video.h"

/* While content is being loaded. Gives false after saying why the CPU will draw. */
bool kwr_hardware_request(void);
void kwr_hardware_release(void);

/* As kwr_video_present, which it calls while there is no context. */
void kwr_hardware_present(kwr_video *video, kwr_machine *machine, bool wanted, bool duping);

#endif
