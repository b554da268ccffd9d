/* A spatial index: it finds the members that may be in view, at a cost that follows their number
 * and not the layer's. It is a cache, which any failure to allocate simply drops.
 *
 * Members move by formula, so they are not indexed by where they are, but by a box around their
 * whole path. A member that swings to and fro is then indexed once. One that travels for ever has
 * no such box: it gets one around the next 17 seconds of its path, and is indexed again when those
 * are up. The pages of members do that at different moments, so that no one frame pays for them
 * all.
 *
 * The index is a set of loose grids. A member is in the one cell that holds its box's top left
 * corner, and a search widens the view by the largest box in the grid. To keep that tight, members
 * go into groups, each a grid of its own, by the size of their boxes and by their scroll factors.
 */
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

/* Before members are edited or added: whether the index is current, so that it can follow the edit.
 */
bool kwr_member_index_current(const kwr_member_index *index, const kwr_members *members,
                              const kwr_member_setting *setting);
/* After that: indexes only those members again, which spares the next update their whole pages. */
void kwr_member_index_edited(kwr_engine *engine, kwr_member_index **index,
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
