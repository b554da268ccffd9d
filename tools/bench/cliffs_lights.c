/* Sixteen lights at 320x240, over two layers of tiles that scroll. Every light moves in every frame
 * and lies almost wholly in view, so nothing of it can be kept or skipped. */
#include "cliffs.h"

enum { WIDTH = 320, HEIGHT = 240, LIGHTS = 16, RADIUS = 70, COLUMNS = 40, ROWS = 20 };

/* Rooms with doorways, and a pillar in about one cell of twelve. */
static kwr_walls_desc add_walls(stage *on) {
    kwr_cell cells[ROWS][COLUMNS];
    uint32_t seed = on->work->seed;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            bool is_wall = (row % 7 == 0 && column % 9 > 2) || (column % 9 == 0 && row % 7 > 2);
            cells[row][column] = is_wall || random_below(&seed, 12) == 0;
        }

    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    grid.columns = COLUMNS;
    grid.rows = ROWS;
    grid.cell_width = grid.cell_height = on->work->tile_size;
    grid.tileset = on->tileset;
    grid.cells = cells[0];
    kwr_walls_desc walls = KWR_WALLS_DESC;
    must(on, kwr_tile_layer_create(on->engine, on->scene, &grid, &walls.layer));
    return walls;
}

static void set_up_lights(stage *on, bool shadows, int32_t steps) {
    set_up_parallax(on, false);
    for (int i = 1; i < LAYERS; i++) must(on, kwr_remove(on->engine, on->layers[i].id));
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    on->target.area.width = camera.viewport.width = WIDTH;
    on->target.area.height = camera.viewport.height = HEIGHT;
    must(on, kwr_camera_set(on->engine, on->camera, &camera));

    const kwr_walls_desc walls = add_walls(on);
    kwr_light_layer_desc night = KWR_LIGHT_LAYER_DESC;
    night.ambient = 0x303860;
    night.walls = &walls;
    night.wall_count = 1;
    kwr_layer layer;
    must(on, kwr_light_layer_create(on->engine, on->scene, &night, &layer));

    kwr_light_desc lamp = KWR_LIGHT_DESC;
    lamp.radius = RADIUS * KWR_ONE;
    lamp.color = 0xffd9a0;
    lamp.shadows = shadows;
    lamp.steps = steps;
    for (int i = 0; i < LIGHTS; i++)
        must(on, kwr_light_create(on->engine, layer, &lamp, &on->lights[i]));
}

static void set_up_open(stage *on) { set_up_lights(on, false, 0); }
static void set_up_shadows(stage *on) { set_up_lights(on, true, 0); }
static void set_up_dithered(stage *on) { set_up_lights(on, true, 4); }

static void draw_lights(void *context, int frame) {
    stage *on = context;
    for (int i = 0; i < LIGHTS; i++) {
        kwr_light_desc lamp = KWR_LIGHT_DESC;
        must(on, kwr_light_get(on->engine, on->lights[i], &lamp));
        const kwr_angle phase = KWR_DEGREES(7 * (frame % 360) + 50 * i);
        lamp.position.x = KWR_PIXELS(frame % 256 + 70 + i % 4 * 60) + 10 * kwr_cos(phase);
        lamp.position.y = KWR_PIXELS(70 + i / 4 * 33) + 10 * kwr_sin(phase);
        must(on, kwr_light_set(on->engine, on->lights[i], &lamp));
    }
    draw_scrolled(on, frame % 256);
}

const named_scene light_scenes[] = {{"lights", set_up_open, draw_lights},
                                    {"lights-shadows", set_up_shadows, draw_lights},
                                    {"lights-dithered", set_up_dithered, draw_lights},
                                    {0}};
