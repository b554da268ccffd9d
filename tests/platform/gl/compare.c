#include "tests/platform/gl/compare.h"

#include <stdio.h>

kwr_headless headless;

void open_gl(void) {
    const char *flavor = getenv("GL_FLAVOR");
    kwr_gl_reason why;
    open_engine();
    CHECK_THAT(kwr_headless_open(&headless,
                                 flavor && !strcmp(flavor, "core") ? KWR_GL_CORE : KWR_GL_ES, &why),
               "%s", why.text);
}

void close_gl(void) {
    kwr_headless_close(&headless);
    close_engine();
}

static int levels_apart(uint32_t a, uint32_t b) {
    int most = 0;
    for (int shift = 0; shift < 32; shift += 8)
        most = kwr_max(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}

difference compare(kwr_engine *which, kwr_format format, int width, int height) {
    const uint32_t mask = format == KWR_ARGB8888 ? UINT32_MAX : KWR_WHITE;
    uint32_t *by_cpu = calloc(width * height, 8), *by_gl = by_cpu + width * height;
    OK_IN(which, kwr_gl_render(headless.gl, which,
                               &(kwr_target){by_gl, width * 4, format, {0, 0, width, height}}));
    OK_IN(which,
          kwr_render(which, &(kwr_target){by_cpu, width * 4, format, {0, 0, width, height}}));
    difference found = {0};
    for (int i = 0, worst = 0; i < width * height; i++) {
        found.drawn += ((by_cpu[i] | by_gl[i]) & mask) != 0;
        if (!((by_cpu[i] ^ by_gl[i]) & mask)) continue;
        int levels = levels_apart(by_cpu[i] & mask, by_gl[i] & mask);
        found.unequal++;
        found.wrong += levels > 3;
        if (levels > worst)
            snprintf(found.worst, sizeof found.worst, "(%d, %d) is %08x, not %08x", i % width,
                     i / width, by_gl[i] & mask, by_cpu[i] & mask);
        worst = kwr_max(worst, levels);
    }
    free(by_cpu);
    return found;
}

void add_up(difference *total, difference more) {
    if (more.wrong && !total->wrong) memcpy(total->worst, more.worst, sizeof more.worst);
    total->drawn += more.drawn;
    total->unequal += more.unequal;
    total->wrong += more.wrong;
}
