/* The images that maps name or embed.
 *
 * Makers add every tileset of a game to each map, and leave tiles in them whose files are long
 * gone. So a tileset's image is at first only measured, and what is wrong with it only noted. It is
 * decoded, or its fault becomes an error, when the map uses one of its tiles. */
#include "formats/map/tree/loader.h"

#include "base/text.h"
#include "formats/art/image.h"

struct kwr_tile_image {
    struct kwr_tile_image *next;
    const char *file, *path; /* The former names the latter. */
    const kwr_node *field;
    kwr_rgb key;
    bool keyed, used;
    kwr_status status;
    const char *fault;
};

/* It comes with or without the #, and is saved with it. */
static bool read_key(kwr_loader *loader, kwr_node *node, kwr_rgb *key) {
    const char *text = kwr_node_text(loader, node, "transparentcolor", "");
    if (!*text) return false;
    if (!kwr_parse_hex_color(text + (*text == '#'), key)) {
        kwr_load_warn(loader, node, "the transparent colour \"%s\" is ignored", text);
        return false;
    }
    char tidy[8];
    kwr_format_text(tidy, sizeof tidy, "#%06x", (unsigned)(*key &= KWR_WHITE));
    kwr_node_set_text(loader, node, "transparentcolor", kwr_load_text(loader, tidy));
    return true;
}

/* False if the node has no image. One that is embedded has no path. */
static bool find_image(kwr_loader *loader, kwr_node *node, bool keyed, kwr_tile_image *out) {
    kwr_node *field = kwr_node_get(node, "image");
    *out = (kwr_tile_image){.file = loader->path, .path = "", .field = field};
    out->keyed = keyed && read_key(loader, node, &out->key);
    const char *written = kwr_node_text(loader, field, NULL, "");
    if (!*written || loader->stopped) return false;
    if (!kwr_is_data_url(written))
        kwr_load_note_file(loader, out->path = kwr_node_path(loader, field, NULL));
    return true;
}

static kwr_status decode(kwr_loader *loader, const kwr_tile_image *from, kwr_image *out) {
    const kwr_rgb *key = from->keyed ? &from->key : NULL;
    const char *written = kwr_node_text(loader, from->field, NULL, "");
    return kwr_is_data_url(written) ? kwr_image_of_data_url(loader->engine, written, key, out)
                                    : kwr_image_load(loader->engine, from->path, key, out);
}

kwr_image kwr_build_image(kwr_loader *loader, kwr_node *node, const char **path) {
    kwr_tile_image found;
    kwr_image image = {0};
    if (find_image(loader, node, true, &found))
        kwr_load_try(loader, found.field, decode(loader, &found, &image));
    *path = found.path;
    return image;
}

static uint64_t key_of(const kwr_tileset_entry *tileset, uint32_t tile) {
    return kwr_mix(kwr_mix((uintptr_t)tileset) + tile);
}

kwr_image kwr_note_tile_image(kwr_loader *loader, kwr_node *node, kwr_tileset_entry *tileset,
                              uint32_t tile, kwr_rect *size) {
    kwr_engine *engine = loader->engine;
    kwr_image image = {0};
    kwr_tile_image *noted = kwr_load_scratch(loader, 1, sizeof *noted);
    /* Tiled ignores a transparent colour on a tile's own image. */
    if (!noted || !find_image(loader, node, tile == KWR_NO_TILE, noted)) return image;
    if (tile == KWR_NO_TILE) tileset->data.image_path = noted->path;
    kwr_load_remember(loader, &loader->tile_images, key_of(tileset, tile), noted);
    noted->next = loader->last_tile_image;
    loader->last_tile_image = noted;

    if (*noted->path && !loader->checking) {
        noted->status =
            kwr_image_declare(engine, noted->path, noted->keyed ? &noted->key : NULL, &image, size);
    } else if ((noted->status = decode(loader, noted, &image)) == KWR_OK) {
        kwr_image_desc desc = KWR_IMAGE_DESC;
        kwr_image_get(engine, image, &desc);
        *size = (kwr_rect){0, 0, desc.width, desc.height};
    }
    if (noted->status == KWR_ERR_MEMORY) kwr_load_try(loader, noted->field, noted->status);
    else if (noted->status != KWR_OK) noted->fault = kwr_load_text(loader, engine->message);
    return image;
}

bool kwr_use_tile_image(kwr_loader *loader, const kwr_tileset_entry *tileset, uint32_t tile) {
    kwr_tile_image *noted = kwr_table_get(&loader->tile_images, key_of(tileset, KWR_NO_TILE));
    if (!noted) noted = kwr_table_get(&loader->tile_images, key_of(tileset, tile));
    if (!noted || noted->used) return !noted || noted->status == KWR_OK;
    noted->used = true;
    if (noted->fault) kwr_set_message(loader->engine, "%s", noted->fault);
    else if (*noted->path) noted->status = decode(loader, noted, &(kwr_image){0});
    const char *outer = loader->path;
    loader->path = noted->file;
    kwr_load_try(loader, noted->field, noted->status);
    loader->path = outer;
    return noted->status == KWR_OK;
}

void kwr_warn_of_unused_images(kwr_loader *loader) {
    const char *outer = loader->path;
    for (const kwr_tile_image *noted = loader->last_tile_image; noted && !loader->stopped;
         noted = noted->next) {
        loader->path = noted->file;
        if (noted->fault && !noted->used)
            kwr_load_warn(loader, noted->field, "%s; the map has none of its tiles", noted->fault);
    }
    loader->path = outer;
}
