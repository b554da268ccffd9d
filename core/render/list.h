/* A display list: blits, quads and fills in a frame's coordinates, grouped into runs that each take
 * one call of a kernel. Prepare fills it, and drawing only reads it. */
#ifndef KWR_RENDER_LIST_H
#define KWR_RENDER_LIST_H

#include "base/engine.h"
#include "render/bounds.h"

/* A run's `op` is a kwr_blit_op or one of these. */
enum {
    KWR_RUN_QUADS = KWR_BLIT_OP_COUNT,
    KWR_RUN_FILLS,
    KWR_RUN_CLEARS, /* Fills that store their colour, whatever its alpha. */
    KWR_RUN_MARKS   /* Fills that are only compared, with a hash for a colour: see kwr_pass_part. */
};

typedef struct kwr_fill {
    kwr_bounds bounds;
    uint32_t color; /* Premultiplied. */
} kwr_fill;

typedef struct kwr_run {
    kwr_blit_shape shape;
    kwr_bounds clip;
    uint32_t first, count; /* In the array for its op. */
} kwr_run;

typedef KWR_ARRAY(kwr_blit) kwr_blits;

/* One that is in no run yet. */
typedef struct kwr_shaped_blit {
    kwr_blit blit;
    kwr_blit_shape shape;
} kwr_shaped_blit;

typedef struct kwr_display_list {
    kwr_engine *engine;
    kwr_format format;
    kwr_bounds clip;
    KWR_ARRAY(kwr_run) runs;
    kwr_blits blits[KWR_BLIT_OP_COUNT];
    KWR_ARRAY(kwr_quad) quads;
    KWR_ARRAY(kwr_fill) fills;
    uint8_t uncompared; /* How many more times it is made without looking for what changed. */
    bool failed;        /* Out of memory. Items may be missing. */
} kwr_display_list;

/* Empties it, and keeps its memory. */
void kwr_list_start(kwr_display_list *list, kwr_engine *engine, kwr_format format, kwr_bounds clip);
void kwr_list_free(kwr_display_list *list);
uint32_t kwr_list_items(const kwr_display_list *list);

void kwr_list_add_run(kwr_display_list *list, kwr_blit_shape shape, kwr_bounds clip, uint32_t first,
                      uint32_t count);

KWR_INLINE bool kwr_same_shape(kwr_blit_shape a, kwr_blit_shape b) {
    return a.height == b.height && a.width == b.width && a.op == b.op && a.pitch == b.pitch &&
           a.blend == b.blend;
}

/* Puts the item that was last added to the array for its op, at `index`, in front of all else. */
KWR_INLINE void kwr_list_extend(kwr_display_list *list, kwr_blit_shape shape, uint32_t index) {
    if (list->runs.count) {
        kwr_run *last = &list->runs.items[list->runs.count - 1];
        if (kwr_same_shape(last->shape, shape) && kwr_bounds_equal(last->clip, list->clip)) {
            last->count++;
            return;
        }
    }
    kwr_list_add_run(list, shape, list->clip, index, 1);
}

KWR_INLINE void kwr_list_add_blit(kwr_display_list *list, kwr_blit_shape shape, kwr_blit blit) {
    kwr_blits *blits = &list->blits[shape.op];
    if (KWR_UNLIKELY(!KWR_RESERVE(list->engine, *blits, 1))) {
        list->failed = true;
        return;
    }
    blits->items[blits->count] = blit;
    kwr_list_extend(list, shape, blits->count++);
}

/* One for the caller to fill in, or NULL. */
kwr_quad *kwr_list_add_quad(kwr_display_list *list, kwr_blend blend);
/* `op` is one of those for fills. */
void kwr_list_add_fill(kwr_display_list *list, uint8_t op, kwr_blend blend, kwr_fill fill);

/* The kernels and the surface are of the list's format. */
void kwr_list_draw(const kwr_display_list *list, const kwr_kernels *kernels,
                   const kwr_pixel_surface *surface);

#endif
