/* Maps against the pictures that Tiled draws of them. compare_maps.py runs these. */
#include "formats/art/image.h"
#include "raster/raster.h"
#include "tools/conformance/commands.h"

#include <stdio.h>
#include <stdlib.h>

enum { BAND_ROWS = 128, VIEWS = 8, VIEW_WIDTH = 333, VIEW_HEIGHT = 211 };

typedef struct stage {
    kwr_engine *engine;
    kwr_camera camera;
    kwr_point corner; /* Of Tiled's picture, in the map. */
    kwr_rect whole;
} stage;

/* Free `out->engine` whatever the outcome. */
static kwr_status open_stage(const char *path, kwr_kernel_set kernels, bool dynamic, stage *out) {
    kwr_engine_desc desc = KWR_ENGINE_DESC;
    desc.kernels = kernels;
    KWR_TRY(kwr_engine_create(&desc, &out->engine));
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.parallax = false;
    placement.all_dynamic = dynamic;
    kwr_map map;
    kwr_scene scene;
    const kwr_map_data *data = NULL;
    KWR_TRY(kwr_map_load(out->engine, path, &map));
    KWR_TRY(kwr_map_get(out->engine, map, &data));
    KWR_TRY(kwr_scene_create(out->engine, NULL, &scene));
    KWR_TRY(kwr_scene_add_map(out->engine, scene, map, &placement));
    out->corner = (kwr_point){data->picture.x, data->picture.y};
    out->whole = (kwr_rect){0, 0, (int32_t)(data->picture.width / KWR_ONE),
                            (int32_t)(data->picture.height / KWR_ONE)};
    /* Tiled 1.8 starts an infinite isometric map too far to one side, and can cut tiles off. */
    const kwr_tile_layer_desc *grid = data->grid;
    if (grid->orientation == KWR_ISOMETRIC && !grid->columns)
        out->corner.x += data->bounds.y / grid->cell_height * grid->cell_width - data->bounds.x;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = out->whole;
    return kwr_camera_create(out->engine, scene, &camera, &out->camera);
}

/* Draws a rectangle of the picture: as a part of one large view, or by scrolling a small one. */
static kwr_status draw(const stage *on, kwr_rect area, bool scrolled, uint32_t *pixels) {
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.viewport = on->whole;
    camera.scroll = on->corner;
    if (scrolled) {
        camera.scroll.x += KWR_PIXELS(area.x);
        camera.scroll.y += KWR_PIXELS(area.y);
        camera.viewport = area = (kwr_rect){0, 0, area.width, area.height};
    }
    KWR_TRY(kwr_camera_set(on->engine, on->camera, &camera));
    return kwr_render(on->engine,
                      &(kwr_target){pixels, 4 * (ptrdiff_t)area.width, KWR_ARGB8888, area});
}

static int distance(uint32_t a, uint32_t b) {
    int worst = 0;
    for (int shift = 0; shift < 32 && a != b; shift += 8)
        worst = kwr_max(worst, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return worst;
}

typedef struct comparison {
    const char *path;
    kwr_picture wanted;
    int tolerance;

    uint32_t *whole, *piece;
} comparison;

static kwr_status compare_with_tiled(const stage *on, const comparison *with) {
    const kwr_picture *wanted = &with->wanted;
    if (on->whole.width != wanted->width || on->whole.height != wanted->height)
        return kwr_fail(on->engine, KWR_ERR_FORMAT, "the picture is %dx%d, and Tiled's %dx%d",
                        (int)on->whole.width, (int)on->whole.height, (int)wanted->width,
                        (int)wanted->height);
    KWR_TRY(draw(on, on->whole, false, with->whole));
    int64_t wrong = 0, first = 0;
    for (int64_t i = 0; i < (int64_t)wanted->width * wanted->height; i++) {
        kwr_color color = wanted->color_count ? wanted->colors[((const uint8_t *)wanted->pixels)[i]]
                                              : ((const kwr_color *)wanted->pixels)[i];
        if (distance(with->whole[i], kwr_premultiply(color)) > with->tolerance && !wrong++)
            first = i;
    }
    if (wrong == 0) return KWR_OK;
    return kwr_fail(on->engine, KWR_ERR_FORMAT, "%lld pixels differ from Tiled's, first at %d, %d",
                    (long long)wrong, (int)(first % wanted->width), (int)(first / wanted->width));
}

static kwr_status compare_with_whole(const stage *on, const comparison *with, kwr_rect area,
                                     bool scrolled) {
    area = kwr_rect_intersect(area, on->whole);
    KWR_TRY(draw(on, area, scrolled, with->piece));
    for (ptrdiff_t y = 0; y < area.height; y++)
        if (memcmp(with->piece + y * area.width,
                   with->whole + (area.y + y) * on->whole.width + area.x,
                   4 * (size_t)area.width) != 0)
            return kwr_fail(on->engine, KWR_ERR_FORMAT,
                            "the %s at %d, %d differs from the whole picture in its row %d",
                            scrolled ? "view" : "band", (int)area.x, (int)area.y, (int)y);
    return KWR_OK;
}

static kwr_status compare_parts(const stage *on, const comparison *with, bool bands) {
    for (int32_t y = 0; bands && y < on->whole.height; y += BAND_ROWS)
        KWR_TRY(compare_with_whole(on, with, (kwr_rect){0, y, on->whole.width, BAND_ROWS}, false));
    for (uint64_t i = 1; i <= VIEWS; i++) {
        kwr_rect view = {(int32_t)(kwr_mix(i) % (uint32_t)on->whole.width),
                         (int32_t)(kwr_mix(~i) % (uint32_t)on->whole.height), VIEW_WIDTH,
                         VIEW_HEIGHT};
        KWR_TRY(compare_with_whole(on, with, view, true));
    }
    return KWR_OK;
}

/* The scalar kernels draw the whole picture, and all else must give the same bytes. */
static kwr_status compare_all(kwr_engine *engine, const comparison *with) {
    static const char *const names[] = {"best", "scalar", "sse2", "avx2", "neon"};
    for (int kernels = KWR_KERNELS_SCALAR; kernels <= KWR_KERNELS_NEON; kernels++) {
        if (!kwr_kernels_for((kwr_kernel_set)kernels, KWR_ARGB8888, &(kwr_kernels){0})) continue;
        for (int dynamic = 0; dynamic < 2; dynamic++) {
            stage on = {0};
            bool first = kernels == KWR_KERNELS_SCALAR && !dynamic;
            kwr_status status = open_stage(with->path, (kwr_kernel_set)kernels, dynamic, &on);
            if (status == KWR_OK && first) status = compare_with_tiled(&on, with);
            if (status == KWR_OK) status = compare_parts(&on, with, !first && !dynamic);
            if (status != KWR_OK)
                kwr_set_message(engine, "%s, %s: %s", names[kernels],
                                dynamic ? "dynamic" : "static",
                                on.engine ? on.engine->message : "out of memory");
            kwr_engine_destroy(on.engine);
            KWR_TRY(status);
        }
        printf("%s\n", names[kernels]);
    }
    return KWR_OK;
}

kwr_status conformance_map(kwr_engine *engine, char **argument) {
    comparison with = {.path = argument[0], .tolerance = (int)strtol(argument[2], NULL, 10)};
    KWR_TRY(kwr_picture_load(engine, argument[1], &with.wanted));
    size_t width = (size_t)with.wanted.width;
    with.whole = kwr_alloc(engine, width * (size_t)with.wanted.height, sizeof *with.whole);
    with.piece = kwr_alloc(engine, width * VIEW_HEIGHT, sizeof *with.piece);
    kwr_status status = with.whole && with.piece ? compare_all(engine, &with) : KWR_ERR_MEMORY;
    kwr_free(engine, with.piece);
    kwr_free(engine, with.whole);
    kwr_free(engine, with.wanted.pixels);
    return status;
}

kwr_status conformance_save(kwr_engine *engine, char **argument) {
    kwr_map map;
    kwr_scene scene;
    KWR_TRY(kwr_map_load(engine, argument[0], &map));
    KWR_TRY(kwr_scene_create(engine, NULL, &scene));
    KWR_TRY(kwr_scene_add_map(engine, scene, map, NULL));
    return kwr_map_save(engine, map, scene, argument[1]);
}
