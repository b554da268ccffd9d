#ifndef KWR_SCENE_TILESET_H
#define KWR_SCENE_TILESET_H

#include "scene/art/image.h"

#include <kawara/tileset.h>

typedef struct kwr_animation {
    uint32_t tile;
    char *name;
    KWR_ARRAY(kwr_animation_frame) frames;
    kwr_time length; /* Up to the first frame that stays for good, if there is one. */
    bool stays;
} kwr_animation;

/* Where a tile is in its tileset's image, for ids that run from 0. */
typedef kwr_rect kwr_tile_source(uint32_t id);

typedef struct kwr_tileset_object {
    kwr_object object;
    kwr_tileset_desc desc;         /* With its defaults filled in. `tiles` is NULL. */
    int32_t columns;               /* Of a grid; zero for a list. */
    KWR_ARRAY(kwr_tile_desc) list; /* In order of id. */
    KWR_ARRAY(kwr_animation *) animations;

    /* Only in assets that are constants of the program: see kwr_tileset_borrow. */
    bool borrows_list;
    kwr_tile_source *source_of;

    /* Worked out from the above. */
    kwr_table named_tiles, named_animations, tile_animations;
    int32_t widest, tallest;
    int32_t farthest;   /* The largest offset of any tile on either axis, the tileset's included. */
    bool uniform;       /* Every tile is `widest` by `tallest`, untrimmed and with no offset. */
    uint8_t *opacities; /* A cache, by index, of each tile's under its image's own colours. */
} kwr_tileset_object;

extern const kwr_kind kwr_tileset_kind;

/* The tile's place in order of id, or KWR_NO_TILE. */
uint32_t kwr_tile_index(const kwr_tileset_object *tileset, uint32_t id);
kwr_tile_desc kwr_tile_at(const kwr_tileset_object *tileset, uint32_t index);
/* Fails with KWR_ERR_MISSING, naming it, if there is no such tile. */
kwr_status kwr_check_tile(kwr_engine *engine, const kwr_tileset_object *tileset, uint32_t id);

const kwr_animation *kwr_animation_named(const kwr_tileset_object *tileset, const char *name);

static inline const kwr_animation *kwr_animation_of(const kwr_tileset_object *tileset,
                                                    uint32_t tile) {
    return kwr_table_get(&tileset->tile_animations, tile);
}

/* A stretch of time, both ends included. */
typedef struct kwr_period {
    kwr_time first, last;
} kwr_period;

/* The tile that a looping animation shows. As in Tiled, a frame lasts until its time is exceeded.
 * Narrows `unchanged` to the times around this one that show the same frame. */
uint32_t kwr_animation_tile(const kwr_animation *animation, kwr_time time, kwr_period *unchanged);

/* For whatever holds animations of a tileset's tiles. */
kwr_status kwr_animation_make(kwr_engine *engine, const kwr_tileset_object *tileset,
                              const kwr_animation_desc *desc, kwr_animation **out);
void kwr_animation_free(kwr_engine *engine, kwr_animation *animation);
/* Restoring allocates it. Gives whether all is still well. */
bool kwr_animation_transfer(kwr_io *io, kwr_animation **place);
#define KWR_ANIMATION_LEAST_BYTES 20

/* For the tileset's kind. */
void kwr_animations_transfer(kwr_io *io, kwr_tileset_object *tileset);
void kwr_animations_release(kwr_engine *engine, kwr_tileset_object *tileset);
uint64_t kwr_name_key(const char *name);

/* For an asset, with no checks and no copies. Its tiles are a grid; or a list that is whole, as
 * kwr_tileset_tile_at gives it, and is used in place; or come from `source_of`, unless that is
 * NULL. */
kwr_status kwr_tileset_borrow(kwr_engine *engine, const kwr_tileset_desc *desc,
                              kwr_tile_source *source_of, kwr_tileset *out);

/* Takes `known` for the size of every image, so that one which is only declared stays undecoded. */
kwr_status kwr_tileset_create_sized(kwr_engine *engine, const kwr_tileset_desc *desc,
                                    const kwr_rect *known, kwr_tileset *out);

#endif
