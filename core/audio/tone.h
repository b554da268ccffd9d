/* A tone is a mono sound at the mixer's rate, any part of which can be worked out on demand. */
#ifndef KWR_AUDIO_TONE_H
#define KWR_AUDIO_TONE_H

#include "base/engine.h"

#include <kawara/sound.h>

kwr_status kwr_check_tone(kwr_engine *engine, const kwr_tone_desc *tone);
void kwr_tone_transfer(kwr_io *io, kwr_tone_desc *tone);

/* At least one. */
uint32_t kwr_tone_frames(const kwr_tone_desc *tone);
void kwr_tone_render(const kwr_tone_desc *tone, uint32_t first, uint32_t count, int16_t *samples);

#endif
