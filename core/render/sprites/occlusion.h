/* Occlusion culling among sprites that lie several deep. From front to back, each is cut into
 * blocks, and a block is kept only if it has a pixel that nothing in front has covered. */
#ifndef KWR_RENDER_OCCLUSION_H
#define KWR_RENDER_OCCLUSION_H

#include "raster/stencil.h"
#include "render/list.h"

typedef struct kwr_occlusion {
    kwr_cover_kernel cover; /* NULL hides nothing. */
    KWR_ARRAY(uint16_t) strips;
} kwr_occlusion;

/* From packed, premultiplied pixels. */
void kwr_stencil_draw(uint16_t *stencil, const uint32_t *colors, int32_t width, int32_t height);

/* Whether so many sprites of that size, all in the list's clip, are worth culling. */
bool kwr_occlusion_pays(const kwr_occlusion *occlusion, const kwr_display_list *list,
                        kwr_blit_shape shape, uint32_t count);
/* Culls the list's last run, of copies or cut-outs whose pixels each follow their stencil. */
void kwr_cull_occluded(kwr_occlusion *occlusion, kwr_display_list *list);

#endif
