/* The tilesets of a level: those of the project that it uses, and one for each IntGrid. */
#include "formats/map/ldtk/ldtk.h"

/* A tag of one tile, or its custom data. */
typedef struct kwr_ldtk_note {
    struct kwr_ldtk_note *next;
    const char *tag, *data;
} note;

kwr_node *kwr_ldtk_add_tileset(kwr_ldtk_writer *w, const char *name, const kwr_tileset_desc *desc,
                               uint32_t first_number) {
    kwr_loader *loader = w->loader;
    kwr_tileset made;
    kwr_node *tileset = kwr_node_add(loader, w->tilesets, "", KWR_NODE_OBJECT);
    kwr_node *ready = kwr_node_add(loader, tileset, "tileset", KWR_NODE_MADE);
    if (loader->stopped ||
        !kwr_load_try(loader, tileset, kwr_tileset_create(loader->engine, desc, &made)))
        return NULL;
    ready->made = made.id;
    kwr_node_set_text(loader, tileset, "name", kwr_load_text(loader, name));
    kwr_node_set_number(loader, tileset, "firstgid", first_number);
    return kwr_node_add(loader, tileset, "tiles", KWR_NODE_ARRAY);
}

static void add_guessed(kwr_ldtk_writer *w, kwr_node *to, const char *name, const char *text) {
    double number = 0;
    int flag = kwr_word_index("false true", text);
    if (flag >= 0) kwr_ldtk_add_flag(w, to, name, flag);
    else if (kwr_parse_number(text, &number)) kwr_ldtk_add_number(w, to, name, number);
    else kwr_ldtk_add_text(w, to, name, text);
}

static char *trimmed(char *text) {
    char *end = text + strlen(text);
    while (end > text && (uint8_t)end[-1] <= ' ') *--end = '\0';
    return text + strspn(text, " \t");
}

/* Custom data is free text. Makers put a JSON object there, or lines like "foot = 2". */
static void add_custom_data(kwr_ldtk_writer *w, kwr_node *to, const char *data) {
    cJSON *json = data[strspn(data, " \t\r\n")] == '{' ? cJSON_Parse(data) : NULL;
    for (const cJSON *item = json ? json->child : NULL; item; item = item->next) {
        if (cJSON_IsBool(item)) kwr_ldtk_add_flag(w, to, item->string, cJSON_IsTrue(item));
        if (cJSON_IsNumber(item)) kwr_ldtk_add_number(w, to, item->string, item->valuedouble);
        if (cJSON_IsString(item)) kwr_ldtk_add_text(w, to, item->string, item->valuestring);
    }
    cJSON_Delete(json);

    for (const char *next = data; !json && *next; next += *next == '\n') {
        char line[256] = "";
        size_t length = strcspn(next, "\n");
        char *mark = length < sizeof line ? strpbrk(memcpy(line, next, length), "=:") : NULL;
        next += length;
        if (!mark) continue;
        *mark = '\0';
        add_guessed(w, to, trimmed(line), trimmed(mark + 1));
    }
    kwr_ldtk_add_text(w, to, "data", data);
}

bool kwr_ldtk_describe_tile(kwr_ldtk_writer *w, kwr_node *tiles, uint32_t id,
                            const kwr_ldtk_sheet *sheet, uint32_t of) {
    kwr_loader *loader = w->loader;
    const note *first = sheet && sheet->notes && of != KWR_NO_TILE ? sheet->notes[of] : NULL;
    if (!first) return false;
    kwr_node *tile = kwr_node_add(loader, tiles, "", KWR_NODE_OBJECT);
    kwr_node *properties = kwr_node_add(loader, tile, "properties", KWR_NODE_ARRAY);
    kwr_node *tags = kwr_ldtk_add_property(w, properties, "tags", "list", KWR_NODE_ARRAY);
    kwr_node_set_number(loader, tile, "id", id);
    /* Notes are last to first, so the class ends up as the first tag. */
    for (const note *said = first; said; said = said->next) {
        if (said->data) add_custom_data(w, properties, said->data);
        if (!said->tag) continue;
        kwr_ldtk_add_text(w, tags, "", said->tag);
        kwr_ldtk_add_flag(w, properties, said->tag, true);
        kwr_node_set_text(loader, tile, "type", said->tag);
    }
    return true;
}

static void add_note(kwr_ldtk_writer *w, kwr_ldtk_sheet *sheet, const kwr_node *tile, note said) {
    int32_t count = sheet->tileset->columns * sheet->tileset->rows;
    int32_t id = kwr_node_int(w->loader, tile, NULL, INT32_MIN, INT32_MAX, -1);
    if (id < 0 || id >= count) return; /* The image was larger once. */
    if (!sheet->notes) sheet->notes = kwr_load_scratch(w->loader, (size_t)count, sizeof(note *));
    note *added = sheet->notes ? kwr_load_scratch(w->loader, 1, sizeof *added) : NULL;
    if (!added) return;
    *added = (note){sheet->notes[id], said.tag, said.data};
    sheet->notes[id] = added;
}

static void read_notes(kwr_ldtk_writer *w, kwr_ldtk_sheet *sheet) {
    KWR_EACH_NODE (tag, kwr_node_objects(w->loader, sheet->tileset->node, "enumTags")) {
        note said = {.tag = kwr_ldtk_text(w, tag, "enumValueId")};
        KWR_EACH_NODE (tile, kwr_node_items(w->loader, tag, "tileIds"))
            add_note(w, sheet, tile, said);
    }
    KWR_EACH_NODE (item, kwr_node_objects(w->loader, sheet->tileset->node, "customData"))
        add_note(w, sheet, kwr_node_get(item, "tileId"),
                 (note){.data = kwr_node_text(w->loader, item, "data", "")});
}

/* A plain grid, unless that would number the tiles otherwise than LDtk does. */
static void cut_tiles(kwr_ldtk_writer *w, const kwr_ldtk_tileset *set, kwr_tileset_desc *desc) {
    kwr_image_desc image = KWR_IMAGE_DESC;
    kwr_image_get(w->loader->engine, desc->image, &image);
    int32_t step = set->grid + set->spacing, slack = set->spacing - set->padding;
    desc->tile_width = desc->tile_height = set->grid;
    desc->margin = set->padding;
    desc->spacing = set->spacing;
    if ((image.width + slack) / step == set->columns && (image.height + slack) / step == set->rows)
        return;

    kwr_tile_desc *tiles =
        kwr_load_scratch(w->loader, (size_t)set->columns * (size_t)set->rows, sizeof *tiles);
    desc->tiles = tiles;
    for (int32_t id = 0; tiles && id < set->columns * set->rows; id++) {
        kwr_rect whole = {set->padding + id % set->columns * step,
                          set->padding + id / set->columns * step, set->grid, set->grid};
        kwr_rect source = kwr_rect_intersect(whole, (kwr_rect){0, 0, image.width, image.height});
        if (!kwr_rect_empty(source))
            tiles[desc->tile_count++] =
                (kwr_tile_desc){sizeof *tiles, (uint32_t)id, .source = source, .width = set->grid,
                                .height = set->grid};
    }
}

static void add_sheet(kwr_ldtk_writer *w, kwr_ldtk_sheet *sheet) {
    kwr_loader *loader = w->loader;
    const kwr_ldtk_tileset *set = sheet->tileset;
    const char *path = kwr_load_text(loader, set->image);
    kwr_load_note_file(loader, path);
    if (!set->columns || !set->rows || set->columns * set->rows > KWR_TILESET_MAX_TILES)
        kwr_load_error(loader, set->node, "a tileset must have from 1 to %d tiles",
                       KWR_TILESET_MAX_TILES);
    else if (!loader->stopped)
        kwr_load_try(loader, kwr_node_get(set->node, "relPath"),
                     kwr_image_load(loader->engine, path, NULL, &sheet->image));
    if (!sheet->image.id) return;
    kwr_tileset_desc desc = {.size = sizeof desc, .image = sheet->image};
    cut_tiles(w, set, &desc);

    /* Its handle follows from its uid, so that it outlasts any edit of the level. */
    kwr_asset *asset = loader->engine->loading;
    uint64_t made = asset->objects_made;
    asset->objects_made = ((uint64_t)1 << 33) + (uint64_t)set->uid;
    kwr_node *tiles = kwr_ldtk_add_tileset(w, set->name, &desc, set->first_number);
    asset->objects_made = made;
    if (tiles) kwr_node_set_text(loader, w->tilesets->first, "image", path);

    read_notes(w, sheet);
    for (uint32_t id = 0; sheet->notes && id < (uint32_t)(set->columns * set->rows); id++)
        kwr_ldtk_describe_tile(w, tiles, id, sheet, id);
}

const kwr_ldtk_sheet *kwr_ldtk_use_sheet(kwr_ldtk_writer *w, const kwr_node *from, int32_t uid) {
    kwr_loader *loader = w->loader;
    kwr_ldtk_sheet *sheet = kwr_table_get(&w->sheets, (uint64_t)uid);
    if (sheet) return sheet->image.id ? sheet : NULL;
    sheet = kwr_load_scratch(loader, 1, sizeof *sheet);
    if (!sheet || !kwr_load_remember(loader, &w->sheets, (uint64_t)uid, sheet)) return NULL;
    sheet->tileset = kwr_ldtk_find(w->project->tilesets_by_uid, (uint64_t)uid);
    if (!sheet->tileset || !*sheet->tileset->image) {
        kwr_load_warn(loader, from, "this layer's tileset %s, so its tiles draw nothing",
                      sheet->tileset && kwr_node_get(sheet->tileset->node, "embedAtlas")
                          ? "is built into LDtk"
                          : "has no image");
        return NULL;
    }

    const char *outer = loader->path;
    loader->path = w->project->path;
    add_sheet(w, sheet);
    loader->path = outer;
    return sheet->image.id ? sheet : NULL;
}

static const char *name_of_group(kwr_ldtk_writer *w, const kwr_node *layer_definition,
                                 const kwr_node *value) {
    int32_t uid = kwr_node_int(w->loader, value, "groupUid", INT32_MIN, INT32_MAX, 0);
    KWR_EACH_NODE (group, kwr_node_objects(w->loader, layer_definition, "intGridValuesGroups"))
        if (kwr_node_int(w->loader, group, "uid", INT32_MIN, INT32_MAX, -1) == uid)
            return kwr_node_text(w->loader, group, "identifier", "");
    return "";
}

/* A tile's class is the value's name. That name and its group's are properties too, which is how
 * physics and paths can pick values by name. */
static void describe_value(kwr_ldtk_writer *w, kwr_node *tiles, const kwr_node *layer_definition,
                           const kwr_node *value, int32_t number) {
    const char *name = kwr_ldtk_text(w, value, "identifier"),
               *group = name_of_group(w, layer_definition, value);
    kwr_node *tile = kwr_node_add(w->loader, tiles, "", KWR_NODE_OBJECT);
    kwr_node *properties = kwr_node_add(w->loader, tile, "properties", KWR_NODE_ARRAY);
    kwr_node_set_number(w->loader, tile, "id", number - 1);
    kwr_node_set_text(w->loader, tile, "type", name);
    if (*name) kwr_ldtk_add_flag(w, properties, name, true);
    if (*group) kwr_ldtk_add_flag(w, properties, group, true);
    kwr_ldtk_add_number(w, properties, "value", number);
}

static int32_t number_of_value(kwr_loader *loader, const kwr_node *value, int32_t place) {
    return kwr_node_int(loader, value, "value", 1, KWR_IMAGE_MAX_SIDE,
                        kwr_min(place, KWR_IMAGE_MAX_SIDE));
}

/* Each tile is one pixel, stretched to its cell. */
uint32_t kwr_ldtk_add_values(kwr_ldtk_writer *w, const kwr_node *layer_definition, bool colored) {
    kwr_loader *loader = w->loader;
    kwr_node *first = kwr_node_objects(loader, layer_definition, "intGridValues");
    kwr_image_desc image = {.size = sizeof image, .width = 1, .height = 1};
    int32_t place = 0;
    KWR_EACH_NODE (value, first)
        image.width = kwr_max(image.width, number_of_value(loader, value, ++place));
    kwr_color *colors = kwr_load_scratch(loader, (size_t)image.width, sizeof *colors);
    if (!colors) return 0;
    image.pixels = colors;
    place = 0;
    KWR_EACH_NODE (value, colored ? first : NULL)
        colors[number_of_value(loader, value, ++place) - 1] =
            kwr_node_color(loader, value, "color", 0);

    kwr_tileset_desc desc = {
        .size = sizeof desc, .fit = KWR_FIT_STRETCH, .tile_width = 1, .tile_height = 1};
    if (!kwr_load_try(loader, layer_definition,
                      kwr_image_create(loader->engine, &image, &desc.image)))
        return 0;
    uint32_t first_number = w->next_spare_number;
    w->next_spare_number += (uint32_t)image.width;
    kwr_node *tiles = kwr_ldtk_add_tileset(
        w, kwr_node_text(loader, layer_definition, "identifier", ""), &desc, first_number);
    place = 0;
    KWR_EACH_NODE (value, first)
        describe_value(w, tiles, layer_definition, value, number_of_value(loader, value, ++place));
    return first_number;
}
