#include "logic/physics/world.h"

#include "base/io.h"

typedef struct field_range {
    const char *name;
    size_t offset;
    kwr_fixed low, high;
} field_range;

#define AT(field) offsetof(kwr_body_desc, field)

static kwr_status check_desc(kwr_engine *engine, const kwr_body_desc *desc) {
    static const field_range ranges[] = {
        {"width", AT(extent.x), 1, KWR_BODY_MAX_EXTENT},
        {"height", AT(extent.y), 1, KWR_BODY_MAX_EXTENT},
        {"vx", AT(velocity.x), -INT32_MAX, INT32_MAX},
        {"vy", AT(velocity.y), -INT32_MAX, INT32_MAX},
        {"friction_x", AT(friction.x), 0, INT32_MAX},
        {"friction_y", AT(friction.y), 0, INT32_MAX},
        {"max_vx", AT(max_velocity.x), 0, INT32_MAX},
        {"max_vy", AT(max_velocity.y), 0, INT32_MAX},
        {"bounciness", AT(bounciness), 0, KWR_BODY_MAX_BOUNCINESS},
        {"min_bounce_speed", AT(min_bounce_speed), 0, INT32_MAX},
        {"max_slope", AT(max_slope), 0, 16 * KWR_ONE},
        {"corner_slip", AT(corner_slip), 0, KWR_BODY_MAX_EXTENT},
    };
    for (const field_range *range = ranges; range < ranges + KWR_COUNT(ranges); range++) {
        kwr_fixed value;
        memcpy(&value, (const char *)desc + range->offset, sizeof value);
        if (value < range->low || value > range->high)
            return kwr_check_fixed(engine, range->name, value, range->low, range->high);
    }
    KWR_TRY(kwr_check_range(engine, "collides", desc->collides, 0, KWR_COLLIDES_FIXED));
    return kwr_check_point(engine, "position", desc->position);
}

static bool is_carriable(int64_t x, int64_t y) {
    return kwr_within(x, KWR_BODY_MAX_CARRY) && kwr_within(y, KWR_BODY_MAX_CARRY);
}

static void transfer_flags(kwr_io *io, kwr_body_object *body) {
    kwr_body_desc *desc = &body->desc;
    bool *flags[] = {&desc->grip,     &desc->stick,       &desc->drop_through, &desc->one_way,
                     &desc->ghost,    &desc->tile_events, &desc->carries,      &desc->standing,
                     &body->dropping, &body->jumped};
    uint16_t bits = 0;
    for (size_t i = 0; i < KWR_COUNT(flags); i++) bits |= (uint16_t)(*flags[i] << i);
    KWR_IO(io, bits);
    for (size_t i = 0; i < KWR_COUNT(flags); i++) *flags[i] = bits >> i & 1;
}

static void transfer(kwr_io *io, kwr_object *object) {
    kwr_body_object *body = (kwr_body_object *)object;
    kwr_body_desc *desc = &body->desc;
    desc->size = sizeof *desc;
    kwr_io_point(io, &desc->position);
    kwr_io_vec(io, &desc->velocity);
    kwr_io_vec(io, &desc->extent);
    kwr_io_vec(io, &desc->acceleration);
    kwr_io_vec(io, &desc->friction);
    kwr_io_vec(io, &desc->max_velocity);
    KWR_IO(io, desc->gravity_factor);
    KWR_IO(io, desc->bounciness);
    KWR_IO(io, desc->min_bounce_speed);
    KWR_IO(io, desc->max_slope);
    KWR_IO(io, desc->corner_slip);
    KWR_IO(io, desc->type);
    KWR_IO(io, desc->check_against);
    KWR_IO_ENUM(io, desc->collides, KWR_COLLIDES_FIXED);
    KWR_IO(io, desc->sprite.id);
    kwr_io_vec(io, &desc->sprite_offset);
    KWR_IO(io, desc->blocked);
    KWR_IO(io, desc->carrier.id);
    kwr_io_vec(io, &body->shift);
    kwr_io_check(io, is_carriable(body->shift.x, body->shift.y));
    transfer_flags(io, body);
    if (kwr_io_restoring(io) && kwr_io_ok(io))
        kwr_io_check(io, check_desc(io->engine, desc) == KWR_OK);
}

static kwr_point locate(const kwr_object *object) {
    const kwr_body_desc *desc = &((const kwr_body_object *)object)->desc;
    return (kwr_point){desc->position.x + desc->extent.x / 2,
                       desc->position.y + desc->extent.y / 2};
}

static void remove_sprite(kwr_engine *engine, kwr_object *object) {
    kwr_id id = ((const kwr_body_object *)object)->desc.sprite.id;
    kwr_object *sprite = kwr_object_peek(engine, id, KWR_KIND_SPRITE);
    if (sprite) kwr_object_remove(engine, sprite);
}

const kwr_kind kwr_body_kind = {
    .code = KWR_KIND_BODY,
    .size = sizeof(kwr_body_object),
    .owners = KWR_KIND_BIT(KWR_KIND_PHYSICS),
    .transfer = transfer,
    .locate = locate,
    .on_remove = remove_sprite,
};

void kwr_body_place_sprite(kwr_engine *engine, const kwr_body_object *body) {
    const kwr_body_desc *desc = &body->desc;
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
    KWR_TRY(check_desc(engine, out));
    if (out->sprite.id && out->sprite.id != old->sprite.id &&
        !kwr_object_find(engine, out->sprite.id, KWR_KIND_SPRITE))
        return KWR_ERR_HANDLE;
    out->standing = old->standing;
    out->blocked = old->blocked;
    out->carrier = old->carrier;
    return KWR_OK;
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
    if (ours.velocity.y < found->desc.velocity.y) found->jumped = true;
    kwr_coord x = found->shift.x + ours.position.x - found->desc.position.x;
    kwr_coord y = found->shift.y + ours.position.y - found->desc.position.y;
    found->shift = ours.carries && is_carriable(x, y) ? (kwr_vec){(kwr_fixed)x, (kwr_fixed)y}
                                                      : (kwr_vec){0, 0};
    found->desc = ours;
    kwr_body_place_sprite(engine, found);
    return KWR_OK;
}
