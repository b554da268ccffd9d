/* The images that maps name or embed. */
#include "formats/map/tree/loader.h"

#include "base/text.h"
#include "formats/art/image.h"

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

kwr_image kwr_build_image(kwr_loader *loader, kwr_node *node, bool keyed, const char **path) {
    kwr_image image = {0};
    kwr_rgb color = 0;
    const kwr_rgb *key = keyed && read_key(loader, node, &color) ? &color : NULL;
    kwr_node *field = kwr_node_get(node, "image");
    const char *written = kwr_node_text(loader, field, NULL, "");
    *path = "";
    if (!*written || loader->stopped) return image;
    kwr_status status = KWR_OK;
    if (kwr_is_data_url(written)) {
        status = kwr_image_of_data_url(loader->engine, written, key, &image);
    } else {
        *path = kwr_node_path(loader, field, NULL);
        kwr_load_note_file(loader, *path);
        status = kwr_image_load(loader->engine, *path, key, &image);
    }
    return kwr_load_try(loader, field, status) ? image : (kwr_image){0};
}
