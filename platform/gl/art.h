/* Images, palettes and tilesets on the GPU. Each call uploads what is missing or has changed. */
#ifndef KWR_GL_ART_H
#define KWR_GL_ART_H

#include "platform/gl/mirror.h"

/* All of an image, as a picture of art.glsl. */
kwr_status kwr_gl_image(kwr_gl *gl, const kwr_image_object *image, kwr_gl_record *out);

/* These give an address, or zero if there is no such object. */
kwr_status kwr_gl_palette(kwr_gl *gl, kwr_id id, uint32_t *out);
/* An image counts as a tileset of one tile. It overwrites the mirror's records. */
kwr_status kwr_gl_tileset(kwr_gl *gl, kwr_id id, uint32_t *out);

/* Adds to the mirror's records one for each animation, with its place among them, and then the
 * animations. */
kwr_status kwr_gl_add_animations(kwr_gl *gl, kwr_animation *const *animations, uint32_t count);

#endif
