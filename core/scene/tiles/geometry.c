#include "scene/tiles/geometry.h"

kwr_stagger kwr_stagger_of(const kwr_tile_layer_desc *shape) {
    int32_t width = shape->cell_width & ~1, height = shape->cell_height & ~1;
    int32_t side = shape->orientation == KWR_HEXAGONAL ? shape->hex_side : 0;
    kwr_stagger stagger = {
        .length = shape->stagger_x ? height : width,
        .breadth = shape->stagger_x ? width : height,
    };
    stagger.cap = (stagger.breadth - side) / 2;
    stagger.step = stagger.cap + side;
    return stagger;
}

static kwr_box staggered_box(const kwr_tile_layer_desc *shape, kwr_place place) {
    kwr_stagger stagger = kwr_stagger_of(shape);
    int32_t line = shape->stagger_x ? place.column : place.row;
    int32_t index = shape->stagger_x ? place.row : place.column;
    kwr_coord length = KWR_PIXELS(stagger.length), breadth = KWR_PIXELS(stagger.breadth);
    kwr_coord along = index * length + (kwr_line_is_shifted(shape, line) ? length / 2 : 0);
    kwr_coord across = line * KWR_PIXELS(stagger.step);
    return shape->stagger_x ? (kwr_box){across, along, breadth, length}
                            : (kwr_box){along, across, length, breadth};
}

kwr_box kwr_cell_box(const kwr_tile_layer_desc *shape, kwr_place place) {
    kwr_coord width = KWR_PIXELS(shape->cell_width), height = KWR_PIXELS(shape->cell_height);
    int64_t column = place.column, row = place.row;
    if (kwr_is_staggered(shape)) return staggered_box(shape, place);
    if (shape->orientation == KWR_ISOMETRIC)
        return (kwr_box){(column - row + shape->origin_rows - 1) * (width / 2),
                         (column + row) * (height / 2), width, height};
    if (shape->orientation == KWR_ORTHOGONAL)
        return (kwr_box){column * width, row * height, width, height};
    kwr_coord skew_x = KWR_PIXELS(shape->skew_x), skew_y = KWR_PIXELS(shape->skew_y);
    return (kwr_box){column * width + row * skew_x + kwr_min64(skew_x, 0),
                     row * height + column * skew_y + kwr_min64(skew_y, 0),
                     width + kwr_abs64(skew_x), height + kwr_abs64(skew_y)};
}

kwr_point kwr_cell_foot(const kwr_tile_layer_desc *shape, kwr_place place) {
    if (shape->orientation == KWR_OBLIQUE) {
        int64_t column = place.column, below = (int64_t)place.row + 1;
        return (kwr_point){KWR_PIXELS(column * shape->cell_width + below * shape->skew_x),
                           KWR_PIXELS(below * shape->cell_height + column * shape->skew_y)};
    }
    kwr_box box = kwr_cell_box(shape, place);
    return (kwr_point){box.x, box.y + box.height};
}

static kwr_place clamped(int64_t column, int64_t row) {
    return (kwr_place){(int32_t)kwr_clamp64(column, -KWR_PLACE_MAX, KWR_PLACE_MAX),
                       (int32_t)kwr_clamp64(row, -KWR_PLACE_MAX, KWR_PLACE_MAX)};
}

static kwr_place staggered_at(const kwr_tile_layer_desc *shape, kwr_point point) {
    kwr_stagger stagger = kwr_stagger_of(shape);
    kwr_coord length = KWR_PIXELS(stagger.length), step = KWR_PIXELS(stagger.step);
    kwr_coord along = shape->stagger_x ? point.y : point.x;
    kwr_coord across = shape->stagger_x ? point.x : point.y;
    int64_t line = kwr_floor_divide(across, step);
    bool shifted = kwr_line_is_shifted(shape, (int32_t)(line & 1));
    kwr_coord off_middle =
        kwr_floor_modulo(along - (shifted ? length / 2 : 0), length) - length / 2;
    /* Beside a cell's pointed end lie the cells of the line before. */
    if ((across - line * step) * (stagger.length / 2) < kwr_abs64(off_middle) * stagger.cap) {
        line--;
        shifted = !shifted;
    }
    int64_t index = kwr_floor_divide(along - (shifted ? length / 2 : 0), length);
    return shape->stagger_x ? clamped(line, index) : clamped(index, line);
}

/* floor((a * x + b * y) / divisor) for two coordinates and factors of up to 2^15, whose products
 * would pass 64 bits with their fractions on. */
static int64_t project(kwr_point point, int64_t a, int64_t b, int64_t divisor) {
    const kwr_coord far = KWR_PIXELS((int64_t)1 << 46);
    kwr_coord x = kwr_clamp64(point.x, -far, far), y = kwr_clamp64(point.y, -far, far);
    if (divisor < 0) a = -a, b = -b;
    int64_t whole = a * (x >> 16) + b * (y >> 16) + ((a * (x & 0xffff) + b * (y & 0xffff)) >> 16);
    return kwr_floor_divide(whole, kwr_abs64(divisor));
}

kwr_place kwr_cell_at(const kwr_tile_layer_desc *shape, kwr_point point) {
    int64_t width = shape->cell_width, height = shape->cell_height;
    if (kwr_is_staggered(shape)) return staggered_at(shape, point);
    if (shape->orientation == KWR_ORTHOGONAL)
        return clamped(kwr_floor_divide(point.x >> 16, width),
                       kwr_floor_divide(point.y >> 16, height));
    if (shape->orientation == KWR_ISOMETRIC) {
        point.x -= shape->origin_rows * KWR_PIXELS(width) / 2;
        return clamped(project(point, height, width, width * height),
                       project(point, -height, width, width * height));
    }
    int64_t area = width * height - (int64_t)shape->skew_x * shape->skew_y;
    return clamped(project(point, height, -shape->skew_x, area),
                   project(point, -shape->skew_y, width, area));
}

/* Offsets in half cells along a line, and in lines across, clockwise when lines are rows. */
static uint32_t staggered_neighbors(const kwr_tile_layer_desc *shape, kwr_place place,
                                    kwr_place out[8]) {
    static const int8_t hexagon[6][2] = {{1, -1}, {2, 0}, {1, 1}, {-1, 1}, {-2, 0}, {-1, -1}};
    static const int8_t diamond[8][2] = {{1, -1}, {1, 1}, {-1, 1}, {-1, -1},
                                         {2, 0},  {0, 2}, {-2, 0}, {0, -2}};
    uint32_t count = shape->orientation == KWR_HEXAGONAL ? 6 : 8;
    int shifted = kwr_line_is_shifted(shape, shape->stagger_x ? place.column : place.row);
    for (uint32_t i = 0; i < count; i++) {
        const int8_t *offset = count == 6 ? hexagon[i] : diamond[i];
        int index = (offset[0] + shifted) >> 1;
        out[i] = shape->stagger_x ? (kwr_place){place.column - offset[1], place.row + index}
                                  : (kwr_place){place.column + index, place.row + offset[1]};
    }
    return count;
}

uint32_t kwr_cell_neighbors(const kwr_tile_layer_desc *shape, kwr_place place, kwr_place out[8]) {
    static const int8_t square[8][2] = {{0, -1}, {1, 0}, {0, 1},  {-1, 0},
                                        {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
    if (kwr_is_staggered(shape)) return staggered_neighbors(shape, place, out);
    for (int i = 0; i < 8; i++)
        out[i] = (kwr_place){place.column + square[i][0], place.row + square[i][1]};
    return 8;
}
