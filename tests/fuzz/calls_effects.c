/* Filters, lines and columns. */
#include "scene/fields.h"

#include "tests/fuzz/calls.h"

static void vary_filter(kwr_engine *engine, choices *from, kwr_filter_desc *desc, bool is_new) {
    if (is_new || one_in(from, 4)) desc->type = NUMBER(0, KWR_ENUM_COUNT(KWR_FILTER_TYPES) - 1);
    if (desc->type == KWR_FILTER_MASK && one_in(from, 2)) desc->layer = ANY_LAYER;
    else if (desc->type >= KWR_FILTER_DISPLACEMENT) desc->image = PICK(kwr_image, IMAGE);
    if (one_in(from, 4)) {
        kwr_color_preset preset = NUMBER(0, KWR_PRESET_NIGHT);
        worked(engine, kwr_filter_add_preset(engine, desc, preset, FIXED(0, 2)));
    }
    VARY(desc->order, -1, 1);
    VARY_FIXED(desc->amount, 0, 1);
    VARY_FIXED(desc->matrix[19], -1, 1);
    VARY_FIXED(desc->stops[1].position, 0, 1);
    VARY(desc->levels, 2, 9);
    VARY_FIXED(desc->threshold, 0, 1);
    VARY_FIXED(desc->progress, 0, 1);
    VARY_FIXED(desc->softness, 0, 1);
    VARY(desc->radius_x, 0, 6);
    VARY(desc->radius_y, 0, 6);
    VARY(desc->offset_x, -6, 6);
    VARY(desc->offset_y, -6, 6);
    VARY(desc->block_width, 1, 7);
    VARY(desc->block_height, 1, 7);
    VARY_COLOR(desc->color);
    VARY(desc->side, 0, KWR_WIPE_BOTTOM);
    VARY_PAIR(desc->center, 0, 1);
    VARY_FIXED(desc->inner, 0, 1);
    VARY_FIXED(desc->outer, 0, 2);
    if (one_in(from, 4)) choose_area(from, &desc->area);
    TOGGLE(desc->internal);
    TOGGLE(desc->invert);
    TOGGLE(desc->dither);
    TOGGLE(desc->knockout);
    TOGGLE(desc->circular);
    TOGGLE(desc->tiled);
}

CREATE_AND_SET(filter, FILTER,
               choose_id(engine, from, KWR_ANY_LAYER | KWR_KIND_BIT(KWR_KIND_CAMERA)))

static kwr_status set_lines(kwr_engine *engine, choices *from) {
    kwr_layer layer = ANY_LAYER;
    if (one_in(from, 8)) return kwr_lines_clear(engine, layer);
    kwr_line_desc lines[6] = {KWR_LINE_DESC};
    lines->scroll_x = NUMBER(-9, 9);
    VARY(lines->scroll_y, -9, 9);
    VARY_COLOR(lines->tint);
    VARY_COLOR(lines->background);
    VARY(lines->alpha, 0, 255);
    SOMETIMES(lines->palette, PICK(kwr_palette, PALETTE));
    TOGGLE(lines->affine);
    VARY_PAIR(lines->start, -16, 48);
    VARY_PAIR(lines->step, -2, 2);
    for (size_t i = 1; i < KWR_COUNT(lines); i++) lines[i] = lines[0];
    return kwr_lines_set(engine, layer, NUMBER(0, SCREEN_HEIGHT), lines, KWR_COUNT(lines));
}

static kwr_status set_floor(kwr_engine *engine, choices *from) {
    kwr_floor_desc desc = KWR_FLOOR_DESC;
    desc.width = NUMBER(SCREEN_WIDTH, SCREEN_WIDTH);
    desc.height = NUMBER(SCREEN_HEIGHT, SCREEN_HEIGHT);
    VARY(desc.horizon, -8, 24);
    VARY_PAIR(desc.position, 0, 64);
    VARY(desc.angle, 0, KWR_TURN);
    VARY_FIXED(desc.altitude, 0, 32);
    VARY_FIXED(desc.focal_length, 0, 64);
    return kwr_lines_set_floor(engine, ANY_LAYER, &desc);
}

static kwr_status set_columns(kwr_engine *engine, choices *from) {
    int32_t scrolls[] = {0, NUMBER(-9, 9), 3};
    kwr_columns_desc desc = KWR_COLUMNS_DESC;
    VARY(desc.width, 1, 9);
    VARY(desc.left, -9, 9);
    desc.scroll_y = scrolls;
    desc.count = 3 - choose(from, 4);
    return kwr_columns_set(engine, ANY_LAYER, &desc);
}

const api_call effect_calls[] = {CALL(create_filter, MAKES), CALL(set_filter, OTHER),
                                 CALL(set_lines, MAKES),     CALL(set_floor, OTHER),
                                 CALL(set_columns, MAKES),   {0}};
