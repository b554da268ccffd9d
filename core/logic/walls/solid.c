#include "logic/walls/solid.h"

#include "logic/physics/fields.h"

enum { LAST_IMPACT_ID = 55, SIXTH = KWR_SOLID_SIDE / 6 };

/* Impact's lines, as x1, y1, x2, y2 in sixths of a cell. */
static const uint8_t impact_lines[LAST_IMPACT_ID + 1][4] = {
    /* clang-format off */
    /* Floors that rise to the right. */
    [2] = {0, 6, 6, 0},  [3] = {0, 6, 6, 3},  [4] = {0, 3, 6, 0},
    [5] = {0, 6, 6, 4},  [6] = {0, 4, 6, 2},  [7] = {0, 2, 6, 0},
    [10] = {3, 6, 6, 0}, [21] = {0, 6, 3, 0},
    [32] = {4, 6, 6, 0}, [43] = {2, 6, 4, 0}, [54] = {0, 6, 2, 0},
    /* Floors that fall to the right. */
    [24] = {0, 0, 6, 6}, [25] = {0, 0, 6, 3}, [26] = {0, 3, 6, 6},
    [27] = {0, 0, 6, 2}, [28] = {0, 2, 6, 4}, [29] = {0, 4, 6, 6},
    [11] = {0, 0, 3, 6}, [22] = {3, 0, 6, 6},
    [33] = {0, 0, 2, 6}, [44] = {2, 0, 4, 6}, [55] = {4, 0, 6, 6},
    /* Ceilings filled at the top right. */
    [13] = {6, 6, 0, 0}, [14] = {6, 3, 0, 0}, [15] = {6, 6, 0, 3},
    [16] = {6, 2, 0, 0}, [17] = {6, 4, 0, 2}, [18] = {6, 6, 0, 4},
    [8] = {3, 6, 0, 0},  [19] = {6, 6, 3, 0},
    [30] = {2, 6, 0, 0}, [41] = {4, 6, 2, 0}, [52] = {6, 6, 4, 0},
    /* Ceilings filled at the top left. */
    [35] = {6, 0, 0, 6}, [36] = {6, 3, 0, 6}, [37] = {6, 0, 0, 3},
    [38] = {6, 4, 0, 6}, [39] = {6, 2, 0, 4}, [40] = {6, 0, 0, 2},
    [9] = {6, 0, 3, 6},  [20] = {3, 0, 0, 6},
    [31] = {6, 0, 4, 6}, [42] = {4, 0, 2, 6}, [53] = {2, 0, 0, 6},
    /* One-way, along the cell's sides. */
    [12] = {0, 0, 6, 0}, [23] = {6, 6, 0, 6}, [34] = {6, 0, 6, 6}, [45] = {0, 6, 0, 0},
    /* clang-format on */
};

static kwr_solid whole_cell(void) {
    return kwr_solid_of_part(KWR_COLLIDER_BLOCK,
                             (kwr_solid_part){0, 0, KWR_SOLID_SIDE, KWR_SOLID_SIDE});
}

kwr_solid kwr_solid_of_impact_id(uint32_t id) {
    if (id == 1 || id > LAST_IMPACT_ID) return whole_cell();
    const uint8_t *line = impact_lines[id];
    bool upright = line[0] == line[2], level = line[1] == line[3];
    if (upright && level) return (kwr_solid){.type = KWR_COLLIDER_NONE};
    return kwr_solid_of_part(
        upright || level ? KWR_COLLIDER_ONE_WAY : KWR_COLLIDER_SLOPE,
        (kwr_solid_part){(int16_t)(line[0] * SIXTH), (int16_t)(line[1] * SIXTH),
                         (int16_t)(line[2] * SIXTH), (int16_t)(line[3] * SIXTH)});
}

static int16_t units_of(kwr_fixed share) {
    return (int16_t)((share * KWR_SOLID_SIDE + KWR_ONE / 2) >> 16);
}

static kwr_solid_part part_of(const kwr_collider_desc *collider) {
    return (kwr_solid_part){units_of(collider->from.x), units_of(collider->from.y),
                            units_of(collider->to.x), units_of(collider->to.y)};
}

kwr_solid kwr_solid_of_collider(const kwr_collider_desc *collider) {
    switch (collider->type) {
    case KWR_COLLIDER_NONE: return (kwr_solid){.type = KWR_COLLIDER_NONE};
    case KWR_COLLIDER_BLOCK: return whole_cell();
    case KWR_COLLIDER_IMPACT: return kwr_solid_of_impact_id(collider->impact_id);
    default: return kwr_solid_of_part(collider->type, part_of(collider));
    }
}

static int16_t mirrored(int16_t units) { return (int16_t)(KWR_SOLID_SIDE - units); }

/* Each flip also swaps the ends, which keeps a line's open side open. */
static kwr_solid_part flip_line(kwr_solid_part line, kwr_cell flips) {
    if (flips & KWR_FLIP_DIAGONAL) line = (kwr_solid_part){line.y2, line.x2, line.y1, line.x1};
    if (flips & KWR_FLIP_X)
        line = (kwr_solid_part){mirrored(line.x2), line.y2, mirrored(line.x1), line.y1};
    if (flips & KWR_FLIP_Y)
        line = (kwr_solid_part){line.x2, mirrored(line.y2), line.x1, mirrored(line.y1)};
    return line;
}

static kwr_solid_part box_around(kwr_solid_part line) {
    return (kwr_solid_part){(int16_t)kwr_min(line.x1, line.x2), (int16_t)kwr_min(line.y1, line.y2),
                            (int16_t)kwr_max(line.x1, line.x2), (int16_t)kwr_max(line.y1, line.y2)};
}

kwr_solid kwr_solid_flip(kwr_solid shape, kwr_cell flips) {
    shape.part = flip_line(shape.part, flips);
    if (!kwr_solid_is_line(&shape)) shape.part = box_around(shape.part);
    return shape;
}

kwr_status kwr_collider_check(kwr_engine *engine, const kwr_collider_desc *collider) {
    KWR_CHECK_FIELDS(collider, KWR_COLLIDER_FIELDS);
    KWR_TRY(kwr_check_range(engine, "count", collider->count, 1,
                            KWR_CELL_NUMBER - collider->first + 1));

    kwr_solid shape = kwr_solid_of_collider(collider);
    kwr_solid_part part = shape.part;
    if (kwr_solid_is_line(&shape) && part.x1 == part.x2 && part.y1 == part.y2)
        return kwr_fail(engine, KWR_ERR_ARGUMENT, "its line ends where it starts");
    if (shape.type == KWR_COLLIDER_BOX && (part.x1 >= part.x2 || part.y1 >= part.y2))
        return kwr_fail(engine, KWR_ERR_ARGUMENT,
                        "its box must end to the right of where it starts, and below");
    return KWR_OK;
}
