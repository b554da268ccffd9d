/* Each stage as passes of filters.glsl, from the picture to the spare surface. */
#include "platform/gl/renderer.h"

static kwr_status begin_pass(kwr_gl *gl, kwr_gl_program_name program, const kwr_gl_surface *from,
                             const kwr_gl_surface *to, kwr_rect area) {
    kwr_gl_surface part = kwr_gl_clipped(*to, area);
    kwr_gl_bind_canvas(gl, KWR_GL_CANVAS_UNIT, from->canvas);
    kwr_gl_bind_canvas(gl, KWR_GL_SECOND_CANVAS_UNIT, from->canvas);
    return kwr_gl_begin(gl, &part, program, KWR_GL_REPLACE);
}

static void swap(kwr_gl_surface *a, kwr_gl_surface *b) {
    kwr_gl_surface first = *a;
    *a = *b;
    *b = first;
}

static kwr_status end_pass(kwr_gl *gl, kwr_gl_filter_work *work) {
    swap(&work->picture, &work->spare);
    return kwr_gl_draw_instances(gl, gl->plain_array, 1);
}

static kwr_status begin_stage(kwr_gl *gl, kwr_gl_program_name program, const kwr_stage *stage,
                              const kwr_gl_filter_work *work, kwr_rect area) {
    KWR_TRY(begin_pass(gl, program, &work->picture, &work->spare, area));
    kwr_gl_set_array(gl, "u_table", stage->table, KWR_COUNT(stage->table) / 4);
    return KWR_OK;
}

/* Each pixel of `area` becomes the mean of a box. The first box is `first`. */
typedef struct boxes {
    kwr_rect area, first;
    int32_t step_x, step_y;
    uint32_t reciprocal; /* 2^31 over a box's pixels, rounded as the CPU's filter does. */
    kwr_rect source;     /* Past this, its edge pixels are read. */
} boxes;

static kwr_status average(kwr_gl *gl, const kwr_gl_surface *from, const kwr_gl_surface *to,
                          boxes all) {
    KWR_TRY(begin_pass(gl, KWR_GL_BOX, from, to, all.area));
    kwr_gl_set(gl, "u_first", all.first.x, all.first.y, all.first.width, all.first.height);
    kwr_gl_set(gl, "u_second", all.step_x, all.step_y, all.reciprocal, 0);
    kwr_gl_set(gl, "u_source", all.source.x, all.source.y, all.source.x + all.source.width - 1,
               all.source.y + all.source.height - 1);
    return kwr_gl_draw_instances(gl, gl->plain_array, 1);
}

kwr_status kwr_gl_repeat_edges(kwr_gl *gl, kwr_gl_filter_work *work, kwr_rect drawn) {
    kwr_rect all = kwr_rect_of_bounds(work->picture.clip);
    swap(&work->picture, &work->spare);
    return average(gl, &work->spare, &work->picture,
                   (boxes){all, {all.x, all.y, 1, 1}, 1, 1, 1U << 31, drawn});
}

/* Two boxes along the one axis that has a radius. `from` may be `to`. */
static kwr_status blur_axis(kwr_gl *gl, const kwr_gl_surface *from, const kwr_gl_surface *between,
                            const kwr_gl_surface *to, kwr_rect area, kwr_reach radius) {
    uint32_t width = (uint32_t)(radius.x + radius.y + 1);
    kwr_rect ahead = {area.x - radius.x, area.y - radius.y, area.width + radius.x,
                      area.height + radius.y};
    boxes all = {ahead,
                 {ahead.x, ahead.y, radius.x + 1, radius.y + 1},
                 1,
                 1,
                 (65535 + width) / width << 15,
                 kwr_rect_of_bounds(from->clip)};
    KWR_TRY(average(gl, from, between, all));
    all.area = area;
    return average(gl, between, to, all);
}

/* From the picture, through the spare surface. Without a radius it does nothing. */
static kwr_status blur(kwr_gl *gl, const kwr_gl_filter_work *work, const kwr_gl_surface *to,
                       kwr_rect area, kwr_reach radius) {
    const kwr_reach across = {radius.x, 0}, down = {0, radius.y};
    if (radius.y)
        KWR_TRY(
            blur_axis(gl, &work->picture, &work->spare, to, kwr_rect_reaching(area, across), down));
    if (!radius.x) return KWR_OK;
    return blur_axis(gl, radius.y ? to : &work->picture, &work->spare, to, area, across);
}

static kwr_status shadow(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                         kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    kwr_rect caster = {area.x - desc->offset_x, area.y - desc->offset_y, area.width, area.height};
    kwr_gl_surface blurred;
    KWR_TRY(kwr_gl_borrow_surface(gl, kwr_rect_of_bounds(work->picture.clip), &blurred));
    KWR_TRY(blur(gl, work, &blurred, caster, (kwr_reach){desc->radius_x, desc->radius_y}));
    KWR_TRY(begin_stage(gl, KWR_GL_SHADOW, stage, work, area));
    if (desc->radius_x || desc->radius_y)
        kwr_gl_bind_canvas(gl, KWR_GL_SECOND_CANVAS_UNIT, blurred.canvas);
    kwr_gl_set(gl, "u_first", desc->offset_x, desc->offset_y, !desc->knockout, 0);
    kwr_gl_return_surface(&blurred);
    return end_pass(gl, work);
}

/* The blocks' means go side by side in the area's corner, and are magnified from there. */
static kwr_status pixelate(kwr_gl *gl, const kwr_stage *stage, const kwr_gl_filter_work *work,
                           kwr_rect area) {
    const int32_t width = stage->desc.block_width, height = stage->desc.block_height;
    const int32_t left = (int32_t)kwr_floor_modulo(area.x - stage->grid_x, width);
    const int32_t top = (int32_t)kwr_floor_modulo(area.y - stage->grid_y, height);
    const boxes blocks = {{area.x, area.y, (left + area.width + width - 1) / width,
                           (top + area.height + height - 1) / height},
                          {area.x - left, area.y - top, width, height},
                          width,
                          height,
                          INT32_MAX / (uint32_t)(width * height) + 1,
                          kwr_rect_of_bounds(work->picture.clip)};
    KWR_TRY(average(gl, &work->picture, &work->spare, blocks));
    kwr_gl_surface part = kwr_gl_clipped(work->picture, area);
    kwr_texel_mapping mapping = kwr_gl_shifted(part.clip, 0, 0);
    mapping.u.across = (mapping.u.across + width - 1) / width;
    mapping.v.down = (mapping.v.down + height - 1) / height;
    mapping.u.start += left * mapping.u.across;
    mapping.v.start += top * mapping.v.down;
    KWR_TRY(kwr_gl_add_copy(gl, &work->spare, mapping));
    return kwr_gl_flush_copies(gl, &part, &work->spare, KWR_GL_REPLACE);
}

static kwr_status shift_columns(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                                kwr_rect area) {
    const kwr_lines_object *table = stage->columns;
    const kwr_gl_surface part = kwr_gl_clipped(work->spare, area);
    const int64_t start = (int64_t)stage->view.x + table->column_left;
    int64_t column = kwr_floor_divide(area.x - start, table->column_width);
    for (int64_t x = start + column * table->column_width; x < part.clip.right;
         x += table->column_width, column++) {
        kwr_bounds bounds = kwr_bounds_within(part.clip, x, part.clip.top, x + table->column_width,
                                              part.clip.bottom);
        int32_t down = table->columns.items[kwr_floor_modulo(column, table->columns.count)];
        KWR_TRY(kwr_gl_add_copy(gl, &work->picture, kwr_gl_shifted(bounds, 0, down)));
    }
    swap(&work->picture, &work->spare);
    return kwr_gl_flush_copies(gl, &part, &work->spare, KWR_GL_REPLACE);
}

static kwr_status recolor(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                          kwr_rect area) {
    enum { MATRIX, GRADIENT, CURVE, DITHER };
    const kwr_filter_desc *desc = &stage->desc;
    int way = desc->type == KWR_FILTER_COLOR_MATRIX               ? MATRIX
              : desc->type == KWR_FILTER_GRADIENT_MAP             ? GRADIENT
              : desc->type == KWR_FILTER_QUANTIZE && desc->dither ? DITHER
                                                                  : CURVE;
    KWR_TRY(begin_stage(gl, KWR_GL_RECOLOR, stage, work, area));
    if (way == MATRIX) {
        uint32_t by_columns[KWR_COUNT(desc->matrix)];
        for (size_t i = 0; i < KWR_COUNT(by_columns); i++)
            by_columns[i] = stage->table[i % 4 * 5 + i / 4];
        kwr_gl_set_array(gl, "u_table", by_columns, KWR_COUNT(by_columns) / 4);
    }

    kwr_gl_set(gl, "u_first", way, way == DITHER ? 256 : (desc->amount + 128) >> 8, stage->grid_x,
               stage->grid_y);
    kwr_gl_set(gl, "u_second", KWR_LUMA_RED, KWR_LUMA_GREEN, KWR_LUMA_BLUE, 0);
    return end_pass(gl, work);
}

static kwr_status follow_image(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                               kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    const kwr_rect over = desc->area;
    kwr_gl_record picture;
    KWR_TRY(kwr_gl_image(gl, stage->image, &picture));
    KWR_TRY(begin_stage(gl, desc->type == KWR_FILTER_MASK ? KWR_GL_MASK : KWR_GL_DISPLACEMENT,
                        stage, work, area));
    int32_t x = area.x - over.x, y = area.y - over.y;
    kwr_gl_set_record(gl, "u_image", picture);
    kwr_gl_set_record(gl, "u_image_steps",
                      kwr_gl_pair((int64_t)kwr_texel_step(stage->image->width, over.width),
                                  (int64_t)kwr_texel_step(stage->image->height, over.height)));
    kwr_gl_set(gl, "u_image_area", desc->tiled ? kwr_floor_modulo(x, over.width) : x,
               desc->tiled ? kwr_floor_modulo(y, over.height) : y, over.width, over.height);
    kwr_gl_set(gl, "u_first", desc->tiled, desc->invert ? 255 : 0, false, 0);
    return end_pass(gl, work);
}

static kwr_status mask_by_layer(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                                kwr_rect area) {
    const kwr_gl_surface mask = work->spare;
    KWR_TRY(kwr_gl_borrow_surface(gl, kwr_rect_of_bounds(mask.clip), &work->spare));
    KWR_TRY(begin_pass(gl, KWR_GL_MASK, &work->picture, &work->spare, area));
    kwr_gl_bind_canvas(gl, KWR_GL_SECOND_CANVAS_UNIT, mask.canvas);
    kwr_gl_set(gl, "u_first", false, stage->desc.invert ? 255 : 0, true, 0);
    kwr_gl_return_surface(&mask);
    return end_pass(gl, work);
}

static kwr_status vignette(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                           kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    const kwr_rect view = stage->view;
    const kwr_vignette_ramp ramp = kwr_vignette_ramp_of(desc);
    KWR_TRY(begin_stage(gl, KWR_GL_VIGNETTE, stage, work, area));
    kwr_gl_set_record(
        gl, "u_corner",
        kwr_gl_pair(KWR_ONE / 2 - KWR_PIXELS(view.x) - (int64_t)view.width * desc->center.x,
                    KWR_ONE / 2 - KWR_PIXELS(view.y) - (int64_t)view.height * desc->center.y));
    kwr_gl_set(gl, "u_first", desc->circular ? view.height : view.width, view.height, 0, 0);
    kwr_gl_set(gl, "u_second", ramp.inner, ramp.span, ramp.shift, ramp.reciprocal);
    return end_pass(gl, work);
}

static kwr_status wipe(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                       kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    bool down = desc->side == KWR_WIPE_TOP || desc->side == KWR_WIPE_BOTTOM;
    int32_t step = desc->side == KWR_WIPE_RIGHT || desc->side == KWR_WIPE_BOTTOM ? -1 : 1;
    int32_t start = down ? stage->view.y : stage->view.x;
    int32_t length = down ? stage->view.height : stage->view.width;
    KWR_TRY(begin_pass(gl, KWR_GL_WIPE, &work->picture, &work->spare, area));
    kwr_gl_set(gl, "u_first", down ? 0 : step, down ? step : 0,
               step > 0 ? -start : start + length - 1, length);
    kwr_gl_set(gl, "u_second",
               kwr_multiply(desc->progress, KWR_ONE + desc->softness) - desc->softness,
               desc->softness, desc->invert ? 255 : 0, 0);
    return end_pass(gl, work);
}

kwr_status kwr_gl_run_stage(kwr_gl *gl, const kwr_stage *stage, kwr_gl_filter_work *work,
                            kwr_rect area) {
    if (stage->columns) return shift_columns(gl, stage, work, area);
    if (stage->run == kwr_run_layer_mask) return mask_by_layer(gl, stage, work, area);
    switch (stage->desc.type) {
    case KWR_FILTER_COLOR_MATRIX:
    case KWR_FILTER_GRADIENT_MAP:
    case KWR_FILTER_QUANTIZE:
    case KWR_FILTER_THRESHOLD: return recolor(gl, stage, work, area);
    case KWR_FILTER_BLUR: return blur(gl, work, &work->picture, area, stage->reach);
    case KWR_FILTER_GLOW:
    case KWR_FILTER_SHADOW: return shadow(gl, stage, work, area);
    case KWR_FILTER_PIXELATE: return pixelate(gl, stage, work, area);
    case KWR_FILTER_DISPLACEMENT:
    case KWR_FILTER_MASK: return follow_image(gl, stage, work, area);
    case KWR_FILTER_VIGNETTE: return vignette(gl, stage, work, area);
    case KWR_FILTER_WIPE: return wipe(gl, stage, work, area);
    }
    return KWR_OK;
}
