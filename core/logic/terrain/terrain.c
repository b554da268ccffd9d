/* Terrains as objects. They hold no cells: what belongs to one is read from its layer. */
#include "logic/terrain/terrain.h"

#include "base/asset.h"
#include "base/io.h"
#include "base/text.h"
#include "logic/fields.h"

static void release_terrain(kwr_engine *engine, kwr_object *object) {
    kwr_terrain_object *terrain = (kwr_terrain_object *)object;
    kwr_rule_set_free(engine, &terrain->set);
    kwr_brush_free(engine, &terrain->brush);
    kwr_free(engine, terrain->wang_set);
    kwr_free(engine, terrain->color);
    kwr_free(engine, terrain->erased_color);
    kwr_free(engine, terrain->joins.items);
}

static void transfer_terrain(kwr_io *io, kwr_object *object) {
    kwr_terrain_object *terrain = (kwr_terrain_object *)object;
    KWR_IO(io, terrain->layer_id);
    KWR_IO(io, terrain->tileset);
    KWR_IO(io, terrain->file);
    kwr_rule_set_transfer(io, &terrain->set);
    kwr_io_text(io, &terrain->wang_set);
    kwr_io_text(io, &terrain->color);
    kwr_io_text(io, &terrain->erased_color);
    KWR_IO(io, terrain->first_tile);
    KWR_IO(io, terrain->erased);
    KWR_IO(io, terrain->seed);
    kwr_io_bool(io, &terrain->joins_border);
    KWR_IO_ARRAY(io, terrain->joins, sizeof(kwr_id));
    for (uint32_t i = 0; i < terrain->joins.count; i++) KWR_IO(io, terrain->joins.items[i].id);
}

/* States have the scene as its owner, so it must follow its layer by itself. */
static void leave_with_layer(kwr_engine *engine, kwr_object *object) {
    if (!kwr_exists(engine, ((kwr_terrain_object *)object)->layer_id))
        kwr_object_remove(engine, object);
}

const kwr_kind kwr_terrain_kind = {
    .code = KWR_KIND_TERRAIN,
    .phase = KWR_PHASE_LAYERS,
    .size = sizeof(kwr_terrain_object),
    .owners = KWR_KIND_BIT(KWR_KIND_SCENE),
    .transfer = KWR_TRANSFER(transfer_terrain),
    .release = release_terrain,
    .step = leave_with_layer,
};

static const kwr_wang_set *wang_set_named(const kwr_map_tileset *tileset, const char *name) {
    for (uint32_t i = 0; tileset && i < tileset->wang_set_count; i++)
        if (!kwr_text_compare(tileset->wang_sets[i]->name, name)) return tileset->wang_sets[i];
    return NULL;
}

static kwr_status fill_brush(kwr_engine *engine, kwr_terrain_object *terrain,
                             const kwr_rules_asset *file) {
    kwr_brush *brush = &terrain->brush;
    if (terrain->wang_set) {
        const kwr_map_tileset *data = kwr_tileset_data(engine, (kwr_tileset){terrain->tileset});
        const kwr_wang_set *set = wang_set_named(data, terrain->wang_set);
        if (set)
            return kwr_brush_from_wang_set(engine, brush, data, set, terrain->color,
                                           terrain->erased_color);
        return kwr_fail(engine, KWR_ERR_MISSING,
                        "the layer's tilesets have no Wang set named \"%s\"", terrain->wang_set);
    }
    kwr_status status = kwr_brush_from_rules(engine, brush, file ? &file->set : &terrain->set,
                                             terrain->first_tile, terrain->erased);
    if (status == KWR_OK || !file) return status;
    return kwr_fail(engine, status, "%s: %s", kwr_asset_of(&file->object)->name.path,
                    engine->message);
}

static uint32_t first_number_of(const kwr_tile_layer *layer, kwr_id tileset) {
    for (uint32_t i = 0; i < layer->tilesets.count; i++)
        if (layer->tilesets.items[i].tileset.id == tileset)
            return layer->tilesets.items[i].first_number;
    return 0;
}

static kwr_status prepare_alone(kwr_engine *engine, kwr_terrain_object *terrain) {
    terrain->layer = kwr_tile_layer_find(engine, (kwr_layer){terrain->layer_id});
    if (!terrain->layer)
        return kwr_fail(engine, KWR_ERR_HANDLE, "this terrain's layer was removed");
    const kwr_tile_layer_desc *shape = &terrain->layer->shape;
    terrain->lattice = kwr_lattice_of(shape);
    const kwr_tileset_object *tileset = kwr_object_find(engine, terrain->tileset, KWR_KIND_TILESET);
    const kwr_rules_asset *file =
        terrain->file ? kwr_object_find(engine, terrain->file, KWR_KIND_RULES) : NULL;
    if (!tileset || (terrain->file && !file)) return KWR_ERR_HANDLE;
    uint32_t first_number = first_number_of(terrain->layer, terrain->tileset);
    if (!first_number)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "the terrain's tileset is not one of its layer's");

    uint64_t source = kwr_mix(kwr_mix(tileset->object.stamp) + (file ? file->object.stamp : 0));
    source = kwr_mix(source + first_number) | 1;
    if (source == terrain->brush_source) return KWR_OK;
    kwr_brush_free(engine, &terrain->brush);
    bool diamond = shape->orientation == KWR_ISOMETRIC || terrain->lattice.staggered;
    terrain->brush = (kwr_brush){.symmetry = {diamond, terrain->lattice.hexagonal},
                                 .tileset = tileset,
                                 .first_number = first_number};
    terrain->brush_source = 0;
    KWR_TRY(fill_brush(engine, terrain, file));
    terrain->brush_source = source;
    return KWR_OK;
}

kwr_status kwr_terrain_prepare(kwr_engine *engine, kwr_terrain_object *terrain) {
    KWR_TRY(prepare_alone(engine, terrain));
    for (uint32_t i = 0; i < terrain->joins.count; i++) {
        kwr_join *join = &terrain->joins.items[i];
        kwr_terrain_object *other = kwr_object_peek(engine, join->id, KWR_KIND_TERRAIN);
        if (other && !kwr_exists(engine, other->layer_id)) other = NULL;
        if (other) KWR_TRY(prepare_alone(engine, other));
        join->terrain = other;
    }
    return KWR_OK;
}

kwr_status kwr_terrain_find(kwr_engine *engine, kwr_terrain terrain, kwr_terrain_object **out) {
    *out = kwr_object_find(engine, terrain.id, KWR_KIND_TERRAIN);
    return *out ? kwr_terrain_prepare(engine, *out) : KWR_ERR_HANDLE;
}

static kwr_status check_desc(kwr_engine *engine, const kwr_terrain_desc *desc) {
    KWR_CHECK_FIELDS(desc, KWR_TERRAIN_FIELDS);
    if (!!desc->sheet + !!desc->file.id + !!desc->rule_count + !!desc->wang_set != 1)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a terrain needs just one of a ready sheet, a file of rules, a list of "
                        "rules and a Wang set");
    if ((desc->rule_count && !desc->rules) || (desc->variant_count && !desc->variants))
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "rules or variants is NULL");
    if (desc->variant_count && (desc->file.id || desc->wang_set))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a file of rules or a Wang set has its own variants");
    if (desc->wang_set ? desc->first_tile : desc->color || desc->erased_color)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a Wang set takes colours, and rules take a first tile");
    return KWR_OK;
}

static kwr_id default_tileset(kwr_engine *engine, const kwr_tile_layer *layer,
                              const char *wang_set) {
    for (uint32_t i = 0; wang_set && i < layer->tilesets.count; i++)
        if (wang_set_named(kwr_tileset_data(engine, layer->tilesets.items[i].tileset), wang_set))
            return layer->tilesets.items[i].tileset.id;
    return layer->tilesets.items[0].tileset.id;
}

static bool copy_name(kwr_engine *engine, const char *name, char **out) {
    *out = name ? kwr_text_copy(engine, name) : NULL;
    return *out || !name;
}

static kwr_status set_up(kwr_engine *engine, kwr_terrain_object *terrain,
                         const kwr_terrain_desc *desc) {
    terrain->file = desc->file.id;
    terrain->set.sheet = desc->sheet;
    terrain->first_tile = desc->first_tile;
    terrain->erased = desc->erased & KWR_CELL_NUMBER ? desc->erased : 0;
    terrain->seed = desc->seed;
    terrain->joins_border = desc->joins_border;
    if (!copy_name(engine, desc->wang_set, &terrain->wang_set) ||
        !copy_name(engine, desc->color, &terrain->color) ||
        !copy_name(engine, desc->erased_color, &terrain->erased_color))
        return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < desc->rule_count; i++) {
        kwr_rule_desc rule = KWR_RULE_DESC;
        KWR_TRY(kwr_desc_read(engine, &rule, kwr_desc_at(desc->rules, i), "kwr_rule_desc"));
        KWR_TRY(kwr_rule_set_add_rule(engine, &terrain->set, &rule));
    }
    for (uint32_t i = 0; i < desc->variant_count; i++)
        KWR_TRY(kwr_rule_set_add_variant(engine, &terrain->set, desc->variants[i]));
    return prepare_alone(engine, terrain);
}

kwr_status kwr_terrain_create(kwr_engine *engine, kwr_layer layer, const kwr_terrain_desc *desc,
                              kwr_terrain *out) {
    out->id = 0;
    kwr_terrain_desc ours = KWR_TERRAIN_DESC;
    KWR_TRY(kwr_desc_read(engine, &ours, desc, "kwr_terrain_desc"));
    KWR_TRY(check_desc(engine, &ours));
    const kwr_tile_layer *found = kwr_tile_layer_find(engine, layer);
    if (!found) return KWR_ERR_HANDLE;
    if (!found->tilesets.count)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "the layer has no tileset");
    kwr_terrain_object *terrain =
        kwr_object_create(engine, &kwr_terrain_kind, found->batch.layer.object.owner);
    if (!terrain) return KWR_ERR_MEMORY;
    terrain->layer_id = layer.id;
    terrain->tileset =
        ours.tileset.id ? ours.tileset.id : default_tileset(engine, found, ours.wang_set);
    kwr_status status = set_up(engine, terrain, &ours);
    if (status == KWR_OK) out->id = terrain->object.id;
    else kwr_object_discard(engine, &terrain->object);
    return status;
}

kwr_status kwr_terrain_join(kwr_engine *engine, kwr_terrain terrain, kwr_terrain other,
                            bool joins) {
    kwr_terrain_object *own = kwr_object_find(engine, terrain.id, KWR_KIND_TERRAIN);
    const kwr_object *joined = own ? kwr_object_find(engine, other.id, KWR_KIND_TERRAIN) : NULL;
    if (!joined) return KWR_ERR_HANDLE;
    if (joined == &own->object || joined->owner != own->object.owner)
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "a terrain can only join another one of its scene");
    if (!KWR_RESERVE(engine, own->joins, 1)) return KWR_ERR_MEMORY;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < own->joins.count; i++) {
        kwr_join join = own->joins.items[i];
        if (join.id != other.id && kwr_exists(engine, join.id)) own->joins.items[kept++] = join;
    }
    if (joins) own->joins.items[kept++] = (kwr_join){other.id, NULL};
    own->joins.count = kept;
    return KWR_OK;
}

bool kwr_terrain_owns(const kwr_terrain_object *terrain, kwr_place place) {
    const kwr_brush *brush = &terrain->brush;
    const kwr_brush_tile *member = kwr_brush_tile_of(brush, kwr_terrain_cell(terrain, place));
    if (!member || brush->type == KWR_BRUSH_RULES) return member && !member->outside;
    unsigned own = kwr_directions_with(brush, member->key, brush->color);
    return brush->type == KWR_BRUSH_LINKING ? own != 0 : own == brush->directions;
}

bool kwr_terrain_borrows(const kwr_terrain_object *terrain, kwr_place place) {
    for (uint32_t i = 0; i < terrain->joins.count; i++) {
        const kwr_terrain_object *other = terrain->joins.items[i].terrain;
        if (other && kwr_terrain_owns(other, place)) return true;
    }
    return terrain->joins_border && !kwr_area_has(kwr_tile_layer_area(terrain->layer), place);
}

unsigned kwr_terrain_around(const kwr_terrain_object *terrain, kwr_place place) {
    unsigned around = 0;
    for (int direction = 0; direction < 8; direction++) {
        kwr_place beside = kwr_place_beside(terrain->lattice, place, direction);
        around |=
            (unsigned)(kwr_terrain_owns(terrain, beside) || kwr_terrain_borrows(terrain, beside))
            << direction;
    }
    return around;
}

kwr_status kwr_terrain_has(kwr_engine *engine, kwr_terrain terrain, kwr_place place, bool *out) {
    kwr_terrain_object *found = NULL;
    KWR_TRY(kwr_terrain_find(engine, terrain, &found));
    *out = kwr_terrain_owns(found, place);
    return KWR_OK;
}
