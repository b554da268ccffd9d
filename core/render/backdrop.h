/* Backgrounds and image layers into a pass. `cover` may be NULL. */
#ifndef KWR_RENDER_BACKDROP_H
#define KWR_RENDER_BACKDROP_H

#include "render/pass.h"

/* `op` is KWR_RUN_FILLS or KWR_RUN_CLEARS, and the colour is premultiplied. */
void kwr_pass_add_background(kwr_pass *pass, uint8_t op, uint32_t color, kwr_cover *cover);
kwr_status kwr_pass_add_image(kwr_pass *pass, const kwr_image_layer *layer, kwr_cover *cover);

#endif
