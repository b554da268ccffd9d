/* Sound files to sounds. */
#ifndef KWR_FORMATS_SOUND_H
#define KWR_FORMATS_SOUND_H

#include "audio/sound.h"
#include "formats/files.h"

/* What a decoder found. Its caller owns `samples` and `stream`, even after a failure. */
typedef struct kwr_recording {
    kwr_sound_desc desc; /* Its loop points are the file's, unchecked. */
    int16_t *samples;
    kwr_stream *stream;
} kwr_recording;

/* Their messages leave out the path. A stream takes a share of the file's bytes. */
kwr_status kwr_wav_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out);
kwr_status kwr_ogg_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out);

/* Checks and notes what every format's header gives. */
kwr_status kwr_recording_describe(kwr_engine *engine, kwr_recording *recording, uint32_t rate,
                                  uint32_t channels, uint64_t frame_count);

#endif
