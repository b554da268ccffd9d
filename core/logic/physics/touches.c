/* Tile events. The listener may change anything, so the map is looked up again for each cell. */
#include "logic/physics/world.h"

typedef struct reporter {
    kwr_engine *engine;
    kwr_physics_object *world;
    const kwr_body_object *body;
    kwr_corners box;        /* Where the move ended, from the layer's offset. */
    kwr_cell_span spans[2]; /* The cells under that. */
} reporter;

/* NULL once there is nothing more to report. */
static kwr_collision_map *live_map(const reporter *r) {
    if (r->body->object.removed) return NULL;
    kwr_collision_map *map = kwr_physics_map(r->engine, r->world);
    return map->layer ? map : NULL;
}

static void report(const reporter *r, kwr_place place, uint8_t side) {
    if (!live_map(r)) return;
    kwr_emit(r->engine, &(kwr_event){.type = KWR_EVENT_TILE_TOUCH,
                                     .value = side,
                                     .subject = r->body->object.id,
                                     .other = r->world->desc.layer.id,
                                     .column = place.column,
                                     .row = place.row});
}

/* Whether a cell's shape has a face that the body's `side` lies against. */
static bool lies_against(const reporter *r, kwr_collision_map *map, kwr_place place, int axis,
                         uint8_t side) {
    const kwr_solid *shape = kwr_collision_shape(map, place);
    bool forward = side & (KWR_SIDE_RIGHT | KWR_SIDE_BOTTOM);
    kwr_coord edge = forward ? KWR_ON(r->box.high, axis) : KWR_ON(r->box.low, axis);
    for (int i = 0; shape && i < shape->count; i++) {
        kwr_corners part = kwr_collision_part(map, place, shape->parts[i]);
        if (kwr_solid_is_line(shape)) {
            kwr_coord run = axis == KWR_Y ? part.high.x - part.low.x : part.low.y - part.high.y;
            return KWR_ON(part.low, axis) == edge && KWR_ON(part.high, axis) == edge &&
                   (run > 0) == forward;
        }
        if ((forward ? KWR_ON(part.low, axis) : KWR_ON(part.high, axis)) == edge &&
            kwr_corners_overlap_on(&part, &r->box, !axis))
            return true;
    }
    return false;
}

/* A trace ends at the first cell that stops it; its neighbours along that side count too. */
static void report_side(const reporter *r, kwr_place stopper, uint8_t side) {
    int axis = side & (KWR_SIDE_LEFT | KWR_SIDE_RIGHT) ? KWR_X : KWR_Y;
    report(r, stopper, side);
    for (int32_t across = r->spans[!axis].first; across <= r->spans[!axis].last; across++) {
        kwr_place place = kwr_place_on(axis, axis == KWR_X ? stopper.column : stopper.row, across);
        kwr_collision_map *map = live_map(r);
        if (!map) return;
        if (place.column == stopper.column && place.row == stopper.row) continue;
        if (lies_against(r, map, place, axis, side)) report(r, place, side);
    }
}

static void report_overlaps(const reporter *r) {
    const kwr_cell_span *columns = &r->spans[KWR_X], *rows = &r->spans[KWR_Y];
    for (kwr_place at = {0, rows->first}; at.row <= rows->last; at.row++)
        for (at.column = columns->first; at.column <= columns->last; at.column++) {
            kwr_collision_map *map = live_map(r);
            if (!map) return;
            if (kwr_tile_layer_cell(map->layer, at.column, at.row) & KWR_CELL_NUMBER &&
                !kwr_collision_shape(map, at))
                report(r, at, 0);
        }
}

void kwr_body_report_tiles(kwr_engine *engine, kwr_physics_object *world, kwr_body_object *body,
                           const kwr_touches *touches) {
    const kwr_collision_map *map = &world->map;
    reporter r = {engine, world, body, .box = kwr_collision_localize(map, kwr_body_corners(body))};
    for (int axis = KWR_X; axis <= KWR_Y; axis++)
        r.spans[axis] =
            kwr_ruler_span(&map->rulers[axis], KWR_ON(r.box.low, axis), KWR_ON(r.box.high, axis));

    const kwr_trace *trace = touches->trace;
    for (int axis = KWR_Y; axis >= KWR_X; axis--)
        if (trace->stops[axis].hit) report_side(&r, trace->stops[axis].place, touches->sides[axis]);
    bool told = trace->stops[KWR_Y].hit && trace->slope_dy == 0 &&
                trace->stops[KWR_Y].place.row == trace->slope_place.row;
    if (trace->sloped && !told) report_side(&r, trace->slope_place, touches->slope_side);
    report_overlaps(&r);
}
