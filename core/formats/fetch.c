/* Loads the assets that a state names, and those being reloaded. Each kind of file has a line. */
#include "formats/art/image.h"
#include "formats/font/font_file.h"
#include "formats/identify.h"
#include "formats/map/load.h"

#include <kawara/sound.h>
#include <kawara/terrain.h>

kwr_status kwr_fetch_asset(kwr_engine *engine, const kwr_asset_name *name) {
    switch (name->kind) {
    case KWR_KIND_IMAGE: return kwr_image_fetch(engine, name);
    case KWR_KIND_TILESET:
        if (KWR_WITH_TRUETYPE && name->variant & KWR_GLYPH_PAGE_VARIANT)
            return kwr_glyph_page_fetch(engine, name);
        return kwr_atlas_fetch(engine, name);
    case KWR_KIND_FONT: return kwr_font_fetch(engine, name);
    case KWR_KIND_TYPEFACE:
        if (KWR_WITH_TRUETYPE) return kwr_typeface_fetch(engine, name);
        break;
    case KWR_KIND_MAP: return kwr_map_fetch(engine, name);
    case KWR_KIND_SOUND: return kwr_sound_load(engine, name->path, &(kwr_sound){0});
    case KWR_KIND_RULES: return kwr_rules_load(engine, name->path, &(kwr_rules){0});
    default: break;
    }
    return kwr_fail(engine, KWR_ERR_FORMAT, "%s: no file holds that kind of asset", name->path);
}
