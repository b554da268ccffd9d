/* Layers that hold sprites, and sprite objects. */
#ifndef KWR_SCENE_BATCH_H
#define KWR_SCENE_BATCH_H

#include "scene/layer.h"
#include "scene/sprites/transform.h"

#include <kawara/sprite.h>
#include <kawara/tiles.h>

/* Neighbours that differ only in these share one model, which has all their other fields. */
typedef struct kwr_bulk_sprite {
    kwr_point position;
    uint32_t tile;
    uint32_t model; /* An index, and the sprite's flips as a cell has them. A model has no flips. */
} kwr_bulk_sprite;

/* The three flips are bytes in a row, and one product moves each to its bit. */
static inline uint32_t kwr_sprite_flips(const kwr_sprite_desc *sprite) {
    _Static_assert(KWR_FLIP_X == 1U << 31 && KWR_FLIP_Y == 1U << 30 &&
                       KWR_FLIP_DIAGONAL == 1U << 29,
                   "the product has these bits");
    const uint8_t *flips = (const uint8_t *)sprite + offsetof(kwr_sprite_desc, flip_x);
    const uint32_t bytes =
        flips[0] | (uint32_t)flips[1] << 8 | (uint32_t)flips[2] << 16 | (uint32_t)flips[3] << 24;
    return bytes * (1U << 31 | 1U << 22 | 1U << 13) & 7U << 29;
}

static inline uint32_t kwr_bulk_model(const kwr_bulk_sprite *bulk) {
    return bulk->model & KWR_CELL_NUMBER;
}

/* Makes a copy of a bulk sprite's model into that sprite. */
static inline void kwr_bulk_apply(const kwr_bulk_sprite *bulk, kwr_sprite_desc *model) {
    model->position = bulk->position;
    model->tile = bulk->tile;
    model->flip_x = bulk->model & KWR_FLIP_X;
    model->flip_y = bulk->model & KWR_FLIP_Y;
    model->flip_diagonal = bulk->model & KWR_FLIP_DIAGONAL;
}

/* The art that a batch was given last, which has passed the checks. Games add sprites one at a
 * time, by the thousand, and mostly of one tileset. */
typedef struct kwr_checked_art {
    uint64_t epoch; /* While the engine's is the same, the art is still there. */
    kwr_id tileset, palette;
    uint32_t dense_ids; /* How many of its tile ids run from 0 without a gap. */
} kwr_checked_art;

/* A batch layer, and the start of a tile layer. Its sprite objects are its children. */
typedef struct kwr_batch {
    kwr_layer_object layer;
    KWR_ARRAY(kwr_bulk_sprite) sprites;
    KWR_ARRAY(kwr_sprite_desc) models;
    kwr_transforms transforms;
    kwr_checked_art checked;
    uint32_t plain_model_end; /* One past the model of the last kwr_batch_add_plain, or zero. */
    uint32_t cleared_in;      /* The engine's `frames` then, or when it was made. */
    bool transient;
} kwr_batch;

static inline kwr_sprite_desc kwr_batch_sprite(const kwr_batch *batch, uint32_t index) {
    const kwr_bulk_sprite *bulk = &batch->sprites.items[index];
    kwr_sprite_desc sprite = batch->models.items[kwr_bulk_model(bulk)];
    kwr_bulk_apply(bulk, &sprite);
    return sprite;
}

#define KWR_ANY_BATCH (KWR_KIND_BIT(KWR_KIND_BATCH_LAYER) | KWR_KIND_BIT(KWR_KIND_TILE_LAYER))

typedef struct kwr_sprite_object {
    kwr_object object;
    kwr_sprite_desc desc; /* `tile` follows its animation. */
    uint64_t animation;   /* The key of its name; zero for none. */
    kwr_clock clock;      /* Since that began. */
    bool once, ended;
} kwr_sprite_object;

extern const kwr_kind kwr_batch_layer_kind, kwr_sprite_kind;

/* NULL leaves a message, and means KWR_ERR_HANDLE. */
static inline kwr_batch *kwr_batch_find(kwr_engine *engine, kwr_layer layer) {
    return kwr_object_find_any(engine, layer.id, KWR_ANY_BATCH, "batch or tile layer");
}

/* As kwr_batch_add, but with no transform. */
kwr_status kwr_batch_append(kwr_engine *engine, kwr_batch *batch, const kwr_sprite_desc *sprites,
                            uint32_t count);
/* The same, through the batch's transform. */
kwr_status kwr_batch_append_transformed(kwr_engine *engine, kwr_batch *batch,
                                        const kwr_sprite_desc *sprites, uint32_t count);

/* As kwr_batch_add, for one sprite whose other fields are the defaults. A run of these with one
 * tileset needs no descriptor to be filled in, checked or compared. */
kwr_status kwr_batch_add_plain(kwr_engine *engine, kwr_layer layer, kwr_tileset tileset,
                               uint32_t tile, const kwr_point *position);

/* As kwr_batch_clear, but its transform stays. */
void kwr_batch_empty(kwr_engine *engine, kwr_batch *batch);

void kwr_batch_transfer(kwr_io *io, kwr_object *object);
void kwr_batch_release(kwr_engine *engine, kwr_object *object);

kwr_status kwr_check_sprite_numbers(kwr_engine *engine, const kwr_sprite_desc *sprite);
/* Its tileset, tile and palette. */
kwr_status kwr_check_sprite_art(kwr_engine *engine, const kwr_sprite_desc *sprite);

#endif
