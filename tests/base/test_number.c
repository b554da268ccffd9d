#include "tests/support/check.h"

#include "base/sort.h"
#include "base/text.h"

#include <math.h>

Test(number, rotations_are_accurate_and_exact_at_right_angles) {
    for (kwr_angle angle = -2 * KWR_TURN; angle < 2 * KWR_TURN; angle += 997) {
        kwr_rotation got = kwr_rotation_of(angle);
        double radians = angle * 2 * M_PI / KWR_TURN;
        CHECK_THAT(fabs(got.cos - cos(radians) * (1 << 30)) < 4, "cos of %d", angle);
        CHECK_THAT(fabs(got.sin - sin(radians) * (1 << 30)) < 4, "sin of %d", angle);
    }
    CHECK_EQ(kwr_rotation_of(KWR_DEGREES(90)).cos, 0);
    CHECK_EQ(kwr_rotation_of(KWR_DEGREES(-90)).sin, -(1 << 30));
    CHECK_EQ(kwr_cos(KWR_DEGREES(180)), -KWR_ONE);
    CHECK_EQ(kwr_sin(KWR_DEGREES(30)), KWR_ONE / 2);
}

Test(number, units_take_fractions_and_evaluate_their_argument_once) {
    CHECK_EQ(KWR_SECONDS(0.5), 500000);
    CHECK_EQ(KWR_SECONDS(1.001), 1001000);
    CHECK_EQ(KWR_SECONDS(-1.001), -1001000);
    CHECK_EQ(KWR_MILLISECONDS(16.667), 16667);
    CHECK_EQ(KWR_PIXELS(1.5), KWR_ONE * 3 / 2);
    CHECK_EQ(KWR_PIXELS(-0.25), -KWR_ONE / 4);
    CHECK_EQ(KWR_DEGREES(22.5), KWR_TURN / 16);

    int count = INT32_MIN;
    CHECK_EQ(KWR_SECONDS(count), INT64_C(-2147483648000000));
    CHECK_EQ(KWR_PIXELS(count), INT64_C(-2147483648) * KWR_ONE);
    count = 1;
    kwr_time first = KWR_SECONDS(count++);
    CHECK_EQ(first, 1000000);
    CHECK_EQ(count, 2);
}

Test(number, byte_products_round_to_nearest) {
    for (uint32_t x = 0; x < 256; x++)
        for (uint32_t y = 0; y < 256; y++) {
            uint32_t wanted = lround(x * y / 255.0);
            CHECK_EQ(kwr_mul255(x, y), wanted);
            CHECK_EQ(kwr_color_scale(x * 0x01010101, y), wanted * 0x01010101);
        }
}

Test(number, fixed_point_rounds_down_and_saturates) {
    CHECK_EQ(kwr_multiply(KWR_FIXED(1.5), KWR_FIXED(-2.5)), KWR_FIXED(-3.75));
    CHECK_EQ(kwr_multiply(INT32_MAX, INT32_MAX), INT32_MAX);
    CHECK_EQ(kwr_divide(KWR_ONE, -3 * KWR_ONE), -21846);
    CHECK_EQ(kwr_divide(-1, 0), INT32_MIN);
    CHECK_EQ(kwr_divide(INT32_MIN, -1), INT32_MAX);
}

Test(number, scale_and_root_agree_with_wide_arithmetic) {
    kwr_random random = {1};
    for (int i = 0; i < 100000; i++) {
        int64_t value = (int64_t)kwr_random_next(&random) >> 18;
        int32_t factor = (int32_t)kwr_random_next(&random);
        int shift = 16 + i % 17;
        CHECK_EQ(kwr_scale(value, factor, shift), (int64_t)((__int128)value * factor >> shift));
        uint64_t square = kwr_random_next(&random) >> i % 64;
        unsigned __int128 root = kwr_square_root(square);
        CHECK(root * root <= square && (root + 1) * (root + 1) > square);
    }
}

Test(number, sorting_is_stable) {
    kwr_random random = {2};
    for (uint32_t count = 0; count < 200; count++) {
        kwr_keyed items[200], scratch[200];
        for (uint32_t i = 0; i < count; i++)
            items[i] = (kwr_keyed){(int64_t)kwr_random_below(&random, 9) - 4, i};
        kwr_sort_keyed(items, scratch, count);
        for (uint32_t i = 1; i < count; i++)
            CHECK(items[i - 1].key < items[i].key ||
                  (items[i - 1].key == items[i].key && items[i - 1].index < items[i].index));
    }
}

Test(text, formats_like_printf_and_cuts_between_characters) {
    char text[64];
    kwr_format_text(text, sizeof text, "%d %lld %zu %04x %.*s%c%%", -7, (long long)INT64_MIN,
                    (size_t)9, 0xabU, 2, "xyz", '!');
    cr_assert_str_eq(text, "-7 -9223372036854775808 9 00ab xy!%");
    CHECK_EQ(kwr_format_text(text, 6, "%s", "a\xe7\x93\xa6\xe7\x93\xa6z"), 4);
}

Test(text, a_name_in_a_message_stays_one_line_of_utf8, .init = open_engine, .fini = close_engine) {
    kwr_set_message(engine, "no \"%s\"", "\x1b[2J\n\xff\xc2\x9b\xe7\x93\xa6%n");
    cr_assert_str_eq(kwr_error_message(engine), "no \" [2J ?  \xe7\x93\xa6%n\"");
    kwr_log(engine, KWR_LOG_INFO, "%s", "a\tb\nc\x1b");
    cr_assert_str_eq(logged(engine), "a\tb\nc \n");
}
