// A tile layer's cells: see chunks.c, and tiles.c for the layer's table.
uniform ivec4 u_layer;  // The table's address, its tilesets and palettes, and the flips that count.
uniform ivec4 u_chunks; // The directory's address, and its size less one. An image layer has none.
uniform ivec4 u_grid;   // A cell's size, and the columns and rows after which they repeat, or zero.
uniform ivec4 u_clock;

const uint FREE_SLOT = 0u, BLANK_CHUNK = 1u;

// For a place that is not negative on an axis that repeats.
ivec2 wrapped(ivec2 place) {
    return ivec2(u_grid.z > 0 ? place.x % u_grid.z : place.x,
                 u_grid.w > 0 ? place.y % u_grid.w : place.y);
}

// As kwr_table_slot.
uvec4 find_chunk(ivec2 chunk) {
    uint hash = uint(chunk.x) * 0x9e3779b1u + uint(chunk.y) * 0x85ebca77u;
    uvec4 slot;
    for (uint at = hash ^ hash >> 15;; at++) {
        slot = record_at(uint(u_chunks.x) + (at & uint(u_chunks.y)));
        if (slot.z == FREE_SLOT || ivec2(slot.xy) == chunk) break;
    }
    return slot;
}

// The cell, its colour, and its palette's number.
uvec3 read_cell(ivec2 place) {
    if (u_chunks.x == 0) return uvec3(uint(place == ivec2(0)), ~0u, 0u);
    uvec4 slot = find_chunk(place >> 4);
    if (slot.z <= BLANK_CHUNK) return uvec3(0u);
    uint address = slot.z + uint((place.y & 15) << 4 | (place.x & 15));
    uvec3 cell = uvec3(word_at(address), ~0u, 0u);
    if (slot.w != 0u) cell.yz = uvec2(word_at(address + 256u), word_at(address + 512u));
    return cell;
}

ivec2 from_foot(Tile tile) { return tile.offset + tile.trim - ivec2(0, tile.box.y); }

// Gives the cell, or zero if it shows nothing.
uint find_cell(ivec2 place, uint palette, out Tile tile, out uvec4 tint) {
    uvec3 cell = read_cell(wrapped(place));
    uvec4 table = uvec4(u_layer);
    uint number = cell.x & 0x0fffffffu;
    uint uses = search_records(table.x, 1u, table.y, number + 1u);
    if (number == 0u || uses == 0u) return 0u;
    uvec4 use = record_at(table.x + uses - 1u);
    if (use.y == 0u) return 0u;
    tile = find_tile(use.y, number - use.x, uvec2(u_clock.xy));
    flip(tile, cell.x & table.w);
    tile.picture = with_palette(tile.picture, palette);
    if (cell.z - 1u < table.z)
        tile.picture = with_palette(tile.picture, record_at(table.x + table.y + cell.z - 1u).x);
    tint = unpack(cell.y);
    return tile.size.x > 0 ? cell.x : 0u;
}
