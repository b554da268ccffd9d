/* Giving the frontend a picture, with as little drawing as it allows. */
#ifndef KWR_LIBRETRO_VIDEO_H
#define KWR_LIBRETRO_VIDEO_H

#include <kawara/machine.h>

typedef struct kwr_video {
    kwr_target own;
    bool can_dupe;
    bool own_is_current;      /* It holds the picture that the machine drew last. */
    bool frontend_is_current; /* The frontend is known to show that picture. */
    /* With no video driver RetroArch wants no frame at all, and yet takes screenshots of them. So
     * frames are skipped only once some frame is known to be shown. */
    bool may_skip;
    bool failing;
} kwr_video;

/* Takes the other format if the frontend refuses this one. Gives false after saying why. */
bool kwr_video_open(kwr_video *video, const kwr_manifest *manifest, kwr_format format);
void kwr_video_close(kwr_video *video);

/* Once in each frame, whether or not the frontend wants it. */
void kwr_video_present(kwr_video *video, kwr_machine *machine, bool wanted, bool duping);

#endif
