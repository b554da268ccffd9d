/* A tileset is these records, with places counted from the first:
 *   one              tiles, whether ids are indices, the place of the animations' list, its length
 *   three a tile     id, its animation's place or zero, offset; picture; size, trim, box, turned
 *   one an animation its place
 * and an animation is:
 *   one              frames, the last one that time reaches, its length or zero if it stays
 *   one a frame      tile, zero, the time of its end */
#include "platform/gl/renderer.h"

enum { TILE_RECORDS = 3, BAND_WORDS = 1 << 16 };

static void pack_row(const kwr_image_object *image, int32_t y, uint32_t *words, uint32_t count) {
    const uint8_t *row = kwr_image_at(image, 0, y);
    if (!image->colors) {
        memcpy(words, row, count * sizeof *words);
        return;
    }
    memset(words, 0, count * sizeof *words);
    for (int32_t x = 0; x < image->width; x++) words[x / 4] |= (uint32_t)row[x] << x % 4 * 8;
}

static uint32_t words_a_row(const kwr_image_object *image) {
    return (uint32_t)(image->colors ? (image->width + 3) / 4 : image->width);
}

static kwr_status upload_image(kwr_gl *gl, const kwr_image_object *image, kwr_gl_copy *copy) {
    uint32_t pitch = words_a_row(image), height = (uint32_t)image->height;
    uint32_t band_rows = (uint32_t)kwr_min64(BAND_WORDS / pitch, height);
    if (image->colors)
        KWR_TRY(kwr_gl_store(gl, KWR_GL_WORDS, &copy->colors, image->colors->premultiplied,
                             KWR_PALETTE_SIZE));
    KWR_TRY(kwr_gl_resize_block(gl, KWR_GL_PIXELS, &copy->pixels, (uint64_t)pitch * height));
    uint32_t *band = kwr_resize(gl->engine, NULL, band_rows * pitch, sizeof *band);
    if (!band) return KWR_ERR_MEMORY;
    for (uint32_t top = 0; top < height; top += band_rows) {
        uint32_t rows = (uint32_t)kwr_min64(band_rows, height - top);
        for (uint32_t y = 0; y < rows; y++)
            pack_row(image, (int32_t)(top + y), band + y * pitch, pitch);
        kwr_gl_write(gl, KWR_GL_PIXELS, copy->pixels.address + top * pitch, band, rows * pitch);
    }

    kwr_free(gl->engine, band);
    copy->stamp = image->object.stamp;
    return KWR_OK;
}

kwr_status kwr_gl_image(kwr_gl *gl, const kwr_image_object *image, kwr_gl_record *out) {
    kwr_gl_copy *copy = kwr_gl_copy_of(gl, image->object.id);
    if (!copy) return KWR_ERR_MEMORY;
    if (copy->stamp != image->object.stamp) KWR_TRY(upload_image(gl, image, copy));
    *out = (kwr_gl_record){copy->pixels.address * 4, image->colors ? 1 : 4, words_a_row(image) * 4,
                           copy->colors.address};
    return KWR_OK;
}

kwr_status kwr_gl_palette(kwr_gl *gl, kwr_id id, uint32_t *out) {
    const kwr_palette_object *palette = kwr_object_peek(gl->engine, id, KWR_KIND_PALETTE);
    *out = 0;
    if (!palette) return KWR_OK;
    kwr_gl_copy *copy = kwr_gl_copy_of(gl, id);
    if (!copy) return KWR_ERR_MEMORY;
    if (copy->stamp != palette->object.stamp)
        KWR_TRY(kwr_gl_store(gl, KWR_GL_WORDS, &copy->colors, palette->colors.premultiplied,
                             KWR_PALETTE_SIZE));
    copy->stamp = palette->object.stamp;
    *out = copy->colors.address;
    return KWR_OK;
}

kwr_status kwr_gl_add_animations(kwr_gl *gl, kwr_animation *const *animations, uint32_t count) {
    kwr_gl_mirror *mirror = gl->mirror;
    uint32_t list = mirror->records.count;
    if (!kwr_gl_add_records(gl, count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < count; i++) {
        const kwr_animation *animation = animations[i];
        uint32_t frames = animation->frames.count;
        mirror->records.items[list + i].x = mirror->records.count;
        kwr_gl_record *head = kwr_gl_add_records(gl, 1 + frames);
        if (!head) return KWR_ERR_MEMORY;
        *head = kwr_gl_pair(frames, animation->stays ? 0 : animation->length);
        while (head->y + 1 < frames && animation->frames.items[head->y].milliseconds) head->y++;
        kwr_time end = 0;
        for (uint32_t frame = 0; frame < frames; frame++) {
            end += KWR_MILLISECONDS(animation->frames.items[frame].milliseconds);
            head[1 + frame] = kwr_gl_pair(animation->frames.items[frame].tile, end);
        }
    }
    return KWR_OK;
}

/* It has no size if its image is gone. */
static kwr_status describe_tile(kwr_gl *gl, kwr_id source, uint32_t id, kwr_gl_record *out) {
    kwr_cached_tile cached;
    kwr_gl_record image;
    out[0].x = id;
    if (!kwr_describe_tile(gl->engine, (kwr_tile_key){.source = source, .tile = id}, &cached)) {
        gl->mirror->misses_images = true;
        return KWR_OK;
    }

    KWR_TRY(kwr_gl_image(gl, cached.image, &image));
    image.x += (uint32_t)cached.source.x * image.y + (uint32_t)cached.source.y * image.z;
    if (cached.turned)
        image = (kwr_gl_record){image.x + (uint32_t)(cached.height - 1) * image.y, image.z,
                                0 - image.y, image.w};
    out[0].z = (uint32_t)cached.offset_x;
    out[0].w = (uint32_t)cached.offset_y;
    out[1] = image;
    out[2] = (kwr_gl_record){kwr_gl_halves(cached.width, cached.height),
                             kwr_gl_halves(cached.x, cached.y),
                             kwr_gl_halves(cached.box_width, cached.box_height), cached.turned};
    return KWR_OK;
}

static kwr_status add_tile_animations(kwr_gl *gl, const kwr_tileset_object *tileset) {
    uint32_t list = gl->mirror->records.count;
    KWR_TRY(kwr_gl_add_animations(gl, tileset->animations.items, tileset->animations.count));
    kwr_gl_record *records = gl->mirror->records.items;
    records->z = list;
    records->w = tileset->animations.count;
    for (uint32_t i = 0; i < tileset->animations.count; i++) {
        const kwr_animation *animation = tileset->animations.items[i];
        uint32_t index = kwr_tile_index(tileset, animation->tile);
        if (index != KWR_NO_TILE && kwr_animation_of(tileset, animation->tile) == animation)
            records[1 + index * TILE_RECORDS].y = records[list + i].x;
    }
    return KWR_OK;
}

static kwr_status describe_tileset(kwr_gl *gl, kwr_id id) {
    const kwr_tileset_object *tileset = kwr_object_peek(gl->engine, id, KWR_KIND_TILESET);
    uint32_t count = tileset ? tileset->desc.tile_count : 1;
    gl->mirror->records.count = 0;
    kwr_gl_record *head = kwr_gl_add_records(gl, 1 + count * TILE_RECORDS);
    if (!head) return KWR_ERR_MEMORY;
    *head = (kwr_gl_record){.x = count, .y = true};
    for (uint32_t index = 0; index < count; index++) {
        uint32_t tile = tileset ? kwr_tile_at(tileset, index).id : 0;
        head->y &= tile == index;
        KWR_TRY(describe_tile(gl, id, tile, head + 1 + index * TILE_RECORDS));
    }
    return tileset ? add_tile_animations(gl, tileset) : KWR_OK;
}

kwr_status kwr_gl_tileset(kwr_gl *gl, kwr_id id, uint32_t *out) {
    kwr_gl_mirror *mirror = gl->mirror;
    const kwr_object *source = kwr_object_peek(gl->engine, id, kwr_id_kind(id));
    *out = 0;
    if (!source) return KWR_OK;
    kwr_gl_copy *copy = kwr_gl_copy_of(gl, id);
    if (!copy) return KWR_ERR_MEMORY;
    if (!copy->table.size || copy->stamp != source->stamp ||
        copy->images_version != mirror->images_version) {
        KWR_TRY(describe_tileset(gl, id));
        KWR_TRY(kwr_gl_keep_table(gl, copy, mirror->records.items, mirror->records.count));
        copy->stamp = source->stamp;
        copy->images_version = mirror->images_version;
    }
    *out = copy->table.address;
    return KWR_OK;
}
