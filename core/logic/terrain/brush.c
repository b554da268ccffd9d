#include "logic/terrain/brush.h"

#include "base/sort.h"

void kwr_brush_free(kwr_engine *engine, kwr_brush *brush) {
    kwr_free(engine, brush->choices.items);
    kwr_free(engine, brush->members.items);
    kwr_free(engine, brush->towards);
}

kwr_status kwr_brush_add_tile(kwr_engine *engine, kwr_brush *brush, uint64_t key, uint32_t tile,
                              bool outside) {
    uint32_t id = tile & KWR_CELL_NUMBER;
    KWR_TRY(kwr_check_tile(engine, brush->tileset, id));
    KWR_TRY(kwr_check_range(engine, "a tile number", brush->first_number + id, 1, KWR_CELL_NUMBER));
    if (!KWR_RESERVE(engine, brush->members, 1)) return KWR_ERR_MEMORY;
    brush->members.items[brush->members.count++] =
        (kwr_brush_tile){key, brush->first_number + id, tile - id, outside, false};
    return KWR_OK;
}

kwr_status kwr_brush_add_choice(kwr_engine *engine, kwr_brush *brush, uint64_t key, uint32_t tile,
                                uint32_t weight) {
    if (!weight) return KWR_OK;
    if (!KWR_RESERVE(engine, brush->choices, 1)) return KWR_ERR_MEMORY;
    brush->choices.items[brush->choices.count++] =
        (kwr_brush_choice){key, weight, brush->first_number + tile};
    return KWR_OK;
}

static int64_t key_of_choice(const void *choice) {
    return (int64_t)((const kwr_brush_choice *)choice)->key;
}
static int64_t number_of_member(const void *member) {
    return ((const kwr_brush_tile *)member)->number;
}

static bool sort_items(kwr_engine *engine, void *items, uint32_t count, size_t size,
                       int64_t (*key_of)(const void *item)) {
    if (!count) return true;
    kwr_keyed *order = kwr_alloc(engine, count, 2 * sizeof *order);
    char *copy = order ? kwr_duplicate(engine, items, count, size) : NULL;
    if (copy) {
        for (uint32_t i = 0; i < count; i++) order[i] = (kwr_keyed){key_of(copy + i * size), i};
        kwr_sort_keyed(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            memcpy((char *)items + i * size, copy + order[i].index * size, size);
    }
    bool sorted = copy;
    kwr_free(engine, order);
    kwr_free(engine, copy);
    return sorted;
}

kwr_status kwr_brush_finish(kwr_engine *engine, kwr_brush *brush) {
    kwr_brush_choice *choices = brush->choices.items;
    kwr_brush_tile *members = brush->members.items;
    if (!sort_items(engine, choices, brush->choices.count, sizeof *choices, key_of_choice) ||
        !sort_items(engine, members, brush->members.count, sizeof *members, number_of_member))
        return KWR_ERR_MEMORY;
    for (uint32_t i = 1; i < brush->choices.count; i++)
        if (choices[i].key == choices[i - 1].key) choices[i].weight += choices[i - 1].weight;
    for (uint32_t i = 1; i < brush->members.count; i++) {
        if (members[i].number != members[i - 1].number) continue;
        unsigned tile = members[i].number - brush->first_number;
        if (members[i].outside != members[i - 1].outside)
            return kwr_fail(engine, KWR_ERR_ARGUMENT,
                            "tile %u is used both in the terrain and beside it", tile);
        members[i - 1].ambiguous = true;
    }
    return KWR_OK;
}

const kwr_brush_tile *kwr_brush_tile_of(const kwr_brush *brush, kwr_cell cell) {
    const kwr_brush_tile *members = brush->members.items;
    uint32_t number = cell & KWR_CELL_NUMBER, low = 0;
    if (number < members[0].number || number > members[brush->members.count - 1].number)
        return NULL;
    for (uint32_t high = brush->members.count - 1; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (members[middle].number < number) low = middle + 1;
        else high = middle;
    }
    return members[low].number == number ? &members[low] : NULL;
}

/* The index of the first choice that comes after a key and a weight. */
static uint32_t choice_after(const kwr_brush *brush, uint64_t key, uint64_t weight) {
    uint32_t low = 0;
    for (uint32_t high = brush->choices.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const kwr_brush_choice *choice = &brush->choices.items[middle];
        if (choice->key == key ? choice->weight <= weight : key_of_choice(choice) < (int64_t)key)
            low = middle + 1;
        else high = middle;
    }
    return low;
}

kwr_cell kwr_brush_pick(const kwr_brush *brush, uint64_t key, uint64_t lot) {
    uint32_t end = choice_after(brush, key, UINT64_MAX);
    if (!end || brush->choices.items[end - 1].key != key) return 0;
    return brush->choices
        .items[choice_after(brush, key, lot % brush->choices.items[end - 1].weight)]
        .cell;
}

static uint64_t key_of_piece(const kwr_brush *brush, uint32_t piece) {
    if (brush->type == KWR_BRUSH_RULES) return piece;
    unsigned corners = (piece & 1) << 1 | (piece & 2) << 2 | (piece & 4) << 3 | (piece & 8) << 4;
    return kwr_wang_id_of(brush, brush->color, corners);
}

static kwr_status blame_piece(kwr_engine *engine, kwr_status status, const kwr_rule_set *set,
                              uint32_t piece) {
    if (!set->sheet)
        return kwr_fail(engine, status, "rule %u: %s", (unsigned)piece + 1, engine->message);
    return kwr_fail(engine, status, "piece %u of the %s sheet, which has %u: %s", (unsigned)piece,
                    kwr_sheet_names[set->sheet], (unsigned)kwr_piece_count(set), engine->message);
}

static kwr_status add_variant(kwr_engine *engine, kwr_brush *brush, const kwr_rule_set *set,
                              kwr_variant variant, uint32_t first_tile) {
    uint64_t key = key_of_piece(brush, variant.piece);
    int64_t id = (int64_t)(variant.tile & KWR_CELL_NUMBER) + first_tile;
    kwr_status status = kwr_check_range(engine, "the tile", id, 0, KWR_TILE_MAX_ID);
    uint32_t tile = variant.tile + first_tile;
    if (brush->type != KWR_BRUSH_RULES && variant.tile & ~KWR_CELL_NUMBER)
        status = kwr_fail(engine, KWR_ERR_ARGUMENT, "its variants cannot be flipped");
    if (status == KWR_OK)
        status =
            kwr_brush_add_tile(engine, brush, key, tile, kwr_piece_is_outside(set, variant.piece));
    if (status == KWR_OK) status = kwr_brush_add_choice(engine, brush, key, tile, variant.weight);
    return status == KWR_OK ? status : blame_piece(engine, status, set, variant.piece);
}

/* The corner sheet's bare tile is only for a game that asks for it. */
static void drop_bare_tiles(kwr_brush *brush, kwr_cell erased) {
    const kwr_brush_tile *member = kwr_brush_tile_of(brush, erased);
    if (member && !member->key) return;
    uint32_t bare = choice_after(brush, 0, UINT64_MAX);
    brush->choices.count -= bare;
    memmove(brush->choices.items, brush->choices.items + bare,
            brush->choices.count * sizeof(kwr_brush_choice));
}

kwr_status kwr_brush_from_rules(kwr_engine *engine, kwr_brush *brush, const kwr_rule_set *set,
                                uint32_t first_tile, kwr_cell erased) {
    if (set->sheet == KWR_SHEET_CORNER) {
        brush->type = KWR_BRUSH_SPREADING;
        brush->directions = 0xaa;
        brush->color = 1;
    } else {
        KWR_TRY(kwr_rule_set_tabulate(engine, set, brush->symmetry, brush->rulings));
    }
    uint8_t varied[KWR_TERRAIN_MAX_RULES / 8] = {0};
    for (uint32_t i = 0; i < set->variants.count; i++) {
        kwr_variant variant = set->variants.items[i];
        varied[variant.piece / 8] |= (uint8_t)(1 << variant.piece % 8);
        KWR_TRY(add_variant(engine, brush, set, variant, first_tile));
    }
    uint32_t count = kwr_piece_count(set);
    for (uint32_t piece = 0; piece < count; piece++)
        if (!(varied[piece / 8] >> piece % 8 & 1))
            KWR_TRY(add_variant(engine, brush, set, (kwr_variant){piece, piece, 1}, first_tile));
    KWR_TRY(kwr_brush_finish(engine, brush));
    for (uint32_t piece = 0; piece < count; piece++)
        if (!kwr_brush_pick(brush, key_of_piece(brush, piece), 0))
            return blame_piece(
                engine, kwr_fail(engine, KWR_ERR_ARGUMENT, "every variant has a weight of zero"),
                set, piece);
    const kwr_brush_tile *left = kwr_brush_tile_of(brush, erased);
    if (left && (brush->type == KWR_BRUSH_RULES || left->key))
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "`erased` is one of the terrain's own tiles");
    if (set->sheet == KWR_SHEET_CORNER) drop_bare_tiles(brush, erased);
    return KWR_OK;
}
