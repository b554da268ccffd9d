#include "platform/console/speaker.h"

#include "platform/host/arguments.h"

#include <dlfcn.h>
#include <kawara/sound.h>
#include <stdlib.h>

/* From alsa/pcm.h, which cross builds do not have. */
enum {
    STREAM_PLAYBACK = 0,
    MODE_NONBLOCK = 1,
    ACCESS_RW_INTERLEAVED = 3,
    STATE_PREPARED = 2,
    FORMAT_S16 = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 2 : 3
};

enum { BUFFER_MICROSECONDS = 100000, CUSHION_FRAMES = 2 * KWR_STEP_FRAMES };

struct kwr_speaker {
    void *pcm;
    int (*open)(void **pcm, const char *name, int stream, int mode);
    int (*set_params)(void *pcm, int format, int access, unsigned channels, unsigned rate,
                      int resample, unsigned latency);
    long (*writei)(void *pcm, const void *frames, unsigned long count);
    int (*recover)(void *pcm, int error, int silent);
    int (*state)(void *pcm);
    int (*start)(void *pcm);
    int (*close)(void *pcm);
    const char *(*strerror)(int error);
};

/* ISO C has no cast from an object's pointer to a function's. */
static bool find(void *library, const char *name, void *function) {
    void *address = dlsym(library, name);
    memcpy(function, &address, sizeof address);
    return address;
}

static const char *connect_to(kwr_speaker *speaker, const char *device) {
    void *library = dlopen("libasound.so.2", RTLD_NOW | RTLD_GLOBAL);
    if (!library || !find(library, "snd_pcm_open", &speaker->open) ||
        !find(library, "snd_pcm_set_params", &speaker->set_params) ||
        !find(library, "snd_pcm_writei", &speaker->writei) ||
        !find(library, "snd_pcm_recover", &speaker->recover) ||
        !find(library, "snd_pcm_state", &speaker->state) ||
        !find(library, "snd_pcm_start", &speaker->start) ||
        !find(library, "snd_pcm_close", &speaker->close) ||
        !find(library, "snd_strerror", &speaker->strerror))
        return "this system has no usable libasound.so.2";
    int error = speaker->open(&speaker->pcm, device, STREAM_PLAYBACK, MODE_NONBLOCK);
    if (error < 0) speaker->pcm = NULL;
    else
        error = speaker->set_params(speaker->pcm, FORMAT_S16, ACCESS_RW_INTERLEAVED, 2,
                                    KWR_SAMPLE_RATE, 1, BUFFER_MICROSECONDS);
    return error < 0 ? speaker->strerror(error) : NULL;
}

kwr_speaker *kwr_speaker_open(const char *device) {
    kwr_speaker *speaker = calloc(1, sizeof *speaker);
    const char *why = speaker ? connect_to(speaker, device) : "out of memory";
    if (!why) return speaker;
    kwr_complain("warning: there will be no sound on '%s': %s", device, why);
    kwr_speaker_close(speaker);
    return NULL;
}

/* Left to itself, ALSA would start with a full buffer, and have no room for an early step. */
static long write_step(const kwr_speaker *speaker, const int16_t *samples) {
    static const int16_t silence[2 * CUSHION_FRAMES];
    if (speaker->state(speaker->pcm) == STATE_PREPARED) {
        speaker->writei(speaker->pcm, silence, CUSHION_FRAMES);
        speaker->start(speaker->pcm);
    }
    return speaker->writei(speaker->pcm, samples, KWR_STEP_FRAMES);
}

void kwr_speaker_play(kwr_speaker *speaker, const int16_t *samples) {
    long written = write_step(speaker, samples);
    if (written < 0 && speaker->recover(speaker->pcm, (int)written, 1) == 0)
        write_step(speaker, samples);
}

/* The library stays loaded, as its plug-ins may have threads. */
void kwr_speaker_close(kwr_speaker *speaker) {
    if (speaker && speaker->pcm) speaker->close(speaker->pcm);
    free(speaker);
}
