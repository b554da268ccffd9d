/* The public calls that read and write members. Every write is one splice, which replaces some
 * members by others and asks give_member for each new one. That checks it too, so a bad member
 * anywhere in a list leaves the layer as it was. */
#include "scene/members/sprite_layer.h"

/* What kwr_members_stamp copies, and how it moves the copies. */
typedef struct pattern_copy {
    const kwr_members *members;
    kwr_member_setting setting;
    kwr_point offset;
    kwr_time delay;
} pattern_copy;

typedef struct edit {
    kwr_engine *engine;
    kwr_sprite_layer *layer;
    kwr_member_setting setting;
    uint32_t first, count;
    const kwr_member_desc *descs;
    const kwr_member_mask *mask;      /* NULL replaces whole members. */
    const pattern_copy *pattern_copy; /* In place of `descs`. */
} edit;

/* Finds the layer, which must have `existing` members from `first`. */
static kwr_status begin_edit(edit *work, kwr_layer layer, uint32_t existing) {
    kwr_engine *engine = work->engine;
    work->layer = kwr_object_find(engine, layer.id, KWR_KIND_SPRITE_LAYER);
    if (!work->layer) return KWR_ERR_HANDLE;
    work->setting = kwr_sprite_layer_setting(engine, work->layer);
    if (!work->setting.tileset)
        return kwr_fail(engine, KWR_ERR_HANDLE, "the sprite layer's tileset was removed");

    uint64_t end = (uint64_t)work->first + existing;
    if (end <= work->layer->members.count) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "index %llu is past the layer's %u members",
                    (unsigned long long)(end - (existing > 0)),
                    (unsigned)work->layer->members.count);
}

static void describe(const edit *work, uint32_t index, kwr_member *member, kwr_member_desc *out) {
    kwr_member_unpack(kwr_members_record(&work->layer->members, index), member);
    kwr_member_to_desc(member, out);
    const kwr_animation *animation =
        kwr_member_animation(&work->setting, member->values[KWR_VALUE_ANIMATION]);
    out->animation = animation ? animation->name : NULL;
}

static kwr_status check_frame(const edit *work, const kwr_member *member) {
    const kwr_animation *animation =
        kwr_member_animation(&work->setting, member->values[KWR_VALUE_ANIMATION]);
    int64_t frame = member->values[KWR_VALUE_FRAME];
    KWR_TRY(kwr_check_range(work->engine, "frame.base", frame, 0,
                            animation ? animation->frames.count - 1 : KWR_TILE_MAX_ID));
    return animation ? KWR_OK
                     : kwr_check_tile(work->engine, work->setting.tileset, (uint32_t)frame);
}

static kwr_status find_animation(const edit *work, const char *name, int64_t *out) {
    *out = kwr_member_animation_number(&work->setting, name);
    if (*out) return KWR_OK;
    return kwr_fail(work->engine, KWR_ERR_MISSING,
                    "neither the layer nor its tileset has an animation named \"%s\"", name);
}

static kwr_status copy_member(const edit *work, uint32_t number, kwr_member *out) {
    const pattern_copy *from = work->pattern_copy;
    kwr_member_unpack(kwr_members_record(from->members, number), out);
    out->values[KWR_VALUE_X] += from->offset.x;
    out->values[KWR_VALUE_Y] += from->offset.y;
    out->values[KWR_VALUE_START] += from->delay;

    /* The numbers of the tileset's animations hold in any layer, but not those of a layer's own. */
    int64_t *animation = &out->values[KWR_VALUE_ANIMATION];
    const kwr_animation *own =
        *animation % 2 ? NULL : kwr_member_animation(&from->setting, *animation);
    if (own) {
        KWR_TRY(find_animation(work, own->name, animation));
        KWR_TRY(check_frame(work, out));
    }
    return kwr_member_check(work->engine, out);
}

static kwr_status read_member(const edit *work, uint32_t number, kwr_member *out) {
    kwr_member_desc given = KWR_MEMBER_DESC, desc;
    KWR_TRY(
        kwr_desc_read(work->engine, &given, kwr_desc_at(work->descs, number), "kwr_member_desc"));

    /* A patch keeps the member's animation by its number: by now its name may mean a newer one. */
    int64_t animation = 0;
    if (work->mask) {
        describe(work, work->first + number, out, &desc);
        kwr_member_desc_patch(&desc, &given, *work->mask);
        if (!(work->mask->fields & KWR_MEMBER_ANIMATION))
            animation = out->values[KWR_VALUE_ANIMATION];
    }

    const kwr_member_desc *whole = work->mask ? &desc : &given;
    if (whole->animation && !animation) KWR_TRY(find_animation(work, whole->animation, &animation));
    kwr_member_from_desc(whole, out);
    out->values[KWR_VALUE_ANIMATION] = animation;
    if (whole->start == KWR_NOW)
        out->values[KWR_VALUE_START] = kwr_layer_clock(&work->layer->layer);

    KWR_TRY(kwr_member_check(work->engine, out));
    return check_frame(work, out);
}

static kwr_status give_member(void *context, uint32_t number, kwr_member *out) {
    const edit *work = context;
    kwr_status status = (work->pattern_copy ? copy_member : read_member)(work, number, out);
    if (status != KWR_OK && work->count > 1)
        kwr_set_message(work->engine, "member %u of the list: %s", (unsigned)number,
                        work->engine->message);
    return status;
}

/* Replaces `removed` members by the new ones. */
static kwr_status splice(edit *work, kwr_layer layer, uint32_t removed) {
    KWR_TRY(begin_edit(work, layer, removed));
    kwr_engine *engine = work->engine;
    kwr_sprite_layer *into = work->layer;
    uint32_t before = into->members.count;

    if (work->count && !work->descs && !work->pattern_copy)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "no members were given");
    if ((uint64_t)before - removed + work->count > into->desc.capacity)
        return kwr_fail(
            engine, KWR_ERR_LIMIT,
            "the layer is full: it has %u members and a capacity of %u, so no room for %u more",
            (unsigned)before, (unsigned)into->desc.capacity, (unsigned)work->count);

    bool indexed = kwr_member_index_current(into->index, &into->members, &work->setting);
    KWR_TRY(kwr_members_splice(engine, &into->members, work->first, removed, work->count,
                               give_member, work));

    /* The index can follow an edit in place or at the end. After any other it finds the changed
     * pages by itself. */
    if (removed != work->count && work->first + removed < before) into->renumbered = true;
    else if (indexed && removed <= work->count)
        kwr_member_index_edited(engine, &into->index, &into->members, &work->setting, work->first,
                                work->count);
    kwr_touch(engine, &into->layer.object);
    return KWR_OK;
}

kwr_status kwr_members_count(kwr_engine *engine, kwr_layer layer, uint32_t *out) {
    const kwr_sprite_layer *found = kwr_object_find(engine, layer.id, KWR_KIND_SPRITE_LAYER);
    if (!found) return KWR_ERR_HANDLE;
    *out = found->members.count;
    return KWR_OK;
}

kwr_status kwr_members_add(kwr_engine *engine, kwr_layer layer, const kwr_member_desc *members,
                           uint32_t count) {
    uint32_t end = 0;
    KWR_TRY(kwr_members_count(engine, layer, &end));
    return kwr_members_insert(engine, layer, end, members, count);
}

kwr_status kwr_members_insert(kwr_engine *engine, kwr_layer layer, uint32_t first,
                              const kwr_member_desc *members, uint32_t count) {
    return splice(&(edit){engine, .first = first, .count = count, .descs = members}, layer, 0);
}

kwr_status kwr_members_stamp(kwr_engine *engine, kwr_layer layer, kwr_layer pattern,
                             kwr_point offset, kwr_time delay) {
    edit work = {.engine = engine}, source = {.engine = engine};
    KWR_TRY(begin_edit(&work, layer, 0));
    KWR_TRY(begin_edit(&source, pattern, 0));
    if (source.layer == work.layer || source.setting.tileset != work.setting.tileset)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "the pattern must be another layer with the same tileset");
    KWR_TRY(kwr_check_point(engine, "the offset", offset));
    KWR_TRY(kwr_check_range(engine, "the delay", delay, -KWR_TIME_MAX, KWR_TIME_MAX));

    work.pattern_copy = &(pattern_copy){&source.layer->members, source.setting, offset, delay};
    work.first = work.layer->members.count;
    work.count = source.layer->members.count;
    return splice(&work, layer, 0);
}

kwr_status kwr_members_remove(kwr_engine *engine, kwr_layer layer, uint32_t first, uint32_t count) {
    return splice(&(edit){engine, .first = first}, layer, count);
}

kwr_status kwr_members_set(kwr_engine *engine, kwr_layer layer, uint32_t first,
                           const kwr_member_desc *members, uint32_t count) {
    return splice(&(edit){engine, .first = first, .count = count, .descs = members}, layer, count);
}

kwr_status kwr_members_patch(kwr_engine *engine, kwr_layer layer, uint32_t first,
                             const kwr_member_desc *members, uint32_t count, kwr_member_mask mask) {
    edit work = {engine, .first = first, .count = count, .descs = members, .mask = &mask};
    return splice(&work, layer, count);
}

kwr_status kwr_members_get(kwr_engine *engine, kwr_layer layer, uint32_t first, uint32_t count,
                           kwr_member_desc *out) {
    edit work = {engine, .first = first};
    KWR_TRY(begin_edit(&work, layer, count));
    for (uint32_t i = 0; i < count; i++) {
        kwr_member member;
        kwr_member_desc desc;
        kwr_member_desc *to = i ? (kwr_member_desc *)(uintptr_t)kwr_desc_at(out, i) : out;
        if (i) to->size = out->size;
        describe(&work, first + i, &member, &desc);
        KWR_TRY(kwr_desc_write(engine, to, &desc, "kwr_member_desc"));
    }
    return KWR_OK;
}

kwr_status kwr_members_evaluate(kwr_engine *engine, kwr_layer layer, uint32_t index,
                                kwr_sprite_desc *out) {
    edit work = {engine, .first = index};
    KWR_TRY(begin_edit(&work, layer, 1));
    kwr_member member;
    kwr_member_colors colors;
    kwr_sprite_desc sprite = KWR_SPRITE_DESC;
    sprite.tileset = work.layer->desc.tileset;
    kwr_member_unpack(kwr_members_record(&work.layer->members, index), &member);
    kwr_member_pose(&member, &work.setting, kwr_layer_clock(&work.layer->layer), &sprite, &colors);

    sprite.visible =
        sprite.visible && kwr_tile_index(work.setting.tileset, sprite.tile) != KWR_NO_TILE;
    return kwr_desc_write(engine, out, &sprite, "kwr_sprite_desc");
}
