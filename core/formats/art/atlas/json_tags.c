/* The tags of Aseprite's JSON. They count the frames of their own sprite, and the sheet may hold
 * several sprites, or only some frames of one. The frames' names are all that tells. */
#include "formats/art/atlas/atlas.h"

#include "base/text.h"

#include <stdlib.h>

/* Frames that follow each other and have one title. */
typedef struct sprite {
    const char *title;
    size_t title_length;
    uint32_t first, count;
} sprite;

typedef struct tag_reader {
    kwr_atlas *atlas;
    kwr_json *json;
    KWR_ARRAY(kwr_tag) tags;
    KWR_ARRAY(sprite) sprites;
    KWR_ARRAY(uint32_t) tiles; /* Of the tag at hand. */
    kwr_table names;
    bool by_number; /* Frames were left out, so tags go by the numbers in the names. */
} tag_reader;

#define MOST_SPRITES 1024

static kwr_status read_tag(kwr_json *json, const cJSON *item, kwr_tag *out) {
    if (!kwr_json_require(json, item, "name from to")) return json->status;
    out->name = kwr_json_text(json, item, "name", "");
    out->first = (uint32_t)kwr_json_integer(json, item, "from", 0, KWR_TILESET_MAX_TILES, 0);
    out->last = (uint32_t)kwr_json_integer(json, item, "to", out->first, KWR_TILESET_MAX_TILES, 0);
    const char *direction = kwr_json_text(json, item, "direction", "forward");
    out->backwards = !strcmp(direction, "reverse") || !strcmp(direction, "pingpong_reverse");
    out->bounces = !strcmp(direction, "pingpong") || !strcmp(direction, "pingpong_reverse");
    if (!out->backwards && !out->bounces && strcmp(direction, "forward") != 0)
        return kwr_json_fail(json, item, "the direction \"%s\" is not known", direction);
    /* Aseprite writes this number as text. */
    const cJSON *repeat = cJSON_GetObjectItemCaseSensitive(item, "repeat");
    int64_t passes = cJSON_IsString(repeat)
                         ? strtoll(repeat->valuestring, NULL, 10)
                         : kwr_json_integer(json, item, "repeat", 0, INT32_MAX, 0);
    out->passes = (uint32_t)kwr_clamp64(passes, 0, INT32_MAX);
    return json->status;
}

/* A frame is named "title (layer) #tag 3.aseprite", with only the parts that it needs. */
static sprite sprite_of(const kwr_tile_desc *tile) {
    const char *name = tile->name ? tile->name : "", *dot = strrchr(name, '.');
    kwr_frame_name parts = {.stem_length = dot ? (size_t)(dot - name) : strlen(name)};
    kwr_split_frame_name(tile, &parts);
    size_t length = 0;
    while (length < parts.stem_length && strncmp(name + length, " (", 2) != 0 &&
           strncmp(name + length, " #", 2) != 0)
        length++;
    return (sprite){name, length, tile->id, 1};
}

static kwr_status list_sprites(tag_reader *r) {
    uint32_t longest = 0, furthest = 0, frame_count = r->atlas->tiles.count;
    for (uint32_t i = 0; i < frame_count; i++) {
        sprite next = sprite_of(&r->atlas->tiles.items[i]);
        if (!KWR_RESERVE(r->atlas->engine, r->sprites, 1)) return KWR_ERR_MEMORY;
        sprite *last = &r->sprites.items[i ? r->sprites.count - 1 : 0];
        if (i && last->title_length == next.title_length &&
            !memcmp(last->title, next.title, next.title_length))
            next.count = ++last->count;
        else r->sprites.items[r->sprites.count++] = next;
        if (next.count > longest) longest = next.count;
    }
    for (uint32_t i = 0; i < r->tags.count; i++)
        if (r->tags.items[i].last > furthest) furthest = r->tags.items[i].last;

    /* A tag that fits no title shows that the titles are not sprites: they may be the tags. */
    if (furthest >= longest || r->sprites.count > MOST_SPRITES) {
        r->sprites.items[0].count = frame_count;
        r->sprites.count = 1;
    }
    r->by_number = furthest >= frame_count;
    return KWR_OK;
}

/* The sprite with the longest title that the tag's name starts with, or NULL. */
static const sprite *sprite_named_by(const tag_reader *r, const kwr_tag *tag) {
    const sprite *best = NULL;
    for (const sprite *at = r->sprites.items; at < r->sprites.items + r->sprites.count; at++)
        if (tag->last < at->count && at->title_length > (best ? best->title_length : 0) &&
            strlen(tag->name) >= at->title_length &&
            kwr_same_but_for_case(tag->name, at->title, at->title_length))
            best = at;
    return best;
}

static unsigned long long number_of(const tag_reader *r, uint32_t tile) {
    kwr_frame_name parts = {.number = tile};
    if (r->by_number) kwr_split_frame_name(&r->atlas->tiles.items[tile], &parts);
    return parts.number;
}

/* The numbers rise from frame to frame. */
static kwr_status find_tiles(tag_reader *r, const kwr_tag *tag, const sprite *in) {
    uint32_t base = r->by_number ? 0 : in->first, low = in->first, end = in->first + in->count;
    for (uint32_t high = end; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (number_of(r, middle) < base + tag->first) low = middle + 1;
        else high = middle;
    }
    for (r->tiles.count = 0; low < end && number_of(r, low) <= base + tag->last &&
                             r->tiles.count <= tag->last - tag->first;
         low++) {
        if (!KWR_RESERVE(r->atlas->engine, r->tiles, 1)) return KWR_ERR_MEMORY;
        r->tiles.items[r->tiles.count++] = low;
    }
    return KWR_OK;
}

static kwr_status add_tag(tag_reader *r, kwr_tag tag, const sprite *in) {
    kwr_engine *engine = r->atlas->engine;
    KWR_TRY(find_tiles(r, &tag, in));
    if (r->tiles.count <= tag.last - tag.first)
        kwr_log(engine, KWR_LOG_WARNING, "%s: the tag \"%s\" %s", r->atlas->path, tag.name,
                r->tiles.count ? "lacks some frames, which were not exported"
                               : "is skipped, as its frames were not exported");
    if (!r->tiles.count) return KWR_OK;

    char longer[256];
    uint64_t key = kwr_hash(tag.name, strlen(tag.name), 0);
    const sprite *first_with_name = kwr_table_get(&r->names, key);
    if (first_with_name && first_with_name != in) {
        kwr_format_text(longer, sizeof longer, "%.*s/%s", (int)in->title_length, in->title,
                        tag.name);
        kwr_log(engine, KWR_LOG_WARNING,
                "%s: several sprites have the tag \"%s\", so one is named \"%s\"", r->atlas->path,
                tag.name, longer);
        tag.name = longer;
    } else {
        if (!kwr_table_reserve(engine, &r->names, 1)) return KWR_ERR_MEMORY;
        kwr_table_put(&r->names, key, (void *)(uintptr_t)in);
    }
    tag.last = tag.first + r->tiles.count - 1;
    return kwr_atlas_add_tag(r->atlas, &tag, r->tiles.items);
}

/* Tags are listed sprite by sprite, and each sprite's in order. So unless a tag's name tells its
 * sprite, the next one begins where the count starts again. */
static kwr_status add_tags(tag_reader *r) {
    const sprite *in = r->sprites.items, *last = in + r->sprites.count - 1;
    const char *guessed = NULL;
    for (const kwr_tag *tag = r->tags.items; tag < r->tags.items + r->tags.count; tag++) {
        const sprite *named = sprite_named_by(r, tag);
        bool again =
            tag > r->tags.items && (tag->first < tag[-1].first ||
                                    (tag->first == tag[-1].first && tag->last >= tag[-1].last));
        if (named) in = named;
        else if (again && in < last) in++;
        while (tag->last >= in->count && in < last) in++;
        if (!named && !guessed) guessed = tag->name;
        KWR_TRY(add_tag(r, *tag, in));
    }
    if (guessed && r->sprites.count > 1)
        kwr_log(r->atlas->engine, KWR_LOG_WARNING,
                "%s: holds several sprites, and does not say whose the tag \"%s\" is, so that goes "
                "by its place; export with --tagname-format \"{title}_{tag}\"",
                r->atlas->path, guessed);
    return KWR_OK;
}

static kwr_status read_tags(tag_reader *r, const cJSON *tags) {
    const cJSON *item;
    cJSON_ArrayForEach(item, tags) {
        if (!KWR_RESERVE(r->atlas->engine, r->tags, 1)) return KWR_ERR_MEMORY;
        KWR_TRY(read_tag(r->json, item, &r->tags.items[r->tags.count++]));
    }
    if (!r->tags.count) return KWR_OK;
    KWR_TRY(list_sprites(r));
    return kwr_atlas_blame(r->atlas, add_tags(r));
}

kwr_status kwr_atlas_read_json_tags(kwr_atlas *atlas, kwr_json *json, const cJSON *tags) {
    tag_reader r = {.atlas = atlas, .json = json};
    kwr_status status = read_tags(&r, tags);
    kwr_free(atlas->engine, r.tags.items);
    kwr_free(atlas->engine, r.sprites.items);
    kwr_free(atlas->engine, r.tiles.items);
    kwr_table_free(atlas->engine, &r.names);
    return status;
}
