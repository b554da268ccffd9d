#include "libretro/video.h"

#include "libretro/frontend.h"

#include <stdlib.h>

static enum retro_pixel_format their_name_for(kwr_format format) {
    return format == KWR_RGB565 ? RETRO_PIXEL_FORMAT_RGB565 : RETRO_PIXEL_FORMAT_XRGB8888;
}

static size_t bytes_a_pixel(kwr_format format) { return format == KWR_RGB565 ? 2 : 4; }

static bool set_format(kwr_format format) {
    const enum retro_pixel_format theirs = their_name_for(format);
    return kwr_frontend_ask(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &theirs);
}

static bool refuse(const char *why) {
    kwr_frontend_log(NULL, KWR_LOG_ERROR, why);
    return false;
}

bool kwr_video_open(kwr_video *video, const kwr_manifest *manifest, kwr_format format) {
    if (!set_format(format)) {
        format = format == KWR_RGB565 ? KWR_XRGB8888 : KWR_RGB565;
        if (!set_format(format)) return refuse("the frontend takes neither XRGB8888 nor RGB565");
    }
    size_t pitch = (size_t)manifest->width * bytes_a_pixel(format);
    *video = (kwr_video){.own = {calloc((size_t)manifest->height, pitch),
                                 (ptrdiff_t)pitch,
                                 format,
                                 {0, 0, manifest->width, manifest->height}},
                         .can_dupe = kwr_frontend_flag(RETRO_ENVIRONMENT_GET_CAN_DUPE)};
    return video->own.pixels || refuse("there is no memory for the screen");
}

void kwr_video_close(kwr_video *video) { free(video->own.pixels); }

static void hand_over(const kwr_target *target, bool dupe) {
    if (kwr_frontend.video)
        kwr_frontend.video(dupe ? NULL : target->pixels, (unsigned)target->area.width,
                           (unsigned)target->area.height, (size_t)target->pitch);
}

static void skip(kwr_video *video) {
    /* With run-ahead, a second copy of the core may be drawing what is shown. */
    video->frontend_is_current = false;
    hand_over(&video->own, video->can_dupe);
}

static bool borrow_buffer(kwr_target *target) {
    const unsigned width = (unsigned)target->area.width, height = (unsigned)target->area.height;
    const size_t pixel = bytes_a_pixel(target->format);
    struct retro_framebuffer lent = {.width = width,
                                     .height = height,
                                     .access_flags =
                                         RETRO_MEMORY_ACCESS_READ | RETRO_MEMORY_ACCESS_WRITE};
    if (!kwr_frontend_ask(RETRO_ENVIRONMENT_GET_CURRENT_SOFTWARE_FRAMEBUFFER, &lent) ||
        !lent.data || lent.format != their_name_for(target->format) || lent.width != width ||
        lent.height != height || lent.pitch < width * pixel ||
        (lent.pitch | (uintptr_t)lent.data) % pixel)
        return false;
    target->pixels = lent.data;
    target->pitch = (ptrdiff_t)lent.pitch;
    return true;
}

void kwr_video_present(kwr_video *video, kwr_machine *machine, bool wanted, bool duping) {
    video->may_skip |= wanted;
    if (!wanted && video->may_skip) {
        skip(video);
        return;
    }
    kwr_target target = video->own;
    bool borrowed = borrow_buffer(&target), drawn = false;
    bool may_dupe = duping && video->can_dupe && video->frontend_is_current;
    kwr_redraw redraw = !borrowed && video->own_is_current ? KWR_REDRAW_CHANGES
                        : may_dupe                         ? KWR_REDRAW_IF_CHANGED
                                                           : KWR_REDRAW_ALL;
    bool failed = kwr_machine_draw(machine, &target, redraw, &drawn) != KWR_OK;
    if (failed && !video->failing) refuse(kwr_machine_error_message(machine));
    video->failing = failed;
    if (failed) {
        skip(video);
        return;
    }
    if (drawn) video->own_is_current = !borrowed;
    video->frontend_is_current = wanted;
    hand_over(&target, may_dupe && !drawn);
}
