/* Sound through ALSA's library, which is looked for at run time: not every device has it. */
#ifndef KWR_CONSOLE_SPEAKER_H
#define KWR_CONSOLE_SPEAKER_H

#include "base/common.h"

typedef struct kwr_speaker kwr_speaker;

/* `device` is an ALSA name, such as "default". NULL after a warning. */
kwr_speaker *kwr_speaker_open(const char *device);
/* One step's sound. It never waits: what does not fit is dropped. */
void kwr_speaker_play(kwr_speaker *speaker, const int16_t *samples);
void kwr_speaker_close(kwr_speaker *speaker); /* NULL is allowed. */

#endif
