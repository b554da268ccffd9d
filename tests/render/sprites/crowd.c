#include "tests/render/sprites/crowd.h"

#include <stdlib.h>

crowd make_crowd(kwr_engine *in) {
    static const kwr_rect sources[CROWD_TILES] = {{0, 0, 8, 8},   {8, 0, 16, 16}, {24, 0, 5, 21},
                                                  {0, 24, 40, 7}, {32, 0, 1, 1},  {0, 0, 48, 32}};
    static const kwr_animation_frame walk[] = {{1, 100}, {3, 50}, {0, 250}};
    kwr_color pixels[48 * 32];
    kwr_tile_desc tiles[CROWD_TILES];
    for (uint32_t i = 0; i < KWR_COUNT(pixels); i++)
        pixels[i] = (uint32_t)kwr_mix(i + 1) | (i % 7 ? 0xff000000 : 0);
    for (uint32_t i = 0; i < CROWD_TILES; i++)
        tiles[i] = (kwr_tile_desc){sizeof tiles[i], i, .source = sources[i],
                                   .offset_x = i == 2 ? -30 : 0, .offset_y = i == 3 ? 9 : 0};
    crowd made;
    kwr_image_desc image = {sizeof image, .width = 48, .height = 32, .pixels = pixels};
    kwr_tileset_desc tileset = {sizeof tileset, .tiles = tiles, .tile_count = CROWD_TILES};
    kwr_animation_desc animation = {sizeof animation, KWR_NO_TILE, "walk", walk, KWR_COUNT(walk)};
    kwr_camera_desc camera = KWR_CAMERA_DESC;
    kwr_sprite_layer_desc layer = KWR_SPRITE_LAYER_DESC;
    camera.viewport = (kwr_rect){0, 0, 96, 64};
    OK_IN(in, kwr_image_create(in, &image, &tileset.image));
    OK_IN(in, kwr_tileset_create(in, &tileset, &made.tileset));
    OK_IN(in, kwr_tileset_add_animation(in, made.tileset, &animation));
    OK_IN(in, kwr_scene_create(in, NULL, &made.scene));
    OK_IN(in, kwr_camera_create(in, made.scene, &camera, &made.camera));
    layer.tileset = made.tileset;
    OK_IN(in, kwr_sprite_layer_create(in, made.scene, &layer, &made.layer));
    return made;
}

int64_t between(kwr_random *random, int64_t low, int64_t high) {
    return low + (int64_t)(kwr_random_next(random) % (uint64_t)(high - low + 1));
}

static bool one_in(kwr_random *random, uint32_t count) {
    return kwr_random_below(random, count) == 0;
}

static void set_moving(kwr_random *random, kwr_channel *channel, int64_t reach) {
    channel->amplitude = between(random, -reach, reach);
    channel->duration = between(random, 1, one_in(random, 4) ? KWR_SECONDS(100) : KWR_SECONDS(4));
    if (one_in(random, 2)) channel->delay = between(random, -KWR_SECONDS(9), KWR_SECONDS(9));
    channel->ease = kwr_random_below(random, 32);
    channel->yoyo = one_in(random, 2);
    channel->loop = !one_in(random, 6);
    channel->gravity = one_in(random, 10);
    if (channel->gravity) channel->gravity_factor = between(random, -KWR_ONE / 64, KWR_ONE / 64);
}

kwr_member_desc random_member(kwr_random *random, int64_t spread) {
    kwr_member_desc member = KWR_MEMBER_DESC;
    member.x.base = between(random, -KWR_PIXELS(spread), KWR_PIXELS(spread));
    member.y.base = between(random, -KWR_PIXELS(spread), KWR_PIXELS(spread));
    member.frame.base = kwr_random_below(random, CROWD_TILES);
    if (one_in(random, 2)) set_moving(random, &member.x, KWR_PIXELS(one_in(random, 5) ? 1500 : 60));
    if (one_in(random, 2)) set_moving(random, &member.y, KWR_PIXELS(one_in(random, 5) ? 1500 : 60));
    if (one_in(random, 4)) member.rotation.base = between(random, -KWR_TURN, KWR_TURN);
    if (one_in(random, 6)) set_moving(random, &member.rotation, KWR_TURN);
    if (one_in(random, 4)) member.scale_x.base = between(random, -3 * KWR_ONE, 3 * KWR_ONE);
    if (one_in(random, 4)) member.scale_y.base = between(random, -3 * KWR_ONE, 3 * KWR_ONE);
    if (one_in(random, 12))
        set_moving(random, one_in(random, 2) ? &member.scale_x : &member.scale_y, KWR_ONE / 4);
    if (one_in(random, 8))
        set_moving(random, one_in(random, 2) ? &member.alpha : &member.tint_blend, KWR_ONE);
    if (one_in(random, 8)) set_moving(random, &member.frame, 4);
    if (one_in(random, 8)) member.animation = "walk", member.frame.base %= 3;
    if (one_in(random, 4))
        for (int i = 0; i < 4; i++) member.colors[i] = (uint32_t)kwr_random_next(random);
    if (one_in(random, 4))
        member.origin =
            (kwr_vec){between(random, -KWR_ONE, 2 * KWR_ONE), between(random, 0, KWR_ONE)};
    if (one_in(random, 3))
        member.scroll_factor.x = member.scroll_factor.y = between(random, -1, 4) * KWR_ONE / 2;
    if (one_in(random, 8))
        member.scroll_factor =
            (kwr_vec){between(random, -KWR_ONE, KWR_ONE), between(random, 0, 2 * KWR_ONE)};
    if (one_in(random, 8)) member.tint_mode = kwr_random_below(random, 6);
    member.start = one_in(random, 2) ? 0 : between(random, -KWR_SECONDS(20), KWR_SECONDS(20));
    return member;
}

void add_random_members(kwr_engine *in, kwr_layer layer, kwr_random *random, uint32_t count,
                        int64_t spread) {
    while (count--) {
        kwr_member_desc member = random_member(random, spread);
        OK_IN(in, kwr_members_add(in, layer, &member, 1));
    }
}

bool same_member(const kwr_member_desc *a, const kwr_member_desc *b) {
    for (const kwr_channel *p = &a->x, *q = &b->x; p <= &a->frame; p++, q++)
        if (memcmp(p, q, offsetof(kwr_channel, loop) + 1) != 0) return false;
    return a->tint_mode == b->tint_mode && a->start == b->start &&
           !strcmp(a->animation ? a->animation : "", b->animation ? b->animation : "") &&
           !memcmp(a->colors, b->colors, sizeof a->colors) &&
           !memcmp(&a->origin, &b->origin, sizeof a->origin) &&
           !memcmp(&a->scroll_factor, &b->scroll_factor, sizeof a->scroll_factor);
}
