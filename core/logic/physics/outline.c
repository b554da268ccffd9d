#include "logic/physics/outline.h"

static int32_t units_of(kwr_coord at, kwr_coord low, kwr_coord high) {
    if (at - low <= KWR_ONE / 2) return 0;
    if (high - at <= KWR_ONE / 2) return KWR_SOLID_SIDE;
    return (int32_t)(((at - low) * KWR_SOLID_SIDE + (high - low) / 2) / (high - low));
}

static bool same_point(kwr_vec a, kwr_vec b) { return a.x == b.x && a.y == b.y; }

void kwr_outline_fit(kwr_outline *out, const kwr_point *points, uint32_t count, kwr_corners cell) {
    out->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        kwr_vec point = {units_of(points[i].x, cell.low.x, cell.high.x),
                         units_of(points[i].y, cell.low.y, cell.high.y)};
        if (!out->count || !same_point(point, out->points[out->count - 1]))
            out->points[out->count++] = point;
    }
    if (out->count > 1 && same_point(out->points[0], out->points[out->count - 1])) out->count--;
}

static kwr_vec point_after(const kwr_outline *outline, uint32_t index) {
    return outline->points[index + 1 < outline->count ? index + 1 : 0];
}

static kwr_solid_part part_between(kwr_vec a, kwr_vec b) {
    return (kwr_solid_part){(int16_t)a.x, (int16_t)a.y, (int16_t)b.x, (int16_t)b.y};
}

static bool on_border(int32_t units) { return units == 0 || units == KWR_SOLID_SIDE; }

static bool is_clockwise(const kwr_outline *polygon) {
    int64_t area = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        kwr_vec a = polygon->points[i], b = point_after(polygon, i);
        area += a.x * b.y - a.y * b.x;
    }
    return area > 0;
}

bool kwr_outline_slope(const kwr_outline *polygon, kwr_solid_part *out) {
    uint32_t inner_sides = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        kwr_vec a = polygon->points[i], b = point_after(polygon, i);
        if ((a.x == b.x && on_border(a.x)) || (a.y == b.y && on_border(a.y))) continue;
        if (a.x == b.x || a.y == b.y) return false;
        inner_sides++;
        *out = is_clockwise(polygon) ? part_between(a, b) : part_between(b, a);
    }
    return inner_sides == 1 && polygon->count >= 3;
}

static void add_box(kwr_solid *shape, kwr_solid_part box) {
    if (box.x1 >= box.x2 || box.y1 >= box.y2) return;
    shape->type = KWR_COLLIDER_BOX;
    for (kwr_solid_part *above = shape->parts; above < shape->parts + shape->count; above++)
        if (above->x1 == box.x1 && above->x2 == box.x2 && above->y2 == box.y1) {
            above->y2 = box.y2;
            return;
        }
    if (shape->count < KWR_SOLID_MAX_PARTS) {
        shape->parts[shape->count++] = box;
        return;
    }
    kwr_solid_part *last = &shape->parts[KWR_SOLID_MAX_PARTS - 1];
    *last = part_between((kwr_vec){kwr_min(last->x1, box.x1), kwr_min(last->y1, box.y1)},
                         (kwr_vec){kwr_max(last->x2, box.x2), kwr_max(last->y2, box.y2)});
}

/* The polygon's stretches half way between two heights. */
static void add_band(const kwr_outline *polygon, int32_t top, int32_t bottom, kwr_solid *shape) {
    int32_t crossings[KWR_OUTLINE_MAX_POINTS], middle = (top + bottom) / 2;
    uint32_t count = 0;
    for (uint32_t i = 0; i < polygon->count; i++) {
        kwr_vec a = polygon->points[i], b = point_after(polygon, i);
        if ((a.y <= middle) == (b.y <= middle)) continue;
        int32_t x = a.x + (b.x - a.x) * (middle - a.y) / (b.y - a.y);
        uint32_t at = count++;
        for (; at && crossings[at - 1] > x; at--) crossings[at] = crossings[at - 1];
        crossings[at] = x;
    }
    for (uint32_t i = 0; i + 1 < count; i += 2)
        add_box(shape,
                part_between((kwr_vec){crossings[i], top}, (kwr_vec){crossings[i + 1], bottom}));
}

static kwr_solid_part bounds_of(const kwr_outline *outline) {
    kwr_vec low = {KWR_SOLID_SIDE, KWR_SOLID_SIDE}, high = {0, 0};
    for (const kwr_vec *at = outline->points; at < outline->points + outline->count; at++) {
        low = (kwr_vec){kwr_min(low.x, at->x), kwr_min(low.y, at->y)};
        high = (kwr_vec){kwr_max(high.x, at->x), kwr_max(high.y, at->y)};
    }
    return part_between(low, high);
}

static bool has_slanted_side(const kwr_outline *polygon) {
    for (uint32_t i = 0; i < polygon->count; i++) {
        kwr_vec a = polygon->points[i], b = point_after(polygon, i);
        if (a.x != b.x && a.y != b.y) return true;
    }
    return false;
}

void kwr_outline_add_boxes(const kwr_outline *polygon, kwr_solid *shape) {
    enum { BANDS_IF_SLANTED = 5 };
    kwr_solid_part bounds = bounds_of(polygon);
    bool slanted = has_slanted_side(polygon);
    for (int32_t top = bounds.y1, bottom; top < bounds.y2; top = bottom) {
        bottom = bounds.y2;
        if (slanted) bottom = kwr_min(bottom, top + (bounds.y2 - bounds.y1) / BANDS_IF_SLANTED + 1);
        for (uint32_t i = 0; !slanted && i < polygon->count; i++)
            if (polygon->points[i].y > top) bottom = kwr_min(bottom, polygon->points[i].y);
        add_band(polygon, top, bottom, shape);
    }
}

kwr_solid kwr_outline_one_way(const kwr_outline *outline, bool closed) {
    if (outline->count < 2) return (kwr_solid){.type = KWR_COLLIDER_NONE};
    kwr_solid_part line;
    if (!closed) {
        kwr_vec a = outline->points[0], b = outline->points[outline->count - 1];
        line = b.x < a.x ? part_between(b, a) : part_between(a, b);
    } else if (!kwr_outline_slope(outline, &line) || line.x2 < line.x1) {
        line = bounds_of(outline);
        line.y2 = line.y1;
    }
    if (line.x1 == line.x2 && line.y1 == line.y2) return (kwr_solid){.type = KWR_COLLIDER_NONE};
    return kwr_solid_of_part(KWR_COLLIDER_ONE_WAY, line);
}
