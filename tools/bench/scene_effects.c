/* What each filter and each kind of line table adds to the frame of `parallax`. */
#include "bench.h"
#include "cliffs.h"

static const char *const filter_names[] = {"color-matrix", "gradient-map", "quantize", "threshold",
                                           "blur",         "glow",         "shadow",   "pixelate",
                                           "displacement", "vignette",     "mask",     "wipe"};
enum { FILTERS = sizeof filter_names / sizeof *filter_names };

static void measure_against_first(bench *run, const char *scene, bench_line *lines, int count) {
    bench_measure(run, (bench_group){.scene = scene, .lines = lines, .count = count});
    double pixels = (double)run->work.width * run->work.height;
    for (int i = 1; i < count; i++) {
        double extra = lines[i].microseconds - lines[0].microseconds;
        bench_note(scene, "%s adds %.0f us, or %.2f ns a pixel", lines[i].name, extra,
                   extra * 1000 / pixels);
    }
    for (int i = 0; i < count; i++) close_stage(lines[i].context);
}

static bench_line parallax_line(const bench *run, const char *name, stage *on) {
    *on = bench_stage(run);
    set_up_parallax(on, false);
    return (bench_line){name, draw_scrolled, on, 0};
}

static void filters(bench *run) {
    stage stages[1 + FILTERS];
    bench_line lines[1 + FILTERS] = {parallax_line(run, "none", &stages[0])};
    for (int i = 0; i < FILTERS; i++) {
        lines[1 + i] = parallax_line(run, filter_names[i], &stages[1 + i]);
        add_standard_filter(&stages[1 + i], (kwr_filter_type)i);
    }
    measure_against_first(run, "filters", lines, 1 + FILTERS);
}
BENCH_SCENE("filters", filters)

static int32_t wave(int place) { return kwr_sin(place % 64 * (KWR_TURN / 64)) >> 13; }

static void add_lines(stage *on, bool tinted) {
    for (int y = 0; y < on->work->height; y++) {
        kwr_line_desc line = KWR_LINE_DESC;
        if (tinted) line.tint = 0xff0000U | (uint32_t)y % 256 * 0x101;
        else line.scroll_x = wave(y);
        must(on, kwr_lines_set(on->engine, on->layers[LAYERS - 1], (uint32_t)y, &line, 1));
    }
}

static void add_columns(stage *on) {
    int32_t moves[64];
    for (int i = 0; i < 64; i++) moves[i] = wave(i);
    kwr_columns_desc desc = KWR_COLUMNS_DESC;
    desc.count = 64;
    desc.scroll_y = moves;
    must(on, kwr_columns_set(on->engine, on->layers[LAYERS - 1], &desc));
}

static void add_floor(stage *on) {
    kwr_layer_desc layer = KWR_LAYER_DESC;
    must(on, kwr_layer_get(on->engine, on->layers[0], &layer));
    layer.repeat_x = layer.repeat_y = true;
    must(on, kwr_layer_set(on->engine, on->layers[0], &layer));
    kwr_floor_desc desc = KWR_FLOOR_DESC;
    desc.width = on->work->width;
    desc.height = on->work->height;
    desc.angle = KWR_DEGREES(30);
    must(on, kwr_lines_set_floor(on->engine, on->layers[0], &desc));
}

static void line_tables(bench *run) {
    static const char *const names[] = {"none", "wave", "tints", "columns", "floor"};
    enum { COUNT = sizeof names / sizeof *names };
    stage stages[COUNT];
    bench_line lines[COUNT];
    for (int i = 0; i < COUNT; i++) lines[i] = parallax_line(run, names[i], &stages[i]);
    add_lines(&stages[1], false);
    add_lines(&stages[2], true);
    add_columns(&stages[3]);
    add_floor(&stages[4]);
    measure_against_first(run, "lines", lines, COUNT);
}
BENCH_SCENE("lines", line_tables)
