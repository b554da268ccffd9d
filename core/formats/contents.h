/* Which loader a file is for, going by what is in it. */
#ifndef KWR_FORMATS_CONTENTS_H
#define KWR_FORMATS_CONTENTS_H

#include "formats/identify.h"

typedef enum kwr_contents {
    KWR_HOLDS_UNKNOWN,
    KWR_HOLDS_FOREIGN, /* Known, and not read. */
    KWR_HOLDS_IMAGE,
    KWR_HOLDS_ATLAS,
    KWR_HOLDS_TILESET, /* One of Tiled's. */
    KWR_HOLDS_TEMPLATE,
    KWR_HOLDS_MAP, /* Or a world. */
    KWR_HOLDS_LDTK_PROJECT,
    KWR_HOLDS_LDTK_LEVEL,
    KWR_HOLDS_FONT,
    KWR_HOLDS_SOUND,
    KWR_HOLDS_RULES,
    KWR_HOLDS_JSON, /* Of any other kind. */
    KWR_HOLDS_ARCHIVE
} kwr_contents;

/* It reads all of a JSON file, and only the start of any other. */
kwr_status kwr_file_contents(kwr_engine *engine, const char *path, kwr_contents *out);

/* For a path that stands for a tileset: an atlas, a tileset or an image. It goes by the ending
 * where it can, and reads nothing once the file is loaded, so it can be called for every sprite. */
kwr_status kwr_art_contents(kwr_engine *engine, const char *path, kwr_contents *out);

#endif
