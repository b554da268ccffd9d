#ifndef KWR_AUDIO_SOUND_H
#define KWR_AUDIO_SOUND_H

#include "base/engine.h"

#include <kawara/sound.h>

#define KWR_SOUND_MIN_RATE 1000
#define KWR_SOUND_MAX_RATE 192000
#define KWR_SOUND_MAX_FRAMES (1 << 29)
#define KWR_VIEW_FRAMES 1024

/* A decoder. It is a cache: what it gives must not depend on what it was asked before. */
typedef struct kwr_stream kwr_stream;
struct kwr_stream {
    /* Up to KWR_VIEW_FRAMES frames within the sound, which last until the next call. */
    const int16_t *(*view)(kwr_stream *stream, uint32_t first, uint32_t count);
    /* Gets ready to be read in that many places at once. If it cannot, it is only slower. */
    void (*reserve)(kwr_engine *engine, kwr_stream *stream, uint32_t places);
    void (*release)(kwr_engine *engine, kwr_stream *stream);
};

typedef struct kwr_sound_object {
    kwr_object object;
    kwr_sound_desc desc; /* With `loop_end` filled in. */
    int16_t *own_samples;
    kwr_stream *stream;
} kwr_sound_object;

extern const kwr_kind kwr_sound_kind;

/* Makes a sound of engine memory or, within an asset, of a stream. It takes them over, even on
 * failure. */
kwr_status kwr_sound_adopt(kwr_engine *engine, kwr_sound_desc desc, int16_t *samples,
                           kwr_stream *stream, kwr_sound *out);

#endif
