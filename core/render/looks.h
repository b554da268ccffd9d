/* The tile cache. A look is a tile, or a whole image, under some flips and some palette. Its pixels
 * are baked the first time that it shows, if the budget has room; without them it is drawn from
 * its image, more slowly, to the same bytes. */
#ifndef KWR_RENDER_LOOKS_H
#define KWR_RENDER_LOOKS_H

#include "scene/art/tileset.h"

#include <kawara/tiles.h>

#define KWR_LOOK_FLIPS (KWR_FLIP_X | KWR_FLIP_Y | KWR_FLIP_DIAGONAL)

typedef struct kwr_look_name {
    kwr_id source; /* A tileset or an image. */
    kwr_id palette;
    uint32_t tile; /* An id, and KWR_LOOK_FLIPS. */
} kwr_look_name;

typedef struct kwr_look {
    /* In texels, after the flips: the pixels, where they lie in the tile's box, and that box. */
    int32_t width, height, x, y, box_width, box_height;
    int32_t offset_x, offset_y;
    kwr_tile_fit fit;

    /* Set by kwr_look_make_ready. */
    bool ready;
    uint8_t opacity;        /* A kwr_opacity. */
    uint16_t key;           /* Stands for clear in `narrow`. */
    int32_t pitch;          /* Of `colors` and `narrow`. */
    int32_t blit_width;     /* Takes in the padding, unless it is opaque. */
    const uint32_t *colors; /* Premultiplied and flipped, or NULL. */
    const uint16_t *narrow; /* The same in RGB565, or NULL. */
    /* Room for a stencil (raster/stencil.h), or NULL. It ends where the pixels that the frame's
     * format copies from begin. */
    uint8_t *stencil;
    bool stencil_drawn;

    /* As the image has it. */
    const kwr_image_object *image;
    const kwr_colors *palette; /* NULL for true colour. */
    kwr_rect source;
    kwr_cell flips;         /* That take the source to the look. */
    bool turned;            /* Some of those only undo how an atlas packed it. */
    uint8_t *known_opacity; /* Where its tileset or image remembers that, under its own colours. */

    kwr_look_name name;
    uint64_t zoom;    /* The key of its kwr_zoom, or zero. */
    uint64_t stamps;  /* The sum of those of the objects that it was made from. */
    uint64_t checked; /* The engine's art_stamp when that was last compared. */
    uint64_t found;   /* The generation in which it was last asked for. */
    void *memory;
    size_t bytes;
} kwr_look;

/* The rows of a small look are padded with clear pixels to whole blocks of the kernels. */
static inline int32_t kwr_baked_pitch(int32_t width) {
    return width < 64 ? (width + 7) & -8 : width;
}

typedef struct kwr_looks {
    kwr_engine *engine;
    kwr_table table;
    size_t bytes;
    uint64_t generation; /* Rises when any looks may go. */
    uint32_t frames;     /* Since then. */
    bool narrow;         /* Looks get RGB565 pixels too. */
    /* For another renderer: no look gets `colors`, so passes hold only fills and quads, and note
     * each quad's source. */
    bool unbaked;
    bool overflowed;
    bool taking_stock; /* This frame shows which looks are in use, and the next frees the rest. */
    kwr_look passing;  /* For one that there is no room to keep. */
} kwr_looks;

/* Call before each frame. Looks last until the generation or the engine's art_stamp changes. */
void kwr_looks_start_frame(kwr_looks *looks, bool narrow);
void kwr_looks_clear(kwr_looks *looks);

/* NULL if there is no such tile. It may be looks->passing, which lasts until the next call. */
kwr_look *kwr_look_find(kwr_looks *looks, kwr_look_name name);

/* The texels that `count` pixels in a line show, with 32 fraction bits. */
typedef struct kwr_stride {
    int64_t first, step;
    int32_t count;
} kwr_stride;

typedef struct kwr_zoom {
    kwr_stride across, down;
    uint64_t key; /* The same for any that pick the same texels, and not zero. */
} kwr_zoom;

/* A kept look as a zoomed view shows it, ready to blit; NULL if there is no room for that. */
kwr_look *kwr_look_zoomed(kwr_looks *looks, const kwr_look *look, const kwr_zoom *zoom);

/* All but what kwr_look_make_ready sets, without the cache. False if there is no such tile. */
bool kwr_look_describe(const kwr_engine *engine, kwr_look_name name, kwr_look *look);

void kwr_look_bake(kwr_looks *looks, kwr_look *look);

static inline void kwr_look_make_ready(kwr_looks *looks, kwr_look *look) {
    if (KWR_UNLIKELY(!look->ready)) kwr_look_bake(looks, look);
}

#endif
