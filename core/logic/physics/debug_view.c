#include "logic/physics/query.h"

#include <kawara/camera.h>
#include <kawara/shapes.h>

#define SOLID_COLOR 0xc040c0ffU
#define ONE_WAY_COLOR 0xffffd040U
#define BODY_COLOR 0xffff4060U
#define STANDING_COLOR 0xff40ff60U
#define VELOCITY_COLOR 0xffffffffU

typedef struct pen {
    kwr_engine *engine;
    const kwr_collision_map *map;
    kwr_layer layer;
    kwr_point offset; /* The layer's. */
} pen;

static kwr_shape_desc stroke(kwr_color color) {
    kwr_shape_desc desc = KWR_SHAPE_DESC;
    desc.color = color;
    desc.thickness = 1;
    return desc;
}

static kwr_status draw_box(const pen *p, kwr_corners box, kwr_color color) {
    kwr_shape_desc look = stroke(color);
    return kwr_batch_rectangle(p->engine, p->layer,
                               (kwr_box){box.low.x - p->offset.x, box.low.y - p->offset.y,
                                         box.high.x - box.low.x, box.high.y - box.low.y},
                               &look);
}

static kwr_status draw_line(const pen *p, kwr_corners ends, kwr_color color) {
    kwr_shape_desc look = stroke(color);
    ends = kwr_corners_moved(ends, -p->offset.x, -p->offset.y);
    return kwr_batch_line(p->engine, p->layer, (kwr_point[]){ends.low, ends.high}, 2, &look);
}

/* With a tick on the open side. */
static kwr_status draw_incline(const pen *p, kwr_place place, const kwr_solid *shape) {
    enum { TICK = 3 };
    kwr_corners ends = kwr_collision_part(p->map, place, shape->parts[0]);
    kwr_point end = kwr_collision_cell(p->map, place).high;
    /* The far sides of a cell belong to its neighbours' pixels. */
    ends = (kwr_corners){{kwr_min64(ends.low.x, end.x - 1), kwr_min64(ends.low.y, end.y - 1)},
                         {kwr_min64(ends.high.x, end.x - 1), kwr_min64(ends.high.y, end.y - 1)}};
    ends = kwr_collision_globalize(p->map, ends);
    kwr_color color = shape->type == KWR_COLLIDER_SLOPE ? SOLID_COLOR : ONE_WAY_COLOR;
    KWR_TRY(draw_line(p, ends, color));
    kwr_incline line = kwr_collision_line(p->map, place, shape->parts[0]);
    kwr_vec normal = kwr_incline_normal(&line);
    kwr_point middle = {(ends.low.x + ends.high.x) / 2, (ends.low.y + ends.high.y) / 2};
    return draw_line(
        p, (kwr_corners){middle, {middle.x + normal.x * TICK, middle.y + normal.y * TICK}}, color);
}

static kwr_status draw_cell(void *context, kwr_place place, const kwr_solid *shape) {
    const pen *p = context;
    if (kwr_solid_is_line(shape)) return draw_incline(p, place, shape);
    for (int i = 0; i < shape->count; i++) {
        kwr_corners part = kwr_collision_part(p->map, place, shape->parts[i]);
        KWR_TRY(draw_box(p, kwr_collision_globalize(p->map, part), SOLID_COLOR));
    }
    return KWR_OK;
}

/* The line reaches to where it will be in a tenth of a second. */
static kwr_status draw_body(const pen *p, const kwr_body_object *body) {
    KWR_TRY(draw_box(p, kwr_body_corners(body), body->desc.standing ? STANDING_COLOR : BODY_COLOR));
    kwr_vec velocity = body->desc.velocity;
    if (!velocity.x && !velocity.y) return KWR_OK;
    kwr_point middle = kwr_body_kind.locate(&body->object);
    return draw_line(
        p, (kwr_corners){middle, {middle.x + velocity.x / 10, middle.y + velocity.y / 10}},
        VELOCITY_COLOR);
}

static kwr_status draw_all(pen *p, kwr_physics_object *world, kwr_corners area) {
    KWR_TRY(kwr_collision_visit(&world->map, area, draw_cell, p));
    KWR_EACH_CHILD (object, &world->object) {
        kwr_corners box = kwr_body_corners((const kwr_body_object *)object);
        if (kwr_corners_overlap(&box, &area))
            KWR_TRY(draw_body(p, (const kwr_body_object *)object));
    }
    return KWR_OK;
}

void kwr_physics_show(kwr_engine *engine, kwr_physics_object *world, kwr_layer layer) {
    const kwr_coord margin = KWR_PIXELS(32); /* The cameras have yet to move. */
    const kwr_batch *batch = kwr_object_peek(engine, layer.id, KWR_KIND_BATCH_LAYER);
    if (!batch) return;
    kwr_batch_clear(engine, layer);
    pen p = {engine, kwr_physics_map(engine, world), layer, batch->layer.desc.offset};
    KWR_EACH_CHILD (camera, world->object.owner) {
        kwr_box view;
        if (camera->kind->code != KWR_KIND_CAMERA ||
            kwr_camera_view(engine, (kwr_camera){camera->id}, (kwr_layer){0}, &view) != KWR_OK)
            continue;
        kwr_corners area = {{view.x - margin, view.y - margin},
                            {view.x + view.width + margin, view.y + view.height + margin}};
        if (draw_all(&p, world, area) != KWR_OK)
            kwr_log(engine, KWR_LOG_WARNING, "the physics debug view: %s", engine->message);
    }
}
