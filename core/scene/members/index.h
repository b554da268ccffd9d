/* Finds the members that may be in view, at a cost that follows their number. It is a cache.
 *
 * Each member is filed by the top left corner of a box around all its motion, in a group of members
 * with like scroll factors and boxes of like size. A member that drifts has a box for some seconds
 * only, and the pages take turns to renew theirs. */
#ifndef KWR_SCENE_MEMBERS_INDEX_H
#define KWR_SCENE_MEMBERS_INDEX_H

#include "scene/camera.h"
#include "scene/members/pages.h"
#include "scene/members/pose.h"

typedef struct kwr_member_index kwr_member_index;

/* Makes the index, or brings it up to date. When out of memory it leaves NULL. */
void kwr_member_index_update(kwr_engine *engine, kwr_member_index **index,
                             const kwr_members *members, const kwr_member_setting *setting,
                             kwr_time time);

/* Before members are edited or added: whether the index is current, so that they can be refiled. */
bool kwr_member_index_current(const kwr_member_index *index, const kwr_members *members,
                              const kwr_member_setting *setting);
/* After that: files only those members again, which spares the next update their whole pages. */
void kwr_member_index_refile(kwr_engine *engine, kwr_member_index **index,
                             const kwr_members *members, const kwr_member_setting *setting,
                             uint32_t first, uint32_t count);

/* Starts a search of `view`, a box from the focus. Each call of kwr_member_index_next then gives
 * some of the members found, in rising order: `first` plus the number of each bit set. It gives
 * zero at the end. */
void kwr_member_index_search(kwr_member_index *index, const kwr_projection *projection,
                             kwr_box view);
uint64_t kwr_member_index_next(kwr_member_index *index, uint32_t *first);

/* An index may have several holders, by kwr_share. NULL is allowed. */
void kwr_member_index_free(kwr_engine *engine, kwr_member_index *index);

#endif
