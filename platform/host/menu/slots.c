#include "platform/host/menu/slots.h"

#include <stdio.h>
#include <stdlib.h>

/* The game as it is now, in memory. A part that could not be made is NULL. */
typedef struct moment {
    void *state;
    size_t size;
    kwr_target picture;
} moment;

static const char *name_file(const kwr_slots *slots, int slot, const char *type, bool create,
                             char out[KWR_PATH_SIZE]) {
    char ending[32];
    if (slot == KWR_UNDO_SLOT) snprintf(ending, sizeof ending, ".undo.%s", type);
    else snprintf(ending, sizeof ending, ".slot%d.%s", slot, type);
    return kwr_session_name_file(slots->session, ending, create, out);
}

static uint32_t mean_of(const uint32_t *pixels, int32_t pitch, kwr_rect box) {
    uint32_t mean = 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
        uint32_t sum = 0;
        for (int32_t y = box.y; y < box.y + box.height; y++)
            for (int32_t x = box.x; x < box.x + box.width; x++)
                sum += pixels[y * pitch + x] >> shift & 0xff;
        mean |= sum / (uint32_t)(box.width * box.height) << shift;
    }
    return mean;
}

/* Each pixel is the mean of those that it covers, as picking one would turn dithering into noise.
 */
static void shrink(const kwr_target *from, const kwr_target *to) {
    const kwr_rect large = from->area, small = to->area;
    uint32_t *out = to->pixels;
    for (int32_t y = 0; y < small.height; y++)
        for (int32_t x = 0; x < small.width; x++) {
            kwr_rect box = {x * large.width / small.width, y * large.height / small.height, 0, 0};
            box.width = ((x + 1) * large.width + small.width - 1) / small.width - box.x;
            box.height = ((y + 1) * large.height + small.height - 1) / small.height - box.y;
            *out++ = mean_of(from->pixels, large.width, box);
        }
}

static kwr_target new_target(int32_t width, int32_t height) {
    return (kwr_target){calloc((size_t)width * (size_t)height, sizeof(uint32_t)),
                        width * (ptrdiff_t)sizeof(uint32_t),
                        KWR_XRGB8888,
                        {0, 0, width, height}};
}

static kwr_target take_picture(const kwr_slots *slots) {
    kwr_machine *machine = slots->session->machine;
    const kwr_manifest *manifest = kwr_machine_manifest(machine);
    kwr_target screen = new_target(manifest->width, manifest->height), picture = {0};
    if (screen.pixels && kwr_machine_draw(machine, &screen, KWR_REDRAW_ALL, NULL) == KWR_OK)
        picture = new_target(slots->picture_width, slots->picture_height);
    if (picture.pixels) shrink(&screen, &picture);
    free(screen.pixels);
    return picture;
}

/* A state is no worse for having no picture, so a failure only blanks that of the state before. */
static void write_picture(const kwr_slots *slots, int slot, const kwr_target *picture) {
    char path[KWR_PATH_SIZE];
    kwr_engine *engine = NULL;
    if (name_file(slots, slot, "png", false, path)) return;
    if (!picture->pixels || kwr_engine_create(NULL, &engine) != KWR_OK ||
        kwr_png_write_target(engine, path, picture) != KWR_OK)
        kwr_host_write_file(path, "", 0);
    kwr_engine_destroy(engine);
}

kwr_state_slot kwr_slot_look(const kwr_slots *slots, int slot, kwr_engine *engine) {
    char path[KWR_PATH_SIZE];
    kwr_state_slot found = {0};
    if (!name_file(slots, slot, "state", false, path)) found.date = kwr_host_file_date(path);
    if (!found.date || name_file(slots, slot, "png", false, path)) return found;

    kwr_tileset_desc whole = KWR_TILESET_DESC;
    if (kwr_image_load(engine, path, NULL, &whole.image) == KWR_OK)
        kwr_tileset_create(engine, &whole, &found.picture);
    return found;
}

const char *kwr_slot_save(const kwr_slots *slots, int slot) {
    kwr_session *session = slots->session;
    char path[KWR_PATH_SIZE];
    const char *failure = name_file(slots, slot, "state", true, path);
    if (!failure)
        failure = kwr_session_failure(session, kwr_history_save_state(session->history, path));
    if (failure) return failure;

    const kwr_target picture = take_picture(slots);
    write_picture(slots, slot, &picture);
    free(picture.pixels);
    return NULL;
}

/* There is nothing to go back to in a game that has failed. */
static moment capture(const kwr_slots *slots) {
    kwr_machine *machine = slots->session->machine;
    size_t capacity = kwr_machine_manifest(machine)->state_bytes;
    if (!capacity || kwr_machine_status(machine) != KWR_OK) return (moment){0};

    moment now = {.state = malloc(capacity)};
    if (kwr_machine_save_state(machine, now.state, capacity, &now.size) != KWR_OK) {
        free(now.state);
        return (moment){0};
    }
    now.picture = take_picture(slots);
    return now;
}

static void write_undo(const kwr_slots *slots, const moment *before) {
    char path[KWR_PATH_SIZE];
    if (before->state && !name_file(slots, KWR_UNDO_SLOT, "state", true, path) &&
        !kwr_host_write_file(path, before->state, before->size))
        write_picture(slots, KWR_UNDO_SLOT, &before->picture);
}

static void free_moment(moment *taken) {
    free(taken->state);
    free(taken->picture.pixels);
}

/* The undo is written afterwards: it may be what is loaded, and a refused state must leave it. */
const char *kwr_slot_load(const kwr_slots *slots, int slot) {
    kwr_session *session = slots->session;
    char path[KWR_PATH_SIZE];
    const char *failure = name_file(slots, slot, "state", false, path);
    if (failure) return failure;

    moment before = capture(slots);
    failure = kwr_session_failure(session, kwr_history_load_state(session->history, path));
    if (!failure) write_undo(slots, &before);
    free_moment(&before);
    return failure;
}

void kwr_slots_keep_for_undo(const kwr_slots *slots) {
    moment before = capture(slots);
    write_undo(slots, &before);
    free_moment(&before);
}
