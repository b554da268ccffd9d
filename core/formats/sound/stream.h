/* Compressed sounds. A short one is decoded when it loads, and a long one as it plays.
 *
 * States hold no decoder, so a codec must give the very same samples after a seek as when it plays
 * through. */
#ifndef KWR_FORMATS_STREAM_H
#define KWR_FORMATS_STREAM_H

#include "formats/sound/sound.h"

/* `source` is what all of a sound's decoders share, and never change. */
typedef struct kwr_codec {
    /* Makes a decoder that stands at frame 0. */
    kwr_status (*open)(kwr_engine *engine, const void *source, void **decoder);
    void (*seek)(void *decoder, uint32_t frame);
    /* Gives how many frames it decoded, which is at least one unless it can decode no more. */
    uint32_t (*read)(void *decoder, int16_t *to, uint32_t count);
    void (*close)(kwr_engine *engine, void *decoder);
    void (*release)(kwr_engine *engine, void *source);
} kwr_codec;

/* Gives a recording, which is described already, its samples or its stream. It takes `source` over,
 * even on failure. */
kwr_status kwr_recording_stream(kwr_engine *engine, kwr_recording *recording,
                                const kwr_codec *codec, void *source);

#endif
