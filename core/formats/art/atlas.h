/* An atlas while it is being read. */
#ifndef KWR_FORMATS_ATLAS_H
#define KWR_FORMATS_ATLAS_H

#include "formats/json.h"

typedef struct kwr_atlas {
    kwr_json json;
    KWR_ARRAY(kwr_tile_desc) tiles; /* A tile's id is its index. */
    KWR_ARRAY(uint32_t) durations;  /* Of each, in milliseconds. */
    kwr_image blank;                /* For frames of which nothing was left after trimming. */
    kwr_tileset tileset;
} kwr_atlas;

/* Gives the tileset its animations. */
kwr_status kwr_atlas_animate(kwr_atlas *atlas);

#endif
