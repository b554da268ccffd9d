/* Sound files to sounds. */
#ifndef KWR_FORMATS_SOUND_H
#define KWR_FORMATS_SOUND_H

#include "audio/sound.h"
#include "formats/files.h"

/* What comments say of the loop, in frames. Zero where they say nothing. */
typedef struct kwr_loop_tags {
    uint32_t start, end, length;
} kwr_loop_tags;

/* What a decoder found. Its caller owns `samples` and `stream`, even after a failure. */
typedef struct kwr_recording {
    const char *path;    /* For warnings. */
    kwr_sound_desc desc; /* Its loop points are the file's, unchecked. */
    kwr_loop_tags tags;
    int16_t *samples;
    kwr_stream *stream;
} kwr_recording;

/* Their messages leave out the path. A stream takes a share of the file's bytes. */
kwr_status kwr_wav_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out);
kwr_status kwr_ogg_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out);
kwr_status kwr_mp3_decode(kwr_engine *engine, kwr_bytes file, kwr_recording *out);

/* Checks and notes what every format's header gives. */
kwr_status kwr_recording_describe(kwr_engine *engine, kwr_recording *recording, uint32_t rate,
                                  uint32_t channels, uint64_t frame_count);

/* Takes note of a comment such as "LOOPSTART=44100", once the rate is known. */
void kwr_recording_hear_comment(kwr_engine *engine, kwr_recording *recording, const char *comment);
/* The same for those of an ID3v2 tag. */
void kwr_recording_hear_id3(kwr_engine *engine, kwr_recording *recording, const uint8_t *bytes,
                            size_t size);
/* Of the ID3v2 tag that these bytes start with, or zero. It may be past their end. */
size_t kwr_id3_size(const uint8_t *bytes, size_t size);

#endif
