/* What must not add to the cost of a frame of tiles: the size of the map, and edits. */
#include "bench.h"

#include <stdlib.h>

/* A cell depends only on its place, so that maps of any size show the same view. */
static void add_full_layer(stage *on, int side) {
    kwr_cell *cells = allocate((size_t)side * (size_t)side, sizeof *cells);
    for (int row = 0; row < side; row++) {
        uint32_t seed = on->work->seed + (uint32_t)row * 7919;
        for (int column = 0; column < side; column++)
            cells[row * side + column] = (kwr_cell)(1 + random_below(&seed, OPAQUE_TILES));
    }
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = grid.rows = side;
    grid.tileset = on->tileset;
    grid.cells = cells;
    must(on, kwr_tile_layer_create(on->engine, on->scene, &grid, &on->layers[0]));
    free(cells);
}

static void map_size(bench *run) {
    enum { LARGE = 4096 };
    /* The small map is 100x100, unless the view would run off it. */
    const workload *work = &run->work;
    int reach = work->width + FRAMES > work->height ? work->width + FRAMES : work->height;
    int side = reach / work->tile_size < 100 ? 100 : reach / work->tile_size + 1;
    stage small = bench_stage(run), large = bench_stage(run);
    add_full_layer(&small, side);
    size_t before = kwr_memory_used(large.engine);
    add_full_layer(&large, LARGE);
    double bytes = (double)(kwr_memory_used(large.engine) - before) / (LARGE * LARGE);

    bench_line lines[] = {{"small", draw_scrolled, &small, 0}, {"large", draw_scrolled, &large, 0}};
    bench_group group = {.scene = "map-size", .lines = lines, .count = 2};
    bench_measure(run, group);
    bench_at_most("map-size", &lines[1], 1.1, &lines[0]);
    bench_note("map-size", "%.2f bytes a cell", bytes);
    bench_compare(run, group, 1, 0, 1, 0);
    close_stage(&small);
    close_stage(&large);
}
BENCH_SCENE("map-size", map_size)

enum { EDITS = 100 };

typedef struct edit {
    int layer;
    kwr_place place;
    kwr_cell cell;
} edit;

typedef struct editor {
    stage on;
    edit edits[FRAMES][EDITS];
    uint32_t draws;
} editor;

static edit pick_visible_cell(const workload *work, int frame, uint32_t *seed) {
    for (;;) {
        int layer = random_below(seed, LAYERS), row = random_below(seed, work->rows);
        int column =
            (layer_scroll(layer, frame) + random_below(seed, work->width)) / work->tile_size;
        kwr_cell cell = work->cells[layer][row * MAP_COLUMNS + column];
        if (cell) return (edit){layer, {column, row}, cell};
    }
}

/* A tile gives way to another of its kind, solid or disc, so that there is as much to draw. */
static void draw_edited(void *context, int frame) {
    editor *self = context;
    uint32_t change = 1 + self->draws++ % (OPAQUE_TILES - 1);
    for (const edit *next = self->edits[frame]; next < self->edits[frame] + EDITS; next++)
        must(&self->on, kwr_tiles_put(self->on.engine, self->on.layers[next->layer], next->place,
                                      ((next->cell - 1) ^ change) + 1));
    draw_scrolled(&self->on, frame);
}

static void edits(bench *run) {
    stage still = bench_stage(run);
    editor *edited = allocate(1, sizeof *edited);
    edited->on = bench_stage(run);
    set_up_parallax(&still, true);
    set_up_parallax(&edited->on, true);
    uint32_t seed = run->work.seed;
    for (int frame = 0; frame < FRAMES; frame++)
        for (int i = 0; i < EDITS; i++)
            edited->edits[frame][i] = pick_visible_cell(&run->work, frame, &seed);

    bench_line lines[] = {{"still", draw_scrolled, &still, 0}, {"edited", draw_edited, edited, 0}};
    bench_measure(run, (bench_group){.scene = "edits", .lines = lines, .count = 2});
    bench_at_most("edits", &lines[1], 1.3, &lines[0]);
    close_stage(&still);
    close_stage(&edited->on);
    free(edited);
}
BENCH_SCENE("edits", edits)
