#include "base/text.h"
#include "formats/json.h"
#include "game/rom.h"

enum { MANIFEST_VERSION = 1, MAX_SAVE_BYTES = 4 << 20 };

void kwr_manifest_copy(kwr_owned_manifest *to, const kwr_owned_manifest *from) {
    *to = *from;
    to->fields.id = to->id;
    to->fields.title = to->title;
}

static void set_text(char *field, size_t size, const char *text) {
    if (text) kwr_format_text(field, size, "%s", text);
}

bool kwr_is_game_id(const char *id) {
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    size_t length = strlen(id);
    return length > 0 && length <= KWR_ID_MAX_LENGTH && id[0] != '.' &&
           strspn(id, allowed) == length;
}

static void refuse_unknown_fields(kwr_json *json) {
    static const char *const known[] = {
        "version",     "id",         "title",        "width",        "height",
        "state_bytes", "save_bytes", "script_bytes", "engine_bytes", "keyboard_pad",
        "description", "author",     "$schema"};
    for (const cJSON *field = json->root->child; field; field = field->next) {
        bool found = false;
        for (size_t i = 0; i < KWR_COUNT(known); i++) found |= strcmp(field->string, known[i]) == 0;
        if (!found)
            kwr_json_fail(json, field,
                          "there is no field \"%s\"; there are version, id, title, description, "
                          "author, width, height, state_bytes, save_bytes, script_bytes, "
                          "engine_bytes and keyboard_pad",
                          field->string);
    }
}

static void read_budget(kwr_json *json, const char *name, int64_t low, int64_t high,
                        uint32_t *field) {
    *field = (uint32_t)kwr_json_integer(json, json->root, name, low, high, *field);
}

static kwr_status read_fields(kwr_json *json, kwr_owned_manifest *out) {
    const cJSON *root = json->root;
    kwr_manifest *fields = &out->fields;
    if (!cJSON_IsObject(root))
        return kwr_json_fail(json, root, "this should be an object: { ... }");
    int64_t version = kwr_json_integer(json, root, "version", 1, INT32_MAX, MANIFEST_VERSION);
    if (version > MANIFEST_VERSION)
        return kwr_json_fail(json, cJSON_GetObjectItemCaseSensitive(root, "version"),
                             "version %d of this file needs a newer Kawara; this one reads %d",
                             (int)version, MANIFEST_VERSION);
    refuse_unknown_fields(json);

    const char *id = kwr_json_text(json, root, "id", NULL);
    if (id && !kwr_is_game_id(id))
        kwr_json_fail(json, cJSON_GetObjectItemCaseSensitive(root, "id"), "an id is " KWR_ID_RULE);
    set_text(out->id, sizeof out->id, id);
    out->has_id |= id != NULL;
    set_text(out->title, sizeof out->title, kwr_json_text(json, root, "title", NULL));
    kwr_json_text(json, root, "description", NULL);
    kwr_json_text(json, root, "author", NULL);
    fields->width =
        (int32_t)kwr_json_integer(json, root, "width", 1, KWR_SCREEN_MAX_SIDE, fields->width);
    fields->height =
        (int32_t)kwr_json_integer(json, root, "height", 1, KWR_SCREEN_MAX_SIDE, fields->height);
    read_budget(json, "state_bytes", 0, KWR_STATE_MAX_BYTES, &fields->state_bytes);
    read_budget(json, "save_bytes", 0, MAX_SAVE_BYTES, &fields->save_bytes);
    read_budget(json, "script_bytes", 1 << 18, 1 << 30, &fields->script_bytes);
    read_budget(json, "engine_bytes", 1 << 20, 1 << 30, &fields->engine_bytes);
    fields->keyboard_pad = kwr_json_bool(json, root, "keyboard_pad", fields->keyboard_pad);
    return json->status;
}

/* A map that is picked out of an archive is no more that game than it would be in a folder. */
static bool is_whole(const kwr_rom *rom) {
    return rom->root.text[0] && strcmp(rom->main.text, KWR_ROM_SCRIPT) == 0;
}

static void name_after_path(const kwr_rom *rom, kwr_owned_manifest *out) {
    const char *name = kwr_path_name(is_whole(rom) ? rom->root.text : rom->main.text);
    bool is_folder = is_whole(rom) && !kwr_path_is_archive(name);
    const char *dot = is_folder ? NULL : strrchr(name, '.');
    if (!name[0] || name[0] == '.' || rom->archive.bytes) set_text(out->id, sizeof out->id, "game");
    else
        kwr_format_text(out->id, sizeof out->id, "%.*s", (int)(dot ? dot - name : INT16_MAX), name);
}

kwr_status kwr_manifest_read(kwr_engine *engine, const kwr_game_kind *kind, const kwr_rom *rom,
                             kwr_owned_manifest *out) {
    *out = (kwr_owned_manifest){.fields = KWR_MANIFEST};
    if (kind->describe) kind->describe(&out->fields);
    name_after_path(rom, out);
    out->has_id = out->fields.id;
    set_text(out->id, sizeof out->id, out->fields.id);
    set_text(out->title, sizeof out->title, out->fields.title);
    out->fields.size = sizeof out->fields;
    out->fields.id = out->id;
    out->fields.title = out->title;

    if (is_whole(rom) && kwr_file_exists(engine, KWR_ROM_MANIFEST)) {
        kwr_json json;
        KWR_TRY(kwr_json_load(engine, KWR_ROM_MANIFEST, &json));
        kwr_status status = read_fields(&json, out);
        kwr_json_free(&json);
        KWR_TRY(status);
    }
    if (!out->title[0]) set_text(out->title, sizeof out->title, out->id);
    KWR_TRY(kwr_check_range(engine, "width", out->fields.width, 1, KWR_SCREEN_MAX_SIDE));
    KWR_TRY(kwr_check_range(engine, "height", out->fields.height, 1, KWR_SCREEN_MAX_SIDE));
    KWR_TRY(
        kwr_check_range(engine, "state_bytes", out->fields.state_bytes, 0, KWR_STATE_MAX_BYTES));
    return kwr_check_range(engine, "save_bytes", out->fields.save_bytes, 0, MAX_SAVE_BYTES);
}
