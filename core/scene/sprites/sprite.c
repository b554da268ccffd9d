/* Sprite objects and their animations. */
#include "base/io.h"
#include "scene/art/tileset.h"
#include "scene/sprites/batch.h"
#include "scene/sprites/sprite_state.h"

static void touch_sprite(kwr_engine *engine, kwr_sprite_object *sprite) {
    kwr_touch(engine, &sprite->object);
    kwr_touch(engine, sprite->object.owner);
}

static const kwr_animation *animation_of(const kwr_engine *engine,
                                         const kwr_sprite_object *sprite) {
    const kwr_tileset_object *tileset =
        sprite->animation ? kwr_object_peek(engine, sprite->desc.tileset.id, KWR_KIND_TILESET)
                          : NULL;
    return tileset ? kwr_table_get(&tileset->named_animations, sprite->animation) : NULL;
}

static void show_frame(kwr_engine *engine, kwr_sprite_object *sprite,
                       const kwr_animation *animation) {
    /* Unlike a tile's, a sprite's frame changes as soon as its time is reached. */
    kwr_time time = kwr_clock_time(sprite->clock) + 1;
    if (sprite->once && !animation->stays) time = kwr_min64(time, animation->length);
    uint32_t tile = kwr_animation_tile(animation, time, &(kwr_period){0});
    if (tile != sprite->desc.tile) touch_sprite(engine, sprite);
    sprite->desc.tile = tile;
}

static void step_sprite(kwr_engine *engine, kwr_object *object) {
    kwr_sprite_object *sprite = (kwr_sprite_object *)object;
    const kwr_animation *animation = sprite->ended ? NULL : animation_of(engine, sprite);
    if (!animation) return;

    const kwr_time before = kwr_clock_time(sprite->clock);
    const kwr_fixed share = kwr_layer_share((const kwr_layer_object *)object->owner);
    kwr_clock_advance(&sprite->clock, kwr_multiply(share, sprite->desc.speed));
    const kwr_time now = kwr_clock_time(sprite->clock);
    show_frame(engine, sprite, animation);

    /* It has played through when the time passes a multiple of its length. */
    bool loops = !sprite->once && !animation->stays;
    if (loops ? now / animation->length == before / animation->length : now < animation->length)
        return;
    sprite->ended = !loops;
    kwr_emit(engine, &(kwr_event){.type = KWR_EVENT_ANIMATION_END, .subject = object->id});
}

static kwr_point locate_sprite(const kwr_object *object) {
    kwr_point position = ((const kwr_sprite_object *)object)->desc.position;
    kwr_point offset = ((const kwr_layer_object *)object->owner)->desc.offset;
    return (kwr_point){position.x + offset.x, position.y + offset.y};
}

static void transfer_sprite(kwr_io *io, kwr_object *object) {
    kwr_sprite_object *sprite = (kwr_sprite_object *)object;
    const kwr_sprite_object *before = (const kwr_sprite_object *)io->neighbor;
    kwr_sprite_transfer(io, &sprite->desc, before ? &before->desc : NULL);

    bool animated = sprite->animation || !kwr_io_has(io, 2);
    if (kwr_io_has(io, 2)) kwr_io_bool(io, &animated);
    if (animated) KWR_IO(io, sprite->animation);
    if (!sprite->animation) return;
    kwr_io_clock(io, &sprite->clock);
    kwr_io_bool(io, &sprite->once);
    kwr_io_bool(io, &sprite->ended);
}

const kwr_kind kwr_sprite_kind = {
    .code = KWR_KIND_SPRITE,
    .size = sizeof(kwr_sprite_object),
    .owners = KWR_ANY_BATCH,
    .transfer = KWR_TRANSFER(transfer_sprite),
    .step = step_sprite,
    .locate = locate_sprite,
};

kwr_status kwr_sprite_create(kwr_engine *engine, kwr_layer layer, const kwr_sprite_desc *desc,
                             kwr_sprite *out) {
    out->id = 0;
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;

    kwr_sprite_desc ours = KWR_SPRITE_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_sprite_desc"));
    KWR_TRY(kwr_check_sprite_numbers(engine, &ours));
    KWR_TRY(kwr_check_sprite_art(engine, &ours));

    kwr_sprite_object *sprite = kwr_object_create(engine, &kwr_sprite_kind, &batch->layer.object);
    if (!sprite) return KWR_ERR_MEMORY;
    sprite->desc = ours;
    out->id = sprite->object.id;
    return KWR_OK;
}

kwr_status kwr_sprite_get(kwr_engine *engine, kwr_sprite sprite, kwr_sprite_desc *out) {
    const kwr_sprite_object *found = kwr_object_find(engine, sprite.id, KWR_KIND_SPRITE);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_sprite_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_sprite_set(kwr_engine *engine, kwr_sprite sprite, const kwr_sprite_desc *desc) {
    kwr_sprite_object *found = kwr_object_find(engine, sprite.id, KWR_KIND_SPRITE);
    if (!found) return KWR_ERR_HANDLE;
    kwr_sprite_desc ours = found->desc;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_sprite_desc"));
    KWR_TRY(kwr_check_sprite_numbers(engine, &ours));

    /* Art that it already had may have been removed since, which must not stop it being moved. */
    bool same_tile = ours.tileset.id == found->desc.tileset.id && ours.tile == found->desc.tile;
    if (!same_tile || ours.palette.id != found->desc.palette.id)
        KWR_TRY(kwr_check_sprite_art(engine, &ours));
    if (!same_tile) found->animation = 0;

    found->desc = ours;
    touch_sprite(engine, found);
    return KWR_OK;
}

kwr_status kwr_sprite_play(kwr_engine *engine, kwr_sprite sprite, const char *name,
                           uint32_t flags) {
    kwr_sprite_object *found = kwr_object_find(engine, sprite.id, KWR_KIND_SPRITE);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_range(engine, "flags", flags, 0, KWR_PLAY_ONCE | KWR_PLAY_RESTART));
    if (!name) {
        found->animation = 0;
        return KWR_OK;
    }

    const kwr_tileset_object *tileset =
        kwr_object_find(engine, found->desc.tileset.id, KWR_KIND_TILESET);
    if (!tileset) return KWR_ERR_HANDLE;
    const kwr_animation *animation = kwr_animation_named(tileset, name);
    if (!animation)
        return kwr_fail(engine, KWR_ERR_MISSING, "the tileset has no animation named \"%s\"", name);

    bool once = flags & KWR_PLAY_ONCE;
    if (animation == animation_of(engine, found) && once == found->once &&
        !(flags & KWR_PLAY_RESTART))
        return KWR_OK;

    found->animation = kwr_name_key(name);
    found->clock = (kwr_clock){0};
    found->once = once;
    found->ended = false;
    show_frame(engine, found, animation);
    return KWR_OK;
}

kwr_status kwr_sprite_animation(kwr_engine *engine, kwr_sprite sprite, const char **name,
                                bool *ended) {
    const kwr_sprite_object *found = kwr_object_find(engine, sprite.id, KWR_KIND_SPRITE);
    if (!found) return KWR_ERR_HANDLE;
    const kwr_animation *animation = animation_of(engine, found);
    if (name) *name = animation ? animation->name : NULL;
    if (ended) *ended = animation && found->ended;
    return KWR_OK;
}
