// Reading the three heaps: see heap.h, and art.c for what tilesets look like in them.
uniform usampler2DArray u_pixels, u_words, u_records;

ivec3 heap_place(uint address) {
    return ivec3(uvec3(address & 2047u, address >> 11 & 2047u, address >> 22));
}

uint word_at(uint address) { return texelFetch(u_words, heap_place(address), 0).x; }
uvec4 record_at(uint address) { return texelFetch(u_records, heap_place(address), 0); }

// A picture is the byte address of its top left texel, the steps across and down, and the address
// of its palette: zero for true colour.
uvec4 picture_texel(uvec4 picture, ivec2 at) {
    uint address = picture.x + uint(at.x) * picture.y + uint(at.y) * picture.z;
    uint word = texelFetch(u_pixels, heap_place(address >> 2), 0).x;
    if (picture.w != 0u) word = word_at(picture.w + (word >> (address & 3u) * 8u & 255u));
    return unpack(word);
}

// Zero leaves it its own colours.
uvec4 with_palette(uvec4 picture, uint palette) {
    return uvec4(picture.xyz, picture.w != 0u && palette != 0u ? palette : picture.w);
}

const uint NO_TILE = ~0u;

// As a kwr_cached_tile. It has no size if there is no such tile.
struct Tile {
    uvec4 picture;
    ivec2 size, trim, box, offset;
    bool turned;
};

// The first of `count` records, `stride` apart, whose x is not below `key`.
uint search_records(uint first, uint stride, uint count, uint key) {
    uint low = 0u;
    while (low < count) {
        uint middle = (low + count) >> 1;
        if (record_at(first + middle * stride).x < key) low = middle + 1u;
        else count = middle;
    }
    return low;
}

// As kwr_animation_tile.
uint animation_tile(uint animation, long time) {
    uvec4 head = record_at(animation);
    if (!is_zero(head.zw) && !is_zero(time)) {
        long into;
        divide(subtract(time, widen(1)), head.zw, into);
        time = add(into, widen(1));
    }
    uint low = 0u, high = head.y;
    while (low < high) {
        uint middle = (low + high) >> 1;
        if (is_less(record_at(animation + 1u + middle).zw, time)) low = middle + 1u;
        else high = middle;
    }
    return record_at(animation + 1u + low).x;
}

// What a tile shows at a time.
Tile find_tile(uint tileset, uint id, long time) {
    uvec4 head = record_at(tileset), names;
    uint address;
    for (bool is_frame = false;; is_frame = true) {
        uint index = head.y != 0u ? id : search_records(tileset + 1u, 3u, head.x, id);
        address = tileset + 1u + 3u * min(index, head.x);
        names = record_at(address);
        if (index >= head.x || names.x != id) {
            address = 0u;
            break;
        }
        if (is_frame || names.y == 0u) break;
        id = animation_tile(tileset + names.y, time);
    }
    uvec4 sizes = address == 0u ? uvec4(0u) : record_at(address + 2u);
    return Tile(record_at(address + 1u), halves(sizes.x), halves(sizes.y), halves(sizes.z),
                ivec2(names.zw), sizes.w != 0u);
}

void flip(inout Tile tile, uint flips) {
    if ((flips & FLIP_DIAGONAL) != 0u) {
        tile.picture.yz = tile.picture.zy;
        tile.size = tile.size.yx;
        tile.trim = tile.trim.yx;
        tile.box = tile.box.yx;
    }
    if ((flips & FLIP_X) != 0u) {
        tile.picture.xy = uvec2(tile.picture.x + uint(tile.size.x - 1) * tile.picture.y,
                                0u - tile.picture.y);
        tile.trim.x = tile.box.x - tile.trim.x - tile.size.x;
    }
    if ((flips & FLIP_Y) != 0u) {
        tile.picture.xz = uvec2(tile.picture.x + uint(tile.size.y - 1) * tile.picture.z,
                                0u - tile.picture.z);
        tile.trim.y = tile.box.y - tile.trim.y - tile.size.y;
    }
}
