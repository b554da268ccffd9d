/* Filters that follow another picture or a table: masks, displacement and columns. */
#include "render/filters/stage.h"

/* The stage's image, premultiplied, along a row of the canvas. It is clear outside its area. */
static void sample_row(const kwr_stage *stage, int32_t x, int32_t y, int32_t count, uint32_t *out) {
    const kwr_image_object *image = stage->image;
    kwr_rect area = stage->desc.area;
    x -= area.x;
    y -= area.y;
    if (stage->desc.tiled) {
        x = (int32_t)kwr_floor_modulo(x, area.width);
        y = (int32_t)kwr_floor_modulo(y, area.height);
    } else {
        memset(out, 0, (size_t)count * sizeof *out);
        int32_t skipped = kwr_max(-x, 0);
        count = kwr_min(count, area.width - x) - skipped;
        if (y < 0 || y >= area.height || count <= 0) return;
        out += skipped;
        x += skipped;
    }
    uint64_t across = kwr_texel_step(image->width, area.width);
    uint64_t down = kwr_texel_step(image->height, area.height);
    const void *row = kwr_image_at(image, 0, (int32_t)(((uint32_t)y * down + down / 2) >> 32));
    for (; count > 0; x = 0) {
        int32_t run = kwr_min(count, area.width - x);
        uint64_t u = (uint32_t)x * across + across / 2;
        if (image->colors)
            for (int32_t i = 0; i < run; i++, u += across)
                out[i] = image->colors->premultiplied[((const uint8_t *)row)[u >> 32]];
        else
            for (int32_t i = 0; i < run; i++, u += across)
                out[i] = ((const uint32_t *)row)[u >> 32];
        out += run;
        count -= run;
    }
}

static void mask_row(uint32_t *row, const uint32_t *mask, int32_t count, bool invert) {
    uint32_t flip = invert ? 255 : 0;
    for (int32_t x = 0; x < count; x++) {
        uint32_t cover = mask[x] >> 24 ^ flip;
        if (cover != 255) row[x] = cover ? kwr_color_scale(row[x], cover) : 0;
    }
}

void kwr_run_image_mask(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        sample_row(stage, area.x, y, area.width, work->lanes);
        mask_row(kwr_canvas_at(&work->picture, area.x, y), work->lanes, area.width,
                 stage->desc.invert);
    }
}

void kwr_run_layer_mask(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    for (int32_t y = area.y; y < area.y + area.height; y++)
        mask_row(kwr_canvas_at(&work->picture, area.x, y), kwr_canvas_at(&work->spare, area.x, y),
                 area.width, stage->desc.invert);
}

static void swap_canvases(kwr_filter_work *work) {
    kwr_canvas result = work->spare;
    work->spare = work->picture;
    work->picture = result;
}

static void run_displacement(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    int32_t pitch = work->picture.area.width;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t *from = kwr_canvas_at(&work->picture, area.x, y);
        uint32_t *row = kwr_canvas_at(&work->spare, area.x, y);
        sample_row(stage, area.x, y, area.width, row);
        for (int32_t x = 0; x < area.width; x++) {
            kwr_color push = row[x] >> 24 ? kwr_straighten(row[x]) : 0x808000;
            int32_t right = (int16_t)stage->table[push >> 16 & 255];
            int32_t down = (int16_t)(stage->table[push >> 8 & 255] >> 16);
            row[x] = from[down * pitch + x + right];
        }
    }
    swap_canvases(work);
}

/* An entry holds the move for that much red, and above it the move for that much green. */
kwr_stage_function *kwr_prepare_displacement(kwr_stage *stage) {
    for (int32_t level = 0; level < 256; level++) {
        int32_t right = ((level - 128) * stage->desc.offset_x + 64) >> 7;
        int32_t down = ((level - 128) * stage->desc.offset_y + 64) >> 7;
        stage->table[level] = (uint32_t)(uint16_t)down << 16 | (uint16_t)right;
    }
    return run_displacement;
}

void kwr_run_columns(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const kwr_lines_object *table = stage->columns;
    int32_t *moves = (int32_t *)work->lanes;
    int64_t first = (int64_t)area.x - stage->view.x - table->column_left;
    int32_t into = (int32_t)kwr_floor_modulo(first, table->column_width);
    uint32_t column = (uint32_t)kwr_floor_modulo(kwr_floor_divide(first, table->column_width),
                                                 table->columns.count);
    for (int32_t x = 0; x < area.width; x++) {
        moves[x] = table->columns.items[column] * work->picture.area.width + x;
        if (++into < table->column_width) continue;
        into = 0;
        if (++column == table->columns.count) column = 0;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        const uint32_t *from = kwr_canvas_at(&work->picture, area.x, y);
        uint32_t *row = kwr_canvas_at(&work->spare, area.x, y);
        for (int32_t x = 0; x < area.width; x++) row[x] = from[moves[x]];
    }
    swap_canvases(work);
}
