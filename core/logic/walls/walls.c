/* The descriptors of a list of walls: checked, copied and saved. */
#include "logic/walls/walls.h"

#include "base/text.h"
#include "logic/physics/fields.h"
#include "logic/walls/map_data.h"

#include <kawara/paths.h>

/* The descriptors' pointers are const for callers, but the memory is the list's. */
static void *owned(const void *pointer) { return (void *)(uintptr_t)pointer; }

static void free_maps(kwr_engine *engine, kwr_walls *walls) {
    for (uint32_t i = 0; walls->maps && i < walls->count; i++) kwr_collision_free(&walls->maps[i]);
    kwr_free(engine, walls->maps);
    walls->maps = NULL;
}

void kwr_walls_free(kwr_engine *engine, kwr_walls *walls) {
    free_maps(engine, walls);
    for (uint32_t i = 0; i < walls->count; i++) {
        const kwr_walls_desc *desc = &walls->descs[i];
        for (uint32_t j = 0; j < desc->obstacle_count; j++)
            kwr_free(engine, owned(desc->obstacles[j].points));
        kwr_free(engine, owned(desc->obstacles));
        kwr_free(engine, owned(desc->property));
        kwr_free(engine, owned(desc->colliders));
    }
    kwr_free(engine, walls->descs);
    *walls = (kwr_walls){0};
}

static kwr_status copy_colliders(kwr_engine *engine, const kwr_walls_desc *from,
                                 kwr_walls_desc *to) {
    uint32_t count = from->collider_count;
    kwr_collider_desc *ours = kwr_alloc(engine, count, sizeof *ours);
    if (!ours) return KWR_ERR_MEMORY;
    to->colliders = ours;
    to->collider_count = count;

    for (uint32_t i = 0; i < count; i++) {
        ours[i] = (kwr_collider_desc)KWR_COLLIDER_DESC;
        kwr_status status = kwr_desc_read(engine, &ours[i],
                                          from->colliders ? kwr_desc_at(from->colliders, i) : NULL,
                                          "kwr_collider_desc");
        if (status == KWR_OK) status = kwr_collider_check(engine, &ours[i]);
        if (status != KWR_OK)
            return kwr_fail(engine, status, "collider %u of %u: %s", (unsigned)i + 1,
                            (unsigned)count, engine->message);
    }
    return KWR_OK;
}

static kwr_status copy_obstacles(kwr_engine *engine, const kwr_walls_desc *from,
                                 kwr_walls_desc *to) {
    if (!from->obstacle_count) return KWR_OK;
    if (!from->obstacles) return kwr_fail(engine, KWR_ERR_ARGUMENT, "obstacles is NULL");
    if (from->layer.id)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a layer and obstacles need an entry each in the list of walls");
    kwr_obstacle *ours = kwr_alloc(engine, from->obstacle_count, sizeof *ours);
    if (!ours) return KWR_ERR_MEMORY;
    to->obstacles = ours;
    to->obstacle_count = from->obstacle_count;

    for (uint32_t i = 0; i < from->obstacle_count; i++) {
        kwr_obstacle theirs = from->obstacles[i];
        if (!theirs.points) return kwr_fail(engine, KWR_ERR_ARGUMENT, "an obstacle has no points");
        KWR_TRY(kwr_check_range(engine, "an obstacle's number of points", theirs.count, 1,
                                KWR_MESH_MAX_POINTS));
        for (uint32_t j = 0; j < theirs.count; j++)
            KWR_TRY(kwr_check_point(engine, "an obstacle's point", theirs.points[j]));
        ours[i] = theirs;
        ours[i].points = kwr_duplicate(engine, theirs.points, theirs.count, sizeof(kwr_point));
        if (!ours[i].points) return KWR_ERR_MEMORY;
    }
    return KWR_OK;
}

static bool same_text(const char *a, const char *b) {
    return a && b ? kwr_text_compare(a, b) == 0 : a == b;
}

static bool has_layer(const kwr_walls *walls, const kwr_walls_desc *desc) {
    for (uint32_t i = 0; walls && i < walls->count; i++)
        if (walls->descs[i].layer.id == desc->layer.id &&
            same_text(walls->descs[i].property, desc->property))
            return true;
    return false;
}

kwr_status kwr_walls_add(kwr_engine *engine, kwr_walls *walls, const kwr_walls_desc *desc,
                         const kwr_walls *old) {
    kwr_walls_desc theirs = KWR_WALLS_DESC;
    KWR_TRY(kwr_desc_read(engine, &theirs, desc, "kwr_walls_desc"));
    KWR_TRY(kwr_check_range(engine, "the number of layers of walls", walls->count + 1, 1,
                            KWR_WALLS_MAX_LAYERS));
    KWR_CHECK_FIELDS(&theirs, KWR_WALLS_FIELDS);
    if (!has_layer(old, &theirs)) KWR_TRY(kwr_walls_check_layer(engine, &theirs));

    free_maps(engine, walls); /* They point into the array. */
    kwr_walls_desc *descs = kwr_resize(engine, walls->descs, walls->count + 1, sizeof *descs);
    if (!descs) return KWR_ERR_MEMORY;
    walls->descs = descs;
    kwr_walls_desc *ours = &descs[walls->count++];
    *ours = (kwr_walls_desc){sizeof *ours, .unmarked = theirs.unmarked, .layer = theirs.layer,
                             .tile_shapes = theirs.tile_shapes};

    ours->property = theirs.property ? kwr_text_copy(engine, theirs.property) : NULL;
    if (theirs.property && !ours->property) return KWR_ERR_MEMORY;
    KWR_TRY(copy_colliders(engine, &theirs, ours));
    return copy_obstacles(engine, &theirs, ours);
}

kwr_status kwr_walls_add_all(kwr_engine *engine, kwr_walls *walls, const kwr_walls_desc *descs,
                             uint32_t count, const kwr_walls *old) {
    for (uint32_t i = 0; i < count; i++)
        KWR_TRY(kwr_walls_add(engine, walls, descs ? kwr_desc_at(descs, i) : NULL, old));
    return KWR_OK;
}

static uint64_t hash_of_entry(const kwr_walls_desc *desc, uint64_t hash) {
    hash = kwr_mix(kwr_mix(hash + desc->layer.id) + desc->unmarked * 2U + desc->tile_shapes);
    if (desc->property) hash = kwr_hash(desc->property, kwr_text_length(desc->property), hash);
    for (uint32_t i = 0; i < desc->collider_count; i++) {
        kwr_solid shape = kwr_solid_of_collider(&desc->colliders[i]);
        hash = kwr_mix(kwr_mix(hash + desc->colliders[i].first) + desc->colliders[i].count);
        hash = kwr_hash(&shape.part, sizeof shape.part, hash + shape.type);
        hash += desc->colliders[i].impact_id;
    }
    for (uint32_t i = 0; i < desc->obstacle_count; i++) {
        kwr_obstacle obstacle = desc->obstacles[i];
        hash = kwr_hash(obstacle.points, obstacle.count * sizeof(kwr_point), hash + obstacle.open);
    }
    return hash;
}

uint64_t kwr_walls_hash(const kwr_walls *walls) {
    uint64_t hash = walls->count;
    for (uint32_t i = 0; i < walls->count; i++) hash = hash_of_entry(&walls->descs[i], hash);
    return hash;
}

static void transfer_collider(kwr_io *io, kwr_collider_desc *collider) {
    KWR_IO_DESC(io, collider, kwr_collider_desc, KWR_COLLIDER_FIELDS, KWR_COLLIDER_DESC,
                kwr_collider_check);
}

void kwr_walls_transfer_rules(kwr_io *io, kwr_walls_desc *desc) {
    KWR_IO_ENUM(io, desc->unmarked, KWR_UNMARKED_IMPACT);
    kwr_io_bool(io, &desc->tile_shapes);
    char *property = owned(desc->property);
    kwr_io_text(io, &property);
    desc->property = property;

    KWR_ARRAY(kwr_collider_desc) colliders = {owned(desc->colliders), desc->collider_count, 0};
    KWR_IO_ARRAY(io, colliders, 29);
    desc->colliders = colliders.items;
    desc->collider_count = colliders.count;
    for (uint32_t i = 0; i < colliders.count; i++) transfer_collider(io, &colliders.items[i]);
}

static void transfer_obstacles(kwr_io *io, kwr_walls_desc *desc) {
    KWR_ARRAY(kwr_obstacle) obstacles = {owned(desc->obstacles), desc->obstacle_count, 0};
    KWR_IO_ARRAY(io, obstacles, 5);
    desc->obstacles = obstacles.items;
    desc->obstacle_count = obstacles.count;
    kwr_io_check(io, !obstacles.count || !desc->layer.id);

    for (uint32_t i = 0; i < obstacles.count; i++) {
        kwr_obstacle *obstacle = &obstacles.items[i];
        kwr_points points = {owned(obstacle->points), obstacle->count, 0};
        kwr_io_bool(io, &obstacle->open);
        KWR_IO_ARRAY(io, points, sizeof(kwr_point));
        obstacle->points = points.items;
        obstacle->count = points.count;
        for (uint32_t j = 0; j < points.count; j++) kwr_io_point(io, &points.items[j]);
    }
}

void kwr_walls_transfer_count(kwr_io *io, kwr_walls *walls, uint32_t count) {
    if (!kwr_io_restoring(io) || !count || !kwr_io_check(io, count <= KWR_WALLS_MAX_LAYERS)) return;
    walls->descs = kwr_alloc(io->engine, count, sizeof *walls->descs);
    if (!kwr_io_allocated(io, walls->descs)) return;
    while (walls->count < count) walls->descs[walls->count++] = (kwr_walls_desc)KWR_WALLS_DESC;
}

void kwr_walls_transfer(kwr_io *io, kwr_walls *walls) {
    kwr_walls_transfer_count(io, walls, kwr_io_count(io, walls->count, 14));
    for (uint32_t i = 0; i < walls->count; i++) {
        KWR_IO(io, walls->descs[i].layer.id);
        kwr_walls_transfer_rules(io, &walls->descs[i]);
        transfer_obstacles(io, &walls->descs[i]);
    }
}

kwr_status kwr_walls_refresh(kwr_engine *engine, kwr_walls *walls) {
    if (!walls->maps && walls->count) {
        walls->maps = kwr_alloc(engine, walls->count, sizeof *walls->maps);
        if (!walls->maps) return KWR_ERR_MEMORY;
        for (uint32_t i = 0; i < walls->count; i++) {
            walls->maps[i].engine = engine;
            walls->maps[i].desc = &walls->descs[i];
        }
    }
    for (uint32_t i = 0; i < walls->count; i++) KWR_TRY(kwr_collision_refresh(&walls->maps[i]));
    return KWR_OK;
}
