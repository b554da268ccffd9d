/* Shadows, as bits of a light's table. The shadow of an edge is convex, and has three sides: the
 * edge, and a ray from each of its ends, away from the light. So on each row it is one span. The
 * dark part around a cone is a few shadows whose edges have no length.
 *
 * Each side is followed from its own start, so no pixel depends on the clip. Two shadows that share
 * a ray work it out alike, so they neither overlap nor leave a gap. */
#include "base/io.h"
#include "render/lights/lights.h"

/* Points here are in screen pixels from the light, with this many fraction bits. */
enum { BITS = 8, PIXEL = 1 << BITS };

/* In pixels a row. A flatter side is taken to be this flat, which keeps sums within 64 bits. */
#define FLATTEST KWR_PIXELS(4096)

typedef struct shading {
    const kwr_light_shape *shape;
    kwr_vec center; /* From the middle of the table's first pixel. */
    uint32_t *dark;
    /* If not zero, a pixel's first shadow only sets its bit in a second set of rows, this far on.
     */
    ptrdiff_t crossed;
    int32_t words_a_row;
    kwr_shadow_span *spans;
    int32_t top, bottom; /* The rows of the shadow in hand. */
} shading;

/* The first row whose middle is not above `y`. */
static int32_t row_at(const shading *work, int32_t y) {
    return (work->center.y + y + PIXEL - 1) >> BITS;
}

/* a / |b| with `bits` fraction bits, towards zero. */
static int64_t ratio(int32_t a, int32_t b, int bits) {
    int64_t size = a ? kwr_floor_divide(kwr_abs64(a) << bits, kwr_abs64(b)) : 0;
    return a < 0 ? -size : size;
}

/* Notes where the line through `start` along `way` crosses some rows, as one end of their spans. */
static void follow_side(const shading *work, kwr_vec start, kwr_vec way, int32_t top,
                        int32_t bottom, bool is_left) {
    top = kwr_max(top, work->top);
    bottom = kwr_min(bottom, work->bottom);
    if (top >= bottom) return;

    const int64_t lean = kwr_clamp64(ratio(way.x, way.y, 16), -FLATTEST, FLATTEST);
    const int64_t slope = way.y < 0 ? -lean : lean;
    const int32_t below = top * PIXEL - work->center.y - start.y;

    /* With 32 fraction bits, and rounded up to the first pixel whose middle is not to its left. */
    int64_t x =
        (int64_t)(work->center.x + start.x) * (1 << 24) + slope * below * PIXEL + UINT32_MAX;
    int32_t *end = is_left ? &work->spans[top].left : &work->spans[top].right;
    for (int32_t rows = bottom - top;; end += sizeof(kwr_shadow_span) / sizeof *end) {
        *end = (int32_t)(x >> 32);
        if (!--rows) break;
        x += slope * KWR_ONE;
    }
}

/* Going clockwise about the light, a side that runs down has the shadow on its right. The first
 * ray is gone along inwards. */
static void follow_ray(const shading *work, kwr_vec start, kwr_vec way, bool is_first) {
    const int32_t row = row_at(work, start.y);
    if (way.y > 0) follow_side(work, start, way, row, INT32_MAX, !is_first);
    if (way.y < 0) follow_side(work, start, way, 0, row, is_first);
}

/* A y that a ray reaches only outside the light's circle. The way's length is taken a little short,
 * which spares a square root. */
static int32_t end_of_ray(kwr_vec way, int32_t reach) {
    const int32_t across = way.x < 0 ? -way.x : way.x, down = way.y < 0 ? -way.y : way.y;
    const int32_t length = kwr_max(across, (across + down) / 16 * 11);
    const int32_t pixels =
        down >= length ? reach : (int32_t)kwr_floor_divide((int64_t)down * reach, length) + 1;
    return way.y > 0 ? pixels * PIXEL : way.y < 0 ? -pixels * PIXEL : 0;
}

static void find_rows(shading *work, kwr_shadow_edge edge, kwr_shadow_edge ways) {
    const int32_t reach = (int32_t)(work->shape->radius >> 16) + 1;
    const int32_t first = end_of_ray(ways.from, reach), second = end_of_ray(ways.to, reach);
    int32_t top = kwr_min(first, second), bottom = kwr_max(first, second);
    if (ways.from.x < 0 && ways.to.x >= 0) top = -reach * PIXEL;
    if (ways.from.x > 0 && ways.to.x <= 0) bottom = reach * PIXEL;

    /* A shadow that falls downwards begins at its edge, and one that falls upwards ends there. */
    const int32_t highest = kwr_min(edge.from.y, edge.to.y),
                  lowest = kwr_max(edge.from.y, edge.to.y);
    top = top >= 0 ? highest : kwr_min(top, highest);
    bottom = bottom <= 0 ? lowest : kwr_max(bottom, lowest);
    work->top = kwr_max(row_at(work, top), 0);
    work->bottom = kwr_min(row_at(work, bottom), work->shape->height);
}

/* The kernels read the words as bytes, with the lowest bits first. */
KWR_INLINE uint32_t in_order(uint32_t bits) {
    if (!KWR_BIG_ENDIAN) return bits;
    return bits << 24 | (bits & 0xff00) << 8 | (bits >> 8 & 0xff00) | bits >> 24;
}

/* `crossed` is how far that word's twin in `crossed` is, or zero. */
KWR_INLINE void shade_word(uint32_t *word, ptrdiff_t crossed, uint32_t bits) {
    bits = in_order(bits);
    if (!crossed) {
        *word |= bits;
        return;
    }
    *word |= word[crossed] & bits;
    word[crossed] |= bits;
}

/* Leaves the spans wide open again, for the next shadow. */
KWR_INLINE void shade_spans(const shading *work, ptrdiff_t crossed) {
    const int32_t pitch = work->words_a_row, width = 32 * pitch;
    uint32_t *row = work->dark + work->top * pitch;
    kwr_shadow_span *span = work->spans + work->top;
    for (const kwr_shadow_span *end = work->spans + work->bottom; span < end;
         span++, row += pitch) {
        const int32_t left = kwr_max(span->left, 0), last = kwr_min(span->right, width) - 1;
        *span = (kwr_shadow_span){0, width};
        if (left > last) continue;

        uint32_t *word = row + (left >> 5), *final = row + (last >> 5);
        const uint32_t from_left = UINT32_MAX << (left & 31), to_last = UINT32_MAX >> (~last & 31);
        if (word == final) {
            shade_word(word, crossed, from_left & to_last);
            continue;
        }
        shade_word(word, crossed, from_left);
        shade_word(final, crossed, to_last);
        while (KWR_UNLIKELY(++word < final)) shade_word(word, crossed, UINT32_MAX);
    }
}

KWR_NOINLINE static void shade(const shading *work) { shade_spans(work, 0); }
KWR_NOINLINE static void shade_where_crossed(const shading *work) {
    shade_spans(work, work->crossed);
}

/* `ways` has the directions of its rays, which are less than half a turn apart. */
static void cast_shadow(shading *work, kwr_shadow_edge edge, kwr_shadow_edge ways) {
    find_rows(work, edge, ways);
    if (work->top >= work->bottom) return;

    const kwr_vec along = {edge.to.x - edge.from.x, edge.to.y - edge.from.y};
    const int32_t from = row_at(work, edge.from.y), to = row_at(work, edge.to.y);
    follow_ray(work, edge.from, ways.from, true);
    follow_side(work, edge.from, along, kwr_min(from, to), kwr_max(from, to), along.y > 0);
    follow_ray(work, edge.to, ways.to, false);

    (work->crossed ? shade_where_crossed : shade)(work);
}

static kwr_vec way_at(kwr_angle angle) {
    const kwr_rotation turn = kwr_rotation_of(angle);
    return (kwr_vec){turn.cos / (1 << 15), turn.sin / (1 << 15)};
}

static void shade_around_cone(shading *work) {
    const kwr_angle dark = KWR_TURN - work->shape->spread;
    const kwr_angle start = work->shape->angle + work->shape->spread / 2;
    const int32_t parts = dark ? dark / (KWR_TURN / 3) + 1 : 0;
    for (int32_t i = 0; i < parts; i++) {
        kwr_shadow_edge ways = {way_at(start + dark * i / parts),
                                way_at(start + dark * (i + 1) / parts)};
        if ((int64_t)ways.from.x * ways.to.y > (int64_t)ways.from.y * ways.to.x)
            cast_shadow(work, (kwr_shadow_edge){{0, 0}, {0, 0}}, ways);
    }
}

static kwr_vec on_screen(const kwr_light_shape *shape, kwr_vec point) {
    kwr_point seen = {(int64_t)point.x * shape->zoom >> 16, (int64_t)point.y * shape->zoom >> 16};
    if (shape->rotation.cos != 1 << KWR_ROTATION_BITS) seen = kwr_rotate(seen, shape->rotation);
    return (kwr_vec){(int32_t)(seen.x >> (16 - BITS)), (int32_t)(seen.y >> (16 - BITS))};
}

bool kwr_trace_shadows(kwr_lighting *lighting, const kwr_light_shape *shape,
                       kwr_traced_light *light) {
    const kwr_shadow_edges *edges = &lighting->edges;
    if (shape->spread == KWR_TURN && !edges->list.count) return true;
    const uint32_t words_a_row = (uint32_t)light->table.shadow_pitch / sizeof(uint32_t);
    const uint32_t rows = (uint32_t)shape->height;
    if (!KWR_RESERVE(lighting->engine, lighting->spans, rows)) return false;

    shading work = {shape,
                    {(int32_t)((shape->center.x - KWR_ONE / 2) >> (16 - BITS)),
                     (int32_t)((shape->center.y - KWR_ONE / 2) >> (16 - BITS))},
                    light->memory.items,
                    .words_a_row = (int32_t)words_a_row,
                    .spans = lighting->spans.items};
    for (uint32_t row = 0; row < rows; row++) work.spans[row] = (kwr_shadow_span){0, INT32_MAX};
    shade_around_cone(&work);

    if (shape->in_wall) {
        work.crossed = (ptrdiff_t)light->memory.count;
        memset(work.dark + work.crossed, 0, rows * words_a_row * sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < edges->list.count; i++) {
        const kwr_shadow_edge edge = {on_screen(shape, edges->list.items[i].from),
                                      on_screen(shape, edges->list.items[i].to)};
        /* Rounding may have turned one that is seen edge-on. */
        if ((int64_t)edge.from.x * edge.to.y > (int64_t)edge.from.y * edge.to.x)
            cast_shadow(&work, edge, edge);
    }
    return true;
}
