/* Filters that average neighbours. The cost of a pixel does not depend on the radius. */
#include "raster/pixel.h"
#include "render/filters/stage.h"

enum { LANE_BYTES = KWR_BLUR_LANES * 4 };

/* Replaces each of the first `count` entries by the mean of `width` entries from it. The fixed
 * length of the inner loops lets compilers use vector instructions. */
static void box_average(uint8_t (*entries)[LANE_BYTES], int32_t count, int32_t width) {
    uint16_t sums[LANE_BYTES], reciprocals[LANE_BYTES];
    for (int lane = 0; lane < LANE_BYTES; lane++) {
        sums[lane] = (uint16_t)(width / 2);
        reciprocals[lane] = (uint16_t)((65535 + width) / width);
    }
    for (int32_t i = 0; i < width - 1; i++)
        for (int lane = 0; lane < LANE_BYTES; lane++)
            sums[lane] = (uint16_t)(sums[lane] + entries[i][lane]);
    for (int32_t i = 0; i < count; i++) {
        uint8_t coming[LANE_BYTES];
        memcpy(coming, entries[i + width - 1], sizeof coming);
        for (int lane = 0; lane < LANE_BYTES; lane++) {
            uint16_t sum = (uint16_t)(sums[lane] + coming[lane]);
            sums[lane] = (uint16_t)(sum - entries[i][lane]);
            entries[i][lane] = (uint8_t)((uint32_t)sum * reciprocals[lane] >> 16);
        }
    }
}

/* Two boxes make a triangle: a pixel d away weighs radius + 1 - d. */
static void blur_lanes(uint8_t *lanes, int32_t count, int32_t radius) {
    box_average((uint8_t(*)[LANE_BYTES])lanes, count + radius, radius + 1);
    box_average((uint8_t(*)[LANE_BYTES])lanes, count, radius + 1);
}

/* Pixels of one or four bytes, of which those within the radius around it are read. */
typedef struct patch {
    uint8_t *pixels;
    ptrdiff_t pitch;
    int32_t width, height;
} patch;

KWR_INLINE void blur_across(patch area, uint8_t *lanes, int32_t radius, int32_t bytes) {
    for (int32_t top = 0; top < area.height; top += LANE_BYTES / bytes) {
        int32_t rows = kwr_min(area.height - top, LANE_BYTES / bytes);
        for (int32_t lane = 0; lane < rows; lane++) {
            const uint8_t *row = area.pixels + (top + lane) * area.pitch - radius * bytes;
            for (int32_t x = 0; x < area.width + 2 * radius; x++)
                memcpy(lanes + x * LANE_BYTES + lane * bytes, row + x * bytes, (size_t)bytes);
        }
        blur_lanes(lanes, area.width, radius);
        for (int32_t lane = 0; lane < rows; lane++) {
            uint8_t *row = area.pixels + (top + lane) * area.pitch;
            for (int32_t x = 0; x < area.width; x++)
                memcpy(row + x * bytes, lanes + x * LANE_BYTES + lane * bytes, (size_t)bytes);
        }
    }
}

static void copy_strip(uint8_t *to, ptrdiff_t to_pitch, const uint8_t *from, ptrdiff_t from_pitch,
                       int32_t bytes, int32_t height) {
    for (ptrdiff_t y = 0; y < height; y++) {
        if (bytes == LANE_BYTES) memcpy(to + y * to_pitch, from + y * from_pitch, LANE_BYTES);
        else memcpy(to + y * to_pitch, from + y * from_pitch, (size_t)bytes);
    }
}

KWR_INLINE void blur(patch area, uint8_t *lanes, kwr_reach radius, int32_t bytes) {
    int32_t end = (area.width + radius.x) * bytes;
    for (int32_t x = -radius.x * bytes; radius.y && x < end; x += LANE_BYTES) {
        int32_t width = kwr_min(end - x, LANE_BYTES);
        copy_strip(lanes, LANE_BYTES, area.pixels + x - radius.y * area.pitch, area.pitch, width,
                   area.height + 2 * radius.y);
        blur_lanes(lanes, area.height, radius.y);
        copy_strip(area.pixels + x, area.pitch, lanes, LANE_BYTES, width, area.height);
    }
    if (radius.x) blur_across(area, lanes, radius.x, bytes);
}

void kwr_run_blur(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    patch colors = {(uint8_t *)kwr_canvas_at(&work->picture, area.x, area.y),
                    work->picture.area.width * (ptrdiff_t)4, area.width, area.height};
    blur(colors, (uint8_t *)work->lanes, stage->reach, 4);
}

/* The picture's alpha, blurred, in the spare canvas's memory. */
static patch blurred_cover(const kwr_filter_work *work, kwr_rect area, kwr_reach radius) {
    kwr_rect source = kwr_rect_reaching(area, radius);
    uint8_t *alphas = (uint8_t *)work->spare.pixels;
    for (int32_t y = 0; y < source.height; y++) {
        const uint32_t *row = kwr_canvas_at(&work->picture, source.x, source.y + y);
        for (int32_t x = 0; x < source.width; x++)
            alphas[y * source.width + x] = (uint8_t)(row[x] >> 24);
    }
    patch cover = {alphas + radius.y * source.width + radius.x, source.width, area.width,
                   area.height};
    blur(cover, (uint8_t *)work->lanes, radius, 1);
    return cover;
}

static void run_shadow(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    kwr_rect caster = {area.x - desc->offset_x, area.y - desc->offset_y, area.width, area.height};
    patch cast = blurred_cover(work, caster, (kwr_reach){desc->radius_x, desc->radius_y});
    uint32_t kept = desc->knockout ? 0 : UINT32_MAX;
    for (int32_t y = 0; y < area.height; y++) {
        const uint8_t *cover = cast.pixels + y * cast.pitch;
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, area.y + y);
        for (int32_t x = 0; x < area.width; x++) {
            uint32_t pixel = row[x], shadow = stage->table[cover[x]];
            if (pixel >= KWR_ALPHA_MASK) row[x] = pixel & kept;
            else if (!pixel) row[x] = shadow;
            else row[x] = kwr_color_add(pixel & kept, kwr_color_scale(shadow, ~pixel >> 24));
        }
    }
}

kwr_stage_function *kwr_prepare_shadow(kwr_stage *stage) {
    uint32_t color = kwr_premultiply(stage->desc.color);
    for (int32_t cover = 0; cover < 256; cover++) {
        int32_t strength = (cover * stage->desc.amount + KWR_ONE / 2) >> 16;
        stage->table[cover] = kwr_color_scale(color, (uint32_t)kwr_min(strength, 255));
    }
    return run_shadow;
}

/* `reciprocal` is 2^31 over the block's pixels, rounded up. */
static uint32_t block_mean(const kwr_canvas *canvas, kwr_rect block, uint32_t reciprocal) {
    uint32_t half = (uint32_t)(block.width * block.height) / 2, mean = 0;
    uint32_t sums[4] = {half, half, half, half};
    for (int32_t y = block.y; y < block.y + block.height; y++) {
        const uint32_t *row = kwr_canvas_at(canvas, block.x, y);
        uint32_t even = 0, odd = 0;
        for (int32_t x = 0; x < block.width; x++) {
            even += row[x] & 0xff00ff;
            odd += row[x] >> 8 & 0xff00ff;
        }
        sums[0] += even & 0xffff;
        sums[1] += odd & 0xffff;
        sums[2] += even >> 16;
        sums[3] += odd >> 16;
    }
    for (int i = 0; i < 4; i++) mean |= (uint32_t)((uint64_t)sums[i] * reciprocal >> 31) << 8 * i;
    return mean;
}

void kwr_run_pixelate(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    kwr_rect block = {0, 0, stage->desc.block_width, stage->desc.block_height};
    uint32_t reciprocal = INT32_MAX / (uint32_t)(block.width * block.height) + 1;
    int32_t left = area.x - (int32_t)kwr_floor_modulo(area.x - stage->grid_x, block.width);
    int32_t top = area.y - (int32_t)kwr_floor_modulo(area.y - stage->grid_y, block.height);
    for (block.y = top; block.y < area.y + area.height; block.y += block.height) {
        for (block.x = left; block.x < area.x + area.width; block.x += block.width) {
            uint32_t mean = block_mean(&work->picture, block, reciprocal);
            uint32_t *first_row = kwr_canvas_at(&work->picture, block.x, block.y);
            for (int32_t x = 0; x < block.width; x++) first_row[x] = mean;
        }
        for (int32_t y = block.y + 1; y < block.y + block.height; y++)
            memcpy(kwr_canvas_at(&work->picture, area.x, y),
                   kwr_canvas_at(&work->picture, area.x, block.y),
                   (size_t)area.width * sizeof(uint32_t));
    }
}
