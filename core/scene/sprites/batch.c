#include "scene/sprites/batch.h"

#include "scene/art/tileset.h"
#include "scene/sprites/sprite_state.h"

kwr_status kwr_check_sprite_numbers(kwr_engine *engine, const kwr_sprite_desc *sprite) {
    KWR_CHECK_FIELDS(sprite, KWR_SPRITE_FIELDS);
    return KWR_OK;
}

static kwr_status find_art(kwr_engine *engine, const kwr_sprite_desc *sprite,
                           const kwr_tileset_object **tileset) {
    KWR_TRY(kwr_check_palette(engine, sprite->palette));
    if (!sprite->tileset.id) return KWR_OK;
    *tileset = kwr_object_find(engine, sprite->tileset.id, KWR_KIND_TILESET);
    return *tileset ? kwr_check_tile(engine, *tileset, sprite->tile) : KWR_ERR_HANDLE;
}

kwr_status kwr_check_sprite_art(kwr_engine *engine, const kwr_sprite_desc *sprite) {
    return find_art(engine, sprite, &(const kwr_tileset_object *){NULL});
}

/* As many bytes as the CPU compares at once. */
#if defined __GNUC__ && (defined __SSE2__ || defined __ARM_NEON)
typedef uint64_t piece __attribute__((vector_size(16)));
KWR_INLINE bool any_bits(piece bits, uint64_t more) { return bits[0] | bits[1] | more; }
#else
typedef uint64_t piece;
KWR_INLINE bool any_bits(piece bits, uint64_t more) { return bits | more; }
#endif

KWR_INLINE uint64_t word_at(const kwr_sprite_desc *sprite, size_t offset) {
#if defined __GNUC__ && defined __arm__ && !defined __clang__ && !defined __OPTIMIZE_SIZE__
    /* Only for this does gcc load both halves with one instruction. */
    typedef const volatile uint64_t __attribute__((may_alias)) whole_word;
    return ((whole_word *)(const void *)sprite)[offset / sizeof(uint64_t)];
#else
    uint64_t bytes;
    KWR_COPY(&bytes, (const char *)sprite + offset, sizeof bytes);
    return bytes;
#endif
}

KWR_INLINE piece piece_at(const kwr_sprite_desc *sprite, size_t offset) {
    if (sizeof(piece) == sizeof(uint64_t)) return (piece){word_at(sprite, offset)};
    piece bytes;
    KWR_COPY(&bytes, (const char *)sprite + offset, sizeof bytes);
    return bytes;
}

/* In all but position, tile and flips. `no_rects` promises that the model has no source or clip.
 * Descriptors are compared in pieces, under a mask where those have flips or padding in them. The
 * tests of the field tables fail if a field is left out. */
KWR_INLINE bool same_model(const kwr_sprite_desc *model, const kwr_sprite_desc *sprite,
                           bool no_rects) {
    static const kwr_sprite_desc mask = {.tint = UINT32_MAX,
                                         .alpha = 255,
                                         .tint_mode = 255,
                                         .visible = true,
                                         .speed = -1,
                                         .blend = 255};
    enum {
        TILESET = offsetof(kwr_sprite_desc, tileset),
        WHOLE = offsetof(kwr_sprite_desc, origin),
        MASKED = offsetof(kwr_sprite_desc, tint),
        RECTS = offsetof(kwr_sprite_desc, source),
        LAST = offsetof(kwr_sprite_desc, speed)
    };
    _Static_assert((WHOLE | MASKED | RECTS | LAST) % 16 == 0 && LAST + 8 == sizeof mask,
                   "the parts are whole pieces, and one word is left");

    /* A CPU without vectors has too few registers to gather all differences before it looks. */
    const bool at_once = sizeof(piece) == sizeof(uint64_t);
    piece differences = {0};
#pragma GCC unroll 12
    for (size_t at = WHOLE; at < LAST; at += sizeof(piece)) {
        piece different = piece_at(sprite, at), counted;
        if (at < RECTS || !no_rects) different ^= piece_at(model, at);
        KWR_COPY(&counted, (const char *)&mask + at, sizeof counted);
        if (at >= MASKED && at < RECTS) different &= counted;
        if (!at_once || at >= RECTS) differences |= different;
        else if (any_bits(different, 0)) return false;
    }

    uint64_t last;
    KWR_COPY(&last, (const char *)&mask + LAST, sizeof last);
    last &= word_at(model, LAST) ^ word_at(sprite, LAST);
    return !any_bits(differences, last | (word_at(model, TILESET) ^ word_at(sprite, TILESET)));
}

/* The batch has room for the sprite itself. */
static bool append(kwr_engine *engine, kwr_batch *batch, const kwr_sprite_desc *sprite) {
    uint32_t models = batch->models.count;
    if (!models || !same_model(&batch->models.items[models - 1], sprite, false)) {
        if (!KWR_RESERVE(engine, batch->models, 1)) return false;
        kwr_sprite_desc *model = &batch->models.items[batch->models.count++];
        *model = *sprite;
        model->flip_x = model->flip_y = model->flip_diagonal = false;
    }
    batch->sprites.items[batch->sprites.count++] = (kwr_bulk_sprite){
        sprite->position, sprite->tile, (batch->models.count - 1) | kwr_sprite_flips(sprite)};
    return true;
}

void kwr_batch_transfer(kwr_io *io, kwr_object *object) {
    kwr_batch *batch = (kwr_batch *)object;
    kwr_layer_transfer(io, &batch->layer);
    kwr_io_bool(io, &batch->transient);
    if (batch->transient) return;
    if (kwr_io_has(io, 2)) kwr_transforms_transfer(io, &batch->transforms);
    bool restoring = kwr_io_restoring(io);
    uint32_t count = kwr_io_count(io, batch->sprites.count, KWR_SPRITE_LEAST_BYTES);
    if (restoring) kwr_io_allocated(io, KWR_RESERVE(io->engine, batch->sprites, count));

    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    for (uint32_t i = 0; i < count && kwr_io_ok(io); i++) {
        kwr_sprite_desc before = sprite;
        if (!restoring) sprite = kwr_batch_sprite(batch, i);
        kwr_sprite_transfer(io, &sprite, &before);
        if (restoring && kwr_io_ok(io)) kwr_io_allocated(io, append(io->engine, batch, &sprite));
    }
}

void kwr_batch_release(kwr_engine *engine, kwr_object *object) {
    kwr_free(engine, ((kwr_batch *)object)->sprites.items);
    kwr_free(engine, ((kwr_batch *)object)->models.items);
    kwr_free(engine, ((kwr_batch *)object)->transforms.stack.items);
}

extern const kwr_drawing kwr_batch_layer_drawing;

const kwr_kind kwr_batch_layer_kind = {
    .code = KWR_KIND_BATCH_LAYER,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(kwr_batch),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(kwr_batch_transfer),
    .release = kwr_batch_release,
    .step = kwr_layer_step,
    .drawing = &kwr_batch_layer_drawing,
};

kwr_status kwr_batch_layer_create(kwr_engine *engine, kwr_scene scene,
                                  const kwr_batch_layer_desc *desc, kwr_layer *out) {
    out->id = 0;
    kwr_batch_layer_desc ours = KWR_BATCH_LAYER_DESC;
    if (desc) KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_batch_layer_desc"));
    kwr_layer_object *layer = NULL;
    KWR_TRY(kwr_layer_make(engine, scene, &kwr_batch_layer_kind, &layer));
    ((kwr_batch *)layer)->transient = ours.transient;
    ((kwr_batch *)layer)->cleared_in = engine->frames;
    out->id = layer->object.id;
    return KWR_OK;
}

KWR_INLINE bool has_checked_tile(const kwr_engine *engine, const kwr_batch *batch,
                                 kwr_tileset tileset, uint32_t tile) {
    const kwr_checked_art *checked = &batch->checked;
    return tileset.id == checked->tileset && tile < checked->dense_ids &&
           checked->epoch == engine->epoch;
}

static kwr_status check_new_art(kwr_engine *engine, kwr_batch *batch,
                                const kwr_sprite_desc *sprite) {
    const kwr_tileset_object *tileset = NULL;
    KWR_TRY(find_art(engine, sprite, &tileset));
    uint32_t count = tileset ? tileset->desc.tile_count : UINT32_MAX;
    bool dense = !tileset || kwr_tile_index(tileset, count - 1) == count - 1;
    batch->checked =
        (kwr_checked_art){engine->epoch, sprite->tileset.id, sprite->palette.id, dense ? count : 0};
    return KWR_OK;
}

KWR_INLINE kwr_status check_sprite(kwr_engine *engine, kwr_batch *batch,
                                   const kwr_sprite_desc *sprite) {
    KWR_TRY(kwr_check_sprite_numbers(engine, sprite));
    bool checked = sprite->palette.id == batch->checked.palette &&
                   has_checked_tile(engine, batch, sprite->tileset, sprite->tile);
    return checked ? KWR_OK : check_new_art(engine, batch, sprite);
}

/* Appends sprites for as long as they plainly share the batch's last model, and gives how many. */
KWR_NOINLINE static uint32_t append_alike(kwr_batch *batch, const kwr_sprite_desc *sprites,
                                          uint32_t count, uint32_t dense_ids) {
    uint32_t index = batch->models.count - 1;
    /* Vector registers can hold a copy for the whole loop. */
    const kwr_sprite_desc *stored = &batch->models.items[index], copy = *stored;
    const kwr_sprite_desc *restrict model = sizeof(piece) > sizeof(uint64_t) ? &copy : stored;
    if (kwr_rect_given(&model->source) || kwr_rect_given(&model->clip)) return 0;

    kwr_bulk_sprite *const first = batch->sprites.items + batch->sprites.count;
    kwr_bulk_sprite *to = first;
    for (const kwr_sprite_desc *from = sprites, *end = from + count; from < end; from++) {
        uint64_t far = (uint64_t)from->position.x + KWR_COORD_MAX;
        far |= (uint64_t)from->position.y + KWR_COORD_MAX;
        if (from->tile >= dense_ids || far >= 2 * KWR_COORD_MAX || !same_model(model, from, true))
            break;
        *to++ = (kwr_bulk_sprite){from->position, from->tile, index | kwr_sprite_flips(from)};
    }
    batch->sprites.count += (uint32_t)(to - first);
    return (uint32_t)(to - first);
}

static kwr_status append_all(kwr_engine *engine, kwr_batch *batch, const kwr_sprite_desc *sprites,
                             uint32_t count, const kwr_transform *transform) {
    const bool in_place = sprites->size == sizeof *sprites && !transform;
    uint32_t i = 0;

    /* A game that adds a few at a time mostly goes on with the last model, already checked. */
    const kwr_sprite_desc *last =
        batch->models.count ? &batch->models.items[batch->models.count - 1] : NULL;
    if (!KWR_SMALL && in_place && count > 1 && last && last->palette.id == batch->checked.palette &&
        has_checked_tile(engine, batch, last->tileset, 0))
        i = append_alike(batch, sprites, count, batch->checked.dense_ids);

    for (; i < count; i++) {
        kwr_sprite_desc copy;
        const kwr_sprite_desc *sprite = in_place ? &sprites[i] : &copy;
        if (!in_place) {
            copy = (kwr_sprite_desc)KWR_SPRITE_DESC;
            KWR_TRY(kwr_desc_read(engine, &copy, kwr_desc_at(sprites, i), "kwr_sprite_desc"));
        }
        kwr_status status = check_sprite(engine, batch, sprite);
        if (status != KWR_OK && count > 1)
            kwr_set_message(engine, "sprite %u: %s", (unsigned)i, engine->message);
        KWR_TRY(status);
        if (transform && !batch->transforms.apply(transform, &copy)) continue;

        uint32_t models = batch->models.count;
        if (!append(engine, batch, sprite)) return KWR_ERR_MEMORY;
        if (in_place && models == batch->models.count)
            i += append_alike(batch, sprite + 1, count - i - 1, batch->checked.dense_ids);
    }
    return KWR_OK;
}

/* All of them, or none. */
static kwr_status add_to(kwr_engine *engine, kwr_batch *batch, const kwr_sprite_desc *sprites,
                         uint32_t count, const kwr_transform *transform) {
    if (count == 0) return KWR_OK;
    if (!sprites) return kwr_fail(engine, KWR_ERR_ARGUMENT, "no sprites were given");
    if ((uint64_t)batch->sprites.count + count > KWR_BATCH_MAX_SPRITES)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "a batch holds at most %d sprites; is it cleared each frame?",
                        KWR_BATCH_MAX_SPRITES);
    if (!KWR_RESERVE(engine, batch->sprites, count)) return KWR_ERR_MEMORY;
    uint32_t sprites_before = batch->sprites.count, models_before = batch->models.count;
    kwr_status status = append_all(engine, batch, sprites, count, transform);
    if (status == KWR_OK) kwr_touch(engine, &batch->layer.object);
    else batch->sprites.count = sprites_before, batch->models.count = models_before;
    return status;
}

kwr_status kwr_batch_append(kwr_engine *engine, kwr_batch *batch, const kwr_sprite_desc *sprites,
                            uint32_t count) {
    return add_to(engine, batch, sprites, count, NULL);
}

kwr_status kwr_batch_append_transformed(kwr_engine *engine, kwr_batch *batch,
                                        const kwr_sprite_desc *sprites, uint32_t count) {
    return add_to(engine, batch, sprites, count, kwr_present_transform(&batch->transforms));
}

kwr_status kwr_batch_add(kwr_engine *engine, kwr_layer layer, const kwr_sprite_desc *sprites,
                         uint32_t count) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    return batch ? kwr_batch_append_transformed(engine, batch, sprites, count) : KWR_ERR_HANDLE;
}

KWR_NOINLINE static kwr_status add_first_plain(kwr_engine *engine, kwr_layer layer,
                                               kwr_tileset tileset, uint32_t tile,
                                               const kwr_point *position) {
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = tileset;
    sprite.tile = tile;
    sprite.position = *position;
    KWR_TRY(kwr_batch_add(engine, layer, &sprite, 1));

    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch->transforms.stack.count) batch->plain_model_end = batch->models.count;
    return KWR_OK;
}

kwr_status kwr_batch_add_plain(kwr_engine *engine, kwr_layer layer, kwr_tileset tileset,
                               uint32_t tile, const kwr_point *position) {
    bool is_batch = KWR_KIND_BIT(kwr_id_kind(layer.id) % 64) & KWR_ANY_BATCH;
    kwr_batch *batch = is_batch ? kwr_table_get(&engine->objects, layer.id) : NULL;
    uint32_t end = batch ? batch->plain_model_end : 0;
    bool shares_model =
        end && end == batch->models.count && batch->models.items[end - 1].tileset.id == tileset.id;
    if (!shares_model || !has_checked_tile(engine, batch, tileset, tile) ||
        !kwr_point_valid(*position) || batch->sprites.count == batch->sprites.capacity ||
        batch->sprites.count == KWR_BATCH_MAX_SPRITES)
        return add_first_plain(engine, layer, tileset, tile, position);

    batch->sprites.items[batch->sprites.count++] = (kwr_bulk_sprite){*position, tile, end - 1};
    batch->layer.object.stamp = ++engine->stamp;
    return KWR_OK;
}

void kwr_batch_empty(kwr_engine *engine, kwr_batch *batch) {
    if (batch->sprites.count) kwr_touch(engine, &batch->layer.object);
    batch->sprites.count = batch->models.count = batch->plain_model_end = 0;
}

kwr_status kwr_batch_clear(kwr_engine *engine, kwr_layer layer) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    kwr_batch_empty(engine, batch);
    batch->transforms.stack.count = 0;
    batch->cleared_in = engine->frames;
    return KWR_OK;
}
