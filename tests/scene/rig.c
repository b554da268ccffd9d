#include "rig.h"

kwr_scene scene;
kwr_tileset tileset;

void open_scene(void) {
    open_engine();
    OK(kwr_scene_create(engine, NULL, &scene));
    kwr_color pixels[8 * 8 * 8];
    for (int i = 0; i < 8 * 8 * 8; i++) pixels[i] = color_of_tile(i / 64);
    kwr_image_desc image = {sizeof image, KWR_IMAGE_ARGB, 8, 64, .pixels = pixels};
    kwr_tileset_desc desc = {sizeof desc, .tile_width = 8, .tile_height = 8};
    OK(kwr_image_create(engine, &image, &desc.image));
    OK(kwr_tileset_create(engine, &desc, &tileset));
}

kwr_layer layer_of(const char *picture) {
    kwr_cell cells[256];
    int count = 0, columns = strcspn(picture, " ");
    for (; *picture; picture++)
        if (*picture != ' ') cells[count++] = *picture - '0';
    kwr_tile_layer_desc desc = {sizeof desc,        columns,       count / columns, .dynamic = true,
                                .tileset = tileset, .cells = cells};
    kwr_layer layer;
    OK(kwr_tile_layer_create(engine, scene, &desc, &layer));
    return layer;
}

void check_cells(kwr_layer layer, const char *picture) {
    char got[300] = "";
    for (int i = 0, period = strcspn(picture, " ") + 1; picture[i]; i++) {
        kwr_cell cell;
        OK(kwr_tiles_get(engine, layer, (kwr_place){i % period, i / period}, &cell));
        got[i] = picture[i] == ' ' ? ' ' : '0' + (cell & KWR_CELL_NUMBER);
    }
    CHECK_THAT(strcmp(got, picture) == 0, "the cells are %s, not %s", got, picture);
}

kwr_camera camera_of(int width, int height) {
    kwr_camera_desc desc = KWR_CAMERA_DESC;
    desc.viewport = (kwr_rect){0, 0, width, height};
    kwr_camera camera;
    OK(kwr_camera_create(engine, scene, &desc, &camera));
    return camera;
}

void step(int count) {
    while (count--) OK(kwr_step(engine));
}
