#include "scene/members/sprite_layer.h"

#include "base/io.h"

kwr_member_setting kwr_sprite_layer_setting(const kwr_engine *engine,
                                            const kwr_sprite_layer *layer) {
    return (kwr_member_setting){kwr_object_peek(engine, layer->desc.tileset.id, KWR_KIND_TILESET),
                                layer->animations.items, layer->animations.count,
                                layer->desc.gravity};
}

static kwr_status check_desc(kwr_engine *engine, const kwr_sprite_layer_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_SPRITE_LAYER_FIELDS);
    return KWR_OK;
}

static void transfer(kwr_io *io, kwr_object *object) {
    kwr_sprite_layer *layer = (kwr_sprite_layer *)object;
    const kwr_sprite_layer *baseline = (kwr_sprite_layer *)io->baseline;
    const kwr_sprite_layer *previous = (kwr_sprite_layer *)io->previous;
    kwr_layer_transfer(io, &layer->layer);
    KWR_IO_DESC(io, &layer->desc, kwr_sprite_layer_desc, KWR_SPRITE_LAYER_FIELDS,
                KWR_SPRITE_LAYER_DESC, check_desc);

    KWR_IO_ARRAY(io, layer->animations, KWR_ANIMATION_LEAST_BYTES);
    for (uint32_t i = 0; i < layer->animations.count && kwr_io_ok(io); i++)
        if (kwr_animation_transfer(io, &layer->animations.items[i]))
            kwr_io_check(io, layer->animations.items[i]->name);

    kwr_members_transfer(io, &layer->members, baseline ? &baseline->members : NULL,
                         previous ? &previous->members : NULL);
    kwr_io_check(io, layer->members.count <= layer->desc.capacity);

    /* The index finds the pages that differ by their stamps. */
    if (kwr_io_restoring(io) && previous) layer->index = kwr_share(previous->index);
}

static void release(kwr_engine *engine, kwr_object *object) {
    kwr_sprite_layer *layer = (kwr_sprite_layer *)object;
    for (uint32_t i = 0; i < layer->animations.count; i++)
        kwr_animation_free(engine, layer->animations.items[i]);
    kwr_free(engine, layer->animations.items);
    kwr_members_free(engine, &layer->members);
    kwr_member_index_free(engine, layer->index);
}

static kwr_status keep_baseline(kwr_engine *engine, kwr_object *object, kwr_object *snapshot) {
    return kwr_members_share(engine, &((kwr_sprite_layer *)object)->members,
                             &((kwr_sprite_layer *)snapshot)->members);
}

extern const kwr_drawing kwr_sprite_layer_drawing;

const kwr_kind kwr_sprite_layer_kind = {
    .code = KWR_KIND_SPRITE_LAYER,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(kwr_sprite_layer),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer),
    .release = release,
    .keep_baseline = keep_baseline,
    .step = kwr_layer_step,
    .drawing = &kwr_sprite_layer_drawing,
};

static kwr_status read_desc(kwr_engine *engine, kwr_sprite_layer_desc *ours,
                            const kwr_sprite_layer_desc *theirs) {
    KWR_TRY(kwr_desc_read(engine, ours, theirs, "kwr_sprite_layer_desc"));
    return check_desc(engine, ours);
}

kwr_status kwr_sprite_layer_create(kwr_engine *engine, kwr_scene scene,
                                   const kwr_sprite_layer_desc *desc, kwr_layer *out) {
    out->id = 0;
    kwr_sprite_layer_desc ours = KWR_SPRITE_LAYER_DESC;
    KWR_TRY(read_desc(engine, &ours, desc));
    if (!kwr_object_find(engine, ours.tileset.id, KWR_KIND_TILESET)) return KWR_ERR_HANDLE;

    kwr_layer_object *layer = NULL;
    KWR_TRY(kwr_layer_make(engine, scene, &kwr_sprite_layer_kind, &layer));
    ((kwr_sprite_layer *)layer)->desc = ours;
    out->id = layer->object.id;
    return KWR_OK;
}

kwr_status kwr_sprite_layer_get(kwr_engine *engine, kwr_layer layer, kwr_sprite_layer_desc *out) {
    const kwr_sprite_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_SPRITE_LAYER);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_sprite_layer_desc")
                 : KWR_ERR_HANDLE;
}

/* Members hold the animations of a tileset by number, so another tileset needs other numbers. */
typedef struct renumbering {
    kwr_engine *engine;
    const kwr_members *members;
    kwr_member_setting from, to;
    bool needed;
} renumbering;

static kwr_status renumber_animation(void *context, uint32_t index, kwr_member *out) {
    renumbering *work = context;
    kwr_member_unpack(kwr_members_record(work->members, index), out);
    int64_t *number = &out->values[KWR_VALUE_ANIMATION];
    const kwr_animation *played = *number % 2 ? kwr_member_animation(&work->from, *number) : NULL;
    if (!played || !played->name) return KWR_OK;

    const int64_t found = kwr_member_animation_number(&work->to, played->name);
    work->needed |= found != *number;
    *number = found;
    return found ? KWR_OK
                 : kwr_fail(work->engine, KWR_ERR_MISSING,
                            "member %u plays \"%s\", and the new tileset has no such animation",
                            (unsigned)index, played->name);
}

static kwr_status take_tileset(kwr_engine *engine, kwr_sprite_layer *layer, kwr_tileset tileset) {
    renumbering work = {engine, &layer->members, kwr_sprite_layer_setting(engine, layer),
                        .to.tileset = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET)};
    if (!work.to.tileset) return KWR_ERR_HANDLE;
    if (!work.from.tileset || !work.from.tileset->animations.count) return KWR_OK;

    /* As a rule both have the same animations, and the members stay shared with the baseline. */
    const uint32_t count = layer->members.count;
    kwr_member member;
    for (uint32_t i = 0; i < count; i++) KWR_TRY(renumber_animation(&work, i, &member));
    return work.needed ? kwr_members_splice(engine, &layer->members, 0, count, count,
                                            renumber_animation, &work)
                       : KWR_OK;
}

kwr_status kwr_sprite_layer_set(kwr_engine *engine, kwr_layer layer,
                                const kwr_sprite_layer_desc *desc) {
    kwr_sprite_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_SPRITE_LAYER);
    if (!found) return KWR_ERR_HANDLE;
    kwr_sprite_layer_desc ours = found->desc;
    KWR_TRY(read_desc(engine, &ours, desc));
    if (ours.tileset.id != found->desc.tileset.id)
        KWR_TRY(take_tileset(engine, found, ours.tileset));
    found->desc.tileset = ours.tileset;

    if (ours.capacity < found->members.count)
        KWR_TRY(
            kwr_members_remove(engine, layer, ours.capacity, found->members.count - ours.capacity));
    found->desc = ours;
    kwr_touch(engine, &found->layer.object);
    return KWR_OK;
}

kwr_status kwr_sprite_layer_add_animation(kwr_engine *engine, kwr_layer layer,
                                          const kwr_animation_desc *desc) {
    kwr_sprite_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_SPRITE_LAYER);
    const kwr_tileset_object *tileset =
        found ? kwr_object_find(engine, found->desc.tileset.id, KWR_KIND_TILESET) : NULL;
    if (!tileset) return KWR_ERR_HANDLE;

    kwr_animation_desc ours = KWR_ANIMATION_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_animation_desc"));
    if (!ours.name) return kwr_fail(engine, KWR_ERR_ARGUMENT, "the animation needs a name");

    ours.tile = KWR_NO_TILE;
    if (!KWR_RESERVE(engine, found->animations, 1)) return KWR_ERR_MEMORY;
    KWR_TRY(kwr_animation_make(engine, tileset, &ours,
                               &found->animations.items[found->animations.count]));
    found->animations.count++;
    kwr_touch(engine, &found->layer.object);
    return KWR_OK;
}
