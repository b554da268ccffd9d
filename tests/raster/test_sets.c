#include "trial.h"

#include "tests/support/check.h"

static bool available(kwr_kernel_set set) {
    kwr_kernels kernels;
    return kwr_kernels_for(set, KWR_XRGB8888, &kernels);
}

Test(sets, are_those_of_this_cpu) {
    CHECK(available(KWR_KERNELS_BEST) && available(KWR_KERNELS_SCALAR));
    CHECK(!available((kwr_kernel_set)99));
#if defined __x86_64__ && !defined KWR_NO_SIMD
    CHECK(available(KWR_KERNELS_SSE2) && !available(KWR_KERNELS_NEON));
    CHECK_EQ(available(KWR_KERNELS_AVX2), __builtin_cpu_supports("avx2") != 0);
#elif defined __aarch64__ && !defined KWR_NO_SIMD
    CHECK(available(KWR_KERNELS_NEON) && !available(KWR_KERNELS_SSE2));
#endif
}

Test(sets, match_the_scalar_one_and_stay_in_the_clip) {
    for (kwr_kernel_set set = KWR_KERNELS_SSE2; set <= KWR_KERNELS_NEON; set++) {
        const char *fault = available(set) ? compare_with_scalar(set, 25000) : NULL;
        CHECK_THAT(!fault, "set %d: %s", set, fault);
    }
}

Test(sets, round_every_product_to_nearest) {
    uint32_t ramp[256], drawn[256];
    for (uint32_t x = 0; x < 256; x++) ramp[x] = x * 0x01010101;
    kwr_pixel_surface surface = {(uint8_t *)drawn, sizeof drawn, {0, 0, 256, 1}};
    kwr_blit_shape shape = {256, 1, 256, KWR_BLIT_BLEND, KWR_BLEND_NORMAL};
    for (kwr_kernel_set set = KWR_KERNELS_SCALAR; set <= KWR_KERNELS_NEON; set++) {
        kwr_kernels kernels;
        if (!kwr_kernels_for(set, KWR_ARGB8888, &kernels)) continue;
        for (uint32_t y = 0; y < 256; y++) {
            memset(drawn, 0, sizeof drawn);
            kernels.blit[KWR_BLIT_BLEND](&surface, &shape, &(kwr_blit){ramp, 0, 0, y * 0x01010101},
                                         1);
            for (uint32_t x = 0; x < 256; x++)
                CHECK_THAT(drawn[x] == (2 * x * y + 255) / 510 * 0x01010101,
                           "set %d: %u times %u gave %08x", set, x, y, drawn[x]);
        }
    }
}

Test(sets, keep_every_565_color_under_a_clear_source) {
    static uint16_t target[65536];
    for (kwr_kernel_set set = KWR_KERNELS_SCALAR; set <= KWR_KERNELS_NEON; set++) {
        kwr_kernels kernels;
        if (!kwr_kernels_for(set, KWR_RGB565, &kernels)) continue;
        for (int i = 0; i < 65536; i++) target[i] = i;
        for (kwr_blend blend = 0; blend <= KWR_BLEND_ERASE; blend++)
            kernels.fill(&(kwr_pixel_surface){(uint8_t *)target, 512, {0, 0, 256, 256}}, 0, blend);
        for (int i = 0; i < 65536; i++) CHECK_EQ(target[i], i);
    }
}
