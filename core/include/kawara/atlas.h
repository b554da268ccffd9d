/* What an atlas has beside its frames: pivots, and slices, which are named rectangles for hit boxes
 * and panels. kwr_atlas_load is in tileset.h. */
#ifndef KAWARA_ATLAS_H
#define KAWARA_ATLAS_H

#include "tileset.h"

/* kwr_atlas_load, with another image than the one that the JSON names. NULL takes that one. Not in
 * a freestanding build. */
KWR_API kwr_status kwr_atlas_load_with(kwr_engine *engine, const char *path, const char *image_path,
                                       kwr_tileset *out);

/* A frame's pivot as a sprite's `origin`: its own, or else that of its first slice with one.
 * KWR_ERR_MISSING if there is neither. */
KWR_API kwr_status kwr_atlas_pivot(kwr_engine *engine, kwr_tileset atlas, uint32_t tile,
                                   kwr_vec *origin);

/* A slice as it is in one frame. Its texts last until the next step. */
typedef struct kwr_slice_desc {
    uint32_t size;
    bool has_pivot;
    const char *name;
    const char *data; /* What the artist wrote as its user data. */
    kwr_rect bounds;  /* In the whole frame, before any trimming. */
    kwr_rect center;  /* Of a nine-slice, from the corner of `bounds`. Empty for others. */
    kwr_vec pivot;    /* In pixels from that corner. */
} kwr_slice_desc;
#define KWR_SLICE_DESC \
    { \
        .size = sizeof(kwr_slice_desc), .has_pivot = false, .name = "", .data = "", \
        .bounds = KWR_ZERO, .center = KWR_ZERO, .pivot = KWR_ZERO \
    }

/* One of a frame's slices, by name or in the file's order, or else KWR_ERR_MISSING. */
KWR_API kwr_status kwr_atlas_slice(kwr_engine *engine, kwr_tileset atlas, uint32_t tile,
                                   const char *name, kwr_slice_desc *out);
KWR_API kwr_status kwr_atlas_slice_at(kwr_engine *engine, kwr_tileset atlas, uint32_t tile,
                                      uint32_t index, kwr_slice_desc *out);
/* A new tileset of a slice's pixels: one tile or, if it has a centre, nine for
 * kwr_batch_nine_slice. */
KWR_API kwr_status kwr_atlas_cut(kwr_engine *engine, kwr_tileset atlas, uint32_t tile,
                                 const char *name, kwr_tileset *out);

#endif
