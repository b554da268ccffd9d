#include "formats/disk.h"
#include "formats/files.h"
#include "formats/map/load.h"
#include "platform/system/system.h"
#include "scene/map/map.h"
#include "tools/kawara/render.h"

#include <kawara/camera.h>
#include <kawara/files.h>
#include <kawara/map.h>
#include <kawara/sprite.h>
#include <stdio.h>
#include <unistd.h>

#define MAX_PICTURE_PIXELS ((int64_t)1 << 38)

/* Whether the first `length` bytes of `name` are the layer's name, after any of its groups'. */
static bool is_named(const kwr_map_layer *layer, const char *name, size_t length) {
    size_t own = strlen(layer->name);
    if (own > length || memcmp(name + length - own, layer->name, own) != 0) return false;
    return own == length || (layer->group && name[length - own - 1] == '/' &&
                             is_named(layer->group, name, length - own - 1));
}

/* The layer itself, or the nearest group around it, that has the name. */
static const kwr_map_layer *named_around(const kwr_map_layer *layer, const char *name) {
    while (layer && !is_named(layer, name, strlen(name))) layer = layer->group;
    return layer;
}

static bool is_background(const kwr_engine *engine, const kwr_map_layer *layer) {
    const kwr_map_asset *map = kwr_object_peek(engine, layer->map.id, KWR_KIND_MAP);
    return map->data.format == KWR_MAP_LDTK && !strcmp(layer->class_name, KWR_LDTK_BACKGROUND);
}

static bool is_shown(const kwr_map_layer *layer, const render_options *options, bool by_default) {
    bool picking = false, picked = false;
    for (uint32_t i = 0; i < options->layer_count; i++) {
        const kwr_map_layer *named = named_around(layer, options->layers[i].name);
        if (named && !options->layers[i].show) return false;
        picking |= options->layers[i].show;
        /* The members of a visible group keep their own visibility. */
        picked |= named && (layer->look->visible || !named->look->visible);
    }
    return picking ? picked : by_default && layer->look->visible;
}

static kwr_status check_layer_name(kwr_engine *engine, kwr_scene scene, const char *path,
                                   const char *name) {
    kwr_map map;
    const kwr_map_data *data = NULL;
    for (uint32_t index = 0; kwr_scene_map_at(engine, scene, index, &map, NULL) == KWR_OK;
         index++) {
        KWR_TRY(kwr_map_get(engine, map, &data));
        for (uint32_t i = 0; i < data->layer_count; i++)
            if (named_around(data->layers[i], name)) return KWR_OK;
    }
    return kwr_fail(engine, KWR_ERR_MISSING, "%s has no layer named \"%s\"; kawara info lists them",
                    path, name);
}

static kwr_status choose_layers(kwr_engine *engine, kwr_scene scene,
                                const render_options *options) {
    for (uint32_t i = 0; i < options->layer_count; i++)
        KWR_TRY(check_layer_name(engine, scene, options->path, options->layers[i].name));
    const kwr_object *owner = kwr_object_peek(engine, scene.id, KWR_KIND_SCENE);
    KWR_EACH_CHILD (child, owner) {
        const kwr_layer layer = {child->id};
        const kwr_map_layer *data = kwr_layer_data(engine, layer);
        kwr_layer_desc look = KWR_LAYER_DESC;
        if (!data) continue;
        KWR_TRY(kwr_layer_get(engine, layer, &look));
        look.visible = is_shown(data, options, options->background || !is_background(engine, data));
        KWR_TRY(kwr_layer_set(engine, layer, &look));
    }
    return KWR_OK;
}

/* Each of LDtk's levels has a colour of its own. */
static kwr_status color_levels(kwr_engine *engine, kwr_scene scene) {
    kwr_layer_desc look = KWR_LAYER_DESC;
    look.z = INT32_MIN;
    kwr_layer layer;
    KWR_TRY(kwr_batch_layer_create(engine, scene, NULL, &layer));
    KWR_TRY(kwr_layer_set(engine, layer, &look));
    kwr_map map;
    kwr_sprite_desc ground = KWR_SPRITE_DESC;
    for (uint32_t i = 1; kwr_scene_map_at(engine, scene, i, &map, &ground.position) == KWR_OK;
         i++) {
        const kwr_map_data *level = NULL;
        KWR_TRY(kwr_map_get(engine, map, &level));
        if (level->format != KWR_MAP_LDTK) continue;
        ground.extent =
            (kwr_vec){kwr_saturate(level->bounds.width), kwr_saturate(level->bounds.height)};
        ground.tint = level->background & 0xffffff;
        KWR_TRY(kwr_sprite_create(engine, layer, &ground, &(kwr_sprite){0}));
    }
    return KWR_OK;
}

static int64_t zoomed_pixels(kwr_coord length, kwr_fixed zoom) {
    return kwr_max64((kwr_scale(length, zoom, 16) + KWR_ONE / 2) / KWR_ONE, 1);
}

static kwr_status measure(kwr_engine *engine, const render_options *options, kwr_box area,
                          kwr_rect *out) {
    int64_t width = options->width ? options->width : zoomed_pixels(area.width, options->zoom);
    int64_t height = options->height ? options->height : zoomed_pixels(area.height, options->zoom);
    if (width > KWR_VIEWPORT_MAX_SIDE || height > KWR_VIEWPORT_MAX_SIDE ||
        width * height > MAX_PICTURE_PIXELS)
        return kwr_fail(
            engine, KWR_ERR_LIMIT,
            "%s: a picture of %lldx%lld is past the limit of 2^22 pixels a side and 2^38 "
            "in all; use --area or --zoom",
            options->path, (long long)width, (long long)height);
    *out = (kwr_rect){0, 0, (int32_t)width, (int32_t)height};
    return KWR_OK;
}

static kwr_status aim(kwr_engine *engine, kwr_scene scene, kwr_camera_desc *desc,
                      kwr_point corner) {
    kwr_camera camera;
    kwr_point seen;
    KWR_TRY(kwr_camera_create(engine, scene, desc, &camera));
    KWR_TRY(kwr_camera_to_world(engine, camera, (kwr_layer){0}, (kwr_point){0, 0}, &seen));
    desc->scroll = (kwr_point){corner.x - seen.x, corner.y - seen.y};
    return kwr_camera_set(engine, camera, desc);
}

typedef struct progress {
    int32_t height;
    kwr_time next_report; /* KWR_TIME_MAX where no one is watching. */
    bool shown;
    kwr_gl *gl;
} progress;

static void show_progress(progress *so_far, int32_t rows) {
    kwr_time now = kwr_system_now();
    if (now < so_far->next_report) return;
    so_far->next_report = now + KWR_MILLISECONDS(200);
    so_far->shown = true;
    fprintf(stderr, "\rDrawing: %d%%", (int)((int64_t)rows * 100 / so_far->height));
}

/* A band may be larger than one frame. */
static kwr_status draw_band(void *user, kwr_engine *engine, const kwr_target *band) {
    progress *so_far = user;
    const int32_t pixel_bytes = band->format == KWR_RGB565 ? 2 : 4, side = KWR_FRAME_MAX_SIDE;
    for (int32_t y = 0; y < band->area.height; y += side)
        for (int32_t x = 0; x < band->area.width; x += side) {
            kwr_target piece = *band;
            piece.pixels = (char *)band->pixels + y * band->pitch + (ptrdiff_t)x * pixel_bytes;
            piece.area = kwr_rect_intersect(
                band->area, (kwr_rect){band->area.x + x, band->area.y + y, side, side});
            KWR_TRY(so_far->gl ? kwr_gl_render(so_far->gl, engine, &piece)
                               : kwr_render(engine, &piece));
        }
    show_progress(so_far, band->area.y);
    return KWR_OK;
}

static kwr_status write_picture(kwr_engine *engine, const render_options *options, kwr_rect area) {
    progress so_far = {.height = area.height, .next_report = KWR_TIME_MAX, .gl = options->gl};
    if (isatty(STDERR_FILENO)) so_far.next_report = kwr_system_now() + KWR_MILLISECONDS(300);
    kwr_status status =
        kwr_png_write(engine, options->output, options->format, area, draw_band, &so_far);
    if (so_far.shown) fputs(status == KWR_OK ? "\rDrawing: 100%\n" : "\n", stderr);
    return status;
}

static kwr_status protect_sources(kwr_engine *engine, const kwr_map_data *map, const char *output) {
    uint64_t stamp = kwr_disk_stamp(output);
    for (uint32_t i = 0; stamp && i < map->file_count; i++)
        if (kwr_disk_stamp(map->files[i]) == stamp)
            return kwr_fail(engine, KWR_ERR_REFUSED,
                            "%s: is one of the map's own files, and is not replaced", output);
    return KWR_OK;
}

kwr_status render_map(kwr_engine *engine, const render_options *options) {
    kwr_map map;
    kwr_scene scene;
    const kwr_map_data *data = NULL;
    kwr_placement_desc placement = KWR_PLACEMENT_DESC;
    placement.parallax = options->has_camera;
    KWR_TRY(kwr_files_mind_case(engine, options->path));
    KWR_TRY(kwr_map_load(engine, options->path, &map));
    KWR_TRY(kwr_scene_create(engine, NULL, &scene));
    KWR_TRY(kwr_scene_add_map(engine, scene, map, &placement));
    KWR_TRY(choose_layers(engine, scene, options));
    if (options->background) KWR_TRY(color_levels(engine, scene));
    KWR_TRY(kwr_map_get(engine, map, &data));
    KWR_TRY(protect_sources(engine, data, options->output));

    const kwr_box area = options->has_area ? options->area : data->picture;
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    camera.zoom = options->zoom;
    camera.background = options->background ? data->background : 0;
    KWR_TRY(measure(engine, options, area, &camera.viewport));
    KWR_TRY(aim(engine, scene, &camera,
                options->has_camera ? options->camera : (kwr_point){area.x, area.y}));
    for (uint64_t step = 0; step < options->frame; step++) KWR_TRY(kwr_step(engine));
    return write_picture(engine, options, camera.viewport);
}
