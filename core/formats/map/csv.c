/* A bare grid of tile ids, as Tiled exports and Phaser reads it: from 0, with -1 for none. */
#include "formats/map/cells/cells.h"

#include "base/text.h"

#include <math.h>

#define LARGEST_FILE ((size_t)1 << 30)
#define SEPARATORS ",;\t"
#define PADDING " \""
#define DEFAULT_CELL_SIZE 16

typedef struct line {
    const char *start, *end; /* Without any separators at its end. */
    const char *next;
    uint32_t number;
} line;

/* Passes over blank lines. One with only separators is a row of empty cells. */
static bool next_line(line *at) {
    while (*at->next) {
        at->start = at->next;
        at->end = at->start + strcspn(at->start, "\r\n");
        at->next = at->end + (at->end[0] == '\r' && at->end[1] == '\n' ? 2 : *at->end != '\0');
        at->number++;
        bool blank = at->start + strspn(at->start, " ") >= at->end;
        while (at->end > at->start && strchr(SEPARATORS PADDING, at->end[-1])) at->end--;
        if (!blank) return true;
    }
    return false;
}

static int64_t fields_in(const line *row) {
    int64_t count = 1;
    for (const char *c = row->start; c < row->end; c++)
        count += *c == ',' || *c == ';' || *c == '\t';
    return count;
}

/* Flipped tiles come as signed numbers. */
static bool read_field(const char **at, const char *end, kwr_cell *out) {
    const char *start = *at + strspn(*at, PADDING);
    bool blank = start >= end || strchr(SEPARATORS, *start);
    double number = -1;
    const char *after = blank ? start : kwr_scan_number(start, &number);
    if (!after || number != floor(number) || fabs(number) > UINT32_MAX) return false;
    int64_t id = (int64_t)number;
    *at = blank ? start : after + strspn(after, PADDING);
    *out = id == -1 ? 0 : (kwr_cell)id + 1;
    bool in_range =
        id == -1 || (id >= INT32_MIN && ((kwr_cell)id & KWR_CELL_NUMBER) <= KWR_TILE_MAX_ID);
    return in_range && (*at >= end || strchr(SEPARATORS, *(*at)++));
}

static void read_rows(kwr_loader *loader, const char *text, int64_t width) {
    for (line row = {.next = text}; !loader->stopped && next_line(&row);) {
        const char *at = row.start;
        for (int64_t column = 0; column < width; column++) {
            kwr_node place = {.line = row.number,
                              .column = (uint32_t)(at - row.start + 1) & 0xfffffffU};
            const char *field = at;
            kwr_cell cell = 0;
            if (at < row.end && !read_field(&at, row.end, &cell)) {
                kwr_load_error(loader, &place, "\"%.*s\" is not a tile's id",
                               (int)kwr_min64((int64_t)strcspn(field, SEPARATORS "\r\n"), 40),
                               field);
                return;
            }
            kwr_cell_data_put(loader, cell);
        }
    }
}

/* level.csv takes level.tsx or level.tsj, and the size of its tiles. */
static bool add_tileset_beside(kwr_loader *loader, kwr_node *map) {
    static const char *const endings[] = {"tsx", "tsj"};
    for (size_t i = 0; i < KWR_COUNT(endings); i++) {
        kwr_path path;
        kwr_format_text(path.text, sizeof path.text, "%.*s%s", (int)strlen(loader->path) - 3,
                        loader->path, endings[i]);
        if (!kwr_file_exists(loader->engine, path.text)) continue;
        const char *kept = kwr_load_text(loader, path.text);
        const kwr_node *tileset = kwr_load_enter(loader, NULL, kept, "tileset");
        if (!tileset) return false;
        int32_t width = kwr_node_int(loader, tileset, "tilewidth", 1, KWR_IMAGE_MAX_SIDE, 1);
        int32_t height = kwr_node_int(loader, tileset, "tileheight", 1, KWR_IMAGE_MAX_SIDE, 1);
        kwr_load_leave(loader);
        kwr_node_set_number(loader, map, "tilewidth", width);
        kwr_node_set_number(loader, map, "tileheight", height);
        kwr_node *all = kwr_node_ensure(loader, map, "tilesets", KWR_NODE_ARRAY);
        kwr_node_set_text(loader, kwr_node_add(loader, all, "", KWR_NODE_OBJECT), "source",
                          kwr_path_name(kept));
        return true;
    }
    return false;
}

static kwr_node *convert(kwr_loader *loader, const char *text) {
    int64_t width = 0, height = 0;
    for (line row = {.next = text}; next_line(&row); height++)
        width = kwr_max64(width, fields_in(&row));
    if (height == 0) {
        kwr_load_error(loader, NULL, "is empty");
        return NULL;
    }
    kwr_node *map = kwr_node_create(loader, KWR_NODE_OBJECT, (kwr_text_place){0});
    kwr_node_set_number(loader, map, "width", (double)width);
    kwr_node_set_number(loader, map, "height", (double)height);
    kwr_node_set_number(loader, map, "tilewidth", DEFAULT_CELL_SIZE);
    kwr_node_set_number(loader, map, "tileheight", DEFAULT_CELL_SIZE);
    kwr_node *layers = kwr_node_add(loader, map, "layers", KWR_NODE_ARRAY);
    kwr_node *layer = kwr_node_add(loader, layers, "", KWR_NODE_OBJECT);
    kwr_node_set_text(loader, layer, "type", "tilelayer");
    kwr_node_set_text(loader, layer, "name", "tiles");
    kwr_cell_data *cells = kwr_cell_data_open(loader, layer);
    if (!cells) return NULL;
    kwr_cell_data_begin(loader, map, NULL);
    read_rows(loader, text, width);
    kwr_cell_data_end(loader, true);
    cells->unchecked = !add_tileset_beside(loader, map);
    return loader->stopped ? NULL : map;
}

kwr_node *kwr_read_csv(kwr_loader *loader) {
    kwr_bytes text;
    if (!kwr_load_try(loader, NULL,
                      kwr_file_read_text(loader->engine, loader->path, LARGEST_FILE, &text)))
        return NULL;
    kwr_node *map = NULL;
    if (strlen(text.data) == text.size) map = convert(loader, text.data);
    else kwr_load_error(loader, NULL, "is not text");
    kwr_free(loader->engine, text.data);
    return map;
}
