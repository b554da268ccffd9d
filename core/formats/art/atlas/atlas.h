/* An atlas while it is being read. A reader adds the frames, makes the tileset of them, and then
 * adds animations and slices. The messages of these calls leave out the path. */
#ifndef KWR_FORMATS_ATLAS_H
#define KWR_FORMATS_ATLAS_H

#include "formats/json.h"
#include "scene/art/slices.h"

typedef struct kwr_atlas {
    kwr_engine *engine;
    const char *path;
    const char *image_path;         /* In place of the one that the file names, or NULL. */
    KWR_ARRAY(kwr_tile_desc) tiles; /* A tile's id is its index. */
    KWR_ARRAY(uint32_t) durations;  /* Of each, in milliseconds. */
    kwr_image image;                /* Of the tiles that name none. */
    kwr_image blank;                /* For frames of which nothing was left after trimming. */
    kwr_tileset tileset;
    kwr_slices *slices;
    KWR_ARRAY(kwr_animation_frame) reel; /* Of the animation at hand. */
    uint32_t frames_in_all;
} kwr_atlas;

kwr_status kwr_atlas_add_frame(kwr_atlas *atlas, kwr_tile_desc tile, uint32_t milliseconds);
kwr_status kwr_atlas_make_tileset(kwr_atlas *atlas);

/* Aseprite's name for an animation of frames that follow each other. */
typedef struct kwr_tag {
    const char *name;
    uint32_t first, last;
    uint32_t passes; /* Zero goes on for ever. */
    bool backwards, bounces;
} kwr_tag;

/* `tiles` has the tile of each of the tag's frames, or is NULL if they are the same. */
kwr_status kwr_atlas_add_tag(kwr_atlas *atlas, const kwr_tag *tag, const uint32_t *tiles);
/* Any other animation is its tiles in turn, and then its name. */
kwr_status kwr_atlas_add_to_reel(kwr_atlas *atlas, uint32_t tile);
kwr_status kwr_atlas_finish_reel(kwr_atlas *atlas, const char *name);
/* One for each stem of the frames' names. */
kwr_status kwr_atlas_animate_numbered(kwr_atlas *atlas);

/* "run_02.png" has the stem "run" and the number 2. */
typedef struct kwr_frame_name {
    const char *name;
    size_t stem_length;
    unsigned long long number;
    uint32_t tile;
} kwr_frame_name;

/* False if it has no number. */
bool kwr_split_frame_name(const kwr_tile_desc *tile, kwr_frame_name *out);

/* It copies the texts. */
kwr_status kwr_atlas_add_slice_key(kwr_atlas *atlas, kwr_slice_key key);
kwr_status kwr_atlas_set_pivot(kwr_atlas *atlas, uint32_t tile, kwr_vec origin);

/* The readers. The messages of the last two start with the path. */
kwr_status kwr_atlas_read_aseprite(kwr_atlas *atlas, kwr_bytes file);
kwr_status kwr_atlas_read_json(kwr_atlas *atlas, kwr_json *json);
kwr_status kwr_atlas_read_json_tags(kwr_atlas *atlas, kwr_json *json, const cJSON *tags);
/* Puts the path in front of the message, unless the status is KWR_OK. */
kwr_status kwr_atlas_blame(const kwr_atlas *atlas, kwr_status status);

#endif
