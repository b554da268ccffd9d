/* Any one file, loaded as a game would load it. */
#include "base/text.h"
#include "formats/contents.h"
#include "formats/json.h"
#include "formats/map/load.h"
#include "tools/kawara/check.h"

#include <kawara/sound.h>
#include <kawara/terrain.h>
#include <kawara/text.h>

#ifdef KWR_LUA
#include <lauxlib.h>
#endif

/* A file too damaged to be known by its contents goes to the loader that its name stands for,
 * which can say what is wrong with it. */
static const struct {
    kwr_contents contents;
    const char *endings[8];
} by_name[] = {
    {KWR_HOLDS_MAP, {".tmx", ".tmj", ".world", ".tsx", ".tsj", ".ldtk"}},
    {KWR_HOLDS_LDTK_LEVEL, {".ldtkl"}},
    {KWR_HOLDS_IMAGE, {".png", ".jpg", ".jpeg", ".bmp", ".gif"}},
    {KWR_HOLDS_ATLAS, {".aseprite"}},
    {KWR_HOLDS_SOUND, {".wav", ".ogg", ".mp3"}},
    {KWR_HOLDS_FONT, {".fnt", ".ttf", ".otf"}},
    {KWR_HOLDS_JSON, {".json"}},
};

static kwr_contents contents_by_name(const char *path, kwr_contents otherwise) {
    for (size_t i = 0; i < KWR_COUNT(by_name); i++)
        for (const char *const *ending = by_name[i].endings; *ending; ending++)
            if (kwr_path_ends_with(path, *ending)) return by_name[i].contents;
    return otherwise;
}

static kwr_status check_json(kwr_engine *engine, const char *path) {
    kwr_json json;
    KWR_TRY(kwr_json_load(engine, path, &json));
    kwr_json_free(&json);
    return KWR_OK;
}

#ifdef KWR_LUA
static kwr_status compile_script(kwr_engine *engine, const char *path) {
    kwr_bytes text;
    KWR_TRY(kwr_file_read_text(engine, path, KWR_JSON_MAX_BYTES, &text));
    kwr_path name;
    kwr_format_text(name.text, sizeof name.text, "@%s", path);
    lua_State *L = luaL_newstate();
    kwr_status status = L ? KWR_OK : kwr_fail(engine, KWR_ERR_MEMORY, "out of memory");
    if (L && luaL_loadbufferx(L, text.data, text.size, name.text, "t") != LUA_OK)
        status = kwr_fail(engine, KWR_ERR_SCRIPT, "%s", lua_tostring(L, -1));
    if (L) lua_close(L);
    kwr_free(engine, text.data);
    return status;
}
#endif

static kwr_status refuse(kwr_engine *engine, const char *path) {
    kwr_head head;
    KWR_TRY(kwr_file_head(engine, path, &head));
    kwr_status status =
        kwr_refuse_format(engine, head.bytes, head.size, "a map, an image, a font or a sound");
    return kwr_fail(engine, status, "%s: %s", path, engine->message);
}

static kwr_status find_contents(kwr_engine *engine, const char *path, bool in_rom,
                                kwr_contents *out) {
    kwr_path file;
    const bool part = kwr_path_split_part(path, &file);
    KWR_TRY(kwr_file_contents(engine, part ? file.text : path, out));
    if (part && *out == KWR_HOLDS_ATLAS) *out = KWR_HOLDS_IMAGE;
    if (*out == KWR_HOLDS_UNKNOWN || *out == KWR_HOLDS_JSON || *out == KWR_HOLDS_FOREIGN)
        *out = contents_by_name(path, *out == KWR_HOLDS_JSON && in_rom ? KWR_HOLDS_UNKNOWN : *out);
    /* A game's own binary data can start as an image or a sound does. */
    if (in_rom && (*out == KWR_HOLDS_IMAGE || *out == KWR_HOLDS_SOUND) &&
        !contents_by_name(path, KWR_HOLDS_UNKNOWN))
        *out = KWR_HOLDS_UNKNOWN;
    if (!in_rom && (kwr_path_ends_with(path, ".csv") || kwr_path_ends_with(path, ".js")))
        *out = KWR_HOLDS_MAP;
    return KWR_OK;
}

kwr_status check_file(kwr_engine *engine, const char *path, bool in_rom, kwr_map *map) {
#ifdef KWR_LUA
    if (kwr_path_ends_with(path, ".lua")) return compile_script(engine, path);
#endif
    kwr_contents contents;
    KWR_TRY(find_contents(engine, path, in_rom, &contents));
    switch (contents) {
    case KWR_HOLDS_IMAGE: return kwr_image_load(engine, path, NULL, &(kwr_image){0});
    case KWR_HOLDS_ATLAS: return kwr_atlas_load(engine, path, &(kwr_tileset){0});
    case KWR_HOLDS_FONT: return kwr_font_load(engine, path, &(kwr_font){0});
    case KWR_HOLDS_SOUND: return kwr_sound_load(engine, path, &(kwr_sound){0});
    case KWR_HOLDS_JSON: return check_json(engine, path);
    case KWR_HOLDS_RULES:
        return in_rom ? check_json(engine, path) : kwr_rules_load(engine, path, &(kwr_rules){0});
    case KWR_HOLDS_MAP:
    case KWR_HOLDS_TILESET:
    case KWR_HOLDS_LDTK_PROJECT: kwr_map_check(engine, path, map); return KWR_OK;
    case KWR_HOLDS_LDTK_LEVEL:
    case KWR_HOLDS_TEMPLATE: /* Each is checked with the project or the maps that use it. */
        if (!in_rom) kwr_map_check(engine, path, map);
        return KWR_OK;
    case KWR_HOLDS_FOREIGN:
        if (!in_rom) break;
        refuse(engine, path); /* It may be only the source of what the game loads. */
        kwr_log(engine, KWR_LOG_WARNING, "%s", engine->message);
        return KWR_OK;
    case KWR_HOLDS_ARCHIVE:
    case KWR_HOLDS_UNKNOWN: break;
    }
    return in_rom ? KWR_OK : refuse(engine, path);
}
