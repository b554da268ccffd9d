/* Which way each layer is drawn. */
#include "platform/gl/renderer.h"
#include "scene/tiles/depth.h"

static bool is_tile_layer(const kwr_layer_object *layer) {
    return layer->object.kind->code == KWR_KIND_TILE_LAYER;
}

/* The places of such tiles are rounded, which decides whole rows of ties that floats cannot call.
 */
static bool has_fitted_tiles(const kwr_engine *engine, const kwr_tile_layer *layer) {
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        const kwr_tileset_object *tileset =
            kwr_object_peek(engine, layer->tilesets.items[i].tileset.id, KWR_KIND_TILESET);
        if (tileset && tileset->desc.fit != KWR_FIT_NONE) return true;
    }
    return false;
}

static bool needs_sorting(const kwr_tiling *tiling) {
    const kwr_layer_object *layer = &tiling->layer->batch.layer;
    const kwr_tile_layer_desc *shape = &tiling->layer->shape;
    if (layer->desc.sort == KWR_SORT_NONE) return false;
    if (!kwr_layer_takes_cover(layer)) return true; /* It has sprites. */
    if (!kwr_sorts_by_y(layer->desc.sort) || tiling->gridded) return false;
    bool upwards = shape->render_order == KWR_RIGHT_UP || shape->render_order == KWR_LEFT_UP;
    return shape->orientation == KWR_OBLIQUE || (shape->orientation == KWR_ORTHOGONAL && upwards) ||
           kwr_tiles_may_have_feet(tiling->pass->list.engine, tiling->layer);
}

bool kwr_gl_suits_strips(kwr_gl *gl, const kwr_layer_object *layer, kwr_plane *plane) {
    kwr_pass *pass = &gl->mirror->pass;
    kwr_tiling tiling;
    kwr_gl_grid grid;
    if (!kwr_layer_takes_cover(layer) || !kwr_gl_grid_of(gl->engine, layer, &grid)) return false;
    if (!grid.tiles) {
        *plane = kwr_plane_of(pass, kwr_max(grid.cell_width, grid.cell_height));
        return true;
    }

    if (!kwr_tiling_start(&tiling, pass, grid.tiles)) return false;
    *plane = tiling.plane;
    return tiling.gridded;
}

static kwr_status draw_plane(kwr_gl *gl, const kwr_gl_surface *surface,
                             const kwr_layer_object *layer, const kwr_plane *plane) {
    const kwr_pass *pass = &gl->mirror->pass;
    kwr_gl_grid grid;
    kwr_rect seen = {0};
    if (!kwr_gl_grid_of(gl->engine, layer, &grid)) return KWR_OK;
    kwr_gl_strip strip = {plane->origin,
                          kwr_plane_mapping(pass, plane, plane->origin, surface->clip), pass->color,
                          pass->palette, false};
    KWR_TRY(kwr_gl_add_strip(gl, &grid, strip, &seen));
    return kwr_gl_flush_strips(gl, surface, &grid, seen, pass->blend);
}

kwr_status kwr_gl_draw_layer(kwr_gl *gl, const kwr_gl_surface *surface, kwr_layer_object *layer) {
    kwr_pass *pass = &gl->mirror->pass;
    const kwr_tile_layer *tiles = (const kwr_tile_layer *)layer;
    kwr_plane plane;
    kwr_tiling tiling;
    if (layer->object.kind->code == KWR_KIND_SPRITE_LAYER)
        return kwr_gl_draw_members(gl, surface, (const kwr_sprite_layer *)layer);
    if (layer->object.kind->code == KWR_KIND_LIGHT_LAYER)
        return kwr_gl_draw_lights(gl, surface, layer);
    if (kwr_gl_suits_strips(gl, layer, &plane)) return draw_plane(gl, surface, layer, &plane);
    if (is_tile_layer(layer) && kwr_tiling_start(&tiling, pass, tiles) && !needs_sorting(&tiling) &&
        (tiling.gridded || !has_fitted_tiles(gl->engine, tiles))) {
        KWR_TRY(tiling.gridded ? draw_plane(gl, surface, layer, &tiling.plane)
                               : kwr_gl_draw_cells(gl, surface, &tiling));
        kwr_pass_add_unsorted(pass, &tiles->batch, &gl->mirror->scratch);
    } else {
        KWR_TRY(kwr_pass_add_layer(pass, layer, &gl->mirror->scratch, NULL));
    }
    return kwr_gl_draw_list(gl, surface);
}
