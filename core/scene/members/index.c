#include "scene/members/index.h"

#include "scene/members/key_set.h"

/* All grids are kept in one sorted set of keys, so that empty cells cost nothing, and a row of
 * cells is a run of keys. A key is a group, a row, a column and a member's index. Rows and columns
 * wrap round, which at worst adds far-off members to those found. */
enum { INDEX_BITS = 24, COLUMN_BITS = 18, ROW_BITS = 14, CELL_BITS = ROW_BITS + COLUMN_BITS };
enum { NO_GROUP = 255, PLENTY_OF_GROUPS = 96, MOST_GROUPS_BY_FACTOR = 192 };
enum { SMALLEST_LEVEL = 16 + 6 };      /* Boxes of up to 64 pixels are all alike. */
enum { TICK_BITS = 14, TICKS = 1024 }; /* A box that expires lasts for 1024 ticks of 16 ms. */
enum { PAGE_WORDS = KWR_PAGE_MEMBERS / 64 };

typedef struct axis {
    kwr_coord largest;   /* The largest size of a box. */
    kwr_fixed low, high; /* Scroll factors. */
    uint8_t level;       /* Boxes are meant to be up to 2 to this power in size. */
} axis;

typedef struct group {
    axis x, y;
    uint32_t count; /* None makes it free. */
} group;

/* Where each member of a page is in the index, so that it can be taken out again. */
typedef struct indexed_page {
    uint64_t stamp; /* Of the page of members that this was made from. */
    uint64_t expiring[PAGE_WORDS];
    uint32_t cells[KWR_PAGE_MEMBERS];
    uint8_t groups[KWR_PAGE_MEMBERS];
} indexed_page;

typedef KWR_ARRAY(uint64_t) bit_set;

struct kwr_member_index {
    uint64_t members_stamp, tileset_stamp;
    kwr_fixed gravity;
    int64_t tick;
    kwr_key_set keys;
    KWR_ARRAY(group) groups;
    KWR_ARRAY(indexed_page *) pages;
    bit_set found, found_words; /* A bit for each member, and one for each word of those. */
    uint32_t next_word;         /* Of found_words. */
};

/* Cells are far narrower than the boxes: a row costs one seek however many cells it has, and narrow
 * cells find fewer members that are out of view. */
static int column_shift(const group *of) { return of->x.level - 4; }
static int row_shift(const group *of) { return of->y.level - 1; }
static uint32_t low_bits(int64_t cell, int bits) { return (uint32_t)cell & ((1U << bits) - 1); }

static uint64_t key_of(uint32_t group_number, uint32_t cell, uint32_t member) {
    return ((uint64_t)group_number << CELL_BITS | cell) << INDEX_BITS | member;
}

static axis axis_for(kwr_range range, int64_t factor) {
    kwr_coord size = range.high - range.low;
    int level = kwr_highest_bit((uint64_t)size | 1U << (SMALLEST_LEVEL - 1)) + 1;
    return (axis){size, (kwr_fixed)factor, (kwr_fixed)factor, (uint8_t)level};
}

enum { LEVEL_APART = 1 << 26 }; /* More than any two scroll factors are. */

static int64_t axis_distance(const axis *from, const axis *to) {
    return kwr_abs64(from->level - to->level) * LEVEL_APART + kwr_max(from->high, to->high) -
           kwr_min(from->low, to->low);
}

/* Any group is correct for any member, so when they run short the nearest will do. */
static uint32_t choose_group(kwr_engine *engine, kwr_member_index *index, const group *wanted) {
    uint32_t nearest = NO_GROUP, vacant = index->groups.count, used = 0;
    int64_t distance = INT64_MAX;
    for (uint32_t i = 0; i < index->groups.count; i++) {
        const group *other = &index->groups.items[i];
        if (other->count == 0) {
            vacant = i;
            continue;
        }
        int64_t apart = axis_distance(&other->x, &wanted->x) + axis_distance(&other->y, &wanted->y);
        if (apart == 0) return i;
        if (apart < distance) distance = apart, nearest = i;
        used++;
    }

    /* The more groups are in use, the further off one may be and still be joined. */
    int64_t near_enough = used < PLENTY_OF_GROUPS        ? KWR_ONE / 256
                          : used < MOST_GROUPS_BY_FACTOR ? KWR_ONE / 8
                                                         : LEVEL_APART - 1;
    if (distance <= near_enough || vacant == NO_GROUP) return nearest;

    if (vacant == index->groups.count) {
        if (!KWR_RESERVE(engine, index->groups, 1)) return NO_GROUP;
        index->groups.count++;
    }
    index->groups.items[vacant] = *wanted;
    return vacant;
}

static void widen(axis *wide, const axis *by) {
    wide->largest = kwr_max64(wide->largest, by->largest);
    wide->low = kwr_min(wide->low, by->low);
    wide->high = kwr_max(wide->high, by->high);
}

static void remove_member(kwr_engine *engine, kwr_member_index *index, uint32_t number) {
    indexed_page *page = index->pages.items[number / KWR_PAGE_MEMBERS];
    uint32_t slot = number % KWR_PAGE_MEMBERS;
    if (page->groups[slot] == NO_GROUP) return;

    kwr_key_set_remove(engine, &index->keys, key_of(page->groups[slot], page->cells[slot], number));
    index->groups.items[page->groups[slot]].count--;
    page->groups[slot] = NO_GROUP;
}

/* A page is renewed at each tick that equals its number, modulo TICKS. This is the stretch of time
 * between two of those, which its boxes must cover. */
static kwr_range times_until_renewal(int64_t tick, uint32_t page_number) {
    int64_t first = tick - ((tick - page_number) & (TICKS - 1));
    return (kwr_range){first * (1 << TICK_BITS), (first + TICKS) * (1 << TICK_BITS)};
}

/* Puts a member where it now belongs, or takes it out if the layer no longer has it. */
static bool insert_member(kwr_engine *engine, kwr_member_index *index, const kwr_members *members,
                          const kwr_member_setting *setting, uint32_t number) {
    indexed_page *page = index->pages.items[number / KWR_PAGE_MEMBERS];
    uint32_t slot = number % KWR_PAGE_MEMBERS;
    uint64_t bit = (uint64_t)1 << slot % 64;
    page->expiring[slot / 64] &= ~bit;
    if (number >= members->count) {
        remove_member(engine, index, number);
        return true;
    }

    kwr_member member;
    bool expires = false;
    kwr_member_unpack(kwr_members_record(members, number), &member);
    kwr_range times = times_until_renewal(index->tick, number / KWR_PAGE_MEMBERS);
    kwr_extent box = kwr_member_extent(&member, setting, times, &expires);
    if (expires) page->expiring[slot / 64] |= bit;

    group wanted = {axis_for(box.x, member.values[KWR_VALUE_SCROLL_X]),
                    axis_for(box.y, member.values[KWR_VALUE_SCROLL_Y]), 0};
    uint32_t chosen = choose_group(engine, index, &wanted);
    if (chosen == NO_GROUP) return false;
    group *into = &index->groups.items[chosen];
    widen(&into->x, &wanted.x);
    widen(&into->y, &wanted.y);

    /* Most edits leave a member in its cell. */
    uint32_t cell = low_bits(box.y.low >> row_shift(into), ROW_BITS) << COLUMN_BITS |
                    low_bits(box.x.low >> column_shift(into), COLUMN_BITS);
    if (page->groups[slot] == chosen && page->cells[slot] == cell) return true;

    remove_member(engine, index, number);
    page->groups[slot] = (uint8_t)chosen;
    page->cells[slot] = cell;
    into->count++;
    return kwr_key_set_add(engine, &index->keys, key_of(chosen, cell, number));
}

static bool grow_bits(kwr_engine *engine, bit_set *bits, uint32_t words) {
    if (words <= bits->count) return true;
    if (!KWR_RESERVE(engine, *bits, words - bits->count)) return false;
    while (bits->count < words) bits->items[bits->count++] = 0;
    return true;
}

static bool grow(kwr_engine *engine, kwr_member_index *index, uint32_t pages) {
    while (index->pages.count < pages) {
        indexed_page *page =
            KWR_RESERVE(engine, index->pages, 1) ? kwr_alloc(engine, 1, sizeof *page) : NULL;
        if (!page) return false;
        memset(page->groups, NO_GROUP, sizeof page->groups);
        index->pages.items[index->pages.count++] = page;
    }

    return grow_bits(engine, &index->found, pages * PAGE_WORDS) &&
           grow_bits(engine, &index->found_words, (pages * PAGE_WORDS + 63) / 64);
}

static bool index_changed_pages(kwr_engine *engine, kwr_member_index *index,
                                const kwr_members *members, const kwr_member_setting *setting) {
    if (index->members_stamp == members->stamp) return true;
    if (!grow(engine, index, members->pages.count)) return false;

    /* A page past the last has the stamp 0, and is emptied before it is freed. */
    for (uint32_t i = 0; i < index->pages.count; i++) {
        uint64_t stamp = i < members->pages.count ? members->pages.items[i]->stamp : 0;
        if (index->pages.items[i]->stamp == stamp) continue;
        for (uint32_t slot = 0; slot < KWR_PAGE_MEMBERS; slot++)
            if (!insert_member(engine, index, members, setting, i * KWR_PAGE_MEMBERS + slot))
                return false;
        index->pages.items[i]->stamp = stamp;
    }

    while (index->pages.count > members->pages.count)
        kwr_free(engine, index->pages.items[--index->pages.count]);
    index->members_stamp = members->stamp;
    return true;
}

/* Renews the pages that were due between two ticks, whichever way the clock has gone. */
static bool renew_expired(kwr_engine *engine, kwr_member_index *index, const kwr_members *members,
                          const kwr_member_setting *setting, int64_t before) {
    int64_t last = kwr_max64(before, index->tick);

    /* However far the clock has jumped, TICKS ticks renew every page. */
    for (int64_t tick = kwr_max64(kwr_min64(before, index->tick), last - TICKS) + 1; tick <= last;
         tick++)
        for (uint32_t i = (uint32_t)tick % TICKS; i < index->pages.count; i += TICKS)
            for (uint32_t word = 0; word < PAGE_WORDS; word++)
                for (uint64_t left = index->pages.items[i]->expiring[word]; left;
                     left &= left - 1) {
                    uint32_t slot = word * 64 + (uint32_t)kwr_lowest_bit(left);
                    if (!insert_member(engine, index, members, setting,
                                       i * KWR_PAGE_MEMBERS + slot))
                        return false;
                }
    return true;
}

static bool was_built_for(const kwr_member_index *index, const kwr_member_setting *setting) {
    return index && index->gravity == setting->gravity &&
           index->tileset_stamp == setting->tileset->object.stamp;
}

static void drop(kwr_engine *engine, kwr_member_index **index) {
    kwr_member_index_free(engine, *index);
    *index = NULL;
}

void kwr_member_index_update(kwr_engine *engine, kwr_member_index **index,
                             const kwr_members *members, const kwr_member_setting *setting,
                             kwr_time time) {
    if (!was_built_for(*index, setting)) {
        drop(engine, index);
        *index = kwr_alloc(engine, 1, sizeof **index);
        if (!*index) return;
        (*index)->gravity = setting->gravity;
        (*index)->tileset_stamp = setting->tileset->object.stamp;
        (*index)->tick = time >> TICK_BITS;
    }

    int64_t before = (*index)->tick;
    (*index)->tick = time >> TICK_BITS;
    if (!index_changed_pages(engine, *index, members, setting) ||
        !renew_expired(engine, *index, members, setting, before))
        drop(engine, index);
}

bool kwr_member_index_current(const kwr_member_index *index, const kwr_members *members,
                              const kwr_member_setting *setting) {
    return was_built_for(index, setting) && index->members_stamp == members->stamp;
}

void kwr_member_index_edited(kwr_engine *engine, kwr_member_index **index,
                             const kwr_members *members, const kwr_member_setting *setting,
                             uint32_t first, uint32_t count) {
    bool inserted = grow(engine, *index, members->pages.count);
    for (uint32_t i = first; i < first + count && inserted; i++) {
        uint32_t page = i / KWR_PAGE_MEMBERS;
        inserted = insert_member(engine, *index, members, setting, i);
        (*index)->pages.items[page]->stamp = members->pages.items[page]->stamp;
    }
    (*index)->members_stamp = members->stamp;
    if (!inserted) drop(engine, index);
}

/* The rows or columns that hold the corners of boxes in view: one span, or two if they wrap. */
typedef struct spans {
    uint32_t first[2], last[2];
    int count;
} spans;

static spans spans_in_view(kwr_coord focus, kwr_coord other_focus, kwr_coord start, kwr_coord size,
                           int shift, int bits) {
    int64_t low = (kwr_min64(focus, other_focus) + start) >> shift;
    int64_t high = (kwr_max64(focus, other_focus) + start + size) >> shift;
    uint32_t first = low_bits(low, bits), last = low_bits(high, bits), end = low_bits(-1, bits);

    /* A view that is wider than the grid sees all of it. */
    if (high - low >= end) return (spans){{0}, {end}, 1};
    return first <= last ? (spans){{first}, {last}, 1} : (spans){{0, first}, {last, end}, 2};
}

/* Marks the members from `at` up to key `last`. */
static kwr_key_cursor collect_until(kwr_member_index *index, kwr_key_cursor at, uint64_t last) {
    for (; at.block < index->keys.count; at = (kwr_key_cursor){at.block + 1, 0}) {
        const kwr_key_block *block = &index->keys.items[at.block];
        for (; at.at < block->count; at.at++) {
            if (block->keys[at.at] > last) return at;
            uint32_t member = low_bits((int64_t)block->keys[at.at], INDEX_BITS), word = member / 64;
            index->found.items[word] |= (uint64_t)1 << member % 64;
            index->found_words.items[word / 64] |= (uint64_t)1 << word % 64;
        }
    }
    return at;
}

static kwr_key_cursor search_rows(kwr_member_index *index, kwr_key_cursor at, uint32_t number,
                                  uint32_t row, uint32_t last_row, const spans *columns) {
    while (row <= last_row) {
        for (int i = 0; i < columns->count; i++) {
            at = kwr_key_set_seek(&index->keys, at,
                                  key_of(number, row << COLUMN_BITS | columns->first[i], 0));
            at = collect_until(
                index, at,
                key_of(number, row << COLUMN_BITS | columns->last[i], KWR_LAYER_MAX_MEMBERS - 1));
        }

        if (at.block == index->keys.count) break;
        /* Empty rows are skipped, so that a view of any height takes bounded time. */
        uint64_t next = index->keys.items[at.block].keys[at.at] >> (INDEX_BITS + COLUMN_BITS);
        if (next >> ROW_BITS != number) break;
        row = (uint32_t)kwr_max64(row + 1, low_bits((int64_t)next, ROW_BITS));
    }
    return at;
}

void kwr_member_index_search(kwr_member_index *index, const kwr_projection *projection,
                             kwr_box view) {
    kwr_key_cursor at = {0};
    index->next_word = 0;
    for (uint32_t number = 0; number < index->groups.count; number++) {
        const group *in = &index->groups.items[number];
        if (in->count == 0) continue;

        /* The view is somewhere between where the group's lowest and highest scroll factors put it.
         * A box shows if its corner is in the view, or less than its size before it. */
        kwr_point a = kwr_projection_focus(projection, (kwr_vec){in->x.low, in->y.low});
        kwr_point b = kwr_projection_focus(projection, (kwr_vec){in->x.high, in->y.high});
        spans columns = spans_in_view(a.x, b.x, view.x - in->x.largest, view.width + in->x.largest,
                                      column_shift(in), COLUMN_BITS);
        spans rows = spans_in_view(a.y, b.y, view.y - in->y.largest, view.height + in->y.largest,
                                   row_shift(in), ROW_BITS);
        for (int i = 0; i < rows.count; i++)
            at = search_rows(index, at, number, rows.first[i], rows.last[i], &columns);
    }
}

uint64_t kwr_member_index_next(kwr_member_index *index, uint32_t *first) {
    for (; index->next_word < index->found_words.count; index->next_word++) {
        uint64_t *words = &index->found_words.items[index->next_word];
        if (!*words) continue;

        /* The bits are cleared as they are given out, which readies them for the next search. */
        uint32_t word = index->next_word * 64 + (uint32_t)kwr_lowest_bit(*words);
        uint64_t bits = index->found.items[word];
        *words &= *words - 1;
        index->found.items[word] = 0;
        *first = word * 64;
        return bits;
    }
    return 0;
}

void kwr_member_index_free(kwr_engine *engine, kwr_member_index *index) {
    if (index && !kwr_is_shared(index)) {
        for (uint32_t i = 0; i < index->pages.count; i++) kwr_free(engine, index->pages.items[i]);
        kwr_free(engine, index->pages.items);
        kwr_free(engine, index->groups.items);
        kwr_free(engine, index->found.items);
        kwr_free(engine, index->found_words.items);
        kwr_key_set_free(engine, &index->keys);
    }
    kwr_free(engine, index);
}
