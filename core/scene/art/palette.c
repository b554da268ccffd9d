#include "base/asset.h"
#include "base/io.h"
#include "scene/art/image.h"

void kwr_colors_write(kwr_colors *colors, uint32_t first, uint32_t count, const kwr_color *from) {
    for (uint32_t i = 0; i < count; i++) {
        colors->straight[first + i] = from[i];
        colors->premultiplied[first + i] = kwr_premultiply(from[i]);
    }
}

static void transfer_palette(kwr_io *io, kwr_object *object) {
    kwr_colors *colors = &((kwr_palette_object *)object)->colors;
    uint16_t used = KWR_PALETTE_SIZE;
    while (used && !colors->straight[used - 1]) used--;
    KWR_IO(io, used);
    if (!kwr_io_check(io, used <= KWR_PALETTE_SIZE)) return;
    kwr_io_integers(io, colors->straight, used, sizeof(kwr_color));
    if (!kwr_io_restoring(io)) return;
    kwr_colors_write(colors, 0, used, colors->straight);
    kwr_touch_art(io->engine, object);
}

static void release_palette(kwr_engine *engine, kwr_object *object) {
    kwr_touch_art(engine, object);
}

const kwr_kind kwr_palette_kind = {
    .code = KWR_KIND_PALETTE,
    .size = sizeof(kwr_palette_object),
    .transfer = KWR_TRANSFER(transfer_palette),
    .release = release_palette,
};

kwr_status kwr_check_palette(kwr_engine *engine, kwr_palette palette) {
    return !palette.id || kwr_object_find(engine, palette.id, KWR_KIND_PALETTE) ? KWR_OK
                                                                                : KWR_ERR_HANDLE;
}

static kwr_status check_entries(kwr_engine *engine, uint32_t first, uint32_t count) {
    if ((uint64_t)first + count <= KWR_PALETTE_SIZE) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "%u colours from entry %u pass a palette's %d",
                    (unsigned)count, (unsigned)first, KWR_PALETTE_SIZE);
}

kwr_status kwr_palette_create(kwr_engine *engine, const kwr_color *colors, uint32_t count,
                              kwr_palette *out) {
    out->id = 0;
    KWR_TRY(check_entries(engine, 0, count));
    kwr_palette_object *palette = kwr_object_create(engine, &kwr_palette_kind, NULL);
    if (!palette) return KWR_ERR_MEMORY;
    kwr_colors_write(&palette->colors, 0, count, colors);
    out->id = palette->object.id;
    return KWR_OK;
}

kwr_status kwr_palette_read(kwr_engine *engine, kwr_palette palette, uint32_t first, uint32_t count,
                            kwr_color *out) {
    const kwr_palette_object *found = kwr_object_find(engine, palette.id, KWR_KIND_PALETTE);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_entries(engine, first, count));
    if (count) memcpy(out, found->colors.straight + first, count * sizeof *out);
    return KWR_OK;
}

kwr_status kwr_palette_write(kwr_engine *engine, kwr_palette palette, uint32_t first,
                             const kwr_color *colors, uint32_t count) {
    kwr_palette_object *found = kwr_object_find(engine, palette.id, KWR_KIND_PALETTE);
    if (!found) return KWR_ERR_HANDLE;
    KWR_TRY(check_entries(engine, first, count));
    KWR_TRY(kwr_check_changeable(engine, &found->object));
    /* Writing what is there already keeps the tile cache. */
    if (!count || memcmp(found->colors.straight + first, colors, count * sizeof *colors) == 0)
        return KWR_OK;
    kwr_colors_write(&found->colors, first, count, colors);
    kwr_touch_art(engine, &found->object);
    return KWR_OK;
}

kwr_status kwr_palette_cycle(kwr_engine *engine, kwr_palette palette, uint32_t first,
                             uint32_t count, int32_t places) {
    kwr_color after[KWR_PALETTE_SIZE];
    KWR_TRY(kwr_palette_read(engine, palette, first, count, after));
    if (count == 0) return KWR_OK;
    uint32_t shift = (uint32_t)kwr_floor_modulo(places, count);
    KWR_TRY(kwr_palette_read(engine, palette, first, count - shift, after + shift));
    KWR_TRY(kwr_palette_read(engine, palette, first + count - shift, shift, after));
    return kwr_palette_write(engine, palette, first, after, count);
}

static kwr_color mix(kwr_color from, kwr_color to, uint32_t amount) {
    kwr_color mixed = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t sum = (from >> shift & 255) * (KWR_ONE - amount) + (to >> shift & 255) * amount;
        mixed |= (sum + KWR_ONE / 2) >> 16 << shift;
    }
    return mixed;
}

kwr_status kwr_palette_fade(kwr_engine *engine, kwr_palette palette, kwr_palette from,
                            kwr_palette to, kwr_fixed amount) {
    kwr_color colors[KWR_PALETTE_SIZE];
    KWR_TRY(kwr_palette_read(engine, from, 0, KWR_PALETTE_SIZE, colors));
    const kwr_palette_object *end = kwr_object_find(engine, to.id, KWR_KIND_PALETTE);
    if (!end) return KWR_ERR_HANDLE;
    KWR_TRY(kwr_check_fixed(engine, "the amount of a fade", amount, 0, KWR_ONE));
    for (int i = 0; i < KWR_PALETTE_SIZE; i++)
        colors[i] = mix(colors[i], end->colors.straight[i], (uint32_t)amount);
    return kwr_palette_write(engine, palette, 0, colors, KWR_PALETTE_SIZE);
}
