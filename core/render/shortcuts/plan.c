/* Which shortcut takes which of a camera's layers.
 *
 * Blending rounds at each step, so layers that are combined first and laid on the target later give
 * other bytes than the same layers drawn one by one. The back layers are the exception: they lie on
 * one known colour, the ground, which can be put under them wherever they are combined. */
#include "render/shortcuts/shortcuts.h"

#include "raster/pixel.h"

bool kwr_is_flat(const kwr_engine *engine, const kwr_layer_object *layer, kwr_flat_layer *out) {
    if (!kwr_layer_takes_cover(layer) || kwr_has_effects(&layer->object)) return false;
    if (layer->object.kind->code == KWR_KIND_IMAGE_LAYER) {
        const kwr_image_object *image =
            kwr_object_peek(engine, ((const kwr_image_layer *)layer)->image.id, KWR_KIND_IMAGE);
        *out = (kwr_flat_layer){.largest_side = image ? kwr_max(image->width, image->height) : 0};
        return true;
    }

    const kwr_tile_layer *tiles = (const kwr_tile_layer *)layer;
    kwr_tile_sizes sizes = kwr_measure_tiles(engine, tiles);
    *out = (kwr_flat_layer){kwr_max(sizes.widest, sizes.tallest), true, !sizes.fill_cells};
    bool half_pixels = tiles->shape.orientation == KWR_ISOMETRIC &&
                       (tiles->shape.cell_width | tiles->shape.cell_height) & 1;
    return !sizes.reshaped && !half_pixels;
}

bool kwr_shortcuts_apply(const kwr_plan_site *site, kwr_layer_run layers) {
    kwr_plan_site at = *site;
    if (at.bare && kwr_count_indexed(&at, layers)) return true;

    /* The search goes on after a find, as asking for a run's record is what keeps it. */
    bool applies = false;
    for (uint32_t count; layers.count; layers = kwr_run_after(layers, count), at.bare = false) {
        count = kwr_count_resampled(&at, layers);
        if (count) return true;
        count = kwr_count_chunked(&at, layers);
        if (count) applies |= kwr_chunks_may_pay(&at, (kwr_layer_run){layers.entries, count});
        else count = 1;
    }
    return applies;
}

/* Plans the first layer, or all that move together with it, and gives how many. */
static kwr_status plan_next(const kwr_plan_site *site, kwr_layer_run layers, uint32_t *count) {
    layers.count = kwr_count_chunked(site, layers);
    *count = layers.count ? layers.count : 1;
    for (uint32_t i = 0; i < *count; i++) KWR_TRY(kwr_plan_layer(*site, layers.entries[i].layer));
    return layers.count && kwr_chunks_may_pay(site, layers) ? kwr_plan_chunks(site, layers)
                                                            : KWR_OK;
}

static kwr_status plan_ground(const kwr_plan_site *site) {
    kwr_effect_node *node = kwr_plan_pass(site, NULL, KWR_BLEND_NORMAL);
    if (!node) return KWR_ERR_MEMORY;
    node->stores_all = true;
    node->background = site->ground;
    return KWR_OK;
}

kwr_status kwr_plan_on_ground(kwr_plan_site site, kwr_layer_run layers) {
    KWR_TRY(plan_ground(&site));
    for (uint32_t count; layers.count; layers = kwr_run_after(layers, count), site.bare = false)
        KWR_TRY(plan_next(&site, layers, &count));
    return KWR_OK;
}

/* What the camera's background leaves on the ground, with the rounding of the site's format. */
static uint32_t ground_with_background(const kwr_plan_site *site) {
    uint32_t under = site->ground, color = kwr_premultiply(site->camera->desc.background);
    if (site->format == KWR_RGB565) under = kwr_widen_565(kwr_pack_565(under));
    return kwr_over(color, under);
}

/* The ground, and any back layers that a shortcut takes together with it. */
static kwr_status plan_back(const kwr_plan_site *site, kwr_layer_run layers, uint32_t *count) {
    bool planned = false;
    *count = kwr_count_indexed(site, layers);
    if (*count) KWR_TRY(kwr_plan_indexed(site, (kwr_layer_run){layers.entries, *count}, &planned));
    if (planned) return KWR_OK;

    *count = kwr_count_resampled(site, layers);
    if (*count) return kwr_plan_resampled(site, (kwr_layer_run){layers.entries, *count});
    KWR_TRY(plan_ground(site));
    return layers.count ? plan_next(site, layers, count) : KWR_OK;
}

kwr_status kwr_plan_with_shortcuts(kwr_plan_site site, bool background, kwr_layer_run layers) {
    uint32_t count = 0;
    if (background && site.bare) {
        site.ground = ground_with_background(&site);
        KWR_TRY(plan_back(&site, layers, &count));
    } else if (background && !kwr_plan_pass(&site, NULL, KWR_BLEND_NORMAL)) {
        return KWR_ERR_MEMORY;
    }

    site.bare = false;
    for (layers = kwr_run_after(layers, count); layers.count;
         layers = kwr_run_after(layers, count)) {
        count = kwr_count_resampled(&site, layers);
        if (count) KWR_TRY(kwr_plan_resampled(&site, (kwr_layer_run){layers.entries, count}));
        else KWR_TRY(plan_next(&site, layers, &count));
    }
    return KWR_OK;
}
