/* A tile layer's cells on the GPU. */
#ifndef KWR_GL_CHUNKS_H
#define KWR_GL_CHUNKS_H

#include "platform/gl/mirror.h"

/* The first call uploads every chunk. Later ones upload those that have changed: all of them, or
 * at least those in `seen`, an area of cells which may be NULL. The copy's index is the directory.
 */
kwr_status kwr_gl_update_chunks(kwr_gl *gl, kwr_gl_copy *copy, const kwr_tile_layer *layer,
                                const kwr_rect *seen);

#endif
