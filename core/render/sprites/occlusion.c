#include "render/sprites/occlusion.h"

enum { LEAST_DEPTH = 3, BLOCKS_A_SQUARE = KWR_SQUARE / KWR_BLOCK_ROWS, BITS = 64 };

void kwr_stencil_draw(uint16_t *stencil, const uint32_t *colors, int32_t width, int32_t height) {
    for (int32_t column = 0; column < kwr_squares_along(width); column++) {
        for (int32_t y = 0; y < kwr_squares_along(height) * KWR_SQUARE; y++) {
            uint32_t bits = 0;
            for (int x = 0; x < KWR_SQUARE && y < height; x++)
                bits |= colors[y * width + kwr_square_left(column, width) + x] >> 31 << x;
            *stencil++ = (uint16_t)bits;
        }
    }
}

bool kwr_occlusion_pays(const kwr_occlusion *occlusion, const kwr_display_list *list,
                        kwr_blit_shape shape, uint32_t count) {
    kwr_rect clip = kwr_rect_of_bounds(list->clip);
    return occlusion->cover &&
           (int64_t)count * shape.width * shape.height >=
               (int64_t)LEAST_DEPTH * (clip.width + shape.width) * (clip.height + shape.height);
}

/* What one bit of the kernel's answer stands for. */
typedef struct block {
    int16_t x, y;
    int16_t behind; /* Sprites after the nearest. */
    int16_t offset; /* In bytes. */
} block;

/* Gives how many sprites one answer covers. */
static uint32_t lay_out_blocks(block blocks[BITS], kwr_blit_shape shape, int pixel_bytes) {
    int32_t rows = kwr_squares_along(shape.height) * BLOCKS_A_SQUARE;
    int32_t each = kwr_squares_along(shape.width) * rows;
    for (int32_t bit = 0; bit < BITS; bit++) {
        int32_t x = kwr_square_left(bit % each / rows, shape.width);
        int32_t y = kwr_min(bit % rows * KWR_BLOCK_ROWS, shape.height - KWR_BLOCK_ROWS);
        blocks[bit] = (block){(int16_t)x, (int16_t)y, (int16_t)(bit / each),
                              (int16_t)((y * shape.width + x) * pixel_bytes)};
    }
    return (uint32_t)(BITS / each);
}

void kwr_cull_occluded(kwr_occlusion *occlusion, kwr_display_list *list) {
    kwr_run *run = &list->runs.items[list->runs.count - 1];
    kwr_blit_shape shape = run->shape;
    kwr_blits *blits = &list->blits[shape.op];
    block blocks[BITS];
    uint32_t together = lay_out_blocks(blocks, shape, kwr_pixel_bytes(list->format));
    kwr_rect clip = kwr_rect_of_bounds(list->clip);
    kwr_coverage on = {NULL, clip.x - shape.width, clip.y - shape.height,
                       (uint32_t)(clip.height + 2 * shape.height + KWR_SQUARE)};
    uint32_t words = (uint32_t)(kwr_squares_along(clip.width + 2 * shape.width) + 1) * on.rows;

    /* Every block that is kept covers a pixel of its own. */
    uint32_t room =
        (uint32_t)kwr_min64((int64_t)words * 16, (int64_t)run->count * (BITS / together));
    if (!KWR_RESERVE(list->engine, occlusion->strips, words) ||
        !KWR_RESERVE(list->engine, *blits, room))
        return;
    on.strips = memset(occlusion->strips.items, 0, words * sizeof *on.strips);
    blits->count += room;
    kwr_blit *kept = blits->items + blits->count;
    for (uint32_t left = run->count, some; left; left -= some) {
        const kwr_blit *nearest = blits->items + run->first + left - 1;
        some = left < together ? left : together;
        for (uint64_t shown = occlusion->cover(&on, &shape, nearest, some); shown;
             shown &= shown - 1) {
            const block *part = &blocks[kwr_lowest_bit(shown)];
            const kwr_blit *whole = nearest - part->behind;
            *--kept = (kwr_blit){(const uint8_t *)whole->pixels + part->offset,
                                 (int16_t)(whole->x + part->x), (int16_t)(whole->y + part->y),
                                 whole->color};
        }
    }

    run->first = (uint32_t)(kept - blits->items);
    run->count = blits->count - run->first;
    run->shape.width = KWR_SQUARE;
    run->shape.height = KWR_BLOCK_ROWS;
}
