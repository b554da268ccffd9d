/* A shape is worked out a row at a time, as spans. They are merged within the row, so that no pixel
 * is covered twice, and with the row above where it is the same, so that there are few pieces. */
#include "scene/sprites/shape_pixels.h"

#include "base/sort.h"
#include "scene/sprites/pieces.h"

#define SUBPIXEL_BITS 8 /* Leaves room to multiply two lengths of the largest shape. */
#define MAX_EDGE_ROWS (1 << 22)
#define BAND_ROWS 16

typedef struct span {
    int32_t left, right; /* `right` is past its end. */
} span;

/* Its pixels are counted from (x, y) in the layer, which keeps them to 32 bits. */
typedef struct painter {
    kwr_pieces pieces;
    int32_t thickness;
    int64_t x, y;
    kwr_rect visible;
    /* The row in hand: the left end of each span as a key, and its length as the index. */
    kwr_keyed *pending;
    uint32_t pending_count, pending_room;
    span *row, *above;
    uint32_t above_count;
    uint32_t *edges, edge_count; /* Those that may touch the band of rows in hand. */
} painter;

/* The part of the pixels from `start` on that a clip leaves, counted from there. */
static span clip_axis(int64_t start, int64_t length, kwr_coord clip_start, kwr_coord clip_length) {
    int64_t first = kwr_nearest_edge(clip_start) - start;
    return (span){(int32_t)kwr_clamp64(first, 0, length),
                  (int32_t)kwr_clamp64(first + kwr_nearest_edge(clip_length), 0, length)};
}

/* `bounds` is in pixels, not coordinates. After this, end with `finish`. */
static kwr_status start(kwr_engine *engine, const kwr_shape_desc *desc, kwr_box bounds,
                        uint32_t spans_a_row, painter *out) {
    if (bounds.width > KWR_SHAPE_MAX_SIDE || bounds.height > KWR_SHAPE_MAX_SIDE)
        return kwr_fail(engine, KWR_ERR_LIMIT, "the shape is past the limit of %d pixels a side",
                        KWR_SHAPE_MAX_SIDE);

    kwr_rect visible = {0, 0, (int32_t)bounds.width, (int32_t)bounds.height};
    if (desc->clip.width > 0 && desc->clip.height > 0) {
        span across = clip_axis(bounds.x, bounds.width, desc->clip.x, desc->clip.width);
        span down = clip_axis(bounds.y, bounds.height, desc->clip.y, desc->clip.height);
        visible =
            (kwr_rect){across.left, down.left, across.right - across.left, down.right - down.left};
    }
    if (kwr_rect_empty(visible)) visible = (kwr_rect){0};
    if (kwr_max(visible.width, visible.height) > KWR_SHAPE_MAX_CLIPPED_SIDE)
        return kwr_fail(engine, KWR_ERR_LIMIT,
                        "the shape is %dx%d pixels; past %d a side it needs a smaller clip",
                        (int)visible.width, (int)visible.height, KWR_SHAPE_MAX_CLIPPED_SIDE);

    *out = (painter){kwr_pieces_start(engine, desc->color, desc->alpha, desc->blend, desc->depth),
                     desc->thickness,
                     bounds.x,
                     bounds.y,
                     visible,
                     .pending_room = spans_a_row};
    if (spans_a_row == 0) return KWR_OK;

    /* One block holds the pending spans, room to sort them, two rows, and the list of edges. */
    out->pending =
        kwr_alloc(engine, 2 * spans_a_row, sizeof(kwr_keyed) + sizeof(span) + sizeof(uint32_t));
    if (!out->pending) return KWR_ERR_MEMORY;
    out->row = (span *)(out->pending + 2 * spans_a_row);
    out->above = out->row + spans_a_row;
    out->edges = (uint32_t *)(out->above + spans_a_row);
    return KWR_OK;
}

static kwr_status finish(painter *paint, kwr_batch *batch, kwr_coord sort_y) {
    kwr_free(paint->pieces.engine, paint->pending);
    return kwr_pieces_finish(&paint->pieces, batch, sort_y, true);
}

static void fill(painter *paint, kwr_rect rect) {
    rect = kwr_rect_intersect(rect, paint->visible);
    if (kwr_rect_empty(rect)) return;
    kwr_sprite_desc *piece = kwr_pieces_add(&paint->pieces, KWR_PIXELS(paint->x + rect.x),
                                            KWR_PIXELS(paint->y + rect.y));
    if (piece) piece->extent = (kwr_vec){rect.width * KWR_ONE, rect.height * KWR_ONE};
}

static void add_span(painter *paint, int64_t left, int64_t right) {
    left = kwr_max64(left, paint->visible.x);
    right = kwr_min64(right, paint->visible.x + paint->visible.width);
    if (left < right)
        paint->pending[paint->pending_count++] = (kwr_keyed){left, (uint32_t)(right - left)};
}

static void sort_pending(painter *paint) {
    kwr_sort_keyed(paint->pending, paint->pending + paint->pending_room, paint->pending_count);
}

static uint32_t merge_pending(painter *paint) {
    sort_pending(paint);
    uint32_t count = 0;
    for (uint32_t i = 0; i < paint->pending_count; i++) {
        int32_t left = (int32_t)paint->pending[i].key,
                right = left + (int32_t)paint->pending[i].index;
        if (count == 0 || left > paint->row[count - 1].right)
            paint->row[count++] = (span){left, right};
        else paint->row[count - 1].right = kwr_max(paint->row[count - 1].right, right);
    }
    paint->pending_count = 0;
    return count;
}

static void end_row(painter *paint, int32_t y) {
    uint32_t count = merge_pending(paint);
    if (paint->pieces.status != KWR_OK) return;

    /* A row that is like the one above only makes the pieces of that one taller. */
    if (count == paint->above_count && !memcmp(paint->row, paint->above, count * sizeof(span))) {
        for (uint32_t i = paint->pieces.sprites.count - count; i < paint->pieces.sprites.count; i++)
            paint->pieces.sprites.items[i].extent.y += KWR_ONE;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        fill(paint, (kwr_rect){paint->row[i].left, y, paint->row[i].right - paint->row[i].left, 1});

    memcpy(paint->above, paint->row, count * sizeof(span));
    paint->above_count = count;
}

static int32_t end_of_rows(const painter *paint) {
    return paint->visible.y + paint->visible.height;
}

/* A negative size reaches left or up from the corner. */
static kwr_box pixels_of(kwr_box box) {
    return (kwr_box){kwr_nearest_edge(box.x + kwr_min64(box.width, 0)),
                     kwr_nearest_edge(box.y + kwr_min64(box.height, 0)),
                     kwr_nearest_edge(kwr_abs64(box.width)),
                     kwr_nearest_edge(kwr_abs64(box.height))};
}

static bool is_hollow(int32_t width, int32_t height, int32_t thickness) {
    return thickness > 0 && kwr_min(width, height) > 2 * thickness;
}

static void paint_rectangle(painter *paint, int32_t width, int32_t height) {
    int32_t edge = paint->thickness;
    if (!is_hollow(width, height, edge)) {
        fill(paint, (kwr_rect){0, 0, width, height});
        return;
    }

    fill(paint, (kwr_rect){0, 0, width, edge});
    fill(paint, (kwr_rect){0, edge, edge, height - 2 * edge});
    fill(paint, (kwr_rect){width - edge, edge, edge, height - 2 * edge});
    fill(paint, (kwr_rect){0, height - edge, width, edge});
}

static int64_t ceiling_divide(int64_t value, int64_t divisor) {
    return -kwr_floor_divide(-value, divisor);
}

/* How many pixels at each end of a row have their centres outside an ellipse. In half pixels from
 * the middle, a centre is inside if x^2 <= w^2 - (wy/h)^2. That square is taken in parts, exactly,
 * as it would not fit whole. */
static int32_t ellipse_margin(int64_t width, int64_t height, int64_t row) {
    if (row < 0 || row >= height) return (int32_t)width;
    int64_t product = width * kwr_abs64(2 * row + 1 - height);
    int64_t whole = product / height, rest = product % height;
    int64_t square = whole * whole +
                     ceiling_divide(2 * whole * rest + ceiling_divide(rest * rest, height), height);
    return (int32_t)(width - kwr_square_root((uint64_t)(width * width - square))) / 2;
}

static void paint_ellipse(painter *paint, int32_t width, int32_t height) {
    int32_t edge = paint->thickness;
    for (int32_t y = paint->visible.y; y < end_of_rows(paint); y++) {
        int32_t outer = ellipse_margin(width, height, y), inner = width;
        if (is_hollow(width, height, edge)) {
            /* The thinnest closed outline. On a flat ellipse the hole alone could break it. */
            int32_t beside =
                kwr_max(ellipse_margin(width, height, y - 1), ellipse_margin(width, height, y + 1));
            int32_t hole = edge + ellipse_margin(width - 2 * edge, height - 2 * edge, y - edge);
            inner = kwr_max(edge > 1 ? hole : 0, kwr_max(beside, outer + 1));
        }

        inner = kwr_min(inner, width - outer);
        add_span(paint, outer, inner);
        add_span(paint, width - inner, width - outer);
        end_row(paint, y);
    }
}

kwr_status kwr_paint_box(kwr_engine *engine, kwr_batch *batch, kwr_box box,
                         const kwr_shape_desc *desc, bool round) {
    painter paint;
    kwr_box pixels = pixels_of(box);
    KWR_TRY(start(engine, desc, pixels, round ? 2 : 0, &paint));
    if (round) paint_ellipse(&paint, (int32_t)pixels.width, (int32_t)pixels.height);
    else paint_rectangle(&paint, (int32_t)pixels.width, (int32_t)pixels.height);
    return finish(&paint, batch, box.y);
}

typedef struct path {
    const kwr_point *points;
    uint32_t count, edge_count;
    bool filled;
} path;

/* From the painter's corner, with the upper end first. */
typedef struct edge {
    int64_t x, y, across, down;
} edge;

static edge edge_of(const painter *paint, const path *shape, uint32_t index, int fraction_bits) {
    kwr_point a = shape->points[index], b = shape->points[index + 1 < shape->count ? index + 1 : 0];
    int shift = 16 - fraction_bits;
    kwr_point top = a.y <= b.y ? a : b, bottom = a.y <= b.y ? b : a;
    return (edge){(top.x - KWR_PIXELS(paint->x)) >> shift, (top.y - KWR_PIXELS(paint->y)) >> shift,
                  (bottom.x >> shift) - (top.x >> shift), (bottom.y >> shift) - (top.y >> shift)};
}

/* A thin line has one pixel for each step along its longer axis: the nearest, a tie going to the
 * lower end. This is how far across it has come where it enters row `row`, or leaves it. */
static int64_t line_reach(int64_t across, int64_t down, int64_t row, bool leaving) {
    if (down > across) return kwr_floor_divide(2 * row * across + down, 2 * down);
    if (down == 0 || row == (leaving ? down : 0)) return leaving ? across : 0;
    return ceiling_divide((2 * (row + leaving) - 1) * across, 2 * down) - leaving;
}

static void add_line_span(painter *paint, edge line, int32_t y) {
    int32_t before = (paint->thickness - 1) / 2, after = paint->thickness / 2;
    int64_t first = kwr_max64(y - after - line.y, 0);
    int64_t last = kwr_min64(y + before - line.y, line.down);
    if (first > last) return;

    int64_t from = line_reach(kwr_abs64(line.across), line.down, first, false);
    int64_t to = line_reach(kwr_abs64(line.across), line.down, last, true);
    if (line.across >= 0) add_span(paint, line.x + from - before, line.x + to + after + 1);
    else add_span(paint, line.x - to - before, line.x - from + after + 1);
}

/* Notes the first pixel whose centre is on or past the edge. */
static void add_crossing(painter *paint, edge side, int32_t y) {
    const int64_t pixel = 1 << SUBPIXEL_BITS;
    int64_t below = y * pixel + pixel / 2 - side.y;
    if (below < 0 || below >= side.down) return;
    int64_t x =
        ceiling_divide((side.x - pixel / 2) * side.down + below * side.across, side.down * pixel);
    paint->pending[paint->pending_count++] = (kwr_keyed){x, 0};
}

/* The even-odd rule: inside runs from each crossing to the next. */
static void pair_crossings(painter *paint) {
    sort_pending(paint);
    uint32_t count = paint->pending_count;
    paint->pending_count = 0;
    for (uint32_t i = 0; i + 1 < count; i += 2)
        add_span(paint, paint->pending[i].key, paint->pending[i + 1].key);
}

static bool has_too_many_crossings(const painter *paint, const path *shape) {
    int64_t rows = 0;
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        edge line = edge_of(paint, shape, i, 0);
        int64_t first = kwr_max64(line.y - paint->thickness, paint->visible.y);
        int64_t end = kwr_min64(line.y + line.down + paint->thickness, end_of_rows(paint));
        rows += kwr_max64(end - first, 0);
    }
    return rows > MAX_EDGE_ROWS;
}

/* Edges are picked once for a band of rows, so that a row does not look at every edge. */
static void gather_edges(painter *paint, const path *shape, int32_t top) {
    paint->edge_count = 0;
    for (uint32_t i = 0; i < shape->edge_count; i++) {
        edge line = edge_of(paint, shape, i, 0);
        if (line.y - paint->thickness < top + BAND_ROWS &&
            line.y + line.down + paint->thickness >= top)
            paint->edges[paint->edge_count++] = i;
    }
}

static void paint_path(painter *paint, const path *shape) {
    if (has_too_many_crossings(paint, shape))
        paint->pieces.status = kwr_fail(
            paint->pieces.engine, KWR_ERR_LIMIT,
            "the shape's edges cross more than the limit of %d rows in all", MAX_EDGE_ROWS);

    for (int32_t y = paint->visible.y; y < end_of_rows(paint) && !paint->pieces.status; y++) {
        if ((y - paint->visible.y) % BAND_ROWS == 0) gather_edges(paint, shape, y);
        for (const uint32_t *at = paint->edges; at < paint->edges + paint->edge_count; at++)
            if (shape->filled) add_crossing(paint, edge_of(paint, shape, *at, SUBPIXEL_BITS), y);
            else add_line_span(paint, edge_of(paint, shape, *at, 0), y);
        if (shape->filled) pair_crossings(paint);
        end_row(paint, y);
    }
}

static kwr_status bound_path(kwr_engine *engine, const path *shape, int32_t brush, kwr_box *out) {
    kwr_point low = shape->points[0], high = low;
    for (const kwr_point *at = shape->points; at < shape->points + shape->count; at++) {
        KWR_TRY(kwr_check_point(engine, "a point", *at));
        low = (kwr_point){kwr_min64(low.x, at->x), kwr_min64(low.y, at->y)};
        high = (kwr_point){kwr_max64(high.x, at->x), kwr_max64(high.y, at->y)};
    }
    *out =
        (kwr_box){(low.x >> 16) - (brush - 1) / 2, (low.y >> 16) - (brush - 1) / 2,
                  (high.x >> 16) - (low.x >> 16) + brush, (high.y >> 16) - (low.y >> 16) + brush};
    return KWR_OK;
}

kwr_status kwr_paint_path(kwr_engine *engine, kwr_batch *batch, const kwr_point *points,
                          uint32_t count, const kwr_shape_desc *desc, bool closed) {
    kwr_shape_desc ours = *desc;
    kwr_box bounds;
    painter paint;
    const path shape = {points, count, closed || count == 1 ? count : count - 1,
                        closed && ours.thickness == 0};
    ours.thickness = kwr_max(ours.thickness, 1);
    KWR_TRY(bound_path(engine, &shape, ours.thickness, &bounds));
    KWR_TRY(start(engine, &ours, bounds, count, &paint));
    paint_path(&paint, &shape);
    return finish(&paint, batch, points[0].y);
}
