#include "logic/physics/outline.h"

#include "tests/support/check.h"

static bool covers(const kwr_solid *shape, int x, int y) {
    for (const kwr_solid_part *box = shape->parts; box < shape->parts + shape->count; box++)
        if (x >= box->x1 && x < box->x2 && y >= box->y1 && y < box->y2) return true;
    return false;
}

Test(outlines, stairs_with_more_steps_than_a_shape_has_parts_are_still_covered) {
    enum { STEPS = KWR_SOLID_MAX_PARTS + 4, STEP = KWR_SOLID_SIDE / STEPS };
    kwr_outline stairs = {.points = {{0, STEPS * STEP}, {0, 0}}, .count = 2};
    for (int i = 0; i < STEPS; i++) {
        stairs.points[stairs.count++] = (kwr_vec){(i + 1) * STEP, i * STEP};
        stairs.points[stairs.count++] = (kwr_vec){(i + 1) * STEP, (i + 1) * STEP};
    }

    kwr_solid shape = {0};
    kwr_outline_add_boxes(&stairs, &shape);
    CHECK_EQ(shape.count, KWR_SOLID_MAX_PARTS);
    for (int i = 0; i < STEPS; i++)
        CHECK_THAT(covers(&shape, i * STEP + 1, i * STEP + 1), "step %d is not solid", i);
    CHECK(!covers(&shape, STEP + 1, 1));
}
