/* A turned or zoomed view. All of a layer's tiles take their texels from one linear function (see
 * plane.h). So the layer can be drawn upright at its own size, with the fast blits and with hiding,
 * and that picture sampled once by the same function. Layers share a picture if their functions
 * differ only by whole texels. */
#include "render/shortcuts/shortcuts.h"

enum {
    CANVAS_SIDE = 256, /* A piece's canvas has about this many squared, to stay in the L2 cache. */
    WHOLE = 16         /* A layer that has a tile at all of this many trial points. */
};

static kwr_plane plane_on(const kwr_plan_site *site, const kwr_layer_object *layer, int32_t side) {
    kwr_view view = kwr_site_view(site, layer);
    return kwr_plane_in(&view, kwr_projection_focus(&view.projection, (kwr_vec){KWR_ONE, KWR_ONE}),
                        side);
}

static bool has_tile_at(const kwr_engine *engine, const kwr_layer_object *layer, kwr_point point) {
    const kwr_layer_desc *desc = &layer->desc;
    if (layer->object.kind->code == KWR_KIND_IMAGE_LAYER) {
        const kwr_image_object *image =
            kwr_object_peek(engine, ((const kwr_image_layer *)layer)->image.id, KWR_KIND_IMAGE);
        return (desc->repeat_x || (uint64_t)point.x < (uint64_t)KWR_PIXELS(image->width)) &&
               (desc->repeat_y || (uint64_t)point.y < (uint64_t)KWR_PIXELS(image->height));
    }

    const kwr_tile_layer *tiles = (const kwr_tile_layer *)layer;
    if (!kwr_point_valid(point)) return false;
    kwr_place place = kwr_cell_at(&tiles->shape, point);
    bool can_repeat = kwr_tile_layer_can_repeat(tiles);
    if (can_repeat && desc->repeat_x)
        place.column = (int32_t)kwr_floor_modulo(place.column, tiles->shape.columns);
    if (can_repeat && desc->repeat_y)
        place.row = (int32_t)kwr_floor_modulo(place.row, tiles->shape.rows);
    return kwr_tile_layer_cell(tiles, place.column, place.row) != 0;
}

/* Adds to `hits`, up to `enough`, the trial points at which the layer has a tile. Each lies in a
 * row and a column of its own, so that a band of ground is neither missed nor all that is met. */
static int count_hits(const kwr_engine *engine, const kwr_layer_object *layer, kwr_box seen,
                      int hits, int enough) {
    for (int i = 0; i < WHOLE && hits < enough; i++) {
        int64_t column = 2 * (i * 5 % WHOLE) + 1, row = 2 * (WHOLE - i) - 1;
        hits += has_tile_at(engine, layer,
                            (kwr_point){seen.x + seen.width / (2 * WHOLE) * column,
                                        seen.y + seen.height / (2 * WHOLE) * row});
    }
    return hits;
}

static bool suits(const kwr_plan_site *site, const kwr_layer_object *layer, kwr_flat_layer flat) {
    kwr_projection view = kwr_site_projection(site, layer);
    if (view.zoom == KWR_ONE && !view.angle) return false;

    /* Far out, most of the upright picture would be drawn only to be passed over. */
    if (view.zoom < (view.angle ? KWR_ONE * 2 / 5 : KWR_ONE / 2)) return false;
    /* With no ground, the picture is laid on the target afterwards. That is exact where one texel
     * is blended once, and pays only against turned tiles. */
    if (!site->bare) return view.angle && !flat.overlaps && layer->desc.blend == KWR_BLEND_NORMAL;
    return view.angle || !flat.tiles || flat.overlaps ||
           !kwr_zoom_is_cached((const kwr_tile_layer *)layer, view.zoom);
}

/* Upright tiles that are drawn one by one hide those behind them, and a resampled picture cannot be
 * hidden. So it does not pay behind layers that fill much of the view. */
static bool is_mostly_hidden(const kwr_plan_site *site, kwr_layer_run in_front) {
    kwr_flat_layer flat;
    for (uint32_t i = 0; i < in_front.count; i++) {
        const kwr_layer_object *layer = in_front.entries[i].layer;
        if (layer->desc.screen_space || !kwr_is_flat(site->engine, layer, &flat) || !flat.tiles ||
            flat.overlaps || !flat.largest_side)
            continue;
        kwr_box seen = plane_on(site, layer, flat.largest_side).seen;
        if (count_hits(site->engine, layer, seen, 0, WHOLE / 2) == WHOLE / 2) return true;
    }
    return false;
}

uint32_t kwr_count_resampled(const kwr_plan_site *site, kwr_layer_run layers) {
    const kwr_camera_desc *camera = &site->camera->desc;
    if (camera->zoom == KWR_ONE && !(camera->rotation & (KWR_TURN - 1))) return 0;
    if (kwr_max(site->clip.right, site->clip.bottom) > KWR_FRAME_MAX_SIDE / 4) return 0;

    /* Sampling costs about what drawing a quarter of the view tile by tile does. */
    const int enough = site->bare ? WHOLE / 4 : WHOLE / 4 + 1;
    kwr_plane first = {0};
    kwr_flat_layer flat;
    int hits = 0;
    uint32_t count = 0;
    for (; count < (site->bare ? layers.count : layers.count > 0); count++) {
        const kwr_layer_object *layer = layers.entries[count].layer;
        if (!kwr_is_flat(site->engine, layer, &flat) || layer->desc.screen_space) break;
        if (count && !flat.largest_side) continue;
        if (!count && (!flat.largest_side || !suits(site, layer, flat))) break;

        kwr_plane plane = plane_on(site, layer, flat.largest_side);
        if (!count) first = plane;
        if (memcmp(&plane.u, &first.u, sizeof plane.u) != 0 ||
            memcmp(&plane.v, &first.v, sizeof plane.v) != 0)
            break;
        hits = count_hits(site->engine, layer, plane.seen, hits, enough);
    }
    if (hits < enough) return 0;
    return first.u.down || !is_mostly_hidden(site, kwr_run_after(layers, count)) ? count : 0;
}

kwr_view kwr_upright_view(const kwr_plan_site *site, const kwr_layer_object *layer) {
    kwr_view view = {.viewport = site->extent, .clip = site->clip, .format = site->format};
    kwr_flat_layer flat;
    if (!layer || !kwr_is_flat(site->engine, layer, &flat)) return view;

    /* The texel at the plane's origin goes to `site->centre`. */
    kwr_point origin = plane_on(site->outside, layer, kwr_max(flat.largest_side, 1)).origin;
    view.projection = (kwr_projection){
        .centre = site->centre, .still = origin, .zoom = KWR_ONE, .rotation = kwr_rotation_of(0)};
    return view;
}

/* How many texels so many pixels across and down can reach over, along one axis. */
static int32_t texels_under(kwr_gradient along, int32_t width, int32_t height) {
    return (int32_t)((kwr_abs64(along.across) * width + kwr_abs64(along.down) * height) >> 32) + 2;
}

/* A turned piece is square, as that wastes least on the corners of its canvas. An upright one is a
 * band, whose long rows are the cheapest to stretch. */
static void share_out_scratch(kwr_plan_site *inside, kwr_effect_node *node) {
    kwr_group *group = &node->group;
    kwr_rect clip = kwr_rect_of_bounds(node->clip);
    int32_t width = KWR_RESAMPLE_WIDEST, height;
    if (group->u.down) {
        width = height =
            kwr_min(CANVAS_SIDE * CANVAS_SIDE / texels_under(group->u, CANVAS_SIDE, CANVAS_SIDE),
                    CANVAS_SIDE);
    } else {
        int32_t rows = CANVAS_SIDE * CANVAS_SIDE * 4 / kwr_pixel_bytes(inside->format) /
                       texels_under(group->u, kwr_min(width, clip.width), 0);
        height = rows * CANVAS_SIDE / texels_under(group->v, 0, CANVAS_SIDE);
        if (!node->stores_all) height = kwr_min(height, CANVAS_SIDE / 4);
    }

    /* Pieces of equal size, so that none is a sliver. */
    int32_t columns = (clip.width + width - 1) / width, rows = (clip.height + height - 1) / height;
    group->piece_width = width = (clip.width + columns - 1) / columns;
    group->piece_height = height = (clip.height + rows - 1) / rows;

    size_t canvas = (size_t)texels_under(group->u, width, height) *
                    (size_t)texels_under(group->v, width, height) *
                    (size_t)kwr_pixel_bytes(inside->format);
    group->scratch = inside->scratch;
    group->spare = group->scratch + kwr_aligned_size(canvas + KWR_RESAMPLE_SLACK) / 4;
    inside->scratch = group->spare + (node->stores_all ? 0 : (size_t)(width * height));
    if (inside->scratch > inside->effects->scratch_each)
        inside->effects->scratch_each = inside->scratch;
}

kwr_status kwr_plan_resampled(const kwr_plan_site *site, kwr_layer_run layers) {
    kwr_effects *effects = site->effects;
    kwr_flat_layer flat = {0};
    kwr_is_flat(site->engine, layers.entries[0].layer, &flat);
    kwr_plane plane = plane_on(site, layers.entries[0].layer, flat.largest_side);

    uint32_t index = effects->nodes.count;
    kwr_effect_node *node = kwr_plan_node(site, KWR_NODE_RESAMPLE, NULL);
    if (!node) return KWR_ERR_MEMORY;
    node->stores_all = site->bare;
    node->group = (kwr_group){.resampled = true, .u = plane.u, .v = plane.v};
    kwr_rect area = kwr_group_inside(node, node->clip);
    node->group.u.start -= area.x * ((int64_t)1 << 32);
    node->group.v.start -= area.y * ((int64_t)1 << 32);
    kwr_plan_note(site, &node->group.u, sizeof node->group.u);
    kwr_plan_note(site, &node->group.v, sizeof node->group.v);

    kwr_plan_site inside = *site;
    inside.outside = site;
    inside.clip = (kwr_bounds){0, 0, (int16_t)area.width, (int16_t)area.height};
    inside.viewport = inside.extent = kwr_rect_of_bounds(inside.clip);
    inside.centre = (kwr_point){KWR_PIXELS(-area.x), KWR_PIXELS(-area.y)};
    inside.cover = KWR_INNER_COVER | index;
    inside.changes_whole = inside.bare = true;
    if (!site->bare) {
        inside.format = KWR_ARGB8888;
        inside.ground = 0;
    }

    share_out_scratch(&inside, node);

    KWR_TRY(kwr_plan_on_ground(inside, layers));
    kwr_plan_close_group(site, index);
    return KWR_OK;
}
