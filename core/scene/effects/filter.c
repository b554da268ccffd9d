#include "scene/effects/filter.h"

#include "base/io.h"

#define FILTER_OWNERS (KWR_ANY_LAYER | KWR_KIND_BIT(KWR_KIND_CAMERA))

kwr_reach kwr_filter_reach(const kwr_filter_desc *desc) {
    kwr_reach offset = {(int32_t)kwr_abs64(desc->offset_x), (int32_t)kwr_abs64(desc->offset_y)};
    switch (desc->type) {
    case KWR_FILTER_BLUR:
    case KWR_FILTER_GLOW: return (kwr_reach){desc->radius_x, desc->radius_y};
    case KWR_FILTER_SHADOW:
        return (kwr_reach){desc->radius_x + offset.x, desc->radius_y + offset.y};
    case KWR_FILTER_PIXELATE: return (kwr_reach){desc->block_width - 1, desc->block_height - 1};
    case KWR_FILTER_DISPLACEMENT: return offset;
    default: return (kwr_reach){0, 0};
    }
}

static bool runs_before(const kwr_filter_desc *a, const kwr_filter_desc *b) {
    return a->internal != b->internal ? a->internal : a->order < b->order;
}

void kwr_filters_of(const kwr_object *owner, kwr_filter_list *out) {
    kwr_reach total = {0, 0};
    out->count = out->internal_count = 0;
    KWR_EACH_CHILD (child, owner) {
        const kwr_filter_object *filter = (const kwr_filter_object *)child;
        if (child->kind != &kwr_filter_kind || !filter->desc.active) continue;
        kwr_reach reach = kwr_filter_reach(&filter->desc);
        total = (kwr_reach){total.x + reach.x, total.y + reach.y};
        /* Only a damaged state passes these limits. */
        if (out->count == KWR_LAYER_MAX_FILTERS || kwr_max(total.x, total.y) > KWR_FILTER_MAX_REACH)
            return;
        uint32_t at = out->count++;
        for (; at > 0 && runs_before(&filter->desc, &out->items[at - 1]->desc); at--)
            out->items[at] = out->items[at - 1];
        out->items[at] = filter;
        out->internal_count += filter->desc.internal;
    }
}

static kwr_status check_colors(kwr_engine *engine, const kwr_filter_desc *desc) {
    for (size_t i = 0; i < KWR_COUNT(desc->matrix); i++)
        KWR_TRY(kwr_check_fixed(engine, "an entry of the matrix", desc->matrix[i],
                                -KWR_FILTER_MAX_MATRIX * KWR_ONE, KWR_FILTER_MAX_MATRIX * KWR_ONE));
    KWR_TRY(
        kwr_check_range(engine, "the count of stops", desc->stop_count, 1, KWR_FILTER_MAX_STOPS));
    for (uint32_t i = 0; i < desc->stop_count; i++)
        KWR_TRY(kwr_check_fixed(engine, "the position of a stop", desc->stops[i].position,
                                i ? desc->stops[i - 1].position : 0, KWR_ONE));
    bool strengthens = desc->type == KWR_FILTER_GLOW || desc->type == KWR_FILTER_SHADOW;
    KWR_TRY(kwr_check_fixed(engine, "amount", desc->amount, 0,
                            strengthens ? KWR_FILTER_MAX_RADIUS * KWR_ONE : KWR_ONE));
    KWR_TRY(kwr_check_range(engine, "levels", desc->levels, 2, 256));
    KWR_TRY(kwr_check_fixed(engine, "threshold", desc->threshold, 0, KWR_ONE));
    return kwr_check_fixed(engine, "softness", desc->softness, 0, KWR_ONE);
}

static kwr_status check_lengths(kwr_engine *engine, const kwr_filter_desc *desc) {
    enum { RADIUS = KWR_FILTER_MAX_RADIUS, REACH = KWR_FILTER_MAX_REACH };
    KWR_TRY(kwr_check_range(engine, "radius_x", desc->radius_x, 0, RADIUS));
    KWR_TRY(kwr_check_range(engine, "radius_y", desc->radius_y, 0, RADIUS));
    KWR_TRY(kwr_check_range(engine, "offset_x", desc->offset_x, -REACH, REACH));
    KWR_TRY(kwr_check_range(engine, "offset_y", desc->offset_y, -REACH, REACH));
    KWR_TRY(kwr_check_range(engine, "block_width", desc->block_width, 1, RADIUS));
    KWR_TRY(kwr_check_range(engine, "block_height", desc->block_height, 1, RADIUS));
    KWR_TRY(
        kwr_check_range(engine, "the area's width", desc->area.width, 0, KWR_VIEWPORT_MAX_SIDE));
    KWR_TRY(
        kwr_check_range(engine, "the area's height", desc->area.height, 0, KWR_VIEWPORT_MAX_SIDE));
    KWR_TRY(kwr_check_pair(engine, "center", desc->center.x, desc->center.y, 256 * KWR_ONE));
    KWR_TRY(kwr_check_fixed(engine, "inner", desc->inner, 0, 2 * KWR_ONE));
    KWR_TRY(kwr_check_fixed(engine, "outer", desc->outer, 0, 2 * KWR_ONE));
    return kwr_check_fixed(engine, "progress", desc->progress, 0, KWR_ONE);
}

static kwr_status check_numbers(kwr_engine *engine, const kwr_filter_desc *desc) {
    KWR_TRY(kwr_check_range(engine, "type", desc->type, 0, KWR_FILTER_WIPE));
    KWR_TRY(kwr_check_range(engine, "side", desc->side, 0, KWR_WIPE_BOTTOM));
    KWR_TRY(check_colors(engine, desc));
    return check_lengths(engine, desc);
}

/* Handles that `before` had already may have gone stale since. */
static kwr_status check_sources(kwr_engine *engine, const kwr_object *owner,
                                const kwr_filter_desc *desc, const kwr_filter_desc *before) {
    if (desc->type == KWR_FILTER_DISPLACEMENT && !desc->image.id)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "a displacement needs an image");
    if (desc->type == KWR_FILTER_MASK && !desc->image.id == !desc->layer.id)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "a mask needs either an image or a layer");
    if (desc->image.id && desc->image.id != before->image.id &&
        !kwr_object_find(engine, desc->image.id, KWR_KIND_IMAGE))
        return KWR_ERR_HANDLE;
    if (!desc->layer.id || desc->layer.id == before->layer.id) return KWR_OK;
    const kwr_object *layer = kwr_object_find_any(engine, desc->layer.id, KWR_ANY_LAYER, "layer");
    if (!layer) return KWR_ERR_HANDLE;
    if (layer->owner == owner->owner) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "the mask's layer is in another scene");
}

/* Inactive filters count too, so that switching one on cannot fail. */
static kwr_status check_room(kwr_engine *engine, const kwr_object *owner,
                             const kwr_filter_desc *desc, const kwr_filter_desc *replaced) {
    kwr_reach total = kwr_filter_reach(desc);
    int count = 1;
    KWR_EACH_CHILD (child, owner) {
        if (child->kind != &kwr_filter_kind) continue;
        const kwr_filter_desc *other = &((const kwr_filter_object *)child)->desc;
        if (other == replaced) continue;
        if (++count > KWR_LAYER_MAX_FILTERS)
            return kwr_fail(engine, KWR_ERR_LIMIT, "a %s can have at most %d filters",
                            kwr_kind_name(owner->kind->code), KWR_LAYER_MAX_FILTERS);
        kwr_reach reach = kwr_filter_reach(other);
        total = (kwr_reach){total.x + reach.x, total.y + reach.y};
    }
    if (kwr_max(total.x, total.y) <= KWR_FILTER_MAX_REACH) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT,
                    "the %s's filters would reach %d pixels together, and the limit is %d",
                    kwr_kind_name(owner->kind->code), (int)kwr_max(total.x, total.y),
                    KWR_FILTER_MAX_REACH);
}

static kwr_status read_desc(kwr_engine *engine, const kwr_object *owner,
                            const kwr_filter_desc *before, const kwr_filter_desc *theirs,
                            kwr_filter_desc *out) {
    *out = *before;
    KWR_TRY(kwr_desc_read(engine, out, theirs, "kwr_filter_desc"));
    KWR_TRY(check_numbers(engine, out));
    KWR_TRY(check_sources(engine, owner, out, before));
    uint32_t unused = KWR_FILTER_MAX_STOPS - out->stop_count;
    memset(out->stops + out->stop_count, 0, unused * sizeof *out->stops);
    return check_room(engine, owner, out, before);
}

static void transfer(kwr_io *io, kwr_object *object) {
    kwr_filter_desc *desc = &((kwr_filter_object *)object)->desc;
    int32_t *const numbers[] = {
        &desc->order,       &desc->amount,       &desc->levels,   &desc->threshold, &desc->progress,
        &desc->softness,    &desc->radius_x,     &desc->radius_y, &desc->offset_x,  &desc->offset_y,
        &desc->block_width, &desc->block_height, &desc->inner,    &desc->outer};
    bool *const flags[] = {&desc->active,   &desc->internal, &desc->invert, &desc->dither,
                           &desc->knockout, &desc->circular, &desc->tiled};
    desc->size = sizeof *desc;
    KWR_IO_ENUM(io, desc->type, KWR_FILTER_WIPE);
    KWR_IO_ENUM(io, desc->side, KWR_WIPE_BOTTOM);
    for (size_t i = 0; i < KWR_COUNT(numbers); i++) KWR_IO(io, *numbers[i]);
    for (size_t i = 0; i < KWR_COUNT(flags); i++) kwr_io_bool(io, flags[i]);
    kwr_io_integers(io, desc->matrix, KWR_COUNT(desc->matrix), sizeof(kwr_fixed));
    KWR_IO_ENUM(io, desc->stop_count, KWR_FILTER_MAX_STOPS);
    for (uint32_t i = 0; i < desc->stop_count; i++) {
        KWR_IO(io, desc->stops[i].position);
        KWR_IO(io, desc->stops[i].color);
    }
    KWR_IO(io, desc->color);
    kwr_io_vec(io, &desc->center);
    KWR_IO(io, desc->image.id);
    KWR_IO(io, desc->layer.id);
    kwr_io_rect(io, &desc->area);
    if (kwr_io_restoring(io) && kwr_io_ok(io))
        kwr_io_check(io, check_numbers(io->engine, desc) == KWR_OK);
}

const kwr_kind kwr_filter_kind = {
    .code = KWR_KIND_FILTER,
    .size = sizeof(kwr_filter_object),
    .owners = FILTER_OWNERS,
    .transfer = transfer,
};

kwr_status kwr_filter_create(kwr_engine *engine, kwr_id owner, const kwr_filter_desc *desc,
                             kwr_filter *out) {
    static const kwr_filter_desc defaults = KWR_FILTER_DESC;
    out->id = 0;
    kwr_object *found = kwr_object_find_any(engine, owner, FILTER_OWNERS, "layer or camera");
    if (!found) return KWR_ERR_HANDLE;
    kwr_filter_desc ours;
    KWR_TRY(read_desc(engine, found, &defaults, desc, &ours));
    kwr_filter_object *filter = kwr_object_create(engine, &kwr_filter_kind, found);
    if (!filter) return KWR_ERR_MEMORY;
    filter->desc = ours;
    out->id = filter->object.id;
    return KWR_OK;
}

kwr_status kwr_filter_get(kwr_engine *engine, kwr_filter filter, kwr_filter_desc *out) {
    const kwr_filter_object *found = kwr_object_find(engine, filter.id, KWR_KIND_FILTER);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_filter_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_filter_set(kwr_engine *engine, kwr_filter filter, const kwr_filter_desc *desc) {
    kwr_filter_object *found = kwr_object_find(engine, filter.id, KWR_KIND_FILTER);
    if (!found) return KWR_ERR_HANDLE;
    kwr_filter_desc ours;
    KWR_TRY(read_desc(engine, found->object.owner, &found->desc, desc, &ours));
    found->desc = ours;
    kwr_touch(engine, &found->object);
    kwr_touch(engine, found->object.owner);
    return KWR_OK;
}
