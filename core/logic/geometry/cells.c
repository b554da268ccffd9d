#include "logic/geometry/cells.h"

#include "logic/lattice.h"

kwr_point kwr_cell_corner(const kwr_tile_layer_desc *shape, kwr_place place, int direction) {
    if (shape->orientation == KWR_ORTHOGONAL || shape->orientation == KWR_OBLIQUE)
        return kwr_cell_foot(shape, (kwr_place){place.column + (0x1e >> direction & 1),
                                                place.row - (0x87 >> direction & 1)});

    /* A diamond is a hexagon with two sides of no length. */
    kwr_box box = kwr_cell_box(shape, place);
    bool columns = kwr_lattice_of(shape).stagger_x;
    kwr_coord length = columns ? box.height : box.width, cap = box.height / 2, step = cap;
    if (kwr_is_staggered(shape)) {
        cap = KWR_PIXELS(kwr_stagger_of(shape).cap);
        step = KWR_PIXELS(kwr_stagger_of(shape).step);
    }

    const kwr_coord along[8] = {length / 2, length, length, length / 2,
                                length / 2, 0,      0,      length / 2};
    const kwr_coord across[8] = {0, cap, step, step + cap, step + cap, step, cap, 0};
    int mirrored = (5 - direction) & 7;
    return columns ? (kwr_point){box.x + across[mirrored], box.y + along[mirrored]}
                   : (kwr_point){box.x + along[direction], box.y + across[direction]};
}

kwr_rect kwr_cells_under(const kwr_tile_layer_desc *shape, kwr_corners area) {
    const int32_t most = KWR_PLACE_MAX - 2; /* So that the width fits. */
    kwr_place low = {most, most}, high = {-most, -most};
    for (int i = 0; i < 4; i++) {
        kwr_place place = kwr_cell_at(
            shape, (kwr_point){i & 1 ? area.high.x : area.low.x, i & 2 ? area.high.y : area.low.y});
        place =
            (kwr_place){kwr_clamp(place.column, -most, most), kwr_clamp(place.row, -most, most)};
        low = (kwr_place){kwr_min(low.column, place.column), kwr_min(low.row, place.row)};
        high = (kwr_place){kwr_max(high.column, place.column), kwr_max(high.row, place.row)};
    }

    int32_t spare = kwr_is_staggered(shape); /* Their lines reach in between each other. */
    return (kwr_rect){low.column - spare, low.row - spare, high.column - low.column + 1 + 2 * spare,
                      high.row - low.row + 1 + 2 * spare};
}

kwr_corners kwr_cells_box(const kwr_tile_layer_desc *shape, kwr_rect cells) {
    kwr_corners all = {{INT64_MAX, INT64_MAX}, {INT64_MIN, INT64_MIN}};
    for (int i = 0; i < 4; i++) {
        kwr_box box = kwr_cell_box(shape, (kwr_place){cells.x + (i & 1 ? cells.width - 1 : 0),
                                                      cells.y + (i & 2 ? cells.height - 1 : 0)});
        all = kwr_corners_unite(
            all, (kwr_corners){{box.x, box.y}, {box.x + box.width, box.y + box.height}});
    }

    if (!kwr_is_staggered(shape)) return all;
    return kwr_corners_grown(all, KWR_PIXELS(kwr_stagger_of(shape).length) / 2);
}
