#include "logic/paths/surfaces.h"

#include "base/io.h"
#include "base/text.h"
#include "logic/walls/map_data.h"
#include "scene/map/placement.h"
#include "scene/tiles/geometry.h"

static kwr_status grade_of(kwr_engine *engine, kwr_surfaces *surfaces, int64_t cost, uint8_t *out) {
    *out = cost < 0 ? KWR_GRADE_SOLID : KWR_GRADE_NONE;
    if (cost <= 0) return KWR_OK;
    KWR_TRY(kwr_check_fixed(engine, "a cost", cost, KWR_COST_MIN, KWR_COST_MAX));
    uint32_t grade = KWR_GRADE_PLAIN;
    while (grade < surfaces->costs.count && surfaces->costs.items[grade] != cost) grade++;
    if (grade > KWR_PATH_MAX_COSTS)
        return kwr_fail(engine, KWR_ERR_LIMIT, "there are over %d different costs",
                        KWR_PATH_MAX_COSTS);
    if (grade == surfaces->costs.count) {
        if (!KWR_RESERVE(engine, surfaces->costs, 1)) return KWR_ERR_MEMORY;
        surfaces->costs.items[surfaces->costs.count++] = (kwr_fixed)cost;
    }
    *out = (uint8_t)grade;
    return KWR_OK;
}

/* The index of the first range that does not end before a number. */
static uint32_t range_from(const kwr_surface *surface, uint32_t number) {
    uint32_t low = 0;
    for (uint32_t high = surface->ranges.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (surface->ranges.items[middle].highest < number) low = middle + 1;
        else high = middle;
    }
    return low;
}

/* Lays a range over those before it. */
static kwr_status add_range(kwr_engine *engine, kwr_surface *surface, kwr_grade_range range) {
    if (!KWR_RESERVE(engine, surface->ranges, 2)) return KWR_ERR_MEMORY;
    kwr_grade_range *ranges = surface->ranges.items, parts[3];
    uint32_t first = range_from(surface, range.lowest), end = first, count = 0;
    while (end < surface->ranges.count && ranges[end].lowest <= range.highest) end++;

    /* What sticks out of the new one, on either side, stays. */
    if (first < end && ranges[first].lowest < range.lowest)
        parts[count++] =
            (kwr_grade_range){ranges[first].lowest, range.lowest - 1, ranges[first].grade};
    parts[count++] = range;
    if (first < end && ranges[end - 1].highest > range.highest)
        parts[count++] =
            (kwr_grade_range){range.highest + 1, ranges[end - 1].highest, ranges[end - 1].grade};

    memmove(ranges + first + count, ranges + end, (surface->ranges.count - end) * sizeof *ranges);
    memcpy(ranges + first, parts, count * sizeof *ranges);
    surface->ranges.count += count - (end - first);
    return KWR_OK;
}

typedef struct reading {
    kwr_engine *engine;
    kwr_surfaces *surfaces;
    kwr_surface *surface;
    kwr_surface_desc desc;
    uint64_t bit;                 /* Stands for that descriptor, in the next two. */
    uint64_t met_cost, met_solid; /* The descriptors whose property some tile has. */
} reading;

static kwr_status add_cost(reading *read, uint32_t lowest, uint32_t highest, int64_t cost) {
    kwr_grade_range range = {lowest, highest, 0};
    KWR_TRY(grade_of(read->engine, read->surfaces, cost, &range.grade));
    return add_range(read->engine, read->surface, range);
}

static kwr_status read_tile(reading *read, const kwr_map_tile *tile, uint32_t number) {
    const kwr_property *cost = kwr_property_named(tile->properties, read->desc.cost_property);
    const kwr_property *solid = kwr_property_named(tile->properties, read->desc.solid_property);
    if (cost) read->met_cost |= read->bit;
    if (solid) read->met_solid |= read->bit;
    /* Old files have no types, so their booleans are text. */
    if (solid && (solid->integer || !kwr_text_compare(solid->text, "true")))
        return add_cost(read, number, number, KWR_SOLID);
    if (solid && solid->type == KWR_PROPERTY_STRING && *solid->text &&
        kwr_text_compare(solid->text, "false"))
        return kwr_fail(read->engine, KWR_ERR_FORMAT, "property \"%s\" is \"%s\", not a bool",
                        solid->name, solid->text);

    if (cost && cost->type != KWR_PROPERTY_INT && cost->type != KWR_PROPERTY_FLOAT)
        return kwr_fail(read->engine, KWR_ERR_FORMAT,
                        "property \"%s\" is \"%s\"; its type must be int or float", cost->name,
                        cost->text);
    return cost || solid ? add_cost(read, number, number, cost ? cost->number : 0) : KWR_OK;
}

static kwr_status read_properties(reading *read, const kwr_tile_layer *layer) {
    for (uint32_t i = 0; i < layer->tilesets.count; i++) {
        const kwr_tileset_use *use = &layer->tilesets.items[i];
        const kwr_map_tileset *set = kwr_tileset_data(read->engine, use->tileset);
        for (uint32_t j = 0; set && j < set->tile_count; j++) {
            uint32_t number = use->first_number + set->tiles[j]->id;
            if (kwr_tile_layer_use(layer, number) != use) continue;
            kwr_status status = read_tile(read, set->tiles[j], number);
            if (status != KWR_OK)
                return kwr_fail(read->engine, status, "tile %u of tileset \"%s\": %s",
                                (unsigned)set->tiles[j]->id, set->name, read->engine->message);
        }
    }
    return KWR_OK;
}

static bool has_same_cells(const kwr_tile_layer_desc *first, const kwr_tile_layer_desc *other) {
    kwr_lattice a = kwr_lattice_of(first), b = kwr_lattice_of(other);
    return first->orientation == other->orientation && !memcmp(&a, &b, sizeof a) &&
           first->cell_width == other->cell_width && first->cell_height == other->cell_height;
}

static bool is_bare(const kwr_surface_desc *desc) {
    return !desc->cost_property && !desc->solid_property && !desc->cost_count && !desc->empty &&
           !desc->filled;
}

/* The layer whose cells a surface must match. It may be the next in the list, and its own. */
static const kwr_tile_layer *ground_layer(kwr_engine *engine, const kwr_surfaces *surfaces,
                                          const kwr_surface *surface) {
    const uint32_t index = surface->ground == KWR_NO_GROUND ? 0 : surface->ground;
    return kwr_surface_layer(engine,
                             index < surfaces->list.count ? &surfaces->list.items[index] : surface);
}

static kwr_status read_surface(reading *read) {
    kwr_engine *engine = read->engine;
    const kwr_surface_desc *desc = &read->desc;
    const kwr_tile_layer *layer = kwr_tile_layer_find(engine, desc->layer);
    if (!layer) return KWR_ERR_HANDLE;
    if (!has_same_cells(&ground_layer(engine, read->surfaces, read->surface)->shape, &layer->shape))
        return kwr_fail(
            engine, KWR_ERR_ARGUMENT,
            "the cells of a layer with costs differ in size or in shape from the first's");

    bool by_property = desc->cost_property || desc->solid_property;
    KWR_TRY(grade_of(engine, read->surfaces, desc->empty, &read->surface->empty));
    KWR_TRY(grade_of(engine, read->surfaces, is_bare(desc) ? KWR_SOLID : desc->filled,
                     &read->surface->filled));
    if (by_property) KWR_TRY(read_properties(read, layer));

    if (desc->cost_count && !desc->costs)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "costs is NULL");
    for (uint32_t i = 0; i < desc->cost_count; i++) {
        kwr_tile_cost cost = desc->costs[i];
        KWR_TRY(kwr_check_range(engine, "a tile number", cost.lowest, 1, KWR_CELL_NUMBER));
        KWR_TRY(kwr_check_range(engine, "highest", cost.highest, cost.lowest, UINT32_MAX));
        KWR_TRY(add_cost(read, cost.lowest, cost.highest, cost.cost));
    }
    return KWR_OK;
}

/* One that says only where the cells are, as it would be if it came next in the list. */
static kwr_surface surface_for(kwr_engine *engine, const kwr_surfaces *surfaces, kwr_layer layer) {
    kwr_surface surface = {layer, KWR_GRADE_NONE, KWR_GRADE_NONE,
                           .map = kwr_placement_with_layer(engine, layer)};
    if (!surface.map && surfaces->list.count) surface.ground = KWR_NO_GROUND;
    while (surface.ground < surfaces->list.count &&
           surfaces->list.items[surface.ground].map != surface.map)
        surface.ground++;
    return surface;
}

static kwr_status append(kwr_engine *engine, kwr_surfaces *surfaces, kwr_surface surface) {
    KWR_TRY(kwr_check_range(engine, "the number of surfaces", surfaces->list.count + 1, 1,
                            KWR_PATH_MAX_SURFACES));
    if (!KWR_RESERVE(engine, surfaces->list, 1)) return KWR_ERR_MEMORY;
    surfaces->list.items[surfaces->list.count++] = surface;
    return KWR_OK;
}

/* For a layer of walls, which may be the first of its map to have cells. */
static kwr_status add_if_ground(kwr_engine *engine, kwr_surfaces *surfaces, kwr_layer layer) {
    if (kwr_id_kind(layer.id) != KWR_KIND_TILE_LAYER) return KWR_OK;
    const kwr_surface surface = surface_for(engine, surfaces, layer);
    return surface.ground == surfaces->list.count ? append(engine, surfaces, surface) : KWR_OK;
}

static kwr_point corner_of(const kwr_tile_layer *layer, kwr_place place) {
    const kwr_box box = kwr_cell_box(&layer->shape, place);
    return kwr_point_plus((kwr_point){box.x, box.y}, layer->batch.layer.desc.offset);
}

static bool lies_on_grid(const kwr_tile_layer *grid, const kwr_tile_layer *layer) {
    const kwr_place first = {0, 0};
    return has_same_cells(&grid->shape, &layer->shape) &&
           kwr_same_point(corner_of(grid, kwr_cell_on(grid, layer, first)),
                          corner_of(layer, first));
}

/* Whether a bare layer must be read as physics reads it, as whole cells of the first would not do.
 * Below a layer with costs it stays in cells if it can, so that those may still bridge it. */
static bool counts_as_walls(kwr_engine *engine, const kwr_surfaces *surfaces,
                            const kwr_surface *surface, bool below_costs) {
    const kwr_tile_layer *layer = kwr_object_peek(engine, surface->layer.id, KWR_KIND_TILE_LAYER);
    if (!layer) return true;
    const kwr_tile_layer *ground = ground_layer(engine, surfaces, surface);
    if (!has_same_cells(&ground->shape, &layer->shape) ||
        !kwr_same_point(ground->batch.layer.desc.offset, layer->batch.layer.desc.offset))
        return true;
    if (below_costs) return false;
    return kwr_tiles_are_marked(engine, layer) ||
           (surfaces->list.count &&
            !lies_on_grid(kwr_surface_layer(engine, surfaces->list.items), layer));
}

static kwr_status add_surface(reading *read, bool below_costs) {
    kwr_engine *engine = read->engine;
    kwr_surfaces *out = read->surfaces;
    const kwr_surface surface = surface_for(engine, out, read->desc.layer);
    if (!is_bare(&read->desc) || !counts_as_walls(engine, out, &surface, below_costs)) {
        KWR_TRY(append(engine, out, surface));
        read->surface = &out->list.items[out->list.count - 1];
        return read_surface(read);
    }

    kwr_walls_desc walls = KWR_WALLS_DESC;
    walls.layer = surface.layer;
    walls.unmarked = KWR_UNMARKED_SOLID;
    if (!kwr_layer_find(engine, surface.layer)) return KWR_ERR_HANDLE;
    KWR_TRY(add_if_ground(engine, out, surface.layer));
    return kwr_walls_add(engine, &out->walls, &walls, NULL);
}

static kwr_status read_desc(kwr_engine *engine, const kwr_surface_desc *descs, uint32_t index,
                            kwr_surface_desc *out) {
    *out = (kwr_surface_desc)KWR_SURFACE_DESC;
    return kwr_desc_read(engine, out, descs ? kwr_desc_at(descs, index) : NULL, "kwr_surface_desc");
}

static bool is_named(const char *property, const char *name) {
    return property && !kwr_text_compare(property, name);
}

/* A property that no tile has is a slip, but not each map need have such tiles. */
static kwr_status check_property(const reading *read, kwr_surface_lists lists, const char *name) {
    if (!name || lists.before) return KWR_OK;
    for (uint32_t i = 0; i < lists.surface_count; i++) {
        kwr_surface_desc desc;
        KWR_TRY(read_desc(read->engine, lists.surfaces, i, &desc));
        if ((read->met_cost >> i & 1 && is_named(desc.cost_property, name)) ||
            (read->met_solid >> i & 1 && is_named(desc.solid_property, name)))
            return KWR_OK;
    }
    return kwr_fail(read->engine, KWR_ERR_MISSING,
                    "no tile of the layer's tilesets has a property \"%s\"", name);
}

kwr_status kwr_surfaces_read(kwr_engine *engine, kwr_surface_lists lists, kwr_surfaces *out) {
    KWR_TRY(kwr_check_range(engine, "the number of surfaces", lists.surface_count, 0,
                            KWR_PATH_MAX_SURFACES));
    if (!KWR_RESERVE(engine, out->costs, 2)) return KWR_ERR_MEMORY;
    out->costs.items[out->costs.count++] = KWR_SOLID;
    out->costs.items[out->costs.count++] = KWR_ONE;

    reading read = {.engine = engine, .surfaces = out};
    uint32_t last_with_costs = 0;
    for (uint32_t i = 0; i < lists.surface_count; i++) {
        KWR_TRY(read_desc(engine, lists.surfaces, i, &read.desc));
        if (!is_bare(&read.desc)) last_with_costs = i;
    }
    for (uint32_t i = 0; i < lists.surface_count; i++) {
        KWR_TRY(read_desc(engine, lists.surfaces, i, &read.desc));
        read.bit = UINT64_C(1) << i;
        KWR_TRY(add_surface(&read, i < last_with_costs));
    }
    for (uint32_t i = 0; i < lists.surface_count; i++) {
        KWR_TRY(read_desc(engine, lists.surfaces, i, &read.desc));
        KWR_TRY(check_property(&read, lists, read.desc.cost_property));
        KWR_TRY(check_property(&read, lists, read.desc.solid_property));
    }

    KWR_TRY(kwr_walls_add_all(engine, &out->walls, lists.walls, lists.wall_count, NULL));
    for (uint32_t i = 0; i < out->walls.count; i++)
        KWR_TRY(add_if_ground(engine, out, out->walls.descs[i].layer));
    out->stays_on_first = out->list.count && !out->list.items[0].map;
    if (lists.before) kwr_surfaces_keep_extents(out, lists.before);
    return KWR_OK;
}

void kwr_surfaces_free(kwr_engine *engine, kwr_surfaces *surfaces) {
    for (uint32_t i = 0; i < surfaces->list.count; i++)
        kwr_free(engine, surfaces->list.items[i].ranges.items);
    kwr_free(engine, surfaces->list.items);
    kwr_free(engine, surfaces->costs.items);
    kwr_walls_free(engine, &surfaces->walls);
}

static void transfer_grade(kwr_io *io, const kwr_surfaces *surfaces, uint8_t *grade) {
    KWR_IO(io, *grade);
    kwr_io_check(io, *grade < surfaces->costs.count || *grade == KWR_GRADE_NONE);
}

static void transfer_grounds(kwr_io *io, kwr_surfaces *surfaces) {
    kwr_io_bool(io, &surfaces->stays_on_first);
    kwr_io_bool(io, &surfaces->is_limited);
    kwr_io_rect(io, &surfaces->limit);
    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        kwr_surface *surface = &surfaces->list.items[i];
        KWR_IO(io, surface->ground);
        kwr_io_rect(io, &surface->extent);
        const uint8_t ground = surface->ground;
        kwr_io_check(io, ground <= i ? surfaces->list.items[ground].ground == ground
                                     : i && ground == KWR_NO_GROUND);
    }
}

void kwr_surfaces_transfer(kwr_io *io, kwr_surfaces *surfaces) {
    kwr_io_rect(io, &surfaces->area);
    KWR_IO_ARRAY(io, surfaces->costs, sizeof(kwr_fixed));
    kwr_fixed *costs = surfaces->costs.items;
    kwr_io_integers(io, costs, surfaces->costs.count, sizeof *costs);
    for (uint32_t i = KWR_GRADE_PLAIN; i < surfaces->costs.count; i++)
        kwr_io_check(io, i <= KWR_PATH_MAX_COSTS && costs[i] >= KWR_COST_MIN &&
                             costs[i] <= KWR_COST_MAX);

    KWR_IO_ARRAY(io, surfaces->list, 14);
    kwr_io_check(io, surfaces->list.count <= KWR_PATH_MAX_SURFACES);
    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        kwr_surface *surface = &surfaces->list.items[i];
        kwr_io_check(io, surfaces->costs.count > KWR_GRADE_PLAIN);
        KWR_IO(io, surface->layer.id);
        transfer_grade(io, surfaces, &surface->empty);
        transfer_grade(io, surfaces, &surface->filled);
        KWR_IO_ARRAY(io, surface->ranges, 9);
        for (uint32_t j = 0; j < surface->ranges.count; j++) {
            KWR_IO(io, surface->ranges.items[j].lowest);
            KWR_IO(io, surface->ranges.items[j].highest);
            transfer_grade(io, surfaces, &surface->ranges.items[j].grade);
        }
    }

    if (kwr_io_has(io, 2)) {
        kwr_walls_transfer(io, &surfaces->walls);
        transfer_grounds(io, surfaces);
    } else if (kwr_io_restoring(io)) {
        surfaces->is_limited = true;
        surfaces->limit = surfaces->area;
    }
}

uint64_t kwr_surfaces_hash(const kwr_surfaces *surfaces) {
    uint64_t hash =
        kwr_hash(&surfaces->area, sizeof surfaces->area, kwr_walls_hash(&surfaces->walls));
    for (uint32_t i = 0; i < surfaces->costs.count; i++)
        hash = kwr_mix(hash + (uint32_t)surfaces->costs.items[i]);
    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        const kwr_surface *surface = &surfaces->list.items[i];
        hash = kwr_mix(kwr_mix(hash + surface->layer.id) + surface->empty * 256U + surface->filled);
        hash += surface->ground;
        for (uint32_t j = 0; j < surface->ranges.count; j++) {
            kwr_grade_range range = surface->ranges.items[j];
            hash = kwr_mix(kwr_mix(hash + kwr_chunk_key((int32_t)range.lowest, range.grade)) +
                           range.highest);
        }
    }
    return hash;
}

const kwr_tile_layer *kwr_surface_layer(kwr_engine *engine, const kwr_surface *surface) {
    const kwr_tile_layer *layer = kwr_tile_layer_find(engine, surface->layer);
    if (!layer) kwr_set_message(engine, "a layer that these paths run on was removed");
    return layer;
}

uint8_t kwr_surface_grade(const kwr_surface *surface, kwr_cell cell) {
    uint32_t number = cell & KWR_CELL_NUMBER;
    if (!number) return surface->empty;
    uint32_t at = range_from(surface, number);
    bool listed = at < surface->ranges.count && surface->ranges.items[at].lowest <= number;
    return listed ? surface->ranges.items[at].grade : surface->filled;
}
