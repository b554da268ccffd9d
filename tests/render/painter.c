/* Paints a plan picture by picture, from back to front, with no culling, hiding or caching. */
#include "plan.h"
#include "raster/pixel.h"

#include <math.h>
#include <stdlib.h>

typedef struct vec {
    double x, y;
} vec;

typedef struct picture {
    const plan_set *set; /* NULL is one white texel. */
    int tile, width, height;
    kwr_cell flips;
    bool recolored;
    kwr_color tint;
    vec at, texel, origin; /* Where its origin is, the size of a texel, and the origin in texels. */
    double angle;
    vec scroll_factor;
    double key;
    int index;
} picture;

typedef struct easel {
    const plan *plan;
    const plan_layer *layer;
    uint32_t *pixels;
    bool *doubtful;
    picture pictures[49 * ROWS * COLUMNS + SPRITES];
    int count;
} easel;

static double real(int64_t fixed) { return fixed / 65536.0; }
static double radians(kwr_angle angle) { return angle * 2 * M_PI / KWR_TURN; }

static vec turned(vec point, double angle) {
    if (angle == 0) return point;
    return (vec){point.x * cos(angle) - point.y * sin(angle),
                 point.x * sin(angle) + point.y * cos(angle)};
}

static uint32_t texel_of(const easel *on, const picture *what, int x, int y) {
    if (!what->set) return 0xffffffff;
    if (what->flips & KWR_FLIP_X) x = what->width - 1 - x;
    if (what->flips & KWR_FLIP_Y) y = what->height - 1 - y;
    bool swapped = what->flips & KWR_FLIP_DIAGONAL;
    int row = what->tile * what->set->height + (swapped ? x : y);
    int index = what->set->indices[row * what->set->width + (swapped ? y : x)];
    bool recolored = what->set->indexed && (what->recolored || on->layer->recolored);
    return kwr_premultiply(on->plan->colors[recolored][index]);
}

static void paint(easel *on, const picture *what) {
    const kwr_camera_desc *camera = &on->plan->camera;
    const kwr_layer_desc *layer = &on->layer->desc;
    kwr_rect port = camera->viewport;
    vec half = {port.width / 2.0, port.height / 2.0};
    vec at = {what->at.x + real(layer->offset.x), what->at.y + real(layer->offset.y)};
    double zoom = layer->screen_space ? 1 : real(camera->zoom);
    double angle = layer->screen_space ? 0 : radians(camera->rotation);
    if (!layer->screen_space) {
        vec scroll = {real(camera->scroll.x), real(camera->scroll.y)};
        vec factor = {floor(layer->scroll_factor.x * what->scroll_factor.x) / KWR_ONE,
                      floor(layer->scroll_factor.y * what->scroll_factor.y) / KWR_ONE};
        at.x +=
            (1 - factor.x) * (scroll.x + real(layer->parallax_anchor.x) * port.width) - scroll.x;
        at.y +=
            (1 - factor.y) * (scroll.y + real(layer->parallax_anchor.y) * port.height) - scroll.y;
    }
    at = turned((vec){(at.x - half.x) * zoom, (at.y - half.y) * zoom}, angle);
    at = (vec){at.x + half.x + port.x, at.y + half.y + port.y};
    angle += what->angle;
    double reach = zoom * hypot(what->texel.x * (fabs(what->origin.x) + what->width),
                                what->texel.y * (fabs(what->origin.y) + what->height)) +
                   1;
    int left = fmax(fmax(port.x, 0), at.x - reach),
        right = fmin(fmin(port.x + port.width, WIDTH), at.x + reach);
    int top = fmax(fmax(port.y, 0), at.y - reach),
        bottom = fmin(fmin(port.y + port.height, HEIGHT), at.y + reach);
    kwr_color tint = kwr_color_multiply(what->tint, (uint32_t)layer->alpha << 24 | layer->tint);
    vec axis = turned((vec){1, 0}, angle), size = {what->texel.x * zoom, what->texel.y * zoom};
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            vec from = {x + 0.5 - at.x, y + 0.5 - at.y};
            double u = (from.x * axis.x + from.y * axis.y) / size.x + what->origin.x;
            double v = (from.y * axis.x - from.x * axis.y) / size.y + what->origin.y;
            if (u < -0.1 || v < -0.1 || u > what->width + 0.1 || v > what->height + 0.1) continue;
            /* Upright and unmirrored, a tie goes to the lower texel. */
            double u_gap = fabs((u - round(u)) * size.x), v_gap = fabs((v - round(v)) * size.y);
            bool firm = angle == 0 && size.x > 0 && size.y > 0;
            if ((u_gap < 0.001 && !(firm && u_gap == 0)) ||
                (v_gap < 0.001 && !(firm && v_gap == 0)))
                on->doubtful[y * WIDTH + x] = true;
            if (u <= 0 || v <= 0 || u > what->width || v > what->height) continue;
            uint32_t color = kwr_color_multiply(texel_of(on, what, ceil(u) - 1, ceil(v) - 1),
                                                kwr_tint_factors(tint));
            on->pixels[y * WIDTH + x] =
                kwr_blend_pixel(color, on->pixels[y * WIDTH + x], layer->blend);
        }
    }
}

static picture *add_picture(easel *on, const plan_set *set, int tile, kwr_cell flips) {
    picture *what = &on->pictures[on->count];
    bool swapped = flips & KWR_FLIP_DIAGONAL;
    *what = (picture){set,
                      tile,
                      1,
                      1,
                      flips,
                      .tint = 0xffffffff,
                      .texel = {1, 1},
                      .scroll_factor = {1, 1},
                      .index = on->count++};
    if (set)
        what->width = swapped ? set->height : set->width,
        what->height = swapped ? set->width : set->height;
    return what;
}

/* The bottom left corner of a cell's box, and its place in Tiled's order of drawing. */
static vec foot_of(const kwr_tile_layer_desc *shape, int column, int row, int *order,
                   double *sort_y) {
    double width = shape->cell_width, height = shape->cell_height;
    *order = row * 1000 + column;
    vec foot;
    if (shape->orientation == KWR_ISOMETRIC) {
        *order = (row + column) * 1000 + column;
        foot = (vec){(column - row + ROWS - 1) * width / 2, (column + row + 2) * height / 2};
    } else if (shape->orientation == KWR_STAGGERED || shape->orientation == KWR_HEXAGONAL) {
        int side = shape->orientation == KWR_HEXAGONAL ? shape->hex_side : 0;
        int shifted = ((shape->stagger_x ? column : row) & 1) != shape->stagger_even;
        width = shape->cell_width & ~1, height = shape->cell_height & ~1;
        if (shape->stagger_x) *order += shifted * 500;
        foot = shape->stagger_x
                   ? (vec){column * (width + side) / 2, (row + 1 + shifted / 2.0) * height}
                   : (vec){(column + shifted / 2.0) * width, row * (height + side) / 2 + height};
    } else {
        bool oblique = shape->orientation == KWR_OBLIQUE;
        *order = (shape->render_order >= KWR_RIGHT_UP ? -row : row) * 1000 +
                 (shape->render_order & 1 ? -column : column);
        foot = (vec){column * width + oblique * (row + 1) * shape->skew_x,
                     (row + 1) * height + oblique * column * shape->skew_y};
        height = 0;
    }
    *sort_y = foot.y - height / 2;
    return foot;
}

static void add_cells(easel *on) {
    const plan_layer *layer = on->layer;
    int more_x = layer->desc.repeat_x * 3 * COLUMNS, more_y = layer->desc.repeat_y * 3 * ROWS;
    for (int row = -more_y; row < ROWS + more_y; row++) {
        for (int column = -more_x; column < COLUMNS + more_x; column++) {
            int at = (row + more_y) % ROWS * COLUMNS + (column + more_x) % COLUMNS;
            int number = layer->cells[at] & KWR_CELL_NUMBER;
            if (number == 0 || number > SETS * TILES) continue;
            const plan_set *set = &on->plan->sets[(number - 1) / TILES];
            picture *what = add_picture(on, set, (number - 1) % TILES, layer->cells[at]);
            what->at = foot_of(&layer->shape, column, row, &what->index, &what->key);
            what->origin = (vec){-set->offset_x, what->height - set->offset_y};
            what->tint = layer->tints[at];
            what->recolored = layer->cell_recolored[at];
            if (layer->desc.sort != KWR_SORT_Y) what->key = 0;
        }
    }
}

static void add_sprite(easel *on, int index) {
    const kwr_sprite_desc *sprite = &on->layer->sprites[index];
    const plan_set *set =
        on->layer->sprite_sets[index] < 0 ? NULL : &on->plan->sets[on->layer->sprite_sets[index]];
    if (!sprite->visible) return;
    picture *what = add_picture(on, set, sprite->tile,
                                sprite->flip_x * KWR_FLIP_X | sprite->flip_y * KWR_FLIP_Y |
                                    sprite->flip_diagonal * KWR_FLIP_DIAGONAL);
    what->at = (vec){real(sprite->position.x), real(sprite->position.y)};
    what->texel = (vec){real(sprite->scale.x), real(sprite->scale.y)};
    if (sprite->extent.x)
        what->texel = (vec){what->texel.x * real(sprite->extent.x) / what->width,
                            what->texel.y * real(sprite->extent.y) / what->height};
    what->origin = (vec){real(sprite->origin.x) * what->width - (set ? set->offset_x : 0),
                         real(sprite->origin.y) * what->height - (set ? set->offset_y : 0)};
    what->angle = radians(sprite->rotation);
    what->scroll_factor = (vec){real(sprite->scroll_factor.x), real(sprite->scroll_factor.y)};
    what->tint = (uint32_t)sprite->alpha << 24 | sprite->tint;
    what->index = 1000000 + index;
    kwr_sort sort = on->layer->desc.sort;
    what->key = sort == KWR_SORT_NONE ? 0 : real(sprite->depth) + (sort == KWR_SORT_Y) * what->at.y;
}

static void add_images(easel *on) {
    const kwr_layer_desc *desc = &on->layer->desc;
    const plan_set *set = &on->plan->sets[0];
    int across = desc->repeat_x * 300 / set->width, down = desc->repeat_y * 100 / set->height;
    for (int y = -down; y <= down; y++) {
        for (int x = -across; x <= across; x++) {
            picture *what = add_picture(on, set, 0, 0);
            what->height *= 3;
            what->at = (vec){x * what->width, y * what->height};
        }
    }
}

static int in_order(const void *first, const void *second) {
    const picture *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->index - b->index;
}

void paint_plan(const plan *from, uint32_t pixels[PIXELS], bool doubtful[PIXELS]) {
    static easel on;
    on.plan = from, on.pixels = pixels, on.doubtful = doubtful;
    kwr_rect port = from->camera.viewport;
    for (int i = 0; i < PIXELS; i++) {
        bool inside =
            !kwr_rect_empty(kwr_rect_intersect(port, (kwr_rect){i % WIDTH, i / WIDTH, 1, 1}));
        pixels[i] = inside ? kwr_premultiply(from->camera.background) : 0;
        doubtful[i] = false;
    }
    for (int turn = 0; turn < 3 * from->layer_count; turn++) {
        on.layer = &from->layers[turn % from->layer_count];
        if (on.layer->desc.z != turn / from->layer_count - 1) continue;
        on.count = 0;
        if (on.layer->kind == PLAN_TILES) add_cells(&on);
        if (on.layer->kind == PLAN_IMAGE) add_images(&on);
        for (int i = 0; i < on.layer->sprite_count; i++) add_sprite(&on, i);
        qsort(on.pictures, on.count, sizeof(picture), in_order);
        for (int i = 0; i < on.count; i++) paint(&on, &on.pictures[i]);
    }
}
