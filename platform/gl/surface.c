#include "platform/gl/renderer.h"

enum { ITEMS_AN_INSTANCE = 256, INDICES_AN_ITEM = 6 };

GLuint kwr_gl_new_texture(kwr_gl *gl, GLuint unit, GLenum target) {
    const kwr_gl_api *api = &gl->api;
    GLuint texture = 0;
    api->GenTextures(1, &texture);
    api->ActiveTexture(GL_TEXTURE0 + unit);
    api->BindTexture(target, texture);
    api->TexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    api->TexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return texture;
}

void kwr_gl_delete_canvas(kwr_gl *gl, kwr_gl_canvas *canvas) {
    gl->api.DeleteFramebuffers(1, &canvas->framebuffer);
    gl->api.DeleteTextures(1, &canvas->texture);
}

void kwr_gl_size_canvas(kwr_gl *gl, kwr_gl_canvas *canvas, int32_t width, int32_t height) {
    const kwr_gl_api *api = &gl->api;
    if (canvas->width == width && canvas->height == height) return;
    kwr_gl_delete_canvas(gl, canvas);
    canvas->width = width;
    canvas->height = height;
    canvas->texture = kwr_gl_new_texture(gl, KWR_GL_CANVAS_UNIT, GL_TEXTURE_2D);
    api->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    api->GenFramebuffers(1, &canvas->framebuffer);
    api->BindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
    api->FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, canvas->texture,
                              0);
}

void kwr_gl_bind_canvas(kwr_gl *gl, GLuint unit, const kwr_gl_canvas *canvas) {
    gl->api.ActiveTexture(GL_TEXTURE0 + unit);
    gl->api.BindTexture(GL_TEXTURE_2D, canvas->texture);
}

kwr_status kwr_gl_borrow_surface(kwr_gl *gl, kwr_rect area, kwr_gl_surface *out) {
    enum { STEP = 64 }; /* So that a growing blur does not make a canvas in each frame. */
    kwr_gl_canvas *canvas = gl->spares, *end = canvas + KWR_COUNT(gl->spares);
    while (canvas < end && canvas->in_use) canvas++;
    if (canvas == end || kwr_max(area.width, area.height) > gl->largest_side)
        return kwr_fail(gl->engine, KWR_ERR_LIMIT,
                        "an effect needs a texture of %dx%d, which this GPU does not allow",
                        (int)area.width, (int)area.height);
    kwr_gl_size_canvas(gl, canvas, kwr_max(canvas->width, (area.width + STEP - 1) & -STEP),
                       kwr_max(canvas->height, (area.height + STEP - 1) & -STEP));
    canvas->in_use = true;
    *out = kwr_gl_clipped((kwr_gl_surface){.canvas = canvas, .x = area.x, .y = area.y}, area);
    return KWR_OK;
}

static void aim(kwr_gl *gl, const kwr_gl_surface *surface) {
    kwr_rect clip = kwr_rect_of_bounds(surface->clip);
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, surface->canvas->framebuffer);
    gl->api.Viewport(0, 0, surface->canvas->width, surface->canvas->height);
    gl->api.Scissor(clip.x - surface->x, clip.y - surface->y, clip.width, clip.height);
}

static float channel_of(uint32_t color, int shift) { return (float)(color >> shift & 255) / 255; }

void kwr_gl_clear(kwr_gl *gl, const kwr_gl_surface *surface, uint32_t color) {
    aim(gl, surface);
    gl->api.ClearColor(channel_of(color, 16), channel_of(color, 8), channel_of(color, 0),
                       channel_of(color, 24));
    gl->api.Clear(GL_COLOR_BUFFER_BIT);
}

static kwr_status use_on_surface(kwr_gl *gl, kwr_gl_program_name program) {
    const kwr_gl_surface *surface = &gl->surface;
    kwr_bounds clip = surface->clip;
    KWR_TRY(kwr_gl_use(gl, program));
    kwr_gl_set(gl, "u_surface", -surface->x, -surface->y, surface->canvas->width,
               surface->canvas->height);
    kwr_gl_set(gl, "u_clip", clip.left, clip.top, clip.right, clip.bottom);
    return KWR_OK;
}

static void draw_instances(kwr_gl *gl, GLuint vertex_array, uint32_t count) {
    gl->api.BindVertexArray(vertex_array);
    gl->api.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLint)count);
    gl->stats.draw_calls++;
}

/* Multiplying has three terms where the target is not opaque, and GL's blending has two. But two
 * are enough for the same picture over white, so the white is added first and taken out after. */
static kwr_status blend_white(kwr_gl *gl, GLenum equation) {
    KWR_TRY(use_on_surface(gl, KWR_GL_WHITE));
    gl->api.BlendEquation(equation);
    gl->api.BlendFuncSeparate(GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
    draw_instances(gl, gl->plain_array, 1);
    gl->api.BlendEquation(GL_FUNC_ADD);
    return KWR_OK;
}

kwr_status kwr_gl_begin(kwr_gl *gl, const kwr_gl_surface *surface, kwr_gl_program_name program,
                        int blend) {
    /* Of the source's colour and the target's, and then of their alphas. */
    static const GLenum factors[KWR_GL_REPLACE][4] = {
        [KWR_BLEND_NORMAL] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [KWR_BLEND_ADD] = {GL_ONE, GL_ONE, GL_ONE, GL_ONE},
        [KWR_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ONE,
                                GL_ONE_MINUS_SRC_ALPHA},
        [KWR_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR, GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
        [KWR_BLEND_ERASE] = {GL_ZERO, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE_MINUS_SRC_ALPHA},
        [KWR_GL_ADD_TO_DRAWN] = {GL_DST_ALPHA, GL_ONE, GL_DST_ALPHA, GL_ONE},
    };
    gl->surface = *surface;
    gl->over_white = blend == KWR_BLEND_MULTIPLY && !surface->opaque;
    aim(gl, surface);
    if (blend == KWR_GL_REPLACE) {
        gl->api.Disable(GL_BLEND);
    } else {
        const GLenum *chosen = factors[blend];
        gl->api.Enable(GL_BLEND);
        if (gl->over_white) KWR_TRY(blend_white(gl, GL_FUNC_ADD));
        gl->api.BlendFuncSeparate(chosen[0], chosen[1], chosen[2], chosen[3]);
    }
    return use_on_surface(gl, program);
}

static kwr_status end(kwr_gl *gl) {
    return gl->over_white ? blend_white(gl, GL_FUNC_REVERSE_SUBTRACT) : KWR_OK;
}

kwr_status kwr_gl_draw_instances(kwr_gl *gl, GLuint vertex_array, uint32_t count) {
    draw_instances(gl, vertex_array, count);
    return end(gl);
}

kwr_status kwr_gl_draw_items(kwr_gl *gl, uint32_t count) {
    gl->api.BindVertexArray(gl->plain_array);
    gl->api.DrawElementsInstanced(
        GL_TRIANGLES, kwr_min((GLint)count, ITEMS_AN_INSTANCE) * INDICES_AN_ITEM, GL_UNSIGNED_SHORT,
        NULL, (GLint)(count + ITEMS_AN_INSTANCE - 1) / ITEMS_AN_INSTANCE);
    gl->stats.draw_calls++;
    return end(gl);
}

void kwr_gl_make_plain_array(kwr_gl *gl) {
    static const uint8_t corners[INDICES_AN_ITEM] = {0, 1, 2, 2, 1, 3};
    const kwr_gl_api *api = &gl->api;
    uint16_t indices[ITEMS_AN_INSTANCE * INDICES_AN_ITEM];
    for (size_t i = 0; i < KWR_COUNT(indices); i++)
        indices[i] = (uint16_t)(i / INDICES_AN_ITEM * 4 + corners[i % INDICES_AN_ITEM]);
    api->GenVertexArrays(1, &gl->plain_array);
    api->BindVertexArray(gl->plain_array);
    api->GenBuffers(1, &gl->indices);
    api->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, gl->indices);
    api->BufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    api->BindVertexArray(0);
}
