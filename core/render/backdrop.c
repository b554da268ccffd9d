/* A background is a fill, and an image layer a few copies of one large picture. Neither can be
 * hidden piece by piece as tiles are, so each is drawn under a clip for every open rectangle. */
#include "render/backdrop.h"

#include "render/plane.h"

enum {
    NOT_WORTH_A_GAP = 32, /* Pixels that cost less to draw than to step over. */
    FEW_COPIES = 9        /* Each open rectangle looks at all of them. */
};

/* The next of the open rectangles, joined with close neighbours. Start `at` from zero. */
static bool next_open(const kwr_cover *cover, kwr_bounds clip, uint32_t *at, kwr_bounds *out) {
    const kwr_bounds *open = cover->open.items;
    while (*at < cover->open.count) {
        kwr_bounds joined = open[(*at)++];
        while (*at < cover->open.count && open[*at].top == joined.top &&
               open[*at].left < joined.right + NOT_WORTH_A_GAP)
            joined.right = open[(*at)++].right;
        *out = kwr_bounds_intersect(joined, clip);
        if (!kwr_bounds_empty(*out)) return true;
    }
    return false;
}

void kwr_pass_add_background(kwr_pass *pass, uint8_t op, uint32_t color, kwr_cover *cover) {
    kwr_fill fill = {pass->view.clip, color};
    if (!cover) {
        kwr_list_add_fill(&pass->list, op, KWR_BLEND_NORMAL, fill);
        return;
    }

    for (uint32_t at = 0; next_open(cover, pass->view.clip, &at, &fill.bounds);)
        kwr_list_add_fill(&pass->list, op, KWR_BLEND_NORMAL, fill);
    if (color >> 24 == 255) kwr_cover_rect(cover, pass->view.clip);
}

/* The copies of an image that may be seen along one axis. */
typedef struct copies {
    kwr_coord start;
    int64_t count;
} copies;

static copies copies_seen(kwr_coord from, kwr_coord length, int32_t side, bool repeats) {
    int64_t first = kwr_floor_divide(from, KWR_PIXELS(side));
    int64_t last = kwr_floor_divide(from + length, KWR_PIXELS(side));
    if (!repeats) return (copies){0, first <= 0 && last >= 0};
    return (copies){first * KWR_PIXELS(side), last - first + 1};
}

/* Replaces the list's one run with the same under each open rectangle. */
static void clip_to_open(kwr_display_list *list, const kwr_cover *cover) {
    kwr_run run = list->runs.items[0];
    list->runs.count = 0;
    for (uint32_t at = 0; next_open(cover, list->clip, &at, &run.clip);)
        kwr_list_add_run(list, run.shape, run.clip, run.first, run.count);
}

kwr_status kwr_pass_add_image(kwr_pass *pass, const kwr_image_layer *layer, kwr_cover *cover) {
    kwr_cached_tile *cached =
        kwr_tile_cache_find(pass->cache, (kwr_tile_key){layer->image.id, pass->palette.id, 0});
    if (!cached) return KWR_OK;
    kwr_plane plane = kwr_plane_of(pass, kwr_max(cached->width, cached->height));
    const kwr_layer_desc *desc = &layer->layer.desc;
    copies x = copies_seen(plane.seen.x, plane.seen.width, cached->width, desc->repeat_x);
    copies y = copies_seen(plane.seen.y, plane.seen.height, cached->height, desc->repeat_y);
    KWR_TRY(kwr_check_in_view(pass->list.engine, x.count, y.count));
    kwr_coord width = KWR_PIXELS(cached->width), height = KWR_PIXELS(cached->height);
    for (int64_t row = 0; row < y.count; row++)
        for (int64_t column = 0; column < x.count; column++)
            kwr_plane_add(pass, &plane, cached,
                          (kwr_point){x.start + column * width, y.start + row * height},
                          pass->color);

    if (!cover || pass->list.runs.count != 1) return KWR_OK;
    if (x.count * y.count <= FEW_COPIES) clip_to_open(&pass->list, cover);
    if (!pass->view.projection.angle && kwr_pass_hides(pass, cached, pass->color))
        kwr_cover_rect(cover,
                       kwr_bounds_within(pass->view.clip, kwr_plane_column(pass, &plane, x.start),
                                         kwr_plane_row(pass, &plane, y.start),
                                         kwr_plane_column(pass, &plane, x.start + x.count * width),
                                         kwr_plane_row(pass, &plane, y.start + y.count * height)));
    return KWR_OK;
}
