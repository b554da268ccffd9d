#include "formats/contents.h"

#include "formats/json.h"
#include "formats/map/load.h"

/* A game's own data may use any one of these names, so it takes two to tell a format. */
static const struct telling_keys {
    const char *keys[2];
    kwr_contents contents;
} json_formats[] = {
    {{"jsonVersion", "defs"}, KWR_HOLDS_LDTK_PROJECT},
    {{"layerInstances", "pxWid"}, KWR_HOLDS_LDTK_LEVEL},
    {{"layers", "tilesets"}, KWR_HOLDS_MAP},
    {{"layer", "entities"}, KWR_HOLDS_MAP},
    {{"frames", "meta"}, KWR_HOLDS_ATLAS},
    {{"textures", "meta"}, KWR_HOLDS_ATLAS},
    {{"tilewidth", "tilecount"}, KWR_HOLDS_TILESET},
    {{"tilewidth", "imagewidth"}, KWR_HOLDS_TILESET},
    {{"version", "rules"}, KWR_HOLDS_RULES},
};

static kwr_status look_at_json(kwr_engine *engine, const char *path, kwr_contents *out) {
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(engine, path, KWR_LDTK_MAX_BYTES, &text));
    bool seen[KWR_COUNT(json_formats)][2] = {0};
    *out = KWR_HOLDS_JSON;
    kwr_json_scan scan = kwr_json_scan_start(text.data, 0, text.size);
    for (kwr_json_scan_next(&scan); *out == KWR_HOLDS_JSON && kwr_json_scan_next(&scan);
         kwr_json_scan_skip(&scan))
        for (size_t i = 0; i < KWR_COUNT(json_formats); i++) {
            for (int key = 0; key < 2; key++)
                seen[i][key] |= kwr_json_scan_is(&scan, json_formats[i].keys[key]);
            if (seen[i][0] && seen[i][1]) *out = json_formats[i].contents;
        }
    kwr_free(engine, text.data);
    return KWR_OK;
}

/* By its first element. */
static kwr_contents look_at_text(const kwr_head *head) {
    char text[KWR_HEAD_SIZE + 1] = "";
    const char *at = memcpy(text, head->bytes, head->size);
    if (strstr(text, "/*JSON[*/")) return KWR_HOLDS_MAP;
    if (head->identity.type != KWR_FILE_XML) return KWR_HOLDS_UNKNOWN;
    do at = strchr(at, '<');
    while (at && (*++at == '?' || *at == '!'));
    if (!at) return KWR_HOLDS_UNKNOWN;
    if (!strncmp(at, "map ", 4) && strstr(at, "tilewidth")) return KWR_HOLDS_MAP;
    if (!strncmp(at, "tileset ", 8)) return KWR_HOLDS_TILESET;
    if (!strncmp(at, "font", 4) && strstr(at, "<common")) return KWR_HOLDS_FONT;
    return !strncmp(at, "template", 8) && strstr(at, "<object") ? KWR_HOLDS_TEMPLATE
                                                                : KWR_HOLDS_UNKNOWN;
}

kwr_status kwr_file_contents(kwr_engine *engine, const char *path, kwr_contents *out) {
    kwr_head head;
    *out = KWR_HOLDS_UNKNOWN;
    KWR_TRY(kwr_file_head(engine, path, &head));
    switch (head.identity.type) {
    case KWR_FILE_JSON: return look_at_json(engine, path, out);
    case KWR_FILE_UNKNOWN:
    case KWR_FILE_XML: *out = look_at_text(&head); break;
    case KWR_FILE_FOREIGN: *out = KWR_HOLDS_FOREIGN; break;
    case KWR_FILE_PNG:
    case KWR_FILE_JPEG:
    case KWR_FILE_GIF:
    case KWR_FILE_BMP: *out = KWR_HOLDS_IMAGE; break;
    case KWR_FILE_ASEPRITE: *out = KWR_HOLDS_ATLAS; break;
    case KWR_FILE_WAV:
    case KWR_FILE_OGG:
    case KWR_FILE_MP3: *out = KWR_HOLDS_SOUND; break;
    case KWR_FILE_TRUETYPE:
    case KWR_FILE_BMFONT: *out = KWR_HOLDS_FONT; break;
    case KWR_FILE_ZIP: *out = KWR_HOLDS_ARCHIVE; break;
    }
    return KWR_OK;
}

kwr_status kwr_art_contents(kwr_engine *engine, const char *path, kwr_contents *out) {
    bool json = kwr_path_ends_with(path, ".json");
    bool aseprite = kwr_path_ends_with(path, ".aseprite") || kwr_path_ends_with(path, ".ase");
    *out = json || aseprite            ? KWR_HOLDS_ATLAS
           : kwr_path_is_tileset(path) ? KWR_HOLDS_TILESET
                                       : KWR_HOLDS_IMAGE;
    if (!json) return KWR_OK;

    /* Tiled's tilesets can end in .json too. */
    kwr_path normal;
    KWR_TRY(kwr_path_normalize(engine, path, &normal));
    if (kwr_asset_find(engine, &(kwr_asset_name){KWR_KIND_TILESET, 0, normal.text})) return KWR_OK;
    kwr_contents found = KWR_HOLDS_TILESET;
    if (!kwr_asset_find(engine, &(kwr_asset_name){KWR_KIND_MAP, KWR_MAP_OF_TILESET, normal.text}))
        KWR_TRY(kwr_file_contents(engine, normal.text, &found));
    if (found == KWR_HOLDS_TILESET) *out = found;
    return KWR_OK;
}
