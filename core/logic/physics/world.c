#include "logic/physics/world.h"

#include "scene/map/placement.h"

static void release(kwr_engine *engine, kwr_object *object) {
    kwr_physics_object *world = (kwr_physics_object *)object;
    kwr_walls_free(engine, &world->level.walls);
    void *blocks[] = {world->level.near.items, world->index.buckets.items, world->found.items,
                      world->occupants.items,  world->groups.items,        world->buckets.items,
                      world->cursors.items,    world->touches.items};
    for (size_t i = 0; i < KWR_COUNT(blocks); i++) kwr_free(engine, blocks[i]);
}

kwr_walls_desc kwr_physics_first_entry(const kwr_physics_desc *desc) {
    return (kwr_walls_desc){.size = sizeof(kwr_walls_desc),
                            .unmarked = desc->unmarked,
                            .layer = desc->layer,
                            .property = desc->property,
                            .colliders = desc->colliders,
                            .collider_count = desc->collider_count,
                            .tile_shapes = desc->tile_shapes};
}

static void point_at_walls(kwr_physics_object *world) {
    const kwr_walls *walls = &world->level.walls;
    const kwr_walls_desc *first = walls->descs;
    world->desc = (kwr_physics_desc){sizeof world->desc,
                                     world->desc.gravity,
                                     first->layer,
                                     first->property,
                                     first->colliders,
                                     first->collider_count,
                                     first->unmarked,
                                     first->tile_shapes,
                                     world->desc.debug_layer,
                                     walls->count > 1 ? first + 1 : NULL,
                                     walls->count - 1};
}

static void transfer(kwr_io *io, kwr_object *object) {
    kwr_physics_object *world = (kwr_physics_object *)object;
    kwr_walls *walls = &world->level.walls;
    /* A restore that keeps the world may still replace its bodies. */
    if (io->mode == KWR_IO_COMPARE) world->index.current = false;

    KWR_IO(io, world->desc.gravity);
    if (kwr_io_has(io, 2)) {
        KWR_IO(io, world->desc.debug_layer.id);
        kwr_io_bool(io, &world->walls_were_named);
        kwr_walls_transfer(io, walls);
    } else {
        world->walls_were_named = true;
        kwr_walls_transfer_count(io, walls, 1);
        if (!walls->count) return;
        KWR_IO(io, walls->descs->layer.id);
        KWR_IO(io, world->desc.debug_layer.id);
        kwr_walls_transfer_rules(io, walls->descs);
    }
    if (kwr_io_restoring(io) && kwr_io_check(io, walls->count > 0)) point_at_walls(world);
}

kwr_status kwr_level_refresh(kwr_engine *engine, kwr_level *level) {
    kwr_status status = kwr_walls_refresh(engine, &level->walls);
    level->engine = engine;
    level->grid = NULL;
    level->plain = true;
    for (uint32_t i = 0; level->walls.maps && i < level->walls.count; i++) {
        kwr_collision_map *map = &level->walls.maps[i];
        if (map->orthogonal && !level->grid) level->grid = map;
        if (map->layer || map->objects.outlines.count)
            level->plain &= map == level->grid && map->only_impact_shapes;
    }
    return status;
}

/* Gives whether any is fixed. */
static bool move_bodies(kwr_engine *engine, kwr_physics_object *world) {
    bool any_fixed = false;
    world->moved = 0;
    KWR_EACH_CHILD (body, &world->object)
        kwr_body_begin_step(engine, world, (kwr_body_object *)body);

    KWR_EACH_CHILD (object, &world->object) {
        kwr_body_object *body = (kwr_body_object *)object;
        if (object->id > world->newest) break;
        kwr_body_move(engine, world, body);
        any_fixed |= body->desc.collides == KWR_COLLIDES_FIXED;
        world->moved++;
    }
    return any_fixed;
}

static kwr_status take_desc(kwr_engine *engine, kwr_physics_object *world,
                            const kwr_physics_desc *theirs);

/* The level may be added after the world was made, and may be replaced by the next one. */
static kwr_status follow_level(kwr_engine *engine, kwr_physics_object *world) {
    const kwr_object *scene = world->object.owner;
    if (world->walls_were_named || world->scene_stamp == scene->stamp) return KWR_OK;

    kwr_physics_desc desc = world->desc;
    desc.layer = kwr_placed_collision_layer(engine, scene);
    if (desc.layer.id != world->desc.layer.id) KWR_TRY(take_desc(engine, world, &desc));
    world->scene_stamp = scene->stamp;
    return KWR_OK;
}

static void step(kwr_engine *engine, kwr_object *object) {
    kwr_physics_object *world = (kwr_physics_object *)object;
    world->newest = object->last ? object->last->id : 0;
    world->share = kwr_step_share(object->owner);
    world->level.failed = follow_level(engine, world) != KWR_OK;

    bool any_fixed = move_bodies(engine, world);
    bool room = !any_fixed || kwr_physics_hold_at_fixed(engine, world, true);
    if (world->moved) room &= kwr_physics_resolve_pairs(engine, world);
    if (any_fixed) room &= kwr_physics_hold_at_fixed(engine, world, false);
    if (!room || world->level.failed)
        kwr_log(engine, KWR_LOG_ERROR, "out of memory: bodies may have passed through things");

    KWR_EACH_CHILD (body, object) kwr_body_place_sprite(engine, (kwr_body_object *)body);
    kwr_physics_show(engine, world, engine, world->desc.debug_layer);
}

const kwr_kind kwr_physics_kind = {
    .code = KWR_KIND_PHYSICS,
    .phase = KWR_PHASE_BODIES,
    .size = sizeof(kwr_physics_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer),
    .release = release,
    .step = step,
};

/* Walls that are as they were keep what has been worked out of them, and warn of nothing twice. */
static kwr_status take_walls(kwr_engine *engine, kwr_level *level, const kwr_physics_desc *desc) {
    kwr_walls walls = {0};
    kwr_walls_desc first = kwr_physics_first_entry(desc);
    kwr_status status = kwr_walls_add(engine, &walls, &first, &level->walls);
    if (status == KWR_OK)
        status = kwr_walls_add_all(engine, &walls, desc->walls, desc->wall_count, &level->walls);

    if (status == KWR_OK && kwr_walls_hash(&walls) != kwr_walls_hash(&level->walls)) {
        status = kwr_walls_refresh(engine, &walls);
        if (status == KWR_OK) {
            kwr_walls old = level->walls;
            level->walls = walls;
            walls = old;
            kwr_level_refresh(engine, level);
        }
    }
    kwr_walls_free(engine, &walls);
    return status;
}

static kwr_status take_desc(kwr_engine *engine, kwr_physics_object *world,
                            const kwr_physics_desc *theirs) {
    kwr_physics_desc desc = KWR_PHYSICS_DESC;
    KWR_TRY(kwr_desc_read(engine, &desc, theirs, "kwr_physics_desc"));
    KWR_CHECK_FIELDS(&desc, KWR_PHYSICS_FIELDS);
    if (desc.debug_layer.id && desc.debug_layer.id != world->desc.debug_layer.id &&
        !kwr_object_find(engine, desc.debug_layer.id, KWR_KIND_BATCH_LAYER))
        return KWR_ERR_HANDLE;
    KWR_TRY(take_walls(engine, &world->level, &desc));

    world->desc = desc;
    point_at_walls(world);
    return KWR_OK;
}

kwr_status kwr_physics_create(kwr_engine *engine, kwr_scene scene, const kwr_physics_desc *desc,
                              kwr_physics *out) {
    *out = (kwr_physics){0};
    kwr_object *owner = kwr_object_find(engine, scene.id, KWR_KIND_SCENE);
    if (!owner) return KWR_ERR_HANDLE;
    kwr_physics_object *world = kwr_object_create(engine, &kwr_physics_kind, owner);
    if (!world) return KWR_ERR_MEMORY;

    const kwr_physics_desc defaults = KWR_PHYSICS_DESC;
    kwr_status status = take_desc(engine, world, desc ? desc : &defaults);
    world->walls_were_named = world->desc.layer.id || world->desc.wall_count;
    if (status == KWR_OK) status = follow_level(engine, world);
    if (status == KWR_OK) out->id = world->object.id;
    else kwr_object_discard(engine, &world->object);
    return status;
}

kwr_status kwr_physics_find(kwr_engine *engine, kwr_physics physics, kwr_physics_object **out) {
    *out = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!*out) return KWR_ERR_HANDLE;
    KWR_TRY(follow_level(engine, *out));
    return kwr_level_refresh(engine, &(*out)->level);
}

kwr_status kwr_physics_get(kwr_engine *engine, kwr_physics physics, kwr_physics_desc *out) {
    kwr_physics_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!world) return KWR_ERR_HANDLE;
    KWR_TRY(follow_level(engine, world));
    return kwr_desc_write(engine, out, &world->desc, "kwr_physics_desc");
}

kwr_status kwr_physics_set(kwr_engine *engine, kwr_physics physics, const kwr_physics_desc *desc) {
    kwr_physics_object *world = kwr_object_find(engine, physics.id, KWR_KIND_PHYSICS);
    if (!world) return KWR_ERR_HANDLE;

    /* Setting back what kwr_physics_get gave, with other gravity, names no walls. */
    const kwr_id layer_before = world->desc.layer.id;
    KWR_TRY(take_desc(engine, world, desc));
    world->walls_were_named |= world->desc.layer.id != layer_before || world->desc.wall_count;
    kwr_physics_show(engine, world, engine, world->desc.debug_layer);
    return KWR_OK;
}
