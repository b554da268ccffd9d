/* Filters that follow another picture or a table: masks, displacement and columns. */
#include "render/filters/stage.h"

/* The row of the stage's image that a row of the canvas shows, or -1 for none. */
static int32_t image_row(const kwr_stage *stage, int32_t y) {
    kwr_rect area = stage->desc.area;
    y -= area.y;
    if (stage->desc.tiled) y = (int32_t)kwr_floor_modulo(y, area.height);
    if (y < 0 || y >= area.height) return -1;
    uint64_t down = kwr_texel_step(stage->image->height, area.height);
    return (int32_t)(((uint32_t)y * down + down / 2) >> 32);
}

/* Which columns of the stage's image a row of the canvas shows. They are the same in every row. */
typedef struct image_columns {
    int32_t first, end; /* From the row's start. It is clear outside these. */
    int32_t *offsets;   /* In bytes, for each pixel from `first` on. */
} image_columns;

static image_columns find_columns(const kwr_stage *stage, int32_t x, int32_t count,
                                  int32_t *offsets) {
    kwr_rect area = stage->desc.area;
    image_columns shown = {0, count, offsets};
    x -= area.x;
    if (stage->desc.tiled) {
        x = (int32_t)kwr_floor_modulo(x, area.width);
    } else {
        shown.first = kwr_clamp(-x, 0, count);
        shown.end = kwr_clamp(area.width - x, shown.first, count);
        x += shown.first;
    }

    uint64_t across = kwr_texel_step(stage->image->width, area.width);
    int32_t bytes = stage->image->colors ? 1 : 4;
    for (int32_t i = 0; i < shown.end - shown.first; i++) {
        offsets[i] = (int32_t)(((uint32_t)x * across + across / 2) >> 32) * bytes;
        if (++x == area.width) x = 0;
    }
    return shown;
}

/* A row of the stage's image, premultiplied, as the canvas shows it. */
static void sample_row(const kwr_stage *stage, image_columns shown, int32_t line, int32_t count,
                       uint32_t *out) {
    if (line < 0 || shown.end - shown.first < count) memset(out, 0, (size_t)count * sizeof *out);
    if (line < 0) return;

    const kwr_image_object *image = stage->image;
    const uint8_t *texels = kwr_image_at(image, 0, line);
    out += shown.first;
    count = shown.end - shown.first;
    if (!image->colors) {
        kwr_gather((uint8_t *)out, texels, shown.offsets, count, 4);
        return;
    }

    const uint32_t *palette = image->colors->premultiplied;
#pragma GCC unroll 8
    for (int32_t i = 0; i < count; i++) out[i] = palette[texels[shown.offsets[i]]];
}

void kwr_extract_alphas(const kwr_filter_work *work, uint8_t *to, const uint32_t *from,
                        int32_t count) {
    int32_t x = kwr_simd_share(work, count);
    if (x) work->simd->extract_alphas(to, from, x);
    for (; x < count; x++) to[x] = (uint8_t)(from[x] >> 24);
}

void kwr_mask_row(const kwr_filter_work *work, uint32_t *row, const uint8_t *covers, int32_t count,
                  bool invert) {
    int32_t x = kwr_simd_share(work, count);
    if (x) work->simd->mask(row, covers, x, invert);
    for (uint32_t flip = invert ? 255 : 0; x < count; x++) {
        uint32_t cover = covers[x] ^ flip;
        if (cover != 255) row[x] = cover ? kwr_color_scale(row[x], cover) : 0;
    }
}

/* A magnified image shows each of its rows several times, and is sampled only for the first. */
void kwr_run_image_mask(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    uint32_t *samples = work->lanes;
    uint8_t *covers = (uint8_t *)(samples + area.width);
    image_columns shown =
        find_columns(stage, area.x, area.width, (int32_t *)samples + 2 * area.width);
    for (int32_t y = area.y, sampled = -2; y < area.y + area.height; y++) {
        int32_t line = image_row(stage, y);
        if (line != sampled) {
            sample_row(stage, shown, sampled = line, area.width, samples);
            kwr_extract_alphas(work, covers, samples, area.width);
        }
        kwr_mask_row(work, kwr_canvas_at(&work->picture, area.x, y), covers, area.width,
                     stage->desc.invert);
    }
}

void kwr_run_layer_mask(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    uint8_t *covers = (uint8_t *)work->lanes;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        kwr_extract_alphas(work, covers, kwr_canvas_at(&work->spare, area.x, y), area.width);
        kwr_mask_row(work, kwr_canvas_at(&work->picture, area.x, y), covers, area.width,
                     stage->desc.invert);
    }
}

static void swap_canvases(kwr_filter_work *work) {
    kwr_canvas result = work->spare;
    work->spare = work->picture;
    work->picture = result;
}

/* From a row of the displacement's image to offsets for kwr_gather, in place. */
static void find_moves(const kwr_stage *stage, const kwr_filter_work *work, uint32_t *row,
                       int32_t count) {
    int32_t pitch = work->picture.area.width, *moves = (int32_t *)row;
    int32_t x = kwr_simd_share(work, count);
    if (x) {
        x = work->simd->count_hard(row, x);
        work->simd->displace(moves, row, x, stage->desc.offset_x, stage->desc.offset_y, pitch);
    }

    for (; x < count; x++) {
        kwr_color push = row[x] >> 24 ? kwr_straighten(row[x]) : 0x808000;
        int32_t right = (int16_t)stage->table[push >> 16 & 255];
        int32_t down = (int16_t)(stage->table[push >> 8 & 255] >> 16);
        moves[x] = (down * pitch + x + right) * 4;
    }
}

static void move_row(const kwr_filter_work *work, kwr_rect area, int32_t y, const int32_t *moves) {
    kwr_gather((uint8_t *)kwr_canvas_at(&work->spare, area.x, y),
               (const uint8_t *)kwr_canvas_at(&work->picture, area.x, y), moves, area.width, 4);
}

static void run_displacement(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    int32_t *moves = (int32_t *)work->lanes;
    image_columns shown = find_columns(stage, area.x, area.width, moves + area.width);
    for (int32_t y = area.y, sampled = -2; y < area.y + area.height; y++) {
        int32_t line = image_row(stage, y);
        if (line != sampled) {
            sample_row(stage, shown, sampled = line, area.width, work->lanes);
            find_moves(stage, work, work->lanes, area.width);
        }
        move_row(work, area, y, moves);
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
        moves[x] = (table->columns.items[column] * work->picture.area.width + x) * 4;
        if (++into < table->column_width) continue;
        into = 0;
        if (++column == table->columns.count) column = 0;
    }
    for (int32_t y = area.y; y < area.y + area.height; y++) move_row(work, area, y, moves);
    swap_canvases(work);
}
