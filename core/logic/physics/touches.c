/* Tile events. All of a body's are found first and sent afterwards, as the listener may change
 * anything. */
#include "logic/physics/world.h"

static bool same_cell(kwr_wall_name a, kwr_wall_name b) {
    return a.layer.id == b.layer.id && a.place.column == b.place.column &&
           a.place.row == b.place.row;
}

static void note(kwr_physics_object *world, kwr_wall_name cell, uint8_t side) {
    if (cell.object) return;
    for (uint32_t i = 0; side && i < world->touches.count; i++)
        if (world->touches.items[i].side == side && same_cell(world->touches.items[i].cell, cell))
            return;
    if (KWR_RESERVE(world->level.engine, world->touches, 1))
        world->touches.items[world->touches.count++] = (kwr_tile_touch){cell, side};
    else world->level.failed = true;
}

/* A move ends at the first cell that stops it. The others along that side count too: they are those
 * that the least move further would run into. */
static void note_side(kwr_physics_object *world, const kwr_body_object *body,
                      const kwr_contact *contact) {
    uint8_t side = kwr_side_against(&body->desc, contact->dx, contact->dy);
    note(world, contact->name, side);

    kwr_polar further = kwr_polar_of((kwr_point){-contact->dy, contact->dx});
    further.length = KWR_SLACK;
    kwr_hull hull = kwr_body_hull(body, body->desc.position);
    const kwr_wall_list *near = &world->level.near;
    for (uint32_t i = 0; i < near->count; i++) {
        kwr_wall_hit hit;
        if (kwr_wall_sweep(&near->items[i], &hull, further, &hit))
            note(world, near->items[i].name, side);
    }
}

static void note_overlaps(kwr_physics_object *world, kwr_collision_map *map, kwr_corners box) {
    kwr_rect cells = kwr_collision_cells(map, box);
    for (kwr_place at = {0, cells.y}; at.row - cells.y < cells.height; at.row++)
        for (at.column = cells.x; at.column - cells.x < cells.width; at.column++)
            if (kwr_collision_cell_value(map, at) && !kwr_collision_shape(map, at) &&
                kwr_collision_cell_overlaps(map, at, box))
                note(world, (kwr_wall_name){map->desc->layer, at, 0}, 0);
}

void kwr_body_report_tiles(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body,
                           const kwr_swept *swept) {
    kwr_level *level = &world->level;
    kwr_sweep still = kwr_body_sweep(world, body, body->desc.position, (kwr_vec){0, 0});
    world->touches.count = 0;
    if (swept->count) kwr_level_gather(level, &still);
    for (uint32_t i = 0; i < swept->count; i++) note_side(world, body, &swept->contacts[i]);
    for (uint32_t i = 0; level->walls.maps && i < level->walls.count; i++)
        if (level->walls.maps[i].layer)
            note_overlaps(world, &level->walls.maps[i], kwr_body_corners(body));

    for (uint32_t i = 0; i < world->touches.count && !body->object.removed; i++) {
        kwr_tile_touch touch = world->touches.items[i];
        if (!kwr_exists(engine, touch.cell.layer.id)) continue;
        kwr_emit(engine, &(kwr_event){.type = KWR_EVENT_TILE_TOUCH,
                                      .value = touch.side,
                                      .subject = body->object.id,
                                      .other = touch.cell.layer.id,
                                      .column = touch.cell.place.column,
                                      .row = touch.cell.place.row});
    }
}
