/* What a member looks like at one time, and how far it can reach over many. */
#ifndef KWR_SCENE_MEMBERS_POSE_H
#define KWR_SCENE_MEMBERS_POSE_H

#include "scene/art/tileset.h"
#include "scene/members/member.h"

/* What a member's picture depends on, besides itself and the time. */
typedef struct kwr_member_setting {
    const kwr_tileset_object *tileset;
    kwr_animation *const *animations; /* The layer's own. */
    uint32_t animation_count;
    kwr_fixed gravity;
} kwr_member_setting;

/* A member names an animation by number: odd for the tileset's, even for the layer's own, and zero
 * for none. These give NULL and zero where there is no such animation. */
const kwr_animation *kwr_member_animation(const kwr_member_setting *setting, int64_t number);
int64_t kwr_member_animation_number(const kwr_member_setting *setting, const char *name);

typedef struct kwr_member_colors {
    kwr_color corners[4]; /* As in kwr_member_desc, with these two applied and cut to range. */
    kwr_fixed alpha, tint_blend;
    bool shaded; /* The corners differ. */
} kwr_member_colors;

/* Sets the fields of `sprite` that differ between members. It is not `visible` if it has no tile,
 * is clear, or has left the world. */
void kwr_member_pose(const kwr_member *member, const kwr_member_setting *setting, kwr_time time,
                     kwr_sprite_desc *sprite, kwr_member_colors *colors);

typedef struct kwr_extent {
    kwr_range x, y;
} kwr_extent;

/* Around all that it covers during `times`. Sets `expires` unless that holds for ever. */
kwr_extent kwr_member_extent(const kwr_member *member, const kwr_member_setting *setting,
                             kwr_range times, bool *expires);

#endif
