#ifndef KWR_RENDER_BULK_H
#define KWR_RENDER_BULK_H

#include "render/pass.h"
#include "render/sprites/occlusion.h"
#include "render/sprites/sorted.h"
#include "scene/sprites/batch.h"

/* One of the two. */
typedef struct kwr_bulk_target {
    kwr_occlusion *occlusion; /* For sprites that go straight into the pass. */
    kwr_sprite_order *order;  /* For those that are to be sorted first. */
} kwr_bulk_target;

/* All of a batch's bulk sprites, in the order that they were added. */
void kwr_pass_add_bulk(kwr_pass *pass, const kwr_batch *batch, const kwr_bulk_target *target);

#endif
