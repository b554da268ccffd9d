/* What differs from one frame to the next, found by comparing display lists. */
#ifndef KWR_RENDER_CHANGES_H
#define KWR_RENDER_CHANGES_H

#include "render/list.h"

enum { KWR_MOST_CHANGES = 16 };

typedef struct kwr_mark {
    uint64_t hash;
    kwr_bounds bounds;
} kwr_mark;

typedef KWR_ARRAY(kwr_mark) kwr_marks;

typedef struct kwr_changes {
    kwr_bounds all;
    kwr_bounds parts[KWR_MOST_CHANGES]; /* Disjoint. */
    uint32_t count;
    bool everywhere;
    bool comparable; /* `before` holds the list that is being made again. */
    kwr_marks before, after;
} kwr_changes;

void kwr_changes_start(kwr_changes *changes, kwr_bounds all);
void kwr_changes_free(kwr_engine *engine, kwr_changes *changes);
void kwr_changes_add(kwr_changes *changes, kwr_bounds bounds);
void kwr_changes_add_all(kwr_changes *changes);

/* Around the remaking of a list, with the same clip and the same cached tiles. */
void kwr_changes_before(kwr_changes *changes, kwr_display_list *list);
void kwr_changes_after(kwr_changes *changes, kwr_display_list *list);

#endif
