/* Art whose pixels and tiles are constants of the program. For builders of assets. */
#ifndef KWR_SCENE_ART_IMPORT_H
#define KWR_SCENE_ART_IMPORT_H

#include "scene/art/tileset.h"

#include <kawara/exported.h>

kwr_status kwr_image_borrow(kwr_engine *engine, const kwr_exported_image *from, kwr_image *out);
/* Only the animations are copied. */
kwr_status kwr_animated_tileset_borrow(kwr_engine *engine, const kwr_exported_tileset *from,
                                       kwr_tileset *out);

#endif
