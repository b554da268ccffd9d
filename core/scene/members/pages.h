/* The members of a layer, as records in pages. A page is shared between the layer, its baseline and
 * restored copies of it, and copied before a change. */
#ifndef KWR_SCENE_MEMBERS_PAGES_H
#define KWR_SCENE_MEMBERS_PAGES_H

#include "scene/members/member.h"

#define KWR_PAGE_MEMBERS 256

typedef struct kwr_member_page {
    uint64_t
        stamp; /* Names these contents. Compare for equality: a restore brings old ones back. */
    uint16_t count;                         /* KWR_PAGE_MEMBERS in all pages but the last. */
    uint16_t offsets[KWR_PAGE_MEMBERS + 1]; /* Of each record, and of their end. */
    uint8_t records[];
} kwr_member_page;

/* Empty when zeroed. */
typedef struct kwr_members {
    KWR_ARRAY(kwr_member_page *) pages;
    uint32_t count;
    uint64_t stamp; /* As a page's, for them all. */
} kwr_members;

static inline const uint8_t *kwr_members_record(const kwr_members *members, uint32_t index) {
    const kwr_member_page *page = members->pages.items[index / KWR_PAGE_MEMBERS];
    return page->records + page->offsets[index % KWR_PAGE_MEMBERS];
}

/* Gives new member number `index`, counted from zero. */
typedef kwr_status (*kwr_member_source)(void *context, uint32_t index, kwr_member *out);

/* Replaces `removed` members from `first` by `added` others. A failure changes nothing. */
kwr_status kwr_members_splice(kwr_engine *engine, kwr_members *members, uint32_t first,
                              uint32_t removed, uint32_t added, kwr_member_source source,
                              void *context);

/* Into an empty `copy`. */
kwr_status kwr_members_share(kwr_engine *engine, const kwr_members *members, kwr_members *copy);
/* Holds only the pages that `baseline` lacks. It and `previous` may be NULL: see base/io.h. */
void kwr_members_transfer(kwr_io *io, kwr_members *members, const kwr_members *baseline,
                          const kwr_members *previous);
void kwr_members_free(kwr_engine *engine, kwr_members *members);

#endif
