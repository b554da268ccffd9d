#include "tools/kawara/pack/icon.h"

#include "formats/art/picture.h"

kwr_status load_icon(kwr_engine *engine, const packed_game *game, game_icon *out) {
    *out = (game_icon){0};
    bool has_own = kwr_file_exists(engine, "icon.png");
    KWR_TRY(has_own ? kwr_picture_load(engine, "icon.png", &out->picture)
                    : photograph_game(engine, game, &out->picture));
    int32_t width = out->picture.width, height = out->picture.height;
    out->side = has_own ? kwr_max(width, height) : kwr_min(width, height);
    return KWR_OK;
}

/* The picture's pixels along one axis that pixel `at` of `side` is made of. Enlarging takes the one
 * under its centre, which keeps pixel art sharp. */
typedef struct span {
    int32_t from, to;
} span;

static span span_of(const game_icon *icon, int32_t length, int32_t side, int32_t at) {
    int32_t margin = (length - icon->side) / 2;
    if (icon->side > side)
        return (span){margin + at * icon->side / side, margin + (at + 1) * icon->side / side};
    int32_t centre = margin + (2 * at + 1) * icon->side / (2 * side);
    return (span){centre, centre + 1};
}

/* Colours count by their alpha, so that what is clear does not tint the edges. */
static void average(const kwr_picture *picture, span across, span down, uint8_t out[4]) {
    uint64_t sums[3] = {0}, alphas = 0;
    for (int32_t y = kwr_max(down.from, 0); y < kwr_min(down.to, picture->height); y++) {
        for (int32_t x = kwr_max(across.from, 0); x < kwr_min(across.to, picture->width); x++) {
            kwr_color color =
                kwr_picture_color(picture, (size_t)y * (size_t)picture->width + (size_t)x);
            for (int i = 0; i < 3; i++) sums[i] += (color >> 8 * i & 255) * (color >> 24);
            alphas += color >> 24;
        }
    }

    uint64_t area = (uint64_t)(across.to - across.from) * (uint64_t)(down.to - down.from);
    for (int i = 0; i < 3; i++) out[i] = (uint8_t)(alphas ? (sums[i] + alphas / 2) / alphas : 0);
    out[3] = (uint8_t)((alphas + area / 2) / area);
}

void draw_icon_row(const game_icon *icon, int32_t side, int32_t y, uint8_t *out) {
    const kwr_picture *picture = &icon->picture;
    const span down = span_of(icon, picture->height, side, y);
    for (int32_t x = 0; x < side; x++)
        average(picture, span_of(icon, picture->width, side, x), down, out + 4 * x);
}
