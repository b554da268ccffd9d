#include "scene/members/pages.h"

#include "base/io.h"

_Static_assert(KWR_PAGE_MEMBERS *KWR_RECORD_MAX <= UINT16_MAX, "offsets are 16-bit");

/* Pages grow in steps, so that most edits allocate nothing. */
static size_t page_size(uint32_t record_bytes) {
    return (sizeof(kwr_member_page) + record_bytes + KWR_RECORD_PADDING + 127) & ~(size_t)127;
}

static uint32_t record_bytes(const kwr_member_page *page) { return page->offsets[page->count]; }

static uint32_t record_size(const kwr_member_page *page, uint32_t slot) {
    return (uint32_t)(page->offsets[slot + 1] - page->offsets[slot]);
}

static uint32_t pages_for(uint32_t count) {
    return (count + KWR_PAGE_MEMBERS - 1) / KWR_PAGE_MEMBERS;
}

/* The page, or a copy of it, with no other holder and room for so many bytes. */
static kwr_member_page *own_page(kwr_engine *engine, kwr_member_page *page, uint32_t bytes) {
    if (!page) return kwr_alloc(engine, 1, page_size(bytes));

    size_t size = page_size(record_bytes(page));
    size_t needed = bytes > record_bytes(page) ? page_size(bytes) : size;
    if (!kwr_is_shared(page)) return needed == size ? page : kwr_resize(engine, page, 1, needed);

    kwr_member_page *copy = kwr_alloc(engine, 1, needed);
    if (!copy) return NULL;
    memcpy(copy, page, size);
    kwr_free(engine, page);
    return copy;
}

/* Replaces a record, or adds one at the end. */
static kwr_status put_record(kwr_engine *engine, kwr_members *members, uint32_t index,
                             const uint8_t *record, uint32_t size) {
    uint32_t number = index / KWR_PAGE_MEMBERS, slot = index % KWR_PAGE_MEMBERS;
    bool adding = index == members->count, new_page = adding && slot == 0;
    if (new_page && !KWR_RESERVE(engine, members->pages, 1)) return KWR_ERR_MEMORY;

    kwr_member_page *page = new_page ? NULL : members->pages.items[number];
    uint32_t old_size = adding ? 0 : record_size(page, slot), end = page ? record_bytes(page) : 0;
    page = own_page(engine, page, end - old_size + size);
    if (!page) return KWR_ERR_MEMORY;

    members->pages.items[number] = page;
    members->pages.count += new_page;
    members->count += adding;
    if (adding) page->offsets[++page->count] = (uint16_t)end;

    /* Records differ in size, so the later ones may have to move. */
    uint8_t *at = page->records + page->offsets[slot];
    if (size != old_size) {
        memmove(at + size, at + old_size, end - page->offsets[slot + 1]);
        for (uint32_t later = slot + 1; later <= page->count; later++)
            page->offsets[later] = (uint16_t)(page->offsets[later] + size - old_size);
    }
    memcpy(at, record, size);
    members->stamp = page->stamp = ++engine->stamp;
    return KWR_OK;
}

static kwr_status put_new(kwr_engine *engine, kwr_members *members, uint32_t index,
                          kwr_member_source source, void *context, uint32_t number) {
    kwr_member member;
    uint8_t record[KWR_RECORD_MAX];
    KWR_TRY(source(context, number, &member));
    return put_record(engine, members, index, record, kwr_member_pack(&member, record));
}

static kwr_status append_old(kwr_engine *engine, kwr_members *to, const kwr_members *from,
                             uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        uint32_t size = record_size(from->pages.items[i / KWR_PAGE_MEMBERS], i % KWR_PAGE_MEMBERS);
        KWR_TRY(put_record(engine, to, to->count, kwr_members_record(from, i), size));
    }
    return KWR_OK;
}

/* Gives the empty `to` what lies before `end` in its page. The whole of a last page is shared. */
static kwr_status start_page(kwr_engine *engine, kwr_members *to, const kwr_members *from,
                             uint32_t end) {
    uint32_t count = end % KWR_PAGE_MEMBERS;
    if (end < from->count || count == 0) return append_old(engine, to, from, end - count, end);
    if (!KWR_RESERVE(engine, to->pages, 1)) return KWR_ERR_MEMORY;
    to->pages.items[to->pages.count++] = kwr_share(from->pages.items[end / KWR_PAGE_MEMBERS]);
    to->count = count;
    return KWR_OK;
}

/* Moves the pages of `fresh` over those from `first` on, of which there is room for all. */
static void replace_pages(kwr_engine *engine, kwr_members *members, uint32_t first,
                          kwr_members *fresh, uint32_t count) {
    uint32_t pages = pages_for(count);
    for (uint32_t i = first; i < members->pages.count; i++)
        if (i < first + fresh->pages.count || i >= pages) kwr_free(engine, members->pages.items[i]);
    for (uint32_t i = 0; i < fresh->pages.count; i++)
        members->pages.items[first + i] = fresh->pages.items[i];

    fresh->pages.count = 0;
    members->pages.count = pages;
    members->count = count;
    members->stamp = ++engine->stamp;
}

kwr_status kwr_members_splice(kwr_engine *engine, kwr_members *members, uint32_t first,
                              uint32_t removed, uint32_t added, kwr_member_source source,
                              void *context) {
    /* One member can be replaced or appended in place, as that cannot fail half way. */
    if (added == 1 && (removed == 1 || first == members->count))
        return put_new(engine, members, first, source, context, 0);
    if (added == 0 && removed == 0) return KWR_OK;

    /* Anything else is built in fresh pages. If no member is renumbered, the pages after the edit
     * stay. */
    uint32_t count = members->count - removed + added, end = members->count;
    if (added == removed && pages_for(first + added) < members->pages.count)
        end = pages_for(first + added) * KWR_PAGE_MEMBERS;
    if (count > members->count &&
        !KWR_RESERVE(engine, members->pages, pages_for(count) - members->pages.count))
        return KWR_ERR_MEMORY;

    kwr_members fresh = {0};
    kwr_status status = start_page(engine, &fresh, members, first);
    for (uint32_t i = 0; i < added && status == KWR_OK; i++)
        status = put_new(engine, &fresh, fresh.count, source, context, i);
    if (status == KWR_OK) status = append_old(engine, &fresh, members, first + removed, end);
    if (status == KWR_OK) replace_pages(engine, members, first / KWR_PAGE_MEMBERS, &fresh, count);
    kwr_members_free(engine, &fresh);
    return status;
}

kwr_status kwr_members_share(kwr_engine *engine, const kwr_members *members, kwr_members *copy) {
    if (!KWR_RESERVE(engine, copy->pages, members->pages.count)) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < members->pages.count; i++)
        copy->pages.items[copy->pages.count++] = kwr_share(members->pages.items[i]);
    copy->count = members->count;
    copy->stamp = members->stamp;
    return KWR_OK;
}

void kwr_members_free(kwr_engine *engine, kwr_members *members) {
    for (uint32_t i = 0; i < members->pages.count; i++) kwr_free(engine, members->pages.items[i]);
    kwr_free(engine, members->pages.items);
}

static kwr_member_page *page_of(const kwr_members *members, uint32_t number) {
    return members && number < members->pages.count ? members->pages.items[number] : NULL;
}

/* Finds where a restored page's records start, and checks each. */
static bool read_records(kwr_engine *engine, kwr_member_page *page, uint32_t bytes) {
    uint32_t at = 0;
    for (uint32_t slot = 0; slot < page->count; slot++) {
        /* A padded copy, as a damaged record may claim more bytes than are left. */
        uint8_t record[KWR_RECORD_MAX + KWR_RECORD_PADDING] = {0};
        kwr_member member;
        memcpy(record, page->records + at, (size_t)kwr_min64(bytes - at, KWR_RECORD_MAX));
        at += kwr_member_unpack(record, &member);
        if (at > bytes || kwr_member_check(engine, &member) != KWR_OK) return false;
        page->offsets[slot + 1] = (uint16_t)at;
    }
    return at == bytes;
}

/* A page of `count` members from a state: `like` if that is the same, or else a new one. */
static kwr_member_page *restore_page(kwr_io *io, uint32_t count, kwr_member_page *like) {
    uint32_t bytes = kwr_io_count(io, 0, 1);
    if (!kwr_io_check(io, bytes <= count * KWR_RECORD_MAX)) return NULL;

    if (like && like->count == count && record_bytes(like) == bytes &&
        memcmp(like->records, io->bytes + io->at, bytes) == 0) {
        io->at += bytes;
        return kwr_share(like);
    }

    kwr_member_page *page = own_page(io->engine, NULL, bytes);
    if (!kwr_io_allocated(io, page)) return NULL;
    page->stamp = ++io->engine->stamp;
    page->count = (uint16_t)count;
    kwr_io_bytes(io, page->records, bytes);
    kwr_io_check(io, read_records(io->engine, page, bytes));
    return page;
}

/* Pages come in runs: so many of the baseline's, then one of the state's own. */
static void restore_pages(kwr_io *io, kwr_members *members, const kwr_members *baseline,
                          const kwr_members *previous) {
    uint32_t pages = pages_for(members->count), run = 0;
    if (!kwr_io_check(io, members->count <= KWR_LAYER_MAX_MEMBERS) ||
        !kwr_io_allocated(io, KWR_RESERVE(io->engine, members->pages, pages)))
        return;

    bool unchanged = previous && previous->count == members->count;
    KWR_IO(io, run);
    for (uint32_t i = 0; i < pages && kwr_io_ok(io); i++) {
        uint32_t count =
            (uint32_t)kwr_min64(members->count - i * KWR_PAGE_MEMBERS, KWR_PAGE_MEMBERS);
        kwr_member_page *page = page_of(baseline, i), *before = page_of(previous, i);
        if (run > 0) {
            run--;
            kwr_io_check(io, kwr_share(page) && page->count == count);
        } else {
            page = restore_page(io, count, before == page ? NULL : before);
            KWR_IO(io, run);
        }
        members->pages.items[members->pages.count++] = page;
        unchanged = unchanged && page == before;
    }

    kwr_io_check(io, run == 0);
    members->stamp = unchanged ? previous->stamp : ++io->engine->stamp;
}

void kwr_members_transfer(kwr_io *io, kwr_members *members, const kwr_members *baseline,
                          const kwr_members *previous) {
    KWR_IO(io, members->count);
    if (kwr_io_restoring(io)) {
        restore_pages(io, members, baseline, previous);
        return;
    }

    uint32_t run = 0;
    for (uint32_t i = 0; i < members->pages.count; i++) {
        kwr_member_page *page = members->pages.items[i];
        if (page == page_of(baseline, i)) {
            run++;
            continue;
        }
        KWR_IO(io, run);
        kwr_io_bytes(io, page->records, kwr_io_count(io, record_bytes(page), 1));
        run = 0;
    }
    KWR_IO(io, run);
}
