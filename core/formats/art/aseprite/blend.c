/* Aseprite's blend modes: those of the W3C's Compositing and Blending, and three more. All is in
 * whole numbers, so that every CPU gives the same pixels. */
#include "formats/art/aseprite/document.h"

enum {
    NORMAL,
    MULTIPLY,
    SCREEN,
    OVERLAY,
    DARKEN,
    LIGHTEN,
    COLOR_DODGE,
    COLOR_BURN,
    HARD_LIGHT,
    SOFT_LIGHT,
    DIFFERENCE,
    EXCLUSION,
    HUE,
    SATURATION,
    COLOR,
    LUMINOSITY,
    ADDITION,
    SUBTRACT,
    DIVIDE
};

/* Of two shares of 255, of which the first may be negative. */
static int32_t product(int32_t a, int32_t b) {
    int32_t rounded = a * b + 128;
    return (rounded + (rounded >> 8)) >> 8;
}

static int32_t quotient(int32_t a, int32_t b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int32_t hard_light(int32_t below, int32_t above) {
    if (above < 128) return product(below, 2 * above);
    return below + (2 * above - 255) - product(below, 2 * above - 255);
}

static int32_t soft_light(int64_t below, int64_t above) {
    int64_t b = below * KWR_ONE / 255, strength = (2 * above - 255) * KWR_ONE / 255;
    int64_t lighter = below < 64 ? (((16 * b - 12 * KWR_ONE) * b >> 16) + 4 * KWR_ONE) * b >> 16
                                 : (int64_t)kwr_square_root((uint64_t)b << 16);
    int64_t room = strength < 0 ? b * (KWR_ONE - b) >> 16 : lighter - b;
    return (int32_t)(((b + (strength * room >> 16)) * 255 + KWR_ONE / 2) >> 16);
}

static int32_t mix_channel(int32_t below, int32_t above, unsigned mode) {
    switch (mode) {
    case MULTIPLY: return product(below, above);
    case SCREEN: return below + above - product(below, above);
    case OVERLAY: return hard_light(above, below);
    case DARKEN: return kwr_min(below, above);
    case LIGHTEN: return kwr_max(below, above);
    case COLOR_DODGE: return quotient(below, 255 - above);
    case COLOR_BURN: return 255 - quotient(255 - below, above);
    case HARD_LIGHT: return hard_light(below, above);
    case SOFT_LIGHT: return soft_light(below, above);
    case DIFFERENCE: return kwr_max(below - above, above - below);
    case EXCLUSION: return below + above - 2 * product(below, above);
    case ADDITION: return below + above;
    case SUBTRACT: return below - above;
    default: return quotient(below, above);
    }
}

/* Red, green and blue, in 256ths of a level. */
typedef struct shade {
    int64_t of[3];
} shade;

enum { FINE = 256, WHITE = 255 * FINE };

static shade shade_of(kwr_color color) {
    return (shade){{(color >> 16 & 255) << 8, (color >> 8 & 255) << 8, (color & 255) << 8}};
}

static int64_t least(shade c) { return kwr_min64(c.of[0], kwr_min64(c.of[1], c.of[2])); }
static int64_t most(shade c) { return kwr_max64(c.of[0], kwr_max64(c.of[1], c.of[2])); }
static int64_t luminosity(shade c) { return (30 * c.of[0] + 59 * c.of[1] + 11 * c.of[2]) / 100; }

static shade with_luminosity(shade c, int64_t wanted) {
    int64_t change = wanted - luminosity(c);
    for (int i = 0; i < 3; i++) c.of[i] += change;
    /* What is now out of range moves towards the grey of that luminosity. */
    int64_t low = least(c), high = most(c);
    for (int i = 0; i < 3; i++) {
        if (low < 0) c.of[i] = wanted + (c.of[i] - wanted) * wanted / (wanted - low);
        if (high > WHITE)
            c.of[i] = wanted + (c.of[i] - wanted) * (WHITE - wanted) / (high - wanted);
    }
    return c;
}

/* Where channels are equal, Aseprite can take one of them for two of lowest, middle and highest,
 * and leave another as it was. Artists see that, so these choices break ties as its own do. */
static shade with_saturation(shade c, shade model) {
    int64_t *red = &c.of[0], *green = &c.of[1], *blue = &c.of[2];
    int64_t *low = *green < *blue ? green : blue, *high = *green > *blue ? green : blue;
    int64_t *middle = *red > *green ? (*green > *blue ? green
                                       : *red > *blue ? blue
                                                      : red)
                                    : (*green <= *blue ? green
                                       : *blue > *red  ? blue
                                                       : red);
    if (*red < *low) low = red;
    if (*red > *high) high = red;

    int64_t range = *high - *low, wanted = range ? most(model) - least(model) : 0;
    *middle = range ? (*middle - *low) * wanted / range : 0;
    *high = wanted;
    *low = 0;
    return c;
}

/* The colour that the mode puts in place of `above`, with the alpha of that. */
static kwr_color mix(kwr_color below, kwr_color above, unsigned mode) {
    shade b = shade_of(below), a = shade_of(above), mixed;
    switch (mode) {
    case HUE: mixed = with_luminosity(with_saturation(a, b), luminosity(b)); break;
    case SATURATION: mixed = with_luminosity(with_saturation(b, a), luminosity(b)); break;
    case COLOR: mixed = with_luminosity(a, luminosity(b)); break;
    case LUMINOSITY: mixed = with_luminosity(b, luminosity(a)); break;
    default:
        for (int i = 0; i < 3; i++)
            mixed.of[i] =
                (int64_t)FINE * mix_channel((int32_t)b.of[i] / FINE, (int32_t)a.of[i] / FINE, mode);
    }
    kwr_color color = above >> 24;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (kwr_color)kwr_clamp64(mixed.of[i] / FINE, 0, 255);
    return color;
}

kwr_color kwr_ase_blend(kwr_color below, kwr_color above, int opacity, unsigned mode) {
    int32_t under = (int32_t)(below >> 24), over = product((int32_t)(above >> 24), opacity);
    if (over == 0) return below;
    if (under == 0) return (kwr_color)over << 24 | (above & KWR_WHITE);
    int32_t alpha = over + under - product(under, over);
    kwr_color mixed = mode == NORMAL ? above : mix(below, above, mode),
              color = (kwr_color)alpha << 24;

    for (int shift = 0; shift < 24; shift += 8) {
        int32_t from = (int32_t)(below >> shift & 255);
        int32_t level = from + ((int32_t)(above >> shift & 255) - from) * over / alpha;
        int32_t in_mode = from + ((int32_t)(mixed >> shift & 255) - from) * over / alpha;
        /* The mode counts for as much as there is below, and again for as much as both overlap. */
        level += product(in_mode - level, under);
        level += product(in_mode - level, product(under, over));
        color |= (kwr_color)level << shift;
    }
    return color;
}
