/* Images, atlases, fonts and sounds with no files: `kawara export-c` writes each as a constant,
 * such as `extern const kwr_exported_atlas hero_atlas;`. kwr_map_import is in map.h.
 *
 * Each call gives what loading the file would, and the same handle every time. Pixels, tiles,
 * glyphs and samples are used where they lie. What another version of Kawara exported is refused. A
 * state holds only the constant's name, so import it before restoring a state that has it. */
#ifndef KAWARA_IMPORT_H
#define KAWARA_IMPORT_H

#include "sound.h"
#include "text.h"

typedef struct kwr_exported_image kwr_exported_image;
typedef struct kwr_exported_atlas kwr_exported_atlas;
typedef struct kwr_exported_font kwr_exported_font;
typedef struct kwr_exported_sound kwr_exported_sound;

KWR_API kwr_status kwr_image_import(kwr_engine *engine, const kwr_exported_image *exported,
                                    kwr_image *out);
/* With its names, animations, pivots and slices. */
KWR_API kwr_status kwr_atlas_import(kwr_engine *engine, const kwr_exported_atlas *exported,
                                    kwr_tileset *out);
KWR_API kwr_status kwr_font_import(kwr_engine *engine, const kwr_exported_font *exported,
                                   kwr_font *out);
KWR_API kwr_status kwr_sound_import(kwr_engine *engine, const kwr_exported_sound *exported,
                                    kwr_sound *out);

#endif
