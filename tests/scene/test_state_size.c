/* Large worlds in a state: they take few bytes, come back whole, and those of 1.0 are still read.
 */
#include "old_scene.h"
#include "rig.h"

#include <stdio.h>
#include <stdlib.h>

SCENE_SUITE(state_size);

enum { SIDE = 320, DEFAULT_STATE_BYTES = 1 << 20 };

static void read_all(kwr_engine *from, kwr_layer layer, kwr_cell *cells) {
    OK_IN(from, kwr_tiles_read(from, layer, NULL, cells));
}

static kwr_layer random_layer(kwr_cell *cells, uint32_t first, uint32_t count, kwr_cell flips) {
    for (uint64_t i = 0; i < SIDE * SIDE; i++) {
        uint64_t dice = kwr_mix(i + count);
        cells[i] = first + dice % count;
        if (cells[i]) cells[i] |= (dice >> 32) & flips;
    }
    kwr_tile_layer_desc desc = {sizeof desc,        SIDE,          SIDE, .dynamic = true,
                                .tileset = tileset, .cells = cells};
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, scene, &desc, &layer));
    return layer;
}

static void check_restored_elsewhere(saved_state state, const kwr_layer *layers, int count) {
    static kwr_cell wanted[SIDE * SIDE], got[SIDE * SIDE];
    kwr_engine *other = new_engine(NULL);
    OK_IN(other, kwr_state_restore(other, state.bytes, state.size));
    for (int i = 0; i < count; i++) {
        read_all(engine, layers[i], wanted);
        read_all(other, layers[i], got);
        CHECK_THAT(memcmp(wanted, got, sizeof got) == 0, "layer %d differs", i);
    }
    saved_state again = save_state(other);
    CHECK(same_state(state, again));
    free(again.bytes);
    free_engine(other);
}

Test(state_size, three_large_layers_of_random_tiles_fill_under_half_a_state) {
    static kwr_cell cells[SIDE * SIDE];
    kwr_layer layers[3];
    layers[0] = random_layer(cells, 1, 256, 0);
    layers[1] = random_layer(cells, 5000, 1024, KWR_FLIP_X | KWR_FLIP_Y | KWR_FLIP_DIAGONAL);
    layers[2] = random_layer(cells, 0, 16, 0);
    saved_state state = save_state(engine);
    CHECK_THAT(state.size < DEFAULT_STATE_BYTES / 2, "%zu bytes", state.size);
    check_restored_elsewhere(state, layers, 3);
    free(state.bytes);
}

Test(state_size, cells_of_every_width_come_back) {
    static kwr_cell cells[SIDE * SIDE];
    for (int bits = 0; bits <= 28; bits += 7) {
        kwr_layer layer = random_layer(cells, !bits, 1U << bits, ~KWR_CELL_NUMBER);
        saved_state state = save_state(engine);
        check_restored_elsewhere(state, &layer, 1);
        free(state.bytes);
        OK(kwr_remove(engine, layer.id));
    }
}

Test(state_size, an_edit_after_a_save_is_in_the_next_and_can_be_taken_back) {
    kwr_layer layer = layer_of("12 34");
    saved_state first = save_state(engine);
    OK(kwr_tiles_put(engine, layer, (kwr_place){1, 0}, 5));
    saved_state second = save_state(engine);
    for (int round = 0; round < 2; round++) {
        OK(kwr_state_restore(engine, first.bytes, first.size));
        check_cells(layer, "12 34");
        OK(kwr_state_restore(engine, second.bytes, second.size));
        step(1);
        OK(kwr_state_restore(engine, second.bytes, second.size));
        check_cells(layer, "15 34");
    }
    free(first.bytes);
    free(second.bytes);
}

Test(state_size, the_tile_objects_of_a_large_map_fill_under_a_quarter_of_a_state) {
    enum { OBJECTS = 8200 };
    static char text[OBJECTS * 80], png[1000];
    size_t length = sprintf(
        text, "<map version='1.10' orientation='orthogonal' width='9' height='9' tilewidth='8' "
              "tileheight='8'><tileset firstgid='1' name='t' tilewidth='8' tileheight='8' "
              "tilecount='4' columns='2'><image source='t.png' width='16' height='16'/>"
              "</tileset><objectgroup id='1'>");
    for (uint32_t i = 1; i <= OBJECTS; i++) {
        uint64_t dice = kwr_mix(i);
        length += sprintf(
            text + length, "<object id='%u' gid='%u' x='%u' y='%u' width='8' height='8'/>", i,
            1 + (unsigned)(dice % 4), (unsigned)(dice >> 8) % 5000, (unsigned)(dice >> 32) % 5000);
    }
    length += sprintf(text + length, "</objectgroup></map>");
    FILE *file = fopen(OLD_SCENE_FILES "/tiles.png", "rb");
    kwr_memory_file files[] = {{"m.tmx", text, length},
                               {"t.png", png, fread(png, 1, sizeof png, file)}};
    fclose(file);
    OK(kwr_files_set_memory(engine, files, 2));

    kwr_map map;
    OK(kwr_state_mark_baseline(engine));
    saved_state without = save_state(engine);
    OK(kwr_map_load(engine, "m.tmx", &map));
    OK(kwr_scene_add_map(engine, scene, map, NULL));
    saved_state with = save_state(engine);
    CHECK_THAT(with.size < DEFAULT_STATE_BYTES / 4, "%zu bytes", with.size);

    OK(kwr_state_restore(engine, without.bytes, without.size));
    OK(kwr_state_restore(engine, with.bytes, with.size));
    saved_state again = save_state(engine);
    CHECK(same_state(with, again));
    free(without.bytes);
    free(with.bytes);
    free(again.bytes);
}

Test(state_size, a_scene_that_release_1_0_saved_is_the_one_that_we_would_make) {
    static uint8_t old[1 << 16];
    FILE *file = fopen(OLD_SCENE_FILES "/1.0.0.state", "rb");
    size_t size = fread(old, 1, sizeof old, file);
    fclose(file);

    kwr_engine *made = new_engine(NULL), *restored = new_engine(NULL);
    OK_IN(made, kwr_files_set_root(made, OLD_SCENE_FILES));
    OK_IN(restored, kwr_files_set_root(restored, OLD_SCENE_FILES));
    CHECK_THAT(make_old_scene(made), "%s", kwr_error_message(made));
    OK_IN(restored, kwr_state_restore(restored, old, size));
    saved_state ours = save_state(made), theirs = save_state(restored);
    CHECK(same_state(ours, theirs));
    free(ours.bytes);
    free(theirs.bytes);
    free_engine(made);
    free_engine(restored);
}
