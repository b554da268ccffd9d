/* Backdrops whose palette keeps changing. The tile cache would bake each of them anew in every such
 * frame. Instead each row's indices are laid over each other, a byte to a pixel, and only those
 * that show are looked up. Where the layers have different palettes, a second row of bytes tells
 * whose each index is. */
#include "raster/pixel.h"
#include "render/shortcuts/shortcuts.h"

enum { MOST_LAYERS = 8, NARROWEST = 64 };
enum { SPAN = KWR_SMALL ? 320 : 1024, BAND_BYTES = KWR_SMALL ? 320 : 4096 }; /* On the stack. */

typedef struct backdrop {
    const kwr_image_object *image;
    const kwr_colors *colors;
    int32_t x, y; /* The texel at (0, 0) of the site. */
    bool repeat_x, repeat_y;
    bool changing, has_clear;
    kwr_clear_indices clear;
} backdrop;

typedef struct kwr_backdrops {
    backdrop layers[MOST_LAYERS];
    uint32_t count;
    bool tagged;
    uint32_t table[]; /* In the site's format: the colours of each layer, and then the ground. */
} backdrops;

/* False unless each colour is opaque or clear, in a pattern that the kernel can test. */
static bool find_clear_indices(backdrop *layer) {
    const uint32_t *colors = layer->colors->premultiplied;
    int last = KWR_PALETTE_SIZE - 1, key = -1;
    while (last > 0 && !colors[last]) last--;
    for (int i = 0; i <= last; i++) {
        if (colors[i] >= KWR_ALPHA_MASK) continue;
        if (colors[i] || key >= 0) return false;
        key = i;
    }

    if (key < 0 && last < KWR_PALETTE_SIZE - 1) key = last + 1;
    layer->has_clear = key >= 0;
    layer->clear = (kwr_clear_indices){(uint8_t)key, (uint8_t)last};
    return true;
}

static bool describe(const kwr_plan_site *site, const kwr_layer_object *layer, backdrop *out) {
    const kwr_layer_desc *desc = &layer->desc;
    if (layer->object.kind->code != KWR_KIND_IMAGE_LAYER || desc->blend != KWR_BLEND_NORMAL ||
        desc->alpha != 255 || (desc->tint & KWR_WHITE) != KWR_WHITE ||
        kwr_has_effects(&layer->object))
        return false;
    const kwr_image_object *image =
        kwr_object_peek(site->engine, ((const kwr_image_layer *)layer)->image.id, KWR_KIND_IMAGE);
    if (!image || !image->colors || (desc->repeat_x && image->width < NARROWEST)) return false;
    kwr_projection view = kwr_site_projection(site, layer);
    if (view.zoom != KWR_ONE || view.angle) return false;

    const kwr_palette_object *palette =
        kwr_object_peek(site->engine, desc->palette.id, KWR_KIND_PALETTE);
    kwr_point focus = kwr_projection_focus(&view, (kwr_vec){KWR_ONE, KWR_ONE});
    int64_t x = -kwr_nearest_pixel(view.centre.x - focus.x),
            y = -kwr_nearest_pixel(view.centre.y - focus.y);
    *out = (backdrop){
        .image = image,
        .colors = palette ? &palette->colors : image->colors,
        .x = (int32_t)(desc->repeat_x ? kwr_floor_modulo(x, image->width)
                                      : kwr_clamp64(x, -(1 << 20), 1 << 20)),
        .y = (int32_t)(desc->repeat_y ? kwr_floor_modulo(y, image->height)
                                      : kwr_clamp64(y, -(1 << 20), 1 << 20)),
        .repeat_x = desc->repeat_x,
        .repeat_y = desc->repeat_y,
        .changing = palette && palette->object.stamp > site->effects->shortcuts->older_stamp,
    };
    return true;
}

/* Up to the last layer whose palette has changed lately, and gives how many that is. */
static uint32_t describe_all(const kwr_plan_site *site, kwr_layer_run layers, backdrop *out) {
    uint32_t count = 0;
    while (count < layers.count && count < MOST_LAYERS &&
           describe(site, layers.entries[count].layer, &out[count]))
        count++;
    while (count && !out[count - 1].changing) count--;

    /* The back layer lies on the ground, so any colours will do for it. */
    int64_t changing_texels = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i && out[i].colors == out[i - 1].colors && out[i - 1].has_clear)
            out[i].has_clear = true, out[i].clear = out[i - 1].clear;
        else if (!find_clear_indices(&out[i]) && i) count = i;
        if (i < count && out[i].changing)
            changing_texels += (int64_t)out[i].image->width * out[i].image->height;
    }
    kwr_rect clip = kwr_rect_of_bounds(site->clip);
    return 3 * changing_texels >= (int64_t)clip.width * clip.height ? count : 0;
}

uint32_t kwr_count_indexed(const kwr_plan_site *site, kwr_layer_run layers) {
    backdrop found[MOST_LAYERS];
    return describe_all(site, layers, found);
}

static void fill_table(backdrops *all, uint32_t ground, kwr_format format) {
    const bool narrow = format == KWR_RGB565;
    if (narrow) ground = kwr_widen_565(kwr_pack_565(ground));
    uint32_t *entry = all->table;
    for (uint32_t layer = 0; layer < (all->tagged ? all->count : 1); layer++) {
        for (int i = 0; i < KWR_PALETTE_SIZE; i++) {
            uint32_t color = all->layers[layer].colors->premultiplied[i];
            if (color < KWR_ALPHA_MASK) color = kwr_over(color, ground);
            *entry++ = narrow ? kwr_pack_565(color) : color;
        }
    }
    *entry = narrow ? kwr_pack_565(ground) : ground;
}

kwr_status kwr_plan_indexed(const kwr_plan_site *site, kwr_layer_run layers, bool *planned) {
    kwr_shortcuts *shortcuts = site->effects->shortcuts;
    size_t bytes = sizeof(backdrops) + (layers.count * KWR_PALETTE_SIZE + 1) * sizeof(uint32_t);
    kwr_shortcut_data *kept =
        kwr_keep(shortcuts, kwr_stir(site->camera->object.id, KWR_NODE_INDEXED));
    if (!kept || (kept->bytes != bytes && !kwr_kept_resize(shortcuts, kept, bytes))) return KWR_OK;

    backdrops *all = kept->memory;
    all->count = describe_all(site, layers, all->layers);
    if (all->count != layers.count) return KWR_OK;
    all->tagged =
        !all->layers[0].has_clear && !(all->layers[0].repeat_x && all->layers[0].repeat_y);
    for (uint32_t i = 0; i < all->count; i++) {
        const backdrop *layer = &all->layers[i];
        all->tagged |= layer->colors != all->layers[0].colors;
        const uint64_t parts[] = {layers.entries[i].layer->object.stamp, (uint64_t)layer->x,
                                  (uint64_t)layer->y};
        kwr_plan_note(site, parts, sizeof parts);
    }

    fill_table(all, site->ground, site->format);

    kwr_effect_node *node = kwr_plan_node(site, KWR_NODE_INDEXED, NULL);
    if (!node) return KWR_ERR_MEMORY;
    node->stores_all = *planned = true;
    node->background = site->ground;
    node->backdrops = all;
    return KWR_OK;
}

/* The row of its image that a layer shows at `y`, which may lie outside it. */
static int32_t image_row(const backdrop *layer, int32_t y) {
    y += layer->y;
    return layer->repeat_y && y >= layer->image->height ? y % layer->image->height : y;
}

/* How many rows from `y`, up to `most`, cross the top or the bottom of no image. */
static int32_t rows_alike(const backdrops *all, int32_t y, int32_t most) {
    for (uint32_t i = 0; i < all->count; i++) {
        int32_t row = image_row(&all->layers[i], y), height = all->layers[i].image->height;
        if (row < height) most = kwr_min(most, row < 0 ? -row : height - row);
    }
    return most;
}

/* Lays what a layer has in such rows from (x, y), over the packed rows of `band`. */
static void lay_indices(const backdrops *all, uint8_t tag, const kwr_sampling_kernels *kernels,
                        int32_t x, int32_t y, const kwr_index_rows *band) {
    const backdrop *layer = &all->layers[tag];
    const int32_t width = layer->image->width;
    x += layer->x, y = image_row(layer, y);
    if (layer->repeat_x && x >= width) x %= width;
    if (y < 0 || y >= layer->image->height) return;

    kwr_index_rows part = *band;
    part.from_pitch = layer->image->pitch;
    for (int32_t done = kwr_max(-x, 0); done < band->width && x + done < width;
         done += part.width) {
        part.width = kwr_min(band->width - done, width - x - done);
        part.to = band->to + done;
        part.tags = band->tags ? band->tags + done : NULL;
        part.from = kwr_image_at(layer->image, x + done, y);
        if (layer->repeat_x) x -= width;
        if (tag && layer->has_clear) {
            kernels->overlay_indices(part, layer->clear, tag);
            continue;
        }
        for (ptrdiff_t row = 0; row < part.height; row++) {
            memcpy(part.to + row * part.to_pitch, part.from + row * part.from_pitch,
                   (size_t)part.width);
            if (part.tags) memset(part.tags + row * part.to_pitch, tag, (size_t)part.width);
        }
    }
}

static void combine_band(const backdrops *all, const kwr_sampling_kernels *kernels, int32_t x,
                         int32_t y, const kwr_index_rows *band) {
    /* The ground is the entry after the last layer's, or else any clear colour. */
    const backdrop *back = &all->layers[0];
    if (!back->repeat_x || (uint32_t)image_row(back, y) >= (uint32_t)back->image->height) {
        size_t count = (size_t)band->width * (size_t)band->height;
        memset(band->to, band->tags ? 0 : back->clear.key, count);
        if (band->tags) memset(band->tags, (int)all->count, count);
    }
    for (uint32_t i = 0; i < all->count; i++) lay_indices(all, (uint8_t)i, kernels, x, y, band);
}

void kwr_draw_indexed(const kwr_effect_node *node, const kwr_kernels *kernels,
                      const kwr_pixel_surface *surface, kwr_format format) {
    const backdrops *all = node->backdrops;
    const kwr_bounds clip = surface->clip;
    const int bytes = kwr_pixel_bytes(format);
    uint8_t indices[BAND_BYTES], tags[BAND_BYTES];
    kwr_index_rows band = {.to = indices, .tags = all->tagged ? tags : NULL};
    for (int32_t x = clip.left; x < clip.right; x += SPAN) {
        band.to_pitch = band.width = kwr_min(clip.right - x, SPAN);
        uint8_t *to = surface->pixels + (x - clip.left) * bytes;
        for (int32_t y = clip.top; y < clip.bottom; y += band.height) {
            band.height = rows_alike(all, y, kwr_min(clip.bottom - y, BAND_BYTES / band.width));
            combine_band(all, kernels->sampling, x, y, &band);
            for (ptrdiff_t at = 0; at < band.height * band.width;
                 at += band.width, to += surface->pitch)
                kwr_look_up_colors(to, all->table, indices + at, band.tags ? tags + at : NULL,
                                   band.width, bytes);
        }
    }
}
