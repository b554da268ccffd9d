/* The calls that draw shapes. Each checks its arguments, and takes them through the batch's
 * transform before the shape is cut into pixels. A box that ends up aslant becomes a polygon. */
#include "scene/sprites/shape_pixels.h"

enum { ELLIPSE_CORNERS = 96 };

typedef struct shape {
    kwr_engine *engine;
    kwr_batch *batch;
    const kwr_transform *transform; /* Or NULL. */
    kwr_shape_desc desc;            /* With its clip on the layer. */
    bool unseen;
} shape;

static kwr_status begin(kwr_engine *engine, kwr_layer layer, const kwr_shape_desc *desc,
                        shape *out) {
    *out = (shape){.engine = engine, .desc = KWR_SHAPE_DESC};
    KWR_TRY(kwr_desc_read(engine, &out->desc, desc, "kwr_shape_desc"));
    KWR_CHECK_FIELDS(&out->desc, KWR_SHAPE_FIELDS);
    out->batch = kwr_batch_find(engine, layer);
    if (!out->batch) return KWR_ERR_HANDLE;

    out->transform = kwr_present_transform(&out->batch->transforms);
    const bool clips = out->desc.clip.width > 0 && out->desc.clip.height > 0;
    if (!out->transform || !(clips || out->transform->clips)) return KWR_OK;
    kwr_rect clip =
        clips ? kwr_transform_clip(out->transform, out->desc.clip) : out->transform->clip;
    out->desc.clip = kwr_box_of_rect(clip);
    out->unseen = kwr_rect_empty(clip);
    return KWR_OK;
}

/* By the mean of the two axes, and never down to nothing. */
static int32_t scaled_thickness(const kwr_transform *transform, int32_t thickness) {
    int64_t twice = kwr_abs64(transform->scale.x) + kwr_abs64(transform->scale.y);
    return (int32_t)kwr_clamp64((thickness * twice + KWR_ONE) >> 17, thickness > 0,
                                KWR_SHAPE_MAX_CLIPPED_SIDE);
}

/* Writes the corners of a box or of its ellipse, and the first one again. Gives the end. */
static kwr_point *trace_outline(const kwr_transform *transform, kwr_box box, bool round,
                                kwr_point *to) {
    const int count = round ? ELLIPSE_CORNERS : 4;
    const int32_t one = 1 << KWR_ROTATION_BITS;
    for (int i = 0; i <= count; i++) {
        kwr_rotation way = {i == 1 || i == 2 ? one : -one, i == 2 || i == 3 ? one : -one};
        if (round) way = kwr_rotation_of(i % count * KWR_TURN / count);
        kwr_point corner = {box.x + box.width / 2 + kwr_scale(box.width, way.cos, 31),
                            box.y + box.height / 2 + kwr_scale(box.height, way.sin, 31)};
        *to++ = kwr_transform_point(transform, corner);
    }
    return to;
}

/* An outline is one polygon with a hole. The way there and back covers no pixel. */
static kwr_status paint_aslant(shape *work, kwr_box box, bool round) {
    kwr_point *points = kwr_alloc(work->engine, 2 * (ELLIPSE_CORNERS + 1), sizeof *points);
    if (!points) return KWR_ERR_MEMORY;
    box = (kwr_box){box.x + kwr_min64(box.width, 0), box.y + kwr_min64(box.height, 0),
                    kwr_abs64(box.width), kwr_abs64(box.height)};
    kwr_point *end = trace_outline(work->transform, box, round, points);

    const kwr_coord edge = KWR_PIXELS(work->desc.thickness);
    const kwr_box hole = {box.x + edge, box.y + edge, box.width - 2 * edge, box.height - 2 * edge};
    if (edge && hole.width > 0 && hole.height > 0)
        end = trace_outline(work->transform, hole, round, end);

    work->desc.thickness = 0;
    kwr_status status = kwr_paint_path(work->engine, work->batch, points, (uint32_t)(end - points),
                                       &work->desc, true);
    kwr_free(work->engine, points);
    return status;
}

static kwr_status check_box(kwr_engine *engine, kwr_box box) {
    KWR_TRY(kwr_check_point(engine, "box", (kwr_point){box.x, box.y}));
    return kwr_check_pair(engine, "box", box.width, box.height, KWR_COORD_MAX);
}

static kwr_status draw_in_box(kwr_engine *engine, kwr_layer layer, kwr_box box,
                              const kwr_shape_desc *desc, bool round) {
    shape work;
    KWR_TRY(begin(engine, layer, desc, &work));
    KWR_TRY(check_box(engine, box));
    if (work.unseen) return KWR_OK;
    if (!work.transform) return kwr_paint_box(engine, work.batch, box, &work.desc, round);

    /* A circle is the same at any angle, so only its middle turns. */
    kwr_transform upright = *work.transform;
    if (round && upright.rotation && !upright.shear && box.width == box.height &&
        upright.scale.x == upright.scale.y) {
        kwr_point middle = {box.x + box.width / 2, box.y + box.height / 2};
        upright.offset = kwr_transform_point(&upright, middle);
        upright.rotation = 0;
        box = (kwr_box){box.x - middle.x, box.y - middle.y, box.width, box.height};
    }
    if (upright.shear || upright.rotation % (KWR_TURN / 4)) return paint_aslant(&work, box, round);

    box = kwr_transform_box(&upright, box);
    KWR_TRY(check_box(engine, box));
    work.desc.thickness = scaled_thickness(&upright, work.desc.thickness);
    return kwr_paint_box(engine, work.batch, box, &work.desc, round);
}

kwr_status kwr_batch_rectangle(kwr_engine *engine, kwr_layer layer, kwr_box box,
                               const kwr_shape_desc *desc) {
    return draw_in_box(engine, layer, box, desc, false);
}

kwr_status kwr_batch_ellipse(kwr_engine *engine, kwr_layer layer, kwr_box box,
                             const kwr_shape_desc *desc) {
    return draw_in_box(engine, layer, box, desc, true);
}

kwr_status kwr_batch_circle(kwr_engine *engine, kwr_layer layer, kwr_point center, kwr_coord radius,
                            const kwr_shape_desc *desc) {
    KWR_TRY(kwr_check_point(engine, "center", center));
    KWR_TRY(kwr_check_fixed(engine, "radius", radius, 0, KWR_COORD_MAX / 2));
    kwr_box box = {center.x - radius, center.y - radius, 2 * radius, 2 * radius};
    return draw_in_box(engine, layer, box, desc, true);
}

/* A line joins whole pixels, so it is their middles that go through the transform. A brush of even
 * width has no middle pixel, and lies half a pixel to the right and down. */
static kwr_point place_of_brush(const shape *work, kwr_point point) {
    const kwr_coord half = KWR_ONE / 2, lean = work->desc.thickness % 2 ? 0 : half;
    point = kwr_transform_point(
        work->transform, (kwr_point){(point.x & -KWR_ONE) + half, (point.y & -KWR_ONE) + half});
    return (kwr_point){point.x - lean, point.y - lean};
}

static kwr_status draw_path(kwr_engine *engine, kwr_layer layer, const kwr_point *points,
                            uint32_t count, const kwr_shape_desc *desc, bool closed) {
    shape work;
    KWR_TRY(begin(engine, layer, desc, &work));
    if (count > KWR_SHAPE_MAX_POINTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "%u points are past the limit of %d",
                        (unsigned)count, KWR_SHAPE_MAX_POINTS);
    if (!points || count == 0)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "a shape needs at least one point");
    if (work.unseen) return KWR_OK;
    if (!work.transform)
        return kwr_paint_path(engine, work.batch, points, count, &work.desc, closed);

    for (uint32_t i = 0; i < count; i++) KWR_TRY(kwr_check_point(engine, "a point", points[i]));
    kwr_point *moved = kwr_alloc(engine, count, sizeof *moved);
    if (!moved) return KWR_ERR_MEMORY;
    const bool filled = closed && !work.desc.thickness;
    if (!filled)
        work.desc.thickness = scaled_thickness(work.transform, kwr_max(work.desc.thickness, 1));
    for (uint32_t i = 0; i < count; i++)
        moved[i] = filled ? kwr_transform_point(work.transform, points[i])
                          : place_of_brush(&work, points[i]);

    kwr_status status = kwr_paint_path(engine, work.batch, moved, count, &work.desc, closed);
    kwr_free(engine, moved);
    return status;
}

kwr_status kwr_batch_line(kwr_engine *engine, kwr_layer layer, const kwr_point *points,
                          uint32_t count, const kwr_shape_desc *desc) {
    return draw_path(engine, layer, points, count, desc, false);
}

kwr_status kwr_batch_polygon(kwr_engine *engine, kwr_layer layer, const kwr_point *points,
                             uint32_t count, const kwr_shape_desc *desc) {
    return draw_path(engine, layer, points, count, desc, true);
}
