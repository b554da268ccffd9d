#include "canvas.h"

#include <math.h>
#include <stdlib.h>

CANVAS_SUITE(shapes);

static kwr_shape_desc style = KWR_SHAPE_DESC;
static kwr_random dice;

static int roll(int low, int high) { return low + (int)kwr_random_below(&dice, high - low + 1); }

/* Shapes are translucent here, so that a pixel covered twice shows. */
static void check_coverage(int trial, bool (*covers)(int x, int y)) {
    develop();
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            CHECK_THAT(screen[y][x] == (covers(x, y) ? 0x80808080 : 0), "trial %d: %d, %d is %08x",
                       trial, x, y, screen[y][x]);
}

static kwr_rect area;

static bool in_rectangle(int x, int y) {
    int depth = kwr_min(kwr_min(x - area.x, area.x + area.width - 1 - x),
                        kwr_min(y - area.y, area.y + area.height - 1 - y));
    return depth >= 0 && (!style.thickness || depth < style.thickness);
}

static bool in_ellipse(int x, int y) {
    double across = (2.0 * (x - area.x) + 1 - area.width) * area.height;
    double down = (2.0 * (y - area.y) + 1 - area.height) * area.width;
    double size = (double)area.width * area.height;
    return size > 0 && across * across + down * down <= size * size;
}

Test(shapes, rectangles_and_ellipses_cover_the_pixels_inside_them_once) {
    style.color = 0x80ffffff;
    for (int trial = 0; trial < 150; trial++) {
        area = (kwr_rect){roll(-10, 30), roll(-10, 30), roll(0, 40), roll(0, 40)};
        kwr_box box = box_of(area.x, area.y, area.width, area.height);
        style.thickness = 0;
        OK(kwr_batch_ellipse(engine, canvas, box, &style));
        check_coverage(trial, in_ellipse);
        style.thickness = roll(0, 5);
        OK(kwr_batch_rectangle(engine, canvas, box, &style));
        check_coverage(trial, in_rectangle);
    }
}

Test(shapes, a_circle_has_a_closed_outline) {
    style.thickness = 1;
    OK(kwr_batch_circle(engine, canvas, (kwr_point){KWR_FIXED(3.5), KWR_FIXED(3.5)}, KWR_FIXED(3.5),
                        &style));
    CHECK_PICTURE("..###/.#...#/#.....#/#.....#/#.....#/.#...#/..###");
}

static kwr_point points[8];
static int point_count;

static bool in_polygon(int x, int y) {
    bool inside = false;
    for (int i = 0; i < point_count; i++) {
        kwr_point a = points[i], b = points[(i + 1) % point_count];
        double px = (x + 0.5) * KWR_ONE, py = (y + 0.5) * KWR_ONE;
        if ((a.y <= py) != (b.y <= py))
            inside ^= a.x + (py - a.y) * (double)(b.x - a.x) / (double)(b.y - a.y) <= px;
    }
    return inside;
}

/* The brush stamped at each step along the longer axis, from the upper end. */
static bool on_line(int x, int y) {
    for (int i = 0; i + 1 < point_count; i++) {
        bool falls = points[i].y <= points[i + 1].y;
        kwr_point a = points[i + !falls], b = points[i + falls];
        int across = (b.x >> 16) - (a.x >> 16), down = (b.y >> 16) - (a.y >> 16);
        int steps = kwr_max(kwr_max(abs(across), down), 1);
        for (int step = 0; step <= steps; step++) {
            int dx = x - (a.x >> 16) - lround((double)across * step / steps);
            int dy = y - (a.y >> 16) - lround((double)down * step / steps);
            if (kwr_min(dx, dy) >= -(style.thickness - 1) / 2 &&
                kwr_max(dx, dy) <= style.thickness / 2)
                return true;
        }
    }
    return false;
}

Test(shapes, polygons_and_lines_cover_their_pixels_once) {
    style.color = 0x80ffffff;
    for (int trial = 0; trial < 60; trial++) {
        point_count = roll(2, 6);
        for (int i = 0; i < point_count; i++)
            points[i] = (kwr_point){roll(-40, 220) * KWR_ONE / 4, roll(-40, 220) * KWR_ONE / 4};
        style.thickness = 0;
        OK(kwr_batch_polygon(engine, canvas, points, point_count, &style));
        check_coverage(trial, in_polygon);
        style.thickness = roll(1, 4);
        OK((trial % 2 ? kwr_batch_polygon : kwr_batch_line)(engine, canvas, points, point_count,
                                                            &style));
        if (trial % 2) points[point_count++] = points[0];
        check_coverage(trial, on_line);
    }
}

Test(shapes, a_huge_shape_needs_a_clip_and_is_then_exact) {
    style.color = 0x80ffffff;
    area = (kwr_rect){-1707080, -1707080, 2000000, 2000000};
    kwr_box box = box_of(area.x, area.y, area.width, area.height);
    FAILS(kwr_batch_ellipse(engine, canvas, box, &style), KWR_ERR_LIMIT, "clip");
    style.clip = box_of(0, 0, SIDE, SIDE);
    OK(kwr_batch_ellipse(engine, canvas, box, &style));
    check_coverage(0, in_ellipse);
    CHECK(screen[0][0] && !screen[SIDE - 1][SIDE - 1]);
    box.width = KWR_COORD_MAX;
    FAILS(kwr_batch_rectangle(engine, canvas, box, &style), KWR_ERR_LIMIT, "pixels a side");
    FAILS(kwr_batch_polygon(engine, canvas, NULL, 3, &style), KWR_ERR_ARGUMENT, "point");
}

Test(shapes, a_nine_slice_stretches_repeats_or_shrinks) {
    kwr_nine_slice_desc desc = KWR_NINE_SLICE_DESC;
    kwr_image image = image_of("aAbBc/dDeEf/gGhHi");
    FAILS(kwr_nine_slice_create(engine, image, (kwr_rect){2, 1, 3, 1}, &desc.tileset),
          KWR_ERR_ARGUMENT, "middle.width");
    OK(kwr_nine_slice_create(engine, image, (kwr_rect){2, 1, 2, 1}, &desc.tileset));
    OK(kwr_batch_nine_slice(engine, canvas, box_of(1, 0, 7, 4), &desc));
    CHECK_PICTURE(".aAbbBBc/.dDeeEEf/.dDeeEEf/.gGhhHHi");
    desc.tiled = true;
    OK(kwr_batch_nine_slice(engine, canvas, box_of(0, 1, 7, 3), &desc));
    CHECK_PICTURE("/aAbBbBc/dDeEeEf/gGhHhHi");
    OK(kwr_batch_nine_slice(engine, canvas, box_of(0, 0, 3, 2), &desc));
    CHECK_PICTURE("aAc/gGi");
}

static kwr_status draw_circle(void) {
    kwr_status status = kwr_batch_circle(engine, canvas, (kwr_point){0, 0}, KWR_PIXELS(99), &style);
    fail_allocation_after(engine, -1);
    if (status != KWR_OK) CHECK_PICTURE("");
    return status;
}

Test(shapes, running_out_of_memory_draws_nothing) { check_running_out_of_memory(draw_circle); }
