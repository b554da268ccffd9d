/* All that a build with GL=0 has of this folder, so that hosts need no conditions of their own. No
 * renderer ever opens, so only the first four are called. */
#include "platform/gl/gl.h"

bool kwr_gl_is_built(kwr_gl_reason *why) {
    *why = (kwr_gl_reason){"this build was made with GL=0"};
    return false;
}

kwr_gl *kwr_gl_open(kwr_gl_loader load, kwr_gl_reason *why) {
    (void)load;
    kwr_gl_is_built(why);
    return NULL;
}

void kwr_gl_close(kwr_gl *gl) { (void)gl; }
void kwr_gl_abandon(kwr_gl *gl) { (void)gl; }

const char *kwr_gl_name(const kwr_gl *gl) { return (void)gl, ""; }
bool kwr_gl_is_broken(const kwr_gl *gl) { return (void)gl, true; }
kwr_gl_stats kwr_gl_get_stats(const kwr_gl *gl) { return (void)gl, (kwr_gl_stats){0}; }
void kwr_gl_finish(kwr_gl *gl) { (void)gl; }
void kwr_gl_put_frame(kwr_gl *gl, const kwr_target *picture) { (void)gl, (void)picture; }

void kwr_gl_present(kwr_gl *gl, uint32_t framebuffer, int32_t height, kwr_rect place) {
    (void)gl, (void)framebuffer, (void)height, (void)place;
}

kwr_status kwr_gl_draw(kwr_gl *gl, kwr_engine *engine, const kwr_frame_desc *frame) {
    return (void)gl, (void)engine, (void)frame, KWR_ERR_REFUSED;
}

kwr_status kwr_gl_render(kwr_gl *gl, kwr_engine *engine, const kwr_target *target) {
    return (void)gl, (void)engine, (void)target, KWR_ERR_REFUSED;
}
