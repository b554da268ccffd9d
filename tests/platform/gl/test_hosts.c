/* What hosts do when GL fails under them, which no real driver does on request. */
#include "libretro/frontend.h"
#include "libretro/hardware.h"
#include "platform/gl/api.h"
#include "platform/sdl/window.h"

#include "tests/platform/gl/spy.h"

#include <stdio.h>

#define MAP "tests/support/hills/level.tmx"
enum { WIDE = 64, HIGH = 240 };

static kwr_gl_api api;
static uint8_t shown[HIGH][WIDE][4];

static void check_shown(kwr_machine *machine, GLuint framebuffer) {
    static uint32_t wanted[HIGH][WIDE];
    kwr_target target = {wanted, sizeof *wanted, KWR_XRGB8888, {0, 0, WIDE, HIGH}};
    OK(kwr_machine_draw(machine, &target, KWR_REDRAW_ALL, NULL));
    api.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    api.ReadPixels(0, 0, WIDE, HIGH, GL_RGBA, GL_UNSIGNED_BYTE, shown);
    for (int i = 0; i < WIDE * HIGH; i++) {
        const uint8_t *got = shown[HIGH - 1 - i / WIDE][i % WIDE];
        CHECK_EQ(got[0] << 16 | got[1] << 8 | got[2], wanted[i / WIDE][i % WIDE] & KWR_WHITE);
    }
    CHECK((wanted[0][0] ^ wanted[HIGH - 1][0]) & KWR_WHITE);
    api.Clear(GL_COLOR_BUFFER_BIT);
}

static struct {
    enum retro_hw_context_type offered;
    struct retro_hw_render_callback context;
    GLuint framebuffer;
    const void *frame;
    char log[1000];
} frontend;

static uintptr_t current_framebuffer(void) { return frontend.framebuffer; }

static bool environment(unsigned command, void *data) {
    struct retro_hw_render_callback *context = data;
    if (command == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT) return true;
    if (command != RETRO_ENVIRONMENT_SET_HW_RENDER || context->context_type != frontend.offered)
        return false;
    context->get_current_framebuffer = current_framebuffer;
    context->get_proc_address = load_through_spy;
    frontend.context = *context;
    return true;
}

static void take_frame(const void *frame, unsigned width, unsigned height, size_t pitch) {
    CHECK(width == WIDE && height == HIGH &&
          (pitch == 0) == (frame == RETRO_HW_FRAME_BUFFER_VALID));
    frontend.frame = frame;
}

static void take_log(enum retro_log_level level, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (level != RETRO_LOG_INFO) vsnprintf(frontend.log, sizeof frontend.log, format, arguments);
    va_end(arguments);
}

static void make_framebuffer(void) {
    GLuint texture = 0;
    CHECK(kwr_gl_api_load(&api, headless.load, &(kwr_gl_reason){""}));
    api.GenTextures(1, &texture);
    api.BindTexture(GL_TEXTURE_2D, texture);
    api.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, WIDE, HIGH, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    api.GenFramebuffers(1, &frontend.framebuffer);
    api.BindFramebuffer(GL_FRAMEBUFFER, frontend.framebuffer);
    api.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

static kwr_machine *open_map(void) {
    kwr_machine_desc desc = KWR_MACHINE_DESC;
    kwr_machine *machine = NULL;
    desc.kind = kwr_game_kind_for(MAP);
    desc.path = MAP;
    desc.width = WIDE;
    desc.height = HIGH;
    OK(kwr_machine_open(&desc, &machine));
    return machine;
}

Test(core, falls_back_whenever_gl_fails_and_returns_with_a_new_context, .init = open_spied_gl,
     .fini = close_gl) {
    kwr_machine *machine = open_map();
    kwr_video video;
    kwr_frontend = (kwr_frontend_callbacks){environment, take_frame, .log = take_log};
    make_framebuffer();
    CHECK(kwr_video_open(&video, kwr_machine_manifest(machine), KWR_XRGB8888));
    CHECK(!kwr_hardware_request() && strstr(frontend.log, "offers neither"));
    frontend.offered = RETRO_HW_CONTEXT_OPENGLES3;
    CHECK(kwr_hardware_request());

    for (int stage = 0; stage < 4; stage++) {
        const bool failing = stage == 1 || stage == 2;
        spy.error = failing ? GL_OUT_OF_MEMORY : 0;
        spy.draw_calls = 0;
        frontend.log[0] = '\0';
        if (!failing) frontend.context.context_reset();
        kwr_hardware_present(&video, machine, true, true);
        CHECK(frontend.frame == RETRO_HW_FRAME_BUFFER_VALID);
        CHECK_EQ(spy.draw_calls > 0, stage != 2);
        CHECK_EQ(strstr(frontend.log, "CPU, not GL: the GPU is out of memory") != NULL, stage == 1);
        check_shown(machine, frontend.framebuffer);
    }

    frontend.context.context_destroy();
    spy.version = "2.1";
    frontend.context.context_reset();
    kwr_hardware_present(&video, machine, true, true);
    CHECK(frontend.frame == video.own.pixels && strstr(frontend.log, "the driver has 2.1"));
    kwr_hardware_release();
    kwr_video_close(&video);
    kwr_machine_close(machine);
}

static void break_renderer(kwr_window *window, GLenum error) {
    kwr_gl_close(window->gpu.gl);
    window->gpu.gl = kwr_gl_open(load_through_spy, &window->gpu.why);
    spy.error = error;
}

/* SDL's offscreen driver uses EGL too, so the spy's functions reach its context. */
Test(window, replaces_a_lost_context_and_falls_back_if_that_fails_too, .init = open_spied_gl) {
    const kwr_play_options options = {MAP, .width = WIDE, .height = HIGH, .scale = 1, .gl = true};
    kwr_player *player = kwr_player_open(&options);
    kwr_window window;
    setenv("SDL_VIDEODRIVER", "offscreen", 1);
    setenv("EGL_PLATFORM", "surfaceless", 1);
    CHECK(player && SDL_Init(SDL_INIT_VIDEO) == 0);
    CHECK(kwr_window_open(&window, kwr_player_manifest(player), &options));
    CHECK_THAT(window.gpu.gl, "%s", window.gpu.why.text);
    CHECK(kwr_window_show_on_gpu(&window, player) && window.gpu.gl);

    break_renderer(&window, GL_CONTEXT_LOST);
    CHECK(kwr_window_show_on_gpu(&window, player) && window.gpu.gl);
    CHECK(kwr_gl_get_stats(window.gpu.gl).uploaded_bytes > 0);

    break_renderer(&window, GL_CONTEXT_LOST);
    CHECK(kwr_window_show_on_gpu(&window, player) && !window.gpu.gl);
    CHECK(kwr_player_draw(player, &window.target, false));
    kwr_window_close(&window);
    CHECK_EQ(kwr_player_close(player), 0);
}
