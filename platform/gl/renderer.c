/* A renderer's life, and its frames. */
#include "platform/gl/renderer.h"

#include "base/text.h"
#include "render/renderer.h"

#include <stdlib.h>

bool kwr_gl_is_built(kwr_gl_reason *why) {
    (void)why;
    return true;
}

kwr_gl *kwr_gl_open(kwr_gl_loader load, kwr_gl_reason *why) {
    kwr_gl *gl = calloc(1, sizeof *gl);
    if (!gl) kwr_format_text(why->text, sizeof why->text, "out of memory");
    if (!gl || !kwr_gl_api_load(&gl->api, load, why)) {
        free(gl);
        return NULL;
    }

    const char *renderer = gl->api.GetString(GL_RENDERER);
    kwr_format_text(gl->name, sizeof gl->name, "%s, %s", renderer ? renderer : "unnamed",
                    gl->api.GetString(GL_VERSION));
    gl->api.GetIntegerv(GL_MAX_TEXTURE_SIZE, &gl->largest_side);
    gl->largest_side = kwr_min(gl->largest_side, KWR_FRAME_MAX_SIDE);
    for (int i = 0; i < KWR_GL_HEAP_COUNT; i++) gl->heaps[i].top = KWR_GL_FIRST_ADDRESS;
    kwr_gl_make_plain_array(gl);
    return gl;
}

void kwr_gl_abandon(kwr_gl *gl) {
    if (!gl) return;
    kwr_gl_detach_all(gl);
    for (int i = 0; i < KWR_GL_HEAP_COUNT; i++) free(gl->heaps[i].gaps);
    free(gl);
}

void kwr_gl_close(kwr_gl *gl) {
    if (!gl) return;
    const kwr_gl_api *api = &gl->api;
    for (int i = 0; i < KWR_GL_HEAP_COUNT; i++) api->DeleteTextures(1, &gl->heaps[i].texture);
    for (int i = 0; i < KWR_GL_PROGRAM_COUNT; i++) api->DeleteProgram(gl->programs[i].id);
    for (size_t i = 0; i < KWR_COUNT(gl->streams); i++) {
        api->DeleteVertexArrays(1, &gl->streams[i].vertex_array);
        api->DeleteBuffers(1, &gl->streams[i].buffer);
    }

    for (size_t i = 0; i < KWR_COUNT(gl->spares); i++) kwr_gl_delete_canvas(gl, &gl->spares[i]);
    kwr_gl_delete_canvas(gl, &gl->frame);
    api->DeleteVertexArrays(1, &gl->plain_array);
    api->DeleteBuffers(1, &gl->indices);
    kwr_gl_abandon(gl);
}

const char *kwr_gl_name(const kwr_gl *gl) { return gl->name; }
bool kwr_gl_is_broken(const kwr_gl *gl) { return gl->broken; }
kwr_gl_stats kwr_gl_get_stats(const kwr_gl *gl) { return gl->stats; }
void kwr_gl_finish(kwr_gl *gl) { gl->api.Finish(); }

kwr_status kwr_gl_check(kwr_gl *gl) {
    GLenum error = gl->api.GetError();
    if (!error) return KWR_OK;
    gl->broken = true;
    if (error == GL_OUT_OF_MEMORY)
        return kwr_fail(gl->engine, KWR_ERR_MEMORY, "the GPU is out of memory");
    if (error == GL_CONTEXT_LOST)
        return kwr_fail(gl->engine, KWR_ERR_REFUSED, "the GL context was lost");
    return kwr_fail(gl->engine, KWR_ERR_REFUSED, "the GL driver reported error 0x%x",
                    (unsigned)error);
}

void kwr_gl_enter(kwr_gl *gl) {
    static const GLenum unwanted[] = {GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_DITHER,
                                      GL_SCISSOR_TEST};
    const kwr_gl_api *api = &gl->api;
    for (size_t i = 0; i < KWR_COUNT(unwanted); i++) api->Disable(unwanted[i]);
    api->ColorMask(true, true, true, true);
    api->BlendEquation(GL_FUNC_ADD);
    api->PixelStorei(GL_UNPACK_ALIGNMENT, 4);
    api->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    api->PixelStorei(GL_PACK_ALIGNMENT, 4);
    api->PixelStorei(GL_PACK_ROW_LENGTH, 0);
    api->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    api->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
}

void kwr_gl_leave(kwr_gl *gl) {
    const kwr_gl_api *api = &gl->api;
    api->Disable(GL_SCISSOR_TEST);
    api->Disable(GL_BLEND);
    api->UseProgram(0);
    api->BindVertexArray(0);
    api->BindBuffer(GL_ARRAY_BUFFER, 0);
    api->BindFramebuffer(GL_FRAMEBUFFER, 0);
    api->ActiveTexture(GL_TEXTURE0);
}

/* Errors that the host left are not ours, but a lost context is. */
static kwr_status clear_errors(kwr_gl *gl) {
    enum { KINDS_OF_ERROR = 8 };
    for (int i = 0; i < KINDS_OF_ERROR && !gl->broken; i++) {
        GLenum error = gl->api.GetError();
        if (!error) break;
        gl->broken = error == GL_CONTEXT_LOST;
    }
    return gl->broken ? kwr_fail(gl->engine, KWR_ERR_REFUSED, "the GL context was lost") : KWR_OK;
}

static kwr_status bind_heaps(kwr_gl *gl) {
    static const uint32_t white = UINT32_MAX;
    for (GLuint unit = 0; unit < KWR_GL_UNIT_COUNT; unit++) gl->api.BindSampler(unit, 0);
    for (kwr_gl_heap_name name = 0; name < KWR_GL_HEAP_COUNT; name++) {
        gl->api.ActiveTexture(GL_TEXTURE0 + name);
        gl->api.BindTexture(GL_TEXTURE_2D_ARRAY, gl->heaps[name].texture);
        if (gl->heaps[name].texture) continue;
        KWR_TRY(kwr_gl_resize_block(gl, name, &(kwr_gl_block){0}, 1));
        if (name == KWR_GL_PIXELS) kwr_gl_write(gl, name, 0, &white, 1);
    }
    return KWR_OK;
}

static kwr_status draw_lineup(kwr_gl *gl, const kwr_gl_surface *surface,
                              const kwr_frame_desc *frame) {
    kwr_gl_mirror *mirror = gl->mirror;
    mirror->quads.count = 0;
    kwr_tile_cache_start_frame(&mirror->cache, false);
    KWR_TRY(kwr_line_up(gl->engine, &mirror->lineup, frame->area));
    KWR_TRY(kwr_effects_plan(gl->engine, &mirror->effects, &mirror->lineup, frame, NULL));
    for (uint32_t i = 0; i < mirror->lineup.entries.count; i++) {
        if (kwr_effects_take(&mirror->effects, i)) {
            kwr_node_range nodes = mirror->effects.ranges.items[i];
            KWR_TRY(kwr_gl_draw_nodes(gl, surface, nodes.first, nodes.end));
            continue;
        }
        kwr_lineup_entry entry = mirror->lineup.entries.items[i];
        const kwr_effect_node node = {.kind = KWR_NODE_PASS,
                                      .camera = entry.camera->object.id,
                                      .layer = entry.layer,
                                      .blend =
                                          entry.layer ? entry.layer->desc.blend : KWR_BLEND_NORMAL,
                                      .view = kwr_view_of(frame, entry),
                                      .background = entry.camera->desc.background};
        kwr_gl_surface part = *surface;
        part.clip = node.view.clip;
        KWR_TRY(kwr_gl_draw_pass(gl, &part, &node));
    }
    return KWR_OK;
}

static kwr_status draw_frame(kwr_gl *gl, kwr_frame_desc frame) {
    const kwr_gl_surface surface = {.canvas = &gl->frame,
                                    .clip = kwr_bounds_in_area(frame.area, frame.area),
                                    .opaque = frame.format != KWR_ARGB8888};
    KWR_TRY(bind_heaps(gl));
    kwr_gl_size_canvas(gl, &gl->frame, frame.area.width, frame.area.height);
    gl->api.Enable(GL_SCISSOR_TEST);
    if (!frame.overlay)
        kwr_gl_clear(gl, &surface,
                     kwr_premultiply(frame.background | (surface.opaque ? ~KWR_WHITE : 0)));
    frame.format = KWR_ARGB8888;
    frame.hiding = false;
    frame.workers = gl->mirror->scratch.workers = 1;
    KWR_TRY(draw_lineup(gl, &surface, &frame));
    return kwr_gl_check(gl);
}

kwr_status kwr_gl_draw(kwr_gl *gl, kwr_engine *engine, const kwr_frame_desc *frame) {
    gl->engine = engine;
    KWR_TRY(kwr_check_frame(engine, frame));
    if (kwr_max(frame->area.width, frame->area.height) > gl->largest_side)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "a frame of %dx%d is past this GPU's %d pixels a side",
                        (int)frame->area.width, (int)frame->area.height, (int)gl->largest_side);
    KWR_TRY(clear_errors(gl));
    KWR_TRY(kwr_gl_attach(gl, engine));
    if (!frame->overlay) {
        gl->stats = (kwr_gl_stats){0};
        gl->streams_used = 0;
    }

    for (size_t i = 0; i < KWR_COUNT(gl->spares); i++) gl->spares[i].in_use = false;
    kwr_gl_enter(gl);
    kwr_status status = draw_frame(gl, *frame);
    kwr_gl_leave(gl);
    return status;
}
