/* Covering is one sweep down the open region, as in a scan-line algorithm: each band is copied to
 * the next region less the solid parts, and cut in two where a solid row starts or ends in it. */
#include "render/cover.h"

void kwr_cover_start(kwr_cover *cover, kwr_engine *engine, kwr_bounds all) {
    cover->engine = engine;
    cover->open.count = cover->next.count = cover->swept = 0;
    cover->row = 0;
    cover->failed = !KWR_RESERVE(engine, cover->open, 1);
    if (!cover->failed) cover->open.items[cover->open.count++] = all;
}

void kwr_cover_free(kwr_cover *cover) {
    kwr_free(cover->engine, cover->open.items);
    kwr_free(cover->engine, cover->next.items);
}

/* Writes what a band has besides the solids, with the rows of `rest`, and gives the end. */
static kwr_bounds *subtract(const kwr_bounds *open, const kwr_bounds *band_end,
                            const kwr_column_range *solids, uint32_t count, kwr_bounds rest,
                            kwr_bounds *to) {
    for (uint32_t first = 0; open < band_end; open++) {
        int32_t left = open->left;
        while (first < count && solids[first].right <= left) first++;
        for (uint32_t i = first; i < count && solids[i].left < open->right; i++) {
            if (solids[i].left > left)
                *to++ = (kwr_bounds){(int16_t)left, rest.top, (int16_t)solids[i].left, rest.bottom};
            left = solids[i].right;
        }
        if (left < open->right)
            *to++ = (kwr_bounds){(int16_t)left, rest.top, open->right, rest.bottom};
    }
    return to;
}

static void sweep_to(kwr_cover *cover, int32_t bottom, const kwr_column_range *solids,
                     uint32_t count) {
    while (cover->row < bottom && cover->swept < cover->open.count) {
        const kwr_bounds *band = &cover->open.items[cover->swept];
        if (band->top >= bottom) break;
        uint32_t size = 1;
        while (cover->swept + size < cover->open.count && band[size].top == band->top) size++;
        if (!KWR_RESERVE(cover->engine, cover->next, size + count)) {
            cover->failed = true;
            return;
        }
        kwr_bounds rows = {.top = (int16_t)kwr_max(band->top, cover->row),
                           .bottom = (int16_t)kwr_min(band->bottom, bottom)};
        kwr_bounds *to = cover->next.items + cover->next.count;
        cover->next.count += (uint32_t)(subtract(band, band + size, solids, count, rows, to) - to);
        if (band->bottom > bottom) break;
        cover->swept += size;
    }
    cover->row = bottom;
}

void kwr_cover_rows(kwr_cover *cover, int32_t top, int32_t bottom, const kwr_column_range *solids,
                    uint32_t count) {
    sweep_to(cover, top, NULL, 0);
    sweep_to(cover, bottom, solids, count);
}

void kwr_cover_settle(kwr_cover *cover) {
    if (cover->row == 0) return;
    sweep_to(cover, INT16_MAX, NULL, 0);
    kwr_region spent = cover->open;
    cover->open = cover->next;
    cover->next = spent;
    cover->next.count = cover->swept = 0;
    cover->row = 0;
}

void kwr_cover_rect(kwr_cover *cover, kwr_bounds solid) {
    if (kwr_bounds_empty(solid)) return;
    kwr_cover_rows(cover, solid.top, solid.bottom, &(kwr_column_range){solid.left, solid.right}, 1);
    kwr_cover_settle(cover);
}
