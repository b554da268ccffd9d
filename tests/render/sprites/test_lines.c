/* Lines and columns against pixels picked from the layer's art by their definitions. */
#include "tests/render/sprites/picture.h"

#include <math.h>

ENGINE_SUITE(lines);

enum { COLUMNS = 40, ROWS = 20, CELL = 8, TILES = 6 };

static picture got, wanted;
static kwr_color colors[3][16];
static kwr_palette palettes[3]; /* The first is none. */

static uint8_t index_at(int tile, int x, int y) { return kwr_mix(1 + tile * 64 + y * 8 + x) % 16; }

static kwr_cell cell_at(int column, int row) {
    uint64_t bits = kwr_mix(7 + column + 100 * row);
    return bits % 7 ? (kwr_cell)(bits % 7) | ((kwr_cell)(bits >> 32) & 0xe0000000) : 0;
}

static kwr_layer make_tiles(crowd made) {
    static uint8_t pixels[TILES * CELL * CELL];
    static kwr_cell cells[ROWS * COLUMNS];
    for (int i = 0; i < 3 * 16; i++) colors[i / 16][i % 16] = i % 16 ? 0xff000000 | kwr_mix(i) : 0;
    for (int i = 1; i < 3; i++) OK(kwr_palette_create(engine, colors[i], 16, &palettes[i]));
    for (int i = 0; i < TILES * 64; i++) pixels[i] = index_at(i / 64, i % 8, i / 8 % 8);
    for (int i = 0; i < ROWS * COLUMNS; i++) cells[i] = cell_at(i % COLUMNS, i / COLUMNS);
    kwr_image_desc image = {sizeof image,        KWR_IMAGE_INDEXED, CELL, CELL * TILES, pixels,
                            .colors = colors[0], .color_count = 16};
    kwr_tileset_desc tileset = {sizeof tileset, .tile_width = CELL, .tile_height = CELL};
    kwr_tile_layer_desc grid = {sizeof grid, COLUMNS, ROWS, .cells = cells};
    kwr_layer layer;
    OK(kwr_image_create(engine, &image, &tileset.image));
    OK(kwr_tileset_create(engine, &tileset, &grid.tileset));
    OK(kwr_tile_layer_create(engine, made.scene, &grid, &layer));
    CHANGE_LAYER(layer, desc.repeat_x = true);
    return layer;
}

/* The layer repeats across, and not down. */
static kwr_color tiles_at(int64_t x, int64_t y, int palette) {
    x = (x % (COLUMNS * CELL) + COLUMNS * CELL) % (COLUMNS * CELL);
    kwr_cell cell = y >= 0 && y < ROWS * CELL ? cell_at(x / CELL, y / CELL) : 0;
    if (!cell) return 0;
    int u = cell & KWR_FLIP_X ? 7 - x % CELL : x % CELL,
        v = cell & KWR_FLIP_Y ? 7 - y % CELL : y % CELL;
    int tile = (cell & KWR_CELL_NUMBER) - 1;
    return colors[palette][cell & KWR_FLIP_DIAGONAL ? index_at(tile, v, u) : index_at(tile, u, v)];
}

static kwr_color styled(kwr_color color, const kwr_line_desc *line) {
    if (!color || !line->alpha) return line->background;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t level = lround((color >> shift & 255) * (line->tint >> shift & 255) / 255.0);
        color = (color & ~(255U << shift)) | level << shift;
    }
    return color;
}

#define EACH_PIXEL \
    for (int y = 0; y < HEIGHT; y++) \
        for (int x = 0; x < WIDTH; x++)

Test(lines, scroll_palette_and_colors_apply_line_by_line) {
    crowd made = make_crowd(engine);
    kwr_layer layer = make_tiles(made);
    kwr_line_desc lines[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        lines[y] = (kwr_line_desc)KWR_LINE_DESC;
        if (y >= 56) continue;
        lines[y].scroll_x = y < 30 ? lround(25 * sin(y / 3.0)) : y < 40 ? -300000 * y : 5;
        lines[y].scroll_y = y < 10 ? -2 * y : y % 3;
        lines[y].palette = palettes[y / 7 % 3];
        if (y > 44) lines[y].tint = 0xff8000 + 4 * y, lines[y].background = 0xff000000 + y;
    }
    lines[50].alpha = 0;
    OK(kwr_lines_set(engine, layer, 0, lines, 56));
    for (int zoom = 1; zoom <= 2; zoom++) {
        set_view(made.camera, 17, 4, zoom * KWR_ONE, 0);
        EACH_PIXEL {
            int64_t across = floor((x + lines[y].scroll_x - WIDTH / 2.0) / zoom + WIDTH / 2.0) + 17;
            int64_t down = floor((y + lines[y].scroll_y - HEIGHT / 2.0) / zoom + HEIGHT / 2.0) + 4;
            wanted.at[y][x] = styled(tiles_at(across, down, y < 56 ? y / 7 % 3 : 0), &lines[y]);
        }
        render_picture(&got);
        check_picture(&got, &wanted, 0, "zoom", zoom);
    }
}

Test(lines, columns_shift_what_the_lines_give) {
    crowd made = make_crowd(engine);
    kwr_layer layer = make_tiles(made);
    static const int32_t moves[] = {3, -20, 0, 100, 7};
    kwr_line_desc line = KWR_LINE_DESC;
    line.scroll_x = 11;
    OK(kwr_lines_set(engine, layer, 30, &line, 1));
    OK(kwr_columns_set(engine, layer,
                       &(kwr_columns_desc){sizeof(kwr_columns_desc), 8, 13, 5, moves}));
    EACH_PIXEL {
        int from = y + moves[(x - 13 + 40) / 8 % 5];
        wanted.at[y][x] = tiles_at(x + 11 * (from == 30), from, 0);
    }
    render_picture(&got);
    check_picture(&got, &wanted, 0, "columns", 0);
    OK(kwr_columns_set(engine, layer, NULL));
    CHECK_EQ(kwr_draw(engine, &(kwr_target){&got, WIDTH * 4, KWR_ARGB8888, {0, 0, 9, 9}}, NULL, 0),
             KWR_ERR_REFUSED);
    OK(kwr_lines_clear(engine, layer));
    EACH_PIXEL wanted.at[y][x] = tiles_at(x, y, 0);
    render_picture(&got);
    check_picture(&got, &wanted, 0, "cleared", 0);
}

Test(lines, affine_lines_show_the_texel_at_each_pixels_centre) {
    crowd made = make_crowd(engine);
    kwr_layer tiles = make_tiles(made), image;
    kwr_random random = {1};
    kwr_line_desc lines[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        int64_t reach = y % 4 ? 3 * KWR_ONE : INT32_MAX;
        lines[y] = (kwr_line_desc){
            sizeof *lines,
            .tint = y % 2 ? KWR_WHITE : 0x80c0ff,
            .palette = palettes[y % 3],
            .alpha = 255,
            .affine = true,
            .start = {between(&random, -KWR_COORD_MAX, KWR_COORD_MAX),
                      between(&random, 0, KWR_PIXELS(160))},
            .step = {between(&random, -reach, reach), between(&random, -2 * KWR_ONE, 2 * KWR_ONE)}};
    }
    lines[1].start = (kwr_point){0, KWR_PIXELS(9)};
    lines[1].step = (kwr_vec){2 * KWR_ONE, 0};
    OK(kwr_image_layer_create(engine, made.scene, noise_image(13, 150), &image));
    OK(kwr_lines_set(engine, tiles, 0, lines, HEIGHT));
    OK(kwr_lines_set(engine, image, 0, lines, HEIGHT));
    for (int of_image = 0; of_image < 2; of_image++) {
        CHANGE_LAYER(image, desc.visible = of_image, desc.repeat_x = desc.repeat_y = true);
        CHANGE_LAYER(tiles, desc.visible = !of_image);
        EACH_PIXEL {
            int64_t u = ceill((lines[y].start.x + (x + 0.5L) * lines[y].step.x) / KWR_ONE) - 1;
            int64_t v = ceill((lines[y].start.y + (x + 0.5L) * lines[y].step.y) / KWR_ONE) - 1;
            wanted.at[y][x] = styled(of_image ? noise_at((u % 13 + 13) % 13, (v + 1500) % 150)
                                              : tiles_at(u, v, y % 3),
                                     &lines[y]);
        }
        render_picture(&got);
        check_picture(&got, &wanted, 0, "image", of_image);
    }
}

Test(lines, a_floor_is_where_each_pixels_ray_meets_the_layer) {
    crowd made = make_crowd(engine);
    kwr_layer layer = make_tiles(made);
    kwr_floor_desc desc = {
        sizeof desc,     WIDTH,        HEIGHT,      12, {KWR_PIXELS(30), KWR_PIXELS(140)},
        KWR_DEGREES(50), 20 * KWR_ONE, 70 * KWR_ONE};
    OK(kwr_lines_set_floor(engine, layer, &desc));
    render_picture(&got);
    int wrong = 0, ink = 0;
    double turn = 50 * M_PI / 180;
    EACH_PIXEL {
        double scale = 20 / (y + 0.5 - 12), ahead = 70 * scale,
               right = (x + 0.5 - WIDTH / 2.0) * scale;
        kwr_color color = y < 12 ? 0
                                 : tiles_at(floor(30 + ahead * sin(turn) + right * cos(turn)),
                                            floor(140 - ahead * cos(turn) + right * sin(turn)), 0);
        wrong += got.at[y][x] != color;
        ink += color != 0;
    }
    CHECK_THAT(ink > 3000 && wrong <= 10, "%d of %d are wrong", wrong, ink);
}
