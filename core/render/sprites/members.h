/* A sprite layer's members into a pass. */
#ifndef KWR_RENDER_MEMBERS_H
#define KWR_RENDER_MEMBERS_H

#include "render/pass.h"
#include "scene/members/sprite_layer.h"

void kwr_pass_add_members(kwr_pass *pass, kwr_sprite_layer *layer);

#endif
