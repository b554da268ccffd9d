#include "logic/paths/surfaces.h"

#include "base/io.h"
#include "base/text.h"
#include "logic/walls/map_data.h"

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
    bool met_cost, met_solid;
} reading;

static kwr_status add_cost(reading *read, uint32_t lowest, uint32_t highest, int64_t cost) {
    kwr_grade_range range = {lowest, highest, 0};
    KWR_TRY(grade_of(read->engine, read->surfaces, cost, &range.grade));
    return add_range(read->engine, read->surface, range);
}

static kwr_status read_tile(reading *read, const kwr_map_tile *tile, uint32_t number) {
    const kwr_property *cost = kwr_property_named(tile->properties, read->desc.cost_property);
    const kwr_property *solid = kwr_property_named(tile->properties, read->desc.solid_property);
    read->met_cost |= cost != NULL;
    read->met_solid |= solid != NULL;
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

    const char *unmet = read->desc.cost_property && !read->met_cost ? read->desc.cost_property
                        : !read->met_solid                          ? read->desc.solid_property
                                                                    : NULL;
    if (!unmet) return KWR_OK;
    return kwr_fail(read->engine, KWR_ERR_MISSING,
                    "no tile of the layer's tilesets has a property \"%s\"", unmet);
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

static kwr_status read_surface(reading *read) {
    kwr_engine *engine = read->engine;
    const kwr_surface_desc *desc = &read->desc;
    const kwr_tile_layer *layer = kwr_tile_layer_find(engine, desc->layer);
    if (!layer) return KWR_ERR_HANDLE;
    read->surface->layer = desc->layer;
    if (!has_same_cells(&kwr_surface_layer(engine, read->surfaces->list.items)->shape,
                        &layer->shape))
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

/* A layer that says only where the cells are. */
static void add_grid(kwr_surfaces *surfaces, kwr_layer layer) {
    surfaces->list.items[surfaces->list.count++] =
        (kwr_surface){layer, .empty = KWR_GRADE_NONE, .filled = KWR_GRADE_NONE};
}

/* Whether a bare layer must be read as physics reads it, as whole cells of the first would not do.
 * Below a layer with costs it stays in cells if it can, so that those may still bridge it. */
static bool counts_as_walls(kwr_engine *engine, const kwr_surfaces *surfaces, kwr_layer id,
                            bool below_costs) {
    const kwr_tile_layer *layer = kwr_object_peek(engine, id.id, KWR_KIND_TILE_LAYER);
    if (!layer) return true;
    const kwr_tile_layer *first =
        surfaces->list.count ? kwr_surface_layer(engine, surfaces->list.items) : layer;
    if (!has_same_cells(&first->shape, &layer->shape) ||
        !kwr_same_point(first->batch.layer.desc.offset, layer->batch.layer.desc.offset))
        return true;
    return !below_costs && kwr_tiles_are_marked(engine, layer);
}

static kwr_status add_surface(kwr_engine *engine, kwr_surfaces *out, kwr_surface_desc desc,
                              bool below_costs) {
    if (!is_bare(&desc) || !counts_as_walls(engine, out, desc.layer, below_costs)) {
        reading read = {engine, out, &out->list.items[out->list.count++], .desc = desc};
        *read.surface = (kwr_surface){0};
        return read_surface(&read);
    }

    kwr_walls_desc walls = KWR_WALLS_DESC;
    walls.layer = desc.layer;
    walls.unmarked = KWR_UNMARKED_SOLID;
    if (!kwr_layer_find(engine, desc.layer)) return KWR_ERR_HANDLE;
    if (!out->list.count && kwr_id_kind(desc.layer.id) == KWR_KIND_TILE_LAYER)
        add_grid(out, desc.layer);
    return kwr_walls_add(engine, &out->walls, &walls, NULL);
}

static kwr_status read_desc(kwr_engine *engine, const kwr_surface_desc *descs, uint32_t index,
                            kwr_surface_desc *out) {
    *out = (kwr_surface_desc)KWR_SURFACE_DESC;
    return kwr_desc_read(engine, out, descs ? kwr_desc_at(descs, index) : NULL, "kwr_surface_desc");
}

kwr_status kwr_surfaces_read(kwr_engine *engine, const kwr_surface_desc *descs, uint32_t count,
                             const kwr_walls_desc *walls, uint32_t wall_count, kwr_surfaces *out) {
    KWR_TRY(kwr_check_range(engine, "the number of surfaces", count, 0, KWR_PATH_MAX_SURFACES));
    if (!KWR_RESERVE(engine, out->list, count + 1) || !KWR_RESERVE(engine, out->costs, 2))
        return KWR_ERR_MEMORY;
    out->costs.items[out->costs.count++] = KWR_SOLID;
    out->costs.items[out->costs.count++] = KWR_ONE;

    kwr_surface_desc desc;
    uint32_t last_with_costs = 0;
    for (uint32_t i = 0; i < count; i++) {
        KWR_TRY(read_desc(engine, descs, i, &desc));
        if (!is_bare(&desc)) last_with_costs = i;
    }
    for (uint32_t i = 0; i < count; i++) {
        KWR_TRY(read_desc(engine, descs, i, &desc));
        KWR_TRY(add_surface(engine, out, desc, i < last_with_costs));
    }

    KWR_TRY(kwr_walls_add_all(engine, &out->walls, walls, wall_count, NULL));
    for (uint32_t i = 0; i < out->walls.count && !out->list.count; i++)
        if (kwr_id_kind(out->walls.descs[i].layer.id) == KWR_KIND_TILE_LAYER)
            add_grid(out, out->walls.descs[i].layer);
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
    if (kwr_io_has(io, 2)) kwr_walls_transfer(io, &surfaces->walls);
}

uint64_t kwr_surfaces_hash(const kwr_surfaces *surfaces) {
    uint64_t hash =
        kwr_hash(&surfaces->area, sizeof surfaces->area, kwr_walls_hash(&surfaces->walls));
    for (uint32_t i = 0; i < surfaces->costs.count; i++)
        hash = kwr_mix(hash + (uint32_t)surfaces->costs.items[i]);
    for (uint32_t i = 0; i < surfaces->list.count; i++) {
        const kwr_surface *surface = &surfaces->list.items[i];
        hash = kwr_mix(kwr_mix(hash + surface->layer.id) + surface->empty * 256U + surface->filled);
        for (uint32_t j = 0; j < surface->ranges.count; j++) {
            kwr_grade_range range = surface->ranges.items[j];
            hash = kwr_mix(kwr_mix(hash + kwr_chunk_key((int32_t)range.lowest, range.grade)) +
                           range.highest);
        }
    }
    return hash;
}

kwr_status kwr_surfaces_check_area(kwr_engine *engine, kwr_rect area) {
    if (kwr_rect_empty(area))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "there are no cells to walk on; an endless layer needs tiles or an area");
    KWR_TRY(kwr_check_pair(engine, "the area", KWR_PIXELS(area.x), KWR_PIXELS(area.y),
                           KWR_PIXELS(KWR_PLACE_MAX)));
    if ((int64_t)area.width * area.height <= KWR_PATH_MAX_CELLS) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_LIMIT,
                    "an area of %dx%d is past the limit of 16 Mi cells for paths", (int)area.width,
                    (int)area.height);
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
