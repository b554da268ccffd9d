#include "libretro/hardware.h"

#include "libretro/frontend.h"
#include "platform/gl/gl.h"

#include <stdio.h>

/* The frontend's callbacks have no user pointer. */
static struct hardware {
    struct retro_hw_render_callback context;
    kwr_gl *gl;
    bool granted; /* And no context has come or gone since. */
    bool gave_up; /* On this context. The CPU draws, and GL only hands its pictures over. */
} hardware;

static bool fall_back(const char *why) {
    char text[400];
    snprintf(text, sizeof text, "Drawing with the CPU, not GL: %s", why);
    kwr_frontend_log(NULL, KWR_LOG_WARNING, text);
    kwr_frontend_show(text);
    return false;
}

/* It may come with no context_destroy before it, when the old context was lost. */
static void context_reset(void) {
    kwr_gl_reason why;
    kwr_gl_abandon(hardware.gl);
    hardware.gl = kwr_gl_open(hardware.context.get_proc_address, &why);
    hardware.granted = hardware.gave_up = false;
    if (!hardware.gl) {
        fall_back(why.text);
        return;
    }
    snprintf(why.text, sizeof why.text, "Drawing with GL: %s", kwr_gl_name(hardware.gl));
    kwr_frontend_log(NULL, KWR_LOG_INFO, why.text);
}

static void context_destroy(void) {
    kwr_gl_close(hardware.gl);
    hardware.gl = NULL;
    hardware.granted = false;
}

static bool ask_for(enum retro_hw_context_type type, unsigned major, unsigned minor) {
    hardware.context = (struct retro_hw_render_callback){.context_type = type,
                                                         .context_reset = context_reset,
                                                         .context_destroy = context_destroy,
                                                         .bottom_left_origin = true,
                                                         .version_major = major,
                                                         .version_minor = minor};
    hardware.granted = kwr_frontend_ask(RETRO_ENVIRONMENT_SET_HW_RENDER, &hardware.context);
    return hardware.granted;
}

bool kwr_hardware_request(void) {
    kwr_gl_reason why;
    if (!kwr_gl_is_built(&why)) return fall_back(why.text);
    /* RetroArch would grant a context, and then fail to start the driver for it. */
    unsigned preferred = RETRO_HW_CONTEXT_DUMMY;
    kwr_frontend_ask(RETRO_ENVIRONMENT_GET_PREFERRED_HW_RENDER, &preferred);
    if (preferred == RETRO_HW_CONTEXT_NONE)
        return fall_back("the frontend's video driver has no hardware rendering");
    /* RetroArch's gl driver cannot start with a core profile. With no version it gives the newest
     * that the GPU has, which kwr_gl_open then checks. */
    if (preferred == RETRO_HW_CONTEXT_OPENGL && ask_for(RETRO_HW_CONTEXT_OPENGL, 0, 0)) return true;
    return ask_for(RETRO_HW_CONTEXT_OPENGL_CORE, 3, 3) ||
           ask_for(RETRO_HW_CONTEXT_OPENGLES3, 3, 0) ||
           fall_back("the frontend offers neither OpenGL 3.3 nor OpenGL ES 3.0");
}

void kwr_hardware_release(void) {
    kwr_gl_abandon(hardware.gl);
    hardware = (struct hardware){0};
}

static void draw(const kwr_video *video, kwr_machine *machine) {
    kwr_engine *engine = kwr_machine_picture(machine);
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.area = video->own.area;
    if (engine && !hardware.gave_up && kwr_gl_draw(hardware.gl, engine, &frame) != KWR_OK) {
        hardware.gave_up = true;
        fall_back(kwr_error_message(engine));
    }
    if (hardware.gave_up && kwr_machine_draw(machine, &video->own, KWR_REDRAW_ALL, NULL) == KWR_OK)
        kwr_gl_put_frame(hardware.gl, &video->own);
    kwr_gl_present(hardware.gl, (uint32_t)hardware.context.get_current_framebuffer(),
                   frame.area.height, frame.area);
}

void kwr_hardware_present(kwr_video *video, kwr_machine *machine, bool wanted, bool duping) {
    /* Run-ahead's second instance is granted the context that the first has, and is never told. */
    if (hardware.granted && wanted && hardware.context.get_proc_address) context_reset();
    if (!hardware.gl) {
        kwr_video_present(video, machine, wanted, duping);
        return;
    }
    bool skipped = !wanted && video->can_dupe;
    if (!skipped) draw(video, machine);
    video->own_is_current = video->frontend_is_current = false;
    if (kwr_frontend.video)
        kwr_frontend.video(skipped ? NULL : RETRO_HW_FRAME_BUFFER_VALID,
                           (unsigned)video->own.area.width, (unsigned)video->own.area.height, 0);
}
