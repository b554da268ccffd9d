/* Brushes from Tiled's Wang sets. */
#include "base/text.h"
#include "logic/terrain/brush.h"

kwr_wang_id kwr_wang_id_of(const kwr_brush *brush, uint8_t color, unsigned directions) {
    kwr_wang_id colors = 0;
    for (int i = 0; i < 8; i++)
        if (brush->directions >> i & 1)
            colors = kwr_with_color(colors, i, directions >> i & 1 ? color : brush->ground);
    return colors;
}

unsigned kwr_directions_with(const kwr_brush *brush, kwr_wang_id colors, uint8_t color) {
    unsigned directions = 0;
    for (int i = 0; i < 8; i++) directions |= (unsigned)(kwr_color_at(colors, i) == color) << i;
    return directions & brush->directions;
}

kwr_wang_id kwr_flip_colors(const kwr_brush *brush, kwr_wang_id colors, kwr_cell flips) {
    if (!(flips >> KWR_FLIP_SHIFT)) return colors;
    kwr_wang_id flipped = 0;
    for (int i = 0; i < 8; i++)
        flipped = kwr_with_color(flipped, kwr_flip_direction(brush->symmetry, flips, i),
                                 kwr_color_at(colors, i));
    return flipped;
}

static kwr_wang_id colors_of_tile(const kwr_brush *brush, const kwr_wang_tile *tile) {
    kwr_wang_id colors = 0;
    for (int i = 0; i < 8; i++)
        if (brush->directions >> i & 1) colors = kwr_with_color(colors, i, tile->colors[i]);
    return colors;
}

static uint32_t weight_of(kwr_engine *engine, const kwr_map_tileset *tileset, uint32_t tile) {
    const kwr_map_tile *data = kwr_tile_data(engine, tileset->tileset, tile);
    return data ? (uint32_t)data->probability : KWR_ONE;
}

/* Adds the tiles as drawn, and then flipped. `upright` collects the colours of the first. */
static kwr_status add_tiles(kwr_engine *engine, kwr_brush *brush, const kwr_map_tileset *tileset,
                            const kwr_wang_set *set, kwr_table *upright) {
    if (!kwr_table_reserve(engine, upright, set->tile_count)) return KWR_ERR_MEMORY;
    for (kwr_cell form = 0; form < KWR_FLIP_COUNT; form++) {
        kwr_cell flips = form << KWR_FLIP_SHIFT;
        if (!kwr_flips_allowed(brush->symmetry, flips, tileset->can_flip_x, tileset->can_flip_y,
                               tileset->can_rotate))
            continue;
        for (uint32_t i = 0; i < set->tile_count; i++) {
            uint32_t tile = set->tiles[i].tile, weight = weight_of(engine, tileset, tile);
            /* Tiled keeps the entries of tiles that an image no longer has. */
            if (kwr_tile_index(brush->tileset, tile) == KWR_NO_TILE) continue;
            kwr_wang_id colors =
                kwr_flip_colors(brush, colors_of_tile(brush, &set->tiles[i]), flips);
            if (!flips) KWR_TRY(kwr_brush_add_tile(engine, brush, colors, tile, false));
            if (!flips && weight) kwr_table_put(upright, colors, brush);
            if (!flips || !tileset->prefer_untransformed || !kwr_table_get(upright, colors))
                KWR_TRY(kwr_brush_add_choice(engine, brush, colors, tile | flips, weight));
        }
    }
    return kwr_brush_finish(engine, brush);
}

/* Zero if there is none. */
static uint8_t color_named(const kwr_wang_set *set, const char *name) {
    for (uint32_t i = 0; i < set->color_count; i++)
        if (!kwr_text_compare(set->colors[i]->name, name)) return (uint8_t)(i + 1);
    return 0;
}

static kwr_status find_color(kwr_engine *engine, const kwr_wang_set *set, const char *name,
                             uint8_t *out) {
    *out = color_named(set, name);
    return *out ? KWR_OK : kwr_fail(engine, KWR_ERR_MISSING, "it has no colour named \"%s\"", name);
}

static uint8_t commonest_neighbor(const kwr_brush *brush) {
    uint32_t counts[256] = {0}, best = 0;
    for (uint32_t i = 0; i < brush->members.count; i++) {
        kwr_wang_id colors = brush->members.items[i].key;
        unsigned own = kwr_directions_with(brush, colors, brush->color);
        for (unsigned others = own ? brush->directions & ~own : 0; others; others &= others - 1)
            counts[kwr_color_at(colors, kwr_lowest_bit(others))]++;
    }
    for (uint32_t color = 1; color < brush->color_count; color++)
        if (counts[color] > counts[best]) best = color;
    return (uint8_t)best;
}

/* A mixed set without a tile that the colour reaches at just a corner is a blob. */
static bool can_spread(const kwr_brush *brush) {
    for (uint32_t i = 0; i < brush->choices.count; i++) {
        unsigned own = kwr_directions_with(brush, brush->choices.items[i].key, brush->color);
        if (own & 0xaa && !(own & 0x55)) return true;
    }
    return brush->directions == 0xaa;
}

/* Fills one row of `towards`, breadth first. Where no chain leads, it gives the far colour. */
static void find_chains(const bool *borders, uint32_t count, uint8_t from, uint8_t *towards) {
    uint8_t queue[256] = {from};
    bool seen[256] = {false};
    seen[from] = true;
    for (uint32_t color = 0; color < count; color++) towards[color] = (uint8_t)color;
    for (uint32_t head = 0, tail = 1; head < tail; head++)
        for (uint32_t color = 0; color < count; color++) {
            if (seen[color] || !borders[queue[head] * count + color]) continue;
            seen[color] = true;
            queue[tail++] = (uint8_t)color;
            if (head) towards[color] = towards[queue[head]];
        }
}

static kwr_status chain_colors(kwr_engine *engine, kwr_brush *brush) {
    uint32_t count = brush->color_count;
    brush->towards = kwr_alloc(engine, count, count);
    bool *borders = brush->towards ? kwr_alloc(engine, count, count * sizeof *borders) : NULL;
    if (!borders) return KWR_ERR_MEMORY;
    for (uint32_t i = 0; i < brush->choices.count; i++) {
        kwr_wang_id colors = brush->choices.items[i].key;
        for (int pair = 0; pair < 64; pair++)
            if (brush->directions >> pair / 8 & brush->directions >> pair % 8 & 1)
                borders[kwr_color_at(colors, pair / 8) * count + kwr_color_at(colors, pair)] = true;
    }
    for (uint32_t color = 0; color < count; color++)
        find_chains(borders, count, (uint8_t)color, brush->towards + color * count);
    kwr_free(engine, borders);
    return KWR_OK;
}

static kwr_status choose_colors(kwr_engine *engine, kwr_brush *brush, const kwr_wang_set *set,
                                const char *color, const char *ground) {
    if (color) KWR_TRY(find_color(engine, set, color, &brush->color));
    else brush->color = (uint8_t)kwr_max(color_named(set, set->name), 1);
    bool paints = false;
    for (uint32_t i = 0; i < brush->choices.count; i++)
        paints |= kwr_directions_with(brush, brush->choices.items[i].key, brush->color) != 0;
    if (!paints)
        return kwr_fail(engine, KWR_ERR_MISSING, "none of its tiles has the colour to paint");
    if (ground) KWR_TRY(find_color(engine, set, ground, &brush->ground));
    else brush->ground = commonest_neighbor(brush);
    if (brush->ground != brush->color) return KWR_OK;
    return kwr_fail(engine, KWR_ERR_ARGUMENT, "erasing would leave the colour that is painted");
}

kwr_status kwr_brush_from_wang_set(kwr_engine *engine, kwr_brush *brush,
                                   const kwr_map_tileset *tileset, const kwr_wang_set *set,
                                   const char *color, const char *ground) {
    brush->directions = set->type == KWR_WANG_CORNER ? 0xaa
                        : set->type == KWR_WANG_EDGE ? 0x55
                                                     : 0xff;
    brush->color_count = set->color_count + 1;
    brush->probabilities[0] = KWR_ONE;
    for (uint32_t i = 0; i < set->color_count; i++)
        brush->probabilities[i + 1] = set->colors[i]->probability;
    kwr_table upright = {0};
    kwr_status status = add_tiles(engine, brush, tileset, set, &upright);
    kwr_table_free(engine, &upright);
    if (status == KWR_OK) status = choose_colors(engine, brush, set, color, ground);
    if (status != KWR_OK)
        return kwr_fail(engine, status, "Wang set \"%s\": %s", set->name, engine->message);
    brush->type = can_spread(brush) ? KWR_BRUSH_SPREADING : KWR_BRUSH_LINKING;
    return brush->type == KWR_BRUSH_SPREADING ? chain_colors(engine, brush) : KWR_OK;
}
