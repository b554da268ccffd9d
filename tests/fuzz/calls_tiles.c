/* Tile layers and terrains. */
#include "tests/fuzz/calls.h"

enum { COLUMNS = 20, ROWS = 8 };

static kwr_status create_tile_layer(kwr_engine *engine, choices *from) {
    kwr_cell cells[COLUMNS * ROWS];
    for (size_t i = 0; i < KWR_COUNT(cells); i++) cells[i] = i % 3 ? 0 : kwr_mix(i) % 17;
    kwr_tile_layer_desc desc = KWR_TILE_LAYER_DESC;
    desc.tileset = PICK(kwr_tileset, TILESET);
    desc.dynamic = true;
    if (!one_in(from, 4)) {
        desc.columns = COLUMNS;
        desc.rows = ROWS;
        VARY(desc.columns, 1, COLUMNS);
        VARY(desc.rows, 1, ROWS);
        if (desc.columns <= COLUMNS && desc.rows <= ROWS) desc.cells = cells;
    }
    VARY(desc.cell_width, 0, 16);
    VARY(desc.cell_height, 0, 16);
    desc.orientation = one_in(from, 2) ? NUMBER(0, KWR_OBLIQUE) : KWR_ORTHOGONAL;
    VARY(desc.render_order, 0, KWR_LEFT_UP);
    VARY(desc.origin_rows, 0, 4);
    VARY(desc.hex_side, 0, 8);
    VARY(desc.skew_x, -8, 8);
    VARY(desc.skew_y, -8, 8);
    TOGGLE(desc.stagger_x);
    TOGGLE(desc.stagger_even);
    return kwr_tile_layer_create(engine, PICK(kwr_scene, SCENE), &desc, &(kwr_layer){0});
}

static kwr_status set_tile_layer(kwr_engine *engine, choices *from) {
    kwr_layer layer = PICK(kwr_layer, TILE_LAYER);
    if (one_in(from, 4)) return kwr_tile_layer_set_dynamic(engine, layer, one_in(from, 2));
    kwr_tileset tileset = PICK(kwr_tileset, TILESET);
    return kwr_tile_layer_add_tileset(engine, layer, tileset, NUMBER(1, 12));
}

static kwr_status edit_tiles(kwr_engine *engine, choices *from) {
    kwr_layer layer = PICK(kwr_layer, TILE_LAYER);
    kwr_rect room;
    const kwr_rect *area = choose_area(from, &room);
    kwr_cell cell = choose_cell(from), other = choose_cell(from);
    kwr_weighted_cell weighted[] = {{cell, NUMBER(0, 3)}, {other, 1}};
    switch (choose(from, 9)) {
    case 0: return kwr_tiles_fill(engine, layer, area, cell);
    case 1: return kwr_tiles_put(engine, layer, (kwr_place){room.x, room.y}, cell);
    case 2: return kwr_tiles_erase(engine, layer, area);
    case 3: return kwr_tiles_copy(engine, layer, area, choose_place(from));
    case 4: return kwr_tiles_replace(engine, layer, area, cell, other);
    case 5: return kwr_tiles_swap(engine, layer, area, cell, other);
    case 6: return kwr_tiles_shuffle(engine, layer, area);
    case 7: return kwr_tiles_randomize(engine, layer, area, weighted, choose(from, 3));
    default:
        return kwr_tiles_write(engine, layer, &(kwr_rect){room.x, room.y, 2, 2},
                               (kwr_cell[]){cell, other, 0, cell});
    }
}

static kwr_status style_tiles(kwr_engine *engine, choices *from) {
    kwr_layer layer = PICK(kwr_layer, TILE_LAYER);
    kwr_style_desc style = KWR_STYLE_DESC;
    style.alpha = NUMBER(128, 255);
    VARY_COLOR(style.tint);
    SOMETIMES(style.palette, PICK(kwr_palette, PALETTE));
    TOGGLE(style.visible);
    uint32_t fields = KWR_STYLE_ALL - NUMBER(0, KWR_STYLE_ALL) % 32;
    return kwr_tiles_set_style(engine, layer, choose_area(from, &(kwr_rect){0}), &style, fields);
}

static kwr_status ask_tiles(kwr_engine *engine, choices *from) {
    kwr_layer layer = PICK(kwr_layer, TILE_LAYER);
    kwr_place place = choose_place(from), places[8];
    kwr_rect area = {place.column, place.row, 2, 2};
    uint32_t count = 0;
    switch (choose(from, 9)) {
    case 0: return kwr_tiles_to_cell(engine, layer, choose_point(from), places);
    case 1: return kwr_tiles_to_world(engine, layer, place, &(kwr_box){0});
    case 2: return kwr_tiles_neighbors(engine, layer, place, places, &count);
    case 3: return kwr_tiles_bounds(engine, layer, &area);
    case 4: return kwr_tiles_read(engine, layer, &area, (kwr_cell[4]){0});
    case 5: return kwr_tiles_get_style(engine, layer, place, &(kwr_style_desc)KWR_STYLE_DESC);
    case 6: return kwr_tiles_outline(engine, layer, place, 0, (kwr_point[2]){0}, 2, &count);
    case 7: return kwr_tiles_resolve(engine, layer, choose_cell(from), &(kwr_tileset){0}, &count);
    default:
        return kwr_tiles_search(engine, layer, choose_area(from, &area), 1, 9, places, 8, &count);
    }
}

static kwr_status create_terrain(kwr_engine *engine, choices *from) {
    static const char *const patterns[] = {"?.? ### ?#?", "?#? ?.? ???", "#.# .#. ???", "?#"};
    kwr_layer layer = PICK(kwr_layer, TILE_LAYER);
    kwr_terrain_desc desc = KWR_TERRAIN_DESC;
    kwr_rule_desc rules[2] = {KWR_RULE_DESC, KWR_RULE_DESC};
    kwr_variant variants[2] = {{0, 3, 1}, {1, 4, 2}};
    switch (choose(from, 3)) {
    case 0:
        desc.rules = rules;
        desc.rule_count = KWR_COUNT(rules);
        rules[0].pattern = patterns[choose(from, KWR_COUNT(patterns))];
        rules[1].pattern = "??? ?#? ???";
        TOGGLE(rules[0].mirror_x);
        TOGGLE(rules[0].turn);
        break;
    case 1: desc.sheet = NUMBER(KWR_SHEET_EDGE, KWR_SHEET_FENCE); break;
    default: desc.wang_set = one_in(from, 2) ? "land" : "frost";
    }
    VARY(variants[0].piece, 0, 3);
    VARY(variants[0].tile, 0, 15);
    VARY(variants[0].weight, 0, 3);
    desc.variants = variants;
    SOMETIMES(desc.variant_count, choose(from, 3));
    VARY(desc.first_tile, 0, 4);
    SOMETIMES(desc.erased, choose_cell(from));
    TOGGLE(desc.joins_border);
    return kwr_terrain_create(engine, layer, &desc, &(kwr_terrain){0});
}

static kwr_status use_terrain(kwr_engine *engine, choices *from) {
    kwr_terrain terrain = PICK(kwr_terrain, TERRAIN), other = PICK(kwr_terrain, TERRAIN);
    kwr_rect room;
    const kwr_rect *area = choose_area(from, &room);
    uint32_t count = 0;
    switch (choose(from, 8)) {
    case 1: return kwr_terrain_erase(engine, terrain, area);
    case 2: return kwr_terrain_refresh(engine, terrain, area);
    case 3: return kwr_terrain_join(engine, terrain, other, !one_in(from, 4));
    case 4: return kwr_terrain_has(engine, terrain, choose_place(from), &(bool){0});
    case 5: return kwr_terrain_uncovered(engine, terrain, (uint8_t[256]){0}, &count);
    case 6: return kwr_terrain_misfits(engine, terrain, area, (kwr_place[2]){0}, 2, &count);
    default: return kwr_terrain_paint(engine, terrain, area);
    }
}

const api_call tile_calls[] = {CALL(create_tile_layer, BASIC), CALL(set_tile_layer, OTHER),
                               CALL(edit_tiles, MAKES),        CALL(style_tiles, MAKES),
                               CALL(ask_tiles, OTHER),         CALL(create_terrain, MAKES),
                               CALL(use_terrain, MAKES),       {0}};
