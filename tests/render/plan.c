#include "plan.h"

#include "raster/pixel.h"

static kwr_random dice;
static int below(int limit) { return kwr_random_below(&dice, limit); }
static int between(int low, int high) { return low + below(high - low + 1); }
static bool one_in(int count) { return below(count) == 0; }

static kwr_color any_tint(void) {
    return (one_in(2) ? 0xff000000 : (uint32_t)below(256) << 24) | below(1 << 24);
}

/* Colour 0 is clear, those from 200 are translucent, and the rest opaque. Half the tiles have only
 * those, and the last has any. */
static void make_art(plan *out, int cell_width, int cell_height) {
    for (int i = 1; i < 2 * 256; i++) {
        uint32_t alpha = i % 256 == 0 ? 0 : i % 256 < 200 ? 255 : between(1, 254);
        out->colors[i / 256][i % 256] = alpha ? alpha << 24 | below(1 << 24) : 0;
    }
    out->colors[1][7] = 0;
    for (int i = 0; i < SETS; i++) {
        plan_set *set = &out->sets[i];
        *set = (plan_set){cell_width, cell_height, .indexed = !one_in(3)};
        if (i == SETS - 1)
            *set = (plan_set){between(1, MOST_SIDE),
                              between(1, MOST_SIDE),
                              between(-6, 6),
                              between(-6, 6),
                              one_in(2),
                              {0}};
        for (int at = 0, area = set->width * set->height; at < TILES * area; at++) {
            int tile = at / area;
            set->indices[at] =
                tile >= TILES / 2 && one_in(3) ? 0 : between(1, tile == TILES - 1 ? 255 : 199);
        }
    }
}

static kwr_coord any_place(int low, int high) {
    return KWR_PIXELS(between(low, high)) + (one_in(2) ? below(KWR_ONE) : 0);
}

static void make_cells(plan_layer *layer, int cell_width, int cell_height) {
    kwr_tile_layer_desc *shape = &layer->shape;
    *shape = (kwr_tile_layer_desc)KWR_TILE_LAYER_DESC;
    shape->columns = COLUMNS, shape->rows = ROWS;
    shape->cell_width = cell_width, shape->cell_height = cell_height;
    shape->orientation = one_in(3) ? below(KWR_OBLIQUE + 1) : KWR_ORTHOGONAL;
    shape->render_order = below(4);
    shape->hex_side = 2 * below(2), shape->skew_x = between(-3, 3), shape->skew_y = between(-1, 1);
    shape->stagger_x = one_in(2), shape->stagger_even = one_in(2), shape->dynamic = true;
    layer->desc.repeat_x = shape->orientation == KWR_ORTHOGONAL && one_in(4);
    layer->desc.repeat_y = shape->orientation == KWR_ORTHOGONAL && one_in(4);
    int numbers = one_in(3) ? SETS * TILES + 1 : one_in(2) ? 2 * TILES : TILES / 2;
    int gaps = one_in(2) ? 2 : 12;
    kwr_cell flips = one_in(2) ? 0 : KWR_FLIP_X | KWR_FLIP_Y;
    if (shape->orientation != KWR_HEXAGONAL && one_in(3)) flips |= KWR_FLIP_DIAGONAL;
    bool styled = one_in(3);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        layer->cells[i] = one_in(gaps) ? 0 : between(1, numbers) | (kwr_random_next(&dice) & flips);
        layer->tints[i] = styled && one_in(2) ? any_tint() : 0xffffffff;
        layer->cell_recolored[i] = styled && one_in(5);
    }
}

static void make_sprite(kwr_sprite_desc *sprite, bool plain) {
    *sprite = (kwr_sprite_desc)KWR_SPRITE_DESC;
    sprite->tile = below(TILES);
    sprite->position = (kwr_point){any_place(-10, 130), any_place(-10, 110)};
    sprite->origin = (kwr_vec){below(3) * KWR_ONE / 2, below(KWR_ONE)};
    sprite->depth = between(-2, 2) * KWR_ONE;
    sprite->flip_x = one_in(3), sprite->flip_y = one_in(3), sprite->flip_diagonal = one_in(4);
    sprite->visible = !one_in(12);
    if (plain) return;
    if (one_in(3)) sprite->rotation = one_in(2) ? below(KWR_TURN) : between(-4, 4) * (KWR_TURN / 4);
    if (one_in(3))
        sprite->scale =
            (kwr_vec){between(-3 * KWR_ONE, 3 * KWR_ONE), between(-KWR_ONE, 4 * KWR_ONE)};
    if (one_in(5)) sprite->extent = (kwr_vec){any_place(1, 30), any_place(1, 30)};
    if (one_in(6)) sprite->scroll_factor = (kwr_vec){KWR_ONE / 2, 0};
    kwr_color tint = one_in(3) ? any_tint() : 0xffffffff;
    sprite->tint = tint & KWR_WHITE, sprite->alpha = tint >> 24;
}

static void make_layer(plan_layer *layer, int cell_width, int cell_height) {
    kwr_layer_desc *desc = &layer->desc;
    *desc = (kwr_layer_desc)KWR_LAYER_DESC;
    layer->kind = one_in(3) ? between(PLAN_BATCH, PLAN_IMAGE) : PLAN_TILES;
    layer->recolored = one_in(6);
    desc->z = one_in(4) ? between(-1, 1) : 0;
    if (one_in(2)) desc->offset = (kwr_point){any_place(-30, 30), any_place(-30, 30)};
    if (one_in(3)) desc->scroll_factor = (kwr_vec){below(2 * KWR_ONE), below(2 * KWR_ONE)};
    if (one_in(4)) desc->parallax_anchor = (kwr_vec){KWR_ONE / 2, KWR_ONE / 2};
    if (one_in(6)) desc->tint = below(1 << 24);
    if (one_in(6)) desc->alpha = below(256);
    if (one_in(6)) desc->blend = below(KWR_BLEND_ERASE + 1);
    desc->screen_space = one_in(10);
    desc->sort = one_in(3) ? between(KWR_SORT_DEPTH, KWR_SORT_Y) : KWR_SORT_NONE;
    if (layer->kind == PLAN_TILES) make_cells(layer, cell_width, cell_height);
    if (layer->kind == PLAN_IMAGE) desc->repeat_x = one_in(2), desc->repeat_y = one_in(2);
    if (layer->kind == PLAN_BATCH || (layer->kind == PLAN_TILES && one_in(4)))
        layer->sprite_count = SPRITES;
    bool plain = one_in(3);
    for (int i = 0; i < layer->sprite_count; i++) {
        layer->sprite_sets[i] = plain ? 0 : between(-1, SETS - 1);
        make_sprite(&layer->sprites[i], plain);
    }
}

void make_plan(plan *out, uint32_t seed) {
    memset(out, 0, sizeof *out);
    dice.state = seed;
    int cell_width = one_in(2) ? 8 << below(2) : between(4, 17);
    int cell_height = one_in(2) ? cell_width : between(4, 17);
    make_art(out, cell_width, cell_height);
    kwr_camera_desc *camera = &out->camera;
    *camera = (kwr_camera_desc)KWR_CAMERA_DESC;
    camera->viewport =
        one_in(3) ? (kwr_rect){between(-9, 9), between(-9, 9), between(40, 99), between(30, 80)}
                  : (kwr_rect){0, 0, WIDTH, HEIGHT};
    camera->scroll = (kwr_point){any_place(-20, 70), any_place(-20, 70)};
    if (one_in(3))
        camera->zoom = one_in(2) ? between(2, 12) * KWR_ONE / 4 : between(KWR_ONE / 2, 4 * KWR_ONE);
    if (one_in(6)) camera->rotation = one_in(3) ? KWR_DEGREES(90) * between(1, 3) : below(KWR_TURN);
    if (one_in(3)) camera->background = any_tint();
    out->layer_count = between(1, LAYERS);
    for (int i = 0; i < out->layer_count; i++) make_layer(&out->layers[i], cell_width, cell_height);
}

static kwr_image build_image(kwr_engine *in, const plan *from, const plan_set *set, int tiles) {
    uint32_t colors[sizeof set->indices];
    for (size_t i = 0; i < sizeof set->indices; i++)
        colors[i] = kwr_premultiply(from->colors[0][set->indices[i]]);
    kwr_image_desc desc = KWR_IMAGE_DESC;
    desc.format = set->indexed ? KWR_IMAGE_INDEXED : KWR_IMAGE_PREMULTIPLIED;
    desc.width = set->width, desc.height = set->height * tiles;
    desc.pixels = set->indexed ? (void *)set->indices : colors;
    desc.colors = from->colors[0], desc.color_count = 256;
    kwr_image image;
    OK_IN(in, kwr_image_create(in, &desc, &image));
    return image;
}

static void build_cells(const built *on, const plan_layer *layer, kwr_layer *out) {
    kwr_engine *in = on->engine;
    kwr_tile_layer_desc shape = layer->shape;
    shape.cells = layer->cells;
    OK_IN(in, kwr_tile_layer_create(in, on->scene, &shape, out));
    for (int i = 0; i < SETS; i++)
        OK_IN(in, kwr_tile_layer_add_tileset(in, *out, on->tilesets[i], 1 + i * TILES));
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        kwr_style_desc style = {
            sizeof style, layer->tints[i] & KWR_WHITE, {0}, layer->tints[i] >> 24, true};
        if (layer->cell_recolored[i]) style.palette = on->palette;
        if (layer->tints[i] != 0xffffffff || style.palette.id)
            OK_IN(in, kwr_tiles_set_style(in, *out, &(kwr_rect){i % COLUMNS, i / COLUMNS, 1, 1},
                                          &style, KWR_STYLE_ALL));
    }
}

static kwr_layer build_layer(const built *on, const plan *from, const plan_layer *layer) {
    kwr_engine *in = on->engine;
    kwr_layer made;
    if (layer->kind == PLAN_TILES) build_cells(on, layer, &made);
    else if (layer->kind == PLAN_BATCH)
        OK_IN(in, kwr_batch_layer_create(in, on->scene, NULL, &made));
    else
        OK_IN(in, kwr_image_layer_create(in, on->scene, build_image(in, from, &from->sets[0], 3),
                                         &made));
    kwr_layer_desc desc = layer->desc;
    if (layer->recolored) desc.palette = on->palette;
    OK_IN(in, kwr_layer_set(in, made, &desc));
    for (int i = 0; i < layer->sprite_count; i++) {
        kwr_sprite_desc sprite = layer->sprites[i];
        if (layer->sprite_sets[i] >= 0) sprite.tileset = on->tilesets[layer->sprite_sets[i]];
        OK_IN(in, i < SPRITES / 3 ? kwr_sprite_create(in, made, &sprite, &(kwr_sprite){0})
                                  : kwr_batch_add(in, made, &sprite, 1));
    }
    return made;
}

built build_plan(const plan *from, const kwr_engine_desc *desc) {
    built on = {.engine = new_engine(desc)};
    kwr_engine *in = on.engine;
    OK_IN(in, kwr_scene_create(in, NULL, &on.scene));
    OK_IN(in, kwr_camera_create(in, on.scene, &from->camera, &on.camera));
    OK_IN(in, kwr_palette_create(in, from->colors[1], 256, &on.palette));
    for (int i = 0; i < SETS; i++) {
        const plan_set *set = &from->sets[i];
        kwr_tileset_desc tileset = KWR_TILESET_DESC;
        tileset.image = build_image(in, from, set, TILES);
        tileset.tile_width = set->width, tileset.tile_height = set->height;
        tileset.offset_x = set->offset_x, tileset.offset_y = set->offset_y;
        OK_IN(in, kwr_tileset_create(in, &tileset, &on.tilesets[i]));
    }
    for (int i = 0; i < from->layer_count; i++)
        on.layers[i] = build_layer(&on, from, &from->layers[i]);
    return on;
}

void check_same(const void *got, const void *wanted, kwr_format format, const char *what,
                uint32_t seed) {
    uint32_t mask = format == KWR_XRGB8888 ? KWR_WHITE : UINT32_MAX;
    int bytes = kwr_pixel_bytes(format);
    for (int i = 0; i < PIXELS; i++) {
        uint32_t a = kwr_load_pixel(got, i, bytes) & mask,
                 b = kwr_load_pixel(wanted, i, bytes) & mask;
        CHECK_THAT(a == b, "%s, seed %u, format %d: pixel %d, %d is %08x, not %08x", what, seed,
                   format, i % WIDTH, i / WIDTH, a, b);
    }
}
