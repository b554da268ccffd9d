/* Loads the assets that a state names, and those being reloaded. Each kind of file has a line. */
#include "formats/art/image.h"
#include "formats/map/load.h"
#include "scene/text/font.h"

#include <kawara/sound.h>
#include <kawara/terrain.h>

kwr_status kwr_fetch_asset(kwr_engine *engine, const kwr_asset_name *name) {
    switch (name->kind) {
    case KWR_KIND_IMAGE: return kwr_image_fetch(engine, name);
    case KWR_KIND_TILESET: return kwr_atlas_load(engine, name->path, &(kwr_tileset){0});
    case KWR_KIND_FONT:
        if (name->variant == KWR_BUILTIN_FONT_VARIANT) return kwr_builtin_font_fetch(engine, name);
        return kwr_font_load(engine, name->path, &(kwr_font){0});
    case KWR_KIND_MAP: return kwr_map_fetch(engine, name);
    case KWR_KIND_SOUND: return kwr_sound_load(engine, name->path, &(kwr_sound){0});
    case KWR_KIND_RULES: return kwr_rules_load(engine, name->path, &(kwr_rules){0});
    default: break;
    }
    return kwr_fail(engine, KWR_ERR_FORMAT, "%s: no file holds that kind of asset", name->path);
}
