#include "scene/effects/filter.h"

#include "base/io.h"
#include "scene/fields.h"

#define FILTER_OWNERS (KWR_ANY_LAYER | KWR_KIND_BIT(KWR_KIND_CAMERA))

static const kwr_filter_desc defaults = KWR_FILTER_DESC;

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
        if (child->kind->code != KWR_KIND_FILTER || !filter->desc.active) continue;

        kwr_reach reach = kwr_filter_reach(&filter->desc);
        total = (kwr_reach){total.x + reach.x, total.y + reach.y};
        /* Only a damaged state passes these limits. */
        if (out->count == KWR_LAYER_MAX_FILTERS || kwr_max(total.x, total.y) > KWR_FILTER_MAX_REACH)
            return;

        /* An insertion sort, which keeps equals in the order of making. */
        uint32_t at = out->count++;
        for (; at > 0 && runs_before(&filter->desc, &out->items[at - 1]->desc); at--)
            out->items[at] = out->items[at - 1];
        out->items[at] = filter;
        out->internal_count += filter->desc.internal;
    }
}

static kwr_status check_numbers(kwr_engine *engine, const kwr_filter_desc *desc) {
    KWR_TRY(
        kwr_check_range(engine, "the count of stops", desc->stop_count, 1, KWR_FILTER_MAX_STOPS));
    KWR_CHECK_FIELDS(desc, KWR_FILTER_FIELDS);

    for (size_t i = 0; i < KWR_COUNT(desc->matrix); i++)
        KWR_TRY(kwr_check_fixed(engine, "an entry of the matrix", desc->matrix[i],
                                -KWR_FILTER_MAX_MATRIX * KWR_ONE, KWR_FILTER_MAX_MATRIX * KWR_ONE));
    for (uint32_t i = 0; i < desc->stop_count; i++)
        KWR_TRY(kwr_check_fixed(engine, "the position of a stop", desc->stops[i].position,
                                i ? desc->stops[i - 1].position : 0, KWR_ONE));

    bool strengthens = desc->type == KWR_FILTER_GLOW || desc->type == KWR_FILTER_SHADOW;
    return kwr_check_fixed(engine, "amount", desc->amount, 0,
                           strengthens ? KWR_FILTER_MAX_RADIUS * KWR_ONE : KWR_ONE);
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

    /* Stops past the count are not in states, so they must not differ either. */
    uint32_t unused = KWR_FILTER_MAX_STOPS - out->stop_count;
    memset(out->stops + out->stop_count, 0, unused * sizeof *out->stops);
    return check_room(engine, owner, out, before);
}

static void transfer(kwr_io *io, kwr_object *object) {
    static const kwr_saved_field to_stops[] =
        KWR_SAVED_FIELDS(kwr_filter_desc, KWR_FILTER_FIELDS_TO_STOPS);
    static const kwr_saved_field past_stops[] =
        KWR_SAVED_FIELDS(kwr_filter_desc, KWR_FILTER_FIELDS_PAST_STOPS);
    kwr_filter_desc *desc = &((kwr_filter_object *)object)->desc;
    if (kwr_io_restoring(io)) {
        *desc = defaults;
        memset(desc->stops, 0, sizeof desc->stops);
    }

    kwr_io_fields(io, desc, to_stops);
    KWR_IO_ENUM(io, desc->stop_count, KWR_FILTER_MAX_STOPS);
    kwr_io_integers(io, desc->stops, 2 * (size_t)desc->stop_count, sizeof(uint32_t));
    kwr_io_fields(io, desc, past_stops);
    KWR_IO_CHECK(io, check_numbers(io->engine, desc));
}

extern const kwr_drawing kwr_filter_drawing;

const kwr_kind kwr_filter_kind = {
    .code = KWR_KIND_FILTER,
    .size = sizeof(kwr_filter_object),
    .owners = FILTER_OWNERS,
    .transfer = KWR_TRANSFER(transfer),
    .drawing = &kwr_filter_drawing,
};

kwr_status kwr_filter_create(kwr_engine *engine, kwr_id owner, const kwr_filter_desc *desc,
                             kwr_filter *out) {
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
