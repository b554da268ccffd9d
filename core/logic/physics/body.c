#include "logic/physics/world.h"

#include "base/io.h"

static kwr_status check_desc(kwr_engine *engine, const kwr_body_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_BODY_FIELDS);
    return KWR_OK;
}

static bool is_carriable(int64_t x, int64_t y) {
    return kwr_within(x, KWR_BODY_MAX_CARRY) && kwr_within(y, KWR_BODY_MAX_CARRY);
}

static void restore_flags_of_version_1(kwr_io *io, kwr_body_object *body) {
    kwr_body_desc *desc = &body->desc;
    bool *flags[] = {&desc->grip,     &desc->stick,       &desc->drop_through, &desc->one_way,
                     &desc->ghost,    &desc->tile_events, &desc->carries,      &desc->standing,
                     &body->dropping, &body->jumped};
    uint16_t bits = 0;
    KWR_IO(io, bits);
    for (size_t i = 0; i < KWR_COUNT(flags); i++) *flags[i] = bits >> i & 1;
}

static void transfer(kwr_io *io, kwr_object *object) {
    kwr_body_object *body = (kwr_body_object *)object;
    KWR_IO_DESC(io, &body->desc, kwr_body_desc, KWR_BODY_FIELDS, KWR_BODY_DESC, check_desc);
    kwr_io_vec(io, &body->shift);
    kwr_io_check(io, is_carriable(body->shift.x, body->shift.y));
    if (!kwr_io_has(io, 2)) {
        restore_flags_of_version_1(io, body);
        return;
    }

    kwr_io_bool(io, &body->dropping);
    kwr_io_bool(io, &body->jumped);
    kwr_io_bool(io, &body->launched);
    kwr_io_vec(io, &body->way_out);
}

static kwr_point locate(const kwr_object *object) {
    const kwr_body_desc *desc = &((const kwr_body_object *)object)->desc;
    return (kwr_point){desc->position.x + desc->extent.x / 2,
                       desc->position.y + desc->extent.y / 2};
}

static kwr_body_index *index_of(const kwr_body_object *body) {
    return &((kwr_physics_object *)body->object.owner)->index;
}

static void on_remove(kwr_engine *engine, kwr_object *object) {
    kwr_body_object *body = (kwr_body_object *)object;
    if (index_of(body)->current) kwr_index_remove(index_of(body), body);
    kwr_object *sprite = kwr_object_peek(engine, body->desc.sprite.id, KWR_KIND_SPRITE);
    if (sprite) kwr_object_remove(engine, sprite);
}

const kwr_kind kwr_body_kind = {
    .code = KWR_KIND_BODY,
    .size = sizeof(kwr_body_object),
    .owners = KWR_KIND_BIT(KWR_KIND_PHYSICS),
    .transfer = KWR_TRANSFER(transfer),
    .locate = locate,
    .on_remove = on_remove,
};

void kwr_body_place_sprite(kwr_engine *engine, const kwr_body_object *body) {
    const kwr_body_desc *desc = &body->desc;
    if (!desc->sprite.id) return;
    const kwr_sprite_object *sprite = kwr_object_peek(engine, desc->sprite.id, KWR_KIND_SPRITE);
    if (!sprite) return;

    kwr_point offset = ((const kwr_layer_object *)sprite->object.owner)->desc.offset;
    kwr_sprite_desc moved = sprite->desc;
    for (int axis = KWR_X; axis <= KWR_Y; axis++) {
        kwr_coord at = KWR_ON(desc->position, axis) + KWR_ON(desc->sprite_offset, axis) +
                       ((int64_t)KWR_ON(desc->extent, axis) * KWR_ON(moved.origin, axis) >> 16);
        KWR_ON(moved.position, axis) =
            kwr_clamp64(at - KWR_ON(offset, axis), -KWR_COORD_MAX, KWR_COORD_MAX);
    }
    if (moved.position.x != sprite->desc.position.x || moved.position.y != sprite->desc.position.y)
        kwr_sprite_set(engine, desc->sprite, &moved);
}

/* A sprite that the body has already may since have been removed. */
static kwr_status read_desc(kwr_engine *engine, const kwr_body_desc *theirs,
                            const kwr_body_desc *old, kwr_body_desc *out) {
    *out = *old;
    KWR_TRY(kwr_desc_read(engine, out, theirs, "kwr_body_desc"));
    out->blocked = old->blocked;
    KWR_TRY(check_desc(engine, out));
    if (out->sprite.id && out->sprite.id != old->sprite.id &&
        !kwr_object_find(engine, out->sprite.id, KWR_KIND_SPRITE))
        return KWR_ERR_HANDLE;

    out->standing = old->standing;
    out->carrier = old->carrier;
    return KWR_OK;
}

/* Whether the game has just given an axis more speed than the default limit allows. */
static bool is_launch(kwr_vec old, kwr_vec now) {
    return (now.x != old.x && !kwr_within(now.x, KWR_DEFAULT_LIMIT)) ||
           (now.y != old.y && !kwr_within(now.y, KWR_DEFAULT_LIMIT));
}

kwr_status kwr_body_create(kwr_engine *engine, kwr_physics physics, const kwr_body_desc *desc,
                           kwr_body *out) {
    *out = (kwr_body){0};
    kwr_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!world) return KWR_ERR_HANDLE;
    kwr_body_desc ours;
    KWR_TRY(read_desc(engine, desc, &(const kwr_body_desc)KWR_BODY_DESC, &ours));
    kwr_body_object *body = kwr_object_create(engine, &kwr_body_kind, world);
    if (!body) return KWR_ERR_MEMORY;

    body->desc = ours;
    body->launched = is_launch((kwr_vec){0, 0}, ours.velocity);
    if (index_of(body)->current) kwr_index_add(index_of(body), body);
    kwr_body_place_sprite(engine, body);
    out->id = body->object.id;
    return KWR_OK;
}

kwr_status kwr_body_get(kwr_engine *engine, kwr_body body, kwr_body_desc *out) {
    const kwr_body_object *found = kwr_object_find(engine, body.id, KWR_KIND_BODY);
    return found ? kwr_desc_write(engine, out, &found->desc, "kwr_body_desc") : KWR_ERR_HANDLE;
}

kwr_status kwr_body_set(kwr_engine *engine, kwr_body body, const kwr_body_desc *desc) {
    kwr_body_object *found = kwr_object_find(engine, body.id, KWR_KIND_BODY);
    if (!found) return KWR_ERR_HANDLE;
    kwr_body_desc ours;
    KWR_TRY(read_desc(engine, desc, &found->desc, &ours));

    found->launched |= is_launch(found->desc.velocity, ours.velocity);
    found->teleported |= !kwr_same_point(ours.position, found->desc.position);
    if (ours.velocity.y < found->desc.velocity.y) found->jumped = true;
    kwr_coord x = found->shift.x + ours.position.x - found->desc.position.x;
    kwr_coord y = found->shift.y + ours.position.y - found->desc.position.y;
    found->shift = ours.carries && is_carriable(x, y) ? (kwr_vec){(kwr_fixed)x, (kwr_fixed)y}
                                                      : (kwr_vec){0, 0};

    found->desc = ours;
    if (index_of(found)->current) kwr_index_update(index_of(found), found);
    kwr_body_place_sprite(engine, found);
    return KWR_OK;
}
