#include "tests/render/sprites/picture.h"

#include <stdlib.h>

ENGINE_SUITE(members);

static void check_members(kwr_layer layer, const kwr_member_desc *wanted, uint32_t count) {
    uint32_t held = 0;
    OK(kwr_members_count(engine, layer, &held));
    CHECK_EQ(held, count);
    kwr_member_desc *got = calloc(count + 1, sizeof *got);
    got->size = sizeof *got;
    OK(kwr_members_get(engine, layer, 0, count, got));
    for (uint32_t i = 0; i < count; i++)
        CHECK_THAT(same_member(&got[i], &wanted[i]), "member %u", i);
    free(got);
}

Test(members, edits_agree_with_a_plain_array) {
    enum { MOST = 1500 };
    static kwr_member_desc model[MOST], fresh[300];
    kwr_layer layer = make_crowd(engine).layer;
    kwr_random random = {1};
    uint32_t count = 0;
    for (int round = 0; round < 150; round++) {
        uint32_t first = between(&random, 0, count),
                 some = round % 3 ? between(&random, 0, 2) : between(&random, 0, 300);
        for (uint32_t i = 0; i < some; i++) fresh[i] = random_member(&random, 100000);
        uint32_t what = kwr_random_below(&random, 4), removed = 0, added = 0;
        if (what == 0) first = count;
        if (what <= 1) added = kwr_min(some, MOST - count);
        else removed = kwr_min(some, count - first);
        if (what == 2) added = removed;
        if (what == 0) OK(kwr_members_add(engine, layer, fresh, added));
        if (what == 1) OK(kwr_members_insert(engine, layer, first, fresh, added));
        if (what == 2) OK(kwr_members_set(engine, layer, first, fresh, added));
        if (what == 3) OK(kwr_members_remove(engine, layer, first, removed));
        memmove(model + first + added, model + first + removed,
                (count - first - removed) * sizeof *model);
        memcpy(model + first, fresh, added * sizeof *model);
        count += added - removed;
        check_members(layer, model, count);
    }
}

static kwr_member_desc extreme_member(int64_t sign, kwr_random *random) {
    kwr_member_desc member = KWR_MEMBER_DESC;
    for (kwr_channel *channel = &member.x; channel <= &member.frame; channel++) {
        int shift = random ? kwr_random_below(random, 57) : 0;
        int64_t most = (channel <= &member.y ? KWR_COORD_MAX : INT32_MAX) >> shift;
        *channel = (kwr_channel){
            sign * most,
            -sign * most,
            kwr_max64((KWR_CHANNEL_MAX_TIME - 1) >> (random ? kwr_random_below(random, 40) : 0), 1),
            sign * KWR_CHANNEL_MAX_TIME >> shift,
            KWR_EASE_BACK_IN_OUT,
            sign * KWR_GRAVITY_FACTOR_MAX >> shift % 24,
            shift % 2,
            shift % 3,
            shift % 5 > 2};
    }
    member.frame.base = 0;
    memcpy(member.colors, (kwr_color[]){0x01020304, 0xfffefdfc, 0, 0x80808080},
           sizeof member.colors);
    member.origin = (kwr_vec){INT32_MIN, INT32_MAX};
    member.scroll_factor = (kwr_vec){KWR_SCROLL_FACTOR_MAX, -KWR_SCROLL_FACTOR_MAX};
    member.start = sign * KWR_TIME_MAX;
    member.tint_mode = KWR_TINT_HARD_LIGHT;
    return member;
}

Test(members, values_of_every_size_come_back_and_draw_without_overflow) {
    static kwr_member_desc wanted[800];
    kwr_random random = {2};
    for (int i = 0; i < 800; i++)
        wanted[i] = extreme_member(i % 2 ? 1 : -1, i < 300 ? NULL : &random);
    kwr_layer layer = make_crowd(engine).layer;
    OK(kwr_members_add(engine, layer, wanted, 800));
    check_members(layer, wanted, 800);
    for (int sign = -1; sign <= 1; sign++) {
        OK(kwr_layer_set_time(engine, layer, sign * KWR_TIME_MAX));
        for (uint32_t i = 0; i < 800; i++)
            OK(kwr_members_evaluate(engine, layer, i, &(kwr_sprite_desc)KWR_SPRITE_DESC));
        render_picture(&(picture){0});
    }
}

Test(members, each_bit_of_a_mask_reaches_its_field_alone) {
    kwr_layer layer = make_crowd(engine).layer;
    kwr_member_desc plain = KWR_MEMBER_DESC, other = extreme_member(1, NULL);
    plain.start = 0;
    other.animation = "walk";
    other.frame.base = 2;
    for (kwr_channel *channel = &other.x; channel <= &other.frame; channel++)
        channel->gravity = true;
    OK(kwr_members_add(engine, layer, &plain, 1));
    for (int bit = 0; bit < 64 + 15; bit++) {
        kwr_member_mask mask = {0};
        kwr_member_desc wanted = plain;
        kwr_channel *to = &wanted.x + bit / 8 % 8, *from = &other.x + bit / 8 % 8;
        if (bit < 64) ((uint8_t *)&mask)[bit / 8] = 1 << bit % 8;
        else mask.fields = 1 << (bit - 64);
        switch (bit < 64 ? bit % 8 : bit) {
        case 0: to->base = from->base; break;
        case 1: to->amplitude = from->amplitude; break;
        case 2: to->duration = from->duration; break;
        case 3: to->delay = from->delay; break;
        case 4: to->ease = from->ease, to->gravity = true; break;
        case 5: to->gravity_factor = from->gravity_factor; break;
        case 6: to->yoyo = false; break;
        case 7: to->loop = false; break;
        case 64 ... 67: wanted.colors[bit - 64] = other.colors[bit - 64] | 0xff000000; break;
        case 68 ... 71: wanted.colors[bit - 68] = other.colors[bit - 68] | 0xffffff; break;
        case 72: wanted.origin.x = other.origin.x; break;
        case 73: wanted.origin.y = other.origin.y; break;
        case 74: wanted.scroll_factor.x = other.scroll_factor.x; break;
        case 75: wanted.scroll_factor.y = other.scroll_factor.y; break;
        case 76: wanted.tint_mode = other.tint_mode; break;
        case 77: wanted.animation = "walk"; break;
        default: wanted.start = other.start;
        }
        OK(kwr_members_set(engine, layer, 0, &plain, 1));
        OK(kwr_members_patch(engine, layer, 0, &other, 1, mask));
        check_members(layer, &wanted, 1);
    }
}

Test(members, mistakes_are_named_and_change_nothing) {
    crowd made = make_crowd(engine);
    kwr_member_desc good = KWR_MEMBER_DESC, pair[2] = {KWR_MEMBER_DESC, KWR_MEMBER_DESC};
    good.start = 0;
    OK(kwr_members_add(engine, made.layer, &good, 1));
    pair[1].animation = "wlak";
    FAILS(
        kwr_members_add(engine, made.layer, pair, 2), KWR_ERR_MISSING,
        "member 1 of the list: neither the layer nor its tileset has an animation named \"wlak\"");
    pair[0].frame.base = CROWD_TILES;
    FAILS(kwr_members_set(engine, made.layer, 0, pair, 1), KWR_ERR_MISSING, "the id 6");
    pair[0].scale_y.amplitude = (int64_t)1 << 40;
    FAILS(kwr_members_set(engine, made.layer, 0, pair, 1), KWR_ERR_ARGUMENT, "scale_y.amplitude");
    pair[0].rotation.ease = KWR_EASE_ELASTIC_IN_OUT + 1;
    FAILS(kwr_members_set(engine, made.layer, 0, pair, 1), KWR_ERR_ARGUMENT, "rotation.ease");
    pair[0].x.duration = -1;
    FAILS(kwr_members_set(engine, made.layer, 0, pair, 1), KWR_ERR_ARGUMENT, "x.duration");
    FAILS(kwr_members_set(engine, made.layer, 1, &good, 1), KWR_ERR_ARGUMENT, "index 1 is past");
    FAILS(kwr_members_insert(engine, made.layer, 2, &good, 1), KWR_ERR_ARGUMENT, "index 2 is past");
    FAILS(kwr_members_remove(engine, made.layer, 1, UINT32_MAX), KWR_ERR_ARGUMENT, "is past");
    FAILS(kwr_members_add(engine, made.layer, NULL, 1), KWR_ERR_ARGUMENT, "no members");
    kwr_sprite_layer_desc desc = KWR_SPRITE_LAYER_DESC;
    OK(kwr_sprite_layer_get(engine, made.layer, &desc));
    desc.capacity = 1;
    OK(kwr_sprite_layer_set(engine, made.layer, &desc));
    FAILS(kwr_members_add(engine, made.layer, &good, 1), KWR_ERR_LIMIT, "full");
    check_members(made.layer, &good, 1);
    desc.capacity = 0;
    OK(kwr_sprite_layer_set(engine, made.layer, &desc));
    check_members(made.layer, NULL, 0);
    OK(kwr_remove(engine, made.tileset.id));
    FAILS(kwr_members_add(engine, made.layer, &good, 1), KWR_ERR_HANDLE, "tileset was removed");
}

Test(members, running_out_of_memory_changes_nothing) {
    static kwr_member_desc model[600];
    kwr_layer layer = make_crowd(engine).layer;
    kwr_random random = {3};
    for (int i = 0; i < 600; i++) model[i] = random_member(&random, 500);
    OK(kwr_members_add(engine, layer, model, 600));
    OK(kwr_state_mark_baseline(engine));
    for (uint32_t count = 1; count <= 41; count += 40) {
        long allowed = 0;
        for (;; allowed += 1 + allowed / 4) {
            fail_allocation_after(engine, allowed);
            kwr_status status = kwr_members_set(engine, layer, 250, model + 400, count);
            fail_allocation_after(engine, -1);
            if (status == KWR_OK) break;
            CHECK_EQ(status, KWR_ERR_MEMORY);
            check_members(layer, model, 600);
        }
        CHECK(allowed > 0);
        memcpy(model + 250, model + 400, count * sizeof *model);
        check_members(layer, model, 600);
    }
}

static crowd set_up(kwr_engine *in) {
    crowd made = make_crowd(in);
    add_random_members(in, made.layer, &(kwr_random){4}, 3000, 500);
    OK_IN(in, kwr_state_mark_baseline(in));
    return made;
}

Test(members, states_hold_only_the_pages_that_changed) {
    kwr_layer layer = set_up(engine).layer;
    saved_state start = save_state(engine);
    kwr_animation_frame frames[] = {{2, 40}, {4, 0}};
    OK(kwr_sprite_layer_add_animation(
        engine, layer, &(kwr_animation_desc){sizeof(kwr_animation_desc), 0, "own", frames, 2}));
    kwr_member_desc member = KWR_MEMBER_DESC, got = KWR_MEMBER_DESC;
    member.animation = "own";
    OK(kwr_members_set(engine, layer, 1000, &member, 1));
    OK(kwr_step(engine));
    saved_state edited = save_state(engine);
    CHECK(start.size < 2000);
    CHECK(edited.size < start.size + 256 * 80);

    kwr_engine *fresh = new_engine(NULL);
    CHECK_EQ(kwr_state_restore(fresh, edited.bytes, edited.size), KWR_ERR_FORMAT);
    set_up(fresh);
    for (int i = 0; i < 4; i++) {
        kwr_engine *in = i % 2 ? engine : fresh;
        saved_state wanted = i < 2 ? start : edited;
        OK_IN(in, kwr_state_restore(in, wanted.bytes, wanted.size));
        saved_state again = save_state(in);
        CHECK(same_state(again, wanted));
        free(again.bytes);
        OK_IN(in, kwr_members_get(in, layer, 1000, 1, &got));
        CHECK_EQ(got.animation && !strcmp(got.animation, "own"), i >= 2);
    }
    free_engine(fresh);
    free(start.bytes);
    free(edited.bytes);
}

Test(members, damaged_states_are_refused_or_harmless) {
    crowd made = make_crowd(engine);
    kwr_random random = {5};
    add_random_members(engine, made.layer, &random, 256, 100);
    OK(kwr_state_mark_baseline(engine));
    add_random_members(engine, made.layer, &random, 12, 100);
    saved_state state = save_state(engine);
    int refused = 0;
    for (size_t at = state.size - 500; at < state.size; at++) {
        uint8_t before = state.bytes[at];
        state.bytes[at] ^= 1 << at % 8 | 0x80 * (at % 3 == 0);
        reseal_state(state);
        refused += kwr_state_restore(engine, state.bytes, state.size) != KWR_OK;
        for (uint32_t i = 256; i < 268; i++)
            kwr_members_evaluate(engine, made.layer, i, &(kwr_sprite_desc)KWR_SPRITE_DESC);
        render_picture(&(picture){0});
        state.bytes[at] = before;
    }
    CHECK(refused > 0);
    free(state.bytes);
}
