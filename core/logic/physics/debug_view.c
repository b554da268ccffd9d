/* The debug view: outlines of the walls and bodies that the cameras see. */
#include "logic/physics/world.h"

#include <kawara/camera.h>
#include <kawara/shapes.h>

#define SOLID_COLOR 0xc040c0ffU
#define ONE_WAY_COLOR 0xffffd040U
#define BODY_COLOR 0xffff4060U
#define STANDING_COLOR 0xff40ff60U
#define VELOCITY_COLOR 0xffffffffU

typedef struct pen {
    kwr_engine *engine; /* The layer's. */
    kwr_corners area;
    kwr_layer layer;
    kwr_point offset;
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

/* A one-way edge has a tick on its open side. */
static kwr_status draw_edge(const pen *p, const kwr_wall_part *part, uint32_t index) {
    const kwr_coord tick = KWR_PIXELS(3);
    kwr_wall edge = kwr_outline_wall(part->set, index, part->at);
    kwr_corners box = part->set->outlines.items[part->set->edges.items[index].outline].box;

    /* The far sides of a shape belong to its neighbours' pixels. */
    kwr_point end = {part->at.x + kwr_max64(box.high.x - 1, box.low.x),
                     part->at.y + kwr_max64(box.high.y - 1, box.low.y)};
    kwr_corners ends = {{kwr_min64(edge.from.x, end.x), kwr_min64(edge.from.y, end.y)},
                        {kwr_min64(edge.to.x, end.x), kwr_min64(edge.to.y, end.y)}};
    if (edge.type != KWR_WALL_ONE_WAY) return draw_line(p, ends, SOLID_COLOR);

    kwr_point middle = kwr_corners_middle(ends);
    KWR_TRY(draw_line(p, ends, ONE_WAY_COLOR));
    return draw_line(p, (kwr_corners){middle, kwr_point_plus(middle, kwr_times(edge.normal, tick))},
                     ONE_WAY_COLOR);
}

static kwr_status draw_part(void *context, const kwr_wall_part *part) {
    const pen *p = context;
    if (!part->set) return draw_box(p, part->box, SOLID_COLOR);
    kwr_corners area = kwr_wall_part_localize(part, p->area);
    for (uint32_t cursor = 1, i; kwr_box_tree_next(&part->set->edge_tree, &area, &cursor, &i);)
        KWR_TRY(draw_edge(p, part, i));
    return KWR_OK;
}

static kwr_status draw_round(const pen *p, kwr_hull hull, kwr_color color) {
    enum { STEPS = 8, CORNERS = 4 * (STEPS + 1) };
    kwr_point points[CORNERS];
    kwr_coord radius = kwr_max(hull.radius - KWR_ONE / 2, 0); /* Through its outermost pixels. */
    hull = kwr_hull_moved(hull, (kwr_point){-p->offset.x, -p->offset.y});
    for (int i = 0; i < CORNERS; i++) {
        int quarter = i / (STEPS + 1);
        kwr_rotation at = kwr_rotation_of((i - quarter) * (KWR_TURN / 4 / STEPS));
        kwr_point middle = {quarter == 0 || quarter == 3 ? hull.core.high.x : hull.core.low.x,
                            quarter < 2 ? hull.core.high.y : hull.core.low.y};
        points[i] = kwr_point_plus(middle, kwr_rotate((kwr_point){radius, 0}, at));
    }

    kwr_shape_desc look = stroke(color);
    return kwr_batch_polygon(p->engine, p->layer, points, CORNERS, &look);
}

/* The line reaches to where it will be in a tenth of a second. */
static kwr_status draw_body(const pen *p, const kwr_body_object *body) {
    kwr_color color = body->desc.standing ? STANDING_COLOR : BODY_COLOR;
    KWR_TRY(body->desc.round ? draw_round(p, kwr_body_hull(body, body->desc.position), color)
                             : draw_box(p, kwr_body_corners(body), color));

    kwr_vec velocity = body->desc.velocity;
    if (!velocity.x && !velocity.y) return KWR_OK;
    kwr_point middle = kwr_body_kind.locate(&body->object);
    return draw_line(
        p, (kwr_corners){middle, {middle.x + velocity.x / 10, middle.y + velocity.y / 10}},
        VELOCITY_COLOR);
}

static kwr_status draw_all(pen *p, kwr_physics_object *world, kwr_corners area) {
    p->area = area;
    KWR_TRY(kwr_walls_visit(&world->level.walls, area, draw_part, p));
    KWR_EACH_CHILD (object, &world->object) {
        kwr_corners box = kwr_body_corners((const kwr_body_object *)object);
        if (kwr_corners_overlap(&box, &area))
            KWR_TRY(draw_body(p, (const kwr_body_object *)object));
    }
    return KWR_OK;
}

void kwr_physics_show(kwr_engine *engine, kwr_physics_object *world, kwr_engine *canvas,
                      kwr_layer layer) {
    const kwr_coord margin = KWR_PIXELS(32); /* The cameras have yet to move. */
    const kwr_batch *batch = kwr_object_peek(canvas, layer.id, KWR_KIND_BATCH_LAYER);
    if (!batch) return;
    kwr_batch_clear(canvas, layer);
    kwr_physics_level(engine, world);
    pen p = {canvas, .layer = layer, .offset = batch->layer.desc.offset};

    KWR_EACH_CHILD (camera, world->object.owner) {
        kwr_box view;
        if (camera->kind->code != KWR_KIND_CAMERA ||
            kwr_camera_view(engine, (kwr_camera){camera->id}, (kwr_layer){0}, &view) != KWR_OK)
            continue;
        kwr_corners area = {{view.x - margin, view.y - margin},
                            {view.x + view.width + margin, view.y + view.height + margin}};
        if (draw_all(&p, world, area) != KWR_OK)
            kwr_log(engine, KWR_LOG_WARNING, "the physics debug view: %s", canvas->message);
    }
}
