#ifndef KWR_RENDER_BULK_H
#define KWR_RENDER_BULK_H

#include "render/pass.h"
#include "render/sprites/occlusion.h"
#include "scene/sprites/batch.h"

/* All of a batch's bulk sprites, in the order that they were added. */
void kwr_pass_add_bulk(kwr_pass *pass, const kwr_batch *batch, kwr_occlusion *occlusion);

#endif
