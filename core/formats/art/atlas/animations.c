/* An atlas's animations, from tags or from the numbers in its frames' names. */
#include "base/text.h"
#include "formats/art/atlas/atlas.h"

#include <stdlib.h>

#define MAX_FRAMES_IN_ALL (1 << 20)

kwr_status kwr_atlas_add_to_reel(kwr_atlas *atlas, uint32_t tile) {
    if (++atlas->frames_in_all > MAX_FRAMES_IN_ALL)
        return kwr_fail(atlas->engine, KWR_ERR_LIMIT,
                        "its animations are past the limit of %d frames in all", MAX_FRAMES_IN_ALL);
    if (!KWR_RESERVE(atlas->engine, atlas->reel, 1)) return KWR_ERR_MEMORY;
    atlas->reel.items[atlas->reel.count++] =
        (kwr_animation_frame){tile, atlas->durations.items[tile]};
    return KWR_OK;
}

kwr_status kwr_atlas_finish_reel(kwr_atlas *atlas, const char *name) {
    kwr_animation_desc desc = KWR_ANIMATION_DESC;
    desc.name = name;
    desc.frames = atlas->reel.items;
    desc.frame_count = atlas->reel.count;
    atlas->reel.count = 0;
    kwr_status status = kwr_tileset_add_animation(atlas->engine, atlas->tileset, &desc);
    if (status == KWR_OK) return KWR_OK;
    return kwr_fail(atlas->engine, status, "\"%s\": %s", name, atlas->engine->message);
}

/* Which of its frames a tag shows in its turn `index`. */
static uint32_t frame_of_tag(const kwr_tag *tag, uint64_t index) {
    uint32_t span = tag->last - tag->first;
    uint32_t at = (uint32_t)(index % (tag->bounces && span ? 2 * span : span + 1));
    if (at > span) at = 2 * span - at;
    return tag->backwards ? span - at : at;
}

/* Each way of a bounce is a pass, and the frame at a turn shows once. */
static uint64_t turns_of_tag(const kwr_tag *tag) {
    uint64_t passes = tag->passes, span = tag->last - tag->first;
    if (tag->bounces && span) return passes ? passes * span + 1 : 2 * span;
    return (passes ? passes : 1) * (span + 1);
}

kwr_status kwr_atlas_add_tag(kwr_atlas *atlas, const kwr_tag *tag, const uint32_t *tiles) {
    uint64_t count = turns_of_tag(tag);
    for (uint64_t i = 0; i < count; i++) {
        uint32_t frame = frame_of_tag(tag, i);
        KWR_TRY(kwr_atlas_add_to_reel(atlas, tiles ? tiles[frame] : tag->first + frame));
    }
    if (tag->passes) {
        KWR_TRY(kwr_atlas_add_to_reel(atlas, atlas->reel.items[count - 1].tile));
        atlas->reel.items[count].milliseconds = 0;
    }
    return kwr_atlas_finish_reel(atlas, tag->name);
}

bool kwr_split_frame_name(const kwr_tile_desc *tile, kwr_frame_name *out) {
    if (!tile->name) return false;
    const char *dot = strrchr(tile->name, '.');
    const char *end = dot && !kwr_is_digit(dot[1]) ? dot : tile->name + strlen(tile->name),
               *at = end;
    while (at > tile->name && kwr_is_digit(at[-1])) at--;
    if (at == end) return false;
    *out = (kwr_frame_name){tile->name, 0, strtoull(at, NULL, 10), tile->id};
    while (at > tile->name && strchr(" _-./", at[-1])) at--;
    out->stem_length = (size_t)(at - tile->name);
    return true;
}

static int by_stem(const kwr_frame_name *a, const kwr_frame_name *b) {
    if (a->stem_length != b->stem_length) return a->stem_length < b->stem_length ? -1 : 1;
    return memcmp(a->name, b->name, a->stem_length);
}

static int by_stem_and_number(const void *first, const void *second) {
    const kwr_frame_name *a = first, *b = second;
    if (by_stem(a, b)) return by_stem(a, b);
    if (a->number != b->number) return a->number < b->number ? -1 : 1;
    return (a->tile > b->tile) - (a->tile < b->tile);
}

static kwr_status add_runs(kwr_atlas *atlas, const kwr_frame_name *frames, size_t count) {
    kwr_engine *engine = atlas->engine;
    for (const kwr_frame_name *at = frames; at < frames + count; at++) {
        KWR_TRY(kwr_atlas_add_to_reel(atlas, at->tile));
        if (at + 1 < frames + count && by_stem(at, at + 1) == 0) continue;
        char *stem = kwr_alloc(engine, at->stem_length + 1, 1);
        if (!stem) return KWR_ERR_MEMORY;
        kwr_status status = kwr_atlas_finish_reel(atlas, memcpy(stem, at->name, at->stem_length));
        kwr_free(engine, stem);
        KWR_TRY(status);
    }
    return KWR_OK;
}

kwr_status kwr_atlas_animate_numbered(kwr_atlas *atlas) {
    kwr_frame_name *frames = kwr_alloc(atlas->engine, atlas->tiles.count, sizeof *frames);
    if (!frames) return KWR_ERR_MEMORY;
    size_t count = 0;
    for (uint32_t i = 0; i < atlas->tiles.count; i++)
        count += kwr_split_frame_name(&atlas->tiles.items[i], &frames[count]) &&
                 frames[count].stem_length;
    qsort(frames, count, sizeof *frames, by_stem_and_number);
    kwr_status status = add_runs(atlas, frames, count);
    kwr_free(atlas->engine, frames);
    return status;
}
