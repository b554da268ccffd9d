/* Each item of a display list is reduced to a mark: a hash of how it draws, and where. Marks from
 * before and after the list was made again are paired in order, and the places of those without a
 * partner have changed. The few rectangles that a frame may report are joined as they come. */
#include "render/changes.h"

/* A longer list, or one with more differences, is cheaper to draw again than to compare. */
enum { MOST_MARKS = 8192, MOST_DIFFERENCES = 512 };

/* A list that had too many will most likely have them again, so it is left alone for so long. */
enum { REMAKES_UNCOMPARED = 15 };

void kwr_changes_start(kwr_changes *changes, kwr_bounds all) {
    changes->all = all;
    changes->count = 0;
    changes->everywhere = false;
}

void kwr_changes_free(kwr_engine *engine, kwr_changes *changes) {
    kwr_free(engine, changes->before.items);
    kwr_free(engine, changes->after.items);
}

static int32_t area_of(kwr_bounds bounds) {
    return (bounds.right - bounds.left) * (bounds.bottom - bounds.top);
}

/* A part that `bounds` must join, because they overlap or there is no room for another. */
static int part_to_join(const kwr_changes *changes, kwr_bounds bounds) {
    int best = -1;
    int32_t least_waste = changes->count == KWR_MOST_CHANGES ? INT32_MAX : 1;
    for (int i = 0; i < (int)changes->count; i++) {
        kwr_bounds part = changes->parts[i];
        if (!kwr_bounds_empty(kwr_bounds_intersect(part, bounds))) return i;
        int32_t waste = area_of(kwr_bounds_unite(part, bounds)) - area_of(part) - area_of(bounds);
        if (waste < least_waste) best = i, least_waste = waste;
    }
    return best;
}

void kwr_changes_add(kwr_changes *changes, kwr_bounds bounds) {
    if (changes->everywhere || kwr_bounds_empty(bounds)) return;
    for (int at; (at = part_to_join(changes, bounds)) >= 0;) {
        bounds = kwr_bounds_unite(bounds, changes->parts[at]);
        changes->parts[at] = changes->parts[--changes->count];
    }
    changes->parts[changes->count++] = bounds;
    changes->everywhere = area_of(bounds) == area_of(changes->all);
}

void kwr_changes_add_all(kwr_changes *changes) {
    changes->parts[0] = changes->all;
    changes->count = 1;
    changes->everywhere = true;
}

static uint64_t stir(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 32;
}

static uint64_t stir_gradient(uint64_t hash, const kwr_gradient *gradient) {
    return stir(stir(stir(hash, (uint64_t)gradient->start), (uint64_t)gradient->across),
                (uint64_t)gradient->down);
}

static kwr_mark mark_quad(const kwr_quad *quad, uint64_t hash) {
    hash = stir(stir(hash, (uintptr_t)quad->pixels), (uintptr_t)quad->palette);
    hash = stir(hash, (uint64_t)quad->width << 32 | (uint64_t)quad->height << 16 |
                          (uint64_t)quad->tint_mode << 8 | quad->flags);
    hash = stir(hash, (uint64_t)quad->colors[0] << 32 | quad->colors[1]);
    hash = stir(hash, (uint64_t)quad->colors[2] << 32 | quad->colors[3]);
    hash = stir(hash, (uint64_t)quad->range.tint_low << 32 | (uint64_t)quad->range.tint_span << 16 |
                          quad->range.alpha_span);
    hash = stir(hash, (uint64_t)quad->bounds.left << 16 | (uint64_t)quad->bounds.top);
    return (kwr_mark){stir_gradient(stir_gradient(hash, &quad->u), &quad->v), quad->bounds};
}

static kwr_mark mark_item(const kwr_display_list *list, const kwr_run *run, uint32_t index) {
    const kwr_blit_shape *shape = &run->shape;
    uint64_t hash =
        stir(shape->op + 1U,
             (uint64_t)shape->blend << 32 | (uint64_t)shape->width << 16 | (uint64_t)shape->height);
    if (shape->op == KWR_RUN_QUADS) return mark_quad(&list->quads.items[index], hash);
    if (shape->op > KWR_RUN_QUADS)
        return (kwr_mark){stir(hash, list->fills.items[index].color),
                          list->fills.items[index].bounds};
    const kwr_blit *blit = &list->blits[shape->op].items[index];
    hash =
        stir(stir(hash, (uintptr_t)blit->pixels),
             (uint64_t)blit->color << 32 | (uint32_t)(uint16_t)blit->x << 16 | (uint16_t)blit->y);
    return (kwr_mark){hash, kwr_bounds_within(run->clip, blit->x, blit->y, blit->x + shape->width,
                                              blit->y + shape->height)};
}

static bool mark_list(const kwr_display_list *list, kwr_marks *marks) {
    marks->count = 0;
    for (uint32_t i = 0; i < list->runs.count; i++) {
        const kwr_run *run = &list->runs.items[i];
        if (marks->count + run->count > MOST_MARKS ||
            !KWR_RESERVE(list->engine, *marks, run->count))
            return false;
        for (uint32_t index = run->first; index < run->first + run->count; index++) {
            kwr_mark mark = mark_item(list, run, index);
            mark.bounds = kwr_bounds_intersect(mark.bounds, run->clip);
            marks->items[marks->count++] = mark;
        }
    }
    return true;
}

void kwr_changes_before(kwr_changes *changes, kwr_display_list *list) {
    changes->comparable =
        !changes->everywhere && !list->uncompared && mark_list(list, &changes->before);
    if (list->uncompared) list->uncompared--;
}

static bool same_mark(const kwr_mark *a, const kwr_mark *b) {
    return a->hash == b->hash && kwr_bounds_equal(a->bounds, b->bounds);
}

/* Pairs marks up in order: a pixel that no unpaired mark touches is drawn the same way by both. */
static bool add_differences(kwr_changes *changes) {
    const kwr_mark *old = changes->before.items, *new = changes->after.items;
    uint32_t old_end = changes->before.count, new_end = changes->after.count, differences = 0;
    while (old_end && new_end && same_mark(&old[old_end - 1], &new[new_end - 1]))
        old_end--, new_end--;

    /* Counting is far cheaper than joining rectangles, so it comes first. */
    for (uint32_t i = 0; i < old_end || i < new_end; i++)
        if ((i >= old_end || i >= new_end || !same_mark(&old[i], &new[i])) &&
            ++differences > MOST_DIFFERENCES)
            return false;

    for (uint32_t i = 0; (i < old_end || i < new_end) && !changes->everywhere; i++) {
        if (i < old_end && i < new_end && same_mark(&old[i], &new[i])) continue;
        if (i < old_end) kwr_changes_add(changes, old[i].bounds);
        if (i < new_end) kwr_changes_add(changes, new[i].bounds);
    }
    return true;
}

void kwr_changes_after(kwr_changes *changes, kwr_display_list *list) {
    if (changes->comparable && mark_list(list, &changes->after) && add_differences(changes)) return;
    kwr_changes_add(changes, list->clip);
    if (changes->comparable) list->uncompared = REMAKES_UNCOMPARED;
}
