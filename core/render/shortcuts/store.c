#include "render/shortcuts/store.h"

enum { BUSY_FRAMES_TO_SWITCH = 30, FRAMES_BETWEEN_STAMPS = 64 };

void kwr_shortcuts_start_frame(kwr_shortcuts *shortcuts, bool all_changes, bool same_area) {
    uint64_t stamp = shortcuts->cache->engine->stamp;
    if (shortcuts->frame++ == 0) shortcuts->older_stamp = shortcuts->newer_stamp = stamp;
    shortcuts->same_area = same_area;
    shortcuts->may_switch = all_changes || shortcuts->busy_frames >= BUSY_FRAMES_TO_SWITCH;
    if (!shortcuts->may_switch) return;

    for (uint32_t i = 0; i < shortcuts->kept.count; i++)
        if (shortcuts->kept.items[i].resting) shortcuts->kept.items[i].resting--;
    if (++shortcuts->stamp_age == FRAMES_BETWEEN_STAMPS) {
        shortcuts->older_stamp = shortcuts->newer_stamp;
        shortcuts->newer_stamp = stamp;
        shortcuts->stamp_age = 0;
    }
}

void kwr_shortcuts_end_frame(kwr_shortcuts *shortcuts, bool busy) {
    if (!busy) shortcuts->busy_frames = 0;
    else if (shortcuts->busy_frames < BUSY_FRAMES_TO_SWITCH) shortcuts->busy_frames++;

    uint32_t count = 0;
    for (uint32_t i = 0; i < shortcuts->kept.count; i++) {
        kwr_shortcut_data *kept = &shortcuts->kept.items[i];
        if (kept->asked == shortcuts->frame) shortcuts->kept.items[count++] = *kept;
        else kwr_kept_resize(shortcuts, kept, 0);
    }
    shortcuts->kept.count = count;
}

void kwr_shortcuts_free(kwr_shortcuts *shortcuts) {
    for (uint32_t i = 0; i < shortcuts->kept.count; i++)
        kwr_kept_resize(shortcuts, &shortcuts->kept.items[i], 0);
    kwr_free(shortcuts->cache->engine, shortcuts->kept.items);
}

kwr_shortcut_data *kwr_keep(kwr_shortcuts *shortcuts, uint64_t name) {
    enum { MOST = 64 }; /* They are searched one by one. */
    uint32_t at = 0;
    while (at < shortcuts->kept.count && shortcuts->kept.items[at].name != name) at++;
    if (at == shortcuts->kept.count) {
        if (at == MOST || !KWR_RESERVE(shortcuts->cache->engine, shortcuts->kept, 1)) return NULL;
        shortcuts->kept.items[shortcuts->kept.count++] = (kwr_shortcut_data){.name = name};
    }
    shortcuts->kept.items[at].asked = shortcuts->frame;
    return &shortcuts->kept.items[at];
}

void *kwr_kept_resize(kwr_shortcuts *shortcuts, kwr_shortcut_data *kept, size_t bytes) {
    kwr_tile_cache_take_back(shortcuts->cache, kept->memory, kept->bytes);
    kept->memory = bytes ? kwr_tile_cache_lend(shortcuts->cache, bytes) : NULL;
    kept->bytes = kept->memory ? bytes : 0;
    return kept->memory;
}

void kwr_kept_rest(kwr_shortcuts *shortcuts, kwr_shortcut_data *kept, uint32_t frames) {
    kwr_kept_resize(shortcuts, kept, 0);
    kept->resting = frames;
    kept->state = 0;
}
