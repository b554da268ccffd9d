/* Sprites, members, text and shapes. */
#include "tests/fuzz/calls.h"

static kwr_layer choose_holder(kwr_engine *engine, choices *from) {
    return one_in(from, 3) ? PICK(kwr_layer, TILE_LAYER) : PICK(kwr_layer, BATCH_LAYER);
}

static kwr_status create_batch_layer(kwr_engine *engine, choices *from) {
    return kwr_batch_layer_create(engine, PICK(kwr_scene, SCENE), NULL, &(kwr_layer){0});
}

static void vary_sprite(kwr_engine *engine, choices *from, kwr_sprite_desc *desc, bool is_new) {
    if (is_new && !one_in(from, 8)) desc->tileset = PICK(kwr_tileset, TILESET);
    VARY(desc->tile, 0, 15);
    VARY_PAIR(desc->position, -8, 56);
    VARY_PAIR(desc->origin, 0, 1);
    VARY_PAIR(desc->extent, 0, 32);
    VARY_PAIR(desc->scale, -4, 4);
    VARY_PAIR(desc->scroll_factor, 0, 2);
    SOMETIMES(desc->palette, PICK(kwr_palette, PALETTE));
    VARY(desc->rotation, 0, KWR_TURN);
    VARY_FIXED(desc->depth, -8, 8);
    VARY_COLOR(desc->tint);
    VARY(desc->alpha, 0, 255);
    VARY(desc->tint_mode, 0, KWR_TINT_HARD_LIGHT);
    TOGGLE(desc->flip_x);
    TOGGLE(desc->flip_y);
    TOGGLE(desc->flip_diagonal);
    if (one_in(from, 8)) choose_area(from, &desc->source);
    if (one_in(from, 8)) choose_area(from, &desc->clip);
    VARY_FIXED(desc->speed, 0, 3);
    VARY(desc->blend, 0, KWR_BLEND_ERASE);
}

CREATE_AND_SET(sprite, SPRITE, choose_holder(engine, from))

static kwr_status play_sprite(kwr_engine *engine, choices *from) {
    kwr_sprite sprite = PICK(kwr_sprite, SPRITE);
    const char *name = one_in(from, 8) ? NULL : "run";
    KWR_TRY(kwr_sprite_animation(engine, sprite, &(const char *){0}, &(bool){0}));
    return kwr_sprite_play(engine, sprite, name, NUMBER(0, 3));
}

static kwr_status fill_batch(kwr_engine *engine, choices *from) {
    kwr_layer layer = choose_holder(engine, from);
    if (one_in(from, 8)) return kwr_batch_clear(engine, layer);
    kwr_sprite_desc sprites[2] = {KWR_SPRITE_DESC, KWR_SPRITE_DESC};
    for (int i = 0; i < 2; i++) vary_sprite(engine, from, &sprites[i], true);
    return kwr_batch_add(engine, layer, sprites, 2);
}

static kwr_status create_font(kwr_engine *engine, choices *from) {
    kwr_glyph glyphs[] = {{'A', 0, 5}, {'?', 1, 4}};
    kwr_kerning pair = {'A', 'A', -1};
    kwr_font_desc desc = KWR_FONT_DESC;
    desc.tileset = PICK(kwr_tileset, TILESET);
    VARY(glyphs[0].tile, 0, 15);
    VARY(glyphs[0].advance, -4, 12);
    VARY(pair.amount, -9, 9);
    VARY(desc.line_height, 0, 12);
    SOMETIMES(desc.characters, "AB\n?");
    desc.glyphs = one_in(from, 2) ? NULL : glyphs;
    desc.glyph_count = desc.glyphs ? 2 : 0;
    desc.kernings = &pair;
    desc.kerning_count = 1;
    return kwr_font_create(engine, &desc, &(kwr_font){0});
}

kwr_text_desc choose_text_style(kwr_engine *engine, choices *from) {
    kwr_text_desc desc = KWR_TEXT_DESC;
    desc.font = PICK(kwr_font, FONT);
    VARY(desc.align, 0, KWR_ALIGN_RIGHT);
    VARY_PAIR(desc.position, 0, 32);
    VARY_PAIR(desc.origin, 0, 1);
    VARY_FIXED(desc.width, 0, 48);
    VARY_FIXED(desc.scale, 0, 4);
    VARY(desc.letter_spacing, -4, 4);
    VARY(desc.line_spacing, -4, 4);
    VARY_COLOR(desc.shadow);
    VARY(desc.reveal, 0, 9);
    if (one_in(from, 8)) choose_area(from, &desc.clip);
    VARY(desc.alpha, 0, 255);
    VARY(desc.blend, 0, KWR_BLEND_ERASE);
    return desc;
}

static kwr_status draw_text(kwr_engine *engine, choices *from) {
    static const char text[] = "AA B-é\tx\n\xff AAAAAA";
    kwr_text_desc desc = choose_text_style(engine, from);
    if (one_in(from, 4)) return kwr_text_measure(engine, text, &desc, &(kwr_box){0});
    return kwr_batch_text(engine, choose_holder(engine, from), text, &desc);
}

static kwr_status draw_shape(kwr_engine *engine, choices *from) {
    kwr_layer layer = choose_holder(engine, from);
    kwr_shape_desc desc = KWR_SHAPE_DESC;
    VARY_COLOR(desc.color);
    VARY(desc.thickness, 0, 5);
    SOMETIMES(desc.clip, choose_box(from));
    VARY(desc.alpha, 0, 255);
    VARY(desc.blend, 0, KWR_BLEND_ERASE);
    kwr_point points[4];
    uint32_t shape = choose(from, 5), count = shape < 3 ? 1 : choose(from, 5);
    for (uint32_t i = 0; i < count; i++) points[i] = choose_point(from);
    switch (shape) {
    case 0: return kwr_batch_rectangle(engine, layer, choose_box(from), &desc);
    case 1: return kwr_batch_ellipse(engine, layer, choose_box(from), &desc);
    case 2: return kwr_batch_circle(engine, layer, points[0], choose_point(from).x, &desc);
    case 3: return kwr_batch_line(engine, layer, points, count, &desc);
    default: return kwr_batch_polygon(engine, layer, points, count, &desc);
    }
}

static kwr_status nine_slice(kwr_engine *engine, choices *from) {
    kwr_rect middle;
    choose_area(from, &middle);
    if (one_in(from, 4))
        return kwr_nine_slice_create(engine, PICK(kwr_image, IMAGE), middle, &(kwr_tileset){0});
    kwr_nine_slice_desc desc = KWR_NINE_SLICE_DESC;
    desc.tileset = PICK(kwr_tileset, TILESET);
    VARY(desc.tile, 0, 3);
    VARY(desc.stride, 3, 4);
    TOGGLE(desc.tiled);
    kwr_layer layer = choose_holder(engine, from);
    return kwr_batch_nine_slice(engine, layer, choose_box(from), &desc);
}

static kwr_status create_sprite_layer(kwr_engine *engine, choices *from) {
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    desc.tileset = PICK(kwr_tileset, TILESET);
    VARY(desc.capacity, 0, 600);
    VARY_FIXED(desc.gravity, -1024, 1024);
    if (one_in(from, 2)) return kwr_sprite_layer_set(engine, PICK(kwr_layer, SPRITE_LAYER), &desc);
    return kwr_sprite_layer_create(engine, PICK(kwr_scene, SCENE), &desc, &(kwr_layer){0});
}

static void vary_channel(choices *from, kwr_channel *channel, int64_t reach) {
    VARY(channel->base, -reach / 3, reach);
    if (!one_in(from, 4)) return;
    channel->amplitude = choose_number(from, -reach, reach, 8);
    channel->duration = choose_number(from, 0, 160000, 8);
    VARY(channel->delay, -99999, 99999);
    VARY(channel->ease, 0, KWR_EASE_ELASTIC_IN_OUT);
    VARY_FIXED(channel->gravity_factor, -2, 2);
    TOGGLE(channel->gravity);
    TOGGLE(channel->yoyo);
    TOGGLE(channel->loop);
}

static kwr_member_desc choose_member(choices *from) {
    kwr_member_desc desc = KWR_MEMBER_DESC;
    vary_channel(from, &desc.x, KWR_PIXELS(48));
    vary_channel(from, &desc.y, KWR_PIXELS(48));
    vary_channel(from, &desc.rotation, KWR_TURN);
    vary_channel(from, &desc.scale_x, 3 * KWR_ONE);
    vary_channel(from, &desc.scale_y, 3 * KWR_ONE);
    vary_channel(from, &desc.alpha, 3 * KWR_ONE);
    vary_channel(from, &desc.tint_blend, KWR_ONE);
    vary_channel(from, &desc.frame, 9);
    VARY(desc.tint_mode, 0, KWR_TINT_HARD_LIGHT);
    SOMETIMES(desc.animation, "run");
    VARY_COLOR(desc.colors[0]);
    VARY_COLOR(desc.colors[3]);
    VARY_PAIR(desc.origin, 0, 1);
    VARY_PAIR(desc.scroll_factor, 0, 2);
    VARY(desc.start, -99999, 99999);
    return desc;
}

static kwr_status write_members(kwr_engine *engine, choices *from) {
    enum { MANY = 260 }; /* More than a page. */
    kwr_layer layer = PICK(kwr_layer, SPRITE_LAYER);
    kwr_member_desc members[MANY];
    members[0] = choose_member(from);
    uint32_t count = one_in(from, 16) ? MANY : 1, first = NUMBER(0, 1);
    for (uint32_t i = 1; i < count; i++) {
        members[i] = members[0];
        members[i].x.base ^= KWR_PIXELS(i * 16);
    }
    uint8_t bits = choose(from, 256);
    kwr_member_mask mask = {bits, 255, bits, bits, 0, bits, bits, bits, NUMBER(0, 0x7fff)};
    switch (choose(from, 6)) {
    case 1: return kwr_members_insert(engine, layer, first, members, count);
    case 2: return kwr_members_set(engine, layer, first, members, count);
    case 3: return kwr_members_patch(engine, layer, first, members, count, mask);
    default: return kwr_members_add(engine, layer, members, count);
    }
}

static kwr_status use_members(kwr_engine *engine, choices *from) {
    kwr_layer layer = PICK(kwr_layer, SPRITE_LAYER);
    uint32_t first = NUMBER(0, 2);
    switch (choose(from, 3)) {
    case 0: return kwr_members_get(engine, layer, first, 1, &(kwr_member_desc)KWR_MEMBER_DESC);
    case 1: return kwr_members_evaluate(engine, layer, first, &(kwr_sprite_desc)KWR_SPRITE_DESC);
    default: return kwr_members_remove(engine, layer, first, NUMBER(0, 2));
    }
}

const api_call sprite_calls[] = {CALL(create_batch_layer, BASIC),
                                 CALL(create_sprite_layer, BASIC),
                                 CALL(create_sprite, BASIC),
                                 CALL(set_sprite, OTHER),
                                 CALL(play_sprite, MAKES),
                                 CALL(fill_batch, MAKES),
                                 CALL(create_font, MAKES),
                                 CALL(draw_text, OTHER),
                                 CALL(draw_shape, OTHER),
                                 CALL(nine_slice, OTHER),
                                 CALL(write_members, BASIC),
                                 CALL(use_members, OTHER),
                                 {0}};
