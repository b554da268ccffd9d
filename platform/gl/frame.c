/* A finished frame's ways out, and the CPU's way in. */
#include "platform/gl/renderer.h"
#include "raster/pixel.h"

enum { PIECE_SIDE = 2048 }; /* That every GPU allows. */

void kwr_gl_present(kwr_gl *gl, uint32_t framebuffer, int32_t height, kwr_rect place) {
    const kwr_gl_api *api = &gl->api;
    const GLint top = height - place.y;
    kwr_gl_enter(gl);
    api->BindFramebuffer(GL_READ_FRAMEBUFFER, gl->frame.framebuffer);
    api->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    api->ClearColor(0, 0, 0, 1);
    api->Clear(GL_COLOR_BUFFER_BIT);
    api->BlitFramebuffer(0, 0, gl->frame.width, gl->frame.height, place.x, top,
                         place.x + place.width, top - place.height, GL_COLOR_BUFFER_BIT,
                         GL_NEAREST);

    /* Erasing leaves holes in the alpha, through which some desktops would show. */
    api->ColorMask(false, false, false, true);
    api->Clear(GL_COLOR_BUFFER_BIT);
    api->ColorMask(true, true, true, true);
    kwr_gl_leave(gl);
}

void kwr_gl_put_frame(kwr_gl *gl, const kwr_target *picture) {
    enum { SPAN = 1024 };
    const kwr_rect area = picture->area;
    kwr_gl_enter(gl);
    kwr_gl_size_canvas(gl, &gl->frame, area.width, area.height);
    kwr_gl_bind_canvas(gl, KWR_GL_CANVAS_UNIT, &gl->frame);
    for (int32_t y = 0; y < area.height; y++)
        for (int32_t left = 0; left < area.width; left += SPAN) {
            const uint8_t *row = (const uint8_t *)picture->pixels + y * picture->pitch;
            const int32_t count = kwr_min(area.width - left, SPAN);
            uint8_t bytes[SPAN][4];
            for (int32_t x = 0; x < count; x++) {
                uint32_t color = kwr_load_pixel(row, left + x, kwr_pixel_bytes(picture->format));
                const uint8_t rgba[4] = {(uint8_t)(color >> 16), (uint8_t)(color >> 8),
                                         (uint8_t)color, 255};
                memcpy(bytes[x], rgba, sizeof rgba);
            }
            gl->api.TexSubImage2D(GL_TEXTURE_2D, 0, left, y, count, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                                  bytes);
        }
    kwr_gl_leave(gl);
}

static kwr_status read_frame(kwr_gl *gl, const kwr_target *target, kwr_rect area, uint8_t *rgba) {
    const int bytes = kwr_pixel_bytes(target->format);
    const uint32_t opaque = target->format == KWR_ARGB8888 ? 0 : KWR_ALPHA_MASK;
    gl->api.BindFramebuffer(GL_FRAMEBUFFER, gl->frame.framebuffer);
    gl->api.ReadPixels(0, 0, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    KWR_TRY(kwr_gl_check(gl));
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        uint8_t *row = (uint8_t *)target->pixels + (y - target->area.y) * target->pitch;
        for (int32_t x = area.x; x < area.x + area.width; x++, rgba += 4)
            kwr_store_pixel(row, x - target->area.x, bytes,
                            opaque | (uint32_t)rgba[3] << 24 | (uint32_t)rgba[0] << 16 |
                                (uint32_t)rgba[1] << 8 | rgba[2]);
    }
    return KWR_OK;
}

static kwr_status render_pieces(kwr_gl *gl, kwr_engine *engine, const kwr_target *target,
                                uint8_t *rgba) {
    const kwr_rect all = target->area;
    kwr_frame_desc frame = KWR_FRAME_DESC;
    frame.format = target->format;
    for (int32_t y = 0; y < all.height; y += PIECE_SIDE)
        for (int32_t x = 0; x < all.width; x += PIECE_SIDE) {
            frame.area =
                kwr_rect_intersect(all, (kwr_rect){all.x + x, all.y + y, PIECE_SIDE, PIECE_SIDE});
            KWR_TRY(kwr_gl_draw(gl, engine, &frame));
            KWR_TRY(read_frame(gl, target, frame.area, rgba));
        }
    return KWR_OK;
}

kwr_status kwr_gl_render(kwr_gl *gl, kwr_engine *engine, const kwr_target *target) {
    uint8_t *rgba = kwr_resize(engine, NULL, (size_t)kwr_clamp(target->area.width, 1, PIECE_SIDE),
                               (size_t)kwr_clamp(target->area.height, 1, PIECE_SIDE) * 4);
    if (!rgba) return KWR_ERR_MEMORY;
    kwr_status status = render_pieces(gl, engine, target, rgba);
    kwr_free(engine, rgba);
    return status;
}
