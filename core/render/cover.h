/* Hiding. Layers are prepared from front to back, and each takes what it covers out of the part of
 * the frame that is still open. */
#ifndef KWR_RENDER_COVER_H
#define KWR_RENDER_COVER_H

#include "base/engine.h"
#include "render/bounds.h"

/* Disjoint rectangles in bands: top to bottom, and within a band, which share their rows, left to
 * right. */
typedef KWR_ARRAY(kwr_bounds) kwr_region;

typedef struct kwr_column_range {
    int32_t left, right;
} kwr_column_range;

typedef struct kwr_cover {
    kwr_engine *engine;
    kwr_region open;
    /* A sweep goes down `open`, which stays as it is meanwhile, and writes what is left here. */
    kwr_region next;
    uint32_t swept; /* Rectangles that it is done with. */
    int32_t row;    /* That it has reached. */
    bool failed;    /* Out of memory. */
} kwr_cover;

void kwr_cover_start(kwr_cover *cover, kwr_engine *engine, kwr_bounds all);
void kwr_cover_free(kwr_cover *cover);

/* Covers stretches of some rows. They are in order, and the rows are below any covered since the
 * last kwr_cover_settle, which makes it all show in `open`. */
void kwr_cover_rows(kwr_cover *cover, int32_t top, int32_t bottom, const kwr_column_range *solids,
                    uint32_t count);
void kwr_cover_settle(kwr_cover *cover);
/* Both steps. */
void kwr_cover_rect(kwr_cover *cover, kwr_bounds solid);

#endif
