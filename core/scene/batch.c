#include "scene/batch.h"

#include "base/io.h"
#include "scene/tileset.h"

enum { SAVED_SPRITE_BYTES = 86 };

void kwr_sprite_desc_transfer(kwr_io *io, kwr_sprite_desc *sprite) {
    sprite->size = sizeof *sprite;
    KWR_IO(io, sprite->tile);
    KWR_IO(io, sprite->tileset.id);
    kwr_io_point(io, &sprite->position);
    kwr_io_vec(io, &sprite->origin);
    kwr_io_vec(io, &sprite->extent);
    kwr_io_vec(io, &sprite->scale);
    kwr_io_vec(io, &sprite->scroll_factor);
    KWR_IO(io, sprite->palette.id);
    KWR_IO(io, sprite->rotation);
    KWR_IO(io, sprite->depth);
    KWR_IO(io, sprite->tint);
    KWR_IO(io, sprite->alpha);
    KWR_IO(io, sprite->tint_mode);
    kwr_io_bool(io, &sprite->flip_x);
    kwr_io_bool(io, &sprite->flip_y);
    kwr_io_bool(io, &sprite->flip_diagonal);
    kwr_io_bool(io, &sprite->visible);
    if (kwr_io_restoring(io) && kwr_io_ok(io))
        kwr_io_check(io, kwr_check_sprite_numbers(io->engine, sprite) == KWR_OK);
}

static inline bool numbers_valid(const kwr_sprite_desc *sprite) {
    return kwr_point_valid(sprite->position) && (sprite->extent.x | sprite->extent.y) >= 0 &&
           sprite->tint_mode <= KWR_TINT_HARD_LIGHT;
}

kwr_status kwr_check_sprite_numbers(kwr_engine *engine, const kwr_sprite_desc *sprite) {
    if (numbers_valid(sprite)) return KWR_OK;
    KWR_TRY(kwr_check_point(engine, "position", sprite->position));
    KWR_TRY(kwr_check_range(engine, "tint_mode", sprite->tint_mode, 0, KWR_TINT_HARD_LIGHT));
    return kwr_check_fixed(engine, "extent", kwr_min(sprite->extent.x, sprite->extent.y), 0,
                           INT32_MAX);
}

kwr_status kwr_check_sprite_art(kwr_engine *engine, const kwr_sprite_desc *sprite) {
    KWR_TRY(kwr_check_palette(engine, sprite->palette));
    if (!sprite->tileset.id) return KWR_OK;
    const kwr_tileset_object *tileset =
        kwr_object_find(engine, sprite->tileset.id, KWR_KIND_TILESET);
    return tileset ? kwr_check_tile(engine, tileset, sprite->tile) : KWR_ERR_HANDLE;
}

void kwr_batch_transfer(kwr_io *io, kwr_object *object) {
    kwr_batch *batch = (kwr_batch *)object;
    kwr_layer_transfer(io, &batch->layer);
    kwr_io_bool(io, &batch->transient);
    if (batch->transient) return;
    KWR_IO_ARRAY(io, batch->sprites, SAVED_SPRITE_BYTES);
    for (uint32_t i = 0; i < batch->sprites.count; i++)
        kwr_sprite_desc_transfer(io, &batch->sprites.items[i]);
}

void kwr_batch_release(kwr_engine *engine, kwr_object *object) {
    kwr_free(engine, ((kwr_batch *)object)->sprites.items);
}

const kwr_kind kwr_batch_layer_kind = {
    .code = KWR_KIND_BATCH_LAYER,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(kwr_batch),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = kwr_batch_transfer,
    .release = kwr_batch_release,
    .step = kwr_layer_step,
};

kwr_status kwr_batch_layer_create(kwr_engine *engine, kwr_scene scene,
                                  const kwr_batch_layer_desc *desc, kwr_layer *out) {
    out->id = 0;
    kwr_batch_layer_desc ours = KWR_BATCH_LAYER_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_batch_layer_desc"));
    kwr_layer_object *layer = NULL;
    KWR_TRY(kwr_layer_make(engine, scene, &kwr_batch_layer_kind, &layer));
    ((kwr_batch *)layer)->transient = ours.transient;
    out->id = layer->object.id;
    return KWR_OK;
}

static kwr_status copy_sprites(kwr_engine *engine, kwr_sprite_desc *to, const kwr_sprite_desc *from,
                               uint32_t count) {
    if (from->size == sizeof *to) {
        memcpy(to, from, count * sizeof *to);
        return KWR_OK;
    }
    for (uint32_t i = 0; i < count; i++) {
        to[i] = (kwr_sprite_desc)KWR_SPRITE_DESC;
        KWR_TRY(kwr_desc_read(engine, &to[i], kwr_desc_at(from, i), "kwr_sprite_desc"));
    }
    return KWR_OK;
}

static kwr_status check_sprites(kwr_engine *engine, const kwr_sprite_desc *sprites,
                                uint32_t count) {
    /* Most sprites share their art with the one before, and its ids run from 0. */
    kwr_id tileset = 0, palette = 0;
    uint32_t dense_ids = UINT32_MAX;
    for (const kwr_sprite_desc *sprite = sprites; sprite < sprites + count; sprite++) {
        if (sprite->tileset.id == tileset && sprite->palette.id == palette &&
            sprite->tile < dense_ids && numbers_valid(sprite))
            continue;
        kwr_status status = kwr_check_sprite_numbers(engine, sprite);
        if (status == KWR_OK) status = kwr_check_sprite_art(engine, sprite);
        if (status != KWR_OK && count > 1)
            kwr_set_message(engine, "sprite %d: %s", (int)(sprite - sprites), engine->message);
        KWR_TRY(status);
        tileset = sprite->tileset.id;
        palette = sprite->palette.id;
        const kwr_tileset_object *found = kwr_object_peek(engine, tileset, KWR_KIND_TILESET);
        dense_ids = found ? found->desc.tile_count : UINT32_MAX;
        if (found && kwr_tile_index(found, dense_ids - 1) != dense_ids - 1) dense_ids = 0;
    }
    return KWR_OK;
}

kwr_status kwr_batch_add(kwr_engine *engine, kwr_layer layer, const kwr_sprite_desc *sprites,
                         uint32_t count) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    if (count == 0) return KWR_OK;
    if (!sprites) return kwr_fail(engine, KWR_ERR_ARGUMENT, "no sprites were given");
    if ((uint64_t)batch->sprites.count + count > KWR_BATCH_MAX_SPRITES)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "a batch holds at most %d sprites; is it cleared each frame?",
                        KWR_BATCH_MAX_SPRITES);
    if (!KWR_RESERVE(engine, batch->sprites, count)) return KWR_ERR_MEMORY;
    kwr_sprite_desc *added = batch->sprites.items + batch->sprites.count;
    KWR_TRY(copy_sprites(engine, added, sprites, count));
    KWR_TRY(check_sprites(engine, added, count));
    batch->sprites.count += count;
    kwr_touch(engine, &batch->layer.object);
    return KWR_OK;
}

kwr_status kwr_batch_clear(kwr_engine *engine, kwr_layer layer) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    if (batch->sprites.count) kwr_touch(engine, &batch->layer.object);
    batch->sprites.count = 0;
    return KWR_OK;
}
