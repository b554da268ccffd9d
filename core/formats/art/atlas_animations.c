/* An atlas's animations: Aseprite's tags, TexturePacker's lists, or else its numbered frames. */
#include "base/text.h"
#include "formats/art/atlas.h"

#include <stdlib.h>

#define MAX_FRAMES_IN_ALL (1 << 20)

typedef struct reel {
    kwr_atlas *atlas;
    KWR_ARRAY(kwr_animation_frame) frames;
    uint32_t frames_in_all;
} reel;

static kwr_status add_frame(reel *to, uint32_t tile) {
    kwr_json *json = &to->atlas->json;
    if (++to->frames_in_all > MAX_FRAMES_IN_ALL)
        return kwr_fail(json->engine, KWR_ERR_LIMIT,
                        "%s: its animations are past the limit of %d frames in all", json->path,
                        MAX_FRAMES_IN_ALL);
    if (!KWR_RESERVE(json->engine, to->frames, 1)) return KWR_ERR_MEMORY;
    to->frames.items[to->frames.count++] =
        (kwr_animation_frame){tile, to->atlas->durations.items[tile]};
    return KWR_OK;
}

static kwr_status finish_animation(reel *from, const char *name) {
    kwr_json *json = &from->atlas->json;
    kwr_animation_desc desc = KWR_ANIMATION_DESC;
    desc.name = name;
    desc.frames = from->frames.items;
    desc.frame_count = from->frames.count;
    from->frames.count = 0;
    kwr_status status = kwr_tileset_add_animation(json->engine, from->atlas->tileset, &desc);
    if (status == KWR_OK) return KWR_OK;
    return kwr_fail(json->engine, status, "%s: \"%s\": %s", json->path, name,
                    json->engine->message);
}

typedef struct tag {
    const char *name;
    uint32_t first, span; /* From its first frame to its last. */
    uint32_t passes;      /* Zero goes on for ever. */
    bool backwards, bounces;
} tag;

static kwr_status read_tag(kwr_atlas *atlas, const cJSON *item, tag *out) {
    kwr_json *json = &atlas->json;
    if (!kwr_json_require(json, item, "name from to")) return json->status;
    int64_t last = atlas->tiles.count - 1;
    out->name = kwr_json_text(json, item, "name", "");
    out->first = (uint32_t)kwr_json_integer(json, item, "from", 0, last, 0);
    out->span = (uint32_t)kwr_json_integer(json, item, "to", out->first, last, last) - out->first;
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

static uint32_t tile_of_tag(const tag *played, uint64_t index) {
    bool bounces = played->bounces && played->span;
    uint32_t at = (uint32_t)(index % (bounces ? 2 * played->span : played->span + 1));
    if (at > played->span) at = 2 * played->span - at;
    return played->first + (played->backwards ? played->span - at : at);
}

/* Each way of a bounce is a pass, and the frame at a turn shows once. */
static uint64_t frames_of_tag(const tag *played) {
    uint64_t passes = played->passes, span = played->span;
    if (played->bounces && span) return passes ? passes * span + 1 : 2 * span;
    return (passes ? passes : 1) * (span + 1);
}

static kwr_status add_tag(reel *to, const cJSON *item) {
    tag played = {0};
    KWR_TRY(read_tag(to->atlas, item, &played));
    uint64_t count = frames_of_tag(&played);
    for (uint64_t i = 0; i < count; i++) KWR_TRY(add_frame(to, tile_of_tag(&played, i)));
    if (played.passes) {
        KWR_TRY(add_frame(to, tile_of_tag(&played, count - 1)));
        to->frames.items[count].milliseconds = 0;
    }
    return finish_animation(to, played.name);
}

static kwr_status add_list(reel *to, const cJSON *list) {
    kwr_json *json = &to->atlas->json;
    const cJSON *names = kwr_json_array(json, list, NULL), *item;
    cJSON_ArrayForEach(item, names) {
        const char *name = kwr_json_text(json, item, NULL, "");
        uint32_t tile = 0;
        KWR_TRY(json->status);
        if (kwr_tileset_find(json->engine, to->atlas->tileset, name, &tile) != KWR_OK)
            return kwr_json_fail(json, item, "no frame is named \"%s\"", name);
        KWR_TRY(add_frame(to, tile));
    }
    return to->frames.count ? finish_animation(to, list->string) : json->status;
}

/* "run_02.png" has the stem "run" and the number 2. */
typedef struct numbered {
    const char *name;
    size_t stem_length;
    unsigned long long number;
    uint32_t tile;
} numbered;

static bool split_name(const kwr_tile_desc *tile, numbered *out) {
    if (!tile->name) return false;
    const char *dot = strrchr(tile->name, '.');
    const char *end = dot && !kwr_is_digit(dot[1]) ? dot : tile->name + strlen(tile->name),
               *at = end;
    while (at > tile->name && kwr_is_digit(at[-1])) at--;
    if (at == end) return false;
    *out = (numbered){tile->name, 0, strtoull(at, NULL, 10), tile->id};
    while (at > tile->name && strchr(" _-./", at[-1])) at--;
    out->stem_length = (size_t)(at - tile->name);
    return out->stem_length > 0;
}

static int by_stem(const numbered *a, const numbered *b) {
    if (a->stem_length != b->stem_length) return a->stem_length < b->stem_length ? -1 : 1;
    return memcmp(a->name, b->name, a->stem_length);
}

static int by_stem_and_number(const void *first, const void *second) {
    const numbered *a = first, *b = second;
    if (by_stem(a, b)) return by_stem(a, b);
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->tile > b->tile) - (a->tile < b->tile);
}

static kwr_status add_runs(reel *to, const numbered *frames, size_t count) {
    kwr_engine *engine = to->atlas->json.engine;
    for (const numbered *at = frames; at < frames + count; at++) {
        KWR_TRY(add_frame(to, at->tile));
        if (at + 1 < frames + count && by_stem(at, at + 1) == 0) continue;
        char *stem = kwr_alloc(engine, at->stem_length + 1, 1);
        if (!stem) return KWR_ERR_MEMORY;
        kwr_status status = finish_animation(to, memcpy(stem, at->name, at->stem_length));
        kwr_free(engine, stem);
        KWR_TRY(status);
    }
    return KWR_OK;
}

static kwr_status add_numbered(reel *to) {
    kwr_atlas *atlas = to->atlas;
    numbered *frames = kwr_alloc(atlas->json.engine, atlas->tiles.count, sizeof *frames);
    if (!frames) return KWR_ERR_MEMORY;
    size_t count = 0;
    for (uint32_t i = 0; i < atlas->tiles.count; i++)
        count += split_name(&atlas->tiles.items[i], &frames[count]);
    qsort(frames, count, sizeof *frames, by_stem_and_number);
    kwr_status status = add_runs(to, frames, count);
    kwr_free(atlas->json.engine, frames);
    return status;
}

static kwr_status add_animations(reel *to) {
    kwr_json *json = &to->atlas->json;
    const cJSON *tags =
        kwr_json_array(json, kwr_json_object(json, json->root, "meta"), "frameTags");
    const cJSON *lists = kwr_json_object(json, json->root, "animations"), *item;
    KWR_TRY(json->status);
    cJSON_ArrayForEach(item, tags) KWR_TRY(add_tag(to, item));
    cJSON_ArrayForEach(item, lists) KWR_TRY(add_list(to, item));
    return to->frames_in_all ? KWR_OK : add_numbered(to);
}

kwr_status kwr_atlas_animate(kwr_atlas *atlas) {
    reel work = {.atlas = atlas};
    kwr_status status = add_animations(&work);
    kwr_free(atlas->json.engine, work.frames.items);
    return status;
}
