/* An Aseprite file, listed but not unpacked: its texts and pixels stay in the file's bytes. The
 * format is described in Aseprite's docs/ase-file-specs.md. Messages leave out the path. */
#ifndef KWR_FORMATS_ASEPRITE_DOCUMENT_H
#define KWR_FORMATS_ASEPRITE_DOCUMENT_H

#include "formats/art/atlas/atlas.h"
#include "formats/art/picture.h"

#define KWR_ASE_MAX_DEPTH 64                 /* Of groups. */
#define KWR_ASE_MAX_WORK ((uint64_t)1 << 29) /* Pixels of canvases and cels, over all frames. */

typedef struct kwr_ase_bytes {
    const uint8_t *at;
    size_t size;
} kwr_ase_bytes;

typedef struct kwr_ase_layer {
    uint32_t end;     /* The index past its last member, or past itself. */
    uint32_t tileset; /* Of a tilemap layer. */
    uint16_t depth, blend;
    uint8_t opacity;
    bool is_group, is_background;
    bool shown; /* It and all its groups are visible, and it is not a reference to draw from. */
} kwr_ase_layer;

typedef struct kwr_ase_cel {
    uint32_t layer;
    int32_t x, y, z;
    int32_t width, height; /* In tiles on a tilemap layer. */
    uint8_t opacity;
    uint8_t tile_bytes; /* Zero unless it has tiles. */
    bool packed;
    uint32_t id_mask, flip_x_mask, flip_y_mask, swap_mask;
    kwr_ase_bytes data;
} kwr_ase_cel;

typedef struct kwr_ase_frame {
    uint32_t first_cel, cel_count; /* In order of layer. */
    uint32_t palette, milliseconds;
} kwr_ase_frame;

typedef struct kwr_ase_tileset {
    uint32_t id, tile_count;
    int32_t width, height;
    bool zero_is_empty;
    kwr_ase_bytes data; /* None if the tiles are in another file. */
    uint8_t *pixels;    /* Unpacked on first use. */
} kwr_ase_tileset;

typedef struct kwr_ase_palette {
    kwr_color colors[KWR_PALETTE_SIZE];
    uint32_t count;
} kwr_ase_palette;

typedef struct kwr_ase_document {
    kwr_engine *engine;
    int32_t width, height;
    uint32_t pixel_bytes; /* 1 is indexed, 2 grey and 4 RGBA. */
    uint8_t clear_index;
    bool flattens_groups;            /* Only then has a group its own opacity and blend mode. */
    KWR_ARRAY(kwr_ase_layer) layers; /* Back to front. A group precedes its members. */
    KWR_ARRAY(kwr_ase_cel) cels;
    KWR_ARRAY(kwr_ase_frame) frames;
    KWR_ARRAY(kwr_ase_tileset) tilesets;
    KWR_ARRAY(kwr_ase_palette) palettes;
    KWR_ARRAY(kwr_tag) tags;
    KWR_ARRAY(kwr_slice_key) slices;
    kwr_arena texts;
} kwr_ase_document;

/* Free it after a failure too. */
kwr_status kwr_ase_read(kwr_engine *engine, const uint8_t *bytes, size_t size,
                        kwr_ase_document *out);
void kwr_ase_free(kwr_ase_document *document);
const kwr_ase_cel *kwr_ase_cel_of(const kwr_ase_document *document, uint32_t frame, uint32_t layer);
kwr_ase_tileset *kwr_ase_tileset_of(const kwr_ase_document *document, const kwr_ase_cel *cel);

/* Refuses frames that would take too long to flatten. */
kwr_status kwr_ase_check_work(const kwr_ase_document *document, uint32_t first, uint32_t count);
/* A frame's visible layers as one picture. That is indexed, with the first frame's palette, if the
 * file is and its layers mix no new colours. The caller frees `pixels`, even after a failure. */
kwr_status kwr_ase_flatten(kwr_ase_document *document, uint32_t frame, kwr_picture *out);

/* One straight colour on another, in one of Aseprite's blend modes, of which 0 is normal. */
#define KWR_ASE_BLEND_COUNT 19
kwr_color kwr_ase_blend(kwr_color below, kwr_color above, int opacity, unsigned mode);

#endif
