/* The JSON of Aseprite, TexturePacker and their like, which share one layout. */
#include "formats/art/atlas/atlas.h"

#include "formats/art/image.h"

#include <math.h>

#define DEFAULT_MILLISECONDS 100

typedef struct json_atlas {
    kwr_atlas *atlas;
    kwr_json *json;
    KWR_ARRAY(const cJSON *) frames; /* What each tile was made from. */
    /* Of the page at hand. */
    kwr_image image;
    kwr_image_desc size;
    kwr_path path;
} json_atlas;

/* A packer that scales its sheet writes fractions. */
static double pixels(kwr_json *json, const cJSON *object, const char *name, int32_t low) {
    double value = kwr_json_number(json, object, name, 0);
    if (value >= low && value <= KWR_IMAGE_MAX_SIDE) return value;
    return (double)kwr_json_integer(json, object, name, low, KWR_IMAGE_MAX_SIDE, 0);
}

static int32_t nearest(double value) { return (int32_t)floor(value + 0.5); }

/* Its edges go to the nearest pixel, so that neighbours still share none. */
static kwr_rect whole_rect(double x, double y, double width, double height) {
    return (kwr_rect){nearest(x), nearest(y), nearest(x + width) - nearest(x),
                      nearest(y + height) - nearest(y)};
}

static kwr_rect read_rect(kwr_json *json, const cJSON *object) {
    const int32_t low = -KWR_IMAGE_MAX_SIDE;
    return whole_rect(pixels(json, object, "x", low), pixels(json, object, "y", low),
                      pixels(json, object, "w", low), pixels(json, object, "h", low));
}

static void read_tile(json_atlas *r, const cJSON *item, kwr_tile_desc *tile) {
    kwr_json *json = r->json;
    if (!kwr_json_require(json, item, "frame")) return;
    const cJSON *frame = kwr_json_object(json, item, "frame");
    const cJSON *kept = kwr_json_object(json, item, "spriteSourceSize");
    const cJSON *whole = kwr_json_object(json, item, "sourceSize");
    if (!kwr_json_require(json, frame, "x y w h")) return;
    tile->name = item->string ? item->string : kwr_json_text(json, item, "filename", NULL);
    tile->turned = kwr_json_bool(json, item, "rotated", false);

    /* The size is that of the frame before it was turned. */
    double x = pixels(json, frame, "x", 0),
           width = pixels(json, frame, tile->turned ? "h" : "w", 0);
    double y = pixels(json, frame, "y", 0),
           height = pixels(json, frame, tile->turned ? "w" : "h", 0);
    tile->source = whole_rect(x, y, width, height);
    /* The sheet's own size may have been rounded down. */
    if (floor(x + width) <= r->size.width && floor(y + height) <= r->size.height)
        tile->source =
            kwr_rect_intersect(tile->source, (kwr_rect){0, 0, r->size.width, r->size.height});
    if (kwr_json_bool(json, item, "trimmed", true)) {
        tile->trim_x = (int32_t)pixels(json, kept, "x", 0);
        tile->trim_y = (int32_t)pixels(json, kept, "y", 0);
    }

    /* Inner padding makes a frame larger than its source. */
    kwr_rect source = tile->source;
    tile->width = kwr_max(nearest(pixels(json, whole, "w", 0)),
                          tile->trim_x + (tile->turned ? source.height : source.width));
    tile->height = kwr_max(nearest(pixels(json, whole, "h", 0)),
                           tile->trim_y + (tile->turned ? source.width : source.height));
}

static kwr_status add_frame(json_atlas *r, const cJSON *item) {
    kwr_json *json = r->json;
    kwr_tile_desc tile = {.size = sizeof tile, .image = r->image};
    read_tile(r, item, &tile);
    double duration = kwr_json_number(json, item, "duration", DEFAULT_MILLISECONDS);
    if (duration < 0 || duration > INT32_MAX)
        kwr_json_integer(json, item, "duration", 0, INT32_MAX, 0);
    KWR_TRY(json->status);
    kwr_rect at = tile.source;
    if (!kwr_rect_empty(at) &&
        (at.x + at.width > r->size.width || at.y + at.height > r->size.height))
        return kwr_json_fail(json, item,
                             "this frame reaches %d, %d, but %s is only %dx%d; export both again",
                             (int)(at.x + at.width), (int)(at.y + at.height), r->path.text,
                             (int)r->size.width, (int)r->size.height);
    if (!KWR_RESERVE(json->engine, r->frames, 1)) return KWR_ERR_MEMORY;
    r->frames.items[r->frames.count++] = item;
    return kwr_atlas_add_frame(r->atlas, tile, (uint32_t)nearest(duration));
}

static kwr_status load_page(json_atlas *r, const char *named, bool only) {
    kwr_engine *engine = r->json->engine;
    const char *told = r->atlas->image_path;
    if (told && !only)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "has several images, so one cannot take their place");
    if (!told && named && kwr_is_data_url(named)) {
        r->path = (kwr_path){"its embedded image"};
        return kwr_image_of_data_url(engine, named, NULL, &r->image);
    }
    KWR_TRY(told ? kwr_path_normalize(engine, told, &r->path)
                 : kwr_find_image(engine, r->json->path, named, only, &r->path));
    return kwr_image_load(engine, r->path.text, NULL, &r->image);
}

/* `about` names the image, and `holder` has the frames. */
static kwr_status add_page(json_atlas *r, const cJSON *about, const cJSON *holder, bool only) {
    kwr_json *json = r->json;
    const cJSON *frames = cJSON_GetObjectItemCaseSensitive(holder, "frames"), *item;
    if (!frames || !frames->child)
        return kwr_json_fail(json, holder, "not an atlas: there are no \"frames\"");
    const char *named = kwr_json_text(json, about, "image", NULL);
    KWR_TRY(json->status);
    KWR_TRY(kwr_atlas_blame(r->atlas, load_page(r, named, only)));
    KWR_TRY(kwr_image_get(json->engine, r->image, &r->size));
    cJSON_ArrayForEach(item, frames) KWR_TRY(add_frame(r, item));
    return KWR_OK;
}

static kwr_status add_list(json_atlas *r, const cJSON *list) {
    kwr_json *json = r->json;
    const cJSON *names = kwr_json_array(json, list, NULL), *item;
    cJSON_ArrayForEach(item, names) {
        const char *name = kwr_json_text(json, item, NULL, "");
        uint32_t tile = 0;
        KWR_TRY(json->status);
        if (kwr_tileset_find(json->engine, r->atlas->tileset, name, &tile) != KWR_OK)
            return kwr_json_fail(json, item, "no frame is named \"%s\"", name);
        KWR_TRY(kwr_atlas_blame(r->atlas, kwr_atlas_add_to_reel(r->atlas, tile)));
    }
    if (!r->atlas->reel.count) return json->status;
    return kwr_atlas_blame(r->atlas, kwr_atlas_finish_reel(r->atlas, list->string));
}

static kwr_status add_animations(json_atlas *r, const cJSON *meta) {
    const cJSON *tags = kwr_json_array(r->json, meta, "frameTags"), *item;
    const cJSON *lists = kwr_json_object(r->json, r->json->root, "animations");
    KWR_TRY(r->json->status);
    KWR_TRY(kwr_atlas_read_json_tags(r->atlas, r->json, tags));
    cJSON_ArrayForEach(item, lists) KWR_TRY(add_list(r, item));
    if (r->atlas->frames_in_all) return KWR_OK;
    return kwr_atlas_blame(r->atlas, kwr_atlas_animate_numbered(r->atlas));
}

static kwr_vec read_vec(kwr_json *json, const cJSON *object) {
    return (kwr_vec){nearest(pixels(json, object, "x", -KWR_IMAGE_MAX_SIDE) * KWR_ONE),
                     nearest(pixels(json, object, "y", -KWR_IMAGE_MAX_SIDE) * KWR_ONE)};
}

/* TexturePacker's, as it writes them for Phaser and for PixiJS. */
static kwr_status add_marks_of_frame(json_atlas *r, uint32_t id) {
    kwr_json *json = r->json;
    const cJSON *item = r->frames.items[id], *pivot = kwr_json_object(json, item, "pivot");
    if (!pivot) pivot = kwr_json_object(json, item, "anchor");
    if (pivot) KWR_TRY(kwr_atlas_set_pivot(r->atlas, id, read_vec(json, pivot)));

    const kwr_tile_desc *tile = &r->atlas->tiles.items[id];
    const cJSON *borders = kwr_json_object(json, item, "borders");
    kwr_slice_key key = {KWR_SLICE_DESC, id, id, true};
    key.slice.name = tile->name ? tile->name : "";
    key.slice.bounds = (kwr_rect){0, 0, tile->width, tile->height};
    key.slice.center = read_rect(json, kwr_json_object(json, item, "scale9Borders"));
    if (borders) {
        double left = pixels(json, borders, "left", 0), top = pixels(json, borders, "top", 0);
        key.slice.center =
            whole_rect(left, top, tile->width - left - pixels(json, borders, "right", 0),
                       tile->height - top - pixels(json, borders, "bottom", 0));
    }
    return kwr_rect_empty(key.slice.center) ? KWR_OK : kwr_atlas_add_slice_key(r->atlas, key);
}

static kwr_status add_slice(json_atlas *r, const cJSON *slice) {
    kwr_json *json = r->json;
    kwr_slice_key key = {KWR_SLICE_DESC, 0, KWR_NO_TILE, true};
    key.slice.name = kwr_json_text(json, slice, "name", "");
    key.slice.data = kwr_json_text(json, slice, "data", "");
    const cJSON *keys = kwr_json_array(json, slice, "keys"), *item;
    cJSON_ArrayForEach(item, keys) {
        const cJSON *pivot = kwr_json_object(json, item, "pivot");
        key.first_tile = (uint32_t)kwr_json_integer(json, item, "frame", 0, INT32_MAX, 0);
        key.slice.bounds = read_rect(json, kwr_json_object(json, item, "bounds"));
        key.slice.center = read_rect(json, kwr_json_object(json, item, "center"));
        key.slice.pivot = read_vec(json, pivot);
        key.slice.has_pivot = pivot != NULL;
        KWR_TRY(kwr_atlas_add_slice_key(r->atlas, key));
        key.starts_slice = false;
    }
    return KWR_OK;
}

/* An atlas draws well without these, so a fault in them is only a warning. */
static kwr_status add_marks(json_atlas *r, const cJSON *meta) {
    const cJSON *slices = kwr_json_array(r->json, meta, "slices"), *item;
    cJSON_ArrayForEach(item, slices) KWR_TRY(add_slice(r, item));
    for (uint32_t id = 0; id < r->frames.count; id++) KWR_TRY(add_marks_of_frame(r, id));
    if (r->json->status != KWR_OK)
        kwr_log(r->json->engine, KWR_LOG_WARNING, "%s", r->json->engine->message);
    return KWR_OK;
}

static kwr_status read_atlas(json_atlas *r) {
    kwr_json *json = r->json;
    const cJSON *textures = kwr_json_array(json, json->root, "textures"), *texture;
    const cJSON *meta = kwr_json_object(json, json->root, "meta");
    bool only = !textures || !textures->child || !textures->child->next;
    cJSON_ArrayForEach(texture, textures) KWR_TRY(add_page(r, texture, texture, only));
    if (r->frames.count == 0) KWR_TRY(add_page(r, meta, json->root, true));
    if (only) r->atlas->image = r->image;
    KWR_TRY(kwr_atlas_blame(r->atlas, kwr_atlas_make_tileset(r->atlas)));
    KWR_TRY(add_animations(r, meta));
    return add_marks(r, meta);
}

kwr_status kwr_atlas_read_json(kwr_atlas *atlas, kwr_json *json) {
    json_atlas r = {.atlas = atlas, .json = json, .size = KWR_IMAGE_DESC};
    kwr_status status = read_atlas(&r);
    kwr_free(atlas->engine, r.frames.items);
    return status;
}
