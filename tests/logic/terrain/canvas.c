#include "canvas.h"

const int ACROSS[8] = {0, 1, 1, 1, 0, -1, -1, -1}, DOWN[8] = {-1, -1, 0, 1, 1, 1, 0, -1};

static kwr_scene scene;

kwr_layer new_canvas(kwr_orientation orientation) {
    static const kwr_color pixels[32 * 32];
    kwr_image_desc image = KWR_IMAGE_DESC;
    kwr_tileset_desc tileset = KWR_TILESET_DESC;
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    image.width = image.height = 32;
    image.pixels = pixels;
    tileset.tile_width = tileset.tile_height = 2;
    grid.columns = grid.rows = SIDE;
    grid.orientation = orientation;
    grid.dynamic = true;
    kwr_layer layer;
    OK(kwr_image_create(engine, &image, &tileset.image));
    OK(kwr_tileset_create(engine, &tileset, &grid.tileset));
    OK(kwr_scene_create(engine, NULL, &scene));
    OK(kwr_tile_layer_create(engine, scene, &grid, &layer));
    return layer;
}

kwr_layer add_canvas(kwr_layer beside) {
    kwr_tile_layer_desc grid = KWR_TILE_LAYER_DESC;
    OK(kwr_tile_layer_get(engine, beside, &grid));
    OK(kwr_tile_layer_create(engine, scene, &grid, &beside));
    return beside;
}

kwr_status try_terrain(kwr_layer layer, kwr_terrain_desc desc, kwr_terrain *out) {
    desc.size = sizeof desc;
    return kwr_terrain_create(engine, layer, &desc, out);
}

kwr_terrain new_terrain(kwr_layer layer, kwr_terrain_desc desc) {
    kwr_terrain terrain;
    OK(try_terrain(layer, desc, &terrain));
    return terrain;
}

kwr_cell cell_at(kwr_layer layer, int column, int row) {
    kwr_cell cell;
    OK(kwr_tiles_get(engine, layer, (kwr_place){column, row}, &cell));
    return cell;
}

uint64_t hash_of(kwr_layer layer) {
    kwr_cell cells[CELLS];
    OK(kwr_tiles_read(engine, layer, NULL, cells));
    return kwr_hash(cells, sizeof cells, 0);
}

void paint(kwr_terrain terrain, int column, int row) {
    OK(kwr_terrain_paint(engine, terrain, &(kwr_rect){column, row, 1, 1}));
}

void erase(kwr_terrain terrain, int column, int row) {
    OK(kwr_terrain_erase(engine, terrain, &(kwr_rect){column, row, 1, 1}));
}

void paint_neighborhood(kwr_layer layer, kwr_terrain terrain, unsigned neighborhood) {
    OK(kwr_tiles_erase(engine, layer, NULL));
    paint(terrain, 5, 5);
    for (int way = 0; way < 8; way++)
        if (neighborhood >> way & 1) paint(terrain, 5 + ACROSS[way], 5 + DOWN[way]);
}

uint32_t count_uncovered(kwr_terrain terrain) {
    uint32_t count;
    OK(kwr_terrain_uncovered(engine, terrain, (uint8_t[256]){0}, &count));
    return count;
}

uint32_t count_misfits(kwr_terrain terrain) {
    uint32_t count;
    OK(kwr_terrain_misfits(engine, terrain, NULL, NULL, 0, &count));
    return count;
}

void check_any_order(kwr_layer layer, const kwr_terrain *terrains, int count, bool detours) {
    kwr_cell start[CELLS];
    OK(kwr_tiles_read(engine, layer, NULL, start));
    for (int seed = 0; seed < 6; seed++) {
        kwr_random random = {seed};
        int owners[CELLS], order[CELLS];
        for (int i = 0; i < CELLS; i++) {
            owners[i] = (int)kwr_random_below(&random, 8) <= seed
                            ? (int)kwr_random_below(&random, count)
                            : -1;
            order[i] = i;
        }
        uint64_t first = 0;
        for (int round = 0; round < 4; round++) {
            OK(kwr_tiles_write(engine, layer, NULL, start));
            for (int pass = 0; pass < 2; pass++)
                for (int i = 0; i < CELLS; i++) {
                    int at = order[i], owner = owners[at];
                    if (owner >= 0 && (!pass || round == 1))
                        paint(terrains[owner], at % SIDE, at / SIDE);
                    if (owner < 0 && detours && round == 3)
                        (pass ? erase : paint)(terrains[at % count], at % SIDE, at / SIDE);
                }
            if (!round) first = hash_of(layer);
            CHECK_THAT(hash_of(layer) == first, "seed %d, round %d", seed, round);
            for (int i = CELLS - 1; i > 0; i--) {
                int other = kwr_random_below(&random, i + 1), moved = order[other];
                order[other] = order[i];
                order[i] = moved;
            }
        }
    }
    OK(kwr_tiles_write(engine, layer, NULL, start));
}
