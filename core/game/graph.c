/* The graph of frame times: a column for each frame, with its step below and its drawing above. */
#include "base/text.h"
#include "game/screen.h"

#include <kawara/shapes.h>
#include <kawara/text.h>

/* In pixels of a small screen, and in microseconds. */
enum { HEIGHT = 32, LINE = 11, MARGIN = 2, FRAME = 16667, LEAST_RANGE = 1000, MOST_RANGE = 128000 };

static const kwr_color GROUND = 0xd0101018, STEP = 0xff6cc8ff, DRAW = 0xff7fe08a, LATE = 0xffff5c5c;

typedef struct graph {
    kwr_engine *engine;
    kwr_layer screen;
    int32_t scale, left, bottom;
    uint32_t range; /* At its top. */
} graph;

/* From the bottom left, with y going up. */
static kwr_status fill(const graph *on, kwr_rect rect, kwr_color color) {
    kwr_shape_desc shape = KWR_SHAPE_DESC;
    shape.color = color;
    const kwr_box box = {KWR_PIXELS(on->left + rect.x * on->scale),
                         KWR_PIXELS(on->bottom - (rect.y + rect.height) * on->scale),
                         KWR_PIXELS(rect.width * on->scale), KWR_PIXELS(rect.height * on->scale)};
    return rect.height > 0 ? kwr_batch_rectangle(on->engine, on->screen, box, &shape) : KWR_OK;
}

static kwr_status label(const graph *on, const char *text, int32_t x, bool ends_there,
                        kwr_color color) {
    kwr_text_desc words = KWR_TEXT_DESC;
    words.position = (kwr_point){KWR_PIXELS(on->left + x * on->scale),
                                 KWR_PIXELS(on->bottom - (HEIGHT + LINE) * on->scale)};
    words.origin.x = ends_there ? KWR_ONE : 0;
    words.scale = on->scale * KWR_ONE;
    words.color = color;
    return kwr_batch_text(on->engine, on->screen, text, &words);
}

/* Rounded up, so that any frame shows. */
static int32_t height_of(const graph *on, uint64_t time) {
    return (int32_t)kwr_min64((int64_t)((time * HEIGHT + on->range - 1) / on->range), HEIGHT);
}

static kwr_status draw_column(const graph *on, int32_t x, kwr_frame_time time) {
    const uint64_t whole = (uint64_t)time.step + time.draw;
    const int32_t step = height_of(on, time.step), top = height_of(on, whole);
    const int32_t limit = whole > FRAME ? height_of(on, FRAME) - 1 : top;
    KWR_TRY(fill(on, (kwr_rect){x, 0, 1, step}, STEP));
    KWR_TRY(fill(on, (kwr_rect){x, step, 1, top - step}, DRAW));
    return fill(on, (kwr_rect){x, limit, 1, top - limit}, LATE);
}

kwr_status kwr_screen_graph(kwr_engine *engine, kwr_layer screen, int32_t width, int32_t height,
                            const kwr_frame_time *times, uint32_t count) {
    const int32_t scale = kwr_screen_scale(width, height);
    const int32_t columns = (int32_t)kwr_clamp64(width / scale - 2 * MARGIN, 1, count);
    times += count - (uint32_t)columns;
    graph on = {
        engine,     screen, scale, width - (columns + MARGIN) * scale, height - MARGIN * scale,
        LEAST_RANGE};
    for (int32_t x = 0; x < columns; x++)
        while (on.range < MOST_RANGE && (uint64_t)times[x].step + times[x].draw > on.range)
            on.range *= 2;

    char range[16];
    kwr_format_text(range, sizeof range, "%u ms", (unsigned)on.range / 1000);
    KWR_TRY(fill(&on, (kwr_rect){-MARGIN, -MARGIN, columns + 2 * MARGIN, HEIGHT + LINE + MARGIN},
                 GROUND));
    KWR_TRY(label(&on, "step", 0, false, STEP));
    KWR_TRY(label(&on, "draw", 26, false, DRAW));
    KWR_TRY(label(&on, range, columns, true, 0xffffffff));
    KWR_TRY(fill(&on, (kwr_rect){0, HEIGHT - 1, columns, 1}, 0x40ffffff));

    for (int32_t x = 0; x < columns; x++) KWR_TRY(draw_column(&on, x, times[x]));
    if (on.range < FRAME) return KWR_OK;
    return fill(&on, (kwr_rect){0, height_of(&on, FRAME) - 1, columns, 1}, LATE);
}
