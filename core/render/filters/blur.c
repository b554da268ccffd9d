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

KWR_INLINE void blur_across(kwr_blur_area area, uint8_t *lanes, int32_t radius, int32_t bytes) {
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

/* Down first, with the margins that the blur across will read. */
KWR_INLINE void blur(kwr_blur_area area, const kwr_filter_work *work, kwr_reach radius,
                     int32_t bytes) {
    const kwr_filter_kernels *simd = KWR_SHORTCUTS ? work->simd : NULL;
    uint8_t *lanes = (uint8_t *)work->lanes;
    int32_t x = -radius.x * bytes, end = (area.width + radius.x) * bytes;
    if (simd && radius.y) {
        int32_t whole = (end - x) & -KWR_BLUR_STRIP;
        simd->blur_down(
            (kwr_blur_area){area.pixels + x, area.pitch, whole / bytes, area.height, bytes},
            radius.y, lanes);
        x += whole;
    }

    for (; radius.y && x < end; x += LANE_BYTES) {
        int32_t width = kwr_min(end - x, LANE_BYTES);
        copy_strip(lanes, LANE_BYTES, area.pixels + x - radius.y * area.pitch, area.pitch, width,
                   area.height + 2 * radius.y);
        blur_lanes(lanes, area.height, radius.y);
        copy_strip(area.pixels + x, area.pitch, lanes, LANE_BYTES, width, area.height);
    }

    if (!radius.x) return;
    if (simd && area.width * bytes >= KWR_BLUR_STRIP) simd->blur_across(area, radius.x, lanes);
    else blur_across(area, lanes, radius.x, bytes);
}

void kwr_run_blur(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    kwr_blur_area colors = {(uint8_t *)kwr_canvas_at(&work->picture, area.x, area.y),
                            work->picture.area.width * (ptrdiff_t)4, area.width, area.height, 4};
    blur(colors, work, stage->reach, 4);
}

/* The picture's alpha, blurred, in the spare canvas's memory. */
static kwr_blur_area blurred_cover(const kwr_filter_work *work, kwr_rect area, kwr_reach radius) {
    kwr_rect source = kwr_rect_reaching(area, radius);
    uint8_t *alphas = (uint8_t *)work->spare.pixels;
    for (int32_t y = 0; y < source.height; y++)
        kwr_extract_alphas(work, alphas + y * source.width,
                           kwr_canvas_at(&work->picture, source.x, source.y + y), source.width);

    kwr_blur_area cover = {alphas + radius.y * source.width + radius.x, source.width, area.width,
                           area.height, 1};
    blur(cover, work, radius, 1);
    return cover;
}

static uint8_t shadow_strength(const kwr_filter_desc *desc, int32_t cover) {
    return (uint8_t)kwr_min((cover * desc->amount + KWR_ONE / 2) >> 16, 255);
}

static void run_shadow(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const kwr_filter_desc *desc = &stage->desc;
    kwr_rect caster = {area.x - desc->offset_x, area.y - desc->offset_y, area.width, area.height};
    kwr_blur_area cast = blurred_cover(work, caster, (kwr_reach){desc->radius_x, desc->radius_y});

    uint32_t kept = desc->knockout ? 0 : UINT32_MAX, color = kwr_premultiply(desc->color);
    int32_t done = kwr_simd_share(work, area.width);
    for (int32_t y = 0; y < area.height; y++) {
        uint8_t *cover = cast.pixels + y * cast.pitch;
        uint32_t *row = kwr_canvas_at(&work->picture, area.x, area.y + y);
        if (done && desc->amount != KWR_ONE) work->simd->amplify(cover, done, desc->amount);
        if (done) work->simd->shadow(row, cover, done, color, desc->knockout);
        for (int32_t x = done; x < area.width; x++) {
            uint32_t pixel = row[x], shadow = stage->table[cover[x]];
            if (pixel >= KWR_ALPHA_MASK) row[x] = pixel & kept;
            else if (!pixel) row[x] = shadow;
            else row[x] = kwr_color_add(pixel & kept, kwr_color_scale(shadow, ~pixel >> 24));
        }
    }
}

kwr_stage_function *kwr_prepare_shadow(kwr_stage *stage) {
    uint32_t color = kwr_premultiply(stage->desc.color);
    for (int32_t cover = 0; cover < 256; cover++)
        stage->table[cover] = kwr_color_scale(color, shadow_strength(&stage->desc, cover));
    return run_shadow;
}

/* Sums each column of a row of blocks, two channels to a word. A side is at most 64, so the halves
 * cannot overflow. */
static void sum_columns(const kwr_filter_work *work, kwr_rect row, uint32_t *even, uint32_t *odd) {
    const uint32_t *from = kwr_canvas_at(&work->picture, row.x, row.y);
    ptrdiff_t pitch = work->picture.area.width;
    int32_t x = kwr_simd_share(work, row.width);
    if (x) work->simd->sum_columns(even, odd, from, pitch, x, row.height);
    for (; x < row.width; x++) {
        uint32_t even_sum = 0, odd_sum = 0;
        for (int32_t y = 0; y < row.height; y++) {
            even_sum += from[y * pitch + x] & 0xff00ff;
            odd_sum += from[y * pitch + x] >> 8 & 0xff00ff;
        }
        even[x] = even_sum;
        odd[x] = odd_sum;
    }
}

/* `reciprocal` is 2^31 over the block's pixels, rounded up. */
KWR_INLINE uint32_t block_mean(const uint32_t *even, const uint32_t *odd, int32_t width,
                               uint32_t half, uint32_t reciprocal) {
    uint32_t blue = half, green = half, red = half, alpha = half;
    for (const uint32_t *end = even + width; even < end; even++, odd++) {
        blue += *even & 0xffff, red += *even >> 16;
        green += *odd & 0xffff, alpha += *odd >> 16;
    }
#define MEAN(sum) (uint32_t)((uint64_t)(2 * (sum)) * reciprocal >> 32)
    return MEAN(blue) | MEAN(green) << 8 | MEAN(red) << 16 | MEAN(alpha) << 24;
#undef MEAN
}

void kwr_run_pixelate(const kwr_stage *stage, kwr_filter_work *work, kwr_rect area) {
    const int32_t width = stage->desc.block_width, height = stage->desc.block_height;
    const uint32_t pixels = (uint32_t)(width * height), reciprocal = INT32_MAX / pixels + 1;
    kwr_rect row = {area.x - (int32_t)kwr_floor_modulo(area.x - stage->grid_x, width),
                    area.y - (int32_t)kwr_floor_modulo(area.y - stage->grid_y, height), 0, height};
    row.width = (area.x + area.width - row.x + width - 1) / width * width;

    uint32_t *even = work->lanes, *odd = even + row.width;
    for (; row.y < area.y + area.height; row.y += height) {
        sum_columns(work, row, even, odd);
        uint32_t *first = kwr_canvas_at(&work->picture, row.x, row.y);
        for (int32_t x = 0; x < row.width;) {
            uint32_t mean = block_mean(even + x, odd + x, width, pixels / 2, reciprocal);
            for (int32_t end = x + width; x < end; x++) first[x] = mean;
        }
        for (int32_t y = row.y + 1; y < row.y + height; y++)
            memcpy(kwr_canvas_at(&work->picture, area.x, y),
                   kwr_canvas_at(&work->picture, area.x, row.y),
                   (size_t)area.width * sizeof(uint32_t));
    }
}
