/* The frontend's callbacks, and talking to it. libretro has no context pointer, so these are
 * global. */
#ifndef KWR_LIBRETRO_FRONTEND_H
#define KWR_LIBRETRO_FRONTEND_H

#include <kawara/engine.h>
#include <libretro.h>

typedef struct kwr_frontend_callbacks {
    retro_environment_t environment;
    retro_video_refresh_t video;
    retro_audio_sample_batch_t audio;
    retro_input_poll_t poll;
    retro_input_state_t input;
    retro_log_printf_t log;
    const struct retro_vfs_interface *vfs;
    unsigned vfs_version;
    char last_error[512]; /* That was logged. */
} kwr_frontend_callbacks;

extern kwr_frontend_callbacks kwr_frontend;

/* May be called again and again. What an earlier call was granted is kept. */
void kwr_frontend_connect(retro_environment_t environment);
/* An environment call. Any of them may fail. */
bool kwr_frontend_ask(unsigned command, const void *data);
/* For the calls that fill in a bool. False if the call fails. */
bool kwr_frontend_flag(unsigned command);

/* A kwr_logger. Errors also go on the screen. */
void kwr_frontend_log(void *user, kwr_log_level level, const char *message);
void kwr_frontend_show(const char *message);

#endif
