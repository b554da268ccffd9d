#include "tests/support/check.h"

#include "base/ease.h"

#include <math.h>

ENGINE_SUITE(ease);

static double bounce(double p) {
    double z = 2.75 * p;
    if (z < 1) return z * z;
    if (z < 2) return pow(z - 1.5, 2) + 0.75;
    return z < 2.5 ? pow(z - 2.25, 2) + 15 / 16.0 : pow(z - 2.625, 2) + 63 / 64.0;
}

static double slow_start(const char *name, double p) {
    double s = strstr(name, "_in_out") ? 1.70158 * 1.525 : 1.70158;
    if (strstr(name, "quad")) return pow(p, 2);
    if (strstr(name, "cubic")) return pow(p, 3);
    if (strstr(name, "quart")) return pow(p, 4);
    if (strstr(name, "quint")) return pow(p, 5);
    if (strstr(name, "sine")) return 1 - cos(p * M_PI / 2);
    if (strstr(name, "expo")) return exp2(10 * (p - 1) - (strstr(name, "out") ? 0 : 0.001));
    if (strstr(name, "circ")) return 1 - sqrt(1 - p * p);
    if (strstr(name, "back")) return p * p * ((s + 1) * p - s);
    if (strstr(name, "elastic"))
        return p ? -pow(2, 10 * (p - 1)) * sin((p - 1 - 0.1 / 4) * 2 * M_PI / 0.1) : 0;
    if (strstr(name, "bounce")) return 1 - bounce(1 - p);
    return p * p * (3 - p) / 2;
}

static double by_formula(const char *name, double p) {
    if (strcmp(name, "linear") == 0) return p;
    if (strcmp(name, "stepped") == 0) return p >= 0.5;
    if (strstr(name, "_in_out"))
        return p < 0.5 ? slow_start(name, 2 * p) / 2 : 1 - slow_start(name, 2 - 2 * p) / 2;
    return strstr(name, "_out") ? 1 - slow_start(name, 1 - p) : slow_start(name, p);
}

Test(ease, curves_follow_their_formulas_and_stay_in_their_stated_range) {
    for (kwr_ease ease = 0; ease <= KWR_EASE_LAST; ease++)
        for (int32_t p = 0; p <= KWR_ONE; p += 16) {
            const char *name = kwr_ease_name(ease);
            double wanted = by_formula(name, p / 65536.0);
            int32_t fine = kwr_ease_fine(ease, p << 14);
            int32_t slack = kwr_ease_overshoot(ease) * (KWR_EASE_ONE / 8);
            CHECK_THAT(fabs(fine / (double)KWR_EASE_ONE - wanted) < 5e-7, "%s at %d", name, p);
            CHECK_THAT(fabs(kwr_ease_at(ease, p) - wanted * KWR_ONE) < 0.55, "%s at %d", name, p);
            CHECK_THAT(fine >= -slack && fine <= KWR_EASE_ONE + slack, "%s at %d", name, p);
        }
}

Test(ease, ends_are_exact_and_progress_is_clamped) {
    for (kwr_ease ease = 0; ease <= KWR_EASE_LAST; ease++) {
        if (strstr(kwr_ease_name(ease), "expo")) continue;
        CHECK_EQ(kwr_ease_fine(ease, 0), 0);
        CHECK_EQ(kwr_ease_fine(ease, KWR_EASE_ONE), KWR_EASE_ONE);
        CHECK_EQ(kwr_ease_at(ease, INT32_MIN), 0);
        CHECK_EQ(kwr_ease_at(ease, INT32_MAX), KWR_ONE);
    }
}

Test(ease, names_find_their_eases) {
    kwr_ease found = 0;
    for (kwr_ease ease = 0; ease <= KWR_EASE_LAST; ease++) {
        OK(kwr_ease_find(engine, kwr_ease_name(ease), &found));
        CHECK_EQ(found, ease);
    }
    OK(kwr_ease_find(engine, "sine_in_out", &found));
    CHECK_EQ(found, KWR_EASE_SINE_IN_OUT);
    CHECK(kwr_ease_name(KWR_EASE_LAST + 1) == NULL);
    FAILS(kwr_ease_find(engine, "springy", &found), KWR_ERR_MISSING, "\"springy\"");
}
