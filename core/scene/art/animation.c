/* A tileset's animations. */
#include "base/asset.h"
#include "base/io.h"
#include "base/text.h"
#include "scene/art/tileset.h"

enum { MAX_FRAMES = 65536 };

const kwr_animation *kwr_animation_named(const kwr_tileset_object *tileset, const char *name) {
    return kwr_table_get(&tileset->named_animations, kwr_name_key(name));
}

uint32_t kwr_animation_tile(const kwr_animation *animation, kwr_time time, kwr_period *unchanged) {
    /* Counted from 1, each frame holds the times after its start up to and including its end. */
    kwr_time start = 0;
    if (time != 0 && !animation->stays)
        start = time - 1 - kwr_floor_modulo(time - 1, animation->length);

    const kwr_animation_frame *frame = animation->frames.items;
    for (; frame->milliseconds && time > start + KWR_MILLISECONDS(frame->milliseconds); frame++)
        start += KWR_MILLISECONDS(frame->milliseconds);

    unchanged->first = kwr_max64(unchanged->first, kwr_min64(start + 1, time));
    if (frame->milliseconds)
        unchanged->last = kwr_min64(unchanged->last, start + KWR_MILLISECONDS(frame->milliseconds));
    if (time < 0) unchanged->last = kwr_min64(unchanged->last, -1);
    return frame->tile;
}

void kwr_animation_free(kwr_engine *engine, kwr_animation *animation) {
    if (!animation) return;
    kwr_free(engine, animation->name);
    kwr_free(engine, animation->frames.items);
    kwr_free(engine, animation);
}

void kwr_animations_release(kwr_engine *engine, kwr_tileset_object *tileset) {
    for (uint32_t i = 0; i < tileset->animations.count; i++)
        kwr_animation_free(engine, tileset->animations.items[i]);
    kwr_free(engine, tileset->animations.items);
    kwr_table_free(engine, &tileset->named_animations);
    kwr_table_free(engine, &tileset->tile_animations);
}

static void measure(kwr_animation *animation) {
    for (uint32_t i = 0; i < animation->frames.count && !animation->stays; i++) {
        animation->length += KWR_MILLISECONDS(animation->frames.items[i].milliseconds);
        animation->stays = animation->frames.items[i].milliseconds == 0;
    }
}

/* Makes it findable. It takes over from any with the same name or tile. */
static bool index_animation(kwr_engine *engine, kwr_tileset_object *tileset,
                            kwr_animation *animation) {
    if (!kwr_table_reserve(engine, &tileset->named_animations, 1) ||
        !kwr_table_reserve(engine, &tileset->tile_animations, 1))
        return false;
    if (animation->name)
        kwr_table_put(&tileset->named_animations, kwr_name_key(animation->name), animation);
    if (animation->tile != KWR_NO_TILE)
        kwr_table_put(&tileset->tile_animations, animation->tile, animation);
    return true;
}

bool kwr_animation_transfer(kwr_io *io, kwr_animation **place) {
    if (kwr_io_restoring(io)) *place = kwr_alloc(io->engine, 1, sizeof **place);
    kwr_animation *animation = *place;
    if (!kwr_io_allocated(io, animation)) return false;

    KWR_IO(io, animation->tile);
    kwr_io_text(io, &animation->name);
    KWR_IO_ARRAY(io, animation->frames, sizeof(kwr_animation_frame));
    kwr_io_integers(io, animation->frames.items, 2 * (size_t)animation->frames.count, 4);
    if (!kwr_io_check(io, animation->frames.count && animation->frames.count <= MAX_FRAMES))
        return false;
    if (kwr_io_restoring(io)) measure(animation);
    return true;
}

void kwr_animations_transfer(kwr_io *io, kwr_tileset_object *tileset) {
    KWR_IO_ARRAY(io, tileset->animations, KWR_ANIMATION_LEAST_BYTES);
    for (uint32_t i = 0; i < tileset->animations.count && kwr_io_ok(io); i++)
        if (kwr_animation_transfer(io, &tileset->animations.items[i]) && kwr_io_restoring(io))
            kwr_io_allocated(io,
                             index_animation(io->engine, tileset, tileset->animations.items[i]));
}

static kwr_status check_animation(kwr_engine *engine, const kwr_tileset_object *tileset,
                                  const kwr_animation_desc *desc) {
    if (!desc->name && desc->tile == KWR_NO_TILE)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "an animation needs a name or a tile");
    if (desc->tile != KWR_NO_TILE) KWR_TRY(kwr_check_tile(engine, tileset, desc->tile));
    KWR_TRY(kwr_check_range(engine, "the animation's frame_count",
                            desc->frames ? desc->frame_count : 0, 1, MAX_FRAMES));
    for (uint32_t i = 0; desc->frames && i < desc->frame_count; i++)
        if (kwr_check_tile(engine, tileset, desc->frames[i].tile) != KWR_OK)
            return kwr_fail(engine, KWR_ERR_MISSING, "frame %u: %s", (unsigned)i, engine->message);
    return KWR_OK;
}

kwr_status kwr_animation_make(kwr_engine *engine, const kwr_tileset_object *tileset,
                              const kwr_animation_desc *desc, kwr_animation **out) {
    KWR_TRY(check_animation(engine, tileset, desc));
    kwr_animation *animation = kwr_alloc(engine, 1, sizeof *animation);
    if (!animation) return KWR_ERR_MEMORY;
    animation->tile = desc->tile;
    animation->name = desc->name ? kwr_text_copy(engine, desc->name) : NULL;
    animation->frames.items =
        kwr_duplicate(engine, desc->frames, desc->frame_count, sizeof *desc->frames);
    animation->frames.count = animation->frames.capacity = desc->frame_count;
    if ((desc->name && !animation->name) || !animation->frames.items) {
        kwr_animation_free(engine, animation);
        return KWR_ERR_MEMORY;
    }
    measure(animation);
    *out = animation;
    return KWR_OK;
}

kwr_status kwr_tileset_add_animation(kwr_engine *engine, kwr_tileset tileset,
                                     const kwr_animation_desc *desc) {
    kwr_tileset_object *found = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET);
    if (!found) return KWR_ERR_HANDLE;
    kwr_animation_desc ours = KWR_ANIMATION_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_animation_desc"));
    KWR_TRY(kwr_check_changeable(engine, &found->object));
    kwr_animation *animation = NULL;
    KWR_TRY(kwr_animation_make(engine, found, &ours, &animation));
    if (!KWR_RESERVE(engine, found->animations, 1) || !index_animation(engine, found, animation)) {
        kwr_animation_free(engine, animation);
        return KWR_ERR_MEMORY;
    }
    found->animations.items[found->animations.count++] = animation;
    kwr_touch_art(engine, &found->object);
    return KWR_OK;
}

kwr_status kwr_tileset_animation_at(kwr_engine *engine, kwr_tileset tileset, uint32_t index,
                                    kwr_animation_desc *out) {
    const kwr_tileset_object *found = kwr_object_find(engine, tileset.id, KWR_KIND_TILESET);
    if (!found) return KWR_ERR_HANDLE;
    if (index >= found->animations.count)
        return kwr_fail(engine, KWR_ERR_MISSING, "index %u is past the tileset's %u animations",
                        (unsigned)index, (unsigned)found->animations.count);
    const kwr_animation *animation = found->animations.items[index];
    kwr_animation_desc ours = {sizeof ours, animation->tile, animation->name,
                               animation->frames.items, animation->frames.count};
    return kwr_desc_write(engine, out, &ours, "kwr_animation_desc");
}
