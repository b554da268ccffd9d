#include "base/io.h"
#include "scene/sprites/batch.h"
#include "scene/sprites/pieces.h"

static const kwr_transform identity = {.scale = {KWR_ONE, KWR_ONE}};

static kwr_point stretched(const kwr_transform *transform, kwr_point point) {
    const kwr_coord lean = transform->shear ? kwr_scale(point.y, transform->shear, 16) : 0;
    return (kwr_point){kwr_scale(point.x, transform->scale.x, 16) + lean,
                       kwr_scale(point.y, transform->scale.y, 16)};
}

kwr_point kwr_transform_point(const kwr_transform *transform, kwr_point point) {
    point = stretched(transform, point);
    if (transform->rotation) point = kwr_rotate(point, kwr_rotation_of(transform->rotation));
    return (kwr_point){point.x + transform->offset.x, point.y + transform->offset.y};
}

kwr_box kwr_transform_box(const kwr_transform *transform, kwr_box box) {
    kwr_point low = {INT64_MAX, INT64_MAX}, high = {INT64_MIN, INT64_MIN};
    for (int i = 0; i < 4; i++) {
        kwr_point corner =
            kwr_transform_point(transform, (kwr_point){box.x + (i & 1 ? box.width : 0),
                                                       box.y + (i & 2 ? box.height : 0)});
        corner = (kwr_point){kwr_clamp64(corner.x, -2 * KWR_COORD_MAX, 2 * KWR_COORD_MAX),
                             kwr_clamp64(corner.y, -2 * KWR_COORD_MAX, 2 * KWR_COORD_MAX)};
        low = (kwr_point){kwr_min64(low.x, corner.x), kwr_min64(low.y, corner.y)};
        high = (kwr_point){kwr_max64(high.x, corner.x), kwr_max64(high.y, corner.y)};
    }
    return (kwr_box){low.x, low.y, high.x - low.x, high.y - low.y};
}

static int32_t clip_edge(kwr_coord at) {
    return (int32_t)kwr_clamp64(kwr_nearest_edge(at), -INT32_MAX / 2, INT32_MAX / 2);
}

kwr_rect kwr_transform_clip(const kwr_transform *transform, kwr_box box) {
    box = kwr_transform_box(transform, box);
    const int32_t left = clip_edge(box.x), top = clip_edge(box.y);
    const kwr_rect pixels = {left, top, clip_edge(box.x + box.width) - left,
                             clip_edge(box.y + box.height) - top};
    return transform->clips ? kwr_rect_intersect(pixels, transform->clip) : pixels;
}

/* By bisection within its quadrant, so that it is exact along the axes. */
static kwr_angle angle_of(kwr_point way) {
    kwr_angle quadrant = 0, rest = 0;
    for (; quadrant < KWR_TURN * 3 / 4 && !(way.x > 0 && way.y >= 0); quadrant += KWR_TURN / 4)
        way = (kwr_point){way.y, -way.x};
    for (kwr_angle bit = KWR_TURN / 8; bit; bit /= 2) {
        const kwr_rotation tried = kwr_rotation_of(rest + bit);
        if (way.y * tried.cos >= way.x * tried.sin) rest += bit;
    }
    return quadrant + rest;
}

/* A turn that comes before an uneven stretch is another turn after another stretch. That one is
 * found by following the two axes, and turning them back until the first lies along x. */
static void turn_before_stretch(kwr_transform *transform, kwr_angle by) {
    const kwr_rotation turn = kwr_rotation_of(by);
    const kwr_point across = stretched(transform, kwr_rotate((kwr_point){KWR_ONE, 0}, turn));
    const kwr_point down = stretched(transform, kwr_rotate((kwr_point){0, KWR_ONE}, turn));
    const kwr_angle angle = angle_of(across);

    const kwr_rotation back = kwr_rotation_of(-angle);
    const kwr_point first = kwr_rotate(across, back), second = kwr_rotate(down, back);
    transform->scale = (kwr_vec){(kwr_fixed)first.x, (kwr_fixed)second.y};
    transform->shear = (kwr_fixed)second.x;
    transform->rotation += angle;
}

static void turn_further(kwr_transform *transform, kwr_angle by) {
    by &= KWR_TURN - 1;
    if (!by) return;

    /* In a mirror, things turn the other way. */
    const kwr_vec scale = transform->scale;
    if (transform->shear || kwr_abs64(scale.x) != kwr_abs64(scale.y))
        turn_before_stretch(transform, by);
    else transform->rotation += scale.x == scale.y ? by : KWR_TURN - by;
    transform->rotation &= KWR_TURN - 1;
}

/* No renderer shears a sprite, so it stays a rectangle with the same top edge and area. */
static bool transform_sprite(const kwr_transform *transform, kwr_sprite_desc *sprite) {
    kwr_transform turned = *transform;
    turn_further(&turned, sprite->rotation);
    sprite->position = kwr_transform_point(transform, sprite->position);
    sprite->rotation = turned.rotation;
    sprite->scale = (kwr_vec){kwr_multiply(sprite->scale.x, turned.scale.x),
                              kwr_multiply(sprite->scale.y, turned.scale.y)};

    const bool clips = kwr_rect_given(&sprite->clip);
    if (clips && kwr_rect_empty(sprite->clip)) return false;
    sprite->clip =
        clips ? kwr_transform_clip(transform, kwr_box_of_rect(sprite->clip)) : transform->clip;
    return kwr_point_valid(sprite->position) &&
           !((clips || transform->clips) && kwr_rect_empty(sprite->clip));
}

static kwr_status check_transform(kwr_engine *engine, const kwr_transform *transform) {
    KWR_TRY(kwr_check_point(engine, "the whole translation", transform->offset));
    KWR_TRY(
        kwr_check_pair(engine, "the whole scale", transform->shear, 0, KWR_TRANSFORM_MAX_SCALE));
    return kwr_check_pair(engine, "the whole scale", transform->scale.x, transform->scale.y,
                          KWR_TRANSFORM_MAX_SCALE);
}

void kwr_transforms_transfer(kwr_io *io, kwr_transforms *all) {
    uint32_t depth = kwr_io_small(io, all->stack.count, KWR_TRANSFORM_MAX_DEPTH + 1);
    if (kwr_io_restoring(io) && depth) {
        if (!kwr_io_allocated(io, KWR_RESERVE(io->engine, all->stack, depth))) return;
        memset(all->stack.items, 0, depth * sizeof *all->stack.items);
        all->stack.count = depth;
        all->apply = transform_sprite;
    }

    for (uint32_t i = 0; i < all->stack.count; i++) {
        kwr_transform *one = &all->stack.items[i];
        kwr_io_point(io, &one->offset);
        kwr_io_vec(io, &one->scale);
        KWR_IO(io, one->shear);
        KWR_IO(io, one->rotation);
        kwr_io_rect(io, &one->clip);
        kwr_io_bool(io, &one->clips);
        kwr_io_check(io, (uint32_t)one->rotation < KWR_TURN && one->clip.width >= 0 &&
                             one->clip.height >= 0);
        KWR_IO_CHECK(io, check_transform(io->engine, one));
    }
}

/* Gives the batch and a copy of its present transform, with room for one more. */
static kwr_status begin(kwr_engine *engine, kwr_layer layer, kwr_batch **batch,
                        kwr_transform *now) {
    *batch = kwr_batch_find(engine, layer);
    if (!*batch) return KWR_ERR_HANDLE;
    kwr_transforms *all = &(*batch)->transforms;
    *now = all->stack.count ? *kwr_present_transform(all) : identity;
    return KWR_RESERVE(engine, all->stack, 2) ? KWR_OK : KWR_ERR_MEMORY;
}

/* Makes it the present one. */
static kwr_status finish(kwr_engine *engine, kwr_batch *batch, const kwr_transform *now) {
    KWR_TRY(check_transform(engine, now));
    kwr_transforms *all = &batch->transforms;
    all->stack.count += !all->stack.count;
    all->stack.items[all->stack.count - 1] = *now;
    all->apply = transform_sprite;
    batch->plain_model_end = 0;

    /* With nothing left to do, sprites take the fast ways again. */
    if (all->stack.count == 1 && !now->clips && !now->rotation && !now->offset.x &&
        !now->offset.y && !now->shear && now->scale.x == KWR_ONE && now->scale.y == KWR_ONE)
        all->stack.count = 0;
    return KWR_OK;
}

kwr_status kwr_batch_push(kwr_engine *engine, kwr_layer layer) {
    kwr_batch *batch = NULL;
    kwr_transform now;
    KWR_TRY(begin(engine, layer, &batch, &now));
    kwr_transforms *all = &batch->transforms;
    if (all->stack.count > KWR_TRANSFORM_MAX_DEPTH)
        return kwr_fail(engine, KWR_ERR_LIMIT, "there are over %d pushes; does each have its pop?",
                        KWR_TRANSFORM_MAX_DEPTH);

    if (!all->stack.count) all->stack.items[all->stack.count++] = now;
    all->stack.count++;
    return finish(engine, batch, &now);
}

kwr_status kwr_batch_pop(kwr_engine *engine, kwr_layer layer) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    if (batch->transforms.stack.count < 2)
        return kwr_fail(engine, KWR_ERR_REFUSED, "there is a pop with no push before it");

    batch->transforms.stack.count--;
    const kwr_transform before = *kwr_present_transform(&batch->transforms);
    return finish(engine, batch, &before);
}

kwr_status kwr_batch_reset(kwr_engine *engine, kwr_layer layer) {
    kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    batch->transforms.stack.count = 0;
    return KWR_OK;
}

kwr_status kwr_batch_translate(kwr_engine *engine, kwr_layer layer, kwr_point by) {
    kwr_batch *batch = NULL;
    kwr_transform now;
    KWR_TRY(begin(engine, layer, &batch, &now));
    KWR_TRY(kwr_check_point(engine, "the translation", by));
    now.offset = kwr_transform_point(&now, by);
    return finish(engine, batch, &now);
}

kwr_status kwr_batch_scale(kwr_engine *engine, kwr_layer layer, kwr_vec by) {
    kwr_batch *batch = NULL;
    kwr_transform now;
    KWR_TRY(begin(engine, layer, &batch, &now));
    now.scale = (kwr_vec){kwr_multiply(now.scale.x, by.x), kwr_multiply(now.scale.y, by.y)};
    now.shear = kwr_multiply(now.shear, by.y);
    return finish(engine, batch, &now);
}

kwr_status kwr_batch_rotate(kwr_engine *engine, kwr_layer layer, kwr_angle by) {
    kwr_batch *batch = NULL;
    kwr_transform now;
    KWR_TRY(begin(engine, layer, &batch, &now));
    turn_further(&now, by);
    return finish(engine, batch, &now);
}

kwr_status kwr_batch_set_clip(kwr_engine *engine, kwr_layer layer, const kwr_box *box) {
    kwr_batch *batch = NULL;
    kwr_transform now;
    KWR_TRY(begin(engine, layer, &batch, &now));
    if (box) KWR_TRY(kwr_check_box(engine, "the clip", *box, KWR_COORD_MAX));

    const uint32_t depth = batch->transforms.stack.count;
    const kwr_transform *pushed = depth > 1 ? &batch->transforms.stack.items[depth - 2] : &identity;
    now.clip = pushed->clip;
    now.clips = pushed->clips;
    if (box) now.clip = kwr_transform_clip(&now, *box);
    now.clips |= box != NULL;
    return finish(engine, batch, &now);
}

/* Zero if the scale is, as all points are then one. */
static kwr_coord unscaled(kwr_coord length, kwr_fixed scale) {
    if (!scale) return 0;
    const int64_t size = kwr_abs64(scale), most = KWR_COORD_MAX / KWR_ONE;
    const kwr_coord result =
        kwr_clamp64(kwr_floor_divide(length, size), -most, most - 1) * KWR_ONE +
        kwr_floor_modulo(length, size) * KWR_ONE / size;
    return scale < 0 ? -result : result;
}

kwr_status kwr_batch_to_local(kwr_engine *engine, kwr_layer layer, kwr_point point,
                              kwr_point *out) {
    const kwr_batch *batch = kwr_batch_find(engine, layer);
    if (!batch) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_point(engine, "the point", point));
    const kwr_transform *now = kwr_present_transform(&batch->transforms);
    if (!now) now = &identity;

    point = kwr_rotate((kwr_point){point.x - now->offset.x, point.y - now->offset.y},
                       kwr_rotation_of(-now->rotation));
    out->y = unscaled(point.y, now->scale.y);
    out->x = unscaled(point.x - kwr_scale(out->y, now->shear, 16), now->scale.x);
    return KWR_OK;
}
