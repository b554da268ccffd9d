/* A merge sort from the bottom up: stable, with no recursion, and one comparison for each run of
 * input that is in order already. */
#include "base/sort.h"

static void insertion_sort(kwr_keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        kwr_keyed item = items[i];
        size_t at = i;
        for (; at && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

/* Merges the sorted runs on either side of `middle`. */
static void merge(kwr_keyed *items, kwr_keyed *scratch, size_t middle, size_t count) {
    if (items[middle - 1].key <= items[middle].key) return;
    memcpy(scratch, items, middle * sizeof *items);
    for (size_t left = 0, right = middle, to = 0; left < middle; to++) {
        bool from_right = right < count && items[right].key < scratch[left].key;
        items[to] = from_right ? items[right++] : scratch[left++];
    }
}

void kwr_sort_keyed(kwr_keyed *items, kwr_keyed *scratch, size_t count) {
    enum { FIRST_RUN = 16 };
    for (size_t at = 0; at < count; at += FIRST_RUN)
        insertion_sort(items + at, count - at < FIRST_RUN ? count - at : FIRST_RUN);
    for (size_t run = FIRST_RUN; run < count; run *= 2)
        for (size_t at = 0; at + run < count; at += 2 * run)
            merge(items + at, scratch, run, count - at < 2 * run ? count - at : 2 * run);
}
