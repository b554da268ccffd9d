/* Auto-tiling rules in JSON: see docs/autotiling.md. */
#include "logic/terrain/rules.h"

#include "formats/json.h"

enum { VERSION = 1 };

/* A misspelt name would otherwise change a rule without a word. */
static void allow_only(kwr_json *json, const cJSON *object, const char *names) {
    for (const cJSON *field = object ? object->child : NULL; field; field = field->next) {
        size_t length = strlen(field->string);
        const char *name = names;
        while (*name &&
               (strcspn(name, ",") != length || strncmp(name, field->string, length) != 0)) {
            name += strcspn(name, ",");
            name += strspn(name, ", ");
        }
        if (!*name) kwr_json_fail(json, field, "\"%s\" is not one of: %s", field->string, names);
    }
}

static void blame(kwr_json *json, const cJSON *item, kwr_status status) {
    if (status == KWR_OK) return;
    char cause[KWR_MESSAGE_SIZE];
    memcpy(cause, json->engine->message, sizeof cause);
    kwr_json_fail(json, item, "%s", cause);
    if (status != KWR_ERR_ARGUMENT) json->status = status;
}

/* A tile, or an object with one. */
static void read_variant(kwr_json *json, const cJSON *item, uint32_t piece, kwr_rule_set *set) {
    kwr_variant variant = {piece, 0, 1};
    bool whole = cJSON_IsObject(item);
    if (whole) {
        allow_only(json, item, "tile, weight, flip_x, flip_y, flip_diagonal");
        kwr_json_require(json, item, "tile");
        variant.weight = (uint32_t)kwr_json_integer(json, item, "weight", 0, UINT32_MAX, 1);
        variant.tile = (kwr_json_bool(json, item, "flip_x", false) ? KWR_FLIP_X : 0) |
                       (kwr_json_bool(json, item, "flip_y", false) ? KWR_FLIP_Y : 0) |
                       (kwr_json_bool(json, item, "flip_diagonal", false) ? KWR_FLIP_DIAGONAL : 0);
    } else if (cJSON_IsNull(item)) {
        kwr_json_fail(json, item, "a tile cannot be null");
    }
    variant.tile |=
        (uint32_t)kwr_json_integer(json, item, whole ? "tile" : NULL, 0, KWR_TILE_MAX_ID, 0);
    if (json->status == KWR_OK)
        blame(json, item, kwr_rule_set_add_variant(json->engine, set, variant));
}

static void read_tiles(kwr_json *json, const cJSON *owner, uint32_t piece, kwr_rule_set *set) {
    const cJSON *tile = cJSON_GetObjectItemCaseSensitive(owner, "tile");
    const cJSON *tiles = kwr_json_array(json, owner, "tiles");
    if (tiles && (tile || !tiles->child))
        kwr_json_fail(json, tiles, "give either a \"tile\" or some \"tiles\"");
    if (tile) read_variant(json, tile, piece, set);
    for (tile = tiles ? tiles->child : NULL; tile && json->status == KWR_OK; tile = tile->next)
        read_variant(json, tile, piece, set);
}

static void read_rule(kwr_json *json, const cJSON *item, kwr_rule_set *set) {
    if (!kwr_json_require(json, item, "pattern")) return;
    allow_only(json, item, "pattern, tile, tiles, mirror_x, mirror_y, turn, name");
    kwr_rule_desc rule = KWR_RULE_DESC;
    rule.pattern = kwr_json_text(json, item, "pattern", "");
    rule.mirror_x = kwr_json_bool(json, item, "mirror_x", false);
    rule.mirror_y = kwr_json_bool(json, item, "mirror_y", false);
    rule.turn = kwr_json_bool(json, item, "turn", false);
    if (json->status == KWR_OK) blame(json, item, kwr_rule_set_add_rule(json->engine, set, &rule));
    read_tiles(json, item, set->rules.count - 1, set);
}

static void read_piece(kwr_json *json, const cJSON *item, kwr_rule_set *set) {
    if (!kwr_json_require(json, item, "piece")) return;
    allow_only(json, item, "piece, tile, tiles, name");
    read_tiles(json, item,
               (uint32_t)kwr_json_integer(json, item, "piece", 0, kwr_piece_count(set) - 1, 0),
               set);
}

static kwr_status read_set(kwr_json *json, kwr_rule_set *set) {
    const cJSON *root = json->root;
    if (!kwr_json_require(json, root, "version rules")) return json->status;
    kwr_json_integer(json, root, "version", VERSION, VERSION, VERSION);
    allow_only(json, root, "version, rules, variants");
    const cJSON *rules = cJSON_GetObjectItemCaseSensitive(root, "rules");
    for (kwr_sheet sheet = KWR_SHEET_EDGE; sheet <= KWR_SHEET_FENCE && cJSON_IsString(rules);
         sheet++)
        if (!strcmp(rules->valuestring, kwr_sheet_names[sheet])) set->sheet = sheet;
    if (!set->sheet && !(cJSON_IsArray(rules) && rules->child))
        return kwr_json_fail(
            json, rules,
            "\"rules\" must be a list of rules, or one of: edge, corner, blob, group, wall, fence");
    for (const cJSON *rule = rules->child; rule && json->status == KWR_OK; rule = rule->next)
        read_rule(json, rule, set);
    const cJSON *pieces = kwr_json_array(json, root, "variants");
    for (const cJSON *piece = pieces ? pieces->child : NULL; piece && json->status == KWR_OK;
         piece = piece->next)
        read_piece(json, piece, set);
    return json->status;
}

static kwr_status build_rules(kwr_engine *engine, const kwr_asset_name *name, void *context,
                              kwr_id *result) {
    (void)context;
    kwr_rules_asset *asset = kwr_object_create(engine, &kwr_rules_kind, NULL);
    if (!asset) return KWR_ERR_MEMORY;
    kwr_json json;
    KWR_TRY(kwr_json_load(engine, name->path, &json));
    kwr_status status = read_set(&json, &asset->set);
    kwr_json_free(&json);
    *result = asset->object.id;
    return status;
}

kwr_status kwr_rules_load(kwr_engine *engine, const char *path, kwr_rules *out) {
    return kwr_file_asset_load(engine, KWR_KIND_RULES, 0, path, build_rules, NULL, &out->id);
}
