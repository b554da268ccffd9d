#include "render/filters/stage.h"

bool kwr_filter_is_placeless(const kwr_filter_desc *desc) {
    return desc->type == KWR_FILTER_COLOR_MATRIX || desc->type == KWR_FILTER_GRADIENT_MAP ||
           desc->type == KWR_FILTER_THRESHOLD ||
           (desc->type == KWR_FILTER_QUANTIZE && !desc->dither);
}

static int64_t scaled(int32_t length, kwr_fixed scale) {
    return ((int64_t)length * scale + KWR_ONE / 2) >> 16;
}

static void scale_lengths(kwr_filter_desc *desc, kwr_fixed scale) {
    int32_t *const lengths[] = {&desc->radius_x, &desc->radius_y,    &desc->offset_x,
                                &desc->offset_y, &desc->block_width, &desc->block_height};
    for (size_t i = 0; i < KWR_COUNT(lengths); i++)
        *lengths[i] = (int32_t)scaled(*lengths[i], scale);
    desc->block_width = kwr_max(desc->block_width, 1);
    desc->block_height = kwr_max(desc->block_height, 1);
    if (desc->type == KWR_FILTER_GLOW) desc->offset_x = desc->offset_y = 0;
}

/* Brings the start of an image within 32 bits, without changing what any canvas shows. */
static int32_t nearby(int64_t start, int32_t length, bool repeats) {
    return (int32_t)(repeats ? kwr_floor_modulo(start, length)
                             : kwr_clamp64(start, -(1 << 29), 1 << 29));
}

static kwr_rect place_area(const kwr_filter_desc *desc, const kwr_filter_space *space) {
    if (kwr_rect_empty(desc->area)) return space->view;
    int32_t width = (int32_t)kwr_max64(scaled(desc->area.width, space->scale), 1);
    int32_t height = (int32_t)kwr_max64(scaled(desc->area.height, space->scale), 1);
    return (kwr_rect){
        nearby(space->origin_x + scaled(desc->area.x, space->scale), width, desc->tiled),
        nearby(space->origin_y + scaled(desc->area.y, space->scale), height, desc->tiled), width,
        height};
}

/* NULL if there is nothing to do. */
static kwr_stage_function *choose_function(const kwr_engine *engine, kwr_stage *stage) {
    const kwr_filter_desc *desc = &stage->desc;
    bool reaches = stage->reach.x || stage->reach.y;
    switch (desc->type) {
    case KWR_FILTER_COLOR_MATRIX: return desc->amount ? kwr_prepare_color_matrix(stage) : NULL;
    case KWR_FILTER_GRADIENT_MAP: return desc->amount ? kwr_prepare_gradient_map(stage) : NULL;
    case KWR_FILTER_QUANTIZE: return kwr_prepare_quantize(stage);
    case KWR_FILTER_THRESHOLD: return desc->amount ? kwr_prepare_threshold(stage) : NULL;
    case KWR_FILTER_BLUR: return reaches ? kwr_run_blur : NULL;
    case KWR_FILTER_GLOW:
    case KWR_FILTER_SHADOW:
        return desc->amount || desc->knockout ? kwr_prepare_shadow(stage) : NULL;
    case KWR_FILTER_PIXELATE: return reaches ? kwr_run_pixelate : NULL;
    case KWR_FILTER_DISPLACEMENT:
        return stage->image && reaches ? kwr_prepare_displacement(stage) : NULL;
    case KWR_FILTER_VIGNETTE: return desc->amount ? kwr_prepare_vignette(stage) : NULL;
    case KWR_FILTER_MASK:
        if (kwr_exists(engine, desc->layer.id)) return kwr_run_layer_mask;
        return stage->image ? kwr_run_image_mask : NULL;
    case KWR_FILTER_WIPE:
        return desc->progress == (desc->invert ? KWR_ONE : 0) ? NULL : kwr_run_wipe;
    }
    return NULL;
}

bool kwr_stage_prepare(const kwr_engine *engine, const kwr_filter_desc *desc,
                       const kwr_filter_space *space, kwr_stage *out) {
    enum { DITHER_SIDE = 4 };
    *out = (kwr_stage){.desc = *desc, .view = space->view};
    scale_lengths(&out->desc, space->scale);
    out->desc.area = place_area(desc, space);
    out->reach = kwr_filter_reach(&out->desc);
    out->grid_x = nearby(space->origin_x, out->desc.block_width * DITHER_SIDE, true);
    out->grid_y = nearby(space->origin_y, out->desc.block_height * DITHER_SIDE, true);
    out->image = kwr_object_peek(engine, desc->image.id, KWR_KIND_IMAGE);
    out->run = choose_function(engine, out);
    out->uses_spare = out->run == kwr_run_layer_mask || desc->type == KWR_FILTER_GLOW ||
                      desc->type == KWR_FILTER_SHADOW || desc->type == KWR_FILTER_DISPLACEMENT;
    if (KWR_SHORTCUTS)
        out->keeps_opaque |= desc->type == KWR_FILTER_BLUR || desc->type == KWR_FILTER_PIXELATE ||
                             desc->type == KWR_FILTER_DISPLACEMENT ||
                             desc->type == KWR_FILTER_VIGNETTE;
    return out->run != NULL;
}

bool kwr_stage_prepare_columns(const kwr_lines_object *table, kwr_rect view, kwr_stage *out) {
    *out = (kwr_stage){.run = kwr_run_columns, .uses_spare = true, .view = view, .columns = table};
    for (uint32_t i = 0; i < table->columns.count; i++)
        out->reach.y = kwr_max(out->reach.y, (int32_t)kwr_abs64(table->columns.items[i]));
    return out->reach.y > 0;
}
